"""Writes values as words. `src/slot/wire.rs` describes their form.

A type is a list of its name and its parts, as `src/lang/python/hints.rs` writes it.
"""

from __future__ import annotations

from struct import pack, unpack

from gretel_log import LONGEST_VALUES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Type = list[Any]

INTEGER = 1
FLOAT = 2
BOOLEAN = 3
CHARACTER = 4
TEXT = 5
LIST = 6
NUMERAL = 7
NULL = 8
SET = 9
ENTRY = 10
TUPLE = 11
OUTCOME = 12
LINK = 13
NODE = 14
CYCLE = 15

ANY: Type = ["any"]
ANY.append(ANY)
NUMBERS: Type = ["list", ["int"]]
SCALARS = ("int", "float", "bool", "str", "char")
COLLECTIONS: dict[str, Any] = {
    "list": list,
    "tuple...": tuple,
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": dict,
}
# A list may hold itself, and the grader reads no deeper tree.
DEEPEST = 600

# For each given class: its fields in order, those that hold data with their types, its
# links, and the field for its children.
fields: dict[str, tuple[list[str], list[tuple[str, Type]], list[str], str]] = {}


class OtherType(Exception):
    """An answer holds something that the grader cannot be sent, or would misread."""


class TooLong(Exception):
    pass


def is_node(kind: Type) -> bool:
    return kind[0] == "class" and any(fields[kind[1]][2:])


class Writer:
    """A value that is not of its type is written as what it is, if that can be shown."""

    def __init__(self, room: int = LONGEST_VALUES, is_strict: bool = False) -> None:
        self.room = room
        # A reference must keep to its own hints.
        self.is_strict = is_strict
        self.words: list[int] = []
        # The nodes on the way to the one that is being written, each with its depth.
        self.path: dict[int, int] = {}

    def write(self, kind: Type, value: Any, depth: int = 0) -> None:
        name, words = kind[0], self.words
        if name == "int" and type(value) is int and 0 <= value <= 0xFFFFFFFF:
            words += (INTEGER, value, 0)
        elif len(words) > self.room or depth > DEEPEST:
            raise TooLong
        elif kind == NUMBERS and type(value) is list and len(value) < self.room:
            words += (LIST, len(value))
            for item in value:
                if type(item) is int and 0 <= item <= 0xFFFFFFFF:
                    words += (INTEGER, item, 0)
                else:
                    self.write(kind[1], item, depth + 1)
        elif name == "Option":
            if not is_node(kind[1]):
                words += (OUTCOME, value is not None)
                if value is None:
                    return
            self.write(kind[1], value, depth)
        elif value is None:
            words.append(NULL)
        elif name == "class":
            self.write_object(kind, value, depth)
        elif isinstance(value, (list, tuple, set, frozenset, dict)):
            self.write_collection(kind, value, depth)
        elif name == "any" and type(value).__name__ in fields:
            self.write_object(["class", type(value).__name__], value, depth)
        else:
            self.write_scalar(kind, value)

    def write_scalar(self, kind: Type, value: Any) -> None:
        name, words = kind[0], self.words
        if isinstance(value, bool):
            written = "bool"
            words += (BOOLEAN, value)
        elif isinstance(value, str):
            written = "char" if name == "char" and len(value) == 1 else "str"
            words += (CHARACTER,) if written == "char" else (TEXT, len(value))
            words += map(ord, value[: self.room + 1])
        elif isinstance(value, float) or (name == "float" and is_real(value)):
            written = "float"
            words += (FLOAT, *unpack("<2I", pack("<d", value)))
        elif not isinstance(value, int):
            raise other_type(kind, value)
        elif value.bit_length() < 64:
            written = "int"
            words += (INTEGER, value & 0xFFFFFFFF, value >> 32 & 0xFFFFFFFF)
        elif value.bit_length() > 4 * self.room:
            raise TooLong
        else:
            written, digits = "int", str(int(value))
            words += (NUMERAL, len(digits), *map(ord, digits))
        if self.is_strict and written != name:
            raise other_type(kind, value)

    def write_collection(self, kind: Type, value: Any, depth: int) -> None:
        name, words = kind[0], self.words
        is_set = isinstance(value, (set, frozenset))
        if name not in COLLECTIONS:
            if self.is_strict or value == ():
                raise other_type(kind, value)
            kind = [name, ANY, ANY]
        elif not (is_set if "set" in name else isinstance(value, COLLECTIONS[name])):
            raise other_type(kind, value)
        if isinstance(value, dict):
            words += (SET, len(value))
            for key, item in value.items():
                words.append(ENTRY)
                self.write(kind[1], key, depth + 1)
                self.write(kind[2], item, depth + 1)
        elif isinstance(value, tuple) and name != "tuple...":
            fits = name == "tuple" and len(kind) == 1 + len(value)
            words += (TUPLE, len(value))
            for place, item in enumerate(value):
                self.write(kind[1 + place] if fits else ANY, item, depth + 1)
        elif len(value) > self.room:
            raise TooLong
        else:
            words += (SET if is_set else LIST, len(value))
            for item in value:
                self.write(kind[1], item, depth + 1)

    def write_object(self, kind: Type, value: Any, depth: int) -> None:
        order, data, links, children = fields[kind[1]]
        words, path, entered = self.words, self.path, []
        # A linked list may be longer than the stack is deep, so this loop follows it.
        while value is not None and id(value) not in path:
            try:
                own = {name: getattr(value, name) for name in order}
                below = list(own[children] or ()) if children else []
            except (AttributeError, TypeError):
                raise other_type(kind, value) from None
            if len(words) > self.room:
                raise TooLong
            if len(links) == 1:
                words.append(LINK)
            elif links or children:
                if any(own[name] is not None for name in links):
                    below = [own[name] for name in links]
                words += (NODE, len(below))
            if links or children:
                path[id(value)] = len(path)
                entered.append(id(value))
            if len(data) != 1:
                words += (TUPLE, len(data))
            for name, part in data:
                self.write(part, own[name], depth + 1)
            for child in below:
                self.write(kind, child, depth + 1)
            if len(links) != 1:
                break
            value = own[links[0]]
        else:
            is_end = value is None
            words += (NULL,) if is_end else (CYCLE, len(path) - 1 - path[id(value)])
        for node in entered:
            del path[node]


def is_real(value: Any) -> bool:
    if isinstance(value, int):
        return value.bit_length() < 1000
    return type(value).__name__ in ("Fraction", "Decimal")


def other_type(kind: Type, value: Any) -> OtherType:
    wanted = kind[1] if kind[0] == "class" else kind[0].rstrip(".")
    place = "" if wanted == "any" else f" where the type should be `{wanted}`"
    return OtherType(f"a value of type `{type(value).__name__[:40]}`{place}")
