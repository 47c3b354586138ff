"""Marks an answer with the Python function that a spec's `checker` names. Its faults raise SpecError."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from grader import reads
from grader.errors import SpecError
from grader.kinds.base import Answer, Context
from grader.maths.cas import time_limited
from grader.maths.exceptions import OutOfTimeError, ReadError
from grader.maths.parse.reader import read
from grader.maths.tree import CONSTANTS, Node, names
from grader.result import Result, Status

if TYPE_CHECKING:
    from grader.kinds.open_ended import OpenEnded

_PLAIN_FEEDBACK = {
    Status.CORRECT: "That is right.",
    Status.PARTIAL: "That is partly right.",
    Status.INCORRECT: "That is not right.",
}


class Checker:
    def __init__(self, problem: "OpenEnded") -> None:
        name, _, function = problem.checker.partition(":")
        self.problem = problem
        self.file = Path(os.path.abspath(problem.origin.file.parent / name.strip()))
        self.function = function.strip() or "check"

    def result(self, tree: Node, read_as: str) -> Result:
        problem, seconds = self.problem, time_limited.MAX_SECONDS
        parameters = {name: _tree_or_word(text) for name, text in problem.parameters.items()}
        try:
            outcome, _ = time_limited.ask(
                "call_checker", str(self.file), self.function, tree, parameters, seconds=seconds
            )
        except OutOfTimeError:
            feedback = f"Not marked: the problem's checker gave no reply within {seconds:g} seconds."
            return problem.verdict(Status.ERROR, feedback, read_as=read_as, timed_out=True)
        if outcome is None:
            feedback = "The problem's checker cannot be given that notation. A person will check your answer."
            return problem.verdict(Status.REVIEW, feedback, read_as=read_as)
        for place in outcome["read"]:
            reads.report(place)
        if "fault" in outcome:
            raise SpecError(outcome["fault"])
        status = Status.earned(outcome["share"], 1)
        score = round(outcome["share"] * problem.points, 4)
        feedback = outcome["message"] or _PLAIN_FEEDBACK[status]
        return Result(problem.id, status, score, problem.points, feedback, [], read_as=read_as)

    def files(self) -> list[Path]:
        """The checker, what it reads for the key and the mistakes, and what is in the folders that it lists."""
        with reads.recording() as found:
            for probe in self.problem.probes():
                self.problem.judged(Answer.typed(probe.answer), Context())
        paths = {self.file, *map(Path, found)}
        for folder in filter(reads.is_listing, found):
            paths.update(Path(folder).glob("[!.]*"))
        return sorted(path for path in paths if path.is_file())


def _tree_or_word(text: str) -> Node | str:
    with suppress(ReadError):
        tree = read(text)
        if names(tree) <= CONSTANTS:
            return tree
    return text
