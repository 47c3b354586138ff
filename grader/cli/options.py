"""Options that several commands share."""

from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.bank import load_bank
from grader.errors import GraderError
from grader.reports.plain_text import printable

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

problems = click.option(
    "--problems",
    type=click.Path(file_okay=False, path_type=Path),
    help="The bank. Default: GRADE_PROBLEMS, else ./problems, else the built-in one.",
)
student = click.option("--student", default="", envvar="GRADE_STUDENT", help="Whose variant of a problem.")
seed = click.option("--seed", default=0, envvar="GRADE_SEED", help="Which draw of a problem's variants.")
kept_seed = click.option(
    "--seed", type=int, envvar="GRADE_SEED", help="Which draw of the variants. Default: as last time, else 0."
)
trust = click.option("--trust", is_flag=True, help="Run code even where this machine cannot confine it.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def course(command: Callable[..., None]) -> Callable[..., None]:
    """Takes --problems, --student and --seed, and passes the Course that they pick as the first argument."""

    @problems
    @student
    @seed
    @wraps(command)
    def with_course(problems: Path | None, student: str, seed: int, **others: Any) -> None:
        from grader.practice.course import Course  # late, since `grade ID` needs none

        command(Course(load_bank(problems), student, seed), **others)

    return with_course


def _complete(ctx: click.Context, param: object, typed: str, ids: bool, sets: bool) -> "list[CompletionItem]":
    from click.shell_completion import CompletionItem

    from grader.practice.course import Course

    try:
        course = Course(load_bank(ctx.params.get("problems")))
    except GraderError:
        return []
    names = {group.name: group.title() for group in course.sets if sets}
    names |= {problem.id: " ".join(problem.title.split()) for problem in course.problems if ids}
    matching = (name for name in names if name.casefold().startswith(typed.casefold()))
    return [CompletionItem(name, help=names[name]) for name in matching]


complete_id = partial(_complete, ids=True, sets=False)
complete_set = partial(_complete, ids=False, sets=True)
complete_file = click.Path().shell_complete
optional_id = click.argument("id", required=False, shell_complete=complete_id)
id_or_set = click.argument("id", required=False, shell_complete=partial(_complete, ids=True, sets=True))


def carried() -> list[str]:
    """The options given to this command that a suggested next command needs too."""
    ctx = click.get_current_context()
    given = [
        name
        for name in ("problems", "student", "seed")
        if ctx.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE
    ]
    return [word for name in given for word in (f"--{name}", str(ctx.params[name]))]


def warn(message: str) -> None:
    if message:
        click.echo(printable(f"grade: {message}"), err=True)
