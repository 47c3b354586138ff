"""What is imported before student code runs: for speed, and because one level can import nothing later."""

from contextlib import suppress
from importlib import import_module

from grader.sandbox.libraries import HEAVY

_ORDINARY = """
    __future__ abc argparse array asyncio bisect cmath collections.abc concurrent.futures.thread contextlib copy
    csv dataclasses datetime decimal doctest enum functools hashlib heapq itertools json logging math numbers
    operator pathlib pprint queue re statistics string tempfile textwrap threading time timeit traceback typing
    unicodedata unittest warnings numpy.char numpy.fft numpy.ma numpy.matlib numpy.polynomial numpy.rec
    numpy.testing numpy.typing encodings.idna encodings.ascii encodings.latin_1 _strptime
    multiprocessing.pool multiprocessing.dummy multiprocessing.queues multiprocessing.synchronize
"""


def import_libraries(heavy: list[str], ordinary_too: bool) -> None:
    modules = _ORDINARY.split() if ordinary_too else []
    for library in heavy:
        modules += HEAVY[library].split()
    for module in modules:
        with suppress(Exception):  # the student's own import will say what is wrong
            import_module(module)


def warm_up_numpy() -> None:
    """Take numpy's first-use costs once, and fix its seeds so that the same answer gives the same Result."""
    import random

    import numpy as np

    np.random.seed(0)
    np.random.bit_generator.randbits = random.Random(0).getrandbits  # type: ignore[attr-defined]
    data = np.random.default_rng(0).normal(size=(9, 3))
    np.linalg.eigh((data - data.mean(axis=0)).T @ data)
