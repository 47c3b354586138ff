"""`grade gradebook DIR... --out term.csv`."""

from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

import click

from grader.batch.course.roster import read_roster
from grader.batch.course.term import add_up
from grader.batch.review.decisions import decided
from grader.batch.saving import set_aside
from grader.batch.store import finished_run
from grader.cli import options
from grader.errors import GraderError
from grader.reports import term_table
from grader.reports.gradebook import Gradebook, number
from grader.reports.names import listed
from grader.reports.plain_text import count, typed_number
from grader.reports.terminal.class_view import remarks_view
from grader.reports.terminal.console import show, unbroken

_HEAVIEST = 1e6


@click.command()
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The CSV to write."
)
@click.option(
    "--weight",
    "weights",
    multiple=True,
    metavar="NAME=N",
    help="What full marks in an assignment add to the total. Default: its out_of, else its points.",
)
@click.option(
    "--drop-lowest", type=click.IntRange(0), default=0, metavar="N", help="Leave out each student's N lowest."
)
@click.option("--keep", multiple=True, metavar="NAME", help="Never drop this assignment.")
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Who is who, where the assignments do not say.",
)
@click.option("--problems", hidden=True, expose_value=False)  # every command takes it; DIR has all this needs
def command(
    folders: tuple[Path, ...],
    out: Path,
    weights: tuple[str, ...],
    drop_lowest: int,
    keep: tuple[str, ...],
    roster: Path | None,
) -> None:
    """Add up the output folders of `grade batch` into a term's table.

    NAME is a DIR or an assignment's title, or a glob such as "week*". A student with an unsettled mark has no
    total.
    """
    if twice := [path for path, times in Counter(map(Path.resolve, folders)).items() if times > 1]:
        raise GraderError(f"{twice[0]} is given twice.")
    books = {folder: _read(folder) for folder in folders}
    parts = _parts(books, weights, keep)
    droppable = [part for part in parts if not part.kept]
    if drop_lowest > min(len(droppable), len(parts) - 1):
        raise GraderError(
            f"--drop-lowest {drop_lowest} is too many for {count(len(droppable), 'assignment')}."
        )
    table = add_up(parts, list(books.values()), read_roster(roster) if roster else [], drop_lowest)
    _write(out, "".join(term_table.table(table)))

    remarks = {"Assignments": [f"{part.heading}: weight {number(part.weight)}" for part in parts]}
    if names := [line.person.label for line in table.lines if line.is_open]:
        remarks["No total yet"] = [
            f"{count(len(names), 'student')}: {listed(names)}",
            "The `note` column says why.",
        ]
    show(remarks_view(remarks), "", unbroken(f"Wrote {out}: {count(len(table.lines), 'student')}."))


def _read(folder: Path) -> Gradebook:
    with finished_run(folder, options.warn) as (store, book):
        return decided(book, store.decisions())


def _parts(
    books: dict[Path, Gradebook], weights: tuple[str, ...], keep: tuple[str, ...]
) -> list[term_table.Part]:
    given: dict[Path, float] = {}
    for option in weights:
        name, _, weight = option.rpartition("=")
        given |= dict.fromkeys(_named(name, books) if name else [], _weight(weight, option))
    if weights and (rest := [str(folder) for folder in books if folder not in given]):
        raise GraderError(
            f"Give every assignment a --weight NAME=N, or none. These have none: {', '.join(rest)}."
        )
    kept = {folder for name in keep for folder in _named(name, books)}
    titles = Counter(
        [*(book.title for book in books.values()), *term_table.BEFORE_MARKS, *term_table.AFTER_MARKS]
    )
    parts = []
    for folder, book in books.items():
        heading = book.title if titles[book.title] == 1 else f"{book.title} ({folder})"
        out_of = book.out_of or book.points
        parts.append(term_table.Part(heading, out_of, given.get(folder, out_of), kept=folder in kept))
    return parts


def _named(name: str, books: dict[Path, Gradebook]) -> list[Path]:
    glob = name.strip().rstrip("/").casefold()
    found = []
    for folder, book in books.items():
        names = [each.casefold() for each in (str(folder), folder.name, book.title)]
        if glob in names or any(fnmatchcase(each, glob) for each in names):
            found.append(folder)
    if not found:
        raise GraderError(f"No assignment is called {name}. Use one of: {', '.join(map(str, books))}.")
    return found


def _weight(typed: str, option: str) -> float:
    weight = typed_number(typed.strip().removesuffix("%"))
    if weight is None or not 0 < weight <= _HEAVIEST:
        raise GraderError(f"--weight {option} needs a number above 0, as in --weight week1=20.")
    return weight


def _write(out: Path, text: str) -> None:
    """The earlier file may be a roster, or hold a teacher's own columns, so it is kept if it differs."""
    data = text.encode()
    out.parent.mkdir(parents=True, exist_ok=True)
    if out.is_file() and out.stat().st_size and out.read_bytes() != data:
        options.warn(f"The earlier {out} is kept as {out}{set_aside(out)}.")
    out.write_bytes(data)
