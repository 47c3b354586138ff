"""The pieces of a formula: rectangles of text that line up on a baseline, which rich has no notion of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from grader.reports.terminal.ascii_spelling import for_console, has_unicode

# bracket -> its top, middle and bottom
_TALL_BRACKETS = {"[": "⎡⎢⎣", "]": "⎤⎥⎦", "(": "⎛⎜⎝", ")": "⎞⎟⎠", "{": "⎧⎨⎩", "}": "⎫⎬⎭", "|": "│││"}


@dataclass(frozen=True)
class Box:
    lines: list[str]  # all of one width
    baseline: int = 0  # the line that is level with the text around it

    @property
    def width(self) -> int:
        return cell_len(self.lines[0])

    @property
    def tall(self) -> bool:
        return len(self.lines) > 1

    @staticmethod
    def beside(parts: Iterable["Box | str"]) -> "Box":
        boxes = [Box([part]) if isinstance(part, str) else part for part in parts] or [Box([""])]
        above = max(box.baseline for box in boxes)
        below = max(len(box.lines) - box.baseline for box in boxes)
        columns = []
        for box in boxes:
            blank = [" " * box.width]
            lines = blank * (above - box.baseline) + box.lines
            columns.append(lines + blank * (above + below - len(lines)))
        return Box(["".join(row) for row in zip(*columns, strict=True)], above)

    @staticmethod
    def stacked(boxes: Sequence["Box"], baseline: int) -> "Box":
        width = max(box.width for box in boxes)
        return Box([line for box in boxes for line in box.widened(width, "center").lines], baseline)

    def widened(self, width: int, align: str) -> "Box":
        spare = width - self.width
        left = {"left": 0, "center": spare // 2, "right": spare}[align]
        return Box([" " * left + line + " " * (spare - left) for line in self.lines], self.baseline)

    def bracketed(self, left: str = "(", right: str = ")") -> "Box":
        return Box.beside([self._bracket(left), self, self._bracket(right)])

    def _bracket(self, bracket: str) -> "Box":
        if not self.tall or not has_unicode() or bracket not in _TALL_BRACKETS:
            return Box([for_console(bracket)] * len(self.lines), self.baseline)
        top, middle, bottom = list(_TALL_BRACKETS[bracket])
        return Box([top, *[middle] * (len(self.lines) - 2), bottom], self.baseline)
