"""The course portal: routing, forms, sessions and templates. It contains no grading or policy logic."""
