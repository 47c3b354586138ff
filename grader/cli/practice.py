"""`grade practice`."""

import click

from grader.cli import options
from grader.errors import SpecError
from grader.practice.course import Course
from grader.practice.loop import practise


@click.command()
@options.id_or_set
@options.course
@options.trust
def command(course: Course, id: str | None, trust: bool) -> None:
    """Work through the unsolved problems, answering in place.

    It resumes where you left off. ID is a problem to start from, or a set to keep to.
    """
    if not course.problems:
        raise SpecError(*course.faults)
    group = course.set_named(id or "")
    if group and not group.problems:
        raise SpecError(f"The set {group.name} has no problems to ask.", *course.faults_in(group))
    first = course.problem(id) if id and not group else None
    options.warn("\n".join(course.faults))
    practise(course, group.problems if group else course.problems, trust, first)
    options.warn(course.progress.trouble)
