"""Typed numbers as a value for an author's formula or function, and against what `follows` gives."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.kinds.base import Answer
from grader.kinds.numeric.against_key import judge
from grader.kinds.numeric.conversion import UnitFault
from grader.maths.exceptions import MathsError, MeaningError
from grader.maths.parse.bindings import Binding, read_formula
from grader.maths.parse.number_reader import Numbers
from grader.maths.parse.reader import read
from grader.maths.tree import Node
from grader.maths.values import matrices, scalars
from grader.maths.values.evaluate import evaluate
from grader.maths.values.matrices import Value, shape
from grader.maths.values.scalars import Scalar
from grader.result import Status

if TYPE_CHECKING:
    from grader.kinds.numeric import Numeric

_DIGITS = 30


def binding(spec: "Numeric", text: str) -> Binding:
    key = spec.read_key(text)
    given = spec.read(text, key)
    if given.rivals or given.no_number or shape(given.value) != shape(key.value):
        raise MeaningError("That is not one finite value of the right shape")
    # A missing unit has cost this part its marks. Later parts follow from the number.
    return as_binding(spec, key, given._replace(unit=given.unit or key.unit))


def as_binding(spec: "Numeric", key: Numbers, given: Numbers) -> Binding:
    """The answer in the key's unit."""
    try:
        value = spec.conversion(key, given).back(given.value)
    except UnitFault as fault:
        raise MeaningError(str(fault)) from fault
    return Binding(_tree_of(value, given.tree), shape(value))


def follows_from(spec: "Numeric", earlier: Mapping[str, Binding], answer: Answer) -> bool:
    formula = read_formula(spec.follows, earlier)
    places: dict[str, Value] = {}
    for name, tree in formula.places.items():
        places[name] = evaluate(tree, places)
    value = evaluate(formula.tree, places)
    key = spec.read_key(answer.text)
    if 1 in shape(value):
        value = matrices.vector(matrices.entries(value))
    if shape(value) != shape(key.value):
        raise MeaningError(f"It gives {matrices.describe_shape(value)}, which is not the shape of `answer`")
    if spec.precision(key) and not matrices.is_real(value):
        raise MeaningError("It has no real value")
    exact = replace(spec, holds=[], checker="", mistakes=[])
    given = spec.read(answer.text, key)
    status, _ = judge(exact, key._replace(value=value, no_number=""), given)
    return status is Status.CORRECT


def _tree_of(value: Value, typed: Node) -> Node:
    """A tree for a value: in fractions, or else as it was typed if that keeps a root or π exact."""
    if not all(map(scalars.is_exact, matrices.entries(value))):
        typed = typed._replace(op="list") if typed.op in ("seq", "set") else typed
        with suppress(MathsError):
            if matrices.equal(evaluate(typed), value):
                return typed
    return read(matrices.written(value, _in_full))


def _in_full(entry: Scalar) -> str:
    return str(entry) if scalars.is_exact(entry) else scalars.describe(entry, _DIGITS)
