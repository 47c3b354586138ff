"""What people have decided, laid over what the grader found."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from grader.bank.advice import closest
from grader.batch.store import NAME, Decision, Store
from grader.errors import GraderError
from grader.reports.gradebook import Gradebook, Mark, Notice, Row
from grader.reports.plain_text import marks
from grader.result import Result, Status

EVERYONE = ""  # in place of a student: all who gave the answer


def decided(book: Gradebook, decisions: list[Decision]) -> Gradebook:
    """The marks after people's decisions, with a notice for each override that no longer applies."""
    if not decisions:
        return book
    by_answer = {(each.problem, each.digest, each.student): each for each in decisions}

    def settle(student: str, mark: Mark) -> Mark:
        override = by_answer.get((mark.result.problem, mark.digest, student))
        decision = override or by_answer.get((mark.result.problem, mark.digest, EVERYONE))
        if decision is None:
            return mark
        return Mark(_overruled(mark.result, decision), mark.source, mark.digest, decided=True)

    rows = [Row(row.student, [settle(row.student.key, mark) for mark in row.marks]) for row in book.rows]
    # First, since a summary shows only the first few notices.
    return replace(book, rows=rows, notices=[*_lapsed(book, decisions), *book.notices])


def _lapsed(book: Gradebook, decisions: list[Decision]) -> Iterator[Notice]:
    """Starts from the overrides, not from the class, so that none is missed along with its student."""
    overrides: dict[tuple[str, str], list[Decision]] = defaultdict(list)
    for decision in decisions:
        if decision.student != EVERYONE:
            overrides[decision.student, decision.problem].append(decision)
    rows = {row.student.key: row for row in book.rows}
    columns = {column.id: index for index, column in enumerate(book.columns)}

    for (student, problem), history in overrides.items():
        source = NAME
        if student not in rows:
            cause = "this run has no student of that name"
        elif problem not in columns:
            cause = "this run leaves that problem out"
        else:
            mark = rows[student].marks[columns[problem]]
            if any(override.digest == mark.digest for override in history):
                continue
            cause = "it was for another answer"
            source = mark.source or NAME
        for override in history:
            score = marks(override.score, override.max_score)
            reason = f"The mark of {score} set for {student} on {problem} is not used: {cause}."
            if override.comment:
                reason += f" Its comment: {override.comment}"
            yield Notice(student, source, reason)


def _overruled(result: Result, decision: Decision) -> Result:
    score = round(decision.score / decision.max_score * result.max_score, 4)
    status = Status.earned(score, result.max_score)
    # The checks no longer add up to the score, so those that still apply stay as advice.
    kept = [check for check in result.checks if check.status.final and status is not Status.CORRECT]
    checks = [replace(check, score=0.0, max_score=0.0) for check in kept]
    feedback = f"Marked by a person. {decision.comment}".strip()
    return Result(
        result.problem,
        status,
        score,
        result.max_score,
        feedback,
        checks,
        read_as=result.read_as,
        isolation=result.isolation,
    )


def unsure(book: Gradebook) -> list[tuple[Mark, list[str]]]:
    """Each distinct answer under review with its students: a problem at a time, the commonest first."""
    queue = []
    for index in range(len(book.columns)):
        groups: dict[str, tuple[Mark, list[str]]] = {}
        for row in book.rows:
            mark = row.marks[index]
            if mark.result.status is Status.REVIEW:
                _, students = groups.setdefault(mark.digest, (mark, []))
                students.append(row.student.key)
        queue += sorted(groups.values(), key=lambda group: len(group[1]), reverse=True)
    return queue


def find(book: Gradebook, student: str, id: str) -> tuple[str, Mark]:
    """A student's key and mark, from names typed in any letter case. Raises GraderError for a wrong name."""
    row = book.rows[_index("student", student, [row.student.key for row in book.rows])]
    column = _index("problem", id, [column.id for column in book.columns])
    return row.student.key, row.marks[column]


def _index(noun: str, typed: str, names: list[str]) -> int:
    if name := _meant(typed, names):
        return names.index(name)
    guess = closest(typed, names)
    hint = f"Did you mean {guess}?" if guess else "grades.csv names them all."
    raise GraderError(f"There is no {noun} {typed} in these results. {hint}")


def _meant(typed: str, names: list[str]) -> str | None:
    """The name as typed, or the only one that differs from it just in letter case."""
    if typed in names:
        return typed
    alike = {name for name in names if name.casefold() == typed.casefold()}
    return alike.pop() if len(alike) == 1 else None


def read_score(typed: str, most: float) -> float:
    """Raises GraderError unless it is a number from 0 to `most`."""
    with suppress(ValueError):
        score = float(typed.replace(",", "."))
        if 0 <= score <= most:
            return score
    raise GraderError(f"Give a score from 0 to {most:g}, not `{typed}`.")


def decide(store: Store, mark: Mark, score: float, comment: str, student: str = EVERYONE) -> None:
    store.decide(Decision(mark.result.problem, mark.digest, student, score, mark.result.max_score, comment))


def take_back(store: Store, book: Gradebook, who: str, id: str) -> Decision:
    """Remove a student's override, lapsed or not, or else the decision for all who gave their answer.

    Returns what was removed. Raises GraderError if there is neither.
    """
    decisions = store.decisions()
    overrides = [each for each in decisions if each.student != EVERYONE]
    student = _meant(who, [row.student.key for row in book.rows] + [each.student for each in overrides])
    taken = [each for each in overrides if each.student == student and _meant(id, [each.problem])]
    if not taken:
        student, mark = find(book, who, id)
        shared = (mark.result.problem, mark.digest, EVERYONE)
        taken = [each for each in decisions if (each.problem, each.digest, each.student) == shared]
        if not taken:
            raise GraderError(f"Nobody has decided {student}'s mark for {mark.result.problem}.")
    for decision in taken:
        store.undo(decision)
    return taken[0]
