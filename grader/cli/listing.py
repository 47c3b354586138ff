"""`grade list`."""

from pathlib import Path

import click
import msgspec

from grader.bank import load_bank
from grader.cli import options
from grader.errors import GraderError, SpecError
from grader.practice.course import Course


@click.command()
@click.argument("name", metavar="[SET]", required=False, shell_complete=options.complete_set)
@options.problems
@options.as_json
def command(name: str | None, problems: Path | None, as_json: bool) -> None:
    """List the problems, with your progress."""
    course = Course(load_bank(problems))
    sets = course.sets
    if name is not None:
        if not (chosen := course.set_named(name)):
            raise GraderError(f"There is no set {name}. The sets are: {', '.join(s.name for s in sets)}.")
        sets = [chosen]
    if as_json:
        listed = [problem for group in sets for problem in group.problems]
        rows = [{"id": p.id, "kind": p.kind, "title": p.title, "points": p.points} for p in listed]
        click.echo(msgspec.json.encode(rows))
    elif sets:
        from grader.practice import screens  # late, since --json needs no rich
        from grader.reports.terminal.console import show

        show(screens.listing(sets, course.standings()))
        options.warn(course.progress.trouble)
    if course.faults:
        raise SpecError(*course.faults)
