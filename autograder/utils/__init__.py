"""Helpers for ZIP archives, files, concurrency, seeding and text. They contain no grading logic."""
