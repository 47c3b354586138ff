"""What is imported before student code runs: for speed, and because one level can import nothing later."""

import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from grader.sandbox import wire
from grader.sandbox.guest import huge_pages
from grader.sandbox.libraries import HEAVY

_NUMPY_MEGABYTES, _LIBRARY_MEGABYTES = 6, 16  # of small objects: about what numpy and pandas make
_LOADED_LATE = "grader.sandbox.arrays", "grader.sandbox.frames"
_ORDINARY = """
    __future__ abc argparse array asyncio bisect cmath collections.abc concurrent.futures.thread contextlib copy
    csv dataclasses datetime decimal doctest enum functools hashlib heapq itertools json logging math numbers
    operator pathlib pprint queue re statistics string tempfile textwrap threading time timeit traceback typing
    unicodedata unittest warnings numpy.char numpy.fft numpy.ma numpy.matlib numpy.polynomial numpy.rec
    numpy.testing numpy.typing encodings.idna encodings.ascii encodings.latin_1 _strptime
    multiprocessing.pool multiprocessing.dummy multiprocessing.queues multiprocessing.synchronize
"""


def import_libraries(heavy: list[str], font_cache: str, can_open_files: bool) -> None:
    if not can_open_files:
        _import(_ORDINARY)
        heavy = [library for library in heavy if library not in ("matplotlib", "seaborn")]  # they read fonts
    for library in heavy:
        if library in _loaded:
            continue
        _loaded.add(library)
        if font_cache:
            os.environ["MPLCONFIGDIR"] = font_cache
        huge_pages.make_room(_LIBRARY_MEGABYTES)
        _import(HEAVY[library])
        if library in _FIRST_USES and library in sys.modules:
            with suppress(Exception):
                _FIRST_USES[library]()
        os.environ.pop("MPLCONFIGDIR", None)


def _import(modules: str) -> None:
    for module in modules.split():
        with suppress(Exception):  # the student's own import will say what is wrong
            import_module(module)


def use_pandas() -> None:
    """If it is loaded. It imports and caches much on first use, which each student's process would repeat."""
    if not (pd := sys.modules.get("pandas")):
        return
    with suppress(Exception):  # it only saves time
        table = pd.read_csv(io.BytesIO(b"k,day,x\na,2020-01-02,1.5\nb,2020-02-03,\n"), parse_dates=["day"])
        table = table.dropna().assign(month=table["day"].dt.month).sort_values("x")
        totals = table[table["x"] > 0].groupby("k")["x"].agg(["mean", "sum"]).reset_index()
        for result in (table.merge(totals), table["k"].value_counts(), table.describe()):
            repr(wire.decode(wire.encode(result, id), int))


def _use_matplotlib() -> None:
    import matplotlib.pyplot as plt

    figure, axes = plt.subplots()
    axes.plot([0, 1])
    axes.hist([0, 1])
    figure.savefig(io.BytesIO())
    plt.close(figure)
    # Its open fonts would be one file, with one position, for all the processes that are forked.
    sys.modules["matplotlib.font_manager"]._get_font.cache_clear()


_FIRST_USES = {"pandas": use_pandas, "matplotlib": _use_matplotlib}
_loaded: set[str] = set()


class _KeptModules:
    """Finds our modules that load late, whose files cannot be read once the process is confined."""

    def __init__(self) -> None:
        self.specs: dict[str, Any] = {name: find_spec(name) for name in _LOADED_LATE}
        for name, spec in self.specs.items():
            code = spec.loader.get_code(name)
            spec.loader.get_code = lambda _, code=code: code

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        return self.specs.get(name)


def keep_late_modules() -> None:
    sys.meta_path.insert(0, _KeptModules())


def warm_up_numpy() -> None:
    """Take numpy's first-use costs once, and fix its seeds so that the same answer gives the same Result."""
    import random

    huge_pages.make_room(_NUMPY_MEGABYTES)
    import numpy as np

    np.random.seed(0)
    np.random.bit_generator.randbits = random.Random(0).getrandbits  # type: ignore[attr-defined]
    data = np.random.default_rng(0).normal(size=(9, 3))
    np.linalg.eigh((data - data.mean(axis=0)).T @ data)
