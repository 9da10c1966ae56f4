"""Answer models, and the capture, parsing and format validation of answers."""
