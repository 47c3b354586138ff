"""Blackboard's download, which has a receipt for each attempt."""

import os
import re

from msgspec.structs import replace

from grader.batch.collect.files import File
from grader.batch.collect.platforms.naming import TYPED, Handin, Placed, Platform
from grader.batch.collect.times import platform_time
from grader.encoding import to_text
from grader.errors import GraderError, Unreadable
from grader.reports.gradebook import Student

_RECEIPT = ".txt"
_ATTEMPT = r"(?P<name>[^/]+?)_attempt_(?P<attempt>\d{4}(?:-\d\d){5})(?:_|(?=\.txt$))(?P<rest>.+)"


class Blackboard(Platform):
    name = "Blackboard"
    patterns = (re.compile(_ATTEMPT, re.S),)

    def student(self, fields: dict[str, str]) -> Student:
        year, month, day, *clock = fields["attempt"].split("-")
        return Student(fields["name"], handed_in=platform_time(f"{year}-{month}-{day} {':'.join(clock)}"))

    def add(self, handin: Handin, rest: str, file: File) -> None:
        if rest == _RECEIPT:
            _read_receipt(handin, file)
        else:
            super().add(handin, rest, file)

    def sort_out(self, files: list[Placed]) -> tuple[list[Handin], list[Placed]]:
        handins, strays = super().sort_out(files)
        # A title and a user name may both hold `_`, so the title is what every name starts with.
        shared = os.path.commonprefix([handin.student.key for handin in handins])  # noqa: RUF071
        start = shared.rfind("_") + 1
        for handin in handins:
            handin.student = replace(handin.student, key=handin.student.key[start:])
        return handins, strays


def _read_receipt(handin: Handin, receipt: File) -> None:
    """It holds the student's name, and anything that they typed."""
    try:
        text = to_text(receipt.read())
    except (Unreadable, GraderError):
        handin.files.append((TYPED, receipt))  # reading it again gives the reason in the usual way
        return
    if name := re.match(r"Name: (.*) \(", text):
        handin.student = replace(handin.student, name=name[1])
    typed = text.partition("\nSubmission Field:\n")[2].rpartition("\nComments:\n")[0].strip()
    if typed and not typed.startswith("There is no student submission text"):
        handin.files.append((TYPED, File(receipt.path, typed.encode, stream=receipt.stream)))
