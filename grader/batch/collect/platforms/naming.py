"""What the platforms share: a student's files, and the sorting of a download by its names."""

import re

import msgspec

from grader.batch.collect.files import File
from grader.reports.gradebook import Student

TYPED = "typed answer.html"  # the name given to what a student typed into the platform's own box

Placed = tuple[str, File]  # a file, after its path from the folder in hand


class Handin(msgspec.Struct):
    student: Student
    files: list[tuple[str, File]]  # each with the name that the student gave it
    attempt: str = ""  # sorts by time
    replaced: list[File] = []  # by a later upload of the same name
    earlier: list["Handin"] = []  # attempts, the latest first


class Platform:
    name: str
    # Each splits a path into `name`, perhaps `id` and `attempt`, and the `rest` that the student chose.
    patterns: tuple[re.Pattern[str], ...]
    typed = ""  # the `rest` of a file that holds text typed into the platform's box

    def parse(self, path: str) -> dict[str, str] | None:
        for pattern in self.patterns:
            if match := pattern.fullmatch(path):
                return match.groupdict("")
        return None

    def student(self, fields: dict[str, str]) -> Student:
        id = fields.get("id", "")
        return Student(fields["name"] or id, id=id)

    def add(self, handin: Handin, rest: str, file: File) -> None:
        if not rest or rest.endswith("/"):
            return
        name = TYPED if rest == self.typed else rest.rpartition("/")[2]
        handin.files.append((name, file))

    def sort_out(self, files: list[Placed]) -> tuple[list[Handin], list[Placed]]:
        """Each attempt of each student, and the files that are nobody's."""
        handins: dict[tuple[str, str, str], Handin] = {}
        strays = []
        for path, file in files:
            fields = self.parse(path)
            if fields is None:
                strays.append((path, file))
                continue
            student, attempt = self.student(fields), fields.get("attempt", "")
            handin = handins.setdefault((student.key, student.id, attempt), Handin(student, [], attempt))
            self.add(handin, fields["rest"], file)
        return list(handins.values()), strays
