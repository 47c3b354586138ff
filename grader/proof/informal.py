"""The evaluator, made to allow what people write by hand."""

from grader.maths.exceptions import MeaningError
from grader.maths.tree import Node
from grader.maths.values import matrices
from grader.maths.values.evaluate import Evaluator, Point
from grader.maths.values.matrices import Value


class Informal(Evaluator):
    """Takes Σ − λ, a mean taken from every row, a gradient as a row."""

    def _combine(self, node: Node, values: list[Value]) -> Value:
        if node.op == "add":
            shape = max(map(matrices.shape, values), key=lambda sides: sides[0] * sides[1])
            values = [_stretched(value, *shape) for value in values]
        if node[::2] == ("call", "norm") and 1 not in matrices.shape(values[0]):
            raise MeaningError("I can't tell which norm of a matrix is meant")
        return super()._combine(node, values)

    def _related(self, left: Node, sign: str, right: Node, point: Point) -> bool:
        if sign not in ("=", "!=", "~"):
            return super()._related(left, sign, right, point)
        return matrices.equal(*aligned(self.value(left, point), self.value(right, point))) != (sign == "!=")


def _stretched(value: Value, height: int, width: int) -> Value:
    entries = matrices.entries(value)
    if len(entries) == 1 and height == width:
        return matrices.diagonal(entries * height)
    if len(entries) == 1 or (len(entries) == width and 1 not in (height, width)):
        return matrices.matrix([entries * (width // len(entries))] * height)
    return value


def aligned(left: Value, right: Value) -> tuple[Value, Value]:
    is_turned = 1 in matrices.shape(left) and matrices.shape(left) == matrices.shape(right)[::-1]
    return left, matrices.transpose(right) if is_turned else right
