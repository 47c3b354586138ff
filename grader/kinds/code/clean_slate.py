"""Runs a problem's tests so that nothing from one answer is left for the next, and reports what they read.

Student code is confined elsewhere. But the tests run in this process, and an answer can change what they hand
it, so their modules, the files that they write and the interpreter's settings are put back after each run.
This knows nothing of how tests are found or called.
"""

import builtins
import contextvars
import decimal
import io
import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, wraps
from importlib.util import decode_source, source_from_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, TypeVar

from grader import reads
from grader.kinds.code.helpers import Helpers, compiled, is_installed
from grader.kinds.code.seeding import seeded
from grader.kinds.code.written import Written
from grader.sandbox.host.ownership import PASSES_ON

_Value = TypeVar("_Value")

_GRADER = os.path.join(Path(__file__).parents[2], "")
_SYSTEM = ("/proc/", "/sys/", "/dev/null", "/dev/std", "/dev/fd/", "/dev/urandom", "/usr/share/zoneinfo")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_LOGGING = os.O_WRONLY | os.O_APPEND
# For each of Python's audit events that changes the disk, which of its arguments are the paths changed.
_CHANGES = {
    "os.remove": (0,),
    "os.rename": (0, 1),
    "os.rmdir": (0,),
    "os.truncate": (0,),
    "os.link": (1,),
    "os.symlink": (1,),
    "shutil.rmtree": (0,),
}
_LISTS = {"os.listdir", "os.scandir"}
_TEMPORARY = {"tempfile.mkstemp", "tempfile.mkdtemp"}
_PROGRAMS = {"subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn", "os.fork"}
_EVENTS = {"open", "os.mkdir", "sqlite3.connect", *_CHANGES, *_LISTS, *_TEMPORARY, *_PROGRAMS}

_one_at_a_time = threading.RLock()  # a run borrows what the whole process shares
_run: "_Run | None" = None


def isolated(tests: Path, work: Callable[[], _Value]) -> _Value:
    """Call `work`, which loads and runs the tests in this file. Calls must not be nested."""
    global _run
    _listen()
    with (
        _one_at_a_time,
        _Run(str(tests)) as run,
        _settings_kept(),
        seeded(),
        warnings.catch_warnings(action="ignore"),
        run.helpers,
    ):
        reads.report(os.path.abspath(tests))
        _run = run
        try:
            # numpy and decimal keep their settings in the context.
            return contextvars.copy_context().run(_with_own_decimals, work)
        finally:
            _run = None


def is_authors(file: str) -> bool:
    """Whether this is the file of the running tests, or of one of their helpers."""
    return _run is not None and file in _run.helpers.files


def authors_files() -> set[str]:
    """Those for which `is_authors` holds so far."""
    return _run.helpers.files if _run else set()


def missed_files() -> list[str]:
    """What the tests have looked for below their working folder and not found, by relative path."""
    if not _run or not _run.looked_at:
        return []
    here = reads.listing(os.getcwd())
    below = (path for path in _run.looked_at if path.startswith(here) and not path.endswith(".py"))
    return [path.removeprefix(here) for path in below if not os.path.lexists(path)]


def authors_code(source: bytes, file: str) -> CodeType:
    """A test file or a conftest, compiled. From now on, what its code reads and writes is followed."""
    if _run:
        _run.helpers.files |= {file, os.path.abspath(file)}
        _run.sources[file] = source
    return compiled(source, file)


def authors_lines(file: str) -> tuple[str, ...]:
    """The lines of a file for which `is_authors` holds, even if the tests have left the working folder."""
    if _run and file in _run.sources:
        return lines_of(_run.sources[file])
    with io.FileIO(os.path.join(_run.start if _run else "", file)) as source:
        return lines_of(source.read())


@lru_cache(maxsize=64)
def lines_of(source: bytes) -> tuple[str, ...]:
    return tuple(f"{line}\n" for line in decode_source(source).split("\n"))


def ignore_folder(folder: Path) -> None:
    """A folder that lasts only as long as this answer: nothing in it is reported or put back."""
    if _run:
        _run.ignored += (reads.listing(str(folder)), reads.listing(os.path.realpath(folder)))


def _with_own_decimals(work: Callable[[], _Value]) -> _Value:
    decimal.setcontext(decimal.Context())
    return work()


