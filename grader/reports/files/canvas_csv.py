"""The file for Canvas's gradebook import.

The importer does not scale a number to the assignment's points, but it does scale a percentage. It takes a
blank cell as an order to erase a mark, and leaves alone a student who has no row.
"""

from collections.abc import Iterator

from grader.reports.files.tables import as_csv, cell
from grader.reports.gradebook import Gradebook, Student, number
from grader.reports.plain_text import count

_HEAD = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]


def gradebook(book: Gradebook) -> Iterator[str]:
    points = book.points
    lines = [
        [*_HEAD, cell(book.title)],
        [
            "Points Possible",
            "",
            "",
            "",
            "",
            number(book.out_of or points),
        ],  # counts only for a new assignment
    ]
    for row in book.rows:
        if row.total is not None:
            share = row.total / points
            grade = number(share * book.out_of) if book.out_of else f"{number(share * 100)}%"
            lines.append([*map(cell, _identity(row.student, book.layout)), "", grade])
    return as_csv(lines)


def _identity(who: Student, layout: str) -> list[str]:
    """Canvas matches a row by its own id, then the student number, the login and the name."""
    name = who.name or who.key
    if layout.startswith("Canvas"):
        return [name, who.id, "", ""]
    student_number = who.id if layout == "Gradescope" else ""
    return [name, "", student_number, who.key]


def left_out(book: Gradebook) -> list[str]:
    """What to tell a teacher who works in Canvas about the students who have no row."""
    waiting = [row for row in book.rows if row.total is None]
    if not waiting or not book.layout.startswith("Canvas"):
        return []
    return [
        f"{count(len(waiting), 'student')} with no final total yet. Their marks in Canvas stay as they are."
    ]
