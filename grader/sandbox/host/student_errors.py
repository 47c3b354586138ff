"""A student's exceptions, as the tests meet them: of their own class, with their arguments and attributes."""

import dis
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import FrameType, TracebackType
from typing import Any

from grader.sandbox.host.messages import ErrorDescription, Failure
from grader.sandbox.protocols import is_special
from grader.sandbox.values import loaded_class
from grader.sandbox.wire import WireError

# Test runners and debuggers act on their own exceptions: a student's `SkipTest` must not skip a check.
_STANDARD = sys.stdlib_module_names - {"unittest", "doctest", "bdb"}
_PACKAGES = _STANDARD | {"numpy", "scipy", "pandas", "sklearn", "matplotlib", "sympy", "requests"}
OURS = {"failure", "from_a_double"}  # the attributes that we put on an exception


def failure_of(error: BaseException) -> Failure | None:
    """How the student's code failed, if this exception came out of it."""
    failure = vars(error).get("failure")
    return failure if isinstance(failure, Failure) else None


def traces(error: BaseException) -> Iterator[TracebackType]:
    """Each step of its traceback, outermost first."""
    trace = error.__traceback__
    while trace:
        yield trace
        trace = trace.tb_next


def is_at_a_raise(trace: TracebackType) -> bool:
    return trace.tb_frame.f_code.co_code[trace.tb_lasti] == dis.opmap["RAISE_VARARGS"]


def is_interruption(error: BaseException) -> bool:
    """Ctrl-C, or a signal handler's exit: these are meant for the whole run. A mock may raise the like."""
    if failure_of(error) or not isinstance(error, SystemExit | KeyboardInterrupt):
        return False
    steps = list(traces(error))
    handlers = [getattr(signal.getsignal(number), "__code__", None) for number in signal.valid_signals()]
    if any(step.tb_frame.f_code in handlers for step in steps):
        return True
    return isinstance(error, KeyboardInterrupt) and not vars(error).get("from_a_double")


def is_for_the_student(error: BaseException) -> bool:
    """Whether what a double raised is theirs to catch. A failed assert or the test's own slip is not."""
    if failure_of(error):
        return True
    if isinstance(error, KeyboardInterrupt) and is_at_a_raise([*traces(error)][-1]):
        vars(error)["from_a_double"] = True
    if isinstance(error, AssertionError | NameError | WireError) or is_interruption(error):
        return False
    vars(error)["from_a_double"] = True
    return isinstance(error, Exception | SystemExit | KeyboardInterrupt)


class Escaped(BaseException):
    """Stands in for what must neither end the run nor be caught by `except Exception`."""

    failure: Failure


def real_class(module: str, name: str, supplied: set[str]) -> type[BaseException] | None:
    """This side's own class for an exception of Python's, a library's or a `supplied` module's, if it is loaded."""
    kind = loaded_class(module, name) if module.partition(".")[0] in _PACKAGES | supplied else None
    if kind is BaseException:
        return Escaped
    if kind and (kind is SystemExit or issubclass(kind, Exception)):
        return kind
    return None


def blank(kind: type[BaseException], description: ErrorDescription) -> BaseException:
    """An exception that no constructor but a built-in one has seen."""
    built_in: Any = next(base for base in kind.__mro__ if base.__module__ == "builtins")
    try:
        error: BaseException = built_in.__new__(kind, *description.args)
        built_in.__init__(error, *description.args)
    except (TypeError, ValueError):  # as for a subclass of UnicodeError with arguments of its own
        error = built_in.__new__(kind)
    error.args = tuple(description.args)
    return error


def rebuild(kind: type[BaseException], description: ErrorDescription) -> BaseException:
    error = _filled(blank(kind, description), description)
    with suppress(Exception):
        if str(error) == description.text:
            return error
    # Its class words it in a way of its own.
    metaclass: Any = type(kind)
    worded = metaclass(kind.__name__, (kind,), {"__str__": lambda _: description.text, "__mirror__": True})
    return _filled(blank(worded, description), description)


def _filled(error: BaseException, description: ErrorDescription) -> BaseException:
    for name, value in description.attributes.items():
        is_method = callable(getattr(BaseException, name, None))
        if name == "__notes__" or not (is_special(name) or is_method or name in OURS):
            with suppress(AttributeError, TypeError):
                setattr(error, name, value)
    if issubclass(type(description.context), BaseException):
        error.__context__ = description.context
    if issubclass(type(description.cause), BaseException):
        error.__cause__ = description.cause
    return error


def to_raise(error: Any, failure: Failure, ends_a_loop: bool) -> BaseException:
    """A stray StopIteration would quietly end the test's loop, as in `all(map(solution.f, cases))`.

    A stray KeyboardInterrupt would end pytest's run.
    """
    stray = False
    if isinstance(error, StopIteration) and not ends_a_loop:
        stray = "StopIteration" not in _callers_names()
    elif isinstance(error, KeyboardInterrupt):
        stray = _callers_names().isdisjoint({"raises", "assertRaises"})
    if stray or not issubclass(type(error), BaseException):
        error = Escaped(failure.text)
    vars(error)["failure"] = failure
    return error  # type: ignore[no-any-return]


def _callers_names() -> set[str]:
    """Those in the test, and in what it has called."""
    names: set[str] = set()
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    while frame and not str(frame.f_globals.get("__name__")).startswith(("grader.", "pluggy.")):
        names.update(frame.f_code.co_names)
        frame = frame.f_back
    return names


def warning(category: type[Warning], text: str) -> Warning:
    """If the test has made warnings errors, it is raised, and is then the student's."""
    made: Any = blank(category, ErrorDescription(0, [text], text, {}, None, None))
    vars(made)["failure"] = Failure([base.__name__ for base in category.__mro__], text, 0, "")
    return made  # type: ignore[no-any-return]
