"""An answer's lines as HTML: code highlighted, maths typeset, and the doubtful ones marked."""

from itertools import zip_longest

import msgspec
import pygments
from markupsafe import Markup, escape
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from grader.reports.gradebook import Mark
from grader.reports.plain_text import printable
from grader.result import Status
from grader.web import typeset

_MOST_HIGHLIGHTED = 50_000  # characters; more would keep the reviewer waiting


class Line(msgspec.Struct, frozen=True):
    html: Markup
    formula: Markup
    doubts: list[str]  # what the grader says of it, if it is unsure


def lines_of(mark: Mark, writing: str) -> list[Line]:
    text = printable(mark.answer)
    if writing == "code" and len(text) <= _MOST_HIGHLIGHTED:
        html = pygments.highlight(text, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
        written = [Markup(line) for line in html.removesuffix("\n").split("\n")]
    else:
        written = [escape(line) for line in text.split("\n")]
    doubts: dict[int | None, list[str]] = {}
    for check in mark.result.checks:
        if check.status is Status.REVIEW:
            doubts.setdefault(check.line, []).append(check.message or check.name)
    pairs = zip_longest(written, mark.formulas[: len(written)])
    return [
        Line(line, _typeset(reading or "", writing), doubts.get(number, []))
        for number, (line, reading) in enumerate(pairs, 1)
    ]


def _typeset(reading: str, writing: str) -> Markup:
    """A line of steps has its formulas between dollar signs. Any other is one formula."""
    words_and_formulas = reading.split("$") if writing == "steps" else ["", reading]
    return typeset.reading(words_and_formulas) if any(words_and_formulas[1::2]) else Markup()
