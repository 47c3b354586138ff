"""The special methods of a stand-in, and how much say the student's object has in each.

Between two of the student's objects, an operator is theirs to define. But a test's data may be the expected value,
and an object that is told it could claim to equal it or to be near it. So such a claim counts only if the object's
plain value, which is asked for first, bears it out. Where nothing can, the check fails and goes to a person.
"""

import os
from collections.abc import Callable, Generator
from contextlib import suppress
from numbers import Number
from pathlib import Path
from typing import Any

from grader.sandbox import wire
from grader.sandbox.host.proxy import Remote, ask, forward, is_remote, link_of, note_obstacle
from grader.sandbox.host.student_errors import failure_of, is_at_a_raise, traces
from grader.sandbox.protocols import ARITHMETIC, COMPARISONS, CONVERSIONS, OTHERS, is_special
from grader.sandbox.values import Barrier, is_array

# The operators with which a test measures how far a result is from what it expects.
_MEASURES = {"sub", "rsub", "truediv", "rtruediv"}
_CONTAINERS = list, tuple, dict, set


def _doubt(remote: Remote) -> None:
    """An object that equals anything is plainly wrong. Any other may be honest."""
    if not ask(remote, "equals anything"):
        note_obstacle(remote, Barrier.OWN_WORD)


def _plain_value(remote: Remote) -> Any:
    """The number, text or contents that it stands for, or None."""
    if link_of(remote).told:
        return None
    plain = ask(remote, "plain")
    return None if is_remote(plain) else plain


def _is_data(value: Any) -> bool:
    """As opposed to an object of the test's, such as `pytest.approx`, which is left to compare in its own way."""
    return not wire.is_reference(wire.encode(value, id))


def _compare(name: str) -> Callable[[Remote, Any], Any]:
    def compare(self: Remote, other: Any) -> Any:
        if is_remote(other) or (name != "eq" and link_of(self).built and _is_data(other)):
            return ask(self, name, other)
        if name == "eq" and isinstance(other, os.PathLike):
            return str(self) == str(other)
        plain = _plain_value(self)
        if plain is not None and (isinstance(plain, _CONTAINERS) or is_array(plain) or not _is_data(other)):
            return COMPARISONS[name](plain, other)
        if not _is_data(other):
            return NotImplemented
        if ask(self, name, other) is not True:
            return False
        if plain is not None:
            return COMPARISONS[name](plain, other)
        _doubt(self)
        return NotImplemented

    return compare


def _contains(self: Remote, item: Any) -> bool:
    """One that holds whatever it is asked for would pass any `in`, so it is also asked for what it cannot hold."""
    claim = bool(ask(self, "contains", item))
    if not claim or link_of(self).built or is_remote(item):
        return claim
    with suppress(Exception):  # an honest one may not take text
        if ask(self, "contains", os.urandom(8).hex()):
            _doubt(self)
            return False
    return True


def _calculate(name: str) -> Callable[..., Any]:
    def calculate(self: Remote, other: Any) -> Any:
        link = link_of(self)
        if is_remote(other):
            return _passed_on(self, ask(self, name, other), link.told or link_of(other).told)
        if link.built:
            return ask(self, name, other)
        if type(self).__library__ and isinstance(other, Number):  # type: ignore[attr-defined]
            plain = _plain_value(self)  # such as one of SymPy's numbers
            if plain is not None:
                return ARITHMETIC[name](plain, other)
        return _passed_on(self, ask(self, name, other), told=link.told or name in _MEASURES)

    return calculate


def _convert(name: str) -> Callable[..., Any]:
    def convert(self: Remote, *args: Any) -> Any:
        result = _passed_on(self, ask(self, name, *args), link_of(self).told)
        if result is NotImplemented:
            raise TypeError("only the student's own object says so")
        return result

    return convert


def _passed_on(source: Remote, result: Any, told: bool) -> Any:
    if not told:
        return result
    if not is_remote(result):
        _doubt(source)
        return NotImplemented
    link_of(result).told, link_of(result).built = True, False
    return result


def _enter(self: Remote) -> Any:
    value = ask(self, "enter")
    link_of(self).entered_at = link_of(self).session.requests
    return value


def _exit(
    self: Remote, kind: object, error: BaseException | None, trace: object, method: str = "__exit__"
) -> bool:
    """It may swallow an exception that the test meant to raise. Any other may have cut the test's asserts short."""
    link = link_of(self)
    if error is None:
        ask(self, "leave", None, method)
        return False
    if not isinstance(error, Exception) or isinstance(error, AssertionError | NameError | wire.WireError):
        ask(self, "leave", AssertionError(), method)  # its text may hold what is expected
        return False
    students_part = link.session.requests > link.entered_at
    if not ask(self, "leave", error, method):
        return False
    if students_part and not _raised_on_purpose(error):
        _doubt(self)
        return False
    return True


async def _exit_async(self: Remote, kind: object, error: BaseException | None, trace: object) -> bool:
    return _exit(self, kind, error, trace, "__aexit__")


def _raised_on_purpose(error: BaseException) -> bool:
    """By a `raise` of the test's own, or of one of its doubles."""
    if failure_of(error):
        return bool(vars(error).get("from_a_double"))
    steps = list(traces(error))
    return len(steps) == 1 and is_at_a_raise(steps[0])


def _array(self: Remote, dtype: Any = None, copy: Any = None) -> Any:
    array = _plain_value(self)
    if not is_array(array):
        raise TypeError("this object is not an array")
    return array if dtype is None else array.astype(dtype)


def _await(self: Remote) -> Generator[None, None, Any]:
    """It runs to its end in the sandbox's own event loop."""
    yield
    return ask(self, "await")


def _fspath(self: Remote) -> str:
    """A test would follow the path on this side, so it must lead into the folder that both sides share."""
    session = link_of(self).session
    path = ask(self, "str")
    if not isinstance(path, str) or not session.is_shared(path):
        raise session.refuse("it follows a path of the student's that is outside `tmp_path`")
    return path


def path_attribute(self: Remote, name: str) -> Any:
    """pathlib reads the private parts of what it takes for one of its own, so they come from the checked path."""
    if name.startswith("_") and not is_special(name):
        return getattr(Path(_fspath(self)), name)
    return Remote.__getattribute__(self, name)


METHODS: dict[str, Callable[..., Any]] = {
    **{name: forward(name) for name in OTHERS},
    **{name: _convert(name) for name in CONVERSIONS},
    **{name: _compare(name) for name in COMPARISONS},
    # `total -= 5` is a step, and never a measure.
    **{name: forward(name) if name.startswith("i") else _calculate(name) for name in ARITHMETIC},
    "contains": _contains,
    "enter": _enter,
    "exit": _exit,
    "aenter": forward("aenter"),
    "aexit": _exit_async,
    "array": _array,
    "await": _await,
    "fspath": _fspath,
}
