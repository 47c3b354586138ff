"""What a test lends to the student's code: callbacks, mocks and other doubles. They stay on the trusted side.

The student's code chooses what to ask of them, so each request is checked against what is known to be harmless.
Nothing leads on from a lent object to a frame, a module, a test case or the disk.
"""

import inspect
import io
import re
import sys
from collections import deque
from collections.abc import Callable, Iterator, MappingView
from contextlib import suppress
from enum import Enum
from functools import partial
from types import BuiltinMethodType, CoroutineType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

from grader.sandbox.host.ownership import is_authors, is_library, is_mock
from grader.sandbox.host.recipes import recipe
from grader.sandbox.protocols import PROTOCOLS, is_special, supported_by
from grader.sandbox.values import CLASSES, loaded_class

# Library classes whose public methods touch nothing but the object itself.
_OPEN_CLASSES = {
    *(str, bytes, int, float, list, tuple, dict, set, frozenset, deque, Enum, BaseException, OSError),
    *(SimpleNamespace, re.Match, io.StringIO, io.BytesIO),
}
_OPEN_MODULES = {
    *("collections", "collections.abc", "queue", "_queue", "_thread", "uuid", "_csv", "asyncio.queues"),
    "sklearn.utils._bunch",
}
# Whose functions a mock that wraps them may call. They only calculate, or tell the time.
_WRAPPED_MODULES = {"math", "cmath", "statistics", "datetime", "time", "random", "json"}
_DEEP, _DEEPEST = 300, 10_000  # frames
_OF_A_FILE = """
    read readline readlines write writelines seek tell truncate flush close closed readable writable seekable
    isatty fileno name mode encoding buffer
"""
_OF_AN_ITERATOR = {"send", "close"}
_LABELS = "__name__", "__qualname__", "__doc__"


class Withheld(Exception):
    """The student's code asked for something that exists, and is not lent."""


def _is_runners(value: object) -> bool:
    """A test case leads to the whole run."""
    case = loaded_class("unittest.case", "TestCase")
    kind = value if isinstance(value, type) else type(value)
    if case is not None and issubclass(kind, case):
        return True
    return kind.__name__.startswith("Test") and any(name.startswith("test_") for name in dir(kind))


def _is_open_class(kind: type) -> bool:
    return kind in _OPEN_CLASSES or kind.__module__ in _OPEN_MODULES or not is_library(kind.__module__)


def _is_namespace(value: object) -> bool:
    return type(value) is loaded_class("argparse", "Namespace")


def _is_double(value: object) -> bool:
    """Whether its attributes and protocols may be used, as opposed to its being called and no more."""
    if type(value) is FunctionType or _is_runners(value):
        return False
    if isinstance(value, type | BaseException):
        return isinstance(value, type) and is_authors(value)
    is_stream = issubclass(type(value), Iterator | MappingView | io.IOBase)
    return is_mock(value) or _is_open_class(type(value)) or _is_namespace(value) or is_stream


def _identity(value: Any) -> object:
    """`seen.append` is a new object each time that it is written, and equal to the last."""
    if type(value) is MethodType:
        return id(value.__self__), id(value.__func__)
    if type(value) is BuiltinMethodType:
        return id(value.__self__), value.__qualname__
    return id(value)


class Lender:
    """Its numbers are negative, to tell them from those of the student's objects."""

    def __init__(self) -> None:
        self.lent: list[Any] = []
        self.numbers: dict[object, int] = {}

    def lend(self, value: Any) -> int | None:
        """None for what cannot be lent."""
        key = _identity(value)
        if key not in self.numbers:
            if _is_runners(value) or not (callable(value) or _is_double(value) or recipe(value)):
                return None
            self.lent.append(value)
            self.numbers[key] = -len(self.lent)
        return self.numbers[key]

    def __getitem__(self, number: int) -> Any:
        """Raises IndexError for a number that was never given out."""
        if number >= 0:
            raise IndexError(number)
        return self.lent[-number - 1]

    def action(self, operation: str, number: int) -> Callable[..., Any]:
        """What the student's code asks for, ready to take its arguments. Raises LookupError if it is forged."""
        target = self[number]
        if operation == "describe":
            return lambda: recipe(target) or _description(target)
        if operation == "await" and type(target) is CoroutineType:
            return lambda: _finish(target)
        if operation == "call" and type(target) is FunctionType and is_authors(target):
            return partial(_call, target)
        is_double = _is_double(target)
        if operation == "call" and (is_double or not recipe(target)):
            return target  # type: ignore[no-any-return]
        if not is_double:
            return partial(_withhold, target)
        apply = _ON_ATTRIBUTES.get(operation) or PROTOCOLS[operation]
        return lambda *args: apply(target, *args)


def _finish(coroutine: Any) -> Any:
    """The test's event loop is waiting for the student's code, so nothing that needs it can go on."""
    try:
        while coroutine.send(None) is None:  # as from `sleep(0)`
            continue
    except StopIteration as done:
        return done.value
    coroutine.close()
    raise Withheld


def _call(function: FunctionType, /, *args: Any, **kwargs: Any) -> Any:
    if any(value is Ellipsis for value in (*args, *kwargs.values())):  # see `_parameters`
        raise Withheld
    return function(*args, **kwargs)


