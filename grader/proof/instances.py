"""Exact, repeatable examples of each situation in a plan."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

from grader.maths.exceptions import MathsError
from grader.maths.symbols import Symbol
from grader.maths.tree import Node, branches, walk
from grader.maths.values import matrices
from grader.maths.values.matrices import Value
from grader.maths.values.sampling import points
from grader.proof.dots import written_out
from grader.proof.informal import Informal
from grader.proof.plan import Plan, PlanError

TIED = 3
"""The seed at which a `descending` draw repeats its largest value."""


class Instance(NamedTuple):
    point: dict[str, Value]
    size: int
    seed: int
    case: int
    """Which sign of a ± in the situation it takes."""


def _reflection(size: int, random: Random) -> Value:
    normal = matrices.vector(
        Fraction(one * random.choice((1, -1))) for one in random.sample(range(1, size + 4), size)
    )
    outer = matrices.multiply(normal, matrices.transpose(normal))
    return matrices.subtract(matrices.identity(size), matrices.divide(outer, matrices.trace(outer) / 2))


def _orthogonal(size: int, random: Random, seed: int) -> Value:
    if size == 2 and not seed:  # small numbers, for a counterexample that can be checked by hand
        return matrices.matrix([Fraction(one, 5) for one in row] for row in ((3, -4), (4, 3)))
    rows = matrices.rows_of(_reflection(size, random))
    return matrices.matrix([*rows[1:], rows[0]])  # a reflection alone is symmetric, which hides a lost ᵀ


def _unit(size: int, random: Random, seed: int) -> Value:
    return matrices.vector(matrices.rows_of(_reflection(size, random))[0])


def _descending(size: int, random: Random, seed: int) -> Value:
    values = sorted(random.sample(range(2, 40 if seed else 9 + size), size), reverse=True)
    values[1:2] = values[:1] if seed == TIED else values[1:2]
    return matrices.vector(Fraction(value, 1 + 6 * (seed == 2)) * (1 if seed else 25) for value in values)


DRAWS: dict[str, Callable[[int, Random, int], Value]] = {
    "orthogonal": _orthogonal,
    "unit": _unit,
    "descending": _descending,
    "index": lambda size, random, seed: Fraction(size if seed < 2 else 2 + seed % (size - 1)),
    "correlation": lambda size, random, seed: Fraction(random.randint(1, 9), 10) * (-1) ** seed,
}


def size_name(plan: Plan) -> str:
    """The name of the size that varies, which dots and free subscripts run up to."""
    sizes = (size for symbol in plan.symbols for size in (*symbol.shape, symbol.family))
    return next((size for size in sizes if isinstance(size, str)), "")


@lru_cache(maxsize=2048)
def instances(plan: Plan, stage: int, size: int, seed: int) -> tuple[Instance, ...]:
    """One example of the situation at `stage` for each of its cases."""
    lets = {name: value for situation in plan.situations[: stage + 1] for name, value in situation.lets}
    cases = max((len(branches(value)) for value in lets.values() if isinstance(value, Node)), default=1)
    return tuple(_Builder(plan, lets, size, seed, case).instance() for case in range(cases))


class _Builder:
    def __init__(self, plan: Plan, lets: dict[str, Node | str], size: int, seed: int, case: int) -> None:
        self.plan, self.lets, self.size, self.seed, self.case = plan, lets, size, seed, case
        named = {
            one for symbol in plan.symbols for one in (*symbol.shape, symbol.family) if isinstance(one, str)
        }
        self.sizes = {
            name: size + at for at, name in enumerate(sorted(named, key=lambda n: (n != size_name(plan), n)))
        }
        self.symbols = {symbol.name: self.sized(symbol) for symbol in plan.symbols}
        drawn = [symbol for symbol in self.symbols.values() if symbol.name not in lets or symbol.family]
        self.point = next(
            islice(points([s for s in drawn if not s.function], plan.domain, seed), bool(seed), None)
        )
        self.point |= {name: Fraction(size) for name, size in self.sizes.items()}
        self.done: set[str] = set()

    def sized(self, symbol: Symbol) -> Symbol:
        family, *shape = (
            self.sizes[one] if isinstance(one, str) else one for one in (symbol.family, *symbol.shape)
        )
        return symbol._replace(shape=tuple(shape), family=family)

    def instance(self) -> Instance:
        for name in self.lets:
            self.settle(name, ())
        for name in self.lets.keys() - self.symbols.keys():
            self.point.pop(name, None)  # the author's own helper, which students cannot name
        return Instance(self.point, self.size, self.seed, self.case)

    def settle(self, name: str, waiting: tuple[str, ...]) -> None:
        if name in waiting:
            raise PlanError(f"`{name}` is defined in terms of itself")
        if name in self.done or name not in self.lets:
            return
        value = self.lets[name]
        for needed in self.needs(value) if isinstance(value, Node) else ():
            self.settle(needed, (*waiting, name))
        try:
            self.point |= self.values(name, value)
        except MathsError as error:
            raise PlanError(f"`{name}` has no value: {error}") from error
        self.done.add(name)

    def needs(self, node: Node) -> list[str]:
        if node.op == "index" and f"{node.args[0].text}_i" in self.lets:
            return [f"{node.args[0].text}_i", *(part.text for place in node.args[1:] for part in walk(place))]
        return [node.text] if node.op == "sym" else [name for arg in node.args for name in self.needs(arg)]

    def values(self, name: str, value: Node | str) -> dict[str, Value]:
        symbol = self.symbols.get(name) or self.symbols.get(name.removesuffix("_i")) or Symbol(name)
        count = int(symbol.family) if name != symbol.name else 0
        members = [f"{symbol.name}_{at + 1}" for at in range(count)]
        if isinstance(value, str):
            size = count or int((*symbol.shape, self.size)[0])
            drawn = DRAWS[value](size, Random(f"{name} {self.seed}"), self.seed)
            return dict(zip(members, matrices.entries(drawn), strict=False)) or {name: drawn}
        options = branches(written_out(value, size_name(self.plan), self.size))
        formula = options[self.case % len(options)]
        each = {
            key: Informal().value(formula, self.point | {"i": Fraction(at + 1)})
            for at, key in enumerate(members)
        }
        return each or {name: Informal().value(formula, self.point)}
