"""The visible checks of a handout, which must not show how the problem is solved.

No test can tell a solver from other code, so no code that works anything out is handed out. A check goes out as
written only if it is all literal examples. Any other is replaced by the first calls that it makes, with what the
reference returns for them.
"""

import ast
import inspect
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from grader.authoring.handout.literal_checks import LiteralChecks
from grader.authoring.mutation.behaviour import outcomes, recorded
from grader.authoring.mutation.inputs import Call
from grader.errors import GraderError, Unreadable
from grader.kinds.base import Answer, Context
from grader.kinds.code import Code
from grader.kinds.code.outcome import with_suite
from grader.kinds.code.source import Source
from grader.kinds.code.suite import GradedTest

MAX_EXAMPLES = 3
MAX_CHARACTERS = 600  # of one example

_HEAD = """import numpy as np
from grader.authoring.likeness import gap
from grader.testing import check

UNLIKE = "Your result is not the model answer's. That is a mistake unless the question allows several."

def same(result, expected):
    return not gap(result, expected)

"""
_RUNS = """@check(visible=True)
def test_runs_{number}(solution):
    {name!r}
{calls}

"""
# Advice, since only the check that stayed behind knows which other results are right.
_AGREES = """@check(points=0, visible=True)
def test_agrees_{number}(solution):
    {name!r}
{calls}

"""


class VisibleTests(NamedTuple):
    source: str
    notes: list[str]  # on each visible check that does not go out as written


def visible_tests(problem: Code, right: Sequence[Answer], context: Context) -> VisibleTests:
    """`right` is the reference, if there is one, and then any other right answers.

    Raises GraderError if the tests do not load.
    """
    file = LiteralChecks(problem.tests_file.read_bytes(), problem.module)
    examples = ""
    notes = []
    for number, test in enumerate(_tests(problem, right, context)):
        if not test.marking.visible:
            continue
        # A test is known by where it starts, since its name may be reused or imported.
        code = getattr(inspect.unwrap(test.collected.function), "__code__", None)
        if code and code.co_filename == str(problem.tests_file) and file.keep(code.co_firstlineno):
            continue
        made = _as_examples(problem, test, number, right, context) if right and not problem.parameters else ""
        examples += made
        fate = "goes out as examples of the reference's results" if made else "stays behind"
        notes.append(f'"{test.name}" is more than literal examples, so it {fate}.')
    source = file.source()
    if examples:
        source += _HEAD + examples
    return VisibleTests(source, notes)


def _tests(problem: Code, right: Sequence[Answer], context: Context) -> list[GradedTest]:
    """Tests that import the answer load only when there is one."""
    answer = Answer.typed(problem.idle_answer())
    if problem.module:
        answer = right[0] if right else Answer.typed(problem.starter or problem.idle_answer())
    try:
        with problem.running(answer, context) as attempt:
            return with_suite(attempt, lambda suite: suite.tests)
    except Unreadable as error:
        raise GraderError(f"{problem.tests_file} needs a working solution to load. {error}") from error


def _as_examples(
    problem: Code, test: GradedTest, number: int, right: Sequence[Answer], context: Context
) -> str:
    examples = list(_examples(problem, test, [Source(answer).text for answer in right], context))
    calls = "\n".join(f"    {call}" for call, _ in examples)
    checks = "\n".join(f"    assert same({call}, {value}), UNLIKE" for call, value in examples if value)
    runs = _RUNS.format(number=number, name=f"{test.name}: runs", calls=calls)
    agrees = _AGREES.format(number=number, name=f"{test.name}: agrees with the model answer", calls=checks)
    return (runs if calls else "") + (agrees if checks else "")


def _examples(
    problem: Code, test: GradedTest, right: list[str], context: Context
) -> Iterator[tuple[str, str]]:
    """Calls as source, each with its result as source if every right answer gives that one."""
    made = recorded(problem, right[0], context, test.collected.key)
    small = {text: call for call in made if (text := _call(call))}
    calls = list(small.values())[:MAX_EXAMPLES]
    # The reference runs twice, which shows up one that draws at random.
    runs = [list(outcomes(problem, source, context, calls)) for source in (right[0], *right)]
    for text, first, *others in zip(small, *runs, strict=False):
        if not first.failure:
            yield text, "" if any(map(first.gap, others)) else _source(first.value)


def _call(call: Call) -> str:
    """The call as Python; empty if an argument cannot be written out."""
    return f"solution.{call.written(_source)}" if all(map(_source, call.arguments.values())) else ""


def _source(value: Any) -> str:
    """Python that gives this value; empty if it is long or no plain data."""
    if isinstance(value, np.ndarray):
        items = _source(value.tolist()) if 0 < value.size < MAX_CHARACTERS else ""
        return f"np.array({items})" if items else ""
    if isinstance(value, list | tuple) and len(value) < MAX_CHARACTERS:
        parts = [_source(item) for item in value]
        in_brackets = ", ".join(parts) if isinstance(value, list) else "".join(f"{part}, " for part in parts)
        listed = f"[{in_brackets}]" if isinstance(value, list) else f"({in_brackets})"
        return listed if all(parts) and len(listed) <= MAX_CHARACTERS else ""
    text = repr(value.item() if isinstance(value, np.generic) else value)
    if len(text) > MAX_CHARACTERS:
        return ""
    try:
        ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return ""
    return text
