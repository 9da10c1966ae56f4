"""HTML pages: each student's feedback, and the class report."""
