"""What a spec asks of an answer beyond its meaning: `form`, `forbid`, and that the work has been done."""

from collections.abc import Sequence
from typing import Literal

from grader.kinds.expression.expected import Expected
from grader.maths.compare import forms
from grader.maths.compare.equivalence import compare
from grader.maths.exceptions import OutOfTimeError
from grader.maths.parse.lexer import FUNCTIONS
from grader.maths.parse.wrapping import trees_in
from grader.maths.symbols import greek_name
from grader.maths.tree import Node, walk

Form = Literal["expanded", "polynomial", "factored", "fraction", "solved"]

_DESCRIPTIONS = {
    "expanded": "multiplied out",
    "polynomial": "a polynomial in {variable}, with no product of sums left in it",
    "factored": "fully factored",
    "fraction": "a single fraction",
    "solved": "solved, with {variable} alone on one side",
}
_WORK = {"det": "determinant", "diff": "derivative", "over": "sum or product"}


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
    if given != expected.tree and given.args and given in trees_in(expected.prompt, expected.symbols):
        return "only repeats the question"
    return ""


def unfamiliar_parts(given: Node, expected: Expected, form: Form | None) -> list[Node]:
    """The parts of an answer that the form cannot judge, and that the key has nothing like."""
    if form is None or form == "solved":
        return []

    def same(a: Node, b: Node) -> bool:
        return bool(compare(a, b, expected.symbols, expected.domain, up_to="sign").same)

    variable = expected.variable if form == "polynomial" else ""
    return forms.unfamiliar_parts(given, expected.tree, form, variable, same)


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
        case "factored":
            is_factored = forms.is_factored(tree, expected.tree)
            if is_factored is None:
                raise OutOfTimeError("Its factors could not be found")
            return is_factored
