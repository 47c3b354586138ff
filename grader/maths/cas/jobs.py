"""What the worker can be asked. Each job is first `given` the symbols, the domain and the assumptions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

import sympy

from grader.maths.cas import regions
from grader.maths.cas.checkers import call_checker as call_checker
from grader.maths.cas.to_sympy import Expr, to_sympy
from grader.maths.compare import breakpoints
from grader.maths.compare.expressions import is_seen_to_change_sign
from grader.maths.compare.setting import SAME, UNDECIDED, Comparison, Setting
from grader.maths.compare.statements import refute, relations
from grader.maths.compare.trial import start_trial
from grader.maths.symbols import Symbol
from grader.maths.tree import Node, from_json, functions_in, has, is_equation, minus, varies, walk
from grader.maths.values import scalars
from grader.maths.values.evaluate import Point

MAX_REGIONS = 20_000
_PERIODS = 8
_MORE_STEPS = 10  # times a comparison's own budget, since the clock also bounds a job
_LINES = 6  # along which equations that are not algebraic are solved, in more than one variable


def _setting(given: Sequence[Any], *trees: Node) -> Setting:
    symbols, domain, assume = given
    declared = [Symbol(name, tuple(shape), (), *rest) for name, shape, _, *rest in symbols]
    setting = Setting(trees, declared, domain, [from_json(one) for one in assume])
    setting.evaluator.steps_left *= _MORE_STEPS
    return setting


def _symbols(setting: Setting) -> dict[str, Expr]:
    """With no assumptions, so that SymPy tidies away nothing that marks a boundary."""
    return {symbol.name: sympy.Symbol(symbol.name) for symbol in setting.symbols}


def is_zero(given: Sequence[Any], data: Sequence[Any]) -> bool:
    tree = from_json(data)
    setting = _setting(given, tree)
    symbols = {}
    for name in _symbols(setting):
        domain = setting.domain_of(name)
        fact = {"natural": "positive", "symmetric": "real"}.get(domain, domain)
        symbols[name] = sympy.Symbol(name, **{fact: True})
    return setting.is_scalar and sympy.simplify(to_sympy(tree, symbols)) == 0


def are_irreducible(given: Sequence[Any], data: Sequence[Any]) -> bool:
    """Whether no polynomial among these has a factor over the rationals, a whole number included."""
    trees = [from_json(one) for one in data]
    symbols = _symbols(_setting(given, *trees))
    for tree in trees:
        expression = sympy.expand(to_sympy(tree, symbols))
        content, found = sympy.factor_list(sympy.numer(sympy.together(expression)))
        has_whole_factor = content.is_Integer and abs(content) > 1 and expression.is_Add
        if has_whole_factor or sum(count for _, count in found) > 1:
            return False
    return True


def denominator_degrees(given: Sequence[Any], data: Sequence[Any], variable: str) -> list[int | None]:
    """For each term r/p^k, with p irreducible and r of lower degree, the degree of p.

    0 for a polynomial, and None for any other term. A term is never divided out, since SymPy would cancel it.
    """
    quotients = [(from_json(above), from_json(below)) for above, below in data]
    symbols = _symbols(_setting(given, *(part for quotient in quotients for part in quotient)))
    return [
        _degree_of_denominator(to_sympy(above, symbols), to_sympy(below, symbols), symbols[variable])
        for above, below in quotients
    ]


def _degree_of_denominator(top: Expr, bottom: Expr, x: Expr) -> int | None:
    if not (top.is_polynomial(x) and bottom.is_polynomial(x)):
        return None
    _, factors = sympy.factor_list(bottom, x, extension=True if bottom.has(sympy.I) else None)
    distinct = {sympy.monic(factor, x) for factor, _ in factors if factor.has(x)}
    if not distinct:
        return 0
    degree = int(sympy.degree(distinct.pop(), x))
    return degree if not distinct and sympy.degree(top, x) < degree else None


def compare_regions(
    given: Sequence[Any], first: Any, second: Any, breaks: Sequence[Any], up_to: str, variable: str
) -> Comparison:
    """Compares two expressions in every region that their boundaries make."""
    expected, answer = from_json(first), from_json(second)
    setting = _setting(given, expected, answer)
    trial = start_trial(expected, answer, setting, up_to, variable)
    boundaries = [from_json(one) for one in breaks]
    is_out_of_sight = not all(is_seen_to_change_sign(one, setting) for one in boundaries)
    probes = _Probes(setting, boundaries, is_complex=False, solve_the_rest=is_out_of_sight)
    if found := trial.refute(point for point, _ in probes) or trial.doubt:
        return found
    # A boundary that only one side has, and that was neither seen nor solved for, may hide a region.
    unshared = breakpoints.rule_changes(expected) ^ breakpoints.rule_changes(answer)
    is_hidden = any(one in unshared and not is_seen_to_change_sign(one, setting) for one in boundaries)
    return UNDECIDED if is_hidden and probes.unsolved else SAME


def compare_solutions(given: Sequence[Any], first: Any, second: Any) -> Comparison:
    """Compares two statements in every region that their relations make."""
    expected, answer = from_json(first), from_json(second)
    setting = _setting(given, expected, answer)
    found = relations(expected, answer)
    is_algebraic = all(map(_is_algebraic, found))
    if setting.is_complex and is_algebraic and setting.domain == "real":
        setting.domain = "complex"
    elif setting.domain == "complex" and not is_algebraic and not setting.mentions_i:
        setting.domain, setting.is_complex = "real", False
    boundaries = [minus(*one.args) for one in found]
    both = Node("and", (expected, answer))
    boundaries += sorted(breakpoints.boundaries(both) | breakpoints.poles(both))
    probes = _Probes(setting, boundaries, is_complex=is_algebraic, solve_the_rest=True)
    is_one_equation = is_equation(expected) and is_equation(answer)
    has_solutions = False
    for point, on_boundaries in probes:
        has_solutions = has_solutions or bool(setting.truth(expected, point))
        # v = d/t and d = vt part only at d = t = 0, which is a gap in a curve and no lost solution.
        is_a_gap = is_one_equation and on_boundaries > 1
        if refuted := refute(expected, answer, setting, [point], undefined_is_false=not is_a_gap):
            return refuted
    is_about_roots = is_algebraic and is_one_equation and varies(expected) and varies(answer)
    if is_about_roots and not has_solutions and setting.domain == "real":
        # x² + 1 = 0 and x² + 2 = 0 have the same real solutions, none, but few would accept one for the other.
        symbols, _, assume = given
        with_complex_roots = compare_solutions((symbols, "complex", assume), first, second)
        return SAME if with_complex_roots.same else Comparison(None, "Neither equation has a real solution.")
    is_system = len(setting.symbols) > 1 and (has(expected, "and") or has(answer, "and"))
    is_sure = not probes.unsolved and not (probes.polynomials.left_over and is_system)
    return SAME if is_sure and (is_algebraic or not setting.mentions_i) else UNDECIDED


def _is_algebraic(relation: Node) -> bool:
    """Whether it can be about complex numbers. Order and absolute values cannot, nor 2^x = 4 as it is taught."""
    if relation.text not in ("=", "!=") or functions_in(relation) - {"sqrt"}:
        return False
    return not any(part.op == "pow" and varies(part.args[1]) for part in walk(relation))


class _Probes:
    """Allowed points in each region, with how many boundaries each lies on."""

    def __init__(
        self, setting: Setting, boundaries: list[Node], *, is_complex: bool, solve_the_rest: bool
    ) -> None:
        self.setting, self.symbols, self.solve_the_rest = setting, _symbols(setting), solve_the_rest
        boundaries = boundaries + [minus(*one.args) for one in relations(*setting.assume)]
        self.expressions = [to_sympy(one, self.symbols) for one in boundaries]
        self.polynomials = regions.Boundaries(self.expressions)
        self.unsolved = set(self.polynomials.left_over)
        self.domains = {name: setting.domain_of(name) for name in self.symbols}
        if not is_complex:
            self.domains = {name: one.replace("complex", "real") for name, one in self.domains.items()}

    def __iter__(self) -> Iterator[tuple[Point, int]]:
        return (probe for probe in self._all() if self.setting.allows(probe[0]))

    def _all(self) -> Iterator[tuple[Point, int]]:
        # The variable of lowest degree is projected first, which keeps the resultants small.
        def degree(name: str) -> int:
            degrees = (int(sympy.degree(one, self.symbols[name])) for one in self.polynomials.found)
            return max(degrees, default=0)

        order = sorted(self.symbols, key=degree, reverse=True)
        points = regions.region_points(
            self.polynomials, [self.symbols[name] for name in order], [self.domains[name] for name in order]
        )
        yield from islice(points, MAX_REGIONS)
        if next(points, None):
            raise OverflowError
        if self.polynomials.left_over and self.solve_the_rest:
            for base in self.setting.points(1 if len(order) == 1 else _LINES):
                for name in order:
                    yield from self._along(name, base)

    def _along(self, name: str, base: Point) -> Iterator[tuple[Point, int]]:
        """Points on the line through `base` on which only `name` changes."""
        moving = sympy.Symbol(name, real=True)
        fixed = {
            symbol: moving if other == name else _exact(base[other]) for other, symbol in self.symbols.items()
        }
        fixed |= {stand_in: value for value, stand_in in self.polynomials.constants.items()}
        cuts: list[scalars.Scalar] = []
        # Polynomials come first, so that periodic zeros can be taken on each side of theirs.
        for pieces in (self.polynomials.found, self.polynomials.left_over):
            centres = [_exact(cut) for cut in (scalars.ZERO, *cuts)]
            for piece in sorted(pieces, key=sympy.default_sort_key):
                if not piece.has(self.symbols[name]):
                    continue
                zeros = _zeros(sympy.solveset(piece.xreplace(fixed), moving, sympy.S.Reals), centres)
                if zeros is not None:
                    self.unsolved.discard(piece)
                    cuts += map(regions.from_sympy, zeros)
        for value, is_cut in regions.line_points(cuts, self.domains[name]):
            yield {**base, name: value}, is_cut


def _exact(value: scalars.Scalar) -> Expr:
    fraction = value if scalars.is_exact(value) else Fraction(float(value.real))
    return sympy.Rational(fraction.numerator, fraction.denominator)


def _zeros(solutions: Expr, centres: list[Expr]) -> list[Expr] | None:
    """Every member, or a few periods of them round each centre; None if SymPy could not solve it."""
    if solutions.is_FiniteSet or solutions is sympy.S.EmptySet:
        return list(solutions)
    if isinstance(solutions, sympy.ImageSet) and solutions.base_sets == (sympy.S.Integers,):
        start, period = solutions.lamda(0), solutions.lamda(1) - solutions.lamda(0)
        middles = {int(sympy.re((centre - start) / period)) for centre in centres}
        turns = {middle + turn for middle in middles for turn in range(-_PERIODS, _PERIODS + 1)}
        return [solutions.lamda(turn) for turn in sorted(turns)]
    if isinstance(solutions, sympy.Union):
        parts = [_zeros(part, centres) for part in solutions.args]
        return None if None in parts else [zero for part in parts for zero in part or ()]
    if isinstance(solutions, sympy.Complement):
        return _zeros(solutions.args[0], centres)
    if isinstance(solutions, sympy.Intersection):
        found = (_zeros(part, centres) for part in solutions.args)
        return next((zeros for zeros in found if zeros is not None), None)
    return None
