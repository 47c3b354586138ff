"""Moodle's grading worksheet: reading the teacher's copy, and filling it in.

Only the worksheet says what the assignment is worth, and whether the number in a folder's name is a
participant's or a team's. So nothing is written for Moodle without one.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from grader.errors import GraderError
from grader.reports.files.csv_reader import read_text, table_in
from grader.reports.files.tables import as_csv, cell
from grader.reports.gradebook import Gradebook, Row, Student, number
from grader.reports.names import letters_of, words_of
from grader.reports.plain_text import marks, typed_number

LAYOUT = "Moodle"
_NEEDED = {"identifier", "grade"}
_MAXIMUM = "maximum grade"
_COMMENTS = "feedback comments"
_ANONYMOUS = {"participant"}  # the words of every name under blind marking
# What `_with_scores` wrote, in a worksheet that was downloaded again after an upload.
_SCORE = r"(\S+: [\d.]+/[\d.]+|Late penalty: [\d.]+%)"
_OUR_SCORES = re.compile(rf"(?m)^{_SCORE}(; {_SCORE})*$")

Line = dict[str, str]  # one participant's cells, by lower-case heading


def read_worksheet(path: Path) -> list[list[str]]:
    """The heading, then each participant's row. Raises GraderError if it could not be filled in rightly."""
    table = table_in(read_text(path), path, _count_headings)
    if not table:
        raise GraderError(
            f"{path} is not a CSV file with Identifier and Grade columns. Download the assignment's grading "
            "worksheet with Moodle's language set to English."
        )
    head, *body = (cells for _, cells in table)
    labels = _labels(head)
    if "scale" in labels:
        raise GraderError(f"{path} is for an assignment marked on a scale. Set its grade type to Point.")
    if _MAXIMUM not in labels:
        raise GraderError(f"{path} has no Maximum Grade column to scale the marks to. Download it again.")
    rows = []
    for cells in body:
        row = cells + [""] * (len(head) - len(cells))
        line = dict(zip(labels, row, strict=False))
        if not participant(line):
            continue
        if any(row[len(head) :]):
            raise GraderError(
                f"{path} has more cells than columns for {line['identifier']}. Download it again."
            )
        if _maximum(line) is None:
            raise GraderError(
                f"{path} has `{line[_MAXIMUM]}` as a Maximum Grade, which is no number. Download it again."
            )
        rows.append(row)
    return [head, *rows]


def _count_headings(cells: list[str]) -> int:
    return len(_NEEDED) if _NEEDED.issubset(_labels(cells)) else 0


def _labels(head: list[str]) -> list[str]:
    return [" ".join(label.split()).casefold() for label in head]


def participant(line: Line) -> str:
    return re.sub(r"\D", "", line["identifier"])


def _maximum(line: Line) -> float | None:
    most = typed_number(line.get(_MAXIMUM, ""))
    return most if most and 0 < most < math.inf else None


def filled_in(book: Gradebook) -> Iterator[str]:
    """The worksheet with each final total on its scale. Moodle skips a grade that is blank or unchanged."""
    head, *body = book.worksheet
    labels = _labels(head)
    graded = _graded(book)
    rows = [[" ".join(label.split()) for label in head]]  # Moodle matches a heading exactly
    for index, (cells, line) in enumerate(zip(body, lines_of(book.worksheet), strict=True)):
        own = {_COMMENTS: line.get(_COMMENTS, "")}  # the teacher's words go back to Moodle as they came
        row = graded.get(index)
        if row and (share := book.exported_share(row)) is not None:
            out_of = _maximum(line) or book.points
            grade = number(share * out_of)
            own["grade"] = grade.replace(".", ",") if "," in line.get(_MAXIMUM, "") else grade
            own[_COMMENTS] = _with_scores(own[_COMMENTS], row)
        rows.append([own.get(label, cell(text)) for label, text in zip(labels, cells, strict=False)])
    return as_csv(rows)


def _with_scores(comment: str, row: Row) -> str:
    results = [mark.result for mark in row.marks]
    scores = "; ".join(f"{result.problem}: {marks(result.score, result.max_score)}" for result in results)
    if row.student.penalty:
        scores += f"; Late penalty: {number(row.student.penalty * 100)}%"
    teachers = _OUR_SCORES.sub("", comment).strip()
    return f"{teachers}\n{scores}" if teachers else scores


