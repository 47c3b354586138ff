"""A Result in the terminal, and then the explanation that it has earned."""

from msgspec.structs import replace

from grader.kinds.base import Problem
from grader.practice.answering import revealed, worded
from grader.reports.terminal.console import show
from grader.reports.terminal.explanation import Explanation
from grader.reports.terminal.result_view import result_view
from grader.result import Result, Status


def show_result(problem: Problem, result: Result, prepared: Explanation | None = None) -> None:
    """Outside a practice run, where the way on from `review` needs saying."""
    if result.status is Status.REVIEW and not problem.handout:
        note = f"If you are practising, `grade practice {problem.id}` lets you compare and mark it yourself."
        result = replace(result, notes=[*result.notes, note])
    draw_result(problem, result, prepared)


def draw_result(problem: Problem, result: Result, prepared: Explanation | None = None) -> None:
    show(result_view(worded(problem, result), problem.title))
    if source := revealed(problem, result):
        (prepared or Explanation(source)).show()
