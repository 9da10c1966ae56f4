"""The history of adjustments. Only this module knows how the `value` column encodes each kind."""

import sqlite3
from dataclasses import dataclass
from datetime import datetime

from autograder.gradebook.database import Database
from autograder.gradebook.models import Adjustment


@dataclass(frozen=True)
class AdjustmentTable:
    _database: Database

    def add_adjustment(self, assignment_name: str, adjustment: Adjustment) -> None:
        values = {"override": repr(adjustment.score), "extension": adjustment.due, "excusal": "yes"}
        self._database.insert_row(
            "adjustments",
            assignment=assignment_name,
            student=adjustment.student_id,
            kind=adjustment.kind,
            question=adjustment.question_name,
            value=None if adjustment.is_withdrawal else values[adjustment.kind],
            submission=adjustment.submission_id,
            reason=adjustment.reason,
            made_by=adjustment.made_by,
            made_at=adjustment.made_at,
            comment=adjustment.comment,
            is_minimum=adjustment.is_minimum,
            max_score=adjustment.max_score,
        )

    def list_adjustments(self, assignment_name: str, student_id: str | None = None) -> list[Adjustment]:
        """Return the adjustments, oldest first."""
        rows = self._database.select_assignment_rows("SELECT * FROM adjustments", assignment_name, student_id)
        return [_build_adjustment(row) for row in rows]


def _build_adjustment(row: sqlite3.Row) -> Adjustment:
    kind, value = row["kind"], row["value"]
    return Adjustment(
        student_id=row["student"],
        kind=kind,
        question_name=row["question"],
        submission_id=row["submission"],
        reason=row["reason"],
        made_by=row["made_by"],
        made_at=datetime.fromisoformat(row["made_at"]),
        score=float(value) if kind == "override" and value is not None else None,
        due=datetime.fromisoformat(value) if kind == "extension" and value is not None else None,
        is_withdrawal=value is None,
        comment=row["comment"],
        is_minimum=bool(row["is_minimum"]),
        max_score=row["max_score"],
        id=row["id"],
    )
