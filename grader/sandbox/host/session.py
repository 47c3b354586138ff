"""One answer in the sandbox: loads it, calls into it, and starts it again when a call has killed it."""

import math
import os
import re
import sys
import threading
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple, TypeVar

import msgspec

from grader.sandbox import libraries, wire
from grader.sandbox.host import doubles, launch, student_errors
from grader.sandbox.host.messages import Callback, Effects, Loaded, Obstacle, Outline, Reply
from grader.sandbox.host.objects import Objects
from grader.sandbox.host.patches import Patches
from grader.sandbox.host.path_guard import PathGuard
from grader.sandbox.host.process import Process, Stopped
from grader.sandbox.host.watchdog import Allowance, StopReason
from grader.sandbox.isolation import scratch
from grader.sandbox.twins import Twins, overlap
from grader.sandbox.values import MODULE, Barrier

IMPORT_SECONDS = 30.0  # for all top-level imports together; a slow library is not the student's doing
MAX_FATAL = 3  # top-level statements that may hang or crash before the answer is given up
MAX_RECEIVED = 2 * wire.MAX_BYTES  # in one check, since a test may keep all that it is sent
_MAX_PRINTED = 10**6  # characters kept in one check
_MAX_RECORDED_CALLS = 5
_COPIES = 5  # of a call's arguments, which carrying them there and back takes of the student's memory
_PIECE = 2**20  # bytes of a file in one message, so that receiving it takes little of that memory

_ProgressOrLoaded = int | Loaded
_DuringACall = Callback | Obstacle
_Shape = TypeVar("_Shape")


class Program(NamedTuple):
    """What is put in the sandbox."""

    cells: list[str]
    notebook: bool
    function: str
    module: str
    forbidden: list[str]
    supplied: dict[str, bytes]  # the problem's files, by relative path
    own: dict[str, bytes]  # the student's other files


