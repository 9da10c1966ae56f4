"""Drives a course through random operations, beside a small model of the grading rules.

s1 submits through Canvas, s2 through Moodle, and s3 in the portal. The model has no import order, and holds each
attempt once, so agreement also shows that import order and repeated imports change nothing.
"""

import contextlib
import csv
import io
import random
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from autograder.course import student_access
from autograder.course.adjustments import NoChangeError
from autograder.errors import GoodfitError
from autograder.web.app import create_app
from autograder.workflows.publish import set_feedback_published
from autograder.workflows.upload_queue import UploadQueue
from tests.course import small_course
from tests.web.clients import AppClient

# In this zone it is about noon, so the date does not change during a test.
ZONE_NAME = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
TODAY = datetime.now(ZoneInfo(ZONE_NAME)).replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=None)
DUE_DAY = -3
STEP_COUNT = 40


@dataclass(frozen=True)
class Attempt:
    """`day` is relative to today, and None for Canvas. Without a `correct_count`, it is blank or unreadable."""

    index: int
    day: int | None
    correct_count: int | None
    text: str | None
    content: bytes


@dataclass
class StudentModel:
    attempts: dict = field(default_factory=dict)
    manual_scores: dict = field(default_factory=dict)
    override: tuple | None = None  # The score of sum_y, and whether it raised the score.
    extension_day: int = DUE_DAY
    is_excused: bool = False

    def compute_sum_y_score(self, attempt):
        automatic_score = 4 * (attempt.correct_count == 2)
        if self.override is None:
            return automatic_score
        score, is_raise = self.override
        return max(score, automatic_score) if is_raise else min(score, automatic_score)

    def compute_best_possible_score(self, attempt):
        manual_score = self.manual_scores.get(attempt.text, 2) if attempt.text else 0
        late_days = 0 if attempt.day is None else max(0, attempt.day - max(DUE_DAY, self.extension_day))
        return max(0, 4 * bool(attempt.correct_count) + self.compute_sum_y_score(attempt) + manual_score - late_days)

    def select_attempt(self, rule):
        ordered = [attempt for _, attempt in sorted(self.attempts.items())]
        real = [attempt for attempt in ordered if attempt.correct_count is not None]
        if not real:
            return None
        return {"first": real[0], "last": real[-1], "best": max(real[::-1], key=self.compute_best_possible_score)}[rule]

    def compute_grade(self, rule):
        attempt = self.select_attempt(rule)
        if self.is_excused or attempt is None:
            return "excused" if self.is_excused else "missing"
        is_pending = attempt.text and attempt.text not in self.manual_scores
        return "unmarked" if is_pending else self.compute_best_possible_score(attempt)


def draw_attempt(rng, index, day):
    # The first attempt is real, so that the model needs no rule for a student with only blank ones.
    correct_count = rng.choice([0, 1, 2, 2, None] if index else [0, 1, 2])
    if correct_count is None:
        return Attempt(index, day, None, None, rng.choice([small_course.STARTER_NOTEBOOK, b'{"cells": [']))
    text = rng.choice([None, "First answer.", "First answer.", "Second answer."])
    return Attempt(index, day, correct_count, text, small_course.build_notebook(correct_count, text, str(index)))


