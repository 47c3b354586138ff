"""Tries a claim on the instances of a plan: where it holds, and what its values are."""

import time
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeVar

from grader.maths.exceptions import MathsError, MeaningError, TooLargeError, UndefinedError
from grader.maths.render.printer import show
from grader.maths.symbols import greek_name
from grader.maths.tree import Node, branches, names, sym, walk
from grader.maths.values import matrices, scalars
from grader.maths.values.evaluate import Evaluator, Point
from grader.maths.values.matrices import Matrix, Value
from grader.proof.dots import written_out
from grader.proof.informal import Informal, aligned
from grader.proof.instances import TIED, Instance, instances, size_name
from grader.proof.plan import Plan, PlanError, Situation

INDICES = ("i", "j", "k", "l")
MAX_STEPS = 2_500_000
MAX_SECONDS = 15.0
_STEPS_A_VALUE = 30_000
_TRIALS = ((2, 0), (3, 1), (4, 2), (3, TIED))  # size and seed; the first makes a small counterexample
_PROBE_SIZE = 3
_MAX_STORED = 50_000
_Found = TypeVar("_Found")
_LARGEST = 1e100  # of a number that can be squared as a float


class Exhausted(Exception):
    """The whole proof has had its share of work. `by_clock` if the count of steps had not run out."""

    def __init__(self, by_clock: bool) -> None:
        self.by_clock = by_clock


class Truth(NamedTuple):
    level: int
    """The first situation from which the claim always holds; past the last if there is none."""
    failures: tuple[Instance, ...] = ()
    """Where it fails in the situation just before that."""
    missed_case: int | None = None
    """The case of a ± in which it fails there, if it always holds in the other."""


@lru_cache(maxsize=16)
def _store(plan: Plan) -> tuple[Plan, dict[Hashable, tuple[Any, int]]]:
    """The first copy of a plan, which compares at once with itself, and what has been worked out for it."""
    return plan, {}


