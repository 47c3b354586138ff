"""Ends a student's process that overruns. Time counts while it computes or sleeps, not while it queues."""

import ctypes
import math
import os
import signal
import sys
import threading
from contextlib import suppress
from enum import StrEnum
from io import FileIO  # these by name, so that a test which patches `open` or `time` leaves them alone
from os import listdir
from time import process_time, sleep
from typing import NamedTuple

from grader.sandbox.isolation import scratch

MAX_THREADS = 64
_TICK = 0.05
_STALLED = 120.0  # seconds in which a process got no time at all, after which the machine is at fault
# Places in /proc/PID/stat, counted from after the command's name.
_STATE, _USER_TICKS, _KERNEL_TICKS, _THREADS = 0, 11, 12, 17


class StopReason(StrEnum):
    TIME = "time"
    STALLED = "stalled"
    THREADS = "threads"
    MEMORY = "memory"
    DISK = "disk"
    UNSENDABLE = "unsendable"
    ENDED = "ended"  # by exiting, or by a crash


class _Usage(NamedTuple):
    """The defaults are for a platform that cannot tell, where wall time is charged."""

    seconds: float = 0.0
    runnable: bool = False
    threads: int = 1
    memory: int = 0  # measured only where the kernel does not cap it


class Allowance:
    """CPU seconds left: for the student's process, and for the trusted test that is driving it."""

    def __init__(self, seconds: float, test_seconds: float = math.inf) -> None:
        self.seconds, self.test_seconds = seconds, test_seconds


class Watchdog:
    """Watches one process from the moment that it is made until `stop`."""

    def __init__(self, pid: int, used: float, folder: str, memory: int, room: int) -> None:
        self.pid, self.folder, self.memory = pid, folder, memory
        self.room = room
        if sys.platform == "darwin":  # the limit is on top of what Python and its libraries have taken
            self.memory += _measure(pid).memory
        self.budget = Allowance(math.inf)
        self.waiting = False  # whether the trusted side is waiting for the process
        self.reason: StopReason | None = None
        self._used, self._stalled = used, 0.0
        self._caller, self._own_time = threading.get_ident(), process_time()
        _patrol.add(self)

    def stop(self) -> None:
        """Call before the process is reaped, after which its id may be another's."""
        _patrol.remove(self)

    def look(self) -> None:
        with suppress(OSError, ValueError):  # it has just ended
            self.reason = self._overrun()
        self._watch_the_test()
        if self.reason:
            with suppress(OSError):
                os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    def _watch_the_test(self) -> None:
        """A test can loop too, by its own fault or over a number that the student returned."""
        before, self._own_time = self._own_time, process_time()
        if not self.waiting:
            self.budget.test_seconds -= self._own_time - before
        if self.budget.test_seconds < 0:
            self.budget.test_seconds = 1.0  # to unwind in, and again if the test swallows it
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._caller), ctypes.py_object(TimeoutError)
            )

    def _overrun(self) -> StopReason | None:
        usage = _measure(self.pid)
        spent = usage.seconds - self._used
        self._used = usage.seconds
        if self.waiting and not usage.runnable:  # asleep
            spent = max(spent, _TICK)
        self.budget.seconds -= spent
        self._stalled = self._stalled + _TICK if self.waiting and not spent else 0.0
        if self.budget.seconds < 0:
            return StopReason.TIME
        if self._stalled > _STALLED:
            return StopReason.STALLED
        if usage.threads > MAX_THREADS:
            return StopReason.THREADS
        if usage.memory > self.memory:
            return StopReason.MEMORY
        if scratch.overfull(self.folder, self.room) or _written(self.pid) > scratch.MAX_WRITTEN * self.room:
            return StopReason.DISK
        return None


class _Patrol:
    """A thread, because killing a process is the one portable way to interrupt a read from its pipe.

    One serves every watchdog, since most answers are done before a tick, and it ends when there are none.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._watchdogs: set[Watchdog] = set()
        self._thread: threading.Thread | None = None

    def add(self, watchdog: Watchdog) -> None:
        with self._lock:
            self._watchdogs.add(watchdog)
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._walk, daemon=True)
                self._thread.start()

    def remove(self, watchdog: Watchdog) -> None:
        with self._lock:
            self._watchdogs.discard(watchdog)

    def _walk(self) -> None:
        due: set[Watchdog] = set()  # those that were here a whole tick ago
        while True:
            with self._lock:
                for watchdog in due & self._watchdogs:
                    if not watchdog.reason:
                        watchdog.look()
                if not self._watchdogs:
                    self._thread = None
                    return
                due = self._watchdogs.copy()
            sleep(_TICK)


_patrol = _Patrol()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_patrol.__init__)  # type: ignore[misc]


def _written(pid: int) -> int:
    """Bytes sent to disk, which counts files that were deleted but are still held open."""
    with suppress(OSError, IndexError), FileIO(f"/proc/{pid}/io") as file:
        return int(file.read().partition(b"write_bytes:")[2].split()[0])
    return 0


def _stat(folder: str) -> list[bytes]:
    with FileIO(f"{folder}/stat") as file:
        return file.read().rpartition(b")")[2].split()


def _any_thread_runnable(pid: int) -> bool:
    """The main thread sleeps while it waits for the others, which may be queuing for a core."""
    for thread in listdir(f"/proc/{pid}/task"):
        with suppress(OSError, IndexError):  # it has just ended
            if _stat(f"/proc/{pid}/task/{thread}")[_STATE] in (b"R", b"D"):
                return True
    return False


def _measure(pid: int) -> _Usage:
    if sys.platform == "linux":
        fields = _stat(f"/proc/{pid}")
        used = (int(fields[_USER_TICKS]) + int(fields[_KERNEL_TICKS])) / os.sysconf("SC_CLK_TCK")
        return _Usage(used, _any_thread_runnable(pid), int(fields[_THREADS]))
    if sys.platform == "darwin":
        import subprocess

        kilobytes = subprocess.run(["/bin/ps", "-o", "rss=", "-p", str(pid)], capture_output=True).stdout
        return _Usage(memory=int(kilobytes) * 1024)
    return _Usage()
