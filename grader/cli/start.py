"""`grade start`."""

from pathlib import Path

import click

from grader.cli import options
from grader.practice import screens
from grader.practice.answer_boxes import takes_one_line
from grader.practice.course import Course, start_file
from grader.practice.supplied import copy_supplied
from grader.reports.plain_text import count
from grader.reports.shell import command_line
from grader.reports.terminal.console import show, spaced, unbroken


@click.command()
@options.optional_id
@click.argument("file", required=False, type=click.Path(path_type=Path))
@options.course
def command(course: Course, id: str | None, file: Path | None) -> None:
    """Write a starter file. It never overwrites one.

    The file is named for the problem unless you give FILE. Without ID, it is the problem that you are on.
    """
    problem = course.problem(id)
    if file or problem.starter or not takes_one_line(problem):
        file, written = start_file(problem, file)
        blank = "" if problem.starter else ", blank for your answer"
        news = f"Wrote {file}{blank}." if written else f"{file} already exists, and is left as it is."
        if copied := copy_supplied(problem, file.parent):
            news += f" Copied {count(copied, 'file')} that it can use beside it."
        step = (command_line("grade", problem.id, str(file), "--watch"), "grade it each time you save")
    else:
        news, step = "This one needs no file.", (f"grade {problem.id} ANSWER", "grade your answer")
    steps = screens.commands(step, flags=options.carried())
    show(spaced(screens.question(course, problem), unbroken(news), steps))
