"""What becomes of `review` in practice, where the only person to decide is the student."""

from contextlib import suppress

import msgspec

from grader.bank import Bank
from grader.errors import GraderError, Unreadable
from grader.kinds.base import Problem
from grader.practice.answering import explanation
from grader.practice.progress import Progress
from grader.practice.standing import Feedback
from grader.result import Result, Status

INVITATION = "In practice nobody else marks this. Reword your answer, or compare it and mark it yourself."
# the student's own mark -> what they are told
OUTCOMES = {
    Status.CORRECT: "Recorded as self-checked.",
    Status.PARTIAL: "You count the unsure points as right. Others fell short, so the problem stays open.",
    Status.INCORRECT: "You marked this as not right yet, so the problem stays open.",
}


class WorkedAnswer(msgspec.Struct):
    """What to hold an answer against. It gives the key away."""

    claims: list[tuple[str, str]]  # of the rubric, each after the name of the unsure check that it counts for
    answers: list[tuple[str, str]]  # as a student would type them, each after its part's name, if any
    explanation: str


def is_due(problem: Problem, feedback: Feedback | None) -> bool:
    """Whether this awaits the student's own mark. A handout has no key to compare with."""
    if not feedback or problem.handout:
        return False
    return feedback.result.status is Status.REVIEW and feedback.own_mark is None


def comparison(bank: Bank, problem: Problem, result: Result) -> WorkedAnswer:
    """Only for what the grader was unsure of, where it says which points or parts those are."""
    unsure = {check.name for check in result.checks if check.status is Status.REVIEW}
    claims = [(name, claim) for name, claim in problem.claims() if name in unsure or not unsure]
    if parts := {name: part for name, part in problem.named_parts().items() if name in unsure}:
        answers = [(name, _worked(bank, problem, part)) for name, part in parts.items()]
    else:
        answers = [("", _worked(bank, problem, problem))]
    return WorkedAnswer(claims, [(name, text) for name, text in answers if text], explanation(problem))


def _worked(bank: Bank, problem: Problem, leaf: Problem) -> str:
    """The reference solution's answer to a problem or to one part of it, else the key."""
    if file := bank.reference(problem):
        with suppress(GraderError, Unreadable):
            whole = bank.answer(problem, file)
            if answer := whole if leaf is problem else problem.share(leaf, whole):
                return leaf.as_written(answer).strip()
    return leaf.key()


def mark(progress: Progress, problem: Problem, right: bool) -> Status:
    """Record whether the unsure points of the last answer are right. Raises GraderError if none awaits that."""
    feedback = progress.feedback(problem)
    if not feedback or not is_due(problem, feedback):
        raise GraderError("No answer to this problem is waiting for your own mark.")
    marked = {check.status for check in feedback.result.checks if check.max_score}
    if not right:
        own_mark = Status.INCORRECT
    elif marked <= {Status.CORRECT, Status.REVIEW}:
        own_mark = Status.CORRECT
    else:
        own_mark = Status.PARTIAL  # what the grader was sure of is not the student's to overrule
    progress.record_own_mark(problem, own_mark)
    return own_mark
