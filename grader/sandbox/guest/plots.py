"""Stand-ins that draw nothing, for plotting libraries that are not installed or that need a browser."""

import opcode
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

_LIBRARIES = {"matplotlib", "mpl_toolkits", "seaborn", "plotly", "pylab"}
READ_A_BLANK = "grader.blank"  # an audit event: the code reads what only the real library could give
_PYLAB = "import numpy as np; from numpy.random import *; from numpy import *; from numpy.linalg import *"
_DRAWING = (
    "plt figure subplot subplots plot scatter hist imshow quiver axis grid legend title xlabel ylabel show"
)


class _Blank(ModuleType):
    """Accepts whatever is done to a module, a figure or an axis."""

    __path__: list[str] = []
    __all__: list[str] = []

    def __getattr__(self, name: str) -> "_Blank":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def _itself(self, *args: Any, **kwargs: Any) -> "_Blank":
        return self

    __call__ = __getitem__ = __setitem__ = __enter__ = __neg__ = _itself
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _itself

    def __exit__(self, *error: object) -> None:
        return None

    def __iter__(self) -> Iterator["_Blank"]:
        """As many as the caller unpacks, as in `figure, (left, right) = subplots(1, 2)`."""
        caller = sys._getframe(1)
        sys.audit(READ_A_BLANK, self.__name__)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self] * (count if operation == opcode.opmap["UNPACK_SEQUENCE"] else 0))


def _is_real(package: str) -> bool:
    return package != "plotly" and PathFinder in sys.meta_path and PathFinder.find_spec(package) is not None


def is_blank(value: object) -> bool:
    return isinstance(value, _Blank)


class BlankPlotFinder:
    """For `sys.meta_path`."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package = name.partition(".")[0]
        if package not in _LIBRARIES or _is_real(package):
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Blank(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__.endswith("pylab"):  # which is numpy too
            scope = vars(module)
            exec(_PYLAB, scope)
            scope.update(dict.fromkeys(_DRAWING.split(), _Blank("pyplot")))
            scope["__all__"] = list(
                scope.keys() - {"abs", "bool", "max", "min", "round", *dir(ModuleType(""))}
            )
