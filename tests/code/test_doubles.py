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
