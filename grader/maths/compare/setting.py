"""What two formulas are compared under: symbols, a domain and assumptions, and the points they allow."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import islice
from random import Random
from typing import NamedTuple

from grader.maths.exceptions import TooLargeError, UndefinedError
from grader.maths.symbols import Symbol, greek_name
from grader.maths.tree import CONSTANTS, Node, counts, links, minus, names, walk
from grader.maths.values import matrices, sampling, scalars
from grader.maths.values.evaluate import Evaluator, Point
from grader.maths.values.matrices import Matrix, Value
from grader.maths.values.roots import roots

MAX_STEPS = 300_000
_MAX_SHOWN = 10
_MAX_WHOLE = 400  # so that a factorial of twice as much is still exact
_HALVES = tuple(Fraction(n, 2) for n in (-6, -4, -2, -1, 1, 2, 4, 6))


class Comparison(NamedTuple):
    same: bool | None
    """None if it could not be decided."""
    reason: str = ""
    """A sentence for the student: a counterexample, or what kind of slip it is."""
    timed_out: bool = False


SAME = Comparison(True)
UNDECIDED = Comparison(None, "It could be neither proved nor refuted.")


class Setting:
    def __init__(
        self, trees: Sequence[Node], symbols: Sequence[Symbol], domain: str, assume: Sequence[Node]
    ) -> None:
        self.trees, self.domain, self.assume = trees, domain, assume
        self.evaluator = Evaluator(steps=MAX_STEPS)
        self.too_large: TooLargeError | None = None
        known = {symbol.name: symbol for symbol in symbols}
        self.shown = set().union(*map(names, (*trees, *assume))) - (CONSTANTS - known.keys())
        sizes = {size for symbol in symbols for size in (*symbol.shape, symbol.family)}
        used = self.shown | {name.partition("_")[0] for name in self.shown} & known.keys()
        sized = {symbol.name for symbol in symbols if self.shown & {*symbol.shape, symbol.family}}
        self.symbols = [known.get(name, Symbol(name)) for name in sorted((used | sized) - sizes)]
        self.is_scalar = not any(symbol.shape or symbol.family for symbol in self.symbols)
        self.mentions_i = "i" not in known and any("i" in names(tree) for tree in trees)
        self.is_complex = self.mentions_i or "complex" in (domain, *(one.domain for one in self.symbols))

    def domain_of(self, name: str) -> str:
        return next((one.domain for one in self.symbols if one.name == name), "") or self.domain

    def points(self, count: int, style: str = "mixed") -> Iterator[Point]:
        """Up to `count` points that meet the assumptions.

        `mixed` ones cover the signs and the scales that the formulas' own numbers suggest; `halves`
        are where powers misbehave; `fine` ones have no pattern that a period could hide in;
        `wholes` take whole numbers to zero, and past those that the formulas name.
        """
        random = Random(1)
        numbers = {
            Fraction(part.text)
            for tree in (*self.trees, *self.assume)
            for part in walk(tree)
            if part.op == "num"
        }
        scales = sorted({number for number in numbers if 1e-12 < number < 1e12} | {Fraction(100)})
        drawn = sampling.points(self.symbols, self.domain, seed=len(style))

        def adjusted(name: str, value: Value, turn: int) -> Value:
            domain = self.domain_of(name)
            if style == "wholes" and domain in ("integer", "natural") and scalars.is_exact(value):
                return _further(value, domain, [] if name in counted else scales, turn, random)
            if (
                not scalars.is_exact(value)
                or domain not in ("real", "positive", "complex")
                or name not in free
            ):
                return value
            if style == "halves":
                return random.choice(_HALVES[4:] if domain == "positive" else _HALVES)
            if style == "fine":
                return value * Fraction(random.getrandbits(60) + 1, 2**60 - 93)
            return value * random.choice(scales) if turn > 8 and turn % 3 == 2 else value

        free = {symbol.name for symbol in self.symbols}
        counted = set().union(*map(counts, self.trees))
        tries = count * (40 if self.assume else 1) if self.symbols else 1
        points = (
            self._constrained({name: adjusted(name, value, turn) for name, value in point.items()}, random)
            for turn, point in enumerate(islice(drawn, tries))
        )
        return islice((point for point in points if point is not None), count)

    def _constrained(self, point: Point, random: Random) -> Point | None:
        """The point moved onto each assumed equation, if it then meets every assumption."""
        pending = list(self.assume)
        while pending:
            part = pending.pop(0)
            if part[::2] == ("rel", "="):
                moved = [one for one in self.solutions(part, point) if self._is_in_domain(one)]
                is_definition = part.args[0].op == "sym"
                point = point if not moved else moved[0] if is_definition else random.choice(moved)
            elif part.op in ("and", "or"):
                pending[:0] = part.args if part.op == "and" else [random.choice(part.args)]
        return point if self.allows(point) else None

    def allows(self, point: Point) -> bool:
        return self._is_in_domain(point) and all(self.truth(assumption, point) for assumption in self.assume)

    def _is_in_domain(self, point: Point) -> bool:
        for symbol in self.symbols:
            value, domain = point[symbol.name], symbol.domain or self.domain
            if domain == "symmetric" and not matrices.equal(value, matrices.transpose(value)):
                return False
            if not all(_belongs(entry, domain) for entry in matrices.entries(value)):
                return False
        return True

    def truth(self, statement: Node, point: Point) -> bool | None:
        """None where the statement has no meaning."""
        self.evaluator.real = not self.is_complex
        try:
            return self.evaluator.holds(statement, point)
        except UndefinedError:
            return None
        finally:
            self.evaluator.real = False

    def value(self, expression: Node, point: Point) -> Value | None:
        """The principal value; None where there is none, or none within reach."""
        self.too_large = None
        try:
            return self.evaluator.value(expression, point)
        except UndefinedError:
            return None
        except TooLargeError as error:
            self.evaluator.spend(2)  # raises if it was the steps or the time that ran out
            self.too_large = error
            return None

    def solutions(self, relation: Node, point: Point) -> Iterator[Point]:
        """The point with one symbol moved to make two sides equal, where that takes little algebra."""
        free = {symbol.name for symbol in self.symbols if symbol.domain != "identity"}
        for left, _, right in links(relation):
            for alone, other in ((left, right), (right, left)):
                if alone.op == "sym" and alone.text in free - names(other):
                    value = self.value(other, point)
                    if value is not None and matrices.shape(value) == matrices.shape(point[alone.text]):
                        yield {**point, alone.text: value}
            for name in sorted((names(left) | names(right)) & free):
                solve = self._linear_roots if isinstance(point[name], Matrix) else self._quadratic_roots
                yield from solve(minus(left, right), name, point)

    def _linear_roots(self, residual: Node, name: str, point: Point) -> Iterator[Point]:
        """Takes the residual for linear in the entries of a vector or matrix, and keeps the root if it is one."""
        start, here = point[name], self.value(residual, point)
        steps = matrices.units(*matrices.shape(start))
        if self.domain_of(name) == "symmetric":
            steps = [matrices.add(step, matrices.transpose(step)) for step in steps]
        steps = steps if isinstance(here, Matrix) else steps[:1]  # a determinant is linear in one entry
        there = [self.value(residual, {**point, name: matrices.add(start, step)}) for step in steps]
        if here is None or None in there:
            return
        with suppress(UndefinedError, TooLargeError):
            slopes = matrices.matrix(matrices.entries(matrices.subtract(one, here)) for one in there)
            inverse = matrices.inverse(matrices.multiply(matrices.transpose(slopes), slopes))
            sizes = matrices.multiply(
                slopes, matrices.multiply(inverse, matrices.vector(matrices.entries(here)))
            )
            move = reduce(matrices.add, map(matrices.multiply, matrices.entries(sizes), steps))
            moved = {**point, name: matrices.subtract(start, move)}
            if (left_over := self.value(residual, moved)) is not None and not any(
                matrices.entries(left_over)
            ):
                yield moved

    def _quadratic_roots(self, residual: Node, name: str, point: Point) -> Iterator[Point]:
        """Takes the residual for a quadratic in `name`, and keeps each root that proves to be one."""
        values: list[Value] = [self.value(residual, {**point, name: Fraction(n)}) for n in (1, 2, 3)]
        if all(map(scalars.is_exact, values)):
            left, middle, right = values
            for root in roots([(left + right) / 2 - middle, (right - left) / 2, middle]):
                moved = {**point, name: scalars.add(root, Fraction(2))}
                if self.value(residual, moved) == 0:
                    yield moved

    def place(self, point: Point) -> str:
        """`At x = 2, y = -1`, to open a counterexample."""
        identities = {symbol.name for symbol in self.symbols if symbol.domain == "identity"}
        shown = sorted((self.shown & point.keys()) - identities)
        values = [f"{greek_name(name)} = {matrices.describe(point[name])}" for name in shown[:_MAX_SHOWN]]
        return "At " + ", ".join(values + ["…"] * (len(shown) > _MAX_SHOWN))


def _further(value: Fraction, domain: str, scales: list[Fraction], turn: int, random: Random) -> Fraction:
    """A whole number further out than `value`: a multiple of one of `scales`, or a little past one."""
    named = [scale for scale in scales if scale.denominator == 1 and scale <= _MAX_WHOLE]
    if turn == 0 and domain == "integer":
        return scalars.ZERO
    if not named:
        return value
    scale = named[turn // 2 % len(named)]
    return scale * random.randint(1, 2) if turn % 2 else scale + abs(value)


def _belongs(number: scalars.Scalar, domain: str) -> bool:
    if not scalars.is_real(number):
        return domain == "complex"
    is_whole_enough = domain not in ("integer", "natural") or scalars.is_integer(number)
    return is_whole_enough and (domain not in ("positive", "natural") or number > 0)
