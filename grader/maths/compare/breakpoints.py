"""Where a formula may stop, jump or change its rule: the places that random points can miss."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations

from grader.maths.tree import CONSTANTS, Node, call, minus, names, neg, num, walk

_BREAK_AT_ZERO = ("abs", "sign", "sqrt", "root", "log", "log2", "log10", "acot")
_STEPS = ("floor", "ceil", "round", "mod")
_BREAK_AT_ONE = ("asin", "acos", "asec", "acsc", "acosh", "atanh", "asech", "acoth")


def kinks(tree: Node) -> set[Node]:
    """Expressions whose sign decides which rule a root, logarithm or absolute value follows."""
    return {found for part in walk(tree) for found in _kinks(part) if varies(found)}


def switches(tree: Node) -> set[Node]:
    """The kinks at which it has a value on both sides."""
    return kinks(tree) - edges(tree)


def edges(tree: Node) -> set[Node]:
    """The kinks at which it may stop being real."""
    partial = (part for part in walk(tree) if part.text not in ("abs", "sign", "max", "min", "atan", *_STEPS))
    return {found for part in partial for found in _kinks(part) if varies(found)}


def _kinks(node: Node) -> Iterator[Node]:
    if node.op == "pow" and not is_whole(node.args[1]):
        yield node.args[0]
    elif node.op == "call":
        if node.text in _BREAK_AT_ZERO:
            yield from node.args
        elif node.text in _BREAK_AT_ONE:
            yield from (minus(node.args[0], end) for end in (num(1), neg(num(1))))
        elif node.text in _STEPS:  # the first few steps, which show where all the others are
            counted = Node("div", node.args) if node.text == "mod" else node.args[0]
            yield from (minus(counted, num(step)) for step in ("0", "0.5", "1", "2"))
        elif node.text == "atan":  # it jumps where its argument passes through infinity
            yield from poles(node.args[0])
        elif node.text in ("max", "min"):
            yield from (minus(*pair) for pair in combinations(node.args[:12], 2))


def poles(tree: Node) -> set[Node]:
    """What it divides by."""
    found = set()
    for part in walk(tree):
        if part.op == "div":
            found.add(part.args[1])
        elif part.op == "pow" and part.args[1].op != "num":
            found.add(part.args[0])
        elif part.op == "call" and part.text in ("tan", "sec", "cot", "csc"):
            found.add(call("cos" if part.text in ("tan", "sec") else "sin", *part.args))
    return set(filter(varies, found))


def varies(node: Node) -> bool:
    return bool(names(node) - CONSTANTS)


def is_whole(node: Node) -> bool:
    return (
        is_whole(node.args[0])
        if node.op == "neg"
        else node.op == "num" and Fraction(node.text).denominator == 1
    )


def is_positive(node: Node, is_positive_name: Callable[[str], bool]) -> bool:
    """Whether its form alone shows that it is above zero, as that of `x^2 + 1` does."""

    def positive(node: Node) -> bool:
        if node.op == "add":
            return all(positive(arg) or is_square(arg) for arg in node.args) and any(map(positive, node.args))
        if node.op in ("mul", "div") or node[::2] == ("call", "sqrt"):
            return all(map(positive, node.args))
        if node.op == "sym":
            return is_positive_name(node.text)
        if node.op == "pow":
            return positive(node.args[0])
        return node[::2] == ("call", "exp") or (node.op == "num" and Fraction(node.text) > 0)

    def is_square(node: Node) -> bool:
        if node.op == "mul":
            return all(positive(arg) or is_square(arg) for arg in node.args)
        return node.op == "pow" and node.args[1].op == "num" and Fraction(node.args[1].text) % 2 == 0

    return positive(node)
