"""Whether some code behaves as the right answers do. All of it runs in the sandbox."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from grader.authoring.likeness import Difference, gap
from grader.authoring.mutation.inputs import Call, brief, fresh, nudged
from grader.kinds.base import Answer, Context
from grader.kinds.code import Code
from grader.kinds.code.attempt import Attempt
from grader.kinds.code.outcome import run_tests
from grader.result import Status
from grader.sandbox import wire
from grader.sandbox.host.process import Stopped
from grader.sandbox.host.proxy import Remote
from grader.sandbox.host.student_errors import failure_of
from grader.sandbox.host.watchdog import StopReason

MAX_RECORDED = 200
MAX_STOPS = 4  # fresh calls that may run out of time before the rest are given up
_MAX_WITNESSES = 10  # that are tried for firmness, at two runs each
_NUDGES = (1e-9, -1e-9)
_OBJECT = "returns an object"
_STOPPED = "runs past a limit"


class CallResult(NamedTuple):
    value: Any = None
    arguments: Any = None  # as the call left them
    failure: str = ""

    def gap(self, other: "CallResult") -> Difference:
        if self.failure != other.failure or gap(self.arguments, other.arguments):
            return Difference.UNLIKE
        return gap(self.value, other.value)


class ComparedCall(NamedTuple):
    call: Call
    expected: CallResult
    freedom: Difference  # how far right answers are from the reference here
    tested: bool  # whether the tests make this very call
    lacks: set[str]  # traits of every tested input, without which it may not be a valid one


class Witness(NamedTuple):
    """A call that shows changed code to differ from the reference."""

    trial: ComparedCall
    got: CallResult
    gap: Difference

    def __str__(self) -> str:
        call = self.trial.call
        expected = self.trial.expected
        if not self.got.failure and not expected.failure and gap(expected.arguments, self.got.arguments):
            return f"call:      {call}\nIt leaves its arguments in another state than the reference does."
        shown = [outcome.failure or brief(outcome.value) for outcome in (expected, self.got)]
        return f"call:      {call}\nreference: {shown[0]}\nchanged:   {shown[1]}"


class _Recorder:
    """Stands in for `solution`, and notes each call of one of its functions."""

    def __init__(self, attempt: Attempt, calls: list[Call]) -> None:
        vars(self).update(
            _solution=attempt.fixtures["solution"], _functions=attempt.session.loaded.functions, _calls=calls
        )

    def __getattr__(self, name: str) -> Any:
        def record(*args: Any, **kwargs: Any) -> Any:
            if len(self._calls) < MAX_RECORDED and not _holds_objects((args, kwargs)):
                self._calls.append(Call(name, copy.deepcopy(dict([*enumerate(args), *kwargs.items()]))))
            return function(*args, **kwargs)

        function = getattr(self._solution, name)
        return record if name in self._functions else function

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._solution, name, value)

    def __delattr__(self, name: str) -> None:
        delattr(self._solution, name)


def _holds_objects(value: Any) -> bool:
    """Whether part of it lives on in the sandbox, where it can be neither kept nor compared."""
    objects: list[Any] = []

    def note(found: Any) -> int:
        objects.append(found)
        return 0  # a handle, which is never used

    wire.encode(value, note)
    return any(isinstance(found, Remote) for found in objects)


def passes(problem: Code, source: str, context: Context) -> bool:
    """Whether the code passes every check that has points."""
    with problem.running(Answer.typed(source), context) as attempt:
        checks = [outcome.check for outcome in run_tests(attempt).values()]
    return all(check.status is Status.CORRECT for check in checks if check.max_score)


def recorded(problem: Code, source: str, context: Context, only: str = "") -> list[Call]:
    """The calls that the tests make of the code; or those of the one test whose key is `only`."""
    calls: list[Call] = []
    with problem.running(Answer.typed(source), context) as attempt:
        attempt.fixtures["solution"] = _Recorder(attempt, calls)
        run_tests(attempt, only)
    return calls


def outcomes(problem: Code, source: str, context: Context, calls: Iterable[Call]) -> Iterator[CallResult]:
    stops = 0
    with problem.running(Answer.typed(source), context) as attempt:
        for call in calls:
            arguments = copy.deepcopy(call.arguments)
            try:
                if stops >= MAX_STOPS:
                    raise Stopped(StopReason.TIME)
                attempt.session.begin()
                value = getattr(attempt.fixtures["solution"], call.function)(
                    *(value for key, value in arguments.items() if isinstance(key, int)),
                    **{key: value for key, value in arguments.items() if isinstance(key, str)},
                )
                yield CallResult(failure=_OBJECT) if _holds_objects(value) else CallResult(value, arguments)
            except Stopped:
                stops += 1
                yield CallResult(failure=_STOPPED)
            except BaseException as error:
                if not (failure := failure_of(error)):
                    raise
                yield CallResult(failure=f"raises {failure.kind}")


def _usual(freedoms: list[Difference]) -> Difference:
    """Two right answers can agree in sign by luck, so a freedom taken on a quarter of calls holds on all."""
    taken = sorted(freedom for freedom in freedoms if freedom < Difference.UNLIKE)
    return taken[len(taken) * 3 // 4] if taken else Difference.NONE


def _weakness(witness: Witness) -> tuple[bool, bool, bool, int]:
    """A sort key: best is a surely valid input, more than a sign apart, that the tests use and that is short."""
    trial = witness.trial
    return bool(trial.lacks), witness.gap is Difference.SIGN, not trial.tested, len(str(witness))


class RightBehaviour:
    """What the reference does on the tests' calls and on fresh ones, and how far right answers stray from it."""

    def __init__(
        self,
        problem: Code,
        context: Context,
        right: Sequence[str],
        calls: list[Call],
        landmarks: Sequence[float],
    ) -> None:
        self.problem = problem
        self.context = context
        self.reference = right[0]
        results = self._run(self.reference, calls)
        valid = [call for call, result in zip(calls, results, strict=True) if not result.failure]
        made: list[tuple[Call, set[str]]] = [(call, set()) for call in calls]
        made += fresh(valid, landmarks)
        every = [call for call, _ in made]
        expected = self._run(self.reference, every)
        # The reference runs again among the others, which shows up one that draws at random.
        gaps = [list(map(CallResult.gap, expected, self._run(source, every))) for source in right]
        freedoms = [max(column) for column in zip(*gaps, strict=True)]
        usual = _usual(freedoms)
        # Where the reference sorts, order is no condition of the problem, whatever the tests happen to use.
        free = {"sorted", "sorted downwards"} if "sort" in self.reference else set()
        self.trials: list[ComparedCall] = []
        for index, (call, lacks) in enumerate(made):
            outcome = expected[index]
            tested = index < len(calls)
            if freedoms[index] is Difference.UNLIKE or outcome.failure in (_OBJECT, _STOPPED):
                continue
            if not tested and (outcome.failure or "nan" in brief(outcome.value)):
                continue  # most likely no valid input
            self.trials.append(ComparedCall(call, outcome, max(freedoms[index], usual), tested, lacks - free))

    def _run(self, source: str, calls: Sequence[Call]) -> list[CallResult]:
        return list(outcomes(self.problem, source, self.context, calls))

    def witness(self, source: str) -> Witness | None:
        """The most telling call on which the code strays further than right answers do."""
        got = self._run(source, [trial.call for trial in self.trials])
        found = []
        for trial, outcome in zip(self.trials, got, strict=True):
            difference = trial.expected.gap(outcome)
            if difference > trial.freedom:
                found.append(Witness(trial, outcome, difference))
        if draws := [witness for witness in found if witness.gap is Difference.DRAW and witness.trial.tested]:
            return draws[0]  # it draws in another way, and then no two small samples are alike
        found.sort(key=_weakness)
        return next((witness for witness in found[:_MAX_WITNESSES] if self._is_firm(witness, source)), None)

    def _is_firm(self, witness: Witness, source: str) -> bool:
        """Whether the difference outlasts a change in the last digits, as one from rounding or a tie does not."""
        trial = witness.trial
        calls = [nudged(trial.call, by) for by in _NUDGES]
        pairs = zip(self._run(self.reference, calls), self._run(source, calls), strict=True)
        steady = max(trial.freedom, Difference.SIGN)
        return all(
            gap(trial.expected.value, right.value) <= steady and right.gap(other) > trial.freedom
            for right, other in pairs
        )
