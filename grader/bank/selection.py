"""Which bank a command means, and which of its problems."""

import os
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from grader.bank.folder import Bank
from grader.errors import GraderError

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the built-in bank inside the package; a checkout has it beside the package.
BUILTIN = (_PACKAGE / "builtin" if (_PACKAGE / "builtin").is_dir() else _PACKAGE.parent) / "problems"


def load_bank(folder: str | Path | None = None) -> Bank:
    """The bank in `folder`; else in GRADE_PROBLEMS; else ./problems if it holds specs; else the built-in.

    Raises GraderError if a folder is named and holds no specs.
    """
    if folder := folder or os.environ.get("GRADE_PROBLEMS"):
        project = Bank(Path(folder, "problems"))
        bank = project if project.files else Bank(Path(folder))
        if not bank.files:
            cause = "holds no .yaml specs" if bank.folder.is_dir() else "is not a folder"
            raise GraderError(f"The bank {folder} {cause}.")
        return bank
    local = Bank(Path("problems"))
    return local if local.files else Bank(BUILTIN)


def matching(ids: Collection[str], globs: Iterable[str]) -> set[str]:
    """What `--only` picks, in any letter case. A glob may be several with commas between, and none means all.

    Raises GraderError for a glob that matches nothing.
    """
    wanted = set()
    for option in globs:
        for glob in map(str.strip, option.split(",")):
            found = {id for id in ids if fnmatchcase(id.casefold(), glob.casefold())}
            if not found:
                raise GraderError(f"--only {glob} matches no problem's id. `grade list` shows them all.")
            wanted |= found
    return wanted or set(ids)
