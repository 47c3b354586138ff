import pytest

from grader import grade
from grader.errors import SpecError

SQUARE = "(x-1)^2"
MATRICES = "2 A x\nsymbols: {A: {shape: [n, n], domain: symmetric}, x: {shape: [n]}}"
EIGEN = "\nsymbols: {A: {shape: [n, n]}, v: {shape: [n]}, lambda: {}}"

CASES = {
    SQUARE: {
        "correct": ["x² − 2x + 1", "$x^2-2x+1$.", "x**2 + -2*x + 1", "x^2+-2x+1", "= (1-x)^2", "f(x) = (x-1)^2"],
        "incorrect": ["x^2-1", "x", "(x-1)^2 or x", "±(x-1)^2", "[x, 1]", "x = 1", "d/dx (x-1)^3/3"],
        "invalid": ["(X-1)^2", "(x-1", "x^", "no idea", "9^9^9^9", "y = (x-1)^2", "x+1 )+5", "__import__('os')"],
    },
    "n(n+1)/2": {"review": ["sum(k,k,1,n)"], "incorrect": ["sum(k^2,k,1,n)"]},
    "E = 1/2 m v^2": {"correct": ["2E = m v^2"], "invalid": ["1/2 m v^2"]},
    "1/(2x)": {"correct": ["0.5/x"], "invalid": ["1/2x"], "incorrect": ["x/2"]},
    "e^(2x)": {"invalid": ["e^2x", "E^(2x)"]},
    "x = 2 or x = 3": {
        "correct": ["x=3, x=2", "x^2+6=5x", "x = 2\nx = 3", "x = 2 or\nx = 3", "x₁ = 3 and x₂ = 2"],
        "invalid": ["2, 3", "{2, 3}"],
        "incorrect": ["2", "x1 = 2, x2 = 4"],
    },
    "x = 1 and y = 2": {"correct": ["x = 1\r\ny = 2\r\n"]},
    "x^2 - 2x": {"correct": ["x^2\n - 2x", "x^2 -\n2x", "lg(8, 2)x^2/3 - 2x"], "incorrect": ["x^2 - 2x\n1"]},
    "{1, 2}": {"correct": ["2, 1", "{2, 1}", "1 and 2"], "invalid": ["x = 1 or x = 2"]},
    "(a, b)": {"correct": ["a, b", "[a; b]", "[a, b]^T", "[[a, b]]"], "incorrect": ["b, a", "(a, b, 0)"]},
    "(a, b)\nup_to: scale": {"correct": ["(1, b/a)", "(-2a, -2b)"], "incorrect": ["(0, 0)", "(a, -b)", "1"]},
    "a - b\nup_to: sign": {"correct": ["b - a"], "incorrect": ["2a - 2b", "|a - b|"]},
    "a - b\nup_to: scale": {"correct": ["3b - 3a"], "incorrect": ["a(a - b)", "0"]},
    "x^2-2x+1\nform: expanded": {"correct": ["1 - 2x + x*x"], "incorrect": [SQUARE, "x(x-2)+1", "x^2-(2x-1)"]},
    "2(x-1)(x+1)\nform: factored": {
        "correct": ["-2(1-x)(x+1)"],
        "incorrect": ["2x^2-2", "2(x^2-1)", "(2x-2)(x+1)", "1*(2x^2-2)", "2(x-1)(x+1)+0"],
    },
    "x^2 + (a+b)x\nform: polynomial\nvariable: x": {"correct": ["x^2+ax+bx"], "incorrect": ["x(x+a+b)"]},
    "(a+b)/(a b)\nform: fraction": {"correct": ["(b+a)/(b*a)"], "incorrect": ["1/a+1/b", "(1+b/a)/b"]},
    "x = ±2\nform: solved": {"correct": ["x = 2 or -2 = x"], "incorrect": ["x^2 = 4", "|x| = 2"]},
    "sqrt(x^2)\nforbid: [abs]": {"correct": ["(x^2)^(1/2)"], "incorrect": ["|x|"]},
    "sqrt(x/B^2)\ndomain: positive": {"correct": ["sqrt(x)/B"]},
    "a d - b c": {"incorrect": ["det([[a, b], [c, d]])"]},
    MATRICES: {"correct": ["(A + A^T) x", "2*A@x"], "incorrect": ["2 x A", "2 x^T A", "A x", "2 A"]},
    "(1+r)^T\nsymbols: {T: {}}": {"correct": ["(r+1)^T"], "incorrect": ["1+r"]},
    "A v = lambda v" + EIGEN: {
        "correct": ["(A - λI)v = 0", "λv = Av"],
        "incorrect": ["Av = v", "Av = 0", "Av = -λv", "A = λI", "Av = λ^2 v", "v = 0"],
        "invalid": ["Av = λv for v != 0", "Ax = λx", "λv"],
    },
    "det(A - lambda I) = 0" + EIGEN: {
        "correct": ["det(λI - A) = 0", "|A - λI| = 0"],
        "incorrect": ["det(A + λI) = 0", "det(A) = λ", "A - λI = 0", "det(A) = 0"],
        "invalid": ["det(A - λI)"],
    },
    "det(A - lambda I) > 0" + EIGEN: {"incorrect": ["det(λI - A) > 0"]},
    "x^2 - 1": {"invalid": ["x^2 - 1 = 0", "(x-1)(x+1) = x^2 - 1"], "incorrect": ["x^2 = 0"]},
    "ln(x^2)": {"review": ["2 ln x"]},
}  # fmt: skip


