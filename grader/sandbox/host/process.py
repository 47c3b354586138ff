"""One confined process, seen from the trusted side, which distrusts every byte that comes back."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from grader.errors import NoIsolation
from grader.sandbox import wire
from grader.sandbox.host import launch
from grader.sandbox.host.messages import Reply
from grader.sandbox.host.watchdog import StopReason, Watchdog
from grader.sandbox.isolation import levels

if sys.platform == "linux":
    import fcntl

_WIDE_PIPE = 2**20

# level -> why it does not hold here, or "" once it has held; remembered, since each trial costs a process
_trials: dict[str, str] = {}


class Stopped(BaseException):
    """The student's process is gone or unusable. Not an Exception, so `pytest.raises` cannot swallow it."""

    def __init__(self, reason: StopReason, detail: str = "") -> None:
        super().__init__(reason)
        self.reason, self.detail = reason, detail


class LevelFailed(Exception):
    """A level of isolation could not be applied, or its canary got through."""


class Process:
    """Starting one raises LevelFailed; sending and receiving raise Stopped."""

    def __init__(
        self, level: str, memory: int, private: Sequence[str], libraries: list[str], room: int = 1
    ) -> None:
        self.level = level
        self.received = 0
        requests, replies, self._end = launch.start(level, memory, list(private), libraries, room)
        self._replies, self._requests = wire.streams(replies, requests)
        self._watchdog: Watchdog | None = None
        try:
            pid, used, failure, self.scratch, self.shared = wire.decode(wire.read_frame(self._replies), int)
        except (EOFError, wire.WireError):
            failure = "its process did not start"
        except BaseException:
            self.close()
            raise
        if failure:
            self.close()
            raise LevelFailed(failure)
        self._watchdog = self.watchdog = Watchdog(pid, used, self.shared, memory, room if self.scratch else 1)

    @classmethod
    def strongest(
        cls, memory: int, private: Sequence[str], libraries: list[str], trust: bool, room: int = 1
    ) -> "Process":
        """A process under the strongest level that holds; unconfined only if there is none and `trust`."""
        candidates = levels.candidates()
        for level in candidates:
            if _trials.get(level):
                continue
            try:
                process = cls(level, memory, private, libraries, room)
            except LevelFailed as failure:
                if level in _trials:
                    raise  # it held before, and a passing fault must not lower the guard
                _trials[level] = str(failure)
            else:
                _trials[level] = ""
                return process
        if not trust:
            why = "".join(f" {level}: {_trials[level]}." for level in candidates)
            raise NoIsolation(
                f"This machine cannot confine student code.{why} "
                "Add --trust only if you would run these files yourself; `grade doctor` says more."
            )
        return cls(levels.NONE, memory, private, libraries, room)

    def send(self, frame: bytes) -> None:
        self.watchdog.waiting = True
        if len(frame) > _WIDE_PIPE and sys.platform == "linux":
            with suppress(OSError):  # at the usual 64 kB, a large array is mostly task switches
                for pipe in (self._requests, self._replies):
                    fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _WIDE_PIPE)
        try:
            self._requests.write(frame)
            self._requests.flush()
        except OSError:
            raise Stopped(self.watchdog.reason or StopReason.ENDED) from None

    def receive(self, shape: Any, resolve: Callable[[Any], Any] = int, parts: list[Any] | None = None) -> Any:
        """The next message, which must have the type `shape`, or be the Reply to a request with these `parts`."""
        self.watchdog.waiting = True
        try:
            frame = wire.read_frame(self._replies)
            self.received += len(frame)
            self.watchdog.waiting = False
            if parts is not None and wire.is_message(frame, b"Reply"):
                return msgspec.convert(wire.decode(frame, resolve, parts.copy()), Reply)
            return msgspec.convert(wire.decode(frame, resolve), shape)
        except (EOFError, OSError):
            raise Stopped(self.watchdog.reason or StopReason.ENDED) from None
        except wire.WireError as error:
            raise Stopped(StopReason.UNSENDABLE, str(error)) from None
        except (msgspec.ValidationError, UnicodeError):
            raise Stopped(StopReason.UNSENDABLE, "is not plain data") from None
        finally:
            self.watchdog.waiting = False

    def close(self) -> None:
        if self._watchdog:
            self._watchdog.stop()
        self._end()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()
