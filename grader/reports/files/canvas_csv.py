"""The file for Canvas's gradebook import.

The importer does not scale a number to the assignment's points, but it does scale a percentage. It takes a
blank cell as an order to erase a mark, and leaves alone a student who has no row.
"""

from collections.abc import Iterator

from grader.reports.files.tables import as_csv, cell
from grader.reports.gradebook import Gradebook, Student, number
from grader.reports.plain_text import count

_LAYOUT = "Canvas"
_HEAD = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]


def gradebook(book: Gradebook) -> Iterator[str]:
    # Points Possible counts only for a new assignment.
    lines = [
        [*_HEAD, cell(book.title)],
        ["Points Possible", "", "", "", "", number(book.out_of or book.points)],
    ]
    for row in book.rows:
        share = book.exported_share(row)
        if share is not None and not _is_unknown(row.student, book):
            grade = number(share * book.out_of) if book.out_of else f"{number(share * 100)}%"
            lines.append([*map(cell, _identity(row.student, book.layout)), "", grade])
    return as_csv(lines)


def _is_unknown(who: Student, book: Gradebook) -> bool:
    """Whether Canvas could only guess at someone whom the roster does not know."""
    return book.has_roster and not who.person and book.layout != _LAYOUT


def _identity(who: Student, layout: str) -> list[str]:
    """Canvas matches a row by its own id, then the student number, the login and the name."""
    name = who.name or who.key
    own_id = who.id if layout == _LAYOUT and not who.team else ""  # a team's files have one member's id
    if person := who.person:
        return [name, person.canvas_id or own_id, person.number, person.login or person.email]
    if layout == _LAYOUT:
        return [name, own_id, "", ""]
    student_number = who.id if layout == "Gradescope" else ""
    return [name, "", student_number, who.key]


def left_out(book: Gradebook) -> list[str]:
    """What to tell a teacher who works in Canvas about the students who have no row."""
    people = [row.student.person for row in book.rows if row.student.person]
    if book.layout != _LAYOUT and not any(person.canvas_id for person in people):
        return []
    waiting = [row for row in book.rows if row.total is None]
    absent = [row for row in book.rows if row.total is not None and book.exported_share(row) is None]
    unknown = [row for row in book.rows if row.total is not None and _is_unknown(row.student, book)]
    reasons = {
        "with no final total yet.": waiting,
        "who handed in nothing, as the assignment does not say `absent: zero`.": absent,
        "whom the roster does not know.": unknown,
    }
    return [
        f"{count(len(rows), 'student')} {reason} Their marks in Canvas stay as they are."
        for reason, rows in reasons.items()
        if rows
    ]
