"""The hand-ins against the roster: whose each one is, and who handed in nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from grader.batch.collect.matching import Collection, Work, contents, digest
from grader.batch.collect.times import platform_time
from grader.batch.course.people import Directory, as_handed_in, distinct_keys, may_be, named_in
from grader.batch.course.roster import people_in
from grader.reports.files.moodle_worksheet import Line, lines_of, participant, placed
from grader.reports.gradebook import Person, Row, Student
from grader.reports.names import letters_of, listed
from grader.reports.plain_text import count

ABSENT_HEADING = "Handed in nothing"
_ABSENT = "Nothing was handed in."
_MAY_NOT_BE_ABSENT = "Work under a name that the roster lacks may be this student's, so a person decides."
_MODIFIED = "last modified (submission)"
_SUSPECTS_NAMED = 3
_STRANGERS_NAMED = 20


def with_moodle_times(works: list[Work], worksheet: list[list[str]], earlier: Sequence[Row]) -> None:
    """Moodle's download says nothing of lateness, and its worksheet does, unless it is older than the work."""
    lines = lines_of(worksheet)
    before = {row.student.id: row.student.timed for row in earlier if row.student.timed}
    for work, indexes in zip(works, placed(worksheet, [work.student for work in works]), strict=True):
        if not indexes:
            continue
        line = lines[indexes[0]]
        timed = line.get(_MODIFIED, ""), digest(ascii(sorted(map(contents, work.files))).encode())
        first = before.get(work.student.id, timed)
        if first != timed and first[0] == timed[0]:  # new work under the old time
            work.student = replace(work.student, timed=first, outdated=True)
        else:
            work.student = replace(_timed(work.student, line), timed=timed)


def _timed(student: Student, line: Line) -> Student:
    status = line.get("status", "").casefold()
    late = bool(re.search(r"\blate\b", status))
    on_time = status.startswith("submitted") and not late
    # Moodle's own mark allows for an extension that was granted there, and `due` would not.
    time = "" if "extension granted" in status else platform_time(line.get(_MODIFIED, ""))
    return replace(student, late=late, on_time=on_time, handed_in=time)


