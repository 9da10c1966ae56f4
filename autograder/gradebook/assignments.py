"""Assignment records."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from autograder.errors import GoodfitError
from autograder.gradebook.blobs import BlobTable
from autograder.gradebook.database import Database
from autograder.gradebook.models import AssignmentRecord
from autograder.kit.question_spec import QuestionSpec


@dataclass(frozen=True)
class AssignmentTable:
    _database: Database
    _blobs: BlobTable

    def list_names(self) -> list[str]:
        return [row["name"] for row in self._database.execute_sql("SELECT name FROM assignments ORDER BY name")]

    def find_assignment(self, name: str) -> AssignmentRecord | None:
        for row in self._database.execute_sql("SELECT * FROM assignments WHERE name = ?", name):
            specs = [QuestionSpec.model_validate(spec) for spec in json.loads(row["questions"])]
            return AssignmentRecord(
                name, specs, json.loads(row["versions"]), row["otter_zip"], bool(row["published"]), row["export_column"]
            )
        return None

    def get_assignment(self, name: str) -> AssignmentRecord:
        record = self.find_assignment(name)
        if record is None:
            released_names = ", ".join(self.list_names()) or "none"
            raise GoodfitError(
                f'"{name}" has not been released (released so far: {released_names}). Run `goodfit release {name}`.'
            )
        return record

    def add_assignment(self, name: str, specs: list[QuestionSpec], library_versions: Mapping[str, str]) -> None:
        """Add a record, unless the assignment already has one."""
        self._database.insert_row(
            "assignments",
            on_conflict="IGNORE",
            name=name,
            questions=_serialize_specs(specs),
            versions=json.dumps(library_versions),
        )

    def save_questions(self, name: str, specs: list[QuestionSpec], archive: bytes | None) -> None:
        """Record the current questions, and the archive that defines them if there is one."""
        with self._database.begin_transaction():
            self.add_assignment(name, specs, {})
            self._database.execute_sql(
                "UPDATE assignments SET questions = ?, otter_zip = coalesce(?, otter_zip) WHERE name = ?",
                _serialize_specs(specs),
                None if archive is None else self._blobs.store_content(archive),
                name,
            )

    def set_export_column(self, name: str, heading: str) -> None:
        self._database.execute_sql("UPDATE assignments SET export_column = ? WHERE name = ?", heading, name)

    def set_published(self, name: str, is_published: bool) -> None:
        self._database.execute_sql("UPDATE assignments SET published = ? WHERE name = ?", is_published, name)


def _serialize_specs(specs: list[QuestionSpec]) -> str:
    return json.dumps([spec.model_dump() for spec in specs])
