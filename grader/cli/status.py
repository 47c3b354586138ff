"""Bare `grade`."""

import click
from rich.console import RenderableType

from grader.cli import options
from grader.errors import SpecError
from grader.practice import screens
from grader.practice.course import Course
from grader.reports.shell import command_line
from grader.reports.terminal.console import indented, plain, show, spaced


@click.command()
@options.course
def command(course: Course) -> None:
    """Say where you are and what to do next."""
    if course.problems:
        sets = screens.progress_by_set(course.sets, course.standings())
        show(indented(sets), "", _next_steps(course))
        options.warn(course.progress.trouble)
    if course.faults:
        raise SpecError(*course.faults)


def _next_steps(course: Course) -> RenderableType:
    headline = "Nothing is left to solve. Well done."
    steps = []
    if problem := course.next():
        headline = f"Next is {problem.id}: {problem.title}"
        steps += [("grade practice", "work from there, one problem after another")]
        steps += [(f"grade show {problem.id}", "read the question")]
        if (group := course.set_of(problem)) and group.lesson():
            steps += [(command_line("grade", "show", group.name), "read the lesson")]
    steps += [("grade serve", "work in your browser"), ("grade list", "see every problem")]
    more = plain("`grade --help` has the other commands.", "dim")
    commands = screens.commands(*steps, flags=options.carried())
    return spaced(plain(headline, "bold"), commands, more)
