"""`grade validate`."""

import sys
from pathlib import Path

import click

from grader.authoring.findings import Finding
from grader.authoring.validation import bank_findings, select, validate
from grader.cli import options
from grader.cli.main import COMMANDS
from grader.errors import GraderError
from grader.kinds.base import Context
from grader.reports.plain_text import count, printable
from grader.reports.terminal.console import indented, plain, show, unbroken
from grader.reports.terminal.result_view import Message, quoted, signed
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
        if report.faults:
            status = Status.INCORRECT
        show(signed(status, plain(f"{problem.id}  ") + plain(", ".join(report.checked), "dim")))
        _show(report.findings)
        findings += report.findings
    faults = sum(finding.fault for finding in findings)
    counts = [_counted(faults, "fault"), _counted(len(findings) - faults, "warning")]
    show("", unbroken(f"{_counted(len(chosen), 'problem')} checked in {within}: {', '.join(counts)}."))
    sys.exit(1 if faults or (strict and findings) else 0)


def _counted(number: int, noun: str) -> str:
    return count(number, noun) if number else f"no {noun}s"


def _show(findings: list[Finding]) -> None:
    for finding in findings:
        # On one line, so that an editor can jump to the file and line that it starts with.
        show(unbroken(finding.text, "red" if finding.fault else "yellow"))
        if finding.detail:
            show(indented(quoted(Message(finding.detail)), 4))
