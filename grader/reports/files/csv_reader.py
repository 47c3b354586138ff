"""A CSV file as a platform exports it or a spreadsheet saves it again. Each function raises GraderError."""

import csv
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from grader.encoding import to_text
from grader.errors import GraderError

MAX_BYTES = 20_000_000  # a gradebook's export has every mark in it too
_HEADING_WITHIN = 20  # rows of the top, below any title

NumberedRow = tuple[int, list[str]]  # its line in the file, and its cells


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise GraderError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise GraderError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    text = to_text(data)
    if "\0" in text:
        raise GraderError(f"{path} is not plain text. Save it from the spreadsheet as CSV.")
    return text


def rows_in(text: str, delimiter: str, path: Path) -> Iterator[NumberedRow]:
    """Those that are not blank."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield reader.line_num, cells
    except csv.Error as error:
        raise GraderError(f"{path} cannot be read as CSV: {error}.") from error


def table_in(text: str, path: Path, count_headings: Callable[[list[str]], int]) -> list[NumberedRow]:
    """The row with the most known headings, by any delimiter, and the rows below it. Empty if no row has one."""
    most, best = 0, None
    for delimiter in ",;\t|":
        with suppress(GraderError):  # with the wrong delimiter, a quotation may never close
            for index, (_, cells) in enumerate(islice(rows_in(text, delimiter, path), _HEADING_WITHIN)):
                if (count := count_headings(cells)) > most:
                    most, best = count, (delimiter, index)
    if best is None:
        return []
    delimiter, index = best
    return list(rows_in(text, delimiter, path))[index:]
