"""Walks through a proof: marks each step, and follows its progress along every route."""

import re
from itertools import groupby
from typing import NamedTuple

from grader.maths.tree import STATEMENTS, names, walk
from grader.proof import markup, properties, wording
from grader.proof.claims import Claim, Claims, is_aim
from grader.proof.judge import BACKGROUND, SUPPOSING, Judge
from grader.proof.lexicon import Lexicon
from grader.proof.naming import Naming
from grader.proof.plan import Fact, Mark, Plan, Step
from grader.proof.progress import Progress
from grader.proof.sentences import Sentence, sentences
from grader.proof.truth import Bench, Exhausted

_STEPS_A_CLAIM = 5_000
_ASSUMING = r"(?i)\b(?:assum|suppos)\w+(?:(?!\b(?:then|so|hence|thus|get|gives|have)\b)[^;:])*$"
_RELYING = r"(?i)\b(?:know|known|given|since|because|using|clearly|obviously)(?: that)?(?: the \w+ is)?\s*$"


class Report(NamedTuple):
    steps: list[Step]
    routes: list[Progress]
    timed_out: bool = False


def check(plan: Plan, document: str) -> Report:
    """Raises PlanError, and nothing else."""
    text = markup.plain(document)
    checker = _Checker(plan, Lexicon(plan, text))
    line = 1
    try:
        for sentence in sentences(text, checker.naming.lexicon.vocabulary):
            line = sentence.lines[0]
            checker.take(sentence)
        checker.finish()
    except Exhausted as error:
        late = Step(line, Mark.DOUBTFUL, "Checking stopped here: the proof takes too long to work through.")
        return Report([*checker.steps, late], checker.routes, error.by_clock)
    return Report(checker.steps, checker.routes)


class _Checker:
    def __init__(self, plan: Plan, lexicon: Lexicon) -> None:
        self.bench = Bench(plan)
        self.naming = Naming(lexicon, self.bench)
        self.judge = Judge(self.naming)
        self.claims = Claims(lexicon)
        self.routes = [Progress(route, self.bench, self.naming.in_own_terms) for route in plan.routes]
        self.steps: list[Step] = []
        self.unread: dict[int, Claim] = {}

    def take(self, sentence: Sentence) -> None:
        self.bench.spend(20 * len(sentence.words) + 50 * sum(len(one.text) for one in sentence.formulas))
        claims, text = self.claims.of(sentence)
        known = len(self.judge.facts)
        for route in self.routes:
            route.hear(text, len(self.steps))
        relied: set[int] = set()
        for claim in claims:
            relied |= {len(self.steps)} if re.search(_RELYING, claim.before) else set()
            self.take_claim(claim)
        if (at := self.judge.end_sentence()) is not None:
            self.steps[at] = Step(
                self.steps[at].line, Mark.DOUBTFUL, "This is false, unless it is only supposed."
            )
        step, asserted = wording.judge(self.bench.plan, sentence, text)
        if step.mark is Mark.WORDS and properties.is_refuted(sentence, self.claims, self.bench):
            step = Step(step.line, Mark.DOUBTFUL, "If I read the words rightly, this is false in general.")
        self.steps.append(step)
        self.advance(asserted, len(self.steps) - 1)
        for fact in self.judge.facts[known:]:
            self.justify(fact, is_supposed=bool(re.search(SUPPOSING, sentence.words)))
            if fact.step in relied and self.steps[fact.step].mark is Mark.EARLY:
                message = "This is relied on before it has been shown."
                self.steps[fact.step] = Step(self.steps[fact.step].line, Mark.LEAP, message)

    def take_claim(self, claim: Claim) -> None:
        self.bench.spend(_STEPS_A_CLAIM)
        facts = self.judge.facts
        known = len(facts)
        defining = [one for route in self.routes for one in route.available() if one.defines]
        step = self.judge.judge(claim, len(self.steps), defining)
        if step.mark is Mark.UNREAD:
            self.unread[len(self.steps)] = claim
        elif step.mark is not Mark.WORDS:
            self.naming.used |= names(claim.trees[0])
        is_asked = re.fullmatch(r"\s*\?\s*", claim.after)
        if (is_aim(claim.before) or is_asked) and step.mark is Mark.FOLLOWS:
            step = Step(claim.line, Mark.WORDS, "This states the aim.")
            del facts[known:]
        if re.search(_ASSUMING, claim.before) and any(
            route.is_begged(fact) for route in self.routes for fact in facts[known:]
        ):
            step = Step(claim.line, Mark.DOUBTFUL, "This seems to assume a step that has to be shown.")
        for route in self.routes if step.message == BACKGROUND else ():
            route.hinted = {one.name: len(self.steps) for one in route.available()} | route.hinted
        self.steps.append(step)
        if len(facts) > known:
            self.advance("", len(self.steps) - 1)

    def advance(self, words: str, step: int) -> None:
        for route in self.routes:
            route.advance(self.judge.facts, step, words)
            opened = (
                self.bench.stages[one.opens] for one in route.route if one.opens and one.name in route.reached
            )
            self.judge.open = max([self.judge.open, *opened])

    def justify(self, fact: Fact, is_supposed: bool) -> None:
        """Marks a true claim that comes before its grounds."""
        step = self.steps[fact.step]
        is_used = any(fact.step in route.reached.values() for route in self.routes)
        if fact.node.op not in STATEMENTS or step.mark is not Mark.FOLLOWS or is_used:
            return
        awaited = [route.anticipates(fact) for route in self.routes]
        is_ahead = fact.level > self.judge.open
        if all(awaited) or (any(awaited) and is_ahead):
            self.steps[fact.step] = Step(step.line, Mark.EARLY, "The steps that lead to it must come first.")
        elif is_ahead and not step.message and not is_supposed:
            example = self.bench.counterexample(fact.node, self.bench.truth(fact.node).failures[0])
            message = f"It holds for {self.bench.plan.situations[fact.level].name}, but {example}."
            self.steps[fact.step] = Step(step.line, Mark.LEAP, message)

    def flag_lookalikes(self) -> None:
        """Nothing has checked an expression that was only written down or named, and it may be a slip."""
        facts = self.judge.facts
        used = {part for fact in facts if fact.node.op in STATEMENTS for part in walk(fact.node)}
        for step, (first, *others) in groupby(facts, key=lambda fact: fact.step):
            is_open = self.steps[step].mark in (Mark.WORDS, Mark.FOLLOWS) and used.isdisjoint(
                one.node for one in (first, *others)
            )
            if is_open and self.naming.lookalike(first.node):
                message = "This resembles an expression that the proof needs, and is not equal to it."
                self.steps[step] = Step(self.steps[step].line, Mark.LEAP, message)

    def finish(self) -> None:
        for route in self.routes:
            route.drop_reversed(self.judge.facts)
        for at, claim in self.unread.items():  # its names may have been defined since
            if (step := self.judge.judge(claim, at, [])).mark is Mark.FOLLOWS:
                self.steps[at] = step
                self.advance("", at)
        self.flag_lookalikes()
        if any(route.may_be_complete() for route in self.routes):  # the proof may stand without them
            for at, message in self.judge.asides.items():
                self.steps[at] = Step(self.steps[at].line, Mark.DOUBTFUL, message)
        if len(set(self.judge.cases.values())) == 1:
            at = min(self.judge.cases)
            message = "This is one of two cases, and the other is lost. Is a ± missing?"
            self.steps[at] = Step(self.steps[at].line, Mark.FALSE, message)
