"""Finds the matrices in a row reduction, however they are laid out. What stands between them is commentary."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from grader.maths.exceptions import MathsError, ReadError
from grader.maths.parse.number_reader import read_numbers
from grader.maths.values import matrices
from grader.maths.values.matrices import Value

_ENVIRONMENT = r"\\begin\{(?:\w*matrix|array)\}.*?\\end\{\w+\}"
_DRAWN_BRACKETS = r"\\left *[\[(](?=\s*\\begin)|(?<=[xy]\})(\s*)\\right *[\])]"
_BRACKETS = r"\[(?:[^\[\]]|\[[^\[\]]*\])*+\]"
_TUPLES = r"\(\s*\((?:[^()]|\)\s*,?\s*\()*+\)\s*\)"
_BARE_ROW = r"(?:^|(?<=[~∼→:>]))[ \t|]*[-−+(]?[\d.][-−+\d\t .,;/|()]*+(?=$|[R#~∼→←<])"
_PIECE = re.compile(f"{_ENVIRONMENT}|{_BRACKETS}|{_TUPLES}|(?P<bare>{_BARE_ROW})", re.DOTALL | re.MULTILINE)
_NAMES_A_ROW = re.compile(r"(?i)(?<![a-z])[rl](?:ow)?[ _{]*[\d₁-₉]")


class MatrixStep(NamedTuple):
    matrix: Value
    line: int
    """Where it starts, from 1."""


def steps_in(text: str, height: int, width: int) -> list[MatrixStep]:
    """Each matrix in order. Rows that stand alone are taken `height` at a time. Raises ReadError, with the line."""
    steps: list[MatrixStep] = []
    rows: list[MatrixStep] = []
    for line, piece in _pieces(text):
        try:
            value = _matrix_or_row(piece, height, width)
        except MathsError as error:
            raise ReadError(f"Line {line}: {error}") from error
        if matrices.shape(value)[1] > 1 and not rows:
            steps.append(MatrixStep(value, line))
            continue
        if matrices.shape(value) != (width, 1):
            raise ReadError(f"Line {line}: each matrix needs {height} rows of {width} entries")
        rows.append(MatrixStep(value, line))
        if len(rows) == height:
            stacked = matrices.matrix(matrices.entries(row.matrix) for row in rows)
            steps.append(MatrixStep(stacked, rows[0].line))
            rows = []
    if rows:
        raise ReadError(f"Line {rows[0].line}: each matrix needs {height} rows, with its rows of zeros")
    return steps


def _matrix_or_row(piece: str, height: int, width: int) -> Value:
    text = re.sub(r"(?<![{clr])\|", " ", piece)  # the bar of an augmented matrix, but not LaTeX's {cc|c}
    with suppress(MathsError):
        whole = read_numbers(text, (height, width)).value
        if matrices.shape(whole)[1] > 1:
            return whole
    return read_numbers(text, (width, 1)).value


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    text = re.sub(_DRAWN_BRACKETS, r"\1", text.replace("\r", ""))
    for match in _PIECE.finditer(text):
        piece = match[0].strip().removesuffix("(")  # that opens a comment, as in (R2 - R1)
        if match["bare"] and len(re.findall(r"[\d./]+", piece)) < 2:  # the number of a step, or 2 in 2R1
            continue
        if not _NAMES_A_ROW.search(piece):  # as [R2 - 2R1] does
            yield text.count("\n", 0, match.start()) + 1, piece
