"""The space that some vectors span: its dimension, and how far another vector lies from it.

Gram–Schmidt without square roots stays exact on fractions, and gives a distance where the entries are rounded.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from grader.maths.values import matrices, scalars
from grader.maths.values.matrices import Value
from grader.maths.values.scalars import Scalar

Vector = Sequence[Scalar]


class Span:
    def __init__(self, vectors: Iterable[Vector] = ()) -> None:
        self._orthogonal: list[Vector] = []
        for vector in vectors:
            self.add(vector)

    @property
    def dimension(self) -> int:
        return len(self._orthogonal)

    def add(self, vector: Vector) -> None:
        rest = self._part_outside(vector)
        if any(rest):
            self._orthogonal.append(rest)

    def distance_to(self, vector: Vector) -> Scalar:
        """Exactly 0 for a vector that lies in the space."""
        return length(self._part_outside(vector))

    def _part_outside(self, vector: Vector) -> Vector:
        for axis in self._orthogonal:
            conjugate = [entry.conjugate() for entry in axis]
            share = scalars.divide(scalars.inner(conjugate, vector), scalars.inner(conjugate, axis))
            along = [scalars.multiply(share, entry) for entry in axis]
            vector = list(map(scalars.subtract, vector, along))
        return vector


def length(vector: Vector) -> Scalar:
    return matrices.norm(matrices.vector(vector))


def rank(value: Value) -> Scalar:
    return Fraction(Span(matrices.rows_of(value)).dimension)
