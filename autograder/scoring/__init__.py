"""Pure functions from a scheme, a variant's data and captured answers to question results."""
