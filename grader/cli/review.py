"""`grade review DIR`."""

import sys
from pathlib import Path

import click

from grader.batch.publish import publish
from grader.batch.review import decisions
from grader.batch.store import NAME, Store, open_store
from grader.cli import options
from grader.errors import GraderError
from grader.reports.gradebook import Gradebook, Mark, number
from grader.reports.plain_text import count, marks, printable, shorten
from grader.reports.terminal.class_view import remarks_view
from grader.reports.terminal.console import indented, plain, show
from grader.reports.terminal.result_view import Message, markdown_view, quoted, result_view
from grader.result import Status


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--set", "override", nargs=3, metavar="STUDENT ID SCORE", help="Override any one mark.")
@click.option("--comment", default="", help="What to tell the student, with --set.")
@click.option("--unset", nargs=2, metavar="STUDENT ID", help="Take back the decision on one mark.")
@click.option("--problems", hidden=True, expose_value=False)  # every command takes it; DIR has all this needs
def command(
    folder: Path, override: tuple[str, str, str] | None, comment: str, unset: tuple[str, str] | None
) -> None:
    """Decide the answers that `grade batch --out DIR` was unsure of, a key for each.

    Identical answers are shown once. A decision is stored at once, goes into every report, and holds for as
    long as the answer stays the same.
    """
    if comment and not override:
        raise click.UsageError("--comment goes with --set.")
    nothing = GraderError(f"{folder} holds no finished run. Start with: grade batch FOLDER --out {folder}")
    if not (folder / NAME).is_file():
        raise nothing
    with open_store(folder, options.warn) as store:
        if (book := store.gradebook()) is None:
            raise nothing
        if override:
            _override(store, book, *override, comment)
        elif unset:
            _unset(store, book, *unset)
        else:
            _walk(store, decisions.decided(book, store.decisions()))
        published = publish(book, store)
    if remarks := remarks_view(published.remarks):
        show(remarks)
    left = published.overview.statuses[Status.REVIEW]
    click.echo(f"The reports in {folder} are up to date. Under review: {count(left, 'answer')}.")


def _override(store: Store, book: Gradebook, who: str, id: str, typed: str, comment: str) -> None:
    student, mark = decisions.find(book, who, id)
    score = decisions.read_score(typed, mark.result.max_score)
    decisions.decide(store, mark, score, comment, student)
    click.echo(
        printable(f"{student} now has {marks(score, mark.result.max_score)} for {mark.result.problem}.")
    )


def _unset(store: Store, book: Gradebook, who: str, id: str) -> None:
    taken = decisions.take_back(store, book, who, id)
    if taken.student == decisions.EVERYONE:
        click.echo("Took back the decision, for everyone who gave that answer.")
    else:
        click.echo(printable(f"Took back the mark set for {taken.student}."))


def _walk(store: Store, book: Gradebook) -> None:
    queue = decisions.unsure(book)
    titles = {column.id: column.title for column in book.columns}
    at, asked = 0, ""
    try:
        while at < len(queue):
            mark, students = queue[at]
            who = f"{count(len(students), 'student')}: {shorten(', '.join(students), length=60)}"
            show("", plain(f"Answer {at + 1} of {len(queue)}, from {who}", "bold"))
            if mark.question != asked:
                asked = mark.question
                show("", markdown_view(asked))
            answer = quoted(Message(mark.answer or mark.source, "cyan"))
            show("", indented(answer), "", result_view(mark.result, titles[mark.result.problem]), "")
            at = max(at + _decide(store, mark), 0)
    except (EOFError, KeyboardInterrupt):
        click.echo()


def _decide(store: Store, mark: Mark) -> int:
    """Ask until there is a key that moves on, and say which way. Quitting raises EOFError."""
    most = mark.result.max_score
    scores = {"f": most, "h": most / 2, "z": 0.0}
    accept = comment = ""
    if (suggested := mark.result.suggested_score) is not None:
        scores["a"] = suggested
        accept = f"[a]ccept {number(suggested)}  "
    while True:
        click.echo(f"{accept}[f]ull  [h]alf  [z]ero  [s]core  [c]omment  [n]ext  [b]ack  [q]uit ", nl=False)
        key = _key()
        click.echo(printable(key))
        if key == "q":
            raise EOFError
        if key in ("n", "b"):
            return 1 if key == "n" else -1
        if key == "c":
            comment = input("Comment: ").strip()
        elif key == "s":
            try:
                scores[key] = decisions.read_score(input(f"Score out of {number(most)}: "), most)
            except GraderError as error:
                options.warn(str(error))
        if key in scores:
            decisions.decide(store, mark, scores[key], comment)
            click.echo(f"Marked {marks(scores[key], most)}.")
            return 1


def _key() -> str:
    if sys.stdin.isatty():
        return click.getchar().lower()
    return input().strip().lower()  # from a pipe, a key to a line
