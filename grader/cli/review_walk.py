"""Review in the terminal: one distinct answer at a time, and a key for each."""

import sys

import click

from grader.batch.review.anonymous import without_names
from grader.batch.review.decisions import described
from grader.batch.review.desk import Desk, ReviewerMark
from grader.batch.review.queues import QueuedAnswer
from grader.batch.review.typed import read_score
from grader.batch.store import Decision
from grader.cli import options
from grader.errors import GraderError
from grader.reports.gradebook import Mark, number
from grader.reports.plain_text import count, marks, printable, shorten
from grader.reports.shell import command_line
from grader.reports.terminal.console import indented, plain, show, unbroken
from grader.reports.terminal.result_view import Message, markdown_view, quoted, result_view

_NEXT = 1
_BACK = -1


def walk(desk: Desk, hide_names: bool) -> None:
    start = desk.snapshot()
    queue = [
        (queues.column, group.items[0])
        for queues in start.queues.values()
        for group in queues.unsure(start.current, grouped=False)
        if group.is_open
    ]
    if queue:
        on_page = command_line("grade", "review", str(desk.folder), "--web")
        show(
            plain("To mark alike answers together, in the browser:", "dim"), unbroken(f"  {on_page}", "cyan")
        )
    at = 0
    asked = ""
    try:
        while at < len(queue):
            column, item = queue[at]
            mark = without_names(item).mark if hide_names else item.mark
            who = count(len(item.students), "student")
            if not hide_names:
                who += f": {shorten(', '.join(student.key for student in item.students), length=60)}"
            show("", plain(f"Answer {at + 1} of {len(queue)}, from {who}", "bold"))
            if (question := mark.question or column.question) != asked:
                asked = question
                show("", markdown_view(asked))
            _show_answer(desk, mark, column.title)
            standing = desk.snapshot().current.get(item.subject, [])
            for each in standing:
                show(plain(f"{described(each)}. {each.comment}", "bold"))
            desk.look_at(item)
            at = max(at + _decide(desk, item, standing), 0)
    except (EOFError, KeyboardInterrupt):
        click.echo()


def _show_answer(desk: Desk, mark: Mark, title: str) -> None:
    answer = mark.answer.strip("\n") or mark.source
    show("", plain("Handed in", "bold"), indented(quoted(Message(answer, "cyan"))))
    for document in mark.documents:
        show(unbroken(f"  {document.source} is at {desk.folder / document.copy}"))
    show("", result_view(mark.result, title), "")


def _decide(desk: Desk, item: QueuedAnswer, standing: list[Decision]) -> int:
    """Ask until there is a key that moves on, and say which way. Quitting raises EOFError."""
    most = item.mark.result.max_score
    scores = {"f": most, "h": most / 2, "z": 0.0}
    accept = comment = ""
    if (suggested := item.mark.result.suggested_score) is not None:
        scores["a"] = suggested
        accept = f"[a]ccept {number(suggested)}  "
    show(f"{accept}[f]ull  [h]alf  [z]ero  [s]core  [c]omment  [n]ext  [b]ack  [q]uit")
    while True:
        click.echo("> ", nl=False)
        key = _key()
        click.echo(printable(key))
        if key == "q":
            raise EOFError
        if key in ("n", "b"):
            return _NEXT if key == "n" else _BACK
        if key == "c":
            comment = input("Comment: ").strip()
        elif key == "s":
            try:
                scores[key] = read_score(input(f"Score out of {number(most)}: "), most)
            except GraderError as error:
                options.warn(str(error))
        if key in scores:
            desk.decide([item], ReviewerMark(scores[key], comment), seen=[each.id for each in standing])
            if desk.snapshot().has_conflict([item]):
                show("Someone has just given this another mark. Both are kept: decide again to settle it.")
                return 0
            click.echo(f"Marked {marks(scores[key], most)}.")
            return _NEXT


def _key() -> str:
    if sys.stdin.isatty():
        return click.getchar().lower()
    return input().strip().lower()  # from a pipe, a key to a line
