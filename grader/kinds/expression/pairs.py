"""Two values in brackets, which may be a vector or an interval."""

import re

from grader.kinds.expression.expected import Expected
from grader.kinds.expression.reading import Given
from grader.maths.compare.setting import Setting
from grader.maths.exceptions import MathsError
from grader.maths.tree import STATEMENTS, Node, has_inequality, minus, walk
from grader.maths.values import scalars

_SPEAKS_OF_INTERVALS = r"(?i)\b(interval|domain|range)"
_SPEAKS_OF_VECTORS = r"(?i)vector|\b(point|coordinates|gradient)\b"


def may_be_another_interval(given: Given, expected: Expected) -> bool:
    """Whether the key is a pair that may be an interval, and the answer has other brackets."""
    due = _brackets_round(expected.text)
    typed = _brackets_round(given.text)
    if typed == due or (typed == "vector" and not re.search(_SPEAKS_OF_INTERVALS, expected.prompt)):
        return False
    return _may_be_an_interval(expected)


def with_pair_as_interval(given: Node, expected: Expected) -> Expected:
    """A key such as `(1, 4)` as an interval, if it may be one and the answer is an inequality."""
    brackets = _brackets_round(expected.text)
    if brackets and has_inequality(given) and _may_be_an_interval(expected):
        return expected._replace(tree=Node("interval", expected.tree.args, brackets))
    return expected


def _may_be_an_interval(expected: Expected) -> bool:
    is_pair = expected.tree.op == "list" and len(expected.tree.args) == 2 and expected.sort == "expression"
    if expected.up_to or not is_pair or _brackets_round(expected.text) == "vector":
        return False
    if re.search(_SPEAKS_OF_INTERVALS, expected.prompt):
        return True
    if re.search(_SPEAKS_OF_VECTORS, expected.prompt):
        return False
    low, high = expected.tree.args
    return _is_rising(low, high, expected)


def has_backward_interval(given: Node, expected: Expected) -> bool:
    """Whether it has one such as (5, 3), which is empty but was hardly meant to be."""
    ends = (part.args for part in walk(given) if part.op == "interval")
    return any(_is_rising(high, low, expected) for low, high in ends)


def may_be_meant_as_interval(given: Node, expected: Expected) -> bool:
    """Whether an interval would do, and the answer has a pair that could not be read as one."""
    takes_intervals = expected.sort == "interval" or has_inequality(expected.tree)
    return takes_intervals and _has_pair(given) and not _has_pair(expected.tree)


def _has_pair(tree: Node) -> bool:
    """Whether it holds two values side by side, as an interval does."""
    pairs = (part for part in walk(tree) if part.op in ("list", "seq") and len(part.args) == 2)
    return any(pair.args[0].op not in STATEMENTS for pair in pairs)


def _brackets_round(text: str) -> str:
    """`()` or `[]`, or nothing for a bare pair. `vector` where the notation can only mean one."""
    if re.search(r";|\\begin|\^\{?(T|\\top)|[ᵀ'<⟨]|\.T|array|langle|\[\s*\[", text):
        return "vector"
    bare = re.sub(r"\\left|\\right|\\[()\[\]]|[$\s]", "", text)
    ends = bare[:1] + bare[-1:]
    return ends if ends in ("()", "[]") else ""


def _is_rising(low: Node, high: Node, expected: Expected) -> bool:
    """Whether they are real and the second is always the larger, as an interval's ends are."""
    width = minus(high, low)
    setting = Setting([width], expected.symbols, expected.domain, ())
    try:
        widths = list(filter(scalars.is_real_number, setting.values(width)))
    except MathsError:
        return False
    return bool(widths) and all(scalars.compare(one, scalars.ZERO) > 0 for one in widths)
