"""Stand-ins, in the sandbox, for what a test has lent. Whatever is done to one is asked of the trusted side."""

import sys
from collections.abc import Callable
from functools import reduce
from importlib import import_module
from typing import Any

from grader.sandbox.protocols import PROTOCOLS, is_special
from grader.sandbox.values import loaded_class

Ask = Callable[..., Any]  # takes an operation and its arguments, and acts on one lent object


def stand_in(ask: Ask, description: tuple[Any, ...]) -> Any:
    match description:
        case "function", labels, parameters:
            return _function(ask, labels, parameters)
        case ("coroutine",):
            return _coroutine(ask)
        case "double", name, protocols, claimed:
            return _double(ask, name, protocols, claimed)
        case "error class", name, bases:
            return type(name, bases, {})
        case "error", kind, args, attributes:
            return _error(kind, args, attributes)
        case "import", module, name:
            return reduce(getattr, filter(None, name.split(".")), import_module(module))
        case "path", text:
            return import_module("pathlib").Path(text)
        case "copy", pickled:
            return import_module("pickle").loads(pickled)
    return object()


async def _coroutine(ask: Ask) -> Any:
    return ask("await")


class _Callable:
    """Unlike a function, it is not given `self` as a class's attribute."""

    def __init__(self, ask: Ask) -> None:
        self.__ask__ = ask

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.__ask__("call", *args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        if is_special(name):
            raise AttributeError(name)
        return self.__ask__("getattr", name)


def _function(ask: Ask, labels: dict[str, str], parameters: list[Any] | None) -> Any:
    """Only what is truly a function has `parameters`."""

    def lent(*args: Any, **kwargs: Any) -> Any:
        return ask("call", *args, **kwargs)

    function: Any = _Callable(ask) if parameters is None else lent
    for name, text in labels.items():
        setattr(function, name, text)
    if parameters is not None:
        lent.__annotations__ = {
            name: more["annotation"] for name, _, more in parameters if "annotation" in more
        }
        if inspect := sys.modules.get("inspect"):
            function.__signature__ = inspect.Signature(
                [inspect.Parameter(name, kind, **more) for name, kind, more in parameters]
            )
    return function


def _double(ask: Ask, name: str, protocols: list[str], claimed: Any) -> Any:
    def forward(operation: str) -> Callable[..., Any]:
        return lambda _, /, *args, **kwargs: ask(operation, *args, **kwargs)

    def read(self: object, attribute: str) -> Any:
        if is_special(attribute) and attribute not in ("__init__", "__name__"):
            return object.__getattribute__(self, attribute)
        return ask("getattr", attribute)

    namespace: dict[str, Any] = {f"__{each}__": forward(each) for each in protocols if each in PROTOCOLS}
    namespace.update(__getattribute__=read, __setattr__=forward("setattr"), __delattr__=forward("delattr"))
    if kind := claimed if isinstance(claimed, type) else loaded_class(*claimed):
        namespace["__class__"] = property(lambda _: kind)  # for `isinstance`
    return type(name, (), namespace)()


def _error(kind: Any, args: tuple[Any, ...], attributes: dict[str, Any]) -> Any:
    try:
        error = kind(*args)
    except TypeError:  # its constructor takes other arguments than it keeps
        error = kind.__new__(kind)
    error.args = args
    vars(error).update(attributes)
    return error
