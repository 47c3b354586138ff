from random import Random

import pytest
import sympy

from grader import grade
from grader.errors import SpecError

START = "start: [[1, 2, 5], [3, 4, 11]]\n"
REDUCED = START + "goal: reduced row echelon form\nmin_steps: 2"


@pytest.mark.parametrize(
    "typed",
    [
        "[1 2 5; 0 -2 -4]\n[1 2 5; 0 1 2]\n[1 0 1; 0 1 2]",
        "[[1,2,5],[3,4,11]] ~ [[1,2,5],[0,1,2]] → [[1,0,1],[0,1,2]].",
        "1. R2 -> R2 - 3R1\n1 2 | 5\n0 -2 | -4\n\n2. Tidy up\n1 0 | 1\n0 1 | 2\nSo x = 1, y = 2.",
        "\ufeff[1 2 | 5]\r\n[0 −2 | −4]   [R2 - 3 R1]\r\n\r\n[1 0 | 1]\r\n[0 1 | 2]\r\n",
        "1, 2, 5\n0, 1, 2   R2 / -2\n1, 0, 1\n0, 1, 2",
        "[[1 2 5]\n [0 1 2]]\n((1, 0, 1), (0, 1, 2))",
        r"$\xrightarrow{R_2 - 3R_1} \left[\begin{array}{cc|c} 1 & 2 & 5 \\ 0 & \frac12 & 1 \end{array}\right]$"
        "\n"
        r"\sim \begin{pmatrix} 1 & 0 & 1 \\ 0 & 1 & 2 \end{pmatrix}",
    ],
)
def test_a_sound_reduction_is_right_in_any_layout(make_problem, typed):
    problem = make_problem("derivation", REDUCED)
    result = grade(problem, typed)
    assert result.status == "correct", result.feedback
    assert any(problem.preview(typed))


@pytest.mark.parametrize(
    ("typed", "status", "words"),
    [
        ("[1 2 5; 0 -2 -3]\n[1 0 2; 0 1 3/2]", "incorrect", "Matrix 1, on line 1: Row 2 is not"),
        ("[1 2 5; 0 1 2]\n[1 0 7; 0 1 2]\n[1 0 1; 0 1 2]", "incorrect", "Matrix 2, on line 2: Row 1 is not"),
        ("[1 2 5; 0 0 0]", "incorrect", "Row 2 of the matrix before is lost"),
        ("[1 2 5; 0 -2 -4]\n[1 2 5; 0 1 2]", "incorrect", "column 2 needs zeros"),
        ("[1 2 5; 0 1 2]\n[0 1 2; 1 0 1]", "incorrect", "further right"),
        ("[1 2 5; 3 4 11]\n[1 0 1; 0 1 2]\n[1 0 1; 0 1 2]", "incorrect", "at least 2"),
        ("[1 2 5; 1 1.33 3.67]\n[1 0 1; 0 1 2]", "invalid", "exact fractions"),
        ("[1 2 5; 0 x 2]\n[1 0 1; 0 1 2]", "invalid", "Line 1"),
        ("[1 2 5; 0 1 2]\n1 0 1", "invalid", "Line 2"),
        ("[1 2; 0 1]", "invalid", "2 × 3"),
        ("x = 1", "invalid", "no matrix"),
    ],
)
def test_the_fault_is_named(make_problem, typed, status, words):
    result = grade(make_problem("derivation", REDUCED), typed)
    assert (result.status, result.score) == (status, 0) and words in result.feedback


@pytest.mark.parametrize(
    ("goal", "status"),
    [("row echelon form", "correct"), ("rref", "incorrect"), ("[[1, 2, 5], [0, -2, -4]]", "correct")],
)
def test_the_goal_is_a_form_or_a_matrix(make_problem, goal, status):
    assert grade(make_problem("derivation", f"{START}goal: {goal}"), "[1 2 5; 0 -2 -4]").status == status


def test_a_goal_that_cannot_be_reached_is_refused(make_problem):
    with pytest.raises(SpecError, match="row-equivalent"):
        make_problem("derivation", f"{START}goal: [[1, 0, 0], [0, 1, 0]]")


def test_only_sympys_reduced_form_is_right(make_problem):
    random = Random(5)
    for _ in range(20):
        start = sympy.Matrix(3, 4, random.choices([-2, 2, 3, 5], k=12))
        problem = make_problem("derivation", f"start: {start.tolist()}\ngoal: rref")
        reduced = start.rref()[0].as_mutable()
        assert grade(problem, str(reduced.tolist())).status == "correct"
        reduced[0, 3] += 1
        assert grade(problem, str(reduced.tolist())).status != "correct"
