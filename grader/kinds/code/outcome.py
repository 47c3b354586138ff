"""Runs one test against an answer, and decides whose fault a failure is and how much of it may be told."""

import re
from types import ModuleType
from typing import Any

import numpy as np

from grader.errors import SpecError
from grader.kinds.code.attempt import Attempt
from grader.kinds.code.suite import Suite, Test, traces
from grader.result import Check, Status
from grader.sandbox import wire
from grader.sandbox.host.process import LevelFailed, Stopped
from grader.sandbox.host.proxy import Escaped, StudentError
from grader.sandbox.host.watchdog import StopReason

TEST_TIME = 5  # a test's own computing may take this many times the student's limit, and a second

_WRONG = "The result is not right for one of this check's inputs."
_UNUSABLE = "The check could not use what your code returned. Compare its type and shape with the question."
# What a sound test raises when it is handed None, a tuple or the wrong shape.
_FROM_A_BAD_RESULT = (TypeError, ValueError, AttributeError, LookupError, ArithmeticError, StopIteration)
# What sees the stand-in for a student's object, function or exception, and so fails even for right code.
_REFLECTION = r"""(?x) (?<![.\w]) (inspect|dataclasses)\. | GeneratorType | \.__(class|dict|cause|code|annotations)__
    | (?<![.\w]) (is_dataclass|asdict|astuple|vars|dir|issubclass|isgenerator\w*) \(
    | (\.type|\btype\(.*\)) \s*(is|==)\s* (solution\.|\w+Error)
    | (\) | (?<![.\w])\w+) \.__(name|doc)__ \s*=="""


def run_test(test: Test, suite: Suite, attempt: Attempt, fixtures: dict[str, Any]) -> Check:
    """Each set of parameters earns its share of the points; the first that fails gives the message."""
    session, (points, visible) = attempt.session, test.marking
    passed, first = 0, None
    for case in test.cases:
        try:
            session.begin(record=visible, test_seconds=TEST_TIME * session.seconds + 1)
            suite.call(test, fixtures | case)
            if session.stopped:  # the test caught it
                raise session.stopped
            passed += 1
        except BaseException as error:
            if isinstance(error, SpecError | LevelFailed) or suite.is_interruption(error):
                raise
            status, message = _blame(session.stopped or error, test, suite, attempt)
            if status is Status.INCORRECT and (obstacle := attempt.obstacle()):
                status, message = Status.REVIEW, obstacle
                session.tripped = session.tripped or attempt.forbidden_and_missing()
                if first and first[0] is Status.INCORRECT:
                    first = None  # this case's share is in doubt, whatever an earlier one lost
            first = first or (status, message, _detail(error, test, case, suite, attempt) if visible else "")
            if isinstance(error, Stopped):
                session.stopped = error
            if session.stopped or status is Status.ERROR:
                break
    if not first:
        return Check(test.name, Status.CORRECT, points, points, "")
    status, message, detail = first
    status = Status.PARTIAL if passed and status is Status.INCORRECT else status
    return Check(test.name, status, points * passed / len(test.cases), points, message, detail)


def _blame(error: BaseException, test: Test, suite: Suite, attempt: Attempt) -> tuple[Status, str]:
    """Only the author's own words are passed on: a library's message holds inputs and expected values."""
    if isinstance(error, Stopped):
        if error.reason is StopReason.STALLED:
            return Status.ERROR, "The machine is too busy to run code."
        return Status.INCORRECT, f'In the check "{test.name}", your code {attempt.stop_cause(error)}.'
    if isinstance(error, StudentError | Escaped):
        return Status.INCORRECT, attempt.failure_cause(error.failure)
    place = f"The test is at fault, not your code. {suite.file}:{suite.line_of(error)}"
    if attempt.session.met_objects and re.search(_REFLECTION, suite.failing_line(error)):
        return Status.ERROR, f"{place}: it inspects an object that stays in the sandbox. Test what it does."
    if isinstance(error, AssertionError) or type(error).__name__ == "Failed":
        return Status.INCORRECT, _authors_words(error, suite) or _WRONG
    if "pandas" in attempt.session.outline.names and re.search(
        "ndarray' object has no|only integers", str(error)
    ):
        return Status.ERROR, f"{place}: a pandas object arrives as a bare array. Compare its values."
    if isinstance(error, _FROM_A_BAD_RESULT) and _handles_a_result(error, suite, attempt):
        return Status.INCORRECT, _UNUSABLE
    cause = str(error) if isinstance(error, wire.WireError) else f"it raised {type(error).__name__}"
    return Status.ERROR, f"{place}: {cause}."


