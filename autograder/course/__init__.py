"""The rules of a course: its settings, roster, deadlines, grades, adjustments and access."""
