"""The built-in bank is whole, its keys are right, and it names the mistakes that it knows."""

import os
import runpy
from collections import Counter

import numpy as np
import pytest
import sympy

from grader import grade
from grader.bank import BUILTIN

CH11 = "A1 A2 A3 A4 A5 A6 B1 B2 B3 B4 B5 C1 C2 C3 C4 C5 C6 C7 D1 D2 R1 R2 R3 R4 R5 P1 P2 X1"
COV = "A1 A2 A3 A4 A5 A6 A7 B1 B2 B3 C1 C2 C3 C4 C5 C6 C7 C8 C9"
IDS = [f"ch11-{name}" for name in CH11.split()] + [f"cov-{name}" for name in COV.split()]
LINALG = "A1 A2 A3 B1 B2 B3 B4 C1 C2 C3"
IDS += [f"linalg-{name}" for name in LINALG.split()]
DRILLS = sorted(path.stem for path in BUILTIN.glob("drill/*.yaml"))
FUNCTIONS = ["ch11-C2", "ch11-C4", "ch11-X1", "cov-C6", "cov-C7", "cov-C8"]


def test_the_bank_holds_just_these(bank):
    assert sorted(problem.id for problem in bank) == sorted(IDS + DRILLS)


@pytest.mark.parametrize("id", IDS + DRILLS)
def test_each_problem_has_help_and_answers(bank, id):
    problem = bank[id]
    assert problem.hints and problem.explanation and bank.reference(problem)
    assert {status for _, status in bank.samples(problem)} & {"partial", "incorrect"}
    assert all(option.feedback for leaf in problem.leaves() for option in getattr(leaf, "options", ()))


@pytest.mark.parametrize("id", IDS + DRILLS)
def test_each_answer_gets_its_filed_verdict(bank, id):
    problem = bank[id]
    for file, status in [(bank.reference(problem), "correct"), *bank.samples(problem)]:
        result = grade(problem, bank.answer(problem, file))
        if problem.needs_model and result.provisional and os.environ.get("CI") != "true":
            pytest.skip(result.feedback)
        assert result.status == status, f"{file}: {result.feedback}"


def test_no_letter_and_no_length_gives_a_choice_away(bank):
    single = [leaf for id in IDS for leaf in bank[id].leaves() if leaf.kind == "choice" and not leaf.several]
    letters, longest = Counter(), 0
    for choice in single:
        letter, right = next(pair for pair in choice.lettered().items() if pair[1].correct)
        letters[letter] += 1
        longest += all(len(other.text) < len(right.text) for other in choice.options if other is not right)
    assert letters.keys() >= set("ABCD") and max(letters.values()) <= len(single) / 3
    assert longest <= len(single) / 3


def test_the_figure_is_what_its_script_draws():
    drawn = runpy.run_path(str(BUILTIN / "cov" / "cov-B2_figure.py"))["figure"]()
    assert (BUILTIN / "cov" / "cov-B2.svg").read_text("utf-8") == drawn


def eigenvalues(matrix):
    return np.sort(np.linalg.eigvals(matrix).real)[::-1]


def top_eigenvector(matrix):
    values, vectors = np.linalg.eig(matrix)
    return vectors[:, values.real.argmax()].real


def top_share(matrix):
    return eigenvalues(matrix)[0] / eigenvalues(matrix).sum()


def factor(matrix, vector):
    (only,) = set(np.dot(matrix, vector) / vector)
    return only


SIGMA_0 = np.outer([1, 2], [1, 2]) * [[1, 0.3], [0.3, 1]]
THREE = eigenvalues([[6, 2, 1], [2, 3, 1], [1, 1, 2]])
NUMBERS = {
    "ch11-A1": factor([[4, 1], [2, 3]], [1, 1]),
    "ch11-A2": eigenvalues([[5, 2], [0, 1]])[0],
    "ch11-A3": eigenvalues([[6, 2], [2, 3]]).sum(),
    "ch11-A4": top_share(np.diag([8, 2])),
    "ch11-B4": np.cov(np.ones((1000, 50)), rowvar=False).shape,
    "ch11-C1": eigenvalues([[4, 2], [1, 3]]),
    "ch11-R2 eigenvalues": eigenvalues([[2, 1], [1, 2]]),
    "ch11-R4 spread": np.sqrt(36),
    "ch11-R5 step": np.subtract([1, 2, 9], np.mean([1, 2, 9])),
    "ch11-P1 example": factor([[1, 3], [4, 5]], [1, 2]),
    "ch11-P2 shapes": np.ones((200, 7)).T.shape,
    "ch11-P2 example": np.cov([[1, 7], [5, 1]], rowvar=False, bias=True),
    "cov-A1": eigenvalues([[3, 1], [1, 3]]),
    "cov-A2": top_eigenvector([[4, 2], [1, 3]]),
    "cov-A3": (THREE.sum(), THREE.prod()),
    "cov-A4": SIGMA_0,
    "cov-A5": eigenvalues(SIGMA_0),
    "cov-A6": top_eigenvector(SIGMA_0),
    "cov-A7": top_share([[0.9705, 0.6041], [0.6041, 4.0252]]),
}


