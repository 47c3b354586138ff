"""The one evaluator: the value of a tree, or the truth of a statement, at a point.

Raises UndefinedError if there is none at this point, MeaningError if there is none at any, and
TooLargeError past the limits on size and work.
"""

import time
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import pairwise

from grader.maths.exceptions import MeaningError, OutOfTimeError, TooLargeError, UndefinedError
from grader.maths.symbols import greek_name
from grader.maths.tree import NOT_NUMBERS, STATEMENTS, Node, between_cases, branches, links, names, walk
from grader.maths.values import functions, matrices, scalars
from grader.maths.values.matrices import Matrix, Value

Point = Mapping[str, Value]
"""Values by name. Members of a family are `u_1`, `u_2`..."""

MAX_STEPS = 100_000
MAX_SECONDS = 5.0  # of processor time: a backstop for the rare step that costs far more than it counts
_MAX_DIGITS = 1000
_PRODUCTS_IN_A_POWER = 10  # of a matrix, by repeated squaring
_MPMATH_CONSTANTS = {"pi": "pi", "e": "e", "i": "j"}
_ORDERS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
_number = lru_cache(maxsize=1024)(Fraction)


def evaluate(node: Node, point: Point | None = None, *, real: bool = False) -> Value:
    """The value of an expression. With `real`, leaving the real numbers is UndefinedError."""
    return Evaluator(real=real).value(node, point or {})


def holds(node: Node, point: Point | None = None, *, real: bool = False) -> bool:
    """Whether a statement is true."""
    return Evaluator(real=real).holds(node, point or {})


