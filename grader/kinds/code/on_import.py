"""Changes a library's module for one run of the tests, without loading it for tests that never do."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

Change = Callable[[ModuleType], None]


def when_loaded(name: str, change: Change, stack: ExitStack) -> None:
    """Call `change` on this module now, or as soon as it is imported, until `stack` is closed."""
    if module := sys.modules.get(name):
        change(module)
        return
    finder = _Finder(name, change)
    sys.meta_path.insert(0, finder)
    stack.callback(sys.meta_path.remove, finder)


class _Finder:
    def __init__(self, name: str, change: Change) -> None:
        self.name, self.change = name, change

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == self.name else None
        if spec and spec.origin:
            spec.loader = loader = _Loader(name, spec.origin)
            loader.change = self.change
        return spec


class _Loader(SourceFileLoader):
    change: Change

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self.change(module)
        del self.change  # the module keeps its loader, which must not keep the run
