"""How each kind of answer is entered, in the terminal and on the page."""

import json
from collections.abc import Mapping
from typing import Literal

from grader.kinds.base import Answer, Problem, Writing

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


def parts_answer(texts: Mapping[str, str]) -> Answer:
    """One answer from an answer to each part."""
    return Answer.typed(json.dumps(texts))


def preview(problem: Problem, text: str) -> list[str]:
    """How each line of typed maths is read, as LaTeX. It judges nothing, and may raise Unreadable."""
    return problem.preview(Answer.typed(text).text) if text.strip() else []


def variant_note(problem: Problem, student: str, seed: int) -> str:
    if not problem.parameters:
        return ""
    whose = f"This is the variant for {student}" if student else "This variant is for no named student"
    return f"{whose}, seed {seed}. Set --student to your name in the class, or --seed for other numbers."
