"""Which group of answers a reviewer is shown, and what stands round it."""

from itertools import pairwise
from pathlib import Path

import msgspec

from grader.batch.review.decisions import agreement
from grader.batch.review.desk import Snapshot
from grader.batch.review.queues import Group, QueuedAnswer
from grader.errors import GraderError
from grader.reports.gradebook import Column


class Settings(msgspec.Struct, frozen=True):
    """From the command line."""

    hide_names: bool
    sample: int
    bank: Path | None


class Place(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that the page's address says."""

    problem: str = ""
    at: str = ""  # the name of an item; with none, the first that is open
    onward: bool = False  # show the first open group after that item, and not its own
    sample: bool = False
    split: bool = False  # each distinct answer by itself
    hidden: bool = False  # names


class Tab(msgspec.Struct, frozen=True):
    column: Column
    groups: list[Group]

    @property
    def open(self) -> list[Group]:
        return [group for group in self.groups if group.is_open]


class View:
    """`group` is None when nothing is left. Raises GraderError for a problem that the run does not have."""

    def __init__(self, now: Snapshot, place: Place, sample_size: int) -> None:
        if place.problem and place.problem not in now.queues:
            raise GraderError(f"This run has no problem {place.problem}.")
        self.now = now
        self.agreement = agreement(now.current)
        self.tabs = []
        for queues in now.queues.values():
            if place.sample:
                groups = queues.sample(now.current, sample_size)
            else:
                groups = queues.unsure(now.current, grouped=not place.split)
            if groups:
                self.tabs.append(Tab(queues.column, groups))
        self._every = [(tab, group) for tab in self.tabs for group in tab.groups]
        self.tab, self.group = self._choose(place)

    @property
    def index(self) -> int:
        assert self.tab
        return next(index for index, group in enumerate(self.tab.groups) if group is self.group)

    @property
    def previous(self) -> QueuedAnswer | None:
        """The first answer of the group before this one, which may be another problem's."""
        pairs = pairwise(group for _, group in self._every)
        return next((before.items[0] for before, group in pairs if group is self.group), None)

    def looking_at(self, group: Group) -> str:
        """Another reviewer who has this group open, if anyone has."""
        names = (self.now.others.get((item.mark.result.problem, item.mark.digest)) for item in group.items)
        return next(filter(None, names), "")

    def _choose(self, place: Place) -> tuple[Tab | None, Group | None]:
        every = self._every
        own = [index for index, (tab, _) in enumerate(every) if tab.column.id == place.problem]
        named = [index for index in own if any(item.name == place.at for item in every[index][1].items)]
        if named and not place.onward:
            return every[named[0]]
        if own and not place.at and not any(every[index][1].is_open for index in own):
            return every[own[0]]  # a finished problem was asked for, to look it over

        start = named[0] + 1 if named else min(own, default=0)
        waiting = [(tab, group) for tab, group in every[start:] + every[:start] if group.is_open]
        free = [(tab, group) for tab, group in waiting if not self.looking_at(group)]
        return next(iter(free or waiting), (None, None))
