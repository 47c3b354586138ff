"""The events of a student's progress, and where they leave the student with one problem."""

from collections.abc import Iterable
from typing import Annotated

import msgspec

from grader.result import Result, Status

SELF_CHECKED = "self-checked"


class Event(msgspec.Struct, omit_defaults=True):
    """One line of the log. Version 2 only added keys, so a line of version 1 is read as it stands."""

    version: int
    problem: str
    status: Status | None = None  # of an attempt
    share: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0  # it still holds when a problem's points change
    variant: int = 0
    hints: int = 0  # how many have been shown
    # From version 2:
    result: msgspec.Raw = msgspec.Raw()  # left as JSON, since few of them are ever read again
    answer: int = 0  # a checksum of what `result` is about
    own_mark: Status | None = None  # the student's, for the last attempt, which was under review
    draws: dict[str, int] = {}  # how many seeds on from the first numbers, by student and starting seed


class Standing(msgspec.Struct):
    """Where a student is with one problem. A pass stands, whatever is tried afterwards."""

    status: Status | None = None
    share: float = 0.0  # the best that the grader has given
    attempts: int = 0
    hints: int = 0
    passed: set[int] = set()  # the variants
    self_checked: bool = False
    draws: dict[str, int] = {}

    @property
    def solved(self) -> bool:
        return self.status is Status.CORRECT

    @property
    def look(self) -> str:
        """Its status, or SELF_CHECKED, or nothing if it has not been tried."""
        if self.self_checked and not self.solved:
            return SELF_CHECKED
        return self.status or ""

    def add(self, event: Event) -> None:
        self.hints = max(self.hints, event.hints)
        self.share = max(self.share, event.share)
        self.draws |= event.draws
        if event.status is Status.CORRECT:
            self.passed.add(event.variant)
        if self.solved:
            return
        if event.status:
            self.attempts += 1
        if event.own_mark is Status.CORRECT:
            self.self_checked = True
        elif status := event.status or event.own_mark:
            self.status = Status.PARTIAL if status is Status.INCORRECT and self.share else status


class Feedback(msgspec.Struct):
    """A Result as it was kept."""

    result: Result
    answer: int  # its checksum
    own_mark: Status | None = None


def last_feedback(events: Iterable[Event]) -> Feedback | None:
    """The newest Result among one variant's events, unless its line is damaged."""
    kept, own_mark = None, None
    for event in events:
        if event.result:
            kept, own_mark = event, None
        own_mark = event.own_mark or own_mark
    if not kept:
        return None
    try:
        return Feedback(msgspec.json.decode(kept.result, type=Result), kept.answer, own_mark)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
