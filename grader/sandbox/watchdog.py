"""Ends a student's process that overruns. Time counts while it computes or sleeps, not while it queues."""

import ctypes
import math
import os
import signal
import sys
import threading
import time
from contextlib import suppress

from grader.sandbox import scratch

MAX_THREADS = 64
_TICK = 0.05
_STALLED = 120.0  # seconds in which a process got no time at all, after which the machine is at fault
# Places in /proc/PID/stat, counted from after the command's name.
_STATE, _USER_TICKS, _KERNEL_TICKS, _THREADS = 0, 11, 12, 17


class Budget:
    """CPU seconds left: for the student's process, and for the trusted test that is driving it."""

    def __init__(self, seconds: float, test_seconds: float = math.inf) -> None:
        self.seconds, self.test_seconds = seconds, test_seconds


class Watchdog:
    """A thread, because killing the process is the one portable way to interrupt a read from its pipe."""

    def __init__(self, pid: int, used: float, folder: str, memory: int) -> None:
        self.pid, self.folder, self.memory = pid, folder, memory
        if sys.platform == "darwin":  # the limit is on top of what Python and its libraries have taken
            self.memory += _measure(pid)[3]
        self.budget = Budget(math.inf)
        self.waiting = False  # whether the trusted side is waiting for the process
        self.reason = ""
        self._used, self._stalled = used, 0.0
        self._caller, self._own_time = threading.get_ident(), time.process_time()
        self._running = threading.Lock()
        self._running.acquire()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Call before the process is reaped, after which its id may be another's."""
        self._running.release()
        self._thread.join()

    def _watch(self) -> None:
        while not (self.reason or self._running.acquire(timeout=_TICK)):
            with suppress(OSError, ValueError):  # it has just ended
                self.reason = self._overrun()
            self._watch_the_test()
        if self.reason:
            with suppress(OSError):
                os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    def _watch_the_test(self) -> None:
        """A test can loop too, by its own fault or over a number that the student returned."""
        before, self._own_time = self._own_time, time.process_time()
        self.budget.test_seconds -= 0.0 if self.waiting else self._own_time - before
        if self.budget.test_seconds < 0:
            self.budget.test_seconds = 1.0  # to unwind in, and again if the test swallows it
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._caller), ctypes.py_object(TimeoutError)
            )

    def _overrun(self) -> str:
        used, runnable, threads, resident = _measure(self.pid)
        spent = max(used - self._used, _TICK if self.waiting and not runnable else 0.0)
        self._used = used
        self.budget.seconds -= spent
        self._stalled = self._stalled + _TICK if self.waiting and not spent else 0.0
        overruns = {
            "time": self.budget.seconds < 0,
            "stalled": self._stalled > _STALLED,
            "threads": threads > MAX_THREADS,
            "memory": resident > self.memory,
            "disk": self.folder
            and (scratch.overfull(self.folder) or _written(self.pid) > scratch.MAX_WRITTEN),
        }
        return next((name for name, over in overruns.items() if over), "")


def _written(pid: int) -> int:
    """Bytes sent to disk, which counts files that were deleted but are still held open."""
    with suppress(OSError, IndexError), open(f"/proc/{pid}/io") as file:
        return int(file.read().partition("write_bytes:")[2].split()[0])
    return 0


def _stat(folder: str) -> list[bytes]:
    with open(f"{folder}/stat", "rb") as file:
        return file.read().rpartition(b")")[2].split()


def _any_thread_runnable(pid: int) -> bool:
    """The main thread sleeps while it waits for the others, which may be queuing for a core."""
    for thread in os.listdir(f"/proc/{pid}/task"):
        with suppress(OSError, IndexError):  # it has just ended
            if _stat(f"/proc/{pid}/task/{thread}")[_STATE] in (b"R", b"D"):
                return True
    return False


def _measure(pid: int) -> tuple[float, bool, int, int]:
    """CPU seconds, whether it could run now, its threads, and its memory where the kernel does not cap that."""
    if sys.platform == "linux":
        fields = _stat(f"/proc/{pid}")
        used = (int(fields[_USER_TICKS]) + int(fields[_KERNEL_TICKS])) / os.sysconf("SC_CLK_TCK")
        return used, _any_thread_runnable(pid), int(fields[_THREADS]), 0
    if sys.platform == "darwin":
        import subprocess

        kilobytes = subprocess.run(["/bin/ps", "-o", "rss=", "-p", str(pid)], capture_output=True).stdout
        return 0.0, False, 1, int(kilobytes) * 1024
    return 0.0, False, 1, 0
