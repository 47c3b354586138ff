"""Where a formula may stop, jump or change its rule: the places that random points can miss."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import combinations

from grader.maths.tree import Node, call, is_call, is_whole, minus, neg, num, varies, walk

_BREAK_AT_ZERO = ("abs", "sign", "sqrt", "root", "log", "log2", "log10", "acot")
_STEPS = ("floor", "ceil", "round", "mod")
_FIRST_STEPS = ("0", "0.5", "1", "2")  # they show where all the others are
_ALWAYS_REAL = ("abs", "sign", "max", "min", "atan", *_STEPS)
_MAX_RIVALS = 12  # of a maximum or minimum: each pair of them makes a boundary
_BREAK_AT_ONE = ("asin", "acos", "asec", "acsc", "acosh", "atanh", "asech", "acoth")


def boundaries(tree: Node) -> set[Node]:
    """Expressions whose sign decides which rule a root, logarithm or absolute value follows."""
    return {found for part in walk(tree) for found in _boundaries(part) if varies(found)}


def domain_edges(tree: Node) -> set[Node]:
    """The boundaries at which it may stop being real."""
    partial = (part for part in walk(tree) if not is_call(part, *_ALWAYS_REAL))
    return {found for part in partial for found in _boundaries(part) if varies(found)}


def rule_changes(tree: Node) -> set[Node]:
    """The boundaries at which it has a value on both sides."""
    return boundaries(tree) - domain_edges(tree)


def is_piecewise(node: Node) -> bool:
    """Whether its outermost operation has a boundary."""
    return any(map(varies, _boundaries(node)))


def _boundaries(node: Node) -> Iterable[Node]:
    match node:
        case Node("pow", (base, exponent)) if not is_whole(exponent):
            return [base]
        case Node("call", args, name) if name in _BREAK_AT_ZERO:
            return args
        case Node("call", (argument,), name) if name in _BREAK_AT_ONE:
            return [minus(argument, num(1)), minus(argument, neg(num(1)))]
        case Node("call", args, name) if name in _STEPS:
            counted = Node("div", args) if name == "mod" else args[0]
            return [minus(counted, num(step)) for step in _FIRST_STEPS]
        case Node("call", (argument,), "atan"):  # it jumps where its argument passes through infinity
            return poles(argument)
        case Node("call", args, "max" | "min"):
            return [minus(a, b) for a, b in combinations(args[:_MAX_RIVALS], 2)]
    return []


def poles(tree: Node) -> set[Node]:
    """What it divides by."""
    found = set()
    for part in walk(tree):
        match part:
            case Node("div", (_, below)):
                found.add(below)
            case Node("pow", (base, exponent)) if exponent.op != "num":
                found.add(base)
            case Node("call", args, "tan" | "sec"):
                found.add(call("cos", *args))
            case Node("call", args, "cot" | "csc"):
                found.add(call("sin", *args))
    return set(filter(varies, found))


def is_positive(node: Node, is_positive_name: Callable[[str], bool]) -> bool:
    """Whether its form alone shows that it is above zero, as that of `x^2 + 1` does."""

    def positive(node: Node) -> bool:
        match node:
            case Node("add", terms):
                return all(map(never_negative, terms)) and any(map(positive, terms))
            case Node("mul" | "div", parts) | Node("call", parts, "sqrt"):
                return all(map(positive, parts))
            case Node("sym", _, name):
                return is_positive_name(name)
            case Node("pow", (base, _)):
                return positive(base)
            case Node("num", _, digits):
                return Fraction(digits) > 0
        return is_call(node, "exp")

    def never_negative(node: Node) -> bool:
        match node:
            case Node("mul", factors):
                return all(map(never_negative, factors))
            case Node("pow", (_, Node("num", _, digits))) if Fraction(digits) % 2 == 0:
                return True
        return positive(node)

    return positive(node)
