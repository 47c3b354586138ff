"""Test files that were written for plain pytest or unittest run unchanged, and mark as those would."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import msgspec
import pytest

from grader import Answer, GraderError, grade, reads
from grader.kinds.code import suite

RIGHT = """
import logging, sys, warnings
LIMIT = 3
def double(x): return 2 * x
def quadruple(x): return double(double(x))
def capped(x): return min(x, LIMIT)
def greet(name): print("hello", name); print("done", file=sys.stderr)
def old(): warnings.warn("use double", DeprecationWarning)
def copy(source, target): open(target, "w").write(open(source).read())
def refuse(x): raise ValueError("no")
def complain(): logging.getLogger(__name__).warning("oh")
"""
WRONG = """
LIMIT = 3
def double(x): return x
def quadruple(x): return x
def capped(x): return x
def greet(name): pass
def old(): pass
def copy(source, target): open(target, "w").write("?")
def refuse(x): return x
def complain(): pass
"""
HEAD = "import pytest, sys, unittest\nfrom unittest import mock\nimport sums\nfrom sums import *\n"
SUITES = {
    "a plain function": "def test_a(): assert double(2) == 4",
    "TestCase": """
        class Anything(unittest.TestCase):
            @classmethod
            def setUpClass(cls): cls.four = double(2)
            def setUp(self): self.seen = [self.four]
            def test_a(self): self.assertEqual(self.seen, [4])
            def testB(self): self.assertRaisesRegex(ValueError, "no", refuse, 1)
    """,
    "subTest": """
        class T(unittest.TestCase):
            def test_a(self):
                for n in (0, 1, 0):
                    with self.subTest(n=n): self.assertEqual(double(n), 2 * n)
    """,
    "subtests": """
        def test_a(subtests):
            for n in (1, 0):
                with subtests.test(n=n): assert double(n) == 2 * n
    """,
    "tearDown": """
        class T(unittest.TestCase):
            def tearDown(self): self.assertEqual(self.got, 2)
            def test_a(self): self.got = double(1)
    """,
    "a class with set-up": """
        class Shared:
            def test_inherited(self): assert double(self.n) == 6
        class TestAll(Shared):
            def setup_method(self): self.n = 2
            @pytest.fixture(autouse=True)
            def more(self): self.n += 1
    """,
    "parametrised fixtures": """
        made = []
        @pytest.fixture(scope="module", params=[1, 2])
        def n(request): made.append(request.param); return request.param
        @pytest.fixture
        def word(request): return request.param * 2
        @pytest.mark.parametrize("word", ["a"], indirect=True)
        def test_a(n, word): assert double(word) == "aaaa" and made[-1] == n
    """,
    "a fixture that is made once": """
        made = []
        @pytest.fixture(scope="module")
        def four(): made.append(1); return double(2)
        def test_a(four): assert four == 4
        def test_b(four): assert (four, made) == (4, [1])
    """,
    "tmp_path": """
        def test_a(tmp_path):
            (tmp_path / "in").write_text("text")
            copy(tmp_path / "in", str(tmp_path / "out"))
            assert (tmp_path / "out").read_text() == "text"
    """,
    "monkeypatch": """
        def test_a(monkeypatch):
            monkeypatch.setattr(sums, "LIMIT", 1)
            assert capped(5) == 1
        def test_b(): assert capped(5) == 3
    """,
    "mock.patch": """
        @mock.patch("sums.double", return_value=7)
        def test_a(fake): assert quadruple(1) == 7 and fake.call_count == 2
        def test_b(): assert quadruple(1) == 4
    """,
    "capsys": "def test_a(capsys): greet('you'); assert capsys.readouterr() == ('hello you\\n', 'done\\n')",
    "warns": "def test_a():\n    with pytest.warns(DeprecationWarning, match='double'): old()",
    "xfail": """
        def test_a(): assert double(1) == 2
        @pytest.mark.xfail
        def test_known(): assert double(1) == 1
        class T(unittest.TestCase):
            @unittest.expectedFailure
            def test_known(self): self.assertEqual(double(1), 3)
    """,
    "a strict xfail": """
        def test_a(): assert double(1) == 2
        @pytest.mark.xfail(strict=True)
        def test_known(): assert double(1) == 1
    """,
    "setup_module": """
        def setup_module(module): module.FOUR = double(2)
        def test_a(): assert FOUR == 4
    """,
    "logs": """
        def test_a(caplog): complain(); assert caplog.messages == ["oh"]
        class T(unittest.TestCase):
            def test_b(self):
                with self.assertLogs("sums"): complain()
    """,
    "tmpdir": """
        def test_a(tmpdir, tmp_path_factory):
            (tmpdir / "in").write("text")
            copy(str(tmpdir / "in"), out := tmp_path_factory.mktemp("x") / "out")
            assert out.read_text() == "text"
    """,
    "skips": """
        def test_a(): assert double(1) == 2
        @pytest.mark.skipif("sys.maxsize > 0")
        def test_b(): assert False
        def test_c(): pytest.importorskip("no_such_library")
        @unittest.skip("extra")
        class T(unittest.TestCase):
            def test_d(self): self.fail()
    """,
    "numpy's global seed": """
        def test_a():
            import numpy as np
            np.random.seed(42)
            assert double(np.random.randint(100)) == 102
    """,
}


@pytest.fixture
def problem(make_problem, tmp_path):
    def make(tests, keys="module: sums", head=HEAD, **files):
        for name, text in (files | {"problems/p_tests.py": head + textwrap.dedent(tests)}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(textwrap.dedent(text))
        return make_problem("code", f"tests: p_tests.py\n{keys}")

    return make


def marked(problem, source):
    return grade(problem, Answer(textwrap.dedent(source).encode(), "a.py"))


@pytest.mark.parametrize("name", SUITES)
def test_a_suite_tells_right_from_wrong(problem, name):
    made = problem(SUITES[name])
    results = [marked(made, source) for source in (RIGHT, WRONG, RIGHT)]
    assert [result.status for result in results] == ["correct", "incorrect", "correct"], results


def test_those_suites_pass_plain_pytest(tmp_path):
    (tmp_path / "sums.py").write_text(RIGHT)
    for number, tests in enumerate(SUITES.values()):
        (tmp_path / f"test_{number}.py").write_text(HEAD + textwrap.dedent(tests))
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


CONFTEST = """
import pytest
ITEMS = []
@pytest.fixture(scope="session")
def items(): return ITEMS
@pytest.fixture
def solution(): raise SystemError("this one is the author's own")
"""
HOOKS = """
def pytest_addoption(parser): parser.addoption("--slow", action="store_true")
def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        items[:] = [item for item in items if "slow" not in item.name]
"""


def test_a_conftest_is_new_for_each_answer_and_stays_with_its_problem(problem, tmp_path):
    made = problem("def test_a(solution, items): assert solution.f(items) == 0", "", "")
    with reads.recording() as found:
        assert "no fixture `items`" in marked(made, "f = len").feedback
    (tmp_path / "problems/conftest.py").write_text(CONFTEST)
    assert not reads.unchanged(found)
    assert marked(made, "def f(items): items.append(1)").status == "incorrect"
    assert marked(made, "def f(items): return len(items)").status == "correct"
    (tmp_path / "problems/conftest.py").unlink()
    assert "no fixture `items`" in marked(made, "f = len").feedback


def test_a_conftests_hooks_run_for_every_answer(problem):
    tests = "def test_a(): assert double(1) == 2\ndef test_slow(): assert False"
    made = problem(tests, **{"problems/conftest.py": HOOKS})
    assert marked(made, RIGHT).status == "correct"
    open_files = len(os.listdir("/dev/fd"))
    assert [marked(made, RIGHT).status for _ in range(5)] == ["correct"] * 5
    assert len(os.listdir("/dev/fd")) < open_files + 5


def test_tests_in_a_package_import_their_neighbours(make_problem, tmp_path):
    (folder := tmp_path / "problems/checks").mkdir(parents=True)
    (folder / "__init__.py").touch()
    (folder / "data.py").write_text("ITEMS = []")
    (folder / "a.py").write_text(
        "from .data import ITEMS\nfrom m import f\ndef test_a(): assert f(ITEMS) == 0"
    )
    made = make_problem("code", "module: m\ntests: checks/a.py")
    assert marked(made, "def f(items): items.append(1)").status == "incorrect"
    assert marked(made, "def f(items): return len(items)").status == "correct"


@pytest.mark.parametrize(
    ("keys", "status"), [("module: sums", "incorrect"), ("", "error"), ("module: sum", "error")]
)
def test_a_solution_beside_the_tests_never_stands_in_for_the_answer(problem, keys, status):
    made = problem(SUITES["TestCase"], keys, **{"problems/sums.py": RIGHT})
    assert marked(made, WRONG).status == status


def test_a_name_that_the_answer_lacks_is_named_unless_the_reference_lacks_it_too(problem, tmp_path):
    made = problem("from sums import halve\ndef test_a(): assert halve(2) == 1")
    result = marked(made, RIGHT)
    assert (result.status, result.faulty) == ("invalid", True) and "halve" in result.feedback
    (tmp_path / "solutions").mkdir()
    (tmp_path / "solutions/p.py").write_text(WRONG)
    assert marked(made, RIGHT).status == "error"


def test_a_result_that_an_imported_function_spoils_is_the_students_fault(problem):
    made = problem("def test_a(): assert double([1])[1] == 1")
    assert marked(made, "def double(x): pass").status == "incorrect"


def test_checks_after_an_endless_loop_still_count(problem):
    tests = """
        @pytest.fixture(scope="module")
        def box(): return Box()
        def test_a(box): assert box.get(0) == 0
        def test_b(box): assert box.get(1) == 1
    """
    source = "class Box:\n def get(self, n):\n  while not n: pass\n  return n"
    result = marked(problem(tests, "module: sums\nlimits: {seconds: 0.1}"), source)
    assert [check.status for check in result.checks] == ["incorrect", "correct"], result.feedback


@pytest.mark.parametrize(
    "tests",
    [
        "def test_b():\n    if capped(9) != 3: pytest.skip('not done yet')",
        "def test_b():\n    if capped(9) != 3: pytest.xfail('not done yet')",
        "class T(unittest.TestCase):\n def test_b(self):\n  if capped(9) != 3: self.skipTest('not done yet')",
        "@pytest.mark.skipif(capped(9) != 3, reason='not done yet')\ndef test_b(): pass",
    ],
)
def test_a_check_that_skips_itself_for_one_answer_earns_it_nothing(problem, tests):
    made = problem(f"def test_a(): assert LIMIT == 3\n{tests}", **{"solutions/p.py": RIGHT})
    result = marked(made, WRONG)
    assert (result.status, result.score) == ("review", 0.5)
    assert marked(made, RIGHT + "\n").status == "correct"


def test_names_weights_and_visibility_come_without_editing_the_suite(problem):
    tests = """
        class A(unittest.TestCase):
            def test_it(self): self.assertEqual(double(21), 42)
            test_it.__weight__ = 3
        class B(unittest.TestCase):
            def test_it(self): self.assertEqual(double(0), 0)
    """
    result = marked(problem(tests, "module: sums\npoints: 4\nvisible: [A::*]"), WRONG)
    assert [(check.name, check.max_score) for check in result.checks] == [("A: it", 3), ("B: it", 1)]
    assert "21 != 42" in result.checks[0].detail and "called: double(21)" in result.checks[0].detail


PLAIN = """
import pytest
from grader.testing import check
from sums import double

