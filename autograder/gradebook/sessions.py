"""The portal sessions that were signed out. A session is a signed cookie, so a copy of it outlives its deletion."""

from dataclasses import dataclass
from datetime import datetime

from autograder.gradebook.database import Database


@dataclass(frozen=True)
class SessionTable:
    _database: Database

    def end_session(self, session_id: str, ended_at: datetime) -> None:
        self._database.insert_row("ended_sessions", on_conflict="IGNORE", id=session_id, ended_at=ended_at)

    def is_ended(self, session_id: str) -> bool:
        return bool(self._database.execute_sql("SELECT 1 FROM ended_sessions WHERE id = ?", session_id))
