"""Inside the confined process: loads the student's code and answers requests about it.

Once that code has run it can alter everything here, so the other side believes only the first two messages.
"""

import builtins
import io
import operator
import os
import random
import site
import sys
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any, cast

from grader.sandbox import adapters, forbidden, plots, wire
from grader.sandbox.obstacles import Lookout, Obstacle
from grader.sandbox.script import FILE, Script, bound_by
from grader.sandbox.values import FORWARDED, MODULE, OPERATORS, Barrier

MAX_OUTPUT = 100_000  # bytes kept of what one call prints; the end, which is where a verdict would be


def _standard(name: str) -> Any:
    return getattr(builtins, name, None) or getattr(operator, f"__{name}__", None)


_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: _standard(name) for name in (*FORWARDED, *OPERATORS, "getattr", "isinstance")},
    "method": lambda target, name, /, *args, **kwargs: getattr(target, name)(*args, **kwargs),
    "lineage": lambda target: _lineage(target) if isinstance(target, type) else [],
    "rmul": lambda target, number: number * target,
    "eq": lambda target, other: target == other and not _equals_anything(target, other),
    "plain": lambda target: _plain(target),
    "enter": lambda target: target.__enter__(),
    "exit": lambda target, kind, text: target.__exit__(kind, kind and kind(text), None),
}


def rehearse() -> None:
    """Go through the motions before forking, so that each child finds the interpreter's caches filled."""
    script = Script(
        ["import numpy as np\ndef f(x):\n    return np.cov(x - x.mean(axis=0))[::-1].T @ x.sum(1)"]
    )
    scope: dict[str, Any] = {}
    for _, code in script.statements:
        exec(code, scope)
    for _ in range(10):
        message = scope["f"](scope["np"].eye(3)), script.outline(), script.names(), {"k": 1.0}
        wire.decode(wire.encode(message, id), int)


def serve(requests: int, replies: int, failure: str, scratch: str, confined: bool) -> None:
    guest = _Guest(requests, replies, confined)
    guest.send((os.getpid(), time.process_time(), failure, scratch))
    if not failure:
        guest.load(*guest.receive())
        while True:
            guest.answer(wire.read_frame(guest.requests))


class _Output(io.RawIOBase):
    name = "<output>"

    def __init__(self) -> None:
        self.data = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.data += data[-MAX_OUTPUT:]
        del self.data[:-MAX_OUTPUT]
        return len(data)

    def take(self) -> str:
        if not self.data:
            return ""
        text, self.data = self.data.decode(errors="replace"), bytearray()
        return text


