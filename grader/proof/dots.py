"""Writes out an ellipsis for one size: `c_1 + … + c_n`, `λ_1 ≥ … ≥ λ_n`, rows of a matrix."""

from functools import lru_cache

from grader.maths.exceptions import MeaningError
from grader.maths.tree import Node, num, substitute, sym, walk

DOTS = sym("Xi_dots")


def has_dots(node: Node) -> bool:
    return DOTS in walk(node)


@lru_cache(maxsize=4096)
def written_out(node: Node, size_name: str, size: int) -> Node:
    if not has_dots(node):
        return node
    args = [DOTS if _is_gap(arg) else written_out(arg, size_name, size) for arg in node.args]
    if DOTS not in args:
        return node._replace(args=tuple(args))
    at = args.index(DOTS)
    before, after = args[:at], [arg for arg in args[at:] if arg != DOTS]
    if not before or not after or node.op not in ("add", "list", "call", "rel", "or"):
        raise MeaningError("I can't tell what the dots stand for")
    args = _filled(before, after, size_name, size)
    if node.op != "rel":
        return node._replace(args=tuple(args))
    signs = node.text.split()
    kept = signs[at + 1 :]
    return Node("rel", tuple(args), " ".join([signs[at]] * (len(args) - 1 - len(kept)) + kept))


def _is_gap(node: Node) -> bool:
    return node == DOTS or (node.op == "list" and set(node.args) == {DOTS}) or node.args[1:] == (DOTS,)


def _filled(before: list[Node], after: list[Node], size_name: str, size: int) -> list[Node]:
    if before[-1] == after[0]:
        return before[:-1] + [after[0]] * (size - len(before) - len(after) + 2) + after[1:]

    def term(at: int) -> Node:
        return _at(after[0], size_name, at)

    first = next((at for at in range(1, 5) if term(at) == before[-1]), None)
    if first is None:
        raise MeaningError("I can't tell what the dots stand for")
    while before and before[-1] == term(first):
        before, first = before[:-1], first - 1
    return before + [term(at) for at in range(first + 1, size + 1)] + after[1:]


def _at(node: Node, size_name: str, at: int) -> Node:
    """The last term, with `at` for the size wherever that is a subscript."""
    if node.op == "index":
        base, *places = node.args
        return Node("index", (base, *(substitute(place, {size_name: num(at)}) for place in places)))
    return node._replace(args=tuple(_at(arg, size_name, at) for arg in node.args))
