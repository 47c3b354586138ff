"""When agreement at sample points shows that two formulas are the same, and when only a proof does.

Two smooth formulas that agree to many digits at a patternless point agree all round it. That fails
for a formula that moves in steps, as gcd(n, 19) does, and for one whose changes are too small for
the digits to show, as those of tanh(100000 x) are.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.maths.compare import breakpoints
from grader.maths.compare.setting import FEW_POINTS, Setting
from grader.maths.exceptions import MathsError
from grader.maths.parse.lexer import TRIGONOMETRIC
from grader.maths.symbols import Symbol
from grader.maths.tree import Node, is_whole, varies, walk
from grader.maths.values import scalars
from grader.maths.values.evaluate import Evaluator, Point
from grader.maths.values.matrices import Value, entries, written

_FINGERPRINT_DIGITS = 12
_ALGEBRAIC = {"det", "trace", "transpose", "inv", "dot", "outer", "diag", "eye", "mean", "sum", "prod"}
_ALGEBRAIC |= {"conj", "Re", "Im", "binomial", "factorial"}
_SMOOTH = {"exp", "log", "log2", "log10", "sqrt", "cbrt", "root", "abs", "norm", *TRIGONOMETRIC}
_SMOOTH |= {f"a{name}" for name in TRIGONOMETRIC}
# These are smooth between boundaries, and the regions between boundaries are found only for real scalars.
_PIECEWISE = {"sign", "max", "min"}


def samples_suffice(setting: Setting) -> bool:
    """Whether points are evidence about every formula in the setting."""
    known = _ALGEBRAIC | _SMOOTH
    if setting.is_scalar and not setting.is_complex:
        known |= _PIECEWISE
    calls = (part for tree in setting.trees for part in walk(tree) if part.op == "call")
    if any(call.text not in known and varies(call) for call in calls):
        return False
    inexact = {part for tree in setting.trees for part in _inexact_parts(tree)}
    return not any(_is_always_extreme(part, setting) for part in inexact)


def fingerprint(tree: Node, symbols: Sequence[Symbol], domain: str) -> str:
    """Its values at some points, which equal expressions share. Empty where points are no evidence."""
    setting = Setting([tree], symbols, domain, ())
    try:
        values = list(setting.values(tree))
        if None in values or breakpoints.boundaries(tree) or not samples_suffice(setting):
            return ""
    except MathsError:
        return ""
    digits = (written(value, lambda entry: scalars.describe(entry, _FINGERPRINT_DIGITS)) for value in values)
    return "; ".join([*sorted(setting.shown), *digits])


def _inexact_parts(node: Node) -> Iterator[Node]:
    """The outermost functions and powers that exact fractions cannot follow."""
    match node:
        case Node("call", _, name) if name in _SMOOTH:
            yield node
        case Node("pow", (_, exponent)) if not is_whole(exponent):
            yield node
        case _:
            for arg in node.args:
                yield from _inexact_parts(arg)


def _is_always_extreme(part: Node, setting: Setting) -> bool:
    """Whether, wherever it has a value, that comes by way of a huge or a tiny number."""
    is_extreme = False
    for point in setting.points(FEW_POINTS):
        watcher, before = _Watcher(), scalars.current.extremes
        with suppress(MathsError):
            watcher.value(part, point)
            is_extreme = watcher.saw_extreme or scalars.current.extremes > before
            if not is_extreme:
                return False
    return is_extreme


class _Watcher(Evaluator):
    """Notes the exact values that are extreme. `scalars` counts only the inexact ones."""

    saw_extreme = False

    def value(self, node: Node, point: Point) -> Value:
        result = super().value(node, point)
        self.saw_extreme = self.saw_extreme or any(map(scalars.is_extreme, entries(result)))
        return result
