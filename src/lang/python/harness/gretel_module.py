"""A compiled submission, and the module that its statements make."""

from __future__ import annotations

import sys

import gretel_arguments
import gretel_wire as wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Function:
    """A graded function, as `src/lang/python/toolchain/request.rs` describes it."""

    def __init__(self, description: list[Any]) -> None:
        self.name, self.owner, self.line, self.parameters, self.result = description
        self.changeable = [
            each
            for each in enumerate(self.parameters)
            if each[1][0] not in wire.SCALARS
        ]
        # It stays `None` for a method, which is called on a new object each time.
        self.solver: Any = None


class Module:
    def __init__(self, program: dict[str, Any]) -> None:
        self.program = program
        self.functions = [Function(each) for each in program["functions"]]
        # How often each function has been called on this input.
        self.zeros = [0] * program["counted"]
        self.counts = self.zeros[:]
        # The counts from before each precondition that is under way.
        self.pauses: list[list[int]] = []
        # For each name that a statement failed to make, what it raised.
        self.failures: dict[str, BaseException] = {}
        # By the `id` of their code: the graded functions with their default values, and
        # what decorators have put around them.
        self.graded: dict[int, tuple[Function, tuple[Any, ...]]] = {}
        self.wrappers: set[int] = set()
        # The function that is being tried, and the words of its right base cases.
        self.base_cases: tuple[Function, list[int]] | None = None
        wire.fields.update(program["fields"])

    def load(self, variant: int) -> None:
        """Starts afresh. A statement that fails matters only if its names are used."""
        module = sys.modules["submission"] = type(sys)("submission")
        names = gretel_arguments.names = module.__dict__
        names.update(__file__="submission.py", __gretel__=self)
        names["__gretel_counts__"] = self.counts
        for given in self.program["given"]:
            own = vars(__import__(given))
            names.update({name: own[name] for name in wire.fields if name in own})
        self.failures.clear()
        edited, replacement = self.program["variants"].get(variant, (-1, None))
        for place, (code, bound) in enumerate(self.program["statements"]):
            try:
                exec(replacement if place == edited else code, names)  # noqa: S102
            except BaseException as failure:  # noqa: BLE001
                self.failures.update(dict.fromkeys(bound, failure))
        self.graded.clear()
        self.wrappers.clear()
        for function in self.functions:
            self.find(function, names)

    def find(self, function: Function, names: dict[str, Any]) -> None:
        solver = function.solver = names.get(function.name)
        if function.owner:
            function.solver = None
            solver = getattr(names.get(function.owner), function.name, None)
        while hasattr(solver, "__wrapped__"):
            self.wrappers.add(id(getattr(solver, "__code__", None)))
            solver = solver.__wrapped__  # type: ignore[union-attr]
        if solver is None or not hasattr(solver, "__code__"):
            return
        code = solver.__code__
        is_replaced = function.name in self.program["defined"] - {code.co_name}
        # A wrapper holds the function that it has replaced, and another name for a helper does not.
        if is_replaced and code.co_freevars:
            self.wrappers.add(id(code))
        else:
            self.graded[id(code)] = function, solver.__defaults__ or ()

    def solver(self, function: Function) -> Any:
        name = function.owner or function.name
        if name not in gretel_arguments.names:
            raise NameError(f"name '{name}' is not defined")
        owner = gretel_arguments.names[name]
        if not function.owner:
            return owner
        method = getattr(owner, function.name)
        code = getattr(getattr(method, "__wrapped__", method), "__code__", None)
        takes_self = code is not None and code.co_varnames[:1] == ("self",)
        return getattr(owner(), function.name) if takes_self else method

    def cause_of(self, failure: BaseException) -> BaseException:
        """A name may be missing because its import, or its first value, failed."""
        name = str(failure).split("'")[1:2] if type(failure) is NameError else []
        return self.failures.get("".join(name), failure)

    def __enter__(self) -> None:
        """A reference's precondition runs within this, since it is no part of its work."""
        self.pauses.append(self.counts[:])

    def __exit__(self, *_: object) -> None:
        self.counts[:] = self.pauses.pop()

    def base_case(self, *arguments: Any) -> list[Any]:
        """If the arguments have a right answer, prints what it prints and gives its result."""
        if self.base_cases is None:
            return []
        (function, words), writer, at = self.base_cases, wire.Writer(), 0
        try:
            for kind, value in zip(function.parameters, arguments):
                writer.write(kind, value)
        except (wire.OtherType, wire.TooLong):
            return []
        while at < len(words):
            answer = at + 2 + words[at]
            if words[at + 2 : answer] == writer.words:
                printed, result = gretel_arguments.read(["str"], words, answer)
                print(printed, end="")
                return [
                    gretel_arguments.read(function.result or wire.ANY, words, result)[0]
                ]
            at = answer + words[at + 1]
        return []
