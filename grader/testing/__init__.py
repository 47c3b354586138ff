"""For the authors of tests: how a check counts, and comparers, which are loaded with numpy on first use."""

import math
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

if TYPE_CHECKING:
    from grader.testing.comparers import as_real, close, same_subspace, same_up_to_sign

__all__ = ["Marking", "as_real", "check", "close", "same_subspace", "same_up_to_sign"]

_Test = TypeVar("_Test", bound=Callable[..., Any])


class Marking(NamedTuple):
    points: float = 1.0
    visible: bool = False


def check(points: float = 1.0, visible: bool = False) -> Callable[[_Test], _Test]:
    """A test's weight, where 0 makes it advice, and whether students may see its source and values."""
    if not isinstance(points, int | float) or points < 0 or not math.isfinite(points):
        raise TypeError("write @check(points=1) with brackets, and with points of 0 or more")

    def mark(test: _Test) -> _Test:
        vars(test)["marking"] = Marking(points, visible)
        return test

    return mark


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module("grader.testing.comparers"), name)
    return globals()[name]
