"""Takes the place of standard output and standard error."""

from __future__ import annotations

import io
import sys

import gretel_log as log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STDOUT_MARK = b"\0gretel\0"


class Sink(io.RawIOBase):
    """Sends a graded print to the real stdout, and the start of any other to the log."""

    # These are about the current input, and the two sinks share them.
    is_kept = False
    kept = 0
    total = 0

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.is_graded = False

    def write(self, data: Any) -> int:
        length = len(data)
        if self.is_graded:
            write_stdout(data)
        elif not Sink.is_kept:
            return length
        elif Sink.kept <= log.KEPT_OUTPUT and length:
            log.push(log.PRINTED, 0, bytes(data[: log.KEPT_OUTPUT + 1 - Sink.kept]))
            Sink.kept += length
        Sink.total += length
        log.words[log.PRINTED_KB] = Sink.total >> 10
        if Sink.total >> 10 >= log.words[log.OUTPUT_KB]:
            log.halt(log.OUT_OF_OUTPUT)
        return length

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.descriptor

    def close(self) -> None:
        """It serves the next input too."""


def write_stdout(data: bytes) -> None:
    try:
        while data:
            data = data[log.system.write(1, data) :]
    except OSError:
        log.halt(log.OUT_OF_OUTPUT)


stdout: Any = Sink(1)
stderr: Any = Sink(2)


def renew(is_shown: bool) -> None:
    """Makes new streams, which drop what they are given until `begin`."""
    Sink.is_kept = stdout.is_graded = False
    for name, sink in ("stdout", stdout), ("stderr", stderr):
        # What a run prints before it hangs is worth seeing, so it must not wait in a buffer.
        stream = io.TextIOWrapper(sink, "utf-8", "replace", "\n", is_shown)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def begin(is_graded: bool, is_kept: bool) -> None:
    flush()
    stdout.is_graded, Sink.is_kept, Sink.kept, Sink.total = is_graded, is_kept, 0, 0


def flush() -> None:
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except (AttributeError, ValueError):
        # The solver has put something else in a stream's place, or has taken it apart.
        return
