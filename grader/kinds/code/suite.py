"""Finds and calls pytest-style tests, without the 120 ms that importing pytest costs unless they ask for it."""

import inspect
import itertools
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType, TracebackType
from typing import Any, NamedTuple

from grader.errors import SpecError
from grader.kinds.code.isolation import is_authors
from grader.sandbox.host.proxy import Escaped
from grader.testing import Marking

_MODULE = "hidden_tests"
# Each would pass or fail whatever the student's code did.
_UNSUPPORTED = b"""
    shares_memory may_share_memory pytest.warns deprecated_call mock.patch patch.object TestCase):
    inspect.signature inspect.getsource inspect.getfullargspec
"""


class Test(NamedTuple):
    name: str
    function: Callable[..., Any]
    marking: Marking
    cases: list[dict[str, Any]]  # one for each set of parameters


@lru_cache(maxsize=64)
def _compiled(source: bytes, file: str) -> CodeType:
    for name in _UNSUPPORTED.split():
        if (at := source.find(name)) >= 0 and b"#" not in source[:at].rpartition(b"\n")[2]:
            place = f"{file}:{len(source[: at + 1].splitlines())}"
            raise SpecError(f"{place}: `{name.decode().rstrip('):')}` cannot reach into the sandbox.")
    return compile(source, file, "exec", dont_inherit=True, optimize=0)  # -O must not strip the asserts


@lru_cache(maxsize=64)
def _may_set_up(source: bytes) -> bool:
    return b"autouse" in source or b"setup_" in source


@lru_cache(maxsize=256)
def _block(source: bytes, line: int) -> str:
    lines = source.decode("utf-8-sig", "replace").replace("\r\n", "\n").splitlines(keepends=True)
    return textwrap.dedent("".join(inspect.getblock(lines[line - 1 :]))).rstrip()


