"""Whole proofs. A model wrote and labelled those in samples/: `first` and `second` without sight of any checker,
and `aimed` at its weak points.
"""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest

from grader import grade, load_bank
from grader.bank import BUILTIN
from grader.kinds.base import Answer

HERE = Path(__file__).parent
SAMPLES = [
    (file.stem, verdict, int(line or 0), note, text)
    for file in sorted(HERE.glob("samples/*.txt"))
    for verdict, line, note, text in re.findall(
        r"(?ms)^=== (\w+)(?: at (\d+))?: ([^\n]*)\n(.*?)(?=^=== |\Z)", file.read_text(encoding="utf-8")
    )
]
RIGHT = "L = wᵀΣw − λ(wᵀw − 1)\n∇L = 2Σw − 2λw = 0\nΣw = λw\nwᵀΣw = λ\nTake the largest eigenvalue.\n"


@cache
def problem(name):
    name = name.split(".")[0]
    return load_bank(HERE / "problems" if (HERE / "problems" / f"{name}.yaml").exists() else BUILTIN)[name]


@cache
def graded(name, text):
    return grade(problem(name), text)


def blamed(result):
    return next((check.line for check in result.checks if check.line and check.status == "incorrect"), None)


def check_on(result, line):
    return next(check for check in result.checks if check.line == line)


@pytest.mark.parametrize(
    ("name", "verdict", "text"), [pytest.param(a, b, e, id=f"{a}: {d}") for a, b, _, d, e in SAMPLES]
)
def test_no_right_proof_is_marked_down_and_no_flawed_one_gets_full_marks(name, verdict, text):
    result = graded(name, text)
    if verdict == "right":
        assert result.status in ("correct", "review"), result
    else:
        assert result.status != "error" and result.score < result.max_score, result
    assert verdict != "worthless" or result.score == 0


@pytest.mark.parametrize(("files", "share"), [(r"ch11-C3\.(first|second|own)", 0.8), (r"[a-z]+\.own", 0.95)])
def test_most_right_proofs_need_no_review(files, share):
    right = [
        (name, text)
        for name, verdict, _, _, text in SAMPLES
        if verdict == "right" and re.fullmatch(files, name)
    ]
    assert sum(graded(*one).status == "correct" for one in right) >= share * len(right) > 0


def test_most_false_lines_are_blamed_exactly():
    hits = [blamed(graded(name, text)) == line for name, _, line, _, text in SAMPLES if line]
    assert sum(hits) >= 0.8 * len(hits)


CHANGES = [
    (" + ", " - "),
    (" - ", " + "),
    (" − ", " + "),
    ("2", "3"),
    ("^T", ""),
    ("ᵀ", ""),
    (">=", "<"),
    ("<=", ">"),
    (" = ", " > "),
]


def test_a_change_that_makes_a_line_false_loses_full_marks():
    """Each line of these proofs is true and needs its every sign, so any one of the changes makes it false."""
    random, outcomes = Random(7), Counter()
    proofs = [("ch11-C3", RIGHT)]
    proofs += [
        (name, (BUILTIN.parent / "solutions" / f"{name}.txt").read_text("utf-8"))
        for name in ("ch11-C7", "cov-C2", "cov-C9")
    ]
    notes = ("one chain", "expanded", "a square")
    proofs += [
        (name, text) for name, verdict, _, note, text in SAMPLES if verdict == "right" and note in notes
    ]
    for name, text in proofs:
        assert graded(name, text).status == "correct"
        places = [
            (found.start(), old, new) for old, new in CHANGES for found in re.finditer(re.escape(old), text)
        ]
        for at, old, new in random.sample(places, min(len(places), 5)):
            changed = text[:at] + new + text[at + len(old) :]
            result = graded(name, changed)
            assert result.score < result.max_score and result.status != "error", changed
            outcomes[blamed(result) == text.count("\n", 0, at) + 1] += 1
    assert outcomes[True] > 2 * outcomes[False]


def test_a_false_line_gets_a_counterexample_and_the_steps_before_it_keep_their_credit(cli, tmp_path):
    (tmp_path / "proof.md").write_text(RIGHT.replace("wᵀΣw = λ\n", "wᵀΣw = 2λ\n"), encoding="utf-8")
    done = cli("ch11-C3", "proof.md", "--json")
    assert (done.returncode, done.json["score"]) == (1, 3)
    (false,) = (check for check in done.json["checks"] if check["name"] == "Line 4: false")
    value, left, right = re.search(
        r"λ = (\d+), .* left side is (\d+) and the right side is (\d+)", false["message"]
    ).groups()
    assert 2 * int(value) == 2 * int(left) == int(right)


