"""The files that a student receives, and the answer key for staff."""
