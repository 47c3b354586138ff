"""What a test can ask to have done to one of the student's objects, by name."""

import builtins
import copy
import os
import sys
from collections import ChainMap, UserString, deque
from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from enum import Enum
from functools import cache
from types import FunctionType, new_class
from typing import Any

from grader.sandbox.guest.adapters import read_copies
from grader.sandbox.guest.obstacles import home
from grader.sandbox.guest.script import Script
from grader.sandbox.protocols import PROTOCOLS, is_special

# What an object may stand for -> how to get that. The first that fits counts.
_PLAIN: dict[Any, Callable[[Any], Any]] = {
    str: str.__str__,
    UserString: str,
    bytes: bytes.__bytes__,
    int: int.__int__,
    float: float.__float__,
    Mapping: dict,
    Set: set,
    deque: deque,
    tuple: tuple,
    Sequence: list,
}
_FIELD_OPTIONS = "default", "default_factory", "init", "repr", "hash", "compare", "kw_only"


def _equals_anything(*values: object) -> bool:
    for value in values:
        with suppress(Exception):  # an honest `__eq__` often assumes its own class
            if value == object():
                return True
    return False


def _comparing(name: str) -> Callable[[Any, Any], bool]:
    return lambda target, other: bool(PROTOCOLS[name](target, other))


def _plain(value: Any) -> Any:
    """The data that an object stands for, such as a dict's keys, for the other side to compare. Or None."""
    for kind, convert in _PLAIN.items():
        if isinstance(value, kind):
            return convert(value)
    if hasattr(type(value), "__array__"):
        return sys.modules["numpy"].asarray(value)
    if not isinstance(value, Enum):
        for name in ("index", "float", "complex"):
            if hasattr(type(value), f"__{name}__"):
                with suppress(TypeError):  # as for a formula that is not a number
                    return PROTOCOLS[name](value)
    return None


def _leave(target: Any, error: BaseException | None, method: str = "__exit__") -> Any:
    kind, trace = (type(error), error.__traceback__) if error is not None else (None, None)
    outcome = getattr(target, method)(kind, error, trace)
    return bool(outcome if method == "__exit__" else _event_loop().run_until_complete(outcome))


def _public_names(module: Any) -> list[str]:
    return list(vars(module).get("__all__") or (name for name in vars(module) if not name.startswith("_")))


def _variables(target: Any) -> dict[str, Any]:
    if not hasattr(target, "__dict__"):
        raise AttributeError("__dict__")
    names = vars(target).items()
    kept = {name: value for name, value in names if not is_special(name) or callable(value)}
    is_whole = type(vars(target)) is dict and len(kept) == len(names)
    return vars(target) if is_whole else kept  # itself if it can be, so that a change to it comes back


def _member(kind: type, name: str) -> Any:
    """A stand-in class has every protocol as its own, so a special method is looked for in the bases too."""
    owners = kind.__mro__ if is_special(name) else [kind]
    return ChainMap(*map(dict, map(vars, owners)))[name]


def _signature(target: Any) -> tuple[Any, ...]:
    import inspect

    def given(**values: Any) -> dict[str, Any]:
        return {name: value for name, value in values.items() if value is not inspect.Signature.empty}

    signature = inspect.signature(target)
    with suppress(Exception):  # hints are kept as text until they are asked for
        signature = inspect.signature(target, eval_str=True)
    parameters = [
        (each.name, int(each.kind), given(default=each.default, annotation=each.annotation))
        for each in signature.parameters.values()
    ]
    return parameters, given(return_annotation=signature.return_annotation)


def _annotations(target: Any) -> Any:
    import inspect

    with suppress(Exception):
        return inspect.get_annotations(target, eval_str=True)
    return target.__annotations__


def _fields(kind: type) -> list[tuple[Any, ...]]:
    """Of a dataclass: each one's name, its type, and the arguments of `field` that give it."""
    dataclasses = sys.modules["dataclasses"]
    hints: dict[str, Any] = {}
    for base in reversed(kind.__mro__[:-1]):
        hints |= _annotations(base) if "__annotations__" in vars(base) else {}
    described = []
    for field in dataclasses.fields(kind):
        options = {name: getattr(field, name) for name in _FIELD_OPTIONS}
        options = {name: value for name, value in options.items() if value is not dataclasses.MISSING}
        described.append((field.name, hints.get(field.name, field.type), options))
    return described


def _formula(value: Any) -> tuple[Any, ...] | None:
    """One of SymPy's, as a tree for the other side to build."""
    sympy = sys.modules["sympy"]
    if isinstance(value, sympy.MatrixBase):
        return "matrix", value.rows, value.cols, list(map(_formula, value))
    if not isinstance(value, sympy.Basic):
        return None
    if type(value) is sympy.Symbol:
        return "symbol", value.name, value.assumptions0
    if isinstance(value, sympy.Rational):
        return "rational", int(value.p), int(value.q)
    if isinstance(value, sympy.Float):
        return ("float", float(value)) if value == sympy.Float(float(value)) else None
    if not value.args:
        return "constant", type(value).__name__
    sort = "function" if isinstance(value, sympy.core.function.AppliedUndef) else "operation"
    return sort, type(value).__name__, list(map(_formula, value.args))


def _code(function: FunctionType) -> tuple[Any, ...]:
    code = function.__code__
    counts = code.co_argcount, code.co_kwonlyargcount
    return code.co_name, code.co_firstlineno, code.co_flags, *counts, code.co_varnames, code.co_names


def _subclass(name: str, bases: tuple[type, ...], members: dict[str, Any]) -> type:
    namespace = {
        key: getattr(builtins, decorator)(*values) if decorator else values[0]
        for key, (decorator, values) in members.items()
    }
    return new_class(name, bases, exec_body=lambda body: body.update(namespace))


def _import_again(module: Any, cells: list[str], notebook: bool) -> None:
    """As `importlib.reload` does."""
    for _, code in Script(cells, notebook).statements:
        exec(code, vars(module))


@cache
def _event_loop() -> Any:
    import asyncio

    return asyncio.new_event_loop()


OPERATIONS: dict[str, Callable[..., Any]] = {
    **PROTOCOLS,
    **{each.__name__: each for each in (getattr, setattr, delattr, dir, copy.copy, copy.deepcopy)},
    **{name: _comparing(name) for name in ("lt", "le", "gt", "ge")},
    "eq": lambda target, other: bool(target == other) and not _equals_anything(target, other),
    "call by name": lambda target, name, /, *args, **kwargs: target(*args, **kwargs),
    "equals anything": _equals_anything,
    "plain": _plain,
    "leave": _leave,
    "aenter": lambda target: target.__aenter__(),
    "public names": _public_names,
    "vars": _variables,
    "member": _member,
    "signature": _signature,
    "annotations": _annotations,
    "code": _code,
    "fields": _fields,
    "formula": _formula,
    "subclass": _subclass,
    "inherited": lambda subclass, name, target: getattr(super(subclass, target), name),
    "import again": _import_again,
    "read copies": read_copies,
    "has any file": lambda paths: any(os.path.lexists(home() + path) for path in paths),
    "await": lambda target: _event_loop().run_until_complete(target),
}
