"""Runs a submission on each input of the log. Its argument is the submission's folder.

`src/exercise/function/wire.rs` says what an input and an answer hold.
"""

from __future__ import annotations

import _thread
import builtins
import marshal
import sys
import time

import gretel_arguments
import gretel_log as log
import gretel_prints as prints
import gretel_wire as wire
from gretel_calls import FILE, Recorder
from gretel_module import Function, Module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

# Python's own limit is 1,000 calls. Here the stack's limit sets it, whatever the student asks.
CALLS_FOR_A_MB = 1000
DEEPEST = 20_000
BYTES_FOR_A_CALL = 2048


class OutOfFuel(BaseException):
    pass


def burn(fuel: int) -> None:
    """Stops a variant after this many steps, at the same point on every machine."""

    def step(frame: FrameType, _event: str, _value: Any) -> Any:
        nonlocal fuel
        fuel -= 1
        if fuel < 0 and frame.f_code.co_filename == FILE:
            raise OutOfFuel
        return step if frame.f_code.co_filename == FILE else None

    sys.settrace(step)


class Job:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.is_instructors = module.program["is_instructors"]
        self.is_shared = log.words[log.SHARED] == 1
        self.writer = wire.Writer(is_strict=self.is_instructors)
        # The control's one input has no words, so it reads the zeros after them.
        self.inputs = log.words[: log.words[log.END] + 3].tolist()
        self.loaded = -1
        # The last mutant that filled the stack. That is slow, and once is enough to catch it.
        self.overflowed = -1

    def run_all(self) -> None:
        words, inputs, at = log.words, self.inputs, log.HEADER_LEN
        records, capacity = self.module.program["records"], len(words)
        for begun in range(1, words[log.INPUTS] + 1):
            start = at + log.PREFIX_LEN
            room, length, call_words, variant, fuel = inputs[at + 2 : start]
            end, at = words[log.END], start + length
            if end + room > capacity:
                return
            words[end], words[log.END], words[log.BEGUN] = log.BEGIN, end + 3, begun
            recorder = (
                Recorder(self.module, call_words) if call_words and records else None
            )
            try:
                self.run(start, variant, fuel, recorder)
            except BaseException as failure:  # noqa: BLE001
                self.report(self.module.cause_of(failure), inputs[start], variant)

    def run(self, at: int, variant: int, fuel: int, recorder: Recorder | None) -> None:
        module, inputs, is_fresh = self.module, self.inputs, not self.is_shared
        number, keeps_stdout, base_case_words = inputs[at : at + 3]
        function, at = module.functions[number], at + 3 + base_case_words
        # The grader counts the marks, so even an input that is not run must have one.
        if keeps_stdout:
            prints.write_stdout(prints.STDOUT_MARK)
        try:
            if variant == self.overflowed:
                raise RecursionError
            if fuel:
                burn(fuel)
            if is_fresh or variant != self.loaded:
                prints.renew(is_shown=recorder is not None)
                module.load(variant)
                self.loaded = variant
            if is_fresh or keeps_stdout:
                prints.begin(keeps_stdout == 1, is_fresh)
            if base_case_words:
                module.base_cases = function, inputs[at - base_case_words : at]
            arguments = gretel_arguments.read_all(function.parameters, inputs, at)
            before = function.changeable and gretel_arguments.contents()
            solver = function.solver or module.solver(function)
            module.counts[:] = module.zeros
            result = solver(*arguments)
        finally:
            if fuel:
                sys.settrace(None)
            if recorder:
                recorder.finish()
            if is_fresh or keeps_stdout:
                prints.flush()
        is_changed = before and not gretel_arguments.are_unchanged(before)
        self.note(function, result, arguments if is_changed else [])

    def note(self, function: Function, result: Any, arguments: list[Any]) -> None:
        """`arguments` is empty if they are as they were."""
        writer, most_calls = self.writer, max(self.module.counts) & 0xFFFFFFFF
        writer.words = words = [log.CALL_COUNT, 0, 4, most_calls, log.VALUES, 0, 0]
        try:
            writer.write(
                function.result or wire.ANY, result if function.result else None
            )
            for place, kind in function.changeable if arguments else ():
                words.append(place)
                writer.write(kind, arguments[place])
            if len(words) > log.LONGEST_VALUES:
                raise wire.TooLong
        except (wire.OtherType, wire.TooLong) as failure:
            writer.path.clear()
            if isinstance(failure, wire.OtherType):
                log.push(log.OTHER_TYPE, 0, str(failure).encode(errors="replace"))
            return log.push(log.FINISHED)
        words[6] = 4 * (len(words) - 7)
        words += (log.FINISHED, 0, 0)
        log.push_words(words)

    def report(self, failure: BaseException, function: int, variant: int) -> None:
        self.writer.path.clear()
        if isinstance(failure, MemoryError):
            log.halt(log.OUT_OF_MEMORY)
        elif isinstance(failure, SystemExit):
            log.halt(log.EXITED)
        elif isinstance(failure, OutOfFuel):
            log.push(log.PANICKED, 0, b"out of fuel")
        elif not isinstance(failure, RecursionError):
            report_crash(failure, self.module.functions[function].line)
        elif self.is_instructors or variant:
            # These may do so on a great many inputs, and a new process for each is slow.
            self.overflowed = variant if variant and self.is_instructors else -1
            log.push(log.PANICKED, 0, b"it fills the stack")
        elif self.is_shared:
            log.halt(log.OUT_OF_STACK)
        else:
            log.push(log.HEADER)
            log.push(log.OUT_OF_STACK)


