"""A class's marks: the one record that every class report reads."""

from functools import cached_property

import msgspec

from grader.result import Result


class Student(msgspec.Struct, frozen=True, omit_defaults=True):
    key: str  # unique in the class; `student` in every report
    name: str = ""
    id: str = ""  # the platform's own: a Canvas user, a Moodle participant, a student number
    late: bool = False


class Column(msgspec.Struct, frozen=True):
    id: str
    title: str
    points: float


class Mark(msgspec.Struct, frozen=True, omit_defaults=True):
    result: Result
    source: str = ""  # the file that was graded
    digest: str = ""  # of the answer and its variant; a decision holds for as long as this does
    answer: str = ""  # kept only while a person has to read it
    question: str = ""  # likewise
    decided: bool = False  # by a person


class Row(msgspec.Struct, dict=True):
    student: Student
    marks: list[Mark]  # one for each column

    @property
    def certain(self) -> float:
        return round(sum(mark.result.score for mark in self.marks), 4)

    @property
    def at_best(self) -> float:
        """The total if every unsettled answer were given full marks."""
        results = [mark.result for mark in self.marks]
        return round(sum(each.score if each.status.final else each.max_score for each in results), 4)

    @cached_property
    def total(self) -> float | None:
        """None while any mark waits for a person or a fix, so that no export can pass it off as final."""
        return self.certain if all(mark.result.status.final for mark in self.marks) else None


class Notice(msgspec.Struct, frozen=True):
    """Something handed in that was not graded, and why."""

    student: str
    file: str
    reason: str


class Gradebook(msgspec.Struct, frozen=True):
    title: str
    layout: str
    columns: list[Column]
    rows: list[Row]
    notices: list[Notice]
    worksheet: list[list[str]] = []  # the teacher's Moodle worksheet, as downloaded
    out_of: float | None = None  # what the teacher says that the assignment is worth in Canvas

    @property
    def points(self) -> float:
        return round(sum(column.points for column in self.columns), 4)


def number(value: float | None) -> str:
    return "" if value is None else f"{value:.4f}".rstrip("0").rstrip(".")
