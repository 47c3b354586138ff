"""A class, drawn: how far its grading has come, and how it did."""

import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from grader.reports.overview import Overview
from grader.reports.terminal.console import indented, new_console, plain, spaced, unbroken
from grader.reports.terminal.result_view import colour, result_view

_SECONDS_BETWEEN_FRAMES = 0.1
_SECONDS_BETWEEN_LOG_LINES = 15

OnProgress = Callable[[int, int], None]  # given how many answers are graded, and of how many


def class_view(overview: Overview) -> RenderableType:
    """The table of problems, after each Result if the class is one student."""
    book = overview.book
    results = []
    if len(book.rows) == 1:
        for column, mark in zip(book.columns, book.rows[0].marks, strict=True):
            results.append(result_view(mark.result, column.title))
    heading = Text.assemble(plain(book.title, "bold"), f": {overview.headline()}")
    return spaced(*results, heading, indented(_table(*overview.table())))


def _table(headings: list[str], *rows: list[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0, header_style="none", border_style="dim")
    problem, mean, *statuses = headings
    table.add_column(problem, no_wrap=True)
    table.add_column(f" {mean}", justify="right", style="bold", no_wrap=True)
    for status in statuses:
        table.add_column(Text(status, colour(status)), justify="right")
    for row in rows:
        table.add_row(*row)
    return table


def remarks_view(remarks: Mapping[str, list[str]]) -> RenderableType:
    """Each heading that has any lines, above them."""
    sections = []
    for heading, lines in remarks.items():
        if lines:
            sections.append(Group(plain(heading, "bold"), *map(_item, lines)))
    return spaced(*sections)


def _item(line: str) -> Text:
    """Not wrapped, since it may hold a file's name or a command to copy."""
    return unbroken(f"  {line}")


@contextmanager
def grading_progress() -> Iterator[OnProgress]:
    """A bar in a terminal; in a log, a line now and then."""
    if not sys.stderr.isatty():
        yield _at_most_every(_SECONDS_BETWEEN_LOG_LINES, _log)
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    # Without `auto_refresh` there is no thread, which would make it unsafe to fork the workers.
    bar = Progress(
        *("Grading", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()),
        console=new_console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task("", visible=False)

    def draw(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total, visible=True, refresh=True)

    with bar:
        yield _at_most_every(_SECONDS_BETWEEN_FRAMES, draw)


def _log(done: int, total: int) -> None:
    print(f"Graded {done:,} of {total:,}.", file=sys.stderr, flush=True)


def _at_most_every(seconds: float, tell: OnProgress) -> OnProgress:
    last = time.monotonic()

    def on_progress(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last > seconds:
            last = time.monotonic()
            tell(done, total)

    return on_progress