class CourseMachine:
    """Each `apply_` method performs one operation on the course and on the model."""

    def __init__(self, course, app, rng):
        self.course, self.rng, self.client = course, rng, AppClient(app, "student", "s3")
        self.upload_queue = app.extensions["upload_queue"]
        self.students = {student_id: StudentModel() for student_id in ("s1", "s2", "s3")}
        self.histories = {
            "s1": [draw_attempt(rng, index, None) for index in range(4)],
            "s2": [draw_attempt(rng, index, DUE_DAY - 1 + index) for index in range(4)],
        }
        self.is_published, self.receipt_urls = False, []
        self.apply_policy_change()

    def apply_policy_change(self):
        self.rule = self.rng.choice(["last", "best", "first"])
        due = f"{TODAY + timedelta(DUE_DAY):%Y-%m-%d} 23:59"
        self.course.write_assignment_settings(
            f'due = "{due}"\nlate_percent_per_day = 10\nattempt = "{self.rule}"', "sums"
        )
        self.course.edit_file("course.toml", "America/New_York", ZONE_NAME)
        self.course.run_command("grade", "sums")

    def apply_canvas_import(self):
        attempt = self.choose_downloaded_attempt("s1")
        small_course.import_canvas_attachment(self.course, 98 + attempt.index, attempt.content)

    def apply_moodle_import(self):
        attempt = self.choose_downloaded_attempt("s2")
        small_course.import_moodle_submission(self.course, TODAY + timedelta(attempt.day, minutes=1), attempt.content)

    def choose_downloaded_attempt(self, student_id):
        attempts = self.students[student_id].attempts
        attempt = self.rng.choice([a for a in self.histories[student_id] if attempts or a.correct_count is not None])
        attempts[attempt.index] = attempt
        return attempt

    def apply_upload(self):
        student = self.students["s3"]
        attempt = draw_attempt(self.rng, len(student.attempts), 0)
        response = self.client.post("/assignments/sums", file=(io.BytesIO(attempt.content), "sums.ipynb"))
        assert (response.status_code == 303) != self.is_feedback_visible
        if response.status_code == 303:
            self.upload_queue.wait_for_result(int(response.location.rpartition("/")[2]), 120)
            student.attempts[attempt.index] = attempt
            self.receipt_urls.append(response.location)

    def apply_extension(self):
        student_id, day = self.rng.choice(["s2", "s3"]), self.rng.choice([-30, DUE_DAY + 1, 5])
        self.run_adjustment(student_id, "--extend", f"{TODAY + timedelta(day):%Y-%m-%d} 23:59")
        self.students[student_id].extension_day = day

    def apply_excusal_change(self):
        student_id, student = self.rng.choice(list(self.students.items()))
        if student.is_excused or self.rng.random() < 0.3:
            self.run_adjustment(student_id, *(("--undo", "excusal") if student.is_excused else ("--excuse",)))
            student.is_excused = not student.is_excused

    def apply_manual_score(self):
        for student_id, student in self.students.items():
            attempt, score = student.select_attempt(self.rule), self.rng.choice([0, 1, 2])
            if attempt and attempt.text and self.rng.random() < 0.7:
                self.run_adjustment(student_id, "--question", "reflection", "--score", score)
                student.manual_scores[attempt.text] = score

    def apply_override(self):
        student_id, student = self.rng.choice(list(self.students.items()))
        attempt, score = student.select_attempt(self.rule), self.rng.choice([1, 3])
        if student.override and self.rng.random() < 0.3:
            assert self.run_adjustment(student_id, "--question", "sum_y", "--undo", "override")
            student.override = None
        elif attempt:
            old_grade, old_override = student.compute_grade(self.rule), student.override
            student.override = score, attempt.correct_count < 2
            if not self.run_adjustment(student_id, "--question", "sum_y", "--score", score):
                assert student.compute_grade(self.rule) == old_grade
                student.override = old_override

    def apply_regrade(self):
        self.course.append_to_file("solutions/sums/checks.py", "# Edited.\n")
        assert "0 grades changed" in self.course.run_command("regrade", "sums")

    def apply_publication_change(self):
        self.is_published = not self.is_published
        set_feedback_published(self.course.course, "sums", self.is_published, is_confirmed=True)

    def run_adjustment(self, student_id, *options):
        """Return False if the adjustment was refused because it has no effect."""
        with contextlib.suppress(NoChangeError):
            return bool(self.course.run_command("adjust", "sums", student_id, *options, "--reason", "Test", "--yes"))
        return False

    @property
    def is_feedback_visible(self):
        return self.is_published and self.students["s3"].extension_day < 0

    def read_canvas_grades(self):
        try:
            self.course.run_command("export", "sums", "--to", "canvas", "--sheet", "canvas.csv", "--out", "upload.csv")
        except GoodfitError:  # There is nothing to export. The caller's comparison fails if there should be.
            return {}
        rows = csv.DictReader(io.StringIO((self.course.root / "upload.csv").read_text("utf-8-sig")))
        cells = {row["SIS User ID"]: row["sums (7)"] for row in rows if row["SIS User ID"] and row["sums (7)"]}
        return {student_id: "excused" if cell == "EX" else float(cell) for student_id, cell in cells.items()}

    def assert_agreement(self):
        expected = {student_id: student.compute_grade(self.rule) for student_id, student in self.students.items()}
        assert self.course.export_grades("sums") == expected
        assert self.read_canvas_grades() == {
            student_id: grade for student_id, grade in expected.items() if grade not in ("missing", "unmarked")
        }
        page_grades = {
            student_id: {"excused": "Excused", "unmarked": "No grade yet"}.get(grade, grade)
            for student_id, grade in expected.items()
            if self.students[student_id].attempts
        }
        for student_id, grade in page_grades.items():
            assert small_course.parse_page_grade(self.course.read_feedback_page(student_id, "sums")) == grade
        for url in ["/assignments/sums", *self.receipt_urls] if self.receipt_urls else []:
            shown_grade = small_course.parse_page_grade(self.client.get(url).text)
            assert shown_grade == (page_grades["s3"] if self.is_feedback_visible else None)


@pytest.mark.parametrize("seed", [*range(2), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 40))])
def test_course_agrees_with_the_model(course, sandbox, monkeypatch, seed):
    monkeypatch.setattr(student_access, "MIN_UPLOAD_INTERVAL", timedelta(0))
    rng = random.Random(seed)
    with UploadQueue(course.course, sandbox, 2) as upload_queue:
        machine = CourseMachine(course, create_app(course.course, upload_queue), rng)
        names = [name for name in vars(CourseMachine) if name.startswith("apply_")]
        names += ["apply_canvas_import", "apply_moodle_import", "apply_upload", "apply_manual_score"]
        for name in rng.choices(names, k=STEP_COUNT):
            print(name)
            getattr(machine, name)()
            machine.assert_agreement()
