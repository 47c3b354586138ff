"""A statement as conditions on polynomials: every clause must hold, and a clause holds if one of its cases does."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from grader.maths.exceptions import MeaningError, TooLargeError
from grader.maths.render.printer import show
from grader.maths.tree import Node, branches, call, links, num, walk
from grader.proof.algebra.entrywise import OUTCOME, Bound, EntrywiseModel, FreeIndexError
from grader.proof.algebra.polynomial_matrices import Table
from grader.proof.algebra.polynomials import Poly
from grader.proof.task import LooseShapeError, UnclearError, relation

_MAX_CLAUSES = 400
_ROUNDING = 1e-20  # in an example with an irrational number, anything smaller is zero
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Case(NamedTuple):
    poly: Poly
    sign: str
    """How it compares with zero: `=`, `!=`, `>` or `>=`."""

    def opposite(self) -> "Case":
        return Case(-self.poly, {"=": "!=", "!=": "=", ">": ">=", ">=": ">"}[self.sign])

    def holds(self, *, is_rounded: bool = False) -> bool:
        """For a polynomial that is a number."""
        number = 0 if is_rounded and abs(float(self.poly.LC)) < _ROUNDING else self.poly.LC
        return bool({"=": number == 0, "!=": number != 0, ">": number > 0, ">=": number >= 0}[self.sign])


Clause = tuple[Case, ...]


def open_cases(clause: Clause) -> list[Case] | None:
    """The cases that are not plain numbers; None if one that is already holds."""
    if any(case.poly.is_ground and case.holds() for case in clause):
        return None
    return [case for case in clause if not case.poly.is_ground]


def clauses(model: EntrywiseModel, statement: Node, bound: Bound) -> list[Clause]:
    """A subscript that no sum binds takes each of its values."""
    try:
        return _clauses(model, statement, bound)
    except FreeIndexError as free:
        return [
            one
            for each in model.each(free.name, free.count, bound)
            for one in clauses(model, statement, each)
        ]


def _clauses(model: EntrywiseModel, statement: Node, bound: Bound) -> list[Clause]:
    match statement:
        case Node("rel") if len(signed := branches(statement)) > 1:
            return _clauses(model, Node("or", tuple(signed)), bound)
        case Node("rel"):
            return [one for link in links(statement) for one in _compared(model, *link, bound)]
        case Node("and", parts):
            return [one for part in parts for one in _clauses(model, part, bound)]
        case Node("or", parts):
            options = [_clauses(model, part, bound) for part in parts]
            if prod(map(len, options)) > _MAX_CLAUSES:
                raise TooLargeError("It has too many cases to check")
            return [sum(chosen, ()) for chosen in product(*options)]
        case Node("implies", (Node("rel") as condition, result)) if "~" not in condition.text:
            denials = [relation(left, _OPPOSITES[sign], right) for left, sign, right in links(condition)]
            return _clauses(model, Node("or", (result, *denials)), bound)
    raise UnclearError(f"I can't check {show(statement)} as a statement")


def sides(model: EntrywiseModel, left: Node, right: Node, bound: Bound) -> tuple[Table, Table]:
    """The two sides in one shape."""
    first, second = model.value(left, bound), model.value(right, bound)
    first, second = model.fitted(first, second), model.fitted(second, first)
    may_be_a_row = any(part.op in ("diff", "list", "index") for side in (left, right) for part in walk(side))
    if may_be_a_row and 1 in first.shape and first.shape == second.shape[::-1]:
        return first, second.transposed  # a gradient or a list of entries is written either way
    if first.shape != second.shape:
        # `X = (x_i, y_i)` gives a matrix by its general row, `QᵀQ = 1` means I, and `(u, v)` may be an inner product.
        is_loose = bound.keys() - {OUTCOME} or num(1) in (left, right) or "list" in (left.op, right.op)
        is_transposed = (
            may_be_a_row and first.shape == second.shape[::-1]
        )  # a Jacobian is laid out either way
        raise (LooseShapeError if is_loose or is_transposed else MeaningError)(
            f"The left side is {first.described()}, and the right is {second.described()}"
        )
    return first, second


def _compared(model: EntrywiseModel, left: Node, sign: str, right: Node, bound: Bound) -> list[Clause]:
    if sign == "~":
        raise UnclearError("I can't check an approximation")
    if "<" in sign:
        left, sign, right = right, sign.replace("<", ">"), left
    first, second = sides(model, left, right, bound)
    difference = model.plus(Table(first.rows), Table(second.rows).map(lambda entry: -entry))
    if sign == "!=" and not difference.is_scalar:
        return [(Case(model.algebra.cleared(model.squared_length(difference)), ">"),)]
    if sign != "=" and not difference.is_scalar:
        raise UnclearError("I can put only scalars in order")
    return [
        (Case(model.algebra.cleared(entry, keeps_sign=">" in sign), sign),) for entry in difference.entries
    ]


def needs(tree: Node) -> Iterator[Node]:
    """What must hold for a formula to have a value, innermost first."""
    for part in reversed(list(walk(tree))):
        match part:
            case Node("div", (_, below)) if below.op != "num":
                yield relation(below, "!=", num(0))
            case Node("call", (inner,), "inv") | Node("pow", (inner, Node("neg"))):
                yield relation(call("det", inner), "!=", num(0))
            case Node("call", (inner,), "sqrt") | Node("pow", (inner, Node("div") | Node("num", _, "0.5"))):
                yield relation(inner, ">=", num(0))
            case Node("call", (inner,), "log"):
                yield relation(inner, ">", num(0))
