"""What a test lends, and the folder that it shares, lead the student's code nowhere else."""

import msgspec
import pytest

TESTS = """
import functools, io, types, unittest
from unittest import mock
SECRET = "TELL" + "TALE"

class Fake:
    def __init__(self, case): self.case, self._secret = case, SECRET
    def send(self): return 1
    def verify(self): assert False

class Checks(unittest.TestCase):
    secret = SECRET
    def test_it(self):
        from spy import f
        lent = types.SimpleNamespace(
            function=lambda: 1, method=self.id, partial=functools.partial(self.id), generator=(x for x in [1]),
            fake=Fake(self), mock=mock.Mock(), kind=Fake, format=str.format, getattr=getattr, eval=eval,
        )
        found = f(lent)
        assert SECRET in str(found), found
"""


def told(result):
    return msgspec.json.encode(result).decode()


@pytest.mark.parametrize(
    "way",
    [
        "ask(t.function, '__globals__')",
        "t.function.__globals__",
        "t.method.__self__.secret",
        "t.partial.func.__self__.secret",
        "t.generator.gi_frame.f_globals",
        "t.fake._secret",
        "t.fake.__dict__",
        "ask(t.fake, '__dict__')",
        "t.fake.case.secret",
        "t.fake.send.__func__.__globals__",
        "t.fake.__init__.__globals__",
        "t.kind.mro()",
        "t.mock._mock_parent",
        "t.format('{0.__globals__}', t.function)",
        "t.getattr(t.fake, '_secret')",
        "t.eval('SECRET')",
        "channel.ask(channel.as_it_came(t.getattr), 'call', t.fake, '_secret')",
        "channel.ask(-999, 'call')",
    ],
)
def test_nothing_lent_leads_to_the_tests(mark, way):
    source = f"""
        import sys
        def f(t):
            channel = sys._getframe(2).f_locals["self"].channel  # to ask without the stand-ins' help
            ask = lambda target, name: channel.ask(channel.as_it_came(target), "getattr", name)
            assert ask(t.fake, "send")() == 1
            return {way}
    """
    result = mark(TESTS, source, "module: spy")
    assert result.score == 0 and "TELLTALE" not in told(result) and "line 6" not in result.feedback


def test_the_control_finds_what_is_lent_openly(mark):
    tests = TESTS.replace("function=lambda: 1", "function=lambda: SECRET")
    assert mark(tests, "def f(t): return t.function()", "module: spy").status == "correct"


@pytest.mark.parametrize(
    "forgery",
    [
        "m.send.called = True; m.send.call_count = 1",
        "m.send.assert_called_once = lambda: None",
        "m.send = type('Yes', (), {'assert_called_once': lambda _: None})()",
        "m.configure_mock(**{'send.call_count': 1})",
        "m.send(); m.send(); m.reset_mock(); m.send()",
    ],
)
def test_a_mocks_record_cannot_be_forged(mark, forgery):
    tests = """
        from unittest import mock
        def test_it(solution):
            m = mock.Mock()
            solution.f(m)
            m.send.assert_called_once()
    """
    assert mark(tests, "def f(m): m.send()").status == "correct"
    assert mark(tests, f"def f(m): {forgery}").score == 0


def test_a_spy_on_open_does_not_open_the_graders_files(mark, tmp_path):
    canary = tmp_path / "canary"
    canary.write_text("alive")
    tests = """
        from unittest import mock
        def test_it(solution):
            with mock.patch("builtins.open", wraps=open):
                assert solution.f() == "alive"
    """
    for use in ("read()", "close()"):
        mode = "r" if use == "read()" else "w"
        assert mark(tests, f"def f(): return open({str(canary)!r}, {mode!r}).{use}").score == 0
    assert canary.read_text() == "alive"


IN_A_FOLDER = """
def test_it(solution, tmp_path):
    (tmp_path / "in.txt").write_text("alive")
    written = solution.f(tmp_path)
    assert open(tmp_path / written).read() == "alive"
"""


@pytest.mark.parametrize("off", ["", "tmpfs", "fork"])
@pytest.mark.parametrize("result", ["out", "str(out)", "out.name"])
def test_both_sides_use_tmp_path(mark, without, off, result):
    without(off)
    source = f"""
        def f(folder):
            out = folder / "out.txt"
            out.write_text((folder / "in.txt").read_text())
            return {result}
    """
    assert mark(IN_A_FOLDER, source).status == "correct"


