"""`up_to: span`: the key's rows are a basis, and any other basis of that space is right."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from grader.kinds.numeric import leeway
from grader.maths.parse.number_reader import Numbers
from grader.maths.values import matrices, scalars
from grader.maths.values.matrices import Value, shape
from grader.maths.values.scalars import Scalar
from grader.maths.values.spans import Subspace, Vector, length
from grader.result import Status

if TYPE_CHECKING:
    from grader.kinds.numeric import Numeric

HOW_TO_ANSWER = "Type each vector of a basis in brackets, with commas between, as in (a, b, c), (d, e, f)."


def without_span(text: str) -> str:
    """`span{u, v}` as `{u, v}`."""
    return re.sub(r"(?i)\\(?:operatorname|mathrm|text)\s*\{\s*span\s*\}|\\?\bspan\b(?: of\b)?", " ", text)


def vectors_of(value: Value) -> Sequence[Vector]:
    _, width = shape(value)
    return [matrices.entries(value)] if width == 1 else matrices.rows_of(value)


def is_basis(value: Value) -> bool:
    vectors = vectors_of(value)
    return len(vectors[0]) > 1 and Subspace(vectors).dimension == len(vectors)


def judge_basis(spec: "Numeric", key: Numbers, given: Numbers) -> tuple[Status, str]:
    basis, vectors = vectors_of(key.value), vectors_of(given.value)
    size = len(basis[0])
    if len(vectors[0]) != size:
        if len(vectors) == size or len(vectors[0]) == size * len(basis):
            return Status.INVALID, f"I can't tell what your vectors are. {HOW_TO_ANSWER}"
        return Status.INCORRECT, f"Each vector needs {size} entries."

    space, found = Subspace(basis), Subspace()
    # Rounding an entry takes a vector out of the space only as far as that entry's axis stands out of it.
    reaches = [space.distance_to(matrices.entries(axis)) for axis in matrices.units(size, 1)]
    # The key's own rounding, and the spec's tolerance, allow some distance too.
    relative = scalars.divide(length(leeway.fair(key)), min(map(length, basis), key=scalars.by_size))
    absolute = scalars.ZERO
    if spec.tolerance:
        relative, absolute = scalars.add(relative, spec.tolerance.relative), spec.tolerance.absolute
    fair, generous = [], []
    leeways = (_in_rows(kind(given), size) for kind in (leeway.fair, leeway.generous))
    for vector, close, loose in zip(vectors, *leeways, strict=True):
        allowed = scalars.add(scalars.multiply(relative, length(vector)), absolute)
        fair.append(scalars.add(allowed, scalars.inner(close, reaches)))
        generous.append(scalars.add(allowed, scalars.total(loose)))
    for index, vector in enumerate(vectors):
        which = f"Vector {index + 1}" if len(vectors) > 1 else "Your vector"
        if not any(vector):
            return Status.INCORRECT, f"{which} is zero, which makes any set of vectors dependent."
        outside = space.distance_to(vector)
        if scalars.compare(outside, generous[index]) > 0:
            return Status.INCORRECT, f"{which} is outside the space."
        if scalars.compare(outside, fair[index]) > 0:
            return Status.INVALID, f"{which} is close to the space. Give more digits, or exact values."
        # Rounding must not make a dependent vector look independent.
        apart = found.distance_to(vector)
        if not apart or index >= len(basis):
            return Status.INCORRECT, f"Your vectors are dependent: vector {index + 1} adds no new direction."
        if index and scalars.compare(apart, _blur(vectors[: index + 1], generous)) <= 0:
            return Status.INVALID, "Your vectors are dependent but for their rounding. Give exact values."
        found.add(vector)
    if len(vectors) < len(basis):
        return Status.INCORRECT, "What you gave lies in the space, but does not span all of it."
    return Status.CORRECT, "That is right."


def _in_rows(values: list[Scalar], size: int) -> list[Vector]:
    return [values[start : start + size] for start in range(0, len(values), size)]


def _blur(vectors: Sequence[Vector], margins: list[Scalar]) -> Scalar:
    """How far the last vector may seem to lie from the span of the others, through the margins alone."""
    shares = [
        scalars.divide(margin, length(vector)) for margin, vector in zip(margins, vectors, strict=False)
    ]
    return scalars.multiply(scalars.total(shares), length(vectors[-1]))
