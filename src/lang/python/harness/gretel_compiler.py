"""Stays warm to compile one submission after another. It never runs any of them.

For each line on its input it reads the file `request`, and writes the file `reply`.
`src/lang/python/toolchain/request.rs` describes both.
"""

from __future__ import annotations
import __future__

import _ast as ast
import _warnings
import marshal
import opcode
import os
import sys

from gretel_statements import Choice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

FILE = "submission.py"
# Hints are not evaluated, so that one which only a later Python knows does no harm.
FLAGS = __future__.annotations.compiler_flag
RETURNING = {opcode.opmap.get(name) for name in ("RETURN_VALUE", "RETURN_CONST")}
BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


def compiled(source: str | ast.Module) -> CodeType:
    code: CodeType = compile(source, FILE, "exec", FLAGS, dont_inherit=True)
    return code


def parsed(text: str, line: int = 1) -> list[Any]:
    flags = FLAGS | ast.PyCF_ONLY_AST
    module: Any = compile("\n" * (line - 1) + text, FILE, "exec", flags, True)
    return list(module.body)


def as_definition(node: ast.stmt) -> ast.stmt:
    """A lambda that is given a name becomes a function of that name."""
    if isinstance(node, (ast.Assign, ast.AnnAssign)):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        name, value = targets[0], node.value
        is_named = len(targets) == 1 and isinstance(name, ast.Name)
        if is_named and isinstance(value, ast.Lambda):
            definition: ast.FunctionDef = parsed("def f(): return 0", node.lineno)[0]
            definition.name, definition.args = name.id, value.args  # type: ignore[attr-defined]
            definition.body[0].value = value.body  # type: ignore[attr-defined]
            definition.end_lineno = node.end_lineno
            return definition
    return node


class Instruments:
    """Adds what the record of calls needs. Every statement keeps its line."""

    def __init__(self, pauses: list[list[int]]) -> None:
        # The line and the column of each precondition.
        self.pauses = pauses
        self.counted = 1
        self.defined: set[str] = set()
        # The first lines of the functions that return a value somewhere.
        self.valued: set[int] = set()

    def add(self, node: Any, function: int = 0) -> Any:
        node = as_definition(node)
        is_function = isinstance(node, ast.FunctionDef)
        for field in BLOCKS:
            if isinstance(block := getattr(node, field, None), list):
                owner = node.lineno if is_function else function
                block[:] = [self.add(each, owner) for each in block]
        if is_function:
            self.add_to_function(node)
        elif isinstance(node, ast.Return) and node.value is not None:
            if getattr(node.value, "value", 0) is not None:
                self.valued.add(function)
        elif (
            isinstance(node, ast.stmt) and [node.lineno, node.col_offset] in self.pauses
        ):
            pause = parsed("with __gretel__: pass", node.lineno)[0]
            pause.body = [node]
            return pause
        return node

    def add_to_function(self, node: ast.FunctionDef) -> None:
        self.defined.add(node.name)
        # A function that comes to its end returns from the line of its `def`.
        text = f"def f(): __gretel_counts__[{self.counted}] += 1; return"
        count, ending = parsed(text, node.lineno)[0].body
        self.counted += 1
        node.body = [count, *node.body, ending]
        # Otherwise the function would be said to begin at its first decorator.
        for decorator in node.decorator_list[:1]:
            decorator.lineno = decorator.end_lineno = node.lineno
            decorator.col_offset = decorator.end_col_offset = 0


def variant(text: bytes, spans: list[range], edit: list[Any]) -> tuple[int, Any]:
    """The place of the statement that has the edit, and its new code."""
    start, end, new = edit
    for place, span in enumerate(spans):
        if start in span:
            edited = text[span.start : start] + new.encode() + text[end : span.stop]
            indented = "if True:\n" if edited[:1].isspace() else ""
            return place, compiled(indented + edited.decode())
    return -1, None


def spans_of(nodes: list[ast.stmt], text: bytes) -> list[range]:
    """The bytes of the lines that each statement stands on."""
    starts = [0]
    for line in text.split(b"\n"):
        starts.append(starts[-1] + len(line) + 1)
    firsts = [(getattr(node, "decorator_list", None) or [node])[0] for node in nodes]
    return [
        range(starts[first.lineno - 1], starts[node.end_lineno or node.lineno])
        for first, node in zip(firsts, nodes)
    ]


def reply_to(request: dict[str, Any]) -> bytes:
    source = request.pop("source")
    # Some errors show only once the whole is compiled, such as a `return` outside a function.
    compiled(source)
    graded = {each[1] or each[0] for each in request["functions"]}
    chosen = Choice([as_definition(node) for node in parsed(source)], graded).chosen()
    nodes, text = [each.node for each in chosen], source.encode()
    spans, variants, errors = spans_of(nodes, text), {}, ""
    for number, (line, edit) in enumerate(request["variants"], 1):
        try:
            variants[number] = variant(text, spans, edit)
        except SyntaxError:
            errors += f"{line} 0 this variant does not compile\0"
    if errors:
        return b"E" + errors.encode()
    instruments = Instruments(request.pop("pauses"))
    if request["records"]:
        nodes = [instruments.add(node) for node in nodes]
    request.update(
        statements=[
            (compiled(ast.Module([node], [])), each.names.bound)
            for node, each in zip(nodes, chosen)
        ],
        variants=variants,
        counted=instruments.counted,
        defined=instruments.defined,
        valued=instruments.valued,
        returning=RETURNING,
    )
    return b"C" + marshal.dumps(request)


def reply_or_error(request: dict[str, Any]) -> bytes:
    try:
        return reply_to(request)
    except SyntaxError as error:
        place = f"{error.lineno or 0} {max(error.offset or 0, 0)}"
        words = f"{type(error).__name__}: {error.msg}"
    except ValueError as error:
        place, words = "0 0", f"SyntaxError: {error}"
    except (RecursionError, MemoryError):
        place, words = "0 0", "the file is nested too deeply, or too large, for Python"
    return f"E{place} {words}\0".encode(errors="replace")


def main() -> None:
    # A warning, such as that for `"\d"`, is no error.
    _warnings.filters.insert(0, ("ignore", None, Warning, None, 0))
    for _ in sys.stdin:
        with open("request", "rb") as request:
            # It is gretel's own JSON, which Python reads sooner than `json` is imported.
            reply = reply_or_error(eval(request.read()))
        with open("draft", "wb") as draft:
            draft.write(reply)
        os.rename("draft", "reply")


if __name__ == "__main__":
    main()
