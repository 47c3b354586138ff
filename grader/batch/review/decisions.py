"""What people have decided, laid over what the grader found.

A decision replaces only those that its maker knew of. Two that were made without sight of each other both
stand, and if their scores differ that is a conflict: the mark is open until someone who sees both decides.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime

from msgspec.structs import replace

from grader.batch.store import NAME, Decision, Subject
from grader.reports.gradebook import Gradebook, Mark, Notice, Row
from grader.reports.plain_text import marks
from grader.result import Check, Result, Status

EVERYONE = ""  # in place of a student: all who gave the answer
CONFLICT = "Reviewers gave this different marks, so a person will look again."
_ROUNDING = 0.001  # each check's score is rounded to four places

Standing = dict[Subject, list[Decision]]


def standing(log: list[Decision]) -> Standing:
    """The decisions that nobody has undone or replaced."""
    made = [decision for decision in log if not decision.undone]
    replaced = {(decision.subject, id) for decision in made for id in decision.replaces}
    found: Standing = {}
    for decision in made:
        if (decision.subject, decision.id) not in replaced:
            found.setdefault(decision.subject, []).append(decision)
    return found


def in_conflict(decisions: list[Decision]) -> bool:
    return len({round(decision.score / decision.max_score, 4) for decision in decisions}) > 1


def signature(decision: Decision) -> str:
    """Who made it, and when by this machine's clock."""
    if not decision.at:
        return "a reviewer, at a time that was not recorded"
    return f"{decision.reviewer}, {datetime.fromisoformat(decision.at).astimezone():%Y-%m-%d %H:%M}"


def described(decision: Decision) -> str:
    return f"{marks(decision.score, decision.max_score)} from {signature(decision)}"


def decided(book: Gradebook, log: list[Decision]) -> Gradebook:
    """The marks after people's decisions, with a notice for each override that no longer applies."""
    if not (current := standing(log)):
        return book

    def settle(student: str, mark: Mark) -> Mark:
        override = current.get((mark.result.problem, mark.digest, student))
        decisions = override or current.get((mark.result.problem, mark.digest, EVERYONE))
        return _settled(mark, decisions) if decisions else mark

    rows = [Row(row.student, [settle(row.student.key, mark) for mark in row.marks]) for row in book.rows]
    # First, since a summary shows only the first few notices.
    notices = [*_lapsed(book, current), *book.notices]
    return replace(book, rows=rows, notices=notices, agreement=agreement(current))


def agreement(current: Standing) -> dict[str, tuple[int, int]]:
    """For each problem, how many of the grader's marks people agreed with, and how many they checked."""
    agreed: dict[str, list[bool]] = defaultdict(list)
    for (problem, _, _), decisions in current.items():
        if decisions[0].automatic is not None and not in_conflict(decisions):
            agreed[problem].append(decisions[0].score == decisions[0].automatic)
    return {problem: (sum(checked), len(checked)) for problem, checked in agreed.items()}


def _settled(mark: Mark, decisions: list[Decision]) -> Mark:
    result = mark.result
    scores = [round(each.score / each.max_score * result.max_score, 4) for each in decisions]
    if in_conflict(decisions):
        result = replace(
            result, status=Status.REVIEW, score=min(scores), feedback=CONFLICT, suggested_score=None
        )
        return replace(mark, result=result, decided_by="; ".join(map(described, decisions)))
    # To agree with the grader is not to take the mark over: a mended test must still reach this answer.
    only_agreed = all(each.score == each.automatic and not each.comment for each in decisions)
    if only_agreed and result.status is not Status.REVIEW:
        return mark
    comment = " ".join(dict.fromkeys(each.comment for each in decisions if each.comment))
    result = _overruled(result, scores[0], comment, dict(decisions[0].points))
    return replace(mark, result=result, decided=True, decided_by="; ".join(map(signature, decisions)))


def _lapsed(book: Gradebook, current: Standing) -> Iterator[Notice]:
    """Starts from the overrides, not from the class, so that none is missed along with its student."""
    overrides: dict[tuple[str, str], list[Decision]] = defaultdict(list)
    for (problem, _, student), decisions in current.items():
        if student != EVERYONE:
            overrides[student, problem] += decisions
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


def ruled(checks: list[Check], met: Mapping[str, bool]) -> list[Check]:
    """The checks, with a person's rulings in place of the grader's."""

    def rule(check: Check) -> Check:
        if check.name not in met:
            return check
        status = Status.CORRECT if met[check.name] else Status.INCORRECT
        if status is check.status:
            return check
        score = check.max_score if met[check.name] else 0.0
        return replace(check, status=status, score=score, message="Decided by a person.")

    return [rule(check) for check in checks]


def _overruled(result: Result, score: float, comment: str, met: Mapping[str, bool]) -> Result:
    status = Status.earned(score, result.max_score)
    checks = [check for check in ruled(result.checks, met) if check.status.final]
    if not met or abs(sum(check.score for check in checks) - score) > _ROUNDING:
        # The checks no longer add up to the score, so those that still apply stay as advice.
        advice = [] if status is Status.CORRECT else checks
        checks = [replace(check, score=0.0, max_score=0.0) for check in advice]
    return Result(
        result.problem,
        status,
        score,
        result.max_score,
        f"Marked by a person. {comment}".strip(),
        checks,
        read_as=result.read_as,
        isolation=result.isolation,
    )
