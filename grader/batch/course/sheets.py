"""Which variant each student's sheet showed. The record lies beside the assignment's file."""

import hashlib
from pathlib import Path
from typing import Literal

import msgspec

from grader.bank import Bank
from grader.batch.course.assignment import Assignment
from grader.batch.course.people import Directory
from grader.batch.saving import write_whole
from grader.errors import GraderError
from grader.kinds.base import Problem
from grader.reports.gradebook import Person


class Draw(msgspec.Struct, frozen=True):
    parameters: dict[str, str]
    question: str  # a digest of its text

    @classmethod
    def of(cls, problem: Problem) -> "Draw":
        return cls(problem.parameters, hashlib.sha256(problem.question().encode()).hexdigest()[:16])


class Sheet(msgspec.Struct):
    person: Person
    drawn_for: str  # the name that picks the variants, kept whatever the student is called later
    # By problem. Sheets that are written again may not replace those handed out, so every draw is kept.
    draws: dict[str, list[Draw]] = {}

    def showed_only(self, problem: Problem) -> bool:
        return self.draws.get(problem.id) == [Draw.of(problem)]

    def other_numbers(self, problem: Problem) -> str:
        """Those that a sheet showed in place of this variant's, or nothing."""
        others = [draw for draw in self.draws.get(problem.id, []) if draw.parameters != problem.parameters]
        return "; ".join(f"{name} = {value}" for draw in others for name, value in draw.parameters.items())


class SheetsRecord(msgspec.Struct):
    version: Literal[1]
    seed: int
    sheets: list[Sheet]

    def sheets_of(self, people: list[Person]) -> list[Sheet | None]:
        places = Directory(sheet.person for sheet in self.sheets).place(people)
        return [None if index is None else self.sheets[index] for index in places]


def record_file(assignment: Assignment) -> Path:
    return assignment.file.with_suffix(".sheets.json")


def read_record(assignment: Assignment) -> SheetsRecord | None:
    """None if no sheets were written. Raises GraderError if it cannot be read."""
    file = record_file(assignment)
    if not file.exists():
        return None
    try:
        return msgspec.json.decode(file.read_bytes(), type=SheetsRecord)
    except msgspec.DecodeError as error:
        advice = "Restore it, or write the sheets again after deleting it."
        raise GraderError(f"{file} is damaged, or from a newer eigengrade: {error}. {advice}") from error


def draw_sheets(assignment: Assignment, bank: Bank) -> tuple[SheetsRecord, list[list[Problem]]]:
    """The record as it will be once the sheets are written, and the problems of each student on the roster."""
    record = read_record(assignment) or SheetsRecord(1, 0, [])
    record.seed = assignment.seed or 0
    order = bank.in_order()
    common = sorted(map(bank.get, assignment.problems), key=lambda problem: order.index(problem.origin.file))
    problems = []
    for person, sheet in zip(assignment.roster, record.sheets_of(assignment.roster), strict=True):
        if sheet is None:
            sheet = Sheet(person, person.login or person.email or person.label)
            record.sheets.append(sheet)
        sheet.person = person
        own = [
            bank.load(each.origin.file, sheet.drawn_for, record.seed) if each.parameters else each
            for each in common
        ]
        for problem in own:
            if problem.parameters and Draw.of(problem) not in sheet.draws.setdefault(problem.id, []):
                sheet.draws[problem.id].append(Draw.of(problem))
        problems.append(own)
    return record, problems


def save_record(assignment: Assignment, record: SheetsRecord) -> None:
    write_whole(record_file(assignment), msgspec.json.format(msgspec.json.encode(record)) + b"\n")
