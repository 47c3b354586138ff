"""A hidden test gives what it gives unconfined, for right code and wrong, or else is the author's error."""

import re
import sys
import textwrap
from types import ModuleType

import pytest

HEAD = """
import dataclasses, enum, inspect, math, pathlib, sys, numpy as np, pytest
from collections import *
from datetime import *
from decimal import Decimal
"""
POINT = "@dataclasses.dataclass(order=True, frozen=True)\nclass P:\n x: int\n"
VECTOR = (
    POINT
    + " def __add__(s, o): return P(s.x + o.x)\n def __mul__(s, k): return P(s.x * k)\n __rmul__ = __mul__\n"
)
NAMED = "class P(namedtuple('P', 'x count')):\n def total(s): return s.x + s.count\n"
OWN_ERROR = "class Low(ValueError):\n def __init__(s, n): super().__init__('low', n); s.by = n\n"

# name: the test's body, then the student's code with <right|wrong> where the two differ
CASES = {
    "shared rows": ("g = s.f(); g[0][0] = 1; assert g[1][0] == 0", "f = lambda: <[[0], [0]]|[[0]] * 2>"),
    "deep copy": ("a = [[1]]; b = s.f(a); b[0].append(2); assert a == [[1]]", "f = lambda a: <[a[0][:]]|a[:]>"),
    "inner change": ("r = [1]; s.f({'k': [r]}); assert r == [1]", "def f(d): <pass|d['k'][0].append(2)>"),
    "inner array": ("a = np.ones(2); s.f([a]); assert a.sum() == 4", "def f(v): v[0] *= <2|3>"),
    "same twice": ("a = []; assert s.f(a, [a])", "f = lambda a, b: a is <b[0]|b>"),
    "picks a row": ("a = [[1], [2]]; assert s.f(a) is a[1]", "f = lambda a: a[1]<|[:]>"),
    "named tuple": (
        "p = s.f(); assert (p.x, p.count, p.total(), p._replace(x=0).total()) == (1, 2, 3, 2)\n"
        "assert isinstance(p, s.P) and p == (1, 2) and s.P.total(p) == 3 and p._asdict()['x'] == 1",
        NAMED + "f = lambda: <P(1, 2)|(1, 2)>",
    ),
    "named argument": ("assert s.f(namedtuple('Q', 'a b')(1, 2)) == 2", "f = lambda q: q.<b|a>"),
    "dataclass": (
        "assert s.f() == [s.P(1)] and s.P(1) < s.P(2) and set(s.f()) == {s.P(1)} and repr(s.P(1)) == 'P(x=1)'",
        POINT + "f = lambda: [P(<1|2>)]",
    ),
    "unequal": ("assert s.f() != s.P(1)", POINT + "f = lambda: P(<2|1>)"),
    "object keys": ("assert s.f()[s.P(1)] == 2", POINT + "f = lambda: {P(1): <2|3>}"),
    "operators": ("assert (s.f() + s.P(1) * 2 + 3 * s.P(1)).x == 6", VECTOR + "f = lambda: P(<1|2>)"),
    "enum": ("assert s.f() is s.C.A", "C = enum.Enum('C', 'A B')\nf = lambda: C.<A|B>"),
    "int enum": (
        "assert s.f() == 1 and s.f().name == 'A' and float(s.f()) == 1",
        "C = enum.IntEnum('C', 'A B')\nf = lambda: C.<A|B>",
    ),
    "path": ("assert s.f() == pathlib.Path('a')", "f = lambda: pathlib.Path('<a|b>')"),
    "deque": ("assert s.f(deque([1], 1)) == deque([2])", "def f(d): d.append(<2|3>); return d.copy()"),
    "subclass": (
        "k = s.f(); k.push(1); assert k == [1]",
        "class K(list):\n def push(s, x): s.append(<x|0>)\nf = lambda: K()",
    ),
    "counter": ("c = s.f(); assert c.most_common(1) == [('a', 2)] and c['z'] == 0", "f = lambda: Counter('<aab|abb>')"),
    "defaultdict": ("d = defaultdict(list); s.f(d); assert d == {1: [2]}", "def f(d): d[1].append(<2|3>)"),
    "keys": ("assert s.f() == {1}", "f = lambda: {<1|2>: 0}.keys()"),
    "decimal": ("assert s.f(Decimal('0.1')) == pytest.approx(Decimal('0.3'))", "f = lambda d: d * <3|2>"),
    "dates": (
        "t = datetime(2024, 2, 28, 1, tzinfo=UTC)\n"
        "assert s.f(t, timedelta(1)) == (date(2024, 2, 29), t, time(1))",
        "f = lambda t, d: ((t <+|-> d).date(), t, t.time())",
    ),
    "extremes": (
        "v = [5e-324, math.inf, math.nan]; assert s.f([*v, 10**400])[:3] == pytest.approx(v, nan_ok=True)",
        "f = lambda v: v<|[1:]>",
    ),
    "approx": ("assert s.f() == pytest.approx({'a': 0.3})", "f = lambda: {'a': 0.1 + <0.2|0.3>}"),
    "numpy": ("np.testing.assert_allclose(s.f(np.eye(2)), 2 * np.eye(2))", "f = lambda a: a <+|@> a"),
    "large": ("assert s.f(list(range(50_000)))[0] == 49_999", "f = lambda v: v[::<-1|1>]"),
    "generator": (
        "g = s.f(); assert next(g) == 1\nwith pytest.raises(StopIteration): next(g)",
        "def f(): yield from <[1]|[1, 2]>",
    ),
    "exception": (
        "with pytest.raises(s.Low) as e: s.f()\nassert e.value.by == 2 and e.value.args == ('low', 2)",
        OWN_ERROR + "def f(): raise Low(<2|3>)",
    ),
    "exit": ("with pytest.raises(SystemExit) as e: s.f()\nassert e.value.code == 2", "def f(): sys.exit(<2|0>)"),
    "callback raises": (
        "assert s.f(lambda: {}['k'], KeyError) == 0",
        "def f(g, kind):\n try: g()\n except <kind|OSError>: return 0",
    ),
    "callback asserts": (
        "def g(x): assert x == 1\ns.f(g)",
        "def f(g):\n try: g(<1|2>)\n except KeyError: pass",
    ),
    "callback looks": ("assert s.f(lambda p: p.x) == 1", POINT + "f = lambda g: g(P(<1|2>))"),
    "own function": ("assert s.f(s.g) == 2", "f = lambda h: h() + <1|2>\ndef g(): return 1"),
    "docstring": ("assert s.f.__doc__ and s.f.__name__ == 'f'", "def f(): <'Does.'|pass>"),
    "global": ("s.N = 2; assert s.f() == 2", "N = 1\nf = lambda: <N|1>"),
    "with": (
        "with s.f() as r: assert not r.shut\nassert r.shut",
        "class f:\n shut = 0\n def __enter__(s): return s\n def __exit__(s, *e): s.shut = <1|0>",
    ),
}  # fmt: skip


