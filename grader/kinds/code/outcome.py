"""Runs a problem's tests against one answer, and gives what came of each."""

import inspect
from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple, TypeVar

from grader.errors import Faulty, SpecError, Unreadable
from grader.kinds.code.attempt import Attempt
from grader.kinds.code.blame import Blame, authors_fault, blame, is_pytests, place_of
from grader.kinds.code.cases import SuiteCase
from grader.kinds.code.clean_slate import isolated
from grader.kinds.code.detail import detail
from grader.kinds.code.suite import GradedTest, Suite
from grader.result import Check, Status
from grader.sandbox.host.process import LevelFailed, Stopped
from grader.sandbox.host.student_errors import is_interruption
from grader.sandbox.host.watchdog import StopReason

_Value = TypeVar("_Value")

TEST_TIME = 5  # a test's own computing may take this many times the student's limit, and a second
LOADING_SECONDS = 60.0  # for the tests' top level, with the libraries that it imports
MAX_TIME_OUTS = 2  # after which the remaining checks are not run, so that an endless loop costs seconds
NOT_RUN = "Not run, because earlier checks ran out of time."


class Outcome(NamedTuple):
    """What came of one test. Cases that were skipped, or expected to fail, have no share in its check."""

    check: Check
    counted: int  # cases
    skipped: int = 0
    skipped_on_sight: bool = False  # whether it chose to skip after it had used the answer
    timed_out: bool = False
    told_a_result: bool = False  # whether it passed something to a method of what the answer gave it


def run_tests(attempt: Attempt, only: str = "") -> dict[str, Outcome]:
    """Each test's outcome by its key, in the file's order; or that of the one whose key is `only`.

    Raises as `with_suite` does.
    """
    return with_suite(attempt, lambda suite: _run_tests(suite, only))


def with_suite(attempt: Attempt, work: Callable[[Suite], _Value]) -> _Value:
    """Load the tests for this answer, and call `work` while they are loaded.

    If they do not load, raises Faulty where the answer is the cause, Unreadable where the sandbox is, and
    otherwise SpecError.
    """

    def load_and_work() -> _Value:
        with ExitStack() as stack:
            suite = Suite(attempt, stack)
            _load(suite)
            return work(suite)

    return isolated(attempt.problem.tests_file, load_and_work)


def _load(suite: Suite) -> None:
    attempt = suite.attempt
    try:
        attempt.session.begin(test_seconds=LOADING_SECONDS)
        suite.load()
    except BaseException as error:
        if isinstance(error, LevelFailed | SpecError | Unreadable) or is_interruption(error):
            raise
        start = f"{attempt.problem.tests_file}:1"
        status, message = blame(error, attempt, "As the tests loaded", start, attempt.session.called)
        if status is Status.REVIEW:
            raise Unreadable(message) from None
        if status is Status.INCORRECT and (attempt.session.called or isinstance(error, ImportError)):
            raise Faulty(" ".join([message, *attempt.notes()])) from None
        cause = authors_fault(error, attempt)
        raise SpecError(f"{place_of(error) or start}: the tests do not load: {cause}.") from error


def _run_tests(suite: Suite, only: str) -> dict[str, Outcome]:
    outcomes: dict[str, Outcome] = {}
    for test in suite.in_running_order(only):
        if sum(outcome.timed_out for outcome in outcomes.values()) < MAX_TIME_OUTS:
            outcome = _TestRun(test, suite).run()
        else:
            check = Check(test.name, Status.INCORRECT, 0.0, test.marking.points, NOT_RUN)
            outcome = Outcome(check, len(test.collected.cases))
        outcomes[test.collected.key] = outcome
    passes = any(outcome.check.score for outcome in outcomes.values())
    if passes and not only and not suite.has_used_answer:
        raise SpecError(
            f"{suite.problem.tests_file}:1: no test uses the answer. "
            "Give the name under which they import it as `module`, or take the `solution` fixture."
        )
    keys = (test.collected.key for test in suite.tests)
    return {key: outcomes[key] for key in keys if key in outcomes}


class _TestRun:
    """Each case earns its share of the test's points, and the first that fails gives the message."""

    def __init__(self, test: GradedTest, suite: Suite) -> None:
        self.test = test
        self.suite = suite
        self.attempt = suite.attempt
        self.session = suite.attempt.session
        self.passed = 0
        self.skipped = 0
        self.skipped_on_sight = False
        self.blame: Blame | None = None
        self.detail = ""

    def run(self) -> Outcome:
        self.session.objects.told_a_result = False
        for case in self.test.collected.cases:
            self._run_case(case)
            if self.session.stopped or (self.blame and self.blame.status is Status.ERROR):
                self.suite.drop_fixtures()
                break
        counted = len(self.test.collected.cases) - self.skipped
        stop = self.session.stopped
        timed_out = stop is not None and stop.reason is StopReason.TIME
        told = self.session.objects.told_a_result
        return Outcome(self._check(counted), counted, self.skipped, self.skipped_on_sight, timed_out, told)

    def _run_case(self, case: SuiteCase) -> None:
        session = self.session
        try:
            session.begin(record=self.test.marking.visible, test_seconds=TEST_TIME * session.seconds + 1)
            case.run()
            if session.stopped:  # the test caught it
                raise session.stopped
            if session.uncrossed:  # likewise, as `pytest.raises(Exception)` would
                raise session.refuse(session.uncrossed)
            self.passed += 1
        except BaseException as error:
            if isinstance(error, LevelFailed) or is_interruption(error):
                raise
            if is_pytests(error, "Skipped", "SkipTest", "XFailed"):
                self._note_skip(error)
            else:
                self._note_failure(error, case)

    def _note_skip(self, error: BaseException) -> None:
        self.skipped += 1
        by_a_mark = is_pytests(error, "XFailed") and not place_of(error)
        if self.session.called and not by_a_mark:
            self.skipped_on_sight = True

    def _note_failure(self, error: BaseException, case: SuiteCase) -> None:
        function = self.test.collected.function
        code = getattr(inspect.unwrap(function), "__code__", None)
        start = f"{code.co_filename}:{code.co_firstlineno}" if code else f"{self.suite.problem.tests_file}:1"
        has_results = self.session.called or self.suite.shares_results
        found = blame(error, self.attempt, f'In the check "{self.test.name}"', start, has_results)
        if found.status is Status.REVIEW:
            self.session.tripped = self.session.tripped or self.attempt.forbidden_and_missing()
        # A case whose share is in doubt outweighs an earlier one that was simply lost.
        if not self.blame or (self.blame.status is Status.INCORRECT and found.status is not Status.INCORRECT):
            self.blame = found
            if self.test.marking.visible:
                self.detail = detail(error, function, case.parameters, self.attempt)
        if isinstance(error, Stopped):
            self.session.stopped = error

    def _check(self, counted: int) -> Check:
        name, points = self.test.name, self.test.marking.points
        if not self.blame:
            return Check(name, Status.CORRECT, points if counted else 0.0, points, "")
        status, message = self.blame
        if self.passed and status is Status.INCORRECT:
            status = Status.PARTIAL
        return Check(name, status, points * self.passed / counted, points, message, self.detail)
