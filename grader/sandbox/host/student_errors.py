"""A student's exceptions, as the tests meet them: of their own class, with their arguments and attributes."""

import sys
from contextlib import suppress
from typing import Any

from grader.sandbox.host.messages import ErrorDescription, Failure
from grader.sandbox.protocols import is_special
from grader.sandbox.values import loaded_class

# Test runners and debuggers act on their own exceptions: a student's `SkipTest` must not skip a check.
_STANDARD = sys.stdlib_module_names - {"unittest", "doctest", "bdb"}
_PACKAGES = _STANDARD | {"numpy", "scipy", "pandas", "sklearn", "matplotlib", "sympy", "requests"}
OURS = {"failure", "from_a_double"}  # the attributes that we put on an exception


def failure_of(error: BaseException) -> Failure | None:
    """How the student's code failed, if this exception came out of it."""
    failure = vars(error).get("failure")
    return failure if isinstance(failure, Failure) else None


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
    if issubclass(type(description.cause), BaseException):
        error.__cause__ = description.cause
    return error


def to_raise(error: Any, failure: Failure, ends_a_loop: bool) -> BaseException:
    """A stray StopIteration would quietly end the test's own loop, as in `all(map(solution.f, cases))`."""
    stray = isinstance(error, StopIteration) and not ends_a_loop and not _caller_expects("StopIteration")
    if stray or not issubclass(type(error), BaseException):
        error = Escaped(failure.text)
    vars(error)["failure"] = failure
    return error  # type: ignore[no-any-return]


def _caller_expects(name: str) -> bool:
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return name in frame.f_code.co_names


def warning(category: type[Warning], text: str) -> Warning:
    """If the test has made warnings errors, it is raised, and is then the student's."""
    made: Any = blank(category, ErrorDescription(0, [text], text, {}, None))
    vars(made)["failure"] = Failure([base.__name__ for base in category.__mro__], text, 0, "")
    return made  # type: ignore[no-any-return]
