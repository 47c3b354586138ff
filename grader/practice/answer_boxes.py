"""How each kind of answer is entered, in the terminal and on the page."""

import json
from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from grader.kinds.base import Answer, Problem, Writing
from grader.result import Result, Status

Form = Literal["line", "choice", "lines", "prose", "code", "parts"]
_FORMS: dict[Writing, Form] = {
    "value": "line",
    "formula": "line",
    "choice": "choice",
    "steps": "lines",
    "prose": "prose",
    "code": "code",
    "parts": "parts",
}


def form_of(problem: Problem) -> Form:
    return _FORMS[problem.written_as]


def takes_one_line(problem: Problem) -> bool:
    return form_of(problem) in ("line", "choice")


def parts_answer(texts: Mapping[str, str]) -> Answer:
    """One answer from an answer to each part."""
    return Answer.typed(json.dumps(texts))


def part_by_part(problem: Problem, result: Result) -> Result:
    """A Result for parts that were asked one by one, without its advice on laying them out in a file."""
    if not problem.named_parts():
        return result
    checks = [
        replace(check, message="Not answered.") if check.status is Status.MISSING else check
        for check in result.checks
    ]
    feedback = result.feedback.replace(problem.how_to_answer(), "").strip()
    return replace(result, feedback=feedback, checks=checks)


def preview(problem: Problem, text: str) -> list[list[str]]:
    """How each line is read: words and LaTeX by turns, words first, or nothing if it has no formula.

    It judges nothing, and may raise Unreadable.
    """
    lines = problem.preview(Answer.typed(text).text) if text.strip() else []
    if form_of(problem) == "lines":
        return [line.split("$") if "$" in line else [] for line in lines]
    return [["", line] for line in lines]
