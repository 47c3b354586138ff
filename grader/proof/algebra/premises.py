"""What a task's hypotheses settle before any proof is read: definitions, sizes and examples."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import permutations
from random import Random
from typing import NamedTuple

from sympy import QQ

from grader.maths.exceptions import MathsError, UndefinedError
from grader.maths.symbols import Symbol
from grader.maths.tree import Node, branches, counts, links, names, num, substitute, sym, walk
from grader.proof.algebra import example_search
from grader.proof.algebra.entrywise import OUTCOME, EntrywiseModel
from grader.proof.algebra.polynomial_claims import Case, clauses, needs, open_cases
from grader.proof.algebra.polynomials import Budget, Key, Polynomials, Rational
from grader.proof.task import ProofTask, differentiated, is_equation, relation

Sizes = dict[str, int]

_SPARE_VARIABLES = 24  # for reciprocals, roots and a student's own symbols
_SMALLEST, _LARGEST = 2, 5
_EXAMPLES = 4  # of each size
_STEPS = 200_000  # to write the hypotheses out once
_BOUNDS = {"positive": (">", num(0)), "natural": (">=", num(1))}


class Instance(NamedTuple):
    sizes: Mapping[str, int]
    values: dict[Key, Rational]
    seed: int
    others: Sequence[Rational] = example_search.WHOLE

    def value(self, key: Key) -> Rational:
        """A variable that no hypothesis mentions takes any of `others`."""
        if key not in self.values:
            self.values[key] = QQ.one * Random(f"{self.seed} {key}").choice(self.others)
        return self.values[key]


def parts(statement: Node) -> list[Node]:
    """The statements that `and` and a chain of signs join."""
    if statement.op == "and":
        return [part for one in statement.args for part in parts(one)]
    return [relation(*link) for link in links(statement)] if statement.op == "rel" else [statement]


def definition(name: Node, body: Node) -> tuple[str, Node] | None:
    """`a = …` or `a_i = …` as the name and the value of `a`, if the body does not use the name."""
    head, *indices = name.args if name.op == "index" else (name,)
    if any(one.op != "sym" for one in (head, *indices)) or head.text in names(body):
        return None
    for index in reversed(indices):
        body = Node("over", (body, index), "rows")
    return head.text, body


class Premises:
    """Raises MathsError if a hypothesis has no meaning, and UndefinedError if they plainly cannot all hold."""

    def __init__(self, task: ProofTask) -> None:
        self.task = task
        self.symbols = {symbol.name: symbol for symbol in task.symbols}
        self.size_names = _size_names(task)
        self.definitions: dict[str, Node] = {}
        self.hypotheses: list[Node] = []
        for statement in [part for one in task.assume for part in parts(one)]:
            if not self._defines(statement):
                self.hypotheses.append(statement)
        self.hypotheses += self._from_domains()
        # The question would make no sense if its own denominators were zero.
        self.hypotheses += dict.fromkeys(one for tree in (*task.assume, task.goal) for one in needs(tree))
        self.sizes = self._choose_sizes()
        self._examples: dict[int, list[Instance]] = {}

    def _defines(self, statement: Node) -> bool:
        found = definition(*statement.args) if is_equation(statement) else None
        if found is None or found[0] in self.definitions or found[0] in self.size_names:
            return False
        name, body = found[0], substitute(found[1], self.definitions)
        symbol = self.symbols.get(name, Symbol(name))
        is_free = sym(name) in differentiated([*self.task.assume, self.task.goal])
        if is_free or symbol.family or symbol.domain in ("symmetric", "identity") or name in names(body):
            return False
        if not names(body) or any(part.op in ("pm", "mp") for part in walk(body)):
            return False  # x = 2 is an equation to work with, like any other in a system
        self.definitions = {old: substitute(tree, {name: body}) for old, tree in self.definitions.items()}
        self.definitions[name] = body
        return True

    def _from_domains(self) -> Iterator[Node]:
        for symbol in self.task.symbols:
            if symbol.domain in _BOUNDS and symbol.name not in self.size_names:
                indices = [sym(index) for index in "ijk"[: len(symbol.shape) + bool(symbol.family)]]
                entry = Node("index", (sym(symbol.name), *indices)) if indices else sym(symbol.name)
                yield relation(entry, *_BOUNDS[symbol.domain])

    def _choose_sizes(self) -> list[Sizes]:
        """The three smallest that the hypotheses allow. Sizes differ, so that a misfit shows."""

        for smallest in range(_SMALLEST, _LARGEST + 1):
            descending = [min(smallest + at, _LARGEST + 1) for at in range(len(self.size_names))][::-1]
            for order in list(permutations(descending))[:6]:
                sizes = {**dict(zip(self.size_names, order, strict=True)), OUTCOME: smallest + 1}
                if self._allows(sizes):
                    break
            else:
                continue
            larger = [{name: size + more for name, size in sizes.items()} for more in (1, 2)]
            is_sized = self.size_names or any(one.domain == "random" for one in self.task.symbols)
            return [sizes, *larger] if is_sized else [sizes]
        raise UndefinedError("The hypotheses cannot all hold")

    def _allows(self, sizes: Sizes) -> bool:
        with suppress(UndefinedError):
            model = self.model(sizes, Budget(_STEPS))
            found = [clause for one in self.hypotheses for clause in clauses(model, one, {})]
            return all(any(not case.poly.is_ground or case.holds() for case in clause) for clause in found)
        return False

    def model(
        self, sizes: Sizes, budget: Budget, symbols: Mapping[str, Symbol] | None = None
    ) -> EntrywiseModel:
        """Each entry of each symbol as a variable."""
        count = _SPARE_VARIABLES + sum(
            _entries(one, sizes) for one in self.task.symbols if one.name not in self.definitions
        )
        algebra = Polynomials(count + -count % 16, budget)  # few different rings, as each is slow to make
        model = EntrywiseModel(symbols or self.symbols, self.definitions, sizes, algebra)
        for statement in self.hypotheses:
            if statement.text in (">", ">=", "<", "<=") and any(side.op == "num" for side in statement.args):
                for case, *_ in clauses(model, statement, {}):
                    if case.poly in algebra.ring.gens:
                        algebra.nonnegative.add(at := algebra.ring.gens.index(case.poly))
                        algebra.positive.update([at] if case.sign == ">" else [])
        return model

    def at(
        self, example: Instance, budget: Budget, symbols: Mapping[str, Symbol] | None = None
    ) -> EntrywiseModel:
        """Each entry of each symbol as a number."""
        algebra = Polynomials(1, budget, example.value)
        return EntrywiseModel(symbols or self.symbols, self.definitions, example.sizes, algebra)

    def examples(self, level: int) -> list[Instance]:
        """Some in which the hypotheses hold, at one of `sizes`. There may be none."""
        if level not in self._examples:
            is_hard = level == 2 and any(map(is_equation, self.hypotheses))
            found = (self.example(level, seed) for seed in range(0 if is_hard else _EXAMPLES))
            self._examples[level] = [one for one in found if one]
        return self._examples[level]

    def example(self, level: int, seed: int, extra: Sequence[Node] = ()) -> Instance | None:
        """One in which `extra` holds too. The first of the task's choices guides the search."""
        random = Random(seed)
        signed = [one for choice in self.task.choices[:1] for one in branches(choice)]
        guides = [signed[seed % len(signed)]] if signed else []
        with suppress(MathsError):
            model = self.model(self.sizes[level], Budget(_STEPS))
            found = [
                clause for one in (*self.hypotheses, *guides, *extra) for clause in clauses(model, one, {})
            ]
            cases = [random.choice(one) for one in map(open_cases, found) if one]
            for at, square in model.algebra.roots.items():
                if any(one.poly.degree(at) > 0 and one.sign == "=" for one in cases):
                    cases += [Case(model.ring.gens[at] ** 2 - square, "="), Case(model.ring.gens[at], ">=")]
            values = example_search.search(cases, random)
            if values is not None:
                places = model.algebra.places
                example = Instance(
                    model.sizes, {key: QQ(1) * values[at] for key, at in places.items() if at in values}, seed
                )
                return example if self._is_sound(example, extra) else None
        return None

    def _is_sound(self, example: Instance, extra: Sequence[Node]) -> bool:
        model = self.at(example, Budget(_STEPS))
        wholes = {one.name for one in self.task.symbols if one.domain in ("integer", "natural")}
        if any(key[0] in wholes and value.denominator != 1 for key, value in example.values.items()):
            return False
        return all(holds(model, one) for one in (*self.hypotheses, *extra))


def holds(model: EntrywiseModel, statement: Node) -> bool:
    """Whether it is true in an example."""
    found = clauses(model, statement, {})
    return all(any(case.holds(is_rounded=model.algebra.is_rounded) for case in clause) for clause in found)


@lru_cache(maxsize=64)
def setting_of(task: ProofTask) -> Premises:
    return Premises(task)


def _size_names(task: ProofTask) -> list[str]:
    """Whatever counts entries, terms of a sum or factors of a matrix power. Rows come before columns."""
    found = [size for one in task.symbols for size in (*one.shape, one.family) if isinstance(size, str)]
    wholes = {one.name for one in task.symbols if one.domain in ("natural", "integer")}
    for tree in (*task.assume, task.goal):
        found += sorted(counts(tree) & {one.name for one in task.symbols})
        found += [
            name for part in walk(tree) if part.op == "pow" for name in sorted(names(part.args[1]) & wholes)
        ]
    return list(dict.fromkeys(found))


def _entries(symbol: Symbol, sizes: Sizes) -> int:
    count = sizes[OUTCOME] if symbol.domain == "random" else 1
    for size in (*symbol.shape, symbol.family or 1):
        count *= sizes[size] if isinstance(size, str) else size
    return 0 if symbol.domain == "identity" else count
