"""Nothing that one answer does to the tests reaches the next."""

import importlib
import os
import random
import sys

import numpy as np
import pytest

from grader import Answer, grade, reads

SPOILS = Answer(b"def f(items): items.append(1); return 0", "a.py")
RIGHT = Answer(b"def f(items): return len(items)", "a.py")
HEAD = "import builtins, decimal, importlib, json, os, sys\nfrom pathlib import Path\nHERE = Path(__file__).parent\n"
HELPER = """
import functools
ITEMS = []
class Holder: items = []
def default(items=[]): return items
cached = functools.cache(lambda: [])
"""


@pytest.fixture
def problem(code_problem, tmp_path):
    def make(*lines):
        body = "".join(f"    {line}\n" for line in lines)
        made = code_problem(f"{HEAD}def test_a(solution):\n{body}")
        for name in ("problems/kit/cases.py", "problems/beside.py", "lib/far.py", "path/on_path/__init__.py"):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(HELPER)
        return made

    return make


@pytest.mark.parametrize(
    "items",
    [
        "from kit.cases import ITEMS as items",
        "import beside; items = beside.Holder.items",
        "items = importlib.import_module('kit.cases').default()",
        "sys.path.insert(0, str(HERE.parent / 'lib')); import far; items = far.cached()",
        "from on_path import ITEMS as items",
        "items = vars(builtins).setdefault('kept', [])",
    ],
)
def test_data_in_helpers_is_new_for_each_answer(problem, items, tmp_path, monkeypatch):
    made = problem(items, "assert solution.f(items) == 0")
    monkeypatch.syspath_prepend(tmp_path / "path")
    grade(made, SPOILS)
    assert grade(made, RIGHT).status == "correct"


def test_a_helper_that_the_caller_imported_is_neither_shared_nor_lost(problem, tmp_path, monkeypatch):
    made = problem("from beside import ITEMS", "assert solution.f(ITEMS) == 0")
    monkeypatch.syspath_prepend(tmp_path / "problems")
    own = importlib.import_module("beside")
    grade(made, SPOILS)
    assert grade(made, RIGHT).status == "correct"
    assert sys.modules.pop("beside") is own and own.ITEMS == []


def test_settings_are_put_back(problem):
    made = problem(
        "assert 'MARKED' not in os.environ and decimal.getcontext().prec == 28",
        "os.environ['MARKED'] = '1'; decimal.getcontext().prec = 3; os.chdir(HERE)",
    )
    folder = os.getcwd()
    assert [grade(made, RIGHT).status for _ in range(2)] == ["correct"] * 2
    assert os.getcwd() == folder


def test_files_that_tests_change_are_put_back(problem, tmp_path):
    made = problem(
        "import shutil, tempfile",
        "assert (HERE / 'data.txt').read_text() == 'old' and not (HERE / 'out').exists()",
        "(HERE / 'data.txt').write_text('new'); (HERE / 'beside.py').rename(HERE / 'moved.py')",
        "(HERE / 'out/deep').mkdir(parents=True); (HERE / 'out/deep/x').write_text('x')",
        "shutil.rmtree(HERE / 'kit')",
        "with tempfile.TemporaryDirectory() as folder: Path(folder, 'x').write_text('x')",
    )
    (tmp_path / "problems/data.txt").write_text("old")

    def on_disk():
        return {path: path.is_file() and path.read_bytes() for path in (tmp_path / "problems").rglob("*")}

    before = on_disk()
    with reads.recording() as found:
        assert [grade(made, RIGHT).status for _ in range(2)] == ["correct"] * 2
    assert on_disk() == before and reads.unchanged(found)


def test_a_corrected_file_also_clears_the_reference(problem, tmp_path):
    made = problem("assert solution.f([]) == int((HERE / 'key.txt').read_text())")
    (tmp_path / "solutions").mkdir()
    (tmp_path / "solutions/p.py").write_bytes(RIGHT.data)
    statuses = []
    for key in ("11", "0"):
        (tmp_path / "problems/key.txt").write_text(key)
        statuses.append(grade(made, Answer(b"def f(items): return 7", "a.py")).status)
    assert statuses == ["error", "incorrect"]


@pytest.mark.parametrize(("then", "left"), [("pass", "--"), ("assert log.read_text() == '-'", "")])
def test_a_log_is_kept_unless_the_tests_read_it(problem, tmp_path, then, left):
    made = problem("log = HERE / 'log'", "with log.open('a') as file: file.write('-')", then)
    (tmp_path / "problems/log").touch()
    assert [grade(made, RIGHT).status for _ in range(2)] == ["correct"] * 2
    assert (tmp_path / "problems/log").read_text() == left


DRAWS = """
import random, threading
import numpy as np

def f():
    drawn = []
    thread = threading.Thread(target=lambda: drawn.extend([np.random.rand(), np.random.default_rng().random()]))
    thread.start()
    thread.join()
    return drawn, random.random(), threading.current_thread() is threading.main_thread()
"""


def test_a_server_gives_its_first_answer_and_its_twentieth_the_same_start(mark, without):
    without("")
    said = {mark("def test_a(solution): assert False, solution.f()", DRAWS).feedback for _ in range(20)}
    assert len(said) == 1 and said.pop().endswith("True)")


def test_the_callers_random_streams_carry_on_after_grading(problem):
    made = problem("import numpy, random", "assert solution.f([numpy.random.rand(), random.random()]) == 2")
    random.seed(5)
    np.random.seed(5)
    assert grade(made, RIGHT).status == "correct"
    assert random.random() == random.Random(5).random()
    assert np.random.rand() == np.random.RandomState(5).rand()


def test_modules_that_the_tests_are_first_to_load_are_seeded_and_redirected(problem, cli, tmp_path):
    made = problem(
        "assert not {'tempfile', 'numpy.random'} & sys.modules.keys()",
        "tempfile, generators = map(importlib.import_module, ['tempfile', 'numpy.random'])",
        "assert generators.rand() == generators.RandomState(0).rand()",
        "with tempfile.NamedTemporaryFile() as file: assert solution.f(file.name) == ''",
    )
    (tmp_path / "a.py").write_text("def f(path): return open(path).read()")
    done = cli(made.id, tmp_path / "a.py", "--json", "--problems", tmp_path / "problems")
    assert done.json["status"] == "correct", done.stdout
