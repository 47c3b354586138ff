"""`grade validate`."""

import sys
import textwrap
from pathlib import Path

import click

from grader.authoring.findings import Finding
from grader.authoring.validation import bank_findings, select, validate
from grader.cli import options
from grader.cli.main import COMMANDS
from grader.errors import GraderError
from grader.kinds.base import Context
from grader.reports.terminal import mark, paint
from grader.reports.text import printable
from grader.result import Status


@click.command()
@click.argument("target", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@options.problems
@click.option("--only", multiple=True, metavar="GLOB", help="Check only the problems whose ids match.")
@click.option("--mutate/--no-mutate", default=True, help="Whether to try small changes to reference code.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@options.trust
def command(
    target: Path | None, problems: Path | None, only: tuple[str, ...], mutate: bool, strict: bool, trust: bool
) -> None:
    """Check that each problem grades as meant.

    DIR is a bank, the folder that holds problems/, one set or one spec. Exits 1 if there is a fault, else 0.
    """
    try:
        bank, within = select(target, problems)
        chosen, findings = bank_findings(bank, within, only, reserved=COMMANDS)
    except GraderError as error:
        sys.exit(printable(f"grade: {error}"))
    _show(findings)
    for problem in chosen:
        report = validate(bank, problem, Context(trust), mutate)
        status = Status.REVIEW if report.findings else Status.CORRECT
        click.echo(f"{mark(Status.INCORRECT if report.faults else status)} {problem.id}  ", nl=False)
        click.echo(paint(", ".join(report.checked), dim=True))
        _show(report.findings)
        findings += report.findings
    faults = sum(finding.fault for finding in findings)
    counts = [_counted(faults, "fault"), _counted(len(findings) - faults, "warning")]
    click.echo(printable(f"\n{_counted(len(chosen), 'problem')} checked in {within}: {', '.join(counts)}."))
    sys.exit(1 if faults or (strict and findings) else 0)


def _counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"


def _show(findings: list[Finding]) -> None:
    for finding in findings:
        click.echo(paint(printable(finding.text), "red" if finding.fault else "yellow"))
        if finding.detail:
            click.echo(textwrap.indent(printable(finding.detail), "    | ", lambda _: True))
