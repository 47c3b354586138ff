"""A .py file or a notebook as cells of source, and a line number as the student would find it."""

import json
from importlib.util import decode_source
from textwrap import dedent

import msgspec

from grader.encoding import to_text
from grader.errors import Unreadable
from grader.kinds.base import Answer

MAX_CHARACTERS = 500_000
MAX_CELLS = 1000


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


class Source:
    """Lines are numbered straight through the cells."""

    def __init__(self, answer: Answer) -> None:
        text = _text(answer.data)
        # Standard input has no name, and no Python file worth grading starts with a brace.
        self.notebook = answer.name.lower().endswith(".ipynb") or text.lstrip().startswith("{")
        self.cells = _code_cells(text) if self.notebook else [text]
        self.text = "\n".join(self.cells)
        if len(self.text) > MAX_CHARACTERS or len(self.cells) > MAX_CELLS:
            raise Unreadable(f"The limit on code is {MAX_CHARACTERS:,} characters in {MAX_CELLS:,} cells.")
        self._lines = self.text.split("\n")

    def place(self, line: int) -> str:
        if not line:
            return "a line of one of your modules"
        for number, cell in enumerate(self.cells if self.notebook else [], 1):
            if line <= (length := cell.count("\n") + 1):
                return f"code cell {number}, line {line}"
            line -= length
        return f"line {line}"

    def line(self, number: int) -> str:
        """The text of a line, or nothing if there is no such line."""
        return self._lines[number - 1][:200].rstrip() if 0 < number <= len(self._lines) else ""


def _text(data: bytes) -> str:
    """Python's own rule comes first, since a file may declare its encoding. Raises Unreadable if it is not text."""
    try:
        text = decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        text = to_text(data)
    if text.startswith("{\\rtf"):
        raise Unreadable("This file is rich text (RTF). Save it as plain text.")
    if "\0" in text or text.startswith("%PDF-"):
        raise Unreadable("This file is not plain text. Hand in the .py file or the notebook itself.")
    return text


def _code_cells(text: str) -> list[str]:
    try:
        # Python's own reader takes the NaN and the huge numbers that Python writes into outputs.
        notebook = msgspec.convert(json.loads(text, parse_int=float), _Notebook)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise Unreadable(f"This is not a whole notebook ({error}). Save it again from Jupyter.") from error
    sources = ("".join(cell.source) for cell in notebook.cells if cell.cell_type == "code")
    return [dedent(source.replace("\r\n", "\n").replace("\r", "\n")) for source in sources]  # as Jupyter does
