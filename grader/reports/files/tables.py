"""The gradebook as rows: JSON lines for programs, and CSV for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from grader.reports.gradebook import Gradebook, Mark, Person, number
from grader.reports.plain_text import printable

_AFTER_SCORES = ["total", "max_total", "late", "name", "id"]
_WITH_ASSIGNMENT = ["email", "roster_id", "raw_total", "penalty", "scaled_total", "out_of", "note"]


def results(book: Gradebook) -> Iterator[str]:
    for row in book.rows:
        for mark in row.marks:
            optional = {
                "file": mark.source,
                "late": row.student.late,
                "penalty": row.student.penalty,
                "absent": row.student.absent,
                "decided": mark.decided,
                "decided_by": mark.decided_by if mark.decided else "",
            }
            about = {"student": row.student.key} | {key: value for key, value in optional.items() if value}
            # Two objects are joined as text, which is much quicker than turning each Result into a dict.
            opening = msgspec.json.encode(about).removesuffix(b"}")
            closing = msgspec.json.encode(mark.result).removeprefix(b"{")
            line = (opening + b"," + closing).decode()
            if not line.isascii():  # JSON allows these raw, but readers split lines at them
                line = re.sub("[\x80-\x9f\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", line)
            yield line + "\n"


def grades(book: Gradebook) -> Iterator[str]:
    after = _AFTER_SCORES + _WITH_ASSIGNMENT if book.assignment else _AFTER_SCORES
    taken = {"student", *after}
    ids = [f"{column.id} (problem)" if column.id in taken else column.id for column in book.columns]
    points = book.points
    lines = [["student", *ids, *after]]
    for row in book.rows:
        who = row.student
        late = "late" if who.late else ""
        line = [cell(who.key), *map(_score, row.marks), number(row.total), number(points), late]
        line += [cell(who.name), cell(who.id)]
        if book.assignment:
            out_of = book.out_of or points
            scaled = None if row.total is None else row.total / points * out_of
            person = who.person or Person()
            line += [cell(person.email), cell(person.number or person.canvas_id)]
            line += [*map(number, (row.raw, row.deducted, scaled, out_of)), cell(row.working())]
        lines.append(line)
    return as_csv(lines)


def _score(mark: Mark) -> str:
    result = mark.result
    return number(result.score) if result.status.final else result.status


def not_graded(book: Gradebook) -> Iterator[str]:
    rows = ([cell(notice.student), cell(notice.file), cell(notice.reason)] for notice in book.notices)
    return as_csv([["student", "file", "reason"], *rows])


def cell(text: str) -> str:
    """Student text for a spreadsheet, which runs a cell that starts with = + - or @, even after a `;`."""
    if not text:
        return text
    return re.sub(r"(^|[;\t\n])(?=[ \"]*[=+@-].)", r"\1'", printable(text))


def as_csv(rows: Iterable[Sequence[str]]) -> Iterator[str]:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    yield text.getvalue()
