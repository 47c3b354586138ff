"""Stand-ins, on the trusted side, for the student's module, objects and exceptions."""

from collections.abc import Callable
from functools import lru_cache, partial
from os import PathLike
from typing import Annotated, Any, Protocol

import msgspec
import numpy as np

from grader.sandbox.values import CLASSES, FORWARDED, OPERATORS, Record

_KNOWN: dict[str, type[Exception]] = {
    kind.__name__: kind
    for kind in (*CLASSES.values(), np.linalg.LinAlgError, np.exceptions.AxisError)
    if issubclass(kind, Exception) and kind is not ExceptionGroup
}
_MAX_LINEAGE = 10  # base classes rebuilt for one exception
_MAX_CLASS_NAME = 100


class Failure(msgspec.Struct, array_like=True):
    """An exception in the student's process. The student can choose every field."""

    lineage: list[str]
    text: str
    line: Annotated[int, msgspec.Meta(ge=0, le=10**7)]
    missing: str  # the name or module that was not found

    @property
    def kind(self) -> str:
        """The nearest standard class. A name of the student's own could spell out a hidden input."""
        standard = (n for n in self.lineage if n in _KNOWN or n in ("SystemExit", "KeyboardInterrupt"))
        return next(standard, "Exception")


class _Raised(BaseException):
    """Stands in for an exception of the student's, which is asked for its arguments and attributes."""

    def __init__(self, failure: Failure, origin: Any) -> None:
        self.failure, self._origin = failure, origin

    def __str__(self) -> str:
        return self.failure.text

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._origin, name)

    args = property(lambda self: self._origin.args)


class StudentError(_Raised, Exception):
    """What a test may catch, as its standard class."""


class Escaped(_Raised):
    """What `except Exception` must not catch."""


class _Exited(Escaped, SystemExit):
    code = property(lambda self: self._origin.code)


def rebuild(failure: Failure, origin: Any, ends_a_loop: bool) -> BaseException:
    # A stray StopIteration would quietly end the test's own loop, as in `all(map(solution.f, cases))`.
    if "Exception" not in failure.lineage or ("StopIteration" in failure.lineage and not ends_a_loop):
        return (_Exited if failure.kind == "SystemExit" else Escaped)(failure, origin)
    return _stand_in(tuple(failure.lineage[-_MAX_LINEAGE:]))(failure, origin)


def for_the_student(error: BaseException) -> tuple[type, str]:
    """A test's exception as its standard class and text. A failed assert's text may hold what is expected."""
    kind = next((base for base in type(error).__mro__ if base in CLASSES.values()), Exception)
    return kind, str(error) if isinstance(error, Exception) and kind is not AssertionError else ""


@lru_cache(maxsize=256)
def _stand_in(lineage: tuple[str, ...]) -> type[StudentError]:
    """A class with the same name and standard base, so that `pytest.raises` and `except` work."""
    if not lineage or lineage[0] in ("Exception", "BaseException"):
        return StudentError
    name = lineage[0] if lineage[0].isidentifier() and len(lineage[0]) < _MAX_CLASS_NAME else "Error"
    bases = (StudentError, _KNOWN[name]) if name in _KNOWN else (_stand_in(lineage[1:]),)
    return type(name, bases, {})


class _Session(Protocol):
    loaded: Any

    def request(self, operation: str, /, *args: Any, **kwargs: Any) -> Any: ...


def _forward(operation: str) -> Callable[..., Any]:
    return lambda self, /, *args, **kwargs: self._session.request(operation, self, *args, **kwargs)


def _operator(name: str, by_number: bool = False) -> Callable[..., Any]:
    """Between two of the student's objects. Told an expected value, one could claim to equal it or be near it."""

    def apply(self: "Remote", other: Any) -> Any:
        if isinstance(other, Remote):
            return self._session.request(name, self, other)
        if by_number and isinstance(other, int | float):
            result = self._session.request(name, self, other)
            return result if isinstance(result, Remote) else NotImplemented
        return NotImplemented

    return apply


class Remote:
    # An object that is not plain data. It can be used from here, but has no say in a comparison with data.

    __slots__ = ("_number", "_session")
    _number: int
    _session: _Session

    def __init__(self, session: _Session, number: int) -> None:
        object.__setattr__(self, "_session", session)
        object.__setattr__(self, "_number", number)

    def __getattr__(self, name: str) -> Any:
        if name == "__array__":  # else numpy would walk it, however long it claims to be
            raise TypeError("this object is not an array")
        if name.startswith("__") and name != "__name__":
            raise AttributeError(name)
        return self._session.request("getattr", self, name)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Remote):
            return bool(self._session.request("eq", self, other))
        if isinstance(other, PathLike):  # a path never crosses: a test would follow it on this side
            return str(self) == str(other)
        plain = self._session.request("plain", self)
        return not isinstance(plain, Remote) and plain is not None and bool(plain == other)

    def __instancecheck__(self, value: object) -> bool:
        value = value._origin if isinstance(value, Record) else value
        return isinstance(value, Remote) and bool(self._session.request("isinstance", value, self))

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        """It cannot swallow the exception, which may be a failed assert."""
        self._session.request("exit", self, *(for_the_student(error) if error else (None, "")))

    __doc__ = property(lambda self: self._session.request("getattr", self, "__doc__"))


for _name in FORWARDED:
    setattr(Remote, f"__{_name}__", _forward(_name))
for _name in OPERATORS:
    setattr(Remote, f"__{_name}__", _operator(_name, by_number=_name in ("mul", "rmul", "truediv", "pow")))


class _Function(partial[Any]):
    # One of the student's functions. A call names it, which saves asking for it first.

    def __getattr__(self, name: str) -> Any:
        return getattr(self.func("getattr", *self.args[1:]), name)

    __doc__ = property(lambda self: self.__getattr__("__doc__"))


class Solution:
    """The student's module: what tests know as `solution`."""

    def __init__(self, session: _Session) -> None:
        vars(self).update(_session=session, _module=Remote(session, 0))

    def __getattr__(self, name: str) -> Any:
        if name in self._session.loaded.functions:
            return _Function(self._session.request, "method", self._module, name)
        value = getattr(self._module, name)
        lineage = self._session.request("lineage", value) if isinstance(value, Remote) else None
        return _stand_in(tuple(lineage[-_MAX_LINEAGE:])) if lineage else value

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._module, name, value)
