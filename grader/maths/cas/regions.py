"""A point in every region that some formulas cut space into, boundaries included. For the worker only.

This is a cylindrical algebraic decomposition. SymPy projects the polynomials down one variable at
a time; the points are then built back up from their roots, to many digits. SymPy has nothing
for that in several variables, and z3 does not take π, e or logarithms.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise, product

import sympy

from grader.maths.cas.to_sympy import Expr
from grader.maths.values import scalars
from grader.maths.values.roots import roots
from grader.maths.values.scalars import Scalar

MAX_DEGREE = 60
_MAX_PLACES = 40
_SPARE_DIGITS = 10


class NotAlgebraicError(Exception):
    """A variable stands inside a function such as sin or exp, or in an exponent."""


def factors(expression: Expr) -> Iterator[Expr]:
    """Pieces whose zeros hold every zero and pole, found without multiplying anything out."""
    if not expression.free_symbols or isinstance(expression, sympy.exp):
        return
    if expression.is_Mul:
        for factor in expression.args:
            yield from factors(factor)
    elif expression.is_Pow or isinstance(expression, sympy.Abs | sympy.sign):
        yield from factors(expression.args[0])
    elif (joined := sympy.together(expression)).is_Add:
        yield joined
    else:
        yield from factors(joined) if joined.is_Mul or joined.is_Pow else [joined]


class Boundaries:
    """Irreducible polynomials over the rationals that vanish wherever some expressions do."""

    def __init__(self, expressions: Iterable[Expr]) -> None:
        self.constants: dict[Expr, Expr] = {}
        """A symbol that stands in for each constant such as π or log 2."""
        self.found: set[Expr] = set()
        self.left_over: list[Expr] = []
        for piece in {piece for expression in expressions for piece in factors(expression)}:
            try:
                self.found |= self._eliminated(piece)
            except NotAlgebraicError:
                self.left_over.append(piece)

    def _eliminated(self, expression: Expr) -> set[Expr]:
        """Each root and absolute value becomes an unknown, which a resultant then removes."""
        definitions: dict[Expr, tuple[Expr, Expr]] = {}
        pieces = _irreducible(sympy.together(self._rational(expression, definitions)))
        for unknown, definition in reversed(definitions.values()):
            # A definition that splits, as t² = u² does, is taken one branch at a time.
            options = [one for one in _irreducible(sympy.together(definition)) if one.has(unknown)]
            with_unknown = {piece for piece in pieces if piece.has(unknown)}
            pieces -= with_unknown
            for piece, option in product(with_unknown, options):
                pieces |= _irreducible(sympy.resultant(piece, option, unknown))
        return pieces

    def _rational(self, node: Expr, definitions: dict[Expr, tuple[Expr, Expr]]) -> Expr:
        def inner(part: Expr) -> Expr:
            return self._rational(part, definitions)

        def unknown(key: Expr, degree: int, power: Expr) -> Expr:
            name = sympy.Symbol(f"t {len(definitions)}")
            return definitions.setdefault(key, (name, name**degree - power))[0]

        if node.is_Rational or node.is_Symbol:
            return node
        if node.is_Add or node.is_Mul:
            return node.func(*map(inner, node.args))
        if node.is_Pow and node.exp.is_Integer:
            return inner(node.base) ** node.exp
        if not node.free_symbols and node.is_finite and not (node.is_Pow and node.exp == sympy.S.Half):
            return self.constants.setdefault(node, sympy.Symbol(f"c {len(self.constants)}"))
        if node.is_Pow and node.exp.is_Rational and node.exp.q <= MAX_DEGREE:
            return unknown((node.base, node.exp.q), node.exp.q, inner(node.base)) ** node.exp.p
        if isinstance(node, sympy.Abs | sympy.sign):
            return unknown(node, 2, inner(node.args[0]) ** 2 if isinstance(node, sympy.Abs) else 1)
        if isinstance(node, sympy.Max | sympy.Min):
            a, b = node.args[0], node.func(*node.args[1:])
            return inner((a + b + sympy.Abs(a - b, evaluate=False)) / 2)
        raise NotAlgebraicError


def _irreducible(expression: Expr) -> set[Expr]:
    pieces = (piece for piece in factors(expression) if piece.free_symbols)
    return {factor for piece in pieces for factor, _ in sympy.factor_list(piece)[1]}


def region_points(
    polynomials: Boundaries, variables: Sequence[Expr], domains: Sequence[str]
) -> Iterator[tuple[dict[str, Scalar], int]]:
    """Each point, with how many of its coordinates lie on a boundary."""
    pending, levels = set(polynomials.found), []
    for at in reversed(range(len(variables))):
        variable = variables[at]
        level = sorted((one for one in pending if one.has(variable)), key=sympy.default_sort_key)
        if any(sympy.degree(one, variable) > MAX_DEGREE for one in level):
            raise OverflowError
        pending -= set(level)
        if at > 0:
            pending |= _projected(level, variable)
        order = [variable, *polynomials.constants.values(), *variables[:at]]
        levels.append([sympy.Poly(one, *order).terms() for one in level])
    levels.reverse()
    constants = [from_sympy(constant) for constant in polynomials.constants]

    def lift(values: list[Scalar], boundaries: int) -> Iterator[tuple[dict[str, Scalar], int]]:
        at = len(values)
        if at == len(variables):
            yield dict(zip(map(str, variables), values, strict=True)), boundaries
            return
        cuts = [root for terms in levels[at] for root in roots(_coefficients(terms, constants + values))]
        for value, is_cut in line_points(cuts, domains[at]):
            yield from lift([*values, value], boundaries + 1 if is_cut else boundaries)

    return lift([], 0)


def _projected(level: list[Expr], variable: Expr) -> set[Expr]:
    """Where the roots in `variable` meet each other, merge or run off to infinity."""
    projections = [sympy.resultant(a, b, variable) for a, b in combinations(level, 2)]
    for one in level:
        polynomial = sympy.Poly(one, variable)
        projections += [polynomial.LC(), polynomial.TC(), polynomial.discriminant()]
    return {factor for projection in projections for factor in _irreducible(projection)}


def _coefficients(terms: list[tuple[tuple[int, ...], Expr]], values: list[Scalar]) -> list[Scalar]:
    """Highest power first, with the other variables at `values`."""
    coefficients = [scalars.ZERO] * (terms[0][0][0] + 1)
    for (degree, *powers), number in terms:
        term = from_sympy(number)
        for value, power in zip(values, powers, strict=True):
            if power:
                term = scalars.multiply(term, scalars.power(value, Fraction(power)))
        coefficients[-1 - degree] = scalars.add(coefficients[-1 - degree], term)
    return coefficients


def from_sympy(number: Expr) -> Scalar:
    if number.is_Rational:
        return Fraction(int(number.p), int(number.q))
    context = scalars.context()
    parts = number.evalf(context.dps + _SPARE_DIGITS).as_real_imag()
    return scalars.tidy(context.mpc(*(context.mpf(str(part)) for part in parts)))


def line_points(cuts: list[Scalar], domain: str) -> list[tuple[Scalar, bool]]:
    """The cuts, marked True, and a plain number in each gap that they leave."""
    distinct: list[Scalar] = []
    for cut in map(scalars.snapped, cuts):
        is_in_domain = domain == "complex" or scalars.is_real(cut)
        if is_in_domain and not any(scalars.close(cut, old) for old in distinct):
            distinct.append(cut)
    if domain == "complex":
        beyond = scalars.floor(max([scalars.ZERO, *map(abs, distinct)], key=scalars.by_value))
        return [(scalars.add(beyond, Fraction(2)), False), *((cut, True) for cut in distinct)]
    if domain in ("positive", "natural"):
        distinct = [scalars.ZERO, *(cut for cut in distinct if cut > 0)]
    ordered = sorted(distinct, key=scalars.by_value) or [scalars.ZERO]
    gaps = [
        scalars.floor(ordered[-1]) + 1,
        *(_between(*pair) for pair in pairwise(ordered)),
        scalars.floor(ordered[0]) - 1,
    ]
    points = [*((gap, False) for gap in gaps), *((cut, True) for cut in distinct)]
    if domain in ("integer", "natural"):
        wholes = {scalars.floor(cut) + step for cut in ordered for step in (-1, 0, 1)}
        points = [(whole, False) for whole in sorted(wholes)]
    return [point for point in points if domain not in ("positive", "natural") or point[0] > 0]


def _between(low: Scalar, high: Scalar) -> Scalar:
    """A short decimal strictly between, which makes a readable counterexample."""
    middle = scalars.divide(scalars.add(low, high), Fraction(2))
    for places in range(_MAX_PLACES):
        shift = Fraction(10**places)
        short = scalars.divide(scalars.floor(scalars.multiply(middle, shift)), shift)
        if scalars.compare(low, short) < 0:
            return short
    return middle
