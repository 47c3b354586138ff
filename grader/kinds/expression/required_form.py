"""What a spec asks of an answer beyond its meaning: `form`, `forbid`, and that the work has been done."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from grader.kinds.expression.expected import Expected
from grader.maths.compare import forms, rational_forms
from grader.maths.compare.equivalence import compare
from grader.maths.exceptions import ReadError
from grader.maths.parse.lexer import FUNCTIONS
from grader.maths.parse.wrapping import formulas_in, trees_in
from grader.maths.symbols import greek_name
from grader.maths.tree import NUMBER_SETS, Node, walk

Form = Literal[
    "expanded",
    "polynomial",
    "factored",
    "fraction",
    "solved",
    "interval",
    "partial_fractions",
    "completed_square",
]

_DESCRIPTIONS = {
    "expanded": "multiplied out",
    "polynomial": "a polynomial in {variable}, with no product of sums left in it",
    "factored": "fully factored",
    "fraction": "a single fraction",
    "solved": "solved, with {variable} alone on one side",
    "interval": "in interval notation, as in (0, 1] U (2, inf)",
    "partial_fractions": "split into partial fractions",
    "completed_square": "a completed square, with {variable} only inside the square",
}
_WORK = {
    "det": "determinant",
    "diff": "derivative",
    "over": "sum or product",
    "intersection": "set operation",
}
# These forms are judged on sums, products and quotients, so what stands inside a function may escape them.
_OF_ARITHMETIC = ("expanded", "polynomial", "factored", "fraction")


def shortfall(given: Node, expected: Expected, form: Form | None, forbid: Sequence[str]) -> str:
    """How an equivalent answer falls short, as the rest of a sentence that starts with "it".

    Empty if it does not. Raises OutOfTimeError if SymPy cannot factor it in time.
    """
    used = _operations(given)
    for name in forbid:
        if FUNCTIONS.get(name) in used:
            return f"may not use {name}"
    left_undone = used - _operations(expected.tree)
    for operation, noun in _WORK.items():
        if operation in left_undone:
            return f"leaves a {noun} to be worked out"
    if form and not _has_form(given, expected, form):
        variable = greek_name(expected.variable) or "the unknown"
        return "must be " + _DESCRIPTIONS[form].format(variable=variable)
    if _repeats_the_question(given, expected, form):
        return "only repeats the question"
    return ""


def _repeats_the_question(given: Node, expected: Expected, form: Form | None) -> bool:
    if given == expected.tree or not given.args:
        return False
    # The integral of e^x is e^x, and x^2 - 1 is a completed square as it stands.
    if expected.up_to == "constant" or form in ("partial_fractions", "completed_square"):
        return False
    if given.op not in NUMBER_SETS:
        return given in trees_in(expected.prompt, expected.symbols)
    # One interval may well be both given and the answer, as where a function rises on all of its domain.
    asks_for_an_inequality = form is None and expected.sort == "statement" and "inequalit" in expected.prompt
    if given.op == "interval" and not asks_for_an_inequality:
        return False
    for formula in formulas_in(expected.prompt):
        with suppress(ReadError):
            if expected.read(formula) == given:
                return True
    return False


def unfamiliar_parts(given: Node, expected: Expected, form: Form | None) -> list[Node]:
    """The parts of an answer that the form cannot judge, and that the key has nothing like."""
    if form not in _OF_ARITHMETIC:
        return []

    def same(a: Node, b: Node) -> bool:
        return bool(compare(a, b, expected.symbols, expected.domain, up_to="sign").same)

    variable = expected.variable if form == "polynomial" else ""
    return forms.unfamiliar_parts(given, expected.tree, str(form), variable, same)


def _operations(tree: Node) -> set[str]:
    """What it uses, both as nodes and under the names by which `forbid` knows them."""
    found = set()
    for part in walk(tree):
        match part:
            case Node("call", _, name):
                found.add(name)
            case Node("over", _, name):
                found |= {"over", name}
            case Node("diff"):
                found |= {"diff", "grad"}
            case Node(op):
                found.add(op)
    return found


def _has_form(tree: Node, expected: Expected, form: Form) -> bool:
    match form:
        case "expanded":
            return forms.is_expanded(tree, expected.tree)
        case "polynomial":
            return forms.is_expanded(tree, expected.tree, expected.variable)
        case "fraction":
            return forms.is_single_fraction(tree, expected.tree)
        case "solved":
            return forms.is_solved(tree, expected.variable or forms.solved_for(expected.tree))
        case "interval":
            return tree.op in NUMBER_SETS
        case "partial_fractions":
            return rational_forms.is_in_partial_fractions(tree, expected.tree, expected.variable)
        case "completed_square":
            return rational_forms.is_completed_square(tree, expected.tree, expected.variable)
        case "factored":
            return forms.is_factored(tree, expected.tree)
