"""The gradebook as rows: JSON lines for programs, and CSV for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from grader.reports.gradebook import Gradebook, Mark, Row, number
from grader.reports.plain_text import printable

_AFTER_SCORES = ["total", "max_total", "late", "name", "id"]


def results(book: Gradebook) -> Iterator[str]:
    for row in book.rows:
        for mark in row.marks:
            optional = {"file": mark.source, "late": row.student.late, "decided": mark.decided}
            about = {"student": row.student.key} | {key: value for key, value in optional.items() if value}
            # Two objects are joined as text, which is much quicker than turning each Result into a dict.
            opening = msgspec.json.encode(about).removesuffix(b"}")
            closing = msgspec.json.encode(mark.result).removeprefix(b"{")
            line = (opening + b"," + closing).decode()
            if not line.isascii():  # JSON allows these raw, but readers split lines at them
                line = re.sub("[\x80-\x9f\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", line)
            yield line + "\n"


def grades(book: Gradebook) -> Iterator[str]:
    taken = {"student", *_AFTER_SCORES}
    ids = [f"{column.id} (problem)" if column.id in taken else column.id for column in book.columns]
    points = number(book.points)

    def cells(row: Row) -> list[str]:
        who = row.student
        scores = map(_score, row.marks)
        late = "late" if who.late else ""
        return [cell(who.key), *scores, number(row.total), points, late, cell(who.name), cell(who.id)]

    return as_csv([["student", *ids, *_AFTER_SCORES], *map(cells, book.rows)])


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
