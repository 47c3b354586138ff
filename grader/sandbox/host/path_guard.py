"""Keeps the trusted side from following a path, or running anything, that the student's code chose.

A test may open the path that a function returns, and a spy may pass its arguments on to the real `open`. Either
would act with the grader's rights, so such a path must lead into the folder that both sides share. What is in that
folder is never run, imported or unpickled, and a text that a test evaluates may only build a value.
"""

import os
import signal
import sys
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from io import FileIO  # these by name, since a test may have patched `open` or `time`
from time import sleep
from types import CodeType, FrameType
from typing import Any

from grader.sandbox.host.evaluated_text import is_in, is_sympys_parser, only_builds_a_value, only_picks_rows
from grader.sandbox.host.ownership import PASSES_ON, is_library
from grader.sandbox.values import MAPPINGS, Record, package_of

_MAX_PATH = 4096
_MAX_KEPT = 10**7  # characters that are remembered from one check to the next
_MAX_TABLES = 8  # likewise
_PROGRAMS = "subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn"
_LOOKS = "os.listdir", "os.scandir", "os.walk", "os.fwalk", "os.chdir", "glob.", "pathlib."
_ON_PATHS = (
    *("open", "shutil.", "sqlite3.connect", "os.remove", "os.rename", "os.rmdir", "os.mkdir", "os.truncate"),
    *("os.link", "os.symlink", "os.chmod", "os.chown", "os.utime", *_LOOKS),
)
_EVENTS = "compile", "exec", "import", "pickle.find_class", *_PROGRAMS, *_ON_PATHS
_EVALUATORS = {"doctest", "runpy", "timeit", "code"}
_READ_HINTS = {"typing", "inspect", "annotationlib"}
_NUMBERS = {int, float, bool}
_COLLECTIONS = list, tuple, set, frozenset, deque
_MAPPINGS = defaultdict, *MAPPINGS.values()
_TABLES = {"ndarray", "str_", "DataFrame", "Series", "Index"}
_BREATH_EVERY, _BREATH = 0.2, 0.005  # seconds
_RUNS_TEXT = "it would run text of the student's outside the sandbox"
_OPENS_THE_ANSWER = "it uses the answer as a file. Use `submission.run` or `submission.source`"

_active: "PathGuard | None" = None