class Enrolment:
    """`works` has everyone who handed in, on the roster or not, and then an empty Work for each who did not."""

    def __init__(self, handed_in: Collection, roster: list[Person], worksheet: list[list[str]]) -> None:
        self.works: list[Work] = []
        self.remarks: dict[str, list[str]] = {}
        self._roster = roster
        self._directory = Directory(roster)
        self._strangers: list[Person] = []
        self._named_otherwise: list[str] = []  # hand-ins with a student's Canvas id, and not their name
        self._participants: dict[int, str] = defaultdict(str)  # Moodle's numbers, by index in the roster

        handins = handed_in.works
        claims = [as_handed_in(work.student, handed_in.layout) for work in handins]
        if worksheet:
            claims = self._with_worksheet(claims, handins, worksheet)
        places = self._directory.place(claims)
        self._present = {index for index in places if index is not None}
        # For the rows that no folder names.
        self._keys = distinct_keys(roster, taken=(work.student.key for work in handins))
        teams = _teams(roster, handins, places)
        for work, claim, index, members in zip(handins, claims, places, teams, strict=True):
            if members:
                self._add_team(work, members, uploader=index)
            elif index is None:
                self.works.append(work)
                self._strangers.append(claim)
            else:
                person = roster[index]
                if claim.canvas_id and not may_be(Person(claim.name), Person(person.name)):
                    self._named_otherwise.append(claim.name)
                work.student = replace(work.student, person=person, name=person.name or work.student.name)
                self.works.append(work)
        self._add_absent([notice.file for notice in handed_in.strays if not notice.student])

    def _with_worksheet(
        self, claims: list[Person], handins: list[Work], worksheet: list[list[str]]
    ) -> list[Person]:
        """It has the email or id that a folder's name lacks, and the participant number of those with no folder."""
        people = people_in(worksheet)
        for index, line in zip(self._directory.place(people), lines_of(worksheet), strict=True):
            if index is not None:
                self._participants[index] = participant(line)
        lines = placed(worksheet, [work.student for work in handins])
        return [
            replace(people[indexes[0]], name=claim.name, also=claim.also) if len(indexes) == 1 else claim
            for claim, indexes in zip(claims, lines, strict=True)
        ]

    def _add_team(self, work: Work, team: list[int], uploader: int | None) -> None:
        members = [index for index in team if index == uploader or index not in self._present]
        for index in members:
            person = self._roster[index]
            key = work.student.key if index == uploader else self._keys[index]
            student = replace(work.student, key=key, name=person.name, person=person)
            student = replace(student, team=work.student.platform_name, participant=self._participants[index])
            notices = [replace(notice, student=key) for notice in work.notices]
            self.works.append(replace(work, student=student, notices=notices, answers=dict(work.answers)))
        self._present.update(members)
        if not members:  # each handed in alone as well
            self.works.append(work)

    def _add_absent(self, stray_files: list[str]) -> None:
        absent = [index for index in range(len(self._roster)) if index not in self._present]
        doubted = self._may_be_strangers(absent) | self._may_own(stray_files, absent)
        if absent and len(self._named_otherwise) > max(1, len(self._present) / 2):
            doubted.update(absent)
            self.remarks["Teams"] = [
                f"These seem to be teams' work, each under one member's id: {listed(self._named_otherwise)}.",
                "Give the roster a `team` column. Until then, the other students have no total.",
            ]
        for index in absent:
            person = self._roster[index]
            student = Student(self._keys[index], person.name, participant=self._participants[index])
            waiting = _MAY_NOT_BE_ABSENT if index in doubted else ""
            note = "" if waiting else _ABSENT
            self.works.append(Work(replace(student, person=person, absent=True, note=note, waiting=waiting)))
        if names := [self._roster[index].label for index in absent if index not in doubted]:
            self.remarks[ABSENT_HEADING] = [f"{count(len(names), 'student')}: {listed(names)}"]

    def _may_be_strangers(self, absent: list[int]) -> set[int]:
        """Those whose work may be among the hand-ins that were not recognised."""
        # Where most names are unknown, they are teams' or numbers, and could be anyone's.
        mostly_unknown = len(self._strangers) > len(self._present)
        doubted = set(absent) if mostly_unknown else set()
        lines = []
        for claim in self._strangers[:_STRANGERS_NAMED] if mostly_unknown else self._strangers:
            suspects = self._directory.matches(claim) or {
                each for each in absent if may_be(claim, self._roster[each])
            }
            doubted |= suspects
            name = claim.email or claim.login or next(iter(claim.also), claim.label)  # as a roster holds it
            lines.append(self._whose(name, suspects))
        if len(self._strangers) > len(lines):
            lines.append(f"and {len(self._strangers) - len(lines)} more.")
        if lines:
            lines.append(
                "In the roster, give each a row, or put the name in a student's `also known as` column."
            )
            if doubted:
                lines.append("Until then, a student whose work it may be has no total.")
            self.remarks["Not recognised on the roster"] = lines
        return doubted

    def _may_own(self, stray_files: list[str], absent: list[int]) -> set[int]:
        """Those who are named in a file that the layout gives to nobody."""
        doubted: set[int] = set()
        lines = []
        for file in stray_files:
            if owners := named_in(file, {index: self._roster[index] for index in absent}):
                doubted |= owners
                lines.append(self._whose(f"The owner of {file}", owners))
        if lines:
            advice = "Name each as the other students' files are named, or take it out. Until then they have no total."
            self.remarks["Handed in under a name that does not fit"] = [*lines[:_STRANGERS_NAMED], advice]
        return doubted

    def _whose(self, what: str, suspects: set[int]) -> str:
        if not suspects:
            return what
        people = [self._roster[index] for index in sorted(suspects)[:_SUSPECTS_NAMED]]
        labels = [
            each.label if each.label == each.handle else f"{each.label} ({each.handle})" for each in people
        ]
        more = " or another" if len(suspects) > _SUSPECTS_NAMED else ""
        return f"{what} may be {' or '.join(labels)}{more}."


def _teams(roster: list[Person], handins: list[Work], places: list[int | None]) -> list[list[int]]:
    """The members of the team that each hand-in is named for. Of two that fit one team, neither is theirs."""
    teams: dict[str, dict[str, list[int]]] = defaultdict(dict)  # `Team 1-1` and `Team 11` share their letters
    for index, person in enumerate(roster):
        if letters := letters_of(person.team):
            teams[letters].setdefault(person.team.casefold(), []).append(index)
    found = []
    for work, uploader in zip(handins, places, strict=True):
        name = work.student.platform_name
        alike = teams.get(letters_of(name), {})
        if uploader is not None:  # team 1 is not the student whose id is 1
            found.append(next((team for team in alike.values() if uploader in team), []))
        elif len(alike) == 1:
            found.append(next(iter(alike.values())))
        else:
            found.append(alike.get(name.casefold(), []))
    times = Counter(map(tuple, found))
    return [team if times[tuple(team)] == 1 else [] for team in found]
