"""`grade ID ANSWER`."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

import click
import msgspec

from grader.bank import Bank, load_bank
from grader.cli import options
from grader.errors import GraderError
from grader.kinds.base import MAX_ANSWER_BYTES, Answer, Problem
from grader.practice.answering import RecordingGrader, answer_from, explanation, names_a_file
from grader.practice.progress import Progress
from grader.reports.verdicts import scored
from grader.result import Result, Status

EXIT_CODES = {Status.CORRECT: 0, Status.ERROR: 2, Status.REVIEW: 3}


class _Command(click.Command):
    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["ANSWER...", "[OPTIONS]"]  # the id already stands in the place of a command's name


# -5 and -h are answers.
@click.command(
    cls=_Command, context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("id", shell_complete=options.complete_id)
@click.argument("words", nargs=-1, type=click.UNPROCESSED, shell_complete=options.complete_file)
@click.option("--watch", is_flag=True, help="Grade the file again each time it is saved, until Ctrl-C.")
@options.problems
@options.student
@options.seed
@options.trust
@options.as_json
def command(
    id: str,
    words: tuple[str, ...],
    watch: bool,
    problems: Path | None,
    student: str,
    seed: int,
    trust: bool,
    as_json: bool,
) -> None:
    """Grade one answer: a file, `-` for standard input, or the answer itself.

    Exits 0 for full marks, 1 for less, 3 if a person must decide, and 2 for a usage, spec or grader fault.
    """
    _refuse_unknown_options([id, *words])
    bank = load_bank(problems)
    problem = _problem(bank, id, student, seed)
    if watch:
        sys.exit(_watch(problem, " ".join(words), Progress(bank), trust, as_json))
    grader = RecordingGrader(Progress(bank), trust)
    answer = _answer(problem, words)
    if as_json:
        result = grader(problem, answer)
        click.echo(msgspec.json.encode(result))
    else:
        result = _graded_and_drawn(problem, answer, grader)
    sys.exit(EXIT_CODES.get(result.status, 1))


def _graded_and_drawn(problem: Problem, answer: Answer, grader: RecordingGrader) -> Result:
    from grader.practice.drawing import show_result  # late, since --json needs no rich
    from grader.reports.terminal.explanation import Explanation

    why = Explanation(explanation(problem))
    why.lay_out_ahead()
    result = grader(problem, answer)
    show_result(problem, result, why)
    if sys.stderr.isatty():  # a script has no progress to lose
        options.warn(grader.progress.trouble)
    return result


def _refuse_unknown_options(words: list[str]) -> None:
    """`--jsno` is a slip, though `--5` and `--x` could be answers."""
    for word in words:
        if re.match("--[A-Za-z]{2}", word):
            known = [name for option in command.params for name in option.opts if name.startswith("-")]
            raise click.NoSuchOption(word, possibilities=known)


def _problem(bank: Bank, id: str, student: str, seed: int) -> Problem:
    try:
        return bank.get(id, student, seed)
    except GraderError as error:
        from grader.cli.main import COMMANDS
        from grader.practice.course import Course

        raise Course(bank).explained(error, id, [*COMMANDS, "--help"]) from None


def _answer(problem: Problem, words: tuple[str, ...]) -> Answer:
    text = " ".join(words)
    if not words:
        raise GraderError(
            f"Give an answer or a file after the id. `grade show {problem.id}` has the question."
        )
    if text == "-":
        return Answer(sys.stdin.buffer.read(MAX_ANSWER_BYTES + 1))
    if len(words) > 1 and not names_a_file(text) and all(map(names_a_file, words)):
        raise GraderError("Give one file at a time. `grade batch` grades a folder.")
    if len(words) > 2 and problem.written_as != "prose" and _has_every_file(words):
        raise GraderError("Your shell turned * into the names of files. Put the answer in single quotes.")
    return answer_from(problem, text)


def _has_every_file(words: tuple[str, ...]) -> bool:
    from glob import glob

    names = glob("*")
    return any(len(name) > 1 and not name.isdigit() for name in names) and set(names) <= set(words)


def _watch(problem: Problem, name: str, progress: Progress, trust: bool, as_json: bool) -> int:
    """Returns the exit code of the last Result."""
    from grader.practice.watch import AnnouncingGrader, Watcher

    name = name or f"{problem.id}{problem.suffix}"
    if not os.path.isfile(name):
        raise GraderError(f"There is no file {name} to watch. `grade start {problem.id} FILE` writes one.")
    grader = RecordingGrader(progress, trust) if as_json else AnnouncingGrader(progress, trust)
    code = 1
    with suppress(KeyboardInterrupt):
        for result in Watcher(Path(name), problem, grader).results():
            code = EXIT_CODES.get(result.status, 1)
            if as_json:
                click.echo(msgspec.json.encode(result))
            else:
                _redraw(problem, result, name)
    return code


def _redraw(problem: Problem, result: Result, name: str) -> None:
    from grader.practice.drawing import show_result
    from grader.reports.terminal.console import plain, show

    click.clear()
    show_result(problem, result)
    # The verdict again, since a long Result pushes its first line out of a small window.
    verdict = f"Graded at {time.strftime('%X')}: {result.status}, {scored(result)}."
    show("", plain(verdict), plain(f"Save {name} to grade it again. Ctrl-C stops.", "dim"), "")