def left_out(book: Gradebook) -> list[str]:
    """A sentence for each hand-in whose mark cannot be sent to Moodle."""
    if book.worksheet:
        return _Matching(book.worksheet, [row.student for row in book.rows]).refusals
    if book.layout == LAYOUT:
        return [
            "The whole class. Download the assignment's grading worksheet, and pass it as --worksheet FILE. "
            "That also gives moodle-feedback.zip."
        ]
    return []


def participants(book: Gradebook) -> dict[str, Row]:
    """The hand-in that belongs to each participant's number, where that is certain."""
    lines = lines_of(book.worksheet)
    return {participant(lines[index]): row for index, row in _graded(book).items() if not row.student.absent}


def lines_of(worksheet: list[list[str]]) -> list[Line]:
    head, *body = worksheet
    labels = _labels(head)
    return [dict(zip(labels, cells, strict=False)) for cells in body]


def placed(worksheet: list[list[str]], students: list[Student]) -> list[list[int]]:
    """For each student or team, the indexes of the lines that are certainly theirs."""
    return _Matching(worksheet, students).places


def _graded(book: Gradebook) -> dict[int, Row]:
    """The row that each line takes its mark from: a member's own before a teammate's, and an absence last."""
    places = placed(book.worksheet, [row.student for row in book.rows])
    pairs = list(zip(book.rows, places, strict=True))
    pairs.sort(key=lambda pair: (not pair[0].student.absent, bool(pair[0].student.participant)))
    return {index: row for row, indexes in pairs for index in indexes}


class _NoMatch(Exception):
    """Says why a hand-in belongs to no line of the worksheet for certain."""


class _Matching:
    """Which lines of the worksheet each hand-in is for."""

    def __init__(self, worksheet: list[list[str]], students: list[Student]) -> None:
        self.lines = lines_of(worksheet)
        self.places: list[list[int]] = []  # for each student, indexes in `lines`
        self.refusals: list[str] = []
        self._has_groups = "group" in _labels(worksheet[0])
        self._people: dict[str, list[int]] = defaultdict(list)
        self._teams: dict[str, list[int]] = defaultdict(list)
        for index, line in enumerate(self.lines):
            self._people[participant(line)].append(index)
            if team := letters_of(line.get("group", "")):
                self._teams[team].append(index)
        self._folders: dict[str, list[str]] = defaultdict(list)
        folders = {
            (each.platform_name, each.id): each.team or each.key for each in students if not each.absent
        }
        for (name, _), folder in folders.items():
            self._folders[letters_of(name)].append(folder)

        # A team's folder has the group's number, which may also be some participant's.
        self._in_teams = not self._teams.keys().isdisjoint(self._folders)
        for student in students:
            try:
                self.places.append(self._lines_for(student))
            except _NoMatch as reason:
                self.places.append([])
                self.refusals.append(f"{student.key}: {reason}")

    def _lines_for(self, student: Student) -> list[int]:
        if student.absent or (student.team and student.participant):  # the roster found the number
            return self._people.get(student.participant, [])
        return self._members(student) if self._in_teams else self._person(student)

    def _members(self, team: Student) -> list[int]:
        letters = letters_of(team.platform_name)
        if letters not in self._teams:
            raise _NoMatch("the worksheet has no group of that name.")
        members = self._teams[letters]
        groups = {self.lines[index]["group"].strip().casefold() for index in members}
        folders = self._folders[letters]
        if len(groups) > 1 or len(folders) > 1:
            alike = sorted(folders if len(folders) > 1 else groups)
            raise _NoMatch(f"{' and '.join(alike)} cannot be told apart. Rename a group, and download again.")
        return members

    def _person(self, who: Student) -> list[int]:
        """The number must be borne out by the name, since another assignment numbers people differently."""
        if who.id not in self._people:
            raise _NoMatch("the worksheet has no such participant.")
        indexes = self._people[who.id]
        words = set(words_of(who.platform_name))
        if words == _ANONYMOUS:
            if self._has_groups:
                raise _NoMatch("an anonymous team cannot be matched to a group. Reveal the names first.")
            return indexes
        for index in indexes:
            listed = self.lines[index].get("full name", "")
            # One may have a middle name that the other lacks.
            theirs = set(words_of(listed))
            if not (words <= theirs or theirs <= words):
                raise _NoMatch(f"participant {who.id} is {listed} in the worksheet. Is it this assignment's?")
        return indexes
