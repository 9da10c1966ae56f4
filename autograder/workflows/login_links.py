"""Creates and revokes the portal's sign-in links."""

import threading
import time
from dataclasses import dataclass

from autograder.course.directory import Course
from autograder.course.login_tokens import authenticate_token, create_login_link, hash_login_link
from autograder.errors import GoodfitError
from autograder.gradebook.models import Role, User
from autograder.lms.tables import build_csv

_CLASS_TABLE_SECONDS = 600
# Staff may replace one student's link because it has leaked, so only a double click returns the same one.
_STUDENT_TABLE_SECONDS = 10


@dataclass(frozen=True)
class LinkTable:
    """A mail-merge table, as CSV."""

    content: bytes
    links: list[str]

    @property
    def link_count(self) -> int:
        return len(self.links)


class RecentLinkTables:
    """Keeps new tables in memory for a short time, since a browser discards the first response to a double click."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # Each table with its expiry time, by staff member and student id.
        self._tables: dict[tuple[User, str], tuple[LinkTable, float]] = {}

    def get_or_create_table(self, course: Course, portal_url: str, requester: User, student_id: str) -> LinkTable:
        """Return a table for `student_id` or, if it is empty, for the students who have no link."""
        with self._lock:
            self._tables = {key: entry for key, entry in self._tables.items() if entry[1] > time.monotonic()}
            recent_table = self._find_valid_table(course, (requester, student_id))
            if student_id and recent_table:
                return recent_table
            table = create_student_links(course, portal_url, student_id=student_id)
            if table.links:
                lifetime_seconds = _STUDENT_TABLE_SECONDS if student_id else _CLASS_TABLE_SECONDS
                self._tables[requester, student_id] = table, time.monotonic() + lifetime_seconds
                return table
        if recent_table is None:
            raise GoodfitError(
                "No student is without a link, so none was created. Give a student's id to replace their link, "
                "or run `goodfit links --renew` to replace them all."
            )
        return recent_table

    def _find_valid_table(self, course: Course, key: tuple[User, str]) -> LinkTable | None:
        table = self._tables[key][0] if key in self._tables else None
        is_valid = table and all(authenticate_token(course.gradebook, hash_login_link(link)) for link in table.links)
        return table if is_valid else None


def create_student_links(
    course: Course, portal_url: str, *, student_id: str | None = None, renew: bool = False
) -> LinkTable:
    """Create links for `student_id`, for the students who have none or, with `renew`, for all students."""
    gradebook = course.gradebook
    with gradebook.begin_transaction():
        if student_id:
            students = [gradebook.students.get_student(student_id)]
        else:
            linked_ids = set() if renew else set(gradebook.tokens.list_user_names("student"))
            students = [student for student in gradebook.students.list_students() if student.id not in linked_ids]
        rows = [
            [
                student.id,
                student.name,
                student.email,
                create_login_link(gradebook, User("student", student.id), portal_url),
            ]
            for student in students
        ]
    return LinkTable(build_csv([["student_id", "name", "email", "link"], *rows]), [row[-1] for row in rows])


def create_staff_link(course: Course, portal_url: str, staff_name: str) -> str:
    return create_login_link(course.gradebook, User("staff", staff_name), portal_url)


def revoke_link(course: Course, role: Role, name: str) -> tuple[User, bool]:
    """Revoke a link, which also ends its sessions. Return its user, and whether they had a link."""
    user = User(role, course.gradebook.students.get_student(name).id if role == "student" else name)
    return user, course.gradebook.tokens.delete_tokens(user)
