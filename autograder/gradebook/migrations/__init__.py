"""The numbered SQL files that create and upgrade the gradebook, and the code that applies them."""
