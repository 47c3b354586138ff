"""What waits for a person on one problem, and in which order."""

from collections.abc import Hashable

import msgspec

from grader.batch.review.decisions import EVERYONE, Standing, in_conflict
from grader.batch.store import Decision, Subject
from grader.reports.gradebook import Column, Gradebook, Mark, Student
from grader.result import Check, Status

_ROUNDING = 0.01  # between the sum of some checks, each rounded, and the whole


class QueuedAnswer(msgspec.Struct):
    """One answer, with everyone who gave it."""

    mark: Mark  # as the grader left it
    students: list[Student]
    only_for: str = EVERYONE  # or the one student whose override is in conflict

    @property
    def subject(self) -> Subject:
        return self.mark.result.problem, self.mark.digest, self.only_for

    @property
    def name(self) -> str:
        """For an address, which shows no student's name."""
        if self.only_for == EVERYONE:
            return self.mark.digest
        return f"{self.mark.digest}.{self.only_for.encode().hex()}"

    @property
    def points(self) -> list[Check]:
        """The checks that can be decided one by one: none, unless they make up the whole mark."""
        checks = [check for check in self.mark.result.checks if check.max_score]
        is_whole = abs(sum(check.max_score for check in checks) - self.mark.result.max_score) < _ROUNDING
        has_own_names = len({check.name for check in checks}) == len(checks)
        return checks if is_whole and has_own_names else []


class Group(msgspec.Struct):
    """Answers that one decision suits."""

    items: list[QueuedAnswer]
    decisions: list[Decision]  # that stand on them

    @property
    def in_conflict(self) -> bool:
        return in_conflict(self.decisions)

    @property
    def is_open(self) -> bool:
        return not self.decisions or self.in_conflict

    @property
    def size(self) -> int:
        return sum(len(item.students) for item in self.items)


class Queues:
    def __init__(self, book: Gradebook, index: int) -> None:
        self.column: Column = book.columns[index]
        self._items: dict[str, QueuedAnswer] = {}
        for row in book.rows:
            mark = row.marks[index]
            item = self._items.setdefault(mark.digest, QueuedAnswer(mark, []))
            item.students.append(row.student)
            if mark.result.status is Status.REVIEW:  # one answer in two files can meet two verdicts
                item.mark = mark

        self._unsure = [item for item in self._items.values() if item.mark.result.status is Status.REVIEW]
        self._unsure.sort(key=lambda item: -len(item.students))
        alike: dict[Hashable, list[QueuedAnswer]] = {}
        for item in self._unsure:
            alike.setdefault(_likeness(item.mark), []).append(item)
        self._alike = sorted(alike.values(), key=_place_in_line)

    def unsure(self, current: Standing, grouped: bool = True) -> list[Group]:
        """The answers under review, decided or not, the commonest first. Then any other conflict."""
        groups: list[Group] = []
        for items in self._alike if grouped else [[item] for item in self._unsure]:
            # Those of a group that were left out of its decision, or decided apart, go their own way.
            parts: dict[frozenset[str], Group] = {}
            for item in items:
                if not self._is_overridden(item, current):
                    decisions = current.get(item.subject, [])
                    ids = frozenset(each.id for each in decisions)
                    parts.setdefault(ids, Group([], decisions)).items.append(item)
            groups += parts.values()
        return groups + self._other_conflicts(current)

    def sample(self, current: Standing, size: int) -> list[Group]:
        """Distinct answers that the grader marked alone. Digests are as good as random, and every copy agrees."""
        groups = []
        for digest in sorted(self._items):
            item = self._items[digest]
            status = item.mark.result.status
            decisions = current.get(item.subject, [])
            if not status.final or status is Status.MISSING or self._is_overridden(item, current):
                continue
            if all(each.automatic is not None for each in decisions):
                groups.append(Group([item], decisions))
            if len(groups) == size:
                break
        return groups

    def item(self, name: str) -> QueuedAnswer | None:
        """The item of that name, unless a later run has replaced the answer."""
        if name in self._items:
            return self._items[name]
        digest = name.rpartition(".")[0]
        shared = self._items.get(digest)
        own = [QueuedAnswer(shared.mark, [each], each.key) for each in shared.students] if shared else []
        return next((item for item in own if item.name == name), None)

    def _is_overridden(self, item: QueuedAnswer, current: Standing) -> bool:
        return all((self.column.id, item.mark.digest, student.key) in current for student in item.students)

    def _other_conflicts(self, current: Standing) -> list[Group]:
        groups = []
        for (problem, digest, student), decisions in current.items():
            shared = self._items.get(digest)
            if problem != self.column.id or not shared or not in_conflict(decisions):
                continue
            if student != EVERYONE:
                own = [each for each in shared.students if each.key == student]
                groups += [Group([QueuedAnswer(shared.mark, [each], student)], decisions) for each in own]
            elif shared.mark.result.status is not Status.REVIEW:
                groups.append(Group([shared], decisions))
        return groups


def _likeness(mark: Mark) -> Hashable:
    """Answers stand together if they mean the same, and all that is certain about them is the same too."""
    result = mark.result
    if not mark.gist:
        return mark.digest
    points = tuple((check.name, check.status, check.score) for check in result.checks if check.max_score)
    faults = frozenset(check.status for check in result.checks) - {Status.CORRECT}
    # With a line in doubt, the suggestion says how far the rest of the answer gets. Otherwise it is a guess.
    has_line_in_doubt = any(check.status is Status.REVIEW and not check.max_score for check in result.checks)
    return mark.gist, result.score, points, faults, result.suggested_score if has_line_in_doubt else None


def _place_in_line(items: list[QueuedAnswer]) -> tuple[int, str]:
    """The commonest first, and then by their words, so that like follows like."""
    return -sum(len(item.students) for item in items), items[0].mark.answer.casefold()
