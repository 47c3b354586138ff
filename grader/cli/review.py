"""`grade review DIR`."""

import getpass
import signal
from contextlib import suppress
from pathlib import Path

import click

from grader.batch.publish import publish
from grader.batch.review.decisions import EVERYONE, described
from grader.batch.review.desk import Desk
from grader.cli import options
from grader.reports.plain_text import count, marks, printable
from grader.reports.shell import command_line
from grader.reports.terminal.class_view import remarks_view
from grader.reports.terminal.console import show
from grader.result import Status


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--web", is_flag=True, help="Review in the browser, where alike answers are marked together.")
@click.option("--port", type=click.IntRange(0, 65535), help="For the page. Default: any free port.")
@click.option("--browser/--no-browser", default=None, help="Open the page, or only print its address.")
@click.option(
    "--reviewer", metavar="NAME", envvar="GRADE_REVIEWER", help="Who is deciding. Default: your login name."
)
@click.option("--hide-names", is_flag=True, help="Do not show whose answer it is.")
@click.option(
    "--sample",
    type=click.IntRange(1),
    default=20,
    show_default=True,
    metavar="N",
    help="How many automatic marks of each problem the page offers for checking.",
)
@click.option("--set", "override", nargs=3, metavar="STUDENT ID SCORE", help="Override any one mark.")
@click.option("--comment", default="", help="What to tell the student, with --set.")
@click.option("--unset", nargs=2, metavar="STUDENT ID", help="Take back the decision on one mark.")
@click.option(
    "--merge",
    multiple=True,
    metavar="COPY",
    type=click.Path(exists=True, path_type=Path),
    help="Take in the decisions made on a copy of DIR, or of its store.sqlite.",
)
@click.option(
    "--problems",
    type=click.Path(file_okay=False, path_type=Path),
    help="The bank that graded examples go into. Default: the one that was graded with.",
)
def command(
    folder: Path,
    web: bool,
    port: int | None,
    browser: bool | None,
    reviewer: str | None,
    hide_names: bool,
    sample: int,
    override: tuple[str, str, str] | None,
    comment: str,
    unset: tuple[str, str] | None,
    merge: tuple[Path, ...],
    problems: Path | None,
) -> None:
    """Decide the answers that a batch was unsure of.

    DIR is the batch's --out. Identical answers are shown once. A decision is stored at once, goes into every
    report, and holds for as long as the answer stays the same.
    """
    on_page = web or port is not None or browser is not None
    if comment and not override:
        raise click.UsageError("--comment goes with --set.")
    if [on_page, bool(override), bool(unset), bool(merge)].count(True) > 1:
        raise click.UsageError("Give one of --web, --set, --unset and --merge at a time.")
    desk = Desk(folder, printable(reviewer or _login()), options.warn)
    if override:
        _override(desk, *override, comment)
    elif unset:
        _unset(desk, *unset)
    elif merge:
        _merge(desk, merge)
    elif on_page:
        from grader.web.review.review_server import ReviewServer
        from grader.web.review.view import Settings

        server = ReviewServer(desk, Settings(hide_names, sample, problems), port)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the reports are still written
        click.echo(
            f"Open {server.address}\nKeep that address to yourself: it can change marks. Ctrl-C stops."
        )
        server.run(browser is not False, options.warn)
    else:
        from grader.cli.review_walk import walk

        walk(desk, hide_names)

    with desk.opened() as (store, book):
        store.save_place(desk.reviewer)
        published = publish(book, store)
    if remarks := remarks_view(published.remarks):
        show(remarks)
    left = published.overview.statuses[Status.REVIEW]
    click.echo(f"The reports in {folder} are up to date. Under review: {count(left, 'answer')}.")


def _login() -> str:
    with suppress(KeyError, OSError):  # a container's user may have no name
        return getpass.getuser()
    return "a reviewer"


def _override(desk: Desk, who: str, id: str, typed: str, comment: str) -> None:
    item, ruling, replaced = desk.override(who, id, typed, comment)
    result = item.mark.result
    lines = [f"{item.only_for} now has {marks(ruling.score, result.max_score)} for {result.problem}."]
    lines += [f"That replaces {described(each)}." for each in replaced]
    click.echo(printable("\n".join(lines)))


def _unset(desk: Desk, who: str, id: str) -> None:
    taken = desk.take_back(who, id)
    if taken.student == EVERYONE:
        click.echo("Took back the decision, for everyone who gave that answer.")
    else:
        click.echo(printable(f"Took back the mark set for {taken.student}."))


def _merge(desk: Desk, copies: tuple[Path, ...]) -> None:
    for other in copies:
        new = desk.merge(other)
        click.echo(printable(f"Took in {count(len(new), 'decision')} from {other}."))
    now = desk.snapshot()
    groups = [group for queues in now.queues.values() for group in queues.unsure(now.current, grouped=False)]
    conflicts = [group.decisions for group in groups if group.in_conflict]
    if conflicts:
        settle = command_line("grade", "review", str(desk.folder))
        click.echo(f"{count(len(conflicts), 'conflict')}, to settle with: {settle}")
    for decisions in conflicts:
        sides = "; ".join(map(described, decisions))
        click.echo(printable(f"  {decisions[0].problem}: {sides}"))
