"""One function for each user operation. The commands and the portal call the same functions."""
