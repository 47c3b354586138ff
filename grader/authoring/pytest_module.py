"""A problem's test file under plain pytest, with the answer and the fixtures that grading would give it."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pytest

from grader.authoring.validation import select
from grader.bank import Bank
from grader.errors import GraderError, Unreadable
from grader.kinds.base import Answer, Context, Problem
from grader.kinds.code import Code
from grader.kinds.code.attempt import Attempt
from grader.kinds.code.suite import answer_importable


def collect(spec: Path, tests: Path, parent: pytest.Collector) -> pytest.Module | None:
    """The file's collector, or None if this spec does not name it. A faulty spec raises UsageError."""
    try:
        bank = select(spec)[0]
        problem = bank.load(spec)
    except GraderError as error:
        raise pytest.UsageError(str(error)) from error
    for leaf in problem.programs():
        if leaf.tests_file.samefile(tests):
            module = _ProblemTests.from_parent(parent, path=tests)
            module.answer = _AnswerUnderTest(bank, problem, leaf, parent.config)
            return module
    return None


class _AnswerUnderTest:
    """The reference, or the file given with --grade-answer. It is put in the sandbox when first needed."""

    def __init__(self, bank: Bank, problem: Problem, leaf: Code, config: pytest.Config) -> None:
        self.bank = bank
        self.problem = problem
        self.leaf = leaf
        self.config = config
        self._attempt: Attempt | None = None
        self._stack = ExitStack()
        config.add_cleanup(self._stack.close)

    def attempt(self) -> Attempt:
        """Fails the current test, or the collection, if the answer cannot be loaded."""
        if self._attempt:
            return self._attempt
        context = Context(trust=self.config.getoption("grade_trust"))
        try:
            self._attempt = self._stack.enter_context(self.leaf.running(self._answer(), context))
            self._attempt.session.echo = True
            return self._attempt
        except (GraderError, Unreadable) as error:
            reason = str(error)
        pytest.fail(reason, pytrace=False)

    def importable(self) -> ExitStack:
        """Until this is closed, the problem's `module` is the answer."""
        return answer_importable(self.attempt()) if self.leaf.module else ExitStack()

    def close(self) -> None:
        self._stack.close()
        self._attempt = None

    def _answer(self) -> Answer:
        given = self.config.getoption("grade_answer")
        file = Path(given) if given else self.bank.reference(self.problem)
        if file is None:
            wanted = self.bank.solutions / f"{self.problem.id}{self.problem.suffix}"
            raise GraderError(f"There is no reference. Write {wanted}, or pass --grade-answer FILE.")
        answer = self.bank.answer(self.problem, file)
        if file.suffix in (".py", ".ipynb"):
            return answer
        return self.problem.share(self.leaf, answer) or answer


class _ProblemTests(pytest.Module):
    answer: _AnswerUnderTest

    def collect(self) -> Any:
        with self.answer.importable():
            vars(self.obj).update(_fixtures(self.answer))
        return super().collect()

    def setup(self) -> None:
        self.addfinalizer(self.answer.importable().close)

    def teardown(self) -> None:
        # What was imported from the answer is bound to this attempt, which must then last the whole run.
        if not self.answer.leaf.module:
            self.answer.close()


def _fixtures(answer: _AnswerUnderTest) -> dict[str, object]:
    """They go into the test module itself, so that no other test sees them."""

    def own(name: str) -> object:
        return pytest.fixture(lambda: answer.attempt().fixtures[name], name=name, scope="module")

    @pytest.fixture(autouse=True)
    def grader_set_up(monkeypatch: pytest.MonkeyPatch) -> None:
        answer.attempt().session.begin()
        monkeypatch.setattr(tempfile, "tempdir", str(answer.attempt().shared_folder()))

    @pytest.fixture(name="tmp_path")
    def shared_folder() -> Path:
        return answer.attempt().shared_folder()

    fixtures = {f"grader_{name}": own(name) for name in ("solution", "submission", "parameters")}
    return fixtures | {"grader_set_up": grader_set_up, "grader_tmp_path": shared_folder}
