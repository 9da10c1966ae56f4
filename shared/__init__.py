"""Regression routines and data sets for the built-in course. This package does not import `autograder`."""
