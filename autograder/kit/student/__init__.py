"""The functions and commands that a student runs from a handout."""
