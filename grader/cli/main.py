"""Picks the command. Anything that is not a command's name is a problem's id."""

import codecs
import io
import sys
from importlib import import_module
from typing import Any

import click

from grader.errors import GraderError
from grader.reports.plain_text import printable
from grader.reports.terminal.ascii_spelling import spell_out

# command -> the module in this package whose `command` it is, imported only when it runs
COMMANDS = {
    "list": "listing",
    "show": "show",
    "start": "start",
    "hint": "hint",
    "practice": "practice",
    "serve": "serve",
    "batch": "batch",
    "review": "review",
    "sheets": "write_sheets",
    "gradebook": "term_gradebook",
    "new": "new",
    "validate": "validate",
    "schema": "schema",
    "export": "export",
    "doctor": "doctor",
}
_TAKES_A_VALUE = ("--problems", "--student", "--seed")


def _tolerate_any_encoding() -> None:
    """A console that is not UTF-8 must not stop a mark."""
    codecs.register_error("spell_out", spell_out)
    errors_of = {sys.stdin: "surrogateescape", sys.stdout: "spell_out", sys.stderr: "spell_out"}
    for stream, errors in errors_of.items():
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _first_argument(args: list[str]) -> int | None:
    """The place of the first word that is neither a long option nor an option's value."""
    before = ""
    for place, word in enumerate(args):
        if not word.startswith("--") and before not in _TAKES_A_VALUE:
            return place
        before = word
    return None


class _Grade(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        _tolerate_any_encoding()
        # On Windows click would match `ch11-A*`, or an answer's `2*x`, against the folder's files.
        return super().main(*args, windows_expand_args=False, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        module = COMMANDS.get(cmd_name, "answer") if cmd_name else "status"
        command: click.Command = import_module(f"grader.cli.{module}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Put the command first, so that its options may stand on either side of it."""
        place = _first_argument(args)
        if place is not None and args[place] in COMMANDS:
            args.insert(0, args.pop(place))
        elif place is not None and args[place] != "-h":
            args.insert(0, "ID")
        elif not ctx.resilient_parsing and not {"--help", "-h", "--version"} & set(args):
            args.insert(0, "")
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        from grader.cli.options import complete_id

        return super().shell_complete(ctx, incomplete) + complete_id(ctx, None, incomplete)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (GraderError, OSError) as error:
            if isinstance(error, BrokenPipeError):
                raise  # click ends quietly when a pager is closed
            click.echo(printable(f"grade: {error}"), err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo(err=True)
            ctx.exit(130)  # click would exit 1, which says that marks were lost


@click.group(
    cls=_Grade,
    subcommand_metavar="ID ANSWER... | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="eigengrade")
def cli() -> None:
    """Grade an answer with `grade ID ANSWER`, where ANSWER is a file, `-` or the answer itself.

    `grade ID --help` lists its options. Bare `grade` says where you are and what to do next.

    \b
    To complete commands and ids with Tab, add a line to your shell's start-up file:
      bash  eval "$(_GRADE_COMPLETE=bash_source grade)"
      zsh   eval "$(_GRADE_COMPLETE=zsh_source grade)"
      fish  _GRADE_COMPLETE=fish_source grade | source
    """