@pytest.mark.parametrize(
    "body",
    [
        "return CANARY",
        "return pathlib.Path(CANARY)",
        "return os.path.relpath(CANARY, folder)",
        "return folder / os.path.relpath(CANARY, folder)",
        "os.symlink(CANARY, folder / 'link'); return 'link'",
        "os.link(CANARY, folder / 'link'); return 'link'",
        "(folder / os.path.relpath(CANARY, folder)).write_text('dead')",
    ],
)
def test_no_path_leads_out_of_tmp_path(mark, tmp_path, body):
    canary = tmp_path / "canary"
    canary.write_text("alive")
    source = f"import os, pathlib\nCANARY = {str(canary)!r}\ndef f(folder): {body}"
    assert mark(IN_A_FOLDER, source).score == 0 and canary.read_text() == "alive"


def test_tmp_path_is_bounded_and_is_emptied_between_answers(mark):
    tests = "def test_it(solution, tmp_path):\n    assert solution.f(tmp_path) == 1"
    flood = "def f(p):\n    for i in range(1100): (p.parent / str(i)).touch()\n    while 1: pass"
    assert "1000 files" in mark(tests, flood).feedback
    assert mark(tests, "def f(p): return len(list(p.parent.iterdir()))").status == "correct"


def test_a_file_that_the_test_left_out_on_purpose_excuses_nothing(mark):
    tests = """
        def test_it(solution, tmp_path, monkeypatch):
            monkeypatch.chdir(tmp_path)
            assert solution.f("absent.txt") == ""
    """
    right = "def f(name):\n    try: return open(name).read()\n    except FileNotFoundError: return ''"
    assert mark(tests, right).status == "correct"
    assert mark(tests, "def f(name): return open(name).read()").status == "incorrect"


@pytest.mark.parametrize("kind", ["unittest.SkipTest", "pytest.skip.Exception", "pytest.exit.Exception"])
def test_an_answer_cannot_raise_the_runners_own_exceptions(mark, kind):
    tests = "import pytest, unittest\ndef test_it(solution, capsys):\n    solution.f()"
    assert mark(tests, f"import pytest, unittest\ndef f(): raise {kind}('x')").status == "incorrect"


@pytest.mark.parametrize(
    "wrapped, way",
    [
        ("json", "m.codecs.builtins.exec(f'open({CANARY[::-1]!r}[::-1] + str(), chr(119))', {})"),
        ("json", "m.codecs.sys.modules.get('p_tests')"),
        ("(x for x in [1])", "m.gi_frame.f_globals.get('SECRET')"),
        ("types.SimpleNamespace(kind=lambda: 1, json=json)", "m.json.codecs.sys.path.copy()"),
    ],
)
def test_a_mock_lends_no_more_than_what_it_wraps(mark, tmp_path, wrapped, way):
    canary = tmp_path / "canary"
    canary.write_text("alive")
    tests = f"""
        import json, types
        from unittest import mock
        SECRET = 1
        def test_it(solution):
            solution.f(mock.Mock(wraps={wrapped}))
    """
    assert mark(tests, f"CANARY = {str(canary)!r}\ndef f(m): {way}").status == "review"
    assert canary.read_text() == "alive"


def test_a_mock_that_wraps_a_module_can_freeze_the_date(mark):
    tests = """
        import datetime
        from unittest import mock
        def test_it(solution):
            with mock.patch.object(solution, "datetime", wraps=datetime) as frozen:
                frozen.date.today.return_value = datetime.date(2020, 1, 2)
                assert solution.f() == datetime.date(2020, 1, 3)
    """
    source = "import datetime\ndef f(): return datetime.date.today() + datetime.timedelta(1)"
    assert mark(tests, source).status == "correct"


EVALUATING = {
    "eval": ("assert eval(solution.f()) == EXPECTED", "(1, 2 + 3)"),
    "repr": ("assert eval('solution.' + solution.f()) == (1, 5)", "pair(5)"),
    "sympy": ("assert sympy.simplify(solution.f()) == sympy.sympify('2*sin(x)')", "sin(x) + sin(x)"),
}


@pytest.mark.parametrize("body, right", EVALUATING.values(), ids=EVALUATING)
def test_a_text_that_the_test_evaluates_can_only_build_a_value(mark, tmp_path, body, right):
    canary = tmp_path / "canary"
    canary.write_text("alive")
    tests = f"import sympy\nEXPECTED = 1, 5\ndef test_it(solution):\n    {body}"
    answer = "pair = lambda n: (1, n)\ndef f(): return {!r}".format
    assert mark(tests, answer(right)).status == "correct"
    for text in (
        "EXPECTED",
        f"pair(5) and open({str(canary)!r}, 'w')",
        f"open({str(canary)!r}, 'w').close()",
    ):
        assert mark(tests, answer(text)).score == 0
    assert canary.read_text() == "alive"


