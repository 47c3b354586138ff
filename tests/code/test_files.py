"""The problem's files and the student's own reach the answer, and nobody else's do."""

import json
from pathlib import Path

import pytest

from grader import grade, load_bank
from grader.kinds.code import beside

EXAMPLES = Path(__file__).parents[2] / "examples" / "notebook-and-script"
TESTS = "def test_doubles(solution):\n    assert solution.f(2) == 4"
RIGHT = "def f(x): return 2 * x"
USES_HELPER = "from helpers import double\ndef f(x): return double(x)"
HELPER = "def double(x): return 2 * x"


@pytest.fixture
def graded(code_problem, write, tmp_path):
    """Writes files, and grades the first by its path."""

    def run(files, keys=""):
        write(files)
        return grade(code_problem(TESTS, keys), tmp_path / next(iter(files)))

    return run


@pytest.mark.parametrize("off", ["", "tmpfs", "fork"])
def test_supplied_files_are_read_and_imported_and_win(graded, without, off):
    without(off)
    files = {
        "al/p.py": "import tools\ndef f(x): return tools.times(x, int(open('data/k.csv').read()))",
        "al/tools.py": "def times(a, b): return 0",
        "problems/tools.py": "def times(a, b): return a * b",
        "problems/data/k.csv": "2",
    }
    assert graded(files, "files: [data, tools.py]").status == "correct"


def test_a_supplied_modules_classes_and_patches_hold_on_both_sides(mark, write):
    write({"problems/tools.py": "class Node: pass\nclass Bad(Exception): pass\ndef fetch(): return 1"})
    tests = """
        import pytest, tools
        def test_it(solution, monkeypatch):
            monkeypatch.setattr(tools, "fetch", lambda: 2)
            with pytest.raises(tools.Bad) as caught:
                solution.f(tools.Node())
            is_node, fetched, node = caught.value.args
            assert is_node and fetched == 2 and isinstance(node, tools.Node)
    """
    source = "import tools as t\ndef f(n): raise t.Bad(isinstance(n, t.Node), t.fetch(), t.Node())"
    assert mark(tests, source, "files: [tools.py]").status == "correct"


def test_a_supplied_file_may_be_larger_than_the_scratch_folder(graded):
    files = {
        "al/p.py": "import os\ndef f(x): return open('out', 'w').write('four') * (os.path.getsize('big') == 4e7)",
        "problems/big": "0" * 40_000_000,
    }
    assert graded(files, "files: [big]\nlimits: {memory_mb: 64}").status == "correct"


@pytest.mark.parametrize(
    "files",
    [
        {"al/p.py": USES_HELPER, "al/helpers.py": HELPER},
        {"al/mine.py": USES_HELPER, "al/helpers.py": "from more import *", "al/more.py": HELPER},
        {"al/p.py": "from helpers import f", "al/helpers.py": RIGHT},
        {"al/p.py": USES_HELPER, "al/helpers/__init__.py": "from .a import *", "al/helpers/a.py": HELPER},
        {"al/p.py": "def f(x): return x * int(open('my k.txt').read())", "al/my k.txt": "2"},
        {
            "al/p.py": "import glob\ndef f(x): return x * len(glob.glob('*.csv'))",
            "al/a.csv": "",
            "al/b.csv": "",
        },
        {
            "al/p.py": "import pathlib\nK = pathlib.Path(__file__).parent / "
            "'data' / 'k'\nf = lambda x: x * len(K.read_text())",
            "al/data/k": "ab",
        },
    ],
    ids=range(7),
)
def test_the_students_own_files_come_too(graded, files):
    assert graded(files).status == "correct"


@pytest.mark.parametrize(
    "files",
    [
        {"class/al.py": "from bo import f", "class/bo.py": RIGHT},
        {"class/al_p.py": USES_HELPER, "class/bo_p.py": RIGHT, "class/helpers.py": HELPER},
        {"class/p.py": "from bo.p import f", "class/bo/p.py": RIGHT},
        {"class/p.py": "from bo_p import f", "class/bo_p.py": RIGHT},
        {"class/al/p.py": "exec(open('../bo/p.py').read())", "class/bo/p.py": RIGHT},
        {"problems/mine.py": USES_HELPER, "problems/helpers.py": HELPER},
        {"solutions/mine.py": USES_HELPER, "solutions/helpers.py": HELPER},
        {"mine.py": "from problems.helpers import double as f", "problems/helpers.py": HELPER},
        {"al/p.py": "def f(x): return x * int(open('.token').read())", "al/.token": "2"},
    ],
    ids=range(9),
)
def test_what_may_be_anothers_stays_out(graded, files):
    assert graded(files).status == "review"


