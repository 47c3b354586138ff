"""Draws the `$LaTeX$` in an author's feedback, which a Result carries as plain text."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import asdict, replace

from grader.kinds.base import Problem
from grader.reports.terminal.markdown import with_formulas_drawn
from grader.result import Result

_SAID_TO_STUDENTS = ("feedback", "nudge", "name")


def with_authors_maths_drawn(problem: Problem, result: Result) -> Result:
    """Only whole passages from the spec are drawn: the student's words, beside them, stay as typed."""
    passages = sorted(_passages(problem), key=len, reverse=True)

    def drawn(text: str) -> str:
        for passage in passages:
            if passage in text:
                text = text.replace(passage, with_formulas_drawn(passage))
        return text

    checks = [replace(check, name=drawn(check.name), message=drawn(check.message)) for check in result.checks]
    return replace(result, feedback=drawn(result.feedback), checks=checks)


def _passages(value: object, key: object = "") -> Iterator[str]:
    if isinstance(value, str) and key in _SAID_TO_STUDENTS and "$" in value:
        yield value.strip()
    elif isinstance(value, msgspec.Struct):
        yield from _passages(asdict(value))
    elif isinstance(value, dict):
        for inner_key, inner in value.items():
            yield from _passages(inner, inner_key)
    elif isinstance(value, list):
        for inner in value:
            yield from _passages(inner)
