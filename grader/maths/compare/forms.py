"""Whether an answer, as it was typed, has a required form.

A form is a matter of sums, products, quotients and whole powers. What stands inside any other
function or power is beyond it, so `unfamiliar_parts` holds that against the key.
"""

from collections.abc import Callable, Iterator
from math import isqrt

from grader.maths.compare.breakpoints import poles
from grader.maths.compare.equivalence import ask_sympy
from grader.maths.compare.statements import plain, relations
from grader.maths.parse.lexer import TRIGONOMETRIC
from grader.maths.tree import NUMBER_SETS, STATEMENTS, Node, functions_in, is_whole, names, varies, walk

_CONTAINERS = ("list", "set", "seq", "for_integers", *NUMBER_SETS, *STATEMENTS)
_ELEMENTARY = {"exp", "log", "sqrt", "cbrt", "root", "dot", "transpose", *TRIGONOMETRIC}
_MAX_PRIME_DIGITS = 12

IsRelevant = Callable[[Node], bool]


def expressions_in(tree: Node) -> Iterator[Node]:
    """Each entry, member or side."""
    if tree.op in _CONTAINERS:
        for arg in tree.args:
            yield from expressions_in(arg)
    else:
        yield tree


def _relevance(key: Node, variable: str) -> IsRelevant:
    """Which parts a form is about: those with the variable, else with any symbol, else all of them."""
    if variable:
        return lambda node: variable in names(node)
    return varies if varies(key) else lambda _: True


def unfamiliar_parts(
    tree: Node, key: Node, form: str, variable: str, same: Callable[[Node, Node], bool]
) -> list[Node]:
    """Each function, power or quotient in `tree` that the form cannot judge and the key has nothing like."""
    is_relevant = _relevance(key, variable)
    is_a_sum = form in ("expanded", "polynomial")
    known = {held for part in walk(key) for held in _held_by(part, is_a_sum)}
    functions = _ELEMENTARY | functions_in(key)
    key_divides = bool(poles(key)) or "exp" in functions_in(key)

    def is_known(held: Node) -> bool:
        is_plain = held.op == "sym" or not is_relevant(held)
        return is_plain or held in known or any(same(one, held) for one in known)

    def is_familiar(part: Node) -> bool:
        if part.op == "call" and part.text not in functions and is_relevant(part):
            return False
        if part.op == "div" and form != "fraction" and not key_divides:
            return not (varies(part.args[1]) and is_relevant(part.args[1]))
        return all(map(is_known, _held_by(part, is_a_sum)))

    return [part for part in walk(tree) if not is_familiar(part)]


def _held_by(node: Node, with_denominators: bool) -> tuple[Node, ...]:
    match node:
        case Node("div", (_, below)) | Node("pow", (below, Node("neg"))) if with_denominators:
            return tuple(factor for factor in _factors(below) if factor.op == "add") + _exponents(node)
        case Node("call", args, name) if name not in ("dot", "transpose"):
            return args
        case Node("pow", (base, exponent)) if not is_whole(exponent):
            return (base, *_exponents(node))
        case Node("pow", (Node("mul" | "div" | "pow") as base, _)):
            return (base,)
        case _:
            return ()


def _exponents(node: Node) -> tuple[Node, ...]:
    match node:
        case Node("pow", (_, exponent)) if varies(exponent):
            return (exponent,)
    return ()


def is_expanded(tree: Node, key: Node, variable: str = "") -> bool:
    """A sum of products. Given a variable, the coefficients of its powers may have any form."""
    is_relevant = _relevance(key, variable)
    return all(_is_expanded(one, is_relevant, bool(variable)) for one in expressions_in(tree))


def _is_expanded(node: Node, is_relevant: IsRelevant, may_scale_sums: bool) -> bool:
    relevant = list(filter(is_relevant, node.args))
    is_scaled = node.op in ("mul", "neg", "pm") and may_scale_sums and len(relevant) == 1
    is_shared_out = node.op == "div" and (relevant == [node.args[0]] or node.args[1].op == "num")
    if node.op == "add" or is_scaled or is_shared_out:
        return all(_is_expanded(arg, is_relevant, may_scale_sums) for arg in relevant)
    return _is_one_term(node, is_relevant)


def _is_one_term(node: Node, is_relevant: IsRelevant) -> bool:
    match node:
        case Node("add"):
            return not is_relevant(node)
        case Node("mul" | "neg" | "pm" | "mp", factors) | Node("call", factors, "dot" | "transpose"):
            return all(_is_one_term(factor, is_relevant) for factor in factors)
        case Node("div", (above, _)):
            return _is_one_term(above, is_relevant)
        case Node("pow", (base, exponent)) if not varies(exponent) and exponent.op not in ("neg", "div"):
            return _is_one_term(base, is_relevant)
        case _:
            return True


def is_factored(tree: Node, key: Node) -> bool:
    """Whether no factor splits further over the rationals, or into primes. Raises OutOfTimeError."""
    if _is_product_of_primes(key):
        return _is_product_of_primes(tree)
    factors = [factor for one in expressions_in(tree) for factor in _factors(one)]
    sums = [factor for factor in factors if factor.op == "add" and varies(factor)]
    return not sums or bool(ask_sympy("are_irreducible", sums))


def _is_product_of_primes(tree: Node) -> bool:
    def is_prime(digits: str) -> bool:
        if not digits.isdigit() or len(digits) > _MAX_PRIME_DIGITS:
            return False
        return all(int(digits) % divisor for divisor in range(2, isqrt(int(digits)) + 1))

    return all(factor.op == "num" and is_prime(factor.text) for factor in _factors(tree))


def _factors(node: Node) -> list[Node]:
    match node:
        case Node("pow", (base, _)):
            return _factors(base)
        case Node("mul" | "div" | "neg" | "pm", parts):
            return [factor for part in parts for factor in _factors(part)]
    return [node]


def is_single_fraction(tree: Node, key: Node) -> bool:
    """At most one division, with everything else above or below it."""
    if tree.op == "add" and key.op == "div":  # 0.5x + 0.5 only hides its two fractions
        return False
    return all(map(_is_one_fraction, expressions_in(tree)))


def _is_one_fraction(node: Node) -> bool:
    match node:
        case Node("div", parts) | Node("neg", (Node("div", parts),)):
            return not any(map(_divides, parts))
    return not _divides(node)


def _divides(node: Node) -> bool:
    """Whether it has a division outside every function and exponent."""
    match node:
        case Node("div") | Node("pow", (_, Node("neg"))):
            return True
        case Node("pow", (base, _)):
            return _divides(base)
        case Node("call"):
            return False
    return any(map(_divides, node.args))


def solved_for(key: Node) -> str:
    """The one symbol that stands alone on the left of each relation in the key, if there is one."""
    lefts = {one.args[0] for one in relations(plain(key))}
    return lefts.pop().text if len(lefts) == 1 and all(left.op == "sym" for left in lefts) else ""


def is_solved(tree: Node, variable: str = "") -> bool:
    """Whether in every relation a variable stands alone on one side, and is not on the other."""

    def isolates(alone: Node, other: Node) -> bool:
        return alone.op == "sym" and variable in ("", alone.text) and alone.text not in names(other)

    found = [one.args for one in relations(plain(tree)) if any(map(varies, one.args))]
    return all(isolates(left, right) or isolates(right, left) for left, right in found)
