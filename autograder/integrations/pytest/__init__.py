"""The pytest plugin that runs an assignment's hidden checks."""
