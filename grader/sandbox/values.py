"""What both sides agree on beyond the bytes: the richer kinds of plain data, and what other objects can do."""

import builtins
from collections import Counter, OrderedDict, deque
from collections.abc import Callable
from datetime import date, datetime, time
from decimal import Decimal
from enum import StrEnum
from typing import Any

import numpy as np

MODULE = "answer"  # the `__name__` of the student's code, which is imported and not run as a script
MAX_DECIMAL = 10_000  # digits, and the exponent: arithmetic on more could stall a test

# Classes that cross by name, as in `retry(on=KeyError)` or a defaultdict's factory.
CLASSES: dict[str, type] = {
    kind.__name__: kind
    for kind in vars(builtins).values()
    if kind in (bool, int, float, str, list, tuple, set, dict)
    or (isinstance(kind, type) and issubclass(kind, Exception))
}
MAPPINGS: dict[str, type] = {"Counter": Counter, "OrderedDict": OrderedDict, "dict": dict}

# What a test can do to any other object, by the name of the built-in or of the function in `operator`.
FORWARDED = """call setattr getitem setitem delitem contains bool len iter next reversed str repr hash abs neg
    invert float int enter""".split()  # noqa: SIM905
OPERATORS = "lt le gt ge add sub mul rmul matmul truediv floordiv mod pow and or xor".split()  # noqa: SIM905


class Barrier(StrEnum):
    """What the sandbox can put in the way of honest code."""

    PROCESS = "process"
    NETWORK = "network"
    THREADS = "threads"
    MODULE = "module"
    FILE = "file"
    REFUSED = "refused"  # any other system call
    COMMAND = "command"  # a notebook command, or a cell under one, that was not run
    MAIN_BLOCK = "main block"


def _decimal(text: str) -> Decimal:
    if len(text) > MAX_DECIMAL or abs((number := Decimal(text)).adjusted()) > MAX_DECIMAL:
        raise ValueError("too many digits")
    return number


# What `str` writes in full -> what reads it back. A datetime is a date too, so it comes first.
TEXTUAL: dict[type, Callable[[str], Any]] = {
    Decimal: _decimal,
    **{kind: kind.fromisoformat for kind in (datetime, date, time)},
}


class Record(tuple[Any, ...]):
    """A named tuple. It compares as a tuple; what else its class has is asked of `_origin`."""

    _fields: tuple[str, ...]
    _origin: Any

    @classmethod
    def of(cls, fields: list[Any], items: list[Any], origin: Any) -> "Record":
        if not all(type(name) is str and not name.startswith("__") for name in fields):
            raise ValueError("numpy would take `__array_interface__` for an address")
        record = cls(items)
        vars(record).update(zip(fields, items, strict=True), _fields=tuple(fields), _origin=origin)
        return record

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, /, **changes: Any) -> "Record":
        if self._origin is not None:
            return self._origin._replace(**changes)  # type: ignore[no-any-return]
        return self.of(list(self._fields), list((self._asdict() | changes).values()), None)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._origin, name)


def copy_into(mine: Any, theirs: Any) -> None:
    """Make a test's container match what the student's code left of its copy."""
    if isinstance(mine, np.ndarray) and isinstance(theirs, np.ndarray) and mine.flags.writeable:
        if mine.shape != theirs.shape:
            mine.resize(theirs.shape)  # numpy refuses, and the check fails, if that would move the data
        mine[...] = theirs
    elif isinstance(mine, list | bytearray) and isinstance(theirs, list | bytearray):
        mine[:] = theirs
    elif isinstance(mine, dict) and isinstance(theirs, dict):
        mine.clear()
        for key, value in theirs.items():
            mine[key] = value
    elif isinstance(mine, set | deque) and isinstance(theirs, set | deque):
        mine.clear()
        if isinstance(mine, set):
            mine.update(theirs)
        else:
            mine.extend(theirs)
