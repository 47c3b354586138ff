"""Stand-ins, in the sandbox, for what a test has lent. Whatever is done to one is asked of the trusted side."""

import random
import re
from collections.abc import Callable
from functools import partial, reduce
from importlib import import_module
from typing import Any

from grader.sandbox.protocols import PROTOCOLS, is_special
from grader.sandbox.values import loaded_class

Ask = Callable[..., Any]  # takes an operation and its arguments, and acts on one lent object


def stand_in(ask: Ask, description: tuple[Any, ...]) -> Any:
    match description:
        case "function", labels, binds:
            return _function(ask, labels, binds)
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
        case "pattern", text, flags:
            return re.compile(text, flags)
        case "random", state:
            generator = random.Random()
            generator.setstate(state)
            return generator
        case "numpy random", name, state:
            return numpy_generator(name, state)
    return object()


def _function(ask: Ask, labels: dict[str, str], binds: bool) -> Any:
    def lent(*args: Any, **kwargs: Any) -> Any:
        return ask("call", *args, **kwargs)

    function: Any = lent if binds else partial(lent)  # as a class's attribute, only a function gets `self`
    for name, text in labels.items():
        setattr(function, name, text)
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


def numpy_generator(name: str, state: dict[str, Any]) -> Any:
    module = import_module("numpy.random")
    bits = getattr(module, state["bit_generator"])(0)
    bits.state = state
    return getattr(module, name)(bits)
