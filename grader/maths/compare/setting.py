"""What two formulas are compared under: symbols, a domain and assumptions, and the points they allow."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import islice
from random import Random
from typing import NamedTuple

from grader.maths.exceptions import TooLargeError, UndefinedError
from grader.maths.symbols import Symbol, greek_name, size_names
from grader.maths.tree import CONSTANTS, MEMBER, Node, counts, links, minus, names, walk
from grader.maths.values import matrices, sampling, scalars
from grader.maths.values.evaluate import Evaluator, Point
from grader.maths.values.matrices import Matrix, Value
from grader.maths.values.roots import roots

MAX_STEPS = 300_000
FEW_POINTS = 9
POINTS_FOR_A_VALUE = 50
_MAX_SHOWN = 10
_MAX_WHOLE = 400  # so that a factorial of twice as much is still exact
_HALVES = tuple(Fraction(n, 2) for n in (-6, -4, -2, -1, 1, 2, 4, 6))
_POSITIVE_HALVES = tuple(half for half in _HALVES if half > 0)
_SEEDS = {"fine": 4, "mixed": 5, "halves": 6, "wholes": 6}
_FINE_BITS = 60
_FINE_DENOMINATOR = 2**_FINE_BITS - 93  # a prime
_SMALLEST_SCALE, _LARGEST_SCALE = 1e-12, 1e12
_UNSCALED_TURNS = 8  # the first points stay small, so that a counterexample is easy to follow
_TRIES_FOR_A_POINT = 40  # under assumptions, which most points fail


class Comparison(NamedTuple):
    same: bool | None
    """None if it could not be decided."""
    reason: str = ""
    """A sentence for the student: a counterexample, or what kind of slip it is."""
    timed_out: bool = False

    def after(self, sentence: str) -> "Comparison":
        """With that sentence, if there is one, before its reason."""
        return self._replace(reason=f"{sentence} {self.reason}".strip())


SAME = Comparison(True)
UNDECIDED = Comparison(None, "It could be neither proved nor refuted.")


class Setting:
    """Evaluates the formulas of one comparison, under one budget of steps. Past it, raises TooLargeError."""

    def __init__(
        self, trees: Sequence[Node], symbols: Sequence[Symbol], domain: str, assume: Sequence[Node]
    ) -> None:
        self.trees, self.domain, self.assume = trees, domain, assume
        self.evaluator = Evaluator(steps=MAX_STEPS)
        self.too_large: TooLargeError | None = None
        known = {symbol.name: symbol for symbol in symbols}
        self.shown = set().union(*map(names, (*trees, *assume))) - (CONSTANTS - known.keys())
        families = {name.partition("_")[0] for name in self.shown} & known.keys()
        sized = {symbol.name for symbol in symbols if self.shown & size_names([symbol])}
        used = (self.shown | families | sized) - size_names(symbols)
        self.symbols = [known.get(name, Symbol(name)) for name in sorted(used)]
        self._domains = {symbol.name: symbol.domain for symbol in self.symbols}
        self.is_scalar = not any(symbol.shape or symbol.family for symbol in self.symbols)
        self.mentions_i = "i" not in known and any("i" in names(tree) for tree in trees)
        self.is_complex = self.mentions_i or "complex" in (domain, *self._domains.values())

    def domain_of(self, name: str) -> str:
        return self._domains.get(name) or self.domain

    def points(self, count: int, style: str = "mixed") -> Iterator[Point]:
        """Up to `count` points that meet the assumptions.

        `mixed` ones cover the signs and the scales that the formulas' own numbers suggest; `halves`
        are where powers misbehave; `fine` ones have no pattern that a period could hide in;
        `wholes` take whole numbers to zero, and past those that the formulas name.
        """
        return islice(self._allowed_points(count, style), count)

    def _allowed_points(self, count: int, style: str) -> Iterator[Point]:
        random = Random(1)
        scales = self._scales()
        counted = set().union(*map(counts, self.trees))

        def adjusted(name: str, value: Value, turn: int) -> Value:
            domain = self.domain_of(name)
            if not scalars.is_exact(value):
                return value
            if style == "wholes" and domain in ("integer", "natural"):
                return _further(value, domain, [] if name in counted else scales, turn, random)
            if name not in self._domains or domain not in ("real", "positive", "complex"):
                return value
            if style == "halves":
                return random.choice(_POSITIVE_HALVES if domain == "positive" else _HALVES)
            if style == "fine":
                return value * Fraction(random.getrandbits(_FINE_BITS) + 1, _FINE_DENOMINATOR)
            is_scaled = turn > _UNSCALED_TURNS and turn % 3 == 2
            return value * random.choice(scales) if is_scaled else value

        tries = count * _TRIES_FOR_A_POINT if self.assume else count
        drawn = sampling.points(self.symbols, self.domain, seed=_SEEDS[style])
        for turn, point in enumerate(islice(drawn, tries if self.symbols else 1)):
            point = {name: adjusted(name, value, turn) for name, value in point.items()}
            moved = self.moved_onto(self.assume, point, random)
            if self.allows(moved):
                yield moved

    def _scales(self) -> list[Fraction]:
        """The numbers in the formulas, near which they may change their behaviour."""
        parts = (part for tree in (*self.trees, *self.assume) for part in walk(tree))
        numbers = {Fraction(part.text) for part in parts if part.op == "num"} | {Fraction(100)}
        return sorted(number for number in numbers if _SMALLEST_SCALE < number < _LARGEST_SCALE)

    def moved_onto(self, statements: Sequence[Node], point: Point, random: Random) -> Point:
        """The point moved onto each of their equations in turn. A later move may undo an earlier one."""
        pending = list(statements)
        while pending:
            match pending.pop(0):
                case Node("rel", (left, _), "=") as equation:
                    moved = [one for one in self.solutions(equation, point) if self._is_in_domain(one)]
                    if moved:
                        is_definition = left.op == "sym"
                        point = moved[0] if is_definition else random.choice(moved)
                case Node("and", parts):
                    pending = [*parts, *pending]
                case Node("or", options):
                    pending = [random.choice(options), *pending]
        return point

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

    def values(self, expression: Node, count: int = FEW_POINTS) -> Iterator[Value | None]:
        """Its value at each of the first points, which are the same for every expression."""
        return (self.value(expression, point) for point in self.points(count))

    def some_value(self, expression: Node) -> Value | None:
        """Its value at the first point where it has one. Raises TooLargeError if size is why it has none."""
        for value in self.values(expression, POINTS_FOR_A_VALUE):
            if value is not None:
                return value
        if self.too_large:
            raise self.too_large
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
            sizes = reduce(matrices.multiply, (slopes, inverse, matrices.vector(matrices.entries(here))))
            move = reduce(matrices.add, map(matrices.multiply, matrices.entries(sizes), steps))
            moved = {**point, name: matrices.subtract(start, move)}
            left_over = self.value(residual, moved)
            if left_over is not None and not any(matrices.entries(left_over)):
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
        shown = sorted((self.shown & point.keys()) - identities - {MEMBER})
        values = [f"{greek_name(name)} = {matrices.describe(point[name])}" for name in shown[:_MAX_SHOWN]]
        if len(shown) > _MAX_SHOWN:
            values.append("…")
        return "At " + ", ".join(values)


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
    if domain in ("integer", "natural") and not scalars.is_integer(number):
        return False
    return domain not in ("positive", "natural") or number > 0
