"""What lateness costs each student, from the platform's own mark or time or from a person's word."""

import math
from datetime import datetime, timedelta, timezone

from msgspec.structs import replace

from grader.batch.course.assignment import EVERYONE_ELSE, Assignment, Grant
from grader.batch.course.people import Directory, as_handed_in, as_typed, may_be
from grader.errors import SpecError
from grader.reports.gradebook import Person, Student, number
from grader.reports.names import listed
from grader.reports.plain_text import count

_FURTHEST_ZONES = (timezone(timedelta(hours=-12)), timezone(timedelta(hours=14)))
_NO_TIME = "The download does not say when this was handed in, so a person decides whether it is late."
_NO_ZONE = "How late this is depends on the time zone, so a person decides."
_NO_NAME = "This is late, and may be covered by an extension under another name, so a person decides."


class Lateness:
    """One class under one assignment's rule. Raises SpecError if the file names a student who cannot be found."""

    def __init__(self, assignment: Assignment, students: list[Student], layout: str) -> None:
        self.assignment = assignment
        self.remarks: list[str] = []
        self._people = [student.person or as_handed_in(student, layout) for student in students]
        self._until: dict[int, datetime] = {}  # by index in `students`
        self._decided: dict[int, int] = {}
        self._otherwise: int | None = None  # the days of those whom nothing else decides
        self._unclaimed: list[Person] = []  # who have a grant and no hand-in that is known to be theirs
        self._share_out_grants(students)
        # A flat rule costs something only where the download can show lateness at all.
        self._shows_lateness = any(
            each.late or each.on_time or (each.handed_in and assignment.due) for each in students
        )
        self.students = [self._judged(index, student) for index, student in enumerate(students)]
        self._remark(students, layout)

    def _share_out_grants(self, students: list[Student]) -> None:
        directory = Directory(self._people)
        keys = {student.key: index for index, student in enumerate(students)}
        faults = []
        for grant in self.assignment.grants:
            if grant.who.casefold() == EVERYONE_ELSE and grant.days_late is not None:
                self._otherwise = grant.days_late
                continue
            named = as_typed(grant.who)
            found = directory.matches(named)
            if grant.who in keys and all(students[index].key != grant.who for index in found):
                found = {keys[grant.who]}
            if len(found) == 1:
                faults += self._give(grant, min(found), students)
            elif found:
                names = " or ".join(students[index].key for index in sorted(found))
                faults.append(f"{grant.place}: `{grant.who}` may be {names}. Use a login, email or id.")
            elif self.assignment.roster:
                alike = [person.label for person in self._people if may_be(named, person)]
                advice = f"Did you mean {alike[0]}?" if alike else "Use a name, login, email or id from it."
                faults.append(f"{grant.place}: `{grant.who}` is not on the roster. {advice}")
            else:
                self._unclaimed.append(named)
                self.remarks.append(f"{grant.place}: nothing was handed in under the name `{grant.who}`.")
        if faults:
            raise SpecError(*faults)

    def _give(self, grant: Grant, index: int, students: list[Student]) -> list[str]:
        """Returns the fault, if the student has such a grant already."""
        if index in (self._until if grant.until else self._decided):
            return [f"{grant.place}: {self._people[index].label} is listed here twice. Keep one."]
        if grant.until:
            self._until[index] = grant.until
        elif grant.days_late is not None:
            self._decided[index] = grant.days_late
        if students[index].absent:
            self._unclaimed.append(self._people[index])
        return []

    def _judged(self, index: int, student: Student) -> Student:
        if student.absent:
            return student
        if index in self._decided:
            return self._charged(student, self._decided[index])
        due = self._until.get(index, self.assignment.due)
        if student.handed_in and due:
            judged = self._by_time(student, datetime.fromisoformat(student.handed_in), due)
        else:
            judged = self._by_mark(student, extended=index in self._until)
        if index in self._until:
            judged = replace(judged, note=f"Extended to {due:%Y-%m-%d %H:%M}. {judged.note}".strip())
        elif judged.penalty and not student.person and self._may_have_a_grant(index):
            judged = replace(judged, penalty=0.0, note="", waiting=_NO_NAME)
        return judged

    def _may_have_a_grant(self, index: int) -> bool:
        return any(may_be(self._people[index], person) for person in self._unclaimed)

    def _by_time(self, student: Student, handed_in: datetime, due: datetime) -> Student:
        clocks = [handed_in]  # a platform that gives no zone shows the course's own clock
        if handed_in.tzinfo:
            zones = [due.tzinfo] if due.tzinfo else _FURTHEST_ZONES
            clocks = [handed_in.astimezone(zone) for zone in zones]
        days = [_days_begun(clock, due) for clock in clocks]
        least, most = self._charged(student, min(days)), self._charged(student, max(days))
        if least.penalty != most.penalty:
            return self._undecided(replace(student, late=least.late), _NO_ZONE)
        return least

    def _by_mark(self, student: Student, extended: bool) -> Student:
        rule = self.assignment.late
        if not rule or student.on_time:
            return student
        if student.late and not rule.daily and not extended:
            return replace(student, penalty=rule.share, note=f"Late, which costs {_percent(rule.share)}.")
        if rule.daily or self._shows_lateness or student.outdated:
            return self._undecided(student, _NO_TIME)
        return student

    def _undecided(self, student: Student, why: str) -> Student:
        if self._otherwise is not None:
            return self._charged(student, self._otherwise)
        return replace(student, waiting=why)

    def _charged(self, student: Student, days: int) -> Student:
        rule = self.assignment.late
        if not days or not rule:
            return replace(student, late=days > 0)
        share = min(rule.share * days, 1.0) if rule.daily else rule.share
        how_late = f"{count(days, 'day')} late" if rule.daily else "Late"
        return replace(student, late=True, penalty=share, note=f"{how_late}, which costs {_percent(share)}.")

    def _remark(self, before: list[Student], layout: str) -> None:
        file = self.assignment.file
        waiting = [each for each in self.students if each.waiting and not each.absent]
        if waiting:
            names = listed([each.key for each in waiting])
            self.remarks += [
                f"No total until you say how late they were: {names}.",
                f"In {file}, list each under `days_late:`, as `{waiting[0].key}: 2` or `{EVERYONE_ELSE}: 0`, "
                "and grade again.",
            ]
        if any(each.outdated for each in waiting):
            self.remarks.append("Or download the worksheet again: it may be older than their work.")
        if any(each.waiting == _NO_ZONE for each in waiting):
            self.remarks.append("Or give the time zone of `due`, as `timezone: America/New_York`.")
        if not self.assignment.late or self._shows_lateness:
            return
        if layout == "Moodle":
            self.remarks.append("Moodle's grading worksheet says who was late: pass it as --worksheet FILE.")
        if not waiting and not self._decided:
            has_times = any(each.handed_in for each in before)
            advice = "Add `due:`" if has_times else "List any late students under `days_late:`"
            self.remarks.append(
                f"Nothing here says who was late, so nobody is penalised. {advice} in {file}."
            )


def _days_begun(clock: datetime, due: datetime) -> int:
    """By the clock on the wall, so that a day ends at the same hour when summer time starts."""
    over = clock.replace(tzinfo=None) - due.replace(tzinfo=None)
    return max(math.ceil(over / timedelta(days=1)), 0)


def _percent(share: float) -> str:
    return f"{number(share * 100)}%"