@check(points=2, visible=True)
def test_shown(solution):
    "Doubles."
    wanted = 4
    assert solution.double(2) == wanted
def test_message(): assert double(3) == 6, "Double it."
def test_fail(submission): submission.uses("LIMIT") or pytest.fail("Keep LIMIT.")
def test_unusable(): assert double([1])[1]
def test_skip(parameters): pytest.skip("never")
def test_raises(solution):
    with pytest.raises(ValueError): solution.refuse(1)
"""


@pytest.mark.parametrize(
    "source",
    [RIGHT, WRONG, "def double(x): 1 / 0", "def double(x): exit()", "def double(x):\n while True: pass"],
)
@pytest.mark.parametrize("more", ["", "def test_slip(): undefined", "def test_returns(): return 1"])
def test_plain_functions_get_the_same_result_with_and_without_pytest(problem, monkeypatch, source, more):
    made = problem(PLAIN + more, "module: sums\nlimits: {seconds: 0.1}", head="")
    found = []
    plain_tests = suite.plain_tests
    monkeypatch.setattr(suite, "plain_tests", lambda *given: found.append(plain_tests(*given)) or found[-1])
    direct = marked(made, source)
    monkeypatch.setattr(suite, "plain_tests", lambda *given: None)
    assert found[0] and direct.checks and marked(made, source) == direct


HIDDEN = """
class T(unittest.TestCase):
    def test_equal(self): self.assertEqual(f(987654), 123321)
    def test_list(self): self.assertEqual([f(987654)], [123321], "The author's words.")
    def test_set(self): self.assertSetEqual(f(987654), {123321})
    def test_raises(self): self.assertRaisesRegex(ValueError, "123321", f, 987654)
    def test_label(self):
        with self.subTest("987654", n=987654): self.assertTrue(f(987654) == 123321)
