"""Code that runs in the same process as the student's code."""
