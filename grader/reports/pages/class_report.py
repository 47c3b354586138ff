"""report.html: one page about a class, which fetches nothing. Each mark leads to the student's own page.

To add a section, write a template in `templates/sections/` and include it from `templates/report.html`. It
sees `overview`, `book`, and `pages`: the address of each row's page.
"""

import hashlib
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from urllib.parse import quote

from markupsafe import Markup, escape

from grader.reports.gradebook import Row
from grader.reports.overview import Overview
from grader.reports.pages.environment import environment, inlined, points
from grader.reports.plain_text import printable
from grader.result import Status

_IN_PLACE_OF_A_SCORE = {Status.MISSING: "–", Status.REVIEW: "review", Status.ERROR: "error"}
_escaped = cache(escape)


def class_report(overview: Overview) -> Iterator[str]:
    script = inlined("report.js")
    template = environment().get_template("report.html")
    return template.generate(
        overview=overview,
        book=overview.book,
        pages=[Markup(quote(name)) for name in overview.feedback_pages],
        cells=_cells,
        style=inlined("base.css", "report.css"),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _cells(row: Row, page: str) -> Markup:
    """A row's marks. A class may have a hundred thousand, which a template would take seconds over."""
    cells = []
    for mark in row.marks:
        result = mark.result
        shown = _IN_PLACE_OF_A_SCORE.get(result.status) or points(result.score)
        title = f' title="Marked by {escape(printable(mark.decided_by))}"' if mark.decided else ""
        cells.append(
            f'<td class={result.status}{title}><a href="{page}#{_escaped(result.problem)}">{shown}</a>'
        )
    return Markup("".join(cells))
