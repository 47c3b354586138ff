"""Containers that both sides go on holding after a call, kept alike.

A list crosses as a copy. If the side that gave it still holds it, as with `stack.items`, a later change to either
copy must reach the other. Each side looks for changes before it speaks, so only a few small ones are followed.
"""

import sys
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from grader.sandbox import wire
from grader.sandbox.values import copy_into, is_array

MAX_TWINS = 8  # the oldest is let go
MAX_BYTES = 20_000

Offer = list[tuple[int, int]]  # a twin's key, and its place among a message's values
News = list[tuple[int, Any]]  # a twin's key, and its contents now, or None once it is let go


def holders(values: Sequence[Any]) -> list[int]:
    """How many references there are to each value, on a scale where ALONE means only the sequence's own."""
    return [sys.getrefcount(value) for value in values]


[ALONE] = holders([[]])


def _snapshot(value: Any) -> bytes | None:
    """None for what is not a small container."""
    is_container = issubclass(type(value), list | dict | set | deque | bytearray) or is_array(value)
    if is_container and sys.getsizeof(value) <= MAX_BYTES:
        with suppress(wire.WireError):
            frame = wire.encode(value, id)
            if len(frame) <= MAX_BYTES and not wire.is_reference(frame):
                return frame
    return None


class Twins:
    def __init__(self, step: int) -> None:
        """The sides count their keys in opposite directions."""
        self._keys = count(step, step)
        self._containers: dict[int, Any] = {}
        self._snapshots: dict[int, bytes | None] = {}

    def offer(self, values: dict[int, Any]) -> Offer:
        """Follow those of these values, by place, that can be followed."""
        offered = []
        for place, value in values.items():
            known = (key for key, container in self._containers.items() if container is value)
            key = next(known, None) or next(self._keys)
            if self._follow(key, value):
                offered.append((key, place))
        return offered

    def accept(self, offer: Offer, values: Sequence[Any]) -> list[Any]:
        """The values, in which a container that is followed already takes the place of its new copy."""
        values = list(values)
        for key, place in offer[:MAX_TWINS]:
            if key in self._containers and self._containers[key] is not values[place]:
                copy_into(self._containers[key], values[place])
                values[place] = self._containers[key]
            self._follow(key, values[place])
        return values

    def _follow(self, key: int, container: Any) -> bool:
        if not (snapshot := _snapshot(container)):
            return False
        self._containers[key], self._snapshots[key] = container, snapshot
        if len(self._containers) > MAX_TWINS:
            self._let_go(next(iter(self._containers)))
        return True

    def _let_go(self, key: int) -> None:
        del self._containers[key], self._snapshots[key]

    def news(self) -> News:
        """What has happened to them on this side since the other was last told."""
        news: News = []
        for key in list(self._containers):
            unused = holders([self._containers[key]]) == [ALONE + 1]
            snapshot = _snapshot(self._containers[key])
            if snapshot != self._snapshots[key]:
                self._snapshots[key] = snapshot
                news.append((key, self._containers[key]))
            if unused or not snapshot:
                self._let_go(key)
                news.append((key, None))
        return news

    def hear(self, news: News) -> None:
        for key, contents in news:
            if key not in self._containers:
                continue
            if contents is None:
                self._let_go(key)
                continue
            if contents is not self._containers[key]:
                copy_into(self._containers[key], contents)
            self._snapshots[key] = _snapshot(self._containers[key])
