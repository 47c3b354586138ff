"""The one path from an answer to a Result, whoever calls."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.kinds.base import MAX_ANSWER_BYTES, Answer, Context, Problem
from grader.result import Result, Status


def grade(problem: Problem, answer: str | Path | Answer, context: Context | None = None) -> Result:
    """Grade typed text or a file. Raises GraderError only if the file or a sandbox cannot be had."""
    if isinstance(answer, str):
        answer = Answer.typed(answer)
    elif isinstance(answer, Path):
        answer = Answer.from_file(answer)
    if reason := _refusal(problem, answer):
        return problem.verdict(Status.INVALID, reason)
    return problem.judged_as_handed_in(answer, context or Context())


def grade_many(problem: Problem, answers: Sequence[Answer], context: Context) -> list[Result]:
    """The Results that `grade` would give, faster for a kind that works in groups."""
    in_groups = type(problem).grade_many is not Problem.grade_many
    if in_groups and not any(_refusal(problem, answer) for answer in answers):
        with suppress(Exception):  # one by one, below, finds which answer is at fault
            return [problem.released(result) for result in problem.grade_many(answers, context)]
    return [grade(problem, answer, context) for answer in answers]


def _refusal(problem: Problem, answer: Answer) -> str:
    if len(answer.data) > MAX_ANSWER_BYTES:
        return f"The answer is larger than the limit of {MAX_ANSWER_BYTES // 10**6} MB."
    if answer.is_blank:
        return f"The answer is empty. {problem.how_to_answer()}".strip()
    return ""
