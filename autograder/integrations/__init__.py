"""Runs goodfit's checks inside pytest, otter and Gradescope."""
