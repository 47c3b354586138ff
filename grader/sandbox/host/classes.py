"""A student's class as a real class on the trusted side, so that `isinstance`, `except` and subclassing work."""

from abc import ABCMeta
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum
from pathlib import PurePath
from types import GeneratorType, new_class
from typing import TYPE_CHECKING, Any

from grader.sandbox.host import operators
from grader.sandbox.host.messages import ClassDescription
from grader.sandbox.host.proxy import (
    FACTS,
    Link,
    Remote,
    RemoteClass,
    ask,
    forward,
    is_remote,
    link_of,
    module_name,
    signature,
)
from grader.sandbox.protocols import is_special
from grader.sandbox.values import Record, loaded_class

if TYPE_CHECKING:
    from grader.sandbox.host.session import Session

# Whose classes `isinstance` can be asked about. Deriving from one of them does nothing but make a class.
# Arrays and tables are left out: a real one crosses as data, and their libraries would trust a stand-in.
_LIBRARIES = (
    *("builtins.", "abc.", "collections.", "enum.", "numbers.", "io.", "_io.", "pathlib.", "re.", "queue."),
    *("argparse.", "array.", "csv.", "datetime.", "functools.", "ipaddress.", "itertools.", "logging."),
    *("random.", "sqlite3.", "string.", "threading.", "types.SimpleNamespace", "uuid.", "xml.", "zoneinfo."),
    *("numpy.random.", "numpy.poly", "pandas.core.groupby.", "pandas.api.typing."),
    *("scipy.", "sklearn.", "matplotlib.", "seaborn.", "sympy.", "networkx."),
)
_CANNOT_BE_CALLED = 1 << 7  # among a class's `__flags__`
_OF_ANY_OBJECT = {"__repr__", "__str__", "__format__", "__hash__"}  # which every stand-in passes on
_CLASS_FACTS = FACTS - {"__name__", "__qualname__"} | {"__flags__", "__new__"}
# What a test's subclass keeps on this side, and does not hand to the student's base class.
_LOCAL = {"__classcell__", "__qualname__", "__dict__", "__weakref__", "__orig_bases__", "__class__"}


_own_names = vars(type)["__dict__"].__get__


class _Members(Mapping[str, Any]):
    """A class's `__dict__`. `isinstance(x, Iterable)` looks in it, and should not have to fetch it all."""

    def __init__(self, kind: type) -> None:
        self.kind = kind

    def __contains__(self, name: object) -> bool:
        if isinstance(name, str) and name.strip("_") in operators.METHODS and is_special(name):
            return name in _own_names(self.kind)
        return super().__contains__(name)

    def __getitem__(self, name: str) -> Any:
        return ask(self.kind, "member", name)

    def __iter__(self) -> Iterator[str]:
        return iter(list(ask(self.kind, "vars")))

    def __len__(self) -> int:
        return len(ask(self.kind, "vars"))


