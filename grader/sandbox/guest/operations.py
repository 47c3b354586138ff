"""What a test can ask to have done to one of the student's objects, by name."""

import builtins
import operator
from collections import deque
from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from enum import Enum
from typing import Any, cast

from grader.sandbox.values import FORWARDED, OPERATORS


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


def lineage(kind: type) -> list[str]:
    return [base.__name__ for base in kind.__mro__ if issubclass(base, BaseException)]


def _standard(name: str) -> Any:
    return getattr(builtins, name, None) or getattr(operator, f"__{name}__", None)


OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: _standard(name) for name in (*FORWARDED, *OPERATORS, "getattr", "isinstance")},
    "method": lambda target, name, /, *args, **kwargs: getattr(target, name)(*args, **kwargs),
    "lineage": lambda target: lineage(target) if isinstance(target, type) else [],
    "rmul": lambda target, number: number * target,
    "eq": lambda target, other: target == other and not _equals_anything(target, other),
    "plain": _plain,
    "enter": lambda target: target.__enter__(),
    "exit": lambda target, kind, text: target.__exit__(kind, kind and kind(text), None),
}
