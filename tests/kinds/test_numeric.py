import subprocess
import sys
from random import Random

import pytest

from grader import grade
from grader.errors import SpecError

ANY, SIGN, SCALE = "\norder: any", "\nup_to: sign", "\nup_to: scale"
MATRIX = "[[1, 0.6], [0.6, 4]]"

RIGHT = {
    "0.8": [
        *["0.8", ".8", "0.80", "4/5", "80%", "80 %", "80 percent", "0,8", "0{,}8", "8e-1", "8*10^-1", "0.8."],
        *[r"\frac{4}{5}", r"$\frac45$", r"80\%", "⅘", "8 × 10⁻¹", "8 x 10^-1", "8/(8+2)", "+0.8", "０．８"],
        *["8/10 = 0.8", "share = 8/10 = 80%", "The answer is 0.8.", "≈ 0.8", "about 0.8", "~0.8", "= 0.8"],
        *["`0.8`", '"0.8"', "**0.8**", r"\boxed{0.8}", "np.float64(0.8)", "\ufeff0.8\r\n\r\n", "[0.8]", "0,800"],
        *["0.8 (80%)", "4/5 (0.8)", "0.8 or 80%", "0·8"],
        *["PC1: 80%", "λ1/(λ1+λ2) = 0.8", "```\n0.8\n```", "0.8000000000000002", r"\(0.8\)"],
    ],
    "5": ["5", "5.", "5.0", "λ = 5", "lambda=5", r"$\lambda = 5$", "λ₁ = 5", "sqrt(25)", "5.+0.j", "tr(A) = 5"],
    "-5": ["-5", "−5", "– 5", "(-5)", "x = -5", "2 -7"],
    "1/3": ["0.3333", "0.333", "1/3 = 0.33", "33.33%", "2/6"],
    "sqrt(2)/2": ["1/√2", r"\frac{\sqrt2}{2}", "0.7071", "2**-0.5", "np.sqrt(2)/2", "cos(45°)", "sqrt(2)/2 ≈ 0.71"],
    "0": ["0", "-0.0", "0,0", "1.1e-16", "sin(pi)"],
    "-inf": ["-inf", "−∞", r"$-\infty$", "L = -infinity"],
    "9.876": ["9.87", "9.88"],
    "[9.876, 1.234]": ["9.87, 1.23"],
    "2^-99": ["1/2^99", "1.578e-30"],
    "1234567": ["1,234,567", "1 234 567", "1.234567e6", r"1\,234\,567"],
    "1234.5": ["1,234.5", "1.234,5", "1234,5", "1 234,5"],
    "6.022e23": ["6.02214076e23", "6.022 x 10^23"],
    "45": ["45°", "45 degrees"],
    "pi/4": ["45°"],
    "3\nunit: m/s": ["3", "3 m/s", "v = 3m/s."],
    "[5, 2]": [
        *["5, 2", "5,2", "5 2", "5; 2", "(5, 2)", "[5,2]", "5 and 2", "5, and 2", "5\n2", "5,\n2", "5\t2"],
        *["[5. 2.]", "array([5., 2.])", "[5.+0.j 2.+0.j]", "[[5], [2]]", "[[5, 2]]", "(5, 2)^T", "5, 2."],
        *["λ1 = 5, λ2 = 2", "λ₂ = 2, λ₁ = 5", "λ1=5 λ2=2", "λ = 5 or λ = 2", "λ1, λ2 = 5, 2", "y=2, x=5"],
        *[r"\lambda_1 = 5,\ \lambda_2 = 2", "The eigenvalues are 5 and 2.", "(7 ± 3)/2", "λ1 = 5\nλ2 = 2"],
        *[r"\begin{pmatrix}5\\2\end{pmatrix}", "(np.float64(5.0), np.float64(2.0))", "5 & 2", "λ1=5,λ2=2"],
        *[r"$\lambda_1 = 5$ and $\lambda_2 = 2$", r"\lambda_{1,2} = 5, 2", "(λ1 = 5, λ2 = 2)", "⟨5, 2⟩"],
    ],
    "4": ["2 (2)"],
    "[5, -2]": ["<5, -2>", "λ₁=5，λ₂=-2", "5 -2", "[ 5. -2.]", "5,-2", "5\n-2"],
    "[4.116, 0.884]": ["4,116; 0,884", "4,116 0,884", "4,116, 0,884", "(4,116; 0,884)"],
    "[50, 50]": ["50x50", "50 X 50", "50 × 50", "50 by 50", "50*50", r"$50 \times 50$", "a 50-by-50 matrix"],
    "[11, 23]\nlabels: [sum|trace, product]": ["product = 23, sum = 11", "trace: 11\nproduct: 23"],
    "[4, 2]" + ANY: ["2, 4", "{2, 4}", "3 ± 1", "2 or 4"],
    "{4, 2}": ["2, 4"],
    "[1+i, 1-i]" + ANY: ["1 ± i", "[1.-1.j 1.+1.j]", "1.0000001-i, 1+i"],
    "[0.6, 0.8]" + SIGN: ["-0.6, -0.8", "±(0.6, 0.8)", "(±0.6, ±0.8)", "(3, 4)/5"],
    "[2, 1]" + SCALE: ["(2, 1) or (4, 2)", "-4, -2", "1, 0.5", "0.894, 0.447", "1/√5 (2, 1)", "2e-30, 1e-30"],
    "[0, 1]" + SCALE: ["0, -3", "[1e-17 1.]"],
    MATRIX: [
        *["[[1,0.6],[0.6,4]]", "[[1.  0.6]\n [0.6 4. ]]", "array([[1. , 0.6],\n       [0.6, 4. ]])"],
        *["[1 0.6; 0.6 4]", "1 0.6\n0.6 4", "1, 0.6\n0.6, 4", "1, 0.6; 0.6, 4", "[1 0.6\n0.6 4]", "1 0,6\n0,6 4"],
        *["Σ = \\begin{bmatrix}\n1 & 0.6 \\\\\n0.6 & 4\n\\end{bmatrix}", "((1, 3/5), (3/5, 4))", "[1, 0.6]\n[0.6, 4]"],
        *["1/5 [[5, 3], [3, 20]]", "{{1, 0.6}, {0.6, 4}}", "[[1, 0.6] [0.6, 4]]"],
    ],
    "100\ntolerance: {abs: 0.1}": ["100.1", "99.9"],
    "100\ntolerance: {rel: 0.03}": ["103", "97"],
}  # fmt: skip

