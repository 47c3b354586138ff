"""Decides whose fault it is that a test failed, in words that give away nothing of a hidden one.

Only the author's own messages are passed on. Those of pytest, unittest and other libraries hold inputs and
expected values, and an exception's text is the student's to choose.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType, TracebackType
from typing import Any, NamedTuple

from grader.kinds.code.attempt import Attempt
from grader.kinds.code.cases import FormattedMessage, MisusedTest
from grader.kinds.code.clean_slate import authors_lines, is_authors, missed_files
from grader.kinds.code.unreachable import why_unreachable
from grader.result import Status
from grader.sandbox import wire
from grader.sandbox.host.process import Stopped
from grader.sandbox.host.student_errors import failure_of, traces
from grader.sandbox.host.watchdog import StopReason
from grader.sandbox.values import MODULE

MAX_MESSAGE = 2000

_WRONG = "The result is not right for one of this check's inputs."
_UNUSABLE = "The check could not use what your code returned. Compare its type and shape with the question."
_NOT_RAISED = "Your code should raise an exception for one of this check's inputs, and did not."
_NOT_WARNED = "Your code should give a warning for one of this check's inputs, and did not."
# How pytest and unittest say that nothing was raised, and how we do.
_NOTHING_HAPPENED = {
    r"DID NOT RAISE|\w+ not raised": _NOT_RAISED,
    r"DID NOT WARN|\w+ not triggered": _NOT_WARNED,
}
# What a sound test raises when it is handed None, a tuple or the wrong shape.
_FROM_A_BAD_RESULT = (TypeError, ValueError, AttributeError, LookupError, ArithmeticError, StopIteration)


class Blame(NamedTuple):
    status: Status  # incorrect, review or error
    message: str


def blame(error: BaseException, attempt: Attempt, during: str, start: str, has_results: bool) -> Blame:
    """`during` names what was running, and `start` is its file and line.

    `has_results` is whether the test can have held anything that the answer gave it.
    """
    session = attempt.session
    cause = session.stopped or error
    if isinstance(cause, Stopped) and cause.reason is StopReason.STALLED:
        return Blame(Status.ERROR, "The machine is too busy to run code.")
    if isinstance(cause, Stopped) and cause.reason is StopReason.UNSENDABLE:  # our limit, and not a fault
        return Blame(
            Status.REVIEW, f"{during}, your code {attempt.stop_cause(cause)}. A person must mark it."
        )
    if not session.stopped and not failure_of(error) and (reason := _unreachable(error, attempt)):
        session.uncrossed = session.uncrossed or reason
    if not session.uncrossed and (message := _students_fault(cause, attempt, during, has_results)):
        session.look_for_drift()
        if obstacle := attempt.obstacle():
            return Blame(Status.REVIEW, obstacle)
        return Blame(Status.INCORRECT, message)
    place = place_of(error) or start
    return Blame(
        Status.ERROR, f"The test is at fault, not your code. {place}: {authors_fault(error, attempt)}."
    )


def _unreachable(error: BaseException, attempt: Attempt) -> str:
    file, _, line = place_of(error).rpartition(":")
    if not file:
        return ""
    if _looked_in_the_wrong_folder(attempt):
        return "it looks for a file that the code wrote in its own folder. Use `monkeypatch.chdir(tmp_path)`"
    classes = attempt.session.objects.inexact_classes()
    last = [trace for trace in traces(error) if is_authors(_file(trace))][-1:]
    start = last[0].tb_frame.f_code.co_firstlineno if last else int(line)
    return why_unreachable(error, authors_lines(file)[start - 1 : int(line)], attempt.source.text, classes)


def _looked_in_the_wrong_folder(attempt: Attempt) -> bool:
    """The student's code can spoil the question, or lie, and gains nothing."""
    with suppress(Stopped, Exception):
        if missed := [name for name in missed_files() if name not in attempt.session.program.supplied]:
            return attempt.session.converted(bool, "has any file", missed)
    return False


def _students_fault(error: BaseException, attempt: Attempt, during: str, has_results: bool) -> str:
    """What to tell the student, or nothing if the answer is not shown to be the cause."""
    if isinstance(error, Stopped):
        return f"{during}, your code {attempt.stop_cause(error)}."
    if name := _missing_import(error, attempt):
        return f"The file does not define {name}, which the tests import."
    if failure := failure_of(error):
        return attempt.failure_cause(failure)
    if type(error).__name__ == "CalledProcessError" and attempt.fixtures["submission"].was_run:
        return "Your program ended with an exit code other than 0."
    if is_assertion(error):
        return authors_words(error) or _what_did_not_happen(error) or _WRONG
    if isinstance(error, _FROM_A_BAD_RESULT) and has_results and _handles_a_result(error, attempt):
        return _UNUSABLE
    return ""


