"""Lets ordinary library calls do without the system calls that are refused. No guard is loosened."""

import builtins
import errno
import io
import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.machinery import BuiltinImporter, ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from grader.sandbox.guest.obstacles import home

_CORES = 2  # what pools size themselves by, so that on a large machine too they keep within the limits


class _SemLock:
    """`_multiprocessing.SemLock` for one process, which `ThreadPool` needs. The real one is a shared file."""

    SEM_VALUE_MAX = 2**31 - 1
    _RECURSIVE = 0
    name = None
    handle = 0

    def __init__(self, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> None:
        self.maxvalue = maxvalue
        self._lock: Any = threading.RLock() if kind == self._RECURSIVE else threading.Semaphore(value)

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        if block and timeout is not None:
            return bool(self._lock.acquire(True, max(timeout, 0)))
        return bool(self._lock.acquire(block))

    def release(self) -> None:
        self._lock.release()

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *error: object) -> None:
        self.release()

    def _get_value(self) -> int:
        return int(self._lock._value)

    def _is_zero(self) -> bool:
        return self._get_value() == 0

    def __getattr__(self, name: str) -> Any:
        raise PermissionError(errno.EPERM, f"a lock between processes has no {name} here")


def _adapt_locks(module: ModuleType) -> None:
    vars(module).update(SemLock=_SemLock)


def _adapt_copying(module: ModuleType) -> None:
    """Landlock cannot hold `chmod` and `utime` to one folder, so a copy gets the contents alone."""

    def leave_as_it_is(src: object, dst: object, *, follow_symlinks: bool = True) -> None:
        return None

    for name in ("copymode", "copystat"):
        setattr(module, name, leave_as_it_is)


_ADAPTERS: dict[str, Callable[[ModuleType], None]] = {
    "_multiprocessing": _adapt_locks,
    "shutil": _adapt_copying,
}


class _Finder:
    """Adapts a module when it is first imported, so that code which never uses it pays nothing."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in _ADAPTERS:
            return None
        spec = BuiltinImporter.find_spec(name) or PathFinder.find_spec(name, path)
        if spec:
            spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
        return spec


class _Loader:
    def __init__(self, original: Any) -> None:
        self.original = original
        self.create_module = original.create_module

    def exec_module(self, module: ModuleType) -> None:
        self.original.exec_module(module)
        _ADAPTERS[module.__name__](module)


def read_copies(supplied: list[str]) -> None:
    """A test may give the full path of one of the problem's files. That cannot be read here, and its copy can."""
    real_open = io.open

    def open_or_copy(file: Any, *args: Any, **kwargs: Any) -> Any:
        path = os.path.normpath(file) if isinstance(file, str | os.PathLike) else ""
        names = [name for name in supplied if str(path).endswith(os.sep + name)]
        if names and _is_refused(path):
            file = home() + max(names, key=len)
        return real_open(file, *args, **kwargs)

    builtins.open = io.open = open_or_copy
    with suppress(KeyError, AttributeError):  # `np.loadtxt` has kept the real one
        sys.modules["numpy.lib._datasource"]._file_openers._file_openers[None] = open_or_copy


def _is_refused(path: str) -> bool:
    try:
        os.close(os.open(path, os.O_RDONLY))
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def install() -> None:
    os.cpu_count = lambda: _CORES
    vars(os).update(process_cpu_count=os.cpu_count)
    for name, adapt in _ADAPTERS.items():
        if name in sys.modules:
            adapt(sys.modules[name])
    sys.meta_path.insert(0, _Finder())
