"""Seeds the global random generators, so that tests which draw from them get the same numbers each time."""

import random
from contextlib import ExitStack
from functools import cache
from types import ModuleType

from grader.kinds.code.on_import import when_loaded


def seeded() -> ExitStack:
    """Until this is closed, which puts back the caller's own streams."""
    stack = ExitStack()
    stack.callback(random.setstate, random.getstate())
    random.seed(0)

    def seed_numpy(module: ModuleType) -> None:
        # Setting the caller's generator aside is far quicker than copying its state out and back.
        stack.callback(module.set_bit_generator, module.get_bit_generator())
        module.set_bit_generator(_own_generator(module))
        module.seed(0)

    when_loaded("numpy.random", seed_numpy, stack)
    return stack


@cache
def _own_generator(module: ModuleType) -> object:
    return module.MT19937(0)
