"""Whether two statements have the same solutions."""

from collections.abc import Iterator
from itertools import product

from grader.maths.compare import breakpoints, closeness, evidence
from grader.maths.compare.expressions import ENOUGH_POINTS, Ask, is_seen_to_change_sign
from grader.maths.compare.setting import SAME, UNDECIDED, Comparison, Setting
from grader.maths.tree import STATEMENTS, Node, branches, joined, links, minus, names, neg, num, sym, walk
from grader.maths.values import matrices, scalars
from grader.maths.values.evaluate import Point
from grader.maths.values.matrices import Value, entries

FALSE = Node("rel", (num(0), num(1)), "=")
TRUE = Node("rel", (num(0), num(0)), "=")
_POINTS = 12
_MAX_DISTINCT = 6
_INFINITIES = (sym("inf"), neg(sym("inf")))


def plain(statement: Node) -> Node:
    """The same statement with no chain, no ±, no comma, no `x = 1 or 2` and no `(x, y) = (1, 2)`."""
    op, args, _ = statement
    if op == "set" and not args:
        return FALSE
    if op == "rel":
        return joined(
            "or", [joined("and", [_link(*link) for link in links(one)]) for one in branches(statement)]
        )
    parts = list(args)
    if op in ("or", "seq") and parts[0][::2] == ("rel", "="):
        for at, part in enumerate(parts):
            if part.op not in STATEMENTS and parts[at - 1][::2] == ("rel", "="):
                parts[at] = Node("rel", (parts[at - 1].args[0], part), "=")
    if op == "seq":
        of_one_unknown = all(part[::2] == ("rel", "=") and part.args[0] == parts[0].args[0] for part in parts)
        op = "or" if of_one_unknown else "and"
    return Node(op, tuple(map(plain, parts))) if op in STATEMENTS else statement


def _link(left: Node, sign: str, right: Node) -> Node:
    if sign == "=" and left.op == right.op == "list" and len(left.args) == len(right.args) > 0:
        return joined("and", [_link(a, sign, b) for a, b in zip(left.args, right.args, strict=True)])
    if sign == "=" and right.op == "set" and right.args:
        return joined("or", [_link(left, sign, member) for member in right.args])
    low, high = (left, right) if "<" in sign else (right, left)
    if sign not in ("=", "!=", "~") and (high == _INFINITIES[0] or low == _INFINITIES[1]):
        return TRUE
    return Node("rel", (left, right), sign.replace("~", "="))


def without_numbered_roots(statement: Node, unknown: str) -> Node:
    """`x_1 = 2, x_2 = 3` as `x = 2 or x = 3`, where `unknown` is x. Any other tree is left as it is."""
    if statement.op not in ("seq", "and", "or"):
        return statement
    roots = []
    for number, part in enumerate(statement.args, 1):
        match part:
            case Node("rel", (Node("sym", _, name), root), "=") if name == f"{unknown}_{number}":
                roots.append(Node("rel", (sym(unknown), root), "="))
            case _:
                return statement
    return Node("or", tuple(roots))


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
    for point, relation in product(points[:3], relations(*statements)):
        yield from filter(setting.allows, setting.solutions(relation, point))


def refute(
    expected: Node,
    answer: Node,
    setting: Setting,
    points: Iterator[Point],
    *,
    undefined_is_false: bool = False,
) -> Comparison | None:
    for point in points:
        lost = scalars.lost_terms()
        wanted, given = setting.truth(expected, point), setting.truth(answer, point)
        if bool(wanted) != bool(given) and (undefined_is_false or None not in (wanted, given)):
            if scalars.lost_terms() > lost:  # as when 1/(1 + e^-500) < 1 seems false
                return UNDECIDED if undefined_is_false else refute(expected, answer, setting, points)
            found = "holds, but it should not" if given else "does not hold, but it should"
            return Comparison(
                False, f"{setting.place(point) if setting.symbols else 'Here'} your statement {found}."
            )
    return None


def _are_rearranged(expected: Node, answer: Node, setting: Setting, points: list[Point]) -> bool:
    """Whether they say the same of the same quantities, each perhaps times a constant."""
    both = (expected, answer)
    breaks = [
        breakpoints.poles(one) | (set() if setting.is_complex else breakpoints.edges(one)) for one in both
    ]
    if setting.is_scalar and not setting.is_complex:
        switches = breakpoints.switches(expected) ^ breakpoints.switches(answer)
        if not all(is_seen_to_change_sign(one, setting) for one in switches):
            return False
    if breaks[0] != breaks[1] or not (
        signs := _as_signs(relations(*both), setting, [*points, *setting.points(2, "fine")])
    ):
        return False
    quantities = sorted(set().union(*map(names, signs.values())))
    if breaks[0] and len(quantities) > 1:  # one may have a value where the other has none
        return False
    first, second = (_renamed(one, signs) for one in both)
    cases = (dict(zip(quantities, case, strict=True)) for case in product((-1, 0, 1), repeat=len(quantities)))
    return all(setting.truth(first, case) == setting.truth(second, case) for case in cases)


def _as_signs(found: list[Node], setting: Setting, points: list[Point]) -> dict[Node, Node]:
    """Each relation as `q0 < 0` or `-q1 = 0`, where proportional ones share a q. Empty if that fails."""
    quantities: list[list[Value | None]] = []
    signs: dict[Node, Node] = {}
    for relation in found:
        values = [setting.value(minus(*relation.args), point) for point in points]
        ratios = ((at, _ratio(values, other, points)) for at, other in enumerate([*quantities, values]))
        at, ratio = next((pair for pair in ratios if pair[1]), (0, None))
        if (
            ratio is None
            or at == _MAX_DISTINCT
            or not (relation.text in ("=", "!=") or scalars.is_real(ratio))
        ):
            return {}
        quantities += [values] * (at == len(quantities))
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
    ours, theirs = (
        matrices.vector(entry for pair in pairs for entry in entries(pair[side])) for side in (0, 1)
    )
    factors = closeness.factors(theirs, ours, "scale")[:1]
    return next((one for one in factors if matrices.equal(ours, matrices.multiply(one, theirs))), None)


def _renamed(statement: Node, renamed: dict[Node, Node]) -> Node:
    return renamed.get(statement) or statement._replace(
        args=tuple(_renamed(arg, renamed) for arg in statement.args)
    )
