"""One student's questions as a page to print or send. It holds its own images, and fetches nothing."""

from functools import cache
from pathlib import Path

import jinja2

from grader.kinds.base import Problem
from grader.practice.course import figure_of
from grader.reports.plain_text import count
from grader.web import typeset


def sheet_page(title: str, student: str, problems: list[Problem]) -> str:
    return _template().render(title=title, student=student, problems=problems)


@cache
def _template() -> jinja2.Template:
    loader = jinja2.FileSystemLoader(Path(__file__).parent / "templates")
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.get_template(
        "sheet.html", globals={"typeset": typeset, "figure_of": figure_of, "count": count}
    )
