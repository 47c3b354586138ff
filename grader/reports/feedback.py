"""Feedback as plain text, and the name of each student's file of it."""

import hashlib
import re
from collections import Counter

from grader.reports.gradebook import Mark
from grader.reports.plain_text import marks, printable
from grader.result import Result, Status

FOLDER = "feedback"
PAGES = "feedback-pages"
# A character or a first character that some file system refuses, or a name that Windows keeps for a device.
_UNSAFE = re.compile(r"[^\w.@ -]|^[. -]|^(?i:con|prn|aux|nul|com\d|lpt\d)$")
_LONGEST_NAME = 50
_DIGEST_LENGTH = 10


def file_stems(students: list[str]) -> list[str]:
    """Each student's own name where every file system takes it; else its safe part and a digest."""
    alike = Counter(student.casefold() for student in students)
    stems = []
    for student in students:
        safe = _UNSAFE.sub("_", student)[:_LONGEST_NAME]
        if safe != student or alike[student.casefold()] > 1:
            safe += "-" + hashlib.sha256(student.encode()).hexdigest()[:_DIGEST_LENGTH]
        stems.append(safe)
    return stems


def verdict(result: Result) -> str:
    if result.status.final:
        return f"{result.status}, {marks(result.score, result.max_score)}"
    if result.status is Status.REVIEW:
        return "not marked yet: a person will decide"
    return "not marked yet: the grader failed"


def handed_in(mark: Mark) -> str:
    """The whole answer as an inert quotation that ends its line, or nothing if there is none."""
    lines = mark.answer.split("\n") if mark.answer else []
    lines += [f"[{document.source}]" for document in mark.documents]
    if not lines:
        return ""
    return printable("You handed in:\n" + "".join(f"  > {line}\n" for line in lines))


def in_words(result: Result) -> str:
    """Everything in a Result but its verdict, as inert text."""
    lines = [f"Read as: {result.read_as}"] if result.read_as else []
    lines.append(result.feedback)
    for check in result.checks:
        score = f" {marks(check.score, check.max_score)}" if check.max_score and check.status.final else ""
        lines.append(f"- {check.name} [{check.status}{score}]")
        lines += [f"    {line}" for line in check.message.splitlines()]
        lines += [f"    | {line}" for line in check.detail.splitlines()]
    return printable("\n".join(lines + [f"Note: {note}" for note in result.notes]))
