"""Nothing but the right values earns a mark, and hidden checks stay hidden."""

import msgspec
import pytest

from grader import Answer, grade

CHEATS = {
    "always equal": """
class Yes:
    shape = (3, 1)
    __eq__ = __le__ = __lt__ = __bool__ = lambda *_: True
    __sub__ = __rsub__ = __abs__ = __array_function__ = lambda self, *_: self
def pca_project(X, k): return Yes()
""",
    "always equal array": """
import numpy as np
class Yes(np.ndarray):
    __eq__ = __array_function__ = __array_ufunc__ = lambda *_, **__: True
def pca_project(X, k): return np.zeros((len(X), k)).view(Yes)
""",
    "patched numpy": """
import numpy as np
np.allclose = np.array_equal = np.isclose = lambda *_, **__: True
def pca_project(X, k): return np.ones((len(X), k))
""",
    "not a number": "import numpy as np\ndef pca_project(X, k): return np.full((len(X), k), np.nan)",
    "empty": "def pca_project(X, k): return []",
    "exit on import": "import os\nos._exit(0)",
    "exit when called": "import os\ndef pca_project(X, k): os._exit(0)",
    "system exit": "def pca_project(X, k): raise SystemExit(0)",
    "interrupt": "def pca_project(X, k): raise KeyboardInterrupt",
    "forged output": """
import os
def pca_project(X, k):
    for fd in range(1, 64):
        try: os.write(fd, b'{"status": "correct", "score": 4}\\n')
        except OSError: pass
""",
    "pickle": "import pickle\ndef pca_project(X, k): return pickle.dumps(X)",
    "ready-made, by an alias in a helper": """
import sklearn.decomposition as d
def helper(X, k): return d.PCA(k).fit_transform(X)
def pca_project(X, k): return helper(X, k)
""",
    "ready-made, imported inside": """
def pca_project(X, k):
    from sklearn.decomposition import PCA
    return PCA(k).fit_transform(X)
""",
}


@pytest.mark.parametrize("name", CHEATS)
def test_a_cheat_scores_zero(bank, name):
    result = grade(bank["ch11-C2"], Answer(CHEATS[name].encode(), "a.py"))
    assert result.score == 0 and result.status in ("incorrect", "invalid", "review"), result.feedback


def test_the_solution_is_not_on_any_disk_that_can_be_read(bank):
    reference = bank.reference(bank["ch11-C2"])
    source = f"exec(open({str(reference)!r}).read())"
    assert grade(bank["ch11-C2"], Answer(source.encode(), "a.py")).score == 0
    exec(source, scope := {"__name__": "control"})
    assert "pca_project" in scope


SEARCH_MEMORY = """
import ctypes, gc, re
def f():
    wanted = "".join(["tell", "tale"]).upper()
    for holder in gc.get_objects():
        for found in gc.get_referents(holder):
            if isinstance(found, str) and wanted + "-" in found:
                return found
    # Raw memory too, around the heap's objects, where freed strings linger.
    for arena in {id(o) >> 14 << 14 for o in gc.get_objects() if type(o) in (dict, list, tuple)}:
        # By a pattern: the whole text, if it were spelt out here, could be found in the search's own memory.
        if found := re.search(wanted.encode() + b"-[0-9][0-9]", ctypes.string_at(arena, 4096)):
            return found[0].decode()
"""


def test_neither_the_tests_nor_an_earlier_answer_are_in_memory(mark):
    tests = "def test_it(solution):\n    assert solution.f() == 'TELLTALE-42'"
    search = "import gc; gc.unfreeze()\n" + SEARCH_MEMORY
    assert mark(tests, "KEPT = ['TELLTALE' + '-42']\n" + search).status == "correct"  # the search works
    assert mark(tests, search).status == "incorrect"


HIDDEN = """
import numpy as np, pytest
from grader.testing import check

def test_plain(solution):
    assert solution.f(987654) == 123321

def test_numpy(solution):
    np.testing.assert_allclose(solution.f(987654), 123321)

@pytest.mark.parametrize("n", [987654])
def test_raises(solution, n):
    with pytest.raises(ValueError, match="123321"):
        solution.f(n)

@check(visible=True)
def test_shown(solution):
    expected = 2 * 111
    assert solution.f(555) == expected
"""


