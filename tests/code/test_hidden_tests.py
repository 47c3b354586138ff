"""What an author can write in a test, and what happens when the test is the one at fault."""

import numpy as np
import pytest

from grader.testing import as_real, close, same_subspace, same_up_to_sign

STUDENT = """
import numpy as np
LIMIT = 3
class Empty(ValueError): pass
class Stack:
    def __init__(self): self.items = []
    def push(self, item): self.items.append(item)
    def __len__(self): return len(self.items)
def f(x, scale=2): return x * scale
def same(x): return x
def fail(kind): raise {"own": Empty, "key": KeyError, "singular": np.linalg.LinAlgError}[kind]("no items")
def change(array, items, table): array[0] = 9; items.sort(); table["new"] = 1
def squares(n): yield from (i * i for i in range(n))
def apply(g, x): return g(x) + 1
def greet(): print("hello")
"""
EVERYTHING = """
import numpy as np, pytest
from fractions import Fraction
from helper import FOUR

@pytest.fixture
def data(solution):
    yield [3, 1, 2]

def test_approx(solution):
    assert solution.f(0.1, scale=3) == pytest.approx(0.3)
    assert solution.f(np.array([0.1, 2])) == pytest.approx(np.array([0.2, FOUR]))

def test_raises(solution):
    with pytest.raises(ValueError, match="no items"):
        solution.fail("own")
    with pytest.raises(solution.Empty):
        solution.fail("own")
    with pytest.raises(LookupError):
        solution.fail("key")
    with pytest.raises(np.linalg.LinAlgError):
        solution.fail("singular")

@pytest.mark.parametrize("scale", [1, pytest.param(2, id="two")])
@pytest.mark.parametrize("x, y", [(1, 1), (Fraction(1, 3), Fraction(1, 3))])
def test_parameters(solution, x, y, scale):
    assert solution.f(x, scale) == y * scale

def test_changes(solution, data):
    array, table = np.zeros(2), {}
    solution.change(array, data, table=table)
    assert (array.tolist(), data, table) == ([9, 0], [1, 2, 3], {"new": 1})
    assert solution.same(data) is data

class TestObjects:
    def test_objects(self, solution):
        stack = solution.Stack()
        stack.push(1)
        assert (len(stack), stack.items, solution.LIMIT) == (1, [1], 3)
        assert list(solution.squares(3)) == [0, 1, 4]
        assert solution.apply(lambda x: x * 10, 2) == 21
        assert not hasattr(solution, "absent")

def test_prints(solution, capsys):
    solution.greet()
    assert capsys.readouterr().out == "hello\\n"
    print("this goes nowhere")

@pytest.mark.skip
def test_skipped(solution):
    assert False
"""


def test_what_a_pytest_user_would_write_works(code_problem, cli, tmp_path):
    code_problem(EVERYTHING)
    (tmp_path / "problems" / "helper.py").write_text("FOUR = 4")
    (tmp_path / "a.py").write_text(STUDENT)
    result = cli("p", "a.py", "--json").json
    assert [check["message"] for check in result["checks"]] == [""] * 6 and result["status"] == "correct"


def test_every_standard_exception_arrives_as_itself(mark):
    tests = """
        import builtins, pytest
        KINDS = [k for k in vars(builtins).values() if isinstance(k, type) and issubclass(k, Exception)]
        @pytest.mark.parametrize("kind", [k for k in KINDS if k not in (StopIteration, ExceptionGroup)])
        def test_it(solution, kind):
            with pytest.raises(kind):
                solution.f(kind.__name__)
    """
    source = """
        import builtins
        def f(name):
            kind = getattr(builtins, name)
            raise kind.__new__(kind) if "Unicode" in name else kind()
    """
    assert mark(tests, source).feedback == "Every check passes."


def test_credit_goes_by_weight_and_by_case(mark):
    tests = """
        import pytest
        from grader.testing import check
        @check(points=3)
        @pytest.mark.parametrize("x", [0, 1, 2])
        def test_cases(solution, x):
            assert solution.f(x) == 2 * x, "Double it."
        def test_zero(solution):
            assert solution.f(0) == 0
        @check(points=0)
        def test_advice(solution):
            pytest.fail("Only advice.")
    """
    result = mark(tests, "def f(x): return x * x", "points: 8")
    assert (result.status, result.score) == ("partial", 6)
    assert [check.message for check in result.checks] == ["Double it.", "", "Only advice."]


@pytest.mark.parametrize(
    "tests",
    [
        "def test_a(solution)\n    pass",
        "import missing_module",
        "def helper(solution): pass",
        "def test_a(solution):\n    assert solution.f(1) == undefined",
        "def test_a(solution):\n    solution.f(1)\n    1 / 0",
        "import math\ndef test_a(solution):\n    assert math.is_close(solution.f(1), 2)",
        "def test_a(solution):\n    assert solution.f(memoryview(b''))",
        "def test_a(solution):\n    open('/no/such/file')",
        "import sys\ndef test_a(solution):\n    sys.exit(0)",
        "import unittest\nunittest.main()",
        "def test_a(solution):\n    import argparse; argparse.ArgumentParser().exit()",
        "def test_a(soluton):\n    pass",
        "def test_a(solution):\n    return solution.f(1) == 3",
        "async def test_a(solution):\n    assert False",
        "def test_a(solution):\n    while True: pass",
    ],
)
def test_a_broken_test_is_an_error_with_its_place(mark, tests):
    result = mark(tests, "def f(x): return 2 * x", "limits: {seconds: 0.01}")
    assert result.status == "error" and "p_tests.py:" in result.feedback


def test_a_result_that_the_test_cannot_use_is_the_students_fault(mark):
    result = mark(
        "def test_a(solution):\n    out = solution.f(1)\n    assert out.shape == ()", "def f(x): pass"
    )
    assert result.status == "incorrect" and "type and shape" in result.feedback


def test_a_test_that_the_reference_fails_is_an_error(mark, tmp_path):
    (tmp_path / "solutions").mkdir()
    (tmp_path / "solutions" / "p.py").write_text("def f(x): return 2 * x")
    assert (
        mark("def test_a(solution):\n    assert solution.f(2) == 5", "def f(x): return x + x").status
        == "error"
    )


@pytest.mark.parametrize("seed", range(20))
def test_comparers_allow_exactly_their_freedom(seed):
    rng = np.random.default_rng(seed)
    columns = rng.normal(size=(6, 3)) * 10.0 ** rng.integers(-30, 30)
    flipped, mixed = columns * [1, -1, rng.choice([-1, 1])], columns @ rng.normal(size=(3, 3))
    nudged = columns + 1e-3 * np.abs(columns).max() * rng.normal(size=(6, 3))
    verdicts = [
        [compare(candidate, columns) for compare in (close, same_up_to_sign, same_subspace)]
        for candidate in (columns + 0j, flipped, mixed, nudged, 0 * columns, columns[:, [0, 0, 1]], columns.T)
    ]
    assert verdicts == [[True] * 3, [False, True, True], [False, False, True], *[[False] * 3] * 4]


@pytest.mark.parametrize("value", [None, "1", [[1], [1, 2]], np.nan, [1j], {}, object(), True])
def test_comparers_are_false_for_what_is_not_numbers(value):
    assert as_real(value) is None and not close(value, 1) and not same_up_to_sign(value, [1])
