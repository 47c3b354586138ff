"""Makes a tree of a typed answer, without the name that it may start with, as in `f(x) = ...`."""

import re
from contextlib import suppress
from typing import NamedTuple

from grader.errors import Unreadable
from grader.kinds.expression.expected import Expected
from grader.maths.exceptions import ReadError
from grader.maths.parse.labels import is_name
from grader.maths.parse.reader import read
from grader.maths.parse.wrapping import formulas_in, is_shown_alone, line_breaks, unwrapped
from grader.maths.symbols import ascii_name
from grader.maths.tree import CONSTANTS, Node, has, names

_BREAK_BEFORE_MINUS = r"\n(?=[ \t]*[-−] )"
_STARTS_A_SET = r"\s*(?:[\[\]{Rℝ∅]|\([^()]*(?:\([^()]*\)[^()]*)*[,;]|\\(?:left|\{|mathbb))"
_WORD_BUT_NO_ARTICLE = r"(?<![\w'])(?![aAI]\b)\w+"


class Given(NamedTuple):
    text: str
    """The answer without what was typed round it."""
    tree: Node


def read_answer(text: str, expected: Expected, how_to_answer: str) -> Given:
    """Raises Unreadable, with the place where reading stopped."""
    try:
        text = unwrapped(text)
        if expected.sort == "expression" and not has(expected.tree, "pm"):
            text = text.replace("+-", "+ -")
        text = re.sub(_BREAK_BEFORE_MINUS, " ", text)
        text = _without_label(line_breaks(text)[0], expected)
        tree = expected.read(text)
    except ReadError as error:
        raise Unreadable(f"{error.explain(text)} {how_to_answer}") from error
    return Given(text, tree)


def _without_label(text: str, expected: Expected) -> str:
    """Drops a leading `=`, and `f(x) =` or `v =` where the prompt gives the answer that name."""
    label, equals, rest = text.replace("$", " ").partition("=")
    if not equals or label.endswith(("<", ">", "!")):
        return text
    if expected.intervals == "always" or expected.sort == "interval":
        # `D = (0, 1]` has a label, but `x = 0 or x > 1` has none.
        is_label = not label.strip() or is_name(label)
        return rest if is_label and re.match(_STARTS_A_SET, rest) else text
    if expected.sort == "statement":
        return text
    return rest.lstrip("=") if _names_the_answer(label, expected) else text


def _names_the_answer(label: str, expected: Expected) -> bool:
    name = _squeezed(label)
    if not name:
        return True
    if name in expected.names:
        return False
    sides = [side for formula in formulas_in(expected.prompt) for side in formula.split("=")]
    is_in_a_formula = name in map(_squeezed, sides)
    if is_name(label):
        head, bracket, _ = name.replace("'", "").partition("(")
        is_function = bool(bracket and head) and head not in expected.names
        words = re.findall(_WORD_BUT_NO_ARTICLE, expected.prompt)
        is_derivative = bool(re.search("['′/]|frac", name)) and expected.up_to != "constant"
        if is_function or is_derivative or is_in_a_formula or name in map(ascii_name, words):
            return True
    if not is_in_a_formula:
        return False
    with suppress(ReadError):
        formula = read(label, expected.symbols)
        if names(formula) <= CONSTANTS | expected.names:  # then the = is a claim, which must be true
            return bool(expected.compare(formula).same)
    return is_shown_alone(label, expected.prompt)


def _squeezed(label: str) -> str:
    """Without the spacing and the fonts in which two spellings of one name may differ."""
    bare = re.sub(r"\\(?:left|right|math[a-z]+)|[\s*]", "", label)
    return ascii_name(bare).replace("−", "-")
