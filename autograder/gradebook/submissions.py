"""Submissions, with their results and execution records."""

import json
import sqlite3
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from autograder.gradebook.blobs import BlobTable
from autograder.gradebook.database import Database
from autograder.gradebook.models import PORTAL_LMS, Submission
from autograder.kit.protocol import ExecutionRecord
from autograder.results import SubmissionResult

_SELECT_SQL = """
    SELECT submissions.*, fingerprint, scoring_hash, result,
        (SELECT created_at FROM variants WHERE variants.id = variant AND issue > 0) AS make_up_issued_at
    FROM submissions LEFT JOIN results ON submission = id
"""


@dataclass(frozen=True)
class SubmissionTable:
    _database: Database
    _blobs: BlobTable

    def add_submission(
        self,
        assignment_name: str,
        files: Mapping[str, bytes],
        *,
        student_id: str | None,
        variant_id: int | None,
        source: str,
        lms: str,
        digest: str,
        rejection_reason: str | None,
        unmatched_reason: str | None,
        submitted_at: datetime | None,
        is_late_in_lms: bool,
        received_at: datetime,
        sequence_number: int | None,
        is_draft: bool,
    ) -> int:
        """Store a submission with its files, and return its id."""
        return self._database.insert_row(
            "submissions",
            assignment=assignment_name,
            student=student_id,
            variant=variant_id,
            source=source,
            lms=lms,
            digest=digest,
            files=json.dumps(self._blobs.store_files(files)),
            refusal=rejection_reason,
            unmatched=unmatched_reason,
            submitted_at=submitted_at,
            marked_late=is_late_in_lms,
            received_at=received_at,
            sequence_number=sequence_number,
            is_draft=is_draft,
        )

    def add_copy(self, submission_id: int, variant_id: int | None, received_at: datetime) -> None:
        """Store the files of an existing submission as a new one, which has no result."""
        columns = "assignment, student, source, lms, digest, files, refusal, marked_late, is_draft"
        columns += ", submitted_at, sequence_number"
        self._database.execute_sql(
            f"INSERT INTO submissions ({columns}, variant, received_at) "
            f"SELECT {columns}, ?, ? FROM submissions WHERE id = ?",
            variant_id,
            received_at,
            submission_id,
        )

    def find_submission(self, submission_id: int) -> Submission | None:
        return next(iter(self._select_submissions("id = ?", submission_id)), None)

    def list_submissions(self, assignment_name: str, student_id: str | None = None) -> list[Submission]:
        rows = self._database.select_assignment_rows(_SELECT_SQL, assignment_name, student_id)
        return [_build_submission(row) for row in rows]

    def list_unmatched(self, assignment_name: str) -> list[Submission]:
        return self._select_submissions("assignment = ? AND student IS NULL", assignment_name)

    def list_by_digest(
        self, assignment_name: str, digest: str, student_id: str | None, source: str
    ) -> list[Submission]:
        """Return the submissions with these contents that have this student or this source name."""
        condition = "assignment = ? AND digest = ? AND (student = ? OR source = ?)"
        return self._select_submissions(condition, assignment_name, digest, student_id, source)

    def list_ungraded_uploads(self) -> list[Submission]:
        """Return the portal's uploads to any assignment that have no result, or an error."""
        return self._select_submissions("lms = ? AND coalesce(status, 'error') = 'error'", PORTAL_LMS)

    def set_student(self, submission_id: int, student_id: str, variant_id: int | None) -> None:
        """Reassign a submission. Its result and execution record are deleted, since they are for other data."""
        with self._database.begin_transaction():
            self._update_submission(submission_id, student=student_id, variant=variant_id, unmatched=None)
            for table in ("results", "captures"):
                self._database.execute_sql(f"DELETE FROM {table} WHERE submission = ?", submission_id)

    def set_lms_details(
        self,
        submission_id: int,
        *,
        lms: str,
        submitted_at: datetime | None,
        sequence_number: int | None,
        is_late_in_lms: bool,
        is_draft: bool,
    ) -> None:
        self._update_submission(
            submission_id,
            lms=lms,
            submitted_at=submitted_at,
            sequence_number=sequence_number,
            marked_late=is_late_in_lms,
            is_draft=is_draft,
        )

    def set_feedback_requested(self, submission_id: int) -> None:
        self._update_submission(submission_id, wants_marks=True)

    def fill_missing_variants(self, assignment_name: str) -> None:
        """Give each submission that was imported before its student had a variant that student's latest one."""
        self._database.execute_sql(
            "UPDATE submissions SET variant = (SELECT max(id) FROM variants"
            " WHERE assignment = submissions.assignment AND student = submissions.student)"
            " WHERE assignment = ? AND variant IS NULL",
            assignment_name,
        )

    def find_execution_record(self, submission_id: int) -> ExecutionRecord | None:
        rows = self._database.execute_sql("SELECT capture FROM captures WHERE submission = ?", submission_id)
        try:
            return ExecutionRecord.model_validate_json(zlib.decompress(rows[0][0])) if rows else None
        except zlib.error:  # A damaged record is replaced when the code is run again.
            return None

    def save_result(
        self,
        submission_id: int,
        fingerprint: str,
        scoring_hash: str,
        result: SubmissionResult,
        record: ExecutionRecord | None = None,
    ) -> None:
        """Replace the result and, if `record` is given, the execution record, in one transaction."""
        compressed_record = record and zlib.compress(record.model_dump_json().encode(), 1)
        with self._database.begin_transaction():
            if compressed_record:
                self._database.insert_row(
                    "captures", on_conflict="REPLACE", submission=submission_id, capture=compressed_record
                )
            self._database.insert_row(
                "results",
                on_conflict="REPLACE",
                submission=submission_id,
                fingerprint=fingerprint,
                scoring_hash=scoring_hash,
                status=result.status,
                score=result.score,
                result=result.model_dump_json(),
            )

    def _select_submissions(self, condition: str, *parameters: object) -> list[Submission]:
        rows = self._database.execute_sql(f"{_SELECT_SQL} WHERE {condition} ORDER BY id", *parameters)
        return [_build_submission(row) for row in rows]

    def _update_submission(self, submission_id: int, **columns: object) -> None:
        set_clause = ", ".join(f"{column} = ?" for column in columns)
        self._database.execute_sql(
            f"UPDATE submissions SET {set_clause} WHERE id = ?", *columns.values(), submission_id
        )


def _build_submission(row: sqlite3.Row) -> Submission:
    return Submission(
        id=row["id"],
        assignment_name=row["assignment"],
        student_id=row["student"],
        variant_id=row["variant"],
        source=row["source"],
        lms=row["lms"],
        digest=row["digest"],
        file_hashes=json.loads(row["files"]),
        rejection_reason=row["refusal"],
        unmatched_reason=row["unmatched"],
        submitted_at=row["submitted_at"] and datetime.fromisoformat(row["submitted_at"]),
        is_late_in_lms=bool(row["marked_late"]),
        is_feedback_requested=bool(row["wants_marks"]),
        received_at=datetime.fromisoformat(row["received_at"]),
        fingerprint=row["fingerprint"],
        result=row["result"] and SubmissionResult.model_validate_json(row["result"]),
        scoring_hash=row["scoring_hash"],
        sequence_number=row["sequence_number"],
        is_draft=bool(row["is_draft"]),
        make_up_issued_at=row["make_up_issued_at"] and datetime.fromisoformat(row["make_up_issued_at"]),
    )
