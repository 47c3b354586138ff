"""Inside the confined process: loads the student's code and answers requests about it.

Once that code has run it can alter everything here, so the other side believes only the first two messages.
"""

import os
import sys
import time
from contextlib import nullcontext, suppress
from importlib.util import decode_source
from types import CodeType, FunctionType, ModuleType
from typing import Any

from grader.sandbox import twins, wire
from grader.sandbox.guest import adapters, as_script, forbidden, plots, surroundings
from grader.sandbox.guest.channel import Channel, text_of
from grader.sandbox.guest.obstacles import Lookout, Obstacle
from grader.sandbox.guest.operations import OPERATIONS
from grader.sandbox.guest.script import Script, bound_by
from grader.sandbox.values import FILE, MODULE, Barrier, is_array

_MAX_ERROR_TEXT = 2000
_SMALL_ARRAY = 100_000  # bytes
_Failure = tuple[list[str], str, int, str]


class Runner:
    """A fork server makes one, and each of its children serves with its own copy."""

    def __init__(self, scratch: str, shared: str) -> None:
        self.folders = scratch, shared
        self.confined = True
        self.module = ModuleType(MODULE)
        self.channel = Channel(self.module)
        self.channel.answer, self.channel.effects = self.answer, self._effects
        self.surroundings = surroundings.Surroundings()
        self.met: list[Obstacle] = []  # by the current statement or call
        self.lookout = Lookout(self._meet, shared)
        self.loading = True
        self.has_files = False
        self.statements: list[CodeType] = []  # of the top level
        self.ran: list[CodeType] = []
        self.unfinished: dict[str, Obstacle] = {}  # names whose values an obstacle may have spoilt
        self.operations: dict[str, Any] = {
            "describe class": self.channel.describe_class,
            "describe error": self.channel.describe_error,
            "numbers": self._numbers,
            "variable": self._variable,
            "catch up": self._catch_up,
            "drifted": self.channel.twins.drifted,
            "demonstrate": self._demonstrate,
            "run": self._run,
            "run as": lambda name: as_script.run_as(name, self.statements, str(self.module.__file__)),
        }

    def serve(self, requests: int, replies: int, failure: str) -> None:
        """Say whether confinement held, then answer requests until the pipe closes, which raises EOFError."""
        channel = self.channel
        channel.connect(requests, replies)
        channel.turn.acquire()
        channel.send((os.getpid(), time.process_time(), failure, *self.folders))
        if failure:
            return
        while (message := wire.decode(channel.read(), int))[0] == "file":
            self.has_files = True
            surroundings.add_to_file(*message[1:])
        self.load(*message[1:])
        while True:
            self.answer(channel.read(), outermost=True)

    def _meet(self, obstacle: Obstacle) -> None:
        """During a call the other side is told at once, since the code may now hang or crash."""
        if self.met:
            return
        self.met.append(obstacle)
        if not self.loading:
            with self.channel.turn:
                self.channel.send(("Obstacle", *obstacle))

    def load(
        self,
        cells: list[str],
        notebook: bool,
        function: str,
        name: str,
        banned: list[str],
        own_modules: list[str],
        fatal: list[int],
    ) -> None:
        """Run the top level. `fatal` lists the statements that ended an earlier process."""
        script = Script(cells, notebook)
        self.statements = [code for _, code in script.statements]
        names = script.names()
        lines = self.set_tripwire(script, names, function, banned, own_modules)
        self.channel.send((script.outline(), script.syntax_errors, list(script.magics), names, lines))
        self.surroundings.set_up(self.module, name, "\n".join(cells), self.has_files)
        sys.meta_path.insert(0, plots.BlankPlotFinder())
        if self.confined:
            adapters.install()
        self.lookout.start(self.confined)
        self._withhold_what_is_not_run(script)
        scope = vars(self.module)
        skipped = []
        last_callable = None
        for index in script.to_run(fatal):
            node, code = script.statements[index]
            self.channel.send(index)
            # With no function to test, the top level is the answer.
            with nullcontext() if function else self.tripwire:
                failure = self._run_statement(code, node.lineno)
            if failure:
                skipped.append((failure, sorted(bound_by(node))))
            if self.met:
                self.unfinished |= dict.fromkeys(script.changed_by(node), self.met[0])
                self.lookout.withheld |= self.unfinished
            if callable(scope.get(function)):
                last_callable = scope[function]
        if function and last_callable is None:
            obstacle = self.lookout.why_undefined(function)
        else:
            obstacle = _spoilt(self.unfinished, script, scope)
        if last_callable is not None:
            scope[function] = last_callable  # even after `f = f(data)`
        own = [
            name for name, value in scope.items() if _is_own(value) or (name == function and callable(value))
        ]
        functions = {name: scope[name] for name in own if type(scope[name]) is FunctionType}
        output, _ = self.surroundings.printed()
        self.channel.send((own, functions, skipped, output, obstacle and ("Obstacle", *obstacle)))
        self.surroundings.listen("logging" in names)
        self.loading = False

    def set_tripwire(
        self, script: Script, names: list[str], function: str, banned: list[str], own_modules: list[str]
    ) -> dict[int, str]:
        """Returns the lines that name something forbidden, with 0 for any in the student's other modules."""
        lines = forbidden.written(script, names, function, banned)
        by_file, all_names = {FILE: dict(lines)}, list(names)
        for path in own_modules if banned else []:
            with suppress(OSError, SyntaxError, ValueError), open(path, "rb") as file:
                helper = Script([decode_source(file.read())])
                all_names += helper.names()
                found = by_file[os.path.abspath(path)] = forbidden.written(helper, helper.names(), "", banned)
                if found:
                    lines[0] = min(found.values())
        self.tripwire = forbidden.Tripwire(banned, by_file, all_names)
        return lines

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

    def _numbers(self, module: ModuleType, names: list[str]) -> dict[str, int]:
        return {name: self.channel.number(vars(module)[name]) for name in names if name in vars(module)}

    def _variable(self, module: ModuleType, name: str) -> Any:
        if name in self.unfinished:
            self._meet(self.unfinished[name])
        return getattr(module, name)

    def _catch_up(self, changes: list[tuple[Any, ...]], news: twins.News) -> None:
        self.channel.twins.hear(news)
        for change in changes:
            self.surroundings.change(change)

    def _demonstrate(self) -> tuple[str, int]:
        """What the file prints as `__main__`, and how many of its asserts fail."""
        sys.settrace(None)  # a self-test may compare with what is forbidden
        self.met.append((Barrier.MAIN_BLOCK, ""))  # what stops a demonstration excuses no check
        failed = as_script.count_failed_asserts(self.ran, str(self.module.__file__))
        return self.surroundings.printed()[0], failed

    def _run(self, args: list[str], typed: str) -> tuple[str, str, int]:
        code = as_script.run(self.statements, str(self.module.__file__), args, typed, self.lookout.examine)
        return *self.surroundings.printed(), code

    def _effects(self) -> tuple[Any, ...] | None:
        if self.surroundings.is_quiet() and not self.channel.twins:
            return None
        effects = *self.surroundings.effects(), self.channel.twins.news()
        return effects if any(effects) else None

    def answer(self, frame: bytes, outermost: bool = False) -> None:
        """Perform a request, and send the other side's `Reply`."""
        channel = self.channel
        parts: list[Any] = []
        request = wire.decode(frame, channel.resolve, parts)
        operation, keywords, *values = request
        args, kwargs = wire.arguments(keywords, values)
        snapshot = _snapshot(parts)
        holders_before = twins.holders(values)
        parts_before = twins.holders(parts) if snapshot is None else []
        outcome, error = self._perform(operation, args, kwargs, outermost)
        held = _held(values, holders_before, outcome)
        if not snapshot:
            held |= twins.shallow_copies(values, parts, parts_before, outcome)
        [value] = outcome
        if (same := _place_among(args, value)) is not None:
            value, held = None, {}
        tripped, effects = self.tripwire.tripped, self._effects()
        try:
            if snapshot is None:
                unchanged = wire.encode(request, channel.as_it_came) == frame
            else:
                unchanged = _snapshot(parts) == snapshot
            changed = None if unchanged else tuple(values)
            offer = channel.twins.offer(held) if held and operation != "catch up" else []
            if error or tripped or effects or same is not None or offer or changed:
                channel.send(("Reply", value, error, tripped, effects, same, offer, changed), parts)
            else:  # as for most calls
                channel.send(("Reply", value), parts)
        except (wire.WireError, MemoryError):
            too_large = True
            channel.send(("Reply", None, error, tripped, None, None, [], None, too_large))

    def _perform(
        self, operation: str, args: list[Any], kwargs: dict[str, Any], outermost: bool
    ) -> tuple[list[Any], _Failure | None]:
        """The value or the exception, alone in a list so that its holders can be counted."""
        if outermost:
            self.met.clear()
            self.channel.turn.release()  # the student's threads may now use what is lent
        try:
            with self.tripwire if outermost else nullcontext():
                action = self.operations.get(operation) or OPERATIONS[operation]
                return [action(*args, **kwargs)], None
        except BaseException as error:
            self.lookout.examine(error)
            return [error], _describe(error, 0)
        finally:
            if outermost:
                self.channel.turn.acquire()


