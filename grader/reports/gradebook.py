"""A class's marks: the one record that every class report reads."""

from functools import cached_property

import msgspec

from grader.result import Result

IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp")  # a browser shows these, and none can hold a script


class Person(msgspec.Struct, frozen=True, omit_defaults=True):
    """What someone is known by from one assignment to the next. Any of it may be unknown."""

    name: str = ""
    email: str = ""
    login: str = ""
    number: str = ""  # the institution's
    canvas_id: str = ""
    brightspace_id: str = ""
    also: tuple[str, ...] = ()  # further names or logins
    team: str = ""

    @property
    def label(self) -> str:
        names = (self.name, self.login, self.email, self.number, *self.also, self.canvas_id)
        return next(filter(None, names), "")

    @property
    def handle(self) -> str:
        """What tells them from a namesake, where anything does."""
        handles = (self.email, self.login, self.number, *self.also, self.canvas_id, self.name)
        return next(filter(None, handles), "")


class Student(msgspec.Struct, frozen=True, omit_defaults=True):
    key: str  # unique in the class; `student` in every report
    name: str = ""
    id: str = ""  # the platform's own: a Canvas user, a Moodle participant, a student number
    late: bool = False
    on_time: bool = False  # by the platform's own mark; with neither, it has no such mark
    handed_in: str = ""  # the platform's time, in ISO form, with an offset if it gave one
    timed: tuple[str, ...] = ()  # a time in Moodle's worksheet, and a digest of the work first seen with it
    outdated: bool = False  # the work has changed since, and that time has not
    team: str = ""  # the name on the hand-in, where the roster shares it out among a team
    person: Person | None = None  # from the roster
    participant: str = ""  # Moodle's number for a row that has no folder of its own
    absent: bool = False  # on the roster, and handed in nothing
    penalty: float = 0.0  # the share of the mark that lateness costs
    note: str = ""  # why there is a penalty or none, fit for the student to read
    waiting: str = ""  # what a person must settle, apart from marks, before there is a total

    @property
    def platform_name(self) -> str:
        """The name in the download, without the id that is added for a namesake."""
        return self.team or self.key.removesuffix(f"_{self.id}")


class Column(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    title: str
    points: float
    writing: str = ""  # how an answer is written, as a problem's `written_as` says
    # The rest is for the marker's eyes only.
    question: str = ""  # as Markdown, with the rubric
    claims: list[tuple[str, str]] = []  # each after the name of the check that it counts for
    spec: str = ""  # the path of the problem's file
    takes_examples: bool = False  # whether a decision can be kept in the rubric


class Document(msgspec.Struct, frozen=True):
    """Something handed in that is not text."""

    source: str
    copy: str  # its path in the output folder, of which no part was chosen by the student

    @property
    def is_image(self) -> bool:
        return self.copy.endswith(IMAGES)


class Mark(msgspec.Struct, frozen=True, omit_defaults=True):
    result: Result
    source: str = ""  # the file that was graded
    digest: str = ""  # of the answer and its variant; a decision holds for as long as this does
    answer: str = ""  # as a person reads it
    question: str = ""  # where this student's differs from the column's
    decided: bool = False  # by a person
    decided_by: str = ""  # who and when, for the teacher only
    documents: tuple[Document, ...] = ()
    gist: str = ""  # under review: the same for answers that mean the same
    formulas: tuple[str, ...] = ()  # under review: LaTeX for each line of the answer


class Row(msgspec.Struct, dict=True):
    student: Student
    marks: list[Mark]  # one for each column

    @cached_property
    def raw(self) -> float | None:
        """The sum of the marks, before any penalty. None while one waits for a person or a fix."""
        if not all(mark.result.status.final for mark in self.marks):
            return None
        return round(sum(mark.result.score for mark in self.marks), 4)

    @cached_property
    def total(self) -> float | None:
        """After any penalty. None while anything is unsettled, so that no export can pass it off as final."""
        if self.raw is None or self.student.waiting:
            return None
        return self._less_penalty(self.raw)

    @property
    def deducted(self) -> float | None:
        """The points that lateness cost."""
        if self.raw is None or self.total is None:
            return None
        return round(self.raw - self.total, 4)

    @property
    def certain(self) -> float:
        if self.student.waiting:
            return 0.0
        return self._less_penalty(sum(mark.result.score for mark in self.marks))

    @property
    def at_best(self) -> float:
        """The total if every unsettled answer were given full marks."""
        results = [mark.result for mark in self.marks]
        return self._less_penalty(
            sum(each.score if each.status.final else each.max_score for each in results)
        )

    @property
    def unmarked_absence(self) -> bool:
        """Whether the total is a zero that neither the grader nor a person gave to any work."""
        return self.student.absent and not any(mark.decided for mark in self.marks)

    def working(self) -> str:
        """How the total comes from the marks, or what it waits for. Empty if there is nothing to tell."""
        sentences = [self.student.note, self.student.waiting]
        if self.deducted:
            sentences.append(f"Marks {number(self.raw)}, less a penalty of {number(self.deducted)}.")
        return " ".join(filter(None, sentences))

    def _less_penalty(self, points: float) -> float:
        return round(points * (1 - self.student.penalty), 4)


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
    out_of: float | None = None  # what the teacher says that the assignment is worth
    source: str = ""  # the folder or zip that was graded, as a path from the output folder
    assignment: str = ""  # the name of the assignment's file, if there was one
    has_roster: bool = False
    zero_for_absent: bool = False  # whether the platforms' files give a zero for nothing handed in
    remarks: dict[str, list[str]] = {}  # on the roster and lateness, by heading; for the teacher only
    # By problem: how many automatic marks people agreed with, and how many they checked.
    agreement: dict[str, tuple[int, int]] = {}

    @property
    def points(self) -> float:
        return round(sum(column.points for column in self.columns), 4)

    def exported_share(self, row: Row) -> float | None:
        """The share of full marks to send to a platform, or None to leave the mark that is there."""
        if row.total is None or (row.unmarked_absence and not self.zero_for_absent):
            return None
        return row.total / self.points


def number(value: float | None) -> str:
    return "" if value is None else f"{value:.4f}".rstrip("0").rstrip(".")
