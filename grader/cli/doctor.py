"""`grade doctor`."""

import os
import platform
import sys
from pathlib import Path

import click

from grader.bank import load_bank
from grader.cli import options
from grader.reports.terminal.console import plain, show, unbroken
from grader.reports.terminal.result_view import signed
from grader.result import Status
from grader.sandbox.isolation import levels, scratch

_MEANINGS = {
    levels.LANDLOCK: "Code reads only Python's libraries and writes only in its scratch folder. "
    "It has no network and cannot start or signal a process.",
    levels.SECCOMP: "Code can open no file at all, so it imports only the libraries loaded for it beforehand. "
    "It has no network and cannot start or signal a process.",
    levels.SANDBOX_EXEC: "macOS confines files, the network and processes.",
}
_WITHOUT = (
    "`grade ID FILE` will ask whether the file is your own; anything unattended needs --trust. "
    "To grade others' code, use Linux: WSL2 and Docker will do."
)


@click.command()
@options.problems
def command(problems: Path | None) -> None:
    """Say what this machine can confine and judge.

    Exits 1 if it cannot confine student code.
    """
    system = f"{platform.system()} {platform.release()}, {platform.machine()}"
    show(plain(f"Python {platform.python_version()} on {system}"))
    show(unbroken(f"Bank: {load_bank(problems).folder}"), "")
    in_use = [summary for summary in map(_try_level, levels.candidates()) if summary]
    if not in_use:
        _say(Status.INCORRECT, "no isolation", _WITHOUT)
    _report_on_written_answers()
    if not in_use:
        sys.exit(1)
    show("", plain(in_use[0]))


def _try_level(level: str) -> str:
    """Reports on a level. Returns how it would work, if it holds."""
    from grader.sandbox.host.process import LevelFailed, Process

    try:
        process = Process(level, 2**29, [], [])
    except LevelFailed as failure:
        _say(Status.INCORRECT, level, f"Not to be had: {failure}.")
        return ""
    process.close()
    _say(Status.CORRECT, level, f"Its canary held. {_MEANINGS[level]}")
    start = "forked from a warm server" if levels.can_fork() else "started afresh, which is slower"
    how = "by looking 20 times a second" if process.scratch else "by the kernel, as a private tmpfs"
    cap = f"Its scratch folder is held to {scratch.MAX_BYTES // 10**6} MB {how}."
    return f"In use: {level}\nEach answer's process is {start}. {cap}"


def _report_on_written_answers() -> None:
    from grader.prose.model import NAME, prepared_folder, why_it_cannot_run

    if os.environ.get("GRADE_JUDGE_URL"):
        _say(Status.REVIEW, "written answers", "They are sent to GRADE_JUDGE_URL, which was not tried.")
    elif reason := why_it_cannot_run():
        _say(Status.REVIEW, "written answers", f"They go to `review`. {reason}")
    elif (folder := prepared_folder(os.environ.get("GRADE_MODEL_DIR", ""))).is_dir():
        _say(Status.CORRECT, "written answers", f"The language model is ready in {folder}.")
    else:
        _say(Status.REVIEW, "written answers", f"The first one will fetch and prepare the model {NAME}.")


def _say(status: Status, name: str, text: str) -> None:
    show(signed(status, plain(f"{name}\n{text}")))