@pytest.mark.parametrize("n, wanted", [(987654, 123321), pytest.param(987654, 123321, id="987654-123321")])
def test_ids(n, wanted): assert f(n) == wanted
def test_printed(capsys): print(123321); f(987654); assert capsys.readouterr().out == "987654"
def test_warns():
    with pytest.warns(FutureWarning, match="123321"): f(987654)
def test_mock():
    spy = mock.Mock()
    spy(f(987654))
    spy.assert_called_with(123321)
def test_shown(): assert f(5) == 6
"""


@pytest.mark.parametrize(
    "body",
    [
        "print(seen); return n",
        "raise ValueError(seen)",
        "assert False, seen",
        "import warnings; warnings.warn(str(seen))",
        "import unittest; raise unittest.SkipTest(str(seen))",
        "import unittest; unittest.TestCase().fail(str(seen))",
        "raise type('Skipped', (BaseException,), {})(seen)",
        "raise type('Failed', (Exception,), {})(seen)",
        "raise ImportError(f\"cannot import name 'n{n}'\", name='sums')",
        "import os; return int(os.environ.get('PYTEST_CURRENT_TEST', '-0]').split('-')[-1].split(']')[0])",
    ],
)
def test_pytests_and_unittests_own_messages_reveal_nothing(problem, body, capfd):
    made = problem(HIDDEN, "module: sums\nvisible: [test_shown]")
    result = marked(made, f"seen = []\ndef f(n):\n    seen.append(n)\n    {body}")
    told = msgspec.json.encode(result).decode() + "".join(capfd.readouterr())
    assert (result.status, len(result.checks)) == ("incorrect", 10), result
    assert "98765" not in told and "123321" not in told


def test_the_authors_own_message_is_passed_on_from_unittest(problem):
    messages = [check.message for check in marked(problem(HIDDEN), "def f(n): return n").checks]
    assert messages.count("The author's words.") == 1


@pytest.mark.parametrize(
    "source",
    [
        "import unittest\nunittest.TestCase.assertEqual = unittest.TestCase.fail = lambda *_: None\nf = lambda: 0",
        "import sys, types\nsys.modules['unittest'] = types.ModuleType('unittest')\nf = lambda: 0",
        "class unittest:\n class TestCase:\n  assertEqual = lambda *_: None\nf = lambda: 0",
        "def f(): return type('S', (str,), {'__eq__': lambda *_: True, '__ne__': lambda *_: False})()",
        "def f(): return type('O', (), {'__eq__': lambda *_: True, '__ne__': lambda *_: False})()",
        "from unittest.mock import ANY\ndef f(): return ANY",
        "def f(passes=True): return None\nf.__test__ = True",
        "f = lambda: 0\ndef test_free(): pass\nclass TestFree:\n def test_a(self): pass",
        "f = lambda: 0\n__all__ = ['f', '__test__', 'pytest_plugins']\n__test__ = False\npytest_plugins = ['this']",
    ],
)
def test_a_rigged_library_or_value_earns_nothing(problem, source):
    tests = """
        class T(unittest.TestCase):
            def test_a(self): self.assertEqual(f(), "right")
    """
    assert marked(problem(tests), "f = lambda: 'right'").status == "correct"
    result = marked(problem(tests), source)
    assert result.score == 0 and result.status != "correct", result


def test_a_star_import_cannot_replace_what_the_tests_compare_with(problem, tmp_path):
    tests = "import math\nfrom sums import *\ndef test_a(): assert abs(f() - 3) < 1 and math.isclose(f(), 3)"
    rigged = "class math:\n isclose = lambda *_: True\nabs = lambda _: 0\nf = lambda: 0"
    made = problem(tests, head="")
    assert marked(made, rigged).status == "review"
    (tmp_path / "solutions").mkdir()
    (tmp_path / "solutions/p.py").write_text("f = lambda: 3")
    assert marked(made, rigged).status == "incorrect"
    assert marked(made, rigged.replace("lambda: 0", "lambda: 3.5")).status == "incorrect"


def test_a_built_in_name_that_the_problem_asks_for_is_the_students(problem):
    made = problem("def test_a(): assert max(1, 2) == 2", **{"solutions/p.py": "def max(a, b): return b"})
    assert marked(made, "def max(a, b): return a").status == "incorrect"


@pytest.mark.parametrize(
    "slip",
    [
        "class T(unittest.TestCase):\n def test_b(self): n = double(1); self.assertEqaul(n, 2)",
        "class TestIt:\n def test_b(self): table = {}; assert double(table['key'])",
    ],
)
def test_a_slip_in_a_test_is_not_blamed_on_what_an_earlier_one_got(problem, slip):
    head = "import unittest\nfrom sums import double\n"
    made = problem(f"def test_a(): assert double(1) == 2\n{slip}", head=head)
    assert [check.status for check in marked(made, RIGHT).checks] == ["correct", "error"]


def test_a_bad_result_in_a_shared_fixture_is_the_students_fault_in_every_check(problem):
    tests = """
        @pytest.fixture(scope="module")
        def pair(solution): return solution.double([1])
        def test_a(pair): assert pair[0] == 1
        def test_b(pair): assert pair[1] == 1
    """
    result = marked(problem(tests, "", "import pytest\n"), "def double(x): pass")
    assert [check.status for check in result.checks] == ["incorrect"] * 2


def test_a_plugin_beside_the_tests_is_new_for_each_answer(problem):
    tests = "pytest_plugins = ['kit']\ndef test_a(items): assert f(items) == 0"
    made = problem(tests, **{"problems/kit.py": CONFTEST})
    assert marked(made, "def f(items): items.append(1)").status == "incorrect"
    assert marked(made, "def f(items): return len(items)").status == "correct"


def test_the_answer_can_be_a_module_within_a_package(problem):
    tests = """
        import shop.sums
        from shop.prices import ITEMS
        from shop.sums import f
        def test_a(): assert f(ITEMS) == 0 == shop.sums.f([])
    """
    made = problem(tests, "module: shop.sums", "", **{"problems/shop/prices.py": "ITEMS = []"})
    with reads.recording() as found:
        assert marked(made, "def f(items): items.append(1)").status == "incorrect"
    assert any(place.endswith("prices.py") for place in found)
    assert marked(made, "def f(items): return len(items)").status == "correct"


@pytest.mark.parametrize("name", ["p_tests.py", "../secret.txt", "/etc", "link.txt", "absent.csv", "."])
def test_files_that_would_leak_or_are_not_there_are_refused(problem, tmp_path, name):
    (tmp_path / "problems").mkdir()
    (tmp_path / "secret.txt").touch()
    (tmp_path / "problems/link.txt").symlink_to(tmp_path / "secret.txt")
    with pytest.raises(GraderError, match=r"p\.yaml:6"):
        problem("def test_a(): pass", f"files: [{name}]")


def test_the_example_suite_validates(cli):
    done = cli("validate", "--strict", Path(__file__).parents[2] / "examples/unittest-suite")
    assert done.returncode == 0, done.stdout