def test_a_step_names_the_lines_that_it_used():
    result = graded(
        "orthogonal", "u^T A v = mu u^T v\nu^T A v = lambda u^T v\n(lambda - mu) u^T v = 0\nu^T v = 0"
    )
    assert result.status == "correct"
    assert check_on(result, 1).message == "By A*v = μ*v."
    assert check_on(result, 3).message == "By line 1, line 2."


def test_the_goal_alone_earns_nothing_and_the_missing_step_is_suggested():
    result = graded("length", "||Qx|| = ||x||")
    assert (result.status, result.score) == ("incorrect", 0)
    assert "Show the step that uses Qᵀ*Q = I" in result.feedback


def test_a_line_whose_shapes_do_not_fit_is_the_one_blamed():
    result = graded("gram", "v^T A^T A v = lambda v^T v\nA v = lambda v\nlambda >= 0")
    assert blamed(result) == 2
    assert "shapes do not fit" in check_on(result, 2).message


def test_a_division_by_what_may_be_zero_is_shown():
    result = graded("idempotent", "v = P v / lambda\nlambda^2 v = lambda v\nlambda = 0 or lambda = 1")
    assert result.score < result.max_score
    assert "This needs λ != 0" in check_on(result, 1).message


def test_a_step_left_unwritten_costs_only_itself():
    result = graded("ch11-C3", RIGHT.replace("∇L = 2Σw − 2λw = 0\n", ""))
    assert (result.status, result.score, result.feedback) == (
        "partial",
        4,
        "The next step needed is: Its gradient.",
    )


def test_a_result_copied_after_one_line_is_not_complete():
    quadratic = "λ² − (σx² + σy²)λ + σx²σy²(1 − ρ²) = 0"
    result = graded("cov-C2", f"{quadratic}\nλ = (σx² + σy² ± √((σx² − σy²)² + 4ρ²σx²σy²))/2")
    assert (result.status, result.score) == ("partial", 3)


@pytest.mark.parametrize(
    ("keys", "text", "status"),
    [
        # A hypothesis on a random variable holds in every outcome.
        (
            "symbols: {X: {domain: random}}\nassume: [X^2 = X]\ngoal: Var(X) <= 1/4",
            "E[X^2] = E[X]",
            "partial",
        ),
        ("assume: [p = 1/(1 + exp(-z)), L = log(p)]\ngoal: grad(L, z) = 1 - p", "dL/dp = 1/p", "review"),
        (
            "symbols: {x: {shape: [n]}, a: {shape: [n]}}\nassume: [norm(x - a) = norm(x)]\ngoal: 2 a^T x = a^T a",
            "|x - a|^2 = |x|^2\nx^T x - 2 a^T x + a^T a = x^T x\n2 a^T x = a^T a",
            "correct",
        ),
        (
            "assume: [t >= 0, t <= 1]\ngoal: (t x + (1 - t) y)^2 <= t x^2 + (1 - t) y^2",
            "RHS - LHS = t(1 - t)(x - y)^2 >= 0\nSo LHS <= RHS.",
            "correct",
        ),
        (
            "assume: [f = exp(-x^2)]\ngoal: grad(f, x) = f (0 - 2x)",
            "f' = -2x exp(-x^2) = f (0 - 2x)",
            "correct",
        ),
    ],
)
def test_true_lines_are_not_called_false(make_problem, keys, text, status):
    result = grade(make_problem("derivation", keys), text)
    assert result.status in (status, "correct") and blamed(result) is None, result


def test_a_sound_proof_by_an_unlisted_route_is_not_marked_down():
    assert (
        graded(
            "ch11-C3", "lambda_1 w^T w - w^T Sigma w >= 0\nw^T Sigma w <= lambda_1\nEquality at w = u_1."
        ).status
        == "review"
    )


@pytest.mark.parametrize(
    "letters",
    [
        {"w": "V"},
        {"w": "x", "Σ": "C", "λ": "α"},
        {"w": "u₁", "λ": "λ₁"},
        {"w": "α₁"},
        {"w": r"\mathbf{x}^* "},
    ],
)
def test_students_use_their_own_letters(letters):
    formulas, conclusion = RIGHT.split("Take")
    assert (
        graded("ch11-C3", formulas.translate(str.maketrans(letters)) + "Take" + conclusion).status
        == "correct"
    )


