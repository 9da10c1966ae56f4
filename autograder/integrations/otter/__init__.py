"""The autograder zip for otter, and the code that runs inside it."""
