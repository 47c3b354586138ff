"""`grade export`: the bank in a form for someone else to run."""

from pathlib import Path

import click

from grader.bank import load_bank
from grader.cli import options
from grader.kinds.base import Context
from grader.reports.plain_text import count, printable


@click.group()
def command() -> None:
    """Write a Gradescope autograder, or a bank to hand out."""


@command.command()
@click.option(
    "--out",
    default="autograder.zip",
    show_default=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip to write.",
)
@click.option("--only", multiple=True, metavar="GLOB", help="The ids of the assignment. Default: all.")
@options.problems
@options.seed
def gradescope(out: Path, only: tuple[str, ...], problems: Path | None, seed: int) -> None:
    """Write an autograder zip for a Gradescope programming assignment."""
    from grader.batch.autograder import export
    from grader.batch.collect.catalogue import Catalogue

    bank = load_bank(problems)
    chosen = [bank.get(id, "", seed) for id in sorted(Catalogue(bank, only).wanted)]
    out.parent.mkdir(parents=True, exist_ok=True)
    export(chosen, seed, out)
    points = count(sum(problem.points for problem in chosen), "point")
    click.echo(
        f"Wrote {out}: {count(len(chosen), 'problem')}, {points}. It holds the keys, so keep it private."
    )
    click.echo("Upload it under Configure Autograder, and set the assignment's points to match.")
    if any(problem.needs_model for problem in chosen):
        click.echo("Text problems load a language model: give the container 3 GB of memory or more.")


@command.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@options.problems
@click.option("--study", is_flag=True, help="Hand out the hints and lessons too.")
@options.trust
def student(folder: Path, problems: Path | None, study: bool, trust: bool) -> None:
    """Write a bank to hand out: prompts, starters, visible checks and checks of form. It gives no marks."""
    from grader.authoring.handout.student_bank import export_student

    for note in export_student(load_bank(problems), folder, Context(trust), study):
        click.echo(printable(f"Note: {note}"))
    click.echo(printable(f"Wrote {folder / 'problems'}. Students run `grade` in {folder}."))
