"""Locates and loads the source files of assignments. No other package knows their file names."""
