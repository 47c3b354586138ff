"""A student who starts, and works on, a problem that has more than one file."""

from grader import load_bank
from grader.practice.answering import RecordingGrader
from grader.practice.progress import Progress
from grader.practice.watch import Watcher

TESTS = "def test_it(solution):\n    assert solution.f() == 2"


def test_start_copies_the_problems_files_and_overwrites_none(code_problem, cli, tmp_path):
    (tmp_path / "problems" / "data").mkdir(parents=True)
    for name in ("data/rain.csv", "tools.py"):
        (tmp_path / "problems" / name).write_text("given")
    problem = code_problem(TESTS, "files: [data, tools.py]")
    (tmp_path / "tools.py").write_text("mine")
    assert "Copied 1 file" in cli("start", problem.id).stdout
    assert [(tmp_path / name).read_text() for name in ("data/rain.csv", "tools.py")] == ["given", "mine"]


def test_watching_notices_a_helper_that_is_added_or_edited(code_problem, tmp_path):
    problem = code_problem(TESTS)
    (folder := tmp_path / "work").mkdir()
    (folder / "answer.py").write_text("import helper\ndef f(): return helper.VALUE")
    grader = RecordingGrader(Progress(load_bank(tmp_path / "problems")), trust=False)
    watcher = Watcher(folder / "answer.py", problem, grader)
    assert watcher.poll().status == "review"
    for source, status in (("VALUE = 10", "incorrect"), ("VALUE = 2", "correct")):
        (folder / "helper.py").write_text(source)
        assert watcher.poll().status == status
    (folder / "notes.txt").touch()
    assert watcher.poll() is None
