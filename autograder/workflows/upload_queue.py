"""Stores the portal's uploads, and grades them in the background. The gradebook is the queue's durable state."""

import logging
import threading
import time
from dataclasses import dataclass
from typing import Self

from autograder.course.directory import Course
from autograder.course.grades import list_grades
from autograder.course.intake import assign_submission
from autograder.course.student_access import store_upload
from autograder.errors import GradebookError
from autograder.gradebook.models import Submission
from autograder.grading.grader import Grader
from autograder.reports.feedback import update_feedback_pages
from autograder.sandbox.client import Sandbox
from autograder.workflows.course_reloader import CourseReloader
from autograder.workflows.grader_factory import create_grader, resolve_assignment
from autograder.workflows.stored_submissions import grade_stored_submission, save_grading_output

# A job that has run this long no longer counts toward `job_count`, so a few infinite loops do not block the queue.
_SLOW_JOB_SECONDS = 1.5
_MAX_RUNNING_PER_JOB = 6
_RETRY_DELAY_SECONDS = 60
_POLL_SECONDS = 0.1
_BACKUP_INTERVAL_SECONDS = 300
_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _RunningJob:
    start_time: float
    student_id: str | None


class UploadQueue:
    """Grades uploads in order of arrival, one at a time for each student, while it is entered as a context."""

    def __init__(self, course: Course, sandbox: Sandbox, job_count: int) -> None:
        self._course, self._sandbox, self._job_count = course, sandbox, job_count
        self.course_reloader = CourseReloader(course)
        self._condition, self._grader_lock, self._is_closed = threading.Condition(), threading.Lock(), False
        # The earliest start time of each waiting submission, by id.
        self._waiting = {submission.id: 0.0 for submission in course.gradebook.submissions.list_ungraded_uploads()}
        self._running: dict[int, _RunningJob] = {}
        self._graders: dict[str, tuple[object, Grader]] = {}

    def __enter__(self) -> Self:
        threading.Thread(target=self._dispatch_jobs, daemon=True).start()
        threading.Thread(target=self._refresh_backups, daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        with self._condition:
            self._is_closed = True
            self._condition.notify_all()

    def submit_upload(
        self, assignment_name: str, student_id: str, file_name: str, content: bytes, *, request_feedback: bool = False
    ) -> int:
        """Store an upload, queue it, and return its submission id."""
        course = self.course_reloader.load_course()
        submission_id = store_upload(
            course, assignment_name, student_id, file_name, content, request_feedback=request_feedback
        )
        with self._condition:
            if submission_id not in self._running:  # A repeated upload has the id of the first.
                self._enqueue_submission(submission_id)
        return submission_id

    def assign_submission(
        self, assignment_name: str, submission_id: int, student_id: str, *, is_confirmed: bool = False
    ) -> bool:
        """Assign a stored submission to a student. Return True if it was queued, which an otter one is not."""
        course = self.course_reloader.load_course()
        assign_submission(course.gradebook, assignment_name, submission_id, student_id, is_confirmed=is_confirmed)
        update_feedback_pages(course, assignment_name, list_grades(course, assignment_name))
        has_source = resolve_assignment(assignment_name, course).definition.has_source
        if has_source:
            self._enqueue_submission(submission_id)
        return has_source

    def wait_for_result(self, submission_id: int, timeout_seconds: float) -> None:
        with self._condition:
            self._condition.wait_for(
                lambda: submission_id not in self._waiting and submission_id not in self._running, timeout_seconds
            )

    def preload_graders(self) -> None:
        """Load the checks of every assignment that students can upload to."""
        for name in self._course.gradebook.assignments.list_names():
            if resolve_assignment(name, self._course).definition.has_source:
                self._get_grader(self._course, name)

    def _enqueue_submission(self, submission_id: int, delay_seconds: float = 0) -> None:
        with self._condition:
            self._waiting[submission_id] = time.monotonic() + delay_seconds
            self._condition.notify_all()

    def _get_grader(self, course: Course, assignment_name: str) -> Grader:
        """Return the cached grader, or a new one if the checks, the settings or the variants have changed."""
        ref = resolve_assignment(assignment_name, course)
        cache_key = (
            ref.definition.source.compute_scoring_hash(),
            course.settings,
            course.gradebook.variants.find_latest_id(),
        )
        with self._grader_lock:
            if assignment_name not in self._graders or self._graders[assignment_name][0] != cache_key:
                self._graders[assignment_name] = cache_key, create_grader(ref, self._sandbox)
            return self._graders[assignment_name][1]

    def _dispatch_jobs(self) -> None:
        with self._condition:
            while not self._is_closed:
                submission = self._find_next_submission()
                if submission is None:
                    self._condition.wait(_POLL_SECONDS if self._waiting else None)
                    continue
                del self._waiting[submission.id]
                self._running[submission.id] = _RunningJob(time.monotonic(), submission.student_id)
                threading.Thread(target=self._grade_submission, args=(submission,), daemon=True).start()

    def _refresh_backups(self) -> None:
        while True:
            with self._condition:
                if self._condition.wait_for(lambda: self._is_closed, _BACKUP_INTERVAL_SECONDS):
                    return
            try:
                self._course.refresh_backup()
            except (GradebookError, OSError) as error:
                _logger.error("The gradebook's backup was not updated. %s", error)

    def _find_next_submission(self) -> Submission | None:
        """Return the oldest upload of a student who has none running, if there is capacity for it."""
        now = time.monotonic()
        recent_count = sum(now - job.start_time < _SLOW_JOB_SECONDS for job in self._running.values())
        if recent_count >= self._job_count or len(self._running) >= _MAX_RUNNING_PER_JOB * self._job_count:
            return None
        busy_student_ids = {job.student_id for job in self._running.values()}
        ready_ids = (
            submission_id
            for submission_id, start_time in self._waiting.items()
            if start_time <= now and submission_id not in self._running
        )
        try:
            submissions = filter(None, map(self._course.gradebook.submissions.find_submission, ready_ids))
            return next(
                (submission for submission in submissions if submission.student_id not in busy_student_ids), None
            )
        except Exception:  # A lock timeout, for example, must not end the dispatcher thread.
            _logger.exception("The gradebook could not be read.")
            return None

    def _grade_submission(self, submission: Submission) -> None:
        try:
            course = self.course_reloader.load_course()
            grader = self._get_grader(course, submission.assignment_name)
            output = grade_stored_submission(course.gradebook, grader, submission)
            if not self._is_closed:  # A run that the shutdown interrupted says nothing about the submission.
                save_grading_output(course, grader, submission, output)
        except Exception as error:
            _logger.error("Submission %d could not be graded, and will be retried: %s", submission.id, error)
            self._enqueue_submission(submission.id, _RETRY_DELAY_SECONDS)
        finally:
            with self._condition:
                del self._running[submission.id]
                self._condition.notify_all()
