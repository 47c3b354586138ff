"""Finds an example such as `y = x^2 for x in [0, 2]` in prose, and lists its values for a rubric's `holds`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple

from grader.maths.compare.closeness import DEFAULT_RELATIVE, Target, margins
from grader.maths.compare.conditions import Truth, truth_of
from grader.maths.exceptions import MathsError, ReadError
from grader.maths.parse.reader import read
from grader.maths.symbols import Symbol
from grader.maths.tree import STATEMENTS, Node, names
from grader.maths.values import matrices
from grader.maths.values.evaluate import Evaluator, evaluate

_POINTS = 100
_MAX_EXAMPLES = 10
_NEGLIGIBLE = Fraction(1, 10**4)  # in a sum over all the points
_DEFINITION = re.compile(r"(?<![\w|+*/^-])y ?= ?(?=([^,;:=]{1,60}))")
_GOES_ON = re.compile(r"\s*(?:[*/^·×]|(?:if|or|times|multiplied|to the|plus|minus|mod)\b)")
_NUMBER = r"[-+]?(?:\d{0,6}\.?\d{1,6} ?(?:pi|π)?|pi|π)"
_NORMAL = re.compile(rf"\b(?:n|normal) ?\( ?({_NUMBER}) ?, ?({_NUMBER})")
_INTERVAL = re.compile(
    rf"(?:[\[(] ?|\bbetween |\bfrom )({_NUMBER})(?: ?, ?(?={_NUMBER} ?[\])])| and | to )({_NUMBER})"
    rf"|({_NUMBER}) ?[<≤]=? ?x ?[<≤]=? ?({_NUMBER})"
)
_VALUES = re.compile(
    rf"\bx\b[^\dy=]{{0,25}}?=?[ {{\[(]*({_NUMBER}(?:(?: ?, ?|,? and |,? or ){_NUMBER}){{2,50}})"
)


class Example(NamedTuple):
    sentence: str
    xs: list[float]
    ys: list[float]
    range_stated: bool = False

    def meets(self, condition: str) -> bool:
        """`x` and `answer` are the vectors of its values. Raises MathsError if the condition has no meaning."""
        point = {
            "x": matrices.vector(map(Fraction, self.xs)),
            "answer": matrices.vector(map(Fraction, self.ys)),
        }

        def decide(left: Node, sign: str, right: Node) -> Truth:
            if sign not in ("=", "!="):
                return Truth.of(Evaluator().holds(Node("rel", (left, right), sign), point))
            due = evaluate(right, point)
            is_equal = Target(due, margins(due, DEFAULT_RELATIVE, _NEGLIGIBLE)).admits(evaluate(left, point))
            return Truth.of(is_equal == (sign == "="))

        tree = read(condition, [Symbol(name, ("n",)) for name in point])
        return truth_of(tree, decide) is Truth.HOLDS


def examples_in(sentences: Sequence[str], over: Sequence[float]) -> Iterator[Example]:
    """The first few formulas for y that can be read and vary with x, which is uniform `over` unless stated."""
    plain = {sentence: sentence.casefold().replace("−", "-") for sentence in sentences}
    found = [(one, match[1]) for one, text in plain.items() for match in _DEFINITION.finditer(text)]
    for sentence, rest in found[:_MAX_EXAMPLES]:
        with suppress(MathsError, ArithmeticError, TypeError):
            stated = _range(plain[sentence]) or _range(" ".join(plain.values()))
            xs = stated or _uniform(*over)
            formula = _formula(rest)
            evaluator = Evaluator(real=True)
            ys = [float(evaluator.value(formula, {"x": Fraction(x)})) for x in xs]
            if max(ys) > min(ys):
                yield Example(sentence, xs, ys, bool(stated))


def _formula(rest: str) -> Node:
    """The longest start of `rest` that is maths in x alone, since words follow it without a break."""
    rest = rest.replace(" squared", "^2").replace(" cubed", "^3")
    for end in range(len(rest), 0, -1):
        if re.match(r"\w\w", rest[end - 1 : end + 1]):
            continue
        try:
            tree = read(rest[:end])
        except ReadError:
            continue
        if tree.op not in STATEMENTS and names(tree) <= {"x"}:
            if _GOES_ON.match(rest, end):
                break
            return tree
    raise ReadError("There is no whole formula in x")


def _number(text: str) -> float:
    return float(evaluate(read(text), real=True))


def _uniform(low: float, high: float) -> list[float]:
    return [low + (high - low) * (index + 0.5) / _POINTS for index in range(_POINTS)]


def _range(text: str) -> list[float]:
    """Equally likely values of x, from a normal law, a list or an interval in the text."""
    if match := _NORMAL.search(text.replace("standard normal", "n(0, 1)")):
        centre, spread = map(_number, match.groups())
        return [centre + spread * NormalDist().inv_cdf(share) for share in _uniform(0, 1)]
    if match := _VALUES.search(text):
        return [_number(value) for value in re.findall(_NUMBER, match[1])]
    if match := _INTERVAL.search(text):
        return _uniform(*(_number(end) for end in match.groups() if end))
    return []
