"""Inside the confined process: loads the student's code and answers requests about it.

Once that code has run it can alter everything here, so the other side believes only the first two messages.
"""

import builtins
import io
import os
import random
import site
import sys
import time
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

from grader.sandbox import wire
from grader.sandbox.guest import adapters, forbidden, plots
from grader.sandbox.guest.capture import Capture
from grader.sandbox.guest.obstacles import Lookout, Obstacle
from grader.sandbox.guest.operations import OPERATIONS, lineage
from grader.sandbox.guest.script import FILE, Script, bound_by
from grader.sandbox.values import MODULE, Barrier

_MAX_ERROR_TEXT = 2000
_Failure = tuple[list[str], str, int, str]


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
    """Say whether confinement held, then answer requests until the pipe closes, which raises EOFError."""
    runner = _Runner(requests, replies, confined)
    runner.send((os.getpid(), time.process_time(), failure, scratch))
    if not failure:
        runner.load(*runner.receive())
        while True:
            runner.answer(wire.read_frame(runner.requests))


class _Runner:
    def __init__(self, requests: int, replies: int, confined: bool) -> None:
        self.confined = confined
        self.requests, self.replies = open(requests, "rb"), open(replies, "wb")  # noqa: SIM115
        self.module = ModuleType(MODULE)
        self.objects: list[Any] = [self.module]  # what the other side holds references to
        self.numbers = {id(self.module): 0}
        self.callbacks: dict[int, Any] = {}
        self.output, self.errors = Capture(), Capture()
        self.met: list[Obstacle] = []  # by the current statement or call
        self.lookout = Lookout(self._meet)
        self.loading = True
        self.ran: list[CodeType] = []  # the top-level statements
        self.operations = OPERATIONS | {"run as script": self._run_as_script}

    def _meet(self, obstacle: Obstacle) -> None:
        """During a call the other side is told at once, since the code may now hang or crash."""
        if self.met:
            return
        self.met.append(obstacle)
        if not self.loading:
            self.send(("Obstacle", *obstacle))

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
                frame = wire.read_frame(self.requests)
                operation, outcome, _ = wire.decode(frame, self._resolve)
                if operation == "return":
                    return outcome
                if operation == "raise":
                    kind, text = outcome
                    raise kind(text)
                self.answer(frame)

        self.callbacks[number] = callback
        self.numbers[id(callback)] = number
        return callback

    def load(
        self, cells: list[str], notebook: bool, function: str, banned: list[str], fatal: list[int]
    ) -> None:
        """Run the top level. `fatal` lists the statements that ended an earlier process."""
        script = Script(cells, notebook)
        names = script.names()
        lines = forbidden.written(script, names, function, banned)
        self.tripwire = forbidden.Tripwire(banned, lines, names)
        self.send((script.outline(), script.syntax_errors, list(script.magics), names, lines))
        self._set_up_environment()
        self._withhold_what_is_not_run(script)
        scope = vars(self.module)
        skipped = []
        last_callable = None
        unfinished: dict[str, Obstacle] = {}  # names whose values an obstacle may have spoilt
        for index in script.to_run(fatal):
            node, code = script.statements[index]
            self.send(index)
            if failure := self._run_statement(code, node.lineno):
                skipped.append((failure, sorted(bound_by(node))))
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

    def _run_statement(self, code: CodeType, line: int) -> _Failure | None:
        self.ran.append(code)
        self.met.clear()
        try:
            exec(code, vars(self.module))
        except BaseException as error:
            self.lookout.examine(error)
            return _describe(error, line)
        return None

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

    def _set_up_environment(self) -> None:
        """What a script expects to find when it is run by hand."""
        self.module.__file__, sys.argv = "answer.py", ["answer.py"]
        sys.modules["__main__"] = sys.modules[MODULE] = self.module
        # Held here too: one that is dropped, as by `sys.stdout = TextIOWrapper(sys.stdout.buffer)`, closes.
        self.streams = [
            io.TextIOWrapper(raw, "utf-8", "replace", write_through=True)
            for raw in (self.output, self.errors)
        ]
        sys.stdout, sys.stderr = self.streams
        sys.meta_path.insert(0, plots.BlankPlotFinder())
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
        request = wire.decode(frame, self._resolve, parts)
        operation, args, kwargs = request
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
            too_large = True
            self.send((*reply, None, None, None, too_large))


def _spoilt(unfinished: dict[str, Obstacle], script: Script, scope: dict[str, Any]) -> Obstacle | None:
    """An obstacle that left a value which the functions read half made, so that they may fail with no error."""
    values = [name for name in unfinished if name in scope and not isinstance(scope[name], ModuleType)]
    relied_on = script.relied_on() if values else set()
    return next((unfinished[name] for name in sorted(values) if name in relied_on), None)


def _is_own(value: object) -> bool:
    return isinstance(value, FunctionType | type) and value.__module__ == MODULE


def _describe(error: BaseException, line: int) -> _Failure:
    """An exception's class names, its text, the student's line, and the name or module that was missing."""
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == FILE:
            line = trace.tb_lineno
        trace = trace.tb_next
    missing = getattr(error, "name", "") if isinstance(error, NameError | ModuleNotFoundError) else ""
    return (
        lineage(type(error)),
        str(error)[:_MAX_ERROR_TEXT].encode(errors="replace").decode(),
        line or 0,
        missing or "",
    )
