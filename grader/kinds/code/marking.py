"""Adds up what came of a problem's tests, and gives the answer its Result."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from grader.errors import Faulty, SpecError, Unreadable
from grader.kinds.code.attempt import Attempt
from grader.kinds.code.outcome import NOT_RUN, Outcome, run_tests
from grader.kinds.code.reference import Outcomes, other_reference, reference_outcomes
from grader.result import Check, Result, Status
from grader.sandbox.host.watchdog import StopReason

_REFERENCE_FAILS = "The problem is at fault: its own solution fails this check. Run `grade validate`."
_OWN_WORD = "Your code gave an object of its own where the check expects data, so a person must mark it."
_SKIPPED = "The check skipped itself for your code, so a person must mark it."


def mark(attempt: Attempt) -> Result:
    """Raises SpecError if the tests cannot mark anything."""
    problem, session = attempt.problem, attempt.session
    try:
        attempt.load()
        outcomes = _run_tests(attempt)
    except Unreadable as error:
        faulty = isinstance(error, Faulty)
        status = Status.INVALID if faulty else Status.REVIEW
        return problem.verdict(status, str(error), isolation=session.isolation, faulty=faulty)
    timed_out = any(outcome.timed_out for outcome in outcomes.values())
    extra: dict[str, Any] = {
        "notes": attempt.notes(),
        "isolation": session.isolation,
        "timed_out": timed_out or StopReason.TIME in session.fatal.values(),
    }
    if name := session.tripped:
        caller = problem.function or "Your code"
        feedback = f"{caller} calls {name}, which this problem forbids. Write that step yourself."
        return problem.verdict(Status.INCORRECT, feedback, **extra)
    checks = _checks(outcomes, attempt)
    result = problem.tally(checks, _summary(checks), **extra)
    if session.outline.forbidden and result.score and result.status.final:
        line, name = min(session.outline.forbidden.items())
        place = attempt.source.place(line)
        feedback = f"{name} is forbidden and appears at {place}, though it was not seen to run."
        return replace(
            result, status=Status.REVIEW, score=0.0, suggested_score=result.score, feedback=feedback
        )
    return replace(result, suggested_score=result.score) if result.status is Status.REVIEW else result


def _run_tests(attempt: Attempt) -> Outcomes:
    """An answer is blamed for tests that do not load only if they load for the reference."""
    try:
        return run_tests(attempt)
    except Faulty:
        reference = other_reference(attempt)
        if reference and reference_outcomes(reference, attempt) is None:
            place = f"{attempt.problem.tests_file}:1"
            raise SpecError(f"{place}: the tests do not load for its own solution either.") from None
        raise


def _checks(outcomes: Outcomes, attempt: Attempt) -> list[Check]:
    """The checks that count. The reference is asked about any that failed, was skipped or took the answer's word."""
    model: Outcomes = {}
    if any(map(_needs_reference, outcomes.values())) and attempt.problem.reference_file:
        reference = other_reference(attempt)
        model = (reference_outcomes(reference, attempt) or {}) if reference else outcomes
    checks = []
    for key, outcome in outcomes.items():
        check = outcome.check
        if _dodged(outcome, model.get(key)) and check.status is not Status.ERROR:
            certain = check.score * outcome.counted / (outcome.counted + outcome.skipped)
            checks.append(replace(check, status=Status.REVIEW, score=certain, message=_SKIPPED))
        elif model is not outcomes and _is_lost(outcome) and _fails(model.get(key)):
            checks.append(replace(check, status=Status.ERROR, message=_REFERENCE_FAILS))
        elif _on_its_own_word(outcome, model.get(key), attempt.session.objects.vouched):
            checks.append(replace(check, status=Status.REVIEW, score=0.0, message=_OWN_WORD))
        elif outcome.counted:
            checks.append(check)
    if not attempt.problem.handout and not any(check.max_score for check in checks):
        raise SpecError(
            f"{attempt.problem.tests_file}:1: no test that ran is worth any points. "
            "Add a function whose name starts with `test`."
        )
    return checks


def _needs_reference(outcome: Outcome) -> bool:
    return bool(outcome.check.max_score) and (
        outcome.skipped > 0 or outcome.told_a_result or _is_lost(outcome)
    )


def _is_lost(outcome: Outcome) -> bool:
    return outcome.check.status in (Status.INCORRECT, Status.PARTIAL)


def _fails(model: Outcome | None) -> bool:
    return model is not None and model.check.status is not Status.CORRECT


def _on_its_own_word(outcome: Outcome, model: Outcome | None, vouched: bool) -> bool:
    """Whether the answer's own method decided a check such as `result.eq(table)`, where data was expected.

    The reference shows whether it was. Without one, `vouched` says that the method is named like one of data's.
    """
    if not outcome.told_a_result or not outcome.check.score:
        return False
    if model is None or _fails(model):
        return vouched
    return not model.told_a_result


def _dodged(outcome: Outcome, model: Outcome | None) -> bool:
    """Whether a case was skipped because of the answer, which must not make the rest worth more."""
    if not outcome.skipped or not outcome.check.max_score:
        return False
    return outcome.counted < model.counted if model else outcome.skipped_on_sight


def _summary(checks: list[Check]) -> str:
    marked = [check for check in checks if check.max_score]
    failed = [check for check in marked if check.status is not Status.CORRECT]
    if not failed:
        advice = any(check.status is not Status.CORRECT for check in checks)
        return "Every marked check passes; the rest is advice." if advice else "Every check passes."
    counts = Counter(check.message for check in failed if check.message != NOT_RUN)

    def rank(check: Check) -> tuple[bool, bool, int, bool]:
        # What is not the student's fault comes first; then the cause that explains the most checks.
        # A visible check's message is seldom the most telling, unless it is the one that stopped the code.
        merely_visible = bool(check.detail) and check.name not in check.message
        return check.status is not Status.ERROR, check.status.final, -counts[check.message], merely_visible

    first = min(failed, key=rank)
    if all(check.status is Status.REVIEW for check in marked):
        return first.message
    return f"{len(marked) - len(failed)} of {len(marked)} checks pass. {first.message}"
