"""Rereads course.toml for a long-running process, which must outlive an invalid edit."""

import logging
import threading

from autograder.course.directory import SETTINGS_FILE_NAME, Course
from autograder.errors import GoodfitError

_logger = logging.getLogger(__name__)


class CourseReloader:
    """Keeps the last valid settings. `error_message` says why the current file is not in use, if it is not."""

    def __init__(self, course: Course) -> None:
        self._course, self._lock = _load_settings(course), threading.Lock()
        self.error_message: str | None = None

    def load_course(self) -> Course:
        """Return the course with its current settings or, if those are invalid, with the last valid ones."""
        with self._lock:
            try:
                self._course, self.error_message = _load_settings(self._course), None
            except GoodfitError as error:
                if str(error) != self.error_message:
                    _logger.error("%s The last valid settings stay in use.", error)
                self.error_message = str(error)
            return self._course


def _load_settings(course: Course) -> Course:
    reloaded = course.reload_settings()
    try:
        _ = reloaded.settings
    except OSError as error:
        raise GoodfitError(f"{SETTINGS_FILE_NAME} cannot be read: {error.strerror}.") from None
    return reloaded
