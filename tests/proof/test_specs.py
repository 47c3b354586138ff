"""What is refused when a derivation is loaded, and what `grade validate` finds."""

import re

import pytest

from grader import grade
from grader.errors import SpecError
from grader.kinds.base import Context

SQUARES = "assume: [a = b]\ngoal: a^2 = b^2\n"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("start: x +\ngoal: x", "p.yaml:5: `x +` cannot be read"),
        ("goal: x + 1", "`x + 1` is not a statement"),
        (SQUARES + "start: a = b\nmilestones: [{name: m, shows: [a = b]}]", "Move `start` into `assume`"),
        (SQUARES + "milestones: [{name: m, shows: [a = b], after: [z]}]", "`after` cannot be `z`"),
        (SQUARES + "milestones: [{name: m, shows: []}]", "nothing could reach"),
        (SQUARES + "domain: complex", "about real numbers"),
        (SQUARES + "situations: [{name: any}]", "Write what holds as formulas in `assume`"),
        (SQUARES + "milestones: [{name: m, shows: [a = b], says: [equal]}]", "Give the step as a formula"),
    ],
)
def test_a_faulty_spec_is_refused(make_problem, keys, message):
    with pytest.raises(SpecError, match=re.escape(message)):
        make_problem("derivation", keys)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("symbols: {A: {shape: [n, n]}, B: {shape: [n, n]}}\ngoal: A B = B A", "`A*B = B*A` is false"),
        ("symbols: {A: {shape: [m, n]}}\ngoal: A A = A", "cannot be checked"),
        ("assume: [a > b, b > a]\ngoal: a = b", "cannot all hold"),
        ("assume: [a + b = 1, 2a + 2b = 3]\ngoal: a = b", "cannot all hold"),
        (SQUARES + "milestones: [{name: m, shows: [a = 2b]}]", "`a = 2*b` is false"),
        (SQUARES + "milestones: [{name: m, shows: [a^2 = b^2]}]", "the goal alone"),
    ],
)
def test_a_task_that_is_wrong_is_found(make_problem, keys, message):
    faults = make_problem("derivation", keys).deep_faults(Context())
    assert message in " ".join(said for _, said in faults)


def test_validate_refuses_a_false_goal(make_problem, cli):
    make_problem("derivation", "goal: (a + b)^2 = a^2 + b^2")
    done = cli("validate", "problems")
    assert done.returncode == 1
    assert "is false" in " ".join(done.stdout.split())


def test_hypotheses_with_no_meaning_are_the_spec_at_fault_and_not_the_student(make_problem):
    problem = make_problem("derivation", "symbols: {A: {shape: [m, n]}}\nassume: [A A = A]\ngoal: A = A")
    assert grade(problem, "A = A").status == "error"
