"""Standard output and error that go on when their reader has gone, as `head` does."""

import io
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Output(io.FileIO):
    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(bytes(data))


def outlast_readers() -> None:
    """The exit code then still gives the verdict."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        sys.stdout = _tolerant(sys.__stdout__)
    if sys.__stderr__ and sys.stderr is sys.__stderr__:
        sys.stderr = _tolerant(sys.__stderr__)


def _tolerant(stream: TextIO) -> TextIO:
    buffer = io.BufferedWriter(_Output(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(buffer, stream.encoding, "backslashreplace", line_buffering=True)
