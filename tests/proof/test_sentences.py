"""A sentence after one sound line: a false one must be pointed at, and a true one should pass. A model wrote them."""

from pathlib import Path

import pytest

from grader import grade, load_bank

FIRST_LINES = {
    "length": "||Qx||^2 = x^T Q^T Q x",
    "sum": "Var(X+Y) = E[(X+Y)^2] - E[X+Y]^2",
    "similar": "det(B) = det(P^-1) det(A) det(P)",
    "means": "(a+b)^2 - 4ab = (a-b)^2",
    "deviations": "sum (x_i - xbar)^2 = sum x_i^2 - 2 xbar sum x_i + n xbar^2",
    "system": "2y = 4",
    "idempotent": "P^2 v = lambda^2 v",
    "variance": "L = wᵀΣw − λ(wᵀw − 1); ∇L = 2Σw − 2λw = 0; Σw = λw; wᵀΣw = λ",
}


def cases(name):
    """Each line is a problem and a sentence."""
    return (Path(__file__).parent / "sentences" / name).read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def is_pointed_at(bank):
    problems = load_bank(Path(__file__).parent / "problems")

    def judge(case):
        name, sentence = case.split(" ", 1)
        result = grade(
            bank["ch11-C3"] if name == "variance" else problems[name], f"{FIRST_LINES[name]}\n{sentence}"
        )
        assert result.status != "error", result
        assert all(check.status == "correct" for check in result.checks if check.line == 1), result
        return any(check.line == 2 and check.status != "correct" for check in result.checks)

    return judge


@pytest.mark.parametrize("case", cases("false.txt"))
def test_a_false_sentence_is_pointed_at(is_pointed_at, case):
    assert is_pointed_at(case)


@pytest.mark.parametrize("case", cases("true.txt"))
def test_a_true_sentence_passes(is_pointed_at, case):
    assert not is_pointed_at(case)
