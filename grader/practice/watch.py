"""Regrades a file each time that it, or one of the student's files that it uses, is saved."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click

from grader.errors import GraderError, NoIsolation
from grader.kinds.base import Answer, Context, Problem
from grader.kinds.code import beside
from grader.practice.answering import RecordingGrader
from grader.result import Result

POLL_SECONDS = 0.03
SLOW_SECONDS = 2.0


class AnnouncingGrader(RecordingGrader):
    """Speaks up when grading is slow: an endless loop would look like a save that nobody noticed."""

    def grade(self, problem: Problem, answer: Answer) -> Result:
        notice = threading.Timer(SLOW_SECONDS, click.echo, ["Still grading. Ctrl-C gives up."])
        if sys.stdout.isatty():
            notice.start()
        try:
            return super().grade(problem, answer)
        finally:
            notice.cancel()


class _Stamp(NamedTuple):
    """What changes when a file is saved."""

    size: int
    modified: int
    changed: int
    inode: int


class Watcher:
    """Looks at the path, never at an open file, so an editor may save by renaming, on any file system."""

    def __init__(self, file: Path, problem: Problem, grader: RecordingGrader) -> None:
        self.file = file
        self.problem = problem
        self.grader = grader
        self._seen: list[_Stamp | None] | None = None
        self._helpers: list[Path] = []
        self._listed_at: list[_Stamp | None] = []  # the stamps when `_helpers` was worked out
        self._was_empty = False

    def ignore_as_it_is(self) -> None:
        self._seen = self._stamp()

    def poll(self) -> Result | None:
        """The Result, if there has been a save since the last one."""
        stamp = self._stamp()
        if stamp[0] is None or stamp == self._seen:
            return None
        # Most editors empty the file before they write it, so an empty one gets one more look.
        self._was_empty = not stamp[0].size and not self._was_empty
        if self._was_empty:
            return None
        try:
            answer = Answer.from_file(self.file)
            result = self.grader.trial(self.problem, answer)
        except GraderError as error:
            if isinstance(error, NoIsolation) or self._stamp() == stamp:
                self._seen = stamp  # so that a caller who goes on is told once
                raise
            return None  # it was renamed away just then
        # Waiting for a file to settle would delay every save. Grade at once, and drop what was half written.
        if self._stamp() != stamp:
            return None
        self._seen = stamp
        self.grader.progress.record(self.problem, answer, result)
        return result

    def results(self) -> Iterator[Result]:
        while True:
            if result := self.poll():
                yield result
            time.sleep(POLL_SECONDS)

    def _stamp(self) -> list[_Stamp | None]:
        """The file's, and then those of the files that it uses. A new one shows in the folder's own stamp."""
        now = [_stamp_of(path) for path in (self.file.parent, self.file, *self._helpers)]
        if now != self._listed_at:
            self._listed_at = now
            with suppress(OSError):  # it is being saved
                self._helpers = self._files_used()
        return [_stamp_of(path) for path in (self.file, *self._helpers)]

    def _files_used(self) -> list[Path]:
        names: set[str] = set()
        for code in self.problem.programs():
            names.update(beside.on_disk(self.file, self.file.read_bytes(), code, code.private(Context())))
        return [self.file.parent / name for name in sorted(names)]


def _stamp_of(path: Path) -> _Stamp | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return _Stamp(found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino)
