"""A problem's test file as pytest sees it, with the fixtures that grading would give it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.authoring.validation import select
from grader.bank import Bank
from grader.errors import GraderError, Unreadable
from grader.kinds.base import Answer, Context, Problem
from grader.kinds.code import Code


def collect(spec: Path, tests: Path, parent: pytest.Collector) -> pytest.Module | None:
    try:
        bank = select(spec)[0]
        problem = bank.load(spec)
    except GraderError as error:
        raise pytest.UsageError(str(error)) from error
    for leaf in problem.programs():
        if leaf.tests_file.samefile(tests):
            module = _Tests.from_parent(parent, path=tests)
            module.fixtures = _fixtures(bank, problem, leaf)
            return module
    return None


class _Tests(pytest.Module):
    fixtures: dict[str, Any]

    def collect(self) -> Any:
        vars(self.obj).update({f"grader_{name}": fixture for name, fixture in self.fixtures.items()})
        return super().collect()


def _fixtures(bank: Bank, problem: Problem, leaf: Code) -> dict[str, Any]:
    @pytest.fixture(name="graded_answer")
    def running(pytestconfig: pytest.Config) -> Iterator[dict[str, Any]]:
        context = Context(trust=pytestconfig.getoption("grade_trust"))
        try:
            answer = _answer(bank, problem, leaf, pytestconfig.getoption("grade_answer"))
            with leaf.running(answer, context) as attempt:
                yield attempt.fixtures
                return
        except (GraderError, Unreadable) as error:
            reason = str(error)
        pytest.fail(reason, pytrace=False)

    def one(name: str) -> Any:
        return pytest.fixture(name=name)(lambda graded_answer: graded_answer[name])

    return {"answer": running} | {
        name: one(name) for name in ("solution", "submission", "capsys", "parameters")
    }


def _answer(bank: Bank, problem: Problem, leaf: Code, given: str | None) -> Answer:
    file = Path(given) if given else bank.reference(problem)
    if file is None:
        wanted = bank.solutions / f"{problem.id}{problem.suffix}"
        raise GraderError(f"There is no reference. Write {wanted}, or pass --grade-answer FILE.")
    answer = bank.answer(problem, file)
    return answer if file.suffix in (".py", ".ipynb") else problem.share(leaf, answer) or answer
