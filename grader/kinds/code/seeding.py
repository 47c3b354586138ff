"""Seeds the global random generators, so that tests which draw from them get the same numbers each time."""

import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

_NUMPYS = "numpy.random"


@contextmanager
def seeded() -> Iterator[None]:
    """The caller's own streams are put back afterwards. numpy is not loaded for the sake of this."""
    state = random.getstate()
    random.seed(0)
    restore_numpy = _seed_numpy()
    try:
        yield
    finally:
        restore_numpy()
        random.setstate(state)


def _seed_numpy() -> Callable[[], None]:
    module = sys.modules.get(_NUMPYS)
    if not module:
        finder = _SeedOnImport()
        sys.meta_path.insert(0, finder)
        return partial(sys.meta_path.remove, finder)
    # Copying the caller's state out and back takes twenty times as long as setting its generator aside.
    callers = module.get_bit_generator()
    module.set_bit_generator(_own_generator(module))
    module.seed(0)
    return partial(module.set_bit_generator, callers)


@cache
def _own_generator(module: ModuleType) -> object:
    return module.MT19937(0)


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
