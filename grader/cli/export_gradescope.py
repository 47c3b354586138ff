"""`grade export gradescope`."""

from pathlib import Path

import click

from grader.bank import load_bank
from grader.cli import options
from grader.reports.plain_text import count


@click.command()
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
def command(out: Path, only: tuple[str, ...], problems: Path | None, seed: int) -> None:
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