class PathGuard:
    """Each examination raises WireError, which keeps the event from happening."""

    def __init__(self, refuse: Callable[[str], Exception]) -> None:
        self.refuse = refuse
        self.shared = ""  # the folder
        self.answer_files: set[str] = set()  # where a test written for plain pytest would look for the answer
        self.supplied: set[str] = set()  # the problem's files, which the student's code can read too
        self.passed: list[str] = []  # to the doubles that are running now
        self.compiled: tuple[Any, ...] = b"", ""  # the latest source that Python read, and its file's name
        self.thread = threading.get_ident()  # that runs the tests
        # A fixture may keep a result for a later check, so these outlast one.
        self.texts: set[str] = set()  # that the code returned or printed
        self.size = 0  # of those
        self.gave_bytes = False
        self.tables: list[Any] = []  # and arrays. They are slow to search, so that waits until it matters
        self.read_a_file = False  # in the shared folder, during this check

    def is_shared(self, path: str) -> bool:
        """The student's code cannot make links, so the path's text says where it leads."""
        return bool(self.shared) and os.path.join(os.path.abspath(path), "").startswith(self.shared + os.sep)

    def note_result(self, value: Any) -> None:
        for found in _texts_within(value):
            if isinstance(found, bytes | bytearray):
                self.gave_bytes = True
                found = os.fsdecode(bytes(found[:_MAX_PATH]))
            if isinstance(found, str):
                self.texts.add(found)
                self.size += len(found)
            else:
                self.tables.append(found)
        if self.texts or self.tables or "sympy" in sys.modules:
            self.watch()

    def note_arguments(self, values: Iterable[Any]) -> None:
        self.passed += _paths_among(values)
        if self.passed:
            self.watch()

    def next_check(self) -> None:
        if self.size > _MAX_KEPT:
            self.texts.clear()
            self.size = 0
            self.gave_bytes = True  # so any text may now be theirs
        del self.tables[:-_MAX_TABLES]
        self.read_a_file = False
        if self.texts or self.tables or self.answer_files:
            self.watch()

    def watch(self) -> None:
        global _active
        if _active is not self:
            _active = self
            _listen()
            _breathe_every(_BREATH_EVERY)

    def stop(self) -> None:
        global _active
        if _active is self:
            _active = None
            _breathe_every(0)

    def hear(self, event: str, arguments: tuple[Any, ...], caller: FrameType) -> None:
        if event == "compile" and type(arguments[0]) is bytes:
            self.compiled = arguments
            self._examine_query(arguments[0].decode(errors="replace"), caller.f_back)
        elif event == "exec" and isinstance(arguments[0], CodeType):
            self._examine_code(arguments[0].co_filename, caller)
        elif event == "import":
            if arguments[1] and self.is_shared(arguments[1]):  # a compiled module
                raise self.refuse(_RUNS_TEXT)
        elif event == "pickle.find_class":
            on_this_thread = threading.get_ident() == self.thread  # Dask's threads unpickle too
            if on_this_thread and (self.gave_bytes or self.read_a_file):
                raise self.refuse("it would unpickle data of the student's outside the sandbox")
        elif event in _PROGRAMS:
            self._examine_command(arguments, caller)
        elif event.startswith(_ON_PATHS) and not _is_our_own_doing(caller):
            for path in _paths_among(arguments[:1] if event == "open" else arguments):
                self._examine_path(path, event, arguments, caller)

    def _examine_path(self, path: str, event: str, arguments: tuple[Any, ...], caller: FrameType) -> None:
        is_import = caller.f_code.co_filename.startswith("<frozen importlib")
        if self.is_shared(path):
            if event == "open" and not arguments[2] & os.O_WRONLY:
                self.read_a_file = True
                if is_import:
                    raise self.refuse(_RUNS_TEXT)
            return
        if os.path.abspath(path) in self.answer_files:
            raise self.refuse(_OPENS_THE_ANSWER)
        climbs_out = bool(self.shared) and path.startswith(self.shared + os.sep)
        was_passed = os.path.normpath(path) in map(os.path.normpath, self.passed)
        writes = arguments[2] & (os.O_WRONLY | os.O_RDWR) if event == "open" else not event.startswith(_LOOKS)
        if not writes and os.path.abspath(path) in self.supplied:
            return
        if climbs_out or was_passed or (not is_import and self._is_built_from_a_text(path, writes, caller)):
            raise self.refuse("it follows a path of the student's that is outside `tmp_path`")

    def _is_built_from_a_text(self, path: str, writes: bool, caller: FrameType) -> bool:
        """A short text may be in a test's own path by chance, so a read is refused only for a file's whole name."""
        if (files := _authors_files(caller)) is None:
            return False
        name = os.path.basename(path)
        spellings = f"{path}\0{os.path.normpath(path)}"
        found = [line for line in map(os.path.normpath, self._lines()) if line in spellings]
        if any(os.sep in line.strip(os.sep) for line in found):
            return True
        return _any_is_new([line for line in found if line == name or (writes and line in name)], files)

    def _examine_command(self, arguments: tuple[Any, ...], caller: FrameType) -> None:
        if (files := _authors_files(caller)) is None:
            return
        parts = [each for given in arguments for each in (given if type(given) in (list, tuple) else [given])]
        words = [os.fsdecode(part) for part in parts if isinstance(part, str | bytes | os.PathLike)]
        command = " ".join(word for word in words if word != sys.executable)
        if any(os.path.basename(file) in command for file in self.answer_files):
            raise self.refuse(_OPENS_THE_ANSWER)
        suspects = [line for line in self._lines() if line in command]
        if self.shared in command or self.is_shared(os.curdir):
            suspects.append(self.shared)
        if _any_is_new(suspects, files):
            raise self.refuse(
                "it would give a text or a file of the student's to a program outside the sandbox"
            )

    def _examine_query(self, source: str, visitor: FrameType | None) -> None:
        """pandas rewrites a text, has Python parse it, and then runs the tree itself."""
        if not visitor or not is_in(visitor, "pandas.core.computation.expr", "visit"):
            return
        if self._may_be_students(visitor.f_locals["node"]) and not only_picks_rows(source):
            raise self.refuse(_RUNS_TEXT)

    def _examine_code(self, file: str, caller: FrameType) -> None:
        """Before `eval` or `exec` runs what was just compiled."""
        source, compiled_as = self.compiled
        text = source.decode(errors="replace").strip()
        module = caller.f_globals.get("__name__", "")
        if file != compiled_as:
            suspect = False
        elif module in _READ_HINTS:
            suspect = self._has_text_like(text)
        elif module in _EVALUATORS or not is_library(module):
            suspect = self._may_be_students(text)
        else:  # SymPy rewrites a text before it evaluates it, so whose it was cannot be told
            suspect = is_sympys_parser(caller)
        if suspect and not only_builds_a_value(text, caller):
            raise self.refuse(_RUNS_TEXT)

    def _may_be_students(self, source: str) -> bool:
        return self.gave_bytes or self.read_a_file or self._has_text_like(source)

    def _has_text_like(self, source: str) -> bool:
        """A short text, such as `1`, may be in a test's own source by chance. One with a call is not."""
        texts = map(str.strip, self._all_texts())
        return any(source in text or ("(" in text and text in source) for text in texts)

    def _all_texts(self) -> list[str]:
        while self.tables:
            self.note_result(_cells(self.tables.pop()))
        return [*self.texts, *self.passed]

    def _lines(self) -> set[str]:
        return {line.strip() for text in self._all_texts() for line in text.splitlines()} - {""}


