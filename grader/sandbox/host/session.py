"""One answer in the sandbox: loads it, calls into it, and starts it again when a call has killed it."""

import math
from collections.abc import Sequence
from typing import Any

from grader.sandbox import libraries, wire
from grader.sandbox.host.messages import Callback, Loaded, Obstacle, Outline, Reply
from grader.sandbox.host.process import Process, Stopped
from grader.sandbox.host.proxy import Remote, StudentError, for_the_student, rebuild
from grader.sandbox.host.watchdog import Budget, StopReason

IMPORT_SECONDS = 30.0  # for all top-level imports together; a slow library is not the student's doing
MAX_FATAL = 3  # top-level statements that may hang or crash before the answer is given up
MAX_RECEIVED = 2 * wire.MAX_BYTES  # in one check, since a test may keep all that it is sent
_MAX_PRINTED = 10**6  # characters kept in one check
_MAX_RECORDED_CALLS = 5
_COPIES = 5  # of a call's arguments, which carrying them there and back takes of the student's memory


_ProgressOrLoaded = int | Loaded
_DuringACall = Callback | Obstacle | Reply


class Session:
    def __init__(
        self,
        cells: list[str],
        function: str,
        forbidden: list[str],
        *,
        notebook: bool,
        seconds: float,
        memory: int,
        private: Sequence[str],
        trust: bool,
    ) -> None:
        self.cells = cells
        self.function = function
        self.forbidden = forbidden
        self.seconds = seconds
        self.notebook = notebook
        self._memory = memory
        self._private = private
        self._libraries = libraries.mentioned("\n".join(cells))
        self._trust = trust
        self._running = -1  # the top-level statement that is running, if one has started
        self._process: Process | None = None
        self._callbacks: list[Any] = []
        self._numbers: dict[int, int] = {}
        self._remotes: dict[int, Remote] = {}  # one for each object, so that `is` works
        self.isolation = ""
        self.echo = False  # whether what the student prints is printed on this side too
        self.outline, self.loaded = Outline([], [], [], [], {}), Loaded()
        self.fatal: dict[int, StopReason] = {}  # top-level statement -> why it stopped the process
        self.tripped = ""  # the forbidden function that was seen to run
        # These are about the current check.
        self.called = False
        self.obstacle: Obstacle | None = None
        self.stopped: Stopped | None = None
        self.output = self.errors = ""
        self.met_objects = False
        self.uncrossed = ""  # what could not cross the boundary
        self.calls: list[tuple[bytes, Reply]] | None = None

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def begin(self, record: bool = False, test_seconds: float = math.inf) -> None:
        """Start a check, with the answer loaded and a full budget. Raises Stopped if it cannot be loaded."""
        self.called = self.met_objects = False
        self.output = self.errors = ""
        self.calls = [] if record else None
        self.stopped = None
        self.obstacle = None
        self.uncrossed = ""
        process = self._process or self._load()
        process.watchdog.budget = Budget(self.seconds, test_seconds)
        process.received = 0

    def _load(self) -> Process:
        while True:
            self._process = process = Process.strongest(
                self._memory, self._private, self._libraries, self._trust
            )
            self.isolation = process.level
            self._running = -1
            try:
                self._run_top_level(process)
                return process
            except Stopped as stop:
                self.close()
                if self._running < 0 or stop.reason is StopReason.STALLED or len(self.fatal) >= MAX_FATAL:
                    raise
                self.fatal[self._running] = stop.reason

    def _run_top_level(self, process: Process) -> None:
        for_imports, for_the_rest = Budget(IMPORT_SECONDS), Budget(self.seconds)
        process.watchdog.budget = for_imports
        process.send(
            wire.encode((self.cells, self.notebook, self.function, self.forbidden, sorted(self.fatal)), id)
        )
        self.outline = process.receive(Outline)
        while isinstance(message := process.receive(_ProgressOrLoaded), int):
            if not self._running < message < len(self.outline.statements):
                raise Stopped(StopReason.UNSENDABLE, "is not plain data")
            self._running = message
            _, is_import = self.outline.statements[message]
            process.watchdog.budget = for_imports if is_import else for_the_rest
        self.loaded = message

    def request(self, operation: str, /, *args: Any, **kwargs: Any) -> Any:
        """Do something in the student's process, as if here: its result, exception and changes come back."""
        parts: list[Any] = []
        frame = wire.encode((operation, args, kwargs), self._refer, parts)
        if any(hasattr(type(part), "mask") for part in parts):  # which would arrive as a bare array
            raise wire.WireError("a test passed a pandas object or a masked array, which is not plain data")
        if len(frame) * _COPIES > self._memory:
            raise wire.WireError("a test passed too much data for `limits.memory_mb`")
        self.called = True
        try:
            reply = self._exchange(frame, parts)
        except Stopped as stop:
            self.stopped = stop
            self.close()
            raise
        self.output = (self.output + reply.output)[-_MAX_PRINTED:]
        self.errors = (self.errors + reply.errors)[-_MAX_PRINTED:]
        if not self.tripped and reply.tripped in self.forbidden:
            self.tripped = reply.tripped
        if self.calls is not None and len(self.calls) < _MAX_RECORDED_CALLS and operation == "method":
            self.calls.append((frame, reply))
        if reply.error:
            raise rebuild(reply.error, reply.value, ends_a_loop=operation == "next")
        return reply.value if reply.same is None else args[reply.same % len(args)]

    def _exchange(self, frame: bytes, parts: list[Any]) -> Reply:
        if not (process := self._process):
            raise self.stopped or Stopped(StopReason.ENDED)
        process.send(frame)
        while True:
            message: _DuringACall = process.receive(_DuringACall, self.resolve, parts.copy())
            if process.received > MAX_RECEIVED or (isinstance(message, Reply) and message.too_large):
                raise Stopped(StopReason.UNSENDABLE, "is too large, or too deeply nested, to hand back")
            if isinstance(message, Reply):
                return message
            if isinstance(message, Obstacle):
                self.obstacle = self.obstacle or message
                continue
            if -message.number - 1 not in range(len(self._callbacks)):
                raise Stopped(StopReason.UNSENDABLE, "is not plain data")
            process.send(self._call_back(message))

    def _call_back(self, call: Callback) -> bytes:
        try:
            value = self._callbacks[-call.number - 1](*call.args, **call.kwargs)
            return wire.encode(("return", value, {}), self._refer)
        except BaseException as error:
            # A failed assert or the test's own slip is not for the student's code to catch.
            if not isinstance(error, Exception) or (
                isinstance(error, AssertionError | NameError | wire.WireError)
                and not isinstance(error, StudentError)
            ):
                self.close()
                raise
            return wire.encode(("raise", for_the_student(error), {}), self._refer)

    def _refer(self, value: Any) -> int:
        if isinstance(value, Remote):
            return value._number
        if not callable(value):
            raise wire.WireError(f"a test passed a {type(value).__name__}, which is not plain data")
        number = self._numbers.setdefault(id(value), len(self._callbacks))
        if number == len(self._callbacks):
            self._callbacks.append(value)
        return -1 - number

    def resolve(self, number: int) -> Any:
        if number < 0:
            return self._callbacks[-number - 1]
        self.met_objects = True
        return self._remotes.setdefault(number, Remote(self, number))