class Session:
    def __init__(
        self,
        program: Program,
        *,
        seconds: float,
        memory: int,
        private: Sequence[str],
        trust: bool,
        tests_may_seed: Callable[[], bool],
        preload: Sequence[str] = (),
    ) -> None:
        self.program = program
        self.cells = program.cells
        self.module = program.module or MODULE
        self.seconds = seconds
        self._memory = memory
        self._private = private
        self._trust = trust
        self._tests_may_seed = tests_may_seed
        self._files = program.own | program.supplied
        modules = (data for path, data in self._files.items() if path.endswith(".py"))
        self._helpers = b"\n".join(modules).decode(errors="replace")
        self._libraries = sorted({*preload, *libraries.mentioned("\n".join([*self.cells, self._helpers]))})
        self._room = scratch.room_for([len(data) for data in self._files.values()])
        self._packages = {path.partition("/")[0].removesuffix(".py") for path in program.supplied}
        self._running = -1  # the top-level statement that is running, if one has started
        self._process: Process | None = None
        self._turn = threading.RLock()  # a test's threads take turns
        self._lender = doubles.Lender()
        self._twins = Twins(-1, self._refer, self._resolve)
        self._patches: Patches | None = None
        self.paths = PathGuard(self.refuse)
        self._folders = count()
        self._has_shared = False
        self.objects = Objects(self, self.module, self._packages)
        self.isolation = ""
        self.echo = False  # while tests run: their patches reach the sandbox, and its output reaches them
        self.outline, self.loaded = Outline([], [], [], [], {}), Loaded()
        self.fatal: dict[int, StopReason] = {}  # top-level statement -> why it stopped the process
        self.tripped = ""  # the forbidden function that was seen to run
        self.module_used = False
        self.requests = 0
        # These are about the current check.
        self.called = False
        self.obstacle: Obstacle | None = None
        self.stopped: Stopped | None = None
        self.output = self.errors = ""
        self.uncrossed = ""  # what could not cross the boundary
        self.calls: list[tuple[bytes, Reply]] | None = None

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
        # Stand-ins keep the session alive until the next full collection, and these may be large.
        self._files = {}
        self.program = self.program._replace(supplied={}, own={})

    def close(self) -> None:
        self.paths.stop()
        if self._process:
            self._process.close()
        self._process = None

    def reserve(self) -> None:
        """Have the process get ready for `begin`, and return at once."""
        launch.reserve(self._memory, list(self._private), self._libraries, self._room)

    def begin(self, record: bool = False, test_seconds: float = math.inf) -> None:
        """Start a check, with the answer loaded and a full budget. Raises Stopped if it cannot be loaded."""
        self.stopped = None
        process = self._process or self._load()
        self.paths.next_check()
        self.called = False
        self.output = self.errors = self.uncrossed = ""
        self.calls = [] if record else None
        self.obstacle = None
        process.watchdog.budget = Allowance(self.seconds, test_seconds)
        process.received = 0

    def shared_folder(self) -> str:
        """A new, empty folder that both sides can read and write, for as long as the process lives."""
        if not self._process:
            raise self.stopped or Stopped(StopReason.ENDED)
        self._has_shared = True
        self.paths.watch()
        while os.path.lexists(folder := os.path.join(self._process.shared, f"tmp{next(self._folders)}")):
            continue  # the student's code got there first
        os.mkdir(folder)
        return folder

    def is_shared(self, path: str) -> bool:
        return self.paths.is_shared(path)

    def refuse(self, what: str) -> Exception:
        """The error to raise for something that cannot cross. It is noted, in case the test swallows it."""
        self.uncrossed = self.uncrossed or what
        return wire.WireError(what)

    def _load(self) -> Process:
        while True:
            self._process = process = Process.strongest(
                self._memory, self._private, self._libraries, self._trust, self._room
            )
            self.isolation = process.level
            self.paths.shared = process.shared
            self._running = -1
            self._twins = Twins(-1, self._refer, self._resolve)
            self.objects.forget()
            try:
                self._run_top_level(process)
                return process
            except Stopped as stop:
                self.close()
                if self._running < 0 or stop.reason is StopReason.STALLED or len(self.fatal) >= MAX_FATAL:
                    raise
                self.fatal[self._running] = stop.reason

    def _run_top_level(self, process: Process) -> None:
        for_imports, for_the_rest = Allowance(IMPORT_SECONDS), Allowance(self.seconds)
        process.watchdog.budget = for_imports
        for path, data in self._files.items():
            for start in range(0, len(data) or 1, _PIECE):
                process.send(wire.encode(("file", path, data[start : start + _PIECE]), id))
        cells, notebook, function, module, forbidden, supplied, own = self.program
        own_modules = [path for path in own if path.endswith(".py") and path not in supplied]
        load = "load", cells, notebook, function, module, forbidden, own_modules, sorted(self.fatal)
        process.send(wire.encode(load, id))
        self.outline = process.receive(Outline)
        if not self._patches:
            self._patches = Patches([*self.outline.names, *re.findall(r"\w+", self._helpers)], self._packages)
        self._patches.start_again()
        while isinstance(message := process.receive(_ProgressOrLoaded, self._resolve), int):
            if not self._running < message < len(self.outline.statements):
                raise Stopped(StopReason.UNSENDABLE, "is not plain data")
            self._running = message
            _, is_import = self.outline.statements[message]
            process.watchdog.budget = for_imports if is_import else for_the_rest
        self.loaded = message
        if self.objects.named:
            self.objects.find_again()

    def request(self, operation: str, /, *args: Any, **kwargs: Any) -> Any:
        """Do something in the student's process, as if here: its result, exception and changes come back."""
        if not self._turn.acquire(blocking=False):  # the call under way may be waiting for this one
            self.obstacle = self.obstacle or Obstacle(Barrier.TURNS, "")
            self._turn.acquire()
        try:
            self.called = True
            self.requests += 1
            self._catch_up()
            return self._call(operation, args, kwargs)
        finally:
            self._turn.release()

    def look_for_drift(self) -> None:
        """After a failure: it is an obstacle if a container that both sides hold has stopped being alike."""
        if not self._process or self.obstacle or not self._twins:
            return
        self._process.watchdog.budget = Allowance(IMPORT_SECONDS)
        with suppress(Stopped, Exception):  # the student's code can spoil the question, and gains nothing
            if self._twins.drifted() or self.request("drifted") is True:
                self.obstacle = Obstacle(Barrier.COPY, "")

    def converted(self, shape: type[_Shape], operation: str, *args: Any) -> _Shape:
        """The reply to a request of our own, which must have this shape. Raises Stopped."""
        try:
            return msgspec.convert(self._call(operation, args, {}), shape)
        except msgspec.ValidationError:
            raise self._stop(Stopped(StopReason.UNSENDABLE, "is not plain data")) from None

    def _catch_up(self) -> None:
        """Tell the sandbox what the test has changed on this side."""
        changes = []
        if self._patches and self.echo:
            changes = self._patches.changes(self.paths.shared if self._has_shared else "")
            if self._patches.generators and self._tests_may_seed():
                changes += self._patches.random_changes()
        news = self._twins.news() if self._twins else []
        if changes or news:
            self._call("catch up", (tuple(changes), tuple(news)), {})

    def _stop(self, stop: Stopped) -> Stopped:
        self.stopped = self.stopped or stop
        self.close()
        return self.stopped

    def _call(self, operation: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if not self._process:
            raise self.stopped or Stopped(StopReason.ENDED)
        parts: list[Any] = []
        values = *args, *kwargs.values()
        frame = self._encode((operation, tuple(kwargs) or None, *values), parts)
        try:
            reply = self._exchange(self._process, frame, parts)
            value = reply.value
            if reply.effects:
                self.paths.note_result(self._twins.hear(reply.effects.twins))
            if reply.offer:
                *_, value = self._twins.accept(reply.offer, [*values, value])
        except Stopped as stop:
            raise self._stop(stop) from None
        except IndexError:
            raise self._stop(Stopped(StopReason.UNSENDABLE, "is not plain data")) from None
        if not self.tripped and reply.tripped in self.program.forbidden:
            self.tripped = reply.tripped
        if self.calls is not None and len(self.calls) < _MAX_RECORDED_CALLS and operation == "call by name":
            self.calls.append((frame, reply))
        if reply.effects:
            self._take_in(reply.effects)
        if reply.changed and overlap(values):
            raise self.refuse("it passed overlapping slices of one array, and the code changed an argument")
        if reply.same is not None and args:
            value = args[reply.same % len(args)]
        if reply.error:
            raise student_errors.to_raise(value, reply.error, ends_a_loop=operation == "next")
        self.paths.note_result(value if reply.changed is None else [value, reply.changed])
        return value

    def _encode(self, message: object, parts: list[Any] | None = None) -> bytes:
        try:
            frame = wire.encode(message, self._refer, parts)
        except wire.WireError as error:
            raise self.refuse(self.uncrossed or f"it passed something that {error}") from None
        if len(frame) * _COPIES > self._memory:
            raise self.refuse("it passed too much data for `limits.memory_mb`")
        return frame

    def _exchange(self, process: Process, frame: bytes, parts: list[Any]) -> Reply:
        process.send(frame)
        while True:
            message: Reply | _DuringACall = process.receive(_DuringACall, self._resolve, parts)
            if process.received > MAX_RECEIVED or (isinstance(message, Reply) and message.too_large):
                raise Stopped(StopReason.UNSENDABLE, "is too large, or too deeply nested, to hand back")
            if isinstance(message, Reply):
                return message
            if isinstance(message, Obstacle):
                self.obstacle = self.obstacle or message
                continue
            try:
                answer = self._serve(message)
            except BaseException:
                self.close()  # the student's code is waiting for an answer that it must not have
                raise
            process.send(answer)

    def _take_in(self, effects: Effects) -> None:
        """Print, warn and log on this side, where the test's own tools are listening."""
        self.paths.note_result([effects.output, effects.errors])
        if self._patches and effects.drawn_from:
            self._patches.note_draws(effects.drawn_from)
        self.output = (self.output + effects.output)[-_MAX_PRINTED:]
        self.errors = (self.errors + effects.errors)[-_MAX_PRINTED:]
        if not self.echo:
            return
        for stream, text in ((sys.stdout, effects.output), (sys.stderr, effects.errors)):
            if text:
                stream.write(text)
        if logging := sys.modules.get("logging"):
            for name, level, text in effects.logs:
                logger = logging.getLogger(self.module if name == MODULE else name)
                if logger.hasHandlers() and not name.startswith("grader"):
                    logger.log(level, text)
        for category, text in effects.warnings:
            if issubclass(type(category), type) and issubclass(category, Warning):
                warnings.warn(student_errors.warning(category, text), stacklevel=1)

    def _serve(self, call: Callback) -> bytes:
        """Do what the student's code asks of a lent object, and give the frame that says how it went."""
        try:
            action = self._lender.action(call.operation, call.number)
            if call.effects:
                self.paths.note_result(self._twins.hear(call.effects.twins))
            args = self._twins.accept(call.offer, call.args)
        except LookupError:
            raise Stopped(StopReason.UNSENDABLE, "is not plain data") from None
        if call.effects:
            self._take_in(call.effects)
        outer = len(self.paths.passed)
        self.paths.note_arguments([*args, *call.kwargs.values()])
        try:
            file = f"<{self.module}>"
            outcome, value = "return", doubles.call_from(call.caller, file, action, args, call.kwargs)
        except doubles.Withheld:
            self.obstacle = self.obstacle or Obstacle(Barrier.PRIVATE, "")
            outcome, value = "raise", AttributeError("the sandbox does not lend this part of a test's object")
        except BaseException as error:
            if not student_errors.is_for_the_student(error):
                raise
            outcome, value = "raise", error
        finally:
            del self.paths.passed[outer:]
        news = self._twins.news()
        offer = self._twins.offer({0: value}) if call.operation == "getattr" else []
        return self._encode((outcome, value, offer, news))

    def _refer(self, value: Any) -> int:
        number = self.objects.number_of(value)
        if number is None:
            number = self._lender.lend(value)
        if number is None:
            raise self.refuse(f"it passed a {type(value).__name__}, which cannot be lent to the sandbox")
        return number

    def _resolve(self, handle: Any) -> Any:
        match handle:
            case int(number):
                return self._lender[number]
            case [int(number), int() | "function" | "method" | "class" | "error" as what] if number >= 0:
                return self.objects.resolve(number, what)
        raise ValueError("not a handle")
