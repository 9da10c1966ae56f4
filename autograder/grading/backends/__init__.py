"""The grading backends: goodfit's own schemes, and the tests of an existing otter assignment."""
