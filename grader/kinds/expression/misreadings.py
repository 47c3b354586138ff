"""Answers that may be right but for their notation. They get advice or a reviewer, and never a mark."""

import re
from itertools import product

from grader.kinds.expression.expected import Expected
from grader.kinds.expression.reading import Given, with_roots_joined
from grader.maths.compare import meanings
from grader.maths.compare.equivalence import members, sort_of
from grader.maths.compare.statements import plain, relations
from grader.maths.symbols import greek_name
from grader.maths.tree import CONSTANTS, Node, branches, is_equation, names

_MAX_LETTERS_NAMED = 5


def advice_on_notation(given: Given, expected: Expected) -> str:
    """How to type the answer, if it is right when read another way."""
    for other, advice in meanings.other_readings(given.text, expected.symbols):
        other = with_roots_joined(other, expected)
        if other == given.tree:
            continue
        if expected.compare(other).same or is_mislabelled(other, expected):
            return advice
    return ""


def is_mislabelled(given: Node, expected: Expected) -> bool:
    """Whether the values are right, and only `x =` or `= 0` is missing, or is there unasked."""
    if (sort_of(given) == "statement") == (expected.sort == "statement"):
        return False
    pairs = [(_values(expected.tree), _values(given))]
    pairs += product(_sides(expected.tree), _sides(given))
    return any(expected.compare_trees(wanted, typed).same for wanted, typed in pairs)


def _values(tree: Node) -> Node:
    """`x = 2 or x = 3` and `2, 3` alike as `{2, 3}`."""
    if sort_of(tree) != "statement":
        return Node("set", tuple(members(tree)))
    values = [one.args[-1] if is_equation(one) else one for one in relations(plain(tree))]
    return Node("set", tuple(values))


def _sides(tree: Node) -> tuple[Node, ...]:
    return tree.args if is_equation(tree) else (tree,)


def repeats_assumed_signs(given: Node, expected: Expected) -> bool:
    """Whether it has a ± that the key lacks, as an assumption does."""
    has_more_cases = len(branches(given)) > len(branches(expected.tree))
    return has_more_cases and any(len(branches(one)) > 1 for one in expected.assume)


def may_be_one_number(given: Given, expected: Expected) -> bool:
    """Whether it is like `2,2`, which is right as a repeated value and wrong with a decimal comma."""
    is_repeated = re.fullmatch(r"(?:\w+\s*=\s*)?(\d+),\1", given.text.strip())
    return bool(is_repeated) and expected.tree.op not in ("list", "seq")


def may_be_another_interval(given: Given, expected: Expected) -> bool:
    """Whether the key is a pair that may be an interval, and the answer has other brackets."""
    is_pair = expected.tree.op == "list" and len(expected.tree.args) == 2
    if expected.up_to or not is_pair or expected.sort != "expression":
        return False
    due = meanings.brackets_round(expected.text)
    typed = meanings.brackets_round(given.text)
    if due in ("vector", typed):
        return False
    if re.search(r"(?i)\b(interval|domain|range)", expected.prompt):
        return True
    if typed == "vector" or re.search(r"(?i)vector|\b(point|coordinates|gradient)\b", expected.prompt):
        return False
    return meanings.is_rising_pair(expected.tree, expected.symbols, expected.domain)


def advice_on_letters(given: Node, expected: Expected) -> str:
    """A word on the symbols that the problem does not have, if the answer uses any."""
    unknown = sorted(names(given) - expected.names - CONSTANTS)
    if not unknown:
        return ""
    listed = ", ".join(map(greek_name, unknown[:_MAX_LETTERS_NAMED]))
    advice = f"I don't know what {listed} stands for here."
    if any(name.swapcase() in expected.names or name == "E" for name in unknown):
        return f"{advice} Capitals matter."
    if constant := meanings.constant_of_integration(expected.tree):
        return f"{advice} Type {constant} for an arbitrary constant."
    return f"{advice} Use the letters of the question."
