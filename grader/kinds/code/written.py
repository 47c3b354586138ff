"""Puts back whatever a run of the tests changed on the disk, and keeps other runs from seeing it meanwhile."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

if sys.platform != "win32":
    import fcntl


class _Saved(NamedTuple):
    status: os.stat_result
    data: bytes | None = None  # of a file
    target: str = ""  # of a link


class Written:
    """Runs that only read share a lock on the tests' folder. One that writes waits to hold it alone."""

    def __init__(self, folder: str) -> None:
        self._before: dict[str, _Saved | None] = {}  # None where there was nothing
        self._lock: int | None = None
        if sys.platform != "win32":
            with suppress(OSError):  # some network disks have no locks
                self._lock = os.open(folder, os.O_RDONLY)
                fcntl.flock(self._lock, fcntl.LOCK_SH)

    def covers(self, path: str) -> bool:
        """Whether what is at this absolute path is the run's own work."""
        if not self._before:
            return False
        made = (str(folder) for folder in Path(path).parents if str(folder) in self._before)
        return path in self._before or any(self._before[folder] is None for folder in made)

    def temporary(self, path: str) -> None:
        """A new name that no other run knows, and so needs no lock."""
        if not os.path.lexists(path):
            self._before[path] = None

    def save(self, path: str) -> None:
        """Call this before the path is changed. A folder is saved with all that it holds."""
        if self.covers(path):
            return
        if sys.platform != "win32" and self._lock is not None:
            with suppress(OSError):
                fcntl.flock(self._lock, fcntl.LOCK_EX)
        if os.path.islink(path):
            self._before[path] = _Saved(os.lstat(path), target=os.readlink(path))
        elif os.path.isfile(path):
            self._before[path] = _Saved(os.stat(path), data=Path(path).read_bytes())
        elif os.path.isdir(path):
            self._before[path] = _Saved(os.stat(path))
            for name in os.listdir(path):
                self.save(os.path.join(path, name))
        elif not os.path.exists(path):
            self._before[path] = None

    def keep(self, path: str) -> None:
        """Leave this path as the run left it."""
        self._before.pop(path, None)

    def undo(self) -> None:
        """Raises OSError if something cannot be put back."""
        try:
            for path, saved in sorted(self._before.items()):  # a folder sorts before what it holds
                _restore(path, saved)
        finally:
            if self._lock is not None:
                os.close(self._lock)


def _restore(path: str, saved: _Saved | None) -> None:
    if saved is None:
        _remove(path)
    elif saved.target:
        _remove(path)
        os.symlink(saved.target, path)
    elif saved.data is None:
        os.makedirs(path, exist_ok=True)
    elif not os.path.isfile(path) or Path(path).read_bytes() != saved.data:
        if os.path.islink(path) or os.path.isdir(path):
            _remove(path)
        Path(path).write_bytes(saved.data)
        with suppress(PermissionError):  # it is someone else's file
            os.chmod(path, saved.status.st_mode)
            os.utime(path, ns=(saved.status.st_atime_ns, saved.status.st_mtime_ns))


def _remove(path: str) -> None:
    if os.path.isdir(path) and not os.path.islink(path):
        import shutil  # slow to load, and seldom needed

        shutil.rmtree(path)
    elif os.path.lexists(path):
        os.unlink(path)
