"""Reads the names and scores that a reviewer types."""

from grader.bank.advice import closest
from grader.errors import GraderError
from grader.reports.gradebook import Gradebook, Mark
from grader.reports.plain_text import typed_number


def find(book: Gradebook, student: str, id: str) -> tuple[str, Mark]:
    """A student's key and mark, from names typed in any letter case. Raises GraderError for a wrong name."""
    row = book.rows[_index("student", student, [row.student.key for row in book.rows])]
    column = _index("problem", id, [column.id for column in book.columns])
    return row.student.key, row.marks[column]


def _index(noun: str, typed: str, names: list[str]) -> int:
    if name := meant(typed, names):
        return names.index(name)
    guess = closest(typed, names)
    hint = f"Did you mean {guess}?" if guess else "grades.csv names them all."
    raise GraderError(f"There is no {noun} {typed} in these results. {hint}")


def meant(typed: str, names: list[str]) -> str | None:
    """The name as typed, or the only one that differs from it just in letter case."""
    if typed in names:
        return typed
    alike = {name for name in names if name.casefold() == typed.casefold()}
    return alike.pop() if len(alike) == 1 else None


def read_score(typed: str, most: float) -> float:
    """Raises GraderError unless it is a number from 0 to `most`."""
    score = typed_number(typed)
    if score is None or not 0 <= score <= most:
        raise GraderError(f"Give a score from 0 to {most:g}, not `{typed}`.")
    return score