WRONG = {
    "5": {"5.001": "not the right", "-5": "sign", "5 or 2": "Commit", "5, 5": "Commit", "±5": "Commit", "5,2": "not"},
    "inf": {"-inf": "sign", "0": "not the right", "1e99": "not the right"},
    "inf\nmistakes: [{answer: 1, feedback: It grows.}]": {"1": "It grows."},
    "2\nmistakes: [{answer: inf, feedback: It converges.}]": {"∞": "It converges.", "0": "not the right"},
    "1000": {"1001": "not the right"},
    "0.8": {"80": "per cent", "0.801": "not the right", "1": "not the right", "0.8 or 0.2": "Commit"},
    "1/3": {"0.34": "not the right", "0": "not the right"},
    "0": {"inf": "not", "0.001": "not", "1e-9": "not"},
    "0\ntolerance: {rel: 0.1}": {"1e-30": "not"},
    "2^-99": {"2^-98": "not", "0": "not"},
    "4": {r"4\sqrt(2)": "not", "4!": "not"},
    "23": {"2³": "not"},
    "[5, 2]": {"2, 5": "order", "5": "2 values", "5, 2, 3": "2 values", "5, 3": "1 of the 2", "λ2=5, λ1=2": "order"},
    "[4, 4, 2]" + ANY: {"4, 2, 2": "1 of the 3"},
    "[0.6, 0.8]" + SIGN: {"0.6, -0.8": "wrong", "3, 4": "size", "±0.6, 0.8": "Commit"},
    "[2, 1]" + SCALE: {"0, 0": "zero vector", "1, 2": "direction"},
    "[3, 1]" + SCALE: {"1e-30, 1e-30": "direction"},
    "[[1, 2], [3, 4]]": {"[[1, 3], [2, 4]]": "swapped", "[1, 2]": "shape"},
    "100\ntolerance: {abs: 0.1}": {"100.10001": "not"},
    "9\nmistakes: [{answer: 14, feedback: The determinant.}]": {"28/2": "The determinant."},
}  # fmt: skip