def test_a_home_folder_gives_only_modules_and_tables(graded, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "al"))
    files = {"al/p.py": USES_HELPER, "al/helpers.py": HELPER, "al/diary.txt": "2"}
    assert graded(files).status == "correct"
    assert graded({"al/p.py": "def f(x): return x * int(open('diary.txt').read())"}).status == "review"


def test_a_link_among_the_files_is_not_followed(graded, write, tmp_path):
    write({"elsewhere/helpers.py": HELPER, "al/data/keep": ""})
    (tmp_path / "al/helpers.py").symlink_to(tmp_path / "elsewhere/helpers.py")
    (tmp_path / "al/data/more").symlink_to(tmp_path / "elsewhere")
    assert "needs helpers" in graded({"al/p.py": USES_HELPER}).feedback
    assert graded({"al/p.py": "from data.more.helpers import double as f"}).score == 0


def test_files_past_the_limit_go_to_a_person(graded, monkeypatch):
    monkeypatch.setattr(beside, "MAX_BYTES", len(HELPER) - 1)
    result = graded({"al/p.py": USES_HELPER, "al/helpers.py": HELPER})
    assert result.status == "review" and "needs helpers" in result.feedback


def test_a_forbidden_call_cannot_hide_in_a_helper(graded):
    files = {"al/p.py": USES_HELPER, "al/helpers.py": "def double(x): return sum([x, x])"}
    assert "forbids" in graded(files, "forbidden: [sum]").feedback


@pytest.mark.parametrize("test", ["os.path.exists('k.csv')", "pathlib.Path('k.csv').is_file()"])
def test_looking_for_a_file_that_nobody_supplied_goes_to_a_person(mark, test):
    for source in (f"def f(x): return 2 * x * {test}", f"K = 2 if {test} else 0\ndef f(x): return K * x"):
        result = mark(TESTS, f"import os, pathlib\n{source}")
        assert result.status == "review" and "needs k.csv" in result.feedback


@pytest.mark.parametrize(
    "source",
    [
        "import getpass\ndef f(x): return getpass.getuser() and 2 * x",
        "import inspect\ndef f(x): return 'def f' in inspect.getsource(f) and 2 * x",
        "import inspect\nclass A: pass\ndef f(x): return 'class A' in inspect.getsource(A) and 2 * x",
    ],
)
def test_code_may_look_at_itself_and_its_user(mark, source):
    assert mark(TESTS, source).status == "correct"


@pytest.fixture
def mark_whole(make_problem, write, tmp_path):
    """For a problem that names no function."""

    def run(tests, source, name="a.py", keys=""):
        write({"problems/p_tests.py": tests, f"al/{name}": source})
        return grade(make_problem("code", f"tests: p_tests.py\n{keys}"), tmp_path / "al" / name)

    return run


def test_a_script_is_run_with_arguments_and_input(mark_whole):
    tests = """
        def test_it(submission):
            assert submission.run("-v", 2, input="a\\nb\\n") == ("? -v 2 a b 1\\n", "", 0)
            assert submission.run(input="a\\n") == ("? ", "no arguments\\n", 1)
            assert submission.run("three", input="a\\n").returncode == 3
            failed = submission.run("x")
            assert failed.returncode == 1 and "EOFError" in failed.stderr
    """
    source = """
        import sys
        runs = globals().get("runs", 0) + 1
        first = input("? ")
        if __name__ == "__main__":
            if sys.argv[1:] in ([], ["three"]):
                sys.exit(3 if sys.argv[1:] else "no arguments")
            print(*sys.argv[1:], first, *sys.stdin.read().split(), runs)
    """
    result = mark_whole(tests, source)
    assert (result.status, result.notes) == ("correct", [])


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


@pytest.mark.parametrize(
    "cell, status",
    [
        ("total = 1 + 2", "correct"),
        ("total = 4", "incorrect"),
        ("totl = 3", "incorrect"),
        ("total = sum([1, 2])", "incorrect"),
        ("rows = open('a.csv').read()\ntotal = len(rows)", "review"),
        ("total = 0\nfor row in open('a.csv'): total += 1", "review"),
    ],
)
def test_a_notebooks_variables_are_read(mark_whole, cell, status):
    tests = "def test_it(solution):\n    assert solution.total == 3"
    assert mark_whole(tests, notebook("oops(", cell), "a.ipynb", "forbidden: [sum]").status == status


def test_the_examples_are_sound(cli):
    done = cli("validate", "--problems", EXAMPLES / "problems")
    assert done.returncode == 0 and "no warnings" in done.stdout, done.stdout
    assert {"rainfall", "tip"} <= {problem.id for problem in load_bank(EXAMPLES / "problems").scan()[0]}
