"""`grade new KIND ID`."""

import os
from pathlib import Path

import click

from grader.authoring.existing_suite import ExistingSuite
from grader.authoring.scaffold import scaffold
from grader.cli import options
from grader.cli.main import COMMANDS
from grader.errors import GraderError
from grader.kinds import KINDS
from grader.reports.shell import command_line

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("kind", type=click.Choice(list(KINDS), case_sensitive=False))
@click.argument("id")
@click.option("--tests", type=_FILE, help="For code: a pytest or unittest file to start from.")
@click.option("--solution", type=_FILE, help="For code: a solution that passes those tests.")
@options.problems
def command(kind: str, id: str, tests: Path | None, solution: Path | None, problems: Path | None) -> None:
    """Write a working problem to edit, with its solutions. It never overwrites a file.

    An ID such as `week1/half-life` puts the spec in the folder of that set.
    """
    folder = problems or Path(os.environ.get("GRADE_PROBLEMS") or "problems")
    if Path(id).name in COMMANDS:
        raise GraderError(f"`grade {Path(id).name}` is a command. Choose another id.")
    suite = ExistingSuite(tests, solution) if tests and solution and kind == "code" else None
    if not suite and (tests or solution):
        raise GraderError("--tests and --solution go together, and only with `grade new code`.")
    written = scaffold(kind, Path(id), folder, suite)
    for file in written:
        click.echo(f"Wrote {file}")
    if suite:
        click.echo("Data files were not copied. Put any beside the spec, and list them under `files`.")
    bank = f" --problems {command_line(str(problems))}" if problems else ""
    click.echo(f"\nEdit them, then run `grade validate{bank}` and `grade show {Path(id).name}{bank}`.")
