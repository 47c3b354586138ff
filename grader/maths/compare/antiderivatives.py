"""The constant of an antiderivative, and the slips that have a name there.

Whether two antiderivatives agree is for `trial.SlopeTrial`.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from grader.maths.compare.setting import Setting
from grader.maths.compare.slips import slip
from grader.maths.parse.lexer import LOGARITHMS
from grader.maths.tree import CONSTANTS, Node, call, is_call, joined, names, num, sym, varies, walk
from grader.maths.values import matrices, scalars

USUAL_CONSTANTS = ("C", "c", "K", "k")
_POINTS = 12
_POINTS_FOR_A_SLIP = 3
_EVENLY_SPACED = [Fraction(n, 7) for n in (-23, -8, 7, 22, 37)]
_EVEN_IN_RATIO = [Fraction(7, 3) ** n for n in range(-2, 3)]


def terms_of(tree: Node) -> Iterator[Node]:
    if tree.op == "add":
        for term in tree.args:
            yield from terms_of(term)
    else:
        yield tree


def terms_with(name: str, tree: Node) -> Node:
    """The sum of those terms that have the name in them."""
    return joined("add", [term for term in terms_of(tree) if name in names(term)] or [num(0)])


def without_letters_added(answer: Node, key: Node) -> Node:
    """Without each term, such as C, that has only letters which the key lacks."""
    terms = terms_of(answer)
    return joined("add", [term for term in terms if not varies(term) or names(term) & names(key)] or [num(0)])


def added_constant(key: Node, variable: str = "") -> str:
    """The letter that a key adds as a term and uses nowhere else, as in `+ C`.

    If the variable is not known, only a usual letter at the end counts.
    """
    terms = list(terms_of(key))
    if len(terms) == 1:
        return ""
    for term in terms if variable else terms[-1:]:
        if term.op != "sym" or term.text in (variable, *CONSTANTS):
            continue
        is_a_parameter = any(term.text in names(other) for other in terms if other != term)
        if not is_a_parameter and (variable or term.text in ("C", "c", "K")):
            return term.text
    return ""


def names_in_logarithms(tree: Node) -> set[str]:
    return set().union(*(names(part) for part in walk(tree) if is_call(part, *LOGARITHMS)))


def with_absolute_values(tree: Node) -> Node:
    """Each ln(u) as ln|u|."""
    args = tuple(map(with_absolute_values, tree.args))
    if is_call(tree, *LOGARITHMS):
        args = (call("abs", args[0]), *args[1:])
    return tree._replace(args=args)


def effect_of(letter: str, setting: Setting) -> Literal["none", "any constant", "unclear"]:
    """What a letter that leaves the derivative alone can add: `2C` and `ln(C x)` can add anything."""
    (terms,) = setting.trees
    effect: Literal["none", "unclear"] = "unclear"
    for point in setting.points(_POINTS):
        for tried in (_EVENLY_SPACED, _EVEN_IN_RATIO):
            lost = scalars.current.lost_terms
            values = [setting.value(terms, {**point, letter: value}) for value in tried]
            if None in values or scalars.current.lost_terms > lost:
                continue
            first, *steps = (matrices.subtract(after, before) for before, after in pairwise(values))
            if all(matrices.equal(first, step) for step in steps):
                if any(matrices.entries(first)):
                    return "any constant"
                effect = "none"
    return effect


def slip_in_integrating(expected: Node, answer: Node, variable: str, setting: Setting) -> str:
    """The name of the error, if it has one."""
    answer = without_letters_added(answer, expected)
    integrand = Node("diff", (expected, sym(variable)))
    if _agree_at_points(Node("diff", (integrand, sym(variable))), answer, setting):
        return "That is the derivative of the function, but its integral is due."
    if _agree_at_points(integrand, answer, setting):
        return "That is the function itself, but its integral is due."
    return slip(integrand, Node("diff", (answer, sym(variable))), setting, subject="Its derivative")


def _agree_at_points(wanted: Node, answer: Node, setting: Setting) -> bool:
    """Good enough for naming a slip, on which no mark rests."""
    pairs = zip(*(setting.values(tree, _POINTS_FOR_A_SLIP) for tree in (wanted, answer)), strict=True)
    return all(None not in pair and matrices.equal(*pair) for pair in pairs)
