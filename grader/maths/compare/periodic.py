"""Solution sets that repeat, such as `x = ±π/3 + 2nπ`, in which a letter stands for every whole number.

Each value is a progression: a start, plus any whole multiple of a period. Two lists of progressions are
compared member by member. Against any other statement, a progression is the zeros of a sine.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from grader.maths.compare.setting import SAME, UNDECIDED, Comparison, Setting
from grader.maths.compare.statements import plain, with_subjects
from grader.maths.tree import (
    STATEMENTS,
    Node,
    branches,
    call,
    equation,
    joined,
    minus,
    names,
    neg,
    num,
    substitute,
    sym,
)
from grader.maths.values import scalars
from grader.maths.values.evaluate import Point
from grader.maths.values.scalars import Scalar

_POINTS = 4  # of the other symbols, if there are any
_MAX_REPEAT = 360  # periods of one progression, after which all the others are in step with it again


class Progression(NamedTuple):
    start: Node
    period: Node | None
    """None for a single value."""


class Solutions(NamedTuple):
    unknown: str
    """Empty if only the values are listed."""
    progressions: list[Progression]
    are_excluded: bool
    """Whether it is every other value that is a solution, as with `x != nπ`."""


def solutions(tree: Node) -> Solutions | None:
    """What `x = ... or x = ...`, or a list of values, comes to. None for any other tree."""
    body, *letters = tree.args if tree.op == "for_integers" else (tree,)
    whole = {letter.text for letter in letters}
    subjects, progressions = set(), []
    for option in _options(body):
        match option:
            case Node("rel", (Node("sym", _, name), value), "=" | "!=" as sign) if (
                name not in names(value) | whole
            ):
                subjects.add((name, sign))
            case value if value.op not in STATEMENTS:
                subjects.add(("", "="))
            case _:
                return None
        found = _progressions(value, whole)
        if found is None:
            return None
        progressions += found
    if len(subjects) != 1:
        return None
    unknown, sign = subjects.pop()
    return Solutions(unknown, progressions, are_excluded=sign == "!=")


def _options(tree: Node) -> Iterator[Node]:
    # Two families cannot hold at once with one n, so `and` between them lists them.
    if tree.op in ("or", "and", "seq", "set"):
        for part in with_subjects(tree.args):
            yield from _options(part)
    elif tree.op == "rel" and plain(tree) != tree:
        yield from _options(plain(tree))
    else:
        yield from branches(tree)


def _progressions(value: Node, whole: set[str]) -> list[Progression] | None:
    letters = whole & names(value)
    if not letters:
        return [Progression(value, None)]
    letter, *others = letters
    if others or _degree(value, letter) != 1:
        return None

    def at(number: int) -> Node:
        return substitute(value, {letter: num(number)})

    # Even and odd members are taken apart, since (-1)^n may stand in the value.
    return [Progression(at(first), minus(at(first + 2), at(first))) for first in (0, 1)]


def _degree(node: Node, letter: str) -> int:
    """Its degree in the letter, with (-1)^n as a constant. Anything not linear gives more than 1."""
    if letter not in names(node):
        return 0
    match node:
        case Node("sym"):
            return 1
        case Node("add" | "neg", parts):
            return max(_degree(part, letter) for part in parts)
        case Node("mul", factors):
            return sum(_degree(factor, letter) for factor in factors)
        case Node("div", (above, below)) if letter not in names(below):
            return _degree(above, letter)
        case Node("pow", (base, exponent)) if base == neg(num(1)) and _is_shifted(exponent, letter):
            return 0
    return 2


def _is_shifted(node: Node, letter: str) -> bool:
    """Whether it is like n or n + 1."""
    match node:
        case Node("add", (first, second)):
            return first == sym(letter) and not names(second)
    return node == sym(letter)


def as_statement(found: Solutions, unknown: str) -> Node:
    """`x = a + n p` as `sin(π (x - a)/p) = 0`."""
    options = []
    for start, period in found.progressions:
        if period is None:
            options.append(equation(sym(unknown), start))
        else:
            turns = Node("div", (minus(sym(unknown), start), period))
            options.append(equation(call("sin", Node("mul", (sym("pi"), turns))), num(0)))
    listed = joined("or", options)
    return Node("not", (listed,)) if found.are_excluded else listed


def compare_progressions(expected: Solutions, answer: Solutions, setting: Setting) -> Comparison:
    """`setting` holds the trees of both."""
    verdict = UNDECIDED
    for point in setting.points(_POINTS):
        wanted, given = _values(expected, setting, point), _values(answer, setting, point)
        if wanted is None or given is None:
            continue
        place = f"{setting.place(point)} your" if setting.symbols else "Your"
        if (extra := _outside(given, wanted, setting)) is not None:
            return Comparison(False, f"{place} answer includes {_describe(extra)}, which is no solution.")
        if (missing := _outside(wanted, given, setting)) is not None:
            return Comparison(False, f"{place} answer leaves out the solution {_describe(missing)}.")
        repeats = [_repeat(period, given) for _, period in wanted] + [
            _repeat(period, wanted) for _, period in given
        ]
        if max(repeats) > _MAX_REPEAT:
            return UNDECIDED
        verdict = SAME
    return verdict


_Values = list[tuple[Scalar, Scalar]]
"""Each start and period. A single value has the period 0."""


def _values(found: Solutions, setting: Setting, point: Point) -> _Values | None:
    values = [
        (setting.value(start, point), setting.value(period or num(0), point))
        for start, period in found.progressions
    ]
    numbers = [number for pair in values for number in pair]
    return values if all(map(scalars.is_real_number, numbers)) else None


def _outside(these: _Values, those: _Values, setting: Setting) -> Scalar | None:
    """Looks for a member of one list that the other lacks."""
    for start, period in these:
        # A single value can stand in for one member, so as many more rounds are tried.
        rounds = 1 + sum(1 for _, other in those if not other)
        for turn in range(min(_repeat(period, those), _MAX_REPEAT) * rounds if period else 1):
            setting.evaluator.spend(len(those) * scalars.cost(period))
            member = scalars.add(start, scalars.multiply(Fraction(turn), period))
            if not any(_contains(progression, member) for progression in those):
                return member
    return None


def _repeat(period: Scalar, others: _Values) -> int:
    """How many of a period make a whole number of each of the others. Past _MAX_REPEAT if none is found."""
    ratios = [_simple_fraction(scalars.divide(period, other)) for _, other in others if other]
    return lcm(*(_MAX_REPEAT + 1 if ratio is None else ratio.denominator for ratio in ratios))


def _simple_fraction(value: Scalar) -> Fraction | None:
    if abs(value) > scalars.MAX_ARGUMENT:
        return None
    nearest = Fraction(float(value)).limit_denominator(_MAX_REPEAT)
    return nearest if scalars.close(nearest, value) else None


def _contains(progression: tuple[Scalar, Scalar], member: Scalar) -> bool:
    start, period = progression
    if not period:
        return scalars.close(start, member)
    return scalars.is_integer(scalars.snapped(scalars.divide(scalars.subtract(member, start), period)))


def _describe(angle: Scalar) -> str:
    """As a multiple of π, where it is a simple one."""
    turns = _simple_fraction(scalars.divide(angle, scalars.inexact(scalars.context().pi)))
    if not turns:
        return scalars.describe(angle, fractions=False)
    above = {1: "", -1: "-"}.get(turns.numerator, str(turns.numerator))
    return f"{above}π" if turns.denominator == 1 else f"{above}π/{turns.denominator}"