def _authors_words(error: BaseException, suite: Suite) -> str:
    if isinstance(error, AssertionError):
        return str(error)[:2000] if suite.raised_here(error) else ""
    if type(error).__name__ != "Failed":  # by pytest.fail, or by pytest.raises
        return ""
    if str(error).startswith("DID NOT RAISE"):
        return "Your code should raise an exception for one of this check's inputs, and did not."
    return str(error)[:2000]


def _handles_a_result(error: BaseException, suite: Suite, attempt: Attempt) -> bool:
    """Whether the failing line can have been working on something that the student's code returned."""
    if isinstance(getattr(error, "obj", None), ModuleType) or not attempt.session.called:
        return False
    return bool(_variables(error, suite))


def _variables(error: BaseException, suite: Suite) -> dict[str, Any]:
    """The local variables that the failing lines of the tests mention, outermost first."""
    lines = suite.source.decode(errors="replace").splitlines()
    found: dict[str, Any] = {}
    for trace in traces(error):
        frame = trace.tb_frame
        if frame.f_code.co_filename == suite.file:
            start, end, _, _ = list(frame.f_code.co_positions())[trace.tb_lasti // 2]
            words = re.findall(r"\w+", " ".join(lines[(start or 1) - 1 : end]))
            found = {word: frame.f_locals[word] for word in words if word in frame.f_locals} | found
    return found


def _detail(error: BaseException, test: Test, case: dict[str, Any], suite: Suite, attempt: Attempt) -> str:
    """For a visible check: its source, the calls and what they gave, and the values that were compared."""
    session = attempt.session
    blocks = [suite.source_of(test), ""]
    for frame, reply in session.calls or ():
        _, (_, name, *args), kwargs = wire.decode(frame, lambda _: ...)
        arguments = [*map(_shown, args), *(f"{key}={_shown(value)}" for key, value in kwargs.items())]
        blocks.append(f"called: {name}({', '.join(arguments)})")
        returned = _shown(reply.value) if reply.same is None else "its own argument"
        blocks.append(
            f"raised: {reply.error.kind}: {reply.error.text}".rstrip(": ")
            if reply.error
            else f"returned: {returned}"
        )
    values = case | _variables(error, suite)
    said = {block.partition(": ")[2] for block in blocks}
    shown = {k: _shown(v) for k, v in values.items() if k not in attempt.fixtures and not callable(v)}
    blocks += [f"{name} = {text}" for name, text in shown.items() if text not in said]
    told = isinstance(error, StudentError | Escaped | Stopped) or _authors_words(error, suite)
    if not told and (text := str(error).strip()):
        blocks.append(f"{type(error).__name__}: {text[:2000]}")
    if session.output:
        blocks.append(f"printed:\n{session.output[-2000:].rstrip()}")
    return "\n".join(blocks).rstrip()


def _rounded(entries: Any) -> str:
    """More digits than numpy shows, yet not 4.999999999999999; and a tenth of its time."""
    if isinstance(entries, list):
        return f"[{', '.join(map(_rounded, entries))}]"
    return repr(float(f"{entries:.12g}") if isinstance(entries, float) else entries)


def _shown(value: Any) -> str:
    """On one line. The middle goes only from something far too long to compare by eye."""
    try:
        small_array = isinstance(value, np.ndarray) and value.size <= 200
        text = f"array({_rounded(value.tolist())})" if small_array else re.sub(r"\n\s*", " ", repr(value))
    except (ValueError, StudentError, Escaped, Stopped):  # a huge number, or the student's own `__repr__`
        return "<cannot be shown>"
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)
    return text if len(text) <= 1500 else f"{text[:1000]} ... {text[-400:]}"
