"""How the reference solution fares under a problem's tests, which shows when a failure is the author's."""

import os

from grader import reads
from grader.errors import Unreadable
from grader.kinds.base import Answer
from grader.kinds.code.attempt import Attempt
from grader.kinds.code.outcome import Outcome, run_tests

Outcomes = dict[str, Outcome]

# By reference and problem: its outcomes, and what was read to find them.
_known: dict[tuple[bytes, str], tuple[Outcomes | None, reads.Reads]] = {}


def other_reference(attempt: Attempt) -> Answer | None:
    """The problem's reference, unless there is none or it is this very answer."""
    file = attempt.problem.reference_file
    if not file or (data := file.read_bytes()) == attempt.answer.data:
        return None
    return Answer(data, file.name, os.path.abspath(file))


def reference_outcomes(reference: Answer, attempt: Attempt) -> Outcomes | None:
    """None if the tests cannot even start on it. This ends the attempt, to free its server."""
    attempt.session.close()
    key = reference.data, repr(attempt.problem)
    if key not in _known or not reads.unchanged(_known[key][1]):
        with reads.recording() as found:
            try:
                with attempt.problem.running(reference, attempt.context) as model:
                    outcomes = run_tests(model)
            except Unreadable:
                outcomes = None
        _known[key] = outcomes, found
    outcomes, found = _known[key]
    for place, state in found.items():
        reads.report(place, state)
    return outcomes
