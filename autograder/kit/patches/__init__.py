"""Patches to the standard library and to third-party libraries."""
