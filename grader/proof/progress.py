"""Which milestones of one route have been reached, each only after those that it rests on."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf

from grader.maths.tree import STATEMENTS, Node, names
from grader.proof.matching import has, states, writes_out
from grader.proof.plan import Fact, Milestone, said
from grader.proof.truth import INDICES, Bench


class Progress:
    def __init__(self, route: tuple[Milestone, ...], bench: Bench, own: Callable[[Node], list[Node]]) -> None:
        self.route, self.bench, self.own = route, bench, own
        self.reached: dict[str, int] = {}
        """The step at which each milestone was reached."""
        self.early: dict[str, int] = {}
        """The last step that stated it before its turn."""
        self.hinted: dict[str, int] = {}
        """The first step that a person might take for it."""
        self._states = cache(partial(states, bench))
        self._writes_out = cache(partial(writes_out, bench))
        self._cued: dict[str, int] = {}

    def available(self) -> list[Milestone]:
        return [
            one
            for one in self.route
            if one.name not in self.reached and self.reached.keys() >= set(one.after)
        ]

    def may_be_complete(self) -> bool:
        return all(one.name in self.reached or one.name in self.hinted for one in self.route)

    def hear(self, text: str, step: int) -> None:
        self._cued = {one.name: step for one in self.route if said(one.cue, text)} | self._cued

    def advance(self, facts: list[Fact], step: int, words: str = "") -> None:
        """Takes in the last of `facts` or, with `words`, the sentence that has just ended."""
        while found := next((one for one in self.available() if self._is_met(one, facts, words)), None):
            self.reached[found.name] = step
        self.early |= {
            one.name: step for one in self.route if one.name not in self.reached and said(one.says, words)
        }
        for milestone in self.available():
            barred = [fact for fact in facts[-1:] if self._is_barred(milestone, fact)]
            expressions = [form for form in milestone.shows if form.op not in STATEMENTS]
            if said(milestone.maybe, words) or self._shows(milestone, expressions, barred):
                self.hinted.setdefault(milestone.name, step)

    def _is_met(self, milestone: Milestone, facts: list[Fact], words: str) -> bool:
        self.bench.spend(20 * len(facts))
        since = max((self.reached[name] for name in milestone.after), default=0)
        facts = [fact for fact in facts if not self._is_barred(milestone, fact)]
        return (
            said(milestone.says, words)
            or self._shows(milestone, milestone.shows, [fact for fact in facts if fact.step >= since])
            or self._shows(milestone, milestone.anywhere, facts)
        )

    def _is_barred(self, milestone: Milestone, fact: Fact) -> bool:
        """Whether it may be a definition quoted from the question, with no cue before it to say otherwise."""
        if not milestone.without or fact.node.op != "rel" or self._cued.get(milestone.name, inf) <= fact.step:
            return False
        return any(set() < names(side) - {*INDICES} <= {*milestone.without} for side in fact.node.args)

    def _shows(self, milestone: Milestone, forms: Sequence[Node], facts: list[Fact]) -> bool:
        exactly = bool(milestone.cue) and milestone.name not in self._cued
        return bool(facts) and any(
            self._states(tuple(facts), form)
            if form.op in STATEMENTS
            else any(self._writes_out(fact.node, form, milestone, exactly=exactly) for fact in facts)
            for listed in forms
            for form in self.own(listed)
        )

    def anticipates(self, fact: Fact) -> bool:
        """Whether `fact` by itself states a milestone whose turn has not come."""
        self.bench.spend(100 * len(self.route))
        found = [
            one.name for one in self.route if one.name not in self.reached and self._states_alone(one, fact)
        ]
        self.early |= dict.fromkeys(found, fact.step)
        return bool(found)

    def is_begged(self, assumed: Fact) -> bool:
        """Whether it states a milestone that is due, and that should follow from those before it."""
        return not has(assumed.node, "diff") and any(
            one.after and self._states_alone(one, assumed) for one in self.available()
        )

    def _states_alone(self, milestone: Milestone, fact: Fact) -> bool:
        return self._shows(milestone, [form for form in milestone.shows if form.op in STATEMENTS], [fact])

    def drop_reversed(self, facts: list[Fact]) -> None:
        """A proof that runs backwards ends at its first milestones, which must not earn anything there."""
        late = [step for name, step in self.early.items() if name not in self.reached]
        if not late or not self.reached or max(late) > min(self.reached.values()):
            return
        first, furthest = self.route[0], [one for one in self.route if one.name in self.reached][-1]
        after = [fact for fact in facts if fact.step > self.reached[furthest.name]]
        goes_back = any(
            self._is_met(first, [one], "") and not self._is_met(furthest, [one], "") for one in after
        )
        if goes_back or len(late) > len(self.reached) == 1:
            self.reached.clear()
