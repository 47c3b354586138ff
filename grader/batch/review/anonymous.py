"""Keeps a student's name from a reviewer who asks not to see it."""

import re

from msgspec.structs import replace

from grader.batch.review.queues import QueuedAnswer
from grader.reports.gradebook import Document

_WORD = re.compile(r"[^\W\d_]+")  # alone, a name such as Max or Ada may also be part of the answer
_GAP = re.compile("[/_]| - ")


def without_names(item: QueuedAnswer) -> QueuedAnswer:
    """With no file name, since most hold the student's, and with no full name, address or numbered login."""
    mark = item.mark
    paths = [*mark.source.split(", "), *(document.source for document in mark.documents)]
    stand_ins: dict[str, str] = {}
    for number, path in enumerate(dict.fromkeys(filter(None, paths)), 1):
        # A platform puts its own fields before the name that the student chose.
        tails = [path[gap.end() :] for gap in _GAP.finditer(path)]
        stand_ins |= dict.fromkeys([path, *(tail for tail in tails if "." in tail)], f"file {number}")
    for student in item.students:
        family, _, given = student.name.partition(", ")
        names = [student.key, student.name, f"{given} {family}".strip()]
        if student.person:
            names += [student.person.email, student.person.login]
        stand_ins |= {name: "[name]" for name in names if _WORD.search(name) and not _WORD.fullmatch(name)}
    if not stand_ins:
        return item
    longest_first = sorted(stand_ins, key=len, reverse=True)
    pattern = re.compile(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

    def hidden(text: str) -> str:
        return pattern.sub(lambda match: stand_ins.get(match[0], "[name]"), text)

    result = mark.result
    checks = [
        replace(each, message=hidden(each.message), detail=hidden(each.detail)) for each in result.checks
    ]
    notes = [hidden(note) for note in result.notes]
    mark = replace(
        mark,
        result=replace(result, feedback=hidden(result.feedback), checks=checks, notes=notes),
        source=hidden(mark.source),
        answer=hidden(mark.answer),
        formulas=tuple(map(hidden, mark.formulas)),
        documents=tuple(Document(hidden(each.source), each.copy) for each in mark.documents),
    )
    return replace(item, mark=mark)