INVALID = {
    "1/3": ["0.33", "0.3"],
    "[2, 1]" + SCALE: ["0.89, 0.45"],
    "1000": ["1,000", "1.000"],
    "0.8": ["8/10 = 1", "total = 10, share = 0.8", "8×10−1"],
    "1": ["1,000", "1 1/2", "1½", "1)", "1 +", "1/0", "nan", "2inf", "one", "x", "1 = 2", "<= 1", "0 < 1", "not 1"],
    "5": ["5 2", "5 apples", "2λ = 5", "x != 5", "it is not 5", "9^9^9^9", "(" * 9999, "5...", "[]", "5?", "①"],
    "9": ["trace([[6,2],[2,3]])", "[1, 1] @ [6, 3]", "__import__('os')"],
    "[0.5, 2]": ["0,5,2", "- 0.5\n- 2"],
    MATRIX: ["1, 0.6, 0.6, 4", "[[1, 0.6], [0.6]]", "[[1, 0], [0, 4]] + [[0, 0.6], [0.6, 0]]"],
    "0.8\nform: decimal": ["4/5"],
    "0.8\nform: number": ["8/(8+2)"],
}  # fmt: skip


@pytest.fixture
def numeric(make_problem):
    return lambda keys: make_problem("numeric", f"answer: {keys}\n")


@pytest.mark.parametrize(
    ("table", "status", "key"),
    [(t, s, key) for t, s in ((RIGHT, "correct"), (INVALID, "invalid")) for key in t],
)
def test_verdicts(numeric, table, status, key):
    problem = numeric(key)
    results = {typed: grade(problem, typed) for typed in table[key]}
    assert {typed: r.feedback for typed, r in results.items() if r.status != status} == {}


@pytest.mark.parametrize("key", WRONG)
def test_wrong_answers_are_told_why(numeric, key):
    problem = numeric(key)
    for typed, reason in WRONG[key].items():
        result = grade(problem, typed)
        assert (result.status, result.score) == ("incorrect", 0), typed
        assert reason in result.feedback, typed


def test_an_answer_finer_than_a_rounded_key_goes_to_review(numeric):
    assert grade(numeric("0.189"), "0.18935").status == "review"


def test_typing_the_question_back_does_not_answer_it(cli, tmp_path):
    spec = "id: p\nkind: numeric\ntitle: T\nprompt: What is $17 \\times 23$?\nanswer: 391\n"
    (tmp_path / "p.yaml").write_text(spec)
    assert cli("p", "17*23", "--json", "--problems", tmp_path).json["status"] == "invalid"


def test_the_reading_is_shown(numeric):
    assert grade(numeric("1"), "1/2√4").read_as == "(1/2)*sqrt(4) = 1"


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ("five", "cannot be read"),
        ("1,000", "could mean"),
        ("5,2", "one number or two"),
        ("1/0", "divides by zero"),
        ("[0, 0]" + SCALE, "not zero"),
        ("5" + SCALE, "vector or matrix"),
        ("[1, 2]\nlabels: [a]", "one label"),
        ("0.8\ntolerance: {abs: 0.7}\nmistakes: [{answer: 0.2, feedback: f}]", "would be marked right"),
        ("1\nmistakes: [{answer: 1 +, feedback: f}]", "cannot be read"),
    ],
)
def test_faults_in_a_spec(numeric, keys, fault):
    with pytest.raises(SpecError, match=fault):
        numeric(keys)


def test_a_key_with_a_decimal_comma_is_one_number(numeric):
    assert grade(numeric("0,8"), "4/5").status == "correct"


def test_any_order_and_scale_hold_for_random_vectors(numeric):
    random = Random(1)
    for _ in range(20):
        key = [random.randint(-999, 999) / 8 or 1 for _ in range(random.randint(2, 6))]
        factor = random.choice([-3, 0.5, 7])
        assert grade(numeric(f"{key}{ANY}"), str(random.sample(key, len(key)))).status == "correct"
        assert grade(numeric(f"{key}{SCALE}"), str([factor * one for one in key])).status == "correct"
        assert grade(numeric(f"{key}{SCALE}"), str([key[0] * 1.01, *key[1:]])).status == "incorrect"


def test_a_number_needs_no_heavy_import():
    script = (
        "import sys, grader.bank; bank = grader.load_bank(grader.bank.BUILTIN);"
        "assert grader.grade(bank['ch11-A4'], '4/5').status == 'correct';"
        "assert not {'sympy', 'numpy', 'mpmath'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
