import ast
import textwrap

import pytest

from grader import Context, GraderError, grade, load_bank
from grader.authoring.handout.literal_checks import LiteralChecks
from grader.authoring.handout.student_bank import export_student

TESTS = '''
"""SECRET docstring."""
from grader.testing import check

TABLE = [(1, 2), (7771, 15542)]
SMALL = 3  # SECRET comment

def same(a, b):
    known = {b + 1: "SECRET mistake"}
    message = known.get(a, "SECRET")
    assert a != b + 1, message
    return a == b

def oracle(x):
    return x + x

def secret_helper():
    return 7772

@check(visible=True)
def test_small(solution):
    """Doubles three.

    SECRET remark."""
    secret_helper = SMALL
    assert solution.double(secret_helper) == 6, oracle(3)

@check(visible=True)
def test_from_table(solution):
    assert solution.double(TABLE[0][0]) == 2

@check(visible=True)
def test_by_oracle(solution):
    assert solution.double(4) == oracle(4)

@check(points=5)
def test_hidden(solution):
    """SECRET check."""
    for x, y in [*TABLE, (secret_helper(), oracle(7772))]:
        assert same(solution.double(x), y)
'''
FILES = {
    "problems/n.yaml": """
        kind: numeric  # SECRET
        answer: [7773, 7774]
        tolerance: {abs: 0.7775}
        mistakes: [{answer: [7776, 1], feedback: SECRET}]
        explanation: SECRET
        tags: SECRET
        hints: A HINT
    """,
    "problems/c.yaml": "kind: choice\noptions: [{text: x, feedback: SECRET}, {text: y, correct: true}]",
    "problems/e.yaml": "kind: expression\nanswer: 7777 x\nassume: x > 7778",
    "problems/t.yaml": "kind: text\nrubric: [{claim: It is SECRET., nudge: SECRET}]",
    "problems/d.yaml": "kind: derivation\nstart: 2x = 4\ngoal: x = 2",
    "problems/v.yaml": """
        kind: numeric
        prompt: What is the root of <<secret^2>>?
        parameters: {secret: 2..60}
        answer: <<secret>>
    """,
    "problems/set/m.yaml": """
        kind: parts
        parts:
          a: {kind: numeric, answer: 7779}
          b: {kind: code, function: double, tests: ../p_tests.py}
    """,
    "problems/p.yaml": "kind: code\nfunction: double\ntests: p_tests.py",
    "problems/p_tests.py": TESTS,
    "problems/notes.md": "SECRET",
    "problems/lesson.md": "A LESSON",
    "solutions/p.py": "def double(x):\n    return 2 * x  # SECRET",
}
RIGHT = {
    "n": "7773, 7774",
    "c": "B",
    "e": "7777x",
    "t": "It is.",
    "d": "x = 2",
    "p": "def double(x): return 2 * x",
    "m": "a: 7779\nb: def double(x): return 2 * x",
}


@pytest.fixture
def handout(write, tmp_path):
    write(FILES)
    export_student(load_bank(tmp_path), tmp_path / "out", Context())
    return load_bank(tmp_path / "out")


def everything(folder):
    return "\n".join(f"{file.name}\n{file.read_text()}" for file in folder.rglob("*") if file.is_file())


def test_nothing_secret_goes_out(write, cli, tmp_path):
    write(FILES)
    done = cli("export", "student", "out")
    text = everything(tmp_path / "out")
    for secret in (
        "SECRET",
        "777",
        "def secret_helper",
        "oracle(",
        "<<",
        "correct",
        "answer:",
        "HINT",
        "LESSON",
    ):
        assert secret not in text
    assert "Doubles three." in text
    assert '"from table" is more than literal' in done.stdout and '"by oracle" is more' in done.stdout
    assert "solution.double(4), 8" in text
    assert cli("export", "student", "study", "--study").returncode == 0
    assert all(words in everything(tmp_path / "study") for words in ("A HINT", "A LESSON"))


def test_a_handout_asks_the_same_and_never_gives_a_mark(handout, tmp_path):
    bank = load_bank(tmp_path)
    for id, student in [*((id, "") for id in RIGHT), *(("v", f"student-{n}") for n in range(10))]:
        real, copy = bank.get(id, student, 4), handout.get(id, student, 4)
        shown = [(p.kind, p.points, p.question(), p.how_to_answer(), p.starter) for p in (real, copy)]
        assert shown[0] == shown[1]
        result = grade(copy, RIGHT.get(id, "5"))
        assert (result.status, result.score, result.suggested_score) == ("review", 0, None)
        assert result.feedback.startswith("Not marked.")


