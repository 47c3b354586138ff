"""What a judge is asked and what it answers."""

from collections.abc import Sequence
from typing import Protocol

import msgspec


class NoJudge(Exception):
    """The judge cannot be had, or gave no usable reply. The message names the cause and the fix."""


class Criterion(msgspec.Struct, frozen=True):
    claims: tuple[str, ...]  # making any one of them meets the criterion
    misconceptions: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()  # names that meet it, in a sentence that affirms them
    examples: tuple[tuple[str, bool], ...] = ()  # answers, and whether each meets it
    is_whole_mark: bool = False  # the rubric has no other
    surveyed_with: str = ""  # the claims, its own among them, that a long answer is read for at one go


class Ruling(msgspec.Struct, frozen=True):
    met: bool  # only the best guess, unless `sure`
    sure: bool
    evidence: str = ""  # the student's own sentence
    misconception: int | None = None  # which one the evidence states
    reason: str = ""  # for the student, where there is more to say than the verdict
    narrow: bool = False  # sure, but too close to be the reason for full marks, or the only one for less
    disputed: bool = False  # the answer also seems to deny it, or to take it back
    conflicts: frozenset[str] = frozenset()  # sentences that deny it, unless they are there for another point

    @property
    def surely_met(self) -> bool:
        return self.met and self.sure


def disputed(evidence: str) -> Ruling:
    reason = "Another part of the answer seems to contradict this."
    return Ruling(met=False, sure=False, evidence=evidence, reason=reason, disputed=True)


class ClaimJudge(Protocol):
    workers: int  # how many calls may run at once

    def __call__(self, question: str, criterion: Criterion, sentences: Sequence[str]) -> Ruling:
        """Decide one criterion for one answer, or raise NoJudge."""
