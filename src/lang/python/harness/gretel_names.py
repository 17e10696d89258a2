"""What a statement does with the names of its module."""

from __future__ import annotations

import _ast as ast
import builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Hints are never evaluated. The other fields hold no names.
IGNORED = ("annotation", "returns", "ctx", "op", "ops")
TALKING = ("print", "input", "write", "pprint")
# These leave their arguments as they are.
READING = vars(builtins).keys() - {"setattr"}


def children(node: ast.AST) -> list[Any]:
    found: list[Any] = []
    for field in node._fields:
        if field not in IGNORED:
            value = getattr(node, field, None)
            found += value if isinstance(value, list) else [value]
    return [each for each in found if isinstance(each, ast.AST)]


def base_name(node: ast.expr) -> str:
    """The `table` of `table[0].rows`. It is empty if the path begins with no name."""
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


class Names:
    """A function within the statement counts as if it were called."""

    def __init__(self, nodes: list[Any]) -> None:
        self.read: set[str] = set()
        self.called: set[str] = set()
        self.bound: set[str] = set()
        # Those whose contents it may change, and those that it hands to a function.
        self.changed: set[str] = set()
        self.handed: set[str] = set()
        self.declared_global: set[str] = set()
        # Whether it prints, asks or asserts, as a demonstration does.
        self.talks = False
        pending = list(nodes)
        while pending:
            pending += self.add(pending.pop())

    def add(self, node: ast.AST) -> list[Any]:
        """Gives the nodes within it that are yet to be added."""
        if isinstance(node, ast.Name):
            (self.read if isinstance(node.ctx, ast.Load) else self.bound).add(node.id)
            return []
        if isinstance(node, ast.Constant):
            return []
        if isinstance(node, ast.Call):
            self.add_call(node)
        elif isinstance(node, (ast.Attribute, ast.Subscript)):
            if not isinstance(node.ctx, ast.Load):
                self.changed.add(base_name(node))
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            self.bound.add(node.name)
            self.add_scope(node, node.body)
            return [each for each in children(node) if not isinstance(each, ast.stmt)]
        elif isinstance(node, ast.Lambda):
            self.add_scope(node, [node.body])
            return [node.args]
        elif isinstance(node, ast.alias):
            self.bound.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.AugAssign):
            self.read.add(base_name(node.target))
        elif isinstance(node, ast.Global):
            self.declared_global.update(node.names)
        elif isinstance(node, ast.Assert):
            self.talks = True
        return children(node)

    def add_call(self, call: ast.Call) -> None:
        name = base_name(call.func)
        self.called.add(name)
        self.talks |= getattr(call.func, "attr", name) in TALKING
        if name and isinstance(call.func, ast.Attribute):
            self.changed.add(name)
        if name not in READING:
            handed = [*call.args, *(each.value for each in call.keywords)]
            self.handed.update(filter(None, map(base_name, handed)))

    def add_scope(self, owner: ast.AST, body: list[Any]) -> None:
        inner, local = Names(body), set()
        # A class's methods do not see the names that its body binds.
        if not isinstance(owner, ast.ClassDef):
            parameters = children(owner.args)  # type: ignore[attr-defined]
            local = {each.arg for each in parameters if isinstance(each, ast.arg)}
            local |= inner.bound - inner.declared_global
        self.read |= inner.read - local
        self.called |= inner.called - local
        self.handed |= inner.handed - local
        self.changed |= inner.changed - local
        self.changed |= inner.bound & inner.declared_global
        self.declared_global |= inner.declared_global
        self.talks |= inner.talks
