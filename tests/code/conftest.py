import textwrap

import pytest

from grader import Answer, Context, grade
from grader.sandbox.host import launch


@pytest.fixture
def without(monkeypatch):
    """Makes this machine lack some features, with fresh servers that know it."""

    def switch_off(features):
        launch.shut_down()
        monkeypatch.setenv("GRADE_SANDBOX_OFF", features)

    yield switch_off
    launch.shut_down()


@pytest.fixture
def code_problem(make_problem, tmp_path):
    """A problem that asks for `f`, from the source of its tests."""

    def make(tests, keys=""):
        (tmp_path / "problems").mkdir(exist_ok=True)
        (tmp_path / "problems" / "p_tests.py").write_text(textwrap.dedent(tests))
        return make_problem("code", f"function: f\ntests: p_tests.py\n{keys}")

    return make


@pytest.fixture
def mark(code_problem):
    """Grades source against tests."""

    def run(tests, source, keys="", name="answer.py", **context):
        answer = Answer(textwrap.dedent(source).encode(), name)
        return grade(code_problem(tests, keys), answer, Context(**context))

    return run
