"""Containers that both sides go on holding after a call, kept alike.

A list crosses as a copy. If the side that gave it still holds it, as with `stack.items`, a later change to either
copy must reach the other. Each side looks for changes before it speaks. That takes time, so it looks only at the
latest few, and at a large one only for a while. The rest are looked at once a check has failed: see `drifted`.
"""

import sys
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from grader.sandbox import wire
from grader.sandbox.values import copy_into, is_array, package_of

MAX_FOLLOWED = 8
_MAX_KEPT = 256
_MAX_ROWS = 32
_SMALL = 20_000  # bytes of a container that is followed for as long as it is among the latest
_ALLOWANCE = 2_000_000  # bytes, added up over every look at a larger one
_TABLE = 100_000  # what a look at a table counts as, at the least: pandas is slow to take one apart

Offer = list[tuple[int, int]]  # a twin's key, and its place among a message's values
News = list[tuple[int, Any]]  # a twin's key, and its contents now, or None once it is let go


def holders(values: Sequence[Any]) -> list[int]:
    """How many references there are to each value, on a scale where ALONE means only the sequence's own."""
    return list(map(sys.getrefcount, values))


[ALONE] = holders([[]])


def is_a_window(value: Any, others: Sequence[Any] = ()) -> bool:
    """Whether it is a view of an array that something else holds too. One of `others` crosses as a real view."""
    if not is_array(value) or value.base is None or any(value.base is other for other in others):
        return False
    return is_array(value.base) and holders([value.base]) > [ALONE + 1]


def rows_kept(parts: list[Any], before: list[int], outcome: list[Any], first_place: int) -> dict[int, Any]:
    """The first few containers within a call's arguments that it has kept, as a shallow copy does, by place."""
    if issubclass(type(outcome[0]), list | tuple | dict):  # it may only have handed them back
        return {}
    counts = enumerate(zip(before, holders(parts), strict=True))
    kept = [number for number, (then, now) in counts if now > then]
    return {
        first_place + number: parts[number] for number in reversed(kept[:_MAX_ROWS])
    }  # the first is latest


def _is_table(value: Any) -> bool:
    return package_of(type(value)) == "pandas" and type(value).__name__ in ("DataFrame", "Series")


class _Twin:
    def __init__(self, container: Any) -> None:
        self.container = container
        self.allowance = _ALLOWANCE
        self.digest = self.look()  # of its contents when the two sides last agreed
        self.allowance = _ALLOWANCE  # the first look is free

    def look(self) -> int | None:
        """A digest of its contents now, or None if they cannot cross."""
        with suppress(wire.WireError, MemoryError):
            frame = wire.encode(self.container, id)
            cost = max(len(frame), _TABLE) if _is_table(self.container) else len(frame)
            if cost > _SMALL:
                self.allowance -= cost
            return None if wire.is_reference(frame) else hash(frame)
        self.allowance = 0
        return None


class Twins:
    def __init__(self, step: int) -> None:
        """The sides count their keys in opposite directions."""
        self._keys = count(step, step)
        self._twins: dict[int, _Twin] = {}  # the latest last
        self._has_forgotten = False

    def __bool__(self) -> bool:
        return bool(self._twins) or self._has_forgotten

    def offer(self, values: dict[int, Any]) -> Offer:
        """Follow those of these values, by place, that can be followed."""
        offered = []
        for place, value in values.items():
            known = (key for key, twin in self._twins.items() if twin.container is value)
            key = next(known, None) or next(self._keys)
            if self._follow(key, value):
                offered.append((key, place))
        return offered

    def accept(self, offer: Offer, values: Sequence[Any]) -> list[Any]:
        """The values, in which a container that is followed already takes the place of its new copy."""
        values = list(values)
        for key, place in offer[: len(values)]:
            twin = self._twins.get(key)
            if twin and twin.container is not values[place]:
                copy_into(twin.container, values[place])
                values[place] = twin.container
            self._follow(key, values[place])
        return values

    def _follow(self, key: int, value: Any) -> bool:
        is_container = issubclass(type(value), list | dict | set | deque | bytearray) or is_array(value)
        if not (is_container or _is_table(value)):
            return False
        twin = _Twin(value)
        if twin.digest is None:
            return False
        self._twins.pop(key, None)
        self._twins[key] = twin
        if len(self._twins) > _MAX_KEPT:
            del self._twins[next(iter(self._twins))]
            self._has_forgotten = True
        return True

    def news(self) -> News:
        """What has happened to them on this side since the other was last told."""
        news: News = []
        for age, (key, twin) in enumerate(list(reversed(self._twins.items()))):
            unused = holders([twin.container]) == [ALONE + 1] and not is_a_window(twin.container)
            if unused or (age < MAX_FOLLOWED and twin.allowance > 0):
                digest = twin.look()
                if digest not in (None, twin.digest):
                    twin.digest = digest
                    news.append((key, twin.container))
            if unused:
                del self._twins[key]
                news.append((key, None))
        return news

    def hear(self, news: News) -> None:
        for key, contents in news:
            if not (twin := self._twins.get(key)):
                continue
            if contents is None:
                del self._twins[key]
                continue
            if contents is not twin.container:
                copy_into(twin.container, contents)
            twin.digest = twin.look()

    def drifted(self) -> bool:
        """Whether one that is no longer followed may have changed on this side without the other's knowing."""
        twins = enumerate(reversed(self._twins.values()))
        unfollowed = [twin for age, twin in twins if age >= MAX_FOLLOWED or twin.allowance <= 0]
        return self._has_forgotten or any(twin.look() != twin.digest for twin in unfollowed)
