"""What both sides agree on beyond the bytes: the richer kinds of plain data, and what the sandbox can stop."""

import builtins
import math
import re
import sys
from collections import Counter, OrderedDict, deque
from collections.abc import Callable
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import Any

MODULE = "answer"  # the `__name__` of the student's code, which is imported and not run as a script
FILE = "<answer>"  # the file name in its tracebacks
MAX_DECIMAL = 10_000  # digits, and the exponent: arithmetic on more could stall a test

_DATA = bool, int, float, complex, str, bytes, list, tuple, set, frozenset, dict, object, type(None)
_ERRORS = [
    kind for kind in vars(builtins).values() if isinstance(kind, type) and issubclass(kind, BaseException)
]
# Classes that cross by name, as in `retry(on=KeyError)` or a defaultdict's factory.
CLASSES: dict[str, type] = {
    kind.__name__: kind for kind in (*_DATA, *_ERRORS) if kind in _DATA or issubclass(kind, Exception)
}
MAPPINGS: dict[str, type] = {"Counter": Counter, "OrderedDict": OrderedDict, "dict": dict}

# The methods by which sets, texts and tables compare themselves with an expected value.
COMPARING_METHODS = {
    *("issubset", "issuperset", "isdisjoint", "difference", "symmetric_difference", "startswith", "endswith"),
    *("equals", "eq", "ne", "lt", "le", "gt", "ge", "isin", "between", "compare", "sub", "subtract"),
}
ZONE = r"(?!dateutil)[\w+-]+(/[\w+-]+){0,2}"  # for dateutil, pandas would open any path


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
    PRIVATE = "private"  # a part of one of the test's objects that is not lent
    OWN_WORD = "own word"  # only the student's object itself could say whether a check holds
    OUTPUT = "output"  # more was printed than is kept
    TURNS = "turns"  # one of the test's threads had to wait for another's call
    COPY = "copy"  # a container that both sides hold was changed, and no longer kept alike


def _decimal(text: str) -> Decimal:
    if len(text) > MAX_DECIMAL or abs((number := Decimal(text)).adjusted()) > MAX_DECIMAL:
        raise ValueError("too many digits")
    return number


def _datetime_text(moment: datetime) -> str:
    """With the name of its zone, which decides what a day later is."""
    key = moment.tzinfo.key if package_of(type(moment.tzinfo)) == "zoneinfo" else None  # type: ignore[union-attr]
    return f"{datetime.__str__(moment)}|{moment.fold}|{key or ''}"


def _datetime(text: str) -> datetime:
    written, fold, key = text.split("|")
    moment = datetime.fromisoformat(written).replace(fold=int(fold))
    if not re.fullmatch(ZONE, key):
        return moment
    from zoneinfo import ZoneInfo

    try:
        return moment.replace(tzinfo=ZoneInfo(key))
    except (OSError, KeyError):  # this side cannot read the zone, and the offset still gives the same moment
        return moment


def _timezone_text(zone: timezone) -> str:
    return str(zone.utcoffset(None).total_seconds())


def _timezone(text: str) -> timezone:
    return timezone(timedelta(seconds=float(text)))


# What crosses as text -> what writes it, and what reads it back. A datetime is a date too, so it comes first.
TEXTUAL: dict[type, tuple[Callable[[Any], str], Callable[[str], Any]]] = {
    Decimal: (Decimal.__str__, _decimal),
    datetime: (_datetime_text, _datetime),
    date: (date.__str__, date.fromisoformat),
    time: (time.__str__, time.fromisoformat),
    timezone: (_timezone_text, _timezone),
}


def package_of(kind: type) -> str:
    return str(kind.__module__).partition(".")[0]


def loaded_class(module: str, name: str) -> type | None:
    """A class by its name, if its module is loaded already. Nothing is imported, and no code runs."""
    found = vars(sys.modules[module]).get(name) if sys.modules.get(module) is not None else None
    return found if issubclass(type(found), type) else None


def special_float(name: str) -> float:
    """A NaN arrives as numpy's own, since code asks `x is np.nan`."""
    numpy = sys.modules.get("numpy")
    return getattr(numpy, "nan", math.nan) if name == "NaN" else float(name)


def is_array(value: object) -> bool:
    """Without importing numpy, which many problems never need."""
    numpy = sys.modules.get("numpy")
    return numpy is not None and issubclass(type(value), numpy.ndarray)


class Record(tuple[Any, ...]):
    """A named tuple. It compares as a tuple; what else its class has is asked of `_origin`."""

    _fields: tuple[str, ...]
    _origin: Any

    @classmethod
    def of(cls, fields: list[Any], items: list[Any], origin: Any) -> "Record":
        if not all(type(name) is str and not name.startswith("__") for name in fields):
            raise ValueError("numpy would take `__array_interface__` for an address")
        if any(
            name in COMPARING_METHODS and callable(item) for name, item in zip(fields, items, strict=True)
        ):
            raise ValueError("a test would take it for the method of a set or a table")
        record = _record_class(type(origin).__name__)(items) if origin is not None else cls(items)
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

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._origin, name, value)  # which raises AttributeError, as a named tuple does

    def __repr__(self) -> str:
        return super().__repr__() if self._origin is None else repr(self._origin)


@lru_cache(maxsize=256)
def _record_class(name: str) -> type[Record]:
    return type(name, (Record,), {"__module__": __name__})


def copy_into(mine: Any, theirs: Any) -> None:
    """Make a container match what the other side left of its copy."""
    if type(mine) is not type(theirs) and not issubclass(type(mine), type(theirs)):
        return
    if is_array(mine):
        _copy_array(mine, theirs)
    elif isinstance(mine, list | bytearray):
        mine[:] = theirs
    elif isinstance(mine, dict):
        mine.clear()
        for key, value in theirs.items():
            mine[key] = value
    elif isinstance(mine, set):
        mine.clear()
        mine.update(theirs)
    elif isinstance(mine, deque):
        mine.clear()
        mine.extend(theirs)
    elif package_of(type(theirs)) == "pandas":
        mine._update_inplace(theirs)  # what pandas itself does for `inplace=True`


def _copy_array(mine: Any, theirs: Any) -> None:
    if not mine.flags.writeable:
        return
    if mine.shape != theirs.shape:
        mine.resize(theirs.shape)  # numpy refuses, and the check fails, if that would move the data
    mine[...] = theirs
