"""A term's marks, and the table that `grade gradebook` writes of them."""

from collections.abc import Iterator

import msgspec

from grader.reports.files.tables import as_csv, cell
from grader.reports.gradebook import Person, number

BEFORE_MARKS = ["student", "name", "email", "id"]
AFTER_MARKS = ["total", "max_total", "percent", "dropped", "note"]


class Part(msgspec.Struct, frozen=True):
    """One assignment's place in the term."""

    heading: str
    out_of: float
    weight: float  # what full marks add to the total
    kept: bool  # never dropped


class TermMark(msgspec.Struct, frozen=True):
    share: float | None  # of full marks, after any penalty; None while it is unsettled
    note: str


class TermRow(msgspec.Struct, frozen=True):
    key: str
    person: Person
    entries: list[TermMark]  # one for each part
    dropped: list[int]  # indexes of those

    @property
    def is_open(self) -> bool:
        return any(entry.share is None for entry in self.entries)


class Term(msgspec.Struct, frozen=True):
    parts: list[Part]
    lines: list[TermRow]


def table(term: Term) -> Iterator[str]:
    rows = [[*BEFORE_MARKS, *(cell(part.heading) for part in term.parts), *AFTER_MARKS]]
    for line in term.lines:
        who = [line.key, line.person.name, line.person.email, line.person.number or line.person.canvas_id]
        pairs = list(zip(term.parts, line.entries, strict=True))
        marks = [
            "review" if entry.share is None else number(entry.share * part.out_of) for part, entry in pairs
        ]
        dropped = "; ".join(term.parts[index].heading for index in line.dropped)
        note = " ".join(f"{part.heading}: {entry.note}" for part, entry in pairs if entry.note)
        rows.append([*map(cell, who), *marks, *_totals(line, term.parts), cell(dropped), cell(note)])
    return as_csv(rows)


def _totals(line: TermRow, parts: list[Part]) -> list[str]:
    """Blank while any mark is unsettled, even one that might be dropped."""
    total = most = 0.0
    for index, (part, entry) in enumerate(zip(parts, line.entries, strict=True)):
        if entry.share is None:
            return ["", "", ""]
        if index not in line.dropped:
            total += entry.share * part.weight
            most += part.weight
    return [number(total), number(most), number(total / most * 100)]
