"""Gives a student a copy of a code problem's `files`."""

import os
import shutil
from pathlib import Path

from grader.errors import GraderError
from grader.kinds.base import Problem


def copy_supplied(problem: Problem, folder: Path) -> int:
    """So that the student can run the answer too. Returns how many were not there already."""
    supplied = (each for program in problem.programs() for each in program.supplied_files.items())
    missing = {folder / name: file for name, file in supplied if not os.path.lexists(folder / name)}
    for target, file in missing.items():
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
        except OSError as error:
            raise GraderError(f"Cannot write {target}: {error.strerror}.") from error
    return len(missing)
