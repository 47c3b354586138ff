"""One attempt, from what was typed to what may be shown. Every `grade ID` imports this, so it stays light."""

import os
import re
import sys
from pathlib import Path

import click

from grader.errors import GraderError, NoIsolation
from grader.grading import grade
from grader.kinds.base import Answer, Context, Problem
from grader.practice.progress import Progress
from grader.result import Result, Status

_FILE_NAME = (
    r"(?i)(~|\.\.?|)/.+|[a-z]:\\.+|.*\w\)?\.(py|ipynb|txt|md|tex|ya?ml|json|csv|pdf|docx?|rtf|html|zip)"
)


def answer_from(problem: Problem, text: str) -> Answer:
    """The file that `text` names, else the text itself. Raises GraderError for a file that is not there."""
    if names_a_file(text):
        return Answer.from_file(Path(text))
    too_plain_for_code = problem.suffix == ".py" and text and not re.search(r"[\s=(]", text)
    if looks_like_a_file(text) or too_plain_for_code:
        if os.path.isdir(text):
            raise GraderError(f"{text} is a folder, not a file.")
        raise GraderError(f"There is no file {text}.")
    return Answer.typed(text)


def names_a_file(text: str) -> bool:
    # A stray file called `5` or `b` must not stand in for that answer.
    return os.path.exists(text) and not os.path.isdir(text) and bool(re.search(r"[^\W\d]{2}|^\./", text))


def looks_like_a_file(text: str) -> bool:
    # The first test spares a plain number the compiling of the pattern.
    return bool(set(text) & set("./:")) and "\n" not in text and bool(re.fullmatch(_FILE_NAME, text))


class RecordingGrader:
    """Grades into a student's progress. A person at the keyboard is asked once if code cannot be confined."""

    def __init__(self, progress: Progress, trust: bool) -> None:
        self.progress = progress
        self.trust = trust

    def __call__(self, problem: Problem, answer: Answer) -> Result:
        result = self.trial(problem, answer)
        self.progress.record(problem, answer, result)
        return result

    def trial(self, problem: Problem, answer: Answer) -> Result:
        """A Result that is not yet in the student's progress."""
        try:
            return self.grade(problem, answer)
        except NoIsolation:
            question = (
                "This machine cannot confine code, so it would run with your rights. Is the file your own?"
            )
            if not (sys.stdin.isatty() and click.confirm(question, err=True)):
                raise
            self.trust = True
            return self.grade(problem, answer)

    def grade(self, problem: Problem, answer: Answer) -> Result:
        return grade(problem, answer, Context(self.trust))


def revealed(problem: Problem, result: Result) -> str:
    """The explanation after a pass, else nothing. A handout's keys are stand-ins."""
    return explanation(problem) if result.status is Status.CORRECT and not problem.handout else ""


def explanation(problem: Problem) -> str:
    parts = [
        f"**{name}.** {part.explanation}" for name, part in problem.named_parts().items() if part.explanation
    ]
    return "\n\n".join([problem.explanation, *parts]).strip()


def worded(problem: Problem, result: Result) -> Result:
    """A Result as a person should read it."""
    if "$" not in result.feedback + "".join(check.name + check.message for check in result.checks):
        return result
    from grader.practice.feedback_maths import with_authors_maths_drawn

    return with_authors_maths_drawn(problem, result)
