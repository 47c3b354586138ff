"""Seeds the global random generators, so that tests which draw from them get the same numbers each time."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

_NUMPYS = "numpy.random"


@contextmanager
def seeded() -> Iterator[None]:
    """The caller's own streams are put back afterwards. numpy is not loaded for the sake of this."""
    with ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        random.seed(0)
        if generator := sys.modules.get(_NUMPYS):
            stack.callback(generator.set_state, generator.get_state(legacy=False))
            generator.seed(0)
        else:
            finder = _SeedOnImport()
            sys.meta_path.insert(0, finder)
            stack.callback(sys.meta_path.remove, finder)
        yield


class _SeedOnImport:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == _NUMPYS else None
        if spec and spec.origin:
            spec.loader = _SeedingLoader(name, spec.origin)
        return spec


class _SeedingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        module.seed(0)
