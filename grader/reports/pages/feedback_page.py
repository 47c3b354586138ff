"""Each student's feedback as a page: every answer whole, with its reasons. It holds nothing about anyone else."""

from collections.abc import Hashable
from typing import Any

from markupsafe import Markup

from grader.reports.gradebook import Column, Mark, Row
from grader.reports.overview import Overview
from grader.reports.pages.environment import environment, inlined
from grader.result import Status


class FeedbackPages:
    """Students with the same Result share one object, so what they have in common is rendered once."""

    def __init__(self, overview: Overview) -> None:
        self._overview = overview
        self._template = environment().get_template("feedback.html")
        self._macros: Any = environment().get_template("answer.html").module
        self._style = inlined("base.css", "feedback.css")
        self._reasons: dict[int, str] = {}
        self._sections: dict[Hashable, str] = {}

    def page(self, row: Row, with_links: bool = True) -> str:
        """The links lead to copies of documents, which a page that leaves the output folder cannot reach."""
        book = self._overview.book
        pairs = zip(book.columns, row.marks, strict=True)
        sections = "".join(self._section(column, mark, with_links) for column, mark in pairs)
        notices = self._overview.notices.get(row.student.key, [])
        return self._template.render(
            book=book, row=row, sections=Markup(sections), notices=notices, style=self._style
        )

    def _section(self, column: Column, mark: Mark, with_links: bool) -> str:
        key = id(mark.result), mark.answer, mark.documents, with_links
        if key not in self._sections:
            self._sections[key] = self._render(column, mark, with_links)
        return self._sections[key]

    def _render(self, column: Column, mark: Mark, with_links: bool) -> str:
        result = mark.result
        if id(result) not in self._reasons:
            self._reasons[id(result)] = self._macros.reasons(result)
        faults = {check.line: check.status for check in result.checks if check.status is not Status.CORRECT}
        return str(self._macros.answer(column, mark, faults, self._reasons[id(result)], with_links))