class Suite:
    """Load one for each answer, and only within `isolation.isolated`."""

    def __init__(self, file: Path) -> None:
        self.file, self.source = str(file), file.read_bytes()
        self.scope = self._execute()
        found = self._collect(self.scope, _marks(self.scope.get("pytestmark", [])), None)
        self.tests = [test for test in found if test.cases]

    def fault(self, line: int, message: str) -> SpecError:
        return SpecError(f"{self.file}:{line}: {message}")

    def source_of(self, test: Test) -> str:
        return _block(self.source, inspect.unwrap(test.function).__code__.co_firstlineno)

    def line_of(self, error: BaseException) -> int:
        """The last line of the tests that an exception passed through."""
        lines = [trace.tb_lineno for trace in traces(error) if trace.tb_frame.f_code.co_filename == self.file]
        return lines[-1] if lines else getattr(error, "lineno", None) or 1

    def failing_line(self, error: BaseException) -> str:
        return self.source.splitlines()[self.line_of(error) - 1].decode(errors="replace")

    def raised_here(self, error: BaseException) -> bool:
        """Whether the author's own code raised this, as opposed to a library that it called."""
        return is_authors(traces(error)[-1].tb_frame.f_code.co_filename)

    def is_interruption(self, error: BaseException) -> bool:
        """Ctrl-C, or a signal handler's exit: these are meant for the whole run."""
        return isinstance(error, KeyboardInterrupt | SystemExit) and not (
            isinstance(error, Escaped) or (isinstance(error, SystemExit) and self.raised_here(error))
        )

    def _execute(self) -> dict[str, Any]:
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = self.file
        try:
            exec(_compiled(self.source, self.file), vars(module))
        except BaseException as error:
            if isinstance(error, SpecError) or self.is_interruption(error):
                raise
            raise self.fault(
                self.line_of(error), f"the tests do not load: {type(error).__name__}."
            ) from error
        return vars(module)

    def _collect(self, scope: dict[str, Any], marks: list[Any], owner: type | None) -> Iterator[Test]:
        for name, value in scope.items():
            if not name.startswith(("test", "Test")):
                continue
            own_marks = _marks(getattr(value, "pytestmark", []))
            if name.startswith("Test") and isinstance(value, type):
                members = {key: getattr(value, key) for base in value.__mro__[-2::-1] for key in vars(base)}
                yield from self._collect(members, marks + own_marks, value)
            elif name.startswith("test") and inspect.isfunction(value):
                title = (value.__doc__ or "").strip().partition("\n")[0] or name[4:].replace("_", " ").strip()
                function = getattr(owner(), name) if owner else value
                marking = vars(value).get("marking", Marking())
                yield Test(
                    title.rstrip(".") or name, function, marking, self._cases(value, marks + own_marks)
                )

    def _cases(self, function: Callable[..., Any], marks: list[Any]) -> list[dict[str, Any]]:
        line = function.__code__.co_firstlineno
        if function.__code__.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE):
            raise self.fault(
                line, "a test that yields or is async would never run. Make it a plain function."
            )
        axes = []
        for mark in marks:
            if self._skips([mark], line):
                return []
            if mark.name == "parametrize":
                cases = _parameters(*mark.args, **mark.kwargs)
                axes.append([case for case, own in cases if not self._skips(own, line)])
        return [{k: v for axis in case for k, v in axis.items()} for case in itertools.product(*axes)]

    def _skips(self, marks: list[Any], line: int) -> bool:
        for mark in marks:
            conditions = (*mark.args, mark.kwargs.get("condition")) if mark.name == "skipif" else ()
            as_text = any(isinstance(condition, str) for condition in conditions)
            if mark.name in ("xfail", "usefixtures") or mark.kwargs.get("indirect") or as_text:
                raise self.fault(line, f"this use of `{mark.name}` is not supported in a graded test.")
            if mark.name == "skip" or any(conditions):
                return True
        return False

    def call(self, test: Test, given: dict[str, Any]) -> None:
        """Run one case. `given` holds its parameters and the grader's fixtures."""
        with ExitStack() as stack:
            values = dict(given)
            if instance := getattr(test.function, "__self__", None):
                vars(instance).clear()  # pytest gives each case a new one
                values["self"] = instance
            if _may_set_up(self.source):
                self._set_up(test, values, stack)
            if self._inject(test.function, values, stack) is not None:
                line = test.function.__code__.co_firstlineno
                raise self.fault(line, "a test returns a value, which nothing looks at. Use `assert`.")

    def _set_up(self, test: Test, values: dict[str, Any], stack: ExitStack) -> None:
        instance = values.get("self")
        for name, value in (self.scope | {name: getattr(instance, name) for name in dir(instance)}).items():
            if name == ("setup_method" if instance else "setup_function"):
                value(*[test.function] * len(inspect.signature(value).parameters))
            elif name in ("setup_class", "setup_module"):
                raise self.fault(value.__code__.co_firstlineno, f"`{name}` is not supported. Use a fixture.")
            elif getattr(getattr(value, "_fixture_function_marker", None), "autouse", False):
                self._fixture(name, value, values, stack)

    def _inject(self, function: Callable[..., Any], values: dict[str, Any], stack: ExitStack) -> Any:
        code = inspect.unwrap(function).__code__
        required = code.co_argcount - len(function.__defaults__ or ())
        names = code.co_varnames[inspect.ismethod(function) : required]
        for name in names:
            if name in values:
                continue
            fixture = getattr(type(values.get("self")), name, None) or self.scope.get(name)
            if not hasattr(fixture, "_fixture_function_marker"):
                raise self.fault(
                    code.co_firstlineno, f"there is no fixture `{name}`. Use {', '.join(values)}."
                )
            self._fixture(name, fixture, values, stack)
        return function(**{name: values[name] for name in names})

    def _fixture(self, name: str, fixture: Any, values: dict[str, Any], stack: ExitStack) -> None:
        function = inspect.unwrap(fixture)
        if inspect.isgeneratorfunction(function):
            generator = self._inject(function, values, stack)
            values[name] = next(generator)
            stack.callback(next, generator, None)
        else:
            values[name] = self._inject(function, values, stack)


def traces(error: BaseException) -> list[TracebackType]:
    found, trace = [], error.__traceback__
    while trace:
        found.append(trace)
        trace = trace.tb_next
    return found


def _marks(marks: Any) -> list[Any]:
    return list(marks) if isinstance(marks, list | tuple) else [marks]


def _parameters(
    argnames: Any, argvalues: Any, *_: Any, **__: Any
) -> Iterator[tuple[dict[str, Any], list[Any]]]:
    """Each case's values by name, and its own marks."""
    names = argnames.replace(",", " ").split() if isinstance(argnames, str) else argnames
    for case in argvalues:
        if type(case).__name__ == "ParameterSet":  # pytest.param
            yield dict(zip(names, case.values, strict=True)), list(case.marks)
        else:
            bare = len(names) == 1 and isinstance(argnames, str) and "," not in argnames
            yield dict(zip(names, [case] if bare else case, strict=True)), []
