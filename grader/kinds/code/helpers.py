"""The author's own modules: imported afresh for each run of the tests, and forgotten after it.

Libraries, which are the installed packages that are large or compiled, stay loaded: they are slow to import,
and many cannot be imported twice.
"""

import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    ModuleSpec,
    PathFinder,
    SourceFileLoader,
)
from importlib.util import decode_source
from itertools import chain
from pathlib import Path
from types import CodeType, FrameType, ModuleType

from grader import reads
from grader.sandbox.isolation import paths

_OURS = {"grader", "pytest", "_pytest", "numpy", "sympy", "yaml"}
_OPEN_THROUGH_PYTHON = {"scipy", "pandas", "sklearn", "matplotlib", "seaborn", "networkx"}
_MAX_HELPER_MODULES = 40  # an installed package with more is a library
_INSTALLED = tuple(
    os.path.join(folder, "") for folder in (os.path.dirname(os.__file__), *paths.library_folders())
)


def is_installed(path: str) -> bool:
    return path.startswith(_INSTALLED)


def compiled(source: bytes, file: str) -> CodeType:
    """The author's code. If it imports a library that may open files unseen, no stored Result is trusted."""
    code, reads_unseen = _compiled(source, file)
    if reads_unseen:
        reads.report(os.path.abspath(os.devnull), reads.UNSEEN)
    return code


@lru_cache(maxsize=256)
def _compiled(source: bytes, file: str) -> tuple[CodeType, bool]:
    code = compile(source, file, "exec", dont_inherit=True, optimize=0)  # -O must not strip the asserts
    imports = re.findall(r"(?m)^\s*(?:from|import) ([\w., ]+)", decode_source(source))
    lists = (line.partition(" import ")[0] for line in imports)
    packages = {name for each in lists for name in re.findall(r"(?:^|,) *(\w+)", each)}
    return code, any(_opens_files_itself(package, os.path.dirname(file)) for package in packages)


def _opens_files_itself(package: str, folder: str) -> bool:
    """Compiled code, such as HDF5's, need not ask Python to open a file."""
    if package in sys.stdlib_module_names:
        return package in ("ctypes", "dbm", "shelve")
    if package in _OURS or package in _OPEN_THROUGH_PYTHON:
        return False
    spec = PathFinder.find_spec(package, [*sys.path, folder])
    home = next(iter(spec.submodule_search_locations or []), spec.origin) if spec else None
    return home is not None and _is_large_or_compiled(home)


class _FromSource(SourceFileLoader):
    """A .pyc file misses an edit made within the same second, and would litter the bank."""

    def get_code(self, fullname: str) -> CodeType:
        return compiled(self.get_data(self.path), self.path)


class Helpers:
    """An import finder for one run. `depends` is told of each file that decides what an import gives."""

    def __init__(self, tests: str, depends: Callable[[str], None]) -> None:
        self.files = {tests, os.path.abspath(tests)}  # of the author's code
        self.folders = [os.path.dirname(os.path.abspath(tests))]  # the tests', and each helper package's
        self._depends = depends
        self._packages: set[str] = set()
        self._hidden: dict[str, ModuleType] = {}

    def __enter__(self) -> None:
        # A program that uses the grader as a library may have imported a helper for itself.
        for name in _loaded_from(self.folders[0], len(sys.modules)):
            if name in sys.modules:
                self._hidden[name] = sys.modules.pop(name)
        self._known = set(sys.modules)
        sys.meta_path.insert(0, self)

    def __exit__(self, *error: object) -> None:
        sys.meta_path.remove(self)
        new = {name: sys.modules[name] for name in sys.modules.keys() - self._known}
        with_c = {_package(name) for name, module in new.items() if _is_compiled(module)}
        for name, module in new.items():
            if _package(name) in self._packages - with_c or _is_loose(name, module):
                del sys.modules[name]
        sys.modules.update(self._hidden)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package = _package(name)
        if package not in self._packages and not self._is_wanted_by_author(name, path, _importer()):
            return None
        others = (finder.find_spec(name, path, target) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, others), None)
        if spec and package not in self._packages and self._is_library(spec):
            return spec
        if spec:
            self._packages.add(package)
            self.folders += spec.submodule_search_locations or []
        if spec and spec.origin and type(spec.loader) is SourceFileLoader:
            spec.loader = _FromSource(name, spec.origin)
            self.files.add(spec.origin)
            self._depends(spec.origin)
        else:  # writing the module later would change what this import gives
            stem = name.rpartition(".")[2]
            for folder in path or sys.path:
                self._depends(os.path.join(folder, f"{stem}.py"))
                self._depends(os.path.join(folder, stem, "__init__.py"))
        return spec

    def _is_wanted_by_author(self, name: str, path: Sequence[str] | None, importer: FrameType) -> bool:
        """A module beside the tests is theirs even if `mock.patch` or `pytest_plugins` imports it for them."""
        by_author = importer.f_code.co_filename in self.files
        if path:  # within a package that no import has found, as those around a dotted `module` are
            return by_author and getattr(sys.modules.get(_package(name)), "__spec__", True) is None
        if by_author:
            return True
        beside = os.path.join(self.folders[0], name)
        return os.path.isfile(f"{beside}.py") or os.path.isdir(beside)

    def _is_library(self, spec: ModuleSpec) -> bool:
        if spec.name in _OURS or spec.origin in ("built-in", "frozen"):
            return True
        home = next(iter(spec.submodule_search_locations or []), spec.origin or "")
        if os.path.dirname(home) == self.folders[0] or not is_installed(home):
            return False
        return spec.name in sys.stdlib_module_names or _is_large_or_compiled(home)


@lru_cache(maxsize=256)
def _is_large_or_compiled(package: str) -> bool:
    modules = 0
    for file in chain([Path(package)], Path(package).rglob("*")):
        if file.suffix == ".py":
            modules += 1
        if modules > _MAX_HELPER_MODULES or file.name.endswith(tuple(EXTENSION_SUFFIXES)):
            return True
    return False


def _importer() -> FrameType:
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("importlib", "_frozen_importlib")):
        frame = frame.f_back
    return frame


def _package(name: str) -> str:
    return name.partition(".")[0]


def _file(module: object) -> str:
    """Without `getattr`, which would wake a module that loads lazily."""
    names = object.__getattribute__(module, "__dict__") if isinstance(module, ModuleType) else {}
    return str(names.get("__file__") or "")


def _is_compiled(module: object) -> bool:
    return isinstance(getattr(module, "__loader__", None), ExtensionFileLoader)


def _is_loose(name: str, module: object) -> bool:
    """Whether the tests loaded it by its path, which no finder hears of."""
    file = _file(module)
    if not file.endswith(".py") or is_installed(file) or _package(name) in _OURS:
        return False
    spec = getattr(module, "__spec__", None)
    return not hasattr(spec, "_initializing")  # the import system sets this on all that it loads


@lru_cache(maxsize=64)
def _loaded_from(folder: str, modules: int) -> list[str]:
    """The modules that an import finds in this folder. Their count tells when to look again."""
    return [
        name
        for name, module in list(sys.modules.items())
        if _package(name) not in _OURS and _file(module).startswith(os.path.join(folder, _package(name)))
    ]
