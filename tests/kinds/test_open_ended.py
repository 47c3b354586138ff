"""Problems with many right answers: `holds`, `up_to: span`, `checker` and `follows`."""

import json
from random import Random

import numpy as np
import pytest

from grader import grade, load_bank, reads
from grader.batch.run.bundle import bundle
from grader.errors import SpecError
from grader.kinds.base import Context

DET = "answer: [[2, 0], [0, 3]]\nholds: [det(answer) = 6]"
ORTHOGONAL = (
    "answer: [2, -1, 0]\nholds:\n- answer · (1, 2, 3) = 0\n- {condition: answer != 0, feedback: Not zero.}"
)
PLANE = "answer: [[1, 0, 1], [0, 1, 1]]\nup_to: span"
WAVE = "answer: sin(x)\nholds:\n- answer'' + answer = 0\n- answer != 0"

# The verdict, or for a wrong answer some of the feedback.
CASES = [
    ("numeric", DET, {
        "[1 2; -1 4]": "correct", "[[sqrt(6), 0], [0, sqrt(6)]]": "correct", "[[2.449, 0], [0, 2.449]]": "correct",
        "[[1, 0], [0, 5]]": "det(answer) = 6", "6": "shape", "diag(1, 2, 3)": "shape", "[[2.1, 0], [0, 3]]": "det",
        "[[2.001, 0], [0, 3]]": "invalid", "[[1000.0, 1000], [1000, 1000]]": "invalid", "[[6i, 0], [0, -i]]": "review",
    }),
    ("numeric", ORTHOGONAL, {
        "3, 0, -1": "correct", "±(1, 1, -1)": "correct",
        "0, 0, 0": "Not zero.", "1e-40, 0, 0": "= 0",
    }),
    ("numeric", "answer: [1, 0]\nholds: norm(answer) = 1", {
        "0.707, 0.707": "correct", "0.7071067811865475, 0.7071067811865475": "correct", "0.71, 0.71": "invalid",
        "0.7, 0.8": "norm", "(3, 4)/5": "correct",
    }),
    ("numeric", "answer: [[0, 1], [0, 0]]\nholds: [answer^2 = 0, rank(answer) = 1, answer_12 > 0]", {
        "[[-2, 4], [-1, 2]]": "correct", "[[0, 0], [0, 0]]": "rank", "[[0, 0], [1, 0]]": "> 0",
    }),
    ("numeric", "answer: [[0, 1], [1, 0]]\nholds: [answer^-1 = answer^T, answer != I]", {
        "[[0, -1], [1, 0]]": "correct", "[[1, 0], [0, 1]]": "!= I", "[[0, 0], [0, 0]]": "^-1",
    }),
    ("numeric", "answer: 12\nholds:\n- 10 < answer < 20\n- mod(answer, 3) = 0 or answer = 11", {
        "18": "correct", "11": "correct", "21": "20", "13": "mod", "12 or 13": "Commit",
    }),
    ("numeric", "answer: 2 m\nholds: 1 < answer < 3", {"150 cm": "correct", "2 cm": "< 3", "2": "missing"}),
    ("numeric", "answer: 2\nholds: answer^2 = 4\ntolerance: {abs: 0.5}", {"-2.1": "correct", "2.2": "= 4"}),
    ("numeric", PLANE, {
        "(1, 1, 2), (1, -1, 0)": "correct", "span{(1,1,2), (1,-1,0)}": "correct", "1 1 2\n0 2 2": "correct",
        "v1 = (1, 1, 2), v2 = (0, 1, 1)": "correct", "(0.707, 0, 0.707), (0.333, 0.333, 0.667)": "correct",
        r"\left\{\begin{pmatrix}1\\1\\2\end{pmatrix}, \begin{pmatrix}0\\1\\1\end{pmatrix}\right\}": "correct",
        "(1, 1, 2) and (0, 1, 1)": "correct", "(1,0,1),(0,1,1)": "correct",
        "(1, 0, 1), (2, 0, 2)": "dependent", "(1, 0, 1), (0, 1, 1), (1, 1, 2)": "dependent",
        "(1, 0, 1), (0, 0, 0)": "dependent", "(1, 0, 1), (0, 1, 0)": "outside the space", "(1, 0, 1)": "does not span",
        "(1, 0, 1), (1000000, 1, 1000000)": "outside the space", "(1, 2, 3), (0.333, 0.667, 1)": "invalid",
        "(1, 0), (0, 1)": "3 entries", "[[1, 0], [0, 1], [1, 1]]": "invalid",
    }),
    ("numeric", "answer: [1, 2]\nup_to: span", {
        "-2, -4": "correct", "{(1/2, 1)}": "correct", "(1, 2), (2, 4)": "dependent",
    }),
    ("expression", WAVE, {
        "cos(x)": "correct", "3 sin(x + 1)": "correct", "A cos(x) + B sin(x)": "correct", "C1 sin(x)": "correct",
        "0": "!= 0", "sin(x)^2 + cos(x)^2 - 1": "!= 0", "e^x": "answer''", "sin(x) + C": "answer''",
        "sin(1.0000001 x)": "answer''", "1/0": "no value", "(sin(x), cos(x))": "not a scalar", "x = 1": "invalid",
        "d/dx sin(x)": "derivative", "e^(i x)": "review", "sin(t)": "invalid",
    }),
    ("expression", "answer: e^(2x)\nholds:\n- diff(answer, x) = 2 answer", {"5 e^(2x)": "correct", "e^x": "2 answer"}),
    ("expression", "answer: x + 1\nholds: [answer(0) = 1, answer'(0) = 1]", {
        "e^x": "correct", "1 + sin(x)": "correct", "cos(x)": "answer'(0)", "1/x": "answer(0)",
    }),
    ("expression", "answer: x^2 + 1\nholds: [answer > 0, answer(-x) = answer]", {
        "cosh(x)": "correct", "2": "correct", "x^2": "> 0", "x^2 - 1/1000": "> 0", "e^x": "(-x)",
    }),
    ("expression", "answer: (-b, a)\nholds:\n- answer · (a, b) = 0\n- answer != 0", {
        "2b, -2a": "correct", "(b, -a)^T": "correct", "(0, 0)": "!= 0", "(a, b)": "= 0",
    }),
]  # fmt: skip


