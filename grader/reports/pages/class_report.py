"""report.html: one page about a class, which fetches nothing. Each mark leads to the student's own page.

To add a section, write a template in `templates/sections/` and include it from `templates/report.html`. It
sees `overview`, `book`, and `pages`: the address of each row's page.
"""

import hashlib
from base64 import b64encode
from collections.abc import Iterator
from urllib.parse import quote

from markupsafe import Markup

from grader.reports.overview import Overview
from grader.reports.pages.environment import environment, inlined


def class_report(overview: Overview) -> Iterator[str]:
    script = inlined("report.js")
    template = environment().get_template("report.html")
    return template.generate(
        overview=overview,
        book=overview.book,
        pages=[Markup(quote(name)) for name in overview.feedback_pages],
        style=inlined("base.css", "report.css"),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
