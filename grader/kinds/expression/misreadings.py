"""Answers that may be right but for their notation. They get advice or a reviewer, and never a mark."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, product

from grader.kinds.expression import joining, whole_letters
from grader.kinds.expression.constants import new_constants
from grader.kinds.expression.expected import Expected
from grader.kinds.expression.reading import Given
from grader.maths.compare.antiderivatives import added_constant
from grader.maths.compare.sorts import members, sort_of, unknowns
from grader.maths.compare.statements import plain, relations
from grader.maths.exceptions import MathsError, ReadError
from grader.maths.parse.respellings import ADD_BRACKETS, OF_EXPRESSIONS, respelt
from grader.maths.symbols import greek_name
from grader.maths.tree import (
    CONSTANTS,
    STATEMENTS,
    TRUE,
    Node,
    branches,
    call,
    has,
    is_equation,
    names,
    num,
    varies,
    walk,
)
from grader.maths.values.evaluate import evaluate
from grader.maths.values.rounding import ENOUGH_FIGURES, digits_of

_MAX_LETTERS_NAMED = 5
_APPLIED = r"(?<![A-Za-z])[fgh]\([^()]*\)"
_SPEAKS_OF_ORDER = r"(?i)(?<!any )\border|respectively|\bthen\b|vector|coordinates"


def advice_on_notation(given: Given, expected: Expected) -> str:
    """How to type the answer, if it is right when read another way."""
    rejoined = joining.other_joinings(given.tree) if expected.sort in ("statement", "interval") else ()
    for other, advice in chain(_other_readings(given.text, expected), rejoined):
        if other == given.tree:
            continue
        if expected.compare(other).same or is_mislabelled(other, expected):
            return advice
    return ""


def _other_readings(text: str, expected: Expected) -> Iterator[tuple[Node, str]]:
    with suppress(ReadError):
        yield expected.read(text, tight_products=True), ADD_BRACKETS
    with suppress(ReadError):
        functions = [symbol._replace(function=True) for symbol in expected.symbols]
        advice = "A letter before a bracket multiplies it here. For y(x), type y alone."
        yield expected._replace(symbols=functions).read(text), advice
    for other, advice in respelt(text, OF_EXPRESSIONS):
        with suppress(ReadError):
            yield expected.read(other), advice


def is_mislabelled(given: Node, expected: Expected) -> bool:
    """Whether the values are right, and only `x =` or `= 0` is missing, or is there unasked."""
    sorts = (sort_of(given), expected.sort)
    if sorts.count("statement") != 1 or "interval" in sorts or "for_integers" in (given.op, expected.tree.op):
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


def is_no_statement(given: Node, expected: Expected) -> bool:
    """Whether a statement is due, and the answer is of a form that has no meaning as one: `x, y = 1, 2`."""
    if expected.sort != "statement" or sort_of(given) == "interval":
        return False
    takes_lists = has(plain(expected.tree), "list") or any(symbol.shape for symbol in expected.symbols)
    return not joining.is_understood(given, expected.tree, takes_lists=takes_lists)


def has_a_remark(given: Node, expected: Expected) -> bool:
    """Whether a value is due, and a statement stands beside it, as in `x - 3, x != -3` or `x^2 + C, C ∈ R`."""
    if expected.up_to == "constant":
        return has(given, "rel", "seq")
    return expected.sort == "expression" and sort_of(given) != "statement" and has(given, "rel")


def is_right_but_for_rounding(given: Node, expected: Expected) -> bool:
    """Whether it is right once each decimal that rounds a number of the key, as 1.414 does √2, is that number."""
    if not any("." in part.text for part in walk(given)):
        return False
    exact = {}
    for part in (part for case in branches(expected.tree) for part in walk(case)):
        constants = [factor for factor in part.args if not varies(factor)] if part.op == "mul" else [part]
        size = call("abs", Node("mul", (num(1), *constants)))
        with suppress(MathsError):  # it is no number
            exact[size] = evaluate(size, real=True)

    def unrounded(node: Node) -> Node:
        if node.op != "num" or "." not in node.text:
            return node._replace(args=tuple(map(unrounded, node.args)))
        digits, _ = digits_of(node, evaluate(node))
        return next((tree for tree in exact if digits.figures_of(exact[tree]) >= ENOUGH_FIGURES), node)

    return unrounded(given) != given and bool(expected.compare(unrounded(given)).same)


def has_the_members(given: Node, expected: Expected) -> bool:
    """Whether it is right if lists and sets are all one, and the key may not have meant otherwise.

    A key of `2, 3` does not say whether its order counts, and `[2, 3]` may be typed for `{2, 3}`.
    """
    is_loose_list = expected.tree.op == "seq" and not re.search(_SPEAKS_OF_ORDER, expected.prompt)
    if is_loose_list and expected.sort != "statement":
        is_as_long = len(members(given)) == len(members(expected.tree)) == len(expected.tree.args)
        return is_as_long and bool(expected.compare_trees(_values(expected.tree), _values(given)).same)
    is_list_for_set = expected.sort == "set" and given.op == "list"
    return is_list_for_set and bool(expected.compare(given._replace(op="set")).same)


def applies_functions_otherwise(given: Given, expected: Expected) -> bool:
    """Whether the key has an unknown function, as in f(x), and the answer puts something else into it.

    f(x) is read as a product, and so cannot be told from x f(1).
    """
    due, typed = (
        {"".join(use.split()) for use in re.findall(_APPLIED, text)} for text in (expected.text, given.text)
    )
    declared = {symbol.name for symbol in expected.symbols if symbol.function}
    is_a_function = any(re.fullmatch(r".\([a-z]\)", use) and use[0] not in declared for use in due)
    return is_a_function and due != typed


def has_working(given: Node, expected: Expected) -> bool:
    """Whether it is a list of statements, of which the last is the answer by itself."""
    is_a_list = given.op == "seq" and given.args[-1].op in STATEMENTS
    return is_a_list and bool(expected.compare(given.args[-1]).same)


def repeats_assumed_signs(given: Node, expected: Expected) -> bool:
    """Whether it has a ± that the key lacks, as an assumption does."""
    has_more_cases = len(branches(given)) > len(branches(expected.tree))
    return has_more_cases and any(len(branches(one)) > 1 for one in expected.assume)


def may_be_one_number(given: Given, expected: Expected) -> bool:
    """Whether it is like `2,2`, which is right as a repeated value and wrong with a decimal comma."""
    is_repeated = re.fullmatch(r"(?:\w+\s*=\s*)?(\d+),\1", given.text.strip())
    return bool(is_repeated) and expected.tree.op not in ("list", "seq")


def advice_on_letters(given: Node, expected: Expected) -> str:
    """A word on the symbols that the problem does not have, if the answer uses any."""
    unknown = sorted(names(given) - expected.names - CONSTANTS - _own_letters(given, expected))
    if not unknown:
        return ""
    listed = ", ".join(map(greek_name, unknown[:_MAX_LETTERS_NAMED]))
    advice = f"I don't know what {listed} stands for here."
    if any(name.swapcase() in expected.names or name == "E" for name in unknown):
        return f"{advice} Capitals matter."
    if not expected.up_to and (constant := added_constant(expected.tree)):
        return f"{advice} Type {constant} for an arbitrary constant."
    return f"{advice} Use the letters of the question."


def _own_letters(given: Node, expected: Expected) -> set[str]:
    """The letters that a student may choose: a constant, or the unknown of an interval."""
    if expected.up_to == "constant":
        return new_constants(given, expected)
    if expected.sort == "interval" and sort_of(given) == "statement":
        return unknowns(given, expected.tree, expected.variable)
    is_always_or_never = expected.tree in (Node("set"), TRUE)  # such a key names no unknown
    return names(given) if is_always_or_never and sort_of(given) == "statement" else set()


def may_be_periodic(given: Node, expected: Expected) -> bool:
    """Whether it would be right if a letter of the key stood for every whole number."""
    key = whole_letters.possibly_periodic(expected.tree, expected.symbols)
    if key is None or expected.up_to:
        return False
    answer = whole_letters.periodic_answer(given, key, names(key))
    return expected.compare_trees(key, answer).same is not False
