"""Containers that both sides go on holding after a call, kept alike.

A list crosses as a copy. If the side that gave it still holds it, as with `stack.items`, a later change to either
copy must reach the other. Each side looks for changes before it speaks. That takes time, so it looks only at the
latest few, and at a large one only for a while. The rest are looked at once a check has failed: see `drifted`.
"""

import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import combinations, count
from typing import Any

from grader.sandbox import wire
from grader.sandbox.values import copy_into, is_array, package_of

MAX_FOLLOWED = 8
_MAX_KEPT = 256
_SMALL = 20_000  # bytes of a container that is followed for as long as it is among the latest
_ALLOWANCE = 2_000_000  # bytes, added up over every look at a larger one
_TABLE = 100_000  # what a look at a table counts as, at the least: pandas is slow to take one apart

Offer = list[tuple[int, int]]  # a twin's key, and its place among a message's values
News = list[tuple[int, int, bytes]]  # a twin's key, how many rows it had, and a frame; none once it is let go
_CONTAINERS = list, dict, set, deque, bytearray


def holders(values: Sequence[Any]) -> list[int]:
    """How many references there are to each value, on a scale where ALONE means only the sequence's own."""
    return list(map(sys.getrefcount, values))


[ALONE] = holders([[]])


def is_a_window(value: Any, others: Sequence[Any] = ()) -> bool:
    """Whether it is a view of an array that something else holds too. One of `others` crosses as a real view."""
    if not is_array(value) or value.base is None or any(value.base is other for other in others):
        return False
    return is_array(value.base) and holders([value.base]) > [ALONE + 1]


def shallow_copies(
    values: list[Any], parts: list[Any], before: list[int], outcome: list[Any]
) -> dict[int, Any]:
    """By place, the arguments or the result of which a call has kept some rows, though not the whole.

    `parts` are the containers within the arguments, and `before` is how many holders each had.
    """
    if not issubclass(type(outcome[0]), list | tuple | dict):
        rose = any(now > then for then, now in zip(before, holders(parts), strict=True))
        return dict(enumerate(values)) if rose else {}
    if parts:  # it may only have handed them back
        return {}
    rows = list(outcome[0].values() if type(outcome[0]) is dict else outcome[0])
    if type(outcome[0]) is tuple or not rows or not _is_container(rows[0]):
        return {}
    return {len(values): outcome[0]} if max(holders(rows)) > ALONE + 1 else {}


def overlap(values: Sequence[Any]) -> bool:
    """Whether two are slices with items in common. Without their array, they cross as separate ones."""
    views = [value for value in values if is_a_window(value, values)]
    pairs = (pair for pair in combinations(views, 2) if pair[0] is not pair[1])
    return any(sys.modules["numpy"].shares_memory(*pair) for pair in pairs)


def _is_container(value: Any) -> bool:
    return issubclass(type(value), _CONTAINERS) or is_array(value) or _is_table(value)


def _is_table(value: Any) -> bool:
    return package_of(type(value)) == "pandas" and type(value).__name__ in ("DataFrame", "Series")


class _Twin:
    def __init__(self, container: Any) -> None:
        self.container = container
        self.allowance = _ALLOWANCE
        # As they were when the two sides last agreed. The rows are the containers within it, at any depth.
        self.digest, self.rows = self.look()
        self.allowance = _ALLOWANCE  # the first look is free

    def look(self) -> tuple[int | None, list[Any]]:
        """A digest of its contents now, or None if they cannot cross, and its rows."""
        with suppress(wire.WireError, MemoryError):
            parts: list[Any] = []
            frame = wire.encode(self.container, id, parts)
            cost = max(len(frame), _TABLE) if _is_table(self.container) else len(frame)
            if cost > _SMALL:
                self.allowance -= cost
            if not wire.is_reference(frame):
                return hash(frame), [part for part in parts if part is not self.container]
        self.allowance = 0
        return None, []

    def is_unused(self) -> bool:
        """Whether nothing else on this side holds it, or one of its rows."""
        if holders([self.container]) != [ALONE + 1] or is_a_window(self.container):
            return False
        return max(holders(self.rows), default=0) <= ALONE + 1


class Twins:
    """News must be taken before an offer is made, and heard before it is accepted."""

    def __init__(self, step: int, refer: Callable[[Any], Any], resolve: Callable[[Any], Any]) -> None:
        """The sides count their keys in opposite directions. The functions are for `wire`."""
        self._keys = count(step, step)
        self._refer, self._resolve = refer, resolve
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
                if twin.digest != _Twin(values[place]).digest:  # else its rows stay the same objects
                    copy_into(twin.container, values[place])
                values[place] = twin.container
            self._follow(key, values[place])
        return values

    def _follow(self, key: int, value: Any) -> bool:
        if not _is_container(value):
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
            unused = twin.is_unused()
            if unused or (age < MAX_FOLLOWED and twin.allowance > 0):
                news += self._changes(key, twin)
            if unused:
                del self._twins[key]
                news.append((key, 0, b""))
        return news

    def _changes(self, key: int, twin: _Twin) -> News:
        """As in a reply, a row that both sides know goes under its number, and so is changed in place."""
        digest, rows = twin.look()
        if digest in (None, twin.digest):
            return []
        frame = wire.encode(twin.container, self._refer, [*twin.rows, twin.container])
        news = key, len(twin.rows), frame
        twin.digest, twin.rows = digest, rows
        return [news]

    def hear(self, news: News) -> list[Any]:
        """Gives the containers that changed. Raises WireError."""
        changed = []
        for key, rows, frame in news:
            if not (twin := self._twins.get(key)):
                continue
            if not frame or rows != len(twin.rows):
                del self._twins[key]
                self._has_forgotten = self._has_forgotten or bool(frame)
                continue
            contents = wire.decode(frame, self._resolve, [*twin.rows, twin.container])
            if contents is not twin.container:
                copy_into(twin.container, contents)
            twin.digest, twin.rows = twin.look()
            changed.append(twin.container)
        return changed

    def drifted(self) -> bool:
        """Whether one that is no longer followed may have changed on this side without the other's knowing."""
        twins = enumerate(reversed(self._twins.values()))
        unfollowed = [twin for age, twin in twins if age >= MAX_FOLLOWED or twin.allowance <= 0]
        return self._has_forgotten or any(twin.look()[0] != twin.digest for twin in unfollowed)
