"""Checks an example such as `y = x^2` inside a written answer by computing with it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isclose
from typing import NamedTuple

from grader.kinds.base import Spec

_POINTS = 100
_MEAN = re.compile(r"mean\(((?:[^()]|\([^()]*\))*)\)")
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


class Computed(NamedTuple):
    sentence: str
    holds: bool
    range_stated: bool


class Formula(Spec, frozen=True):
    holds: str  # an equation between means over x, such as `mean(x*y) = mean(x)*mean(y)`
    over: tuple[float, ...] = (-1.0, 1.0)  # x is uniform here, unless the answer says otherwise

    def fault(self) -> str:
        from grader.maths.exceptions import MathsError

        if len(self.over) != 2 or self.over[0] >= self.over[1]:
            return "`over` needs the two ends of a range, lower first, such as [-1, 1]."
        if self.holds.count("=") != 1 or not _MEAN.search(self.holds):
            return "`holds` needs one equation between means, such as mean(x*y) = mean(x)*mean(y)."
        try:
            self._holds([{"x": 1.0, "y": 2.0}, {"x": 3.0, "y": 7.0}])
        except MathsError as error:
            return f"`holds` cannot be worked out from x and y. {error}."
        return ""

    def check(self, sentences: Sequence[str]) -> Iterator[Computed]:
        """One result for each of the first few formulas for y that can be read and vary with x."""
        from grader.maths.exceptions import MathsError

        plain = {sentence: sentence.casefold().replace("−", "-") for sentence in sentences}
        found = [(s, match[1]) for s, text in plain.items() for match in _DEFINITION.finditer(text)]
        for sentence, rest in found[:10]:
            with suppress(MathsError, ArithmeticError, TypeError):
                stated = _range(plain[sentence]) or _range(" ".join(plain.values()))
                xs = stated or _uniform(*self.over)
                ys = _values(_formula(rest), [{"x": x} for x in xs])
                if max(ys) > min(ys):
                    points = [{"x": x, "y": y} for x, y in zip(xs, ys, strict=True)]
                    yield Computed(sentence, self._holds(points), bool(stated))

    def _holds(self, points: Sequence[dict[str, float]]) -> bool:
        def mean(match: re.Match[str]) -> str:
            return f"({sum(_values(match[1], points)) / len(points)!r})"

        left, right = (_number(_MEAN.sub(mean, side)) for side in self.holds.split("="))
        return isclose(left, right, rel_tol=1e-3, abs_tol=1e-6)


def _formula(rest: str) -> str:
    """The longest start of `rest` that is maths in x alone, since words follow it without a break."""
    from grader.maths.exceptions import ReadError
    from grader.maths.parse.reader import read
    from grader.maths.tree import STATEMENTS, names

    rest = rest.replace(" squared", "^2").replace(" cubed", "^3")
    for end in reversed(range(1, len(rest) + 1)):
        if not re.match(r"\w\w", rest[end - 1 : end + 1]):
            with suppress(ReadError):
                tree = read(rest[:end])
                if tree.op not in STATEMENTS and set(names(tree)) <= {"x"}:
                    return "" if _GOES_ON.match(rest, end) else rest[:end]
    return ""


def _values(formula: str, points: Sequence[dict[str, float]]) -> list[float]:
    from fractions import Fraction

    from grader.maths.parse.reader import read
    from grader.maths.values.evaluate import Evaluator

    tree, evaluator = read(formula), Evaluator(real=True)
    exact = [{name: Fraction(value) for name, value in point.items()} for point in points]
    return [float(evaluator.value(tree, point)) for point in exact]


def _number(text: str) -> float:
    return _values(text, [{}])[0]


def _uniform(low: float, high: float) -> list[float]:
    return [low + (high - low) * (index + 0.5) / _POINTS for index in range(_POINTS)]


def _range(text: str) -> list[float]:
    """Equally likely values of x, from a normal law, a list or an interval in the text."""
    from statistics import NormalDist

    if match := _NORMAL.search(text.replace("standard normal", "n(0, 1)")):
        centre, spread = map(_number, match.groups())
        return [centre + spread * NormalDist().inv_cdf(share) for share in _uniform(0, 1)]
    if match := _VALUES.search(text):
        return [_number(value) for value in re.findall(_NUMBER, match[1])]
    if match := _INTERVAL.search(text):
        return _uniform(*(_number(end) for end in match.groups() if end))
    return []
