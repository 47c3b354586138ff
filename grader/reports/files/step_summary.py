"""summary.md: the class in Markdown, for the summary of a GitHub Actions step."""

import re
from collections.abc import Iterator

from grader.reports.feedback import verdict
from grader.reports.overview import Overview
from grader.reports.plain_text import count, marks, printable
from grader.result import Status

_MOST_BYTES = 900_000  # GitHub drops a summary over 1 MiB


def step_summary(overview: Overview) -> Iterator[str]:
    size = 0
    for block in _blocks(overview):
        paragraph = f"{block}\n\n"
        size += len(paragraph.encode())
        if size > _MOST_BYTES:
            yield "The rest is in report.html.\n"
            return
        yield paragraph


def _blocks(overview: Overview) -> Iterator[str]:
    book = overview.book
    yield f"## Marks for {_code(book.title)}"
    if len(book.rows) == 1:
        [row] = book.rows
        yield f"**{'Not final yet' if row.total is None else marks(row.total, book.points)}**"
        for mark in row.marks:
            yield f"**`{mark.result.problem}`**: {verdict(mark.result)}"
            yield _code(overview.in_words(mark.result), "pre")
    else:
        yield f"{overview.headline()}."
        yield _table(*overview.table())
    if waiting := overview.statuses[Status.REVIEW]:
        yield f"**Under review:** {count(waiting, 'answer')}. Decide with `grade review`."
    for title, items in {"Errors": overview.errors(), "Not graded": overview.not_graded()}.items():
        if items:
            yield f"### {title}\n\n" + "\n".join(f"- {_code(item)}" for item in items)


def _table(headings: list[str], *rows: list[str]) -> str:
    lines = [headings, ["---", *("--:" for _ in headings[1:])]]
    lines += [[f"`{id}`", *figures] for id, *figures in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _code(text: str, tag: str = "code") -> str:
    """As character references inside a code element, nothing is markup, a link or a mention."""
    escaped = re.sub(r"[^\w ,.-]|_", lambda match: f"&#{ord(match[0])};", printable(text))
    return f"<{tag}>{escaped}</{tag}>"
