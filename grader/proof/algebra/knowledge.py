"""What a proof has established so far, and whether a further statement follows from it.

A statement follows if it has a certificate at the smallest sizes and at the next. Where the second
would take too long, examples of the larger sizes must fail to refute it instead.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import NamedTuple

from sympy import QQ

from grader.maths.exceptions import MathsError, TooLargeError, UndefinedError
from grader.maths.symbols import Symbol, greek_name
from grader.maths.tree import Node, call, is_call, names, num, substitute, sym, walk
from grader.proof.algebra.entrywise import OUTCOME, EntrywiseModel, FreeIndexError
from grader.proof.algebra.equations import Fact, Sources
from grader.proof.algebra.polynomial_claims import Clause, clauses, sides
from grader.proof.algebra.polynomial_matrices import Table
from grader.proof.algebra.polynomials import Budget, Poly
from grader.proof.algebra.premises import Instance, Premises, holds
from grader.proof.algebra.prover import Prover, facts_of
from grader.proof.task import UnclearError, is_equation, relation

MAX_STEPS = 3_000_000  # for a whole proof
_STEPS = (200_000, 20_000)  # for one statement, at each size
_SPREAD = [QQ(above, 997) for above in range(1, 997)]  # below 1, so that log(1 - p) has a value


class Known(NamedTuple):
    statement: Node
    line: int
    """0 for a hypothesis."""
    rests_on: frozenset["Known"] = frozenset()
    """The hypotheses behind a line, however many steps back."""


class _World:
    """The statements written out at one choice of sizes."""

    def __init__(self, model: EntrywiseModel) -> None:
        self.model = model
        self._written: dict[Node, tuple[list[Clause], list[Poly]]] = {}

    def written(self, statement: Node) -> tuple[list[Clause], list[Poly]]:
        """Its clauses, and what is evidently not negative in it."""
        if statement not in self._written:
            algebra = self.model.algebra
            algebra.evident = []
            found = clauses(self.model, statement, {})
            self._written[statement] = found, list(dict.fromkeys(algebra.evident))
        return self._written[statement]

    def squares(self, statement: Node, sources: Sources) -> list[Fact]:
        cleared = map(self.model.algebra.cleared, self.written(statement)[1])
        return [Fact(poly, ">=", sources) for poly in cleared if not poly.is_ground]

    def facts(self, known: Sequence[Known], *, with_squares: bool) -> Iterator[Fact]:
        for one in known:
            with suppress(MathsError):  # a fact that is too large to write out is left unused
                for statement in (one.statement, *self._consequences(one.statement)):
                    yield from facts_of(self.model.algebra, self.written(statement)[0], frozenset([one]))
                yield from self.squares(one.statement, frozenset([one])) if with_squares else ()

    def _consequences(self, statement: Node) -> Iterator[Node]:
        """For square matrices, AB = I gives BA = I and det A ≠ 0. Their certificates are too long to find.

        So are those that square an equation between roots.
        """
        match statement:
            case Node("rel", pair, "=") if any(is_call(side, "norm", "sqrt", "abs") for side in pair):
                yield statement._replace(args=tuple(Node("pow", (side, num(2))) for side in pair))
            case Node("rel", (Node("mul", (left, right)), Node("sym", _, "I")), "="):
                height, width = self.model.value(left, {}).shape
                if height == width:
                    yield relation(Node("mul", (right, left)), "=", sym("I"))
                    yield from (relation(call("det", one), "!=", num(0)) for one in (left, right))


class Knowledge:
    """Its methods raise MathsError for a statement that has no meaning, or is too large."""

    def __init__(self, setting: Premises) -> None:
        self.setting = setting
        self.budget = Budget(MAX_STEPS)
        self.symbols: dict[str, Symbol] = dict(setting.symbols)
        self.known = [Known(one, 0) for one in setting.hypotheses]
        self._has_outgrown = False
        self._samples: dict[Node, list[Table]] = {}
        self._worlds: dict[int, _World] = {}

    @contextmanager
    def world(self, level: int = 0) -> Iterator[_World]:
        """With a budget for one statement."""
        budget = Budget(_STEPS[level], self.budget)
        if level not in self._worlds:
            self._worlds[level] = _World(self.setting.model(self.setting.sizes[level], budget, self.symbols))
        self._worlds[level].model.algebra.budget = budget
        yield self._worlds[level]

    def value(self, expression: Node) -> Table:
        """At the smallest sizes."""
        with self.world() as world:
            return _with_indices_at_one(world.model, expression).map(world.model.algebra.with_roots_squared)

    def sample(self, expression: Node) -> list[Table]:
        """Its value at two points that are special in no way, and that need not meet the hypotheses."""
        if expression not in self._samples:
            points = (Instance(self.setting.sizes[0], {}, seed, _SPREAD) for seed in (0, 1))
            models = (
                self.setting.at(point, Budget(_STEPS[0], self.budget), self.symbols) for point in points
            )
            self._samples[expression] = [_with_indices_at_one(model, expression) for model in models]
        return self._samples[expression]

    def clauses(self, statement: Node) -> list[Clause]:
        with self.world() as world:
            return world.written(statement)[0]

    def is_identity(self, statement: Node) -> bool:
        """Whether its sides are equal with no hypothesis but the definitions."""
        return not any(case.poly for clause in self.clauses(statement) for case in clause)

    def learn(self, statement: Node, line: int, used: Collection[Known]) -> Known:
        behind = frozenset().union(*(one.rests_on if one.line else {one} for one in used))
        self.known.append(Known(statement, line, behind))
        return self.known[-1]

    def certificate(
        self,
        statement: Node,
        known: Sequence[Known],
        *,
        level: int = 0,
        is_thorough: bool = True,
        is_unaided: bool = False,
    ) -> set[Known] | None:
        """Which of `known` it follows from at one size. Unless `is_unaided`, its own squares help."""
        with self.world(level) as world:
            wanted = world.written(statement)[0]
            if all(len(clause) == 1 and clause[0].poly.is_ground for clause in wanted):
                return set() if all(clause[0].holds() for clause in wanted) else None
            is_about_order = not is_equation(statement)
            with suppress(TooLargeError):
                facts = list(world.facts(known[::-1], with_squares=is_about_order))  # the latest first
                if not is_unaided and (is_about_order or is_thorough):
                    facts += world.squares(statement, Sources())
                facts = list({(fact.poly, fact.sign): fact for fact in reversed(facts)}.values())[::-1]
                used = Prover(world.model.algebra, facts, is_thorough=is_thorough).certify(wanted)
                return None if used is None else {one for one in known if one in used}
        return None

    def follows(
        self, statement: Node, known: Sequence[Known], *, is_thorough: bool = True
    ) -> set[Known] | None:
        """Which of `known` it follows from, or None if that was not shown."""
        used = self.certificate(statement, known, is_thorough=is_thorough)
        if used is None or len(self.setting.sizes) == 1:
            return used
        written_out = substitute(statement, self.setting.definitions)
        # A formula in n itself, such as a sum of n numbers, can agree at two sizes by chance.
        counts_on_size = bool(names(written_out) & set(self.setting.size_names))
        try:
            needed = [one for one in known if one in used]
            if (
                not self._has_outgrown
                and self.certificate(statement, needed, level=1, is_thorough=is_thorough) is not None
            ):
                return None if counts_on_size and self._is_refuted(statement, (2,)) else used
        except TooLargeError:  # as with the inverse of a product. Later lines are likely to be as large.
            self._has_outgrown = bool(self.setting.examples(1))
        was_tried = any(self._truth(statement, one) for one in self.setting.examples(1))
        return used if was_tried and not self._is_refuted(statement, (1, 2)) else None

    def is_contradictory(self) -> bool:
        """Whether what is known shows that a number, of which nothing is known, is zero."""
        return self.certificate(relation(sym("any number 0"), "=", num(0)), self.known) is not None

    def _truth(self, statement: Node, example: Instance) -> bool | None:
        """None where it has no value."""
        with suppress(UndefinedError, UnclearError):
            return holds(self.setting.at(example, Budget(_STEPS[0], self.budget), self.symbols), statement)
        return None

    def _is_refuted(self, statement: Node, levels: Sequence[int]) -> bool:
        return any(
            self._truth(statement, one) is False for level in levels for one in self.setting.examples(level)
        )

    def seems_true(self, statement: Node) -> bool:
        """Whether it holds in the smallest examples. That is a guide, and never a proof."""
        return {self._truth(statement, one) for one in self.setting.examples(0)} - {None} == {True}

    def counterexample(self, statement: Node, freed: Collection[str] = ()) -> str:
        """A sentence that gives one, or nothing if none is found. The `freed` symbols need not meet the hypotheses."""
        for example in self._examples_for(statement):
            if freed:
                example = example._replace(
                    values={key: one for key, one in example.values.items() if key[0] not in freed}
                )
            if self._truth(statement, example) is False:
                return self._described(statement, example)
        return ""

    def _examples_for(self, statement: Node) -> Iterator[Instance]:
        yield from self.setting.examples(0)
        if statement.op == "rel" and statement.text in ("<", ">", "!="):  # the case of equality
            yield from filter(None, [self.setting.example(0, 0, [statement._replace(text="=")])])
            for name in sorted(names(statement) & self.setting.symbols.keys()):
                yield from filter(None, [self.setting.example(0, 0, [relation(sym(name), "=", num(0))])])
        for level in range(1, len(self.setting.sizes)):
            yield from self.setting.examples(level)
        if statement.op == "rel" and statement.text in ("<", "<=", ">", ">="):
            opposite = statement._replace(text=">" if "<" in statement.text else "<")
            yield from filter(None, [self.setting.example(0, 0, [opposite])])

    def _described(self, statement: Node, example: Instance) -> str:
        model = self.setting.at(example, self.budget, self.symbols)
        values = []
        for name in sorted(names(statement) & (self.symbols.keys() | example.sizes.keys())):
            symbol = self.symbols.get(name, Symbol(name))
            index = sym(OUTCOME if symbol.domain == "random" else "i")
            is_member = any(part.op == "index" and part.args[0] == sym(name) for part in walk(statement))
            shown = sym(name)
            if symbol.domain == "random":
                shown = Node("over", (shown, index), "rows")
            elif symbol.family and is_member:
                shown = Node("over", (Node("index", (shown, index)), index), "rows")
            note = " (equally likely)" if symbol.domain == "random" else ""
            with suppress(MathsError):
                if symbol.domain != "identity":
                    values.append(f"{greek_name(name.split()[0])} = {_shown(model.value(shown, {}))}{note}")
        place = f"At {', '.join(values)}," if values else "Here"
        with suppress(MathsError):
            if statement.op == "rel":
                left, right = sides(model, statement.args[0], statement.args[1], {})
                return f"{place} the left side is {_shown(left)} and the right side is {_shown(right)}."
        return f"{place} it does not hold."


def _with_indices_at_one(model: EntrywiseModel, expression: Node) -> Table:
    bound: dict[str, Table] = {}
    while True:
        try:
            return model.value(expression, bound)
        except FreeIndexError as free:
            bound[free.name] = model.number(1)


def _shown(value: Table) -> str:
    def number(entry: Poly) -> str:
        exact = Fraction(entry.LC.numerator, entry.LC.denominator)
        near = exact.limit_denominator(10_000)
        return str(near) if abs(near - exact) < 1e-20 else f"{float(exact):.4g}"

    rows = [", ".join(map(number, row)) for row in value.rows]
    if value.is_scalar:
        return rows[0]
    return "[" + ", ".join(row if value.shape[1] == 1 else f"[{row}]" for row in rows) + "]"
