"""The part of a bank that some problems need, for a machine that does not share this disk."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from grader.kinds.base import Context, Problem


class Bundle(NamedTuple):
    """Files keep their places around the bank, so that a path such as ../data/cases.csv still leads there."""

    bank: str  # the bank's folder, among the paths of `files`
    files: dict[str, bytes | None]  # by relative path; None for a folder
    modules: dict[str, bytes]  # helpers from elsewhere on Python's path, by their path from there

    def laid_out(self, files: str, modules: str) -> dict[str, bytes | None]:
        """Everything, under these two folders."""
        paths = {f"{files}/{name}": data for name, data in self.files.items()}
        return paths | {f"{modules}/{name}": data for name, data in self.modules.items()}


def bundle(problems: Iterable[Problem], bank: Path, context: Context) -> Bundle:
    """Runs each problem's tests to see what they read."""
    needed = {path for problem in problems for path in _needed(problem, context)}
    bank = Path(os.path.abspath(bank))
    folders = (Path(os.path.abspath(folder)) for folder in sys.path)
    importable = [folder for folder in folders if not bank.is_relative_to(folder)]
    modules = {}
    for path in sorted(needed):
        home = next((folder for folder in importable if path.is_relative_to(folder)), None)
        if home and not path.is_relative_to(bank):
            needed.remove(path)
            if path.is_file():
                modules[path.relative_to(home).as_posix()] = path.read_bytes()
    needed = {path for path in needed if not bank.is_relative_to(path)}
    top = os.path.commonpath([bank, *needed])
    files = {
        path.relative_to(top).as_posix(): path.read_bytes() if path.is_file() else None
        for path in sorted(needed)
    }
    return Bundle(bank.relative_to(top).as_posix(), files, modules)


def _needed(problem: Problem, context: Context) -> list[Path]:
    paths = problem.files()
    for program in problem.programs():
        paths += program.files_read(context)
    if problem.figure:
        paths.append(problem.origin.file.parent / problem.figure)
    return [Path(os.path.abspath(path)) for path in paths]