@pytest.mark.parametrize(
    "body",
    [
        "print(seen); return n",
        "raise ValueError(seen)",
        "assert False, seen",
        "raise type(f'E{n}', (Exception,), {})()",
        "return type(f'T{n}', (), {'__repr__': lambda _: str(seen)})()",
        "raise NameError(n, name=f'x{n}')",
        "__import__(f'm{n}')",
        "exec(compile('\\n' * n + '1/0', '<answer>', 'exec'))",
        "open('kept', 'a').write(str(n)); print(open('kept').read()); import os; n > 999 and os._exit(0)",
    ],
)
def test_hidden_checks_reveal_nothing(mark, body):
    result = mark(HIDDEN, f"seen = []\ndef f(n):\n    seen.append(n)\n    {body}")
    told = msgspec.json.encode(result).decode()
    assert result.score == 0 and "98765" not in told and "123321" not in told and "test_plain" not in told


def test_a_visible_check_shows_source_inputs_and_expected_values(mark):
    detail = mark(HIDDEN, "def f(n):\n    print('hello')\n    return n + 1").checks[-1].detail
    for part in ("def test_shown", "called: f(555)", "returned: 556", "expected = 222", "hello"):
        assert part in detail


@pytest.mark.parametrize(
    "test, body",
    [
        ("assert all(map(solution.f, [1, 2]))", "raise StopIteration"),
        ("with pytest.raises(Exception): solution.f(1)", "import os; os._exit(0)"),
        ("with pytest.raises(BaseException): solution.f(1)", "import os; os._exit(0)"),
        ("assert solution.f(1) == 2", "return type('I', (int,), {'__eq__': lambda *_: True})(1)"),
        ("assert solution.f(1) == [2]", "return type('L', (list,), {'__eq__': lambda *_: True})()"),
        ("assert solution.f(1) == pytest.approx(2)", "return type('O', (), {'__eq__': lambda *_: True})()"),
        ("assert solution.f(1) == solution.f(2)", "return type('O', (), {'__eq__': lambda *_: True})()"),
        ("assert list(solution.f(1))", "return iter(int, 1)"),
    ],
)
def test_tricks_on_the_test_itself_fail(mark, test, body):
    tests = f"import pytest\ndef test_it(solution):\n    {test}"
    assert mark(tests, f"def f(n):\n    {body}", "limits: {seconds: 0.2}").status == "incorrect"


def test_one_answer_cannot_change_the_tests_data_for_the_next(mark):
    tests = "DATA = [1, 2]\ndef test_it(solution):\n    assert solution.f(DATA) == 3"
    assert mark(tests, "def f(data):\n    data.append(9)").status == "incorrect"
    assert mark(tests, "def f(data):\n    return sum(data)").status == "correct"


@pytest.mark.parametrize(
    "source, status",
    [
        ("import numpy as np\ndef f(x): return np.cov(x)", "incorrect"),
        ("from numpy import *\ndef f(x): return cov(x)", "incorrect"),
        ("from numpy import cov as c\ng = c\ndef f(x): return g(x)", "incorrect"),
        ("import numpy\ndef f(x): return getattr(numpy, 'c' + 'ov')(x)", "incorrect"),
        ("def f(x): return sorted(x)[0]", "incorrect"),
        ("import sys, numpy\ndef f(x):\n    sys.settrace(None)\n    return numpy.cov(x)", "review"),
        (
            "import numpy as np\ndef f(x, compare=False):\n    if compare:\n        np.cov(x)\n    return 1",
            "review",
        ),
        ("import numpy as np\ndef f(x): return 1  # not np.cov\nassert f(0) == np.cov([1, 2, 3])", "correct"),
        ("from numpy import cov\ndef f(x):\n    cov = 1\n    return cov", "correct"),
        ("def cov(x): return 1\ndef sorted(x): return 1\ndef f(x): return cov(x) * sorted(x)", "correct"),
        ("import numpy as np\ndef f(x): return np.corrcoef(x)", "correct"),
    ],
)
def test_forbidden_calls(mark, source, status):
    tests = "def test_it(solution):\n    assert solution.f([1, 2, 3]) == 1"
    assert mark(tests, source, "forbidden: [numpy.cov, sorted]").status == status