def report_crash(failure: BaseException, declared_on: int) -> None:
    # A failed assertion is never an answer.
    if not isinstance(failure, AssertionError):
        classes = " ".join(each.__name__ for each in type(failure).__mro__)
        log.push(log.THROWN, 0, classes.encode(errors="replace")[:2000])
    places, step = [], failure.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == FILE:
            places.append((step.tb_frame.f_code.co_name, step.tb_lineno or 0))
        step = step.tb_next
    try:
        words = str(failure)
    except Exception:  # noqa: BLE001
        words = ""
    if isinstance(failure, ModuleNotFoundError):
        words += ". Only one file is graded, and no package is installed."
    message = f"{type(failure).__name__}{': ' if words else ''}{words}"[:600]
    for name, line in places[:-6:-1]:
        message += f"\n    in {name[:100]}, line {line}"
    line = places[-1][1] if places else declared_on
    log.push(log.PANICKED, line, message.encode(errors="replace"))


def prepare_interpreter(deepest: int) -> None:
    sys.setrecursionlimit(deepest)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    if sys.version_info >= (3, 12):
        # Here the C form of `functools.cache` has a low limit on depth, which nothing raises.
        vars(__import__("_functools")).pop("_lru_cache_wrapper", None)
    sleep = time.sleep
    # A right solver that pauses to animate its work would sleep through the sweep.
    vars(time)["sleep"] = lambda seconds: sleep(seconds) if seconds >= 10 else None
    vars(sys)["setrecursionlimit"] = lambda _: None
    vars(builtins).update(exit=sys.exit, quit=sys.exit)


def main() -> None:
    # The given files take the place of this file's folder.
    sys.path[0] = sys.argv.pop()
    with open(f"{sys.path[0]}/program", "rb") as file:
        module = Module(marshal.loads(file.read()))
    deepest = min(CALLS_FOR_A_MB * log.words[log.STACK_MB], DEEPEST)
    prepare_interpreter(deepest + 20)

    def serve() -> None:
        try:
            while True:
                Job(module).run_all()
                log.wait_for_job()
        finally:
            log.system._exit(1)

    # Only a new thread can be given a stack of another size.
    _thread.stack_size(BYTES_FOR_A_CALL * 1024 * (deepest // 1000))
    _thread.start_new_thread(serve, ())
    forever = _thread.allocate_lock()
    forever.acquire()
    forever.acquire()


if __name__ == "__main__":
    main()
