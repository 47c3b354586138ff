"""The one tree that typed mathematics becomes.

| op | args | text |
|---|---|---|
| `num` | | the digits as typed: `0.80`, `1e-3` |
| `sym` | | an ASCII name: `lambda`, `sigma_x`, `xbar` |
| `add`, `mul` | two or more, in order; `a - b` is `add(a, neg(b))` | |
| `neg`, `pm`, `mp`, `percent`, `not` | one | |
| `div`, `pow` | two | |
| `call` | the arguments | `sqrt`, `abs`, `norm`, `transpose`, `det`, `dot`, `factorial`... |
| `index` | what is indexed, then one or two indices, which count from 1 | |
| `list` | the entries: a column vector, or a matrix as a list of rows | |
| `set` | the members | |
| `seq` | what stood between commas outside any bracket | |
| `rel` | the sides of a chain | its signs, from `= != < <= > >= ~`, joined by spaces |
| `and`, `or`, `implies`, `iff` | two or more | |
| `over` | body, index, and both limits if typed | `sum` or `prod` |
| `best` | body, then what stood under it, if anything | `max`, `min`, `argmax` or `argmin` |
| `diff` | body, then the variable, unless it is a bare gradient | |
| `interval` | the two ends | its brackets: `()`, `[)`... |
| `union`, `intersection`, `without` | intervals and sets; a `union` may have only one | |
| `for_integers` | solutions, then each letter in them that stands for every whole number | |
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

NOT_NUMBERS = frozenset({"inf", "DNE"})
"""What a limit may be besides a number: infinite, or "does not exist"."""
CONSTANTS = frozenset({"pi", "e", "i", *NOT_NUMBERS})
STATEMENTS = frozenset({"rel", "and", "or", "not", "implies", "iff"})
NUMBER_SETS = frozenset({"interval", "union", "intersection", "without"})
MEMBER = "∈"
"""The unknown of an interval, when it is compared as an inequality. No name that is typed can be this."""


class Node(NamedTuple):
    """An immutable, hashable piece of mathematics, as it was typed but for its brackets."""

    op: str
    args: tuple["Node", ...] = ()
    text: str = ""


INFINITY = Node("sym", (), "inf")


def num(value: int | str) -> Node:
    return Node("num", (), str(value))


def sym(name: str) -> Node:
    return Node("sym", (), name)


def call(name: str, *args: Node) -> Node:
    return Node("call", args, name)


def neg(node: Node) -> Node:
    return Node("neg", (node,))


def minus(left: Node, right: Node) -> Node:
    return Node("add", (left, neg(right)))


def equation(left: Node, right: Node) -> Node:
    return Node("rel", (left, right), "=")


TRUE = equation(num(0), num(0))
FALSE = equation(num(0), num(1))


def is_equation(node: Node) -> bool:
    """Whether it is one equation, and no longer chain."""
    return node.op == "rel" and node.text == "="


def is_call(node: Node, *functions: str) -> bool:
    return node.op == "call" and node.text in functions


def infinite_sign(node: Node) -> int:
    """1 for ∞, -1 for -∞, and 0 for anything else."""
    if node.op == "neg":
        return -infinite_sign(node.args[0])
    return 1 if node == INFINITY else 0


def no_number(node: Node) -> str:
    """`inf`, `-inf` or `DNE`, if the tree is just that."""
    if sign := infinite_sign(node):
        return "inf" if sign > 0 else "-inf"
    return "DNE" if node == sym("DNE") else ""


def joined(op: str, parts: list[Node]) -> Node:
    """`parts` under `op`, or the only part by itself."""
    return parts[0] if len(parts) == 1 else Node(op, tuple(parts))


def walk(node: Node) -> Iterator[Node]:
    """Every node, parents first, from left to right."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(node.args))


def has(node: Node, *ops: str) -> bool:
    """Whether one of these operations is anywhere in the tree."""
    return any(part.op in ops for part in walk(node))


def has_inequality(node: Node) -> bool:
    return any(part.op == "rel" and set(part.text) & set("<>!") for part in walk(node))


def functions_in(node: Node) -> set[str]:
    return {part.text for part in walk(node) if part.op == "call"}


def names(node: Node) -> set[str]:
    """The symbols in a tree, constants included, but for the indices of its sums and solutions."""
    if node.op == "sym":
        return {node.text}
    if node.op == "over":
        body, index, *limits = node.args
        return (names(body) - {index.text}).union(*map(names, limits))
    if node.op == "for_integers":
        body, *letters = node.args
        return names(body) - {letter.text for letter in letters}
    return set().union(*map(names, node.args))


def varies(node: Node) -> bool:
    return bool(names(node) - CONSTANTS)


def is_whole(node: Node) -> bool:
    """Whether it is a whole number, typed as one."""
    match node:
        case Node("neg", (operand,)):
            return is_whole(operand)
        case Node("num", _, digits):
            return Fraction(digits).denominator == 1
    return False


def counts(node: Node) -> set[str]:
    """The symbols in the limits of its sums and products."""
    found: set[str] = set()
    for part in walk(node):
        match part:
            case Node("over", (_, _, low, high)):
                found |= names(low) | names(high)
    return found


def substitute(node: Node, trees: Mapping[str, Node]) -> Node:
    """The tree with each free symbol in `trees` replaced."""
    if node.op == "sym":
        return trees.get(node.text, node)
    if node.op == "over":
        trees = {name: tree for name, tree in trees.items() if name != node.args[1].text}
    return node._replace(args=tuple(substitute(arg, trees) for arg in node.args))


def links(chain: Node) -> list[tuple[Node, str, Node]]:
    """`a < b = c` as `(a, "<", b)` and `(b, "=", c)`."""
    return list(zip(chain.args, chain.text.split(), chain.args[1:], strict=False))


def branches(node: Node) -> list[Node]:
    """The tree with the upper, then the lower, of every ± and ∓; itself if it has none."""
    if not has(node, "pm", "mp"):
        return [node]
    return [_signed(node, "pm"), _signed(node, "mp")]


def between_cases(sign: str) -> str:
    """`x = ±2` is one value `or` the other, but `x != ±2` is not one `and` not the other."""
    return "and" if sign == "!=" else "or"


def as_value(node: Node) -> Node:
    """`1, 2` as a vector."""
    return node._replace(op="list") if node.op == "seq" else node


def from_json(data: Sequence[Any]) -> Node:
    op, args, text = data
    return Node(op, tuple(map(from_json, args)), text)


def _signed(node: Node, positive: str) -> Node:
    args = tuple(_signed(arg, positive) for arg in node.args)
    if node.op in ("pm", "mp"):
        return args[0] if node.op == positive else neg(args[0])
    return node._replace(args=args)
