"""Tests written for plain pytest that run or read the answer's file, or share its folder."""

import pytest

from grader import Answer, grade, reads

SCRIPT = "import sys\nf = int\nif __name__ == '__main__': print(sys.argv[1] {} int(input()))"
HEAD = "import io, os, pathlib, runpy, subprocess, sys\nimport echo\ndef test_it(monkeypatch, capsys):\n    "


@pytest.fixture
def beside_the_authors_own(tmp_path, monkeypatch):
    (tmp_path / "problems").mkdir()
    (tmp_path / "problems/echo.py").write_text(SCRIPT.format("*"))
    monkeypatch.chdir(tmp_path / "problems")


@pytest.mark.usefixtures("beside_the_authors_own")
@pytest.mark.parametrize(
    "body",
    [
        "assert subprocess.run([sys.executable, 'echo.py', 'a'], input='2', text=True, stdout=-1).stdout == 'aa\\n'",
        "assert subprocess.check_output([sys.executable, echo.__file__, 'a'], input=b'2') == b'aa\\n'",
        "monkeypatch.setattr(sys, 'argv', ['', 'a']); monkeypatch.setattr(sys, 'stdin', io.StringIO('2'))\n"
        "    runpy.run_module('echo', run_name='__main__'); assert capsys.readouterr().out == 'aa\\n'",
        "assert '*' in open('echo.py').read()",
        "assert subprocess.Popen(['python', 'echo.py', 'a'], cwd='.').communicate(b'2')[0] == b'aa\\n'",
    ],
)
def test_the_file_that_is_run_or_read_is_the_students(mark, body):
    results = [mark(HEAD + body, SCRIPT.format(sign), "module: echo") for sign in "*+"]
    assert [result.status for result in results] == ["correct", "incorrect"], results[0].feedback


@pytest.mark.usefixtures("beside_the_authors_own")
@pytest.mark.parametrize(
    "body",
    [
        "assert os.system(f'echo 2 | {sys.executable} echo.py a') == 0",
        "subprocess.run([sys.executable, 'echo.py', 'a'], input=b'2', env={})",
        "assert '*' in pathlib.Path('echo.py').read_text()",
    ],
)
def test_the_authors_file_is_never_marked_in_the_students_place(mark, body):
    result = mark(HEAD + body, SCRIPT.format("+"), "module: echo")
    assert result.status == "error" and "submission.run" in result.feedback


@pytest.mark.parametrize(
    "again", ["sys.modules.pop('greet'); import greet", "importlib.reload(greet)"], ids=["import", "reload"]
)
def test_importing_a_script_runs_it_with_the_tests_patches(make_problem, tmp_path, again):
    (tmp_path / "problems").mkdir()
    (tmp_path / "problems/p_tests.py").write_text(
        "import importlib, sys\n"
        "def test_it(monkeypatch, capsys):\n"
        "    monkeypatch.setattr('builtins.input', iter('ab').__next__)\n"
        f"    import greet; {again}\n"
        "    assert capsys.readouterr().out == 'A\\nB\\n'\n"
    )
    problem = make_problem("code", "module: greet\ntests: p_tests.py")
    answers = [Answer.typed(f"print(input().{case}())") for case in ("upper", "lower")]
    assert [grade(problem, answer).status for answer in answers] == ["correct", "incorrect"]


def test_an_interrupt_that_the_code_lets_through_fails_one_check_only(mark):
    tests = """
        from unittest import mock
        def test_first(solution, capsys): solution.f(mock.Mock(side_effect=KeyboardInterrupt))
        def test_next(solution, capsys): solution.f(int)
    """
    assert [check.status for check in mark(tests, "def f(g): g()").checks] == ["incorrect", "correct"]


def test_tests_find_their_data_by_its_relative_path(mark, tmp_path):
    (tmp_path / "problems").mkdir()
    (tmp_path / "problems/cases.txt").write_text("2")
    tests = "def test_it(solution):\n    assert solution.f() == open('cases.txt').read()"
    assert mark(tests, "f = lambda: '2'").status == "correct"


def test_other_files_that_such_tests_open_are_still_followed_and_guarded(mark, tmp_path):
    data = tmp_path / "cases.txt"
    data.write_text("alive")
    tests = f"import echo\ndef test_it():\n    assert __file__ and open({str(data)!r}).read() and open(echo.f(), 'w')"
    with reads.recording() as found:
        result = mark(tests, f"f = lambda: {str(tmp_path / 'canary')!r}", "module: echo")
    assert str(data) in found and result.status == "error" and not (tmp_path / "canary").exists()


def test_the_full_path_of_a_supplied_file_can_be_read(mark, tmp_path):
    (tmp_path / "problems").mkdir()
    for name in ("rain.txt", "secret.txt"):
        (tmp_path / "problems" / name).write_text("wet")
    tests = """
        from pathlib import Path
        def test_it(solution, tmp_path):
            assert solution.f(Path(__file__).with_name("rain.txt")) == "wet"
            (tmp_path / "rain.txt").write_text("dry")
            assert solution.f(tmp_path / "rain.txt") == "dry"
    """
    source = "def f(path): return path.read_text()"
    assert mark(tests, source, "files: [rain.txt]").status == "correct"
    assert mark(tests.replace("rain", "secret"), source, "files: [rain.txt]").status == "review"


@pytest.mark.parametrize(
    "check, body",
    [
        ("os.path.exists('out.txt')", "open('out.txt', 'w').close()"),
        ("os.getenv('COLOUR')", "os.environ['COLOUR'] = 'red'"),
        ("os.getcwd().endswith('inner')", "os.mkdir('inner'); os.chdir('inner')"),
    ],
)
def test_a_change_that_only_the_sandbox_sees_is_never_marked_down(mark, check, body):
    tests = f"import os\ndef test_it(solution):\n    solution.f()\n    assert {check}"
    assert mark(tests, f"import os\ndef f(): {body}").status == "error"
    assert mark(tests, "def f(): pass").status == "incorrect"


def test_a_time_out_that_could_not_interrupt_a_coroutine_goes_to_review(mark):
    tests = """
        import asyncio, pytest
        def test_it(solution):
            with pytest.raises(TimeoutError):
                asyncio.run(asyncio.wait_for(solution.f(), 0.01))
    """
    assert mark(tests, "import asyncio\nasync def f(): await asyncio.sleep(0.1)").status in (
        "review",
        "correct",
    )
