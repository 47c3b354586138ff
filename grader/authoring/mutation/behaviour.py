"""Whether some code behaves as the right answers do. All of it runs in the sandbox."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from grader.authoring.mutation.inputs import Call, brief, fresh, nudged
from grader.authoring.mutation.likeness import Gap, gap
from grader.kinds.base import Answer, Context
from grader.kinds.code import Code
from grader.kinds.code.isolation import isolated
from grader.kinds.code.marking import run_tests
from grader.kinds.code.outcome import run_test
from grader.kinds.code.suite import Suite, Test
from grader.result import Status
from grader.sandbox import wire
from grader.sandbox.process import Stopped
from grader.sandbox.proxy import Escaped, Remote, StudentError

MAX_RECORDED = 200
MAX_STOPS = 4  # fresh calls that may run out of time before the rest are given up
_NUDGES = (1e-9, -1e-9)
_OBJECT, _STOPPED = "returns an object", "runs past a limit"


class Outcome(NamedTuple):
    value: Any = None
    arguments: Any = None  # as the call left them
    failure: str = ""

    def gap(self, other: "Outcome") -> Gap:
        if self.failure != other.failure or gap(self.arguments, other.arguments):
            return Gap.UNLIKE
        return gap(self.value, other.value)


class CallTrial(NamedTuple):
    call: Call
    expected: Outcome
    freedom: Gap  # how far right answers are from the reference here
    tested: bool  # whether the tests make this very call
    lacks: set[str]  # traits of every tested input, without which it may not be a valid one


class Witness(NamedTuple):
    trial: CallTrial
    got: Outcome
    gap: Gap

    def __str__(self) -> str:
        call, expected = self.trial.call, self.trial.expected
        if not self.got.failure and not expected.failure and gap(expected.arguments, self.got.arguments):
            return f"call:      {call}\nIt leaves its arguments in another state than the reference does."
        shown = [outcome.failure or brief(outcome.value) for outcome in (expected, self.got)]
        return f"call:      {call}\nreference: {shown[0]}\nchanged:   {shown[1]}"


class _Recorder:
    """Stands in for `solution`, and notes each call of one of its functions."""

    def __init__(self, solution: Any, functions: Sequence[str], calls: list[Call]) -> None:
        self._solution, self._functions, self._calls = solution, functions, calls

    def __getattr__(self, name: str) -> Any:
        def record(*args: Any, **kwargs: Any) -> Any:
            if len(self._calls) < MAX_RECORDED and not _holds_objects((args, kwargs)):
                self._calls.append(Call(name, copy.deepcopy(dict([*enumerate(args), *kwargs.items()]))))
            return getattr(self._solution, name)(*args, **kwargs)

        return record if name in self._functions else getattr(self._solution, name)


def _holds_objects(value: Any) -> bool:
    """Whether part of it lives on in the sandbox, where it can be neither kept nor compared."""
    objects: list[Any] = []
    wire.encode(value, lambda found: objects.append(found) or 0)  # type: ignore[func-returns-value]
    return any(isinstance(found, Remote) for found in objects)


def passes(problem: Code, source: str, context: Context, calls: list[Call] | None = None) -> bool:
    """Whether the code passes every check that has points. The tests' calls are added to `calls`."""
    with problem.running(Answer.typed(source), context) as attempt:
        fixtures = dict(attempt.fixtures)
        if calls is not None:
            fixtures["solution"] = _Recorder(fixtures["solution"], attempt.session.loaded.functions, calls)
        checks, _ = run_tests(attempt, fixtures)
    return all(check.status is Status.CORRECT for check in checks if check.max_score)


def recorded(problem: Code, source: str, context: Context, test: Test) -> list[Call]:
    """The calls that one check makes of the code."""
    calls: list[Call] = []
    with problem.running(Answer.typed(source), context) as attempt:
        solution = _Recorder(attempt.fixtures["solution"], attempt.session.loaded.functions, calls)
        fixtures = attempt.fixtures | {"solution": solution}
        isolated(problem.tests_file, lambda: run_test(test, Suite(problem.tests_file), attempt, fixtures))
    return calls


