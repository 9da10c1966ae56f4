"""Reads an existing otter assignment: its archive, its manually graded questions and the answers to them."""