def authors_fault(error: BaseException, attempt: Attempt) -> str:
    if attempt.session.uncrossed:
        return attempt.session.uncrossed
    if isinstance(error, wire.WireError | MisusedTest):
        return str(error)
    if isinstance(error, ModuleNotFoundError):
        return f"it imports {error.name}, which is not here. If that is the answer, name it under `module`"
    if is_pytests(error, "Failed"):
        return "pytest refuses it as it is written. Run pytest on the file to see why"
    return f"it raised {type(error).__name__}"


def is_pytests(error: BaseException, *names: str) -> bool:
    """Whether it is one of these outcomes of pytest's or unittest's, which may not have been imported."""
    return type(error).__name__ in names and not failure_of(error)


def is_assertion(error: BaseException) -> bool:
    """pytest also fails a test that it cannot run, but then none of the author's code is under way."""
    return isinstance(error, AssertionError) or (is_pytests(error, "Failed") and bool(place_of(error)))


def authors_words(error: BaseException) -> str:
    """The message that the author gave to `assert`, to `fail` or to one of unittest's assertions."""
    if error.args and isinstance(error.args[0], FormattedMessage):
        return error.args[0].authors_part[:MAX_MESSAGE].strip()
    steps = list(traces(error))
    if steps and _is_fail(steps[-1]):
        steps.pop()
    if steps and is_authors(_file(steps[-1])) and is_assertion(error):
        return str(error)[:MAX_MESSAGE]
    return ""


def _is_fail(trace: TracebackType) -> bool:
    """Whether this is `pytest.fail` or `TestCase.fail`, which raise just the message that they are given."""
    module, function = trace.tb_frame.f_globals.get("__name__"), trace.tb_frame.f_code.co_name
    return module == "_pytest.outcomes" or (module == "unittest.case" and function == "fail")


def _what_did_not_happen(error: BaseException) -> str:
    return next((ours for theirs, ours in _NOTHING_HAPPENED.items() if re.match(theirs, str(error))), "")


def _missing_import(error: BaseException | None, attempt: Attempt) -> str:
    """The name that `from module import name` did not find in the answer, even if the tests reworded that."""
    while isinstance(error, ImportError) and not failure_of(error):
        found = re.match(r"cannot import name '(\w+)'", str(error))
        if found and error.name in (attempt.problem.module, MODULE):
            return found[1]
        error = error.__context__
    return ""


def _handles_a_result(error: BaseException, attempt: Attempt) -> bool:
    """Whether the failing line can have been working on something that the student's code returned."""
    solution = attempt.fixtures["solution"]
    owner = getattr(error, "obj", None)
    if isinstance(owner, ModuleType) and owner is not solution:  # a name that a library lacks
        return False
    for trace, words in _failing_words(error):
        frame = trace.tb_frame
        if owner is not None and owner is frame.f_locals.get("self"):
            return False  # a name that the test's own class lacks
        for word in words:
            imported = word in attempt.session.outline.names and word in frame.f_globals
            if word in frame.f_locals or imported or frame.f_globals.get(word) is solution:
                return True
    return False


def variables(error: BaseException) -> dict[str, Any]:
    """The local variables that the failing lines of the tests mention, outermost first."""
    found: dict[str, Any] = {}
    for trace, words in _failing_words(error):
        local = trace.tb_frame.f_locals
        found = {word: local[word] for word in words if word in local} | found
    return found


def _failing_words(error: BaseException) -> Iterator[tuple[TracebackType, list[str]]]:
    for trace in traces(error):
        if is_authors(_file(trace)):
            instruction = trace.tb_lasti // 2  # each takes two bytes
            start, end, _, _ = list(trace.tb_frame.f_code.co_positions())[instruction]
            lines = authors_lines(_file(trace))[(start or 1) - 1 : end]
            yield trace, re.findall(r"\w+", " ".join(lines))


def place_of(error: BaseException) -> str:
    """The last file and line of the author's that an exception passed through, if any."""
    if isinstance(error, SyntaxError) and is_authors(error.filename or ""):
        return f"{error.filename}:{error.lineno}"
    places = [f"{_file(trace)}:{trace.tb_lineno}" for trace in traces(error) if is_authors(_file(trace))]
    return places[-1] if places else ""


def _file(trace: TracebackType) -> str:
    return trace.tb_frame.f_code.co_filename
