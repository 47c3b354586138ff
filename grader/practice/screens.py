"""What the terminal shows a student: questions, hints, progress and what to type next."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.progress_bar import ProgressBar
from rich.table import Column, Table
from rich.text import Text

from grader.kinds.base import Problem
from grader.practice.course import Course, ProblemSet, draws_solved, figure_of, summary
from grader.practice.self_check import WorkedAnswer
from grader.practice.standing import Standing
from grader.reports.plain_text import count, marks
from grader.reports.shell import command_line
from grader.reports.terminal.console import indented, new_console, plain, spaced, unbroken
from grader.reports.terminal.result_view import Message, markdown_view, quoted, section, sign

_BAR_WIDTH = 20


def question(course: Course, problem: Problem, whole: bool = True, draw: int = 0) -> RenderableType:
    """Unless `whole`, only the opening, for a problem whose parts are asked one by one."""
    title = plain(f"{problem.id}: {problem.title}", "bold")
    about = plain(
        ", ".join([problem.kind, count(problem.points, "point"), *course.record_of(problem)]), "dim"
    )
    asked = _asked(problem) if whole else markdown_view(problem.prompt)
    note = course.variant_note(problem, draw)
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


def rubric(comparison: WorkedAnswer) -> RenderableType:
    claims = "\n".join(f"- **{name}.** {claim}" for name, claim in comparison.claims)
    return section("Compare your answer with the rubric", claims)


def worked(comparison: WorkedAnswer) -> RenderableType:
    answers = [
        Group(
            plain(f"A worked answer to {name}" if name else "A worked answer", "bold"), quoted(Message(text))
        )
        for name, text in comparison.answers
    ]
    return spaced(*answers, section("Why", comparison.explanation))


def commands(*rows: tuple[str, str], flags: Sequence[str] = ()) -> RenderableType:
    """Commands to type next, each with what it does."""
    return _Commands({f"{command} {command_line(*flags)}".rstrip(): purpose for command, purpose in rows})


@dataclass
class _Commands:
    """Side by side, unless that leaves too little room. A command is never wrapped, so that it can be copied."""

    purposes: dict[str, str]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if max(map(cell_len, self.purposes)) <= options.max_width // 2:
            table = Table.grid(Column(style="cyan", no_wrap=True), Column(style="dim"), padding=(0, 2))
            for command, purpose in self.purposes.items():
                table.add_row(plain(f"  {command}"), purpose)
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
    solved = sum(standings[problem.id].solved for problem in problems)
    words = summary(problems, standings)
    if not problems or not new_console().color_system:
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
        if standing.look:
            margin, score = sign(standing.look), marks(standing.share * problem.points, problem.points)
        title = plain(" ".join(problem.title.split()))
        if problem.parameters and standing.passed:
            title.append(f"  {draws_solved(standing)}", "dim")
        table.add_row(Text.assemble(margin, f" {problem.id}"), problem.kind, score, title)
    return indented(table)
