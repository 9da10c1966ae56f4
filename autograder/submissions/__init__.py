"""Reads submitted files, and selects the notebook to run."""
