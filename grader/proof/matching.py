"""Whether what a student wrote amounts to a milestone, judged where the milestone is not yet true.

Each number in a claim's left side less its right is sampled at several instances. A milestone is shown when
its own samples are a linear combination of those. So a rearranged or scaled equation counts, and so does one
that is proved entry by entry or along a chain, while `w = w` gives only zeros.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from grader.maths.exceptions import MathsError
from grader.maths.render.printer import show
from grader.maths.tree import STATEMENTS, Node, minus, neg, num, walk
from grader.proof.plan import Fact, Milestone, Plan, PlanError
from grader.proof.truth import Bench

_TOLERANCE = 1e-9
_SPARE_SAMPLES = 2
_MAX_SAMPLES = 40
_SCALES = tuple(map(Fraction, ("1", "-1", "2", "-2", "1/2", "-1/2")))

Samples = list[complex]


def _length(samples: Samples) -> float:
    return float(sum(abs(one) ** 2 for one in samples) ** 0.5)


def _remainder(samples: Samples, basis: list[Samples]) -> Samples | None:
    """The part of `samples` outside the span of an orthonormal basis, at length 1; None if there is none."""
    size = _length(samples)
    for unit in basis * 2:  # twice, to keep rounding from adding up
        share = sum(a * b.conjugate() for a, b in zip(samples, unit, strict=True))
        samples = [a - share * b for a, b in zip(samples, unit, strict=True)]
    left = _length(samples)
    return [one / left for one in samples] if left > _TOLERANCE * size else None


def _sampled(bench: Bench, node: Node, stage: int, count: int) -> list[Samples]:
    """A row for each number in `node`."""
    if not bench.probe(node, stage, 0):
        return []
    return [
        list(row) for row in zip(*(bench.probe(node, stage, turn) for turn in range(count)), strict=False)
    ]


def spans(bench: Bench, known: Sequence[Node], wanted: Node, stage: int) -> bool:
    count = 1 + _SPARE_SAMPLES
    while count <= _MAX_SAMPLES:
        basis: list[Samples] = []
        for row in (row for node in known for row in _sampled(bench, node, stage, count)):
            if unit := _remainder(row, basis):
                basis.append(unit)
        rows = _sampled(bench, wanted, stage, count)
        if not any(map(_length, rows)) or any(_remainder(row, basis) for row in rows):
            return False
        if len(basis) + _SPARE_SAMPLES <= count:
            return True
        count += _SPARE_SAMPLES
    return False


def ratio(bench: Bench, node: Node, wanted: Node, stage: int) -> complex | None:
    """The constant that `node` is `wanted` times, if there is one."""
    found: Samples = []
    target: Samples = []
    for turn in range(1 + _SPARE_SAMPLES):
        found, target = found + bench.probe(node, stage, turn), target + bench.probe(wanted, stage, turn)
        if len(found) != len(target) or not (unit := _remainder(target, [])):
            return None
        if not _length(found) or _remainder(found, [unit]):
            return None
    return sum(a * b.conjugate() for a, b in zip(found, target, strict=True)) / _length(target) ** 2


def has(node: Node, op: str) -> bool:
    return any(part.op == op for part in walk(node))


@lru_cache(maxsize=1024)
def _level(plan: Plan, form: Node) -> int:
    bench = Bench(plan)
    try:
        level = bench.truth(form).level
    except MathsError as error:
        raise PlanError(f"`{show(form)}` cannot be tried. {error}") from error
    if level == bench.never:
        raise PlanError(f"`{show(form)}` is false in the last situation")
    if not level and _is_equation(form):
        raise PlanError(f"`{show(form)}` holds in the first situation, so it cannot be told from `0 = 0`")
    # An inequality may hold by chance in a wider situation than the one that makes it true.
    return level if _is_equation(form) else max(level, bench.given)


def states(bench: Bench, facts: Sequence[Fact], form: Node) -> bool:
    """Whether `facts` add up to the statement `form`."""
    alike = [one for one in facts if one.node.op in STATEMENTS and _is_like(one.node, form)]
    if not alike:
        return False
    level = _level(bench.plan, form)
    if _is_equation(form):
        pool = list(dict.fromkeys(one.node for one in alike if one.level == level))
        return bool(pool) and spans(bench, pool, form, level - 1)
    return any(ratio(bench, one.node, form, level) for one in alike if one.level <= level)


def writes_out(bench: Bench, node: Node, form: Node, milestone: Milestone, *, exactly: bool) -> bool:
    """Whether a part of `node` is the expression `form` times a constant or, `exactly`, times ±1."""
    stage = bench.stages.get(milestone.where, 0)

    def is_form(part: Node) -> bool:
        if form.op == "over":
            return part.op in ("over", "add") and spans(bench, [part], form, stage)
        factor = ratio(bench, part, form, stage)
        return factor is not None and (not exactly or abs(abs(factor) - 1) < _TOLERANCE)

    def has_piece(part: Node) -> bool:
        return any(
            ratio(bench, inner, piece, stage) for piece in milestone.containing for inner in walk(part)
        )

    return any(is_form(part) and (not milestone.containing or has_piece(part)) for part in _parts(node))


def scaled(bench: Bench, form: Node, own: Node, node: Node, blank: Node) -> tuple[Node, Node] | None:
    """The multiple of `own` that `blank` must be for a side of `node` to be `form`, and that side."""
    for scale in _SCALES:
        value = _times(own, scale)
        whole = replaced(node, blank, value)
        for side in _sides(whole) if form.op != "rel" else [whole] * _is_like(whole, form):
            if side.args and ratio(bench, side, form, 0):
                return value, side
    return None


def _times(node: Node, scale: Fraction) -> Node:
    if abs(scale) != 1:
        node = (
            Node("mul", (num(abs(scale.numerator)), node))
            if abs(scale) > 1
            else Node("div", (node, num(scale.denominator)))
        )
    return neg(node) if scale < 0 else node


def replaced(node: Node, old: Node, new: Node) -> Node:
    if node == old:
        return new
    return (
        node
        if node.op == "index"
        else node._replace(args=tuple(replaced(arg, old, new) for arg in node.args))
    )


def _is_like(claim: Node, form: Node) -> bool:
    """Whether both are of one sort. A derivative on each side asks for the same, not for what they come to."""
    if claim.op not in STATEMENTS or (
        has(form, "diff") and not all(has(side, "diff") for side in claim.args)
    ):
        return False
    return (_is_equation(claim), claim.text == "!=") == (_is_equation(form), form.text == "!=")


def _is_equation(node: Node) -> bool:
    return all(map(_is_equation, node.args)) if node.op == "or" else set(node.text.split()) <= {"=", "~"}


def _sides(node: Node) -> list[Node]:
    return [part.args[0] for part in walk(node) if part.op == "diff"] + (
        list(node.args) if node.op == "rel" else [node]
    )


def _parts(node: Node) -> Iterator[Node]:
    """What may be an expression written out: any part but a name or a derivative, or left less right."""
    parts = list(dict.fromkeys(walk(node)))
    if node.op == "rel" and len(node.args) == 2 and node.text == "=":
        parts.append(minus(*node.args))
    for part in parts:
        if part.args and part.op not in (*STATEMENTS, "index") and not has(part, "diff"):
            yield part
