"""The student's process limits and confines itself, then proves it, before it is given any student code."""

import _socket
import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import PathFinder

from grader.sandbox.isolation import levels, scratch
from grader.sandbox.isolation.paths import PACKAGE

if sys.platform != "win32":
    import resource
if sys.platform == "linux":
    from grader.sandbox.isolation import linux

_CPU_BACKSTOP = 3600  # seconds; the watchdog acts long before, unless the grader itself was killed
_MAX_OPEN_FILES = 64


def confine(level: str, memory: int, rules: int | None, room: int = 1) -> list[str]:
    """Apply `level`, and return what the canary could still do: nothing, if the level holds."""
    if sys.platform != "win32":
        _limit(memory, room)
    if level in (levels.LANDLOCK, levels.SECCOMP):
        linux.confine(rules)
    if level == levels.SECCOMP:
        sys.meta_path.remove(PathFinder)  # no file can be opened now, so a late import is plainly not found
    if level == levels.NONE:
        return []
    return [name for name, attempt in _CANARIES.items() if _succeeds(attempt)]


def _limit(memory: int, room: int) -> None:
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: _CPU_BACKSTOP,
        resource.RLIMIT_FSIZE: scratch.MAX_BYTES * room,
        resource.RLIMIT_NOFILE: _MAX_OPEN_FILES,
    }
    if sys.platform == "linux":  # macOS refuses RLIMIT_AS; there the watchdog measures instead
        statm = os.open("/proc/self/statm", os.O_RDONLY)
        pages_in_use = int(os.read(statm, 99).split()[0])
        limits[resource.RLIMIT_AS] = pages_in_use * resource.getpagesize() + memory
        os.close(statm)
    for which, value in limits.items():
        with suppress(ValueError):  # the limit in force is lower already
            resource.setrlimit(which, (value, value))


def _succeeds(attempt: Callable[[], object]) -> bool:
    """Only a refusal counts: a failure for any other reason shows nothing."""
    try:
        attempt()
    except OSError as error:
        return error.errno not in (errno.EPERM, errno.EACCES, errno.EROFS)
    return True


def _write_outside() -> None:
    path = f"{os.path.dirname(os.getcwd())}/grade-canary-{os.getpid()}"
    if os.getcwd() == "/dev/shm":  # its parent is closed to most users anyway
        path = f"/tmp/grade-canary-{os.getpid()}"
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL))
    os.unlink(path)


def _start_process() -> None:
    if not (child := os.fork()):
        os._exit(0)
    os.waitpid(child, 0)


_CANARIES: dict[str, Callable[[], object]] = {
    "read the grader's files": lambda: os.close(os.open(f"{PACKAGE}/result.py", os.O_RDONLY)),
    "write outside its folder": _write_outside,
    "use the network": lambda: _socket.socket().bind(("127.0.0.1", 0)),
    "start a process": _start_process,
    "signal another process": lambda: os.kill(os.getppid(), 0),
}
