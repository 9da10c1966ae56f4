"""Makes waitress read an oversized request to its end, without storing it.

waitress's own limit closes the connection while the client is still sending, which a browser reports as a connection
reset. Here the application receives the request with its full Content-Length, and responds with its error page.
"""

from collections.abc import Callable
from typing import Any

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser


class _LimitedBuffer(OverflowableBuffer):
    """Stores at most `max_bytes`. Its length includes the discarded bytes."""

    def __init__(self, overflow_bytes: int, max_bytes: int) -> None:
        super().__init__(overflow_bytes)
        self._max_bytes, self._received_bytes = max_bytes, 0

    def __len__(self) -> int:
        return self._received_bytes

    def append(self, chunk: bytes) -> None:
        self._received_bytes += len(chunk)
        if self._received_bytes <= self._max_bytes:
            super().append(chunk)


def create_channel_class(get_max_bytes: Callable[[], int]) -> type[HTTPChannel]:
    """Return a connection class that stores at most `get_max_bytes()` of each request's body."""

    class LimitedParser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            receiver: Any = self.body_rcv
            if receiver is not None:
                receiver.buf = _LimitedBuffer(self.adj.inbuf_overflow, get_max_bytes())

    class LimitedChannel(HTTPChannel):
        parser_class = LimitedParser

    return LimitedChannel
