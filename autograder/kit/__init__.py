"""The student's kit. Handouts ship this directory as the package `goodfit`.

It is the only project code that student code can access, so it imports no other package of the project.
"""

# As `autograder.kit`, the package imports nothing here, so that the grader's commands start quickly.
if __name__ == "goodfit":
    from .patches.yellowbrick_compat import patch_yellowbrick
    from .student.api import check, monitor_deprecations, start

    __all__ = ["check", "start"]
    patch_yellowbrick()
    monitor_deprecations()