def _texts_within(value: Any) -> Iterator[Any]:
    """With the tables and arrays that may hold more."""
    kind = type(value)
    if kind in (str, bytes, bytearray):
        yield value
    elif kind in _MAPPINGS:
        yield from _texts_within([*value, *value.values()])
    elif kind in _COLLECTIONS or issubclass(kind, Record):
        if set(map(type, value)) <= _NUMBERS:  # which saves a step for each item of a long list
            return
        for item in value:
            yield from _texts_within(item)
    elif kind.__name__ in _TABLES and _may_hold_text(value):
        yield value


def _may_hold_text(value: Any) -> bool:
    package = package_of(type(value))
    return value.dtype.kind in "OSU" if package == "numpy" else package == "pandas"


def _cells(table: Any) -> list[Any]:
    if package_of(type(table)) == "numpy":
        return [table.tolist()]
    labels = [axis.tolist() for axis in getattr(table, "axes", [])]
    return [table.to_numpy().tolist(), labels]


def _paths_among(values: Iterable[Any]) -> list[str]:
    texts = (value for value in values if type(value) in (str, bytes) and 0 < len(value) <= _MAX_PATH)
    return list(map(os.fsdecode, texts))


def _authors_files(frame: FrameType | None) -> set[str] | None:
    """Those on the stack, or None if the call is the grader's own. A thread of the test's may have none."""
    files: set[str] = set()
    while frame:
        module = frame.f_globals.get("__name__")
        if str(module).startswith("grader.") and module != PASSES_ON:
            return files or None
        if not is_library(module):
            files.add(str(frame.f_globals.get("__file__")))
        frame = frame.f_back
    return files


def _any_is_new(texts: list[str], files: set[str]) -> bool:
    """Whether one of the texts is in none of these files."""
    source = ""
    for name in files if texts else ():
        with suppress(OSError), FileIO(name) as file:
            source += file.read().decode(errors="replace")
    return any(text not in source for text in texts)


@cache
def _listen() -> None:
    """Python cannot remove an audit hook, so one serves every session."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if (guard := _active) and event.startswith(_EVENTS) and (caller := sys._getframe().f_back):
            guard.hear(event, arguments, caller)

    sys.addaudithook(hook)


def _breathe_every(seconds: float) -> None:
    """`9**9**9`, or a pattern that backtracks, lets no other thread run, and so the watchdog cannot end it.

    Both do pause for a signal's handler. This timer counts only computing, so it interrupts no system call.
    """
    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGVTALRM, lambda *_: sleep(_BREATH))
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)


def _is_our_own_doing(frame: FrameType) -> bool:
    """The watchdog's looking, which the student's code must not be able to stop."""
    return str(frame.f_globals.get("__package__")).startswith("grader.sandbox")
