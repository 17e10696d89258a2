"""Chooses which of a file's top-level statements are run.

A student's tests and demonstrations stand among their definitions. Those may ask for input,
take minutes, or fill a memo. So only what the graded functions depend on is run.
"""

from __future__ import annotations

import _ast as ast
import builtins

from gretel_names import Names, base_name

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# Code that uses one of these may reach any name.
REFLECTIVE = {"eval", "exec", "globals", "vars"}


class Statement:
    def __init__(self, node: ast.stmt, is_guarded: bool) -> None:
        self.node = node
        self.names = Names([node])
        self.is_definition = isinstance(node, DEFINITIONS)
        # It stands under `if __name__ == "__main__":`.
        self.is_guarded = is_guarded
        # The names that nothing before it gives a value.
        self.new: set[str] = set()


def is_main_guard(test: ast.expr) -> bool:
    if not isinstance(test, ast.Compare) or not isinstance(test.ops[0], ast.Eq):
        return False
    return "__name__" in map(base_name, [test.left, *test.comparators])


class Choice:
    def __init__(self, body: list[ast.stmt], graded: set[str]) -> None:
        self.graded = graded
        self.all: list[Statement] = []
        for node in body:
            if isinstance(node, ast.If) and is_main_guard(node.test):
                self.all += [Statement(each, False) for each in node.orelse]
                self.all += [Statement(each, True) for each in node.body]
            else:
                self.all.append(Statement(node, False))
        self.definitions: dict[str, Names] = {}
        self.bound = set(vars(builtins))
        for each in self.all:
            each.new = each.names.bound - self.bound
            self.bound |= each.new
            if each.is_definition:
                self.definitions.update(dict.fromkeys(each.names.bound, each.names))
        self.solution = self.reached(graded)
        # The empty name is that of a setting such as `getcontext().prec = 50`.
        self.needed = self.solution | {"", "*"}

    def reached(self, start: set[str], barred: set[str] | None = None) -> set[str]:
        """These names, and those that their definitions lead to."""
        found, pending = set(start), list(start)
        while pending:
            name = pending.pop()
            if name in self.definitions and name not in (barred or ()):
                pending += self.definitions[name].read - found
                found |= self.definitions[name].read
        return found

    def chosen(self) -> list[Statement]:
        chosen: set[Statement] = set()
        while more := [
            each for each in self.all if each not in chosen and self.is_needed(each)
        ]:
            chosen.update(more)
            for each in more:
                self.needed |= self.reached(each.names.read)
            if self.needed & REFLECTIVE:
                self.needed |= self.bound
        return [each for each in self.all if each in chosen]

    def is_needed(self, statement: Statement) -> bool:
        own, node = statement.names, statement.node
        if statement.new & self.needed:
            return True
        if statement.is_definition:
            decorators = map(base_name, getattr(node, "decorator_list", []))
            # As in `@size.register`, a decorator may add to another function.
            counts = own.bound & self.needed or self.graded.intersection(decorators)
            return bool(counts) and not statement.is_guarded
        called = self.reached(own.called, self.solution) & self.definitions.keys()
        others = [self.definitions[name] for name in called - self.solution]
        # It calls a function that makes a global, and nothing else makes that.
        if any(each.declared_global & self.needed - self.bound for each in others):
            return True
        is_print = own.talks and isinstance(node, (ast.Expr, ast.Assert))
        if statement.is_guarded or is_print:
            return False
        changed = set(own.bound)
        for each in [own, *others]:
            # A function that is handed to a timer or a test stays as it is.
            changed |= each.changed | (each.handed - self.definitions.keys())
        if not changed & self.needed:
            return False
        if called & self.solution and any(each.talks for each in [own, *others]):
            return False
        # As in `sum = sum_digits(123)`, a result may take the name of a function.
        shadows = own.bound & (self.definitions.keys() | vars(builtins).keys())
        is_only_call = isinstance(node, ast.Expr) and own.called & self.graded
        return not (called & self.graded and (shadows or is_only_call))