def test_a_verdict_tells_form_and_visible_checks_and_nothing_else(handout):
    for id, answers in {"n": ["7773, 7774", "0, 0", "1, 2"], "c": ["A", "B"], "e": ["7777x", "0"]}.items():
        assert len({(r.status, r.feedback, r.score) for r in (grade(handout[id], a) for a in answers)}) == 1
        assert grade(handout[id], "((").status == "invalid"
    wrong = grade(handout["p"], "def double(x): return x")
    assert (wrong.status, wrong.checks[0].name) == ("incorrect", "Doubles three")
    assert [check.status for check in wrong.checks[1:]] == ["correct", "incorrect"] * 2  # runs, but differs
    assert grade(handout["m"], "a: 1").status == "invalid"


@pytest.mark.parametrize("target", ["solutions", "problems/out"])
def test_it_writes_only_to_a_new_folder_outside_the_bank(write, tmp_path, target):
    write(FILES)
    with pytest.raises(GraderError):
        export_student(load_bank(tmp_path), tmp_path / target, Context())
    assert not (tmp_path / target / "problems").exists()


def goes_out(body, above=""):
    source = f"import numpy as np, pytest\n{above}\ndef test_it(solution):\n" + textwrap.indent(body, "    ")
    return LiteralChecks(source.encode(), module="").keep(ast.parse(source).body[-1].lineno)


@pytest.mark.parametrize(
    "body",
    [
        "assert solution.f(2) == 4, 'It is 4.'",
        "X = np.array([[1, -2]])\ngot = solution.f(X.copy(), k=1)\nassert got.shape == (1, 1) and got[0] > 0",
        "for x, y in [(1, 2), (3, 6)]:\n    assert solution.f(x) == pytest.approx(y, rel=1e-3)",
        "with pytest.raises(ValueError):\n    solution.f({})",
        "assert np.allclose(sorted(solution.f('a')), [1, 2])",
    ],
)
def test_a_check_of_literal_examples_goes_out_as_written(body):
    assert goes_out(body)


@pytest.mark.parametrize(
    ("body", "above"),
    [
        ("assert solution.f(4) == 4 * 2", ""),
        ("for y in [1, 4]:\n    assert solution.f(y) == (y > 3)", ""),
        ("s = 'abc'\nassert solution.f(s) == s[::-1]", ""),
        ("assert solution.f([2, 1]) == sorted([2, 1])", ""),
        ("X = np.array([1])\nassert np.allclose(solution.f(X), np.cov(X).copy())", ""),
        ("X = np.array([1])\nassert np.allclose(solution.f(X), X.T.copy())", ""),
        ("x = solution.f(1)\nx = [1]\nassert solution.f(x) == x[0]", ""),
        ("def g(x):\n    return x\nassert solution.f(1) == g(1)", ""),
        ("assert solution.f(1) == WANTED", "WANTED = np.sqrt(1)"),
        ("assert solution.f(1) == WANTED", "for WANTED in range(2): pass"),
        ("assert close(solution.f(1), 1)", "def close(a, b): return a == b + 0"),
        ("assert solution.f(1) == WANTED", "from key import WANTED"),
        ("assert solution.f(1) == WANTED", "from key import *"),
        ("for x in ROWS:\n    assert solution.f(x)", "ROWS = [1, 2]\ndef test_hidden(): ROWS"),
    ],
)
def test_a_check_that_works_anything_out_does_not(body, above):
    assert not goes_out(body, above)


def test_lessons_and_questions_go_out_with_what_they_link_to_but_no_key(tmp_path):
    files = {
        "intro/Lesson.md": "![](a.png) [data](../d/rain.csv) [p](../p.yaml) [t](../t.py) [s](../solutions/p.py)",
        "intro/a.png": "image",
        "intro/unlinked.txt": "SECRET",
        "d/rain.csv": "1",
        "b.png": "image",
        "p.yaml": "{id: p, kind: code, title: T, prompt: '![](b.png)', function: f, tests: t.py} # SECRET",
        "t.py": "def test_it(solution): assert solution.f() == 'SECRET'",
        "solutions/p.py": "def f(): return 'SECRET'",
    }
    for name, text in files.items():
        (tmp_path / "problems" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "problems" / name).write_text(text)
    notes = export_student(load_bank(tmp_path / "problems"), tmp_path / "out", Context(), study=True)
    for name in ("intro/Lesson.md", "intro/a.png", "d/rain.csv", "b.png"):
        assert (tmp_path / "out" / "problems" / name).read_text() == files[name]
    assert "SECRET" not in everything(tmp_path / "out")
    assert sum("is a test or a solution" in note for note in notes) == 2
