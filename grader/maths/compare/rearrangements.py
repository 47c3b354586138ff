"""Whether two statements say the same of the same quantities, each perhaps times a constant.

A relation is known by the values of `left - right` at some points, scaled so that the first is 1 or -1.
"""

from collections import defaultdict
from collections.abc import Hashable

from grader.maths.compare import breakpoints
from grader.maths.compare.expressions import ENOUGH_POINTS, is_seen_to_change_sign
from grader.maths.compare.setting import Setting
from grader.maths.tree import Node, minus, walk
from grader.maths.values import matrices, scalars
from grader.maths.values.evaluate import Point
from grader.maths.values.matrices import Value
from grader.maths.values.scalars import Scalar

_NEGATED = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "and": "or", "or": "and"}


def are_rearranged(expected: Node, answer: Node, setting: Setting, points: list[Point]) -> bool:
    """Takes plain statements. False means only that this does not show them to be the same."""
    if setting.is_scalar and not setting.is_complex:
        unshared = set(walk(expected)) ^ set(walk(answer))
        changes = {one for part in unshared if part.op == "rel" for one in breakpoints.rule_changes(part)}
        if not all(is_seen_to_change_sign(one, setting) for one in changes):
            return False
    gaps = _where_undefined(expected, setting)
    if gaps != _where_undefined(answer, setting):
        return False
    outliner = _Outliner(setting, [*points, *setting.points(2, "fine")])
    if outliner.outline(expected) != outliner.outline(answer):
        return False
    return not gaps or len(outliner.quantities) == 1  # one may have a value where another has none


def _where_undefined(statement: Node, setting: Setting) -> set[Node]:
    if setting.is_complex:
        return breakpoints.poles(statement)
    return breakpoints.poles(statement) | breakpoints.domain_edges(statement)


class _Outliner:
    def __init__(self, setting: Setting, points: list[Point]) -> None:
        self.setting, self.points = setting, points
        self.quantities: list[list[Scalar]] = []

    def outline(self, statement: Node, *, is_negated: bool = False) -> Hashable:
        """What is left of a statement without its order, its brackets and the scale of each relation."""
        match statement:
            case Node("not", (inner,)):
                return self.outline(inner, is_negated=not is_negated)
            case Node("and" | "or" as op):
                parts = frozenset(
                    self.outline(one, is_negated=is_negated) for one in _operands(statement, op)
                )
                return next(iter(parts)) if len(parts) == 1 else (_NEGATED[op] if is_negated else op, parts)
            case Node("implies" | "iff" as op, linked):
                return op, is_negated, tuple(map(self.outline, linked))
            case Node("rel", (left, right), sign):
                sign = _NEGATED[sign] if is_negated else sign
                if ">" in sign:
                    left, right, sign = right, left, sign.replace(">", "<")
                return sign, self._quantity(minus(left, right), is_ordered="<" in sign)
        return statement, is_negated

    def _quantity(self, difference: Node, *, is_ordered: bool) -> int | Node:
        """A number that it shares with its multiples; the tree itself if too few points show what it is."""
        # The scale may depend on the size of the matrices, as between det(A - λI) and det(λI - A).
        by_size: dict[Hashable, list[Value]] = defaultdict(list)
        for point in self.points:
            if (value := self.setting.value(difference, point)) is not None:
                by_size[tuple(map(matrices.shape, point.values()))].append(value)
        counts = list(map(len, by_size.values()))
        if sum(counts) < ENOUGH_POINTS or min(counts) < 2:
            return difference
        values = [entry for group in by_size.values() for entry in _scaled(group, is_ordered)]
        for number, known in enumerate(self.quantities):
            if len(known) == len(values) and all(map(scalars.close, known, values)):
                return number
        self.quantities.append(values)
        return len(self.quantities) - 1


def _operands(statement: Node, op: str) -> list[Node]:
    if statement.op != op:
        return [statement]
    return [operand for arg in statement.args for operand in _operands(arg, op)]


def _scaled(values: list[Value], keeps_signs: bool) -> list[Scalar]:
    entries = [entry for value in values for entry in matrices.entries(value)]
    first = next(filter(None, entries), scalars.ONE)
    return [scalars.divide(entry, abs(first) if keeps_signs else first) for entry in entries]