def test_a_fresh_process_gives_the_same_result(cli):
    text = RIGHT.replace("2Σw", "Σw") + "g = h + k\n"
    first, second = (cli("ch11-C3", "-", "--json", stdin=text, env={"PYTHONHASHSEED": seed}) for seed in "12")
    assert first.json["checks"] and first.json == second.json


def test_the_work_runs_out_at_the_same_line_whether_or_not_it_was_done_before(monkeypatch):
    monkeypatch.setattr("grader.proof.algebra.knowledge.MAX_STEPS", 30_000)
    text = "".join(f"{k} wᵀΣΣΣΣw = {k} ‖ΣΣw‖²\n" for k in range(2, 40))
    first, second = (grade(problem("ch11-C3"), text) for _ in range(2))
    assert first.status == "review" and len(first.checks) < 30
    assert first == second


def test_a_file_saved_on_windows_is_the_same_proof():
    saved = Answer(b"\xef\xbb\xbf" + RIGHT.replace("\n", " \r\n").replace(" = ", "\u00a0= ").encode())
    assert grade(problem("ch11-C3"), saved).status == "correct"


@pytest.mark.parametrize("line", ["w ⊗ w = ?!", "My cat is the biggest one."])
def test_what_is_not_understood_holds_back_full_marks_and_is_pointed_at(line):
    result = graded("ch11-C3", RIGHT.replace("Σw = λw\n", f"Σw = λw\n{line}\n"))
    assert (result.status, result.score, result.suggested_score) == ("review", 3, 5)
    assert [check.line for check in result.checks if check.status == "review" and check.line] == [4]


@pytest.mark.parametrize(
    "line",
    [
        "λ = 9^9^9^9",
        "λ = " + "(" * 1400 + "1" + ")" * 1400,
        "λ = __import__('os').getcwd()",
        "(wᵀΣw + λ + 1)^90 = λ",
        "sum_{i=1}^{99} sum_{j=1}^{99} sum_{k=1}^{99} i j k λ = 1",
    ],
    ids=["tower", "brackets", "python", "power", "sums"],
)
def test_bad_input_earns_no_full_marks_and_is_not_decided_by_a_clock(line):
    result = graded("ch11-C3", RIGHT + line)
    assert (result.status, result.timed_out) == ("review", False)


@pytest.mark.parametrize("text", ["(" * 10_000, "x = 1\n" * 501, "ab " * 900 * 12])
def test_past_the_limits_it_is_refused(text):
    result = graded("ch11-C3", text)
    assert result.status == "invalid"
    assert "the limit is" in result.feedback


def test_no_damaged_proof_makes_the_grader_fail():
    random = Random(5)
    pieces = [*"=<()[]{}_^'∑Σ∇…,;|\n$&±/", " or ", " is ", " max ", "\\\\", " if ", "_i", "0", "", "", "", ""]
    for name, _, _, _, text in random.sample(SAMPLES, 20):
        text = "\n".join(text.split("\n")[:3])
        for _ in range(3):
            at = random.randrange(len(text) + 1)
            text = text[:at] + random.choice(pieces) + text[at + random.choice((0, 1, 5)) :]
        assert graded(name, text).status != "error", text
        assert len(problem(name).preview(text)) == text.count("\n") + 1


def test_the_preview_keeps_the_words_and_typesets_what_was_read():
    lines = problem("ch11-C3").preview("Hence\nso Sigma w = lambda w, as required.\n\n= w")
    assert [re.sub(r"\s|\\,", "", line) for line in lines] == [
        "Hence",
        r"so$\Sigmaw=\lambdaw$,asrequired.",
        "",
        "$=w$",
    ]


@pytest.mark.parametrize(
    ("text", "status"),
    [("H⁻¹ = H, so H² = HH⁻¹ = I.", "review"), ("H² = I − 4uuᵀ + 4u(uᵀu)uᵀ = I, so H⁻¹ = H.", "correct")],
)
def test_the_goal_in_another_form_cannot_open_a_proof(tmp_path, text, status):
    (tmp_path / "mirror.yaml").write_text(
        "{id: mirror, kind: derivation, title: A mirror, prompt: Show it., goal: H^2 = I,"
        " symbols: {u: {shape: [n]}, H: {shape: [n, n]}}, assume: [u^T u = 1, H = I - 2 u u^T]}"
    )
    assert grade(load_bank(tmp_path)["mirror"], text).status == status
