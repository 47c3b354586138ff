"""Whether two statements have the same solutions."""

from collections.abc import Iterator
from itertools import product

from grader.maths.compare import breakpoints, closeness, evidence
from grader.maths.compare.expressions import ENOUGH_POINTS, Ask, is_seen_to_change_sign
from grader.maths.compare.setting import SAME, UNDECIDED, Comparison, Setting
from grader.maths.tree import (
    MEMBER,
    STATEMENTS,
    Node,
    between_cases,
    branches,
    equation,
    infinite_sign,
    is_equation,
    joined,
    links,
    minus,
    names,
    neg,
    num,
    sym,
    walk,
)
from grader.maths.values import matrices, scalars
from grader.maths.values.evaluate import Point
from grader.maths.values.matrices import Value, entries

FALSE = equation(num(0), num(1))
TRUE = equation(num(0), num(0))
_POINTS = 12
_POINTS_MOVED = 3  # onto each relation, where its truth may change
_MAX_DISTINCT = 6  # quantities, each of which takes three signs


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
    subjects = {left if breakpoints.varies(left) else right for left, right in (one.args for one in parts)}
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
    if refuted := refute(expected, answer, setting, _with_solutions(points, (expected, answer), setting)):
        return refuted
    if not setting.symbols:
        return SAME
    has_evidence = evidence.samples_suffice(setting)
    if has_evidence and _are_rearranged(expected, answer, setting, points):
        return SAME
    if not has_evidence and _is_moved_across(expected, answer, ask):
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


def _with_solutions(points: list[Point], statements: tuple[Node, Node], setting: Setting) -> Iterator[Point]:
    yield from points
    for point, relation in product(points[:_POINTS_MOVED], relations(*statements)):
        yield from filter(setting.allows, setting.solutions(relation, point))


def refute(
    expected: Node,
    answer: Node,
    setting: Setting,
    points: Iterator[Point],
    *,
    undefined_is_false: bool = False,
) -> Comparison | None:
    """The first point at which one statement holds and the other does not, as a counterexample."""
    for point in points:
        lost = scalars.lost_terms()
        wanted, given = setting.truth(expected, point), setting.truth(answer, point)
        if bool(wanted) == bool(given) or (None in (wanted, given) and not undefined_is_false):
            continue
        if scalars.lost_terms() > lost:  # as when 1/(1 + e^-500) < 1 seems false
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


def _are_rearranged(expected: Node, answer: Node, setting: Setting, points: list[Point]) -> bool:
    """Whether they say the same of the same quantities, each perhaps times a constant."""
    if setting.is_scalar and not setting.is_complex:
        unshared = breakpoints.rule_changes(expected) ^ breakpoints.rule_changes(answer)
        if not all(is_seen_to_change_sign(one, setting) for one in unshared):
            return False
    gaps = _where_undefined(expected, setting)
    if gaps != _where_undefined(answer, setting):
        return False
    signs = _as_signs(relations(expected, answer), setting, [*points, *setting.points(2, "fine")])
    if not signs:
        return False
    quantities = sorted(set().union(*map(names, signs.values())))
    if gaps and len(quantities) > 1:  # one may have a value where the other has none
        return False
    first, second = _renamed(expected, signs), _renamed(answer, signs)
    for values in product((-1, 0, 1), repeat=len(quantities)):
        case = dict(zip(quantities, values, strict=True))
        if setting.truth(first, case) != setting.truth(second, case):
            return False
    return True


def _where_undefined(statement: Node, setting: Setting) -> set[Node]:
    if setting.is_complex:
        return breakpoints.poles(statement)
    return breakpoints.poles(statement) | breakpoints.domain_edges(statement)


def _as_signs(found: list[Node], setting: Setting, points: list[Point]) -> dict[Node, Node]:
    """Each relation as `q0 < 0` or `-q1 = 0`, where proportional ones share a q. Empty if that fails."""
    quantities: list[list[Value | None]] = []
    signs: dict[Node, Node] = {}
    for relation in found:
        values = [setting.value(minus(*relation.args), point) for point in points]
        for at, known in enumerate([*quantities, values]):  # noqa: B007
            if ratio := _ratio(values, known, points):
                break
        else:
            return {}
        is_ordered = relation.text not in ("=", "!=")
        if at == _MAX_DISTINCT or (is_ordered and not scalars.is_real(ratio)):
            return {}
        if at == len(quantities):
            quantities.append(values)
        quantity = neg(sym(f"q{at}")) if scalars.is_real(ratio) and ratio < 0 else sym(f"q{at}")
        signs[relation] = relation._replace(args=(quantity, num(0)))
    return signs


def _ratio(
    values: list[Value | None], others: list[Value | None], points: list[Point]
) -> scalars.Scalar | None:
    """The constant that `others` must be multiplied by to give `values`, if there is one.

    It may depend on the size of the matrices, as between det(A - λI) and det(λI - A). If its sign
    does, it is given as i: like that number, it keeps an equation and spoils an inequality.
    """
    by_size: dict[object, list[tuple[Value, Value]]] = {}
    for a, b, point in zip(values, others, points, strict=True):
        if a is not None and b is not None:
            by_size.setdefault(tuple(map(matrices.shape, point.values())), []).append((a, b))
    if sum(map(len, by_size.values())) < ENOUGH_POINTS or min(map(len, by_size.values())) < 2:
        return None
    ratios = [scalars.ONE] if values is others else list(map(_one_ratio, by_size.values()))
    if None in ratios:
        return None
    keeps_its_sign = len({scalars.is_real(one) and one > 0 for one in ratios if one}) == 1
    return ratios[0] if keeps_its_sign else scalars.sqrt(-scalars.ONE)


def _one_ratio(pairs: list[tuple[Value, Value]]) -> scalars.Scalar | None:
    if any(matrices.shape(a) != matrices.shape(b) for a, b in pairs):
        return None
    ours = matrices.vector(entry for value, _ in pairs for entry in entries(value))
    theirs = matrices.vector(entry for _, other in pairs for entry in entries(other))
    factors = closeness.factors(theirs, ours, "scale")
    if factors and matrices.equal(ours, matrices.multiply(factors[0], theirs)):
        return factors[0]
    return None


def _renamed(statement: Node, renamed: dict[Node, Node]) -> Node:
    if statement in renamed:
        return renamed[statement]
    return statement._replace(args=tuple(_renamed(arg, renamed) for arg in statement.args))
