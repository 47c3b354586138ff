"""The student's process limits and confines itself, then proves it, before it is given any student code."""

import _socket
import errno
import os
import sys
from collections.abc import Callable
from functools import partial
from importlib.machinery import PathFinder

from grader.sandbox.isolation import levels, scratch
from grader.sandbox.isolation.paths import PACKAGE

if sys.platform != "win32":
    import resource
if sys.platform == "linux":
    from grader.sandbox.isolation import linux

_CPU_BACKSTOP = 3600  # seconds; the watchdog acts long before, unless the grader itself was killed
_MAX_OPEN_FILES = 64
_REFUSALS = errno.EPERM, errno.EACCES, errno.EROFS


class Confinement:
    """All that can be worked out beforehand is, so that a fork server does it once. Raises OSError.

    The working folder must be the scratch folder already.
    """

    def __init__(self, level: str, memory: int, rules: int | None, room: int = 1) -> None:
        self._level = level
        self._lockdown = linux.Lockdown(rules) if level in (levels.LANDLOCK, levels.SECCOMP) else None
        self._canaries = {} if level == levels.NONE else _canaries()
        self._limits = [] if sys.platform == "win32" else _limits(memory, room)

    def apply(self) -> list[str]:
        """Confine this process, and return what the canary could still do: nothing, if the level holds."""
        for which, values in self._limits:
            resource.setrlimit(which, values)
        if self._lockdown:
            self._lockdown.apply()
        if self._level == levels.SECCOMP:
            sys.meta_path.remove(PathFinder)  # no file can be opened now, so a late import is just not found
        escapes = []
        for name, attempt in self._canaries.items():
            try:
                attempt()
            except OSError as error:
                if error.errno in _REFUSALS:  # a failure for any other reason shows nothing
                    continue
            escapes.append(name)
        return escapes


def _limits(memory: int, room: int) -> list[tuple[int, tuple[int, int]]]:
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: _CPU_BACKSTOP,
        resource.RLIMIT_FSIZE: scratch.MAX_BYTES * room,
        resource.RLIMIT_NOFILE: _MAX_OPEN_FILES,
    }
    if sys.platform == "linux":  # macOS refuses RLIMIT_AS; there the watchdog measures instead
        with open("/proc/self/statm", "rb") as statm:
            pages_in_use = int(statm.read().split()[0])
        limits[resource.RLIMIT_AS] = pages_in_use * resource.getpagesize() + memory
    return [(which, (value, value)) for which, value in limits.items() if _is_within(value, which)]


def _is_within(value: int, limit: int) -> bool:
    _, in_force = resource.getrlimit(limit)
    return in_force == resource.RLIM_INFINITY or value <= in_force


def _canaries() -> dict[str, Callable[[], object]]:
    # The parent of /dev/shm is closed to most users anyway.
    outside = "/tmp" if os.getcwd() == "/dev/shm" else os.path.dirname(os.getcwd())
    return {
        "read the grader's files": partial(_read, f"{PACKAGE}/result.py"),
        "write outside its folder": partial(_create, f"{outside}/grade-canary-{os.urandom(8).hex()}"),
        "use the network": lambda: _socket.socket().bind(("127.0.0.1", 0)),
        "start a process": _start_process,
        "signal another process": lambda: os.kill(os.getppid(), 0),
    }


def _read(path: str) -> None:
    os.close(os.open(path, os.O_RDONLY))


def _create(path: str) -> None:
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL))
    os.unlink(path)


def _start_process() -> None:
    if not (child := os.fork()):
        os._exit(0)
    os.waitpid(child, 0)
