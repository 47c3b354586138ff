"""Several assignments' gradebooks as one table, with a line for each person."""

from itertools import combinations

from msgspec.structs import replace

from grader.batch.course.people import Directory, are_two, as_handed_in, may_be
from grader.errors import GraderError
from grader.reports.gradebook import Gradebook, Person, Row
from grader.reports.names import words_of
from grader.reports.term_table import Part, Term, TermMark, TermRow


def add_up(parts: list[Part], books: list[Gradebook], roster: list[Person], drop: int) -> Term:
    """`books` has each part's marks, after people's decisions. Raises GraderError for two sections of one."""
    people = _People(roster)
    # Rosters know most about a person, and the latest has the name to use.
    for index, book in reversed(list(enumerate(books))):
        people.take(index, [(row.student.person, row) for row in book.rows if row.student.person])
    for index, book in enumerate(books):
        strangers = [row for row in book.rows if not row.student.person]
        people.take(index, [(as_handed_in(row.student, book.layout), row) for row in strangers])

    for one, other in combinations(range(len(books)), 2):
        same = books[one].assignment and books[one].title == books[other].title
        if same and not any(one in rows and other in rows for rows in people.rows):
            raise GraderError(
                f"{parts[one].heading} and {parts[other].heading} have no student in common, so each would get "
                "a zero for the other. If they are sections, make a table for each."
            )
    lines = []
    for index, person in enumerate(people.directory.people):
        rows = people.rows[index]
        twins = people.twins(index, len(books))
        entries = [_entry(rows.get(at), book, twins.get(at)) for at, book in enumerate(books)]
        key = next((row.student.key for _, row in sorted(rows.items(), reverse=True)), person.label)
        lines.append(TermRow(person.login or key, person, entries, _lowest(entries, parts, drop)))
    return Term(parts, sorted(lines, key=lambda line: (words_of(line.person.label), line.key)))


class _People:
    """Everyone met so far, with their row in each assignment."""

    def __init__(self, roster: list[Person]) -> None:
        self.directory = Directory(roster)
        self.rows: list[dict[int, Row]] = [{} for _ in roster]  # for each person, by assignment
        self._suspects: dict[int, set[int]] = {}  # whom the evidence pointed to, for one who was not placed
        self._unmatched: set[int] = set()  # who came with a class that was mostly unknown, so may be anyone

    def take(self, assignment: int, claims: list[tuple[Person, Row]]) -> None:
        places = self.directory.place([person for person, _ in claims])
        suspects = [self.directory.matches(person) for person, _ in claims]
        mostly_unknown = bool(self.rows) and places.count(None) * 2 > len(places)
        for (person, row), index, others in zip(claims, places, suspects, strict=True):
            # Moodle gives the same number to someone else in another assignment.
            numbered = f"{row.student.platform_name}_{row.student.id}"
            person = replace(person, also=tuple(name for name in person.also if name != numbered))
            if index is None or self._handed_in(index, assignment):
                index = self.directory.add(person)
                self.rows.append({})
                self._suspects[index] = others
                if mostly_unknown:
                    self._unmatched.add(index)
            else:
                self.directory.learn(index, person)
            self.rows[index][assignment] = row

    def _handed_in(self, index: int, assignment: int) -> bool:
        row = self.rows[index].get(assignment)
        return row is not None and not row.student.absent

    def twins(self, index: int, assignments: int) -> dict[int, Person]:
        """For each assignment in which this person has no row, someone who has one and may be the same."""
        people = self.directory.people
        gaps = set(range(assignments)) - self.rows[index].keys()
        found: dict[int, Person] = {}
        for other, rows in enumerate(self.rows):
            if gaps <= found.keys():
                break
            pointed_to = index in self._suspects.get(other, ()) or other in self._suspects.get(index, ())
            never_together = rows.keys() <= gaps
            if pointed_to or (never_together and rows and self._may_be(index, other)):
                found |= dict.fromkeys(gaps & rows.keys(), people[other])
        return found

    def _may_be(self, index: int, other: int) -> bool:
        one, another = self.directory.people[index], self.directory.people[other]
        if self._unmatched & {index, other}:
            return not are_two(one, another)
        return may_be(one, another)


def _entry(row: Row | None, book: Gradebook, twin: Person | None) -> TermMark:
    if row is None:
        if twin:
            doubt = f"Work under another name, such as {twin.label}, may be theirs."
            return TermMark(None, f"{doubt} Say who is who with --roster.")
        return TermMark(0.0, "Not on its roster." if book.has_roster else "Nothing was handed in.")
    if row.total is None:
        return TermMark(None, row.student.waiting or "A mark is not settled.")
    return TermMark(row.total / book.points, row.student.note)


def _lowest(entries: list[TermMark], parts: list[Part], drop: int) -> list[int]:
    """The indexes of those that are dropped. Of two equal shares, the heavier goes."""
    shares = [entry.share for entry in entries if entry.share is not None]
    if len(shares) < len(entries):
        return []
    droppable = [index for index, part in enumerate(parts) if not part.kept]
    droppable.sort(key=lambda index: (round(shares[index], 9), -parts[index].weight))
    return sorted(droppable[:drop])
