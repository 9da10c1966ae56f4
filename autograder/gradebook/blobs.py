"""File contents, compressed and stored once for each hash."""

import hashlib
import zlib
from collections.abc import Mapping
from dataclasses import dataclass

from autograder.errors import DamagedFileError
from autograder.gradebook.backups import describe_recovery
from autograder.gradebook.database import Database


@dataclass(frozen=True)
class BlobTable:
    _database: Database

    def store_content(self, content: bytes) -> str:
        """Store `content`, and return its hash. This repairs a damaged copy."""
        content_hash = hashlib.sha256(content).hexdigest()
        if self._find_content(content_hash) is None:
            self._database.execute_sql(
                "INSERT INTO blobs VALUES (?, ?) ON CONFLICT DO UPDATE SET content = excluded.content",
                content_hash,
                zlib.compress(content, 1),
            )
        return content_hash

    def get_content(self, content_hash: str, name: str = "a file") -> bytes:
        content = self._find_content(content_hash)
        if content is None:
            path = self._database.path
            raise DamagedFileError(
                f"The copy of {name} in {path.name} is damaged. If a student submitted it, import it again. "
                f"Otherwise restore the gradebook. {describe_recovery(path)}"
            )
        return content

    def store_files(self, files: Mapping[str, bytes]) -> dict[str, str]:
        return {name: self.store_content(content) for name, content in files.items()}

    def get_files(self, file_hashes: Mapping[str, str]) -> dict[str, bytes]:
        return {name: self.get_content(content_hash, name) for name, content_hash in file_hashes.items()}

    def _find_content(self, content_hash: str) -> bytes | None:
        rows = self._database.execute_sql("SELECT content FROM blobs WHERE hash = ?", content_hash)
        try:
            return zlib.decompress(rows[0][0]) if rows else None
        except zlib.error:
            return None