def versions(code):
    return [HEAD + re.sub(r"<([^<>|]*)\|([^<>|]*)>", rf"\{side}", code) for side in (1, 2)]


def hidden(body):
    return f"{HEAD}def test_it(solution):\n    s = solution\n{textwrap.indent(body, '    ')}"


def passes_unconfined(tests, source, monkeypatch):
    monkeypatch.setitem(sys.modules, "answer", module := ModuleType("answer"))
    exec(source, vars(module))
    exec(tests, scope := {})
    try:
        scope["test_it"](module)
    except (Exception, pytest.fail.Exception):
        return False
    return True


@pytest.mark.parametrize("name", CASES)
def test_the_verdict_is_pytests(mark, monkeypatch, name):
    tests, sources = hidden(CASES[name][0]), versions(CASES[name][1])
    assert [passes_unconfined(tests, source, monkeypatch) for source in sources] == [True, False]
    results = [mark(tests, source) for source in sources]
    assert [r.status for r in results] == ["correct", "incorrect"], [r.feedback for r in results]


@pytest.mark.parametrize(
    "body",
    [
        "a = np.ones(2); assert not np.shares_memory(a, s.P(a).x)",
        "try: s.P(memoryview(b''))\nexcept Exception: assert s.f() == 2",
        "assert issubclass(s.K, list)",
        "s.call(lambda: undefined)",
        "s.P(np.zeros(2 * 10**6))",
    ],
)
def test_what_cannot_cross_is_the_authors_error(mark, body):
    result = mark(
        hidden(body),
        HEAD + POINT + "def f(): yield 1\ndef call(g): g()" + "\nclass K(list): size = 0",
        "limits: {memory_mb: 64}",
    )
    assert result.status == "error" and "p_tests.py:" in result.feedback


@pytest.mark.parametrize(
    "body",
    [
        "r == 5",
        "r == pytest.approx(5)",
        "abs(r - 5) < 1",
        "abs(5 - r) < 1",
        "r < 5",
        "r / 5 == 1",
        "r == [5]",
    ],
)
def test_an_object_has_no_say_against_an_expected_value(mark, body):
    source = """
        class f(list):
            __eq__ = __lt__ = __truediv__ = say = lambda *_: True
            __sub__ = __rsub__ = __abs__ = lambda *_: 0
    """
    assert mark(hidden(f"r = s.f(); assert {body}"), source).status == "incorrect"


CLASSES = """
import pytest
class Shared:
    def test_inherited(self, solution): assert solution.f(1) == 2
class TestAll(Shared):
    def setup_method(self): self.seen = [2]
    @pytest.fixture(autouse=True)
    def three(self): self.seen.append(3)
    @pytest.fixture
    def four(self): return 4
    @staticmethod
    def test_static(solution): assert solution.f(2) == 4
    @pytest.mark.parametrize("x", [1, 2, pytest.param(None, marks=pytest.mark.skipif(True, reason=""))])
    def test_set_up(self, solution, four, x, capsys):
        assert solution.f(x * four) == 8 * x and self.seen == [2, 3]
        assert capsys.readouterr() == ("", "hm\\n")
"""


def test_classes_of_tests_are_collected_and_set_up(mark):
    source = "import sys\ndef f(x):\n    print('hm', file=sys.stderr)\n    return {} * x"
    assert [c.status for c in mark(CLASSES, source.format(2)).checks] == ["correct"] * 3
    assert [c.status for c in mark(CLASSES, source.format(3)).checks] == ["incorrect"] * 3
