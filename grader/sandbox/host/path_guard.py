"""Keeps the trusted side from following a path, or running anything, that the student's code chose.

A test may open the path that a function returns, and a spy may pass its arguments on to the real `open`. Either
would act with the grader's rights, so such a path must lead into the folder that both sides share. What is in that
folder is never imported or unpickled, and a text that a test evaluates may only build a value.
"""

import os
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from types import CodeType, FrameType
from typing import Any

from grader.sandbox.host.doubles import is_library
from grader.sandbox.host.evaluated_text import is_sympys_parser, only_builds_a_value
from grader.sandbox.values import MAPPINGS, Record

_MAX_PATH = 4096
_ON_PATHS = ("open", "os.", "shutil.", "subprocess.", "glob.", "sqlite3.connect", "pathlib.")
_EVENTS = ("compile", "exec", "import", "pickle.find_class", *_ON_PATHS)
_NUMBERS = {int, float, bool}
_MAPPINGS = defaultdict, *MAPPINGS.values()
_RUNS_TEXT = "it would run text of the student's outside the sandbox"

_active: "PathGuard | None" = None


class PathGuard:
    def __init__(self, refuse: Callable[[str], Exception]) -> None:
        self.refuse = refuse
        self.shared = ""  # the folder
        self.passed: list[str] = []  # to the doubles that are running now
        self.compiled: tuple[Any, ...] = b"", ""  # the latest source that Python read, and its file's name
        self.thread = threading.get_ident()  # that runs the tests
        # These are about the current check.
        self.texts: set[str] = set()  # that the code returned or printed
        self.paths: set[str] = set()  # those of their lines that have a folder in them
        self.has_bytes = False  # of the student's: as a result, or from the shared folder

    def is_shared(self, path: str) -> bool:
        """The student's code cannot make links, so the path's text says where it leads."""
        return bool(self.shared) and os.path.join(os.path.abspath(path), "").startswith(self.shared + os.sep)

    def note_result(self, value: Any) -> None:
        for text in _texts_within(value):
            if not isinstance(text, str):
                self.has_bytes = True
                text = os.fsdecode(bytes(text[:_MAX_PATH]))
            self.texts.add(text)
            if os.sep in text:
                lines = map(str.strip, text.splitlines())
                self.paths.update(os.path.normpath(line) for line in lines if os.sep in line.strip(os.sep))
        if self.texts or "sympy" in sys.modules:
            self.watch()

    def note_arguments(self, values: Iterable[Any]) -> None:
        self.passed += _paths_among(values)
        if self.passed:
            self.watch()

    def watch(self) -> None:
        global _active
        _active = self
        _listen()

    def stop(self) -> None:
        global _active
        self.texts.clear()
        self.paths.clear()
        self.has_bytes = False
        if _active is self:
            _active = None

    def hear(self, event: str, arguments: tuple[Any, ...], caller: FrameType) -> None:
        """Raises WireError, which keeps the event from happening."""
        if event == "compile":
            if type(arguments[0]) is bytes:
                self.compiled = arguments
        elif event == "exec" and isinstance(arguments[0], CodeType):
            self._examine_code(arguments[0].co_filename, caller)
        elif event == "import":
            if arguments[1] and self.is_shared(arguments[1]):  # a compiled module
                raise self.refuse(_RUNS_TEXT)
        elif event == "pickle.find_class":
            if self.has_bytes and threading.get_ident() == self.thread:  # Dask's threads unpickle too
                raise self.refuse("it would unpickle data of the student's outside the sandbox")
        elif event.startswith(_ON_PATHS) and not _is_our_own_doing(caller):
            reads = event == "open" and not arguments[2] & os.O_WRONLY
            for path in _paths_among(arguments[:1] if event == "open" else arguments):
                self._examine_path(path, reads, caller)

    def _examine_path(self, path: str, reads: bool, caller: FrameType) -> None:
        if self.is_shared(path):
            if reads and caller.f_code.co_filename.startswith("<frozen importlib"):
                raise self.refuse(_RUNS_TEXT)
            self.has_bytes = self.has_bytes or reads
            return
        climbs_out = bool(self.shared) and path.startswith(self.shared + os.sep)
        path = os.path.normpath(path)
        if climbs_out or path in self.paths or path in map(os.path.normpath, self.passed):
            raise self.refuse("it follows a path of the student's that is outside `tmp_path`")

    def _examine_code(self, file: str, caller: FrameType) -> None:
        """Before `eval` or `exec` runs what was just compiled."""
        source, compiled_as = self.compiled
        text = source.decode(errors="replace").strip()
        module = caller.f_globals.get("__name__", "")
        by_the_test = file == compiled_as and (module in ("doctest", "runpy") or not is_library(module))
        # SymPy rewrites a text before it evaluates it, so whose it was cannot be told.
        suspect = is_sympys_parser(caller) or (by_the_test and self._may_be_students(text))
        if suspect and not only_builds_a_value(text, caller):
            raise self.refuse(_RUNS_TEXT)

    def _may_be_students(self, source: str) -> bool:
        """A short text, such as `1`, may be in a test's own source by chance. One with a call is not."""
        texts = map(str.strip, (*self.texts, *self.passed))
        return self.has_bytes or any(source in text or ("(" in text and text in source) for text in texts)


def _texts_within(value: Any) -> Iterator[str | bytes | bytearray]:
    kind = type(value)
    if kind in (str, bytes, bytearray):
        yield value
    elif kind in _MAPPINGS:
        yield from _texts_within([*value, *value.values()])
    elif kind in (list, tuple, set, frozenset) or issubclass(kind, Record):
        if set(map(type, value)) <= _NUMBERS:  # which saves a step for each item of a long list
            return
        for item in value:
            yield from _texts_within(item)


def _paths_among(values: Iterable[Any]) -> list[str]:
    texts = (value for value in values if type(value) in (str, bytes) and 0 < len(value) <= _MAX_PATH)
    return list(map(os.fsdecode, texts))


@cache
def _listen() -> None:
    """Python cannot remove an audit hook, so one serves every session."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if (guard := _active) and event.startswith(_EVENTS) and (caller := sys._getframe().f_back):
            guard.hear(event, arguments, caller)

    sys.addaudithook(hook)


def _is_our_own_doing(frame: FrameType) -> bool:
    """The watchdog's looking, which the student's code must not be able to stop."""
    return str(frame.f_globals.get("__package__")).startswith("grader.sandbox")
