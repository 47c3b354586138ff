import ast

import numpy as np
import pytest

from grader import load_bank
from grader.authoring.likeness import Difference, gap
from grader.authoring.mutation.mutants import mutants
from grader.authoring.validation import validate

SPEC = "kind: code\nfunction: f\ntests: p_tests.py"
CENTRE = """
import numpy as np

def f(X):
    X = np.asarray(X)
    return X - X.mean(axis=0)
"""
STRONG = """
import numpy as np

def test_centres(solution):
    X = np.array([[1.0, 5.0], [2.0, 7.0], [6.0, 0.0]])
    assert np.allclose(solution.f(X), [[-2, 1], [-1, 3], [3, -4]])
"""
AXIS = """
import numpy as np

def f(A):
    vector = np.linalg.eigh(A)[1][:, -1]
    return -vector
"""
EITHER_SIGN = """
import numpy as np
from grader.testing import same_up_to_sign

def test_axis(solution):
    for seed in range(4):
        B = np.random.default_rng(seed).normal(size=(4, 4))
        assert same_up_to_sign(solution.f(B @ B.T), np.linalg.svd(B)[0][:, 0])
"""


@pytest.fixture
def findings(write, tmp_path):
    def run(reference, tests, **more):
        write({"problems/p.yaml": SPEC, "problems/p_tests.py": tests, "solutions/p.py": reference})
        write({f"solutions/p/correct/{name}.py": source for name, source in more.items()})
        bank = load_bank(tmp_path)
        return validate(bank, bank["p"]).findings

    return run


def test_a_weak_test_file_is_exposed_with_a_diff(write, cli):
    weak = STRONG.replace(
        "np.allclose(solution.f(X), [[-2, 1], [-1, 3], [3, -4]])", "len(solution.f(X)) == 3"
    )
    write({"problems/p.yaml": SPEC, "problems/p_tests.py": weak, "solutions/p.py": CENTRE})
    done = cli("validate")
    assert done.returncode == 1
    assert "solutions/p.py:5: this change keeps full marks" in done.stdout
    assert "+    return X + X.mean(axis=0)" in done.stdout
    assert cli("validate", "--no-mutate").returncode == 0


def test_a_change_that_does_nothing_is_not_held_against_sound_tests(findings):
    assert findings(CENTRE, STRONG) == []


def test_a_gap_that_only_a_fresh_input_shows(findings):
    tests = "def test_it(solution):\n    assert solution.f(30) and not solution.f(5)"
    found = findings("def f(age):\n    return age >= 18\n", tests)
    assert any("+    return age > 18" in f.detail and "f(18)" in f.detail and f.fault for f in found)


def test_changing_the_callers_array_counts_as_behaviour(findings):
    reference = "def f(X):\n    X = X - X.mean(axis=0)\n    return X\n"
    (finding,) = findings(reference, STRONG)
    assert finding.fault and "X -= X.mean" in finding.detail


def test_a_sign_that_the_tests_leave_free_is_no_fault_and_a_right_answer_settles_it(findings):
    (finding,) = findings(AXIS, EITHER_SIGN)
    assert not finding.fault and "only in sign" in finding.text
    assert findings(AXIS, EITHER_SIGN, unflipped=AXIS.replace("-vector", "vector")) == []


def test_an_input_that_may_be_invalid_gives_only_a_warning(findings):
    tests = "def test_it(solution):\n    assert [solution.f(3), solution.f(8)] == [3, 8]"
    (finding,) = findings("def f(x):\n    return abs(x)\n", tests)
    assert not finding.fault and "is not positive" in finding.text


def test_no_mutant_runs_where_code_cannot_be_confined(findings, cli):
    findings(CENTRE, STRONG)
    done = cli("validate", "--trust", env={"GRADE_SANDBOX_OFF": "landlock,seccomp,sandbox-exec"})
    assert "no changed reference was tried" in done.stdout and "mutants" not in done.stdout


def test_mutants_are_distinct_python_and_leave_the_top_level_alone():
    source = (
        "def f(xs, k):\n    'σ'\n    s = sorted(xs)[::-1]  # é\n    return -sum(s[:k]) ** 2\n\nprint(1 + 1)\n"
    )
    found = [mutant.source for mutant in mutants(source)]
    assert len({ast.dump(ast.parse(text)) for text in [source, *found]}) == len(found) + 1
    assert all(text.endswith("print(1 + 1)\n") for text in found)
    for change in (
        "s = xs[::-1]  # é",
        "s = sorted(xs)  # é",
        "    pass  # é",
        "s[-k:]",
        "-(sum(s[:k]) * 2)",
    ):
        assert any(change in text for text in found), change


def test_the_ladder_of_likeness():
    rng = np.random.default_rng(0)
    a, sample = rng.normal(size=(4, 3)), rng.normal(size=(2, 5000, 2))
    pairs = [(a, a + 1e-12), (a, a * [1, -1, 1]), (a, a[:, ::-1]), (a, a * [1, 2, 3]), sample, (a, a + 1)]
    assert [gap(*pair) for pair in pairs] == list(Difference)
    assert {gap(3, -3), gap(sample[0], sample[1] * 1.5), gap(None, a), gap({"a": 1}, {"a": 2})} == {
        Difference.UNLIKE
    }


def test_another_way_of_drawing_the_same_distribution_is_no_fault(findings):
    reference = """
    import numpy as np

    def f(n):
        u, v = np.random.default_rng(0).random((2, n))
        return u - v
    """
    tests = """
    def test_it(solution):
        x = solution.f(20_000)
        assert x.shape == (20_000,) and abs(x.mean()) < 0.02 and abs(x.var() - 1 / 6) < 0.01
    """
    found = findings(reference, tests)
    assert any("random draws" in finding.text for finding in found)
    assert [finding for finding in found if finding.fault] == []