@pytest.mark.parametrize(("kind", "keys", "answers"), CASES, ids=[case[1][:40] for case in CASES])
def test_any_answer_with_the_property_is_right(make_problem, kind, keys, answers):
    problem = make_problem(kind, keys)
    surprises = {}
    for typed, due in answers.items():
        result = grade(problem, typed)
        if result.status != due and not (result.status == "incorrect" and due in result.feedback):
            surprises[typed] = (result.status, result.feedback)
    assert surprises == {}


def test_a_basis_is_right_just_when_numpy_finds_the_same_space(make_problem):
    random = Random(4)
    key = np.array([[1, 0, 2, -1], [0, 1, 1, 3]])
    problem = make_problem("numeric", f"answer: {key.tolist()}\nup_to: span")
    for _ in range(100):
        vectors = np.array([random.choices([-1, 0, 1, 2], k=2) for _ in range(random.randint(1, 3))]) @ key
        vectors[0, 0] += random.choice([0, 0, 1])
        is_basis = (
            len(vectors) == np.linalg.matrix_rank(vectors) == np.linalg.matrix_rank([*key, *vectors]) == 2
        )
        assert grade(problem, str(vectors.tolist())).status == ("correct" if is_basis else "incorrect"), (
            vectors
        )


@pytest.mark.parametrize(
    ("kind", "keys", "fault"),
    [
        ("numeric", "answer: 2\nholds: answer = 3", "itself does not meet"),
        ("numeric", "answer: 2\nholds: 1 = 1", "must mention"),
        ("numeric", "answer: 2\nholds: answer + 1", "equation or an inequality"),
        ("numeric", "answer: 2\nholds: answer = q", "cannot be worked out"),
        ("numeric", DET + "\nmistakes: [{answer: '[1 0; 0 6]', feedback: f}]", "would be marked right"),
        ("numeric", "answer: [[1, 2], [2, 4]]\nup_to: span", "independent"),
        ("numeric", "answer: 2\nchecker: absent.py", "no file"),
        ("numeric", "answer: 2\nfollows: a", "belongs in a part"),
        ("expression", "answer: x\nholds: answer = q", "not a symbol"),
        ("expression", "answer: x\nholds: answer' = 2", "itself does not meet"),
        (
            "parts",
            "parts: {a: {kind: numeric, answer: 1, follows: b}, b: {kind: numeric, answer: 1}}",
            "earlier",
        ),
        (
            "parts",
            "parts: {a: {kind: numeric, answer: 1}, b: {kind: numeric, answer: 3, follows: 2a}}",
            "does not give",
        ),
    ],
)
def test_faults_in_a_spec(make_problem, kind, keys, fault):
    with pytest.raises(SpecError, match=fault):
        make_problem(kind, keys)


