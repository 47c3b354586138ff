"""`grade hint`."""

from pathlib import Path

import click

from grader.bank import load_bank
from grader.cli import options
from grader.practice import screens
from grader.practice.course import Course
from grader.reports.terminal.console import plain, show


@click.command()
@options.optional_id
@click.option("--all", "every", is_flag=True, help="Give every hint at once.")
@options.problems
@options.student
@options.seed
def command(id: str | None, every: bool, problems: Path | None, student: str, seed: int) -> None:
    """Give the next hint, below those you have had.

    Without ID, it is for the problem that you are on.
    """
    course = Course(load_bank(problems), student, seed)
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
