"""Runs all of a problem's tests against one answer and adds them up."""

from collections import Counter
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from grader import reads
from grader.errors import Faulty, Unreadable
from grader.kinds.base import Answer
from grader.kinds.code.attempt import Attempt
from grader.kinds.code.isolation import isolated
from grader.kinds.code.outcome import run_test
from grader.kinds.code.suite import Suite
from grader.result import Check, Result, Status

MAX_TIME_OUTS = 2  # after which the remaining checks are not run, so that an endless loop costs seconds
_NOT_RUN = "Not run, because earlier checks ran out of time."

# By reference and problem: the checks that it fails, and what was read to find that out.
_reference_failures: dict[tuple[bytes, str], tuple[set[int], reads.Reads]] = {}


def mark(attempt: Attempt) -> Result:
    problem, session = attempt.problem, attempt.session
    try:
        attempt.load()
    except Unreadable as error:
        faulty = isinstance(error, Faulty)
        status = Status.INVALID if faulty else Status.REVIEW
        return problem.verdict(status, str(error), isolation=session.isolation, faulty=faulty)
    checks, timed_out = run_tests(attempt, attempt.fixtures)
    extra: dict[str, Any] = {"notes": attempt.notes(), "isolation": session.isolation, "timed_out": timed_out}
    written = session.outline.forbidden
    if name := session.tripped:
        feedback = f"{problem.function} calls {name}, which this problem forbids. Write that step yourself."
        return problem.verdict(Status.INCORRECT, feedback, **extra)
    if any(check.status is not Status.CORRECT and check.max_score for check in checks):
        session.close()  # which frees its server for the reference
        checks = _vouched_for(checks, attempt)
    result = problem.tally(checks, _summary(checks), **extra)
    if written and result.score and result.status.final:
        line, name = min(written.items())
        feedback = (
            f"{name} is forbidden and appears at {attempt.source.place(line)}, though it was not seen to run."
        )
        return replace(
            result, status=Status.REVIEW, score=0.0, suggested_score=result.score, feedback=feedback
        )
    return replace(result, suggested_score=result.score) if result.status is Status.REVIEW else result


def run_tests(attempt: Attempt, fixtures: dict[str, Any]) -> tuple[list[Check], bool]:
    """A Check for each test, in the file's order, and whether a clock stopped anything."""
    return isolated(attempt.problem.tests_file, lambda: _run_tests(attempt, fixtures))


def _run_tests(attempt: Attempt, fixtures: dict[str, Any]) -> tuple[list[Check], bool]:
    suite = Suite(attempt.problem.tests_file)
    if not attempt.problem.handout and not any(test.marking.points for test in suite.tests):
        raise suite.fault(1, "no test is worth any points. Add a function whose name starts with `test`.")
    checks, time_outs = {}, 0
    # Visible tests go first: afterwards, the student's code could print what a hidden one gave it.
    for index, test in sorted(enumerate(suite.tests), key=lambda item: not item[1].marking.visible):
        if time_outs >= MAX_TIME_OUTS:
            checks[index] = Check(test.name, Status.INCORRECT, 0.0, test.marking.points, _NOT_RUN)
            continue
        checks[index] = run_test(test, suite, attempt, fixtures)
        if attempt.session.stopped and attempt.session.stopped.reason == "time":
            time_outs += 1
    timed_out = time_outs > 0 or "time" in attempt.session.fatal.values()
    return [checks[index] for index in sorted(checks)], timed_out


def _vouched_for(checks: list[Check], attempt: Attempt) -> list[Check]:
    """A test that the reference solution fails too is the author's fault, and costs the student nothing."""
    problem = attempt.problem
    if (
        not (file := problem.reference_file)
        or (reference := Answer.from_file(file)).data == attempt.answer.data
    ):
        return checks
    key = reference.data, repr(problem)
    if key not in _reference_failures or not reads.unchanged(_reference_failures[key][1]):
        failures: set[int] = set()
        with (
            reads.recording() as found,
            suppress(Unreadable),
            problem.running(reference, attempt.context) as model,
        ):
            results, timed_out = run_tests(model, model.fixtures)
            if not timed_out:
                failures = {i for i, check in enumerate(results) if check.status is not Status.CORRECT}
        _reference_failures[key] = failures, found
    failures, found = _reference_failures[key]
    for place, state in found.items():
        reads.report(place, state)
    message = "The problem is at fault: its own solution fails this check. Run `grade validate`."
    return [
        replace(check, status=Status.ERROR, message=message)
        if index in failures and check.status in (Status.INCORRECT, Status.PARTIAL)
        else check
        for index, check in enumerate(checks)
    ]


def _summary(checks: list[Check]) -> str:
    marked = [check for check in checks if check.max_score]
    failed = [check for check in marked if check.status is not Status.CORRECT]
    if not failed:
        advice = any(check.status is not Status.CORRECT for check in checks)
        return "Every marked check passes; the rest is advice." if advice else "Every check passes."
    # What is not the student's fault comes first; then the cause that explains the most checks.
    # A visible check's message is seldom the most telling, unless it is the one that stopped the code.
    counts = Counter(check.message for check in failed if check.message != _NOT_RUN)
    first = min(
        failed,
        key=lambda c: (
            c.status is not Status.ERROR,
            c.status.final,
            -counts[c.message],
            bool(c.detail) and c.name not in c.message,
        ),
    )
    if all(check.status is Status.REVIEW for check in marked):
        return first.message
    return f"{len(marked) - len(failed)} of {len(marked)} checks pass. {first.message}"
