"""A derivation from a `start` matrix by row operations: each matrix must be row-equivalent to the one before."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from grader.errors import Unreadable
from grader.kinds.base import Fault, Problem
from grader.maths.exceptions import MathsError
from grader.maths.parse.matrix_steps import MatrixStep, steps_in
from grader.maths.parse.number_reader import read_numbers
from grader.maths.values import matrices, scalars
from grader.maths.values.matrices import Value, rows_of, shape
from grader.maths.values.spans import Subspace
from grader.result import Check, Result, Status

HOW_TO_ANSWER = (
    "Write the matrix after each step, as in [a b c; d e f] or one row a line, with exact fractions."
)
MAX_STEPS = 100
_FORM = re.compile(r"(?i)(?P<reduced>rref|reduced\b.*)|ref|(?:row[ -])?echelon(?: form)?")


class RowReduction(NamedTuple):
    problem: Problem
    start: Value
    goal: Value | None
    """The matrix to reach, or None if any matrix of the form will do."""
    is_reduced: bool
    min_steps: int

    @classmethod
    def of(cls, problem: Problem, start: str, goal: str, min_steps: int) -> "RowReduction | None":
        """None unless `start` is a matrix of numbers, and `goal` names a form or is another matrix of its shape."""
        first = _matrix(start)
        if first is None:
            return None
        if form := _FORM.fullmatch(goal.strip()):
            return cls(problem, first, None, bool(form["reduced"]), min_steps)
        last = _matrix(goal)
        if last is None or shape(last) != shape(first) or matrices.equal(first, last):
            return None
        return cls(problem, first, last, False, min_steps)

    def faults(self) -> Iterator[Fault]:
        if max(shape(self.start)) > matrices.MAX_SIDE:
            yield ("start",), f"a matrix may have up to {matrices.MAX_SIDE} rows and columns."
        elif self.goal is not None and _flaw(self.start, self.goal):
            yield ("goal",), "`goal` is neither equal nor row-equivalent to `start`. Correct one of them."
        elif not self._shortfall(self.start):
            yield ("start",), "`start` has that form already, so there is nothing to do."

    def warnings(self) -> Iterator[Fault]:
        if self.min_steps == 1:
            yield ("goal",), "the last matrix alone, with no working, gets full marks. Add `min_steps: 2`."
        _, width = shape(self.start)
        if Subspace(rows_of(self.start)).dimension == width:
            fix = "Use a matrix with a free column, such as an augmented one."
            yield (
                ("start",),
                f"every row lies in this row space, so a slip in arithmetic cannot be seen. {fix}",
            )

    def preview(self, text: str) -> list[str]:
        from grader.maths.parse.reader import read
        from grader.maths.render.latex import latex

        lines = [""] * len(text.split("\n"))
        for step in self._steps(text):
            drawn = latex(read(matrices.describe(step.matrix)))
            before = lines[step.line - 1]
            lines[step.line - 1] = rf"{before} \sim {drawn}" if before else drawn
        return lines

    def grade(self, text: str) -> Result:
        """All or nothing. Raises Unreadable."""
        steps = self._steps(text)
        if not steps:
            raise Unreadable(f"I found no matrix. {HOW_TO_ANSWER}")
        checks = []
        for number, (before, step) in enumerate(pairwise([MatrixStep(self.start, 0), *steps]), 1):
            flaw = _flaw(before.matrix, step.matrix)
            status = Status.INCORRECT if flaw else Status.CORRECT
            message = flaw or "It is row-equivalent to the one before."
            checks.append(Check(f"Matrix {number}", status, 0.0, 0.0, message, line=step.line))
        status, feedback = self._verdict(steps, checks)
        points = self.problem.points
        return Result(
            self.problem.id, status, points if status is Status.CORRECT else 0.0, points, feedback, checks
        )

    def _steps(self, text: str) -> list[MatrixStep]:
        try:
            steps = steps_in(text, *shape(self.start))
        except MathsError as error:
            raise Unreadable(f"{error}. {HOW_TO_ANSWER}") from error
        if len(steps) > MAX_STEPS:
            raise Unreadable(f"That is too long: the limit is {MAX_STEPS} matrices.")
        for step in steps:
            if shape(step.matrix) != shape(self.start):
                due = matrices.describe_shape(self.start)
                raise Unreadable(f"Line {step.line}: each step must be {due}, with its rows of zeros.")
        return steps

    def _verdict(self, steps: list[MatrixStep], checks: list[Check]) -> tuple[Status, str]:
        for step, check in zip(steps, checks, strict=True):
            if check.status is Status.INCORRECT:
                where = f"{check.name}, on line {step.line}"
                if _looks_rounded(step.matrix):
                    return Status.INVALID, f"{where}, seems to be rounded. Use exact fractions."
                return Status.INCORRECT, f"{where}: {check.message}"
        if shortfall := self._shortfall(steps[-1].matrix):
            return Status.INCORRECT, f"Every step is sound, but you have not finished: {shortfall}."
        if len({step.matrix for step in steps} - {self.start}) < self.min_steps:
            return (
                Status.INCORRECT,
                f"The result is right, but show your working in at least {self.min_steps} matrices.",
            )
        return Status.CORRECT, "Every step is sound, and the last matrix is the goal."

    def _shortfall(self, matrix: Value) -> str:
        """Why this matrix is not yet the goal."""
        if self.goal is not None:
            return "" if matrices.equal(matrix, self.goal) else "the last matrix is not the one asked for"
        rows = rows_of(matrix)
        _, width = shape(matrix)
        pivots = [next((at for at, entry in enumerate(row) if entry), width) for row in rows]
        for index, pivot in enumerate(pivots):
            if pivot == width:  # a row of zeros
                continue
            if index and pivot <= pivots[index - 1]:
                return f"row {index + 1} must start further right than the row above, with rows of zeros last"
            if self.is_reduced and not scalars.close(rows[index][pivot], scalars.ONE):
                return f"the first entry of row {index + 1} that is not zero must be 1"
            if self.is_reduced and any(row[pivot] for row in rows[:index]):
                return f"column {pivot + 1} needs zeros above its leading 1"
        return ""


def _matrix(text: str) -> Value | None:
    try:
        value = read_numbers(text).value
    except MathsError:
        return None
    return None if 1 in shape(value) else value


def _flaw(before: Value, after: Value) -> str:
    """Why two matrices of one shape are not row-equivalent, which is to have the same row space."""
    space = Subspace(rows_of(before))
    for number, row in enumerate(rows_of(after), 1):
        if space.distance_to(row):
            return f"Row {number} is not a combination of the rows of the matrix before."
    kept = Subspace(rows_of(after))
    for number, row in enumerate(rows_of(before), 1):
        if kept.distance_to(row):
            return f"Row {number} of the matrix before is lost: no row operation can bring it back."
    return ""


def _looks_rounded(matrix: Value) -> bool:
    """Whether an entry has two or more decimals, and is not a simple fraction as 0.25 is."""
    denominators = [entry.denominator for entry in matrices.entries(matrix) if scalars.is_exact(entry)]
    return any(denominator % 50 == 0 for denominator in denominators)
