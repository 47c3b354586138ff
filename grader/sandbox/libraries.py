"""What is imported before student code runs: for speed, and because one level can import nothing later."""

import re
from contextlib import suppress
from importlib import import_module

# Slow to import, so a server loads each once. Only these fixed names ever run unconfined.
_HEAVY = {
    "scipy": "scipy.linalg scipy.sparse.linalg scipy.special",
    "sklearn": "sklearn.decomposition sklearn.preprocessing sklearn.datasets",
    "pandas": "pandas",
    "sympy": "sympy",
    "pytest": "pytest",
}
_ORDINARY = """
    __future__ abc argparse array asyncio bisect cmath collections.abc concurrent.futures.thread contextlib copy
    csv dataclasses datetime decimal doctest enum functools hashlib heapq itertools json logging math numbers
    operator pathlib pprint queue re statistics string tempfile textwrap threading time timeit traceback typing
    unicodedata unittest warnings numpy.char numpy.fft numpy.ma numpy.matlib numpy.polynomial numpy.rec
    numpy.testing numpy.typing encodings.idna encodings.ascii encodings.latin_1 _strptime
    multiprocessing.pool multiprocessing.dummy multiprocessing.queues multiprocessing.synchronize
"""


def mentioned(source: str) -> list[str]:
    """The heavy libraries that the source seems to import. A wrong guess costs only time."""
    return [
        n for n in _HEAVY if n in source and re.search(rf"(?m)^[ \t]*(import|from) [^#\n]*\b{n}\b", source)
    ]


def preload(heavy: list[str], everything: bool) -> None:
    for name in " ".join([_ORDINARY * everything, *(_HEAVY[name] for name in heavy)]).split():
        with suppress(Exception):  # the student's own import will say what is wrong
            import_module(name)


def warm_up() -> None:
    """Take numpy's first-use costs once, and fix its seeds so that the same answer gives the same Result."""
    import random

    import numpy as np

    np.random.seed(0)
    np.random.bit_generator.randbits = random.Random(0).getrandbits  # type: ignore[attr-defined]
    data = np.random.default_rng(0).normal(size=(9, 3))
    np.linalg.eigh((data - data.mean(axis=0)).T @ data)
