"""Finds the files that a problem's tests need on another machine, by running the tests."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from grader import reads
from grader.errors import NoIsolation
from grader.kinds.base import Answer, Context
from grader.kinds.code import Code
from grader.result import Status


def files_read(problem: Code, context: Context) -> list[Path]:
    """What is read for a right answer and for a wrong one, and all that is in the folders that are listed."""
    passed = False
    with reads.recording() as found, suppress(NoIsolation):
        problem.judged(Answer.typed(problem.idle_answer()), context)
        if problem.reference_file:
            result = problem.judged(Answer.from_file(problem.reference_file), context)
            passed = result.status is Status.CORRECT
    paths = {Path(place) for place in found}
    for folder in filter(reads.is_listing, found):
        paths.update(Path(folder).glob("[!.]*"))
    if not passed or reads.UNSEEN in found.values():
        # The tests were not seen to their end, so take all that lies with them, and helper packages whole.
        packages = {path.parent for path in paths if path.name == "__init__.py" and path.is_file()}
        for home in {problem.tests_file.parent, *packages}:
            paths.update(_all_within(home, problem, context))
    return sorted(path for path in paths if _may_travel(path))


def _all_within(home: Path, problem: Code, context: Context) -> Iterator[Path]:
    """Less hidden files, other problems' specs, solutions, submissions and results."""
    bank = problem.origin.private[0].resolve()
    left_out = {path.resolve() for path in (*problem.origin.private[1:], *context.private)}
    for parent, folders, names in os.walk(home):
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".") and Path(parent, name).resolve() not in left_out
        ]
        for name in names:
            path = Path(parent, name)
            is_spec = path.suffix.lower() in (".yaml", ".yml") and path.resolve().is_relative_to(bank)
            if not name.startswith(".") and not is_spec:
                yield path


def _may_travel(path: Path) -> bool:
    return "__pycache__" not in path.parts and (path.is_file() or path.is_dir())
