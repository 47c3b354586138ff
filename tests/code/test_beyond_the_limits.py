"""What is too large or too tangled for the boundary either works or goes to a person. It is never a mark."""

import pytest

KEEPER = """
class f:
    def __init__(self, items): self.items = items
    def put(self, item): self.items[0] = item
    def first(self): return self.items[0]
"""


@pytest.mark.parametrize(
    "body",
    [
        "chain = None\n    for n in range(500): chain = n, chain\n    return chain",
        "return 7**200_000",
        "x = []; x.append(x); return x",
    ],
    ids=["deep", "digits", "circular"],
)
def test_a_result_past_a_limit_goes_to_review(mark, body):
    assert mark("def test_it(solution):\n    assert solution.f()", f"def f():\n    {body}").status == "review"


@pytest.mark.parametrize("container", ["list(range(50_000))", "np.zeros(50_000)", "pd.Series([1, 2])"])
def test_a_large_container_or_a_table_that_both_sides_keep_stays_alike(mark, container):
    tests = f"""
        import numpy as np, pandas as pd
        def test_it(solution):
            items = {container}
            keeper = solution.f(items)
            keeper.put(7)
            assert items[0] == 7
            items[0] = 8
            assert keeper.first() == 8
    """
    assert mark(tests, KEEPER).status == "correct"
    assert mark(tests, KEEPER.replace("= items", "= items.copy()")).status == "incorrect"


def test_a_recursion_limit_that_the_test_sets_holds_in_the_sandbox(mark):
    tests = "import sys\ndef test_it(solution):\n    sys.setrecursionlimit(5000)\n    assert solution.f(3000)"
    assert mark(tests, "def f(n): return f(n - 1) if n else True").status == "correct"


@pytest.mark.parametrize("change", ["keeper.put(7)", "items[0] = 7"])
@pytest.mark.parametrize(
    "size, meanwhile",
    [
        (50_000, "[keeper.first() for _ in range(30)]"),
        (1, "[(row := [0], solution.f(row)) for _ in range(9)]"),
    ],
    ids=["large", "old"],
)
def test_a_change_that_is_no_longer_passed_on_goes_to_review(mark, size, meanwhile, change):
    tests = f"""
        def test_it(solution):
            items = list(range({size}))
            keeper = solution.f(items)
            others = {meanwhile}
            {change}
            assert items[0] == keeper.first() == 7
    """
    assert mark(tests, KEEPER).status == "review"
    assert mark(tests.replace(change, "pass"), KEEPER).status == "incorrect"


def test_a_call_that_waits_for_another_threads_goes_to_review(mark):
    tests = """
        import threading
        def test_it(solution):
            queue = solution.f()
            (other := threading.Timer(0.1, queue.put, [1])).start()
            try:
                assert queue.get(timeout=1) == 1
            finally:
                other.join()
    """
    assert mark(tests, "from queue import Queue as f").status in ("review", "correct")


@pytest.mark.parametrize("lines, status", [(100_000, "correct"), (600_000, "review")])
def test_long_output_is_not_marked_down(mark, lines, status):
    tests = f"def test_it(solution, capsys):\n    solution.f()\n    assert len(capsys.readouterr().out) == {2 * lines}"
    assert mark(tests, f"def f(): print(end='x\\n' * {lines})").status == status


def test_an_array_keeps_the_names_of_its_fields(mark):
    tests = "def test_it(solution):\n    assert solution.f()['age'].tolist() == [3]"
    assert mark(tests, "import numpy as np\nf = lambda: np.array([(3,)], [('age', int)])").status == "correct"
