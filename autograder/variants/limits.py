"""Refuses an assignment whose data exceed a limit, which would cost its students points."""

import math

from autograder.errors import AuthorError
from autograder.kit.base import MEGABYTE
from autograder.kit.protocol import Limits
from autograder.variants.models import Variant

# A submission's zip holds the data and the notebook, with its outputs.
_MAX_DATA_FRACTION = 0.8


def validate_data_size(assignment_name: str, variant: Variant, limits: Limits) -> None:
    """Raise AuthorError if a submission that includes the data of `variant` could exceed `file_mb`."""
    data_mb = sum(map(len, variant.files.values())) / MEGABYTE
    if data_mb > _MAX_DATA_FRACTION * limits.file_mb:
        raise AuthorError(
            f"solutions/{assignment_name}: a student's data files take {data_mb:.3g} MB. A submission includes them, "
            f"so they may take {_MAX_DATA_FRACTION:.0%} of its limit, file_mb = {limits.file_mb:g}. Generate less "
            f"data, or set file_mb to {math.ceil(data_mb / _MAX_DATA_FRACTION)} or more under [limits] in course.toml."
        )
