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
import abc, asyncio, copy, io, json, logging, os, random, threading, unittest, warnings
from unittest import mock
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
        "assert type(p).__name__ == 'P' and type(p) == s.P and s.f.__module__ == 'answer'\n"
        "assert isinstance(p, s.P) and p == (1, 2) and s.P.total(p) == 3 and p._asdict()['x'] == 1",
        NAMED + "f = lambda: <P(1, 2)|(1, 2)>",
    ),
    "same text": ("assert s.f() is s.WON", "WON = 'you won'\nf = lambda: <WON|'lost'>"),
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
    "exact exception": (
        "with pytest.raises(Exception) as e: s.f()\nassert e.type is KeyError and e.value.args == (('a', 1),)",
        "def f(): raise <KeyError|IndexError>(('a', 1))",
    ),
    "library exception": (
        "with pytest.raises(json.JSONDecodeError, match='char 1') as e: s.f()\nassert e.value.pos == 1",
        "f = lambda: json.loads('<[|>')",
    ),
    "exception's class": (
        "with pytest.raises(ValueError) as e: s.f()\nassert e.type is s.Low and issubclass(s.Low, ValueError)",
        OWN_ERROR + "def f(): raise <Low|ValueError>(2)",
    ),
    "cause": (
        "with pytest.raises(OSError) as e: s.f()\nassert type(e.value.__cause__) is KeyError and e.value.errno == 22",
        "def f(): raise OSError(22, 'no') from <KeyError()|None>",
    ),
    "own wording": (
        "with pytest.raises(s.E, match='^short by 2$'): s.f()",
        "class E(Exception):\n def __str__(s): return f'short by {s.args[0]}'\ndef f(): raise E(<2|3>)",
    ),
    "group": (
        "with pytest.raises(ExceptionGroup) as e: s.f()\nassert e.group_contains(KeyError)",
        "def f(): raise ExceptionGroup('g', [<KeyError|OSError>()])",
    ),
    "exhausted": ("with pytest.raises(StopIteration): s.f()", "f = lambda: next(iter(<[]|[1]>))"),
    "with numbers": (
        "assert 5 - s.Num(2) == s.Num(3) and s.Num(2) - 5 == s.Num(-3) and 2 ** s.Num(3) == 8 and s.Num(2).__lt__(3)\n"
        "n = s.f(); n += 1; assert n.x == 2 and round(n) == 2 and f'{n:03}' == '002' and divmod(n, s.Num(2)) == (1, 0)",
        POINT + "class Num(P):\n __rsub__ = lambda s, k: Num(k - s.x)\n __sub__ = lambda s, k: Num(s.x - k)\n"
        " __rpow__ = lambda s, k: k ** s.x\n __lt__ = lambda s, k: s.x.__lt__(k)\n "
        "__add__ = lambda s, k: Num(s.x + k)\n"
        " __round__ = lambda s: s.x\n __format__ = lambda s, how: format(s.x, how)\n"
        " __divmod__ = lambda s, o: divmod(s.x, o.x)\nf = lambda: Num(<1|2>)",
    ),
    "symbolic number": (
        "assert s.f() == 2 and s.f() == pytest.approx(2.0) and abs(s.f() - 2).__lt__(0.1)",
        "import sympy\nf = lambda: sympy.Integer(<2|3>)",
    ),
    "reflection": (
        "p = s.f(); assert dataclasses.asdict(p) == {'x': 1} == vars(p) and type(p) is s.P\n"
        "assert dataclasses.replace(p, x=2) == s.P(2) and copy.deepcopy(p) == p and type(p).__name__ == 'P'\n"
        "assert not callable(p) and not hasattr(p, '__len__') and 'x' in dir(p)",
        POINT + "f = lambda: P(<1|2>)",
    ),
    "frozen": (
        "with pytest.raises(dataclasses.FrozenInstanceError): s.f().x = 2",
        POINT + "f = lambda: <P(1)|mock.Mock()>",
    ),
    "signature": (
        "p = inspect.signature(s.f).parameters; assert p['b'].default == 2 and p['a'].annotation is int\n"
        "assert inspect.isfunction(s.f)",
        "def f(a: int, b=<2|3>): return a",
    ),
    "is a generator": (
        "assert inspect.isgeneratorfunction(s.f) and inspect.isgenerator(g := s.f()) and next(g) + g.send(2) == 3",
        "def f(): <yield (yield 1)|return [1, 2]>",
    ),
    "enum's members": (
        "assert [c.name for c in s.C] == ['A', 'B'] and s.C['A'] is s.C(1) is s.f() "
        "\nassert isinstance(s.f(), enum.Enum) and issubclass(s.C, enum.Enum) and s.f() in s.C",
        "C = enum.Enum('C', 'A B')\nf = lambda: C.<A|B>",
    ),
    "base classes": (
        "assert isinstance(s.f(), s.A) and issubclass(s.B, s.A)\nassert isinstance(s.f(), dict) and s.f() == {1: 2}",
        "class A(dict):\n size = 1\nclass B(A): pass\nf = lambda: <B|dict>({1: 2})",
    ),
    "test's subclass": (
        "class Square(s.f):\n def __init__(self, side): super().__init__('square'); self.side = side; self.seen = []\n"
        " def area(self): self.seen.append(1); return self.side ** 2\n"
        " def __str__(self): return super().__str__() + '!'\n"
        "q = Square(3); assert str(q) == 'square 9!' and isinstance(q, s.f) and q.seen == [1]\n"
        "with pytest.raises(TypeError): s.f('abstract')",
        "class f(abc.ABC):\n def __init__(s, name): s.name = name\n @abc.abstractmethod\n def area(s): ...\n"
        " def __str__(s): return f'{s.name} {s.area() <+ 0|+ 1>}'",
    ),
    "swallows": (
        "with s.f(): raise KeyError",
        "class f:\n def __enter__(s): pass\n def __exit__(s, kind, *e): return kind is <KeyError|OSError>",
    ),
    "coroutine": ("assert asyncio.run(s.f()) == 1", "async def f():\n await asyncio.sleep(0)\n return <1|2>"),
    "async protocols": (
        "async def use():\n async with s.f() as r: return [x async for x in r]\nassert asyncio.run(use()) == [1]",
        "import contextlib\nasync def g(): yield <1|2>\n@contextlib.asynccontextmanager\nasync def f(): yield g()",
    ),
    "kept attribute": (
        "k = s.f(); k.items.append(1); held = k.items; k.push(2); assert held == [1, 2] and k.items is held",
        "class f:\n def __init__(s): s.items = []\n def push(s, x): s.items <+= [x]|= [x]>",
    ),
    "kept argument": (
        "mine = [2, 1]; k = s.f(mine); k.sort(); assert mine == [2, 1]",
        "class f:\n def __init__(s, v): s.v = v<[:]|>\n def sort(s): s.v.sort()",
    ),
    "defensive copy": ("s.f().append(1); assert s.f() == []", "V = []\nf = lambda: V<[:]|>"),
    "mock": (
        "m = mock.MagicMock(); m.db.get.return_value = 2; assert s.f(m) == 2; m.db.get.assert_called_once_with(k=1)",
        "def f(m):\n with m: return m.db.get(k=<1|2>)",
    ),
    "mock with a spec": (
        "assert s.f(mock.Mock(spec=s.A)) is True",
        "class A: pass\nf = lambda m: isinstance(m, <A|int>)",
    ),
    "double": (
        "class Fake:\n sent = []\n def __len__(self): return 2\n"
        "fake = Fake(); s.f(fake); assert fake.sent == [2] and fake.done",
        "def f(d): d.sent.append(len(d)); d.done = <True|False>",
    ),
    "test's exception": (
        "class Down(OSError): pass\ndown = Down('x')\n"
        "with pytest.raises(Down) as e: s.f(mock.Mock(side_effect=[Down(), down]))\nassert e.value is down",
        "def f(g):\n try: g()\n except <OSError|KeyError>: g()",
    ),
    "callback fills": ("assert s.f(lambda v: v.append(1)) == [1]", "def f(g): v = []; g(v<|[:]>); return v"),
    "stream": (
        "out = io.StringIO(); s.f(io.StringIO('a\\nb\\n'), (x for x in 'xy'), "
        "out); assert out.getvalue() == 'a x\\nb y\\n'",
        "def f(lines, more, out):\n for a, b in zip(lines, more): print(a.strip(), <b|a>, file=out)",
    ),
    "library function": ("assert s.f(str.upper, math.sqrt) == ('A', 2)", "f = lambda g, h: (g('a'), h(<4|9>))"),
    "patched helper": (
        "with mock.patch.object(s, 'g', wraps=s.g) as spy: assert s.f() == 1\nassert "
        "spy.called and s.f() == s.g() == 1",
        "def g(): return 1\ndef f(): return <g()|1>",
    ),
    "patched method": (
        "with mock.patch.object(s.A, 'g', return_value=5): assert s.f() == 5\nassert s.f() == 1",
        "class A:\n @staticmethod\n def g(): return 1\nf = lambda: <A().g()|1>",
    ),
    "patched dict": ("with mock.patch.dict(s.D, a=2): assert s.f() == 2\nassert "
        "s.f() == 1", "D = {'a': 1}\nf = lambda: <D['a']|1>"),
    "patched input": (
        "with mock.patch('builtins.input', side_effect=['1', '2']): assert s.f() == 3",
        "f = lambda: int(input('a')) <+|-> int(input('b'))",
    ),
    "patched stdin": ("with mock.patch('sys.stdin', io.StringIO('4\\n')): assert "
        "s.f() == 4", "f = lambda: <int|str>(input())"),
    "patched print": (
        "with mock.patch('builtins.print') as p: s.f()\np.assert_called_once_with('a', 1)",
        "f = lambda: print('a', <1|2>)",
    ),
    "patched open": (
        "with mock.patch('builtins.open', mock.mock_open(read_data='a\\nb')) as o: assert s.f() == 2\n"
        "o.assert_called_once_with('x.txt')",
        "def f():\n with open('x.txt') as file: return len(file.<readlines|read>())",
    ),
    "patched library": (
        "with pytest.MonkeyPatch.context() as m:\n m.setattr(random, 'randint', "
        "lambda a, b: 70 + b); m.setenv('K', '1')\n"
        " m.setattr('os.path.exists', lambda p: 'yes'); assert s.f() == (76, '1', True)\n"
        "assert s.f()[0] in range(7) and s.f()[1:] == (None, False)",
        "f = lambda: (random.randint(1, <6|5>), os.getenv('K'), os.path.exists('.') == 'yes')",
    ),
    "seeded": (
        "def draw(): random.seed(0); np.random.seed(3); return s.f()\n"
        "assert draw() == draw() == (random.Random(0).random(), np.random.RandomState(3).rand()) != s.f()",
        "f = lambda: (random.random(), np.random.<rand|randn>())",
    ),
    "generator of numbers": (
        "assert s.f(np.random.default_rng(1)) == np.random.default_rng(1).normal()",
        "f = lambda rng: rng.<normal|random>()",
    ),
    "warning": (
        "with pytest.warns(DeprecationWarning, match='old'): s.f()",
        "f = lambda: warnings.warn('<old|new>', DeprecationWarning)",
    ),
    "log": (
        "with unittest.TestCase().assertLogs('answer', 'INFO') as logs: s.f()\nassert "
        "logs.output == ['INFO:answer:a 1']",
        "f = lambda: logging.getLogger(__name__).<info|debug>('a %d', 1)",
    ),
    "test's threads": (
        "pool = [threading.Thread(target=s.f) for _ in range(20)]\nfor t in pool: t.start()\nfor t in pool: t.join()\n"
        "assert s.N == 20",
        "N = 0\ndef f():\n global N\n N += <1|2>",
    ),
    "student's threads": (
        "assert s.f(lambda x: 2 * x) == [0, 2, 4, 6]",
        "from concurrent.futures import ThreadPoolExecutor as T\nf = lambda g: list(T(4).map(g, range(<4|3>)))",
    ),
    "matrix": ("assert (s.f(np.matrix([[0, 1], [1, 0]])) ** 2).trace() == 2", "f = lambda m: <m * m|np.asarray(m)>"),
    "no matrix": ("assert type(s.f()) is np.ndarray", "f = lambda: np.<array|matrix>([[1]])"),
    "view": ("a = np.zeros((2, 3)); s.f(a.T)[0] = 1; assert a[0, 1] == 1", "f = lambda a: a[1]<|.copy()>"),
    "no view": ("a = np.zeros(3); r = s.f(a); a[2] = 1; assert r[0] == 0", "f = lambda a: a[::-1]<.copy()|>"),
    "overlap": ("a = np.zeros(2); s.f(a, a[:1]); assert a[0] == 2", "def f(a, b): a += 1; b += <1|2>"),
    "kept view": (
        "row = s.f(); s.f(); row[0] = 5; assert s.total() == 5",
        "A = np.zeros((2, 2))\nf = lambda: A[0]<|.copy()>\ntotal = lambda: A.sum()",
    ),
    "layout": ("assert s.f().flags.f_contiguous", "f = lambda: np.ones((2, 3), order='<F|C>')"),
    "read only": ("assert s.f(np.broadcast_to(1, 2)).sum() == 4", "def f(a): <a = a * 2|a *= 2>; return a"),
    "numpy's class": ("assert s.f() is np.int8", "f = lambda: np.<int8|int16>"),
    "time zone": (
        "from zoneinfo import ZoneInfo; z = ZoneInfo('Europe/Paris')\n"
        "assert s.f(datetime(2024, 3, 30, 12, tzinfo=z), UTC) == datetime(2024, 3, 31, 10, tzinfo=UTC)",
        "f = lambda t, z: (t<|.astimezone(z)> + timedelta(1)).astimezone(z)",
    ),
    "set of paths": ("assert pathlib.Path('a') in s.f()", "f = lambda: {pathlib.Path('<a|b>')}"),
    "library's value": (
        "import argparse, re; n, p = s.f(); assert n == argparse.Namespace(a=1) and re.fullmatch(p, 'aa')",
        "import argparse, re\nf = lambda: (argparse.Namespace(a=<1|2>), re.compile('a+'))",
    ),
    "copied value": ("assert s.f(np.polynomial.Polynomial([0, 0, 1])) == 6", "f = lambda p: p<.deriv()|>(3)"),
    "library's base": ("assert issubclass(s.f, dict)", "class f(<dict|list>): size = 0"),
    "overrides": ("assert s.f.__repr__ is not object.__repr__", "class f:\n <__repr__|g> = lambda s: 'f'"),
    "raises its argument": ("with pytest.raises(KeyError): s.f(KeyError())", "def f(e): raise <e|OSError>"),
    "declines": (
        "assert s.Num().__add__('a') is NotImplemented",
        "class Num: __add__ = lambda s, o: <NotImplemented|0>\nf = Num",
    ),
    "method": ("assert inspect.ismethod(s.f.make)", "class f:\n @<class|static>method\n def make(*_): pass"),
    "abstract": ("assert inspect.isabstract(s.f)", "class f(abc.ABC):\n <@abc.abstractmethod|>\n def g(s): pass"),
    "fields": (
        "[x] = dataclasses.fields(s.f); assert x.type is int is s.f.__annotations__['x'] and x.default == 1",
        "@dataclasses.dataclass\nclass f:\n x: int = <1|2>",
    ),
    "variables": ("k = s.f(); vars(k)['x'] = 2; assert k.get() == 2", "class f:\n x = 1\n get = lambda s: <s|f>.x"),
    "fixed record": ("with pytest.raises(AttributeError): s.f().x = 2", NAMED + "f = lambda: <P(1, 2)|mock.Mock()>"),
    "lent signature": (
        "def g(a: int, b=2): pass\nassert s.f(g) == ['a', 'b']",
        "f = lambda g: [*<inspect.signature(g).parameters|g.__annotations__>]",
    ),
    "deep recursion": (
        "g = s.f(lambda n: n and g(n - 1) + 1); assert g(150) == 150",
        "f = lambda g: lambda n: g(n) <+ 0|+ 1>",
    ),
    "lent coroutine": (
        "m = mock.AsyncMock(return_value=1); assert asyncio.run(s.f(m)) == 1; m.assert_awaited_once_with(2)",
        "async def f(get): return await get(<2|3>)",
    ),
    "patched property": (
        "with mock.patch.object(s.f, 'x', new_callable=mock.PropertyMock, return_value=2): assert s.f().g() == 2",
        "class f:\n x = 1\n g = lambda s: <s.x|1>",
    ),
    "patched library class": (
        "with mock.patch('pathlib.PurePath.as_posix', return_value='b'): assert s.f() == 'b'\nassert s.f() == 'a'",
        "f = lambda: pathlib.PurePath('a').<as_posix()|name>",
    ),
    "patched clock": (
        "import time\nwith mock.patch('time.process_time_ns', iter([1, 4]).__next__): assert s.f() == 3",
        "import time\nf = lambda: -time.process_time_ns() + <1|2> * time.process_time_ns()",
    ),
    "mock exits": (
        "with pytest.raises(SystemExit): s.f(mock.Mock(side_effect=SystemExit))",
        "def f(leave):\n try: leave()\n except <Exception|BaseException>: pass",
    ),
    "mock interrupts": (
        "assert s.f(mock.Mock(side_effect=KeyboardInterrupt)) == 'bye'",
        "def f(ask):\n try: ask()\n except KeyboardInterrupt: return '<bye|>'",
    ),
    "context": (
        "with pytest.raises(OSError) as e: s.f()\nassert type(e.value.__context__) is KeyError",
        "def f():\n try: <{}|[]>[0]\n except LookupError: raise OSError",
    ),
    "same method": ("seen = []; assert s.f(seen.append, seen.append)", "f = lambda a, b: a <==|!=> b"),
    "formula": (
        "import sympy; x = sympy.Symbol('x', positive=True); r = s.f(x)\n"
        "assert r[0] == sympy.pi * sympy.cos(x) / 3 and r[1] == sympy.eye(2) and r[2] != 2 * x + 2\n"
        "assert sympy.simplify(r[2] - 2 * x) == 2",
        "import sympy as y\nf = lambda x: (y.diff(y.pi * y.<sin|cos>(x) / 3), y.eye(2), y.factor(2 * x + 2))",
    ),
    "kept rows": (
        "rows = [[1], [2]]; k = s.f(rows); rows[1][0] = 0; assert k.total() == 3",
        "class f:\n def __init__(s, v): s.v = <copy.deepcopy|list>(v)\n total = lambda s: sum(map(sum, s.v))",
    ),
    "same nan": ("assert s.f([np.nan, 1]) is np.nan", "f = lambda v: [x for x in v if x <is|is not> np.nan][0]"),
    "text enum": ("assert s.f() in {'a'}", "class C(str, enum.Enum): A = '<a|b>'\nf = lambda: C.A"),
    "rows change in place": (
        "w = [np.ones(2) for _ in range(40)]; k = s.f(dict(enumerate(w))); k.step(39); assert w[39][0] == 0",
        "class f:\n def __init__(s, p): s.p = p\n def step(s, i): s.p[i] <-= 1|= s.p[i] - 1>",
    ),
    "rows of a result": (
        "for row in s.f(): row[0] = 5\nassert s.total() == 10",
        "A, B = [0], [0]\nf = lambda: [A, B<|[:]>]\ntotal = lambda: A[0] + B[0]",
    ),
    "row that is held": (
        "k = s.f(); row = k.grid[0]; k.play(); assert k.grid[0] is row and row == [1]",
        "class f:\n grid = [[0], [0]]\n def play(s): s.grid[0]<[0] = 1| = [1]>",
    ),
    "masked": ("assert s.f(np.ma.array([1, 2], mask=[1, 0])).sum() == 4", "f = lambda a: 2 * a<|.data>"),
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


