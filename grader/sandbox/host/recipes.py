"""What a test passes that the sandbox makes its own copy of. Lent, it would open files or compute without limit."""

import io
import sys
from pathlib import PurePath
from types import CoroutineType, ModuleType
from typing import Any

from grader.sandbox.host.ownership import is_authors, is_library
from grader.sandbox.host.student_errors import OURS
from grader.sandbox.values import loaded_class

# How the names of classes begin whose objects no call changes, and those of random generators.
_COPIED = (
    *("re.Pattern", "random.Random", "ipaddress.", "zoneinfo.", "numpy.random.", "numpy.poly"),
    *("sympy.core.", "sympy.functions.", "sympy.sets.", "sympy.logic.", "sympy.matrices.immutable."),
    *("pandas.DateOffset", "pandas._libs.tslibs.offsets.", "pandas.tseries."),
    "sklearn.model_selection._split.",
)


def _import_path(value: Any) -> tuple[str, str] | None:
    """Where the student's side finds its own copy of a library's function, class or module."""
    if type(value) is ModuleType:
        return (value.__name__, "") if is_library(value.__name__) else None
    if not callable(value) or is_authors(value):
        return None
    module = getattr(getattr(value, "__objclass__", value), "__module__", None)
    name = getattr(value, "__qualname__", None) or getattr(value, "__name__", "")
    if not isinstance(module, str) or module.startswith(("grader", "pytest", "_pytest")):
        return None
    found: Any = sys.modules.get(module)
    for part in name.split("."):
        found = getattr(found, part, None)
    return (module, name) if found is value else None


def recipe(value: Any) -> tuple[Any, ...] | None:
    """What `borrowed.stand_in` makes the copy from, or None."""
    kind = type(value)
    if issubclass(kind, PurePath):
        return "path", str(value)
    if f"{kind.__module__}.{kind.__name__}".startswith(_COPIED) and (pickled := _pickled(value)):
        return "copy", pickled
    if kind is object or kind is loaded_class("unittest.mock", "_SentinelObject"):
        return ("token",)
    if kind is CoroutineType:
        return ("coroutine",)
    if issubclass(kind, BaseException):
        attributes = vars(value).items() if is_authors(value) else ()
        public = {name: each for name, each in attributes if not name.startswith("_") and name not in OURS}
        return "error", kind, value.args, public
    path = _import_path(value)
    return ("import", *path) if path else None


def _pickled(value: Any) -> bytes:
    """For the sandbox to unpickle, and never the other way. Empty if it holds something of the test's own."""
    import pickle

    class Pickler(pickle.Pickler):
        def reducer_override(self, part: Any) -> Any:
            if is_authors(part):
                raise pickle.PicklingError
            return NotImplemented

    stream = io.BytesIO()
    try:
        Pickler(stream).dump(value)
    except (pickle.PicklingError, TypeError, AttributeError):
        return b""
    return stream.getvalue()
