"""Whether two statements have the same solutions."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from grader.maths.compare import evidence
from grader.maths.compare.expressions import Ask
from grader.maths.compare.rearrangements import are_rearranged
from grader.maths.compare.setting import SAME, UNDECIDED, Comparison, Setting
from grader.maths.tree import (
    FALSE,
    MEMBER,
    STATEMENTS,
    TRUE,
    Node,
    between_cases,
    branches,
    has,
    infinite_sign,
    is_equation,
    joined,
    links,
    minus,
    varies,
    walk,
)
from grader.maths.values import matrices, scalars
from grader.maths.values.evaluate import Point

_POINTS = 12
_POINTS_MOVED = 3  # onto each relation, where its truth may change


def plain(statement: Node) -> Node:
    """The same statement with no chain, no ±, no comma, no `x = 1 or 2` and no `(x, y) = (1, 2)`."""
    match statement:
        case Node("set", ()):
            return FALSE
        case Node("for_integers", (body, *_)):
            return plain(body)
        case Node("rel"):
            return joined(between_cases(statement.text), [_unchained(chain) for chain in branches(statement)])
        case Node("or" | "and" as op, parts):
            return Node(op, tuple(map(plain, with_subjects(parts))))
        case Node("seq", listed):
            whole = with_subjects(listed)
            return Node("or" if _are_values_of_one(whole) else "and", tuple(map(plain, whole)))
        case Node(op, args) if op in STATEMENTS:
            return Node(op, tuple(map(plain, args)))
    return statement


def with_subjects(parts: tuple[Node, ...]) -> list[Node]:
    """`x = 1`, `2` as `x = 1`, `x = 2`, and likewise with `!=`."""
    whole = list(parts[:1])
    for part in parts[1:]:
        match whole[-1]:
            case Node("rel", (subject, _), "=" | "!=" as sign) if part.op not in STATEMENTS:
                part = Node("rel", (subject, part), sign)
        whole.append(part)
    return whole


def _are_values_of_one(parts: list[Node]) -> bool:
    """Whether they are equations with one subject, as `x = 1, x = 2` and `1 = x, 2 = x` are."""
    if not all(map(is_equation, parts)):
        return False
    subjects = {left if varies(left) else right for left, right in (one.args for one in parts)}
    return len(subjects) == 1


def _unchained(chain: Node) -> Node:
    return joined("and", [_link(left, sign, right) for left, sign, right in links(chain)])


def _link(left: Node, sign: str, right: Node) -> Node:
    match left, sign, right:
        case Node("list", lefts), "=", Node("list", rights) if lefts and len(lefts) == len(rights):
            return joined("and", [_link(a, sign, b) for a, b in zip(lefts, rights, strict=True)])
        case _, "=" | "!=", Node("set", members) if members:
            return joined(between_cases(sign), [_link(left, sign, member) for member in members])
        case (low, "<" | "<=", high) | (high, ">" | ">=", low) if infinite_sign(low) or infinite_sign(high):
            return TRUE if infinite_sign(low) < infinite_sign(high) else FALSE
    return Node("rel", (left, right), sign.replace("~", "="))


def relations(*statements: Node) -> list[Node]:
    return list(dict.fromkeys(part for one in statements for part in walk(one) if part.op == "rel"))


def compare_statements(expected: Node, answer: Node, setting: Setting, ask: Ask) -> Comparison:
    """Takes plain statements. SymPy is asked only if the points decide nothing."""
    points = list(setting.points(_POINTS))
    if refuted := refute(expected, answer, setting, points):
        return refuted
    if not setting.symbols:
        return SAME
    has_evidence = evidence.samples_suffice(setting)
    lost = scalars.current.lost_terms
    is_rearranged = has_evidence and are_rearranged(expected, answer, setting, points)
    if (
        is_rearranged and scalars.current.lost_terms == lost
    ):  # a term too small to show there may yet move a solution
        return SAME
    if refuted := refute(expected, answer, setting, _moved(points, expected, answer, setting)):
        return refuted
    if is_rearranged or (not has_evidence and _is_moved_across(expected, answer, ask)):
        return SAME
    found = ask("compare_solutions", expected, answer) if setting.is_scalar else None
    verdict = Comparison(*found) if found else UNDECIDED
    return UNDECIDED if verdict.same and not has_evidence else verdict


def _is_moved_across(expected: Node, answer: Node, ask: Ask) -> bool:
    """Whether SymPy proves that two relations differ only in the side on which their terms stand."""
    if expected.op != "rel" or answer.op != "rel":
        return False
    turned = Node("rel", answer.args[::-1], answer.text.translate(str.maketrans("<>", "><")))
    return any(
        one.text == expected.text and ask("is_zero", minus(minus(*expected.args), minus(*one.args)))
        for one in (answer, turned)
    )


def _moved(points: list[Point], expected: Node, answer: Node, setting: Setting) -> Iterator[Point]:
    """Points on all of a system, then on each relation, and first on those that only one statement has."""
    for point, system in product(points[:1], (one for one in (expected, answer) if has(one, "and"))):
        yield from filter(setting.allows, [setting.moved_onto([system], point, Random(0))])
    shared = set(relations(expected)) & set(relations(answer))
    found = sorted(relations(expected, answer), key=lambda relation: relation in shared)
    for point, relation in product(points[:_POINTS_MOVED], found):
        yield from filter(setting.allows, setting.solutions(relation, point))


def refute(
    expected: Node,
    answer: Node,
    setting: Setting,
    points: Iterable[Point],
    *,
    undefined_is_false: bool = False,
) -> Comparison | None:
    """The first point at which one statement holds and the other does not, as a counterexample."""
    for point in points:
        lost = scalars.current.lost_terms
        wanted, given = setting.truth(expected, point), setting.truth(answer, point)
        if bool(wanted) == bool(given) or (None in (wanted, given) and not undefined_is_false):
            continue
        if scalars.current.lost_terms > lost:  # as when 1/(1 + e^-500) < 1 seems false
            if undefined_is_false:
                return UNDECIDED
            continue
        return Comparison(False, _counterexample(point, setting, answer_holds=bool(given)))
    return None


def _counterexample(point: Point, setting: Setting, *, answer_holds: bool) -> str:
    if MEMBER in point:
        start = f"{setting.place(point)} your" if len(setting.symbols) > 1 else "Your"
        fault = "includes {}, but it should not" if answer_holds else "leaves out {}, but it should not"
        return f"{start} answer {fault.format(matrices.describe(point[MEMBER]))}."
    place = setting.place(point) if setting.symbols else "Here"
    fault = "holds, but it should not" if answer_holds else "does not hold, but it should"
    return f"{place} your statement {fault}."
