"""Copies into a handout the images and files that a lesson or a question links to."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from grader.authoring.lint_markdown import address_of, tokens
from grader.bank import Bank
from grader.reports.lessons import is_local, local_path


def copy_linked(markdown: str, file: Path, bank: Bank, folder: Path) -> Iterator[str]:
    """`markdown` is from `file`. Gives a note for each link that cannot go out."""
    top = Path(os.path.abspath(bank.folder))
    for address in filter(None, map(address_of, tokens(markdown))):
        path = local_path(address, file.parent)
        if not is_local(address) or not path.is_file():
            continue
        if not path.is_relative_to(top) or not path.resolve().is_relative_to(top.resolve()):
            yield f"{file}: {address} is outside the bank, and was left out."
        elif any(path.samefile(spec) for spec in bank.files):
            continue  # the students' copy takes its place
        elif _decides_marks(path, top, bank):
            yield f"{file}: {address} is a test or a solution, and was left out."
        else:
            copy_file(path, folder / path.relative_to(top))


def copy_file(file: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(file, target)


def _decides_marks(path: Path, top: Path, bank: Bank) -> bool:
    if path.name == "conftest.py" or "solutions" in path.resolve().relative_to(top.resolve()).parts:
        return True
    return any(path.samefile(code.tests_file) for problem in bank for code in problem.programs())