class Mirror(RemoteClass):
    """The class of such classes. Calling one, or reading its attributes, happens in the sandbox."""

    def __new__(meta, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        if namespace.pop("__mirror__", False):
            return super().__new__(meta, name, bases, namespace)
        return _subclass(name, bases, namespace)

    def mro(cls) -> list[type]:
        """For `issubclass(Colour, Enum)`. Deriving from Enum would make it an enum of this side's."""
        bases = type.mro(cls)
        if _own_names(cls).get("__library__") is Enum:
            bases.insert(-1, Enum)
        return bases

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        made = ask(cls, "call", *args, **kwargs)
        # The test chose this name. Under a function's name, a class may be a way to return a rigged object.
        name = link_of(cls).name
        if is_remote(made) and name[:1].isupper() and not name.isupper():
            link_of(made).built = True
        return made

    def __getattribute__(cls, name: str) -> Any:
        is_local = "__link__" not in _own_names(cls)  # one that we made for our own ends
        if is_local or (is_special(name) and name not in _CLASS_FACTS):
            found = type.__getattribute__(cls, name)
            is_objects_own = name in _OF_ANY_OBJECT and found is vars(Remote)[name]
            return getattr(object, name) if is_objects_own else found
        if name == "__annotations__":
            return ask(cls, "annotations")
        return _Members(cls) if name == "__dict__" else ask(cls, "getattr", name)

    def __instancecheck__(cls, value: Any) -> bool:
        value = value._origin if issubclass(type(value), Record) else value
        if type.__subclasscheck__(cls, type(value)):
            return True
        # It may be a protocol, or have had the value's class registered.
        return is_remote(value) and bool(ask(cls, "instancecheck", value))

    def __eq__(cls, other: object) -> bool:
        """So that `type(model) == LinearRegression`."""
        if type(other) is type and issubclass(other, Record):
            return cls.__name__ == other.__name__
        return cls is other or other is type.__getattribute__(cls, "__library__")

    __hash__ = type.__hash__
    __setattr__ = forward("setattr")
    __delattr__ = forward("delattr")
    __dir__ = forward("dir")
    __signature__ = property(signature)
    # For an enum, and for a generic class.
    __iter__ = forward("iter")
    __reversed__ = forward("reversed")
    __len__ = forward("len")
    __getitem__ = forward("getitem")
    __contains__ = forward("contains")

    def __bool__(cls) -> bool:
        return True


def mirror(session: "Session", description: ClassDescription, bases: list[type], packages: set[str]) -> Any:
    """`packages` are the problem's own modules, which both sides may have imported."""
    package = description.module.partition(".")[0]
    library = None
    if f"{description.module}.{description.name}".startswith(_LIBRARIES) or package in packages:
        library = loaded_class(description.module, description.name)
    if (description.module, description.name) == ("builtins", "generator"):
        library = GeneratorType
    namespace: dict[str, Any] = {
        "__mirror__": True,
        "__link__": Link(session),
        "__module__": description.module if library else module_name(session, description.module),
        "__qualname__": description.name,
        "__library__": library,
    }
    name = description.name.rpartition(".")[2]
    if errors := tuple(base for base in bases if issubclass(base, BaseException)):
        return Mirror(name, errors, namespace | {"__getattr__": _error_attribute})
    known = (each for each in description.protocols if each in operators.METHODS)
    namespace |= {f"__{each}__": operators.METHODS[each] for each in known}
    if "eq" in description.protocols:
        namespace.setdefault("__hash__", None)
    if "hash" in description.protocols and any(str in _libraries_behind(base) for base in bases):
        namespace["__hash__"] = lambda text: hash(ask(text, "plain"))  # each process hashes texts its own way
    if "array" in description.protocols:
        namespace["__array_ufunc__"] = _on_arrays
    if package == "pathlib":
        namespace["__getattribute__"] = operators.path_attribute
        namespace["__hash__"] = lambda path: hash(PurePath(str(path)))  # as it equals this side's
    if "dataclass" in description.protocols:
        namespace["__dataclass_fields__"] = _Fields()
    return Mirror(name, tuple(bases) or (Remote,), namespace | {"__class__": property(_claimed_class)})


def register(kind: Any) -> None:
    """So that `issubclass` finds an abstract base class such as `Sequence`. It asks the sandbox about the class."""
    library = kind.__library__
    if isinstance(library, ABCMeta) and library.__module__ in ("abc", "collections.abc", "numbers"):
        library.register(kind)


def _error_attribute(error: BaseException, name: str) -> Any:
    if name.startswith("_") or name == "failure":
        raise AttributeError(name)
    return ask(error, "getattr", name)


def _on_arrays(self: Remote, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
    arrays = [each.__array__() if is_remote(each) else each for each in inputs]
    return getattr(ufunc, method)(*arrays, **options)


class _Fields:
    """A dataclass's `__dataclass_fields__`, fetched when they are first wanted."""

    fields: dict[str, Any] | None = None

    def __get__(self, instance: object, owner: type) -> dict[str, Any]:
        from dataclasses import dataclass, field

        if self.fields is None:
            described = ask(owner, "fields")
            namespace = {name: field(**options) for name, _, options in described}
            hints = {name: hint for name, hint, _ in described}
            namespace.update(__annotations__=hints, __doc__="Fields.")
            # With no method asked for, `dataclasses` writes no code from the student's names.
            shape: Any = dataclass(type("Fields", (), namespace), init=False, repr=False, eq=False)
            self.fields = shape.__dataclass_fields__
        return self.fields or {}


def _libraries_behind(kind: type) -> list[type]:
    """The library's classes that it or its bases stand for, nearest first."""
    return [base.__library__ for base in kind.__mro__ if isinstance(base, Mirror) and base.__library__]


def is_subclass(kind: Any, wanted: Any) -> bool:
    """For tests to use as `issubclass`, which cannot see the library's classes behind a stand-in."""
    return issubclass(kind, wanted) or any(issubclass(each, wanted) for each in _libraries_behind(kind))


def _claimed_class(remote: Remote) -> type:
    """`isinstance` tries `__class__` after the true class, which is how it finds a base class in a library."""
    kind = type(remote)
    claims = type.__getattribute__(kind, "__link__").claims
    if not claims:
        claims.append(_claim(kind))
    return claims[0]  # type: ignore[no-any-return]


def _claim(kind: type) -> type:
    """Never the library's class itself, which a test might call with the student's arguments."""
    nearest: Any = next((each for each in _libraries_behind(kind) if each.__module__ != "abc"), None)
    if nearest is None or issubclass(nearest, type):
        return kind
    if nearest.__flags__ & _CANNOT_BE_CALLED:  # as for a generator or a pattern
        return nearest  # type: ignore[no-any-return]
    if issubclass(nearest, Enum):
        return kind if nearest is Enum else new_class(kind.__name__, (nearest,))
    namespace = {
        "__new__": lambda _, *args, **kwargs: kind(*args, **kwargs),
        "__init__": lambda *_, **__: None,
    }
    with suppress(TypeError):  # not every class can be derived from
        return type(nearest)(kind.__name__, (nearest,), namespace)  # type: ignore[no-any-return]
    return kind


class _Inherited:
    """What `super()` finds for a name. It must reach the student's class, and not the test's override."""

    def __init__(self, subclass: type, name: str) -> None:
        self.subclass = subclass
        self.name = name

    def __get__(self, instance: object, owner: Any) -> Any:
        return ask(self.subclass, "inherited", self.name, owner if instance is None else instance)


def _subclass(name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
    """A class that a test derives from the student's. It is made in the sandbox, with its methods lent."""
    session = link_of(next(base for base in bases if isinstance(base, Mirror))).session
    if not all(isinstance(base, Mirror) or base is object for base in bases):
        raise session.refuse("it derives a class from one of the student's and one of its own")
    members = {key: _member(value) for key, value in namespace.items() if key not in _LOCAL}
    made = session.request("subclass", name, bases, members)
    if "__classcell__" in namespace:  # one of its methods uses `super()`
        made = _with_super(made, namespace["__classcell__"])
    link_of(made).name = name
    return made


def _member(value: Any) -> tuple[str, tuple[Any, ...]]:
    """How to make it again: its decorator's name if it has one, and what it decorates."""
    if isinstance(value, property):
        return "property", (value.fget, value.fset, value.fdel)
    if isinstance(value, staticmethod | classmethod):
        return type(value).__name__, (value.__func__,)
    return "", (value,)


def _with_super(made: Any, cell: Any) -> Any:
    """`super()` looks in the classes that follow the cell's, so one with the inherited names is put there."""
    special = {f"__{name}__" for name in ("init", *operators.METHODS)}
    inherited = {
        name: _Inherited(made, name) for name in dir(made) if name in special or not is_special(name)
    }
    between = Mirror(made.__name__, made.__bases__, {"__mirror__": True, **inherited})
    type.__setattr__(made, "__bases__", (between,))
    cell.cell_contents = made
    return made
