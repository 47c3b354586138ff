"""JUnit XML: a suite for each student and a case for each problem. A mark under review is `skipped`."""

from collections.abc import Iterator
from html import escape

from grader.reports.feedback import verdict
from grader.reports.overview import Overview
from grader.reports.plain_text import printable
from grader.result import Status

_ELEMENTS = {Status.CORRECT: "", Status.REVIEW: "skipped", Status.ERROR: "error"}  # the rest are failures


def junit(overview: Overview) -> Iterator[str]:
    book = overview.book
    every = [_ELEMENTS.get(status, "failure") for status in overview.statuses.elements()]
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f'<testsuites name="{inert(book.title)}" {_counts(every)}>\n'
    for row in book.rows:
        student = inert(row.student.key)
        elements = [_ELEMENTS.get(mark.result.status, "failure") for mark in row.marks]
        yield f'<testsuite name="{student}" {_counts(elements)}>\n'
        for mark, element in zip(row.marks, elements, strict=True):
            result = mark.result
            # GitLab drops a case whose name it has seen, so the student is in the name too.
            yield f'<testcase classname="{student}" name="{student}: {result.problem}" time="0">'
            if element:
                words = escape(overview.in_words(result), quote=False)
                yield f'<{element} type="{result.status}" message="{verdict(result)}">{words}</{element}>'
            yield "</testcase>\n"
        yield "</testsuite>\n"
    yield "</testsuites>\n"


def inert(text: str) -> str:
    """Text for an XML or HTML element or attribute."""
    return escape(printable(text))


def _counts(elements: list[str]) -> str:
    failures, errors, skipped = map(elements.count, ("failure", "error", "skipped"))
    return f'tests="{len(elements)}" failures="{failures}" errors="{errors}" skipped="{skipped}" time="0"'
