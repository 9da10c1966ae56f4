"""What each role may do in the portal."""

from enum import Enum, auto

from autograder.gradebook.models import Role, User


class Permission(Enum):
    SUBMIT_ASSIGNMENTS = auto()
    VIEW_GRADES = auto()
    ADJUST_GRADES = auto()
    EXPORT_GRADES = auto()
    PUBLISH_FEEDBACK = auto()
    MANAGE_LOGIN_LINKS = auto()


_ROLE_PERMISSIONS: dict[Role, set[Permission]] = {
    "student": {Permission.SUBMIT_ASSIGNMENTS},
    "staff": set(Permission) - {Permission.SUBMIT_ASSIGNMENTS},
}


def has_permission(user: User, permission: Permission) -> bool:
    return permission in _ROLE_PERMISSIONS[user.role]