class _Run:
    def __init__(self, tests: str) -> None:
        self.start = os.getcwd()
        self.earlier_threads = {thread.ident for thread in threading.enumerate()}
        self.ignored: tuple[str, ...] = ()  # folders, each with a closing slash
        self.looked_at: set[str] = set()
        self.logs: set[str] = set()  # files that were only added to
        self.sources: dict[str, bytes] = {}  # of the test file and the conftests
        self.helpers = Helpers(tests, self.read)
        self.written = Written(self.helpers.folders[0])

    def __enter__(self) -> "_Run":
        return self

    def __exit__(self, *error: object) -> None:
        # A log that the tests never read carries nothing to the next answer, and its author wants it.
        if self.logs:
            for path in self.logs - set(map(os.path.realpath, self.looked_at)):
                self.written.keep(path)
        self.written.undo()

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _PROGRAMS:
            reads.report(os.path.abspath(os.devnull), reads.UNSEEN)
        elif event in _LISTS:
            self.read(arguments[0] or os.curdir, listed=True)
        elif event in _TEMPORARY:
            self.written.temporary(os.path.realpath(os.fsdecode(arguments[0])))
        elif event in _CHANGES:
            for index in _CHANGES[event]:
                self.change(arguments[index], through_link=event == "os.truncate")
        elif event == "os.mkdir":
            if os.path.lexists(arguments[0]):
                self.read(arguments[0])
            else:
                self.change(arguments[0], through_link=False)
        elif event == "sqlite3.connect":
            self.change(os.fsdecode(arguments[0]).removeprefix("file:").partition("?")[0], through_link=True)
        elif arguments[2] & _WRITING and not os.path.isdir(arguments[0]):
            self.change(arguments[0], through_link=True, log=arguments[2] & _LOGGING == _LOGGING)
        else:
            self.read(arguments[0])

    def read(self, given: Any, listed: bool = False) -> None:
        if isinstance(given, int):  # a descriptor, whose opening was heard
            return
        name = os.fsdecode(given)
        if name.endswith(".pyc"):
            with suppress(ValueError):
                name = source_from_cache(name)
        path = os.path.realpath(name) if os.pardir in name else os.path.abspath(name)
        self.looked_at.add(path)
        if self._is_the_systems(path) or self.written.covers(path):
            return
        if not os.path.isabs(name) and os.getcwd() == self.start:
            path = os.path.normpath(name)  # a run from another folder would read another file
        reads.report(reads.listing(path) if listed else path)

    def change(self, given: Any, through_link: bool, log: bool = False) -> None:
        if isinstance(given, int) or given in ("", ":memory:"):
            return
        folder, name = os.path.split(os.path.abspath(os.fsdecode(given)))
        path = os.path.join(os.path.realpath(folder), name)
        if self._is_the_systems(path) or os.path.basename(folder) == "__pycache__" or name == "__pycache__":
            return
        if through_link:
            path = os.path.realpath(path)
        if log and not self.written.covers(path):
            self.logs.add(path)
        elif not log:
            self.read(given)
        self.written.save(path)

    def _is_the_systems(self, path: str) -> bool:
        if reads.listing(path).startswith(self.ignored):
            return True
        if path.startswith(tuple(map(reads.listing, self.helpers.folders))) or path in self.helpers.files:
            return False
        return path.startswith(_SYSTEM) or is_installed(path)

    def caused(self, frame: FrameType | None, reading: bool) -> bool:
        """Whether the author's code is behind this call, and not the grader or a library's own loading."""
        while frame:
            code = frame.f_code
            if code.co_filename in self.helpers.files:
                return True
            is_graders = code.co_filename.startswith(_GRADER) and frame.f_globals.get("__name__") != PASSES_ON
            if is_graders or code.co_name == "_find_and_load":
                return False
            frame = frame.f_back
        # A new thread may be the tests' pool or the calling program's own, whose writes must not be undone.
        return reading and threading.get_ident() not in self.earlier_threads


@cache
def _listen() -> None:
    """Python cannot remove an audit hook, so one serves every run."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS and (run := _run):
            reading = event in _LISTS or (event == "open" and not arguments[2] & _WRITING)
            if run.caused(sys._getframe().f_back, reading):
                run.hear(event, arguments)

    sys.addaudithook(hook)


@lru_cache(maxsize=8)
def _reporting(look: Callable[..., _Value]) -> Callable[..., _Value]:
    @wraps(look)
    def looking(path: Any, *more: Any, **options: Any) -> _Value:
        if (
            (run := _run)
            and options.get("dir_fd") is None
            and run.caused(sys._getframe().f_back, reading=True)
        ):
            run.read(path)
        return look(path, *more, **options)

    return looking


@contextmanager
def _settings_kept() -> Iterator[None]:
    """Meanwhile nothing is printed, and looking for a file, which raises no audit event, is reported."""
    streams, looks = (sys.stdout, sys.stderr), (os.stat, os.lstat, os.access)
    folder, path, depth = os.getcwd(), list(sys.path), sys.getrecursionlimit()
    switching = sys.getswitchinterval()
    names = vars(builtins).copy()
    # Undecoded, since decoding it twice would be a twentieth of the time that an answer takes.
    raw_environment = vars(os.environ)["_data"]
    environment = raw_environment.copy()
    nowhere = io.TextIOWrapper(io.BufferedWriter(io.FileIO(os.devnull, "w")), "utf-8", "replace")
    try:
        sys.stdout = sys.stderr = nowhere
        os.stat, os.lstat, os.access = map(_reporting, looks)
        yield
    finally:
        os.stat, os.lstat, os.access = looks
        sys.stdout, sys.stderr = streams
        os.chdir(folder)
        sys.path[:] = path
        sys.setrecursionlimit(depth)
        sys.setswitchinterval(switching)
        for name in vars(builtins).keys() - names.keys():
            delattr(builtins, name)
        vars(builtins).update(names)
        if raw_environment != environment:
            os.environ.clear()
            os.environ.update({os.fsdecode(name): os.fsdecode(value) for name, value in environment.items()})
        nowhere.close()
