"""One answer in the sandbox: loads it, calls into it, and starts it again when a call has killed it."""

import math
from collections.abc import Sequence
from typing import Any

import msgspec

from grader.sandbox import libraries, wire
from grader.sandbox.process import Process, Stopped
from grader.sandbox.proxy import Failure, Remote, StudentError, for_the_student, rebuild
from grader.sandbox.values import Barrier
from grader.sandbox.watchdog import Budget

IMPORT_SECONDS = 30.0  # for all top-level imports together; a slow library is not the student's doing
MAX_FATAL = 3  # top-level statements that may hang or crash before the answer is given up
MAX_RECEIVED = 2 * wire.MAX_BYTES  # in one check, since a test may keep all that it is sent
_COPIES = 5  # of a call's arguments, which carrying them there and back takes of the student's memory


class Outline(msgspec.Struct, array_like=True):
    """What the source says. It is sent before any of the source runs, so it can be believed."""

    statements: list[tuple[int, bool]]  # line, and whether it is an import
    syntax_errors: list[tuple[int, int, str]]
    magics: list[int]
    names: list[str]
    forbidden: dict[int, str]


class Obstacle(msgspec.Struct, tag=True, array_like=True):
    """The sandbox stopped something. The student can fake this, so it may lead to a review and never to a mark."""

    barrier: Barrier
    name: str  # of the module, file or variable, if there is one


class Loaded(msgspec.Struct, array_like=True):
    defined: list[str] = []  # the student's own functions and classes
    functions: list[str] = []
    skipped: list[tuple[Failure, list[str]]] = []  # each failed statement, and the names it would have set
    output: str = ""
    obstacle: Obstacle | None = None  # why the function is missing, or something that it reads is unfinished


class Callback(msgspec.Struct, tag=True, array_like=True):
    number: int
    args: list[Any]
    kwargs: dict[str, Any]


class Reply(msgspec.Struct, tag=True, array_like=True):
    error: Failure | None
    output: str
    errors: str
    tripped: str
    value: Any = None
    same: int | None = None  # the value is this very argument
    changed: Any = None  # the arguments again; reading them is what updates the test's own
    too_large: bool = False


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
        self.cells, self.function, self.forbidden, self.seconds = cells, function, forbidden, seconds
        self.notebook = notebook
        self._launch = memory, private, libraries.mentioned("\n".join(cells)), trust
        self._process: Process | None = None
        self._callbacks: list[Any] = []
        self._numbers: dict[int, int] = {}
        self._remotes: dict[int, Remote] = {}  # one for each object, so that `is` works
        self.isolation = ""
        self.outline, self.loaded = Outline([], [], [], [], {}), Loaded()
        self.fatal: dict[int, str] = {}  # top-level statement -> why it stopped the process
        self.tripped = ""  # the forbidden function that was seen to run
        # These are about the current check.
        self.called = False
        self.obstacle: Obstacle | None = None
        self.stopped: Stopped | None = None
        self.output = self.errors = ""
        self.met_objects = False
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
        self.stopped, self.output, self.errors, self.calls = None, "", "", [] if record else None
        self.obstacle = None
        process = self._process or self._load()
        process.watchdog.budget, process.received = Budget(self.seconds, test_seconds), 0

    def _load(self) -> Process:
        while True:
            self._process = process = Process.strongest(*self._launch)
            self.isolation, self._running = process.level, -1
            try:
                self._run_top_level(process)
                return process
            except Stopped as stop:
                self.close()
                if self._running < 0 or stop.reason == "stalled" or len(self.fatal) >= MAX_FATAL:
                    raise
                self.fatal[self._running] = stop.reason

    def _run_top_level(self, process: Process) -> None:
        budgets = {True: Budget(IMPORT_SECONDS), False: Budget(self.seconds)}
        process.watchdog.budget = budgets[True]
        process.send(
            wire.encode((self.cells, self.notebook, self.function, self.forbidden, sorted(self.fatal)), id)
        )
        self.outline = process.receive(Outline)
        while isinstance(message := process.receive(_ProgressOrLoaded), int):
            if not self._running < message < len(self.outline.statements):
                raise Stopped("unsendable", "is not plain data")
            self._running = message
            process.watchdog.budget = budgets[self.outline.statements[message][1]]
        self.loaded = message

    def request(self, operation: str, /, *args: Any, **kwargs: Any) -> Any:
        """Do something in the student's process, as if here: its result, exception and changes come back."""
        parts: list[Any] = []
        frame = wire.encode((operation, args, kwargs), self._refer, parts)
        if any(hasattr(type(part), "mask") for part in parts):  # which would arrive as a bare array
            raise wire.WireError("a test passed a pandas object or a masked array, which is not plain data")
        if len(frame) * _COPIES > self._launch[0]:
            raise wire.WireError("a test passed too much data for `limits.memory_mb`")
        self.called = True
        try:
            reply = self._exchange(frame, parts)
        except Stopped as stop:
            self.stopped = stop
            self.close()
            raise
        self.output = (self.output + reply.output)[-(10**6) :]
        self.errors = (self.errors + reply.errors)[-(10**6) :]
        self.tripped = self.tripped or (reply.tripped if reply.tripped in self.forbidden else "")
        if self.calls is not None and len(self.calls) < 5 and operation == "method":
            self.calls.append((frame, reply))
        if reply.error:
            raise rebuild(reply.error, reply.value, ends_a_loop=operation == "next")
        return reply.value if reply.same is None else args[reply.same % len(args)]

    def _exchange(self, frame: bytes, parts: list[Any]) -> Reply:
        if not (process := self._process):
            raise self.stopped or Stopped("ended")
        process.send(frame)
        while True:
            message: _DuringACall = process.receive(_DuringACall, self.resolve, parts.copy())
            if process.received > MAX_RECEIVED or (isinstance(message, Reply) and message.too_large):
                raise Stopped("unsendable", "is too large, or too deeply nested, to hand back")
            if isinstance(message, Reply):
                return message
            if isinstance(message, Obstacle):
                self.obstacle = self.obstacle or message
                continue
            if -message.number - 1 not in range(len(self._callbacks)):
                raise Stopped("unsendable", "is not plain data")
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
        if (number := self._numbers.setdefault(id(value), len(self._callbacks))) == len(self._callbacks):
            self._callbacks.append(value)
        return -1 - number

    def resolve(self, number: int) -> Any:
        if number < 0:
            return self._callbacks[-number - 1]
        self.met_objects = True
        return self._remotes.setdefault(number, Remote(self, number))