class _Guest:
    def __init__(self, requests: int, replies: int, confined: bool) -> None:
        self.confined = confined
        self.requests, self.replies = open(requests, "rb"), open(replies, "wb")  # noqa: SIM115
        self.module = ModuleType(MODULE)
        self.objects: list[Any] = [self.module]  # what the other side holds references to
        self.numbers = {id(self.module): 0}
        self.callbacks: dict[int, Any] = {}
        self.output, self.errors = _Output(), _Output()
        self.met: list[Obstacle] = []  # by the current statement or call
        self.lookout = Lookout(self._meet)
        self.loading = True
        self.operations = _OPERATIONS | {"run as script": self._run_as_script}

    def _meet(self, obstacle: Obstacle) -> None:
        """During a call the other side is told at once, since the code may now hang or crash."""
        if not self.met and not self.loading:
            self.send(("Obstacle", *obstacle))
        if not self.met:
            self.met.append(obstacle)

    def send(self, message: object, parts: list[Any] | None = None) -> None:
        self.replies.write(wire.encode(message, self._refer, parts))
        self.replies.flush()

    def receive(self) -> Any:
        return wire.decode(wire.read_frame(self.requests), self._resolve)

    def _refer(self, value: Any) -> int:
        if id(value) not in self.numbers:
            self.numbers[id(value)] = len(self.objects)
            self.objects.append(value)
        return self.numbers[id(value)]

    def _resolve(self, number: int) -> Any:
        """A negative number is a function of the test's, which runs on the other side."""
        if number >= 0:
            return self.objects[number]
        if number in self.callbacks:
            return self.callbacks[number]

        def callback(*args: Any, **kwargs: Any) -> Any:
            self.send(("Callback", number, args, kwargs))
            while True:  # the test's function may use the student's objects before it returns
                operation, outcome, _ = wire.decode(frame := wire.read_frame(self.requests), self._resolve)
                if operation == "return":
                    return outcome
                if operation == "raise":
                    raise outcome[0](outcome[1])
                self.answer(frame)

        self.callbacks[number] = callback
        self.numbers[id(callback)] = number
        return callback

    def load(
        self, cells: list[str], notebook: bool, function: str, banned: list[str], fatal: list[int]
    ) -> None:
        """Run each statement but the `fatal` ones; after the first of those, only what is needed."""
        script = Script(cells, notebook)
        names = script.names()
        lines = forbidden.written(script, names, function, banned)
        self.tripwire = forbidden.Tripwire(banned, lines, names)
        self.send((script.outline(), script.syntax_errors, list(script.magics), names, lines))
        self._furnish()
        self._withhold_what_is_not_run(script)
        needed = script.needed() if fatal else set()
        scope = vars(self.module)
        skipped = []
        last_callable = None
        unfinished: dict[str, Obstacle] = {}  # names whose values an obstacle may have spoilt
        self.ran = []
        for index, (node, code) in enumerate(script.statements):
            if index in fatal or (fatal and index > fatal[0] and index not in needed):
                continue
            self.send(index)
            self.ran.append(code)
            self.met.clear()
            try:
                exec(code, scope)
            except BaseException as error:
                self.lookout.examine(error)
                skipped.append((_describe(error, node.lineno), sorted(bound_by(node))))
            if self.met:
                unfinished |= dict.fromkeys(script.changed_by(node), self.met[0])
                self.lookout.withheld |= unfinished
            if callable(scope.get(function)):
                last_callable = scope[function]
        if last_callable is None:
            obstacle = self.lookout.why_undefined(function)
        else:
            scope[function] = last_callable  # even after `f = f(data)`
            obstacle = _spoilt(unfinished, script, scope)
        own = [
            name for name, value in scope.items() if _is_own(value) or (name == function and callable(value))
        ]
        plain = [name for name in own if not isinstance(scope[name], type)]
        self.send((own, plain, skipped, self._printed()[0], obstacle and ("Obstacle", *obstacle)))
        self.loading = False

    def _withhold_what_is_not_run(self, script: Script) -> None:
        withheld = self.lookout.withheld
        for names in script.magics.values():
            withheld |= dict.fromkeys(names, (Barrier.COMMAND, ""))
        for block in script.main_blocks():
            withheld |= {name: (Barrier.MAIN_BLOCK, name) for name in bound_by(block)}

    def _run_as_script(self) -> tuple[str, int]:
        """What the file prints as `__main__`, and how many asserts fail. The module under test is left alone."""
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = self.module.__file__
        failed_asserts = 0
        sys.settrace(None)  # a self-test may compare with what is forbidden
        self.met.append((Barrier.MAIN_BLOCK, ""))  # what stops a demonstration excuses no check
        for code in self.ran:
            try:
                exec(code, vars(main))
            except AssertionError:
                failed_asserts += 1
            except BaseException:
                continue
        sys.modules["__main__"] = self.module
        return self._printed()[0], failed_asserts

    def _furnish(self) -> None:
        """What a script expects to find when it is run by hand."""
        self.module.__file__, sys.argv = "answer.py", ["answer.py"]
        sys.modules["__main__"] = sys.modules[MODULE] = self.module
        # Held here too: one that is dropped, as by `sys.stdout = TextIOWrapper(sys.stdout.buffer)`, closes.
        self.streams = [
            io.TextIOWrapper(raw, "utf-8", "replace", write_through=True)
            for raw in (self.output, self.errors)
        ]
        sys.stdout, sys.stderr = self.streams
        sys.meta_path.insert(0, plots.Finder())
        if self.confined:
            adapters.install()
        self.lookout.start(self.confined)
        site.setquit()
        vars(builtins)["display"] = print  # a notebook's
        random.seed(0)

    def _printed(self) -> tuple[str, str]:
        if sys.stdout is not self.streams[0]:
            with suppress(Exception):
                sys.stdout.flush()
        return self.output.take(), self.errors.take()

    def answer(self, frame: bytes) -> None:
        parts: list[Any] = []
        request = operation, args, kwargs = wire.decode(frame, self._resolve, parts)
        value = error = None
        self.met.clear()
        try:
            with self.tripwire:
                value = self.operations[operation](*args, **kwargs)
        except BaseException as caught:
            self.lookout.examine(caught)
            error, value = _describe(caught, 0), caught.with_traceback(None)
        same = next((index for index, argument in enumerate(args) if argument is value), None)
        reply = "Reply", error, *self._printed(), self.tripwire.tripped
        try:
            changed = (args, kwargs) if wire.encode(request, self._refer) != frame else None
            self.send((*reply, value if same is None else None, same, changed), parts)
        except wire.WireError:
            self.send((*reply, None, None, None, True))


def _spoilt(unfinished: dict[str, Obstacle], script: Script, scope: dict[str, Any]) -> Obstacle | None:
    """An obstacle that left a value which the functions read half made, so that they may fail with no error."""
    values = [name for name in unfinished if name in scope and not isinstance(scope[name], ModuleType)]
    relied_on = script.relied_on() if values else set()
    return next((unfinished[name] for name in sorted(values) if name in relied_on), None)


def _is_own(value: object) -> bool:
    return isinstance(value, FunctionType | type) and value.__module__ == MODULE


def _equals_anything(*values: object) -> bool:
    for value in values:
        with suppress(Exception):  # an honest `__eq__` often assumes its own class
            if value == object():
                return True
    return False


def _plain(value: Any) -> Any:
    """The data in a container that defines `==`, such as a dict's keys, for the other side to compare."""
    if isinstance(value, Enum):
        return value.value if isinstance(value, int | str | float) else None
    bases = {Mapping: dict, Set: set, deque: deque, Sequence: list}
    base = next((base for kind, base in bases.items() if isinstance(value, kind)), None)
    return base(value) if base and cast(Any, type(value).__eq__) is not object.__eq__ else None


def _lineage(kind: type) -> list[str]:
    return [base.__name__ for base in kind.__mro__ if issubclass(base, BaseException)]


def _describe(error: BaseException, line: int) -> tuple[list[str], str, int, str]:
    """An exception's class names, its text, the student's line, and the name or module that was missing."""
    trace = error.__traceback__
    while trace:
        line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == FILE else line
        trace = trace.tb_next
    missing = getattr(error, "name", "") if isinstance(error, NameError | ModuleNotFoundError) else ""
    return (
        _lineage(type(error)),
        str(error)[:2000].encode(errors="replace").decode(),
        line or 0,
        missing or "",
    )