class Evaluator:
    """Evaluates under one budget of steps, which unlike a clock gives the same result each time."""

    def __init__(self, *, real: bool = False, steps: int = MAX_STEPS) -> None:
        self.real = real
        self.steps_left = steps
        self._deadline = time.thread_time() + MAX_SECONDS

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooLargeError("It takes too many steps to work out")
        if steps > 1 and time.thread_time() > self._deadline:
            raise OutOfTimeError("It could not be worked out within the time limit")

    def holds(self, node: Node, point: Point) -> bool:
        match node:
            case Node("rel"):
                cases = (self._chain_holds(chain, point) for chain in branches(node))
                return any(cases) if between_cases(node.text) == "or" else all(cases)
            case Node("or", options):
                return self._any_holds(options, point)
            case Node("and" | "seq", parts):
                return all(self.holds(part, point) for part in parts)
            case Node("not", (statement,)):
                return not self.holds(statement, point)
            case Node("iff", parts):
                return len({self.holds(part, point) for part in parts}) == 1
            case Node("implies", parts):
                truths = [self.holds(part, point) for part in parts]
                return all(after or not before for before, after in pairwise(truths))
        raise MeaningError("An equation or inequality was expected")

    def _chain_holds(self, chain: Node, point: Point) -> bool:
        return all(self._related(left, sign, right, point) for left, sign, right in links(chain))

    def _any_holds(self, options: tuple[Node, ...], point: Point) -> bool:
        """One true option is enough, even where another has no value."""
        undefined = []
        for option in options:
            try:
                if self.holds(option, point):
                    return True
            except UndefinedError as error:
                undefined.append(error)
        if len(undefined) == len(options):
            raise undefined[0]
        return False

    def _related(self, left: Node, sign: str, right: Node, point: Point) -> bool:
        a, b = self.value(left, point), self.value(right, point)
        if sign == "!=":
            return not matrices.equal(a, b)
        if sign not in _ORDERS:
            return matrices.equal(a, b)
        if isinstance(a, Matrix) or isinstance(b, Matrix):
            raise MeaningError("Vectors and matrices have no order")
        return scalars.compare(a, b) in _ORDERS[sign]

    def value(self, node: Node, point: Point) -> Value:
        result = self._value(node, point)
        if isinstance(result, Matrix):
            height, width = matrices.shape(result)
            steps_an_entry = 1 if node.op in ("list", "sym") else width
            self.spend(height * width * steps_an_entry)
        else:
            self.spend(scalars.cost(result) if node.op in ("call", "pow", "add") else 1)
            if self.real and not scalars.is_real(result):
                raise UndefinedError("It has no real value")
        return result

    def _value(self, node: Node, point: Point) -> Value:
        op, args, text = node
        match op:
            case "num":
                return scalars.tidy(_number(text))
            case "sym":
                return self._named(text, point)
            case "index":
                return self._indexed(node, point)
            case "over":
                return self._repeated(node, point)
            case "diff":
                return self._derivative(node, point)
            case "pm" | "mp":
                raise MeaningError("± gives two values where one is needed")
            case "best":
                raise MeaningError(f"I can't work out this {text}")
            case "set" | "seq" | "interval" | "union" | "intersection" | "without" | "for_integers":
                raise MeaningError("Several values stand where one is needed")
        if op in STATEMENTS:
            raise MeaningError("A statement stands where a value is needed")
        return self._combine(node, [self.value(arg, point) for arg in args])

    def _combine(self, node: Node, values: list[Value]) -> Value:
        match node.op:
            case "add":
                return reduce(matrices.add, values)
            case "neg":
                return matrices.negate(values[0])
            case "mul":
                self.spend(sum(len(one.rows) ** 3 for one in values if isinstance(one, Matrix)))
                return reduce(matrices.multiply, values)
            case "div":
                return matrices.divide(*values)
            case "percent":
                return matrices.divide(values[0], Fraction(100))
            case "pow":
                return self._power(node, *values)
            case "list":
                return _stacked(values)
        if node.text in ("det", "abs") and isinstance(values[0], Matrix):
            self.spend(len(values[0].rows) ** 3)
        return functions.apply(node.text, values)

    def _power(self, node: Node, base: Value, exponent: Value) -> Value:
        if isinstance(exponent, Matrix):
            raise MeaningError("An exponent must be a scalar")
        if isinstance(base, Matrix):
            self.spend(_PRODUCTS_IN_A_POWER * len(base.rows) ** 3)
            return matrices.power(base, exponent)
        # x^(1/3) is a real cube root, but x^y must not jump as y passes through 1/3.
        is_root = not scalars.is_integer(exponent) and not names(node.args[1])
        return scalars.power(base, exponent, real_roots=is_root)

    def _named(self, name: str, point: Point) -> Value:
        if (value := point.get(name)) is not None:
            return Fraction(value) if isinstance(value, int) else value
        if name in NOT_NUMBERS:
            raise UndefinedError("It has no finite value")
        if name not in _MPMATH_CONSTANTS:
            raise MeaningError(f"I don't know what {greek_name(name)} stands for")
        return scalars.inexact(getattr(scalars.context(), _MPMATH_CONSTANTS[name]))

    def _whole(self, node: Node, point: Point, what: str) -> int:
        number = functions.whole_number(self.value(node, point), what)
        if abs(number) > MAX_STEPS:
            raise TooLargeError(f"{what} may be at most {MAX_STEPS:,}")
        return number

    def _indexed(self, node: Node, point: Point) -> Value:
        base, *indices = node.args
        places = [self._whole(index, point, "A subscript") for index in indices]
        if base.op == "sym" and f"{base.text}_{places[0]}" in point:
            value = self._named(f"{base.text}_{places.pop(0)}", point)
        else:
            value = self.value(base, point)
        for place in places:
            parts = _parts(value)
            if not 1 <= place <= len(parts):
                raise UndefinedError(f"There is no entry {place}")
            value = parts[place - 1]
        return value

    def _repeated(self, node: Node, point: Point) -> Value:
        body, index, *limits = node.args
        ends = [self._whole(limit, point, "The limit of a sum") for limit in limits]
        low, high = ends or (1, self._extent(body, index, point))
        terms = (self.value(body, {**point, index.text: at}) for at in range(low, high + 1))
        if node.text == "sum":
            return reduce(matrices.add, terms, scalars.ZERO)
        return reduce(matrices.multiply, terms, scalars.ONE)

    def _extent(self, body: Node, index: Node, point: Point) -> int:
        """How far an index runs when the sum does not say: over all of what it indexes."""
        for part in walk(body):
            match part:
                case Node("index", (base, *indices)) if index in indices:
                    return self._length(base, indices.index(index), point)
        raise MeaningError("The sum needs limits")

    def _length(self, base: Node, axis: int, point: Point) -> int:
        """How many values the subscript in that place can take. A family's first picks a member."""
        members = 0
        while f"{base.text}_{members + 1}" in point:
            members += 1
        if members <= 1:
            height, width = matrices.shape(self.value(base, point))
            return height if axis == 0 else width
        return members if axis == 0 else len(_parts(self._named(f"{base.text}_1", point)))

    def _derivative(self, node: Node, point: Point) -> Value:
        """Central differences with a tiny step: exact up to quadratics, else good to the working digits."""
        if len(node.args) < 2 or node.args[1].op != "sym":
            raise MeaningError("Say which symbol the derivative is taken with respect to")
        if (digits := scalars.current.digits) > _MAX_DIGITS:
            raise TooLargeError("It has too many derivatives inside each other")
        body, variable = node.args
        centre = self.value(variable, point)

        def slope(unit: Value, step: Fraction) -> Value:
            nudge = matrices.multiply(step, unit)
            ahead = self.value(body, {**point, variable.text: matrices.add(centre, nudge)})
            behind = self.value(body, {**point, variable.text: matrices.subtract(centre, nudge)})
            return matrices.divide(matrices.subtract(ahead, behind), 2 * step)

        def partial(unit: Value) -> Value:
            with scalars.precision(digits * 3 // 2):
                fine, coarse = (slope(unit, Fraction(size, 10 ** (digits // 2))) for size in (1, 2))
            if isinstance(fine, Matrix) and isinstance(centre, Matrix):
                raise MeaningError("I take gradients of scalars only")
            if fine == coarse and all(map(scalars.is_exact, matrices.entries(fine))):
                return fine
            # An estimate that changes with the step is all error: the slope there is 0.
            pairs = zip(map(scalars.inexact, matrices.entries(fine)), matrices.entries(coarse), strict=True)
            settled = iter([a if scalars.close(a, b) else scalars.ZERO for a, b in pairs])
            return matrices.each(lambda _: next(settled), fine)

        partials = map(partial, matrices.units(*matrices.shape(centre)))
        return matrices.each(lambda _: next(partials), centre)


def _parts(value: Value) -> list[Value]:
    """What one subscript picks from: a vector's entries, or a matrix's rows, each as a vector."""
    if not isinstance(value, Matrix):
        return []
    if 1 in matrices.shape(value):
        return matrices.entries(value)
    return [matrices.vector(row) for row in value.rows]


def _stacked(values: list[Value]) -> Value:
    """A list of scalars is a column; a list of lists is a matrix, row by row."""
    if any(1 not in matrices.shape(value) for value in values):
        raise MeaningError("A list of matrices has no single value")
    return matrices.matrix(map(matrices.entries, values))
