"""What the terminal shows a student: questions, hints, progress and what to type next."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.progress_bar import ProgressBar
from rich.table import Column, Table
from rich.text import Text

from grader.kinds.base import Problem
from grader.practice.course import Course, ProblemSet, figure_of
from grader.practice.forms import variant_note
from grader.practice.progress import Standing
from grader.reports.plain_text import count, marks
from grader.reports.terminal.console import indented, new_console, plain, spaced, unbroken
from grader.reports.terminal.result_view import Message, markdown_view, section, sign

_BAR_WIDTH = 20


def question(course: Course, problem: Problem, whole: bool = True) -> RenderableType:
    """Unless `whole`, only the opening, for a problem whose parts are asked one by one."""
    title = plain(f"{problem.id}: {problem.title}", "bold")
    about = plain(f"{problem.kind}, {count(problem.points, 'point')}", "dim")
    asked = _asked(problem) if whole else markdown_view(problem.prompt)
    note = variant_note(problem, course.student, course.seed)
    return spaced(Group(title, about), asked, _aside(note))


def part(problem: Problem) -> RenderableType:
    return Group(plain(problem.title, "bold"), _asked(problem))


def _asked(problem: Problem) -> RenderableType:
    blocks = [markdown_view(problem.question())]
    if figure := figure_of(problem):
        blocks.append(unbroken(f"  `grade serve` shows the figure, which is\n  {figure}", "dim"))
    return spaced(*blocks, _aside(problem.how_to_answer()))


def _aside(text: str) -> RenderableType:
    return indented(Message(text, "dim")) if text else ""


def hints(given: Sequence[str], total: int, first: int = 1) -> RenderableType:
    """The hints given so far, from number `first`."""
    if not total:
        return "This problem has no hints."
    numbered = list(enumerate(given, 1))[first - 1 :]
    return spaced(*(section(f"Hint {number} of {total}", hint, "bold yellow") for number, hint in numbered))


def commands(*rows: tuple[str, str], flags: Sequence[str] = ()) -> RenderableType:
    """Commands to type next, each with what it does."""
    return _Commands({f"{command} {shlex.join(flags)}".rstrip(): purpose for command, purpose in rows})


@dataclass
class _Commands:
    """Side by side if they fit. A command is never wrapped, so that it can be copied."""

    purposes: dict[str, str]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        table = Table.grid(Column(style="cyan"), Column(style="dim"), padding=(0, 2))
        for command, purpose in self.purposes.items():
            table.add_row(plain(f"  {command}"), purpose)
        if console.measure(table, options=options).maximum < options.max_width:
            yield table
            return
        for command, purpose in self.purposes.items():
            yield unbroken(f"  {command}", "cyan")
            yield indented(plain(purpose, "dim"), 6)


def progress(course: Course, problems: Sequence[Problem]) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    table.add_row(*_progress_cells(problems, course.standings()))
    return table


def progress_by_set(sets: Sequence[ProblemSet], standings: dict[str, Standing]) -> RenderableType:
    table = Table.grid(Column(overflow="fold"), padding=(0, 2))
    for group in sets:
        table.add_row(plain(group.name, "bold"), *_progress_cells(group.problems, standings))
    return table


def _progress_cells(problems: Sequence[Problem], standings: dict[str, Standing]) -> list[RenderableType]:
    theirs = [standings[problem.id] for problem in problems]
    solved = sum(standing.solved for standing in theirs)
    waiting = sum(not standing.open and not standing.solved for standing in theirs)
    words = f"{solved} of {len(problems)} solved"
    if waiting:
        words += f", {waiting} under review"
    if not new_console().color_system:
        return [words]  # rich would draw a bar with no track
    return [words, ProgressBar(total=len(problems), completed=solved, width=_BAR_WIDTH)]


def listing(sets: Sequence[ProblemSet], standings: dict[str, Standing]) -> RenderableType:
    return spaced(
        *(Group(progress_by_set([group], standings), _problem_table(group, standings)) for group in sets)
    )


def _problem_table(group: ProblemSet, standings: dict[str, Standing]) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True, style="dim")
    table.add_column(no_wrap=True, style="dim", justify="right")
    table.add_column(overflow="fold")
    for problem in group.problems:
        standing = standings[problem.id]
        margin, score = Text(" "), f"{problem.points:g}"
        if standing.status:
            margin, score = sign(standing.status), marks(standing.share * problem.points, problem.points)
        title = plain(" ".join(problem.title.split()))
        table.add_row(Text.assemble(margin, f" {problem.id}"), problem.kind, score, title)
    return indented(table)