CHECKED = {
    "bank/prime.yaml": "kind: numeric\nanswer: 101\npoints: 2\nparameters: {least: [100]}\nchecker: prime.py",
    "bank/prime.py": """
        from pathlib import Path
        import sympy
        from wording import TOO_SMALL

        def check(answer, parameters):
            print("noise")
            if not sympy.isprime(answer):
                return False, Path("composite.txt").read_text()
            return True if answer > parameters["least"] else (0.5, TOO_SMALL)
        """,
    "bank/wording.py": "TOO_SMALL = 'Too small.'",
    "bank/composite.txt": "Not prime.",
}


def test_a_checker_gives_the_mark_and_the_message(write, tmp_path):
    write(CHECKED)
    problem = load_bank(tmp_path / "bank")["prime"]
    results = [grade(problem, typed) for typed in ("103", "7", "200/2")]
    assert [(r.status, r.score, r.feedback) for r in results] == [
        ("correct", 2, "That is right."),
        ("partial", 1, "Too small."),
        ("incorrect", 0, "Not prime."),
    ]
    write({"bank/wording.py": "TOO_SMALL = 'Go higher.'"})
    assert grade(problem, "7").feedback == "Go higher."
    assert not (tmp_path / "bank" / "__pycache__").exists()


def test_what_a_checker_reads_counts_for_a_rerun_and_travels(write, tmp_path):
    write(
        CHECKED | {"bank/prime.yaml": CHECKED["bank/prime.yaml"] + "\nmistakes: [{answer: 111, feedback: f}]"}
    )
    problem = load_bank(tmp_path / "bank")["prime"]
    with reads.recording() as found:
        grade(problem, "100")
    assert reads.unchanged(found)
    write({"bank/composite.txt": "It has a factor."})
    assert not reads.unchanged(found)
    assert set(bundle([problem], tmp_path / "bank", Context()).files) == {name[5:] for name in CHECKED}


@pytest.mark.parametrize(
    "body",
    [
        "raise ValueError('the key is 42')",
        "return 2",
        "return None",
        "return 'yes'",
        "raise SystemExit",
        "((",
    ],
)
def test_a_checkers_fault_is_an_error(write, tmp_path, body):
    write({"p.yaml": "kind: numeric\nanswer: 1\nchecker: c.py", "c.py": f"def check(answer):\n    {body}\n"})
    result = grade(load_bank(tmp_path)["p"], "1")
    assert (
        result.status == "error"
        and "c.py" in result.feedback
        and "42" not in result.feedback.split("c.py")[1]
    )


def test_a_checker_gets_formulas_and_matrices_as_sympy_objects(write, tmp_path):
    checks = """
        from sympy import Matrix, degree, sqrt
        from sympy.abc import x
        def cubic(answer): return degree(answer, x) == 3
        def exact(answer): return answer == Matrix([[sqrt(2), 0], [0, 1]])
        """
    write(
        {
            "c.py": checks,
            "p.yaml": "kind: expression\nanswer: x^3\nchecker: c.py:cubic",
            "q.yaml": "kind: numeric\nanswer: [[sqrt(2), 0], [0, 1]]\nchecker: c.py:exact",
        }
    )
    bank = load_bank(tmp_path)
    assert [grade(bank["p"], typed).status for typed in ("x(x^2 + 1)", "x^2")] == ["correct", "incorrect"]
    assert grade(bank["q"], "[√2 0; 0 1]").status == "correct"


FOLLOWING = """
parts:
  mean: {kind: numeric, answer: 4}
  next: {kind: numeric, answer: 9, follows: 2 mean + 1}
  long side: {kind: numeric, answer: 2 m}
  area: {kind: numeric, answer: 4 m^2, follows: long_side^2}
  f: {kind: expression, answer: 3x^2}
  g: {kind: expression, answer: 6x, follows: f'}
  area under g: {kind: expression, answer: 3x^2 + C, up_to: constant, variable: x, follows: f}
  slope: {kind: numeric, answer: 12, follows: g(2)}
  values: {kind: numeric, answer: [5, 2]}
  D: {kind: numeric, answer: [[5, 0], [0, 2]], follows: diag(values)}
"""


