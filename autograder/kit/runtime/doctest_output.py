"""Makes a doctest independent of the NumPy version that printed its expected output."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

_STRING = r"""b?(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")"""
_NUMPY_2_REPR = re.compile(
    rf"""
    \bnp\.(?P<bool>True|False)_
    | \bnp\.(?:u?int\d+|u?longlong)\((?P<int>-?\d+)\)
    | \bnp\.(?:float\d+|longdouble)\('?(?P<float>-?(?:[\d.]+(?:e[-+]\d+)?|inf|nan))'?\)
    | \bnp\.(?:complex\d+|clongdouble)\('?(?P<complex>[-+.\w]+j)'?\)
    | \bnp\.(?:str_|bytes_)\((?P<string>{_STRING})\)
    | \bnp\.(?P<time>datetime64|timedelta64)(?=\()
    | (?<=\]),\s+shape=\([1-9]\d*,(?:\ [1-9]\d*,?)*\)  # An array that is printed with an ellipsis.
    | (?P<literal>(?<!\w){_STRING})  # A string's content is left as it is.
    """,
    re.VERBOSE,
)


def convert_to_numpy_1_repr(text: str) -> str:
    """Return `text` with each NumPy 2 repr in NumPy 1's form, such as `True` for `np.True_`."""
    return _NUMPY_2_REPR.sub(_convert_match, text)


@contextlib.contextmanager
def accept_numpy_reprs() -> Iterator[None]:
    """Make doctest also accept output that differs from the expected output only in NumPy's form of repr."""
    from doctest import OutputChecker  # It imports pdb and unittest, which only otter assignments need.

    check_output = OutputChecker.check_output

    def check_either_form(checker: Any, expected: str, actual: str, flags: int) -> bool:
        return check_output(checker, expected, actual, flags) or check_output(
            checker, convert_to_numpy_1_repr(expected), convert_to_numpy_1_repr(actual), flags
        )

    # otter creates its DocTestRunner itself, and has no parameter for a checker.
    OutputChecker.check_output = check_either_form  # type: ignore[method-assign, assignment]
    try:
        yield
    finally:
        OutputChecker.check_output = check_output  # type: ignore[method-assign]


def _convert_match(match: re.Match[str]) -> str:
    if match["float"] and "e+" in match["float"]:  # NumPy 2.3 prints a float32 with an exponent from 1e6.
        return repr(float(match["float"]))
    if match["complex"]:
        return f"({match['complex']})" if re.search(r"[^e][-+]", match["complex"]) else match["complex"]
    if match["time"]:
        return f"numpy.{match['time']}"
    return match[match.lastgroup] if match.lastgroup else ""
