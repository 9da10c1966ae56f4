"""Plot layers, and the comparison of a captured figure with them."""