def _place_among(args: list[Any], value: Any) -> int | None:
    for place, argument in enumerate(args):
        if argument is value:
            return place
    return None


def _snapshot(parts: list[Any]) -> list[Any] | None:
    """What shows a change in a request's containers sooner than writing it again, if all are small arrays."""
    snapshot = []
    for part in parts:
        if not is_array(part) or part.nbytes > _SMALL_ARRAY or part.dtype.hasobject:
            return None
        snapshot.append((part.shape, part.dtype, part.tobytes()))
    return snapshot


def _held(values: list[Any], holders_before: list[int], outcome: list[Any]) -> dict[int, Any]:
    """The arguments, and then the result, that the student's code still holds, by place.

    It may change them later, and the test's copies must then follow.
    """
    held = {}
    if (holders := twins.holders(values)) != holders_before:
        counts = enumerate(zip(holders_before, holders, strict=True))
        held = {place: values[place] for place, (before, now) in counts if now > before}
    if twins.holders(outcome) != [twins.ALONE] or twins.is_a_window(outcome[0], values):
        held[len(values)] = outcome[0]
    return held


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
    error.__traceback__ = None  # it is kept for the test, and its frames should not be
    missing = getattr(error, "name", "") if isinstance(error, NameError | ModuleNotFoundError) else ""
    lineage = [base.__name__ for base in type(error).__mro__ if issubclass(base, BaseException)]
    return lineage, text_of(error)[:_MAX_ERROR_TEXT], line or 0, missing or ""
