"""Released variants."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime

from autograder.gradebook.blobs import BlobTable
from autograder.gradebook.database import Database
from autograder.gradebook.models import VariantRecord
from autograder.kit.student.data_setup import compute_variant_hash
from autograder.variants.models import Variant


@dataclass(frozen=True)
class VariantTable:
    _database: Database
    _blobs: BlobTable

    def add_variant(self, assignment_name: str, student_id: str, revision: int, variant: Variant) -> None:
        """Store `variant`, unless a concurrent command has already stored this revision."""
        with self._database.begin_transaction():
            self._database.insert_row(
                "variants",
                on_conflict="IGNORE",
                assignment=assignment_name,
                student=student_id,
                issue=revision,
                seed=variant.seed,
                code=compute_variant_hash(variant.files),
                files=json.dumps(self._blobs.store_files(variant.files)),
                unseen=json.dumps(self._blobs.store_files(variant.holdout_files)),
                facts=json.dumps(variant.facts),
                created_at=datetime.now(UTC),
            )

    def get_variant(self, variant_id: int) -> Variant:
        row = self._database.execute_sql("SELECT * FROM variants WHERE id = ?", variant_id)[0]
        files, holdout_files = (self._blobs.get_files(json.loads(row[column])) for column in ("files", "unseen"))
        return Variant(row["seed"], files, holdout_files, json.loads(row["facts"]))

    def list_records(self, assignment_name: str, student_id: str | None = None) -> list[VariantRecord]:
        """Return the records in order of revision."""
        select_sql = "SELECT id, student, issue, code, created_at FROM variants"
        rows = self._database.select_assignment_rows(select_sql, assignment_name, student_id, "issue, student")
        return [
            VariantRecord(
                row["id"],
                row["student"],
                row["issue"],
                row["code"],
                row["created_at"] and datetime.fromisoformat(row["created_at"]),
            )
            for row in rows
        ]

    def get_current_ids(self, assignment_name: str) -> dict[str, int]:
        """Return the id of each student's latest variant, by student id."""
        return {record.student_id: record.id for record in self.list_records(assignment_name)}

    def find_current_id(self, assignment_name: str, student_id: str) -> int | None:
        records = self.list_records(assignment_name, student_id)
        return records[-1].id if records else None

    def find_id_by_seed(self, assignment_name: str, seed: int) -> int | None:
        sql = "SELECT max(id) FROM variants WHERE assignment = ? AND CAST(seed AS TEXT) = ?"
        return self._database.execute_sql(sql, assignment_name, str(seed))[0][0]

    def find_latest_id(self) -> int | None:
        """Return the highest id in any assignment, which changes whenever a variant is added."""
        return self._database.execute_sql("SELECT max(id) FROM variants")[0][0]