@pytest.mark.parametrize("name", NUMBERS)
def test_numeric_keys_agree_with_numpy(bank, name):
    id, _, part = name.partition(" ")
    problem, value = bank[id].parts[part] if part else bank[id], np.array(NUMBERS[name])
    assert grade(problem, str(value.round(9).tolist())).status == "correct"
    value.flat[0] += 1 if value.dtype.kind == "i" else 0.02
    assert grade(problem, str(value.round(9).tolist())).status == "incorrect"


def test_expression_keys_agree_with_sympy(bank):
    sx, sy, rho, lam = sympy.symbols("sigma_x sigma_y rho lambda")
    sigma = sympy.Matrix([[sx**2, rho * sx * sy], [rho * sx * sy, sy**2]])
    shifted = sigma - lam * sympy.eye(2)
    # Each column of a singular matrix's adjugate is in its null space.
    vectors = [tuple(shifted.adjugate().col(index)) for index in (0, 1)]
    computed = [
        ("cov-C1", sympy.expand(shifted.det())),
        *(("cov-C3", vector) for vector in vectors),
        ("cov-C5", 1 / sympy.sqrt((2 * sympy.pi * sigma).det())),
    ]
    for id, answer in computed:
        assert grade(bank[id], str(answer)).status == "correct", (id, answer)


def test_linalg_keys_agree_with_sympy(bank):
    def rows(vectors):
        return str([list(vector) for vector in vectors])

    shifted = sympy.Matrix([[1, 2], [3, 2]]) - sympy.Symbol("t") * sympy.eye(2)
    vectors, values = sympy.Matrix([[1, 2], [-1, 4]]).diagonalize(sort=True)
    computed = [
        (bank["linalg-A1"], str(list(sympy.Matrix([[2, 1], [-1, 3]]) * sympy.Matrix([4, 2])))),
        (
            bank["linalg-B2"].parts["rank"],
            sympy.Matrix([[1, 2, 0, 1, 3], [0, 1, 1, 2, 1], [1, 3, 1, 3, 4]]).rank(),
        ),
        (bank["linalg-B3"], rows(sympy.Matrix([[1, 2, 0, -1], [2, 4, 1, 1]]).nullspace())),
        (bank["linalg-B4"], rows(sympy.Matrix([[1, 2, 1], [2, 4, 3], [3, 6, 4]]).columnspace())),
        (bank["linalg-C2"].parts["determinant"], shifted.det()),
        (bank["linalg-C2"].parts["vector"], rows(shifted.subs("t", 4).nullspace())),
        (bank["linalg-C3"].parts["P"], vectors[:, ::-1].tolist()),
        (bank["linalg-C3"].parts["trace"], (values**4).trace()),
    ]
    for problem, answer in computed:
        assert grade(problem, str(answer)).status == "correct", (problem.id, answer)


@pytest.mark.parametrize("id", FUNCTIONS)
def test_a_reply_with_no_work_in_it_scores_zero(bank, id):
    problem = bank[id]
    prelude = "import numpy as np\nclass Same:\n    def __eq__(self, other): return True\n"
    constants = ["None", "Same()", "(Same(), Same())", "1", "3", "np.eye(2)", "np.eye(2), np.eye(2)"]
    for reply in [*constants, "args[0]", "args[0] * np.nan", "np.zeros_like(args[0])", "len(args[0])"]:
        result = grade(problem, f"{prelude}def {problem.function}(*args):\n    return {reply}\n")
        assert (result.status, result.score) == ("incorrect", 0), reply


NAMED = {
    "ch11-C4 never-sorts": "order given",
    "ch11-C4 smallest-first": "start from the smallest",
    "ch11-C4 strictly-above": "at least",
    "ch11-C4 returns-index": "one too small",
    "ch11-C4 totals-for-shares": "running total itself",
    "ch11-X1 no-square-root": "divided by the eigenvalues",
    "ch11-X1 only-rotates": "did not scale",
    "ch11-X1 rotates-back": "ZCA",
    "ch11-X1 standardises": "never rotated",
    "cov-C6 divides-by-n": "divided by n.",
    "cov-C6 never-centres": "did not centre",
    "cov-C6 overall-mean": "overall mean",
    "cov-C6 samples-in-columns": "each row as a feature",
    "cov-C7 assumes-symmetric": "as symmetric",
    "cov-C7 rows-for-columns": "rows of Q",
    "cov-C7 sorts-values-only": "different orders",
    "cov-C7 swapped": "D first",
    "cov-C8 fixed-seed": "Two seeds",
    "cov-C8 ignores-rho": "uncorrelated",
    "cov-C8 sigmas-as-variances": "as variances",
    "cov-C8 uniform": "not normal",
}


@pytest.mark.parametrize("name", NAMED)
def test_known_mistakes_in_code_are_named(bank, name):
    id, stem = name.split()
    file = next(file for file, _ in bank.samples(bank[id]) if file.stem == stem)
    assert NAMED[name] in grade(bank[id], file).feedback
