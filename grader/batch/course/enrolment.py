"""The hand-ins against the roster: whose each one is, and who handed in nothing."""

import re
from collections import defaultdict

from msgspec.structs import replace

from grader.batch.collect.matching import Work
from grader.batch.collect.times import platform_time
from grader.batch.course.people import Directory, as_handed_in, distinct_keys, may_be
from grader.batch.course.roster import people_in
from grader.reports.files.moodle_worksheet import Line, lines_of, participant, placed
from grader.reports.gradebook import Person, Student
from grader.reports.names import letters_of, listed
from grader.reports.plain_text import count

ABSENT_HEADING = "Handed in nothing"
_ABSENT = "Nothing was handed in."
_MAY_NOT_BE_ABSENT = "Work under a name that the roster lacks may be this student's, so a person decides."
_SUSPECTS_NAMED = 3
_STRANGERS_NAMED = 20


def with_moodle_times(works: list[Work], worksheet: list[list[str]]) -> None:
    """Moodle's download says nothing of lateness, and its worksheet does."""
    lines = lines_of(worksheet)
    for work, indexes in zip(works, placed(worksheet, [work.student for work in works]), strict=True):
        if indexes:
            work.student = _timed(work.student, lines[indexes[0]])


def _timed(student: Student, line: Line) -> Student:
    status = line.get("status", "").casefold()
    late = bool(re.search(r"\blate\b", status))
    on_time = status.startswith("submitted") and not late
    # Moodle's own mark allows for an extension that was granted there, and `due` would not.
    time = "" if "extension granted" in status else platform_time(line.get("last modified (submission)", ""))
    return replace(student, late=late, on_time=on_time, handed_in=time)


class Enrolment:
    """`works` has everyone who handed in, on the roster or not, and then an empty Work for each who did not."""

    def __init__(
        self, handins: list[Work], layout: str, roster: list[Person], worksheet: list[list[str]]
    ) -> None:
        self.works: list[Work] = []
        self.remarks: dict[str, list[str]] = {}
        self._directory = Directory(roster)
        self._present: set[int] = set()  # by index in the roster
        self._strangers: list[Person] = []
        self._participants: dict[int, str] = {}  # Moodle's numbers, by index in the roster

        claims = [as_handed_in(work.student, layout) for work in handins]
        if worksheet:
            claims = self._with_worksheet(claims, handins, worksheet)
        places = self._directory.place(claims)
        self._present.update(index for index in places if index is not None)
        unplaced = [index for index in range(len(roster)) if index not in self._present]
        keys = distinct_keys((roster[index] for index in unplaced), (work.student.key for work in handins))
        self._keys = dict(zip(unplaced, keys, strict=True))  # for the rows that no folder names
        teams = defaultdict(list)
        for member, person in enumerate(roster):
            if person.team:
                teams[letters_of(person.team)].append(member)
        for work, claim, index in zip(handins, claims, places, strict=True):
            if members := teams.pop(letters_of(work.student.platform_name), None):
                self._add_team(work, [each for each in members if each == index or each not in self._present])
            elif index is None:
                self.works.append(work)
                self._strangers.append(claim)
            else:
                person = roster[index]
                work.student = replace(work.student, person=person, name=person.name or work.student.name)
                self.works.append(work)
        self._add_absent()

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

    def _add_team(self, work: Work, members: list[int]) -> None:
        team = work.student.platform_name
        for index in members:
            person = self._directory.people[index]
            key = self._keys.get(index, work.student.key)
            student = replace(work.student, key=key, name=person.name, team=team, person=person)
            student = replace(student, participant=self._participants.get(index, ""))
            notices = [replace(notice, student=key) for notice in work.notices]
            self.works.append(replace(work, student=student, notices=notices, answers=dict(work.answers)))
        self._present.update(members)
        if not members:  # each handed in alone as well
            self.works.append(work)

    def _add_absent(self) -> None:
        roster = self._directory.people
        absent = [index for index in range(len(roster)) if index not in self._present]
        # Where most names are unknown, they are teams' or numbers, and could be anyone's.
        mostly_unknown = len(self._strangers) > len(self._present)
        doubted = set(absent) if mostly_unknown else set()
        lines = []
        for claim in self._strangers[:_STRANGERS_NAMED] if mostly_unknown else self._strangers:
            suspects = self._directory.matches(claim) or {
                each for each in absent if may_be(claim, roster[each])
            }
            doubted |= suspects
            lines.append(_about_stranger(claim, [roster[index] for index in sorted(suspects)]))
        if len(self._strangers) > len(lines):
            lines.append(f"and {len(self._strangers) - len(lines)} more.")
        if lines:
            lines.append(
                "In the roster, give each a row, or put the name in a student's `also known as` column."
            )
            if doubted:
                lines.append("Until then, a student whose work it may be has no total.")
            self.remarks["Not recognised on the roster"] = lines

        for index in absent:
            person = roster[index]
            student = Student(self._keys[index], person.name, participant=self._participants.get(index, ""))
            waiting = _MAY_NOT_BE_ABSENT if index in doubted else ""
            note = "" if waiting else _ABSENT
            self.works.append(Work(replace(student, person=person, absent=True, note=note, waiting=waiting)))
        if names := [roster[index].label for index in absent if index not in doubted]:
            self.remarks[ABSENT_HEADING] = [f"{count(len(names), 'student')}: {listed(names)}"]


def _about_stranger(claim: Person, suspects: list[Person]) -> str:
    name = claim.email or claim.login or next(iter(claim.also), claim.label)  # as a roster can hold it
    if not suspects:
        return name
    labels = [f"{each.label} ({each.email or each.login})".removesuffix(" ()") for each in suspects]
    more = " or another" if len(labels) > _SUSPECTS_NAMED else ""
    return f"{name} may be {' or '.join(labels[:_SUSPECTS_NAMED])}{more}."
