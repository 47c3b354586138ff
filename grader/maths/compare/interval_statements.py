"""Turns intervals into the statements that say the same, so that they compare as inequalities do."""

from grader.maths.parse.intervals import membership
from grader.maths.tree import CONSTANTS, MEMBER, NUMBER_SETS, Node, names, substitute, sym


def as_statements(expected: Node, answer: Node, variable: str) -> tuple[Node, Node, str] | None:
    """Both as statements about MEMBER, and the unknown that it replaces, if one of them was an inequality.

    None if that unknown cannot be told.
    """
    letters = unknowns(expected, answer, variable) | unknowns(answer, expected, variable)
    if len(letters) > 1:
        return None
    unknown = letters.pop() if letters else variable

    def about_member(tree: Node) -> Node:
        if _is_a_set(tree):
            return membership(sym(MEMBER), tree)
        return substitute(tree, {unknown: sym(MEMBER)})

    return about_member(expected), about_member(answer), unknown


def unknowns(statement: Node, number_set: Node, variable: str) -> set[str]:
    """The letters that a statement may be about, if it says the same as the set."""
    if _is_a_set(statement):
        return set()
    letters = names(statement) - names(number_set) - CONSTANTS
    if variable:
        return letters & {variable}
    return {"x"} if "x" in letters else letters


def _is_a_set(tree: Node) -> bool:
    return tree.op in NUMBER_SETS or tree.op == "set"
