"""A roster: a platform's own export or a plain list, as a spreadsheet saves it."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from grader.batch.course.people import handles
from grader.encoding import to_text
from grader.errors import GraderError, SpecError
from grader.reports.gradebook import Person
from grader.reports.names import letters_of

MAX_BYTES = 20_000_000  # a gradebook's export has every mark in it too
_HEADING_WITHIN = 20  # rows of the top, below any title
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
_KNOWN = {heading for headings in _HEADINGS.values() for heading in headings.split()}
_STAFF = {"instructor", "teacher", "noneditingteacher", "ta", "teachingassistant", "reader", "observer"}
_NOT_STUDENTS = {
    "pointspossible",
    "studenttest",
    "teststudent",
    "total",
    "average",
}  # Canvas's, or a spreadsheet's
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+")
_EXAMPLE = "Give it a first row of headings, such as: name,login,email,id"

Line = tuple[int, list[str]]  # a row's number in the file, and its cells


def read_roster(path: Path) -> list[Person]:
    """Raises SpecError, with the line of each fault, or GraderError for a file that is no table at all."""
    text = _text(path)
    try:
        listed = _headed(text, path)
        if listed is None:
            listed = list(_plain_list(text, path))
    except csv.Error as error:
        raise GraderError(f"The roster {path} cannot be read as CSV: {error}.") from error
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


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise GraderError(f"Cannot read the roster {path}: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise GraderError(f"The roster {path} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    text = to_text(data)
    if "\0" in text:
        raise GraderError(f"The roster {path} is not plain text. Save it from the spreadsheet as CSV.")
    return text


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for row in reader:
        cells = [" ".join(cell.split()) for cell in row]
        if any(cells):
            yield reader.line_num, cells


def _headed(text: str, path: Path) -> list[tuple[int, Person]] | None:
    """The people under the row with the most known headings, by any delimiter. None if no row has one."""
    best: dict[str, int] = {}
    headings: list[str] = []
    body: list[Line] = []
    for delimiter in ",;\t|":
        lines = list(_lines(text, delimiter))
        for at, (_, cells) in enumerate(lines[:_HEADING_WITHIN]):
            columns = _columns(cells)
            if len(columns) > len(best) and columns.keys() - {"team", "role"}:
                best, headings, body = columns, cells, lines[at + 1 :]
    if not best:
        return None
    people = []
    for line, cells in body:
        if cells == headings:  # two lists, pasted together
            continue
        if len(headings) == 1:  # the comma of `Lee, Ann` is part of the name
            cells = [", ".join(filter(None, cells))]
        if any(cells[len(headings) :]):
            raise SpecError(
                f"{path}:{line}: there are more cells than headings. Put a name with a comma in quotes."
            )
        fields = _fields(cells, best)
        person = _person(fields)
        is_student = letters_of(fields["role"]) not in _STAFF and letters_of(person.name) not in _NOT_STUDENTS
        if is_student and letters_of(person.label):
            people.append((line, person))
    return people


def _columns(cells: list[str]) -> dict[str, int]:
    """The index of each column that is understood."""
    labels = [letters_of(cell) for cell in cells]
    columns: dict[str, int] = {}
    if _KNOWN.isdisjoint(labels):
        return columns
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
    lines = list(_lines(re.sub(r"<(\S+@\S+)>", rf"{delimiter}\1", text), delimiter))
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
