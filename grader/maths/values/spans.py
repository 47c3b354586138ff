"""The space that some vectors span: its dimension, and how far another vector lies from it.

Gram–Schmidt without square roots stays exact on fractions, and gives a distance where the entries are rounded.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from grader.maths.values import matrices, scalars
from grader.maths.values.matrices import Value
from grader.maths.values.scalars import Scalar

Vector = Sequence[Scalar]


class Subspace:
    def __init__(self, vectors: Iterable[Vector] = ()) -> None:
        self._axes: list[tuple[Vector, Vector]] = []
        """Each orthogonal axis, and the row that gives a vector's share of it."""
        for vector in vectors:
            self.add(vector)

    @property
    def dimension(self) -> int:
        return len(self._axes)

    def add(self, vector: Vector) -> None:
        rest = self._part_outside(vector)
        if any(rest):
            conjugate = [entry.conjugate() for entry in rest]
            square = scalars.inner(conjugate, rest)
            self._axes.append((rest, [scalars.divide(entry, square) for entry in conjugate]))

    def distance_to(self, vector: Vector) -> Scalar:
        """Exactly 0 for a vector that lies in the space."""
        return length(self._part_outside(vector))

    def _part_outside(self, vector: Vector) -> Vector:
        weights = [scalars.ONE, *(-scalars.inner(row, vector) for _, row in self._axes)]
        columns = zip(vector, *(axis for axis, _ in self._axes), strict=True)
        return [scalars.inner(weights, column) for column in columns]


def length(vector: Vector) -> Scalar:
    return matrices.norm(matrices.vector(vector))


def rank(value: Value) -> Scalar:
    return Fraction(Subspace(matrices.rows_of(value)).dimension)
