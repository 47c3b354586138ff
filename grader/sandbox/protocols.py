"""What either side can ask to have done to an object that stays on the other, by its special method's name."""

import math
import operator
from collections.abc import Callable
from typing import Any

_BINARY = "add sub mul matmul truediv floordiv mod pow and or xor lshift rshift"


def _by_name(*functions: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    return {function.__name__: function for function in functions}


def _reflected(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda right, left: apply(left, right)


COMPARISONS = _by_name(operator.eq, operator.lt, operator.le, operator.gt, operator.ge)

ARITHMETIC: dict[str, Callable[..., Any]] = {"divmod": divmod, "rdivmod": _reflected(divmod)}
for _name in _BINARY.split():
    ARITHMETIC[_name] = getattr(operator, f"__{_name}__")
    ARITHMETIC[f"r{_name}"] = _reflected(ARITHMETIC[_name])
    ARITHMETIC[f"i{_name}"] = getattr(operator, f"__i{_name}__")

# Those that make a number, or a truth, of one object.
CONVERSIONS = _by_name(bool, int, float, complex, abs, round, math.floor, math.ceil, math.trunc)
CONVERSIONS |= _by_name(operator.neg, operator.pos, operator.invert, operator.index)

OTHERS: dict[str, Callable[..., Any]] = {
    **_by_name(len, iter, next, reversed, str, repr, format, hash, bytes, aiter, anext),
    **_by_name(operator.getitem, operator.setitem, operator.delitem, operator.call, operator.contains),
    "enter": lambda target: target.__enter__(),
    "exit": lambda target, *error: target.__exit__(*error),
    "get": lambda target, instance, owner=None: target.__get__(instance, owner),
    "set": lambda target, instance, value: target.__set__(instance, value),
    "set_name": lambda target, owner, name: target.__set_name__(owner, name),
    "instancecheck": lambda kind, value: isinstance(value, kind),
}

PROTOCOLS = COMPARISONS | ARITHMETIC | CONVERSIONS | OTHERS
_SPECIAL_NAMES = {f"__{name}__": name for name in (*PROTOCOLS, "array", "await", "aenter", "aexit", "fspath")}


def supported_by(kind: type) -> list[str]:
    """The protocols that a class has beyond those of `object`. One that it sets to None is left out."""
    methods: dict[str, Any] = {}
    for base in reversed(kind.__mro__[:-1]):
        names = vars(base)
        methods |= {_SPECIAL_NAMES[name]: names[name] for name in _SPECIAL_NAMES.keys() & names.keys()}
    return sorted(name for name, method in methods.items() if method is not None)


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")