def _withhold(target: Any, name: object = "", *more: object) -> None:
    """Of what can only be called, such as a partial or a connection to a database."""
    if type(name) is str and name not in dir(target):
        raise AttributeError(name)
    raise Withheld


def _parameters(function: FunctionType) -> list[tuple[Any, ...]]:
    """For a decorator that looks at them. A default may be an expected value, so `...` stands for it."""
    described = []
    for each in inspect.signature(function).parameters.values():
        more: dict[str, Any] = {} if each.default is each.empty else {"default": ...}
        if any(each.annotation is kind for kind in CLASSES.values()):
            more["annotation"] = each.annotation
        described.append((each.name, int(each.kind), more))
    return described


def _description(value: Any) -> tuple[Any, ...]:
    if isinstance(value, type) and issubclass(value, BaseException):
        bases = tuple(base for base in value.__bases__ if issubclass(base, BaseException))
        return "error class", value.__name__, bases
    if not _is_double(value):
        labels = {name: getattr(value, name, None) for name in _LABELS}
        labels = {name: text for name, text in labels.items() if isinstance(text, str)}
        return "function", labels, _parameters(value) if type(value) is FunctionType else None
    claimed = value.__class__  # a mock with a spec claims that class
    if hasattr(type(claimed), "__signature__"):  # one of the student's
        return "double", claimed.__name__, supported_by(type(value)), claimed
    return "double", claimed.__name__, supported_by(type(value)), (claimed.__module__, claimed.__qualname__)


def _is_mocks_own(name: str) -> bool:
    """What tests read and set on a mock, which would let the student's code forge the record of its calls."""
    mock: Any = loaded_class("unittest.mock", "NonCallableMock")
    return name.startswith(("_", "assert")) or name == "method_calls" or hasattr(mock, name)


def _may_reach_through(mock: Any, name: str) -> bool:
    """`Mock(wraps=json).codecs.builtins.eval` is the real one, so a mock lends no more than what it wraps would."""
    wrapped = mock._mock_wraps
    if wrapped is None or hasattr(wrapped, "__link__") or not hasattr(wrapped, name):
        return True
    if _is_double(wrapped):
        return _may_read(wrapped, name)
    home = wrapped.__name__ if type(wrapped) is ModuleType else getattr(wrapped, "__module__", "")
    return home in _WRAPPED_MODULES and type(getattr(wrapped, name)) is not ModuleType


def _may_read(target: Any, name: str) -> bool:
    kinds = (*target.__mro__, type) if isinstance(target, type) else type(target).__mro__
    owner = next((kind for kind in kinds if name in vars(kind)), None)
    if is_special(name):
        if name == "__init__":
            return owner is not None and not is_library(owner.__module__)
        return name == "__name__" or name.strip("_") in PROTOCOLS
    if is_mock(target):
        return not _is_mocks_own(name) and _may_reach_through(target, name)
    if name.startswith("_"):
        return False
    if issubclass(type(target), io.IOBase) and name in _OF_A_FILE.split():
        return True
    if issubclass(type(target), Iterator) and name in _OF_AN_ITERATOR:
        return True
    if owner is None:  # the object's own
        return _is_namespace(target) or is_authors(target) or _is_open_class(type(target))
    return _is_open_class(owner)


def _read(target: Any, name: str) -> Any:
    if type(name) is not str:
        raise Withheld
    if _may_read(target, name):
        return getattr(target, name)
    if not is_special(name) and (name in dir(target) or (is_mock(target) and not _is_mocks_own(name))):
        raise Withheld
    raise AttributeError(f"{type(target).__name__!r} object has no attribute {name!r}")


def _check_change(target: Any, name: str) -> None:
    """A double's state may be changed, and its methods may not: the test goes on to call them."""
    if type(name) is not str or is_special(name) or isinstance(target, type) or not _may_read(target, name):
        raise Withheld
    if callable(getattr(type(target), name, None)):
        raise Withheld


def _write(target: Any, name: str, value: Any) -> None:
    _check_change(target, name)
    if is_mock(target) and hasattr(value, "__link__"):  # the test would ask it whether it was called
        raise Withheld
    setattr(target, name, value)


def _delete(target: Any, name: str) -> None:
    _check_change(target, name)
    delattr(target, name)


_ON_ATTRIBUTES: dict[str, Callable[..., Any]] = {"getattr": _read, "setattr": _write, "delattr": _delete}


def call_from(
    caller: str, file: str, action: Callable[..., Any], args: list[Any], kwargs: dict[str, Any]
) -> Any:
    """Call it beneath a frame with the name of the student's function, for a double that looks at the stack."""
    with suppress(ValueError):  # the stack is not that deep
        sys._getframe(_DEEP)
        # Each step of a recursion that goes back and forth, as under `@memoize`, takes a dozen frames a side.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST))
    code = _pass_on.__code__.replace(co_name=caller, co_filename=file)
    return FunctionType(code, {})(action, args, kwargs)


def _pass_on(action: Callable[..., Any], args: list[Any], kwargs: dict[str, Any]) -> Any:
    return action(*args, **kwargs)