def outcomes(problem: Code, source: str, context: Context, calls: Iterable[Call]) -> Iterator[Outcome]:
    stops = 0
    with problem.running(Answer.typed(source), context) as attempt:
        for call in calls:
            arguments = copy.deepcopy(call.arguments)
            try:
                if stops >= MAX_STOPS:
                    raise Stopped("time")
                attempt.session.begin()
                value = getattr(attempt.fixtures["solution"], call.function)(
                    *(value for key, value in arguments.items() if isinstance(key, int)),
                    **{key: value for key, value in arguments.items() if isinstance(key, str)},
                )
                yield Outcome(failure=_OBJECT) if _holds_objects(value) else Outcome(value, arguments)
            except Stopped:
                stops += 1
                yield Outcome(failure=_STOPPED)
            except (StudentError, Escaped) as error:
                yield Outcome(failure=f"raises {error.failure.kind}")


class Standard:
    """What the reference does on the tests' calls and on fresh ones, and how far right answers stray from it."""

    def __init__(
        self,
        problem: Code,
        context: Context,
        right: Sequence[str],
        calls: list[Call],
        landmarks: Sequence[float],
    ) -> None:
        self.problem, self.context, self.reference = problem, context, right[0]
        valid = [call for call, got in zip(calls, self._run(right[0], calls), strict=True) if not got.failure]
        made = [*((call, set[str]()) for call in calls), *fresh(valid, landmarks)]
        every = [call for call, _ in made]
        expected = self._run(right[0], every)
        # The reference runs again among the others, which shows up one that draws at random.
        gaps = [list(map(Outcome.gap, expected, self._run(source, every))) for source in right]
        needed = [max(column) for column in zip(*gaps, strict=True)]
        # Two right answers can agree in sign by luck, so a freedom that they often take holds everywhere.
        taken = sorted(freedom for freedom in needed if freedom < Gap.UNLIKE) or [Gap.NONE]
        usual = taken[len(taken) * 3 // 4]
        # Where the reference sorts, order is no condition of the problem, whatever the tests happen to use.
        free = {"sorted", "sorted downwards"} if "sort" in right[0] else set()
        self.trials = [
            CallTrial(call, outcome, max(freedom, usual), index < len(calls), lacks - free)
            for index, ((call, lacks), outcome, freedom) in enumerate(
                zip(made, expected, needed, strict=True)
            )
            if freedom < Gap.UNLIKE
            and outcome.failure not in (_OBJECT, _STOPPED)
            and (index < len(calls) or not (outcome.failure or "nan" in brief(outcome.value)))
        ]

    def _run(self, source: str, calls: Sequence[Call]) -> list[Outcome]:
        return list(outcomes(self.problem, source, self.context, calls))

    def witness(self, source: str) -> Witness | None:
        """The most telling call on which the code strays further than right answers do."""
        got = self._run(source, [trial.call for trial in self.trials])
        gaps = (
            Witness(t, outcome, t.expected.gap(outcome)) for t, outcome in zip(self.trials, got, strict=True)
        )
        found = [witness for witness in gaps if witness.gap > witness.trial.freedom]
        if draws := [witness for witness in found if witness.gap is Gap.DRAW and witness.trial.tested]:
            return draws[0]  # it draws in another way, and then no two small samples are alike
        found.sort(key=lambda w: (bool(w.trial.lacks), w.gap is Gap.SIGN, not w.trial.tested, len(str(w))))
        return next((witness for witness in found[:10] if self._is_firm(witness, source)), None)

    def _is_firm(self, witness: Witness, source: str) -> bool:
        """Whether the difference outlasts a change in the last digits, as one from rounding or a tie does not."""
        trial = witness.trial
        calls = [nudged(trial.call, by) for by in _NUDGES]
        pairs = zip(self._run(self.reference, calls), self._run(source, calls), strict=True)
        steady = max(trial.freedom, Gap.SIGN)
        return all(
            gap(trial.expected.value, right.value) <= steady and right.gap(other) > trial.freedom
            for right, other in pairs
        )