class Bench:
    """Evaluates for one proof, within one budget."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self._store = _store(plan)
        self.size_name = size_name(plan)
        self.never = len(plan.situations)
        self.stages = {situation.name: at for at, situation in enumerate(plan.situations)}
        opened = [self.stages[one.opens] for route in plan.routes for one in route if one.opens]
        self.given = min(opened, default=self.never) - 1
        """The narrowest situation that a proof may take for granted."""
        self.declared = {symbol.name for symbol in plan.symbols}
        self._steps_left = MAX_STEPS
        self._deadline = time.thread_time() + MAX_SECONDS
        self._evaluator = Informal()
        self._paid: dict[Hashable, Any] = {}

    def spend(self, steps: int) -> None:
        looks = self._steps_left % _STEPS_A_VALUE < steps  # asking the time is slow, so do it seldom
        self._steps_left -= steps
        if self._steps_left < 0 or (looks and time.thread_time() > self._deadline):
            raise Exhausted(by_clock=self._steps_left >= 0)

    def evaluator(self) -> Evaluator:
        """A fresh one, once the last has been paid for."""
        self.spend(20 + _STEPS_A_VALUE - self._evaluator.steps_left)
        self._evaluator = Informal(steps=_STEPS_A_VALUE)
        return self._evaluator

    def _once(self, key: Hashable, work: Callable[[], _Found]) -> _Found:
        """A class writes the same lines. Each proof pays in steps as if it were the first, so verdicts repeat."""
        if key not in self._paid:
            self.evaluator()
            if stored := self._store.get(key):
                self.spend(stored[1])
            else:
                before, result = self._steps_left, work()
                self.evaluator()
                if len(self._store) > _MAX_STORED:
                    self._store.clear()
                stored = self._store[key] = result, before - self._steps_left
            self._paid[key] = stored[0]
        found: _Found = self._paid[key]
        return found

    def free_indices(self, node: Node) -> list[str]:
        return [name for name in _free_indices(node) if name not in self.declared]

    def _points(self, node: Node, instance: Instance) -> Iterator[Point]:
        """The instance with every choice of the free subscripts."""
        free = self.free_indices(node)
        for places in product(range(1, instance.size + 1), repeat=len(free)):
            yield instance.point | dict(zip(free, map(Fraction, places), strict=True))

    def truth(self, claim: Node, *, some: bool = False) -> Truth:
        """With `some`, one choice of the free subscripts is enough. Raises if it has no meaning."""
        return self._once((claim, some), lambda: self._truth(claim, some))

    def _truth(self, claim: Node, some: bool) -> Truth:
        for stage in reversed(range(self.never)):
            failures: list[Instance] = []
            tried = False
            trials = self._trials(claim, stage)
            for size, seed in trials:
                cases = instances(self.plan, stage, size, seed)
                found = [self.holds(claim, instance, some) for instance in cases]
                tried = tried or any(one is not None for one in found)
                failures += [instance for instance, one in zip(cases, found, strict=True) if one is False]
                if all(one is False for one in found):
                    break
            if failures:
                missed = [one.case for one in failures]
                is_one_case = len(cases) > 1 and missed == missed[:1] * len(trials)
                return Truth(stage + 1, tuple(failures), missed[0] if is_one_case else None)
            if not tried:
                raise MeaningError("It has no value in any example")
        return Truth(0)

    def _trials(self, claim: Node, stage: int) -> tuple[tuple[int, int], ...]:
        """An equation that fails at all fails almost everywhere, so it needs fewer."""
        if claim[::2] != ("rel", "="):
            return _TRIALS
        if stage == self.given:
            return _TRIALS[:3]
        return _TRIALS[:2] if stage > self.given else _TRIALS[1:2]

    def best(self, readings: list[Node], *, some: bool = False) -> tuple[Node, Truth]:
        """The reading that is true the soonest. Raises if none has a meaning."""
        found: list[tuple[Node, Truth]] = []
        errors: list[MathsError] = []
        for reading in readings:
            try:
                found.append((reading, self.truth(reading, some=some)))
            except MathsError as error:
                errors.append(error)
            if found and found[-1][1].level <= self.given:
                break
        if not found:
            raise errors[0]
        return min(found, key=lambda one: (one[1].level, one[1].missed_case is None))

    def holds_if(self, claim: Node, choice: dict[str, Node], stage: int) -> bool:
        """Whether it holds, in one case or the other, once the situation is built round `choice`."""
        situations = (*self.plan.situations[: stage + 1], Situation("", tuple(choice.items())))
        plan = self.plan._replace(situations=situations)
        try:
            return all(
                any(self.holds(claim, one) for one in instances(plan, stage + 1, *trial)) for trial in _TRIALS
            )
        except PlanError:
            return False

    def holds(self, claim: Node, instance: Instance, some: bool = False) -> bool | None:
        tree = written_out(claim, self.size_name, instance.size)
        result = None
        for point in self._points(claim, instance):
            try:
                result = self.evaluator().holds(tree, point)
            except UndefinedError:
                continue
            if result == some:
                break
        return result

    def values(self, node: Node) -> list[Value]:
        """What an expression comes to in the examples of the last situation, all of one size."""
        return [
            self.evaluator().value(written_out(node, self.size_name, _PROBE_SIZE), point)
            for seed in range(TIED)
            for instance in instances(self.plan, self.never - 1, _PROBE_SIZE, seed)
            for point in self._points(node, instance)
        ]

    def probe(self, node: Node, stage: int, turn: int) -> list[complex]:
        """Every number in an expression, or in the left less the right of a claim, at one instance."""
        self.spend(3)
        return self._once((node, stage, turn), lambda: self._probe(node, stage, turn))

    def _probe(self, node: Node, stage: int, turn: int) -> list[complex]:
        instance = instances(self.plan, stage, _PROBE_SIZE, TIED + 1 + turn)[0]
        try:
            tree = written_out(node, self.size_name, instance.size)
            found = [
                number for point in self._points(node, instance) for number in self._numbers(tree, point)
            ]
        except (MeaningError, TooLargeError, OverflowError):
            return []
        return found if all(abs(one) < _LARGEST for one in found) else []

    def _numbers(self, node: Node, point: Point) -> list[complex]:
        options = node.args if node.op == "or" else branches(node)
        if len(options) > 1:
            return [number for option in options for number in self._numbers(option, point)]
        try:
            if node.op != "rel":
                return list(map(complex, matrices.entries(self.evaluator().value(node, point))))
            first, *rest = (self.evaluator().value(side, point) for side in node.args)
        except UndefinedError:
            return []
        return [
            complex(one)
            for side in rest
            for one in matrices.entries(matrices.subtract(*aligned(first, side)))
        ]

    def counterexample(self, claim: Node, instance: Instance) -> str:
        """Such as "with x = 2, the left side is 4 and the right side is 5"."""
        tree = written_out(claim, self.size_name, instance.size)
        for point in self._points(claim, instance):
            try:
                if not self.evaluator().holds(tree, point):
                    return self._described(tree, point)
            except MathsError:
                continue
        return "it fails in an example"

    def _described(self, claim: Node, point: Point) -> str:
        shown = [
            name for name in dict.fromkeys(_mentioned(claim, point)) if name not in ("I", self.size_name)
        ]
        values = ", ".join(f"{greek_name(name)} = {_short(point[name])}" for name in shown[:8])
        lead = f"with {values}, " if values else ""
        if claim.op != "rel" or len(claim.args) > 2:
            return f"{lead}{show(claim)} fails"
        left, right = (
            " or ".join(_short(self.evaluator().value(one, point)) for one in branches(side))
            for side in claim.args
        )
        return f"{lead}the left side is {left} and the right side is {right}"


@lru_cache(maxsize=4096)
def _free_indices(node: Node) -> list[str]:
    places = (place for part in walk(node) if part.op == "index" for place in part.args[1:])
    return sorted(set().union(*map(names, places)) & names(node) & set(INDICES))


def _mentioned(node: Node, point: Point) -> Iterator[str]:
    if node.op == "index" and f"{node.args[0].text}_1" in point:
        base, place = node.args[0].text, node.args[1]
        members = [name for name in point if name.rpartition("_")[0] == base]
        yield from [f"{base}_{place.text}"] if f"{base}_{place.text}" in members else members
        node = Node("seq", node.args[1:])
    if node == sym(node.text) and node.text in point:
        yield node.text
    for arg in node.args:
        yield from _mentioned(arg, point)


def _short(value: Value) -> str:
    return (
        matrices.describe(value, fractions=False)
        if isinstance(value, Matrix)
        else scalars.describe(value, fractions=False)
    )
