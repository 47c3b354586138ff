"""`grade batch FOLDER --out DIR`."""

import gc
import os
import signal
import sys
import time
from pathlib import Path
from typing import Any

import click

from grader.bank import load_bank
from grader.batch.course.assignment import read_assignment
from grader.batch.publish import publish, record
from grader.batch.run.class_run import Batch, Options
from grader.batch.store import open_store
from grader.cli import options
from grader.reports.files import moodle_worksheet
from grader.reports.overview import Overview
from grader.reports.plain_text import count, marks
from grader.reports.shell import command_line
from grader.reports.terminal.class_view import class_view, grading_progress, remarks_view
from grader.reports.terminal.console import show, spaced, unbroken
from grader.result import Status

_STUDENTS_NAMED = 10  # of those who are below --fail-under


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the results and reports go.",
)
@click.option(
    "--assignment",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The assignment's YAML file: its problems, roster, deadline and late rule.",
)
@click.option("--only", multiple=True, metavar="GLOB", help='The ids of the assignment, such as "ch11-A*".')
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="Processes. Default: one a core.")
@click.option("--scheduler", default="", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option("--student", default="", metavar="NAME", help="FOLDER is this one student's work.")
@click.option(
    "--fail-under", type=click.FloatRange(0, 100), metavar="PERCENT", help="Exit 1 if a total is below this."
)
@click.option("--title", help="The assignment's name in the reports. Default: the folder's.")
@click.option(
    "--worksheet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Moodle's grading worksheet, to fill in as moodle.csv.",
)
@click.option(
    "--out-of",
    type=click.FloatRange(0, 1_000_000, min_open=True),
    metavar="POINTS",
    help="Put points out of this in canvas.csv. Default: percentages.",
)
@click.option("--regrade", is_flag=True, help="Grade everything again. People's decisions are kept.")
@click.option(
    "--same-assignment", is_flag=True, help="Replace the gradebook in DIR, though it looks like another's."
)
@options.problems
@options.kept_seed
@options.trust
def command(
    folder: Path,
    out: Path,
    fail_under: float | None,
    assignment: Path | None,
    worksheet: Path | None,
    problems: Path | None,
    **how: Any,
) -> None:
    """Grade a class, from folders or a platform's download.

    FOLDER, which may be a zip, holds <student>/<id>.<ext> and <student>/answers.yaml. Run it again to carry
    on after an interruption, or to grade what has changed.

    Exits 0 when every answer has a verdict, whatever the marks, and 2 for a usage, spec or grader fault.
    With --fail-under it exits 1 for a total below it, and 3 if that hangs on an answer under review.
    """
    started = time.perf_counter()
    gc.disable()  # nearly all that is built here lives to the end
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    bank = load_bank(problems)
    if assignment:
        how["assignment"] = read_assignment(assignment, bank)
    elif fail_under is not None:  # or leaving a problem out would raise the total
        how["only"] = how["only"] or ("*",)
    if worksheet:
        how["worksheet"] = moodle_worksheet.read_worksheet(worksheet)
    try:
        batch = Batch(folder, out, bank, Options(**how))
        with open_store(out, options.warn) as store:
            with grading_progress() as on_progress:
                book = batch.run(store, on_progress)
            published = publish(record(book, store), store)
    except KeyboardInterrupt:
        options.warn("Stopped. What was graded is stored, and the same command carries on.")
        sys.exit(130)
    _report(published.overview, published.remarks, out)
    took = f"{batch.graded:,} graded and {batch.reused:,} unchanged, in {time.perf_counter() - started:.1f} s"
    show("", unbroken(f"Distinct answers: {took}.\nStart with {out / 'report.html'}."))
    if step := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(step, "ab") as file:
            file.write((out / "summary.md").read_bytes())
    sys.exit(_exit_code(published.overview, fail_under))


def _report(overview: Overview, remarks: dict[str, list[str]], out: Path) -> None:
    sections = {"Not graded": overview.not_graded(), **remarks}
    sections["Errors"] = overview.errors()
    if waiting := overview.statuses[Status.REVIEW]:
        review = command_line("grade", "review", str(out))
        sections["Under review"] = [f"{count(waiting, 'answer')}. Decide with: {review}"]
    show(spaced(class_view(overview), remarks_view(sections)))


def _exit_code(overview: Overview, fail_under: float | None) -> int:
    if overview.statuses[Status.ERROR]:
        return 2
    book = overview.book
    needed = round((fail_under or 0) / 100 * book.points, 4)
    short = [row for row in book.rows if row.certain < needed]
    failed = [row for row in short if row.at_best < needed]
    for row in (failed or short)[:_STUDENTS_NAMED]:
        state = "is below" if failed else "needs a review to reach"
        options.warn(f"{row.student.key}: {marks(row.certain, book.points)} {state} {fail_under:g}%.")
    if failed:
        return 1
    return 3 if short else 0
