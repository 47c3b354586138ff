"""One reviewer's work on an output folder, for the terminal and the page alike.

The store is held only for as long as one action takes, so that others can review or grade meanwhile.
Every method raises GraderError for what it cannot do, and has then changed nothing.
"""

import secrets
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.batch.review import typed
from grader.batch.review.decisions import EVERYONE, Standing, in_conflict, ruled, standing
from grader.batch.review.queues import QueuedAnswer, Queues
from grader.batch.store import NAME, Decision, Store, copy_of_store, finished_run
from grader.errors import GraderError
from grader.reports.gradebook import Gradebook
from grader.result import Status


class ReviewerMark(msgspec.Struct, frozen=True):
    score: float
    comment: str = ""
    points: Mapping[str, bool] = {}

    @classmethod
    def by_points(cls, item: QueuedAnswer, met: Mapping[str, bool], comment: str) -> "ReviewerMark":
        """A point that `met` leaves out stays as the grader marked it."""
        checks = ruled(item.points, met)
        if not checks or not all(check.status.final for check in checks):
            raise GraderError("Decide every point that is in doubt, or give a score.")
        is_full = all(check.status is Status.CORRECT for check in checks)
        most = item.mark.result.max_score
        score = most if is_full else min(round(sum(check.score for check in checks), 4), most)
        return cls(score, comment, met)


class Snapshot(msgspec.Struct, frozen=True):
    """How things stood at one moment."""

    book: Gradebook  # before any decision
    queues: dict[str, Queues]  # by problem
    log: list[Decision]
    current: Standing
    others: dict[tuple[str, str], str]  # the reviewer who is looking at an answer, by problem and digest

    def has_conflict(self, items: list[QueuedAnswer]) -> bool:
        return any(in_conflict(self.current.get(item.subject, [])) for item in items)

    def comments(self, problem: str) -> list[str]:
        """Those given on this problem, the latest first."""
        given = [each.comment for each in reversed(self.log) if each.problem == problem and not each.undone]
        return list(dict.fromkeys(filter(None, given)))


class Desk:
    def __init__(self, folder: Path, reviewer: str, say: Callable[[str], None]) -> None:
        self.folder = folder
        self.reviewer = reviewer
        self._say = say
        self._turn = threading.Lock()
        self._book: Gradebook | None = None
        self._queues: dict[str, Queues] = {}

    @contextmanager
    def opened(self) -> Iterator[tuple[Store, Gradebook]]:
        with self._turn, finished_run(self.folder, self._say) as run:
            yield run

    def snapshot(self) -> Snapshot:
        with self.opened() as (store, book):
            if book is not self._book:
                self._book = book
                self._queues = {each.id: Queues(book, index) for index, each in enumerate(book.columns)}
            log = store.decisions()
            return Snapshot(book, self._queues, log, standing(log), store.places(but=self.reviewer))

    def look_at(self, item: QueuedAnswer | None) -> None:
        """Tell other reviewers, so that they are given something else."""
        with self.opened() as (store, _):
            if item:
                store.save_place(self.reviewer, item.mark.result.problem, item.mark.digest)
            else:
                store.save_place(self.reviewer)

    def decide(self, items: list[QueuedAnswer], ruling: ReviewerMark, seen: Iterable[str]) -> str:
        """Store a decision, and return its id. It replaces those in `seen`, and conflicts with any other."""
        id = secrets.token_hex(8)
        at = datetime.now(UTC).isoformat(timespec="seconds")
        with self.opened() as (store, _):
            known = set(seen)
            earlier = [each for each in store.decisions() if each.id in known]
            made = []
            for item in items:
                result = item.mark.result
                own = [each for each in earlier if each.subject == item.subject]
                # With all that those replaced, or undoing one of them would bring an older one back.
                replaces = {old for each in own for old in (each.id, *each.replaces)}
                is_check = result.status.final and item.only_for == EVERYONE
                made.append(
                    Decision(
                        *item.subject,
                        score=ruling.score,
                        max_score=result.max_score,
                        comment=ruling.comment.encode(errors="replace").decode(),
                        id=id,
                        reviewer=self.reviewer,
                        at=at,
                        replaces=tuple(sorted(replaces)),
                        points=tuple(ruling.points.items()),
                        automatic=result.score if is_check else None,
                    )
                )
            store.save_decisions(made)
        return id

    def undo(self) -> list[Decision]:
        """Take back this reviewer's latest decision, and return its entries. What it replaced stands again."""
        with self.opened() as (store, _):
            own = [each for each in store.decisions() if each.reviewer == self.reviewer and not each.undone]
            if not own:
                raise GraderError(f"{self.reviewer} has made no decision to undo.")
            latest = max(reversed(own), key=lambda each: each.at)
            undone = [replace(each, undone=True) for each in own if each.id == latest.id]
            store.save_decisions(undone)
        return undone

    def override(
        self, who: str, problem: str, score: str, comment: str
    ) -> tuple[QueuedAnswer, ReviewerMark, list[Decision]]:
        """Set one student's mark. The last thing returned is the overrides that this replaced."""
        now = self.snapshot()
        student, mark = typed.find(now.book, who, problem)
        item = QueuedAnswer(mark, [], only_for=student)
        ruling = ReviewerMark(typed.read_score(score, mark.result.max_score), comment)
        replaced = now.current.get(item.subject, [])
        self.decide([item], ruling, [each.id for each in replaced])
        return item, ruling, replaced

    def take_back(self, who: str, problem: str) -> Decision:
        """Undo a student's overrides, lapsed or not, or else the decisions for all who gave their answer."""
        with self.opened() as (store, book):
            made = [each for each in store.decisions() if not each.undone]
            overrides = [each for each in made if each.student != EVERYONE]
            names = [row.student.key for row in book.rows] + [each.student for each in overrides]
            student = typed.meant(who, names)
            own = [each for each in overrides if each.student == student]
            taken = [each for each in own if typed.meant(problem, [each.problem])]
            if not taken:
                student, mark = typed.find(book, who, problem)
                subject = mark.result.problem, mark.digest, EVERYONE
                taken = [each for each in made if each.subject == subject]
                if not taken:
                    raise GraderError(f"Nobody has decided {student}'s mark for {mark.result.problem}.")
            store.save_decisions(replace(each, undone=True) for each in taken)
        return taken[0]

    def merge(self, other: Path) -> list[Decision]:
        """Take in the decisions of a copy of this folder, or of its store. Returns those that were new here."""
        with copy_of_store(other / NAME if other.is_dir() else other) as copy:
            their_book = copy.gradebook()
            theirs = copy.decisions()
        with self.opened() as (store, book):
            their_problems = {column.id for column in their_book.columns} if their_book else set()
            if their_problems.isdisjoint(column.id for column in book.columns):
                raise GraderError(
                    f"{other} has no problem in common with {self.folder}, so it is no copy of it."
                )
            known = {(each.subject, each.id) for each in store.decisions()}
            store.save_decisions(theirs)
        return [each for each in theirs if (each.subject, each.id) not in known and not each.undone]
