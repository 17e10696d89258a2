"""Makes a call's arguments from their words, and tells whether the call has changed them."""

from __future__ import annotations

from _operator import attrgetter, is_
from struct import pack, unpack

import gretel_wire as wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The submission's names, among which are the given classes.
names: dict[str, Any] = {}
# Each collection and object in the current arguments, with a function that gives its contents.
containers: list[tuple[Any, Any]] = []
getters: dict[str, Any] = {}


def contents() -> list[Any]:
    found: list[Any] = []
    for container, get in containers:
        found += get(container)
        found.append(container)
    return found


def are_unchanged(before: list[Any]) -> bool:
    """This is far quicker than writing them again. `before` is an earlier `contents()`."""
    try:
        after = contents()
    except AttributeError:
        return False
    return len(after) == len(before) and all(map(is_, after, before))


def keys_and_values(entries: dict[Any, Any]) -> list[Any]:
    return [*entries, *entries.values()]


def read_all(kinds: list[wire.Type], words: list[int], at: int) -> list[Any]:
    containers.clear()
    values = []
    for kind in kinds:
        if kind[0] == "int" and words[at] == wire.INTEGER and not words[at + 2]:
            values.append(words[at + 1])
            at += 3
        else:
            value, at = read(kind, words, at)
            values.append(value)
    return values


def read(kind: wire.Type, words: list[int], at: int) -> tuple[Any, int]:
    """Gives the value that begins at `at`, and the place after it."""
    tag, name = words[at], kind[0]
    if name == "class":
        return read_object(kind, words, at)
    if name == "Option" and tag != wire.OUTCOME:
        return read(kind[1], words, at)
    if tag == wire.INTEGER:
        number = words[at + 1] | words[at + 2] << 32
        return number - (number >> 63 << 64), at + 3
    if tag == wire.NULL:
        return None, at + 1
    second, at = words[at + 1], at + 2
    if tag == wire.TEXT or tag == wire.NUMERAL:
        text = "".join(map(chr, words[at : at + second]))
        return text if tag == wire.TEXT else int(text), at + second
    if tag == wire.FLOAT:
        return unpack("<d", pack("<2I", second, words[at]))[0], at + 1
    if tag == wire.BOOLEAN or tag == wire.CHARACTER:
        return second == 1 if tag == wire.BOOLEAN else chr(second), at
    if tag == wire.OUTCOME:
        return read(kind[1], words, at) if second else (None, at)
    return read_items(kind, second, words, at)


def read_items(
    kind: wire.Type, length: int, words: list[int], at: int
) -> tuple[Any, int]:
    name, end = kind[0], at + 3 * length
    # Most lists have only small numbers, and these are read all at once.
    if (
        kind[1][0] == "int"
        and words[at:end:3].count(wire.INTEGER) == length
        and not any(words[at + 2 : end : 3])
        and name == "list"
    ):
        numbers = words[at + 1 : end : 3]
        containers.append((numbers, iter))
        return numbers, end
    items = []
    for place in range(length):
        if name == "dict":
            key, at = read(kind[1], words, at + 1)
            value, at = read(kind[2], words, at)
            items.append((key, value))
        else:
            item, at = read(kind[1 + place if name == "tuple" else 1], words, at)
            items.append(item)
    made = wire.COLLECTIONS[name](items)
    containers.append((made, keys_and_values if name == "dict" else iter))
    return made, at


def read_object(kind: wire.Type, words: list[int], at: int) -> tuple[Any, int]:
    """It gets its values without its constructor, which could take anything."""
    order, data, links, children = wire.fields[kind[1]]
    count = 0
    if links or children:
        if words[at] == wire.NULL:
            return None, at + 1
        count, at = (1, at + 1) if words[at] == wire.LINK else (words[at + 1], at + 2)
    if len(data) != 1:
        at += 2
    values: dict[str, Any] = {}
    for name, part in data:
        if words[at] == wire.INTEGER and not words[at + 2] and part[0] == "int":
            values[name], at = words[at + 1], at + 3
        else:
            values[name], at = read(part, words, at)
    for name in links:
        values[name], at = read_object(kind, words, at) if count else (None, at)
    if children:
        values[children], at = read_items(["list", kind], count, words, at)
    owner = names[kind[1]]
    if issubclass(owner, tuple):
        return tuple.__new__(owner, [values[name] for name in order]), at
    made = object.__new__(owner)
    for name, value in values.items():
        object.__setattr__(made, name, value)
    if kind[1] not in getters:
        # With two names or more, it gives a tuple.
        getters[kind[1]] = attrgetter(*order, "__class__")
    containers.append((made, getters[kind[1]]))
    return made, at
