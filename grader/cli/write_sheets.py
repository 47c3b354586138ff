"""`grade sheets ASSIGNMENT --out DIR`."""

from pathlib import Path

import click

from grader.bank import load_bank
from grader.batch.course.assignment import read_assignment
from grader.batch.course.people import distinct_keys
from grader.batch.course.sheets import draw_sheets, record_file, save_record
from grader.cli import options
from grader.errors import GraderError
from grader.reports.feedback import file_stems
from grader.reports.files.tables import as_csv, cell
from grader.reports.plain_text import count
from grader.reports.terminal.console import show, unbroken
from grader.web.question_sheet import sheet_page


@click.command()
@click.argument("file", metavar="ASSIGNMENT", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the sheets go.",
)
@options.problems
def command(file: Path, out: Path, problems: Path | None) -> None:
    """Write a sheet of questions for each student on a roster.

    Who was given which variant is recorded beside ASSIGNMENT, and `grade batch --assignment` marks by that.
    """
    bank = load_bank(problems)
    assignment = read_assignment(file, bank)
    if not assignment.roster:
        raise GraderError(f"{file} has no roster to write sheets for. Add one, as `roster: roster.csv`.")
    record, drawn = draw_sheets(assignment, bank)
    out.mkdir(parents=True, exist_ok=True)
    save_record(assignment, record)  # first, so that no sheet exists without it

    people = assignment.roster
    stems = file_stems(distinct_keys(people))
    index = [["name", "email", "login", "sheet"]]
    for person, own, stem in zip(people, drawn, stems, strict=True):
        page = out / f"{stem}.html"
        page.write_text(sheet_page(assignment.title, person.label, own), "utf-8")
        index.append([*map(cell, (person.name, person.email, person.login, page.name))])
    (out / "sheets.csv").write_text("".join(as_csv(index)), "utf-8", newline="")

    lines = [
        f"Wrote {count(len(people), 'sheet')} to {out}. sheets.csv says whose each one is.",
        f"Keep {record_file(assignment)} beside {file.name}: it says who was asked what.",
    ]
    if any(len(draws) > 1 for sheet in record.sheets for draws in sheet.draws.values()):
        lines.append(
            "Some questions differ from those on earlier sheets, so wrong answers to them may go to review. "
            "If those sheets were never handed out, delete that file and write these again."
        )
    show(*map(unbroken, lines))
