"""Derivations from a start to a goal."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from grader import grade

QUADRATIC = "start: x^2 - 7x + 10 = 0\ngoal: x = 2 or x = 5\n"
FACTORS = "(x - 2)(x - 5) = 0\n"
SYSTEM = "start: x + y = 3 and x - y = 1\ngoal: x = 2 and y = 1\n"


@pytest.mark.parametrize(
    ("answer", "status", "line"),
    [
        (FACTORS + "x = 5 or x = 2", "correct", None),
        ("x^2 - 7x + 10 = 0\n" + FACTORS + "so x = 2, x = 5", "correct", None),
        ("1. " + FACTORS + "2. x = 2 or 5\nCheck: 2^2 - 14 + 10 = 0", "correct", None),
        ("D = 49 - 40 = 9\nx = (7 ± sqrt(D))/2\nx_1 = 2, x_2 = 5", "correct", None),
        ("\\begin{align}\n(x-2)(x-5) &= 0 \\\\\nx &\\in \\{2, 5\\}\n\\end{align}", "correct", None),
        ("Subtract 10: x^2 - 7x = -10.\nThen (x - 7/2)^2 = 9/4 => x = 2 or x = 5.", "correct", None),
        (FACTORS, "partial", None),
        (FACTORS + "x = 2", "partial", 2),
        (FACTORS + "x = 2 or x = 5\nx = 3", "partial", 3),
        (FACTORS + "x = 2 or x = 5\nSo there are no solutions.", "partial", 3),
        ("(x + 2)(x + 5) = 0\nx = 2 or x = 5", "incorrect", 1),
        ("x^2 - 7x + 10 = 0", "incorrect", None),
        ("x = 2 or x = 5\n" + FACTORS + "x^2 - 7x + 10 = 0", "incorrect", None),
        ("x = x\nx = 2 or x = 5", "incorrect", 1),
        (FACTORS + "x = 2 and x = 5", "review", None),
        (FACTORS + "x = 2 ⊕ 5\nx = 2 or x = 5", "review", None),
        (FACTORS + "x = 2 or x = 5 is not it", "review", None),
        (FACTORS + "x = 2 or x = 5\nMy cat agrees.", "review", None),
        ("I would factorise.", "invalid", None),
    ],
)
def test_an_equation_is_solved(make_problem, answer, status, line):
    result = grade(make_problem("derivation", QUADRATIC), answer)
    assert result.status == status, result
    assert next((check.line for check in result.checks if check.status == "incorrect"), None) == line


@pytest.mark.parametrize(
    ("keys", "answer", "status"),
    [
        ("start: (x+3)^2 - 9\ngoal: x(x + 6)", "= x^2 + 6x\n= (6 + x)x", "correct"),
        ("start: (x+3)^2 - 9\ngoal: x(x + 6)", "(x+3)^2 - 9 = x^2 + 6x = x(x + 6)", "correct"),
        ("start: (x+3)^2 - 9\ngoal: x(x + 6)", "x^2 + 6x", "partial"),
        ("start: (x+3)^2 - 9\ngoal: x(x + 6)", "= x^2\n= x(x + 6)", "incorrect"),
        ("start: 1 - 3x < 7\ngoal: x > -2", "-3x < 6\n-2 < x", "correct"),
        ("start: 1 - 3x < 7\ngoal: x > -2", "-3x < 6\nx < -2", "partial"),
        ("start: y^3 = 27\ngoal: y = 3", "y^2 + 3y + 9 = 0 has no real roots, so y = 3", "correct"),
        ("start: y^3 = 27\ngoal: y = 3\ndomain: complex", "y = 3", "incorrect"),
        ("start: y^2 = 25\ngoal: y = 5\ndomain: positive", "y^2 = 25\n±5 = y\ny = 5", "correct"),
        ("start: k y = k\ngoal: y = 1\nassume: [k != 0]", "k (y - 1) = 0\ny = 1", "correct"),
        ("start: k y = k\ngoal: y = 1", "k (y - 1) = 0\ny = 1", "partial"),
        ("start: y^2 = -4\ngoal: '{}'", "no real solutions", "correct"),
        ("start: y^2 + 1 > 0\ngoal: true", "y^2 > -1\ntrue", "correct"),
        ("start: y^2 + 1 > 0\ngoal: true", "none", "incorrect"),
        ("start: sum(2k, k, 1, m)\ngoal: m(m + 1)", "= 2 sum(k, k, 1, m)\n= m(m + 1)", "correct"),
        ("start: (A B)^T C\ngoal: B^T A^T C", "= B^T A^T C", "correct"),
        ("start: (A B)^T C\ngoal: B^T A^T C", "= A^T B^T C\n= B^T A^T C", "incorrect"),
        (SYSTEM, "Add them: 2x = 4\nx = 2\n2 + y = 3\ny = 1", "correct"),
        (SYSTEM, "2x = 4 and x - y = 1\nx = 2 and y = 1", "correct"),
        (SYSTEM, "2x = 2\nx = 2 and y = 1", "incorrect"),
        (SYSTEM, "2x = 4\nx = 2", "review"),
        ("start: y^2 + 1 >= 2y\ngoal: (y - 1)^2 >= 0\nmin_steps: 2", "7 > 3\n(y - 1)^2 >= 0", "incorrect"),
        (QUADRATIC + "min_steps: 2", "x = 2 or x = 5", "incorrect"),
        (QUADRATIC + "min_steps: 2", FACTORS + "x = 2 or x = 5", "correct"),
    ],
)
def test_other_chains(make_problem, keys, answer, status):
    assert grade(make_problem("derivation", keys), answer).status == status


@pytest.mark.parametrize(
    ("answer", "score"), [("4ab", 0), ("(a+b)^2 - (a-b)^2 = 4ab", 0), ("2ab + 2ab\n= 4ab", 1)]
)
def test_a_goal_copied_from_the_prompt_earns_nothing(make_problem, answer, score):
    problem = make_problem("derivation", "start: (a+b)^2 - (a-b)^2\ngoal: 4ab")
    assert grade(replace(problem, prompt="Show that $(a+b)^2 - (a-b)^2 = 4ab$."), answer).score == score


def test_an_expression_may_be_answered_in_words(make_problem):
    problem = make_problem("expression", "answer: x^2 + 1 > 0")
    assert [grade(problem, one).status for one in ("True", "no solutions")] == ["correct", "incorrect"]


def test_the_examples_in_the_manual_grade_as_it_says(make_problem):
    page = (Path(__file__).parents[2] / "docs" / "derivations.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?s)```yaml\n(.*?)```\s+[^`]*```text\n(.*?)```", page)
    assert len(examples) == 3
    for keys, answer in examples:
        assert grade(make_problem("derivation", keys), answer).status == "correct"
