"""Sends events from a student's process to its supervisor."""

import contextlib
import socket

from ..base import FrozenModel, truncate_text
from ..protocol import CellError, CellErrorEvent, IdentityClaimedEvent, MissingModuleEvent, NoteEvent, OutOfMemoryEvent

# Serialized in advance, since there may be no memory left when it is needed.
_OUT_OF_MEMORY_LINE = OutOfMemoryEvent().model_dump_json().encode() + b"\n"


class EventReporter:
    """Writes each event to `channel` as one line of JSON."""

    def __init__(self, channel: socket.socket) -> None:
        self._channel = channel
        self._missing_modules: set[str] = set()

    def send_event(self, event: FrozenModel) -> None:
        self._channel.sendall(event.__pydantic_serializer__.to_json(event) + b"\n")

    def report_note(self, text: str) -> None:
        self.send_event(NoteEvent(text=truncate_text(text, 500)))

    def report_missing_module(self, name: str) -> None:
        if name not in self._missing_modules:
            self._missing_modules.add(name)
            self.send_event(MissingModuleEvent(name=truncate_text(name, 200)))

    def report_identity(self, student_id: object = None, name_or_email: str = "", *, handout: object = None) -> None:
        """Report the arguments of `start`, which this replaces. The data are already there, whoever it names."""
        student_id_text = truncate_text(str(student_id or "").strip(), 100)
        variant_hash = truncate_text(str(handout or ""), 100)
        self.send_event(IdentityClaimedEvent(student_id=student_id_text, handout=variant_hash))

    def report_cell_error(self, cell_number: int, error: BaseException, source_line: str) -> None:
        message = "its message cannot be read"
        with contextlib.suppress(Exception):
            message = error.msg if isinstance(error, SyntaxError) else str(error)
        if isinstance(error, SystemExit):
            message = "the cell asked Python to exit"
        elif isinstance(error, EOFError):
            message = "nobody is there to answer input() when your work is graded"
        cell_error = CellError(
            cell=cell_number,
            type=truncate_text(type(error).__name__, 100),
            message=truncate_text(str(message), 1000),
            line=truncate_text(source_line, 200),
        )
        self.send_event(CellErrorEvent(error=cell_error))

    def report_out_of_memory(self) -> None:
        self._channel.sendall(_OUT_OF_MEMORY_LINE)
