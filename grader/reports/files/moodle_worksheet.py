"""Moodle's grading worksheet: reading the teacher's copy, and filling it in.

Only the worksheet says what the assignment is worth, and whether the number in a folder's name is a
participant's or a team's. So nothing is written for Moodle without one.
"""

import csv
import io
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from grader.encoding import to_text
from grader.errors import GraderError
from grader.reports.files.tables import as_csv, cell
from grader.reports.gradebook import Gradebook, Row, Student, number
from grader.reports.plain_text import marks

LAYOUT = "Moodle"
_MAXIMUM = "maximum grade"
_COMMENTS = "feedback comments"
_ANONYMOUS = {"participant"}  # the words of every name under blind marking
# What `_with_scores` wrote, in a worksheet that was downloaded again after an upload.
_SCORE = r"\S+: [\d.]+/[\d.]+"
_OUR_SCORES = re.compile(rf"(?m)^{_SCORE}(; {_SCORE})*$")

Line = dict[str, str]  # one participant's cells, by lower-case heading


def read_worksheet(path: Path) -> list[list[str]]:
    """The heading, then each participant's row. Raises GraderError if it could not be filled in rightly."""
    head, *body = _table(path)
    labels = _labels(head)
    if "scale" in labels:
        raise GraderError(f"{path} is for an assignment marked on a scale. Set its grade type to Point.")
    if _MAXIMUM not in labels:
        raise GraderError(f"{path} has no Maximum Grade column to scale the marks to. Download it again.")
    rows = []
    for cells in body:
        row = cells + [""] * (len(head) - len(cells))
        line = dict(zip(labels, row, strict=False))
        if not _participant(line):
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


def _table(path: Path) -> list[list[str]]:
    """The rows from the heading on, with whichever delimiter a spreadsheet chose."""
    text = to_text(path.read_bytes())
    for delimiter in ",;\t":
        with suppress(csv.Error):
            rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
            for index, row in enumerate(rows):
                if {"identifier", "grade"} <= set(_labels(row)):
                    return rows[index:]
    raise GraderError(
        f"{path} is not a CSV file with Identifier and Grade columns. Download the assignment's grading "
        "worksheet with Moodle's language set to English."
    )


def _labels(head: list[str]) -> list[str]:
    return [" ".join(label.split()).casefold() for label in head]


def _participant(line: Line) -> str:
    return re.sub(r"\D", "", line["identifier"])


def _maximum(line: Line) -> float | None:
    with suppress(ValueError):
        most = float(line.get(_MAXIMUM, "").replace(",", "."))
        if 0 < most < math.inf:
            return most
    return None


def filled_in(book: Gradebook) -> Iterator[str]:
    """The worksheet with each final total on its scale. Moodle skips a grade that is blank or unchanged."""
    head, *body = book.worksheet
    labels = _labels(head)
    matching = _Matching(book)
    rows = [[" ".join(label.split()) for label in head]]  # Moodle matches a heading exactly
    for index, (cells, line) in enumerate(zip(body, matching.lines, strict=True)):
        own = {_COMMENTS: line.get(_COMMENTS, "")}  # the teacher's words go back to Moodle as they came
        row = matching.rows.get(index)
        if row and row.total is not None:
            out_of = _maximum(line) or book.points
            grade = number(row.total / book.points * out_of)
            own["grade"] = grade.replace(".", ",") if "," in line.get(_MAXIMUM, "") else grade
            own[_COMMENTS] = _with_scores(own[_COMMENTS], row)
        rows.append([own.get(label, cell(text)) for label, text in zip(labels, cells, strict=False)])
    return as_csv(rows)


def _with_scores(comment: str, row: Row) -> str:
    results = [mark.result for mark in row.marks]
    scores = "; ".join(f"{result.problem}: {marks(result.score, result.max_score)}" for result in results)
    teachers = _OUR_SCORES.sub("", comment).strip()
    return f"{teachers}\n{scores}" if teachers else scores


def left_out(book: Gradebook) -> list[str]:
    """A sentence for each hand-in whose mark cannot be sent to Moodle."""
    if book.worksheet:
        return _Matching(book).refusals
    if book.layout == LAYOUT:
        return [
            "The whole class. Download the assignment's grading worksheet, and pass it as --worksheet FILE."
        ]
    return []


class _NoMatch(Exception):
    """Says why a hand-in belongs to no line of the worksheet for certain."""


class _Matching:
    """Which hand-in each line of the worksheet takes its mark from."""

    def __init__(self, book: Gradebook) -> None:
        head, *body = book.worksheet
        labels = _labels(head)
        self.lines: list[Line] = [dict(zip(labels, cells, strict=False)) for cells in body]
        self.rows: dict[int, Row] = {}  # by index in `lines`
        self.refusals: list[str] = []
        self._has_groups = "group" in labels
        self._people: dict[str, list[int]] = defaultdict(list)
        self._teams: dict[str, list[int]] = defaultdict(list)
        for index, line in enumerate(self.lines):
            self._people[_participant(line)].append(index)
            if team := _letters(line.get("group", "")):
                self._teams[team].append(index)
        self._folders: dict[str, list[str]] = defaultdict(list)
        for row in book.rows:
            self._folders[_letters(_name(row.student))].append(row.student.key)

        # A team's folder has the group's number, which may also be some participant's.
        in_teams = not self._teams.keys().isdisjoint(self._folders)
        for row in book.rows:
            try:
                indexes = self._members(row.student) if in_teams else self._person(row.student)
            except _NoMatch as reason:
                self.refusals.append(f"{row.student.key}: {reason}")
            else:
                self.rows.update(dict.fromkeys(indexes, row))

    def _members(self, team: Student) -> list[int]:
        letters = _letters(_name(team))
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
        words = _words(_name(who))
        if words == _ANONYMOUS:
            if self._has_groups:
                raise _NoMatch("an anonymous team cannot be matched to a group. Reveal the names first.")
            return indexes
        for index in indexes:
            listed = self.lines[index].get("full name", "")
            # One may have a middle name that the other lacks.
            if not (words <= _words(listed) or _words(listed) <= words):
                raise _NoMatch(f"participant {who.id} is {listed} in the worksheet. Is it this assignment's?")
        return indexes


def _name(who: Student) -> str:
    return who.name or who.key


def _plain(name: str) -> str:
    """Without what a file name or a spreadsheet may lose: letter case, accents and apostrophes."""
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    return "".join(each for each in decomposed if not unicodedata.combining(each) and each not in "'’`")


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", _plain(name)))


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", _plain(name))
