"""The autograder zip for Gradescope, and the code that runs inside it."""
