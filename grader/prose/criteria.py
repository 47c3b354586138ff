"""What a judge is asked and what it answers."""

from collections.abc import Sequence
from typing import Protocol

import msgspec

CONTRADICTED = "Another sentence seems to contradict this."


class NoJudge(Exception):
    """The judge cannot be had, or gave no usable reply. The message names the cause and the fix."""


class Criterion(msgspec.Struct, frozen=True):
    claims: tuple[str, ...]  # making any one of them meets the criterion
    misconceptions: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()  # names that meet it, in a sentence that affirms them
    examples: tuple[tuple[str, bool], ...] = ()  # answers, and whether each meets it


class Ruling(msgspec.Struct, frozen=True):
    met: bool  # only the best guess, unless `sure`
    sure: bool
    evidence: str = ""  # the student's own sentence
    misconception: int | None = None  # which one the evidence states
    reason: str = ""  # for the student, where there is more to say than the verdict
    narrow: bool = False  # met surely enough for part marks, but not to complete full marks
    disputed_by: frozenset[str] = frozenset()  # sentences elsewhere that seem to deny it

    @property
    def surely_met(self) -> bool:
        return self.met and self.sure


class ClaimJudge(Protocol):
    workers: int  # how many calls may run at once

    def __call__(self, question: str, criterion: Criterion, sentences: Sequence[str]) -> Ruling:
        """Decide one criterion for one answer, or raise NoJudge."""
