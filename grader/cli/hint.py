"""`grade hint`."""

import click

from grader.cli import options
from grader.practice import screens
from grader.practice.course import Course
from grader.reports.terminal.console import plain, show


@click.command()
@options.optional_id
@click.option("--all", "every", is_flag=True, help="Give every hint at once.")
@options.course
def command(course: Course, id: str | None, every: bool) -> None:
    """Give the next hint, below those you have had.

    Without ID, it is for the problem that you are on.
    """
    problem = course.problem(id)
    if id is None:
        show(plain(f"For {problem.id}: {problem.title}"), "")
    spent = problem.hints and course.hints(problem) == problem.hints
    given = course.hints(problem, more=len(problem.hints) if every else 1)
    show(screens.hints(given, len(problem.hints)))
    if spent:
        show("", "There are no more hints.")
    if course.progress.trouble:
        options.warn(f"{course.progress.trouble} `--all` gives every hint.")
