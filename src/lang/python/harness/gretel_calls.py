"""Records the calls of the student's functions, from the interpreter's profiling hook."""

from __future__ import annotations

import sys

import gretel_log as log
import gretel_wire as wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

    from gretel_module import Module

FILE = "submission.py"
LONGEST_TEXT = 400
ELLIPSIS = "…".encode()
# Recording a call takes far longer than making it, so the record is kept short.
MOST_CALLS = 2000
IS_FUNCTION, IS_GENERATOR = 0x1, 0x20
LETTERS = str.maketrans("0123456789abcdef", "ABCDEFGHIJKLMNOP")


class Packed(dict[int, str]):
    """Each word's letters in a packed value."""

    def __missing__(self, word: int) -> str:
        letters = f"{word:x}".translate(LETTERS)
        self[word] = letters[:-1] + letters[-1].lower()
        return self[word]


PACKED = Packed()


def show(kind: wire.Type, value: Any) -> str:
    """The value as `src/value/reader.rs` reads it, or else packed."""
    if kind[0] != "Option":
        if type(value) is int and value.bit_length() < 64:
            return str(value)
        if type(value) is str and len(value) < 100 and value.isalnum():
            return f"'{value}'" if kind[0] == "char" else f'"{value}"'
        if type(value) is list and len(value) < 100 and kind == wire.NUMBERS:
            if {*map(type, value)} == {int} and max(map(abs, value)) < 1 << 63:
                return str(value)
        elif isinstance(value, dict) and kind is wire.ANY:
            # It is likely to be a memo, which would crowd out the other arguments.
            return "_"
    writer = wire.Writer(LONGEST_TEXT // 2)
    try:
        writer.write(kind, value)
    except wire.OtherType:
        return "_"
    except (wire.TooLong, RecursionError):
        return "…"
    letters = "".join(map(PACKED.__getitem__, writer.words))
    return f"\1{letters}\1" if len(letters) < LONGEST_TEXT - 40 else "…"


class Recorder:
    """The record of one input."""

    def __init__(self, module: Module, room: int) -> None:
        self.module = module
        self.end = log.words[log.END] + room - 2 * LONGEST_TEXT
        self.calls = 0
        self.calls_of_wrappers = 0
        self.is_cut = False
        sys.setprofile(self.note)

    def finish(self) -> None:
        sys.setprofile(None)
        # Some calls went unseen, such as those on another thread.
        if sum(self.module.counts) > self.calls + self.calls_of_wrappers:
            self.cut()

    def cut(self) -> None:
        sys.setprofile(None)
        if not self.is_cut:
            self.is_cut = True
            log.push(log.CALLS_CUT)

    def is_shown(self, code: CodeType) -> bool:
        """A comprehension, a class's body and a decorator's wrapper are not."""
        return (
            code.co_filename == FILE
            and code.co_flags & IS_FUNCTION != 0
            and (code.co_name[0] != "<" or code.co_name == "<lambda>")
            and id(code) not in self.module.wrappers
        )

    def note(self, frame: FrameType, event: str, value: Any) -> None:
        if event.startswith("c_") or self.module.pauses:
            return
        if not self.is_shown(frame.f_code):
            is_wrapper = id(frame.f_code) in self.module.wrappers
            self.calls_of_wrappers += is_wrapper and event == "call"
        elif self.calls == MOST_CALLS or log.words[log.END] > self.end:
            self.cut()
        elif event == "call":
            self.enter(frame)
        else:
            self.leave(frame, value)

    def enter(self, frame: FrameType) -> None:
        self.calls += 1
        caller = frame.f_back
        while caller and not self.is_shown(caller.f_code):
            caller = caller.f_back
        if caller:
            log.push(log.CALLING, caller.f_lineno)
        code, own = frame.f_code, frame.f_locals
        names = code.co_varnames[: code.co_argcount]
        values = [own.get(name) for name in names if name not in ("self", "cls")]
        name, kinds = code.co_name.strip("<>"), []
        if id(code) in self.module.graded:
            function, defaults = self.module.graded[id(code)]
            name, kinds = function.name, function.parameters
            # The student's own parameters are left out for as long as they add nothing.
            for default in reversed(defaults):
                is_idle = values[-1] is default and not isinstance(default, (list, set))
                if len(values) <= len(kinds) or not is_idle:
                    break
                values.pop()
        shown = map(show, kinds + [wire.ANY] * len(values), values)
        push_text(log.ENTERED, code.co_firstlineno, f"{name}({', '.join(shown)})")

    def leave(self, frame: FrameType, value: Any) -> None:
        code, program = frame.f_code, self.module.program
        # The hook is also given None when an exception ends the call.
        if value is not None or code.co_code[frame.f_lasti] in program["returning"]:
            graded = self.module.graded.get(id(code))
            kind = graded[0].result if graded else None
            if code.co_flags & IS_GENERATOR:
                text = "…"
            elif kind or value is not None or code.co_firstlineno in program["valued"]:
                text = show(kind or wire.ANY, value)
            else:
                text = ""
            push_text(log.RETURNING, frame.f_lineno, text)
        log.push(log.LEFT)


def push_text(tag: int, line: int, text: str) -> None:
    encoded = text.encode(errors="replace")
    if len(encoded) > LONGEST_TEXT:
        start = encoded[: LONGEST_TEXT - len(ELLIPSIS)]
        # Half of a packed value cannot be read.
        encoded = (
            start.rpartition(b"\1")[0] if start.count(1) % 2 else start
        ) + ELLIPSIS
    log.push(tag, line, encoded)
