"""How a Result is put to a student, in the terminal and on the page alike."""

from collections.abc import Iterator

from msgspec.structs import replace

from grader.reports.plain_text import marks
from grader.result import Check, Result, Status

_SHORT_MESSAGE = 60  # characters; saying one of these twice is no burden


def scored(result: Result) -> str:
    """The marks, unless nothing has been decided, when `0/2` would read as a fail."""
    score = marks(result.score, result.max_score)
    if result.suggested_score is not None:
        return f"{score} certain, {marks(result.suggested_score, result.max_score)} suggested"
    undecided = result.status is Status.ERROR or (result.status is Status.REVIEW and not result.score)
    return "not marked" if undecided else score


def look_of(result: Result, check: Check) -> str:
    """A check's status, or `advice` for a failed test of code that cost nothing beside others that count."""
    free = result.isolation and not check.max_score and any(other.max_score for other in result.checks)
    if free and check.status in (Status.INCORRECT, Status.PARTIAL):
        return "advice"
    return check.status


def without_repeats(checks: list[Check]) -> Iterator[Check]:
    """One mistake often fails several checks in the same words, which are worth reading once."""
    last = ""
    for check in checks:
        repeated = check.message == last and len(last) > _SHORT_MESSAGE
        if repeated and check.status in (Status.INCORRECT, Status.REVIEW, Status.ERROR):
            yield replace(check, message="As above.")
        else:
            yield check
        last = check.message or last
