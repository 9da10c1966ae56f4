"""The hashes of the portal's login tokens."""

from dataclasses import dataclass
from datetime import datetime

from autograder.gradebook.database import Database
from autograder.gradebook.models import Role, User


@dataclass(frozen=True)
class TokenTable:
    _database: Database

    def add_token(self, token_hash: str, user: User, created_at: datetime) -> None:
        self._database.insert_row("links", hash=token_hash, role=user.role, person=user.name, made_at=created_at)

    def delete_tokens(self, user: User) -> bool:
        """Delete the user's tokens, and return True if there were any."""
        self._database.execute_sql("DELETE FROM links WHERE role = ? AND person = ?", user.role, user.name)
        return self._database.execute_sql("SELECT changes()")[0][0] > 0

    def find_user(self, token_hash: str) -> User | None:
        rows = self._database.execute_sql("SELECT role, person FROM links WHERE hash = ?", token_hash)
        return User(*rows[0]) if rows else None

    def list_user_names(self, role: Role) -> list[str]:
        return [row["person"] for row in self._database.execute_sql("SELECT person FROM links WHERE role = ?", role)]
