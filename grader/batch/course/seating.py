"""From what was handed in to the rows of the gradebook, by the assignment's roster, deadline and sheets."""

import msgspec
from msgspec.structs import replace

from grader.batch.collect.matching import Collection, Work
from grader.batch.course.assignment import Assignment
from grader.batch.course.enrolment import ABSENT_HEADING, Enrolment, with_moodle_times
from grader.batch.course.lateness import Lateness
from grader.batch.course.sheets import Sheet, read_record, record_file
from grader.reports.gradebook import Gradebook

_IN_PART = "Only some of the assignment's problems were graded."


class Seating(msgspec.Struct, frozen=True):
    works: list[Work]
    remarks: dict[str, list[str]] = {}
    sheets: dict[str, Sheet] = {}  # by student, for those who were written one
    seed: int | None = None


def seat(
    handed_in: Collection,
    assignment: Assignment,
    worksheet: list[list[str]],
    whole: bool,
    earlier: Gradebook | None = None,
) -> Seating:
    """Unless the `whole` assignment is being graded, nobody has a total. Raises GraderError for a fault in it."""
    works, remarks = handed_in.works, {}
    if worksheet:
        with_moodle_times(works, worksheet, earlier.rows if earlier else [])
    if assignment.roster:
        enrolment = Enrolment(handed_in, assignment.roster, worksheet)
        works, remarks = enrolment.works, enrolment.remarks
    lateness = Lateness(assignment, [work.student for work in works], handed_in.layout)
    for work, student in zip(works, lateness.students, strict=True):
        work.student = student if whole else replace(student, waiting=_IN_PART)
    if handed_in.layout == "single-student":  # the rest of the class is not absent, only elsewhere
        works = [work for work in works if not work.student.absent]
        remarks.pop(ABSENT_HEADING, None)
    if lateness.remarks:
        remarks["Lateness"] = lateness.remarks
    if not whole:
        remarks["No totals"] = [f"{_IN_PART} Grade again without --only."]

    record = read_record(assignment)
    if record is None:
        return Seating(works, remarks, seed=assignment.seed)
    if record.seed != (assignment.seed or 0):
        remarks["Sheets"] = [
            f"Graded with seed {record.seed}, as {record_file(assignment)} says that they were."
        ]
    people = {work.student.key: work.student.person for work in works if work.student.person}
    found = zip(people, record.sheets_of(list(people.values())), strict=True)
    return Seating(works, remarks, {key: sheet for key, sheet in found if sheet}, record.seed)
