from __future__ import annotations

from tree import Tree


def paths(root: Tree | None) -> list[list[int]]:
    """Returns the values along each path from the root to a leaf, in any order of paths."""
    if root is None:
        return []
    below = paths(root.left) + paths(root.right)
    return _each_after(root.value, below or [[]])


def _each_after(first, lists):
    if not lists:
        return []
    return [[first] + lists[0]] + _each_after(first, lists[1:])
