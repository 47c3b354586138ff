"""Keeps the trusted side from following a path, or running a command, that the student's code chose.

A test may open the path that a function returns, and a spy may pass its arguments on to the real `open`. Either
would act with the grader's rights, so such a path must lead into the folder that both sides share.
"""

import os
import sys
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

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

    def is_shared(self, path: str) -> bool:
        """The student's code cannot make links, so the path's text says where it leads."""
        return bool(self.shared) and os.path.join(os.path.abspath(path), "").startswith(self.shared + os.sep)

    def note_result(self, value: Any) -> None:
        items = value[:_MAX_LOOKED_AT] if type(value) in (list, tuple) else [value]
        paths = [text for text in _texts(items) if os.sep in text.strip(os.sep)]
        if paths and len(self.returned) < _MAX_KEPT:
            self.returned.update(paths)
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


def _texts(values: Iterable[Any]) -> list[str]:
    texts = (value for value in values if type(value) in (str, bytes) and 0 < len(value) <= _MAX_PATH)
    return list(map(os.fsdecode, texts))


@cache
def _listen() -> None:
    """Python cannot remove an audit hook, so one serves every session."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if _active and event.startswith(_EVENTS) and not _is_our_own_doing(sys._getframe().f_back):
            for path in _texts(arguments[:1] if event == "open" else arguments):
                _active.examine(path)

    sys.addaudithook(hook)


def _is_our_own_doing(frame: Any) -> bool:
    """The watchdog's looking, which the student's code must not be able to stop."""
    return frame is not None and str(frame.f_globals.get("__package__")).startswith("grader.sandbox")