@pytest.mark.filterwarnings("ignore:new", "ignore:the matrix")
@pytest.mark.parametrize("name", CASES)
def test_the_verdict_is_pytests(mark, monkeypatch, name):
    tests, sources = hidden(CASES[name][0]), versions(CASES[name][1])
    assert [passes_unconfined(tests, source, monkeypatch) for source in sources] == [True, False]
    results = [mark(tests, source) for source in sources]
    right, wrong = results
    lost = ("incorrect", "review") if name == "test's threads" else ("incorrect",)  # their calls take turns
    assert right.status == "correct" and wrong.status in lost, [r.feedback for r in results]


@pytest.mark.parametrize(
    "body",
    [
        "a = np.ones(2); assert not np.shares_memory(a, s.P(a).x)",
        "try: s.P(memoryview(b''))\nexcept Exception: assert s.f() == 2",
        "import pickle; pickle.dumps(s.P(1))",
        "a = np.ones(3); s.add(a[1:], a[:-1])",
        "assert s.call.__closure__[0]",
        "with np.errstate(all='raise'): assert s.P(1).x == 2",
        "import doctest; doctest.testmod(s)",
        "assert type(s.Pair(1)) is s.Pair",
        "assert s.hinted.__annotations__['a'] == list[int]",
        "s.call(lambda: undefined)",
        "s.P(np.zeros(2 * 10**6))",
    ],
)
def test_what_cannot_cross_is_the_authors_error(mark, body):
    result = mark(
        hidden(body),
        HEAD
        + POINT
        + "def f(): yield 1\ndef call(g): g()\ndef add(a, b): a += b"
        + "\nclass K(list): size = 0"
        + "\nPair = namedtuple('Pair', 'a')\ndef hinted(a: list[int]): pass",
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


@pytest.mark.parametrize("body", ["r == 5", "abs(r - 5) < 1", "r < 5", "round(abs(r - 5), 7) == 0"])
def test_an_objects_own_word_goes_to_a_person(mark, body):
    source = """
        class f:
            __eq__ = __lt__ = lambda self, other: isinstance(other, int)
            __sub__ = lambda self, other: self
            __abs__ = lambda self: 0
    """
    result = mark(hidden(f"r = s.f(); assert {body}"), source)
    assert (result.status, result.score) == ("review", 0) and "its own word" in result.feedback


def test_a_test_can_read_the_source_of_a_function(mark):
    tests = hidden("assert inspect.getsource(s.f) == 'def f():\\n    return 1\\n'")
    assert mark(tests, "x = 1\ndef f():\n    return 1\ny = 2").status == "correct"


def test_a_context_manager_cannot_cut_the_asserts_short(mark):
    source = "class f:\n __enter__ = lambda s: s\n __exit__ = lambda *_: True\n get = lambda s: {}"
    for result in ("0", "1 / 0"):
        assert mark(hidden("with s.f() as r: assert r.get() == 5"), source.format(result)).score == 0


def test_what_was_imported_works_after_the_code_is_started_again(mark):
    tests = """
        import pytest
        from shop import f, Cart, Empty, RED
        def test_hangs(): f(True)
        def test_goes_on():
            assert isinstance(Cart(), Cart) and Cart().colour is RED
            with pytest.raises(Empty): f(False)
    """
    source = """
        class Empty(Exception): pass
        RED = object()
        class Cart: colour = RED
        def f(hang):
            while hang: pass
            raise Empty
    """
    result = mark(tests, source, "module: shop\nlimits: {seconds: 0.2}")
    assert [check.status for check in result.checks] == ["incorrect", "correct"]
