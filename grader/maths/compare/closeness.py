"""Whether numbers match a key: within a tolerance, in any order, up to sign or scale."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from grader.maths.values import matrices, scalars
from grader.maths.values.matrices import Value, entries
from grader.maths.values.scalars import Scalar

_Rows = Sequence[Sequence[Scalar]]

DEFAULT_RELATIVE = Fraction(1, 1000)
WHOLE_RELATIVE = Fraction(1, 10**6)
ROUND_OFF = Fraction(1, 10**12)
_MAX_WHOLE_MARGIN = Fraction(1, 100)  # so that a large count cannot be out by one
_MAX_SEARCHED_ROWS = 30  # pairing rows by nearness takes quadratic time


class Target(NamedTuple):
    """A key, and how far each of its entries may be missed."""

    value: Value
    margins: Sequence[Scalar]
    any_order: bool = False
    up_to: str = ""

    def admits(self, answer: Value) -> bool:
        return any(all(self.hits(entries(aligned))) for aligned in self.alignments(answer))

    def hits(self, answers: Sequence[Scalar]) -> list[bool]:
        """For each entry, whether the answer is within its margin."""
        rows = zip(answers, entries(self.value), self.margins, strict=True)
        return [is_within(answer, key, margin) for answer, key, margin in rows]

    def alignments(self, answer: Value) -> Iterator[Value]:
        """The answer, scaled and ordered in each permitted way that might bring it to the key."""
        if matrices.shape(answer) != matrices.shape(self.value):
            return
        for factor in factors(answer, self.value, self.up_to):
            scaled = matrices.multiply(factor, answer)
            yield scaled
            if self.any_order:
                yield from _orders(scaled, self.value)


def is_within(answer: Scalar, key: Scalar, margin: Scalar) -> bool:
    gap = abs(scalars.subtract(answer, key))
    return scalars.compare(gap, margin) <= 0 or scalars.close(answer, key)


def margins(key: Value, relative: Fraction, absolute: Fraction) -> list[Scalar]:
    """For each entry, the larger of the two tolerances."""
    return [_largest([scalars.multiply(abs(entry), relative), absolute]) for entry in entries(key)]


def default_margins(key: Value, *, exact_integers: bool) -> list[Scalar]:
    """0.1%; but a whole number must be that number, and 0 allows only floating-point round-off."""
    largest = abs(_largest(entries(key))) or scalars.ONE

    def margin(entry: Scalar) -> Scalar:
        if not entry:
            return scalars.multiply(largest, ROUND_OFF)
        if exact_integers and scalars.is_integer(scalars.snapped(entry)):
            return min(abs(scalars.snapped(entry)) * WHOLE_RELATIVE, _MAX_WHOLE_MARGIN)
        return scalars.multiply(abs(entry), DEFAULT_RELATIVE)

    return list(map(margin, entries(key)))


def factors(answer: Value, key: Value, up_to: str) -> list[Scalar]:
    """What the answer might be multiplied by to give the key. Never 0."""
    if up_to == "sign":
        return [scalars.ONE, -scalars.ONE]
    if up_to != "scale":
        return [scalars.ONE]
    pairs = zip(entries(key), entries(answer), strict=True)
    ratios = [(due, scalars.divide(due, given)) for due, given in pairs if due and given]
    if not ratios:
        return []
    # The largest entry has the least rounding in it. Midway between the extremes shares the rounding out.
    _, at_largest = max(ratios, key=lambda pair: scalars.by_size(pair[0]))
    by_size = sorted((ratio for _, ratio in ratios), key=scalars.by_size)
    midway = scalars.divide(scalars.add(by_size[0], by_size[-1]), Fraction(2))
    return [at_largest, midway] if midway else [at_largest]


def _largest(values: Sequence[Scalar]) -> Scalar:
    return max(values, key=scalars.by_size)


def _orders(answer: Value, key: Value) -> Iterator[Value]:
    """The answer's rows paired with the key's by rank, then each with the nearest that is left."""
    given, wanted = matrices.rows_of(answer), matrices.rows_of(key)
    yield _paired_by_rank(given, wanted)
    if len(wanted) <= _MAX_SEARCHED_ROWS:
        yield _paired_by_nearness(given, wanted)


def _paired_by_rank(given: _Rows, wanted: _Rows) -> Value:
    def rank(row: Sequence[Scalar]) -> list[object]:
        return [scalars.by_value(entry.real) for entry in row]

    places = sorted(range(len(wanted)), key=lambda at: rank(wanted[at]))
    by_place = dict(zip(places, sorted(given, key=rank), strict=True))
    return matrices.matrix(by_place[at] for at in range(len(wanted)))


def _paired_by_nearness(given: _Rows, wanted: _Rows) -> Value:
    unused = list(given)
    paired = []
    for row in wanted:
        gaps = [_largest(list(map(scalars.subtract, row, other))) for other in unused]
        nearest = gaps.index(min(gaps, key=scalars.by_size))
        paired.append(unused.pop(nearest))
    return matrices.matrix(paired)
