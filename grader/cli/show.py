"""`grade show`."""

import click
from rich.console import RenderableType

from grader.cli import options
from grader.errors import GraderError
from grader.kinds.base import Problem
from grader.practice import screens
from grader.practice.answer_boxes import takes_one_line
from grader.practice.course import Course, ProblemSet
from grader.reports.shell import command_line
from grader.reports.terminal.console import show, spaced
from grader.reports.terminal.result_view import markdown_view, section


@click.command()
@options.id_or_set
@options.course
def command(course: Course, id: str | None) -> None:
    """Show a problem, or a set's lesson.

    ID is a problem's id or a set's name. Without it, this shows the problem that you are on.
    """
    try:
        blocks = _problem(course, course.problem(id))
    except GraderError:
        if not (group := course.set_named(id or "")):
            raise
        blocks = _lesson(course, group)
    show(spaced(*blocks))


def _problem(course: Course, problem: Problem) -> list[RenderableType]:
    question = screens.question(course, problem)
    if why := course.earned_explanation(problem):
        return [question, section("Why", why)]
    id, hints = problem.id, course.hints(problem)
    steps = [(f"grade {id} ANSWER", "grade your answer")]
    if not takes_one_line(problem):
        steps = [(f"grade start {id}", "write a file to fill in"), (f"grade {id} FILE", "grade it")]
    if len(hints) < len(problem.hints):
        steps.append((f"grade hint {id}", "get a hint"))
    given = screens.hints(hints, len(problem.hints)) if hints else ""
    return [question, given, screens.commands(*steps, flags=options.carried())]


def _lesson(course: Course, group: ProblemSet) -> list[RenderableType]:
    lesson = markdown_view(group.lesson()) or screens.listing([group], course.standings())
    options.warn("\n".join(course.faults_in(group)))
    if not group.problems:
        return [lesson]
    step = (command_line("grade", "practice", group.name), "work through its problems")
    return [lesson, screens.commands(step, flags=options.carried())]
