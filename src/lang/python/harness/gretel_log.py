"""The file that carries inputs in and events out. `src/slot/log.rs` describes it."""

from __future__ import annotations

import sys
from mmap import mmap
from struct import pack_into
from time import sleep

# These two are what `os` is built on, and importing `os` would slow every start.
if sys.platform == "win32":
    import nt as system
else:
    import posix as system

__all__ = ["system"]

BEGUN = 0
END = 1
INPUTS = 3
SHARED = 4
STACK_MB = 5
OUTPUT_KB = 6
PRINTED_KB = 9
IS_WAITING = 12
HEADER_LEN = 272
PREFIX_LEN = 7

BEGIN = 1
PRINTED = 2
OUT_OF_STACK = 6
PANICKED = 7
FINISHED = 8
OUT_OF_MEMORY = 9
OUT_OF_OUTPUT = 10
EXITED = 11
CALLING = 16
ENTERED = 17
RETURNING = 18
LEFT = 19
CALLS_CUT = 20
OTHER_TYPE = 74
CALL_COUNT = 75
THROWN = 76
HEADER = 77
VALUES = 79

KEPT_OUTPUT = 8192
LONGEST_VALUES = 196608

DESCRIPTOR = system.dup(0)
memory = mmap(DESCRIPTOR, 0)
words = memoryview(memory).cast("I")


def wait_for_job() -> None:
    """The grader ends the process, unless it has another job. The log may then be longer."""
    global memory, words
    words[IS_WAITING] = 1
    while words[IS_WAITING]:
        sleep(0.0002)
    memory = mmap(DESCRIPTOR, 0)
    words = memoryview(memory).cast("I")


def push_words(events: list[int]) -> None:
    end, length = words[END], len(events)
    pack_into(f"<{length}I", memory, 4 * end, *events)
    words[END] = end + length


def push(tag: int, line: int = 0, text: bytes = b"") -> None:
    # The log starts as zeros, so a word that is 0 need not be written.
    end = words[END]
    words[end] = tag | line << 8
    if text:
        words[end + 2] = length = len(text)
        start = 4 * end + 12
        memory[start : start + length] = text
        end += (length + 3) >> 2
    words[END] = end + 3


def halt(ending: int) -> None:
    """Ends the process, since a student's code could catch anything raised."""
    push(ending)
    system._exit(0)
