"""How an answer that misses the tolerance stands to the key: is it the key, rounded?"""

from enum import IntEnum

from grader.maths.compare import closeness
from grader.maths.compare.closeness import Target
from grader.maths.parse.number_reader import Numbers
from grader.maths.values import matrices, rounding, scalars
from grader.maths.values.matrices import Value, entries, shape
from grader.maths.values.rounding import ENOUGH_FIGURES, Digits
from grader.maths.values.scalars import Scalar


class Fit(IntEnum):
    """From the worst to the best."""

    OTHER = 0
    ROUNDS_A_WHOLE = 1
    TOO_FEW_FIGURES = 2
    ROUNDED = 3
    CLOSE = 4


def fit_of(given: Numbers, target: Target, *, is_exact: bool, has_margins: bool = True) -> Fit:
    """That of the worst entry, with the key in the order, sign and scale that suit the answer best.

    `is_exact` says that the key's whole numbers are counts. Without `has_margins`, only rounding counts.
    """
    typed = rounding.digits_of(given.tree, given.value)
    if target.up_to == "scale":
        # The student chose the scale, so an entry that is typed whole is exact.
        typed = [one._replace(place=scalars.ZERO) if one.place >= 1 else one for one in typed]
        keys = _likely_scalings(target.value, given.value)
        has_wholes = is_exact
    else:
        keys = [target.value]
        has_wholes = is_exact or shape(target.value) != (1, 1)

    as_typed = Target(given.value, (), target.any_order, "sign" if target.up_to else "")
    best = Fit.OTHER
    for key in keys:
        for aligned in as_typed.alignments(key):
            margins = closeness.default_margins(aligned, exact_integers=is_exact)
            if not has_margins:
                margins = [scalars.ZERO] * len(margins)
            of_parts = [margin for margin in margins for _ in ("real", "imaginary")]
            rows = zip(rounding.parts(aligned), typed, of_parts, strict=True)
            worst = min(_fit_of_part(*row, has_wholes=has_wholes) for row in rows)
            best = max(best, worst)
    return best


def _likely_scalings(key: Value, given: Value) -> list[Value]:
    """The key at a length of 1, and at the scale that gives the largest whole number that was typed."""
    pairs = zip(entries(given), entries(key), strict=True)
    wholes = [(typed, due) for typed, due in pairs if typed and due and scalars.is_integer(typed)]
    typed, due = max(wholes, key=lambda pair: abs(pair[0]), default=(scalars.ONE, matrices.norm(key)))
    return [matrices.divide(key, matrices.norm(key)), matrices.multiply(scalars.divide(typed, due), key)]


def _fit_of_part(exact: Scalar, typed: Digits, margin: Scalar, *, has_wholes: bool) -> Fit:
    if closeness.is_within(typed.value, exact, margin):
        return Fit.CLOSE
    figures = typed.figures_of(exact)
    if not figures:
        return Fit.OTHER
    if has_wholes and scalars.is_integer(scalars.snapped(exact)):
        # 2.998e8 and 299800000 are plainly rounded. 1000 for 1001 is another count.
        leading_digits = str(abs(typed.value)).rstrip("0")
        is_plainly_rounded = typed.place > 1 or len(leading_digits) >= ENOUGH_FIGURES
        return Fit.ROUNDS_A_WHOLE if is_plainly_rounded else Fit.OTHER
    return Fit.ROUNDED if figures >= ENOUGH_FIGURES else Fit.TOO_FEW_FIGURES


def is_finer_than(key: Numbers, given: Value, target: Target) -> bool:
    """Whether the key looks rounded, to three digits or more, and the answer rounds to it."""
    real_parts = rounding.digits_of(key.tree, key.value)[::2]
    margins = [
        max(digits.leeway(ENOUGH_FIGURES), margin, key=scalars.by_size)
        for digits, margin in zip(real_parts, target.margins, strict=True)
    ]
    return target._replace(margins=margins).admits(given)
