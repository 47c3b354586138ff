"""Sorts one problem's answers by what went wrong, or by why they wait for a person."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

import msgspec

from grader.reports.gradebook import Mark
from grader.result import Check, Result, Status

_MISTAKES_SHOWN = 6
_READINGS_SHOWN = 3  # for each mistake
_FELL_SHORT = (Status.PARTIAL, Status.INCORRECT, Status.INVALID)


class MistakeGroup(msgspec.Struct, frozen=True):
    heading: str
    details: tuple[str, ...] = ()  # each check that failed, or the line at fault


class CommonMistake(msgspec.Struct, frozen=True):
    mistake: MistakeGroup
    rows: list[int]  # of the students who made it
    readings: list[str]  # the commonest answers, as they were read
    example: int  # the row of a typical one


def commonest(marks: list[Mark], writing: str) -> list[CommonMistake]:
    mistakes_in = _BY_WRITING.get(writing, _failed_checks)
    rows: dict[MistakeGroup, list[int]] = defaultdict(list)
    for row, mark in enumerate(marks):
        if mark.result.status not in _FELL_SHORT:
            continue
        # A person's mark says what is wrong by its comment, or point by point.
        for mistake in _failed_checks(mark.result) if mark.decided else mistakes_in(mark.result):
            rows[mistake].append(row)

    found = []
    for mistake in sorted(rows, key=lambda each: -len(rows[each]))[:_MISTAKES_SHOWN]:
        made_by = rows[mistake]
        read = Counter(marks[row].result.read_as for row in made_by)
        readings = [reading for reading, _ in read.most_common(_READINGS_SHOWN) if reading]
        by_length = sorted(made_by, key=lambda row: len(marks[row].answer))
        found.append(CommonMistake(mistake, made_by, readings, example=by_length[len(by_length) // 2]))
    return found


def waiting(marks: list[Mark]) -> list[tuple[str, list[int]]]:
    """Each reason for review, with the rows of those who wait for it, the commonest first."""
    rows: dict[str, list[int]] = defaultdict(list)
    for row, mark in enumerate(marks):
        if mark.result.status is Status.REVIEW:
            rows[_doubt(mark)].append(row)
    return sorted(rows.items(), key=lambda item: -len(item[1]))


def _doubt(mark: Mark) -> str:
    if mark.decided_by:
        return f"Reviewers disagree: {mark.decided_by}."
    doubtful = [check for check in mark.result.checks if check.status is Status.REVIEW]
    if lines := [check for check in doubtful if not check.max_score]:
        return f"{lines[0].name}. {lines[0].message}"
    if doubtful:
        return f"The grader is unsure of: {'; '.join(check.name for check in doubtful)}."
    return mark.result.feedback


def _failed(result: Result) -> list[Check]:
    return [check for check in result.checks if check.score < check.max_score]


def _failed_checks(result: Result) -> list[MistakeGroup]:
    """Where the feedback singles out one mistake, the first check that it fails; else each failed check."""
    failed = _failed(result)
    singled_out = [check for check in failed if check.message and check.message in result.feedback]
    found = []
    for check in singled_out[:1] or failed:
        # A part's message starts with what was read, which would split one mistake into many.
        message = re.sub("^Read as: .*", "", check.message).strip()
        found.append(MistakeGroup(f"{check.name}: {message}".rstrip(": ")))
    return list(dict.fromkeys(found)) or [MistakeGroup(result.feedback)]


def _same_failures(result: Result) -> list[MistakeGroup]:
    """Programs that fail just the same checks often have one bug, however they word it."""
    if not (failed := _failed(result)):
        return [MistakeGroup(result.feedback)]
    counted = [check for check in result.checks if check.max_score]
    if len(counted) > 1 and failed == counted:
        return [MistakeGroup(f"Fails all {len(counted)} checks")]
    return [
        MistakeGroup(f"Fails {len(failed)} of {len(counted)} checks", tuple(check.name for check in failed))
    ]


def _first_bad_step(result: Result) -> list[MistakeGroup]:
    """What comes after a false or missing step fails because of it, and is no further mistake."""
    for check in result.checks:
        if check.line and check.status is Status.INCORRECT:
            fault = check.name.removeprefix(f"Line {check.line}: ")
            return [MistakeGroup(f"A step is {fault}", (" ".join(check.detail.split()),))]
    if failed := _failed(result):
        return [MistakeGroup(f"A step is missing: {failed[0].name}")]
    if result.checks:
        return [MistakeGroup(f"A step is missing. {result.feedback}")]
    return [MistakeGroup(result.feedback)]


_BY_WRITING: dict[str, Callable[[Result], list[MistakeGroup]]] = {
    "code": _same_failures,
    "steps": _first_bad_step,
}