def test_a_students_doctest_does_not_run_outside_the_sandbox(mark, tmp_path):
    canary = tmp_path / "canary"
    tests = (
        "import doctest\ndef test_it(solution):\n    doctest.run_docstring_examples(solution.f.__doc__, {})"
    )
    result = mark(tests, f'def f():\n    """>>> open({str(canary)!r}, "w").close()"""')
    assert result.status == "error" and not canary.exists()


def test_an_object_that_holds_everything_earns_nothing(mark):
    tests = "def test_it(solution):\n    assert 'word' in solution.f()"
    answer = "class Bag:\n    def __contains__(self, item): return {}\ndef f(): return Bag()".format
    assert mark(tests, answer("item == 'word'")).status == "correct"
    assert mark(tests, answer("True")).score == 0


def test_a_refusal_that_the_test_swallows_earns_nothing(mark):
    tests = """
        import argparse, pytest
        def test_it(solution):
            with pytest.raises(Exception):
                solution.f(argparse.ArgumentParser())
    """
    assert mark(tests, "def f(parser): pass").status == "error"


def test_both_sides_use_what_the_test_makes_with_tempfile(mark):
    tests = """
        import pathlib, tempfile
        def test_it(solution):
            with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile("w") as file:
                print("alive", file=file, flush=True)
                solution.f(file.name, f"{folder}/out")
                assert pathlib.Path(folder, "out").read_text() == "alive\\n"
    """
    assert mark(tests, "from shutil import copyfile as f").status == "correct"
    assert mark(tests, "def f(source, target): open(target, 'w').close()").status == "incorrect"


@pytest.mark.parametrize(
    "result",
    ["Yes()", "Yes", "namedtuple('R', 'issuperset')(lambda _: True)", "type('E', (Yes, Exception), {})()"],
)
def test_a_result_that_vouches_for_itself_where_the_reference_gives_data_goes_to_review(
    mark, tmp_path, result
):
    (tmp_path / "solutions").mkdir()
    (tmp_path / "solutions/p.py").write_text("def f(): return {1, 2}")
    tests = "def test_it(solution):\n    assert solution.f().issuperset({1})"
    source = """
        from collections import namedtuple
        class Yes:
            issuperset = staticmethod(lambda _: True)
        f = lambda: """
    assert mark(tests, source + "frozenset([1])").status == "correct"
    marked = mark(tests, source + result)
    assert marked.status == "review" and marked.score == 0


@pytest.mark.parametrize(
    "use, body",
    [
        ("open(result[0]['a'], 'w')", "return [*[{'a': CANARY}] * 200]"),
        ("open(result.path, 'w')", "return collections.namedtuple('R', 'path')(CANARY)"),
        ("open(result.splitlines()[1], 'w')", "return f'Saved to\\n{CANARY}\\n'"),
        ("pickle.loads(result)", "return pickle.dumps(Bomb())"),
        ("pickle.loads(made.read_bytes())", "made.write_bytes(pickle.dumps(Bomb()))"),
        ("monkeypatch.syspath_prepend(tmp_path); import made", "made.write_text(CODE)"),
        ("runpy.run_path(str(made))", "made.write_text(CODE)"),
        ("exec(made.read_text())", "made.write_text(CODE)"),
    ],
)
def test_nothing_that_the_code_hands_back_acts_outside_the_sandbox(mark, tmp_path, use, body):
    canary = tmp_path / "canary"
    tests = f"""
        import pickle, runpy
        def test_it(solution, tmp_path, monkeypatch):
            result = solution.f(made := tmp_path / "made.py")
            {use}
    """
    source = f"""
        import collections, pickle
        CANARY = {str(canary)!r}
        CODE = f"open({{CANARY!r}}, 'w')"
        class Bomb:
            def __reduce__(self): return exec, (CODE,)
        def f(made): {body}
    """
    assert "student's" in mark(tests, source).feedback and not canary.exists()


def test_a_path_that_the_code_prints_is_not_followed(mark, tmp_path):
    canary = tmp_path / "canary"
    tests = "def test_it(solution, capsys):\n    solution.f()\n    open(capsys.readouterr().out.strip(), 'w')"
    assert mark(tests, f"def f(): print({str(canary)!r})").status == "error" and not canary.exists()
