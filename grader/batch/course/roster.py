"""A roster: a platform's own export or a plain list, as a spreadsheet saves it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from grader.batch.course.people import handles
from grader.errors import GraderError, SpecError
from grader.reports.files.csv_reader import NumberedRow, read_text, rows_in, table_in
from grader.reports.gradebook import Person
from grader.reports.names import letters_of

# What a column holds, and its headings as bare letters. Of two such columns, the earlier heading here wins.
_HEADINGS = {
    "name": "fullname studentname name student displayname sortablename names students",
    "given": "firstname givenname givennames forename first",
    "family": "lastname surname familyname last",
    "email": "email emailaddress studentemail mail emails",
    "login": "sisloginid username login loginid netid user logins usernames",
    "number": "sisuserid studentid studentnumber idnumber orgdefinedid sid sisid studentno id userid",
    "canvas_id": "canvasid canvasuserid",
    "github": "githubusername github githublogin",
    "identifier": "identifier",
    "also": "alsoknownas also alias aliases formername",
    "team": "team group groupname groups",
    "role": "role",
}
_STAFF = {"instructor", "teacher", "noneditingteacher", "ta", "teachingassistant", "reader", "observer"}
# Rows that Canvas or a spreadsheet adds.
_NOT_STUDENTS = {"pointspossible", "studenttest", "teststudent", "total", "average"}
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+")
_EXAMPLE = "Give it a first row of headings, such as: name,login,email,id"


def read_roster(path: Path) -> list[Person]:
    """Raises SpecError, with the line of each fault, or GraderError for a file that is no table at all."""
    text = read_text(path)
    table = table_in(text, path, _count_headings)
    listed = _headed(table, path) if table else _plain_list(text, path)
    people: dict[Person, int] = {}
    faults = []
    for line, person in listed:
        if _ROUNDED.fullmatch(person.number):
            faults.append(f"{path}:{line}: a spreadsheet rounded the id to {person.number}. Export it again.")
        elif person not in people:
            people[person] = line
        elif not handles(person) and not person.canvas_id:  # with one, it is a student in two sections
            faults.append(
                f"{path}:{line}: {person.name} is on line {people[person]} too. "
                "Remove one, or give each a login, email or id."
            )
    faults += (f"{path}:{fault}" for fault in _shared_handles(people))
    if faults:
        raise SpecError(*faults)
    if not people:
        raise GraderError(f"The roster {path} lists no students.")
    return list(people)


def people_in(rows: list[list[str]]) -> list[Person]:
    """One for each row under the headings of a table that is read already."""
    columns = _columns(rows[0])
    return [_person(_fields(cells, columns)) for cells in rows[1:]]


def _count_headings(cells: list[str]) -> int:
    columns = _columns(cells)
    names_people = columns.keys() - {"team", "role"}
    return len(columns) if names_people else 0


def _tidied(rows: Iterable[NumberedRow]) -> list[NumberedRow]:
    return [(line, [" ".join(cell.split()) for cell in cells]) for line, cells in rows]


def _headed(table: list[NumberedRow], path: Path) -> Iterator[tuple[int, Person]]:
    (_, headings), *body = _tidied(table)
    columns = _columns(headings)
    for line, cells in body:
        if cells == headings:  # two lists, pasted together
            continue
        if len(headings) == 1:  # the comma of `Lee, Ann` is part of the name
            cells = [", ".join(filter(None, cells))]
        if any(cells[len(headings) :]):
            raise SpecError(
                f"{path}:{line}: there are more cells than headings. Put a name with a comma in quotes."
            )
        fields = _fields(cells, columns)
        person = _person(fields)
        is_student = letters_of(fields["role"]) not in _STAFF and letters_of(person.name) not in _NOT_STUDENTS
        if is_student and letters_of(person.label):
            yield line, person


def _columns(cells: list[str]) -> dict[str, int]:
    """The index of each column that is understood."""
    labels = [letters_of(cell) for cell in cells]
    columns: dict[str, int] = {}
    if {"student", "id"} <= set(labels) and {"section", "sisloginid", "sisuserid"} & set(labels):
        labels[labels.index("id")] = "canvasid"
    for field, headings in _HEADINGS.items():
        if heading := next((each for each in headings.split() if each in labels), None):
            columns[field] = labels.index(heading)
    if "family" in columns and "given" not in columns and "name" in columns:
        columns["given"] = columns.pop("name")
    return columns


def _fields(cells: list[str], columns: dict[str, int]) -> dict[str, str]:
    """Brightspace puts `#` before an id, and a spreadsheet may add `'` or `.0`."""
    fields = defaultdict(str)
    for field, index in columns.items():
        if index < len(cells):
            fields[field] = re.sub(r"^#|^'(?=\d)|(?<=\d)[.,]0+$", "", cells[index].strip())
    return fields


def _person(fields: dict[str, str]) -> Person:
    also = [fields["github"], *map(str.strip, re.split(r"[;|]", fields["also"]))]
    person = Person(
        name=fields["name"] or f"{fields['given']} {fields['family']}".strip(),
        email=fields["email"],
        login=fields["login"],
        number=fields["number"],
        canvas_id=fields["canvas_id"],
        also=tuple(filter(None, also)),
        team=fields["team"],
    )
    if "@" in person.login and person.email.casefold() in ("", person.login.casefold()):
        person = replace(person, email=person.login, login="")  # so that it contradicts no login elsewhere
    # GitHub Classroom's is whatever the teacher chose. Moodle's belongs to one assignment, not to a person.
    identifier = fields["identifier"]
    if not identifier or identifier.casefold().startswith("participant"):
        return person
    if "@" in identifier:
        return replace(person, email=person.email or identifier)
    if " " in identifier:
        return replace(person, name=identifier)
    return replace(person, also=(*person.also, identifier))


def _plain_list(text: str, path: Path) -> Iterator[tuple[int, Person]]:
    """With no headings, a cell is told by its look, so every row must look the same in its columns."""
    delimiter = next((each for each in "\t;" if each in text), ",")
    text = re.sub(r"<(\S+@\S+)>", rf"{delimiter}\1", text)  # Ann Lee <ann@example.edu>
    lines = _tidied(rows_in(text, delimiter, path))
    has_emails = any("@" in cell for _, cells in lines for cell in cells)
    for line, cells in lines:
        cells = list(filter(None, cells))
        if cells[0].startswith("#") or not letters_of("".join(cells)):
            continue
        emails = [cell for cell in cells if "@" in cell]
        codes = [cell for cell in cells if cell not in emails and _is_code(cell)]
        names = [cell for cell in cells if cell not in emails and cell not in codes]
        unknown_headings = line == lines[0][0] and has_emails and not emails and len(cells) > 1
        if len(emails) > 1 or len(names) > 2 or unknown_headings:
            raise SpecError(f"{path}:{line}: cannot tell what these columns hold. {_EXAMPLE}")
        if not names and all(code.isalpha() for code in codes) and len(codes) > 1:
            names, codes = codes, []  # a name in small letters
        yield line, Person(name=", ".join(names), email="".join(emails), also=tuple(codes))


def _is_code(cell: str) -> bool:
    """Whether it looks like a login or an id, and not a name."""
    return " " not in cell and (cell.islower() or any(map(str.isdigit, cell)))


def _shared_handles(people: dict[Person, int]) -> Iterator[str]:
    first: dict[str, int] = {}
    for person, line in people.items():
        own = handles(person) | ({f"the Canvas id {person.canvas_id}"} if person.canvas_id else set())
        if shared := sorted(own & first.keys()):
            yield f"{line}: {shared[0]} is on line {first[shared[0]]} too. Give each student one row."
        first |= dict.fromkeys(own, line)
