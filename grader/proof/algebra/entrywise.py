"""Writes a formula out entry by entry, with each size such as n set to a small number.

Sums, traces, determinants and gradients then need no rules of their own. A random variable is a
value for each of a few equally likely outcomes, and E is their mean.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce

from sympy import QQ

from grader.maths.exceptions import MeaningError, TooLargeError
from grader.maths.render.printer import show
from grader.maths.symbols import Symbol, greek_name
from grader.maths.tree import Node, call, minus, sym, walk
from grader.proof.algebra.polynomial_matrices import Arithmetic, Table, fits, scalar, table
from grader.proof.algebra.polynomials import Poly, Polynomials
from grader.proof.task import LooseShapeError, UnclearError

OUTCOME = "outcome of chance"
"""The index, and the size, that random variables have."""
_MAX_TERMS = 100  # of a sum, and of a matrix power
_NUDGE = QQ(1, 10**30)  # for a derivative in an example
_FUNCTIONS = {"exp": "exp", "log": "log", "sin": "sin", "cos": "cos", "tan": "tan"}
_FUNCTIONS |= {"max": "Max", "min": "Min", "factorial": "factorial", "binomial": "binomial"}


Bound = Mapping[str, Table]
"""The present value of each index."""


class FreeIndexError(UnclearError):
    """An index with no value yet. Whoever binds it learns here how many values it takes."""

    def __init__(self, name: str, count: int) -> None:
        super().__init__(f"I can't tell what {name} ranges over")
        self.name, self.count = name, count


class EntrywiseModel(Arithmetic):
    """Raises MeaningError for shapes that do not fit, and UnclearError for what it has no meaning for."""

    def __init__(
        self,
        symbols: Mapping[str, Symbol],
        definitions: Mapping[str, Node],
        sizes: Mapping[str, int],
        algebra: Polynomials,
    ) -> None:
        super().__init__(algebra)
        self.symbols, self.definitions, self.sizes = symbols, definitions, sizes

    def value(self, node: Node, bound: Bound) -> Table:
        self.algebra.budget.spend(1)
        match node:
            case Node("num", _, digits):
                return self.number(Fraction(digits))
            case Node("sym", _, name):
                return bound[name] if name in bound else self.symbol(name, bound)
            case Node("neg", (inner,)):
                return self.value(inner, bound).map(lambda entry: -entry)
            case Node("add", terms):
                return self.sum_of(terms, bound)
            case Node("mul", factors):
                return self.product_of(factors, bound)
            case Node("div", (above, below)):
                return self.product(
                    self.value(above, bound), scalar(self.algebra.reciprocal(self.scalar(below, bound)))
                )
            case Node("pow", (base, exponent)):
                return self.power(base, exponent, bound)
            case Node("call", args, name):
                return self.call(name, args, bound)
            case Node("index", (base, *indices)):
                return self.entry(base, indices, bound)
            case Node("list", items) if items:
                return self.listed(
                    [self.value(item, bound) for item in items],
                    as_rows=items[0].op == "list" or items[0].text == "columns",
                )
            case Node("over", (body, index, *limits), kind):
                return self.repeated(kind, body, index.text, limits, bound)
            case Node("diff", (body, variable)):
                return self.gradient(body, variable, bound)
        raise UnclearError(f"I can't work out {show(node)}")

    def number(self, number: Fraction | int) -> Table:
        return scalar(self.ring(QQ(number.numerator, number.denominator)))

    def scalar(self, node: Node, bound: Bound) -> Poly:
        value = self.value(node, bound)
        if not value.is_scalar:
            raise LooseShapeError(f"{show(node)} is {value.described()}, where a scalar is needed")
        return value.entries[0]

    def whole(self, node: Node, bound: Bound) -> int:
        number = self.scalar(node, bound)
        if not number.is_ground or number.LC.denominator != 1:
            raise UnclearError(f"I need {show(node)} to be a whole number that I know")
        return int(number.LC.numerator)

    def size(self, size: int | str) -> int:
        return size if isinstance(size, int) else self.sizes[size]

    def symbol(self, name: str, bound: Bound, member: int = 0) -> Table:
        if name in self.sizes:
            return self.number(self.sizes[name])
        if name in self.definitions and not member:
            return self.value(self.definitions[name], bound)
        if name.startswith("any "):  # what a sentence speaks of in general
            _, sort, size = name.split()
            height = (int(size) if size.isdigit() else self.sizes[size]) if sort == "vector" else 1
            return table(height, 1, lambda row, _: self.algebra.variable(name, row))
        if name not in self.symbols:
            if name == "I":
                return Table(((self.ring.one,),), is_identity=True)
            raise UnclearError(f"I don't know what {greek_name(name)} stands for")
        symbol = self.symbols[name]
        height, width = [*map(self.size, symbol.shape), 1, 1][:2]
        if symbol.domain == "identity":
            return self.identity(height, self.ring.one)
        outcome = self.position(sym(OUTCOME), self.sizes[OUTCOME], bound) if symbol.domain == "random" else 0

        def entry(row: int, column: int) -> Poly:
            place = sorted((row, column)) if symbol.domain == "symmetric" else (row, column)
            return self.algebra.variable(name, member, outcome, *place)

        return table(height, width, entry)

    def sum_of(self, terms: Sequence[Node], bound: Bound) -> Table:
        total = self.value(terms[0], bound)
        for term in terms[1:]:
            value = self.value(term, bound)
            is_mean = any(part.text == "mean" or part.text.endswith("bar") for part in walk(term))
            if is_mean and value.is_scalar:  # x - x̄ takes the mean from every entry
                value = value._replace(rows=(value.rows[0] * total.shape[1],) * total.shape[0])
            total = self.plus(total, value)
        return total

    def product_of(self, factors: Sequence[Node], bound: Bound) -> Table:
        """A factor that does not fit waits for the next, as A does in `A uᵀv`."""
        waiting: list[Table] = []
        for factor in factors:
            value = self.value(factor, bound)
            while waiting and fits(waiting[-1], value):
                value = self.product(waiting.pop(), value)
            waiting.append(value)
        if len(waiting) > 1 and waiting[0].shape == waiting[1].shape and waiting[0].shape[1] == 1:
            raise LooseShapeError("It multiplies two column vectors. Write uᵀv or u·v for their dot product")
        return reduce(self.product, waiting)

    def power(self, base: Node, exponent: Node, bound: Bound) -> Table:
        raised = self.scalar(exponent, bound)
        value = self.value(base, bound)
        if value.is_scalar and (not raised.is_ground or raised.LC.denominator > 2):
            return scalar(self.algebra.function("Pow", value.entries[0], raised))
        if value.is_scalar:
            rooted = value.map(self.algebra.root) if raised.LC.denominator == 2 else value
            power = rooted.map(lambda entry: self.algebra.power(entry, raised.LC.numerator))
            return power.map(self.algebra.with_roots_squared)
        count = self.whole(exponent, bound)
        if value.shape[1] == 1:
            raise LooseShapeError("It takes a power of a vector. Write vᵀv or ‖v‖² for its squared length")
        if abs(count) > _MAX_TERMS:
            raise TooLargeError("That power is too large to check")
        value = self.inverse(self.square(value)) if count < 0 else self.square(value)
        return reduce(self.product, [value] * abs(count), self.identity(len(value.rows), self.ring.one))

    def square(self, value: Table) -> Table:
        if value.is_identity:
            sizes = {self.size(size) for one in self.symbols.values() for size in one.shape}
            if len(sizes) != 1:
                raise UnclearError("I can't tell the size of I here")
            return self.identity(sizes.pop(), value.entries[0])
        if value.shape[0] != value.shape[1]:
            raise MeaningError(f"It needs a square matrix, and has {value.described()} that is not square")
        return value

    def call(self, name: str, args: Sequence[Node], bound: Bound) -> Table:
        match name, args:
            case "E", [body]:
                return self.mean(
                    [self.value(body, one) for one in self.each(OUTCOME, self.sizes[OUTCOME], bound)]
                )
            case "Var", [body]:
                return self.call("Cov", [body, body], bound)
            case "transpose", [Node("list", items)] if all(self.value(one, bound).is_scalar for one in items):
                return self.value(args[0], bound)  # (a, b)ᵀ is how a column is typed on one line
            case "Cov", [_, _] if any(one.domain == "random" for one in self.symbols.values()):
                left, right = (minus(one, call("E", one)) for one in args)
                return self.call("E", [Node("mul", (left, call("transpose", right)))], bound)
            case "sqrt", [inner]:
                if not self.value(inner, bound).is_scalar:
                    raise UnclearError("I can't take the root of a matrix")
                return scalar(self.algebra.root(self.scalar(inner, bound)))
            case _ if name in _FUNCTIONS and (len(args) > 1) == (name in ("max", "min", "binomial")):
                return scalar(
                    self.algebra.function(_FUNCTIONS[name], *(self.scalar(one, bound) for one in args))
                )
        return self.matrix_function(name, [self.value(one, bound) for one in args])

    def matrix_function(self, name: str, values: list[Table]) -> Table:
        first = values[0]
        is_square = first.shape[0] == first.shape[1] and not first.is_scalar
        match name, values:
            case "transpose", _:
                return first.transposed
            # These serve what is said in words of a shape.
            case "Axes" | "Rows" | "Columns", _:
                return self.number(
                    {"Axes": first.axes, "Rows": first.shape[0], "Columns": first.shape[1]}[name]
                )
            case "Having", [_, axes] if self.number(first.axes) == axes:
                return first
            case "inv", _:
                return self.inverse(self.square(first))
            case "det" | "abs", _ if name == "det" or is_square:
                return scalar(self.determinant(self.square(first)))
            case "abs" | "norm", _ if first.is_scalar:
                return scalar(self.algebra.absolute(first.entries[0]))
            case "abs" | "norm", _:
                return scalar(self.algebra.root(self.squared_length(first)))
            case "trace", _:
                return scalar(sum(row[at] for at, row in enumerate(self.square(first).rows)))
            case "dot", [_, second]:
                first, second = self.fitted(first, second), self.fitted(second, first)
                is_dot = first.shape[1] == 1 and first.shape[0] == second.shape[0]
                return self.product(first.transposed if is_dot else first, second)
            case "sum", _ if not first.is_scalar:
                return scalar(sum(first.entries))
            case "mean", _ if not first.is_scalar:
                return self.mean([Table((row,)).transposed for row in first.rows])
            case "diag", [_] if first.shape[1] == 1:
                size = len(first.rows)
                return table(size, size, lambda i, j: first.entries[i] if i == j else self.ring.zero)
        raise UnclearError(f"I can't work out {name} here")

    def each(self, index: str, count: int, bound: Bound, first: int = 1) -> list[Bound]:
        if count - first > _MAX_TERMS:
            raise TooLargeError("That sum is too long to check")
        return [{**bound, index: self.number(at)} for at in range(first, count + 1)]

    def position(self, index: Node, count: int, bound: Bound) -> int:
        """Where a subscript points, from 0."""
        is_size = index.text in self.sizes and index.text != OUTCOME
        if index.op == "sym" and index.text not in bound and not is_size:
            raise FreeIndexError(index.text, count)
        at = self.whole(index, bound)
        if not 1 <= at <= count:
            raise UnclearError(f"The subscript {show(index)} is out of range in the sizes that I try")
        return at - 1

    def entry(self, base: Node, indices: Sequence[Node], bound: Bound) -> Table:
        """One subscript on a matrix gives a row, stood up as a column."""
        family = self.symbols[base.text].family if base.op == "sym" and base.text in self.symbols else 0
        if family:
            member = self.position(indices[0], self.size(family), bound)
            value, indices = self.symbol(base.text, bound, member + 1), indices[1:]
        else:
            value = self.value(base, bound)
        if value.is_identity:
            return (
                self.number(int(self.whole(indices[0], bound) == self.whole(indices[1], bound)))
                if indices[1:]
                else value
            )
        for index in indices:
            if value.is_scalar:
                raise UnclearError(f"{show(base)} has no such entries")
            rows = value.rows if len(value.rows) > 1 else value.transposed.rows
            value = Table((rows[self.position(index, len(rows), bound)],)).transposed
        return value

    def repeated(self, kind: str, body: Node, index: str, limits: Sequence[Node], bound: Bound) -> Table:
        """A `sum`, a `prod`, or the `rows` or `columns` of a matrix."""
        bound = {name: value for name, value in bound.items() if name != index}
        first, last = [self.whole(one, bound) for one in limits] or (1, self.range_of(index, body, bound))
        values = [self.value(body, one) for one in self.each(index, last, bound, first)]
        if kind == "sum":
            return reduce(self.plus, values, self.number(0))
        if kind == "prod" and all(one.shape[0] == one.shape[1] for one in values):  # not [u_1 … u_n]
            return reduce(self.product, values, self.number(1))
        return self.listed(values, as_rows=kind == "rows" or body.op == "list")

    def range_of(self, index: str, body: Node, bound: Bound) -> int:
        try:
            self.value(body, bound)
        except FreeIndexError as free:
            if free.name == index:
                return free.count
            raise
        return next(iter(self.sizes.values()))  # no subscript says, so it runs over the first size

    def gradient(self, body: Node, variable: Node, bound: Bound) -> Table:
        top, point = self.value(body, bound), self.value(variable, bound)
        if not (top.is_scalar or point.is_scalar or top.shape[1] == point.shape[1] == 1):
            raise UnclearError("I can't differentiate a matrix with respect to more than one number")

        def slope(entry: Poly) -> Table:
            if entry not in self.ring.gens:
                raise UnclearError(f"I can't differentiate with respect to {show(variable)}")
            return top.map(lambda one: self.algebra.derivative(one, self.ring.gens.index(entry)))

        if self.algebra.values:
            return self.numerical_gradient(body, variable, top, bound)
        if top.is_scalar:
            return point.map(lambda one: slope(one).entries[0])
        return (
            slope(point.entries[0])
            if point.is_scalar
            else self.listed(list(map(slope, point.entries)), as_rows=False)
        )

    def numerical_gradient(self, body: Node, variable: Node, top: Table, bound: Bound) -> Table:
        is_free = variable.op == "sym" and variable.text not in self.definitions
        if not is_free or not top.is_scalar or self.symbols[variable.text].domain == "symmetric":
            raise UnclearError("I can't try this derivative in an example")
        point = self.value(variable, bound)
        self.algebra.is_rounded = True

        def slope(*place: int) -> Poly:
            moved = table(*point.shape, lambda i, j: point.rows[i][j] + (_NUDGE if (i, j) == place else 0))
            return (self.scalar(body, {**bound, variable.text: moved}) - top.entries[0]) / _NUDGE

        return table(*point.shape, slope)
