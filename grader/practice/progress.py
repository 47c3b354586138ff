"""What a student has done in one bank, as a log of events.

An event is one appended line, so two terminals need no lock and a crash can spoil no earlier line.
"""

import os
import zlib
from contextlib import suppress
from pathlib import Path

import click
import msgspec

from grader.bank import BUILTIN, Bank
from grader.kinds.base import Answer, Problem
from grader.practice.standing import Event, Feedback, Standing, last_feedback
from grader.result import Result, Status

VERSION = 2
_ATTEMPTS = (Status.CORRECT, Status.PARTIAL, Status.INCORRECT, Status.REVIEW)


class _Versioned(msgspec.Struct):
    version: int


def variant_of(problem: Problem) -> int:
    """Tells a problem's variants apart without storing their parameters, which may hold the answer."""
    return zlib.crc32(msgspec.json.encode(problem.parameters)) if problem.parameters else 0


def checksum(answer: Answer) -> int:
    """Tells whether kept feedback is about the answer at hand, without storing the answer."""
    return zlib.crc32(answer.data)


class Progress:
    """Never raises. What could not be read or saved is told in `trouble`, and kept for this run."""

    def __init__(self, bank: Bank) -> None:
        folder = bank.folder.resolve()
        # The built-in bank moves with each install; another is known by where it is.
        name = "builtin" if folder == BUILTIN.resolve() else f"{zlib.crc32(os.fsencode(folder)):08x}"
        home = os.environ.get("GRADE_HOME") or click.get_app_dir("eigengrade")
        self.file = Path(os.path.expanduser(home), "progress", f"{name}.jsonl")
        self.trouble = ""
        self._unsaved: list[Event] = []

    def record(self, problem: Problem, answer: Answer, result: Result) -> None:
        """An answer that was unreadable, or that the grader failed on, is no attempt."""
        event = Event(VERSION, problem.id, variant=variant_of(problem), answer=checksum(answer))
        with suppress(UnicodeEncodeError):  # feedback that quotes half a character is not kept
            event.result = msgspec.Raw(msgspec.json.encode(result))
        if result.status in _ATTEMPTS:
            event.status = result.status
            event.share = round(result.score / problem.points, 6)
        self._append(event)

    def record_own_mark(self, problem: Problem, mark: Status) -> None:
        self._append(Event(VERSION, problem.id, variant=variant_of(problem), own_mark=mark))

    def record_draw(self, id: str, start: str, steps: int) -> None:
        self._append(Event(VERSION, id, draws={start: steps}))

    def record_hints(self, id: str, shown: int) -> None:
        self._append(Event(VERSION, id, hints=shown))

    def standings(self) -> dict[str, Standing]:
        """By case-folded id, with the problem last worked on at the end."""
        found: dict[str, Standing] = {}
        for event in self._saved() + self._unsaved:
            id = event.problem.casefold()
            found[id] = found.pop(id) if id in found else Standing()
            found[id].add(event)
        return found

    def standing(self, problem: Problem) -> Standing:
        """With this variant alone."""
        standing = Standing()
        for event in self._about(problem):
            standing.add(event)
        return standing

    def feedback(self, problem: Problem) -> Feedback | None:
        """On the last answer to this variant."""
        return last_feedback(self._about(problem))

    def _about(self, problem: Problem) -> list[Event]:
        wanted = (problem.id.casefold(), variant_of(problem))
        events = self._saved() + self._unsaved
        return [event for event in events if (event.problem.casefold(), event.variant) == wanted]

    def _append(self, event: Event) -> None:
        try:
            if str(self.file).startswith("~"):
                raise FileNotFoundError(0, "there is no home folder")
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with self.file.open("ab") as log:
                # The line break comes first, so that a line cut short by a full disk spoils only itself.
                log.write(b"\n" + msgspec.json.encode(event))
        except OSError as error:
            self._unsaved.append(event)
            self.trouble = f"Progress is not saved ({error.strerror}). Set GRADE_HOME to a writable folder."

    def _saved(self) -> list[Event]:
        try:
            lines = self.file.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines()
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            self.trouble = f"Progress cannot be read from {self.file}: {error.strerror}."
            return []
        events = []
        for line in filter(None, lines):
            with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                if msgspec.json.decode(line, type=_Versioned).version > VERSION:
                    self.trouble = (
                        f"{self.file} is from a newer eigengrade. Upgrade to see all your progress."
                    )
                else:
                    events.append(msgspec.json.decode(line, type=Event))
        return events
