"""Keeps a fork server's heap in huge pages, which the kernel forks and frees 512 small pages at a time.

A child still copies only the small pages that it writes to. Where the kernel has no huge pages, nothing changes.
"""

import sys
from contextlib import suppress

if sys.platform == "linux":
    from grader.sandbox.isolation import linux

_HUGE_PAGE = 2**21
_FILLER = 470  # bytes, which with their header make nearly the largest object that Python keeps in its arenas
_FILLERS_IN_AN_ARENA = 2000  # of 1 MB; a little fewer than fit

_pins: list[bytes] = []


def make_room(megabytes: int) -> None:
    """Before a large import. Python's arenas would otherwise lie between its libraries, too far apart to join."""
    fillers = [bytes(_FILLER) for _ in range(megabytes * _FILLERS_IN_AN_ARENA)]
    _pins.extend(fillers[::_FILLERS_IN_AN_ARENA])  # an arena is given back once it is empty


def join() -> None:
    """Ask for huge pages wherever a mapping is mostly this process's own data."""
    with suppress(OSError), open("/proc/self/smaps") as mappings:
        for label, value, *_ in map(str.split, mappings.readlines()):
            if not label.endswith(":"):
                start, end = (int(address, 16) for address in label.split("-"))
            elif label == "Anonymous:" and 2 * int(value) * 1024 > end - start:
                for page in range(start + -start % _HUGE_PAGE, end - _HUGE_PAGE + 1, _HUGE_PAGE):
                    linux.collapse(page, _HUGE_PAGE)
