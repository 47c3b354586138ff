"""Which of the student's other files go into the sandbox with an answer: those that its code names.

A file that is left out is simply not there, so code that needs it goes to a person.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from grader.kinds.base import MAX_ANSWER_BYTES

if TYPE_CHECKING:
    from grader.kinds.code import Code

MAX_FILES = 2000
MAX_BYTES = 100_000_000
_MAX_LOOKED_AT = 500  # scripts that are opened to see whether a folder is a class's

_CODE = ".py", ".ipynb"
_TABLES = ".csv", ".tsv", ".npy", ".npz"
_CLUTTER = {"__pycache__", "node_modules", "site-packages", "venv"}
_IMPORT_LINE = re.compile(r"\b(?:import|from) ([^\n#\"\\]{1,300})")
_FOLDER_NAME = re.compile(r"""(?<=["'/])[\w -]{1,100}(?=["'/\\])""")
_ANY_WITH_SUFFIX = re.compile(r"""[*}"'](\.\w{1,10})\\?["']""")  # as in "*.csv" or f"{name}.csv"

Reader = Callable[[], bytes | None]  # None for a file that cannot be read
Files = Iterable[tuple[str, Reader]]  # by path from the answer's folder


def named_files(source: bytes, names: Iterable[str], files_under: Callable[[str], Files]) -> dict[str, bytes]:
    """Of the `names` in the answer's folder, those that it names, or that a module which it takes does."""
    left = set(names)
    taken: dict[str, bytes] = {}
    size = 0
    texts = [source] if left else []
    while texts:
        wanted = _named(texts.pop().decode(errors="replace"), left)
        left.difference_update(wanted)
        for path, read in (file for name in wanted for file in files_under(name)):
            if (data := read()) is None:
                continue
            size += len(data)
            if size > MAX_BYTES or len(taken) >= MAX_FILES:
                return {}  # with a part of them, code that lists a folder would go wrong with no error
            taken[path] = data
            if path.endswith(".py"):
                texts.append(data)
    return taken


def _named(text: str, names: set[str]) -> list[str]:
    imported = set(re.findall(r"\w+", " ".join(_IMPORT_LINE.findall(text))))
    quoted = set(_FOLDER_NAME.findall(text))
    suffixes = set(_ANY_WITH_SUFFIX.findall(text)) - set(_CODE)
    found = []
    for name in sorted(names):
        stem, suffix = os.path.splitext(name)
        is_imported = suffix in ("", ".py") and (stem in imported or stem in quoted)
        if is_imported or suffix in suffixes or (suffix and name in text):
            found.append(name)
    return found


def on_disk(answer: Path, source: bytes, problem: "Code", private: list[str]) -> dict[str, bytes]:
    """For an answer that was named by its path, where nothing says whose the files around it are."""
    try:
        names = [name for name in os.listdir(answer.parent) if name != answer.name and not _is_clutter(name)]
    except OSError:
        return {}
    if not _named(source.decode(errors="replace"), set(names)):  # as for most answers
        return {}
    folder = answer.parent.resolve()
    hidden = [Path(path).resolve() for path in private]
    if any(folder.is_relative_to(path) for path in hidden):
        return {}
    is_home = Path(os.path.expanduser("~")).resolve().is_relative_to(folder)

    def files_under(name: str) -> Files:
        files = list(_walk(folder / name, hidden))
        if is_home:  # where most files are nothing to do with the answer
            files = [file for file in files if file.suffix == ".py" or file.suffix in _TABLES]
        if _holds_other_answers(files, answer, problem):
            return []
        return [(file.relative_to(folder).as_posix(), partial(_read, file)) for file in files]

    taken = named_files(source, names, files_under)
    if taken and not _has_the_usual_name(answer, problem):
        scripts = [folder / name for name in names if name.endswith(_CODE) and name not in taken]
        if _holds_other_answers(scripts, answer, problem):  # a class's files, side by side
            return {}
    return taken


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def _walk(top: Path, hidden: list[Path]) -> Iterator[Path]:
    """A file, or those in a folder, with no link followed. It stops once there are too many to take."""
    pending = [top]
    for _ in range(2 * MAX_FILES + 1):
        if not pending:
            return
        path = pending.pop()
        if path.is_symlink() or path in hidden:
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and os.access(path, os.R_OK):
            pending += [each for each in path.iterdir() if not _is_clutter(each.name)]


def _read(file: Path) -> bytes | None:
    try:
        return file.read_bytes() if file.stat().st_size <= MAX_ANSWER_BYTES else None
    except OSError:
        return None


def _spelling(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


def _usual_names(problem: "Code") -> list[str]:
    return [name for name in (problem.id, problem.module.rpartition(".")[2]) if name]


def _has_the_usual_name(file: Path, problem: "Code") -> bool:
    """A class's answers could not all have it in one folder."""
    return _spelling(file.stem) in map(_spelling, _usual_names(problem))


def _holds_other_answers(files: list[Path], answer: Path, problem: "Code") -> bool:
    """Whether any of them is named for this problem, or defines its function."""
    names = [r"[\W_]*".join(re.findall(r"[^\W_]+", name)) for name in _usual_names(problem)]
    named_for_it = re.compile(rf"(?i)(?<![^\W_])({'|'.join(names)})(?![^\W_])")
    definition = re.compile(rf"\b(def|class) +{problem.function}\b".encode())
    for file in [file for file in files if file.suffix in _CODE and file.is_file()][:_MAX_LOOKED_AT]:
        if file.name == answer.name or named_for_it.search(file.stem):
            return True
        # An answer with the usual name may be no more than `from helpers import f`.
        may_be_helper = _has_the_usual_name(answer, problem)
        if problem.function and not may_be_helper and definition.search(_read(file) or b""):
            return True
    return False
