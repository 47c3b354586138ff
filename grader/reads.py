"""What grading read from the disk, so that a stored Result is trusted only while all of it is unchanged.

A read is known by its place: a file's path, or a folder's path and a closing slash for the names in it.
"""

import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

Reads = dict[str, str]  # each place, and what was found there

ABSENT = "absent"
FOLDER = "folder"
UNSEEN = "unseen"  # stands for what another program read; it matches nothing on the disk
_FROM_WORKING_FOLDER = os.curdir + os.sep

_recordings: dict[int, Reads] = {}


@contextmanager
def recording() -> Iterator[Reads]:
    """All that is reported while this is open. Recordings may be nested."""
    found: Reads = {}
    _recordings[id(found)] = found
    try:
        yield found
    finally:
        del _recordings[id(found)]


def report(place: str, found: str = "") -> None:
    """Note a place that is about to be read, with what is there now unless `found` says."""
    for each in list(_recordings.values()):
        if place not in each:
            each[place] = found = found or state(place)


def listing(folder: str) -> str:
    return os.path.join(folder, "")


def is_listing(place: str) -> bool:
    return place.endswith(os.sep)


def state(place: str) -> str:
    """ABSENT, FOLDER, or a digest of a file's bytes or of a listing's names."""
    try:
        if is_listing(place):
            names = sorted(set(os.listdir(place)) - {"__pycache__"})
            return hashlib.sha256(ascii(names).encode()).hexdigest()
        status = os.stat(place)
        if stat.S_ISREG(status.st_mode):
            return _digest(place, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    except (OSError, ValueError):
        return ABSENT
    return FOLDER if stat.S_ISDIR(status.st_mode) else "device"


@lru_cache(maxsize=4096)
def _digest(file: str, stamp: tuple[int, ...]) -> str:
    with open(file, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def unchanged(found: Reads) -> bool:
    return all(state(place) == before for place, before in found.items())


def relative(found: Reads, bank: str) -> Reads:
    """With places that start from the bank, and so hold for a copy of it elsewhere."""
    return {_relative(place, bank): before for place, before in found.items()}


@lru_cache(maxsize=4096)
def _relative(place: str, bank: str) -> str:
    if not os.path.isabs(place):
        return _FROM_WORKING_FOLDER + place
    if os.path.splitdrive(place)[0] != os.path.splitdrive(bank)[0]:
        return place
    path = os.path.join("bank", os.path.relpath(place, bank))
    return listing(path) if is_listing(place) else path


def located(found: Reads, bank: str) -> Reads:
    """Undoes `relative`, for the bank in this folder."""
    prefix = listing("bank")
    return {
        os.path.join(bank, place.removeprefix(prefix)) if place.startswith(prefix) else place: before
        for place, before in found.items()
    }
