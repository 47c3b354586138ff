"""`grade export student DIR`."""

from pathlib import Path

import click

from grader.bank import load_bank
from grader.cli import options
from grader.kinds.base import Context
from grader.reports.plain_text import printable


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@options.problems
@click.option("--study", is_flag=True, help="Hand out the hints and lessons too.")
@options.trust
def command(folder: Path, problems: Path | None, study: bool, trust: bool) -> None:
    """Write a bank to hand out: prompts, starters, visible checks and checks of form. It gives no marks."""
    from grader.authoring.handout.student_bank import export_student

    for note in export_student(load_bank(problems), folder, Context(trust), study):
        click.echo(printable(f"Note: {note}"))
    click.echo(printable(f"Wrote {folder / 'problems'}. Students run `grade` in {folder}."))
