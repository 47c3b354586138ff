"""Stand-ins, on the trusted side, for the student's objects and functions.

A stand-in passes on whatever is done to it. It keeps its own state under `__link__`, a name that no test uses.
"""

import linecache
import sys
from collections.abc import Callable
from types import CodeType, FunctionType, MethodType
from typing import TYPE_CHECKING, Any

import msgspec

from grader.sandbox.host.messages import Obstacle
from grader.sandbox.protocols import ARITHMETIC, COMPARISONS, is_special
from grader.sandbox.values import COMPARING_METHODS, FILE, MODULE, Barrier, package_of

if TYPE_CHECKING:
    from grader.sandbox.host.session import Session

_MAX_CONSTANT = 100  # characters
# The special attributes that are plain facts about an object. Libraries act on others, such as `__array_interface__`.
FACTS = frozenset(
    f"__{name}__"
    for name in """
        name qualname doc dict slots annotations defaults kwdefaults wrapped func self init members version author
        abstractmethods isabstractmethod match_args dataclass_params sklearn_tags sklearn_is_fitted
    """.split()  # noqa: SIM905
)
_OPERATORS = {f"__{name}__" for name in ("ne", *COMPARISONS, *ARITHMETIC)}


class Link:
    def __init__(self, session: "Session") -> None:
        self.session = session
        self.name = ""  # by which a test took it from the student's module
        self.built = False  # the test made it by calling a class, so its methods are what is being tested
        self.told = False  # it was worked out from a test's data, which may be the expected value
        self.compares = False  # it is a result's method, named like one by which plain data compares itself
        self.entered_at = 0  # the session's count of requests when its `with` block began
        self.claims: list[type] = []  # for a class: what its objects give as `__class__`, once that is known


def link_of(value: Any) -> Link:
    link: Link = value.__link__
    return link


def ask(value: Any, operation: str, /, *args: Any, **kwargs: Any) -> Any:
    link = link_of(value)
    if operation == "call" and (args or kwargs) and not (link.built or link.name):
        link.session.objects.told_a_result = True
        if link.compares and not all(map(is_remote, [*args, *kwargs.values()])):
            link.session.objects.vouched = True
    result = link.session.request(operation, value, *args, **kwargs)
    if operation == "getattr" and is_stand_in(result):
        link_of(result).compares = args[0] in COMPARING_METHODS and not link.name
        if link.built and issubclass(type(result), Function):
            link_of(result).built = True
    if type(result) is str and len(result) <= _MAX_CONSTANT:
        return sys.intern(result)  # so that `game.status is solution.WON`
    return result


def note_obstacle(value: Any, barrier: Barrier) -> None:
    """If the check that uses this stand-in fails, it goes to a person."""
    session = link_of(value).session
    session.obstacle = session.obstacle or Obstacle(barrier, "")


def forward(operation: str) -> Callable[..., Any]:
    return lambda self, /, *args, **kwargs: ask(self, operation, *args, **kwargs)


def module_name(session: "Session", claimed: object) -> str:
    """Never a name of the student's choosing, since `inspect` would read that module's source."""
    return session.module if claimed == MODULE else "sandbox"


def is_remote(value: object) -> bool:
    return issubclass(type(value), Remote)


def is_stand_in(value: object) -> bool:
    """For an object, a function or a class."""
    return issubclass(type(value), Remote | RemoteClass)


class RemoteClass(type):
    """See `classes.Mirror`."""


class Remote:
    # An object that is not plain data. Its class, which mirrors the student's, adds the protocols that it has.

    __array_ufunc__ = None  # so that numpy leaves an operator to this object

    def __getattribute__(self, name: str) -> Any:
        if name == "__link__":
            return object.__getattribute__(self, name)
        if name == "__module__":
            return module_name(link_of(self).session, ask(self, "getattr", name))
        if name == "__annotations__":
            return ask(self, "annotations")
        if name in _OPERATORS and link_of(self).built:  # as in `vector.__add__(1) is NotImplemented`
            return ask(self, "getattr", name)
        if is_special(name) and name not in FACTS:
            return object.__getattribute__(self, name)
        if name == "__dict__":
            return ask(self, "vars")
        if name == "equals":
            return _equals_method(self)
        return ask(self, "getattr", name)

    def __array__(self, *args: Any, **kwargs: Any) -> Any:
        """Else numpy would walk it, however long it claims to be."""
        raise TypeError("this object is not an array")

    def __deepcopy__(self, memo: object) -> Any:
        return ask(self, "deepcopy")

    def __reduce_ex__(self, protocol: object) -> Any:
        raise link_of(self).session.refuse("it pickles an object that stays in the sandbox")

    @property
    def __signature__(self) -> Any:
        """Else `inspect` follows `__call__` from one stand-in to the next without end."""
        if not callable(self):
            raise AttributeError("__signature__")
        return signature(self)

    __copy__ = forward("copy")
    __setattr__ = forward("setattr")
    __delattr__ = forward("delattr")
    __dir__ = forward("dir")
    __str__ = forward("str")
    __repr__ = forward("repr")
    __format__ = forward("format")
    __hash__ = forward("hash")


def _equals_method(remote: Remote) -> Callable[..., Any]:
    """`result.equals(expected)` is how pandas compares, and a real table would have crossed as one."""
    method = ask(remote, "getattr", "equals")

    def equals(*args: Any, **kwargs: Any) -> Any:
        if any(package_of(type(argument)) == "pandas" for argument in args):
            return False
        return method(*args, **kwargs)

    return equals


class _Code(msgspec.Struct, array_like=True):
    name: str
    line: int
    flags: int
    positional: int
    keyword_only: int
    variables: tuple[str, ...]
    names: tuple[str, ...]


class Function(Remote):
    # `inspect` takes it for a real one.

    __class__ = FunctionType  # type: ignore[assignment]
    __globals__: dict[str, Any] = {}

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if name := link_of(self).name:
            return ask(self, "call by name", name, *args, **kwargs)
        return ask(self, "call", *args, **kwargs)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        """As an attribute of a class of the test's, it binds as a function does."""
        return self if instance is None else lambda *args, **kwargs: self(instance, *args, **kwargs)

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and bool(ask(self, "eq", other)))

    __hash__ = forward("hash")

    @property
    def __code__(self) -> CodeType:
        """An empty body under the student's names. Its file is never theirs to choose, as `inspect` reads it."""
        code = msgspec.convert(ask(self, "code"), _Code)
        offer_source(link_of(self).session.cells)
        return (lambda: None).__code__.replace(
            co_filename=FILE,
            co_name=code.name,
            co_firstlineno=code.line,
            co_flags=code.flags,
            co_argcount=code.positional,
            co_kwonlyargcount=code.keyword_only,
            co_nlocals=len(code.variables),
            co_varnames=code.variables,
            co_names=code.names,
        )


class Method(Function):
    __class__ = MethodType  # type: ignore[assignment]


def offer_source(cells: list[str]) -> None:
    """Put the student's source where `inspect.getsource` looks."""
    text = "\n".join(cells) + "\n"
    linecache.cache[FILE] = len(text), None, text.splitlines(keepends=True), FILE


def signature(target: Any) -> Any:
    from inspect import Parameter, Signature

    described = ask(target, "signature")
    parameters, returns = msgspec.convert(
        described, tuple[list[tuple[str, int, dict[str, Any]]], dict[str, Any]]
    )
    return Signature([Parameter(name, kind, **more) for name, kind, more in parameters], **returns)  # type: ignore[arg-type]
