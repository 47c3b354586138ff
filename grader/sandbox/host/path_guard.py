"""Keeps the trusted side from following a path, or running a command or text, that the student's code chose.

A test may open the path that a function returns, and a spy may pass its arguments on to the real `open`. Either
would act with the grader's rights, so such a path must lead into the folder that both sides share. A text that
a test evaluates may only build a value: see `evaluated_text`.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice
from types import FrameType
from typing import Any

from grader.sandbox.host.doubles import is_library
from grader.sandbox.host.evaluated_text import is_sympys_parser, only_builds_a_value

_MAX_PATH = 4096
_MAX_KEPT = 1000
_MAX_LOOKED_AT = 100  # items of one result
_EVENTS = ("open", "os.", "shutil.", "subprocess.", "glob.", "sqlite3.connect", "pathlib.")

_active: "PathGuard | None" = None


class PathGuard:
    def __init__(self, refuse: Callable[[str], Exception]) -> None:
        self.refuse = refuse
        self.shared = ""  # the folder
        self.returned: set[str] = set()  # in this check, and with a folder in them
        self.passed: list[str] = []  # to the doubles that are running now
        self.texts: deque[str] = deque(maxlen=_MAX_KEPT)  # the latest that this check was given
        self.compiled: tuple[Any, ...] = b"", ""  # the latest source that Python read, and its file's name

    def is_shared(self, path: str) -> bool:
        """The student's code cannot make links, so the path's text says where it leads."""
        return bool(self.shared) and os.path.join(os.path.abspath(path), "").startswith(self.shared + os.sep)

    def note_result(self, value: Any) -> None:
        items = [value]
        if type(value) in (list, tuple, dict):
            items = list(islice(value.values() if type(value) is dict else value, _MAX_LOOKED_AT))
        self.texts += [item for item in items if type(item) is str]
        if len(self.returned) < _MAX_KEPT:
            self.returned.update(text for text in _texts(items) if os.sep in text.strip(os.sep))
        if self.texts or self.returned or "sympy" in sys.modules:
            self.watch()

    def note_arguments(self, values: Iterable[Any]) -> None:
        self.passed += _texts(values)
        if self.passed:
            self.watch()

    def watch(self) -> None:
        global _active
        _active = self
        _listen()

    def stop(self) -> None:
        global _active
        self.returned.clear()
        self.texts.clear()
        if _active is self:
            _active = None

    def examine(self, path: str) -> None:
        if self.is_shared(path):
            return
        climbs_out = bool(self.shared) and path.startswith(self.shared + os.sep)
        chosen = any(
            os.path.normpath(path) == os.path.normpath(text) for text in (*self.passed, *self.returned)
        )
        if climbs_out or chosen:
            raise self.refuse("it follows a path of the student's that is outside `tmp_path`")

    def examine_code(self, file: str, caller: FrameType) -> None:
        """Before `eval` or `exec` runs what was just compiled."""
        source, compiled_as = self.compiled
        text = source.decode(errors="replace").strip()
        module = caller.f_globals.get("__name__", "")
        by_the_test = file == compiled_as and (module == "doctest" or not is_library(module))
        # SymPy rewrites a text before it evaluates it, so whose it was cannot be told.
        suspect = is_sympys_parser(caller) or (by_the_test and self._is_students(text))
        if suspect and not only_builds_a_value(text, caller):
            raise self.refuse("it would run text of the student's outside the sandbox")

    def _is_students(self, source: str) -> bool:
        """A short text, such as `1`, may be in a test's own source by chance. One with a call is not."""
        for text in map(str.strip, (*self.texts, *self.passed)):
            shorter, longer = sorted((source, text), key=len)
            if source == text or ("(" in shorter and shorter in longer):
                return True
        return False


def _texts(values: Iterable[Any]) -> list[str]:
    texts = (value for value in values if type(value) in (str, bytes) and 0 < len(value) <= _MAX_PATH)
    return list(map(os.fsdecode, texts))


@cache
def _listen() -> None:
    """Python cannot remove an audit hook, so one serves every session."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if not _active:
            return
        if event == "compile" and type(arguments[0]) is bytes:
            _active.compiled = arguments
        elif event == "exec" and arguments[0].co_filename.startswith("<"):
            _active.examine_code(arguments[0].co_filename, sys._getframe(1))
        elif event.startswith(_EVENTS) and not _is_our_own_doing(sys._getframe().f_back):
            for path in _texts(arguments[:1] if event == "open" else arguments):
                _active.examine(path)

    sys.addaudithook(hook)


def _is_our_own_doing(frame: Any) -> bool:
    """The watchdog's looking, which the student's code must not be able to stop."""
    return frame is not None and str(frame.f_globals.get("__package__")).startswith("grader.sandbox")