@pytest.fixture
def expression(make_problem):
    return lambda keys: make_problem("expression", "answer: '{}'\n{}\n".format(*keys.partition("\n")[::2]))


@pytest.mark.parametrize("key", CASES)
def test_verdicts(expression, key):
    problem = expression(key)
    wanted = {typed: status for status, answers in CASES[key].items() for typed in answers}
    assert {typed: str(grade(problem, typed).status) for typed in wanted} == wanted


def test_a_wrong_answer_gets_its_reading_and_a_counterexample(expression):
    result = grade(expression(SQUARE), "x²-1")
    assert result.read_as == "x^2 - 1"
    assert result.feedback == "At x = 5 your answer is 24, but it should be 16."
    assert result == grade(expression(SQUARE), "x²-1")


def test_a_capital_for_a_small_letter_is_pointed_out(expression):
    assert "Capitals matter" in grade(expression(SQUARE), "(X-1)^2").feedback


@pytest.mark.parametrize(("typed", "status"), [("(x+1)*(x+2)", "incorrect"), ("y = x^2+3x+2", "correct")])
def test_the_prompt_tells_the_question_and_the_name_of_the_answer(cli, tmp_path, typed, status):
    spec = "id: p\nkind: expression\ntitle: T\nprompt: Expand $y = (x+1)(x+2)$.\nanswer: x^2 + 3x + 2\n"
    (tmp_path / "p.yaml").write_text(spec)
    assert cli("p", typed, "--json", "--problems", tmp_path).json["status"] == status


def test_a_file_named_like_a_library_is_not_imported(expression, tmp_path, monkeypatch):
    from grader.maths.cas import time_limited

    (tmp_path / "sympy.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(time_limited, "_children", {})
    assert grade(expression("x^2 < 4"), "|x| < 2").status == "correct"
    time_limited._stop()
    assert not (tmp_path / "ran").exists()


def test_the_preview_is_printed_from_the_tree(expression):
    assert expression(SQUARE).preview("1/x<σ") == [r"\frac{1}{x} \lt \sigma "]


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ("x +", "cannot be read"),
        ("1/(x-x)", "no value"),
        ("(1+r)^T + s", "declare"),
        ("x\nassume: x > 1 and x < 0", "meets `assume`"),
        ("x\nassume: x + 1", "equation or an inequality"),
        ("x = 1\nup_to: sign", "only to an expression"),
        (SQUARE + "\nform: expanded", "would be refused"),
        ("x\nform: polynomial", "must name a symbol"),
        ("x\nforbid: [banana]", "not a function"),
        ("x\nsymbols: {x: {shape: [1, 2, 3]}}", "a shape is"),
        ("x\nsymbols: {x: {domain: symmetric}}", "square shape"),
        ("x\nsymbols: {x: {}, y: {aliases: [x]}}", "already stands"),
        ("x A\nsymbols: {x: {shape: [2]}, A: {shape: [2, 2]}}", "do not fit"),
    ],
)
def test_faults_in_a_spec(expression, keys, fault):
    with pytest.raises(SpecError, match=fault):
        expression(keys)