@pytest.mark.parametrize(
    ("typed", "part", "status"),
    [
        ("mean: 5\nnext: 11", "next", "correct"),
        ("mean: 5\nnext: 9", "next", "correct"),
        ("mean: 1/3\nnext: 1.67", "next", "correct"),
        ("mean: 5\nnext: 12", "next", "incorrect"),
        ("mean: 4\nnext: 11", "next", "incorrect"),
        ("next: 11", "next", "incorrect"),
        ("mean: 5 or 6\nnext: 11", "next", "incorrect"),
        ("mean: 5\nmean: 6\nnext: 11", "next", "incorrect"),
        ("mean: ?\nnext: 11", "next", "incorrect"),
        ("long side: 300 cm\narea: 9 m^2", "area", "correct"),
        ("long side: 3 m\narea: 9 m", "area", "incorrect"),
        ("f: x^3\ng: 3x^2", "g", "correct"),
        ("f: x^3\ng: d/dx x^3", "g", "incorrect"),
        ("f: x^3\narea under g: x^3 + K", "area under g", "correct"),
        ("f: x^3\narea under g: x^3", "area under g", "incorrect"),
        ("g: x^3\nslope: 8", "slope", "correct"),
        ("g: 1/(x - 2)\nslope: 8", "slope", "incorrect"),
        ("values: 6, sqrt(2)\nD: [6 0; 0 1.414]", "D", "correct"),
    ],
)
def test_a_part_that_follows_from_an_earlier_answer_earns_its_marks(make_problem, typed, part, status):
    checks = {check.name: check for check in grade(make_problem("parts", FOLLOWING), typed).checks}
    assert checks[part].status == status


def test_follow_through_says_so_and_leaves_the_first_slip_wrong(make_problem):
    result = grade(make_problem("parts", FOLLOWING), "mean: 5\nnext: 11")
    assert result.score == 1 and "follows from your answer to mean" in result.checks[1].message


def test_a_handout_reads_answers_and_holds_no_key(write, cli, tmp_path):
    typed = {
        "det": "[1 2; 3 4]",
        "span": "(1, 2, 3)",
        "unit": "3 kg",
        "digits": "1.5",
        "wave": "x",
        "prime": "4",
    }
    specs = {
        "det": f"kind: numeric\n{DET}",
        "span": f"kind: numeric\n{PLANE}",
        "unit": "kind: numeric\nanswer: 9.81 km/h\nfigures: 3",
        "digits": "kind: numeric\nanswer: 9.81\ndecimals: 0",
        "wave": f"kind: expression\n{WAVE}",
        "later": f"kind: parts{FOLLOWING}",
    }
    write(CHECKED | {f"bank/{id}.yaml": spec for id, spec in specs.items()})
    assert cli("export", "student", "out", "--problems", "bank").returncode == 0
    files = list((tmp_path / "out" / "problems").iterdir())
    text = "".join(file.read_text() for file in files)
    assert {file.suffix for file in files} == {".yaml"}
    assert [
        word for word in ("holds", "follows", "checker", "9.81", "km", "det(", "sin") if word in text
    ] == []
    handout = load_bank(tmp_path / "out" / "problems")
    for id, answer in typed.items():
        result = grade(handout[id], answer)
        assert result.status == "review" and result.read_as and handout[id].preview(answer), id


def test_the_schema_admits_the_keys(cli):
    jsonschema = pytest.importorskip("jsonschema")
    keys = {
        "holds": ["answer > 0", {"condition": "answer < 2", "feedback": "No."}],
        "figures": 2,
        "checker": "c.py",
    }
    spec = {"id": "p", "kind": "numeric", "title": "T", "prompt": "P", "answer": 1} | keys
    jsonschema.validate(spec, json.loads(cli("schema").stdout))


def test_a_checker_gets_listed_roots_as_alternatives(write, tmp_path):
    body = (
        "from sympy import FiniteSet\n\ndef check(answer):\n    return answer.as_set() == FiniteSet(-2, 2)\n"
    )
    write({"p.yaml": "kind: expression\nanswer: x = 2 or x = -2\nchecker: c.py", "c.py": body})
    problem = load_bank(tmp_path)["p"]
    statuses = [grade(problem, typed).status for typed in ("x = 2, x = -2", "x = ±2", "x = 2")]
    assert statuses == ["correct", "correct", "incorrect"]
