"""Matrices whose entries are polynomials."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from grader.maths.exceptions import MeaningError
from grader.proof.algebra.polynomials import Poly, Polynomials
from grader.proof.task import LooseShapeError, UnclearError


class Table(NamedTuple):
    """A matrix. A vector is one column, and a scalar one entry."""

    rows: tuple[tuple[Poly, ...], ...]
    is_identity: bool = False
    """For a scalar times I, whose size is whatever fits."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def entries(self) -> list[Poly]:
        return [entry for row in self.rows for entry in row]

    @property
    def axes(self) -> int:
        """0 for a scalar, 1 for a vector and 2 for a matrix."""
        return 2 if self.is_identity else len([size for size in self.shape if size > 1])

    @property
    def is_scalar(self) -> bool:
        return self.shape == (1, 1)

    @property
    def transposed(self) -> "Table":
        return self._replace(rows=tuple(zip(*self.rows, strict=True)))

    def map(self, change: Callable[[Poly], Poly]) -> "Table":
        return self._replace(rows=tuple(tuple(map(change, row)) for row in self.rows))

    def described(self) -> str:
        if self.is_scalar and not self.is_identity:
            return "a scalar"
        if 1 in self.shape and not self.is_identity:
            return "a column vector" if self.shape[1] == 1 else "a row vector"
        return "a square matrix" if self.shape[0] == self.shape[1] else "a matrix"


def scalar(entry: Poly) -> Table:
    return Table(((entry,),))


def table(height: int, width: int, entry: Callable[[int, int], Poly]) -> Table:
    return Table(tuple(tuple(entry(row, column) for column in range(width)) for row in range(height)))


def fits(left: Table, right: Table) -> bool:
    return left.is_scalar or right.is_scalar or left.shape[1] == right.shape[0]


class Arithmetic:
    """Raises MeaningError for shapes that do not fit. SymPy's own matrices would not count their work."""

    def __init__(self, algebra: Polynomials) -> None:
        self.algebra, self.ring = algebra, algebra.ring
        self._determinants: dict[Table, Poly] = {}

    def identity(self, size: int, factor: Poly) -> Table:
        return table(size, size, lambda row, column: factor if row == column else self.ring.zero)

    def fitted(self, one: Table, other: Table) -> Table:
        """I or 0 in the shape of the matrix beside it."""
        height, width = other.shape
        if one.is_identity and height == width and not other.is_scalar:
            return self.identity(height, one.entries[0])
        if one.is_scalar and not one.entries[0]:
            return other.map(lambda _: self.ring.zero)
        return one

    def plus(self, left: Table, right: Table) -> Table:
        left, right = self.fitted(left, right), self.fitted(right, left)
        if (left.shape, left.is_identity) != (right.shape, right.is_identity):
            error = LooseShapeError if left.is_scalar or right.is_scalar else MeaningError
            raise error(f"It adds {left.described()} and {right.described()} of another shape")
        self.algebra.budget.spend(sum(map(len, left.entries + right.entries)) // 4)
        total = table(*left.shape, lambda row, column: left.rows[row][column] + right.rows[row][column])
        return total._replace(is_identity=left.is_identity)

    def product(self, left: Table, right: Table) -> Table:
        times = self.algebra.times
        if not fits(left, right):
            raise MeaningError(f"It multiplies {left.described()} by {right.described()} that does not fit")
        if left.is_scalar or right.is_scalar:
            factor, other = (left, right) if left.is_scalar else (right, left)
            is_identity = other.is_scalar and (left.is_identity or right.is_identity)
            return Table(other.map(lambda entry: times(factor.entries[0], entry)).rows, is_identity)
        columns = right.transposed.rows
        return table(
            len(left.rows),
            len(columns),
            lambda i, j: sum(map(times, left.rows[i], columns[j]), self.ring.zero),
        )

    def determinant(self, value: Table) -> Poly:
        if value.is_scalar:
            return value.entries[0]
        if value not in self._determinants:
            terms = (
                self.algebra.times(one, self.cofactor(value, 0, at)) for at, one in enumerate(value.rows[0])
            )
            self._determinants[value] = sum(terms, self.ring.zero)
        return self._determinants[value]

    def cofactor(self, value: Table, row: int, column: int) -> Poly:
        rest = (one[:column] + one[column + 1 :] for at, one in enumerate(value.rows) if at != row)
        return (-1) ** (row + column) * self.determinant(Table(tuple(rest)))

    def inverse(self, value: Table) -> Table:
        if value.is_scalar:
            return value.map(self.algebra.reciprocal)
        factor = self.algebra.reciprocal(self.determinant(value))
        return table(*value.shape, lambda row, column: factor * self.cofactor(value, column, row))

    def squared_length(self, value: Table) -> Poly:
        return sum(self.algebra.times(entry, entry) for entry in value.entries)

    def mean(self, values: list[Table]) -> Table:
        return reduce(self.plus, values).map(lambda entry: entry / len(values))

    def listed(self, items: list[Table], *, as_rows: bool) -> Table:
        """Scalars make a column. Vectors stand side by side, unless they are meant as rows."""
        if len({item.shape for item in items}) > 1 or 1 not in items[0].shape:
            raise UnclearError("I can't tell how these fit into one matrix")
        rows = Table(tuple(tuple(item.entries) for item in items))
        return rows if as_rows or len(items[0].rows) == 1 else rows.transposed
