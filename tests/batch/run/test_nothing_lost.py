"""Interruptions, dead workers and reruns. The problem's own tests, which are trusted, cause the mishaps."""

import json
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from types import SimpleNamespace

import pytest

from grader import load_bank
from grader.batch.run import pool
from grader.batch.run.class_run import Batch, Options
from grader.batch.store import open_store


def before_each_grading(course, code=""):
    """Adds a test that logs where it ran, then runs `code` with `log` as all the lines so far.

    It goes through the C library, since the grader undoes what a test writes through Python. A plain
    `import ctypes` would tell the grader that the tests may read files unseen, and it would reuse no Result.
    """
    path = course.root / "log"
    path.touch()
    tests = course.bank / "hw-C3_tests.py"
    tests.write_text(
        "import importlib, os, time\n"
        "libc = importlib.import_module('ctypes').CDLL(None)\n"
        "def exists(path): return libc.access(path.encode(), os.F_OK) == 0\n"
        "def append(path, line):\n"
        "    with open(libc.open(path.encode(), os.O_RDWR | os.O_APPEND), 'a+') as file:\n"
        "        print(line, file=file, flush=True)\n"
        "        file.seek(0)\n"
        "        return file.readlines()\n"
        "def test_mishap(solution):\n"
        f"    log = append({str(path)!r}, f'{{os.getppid()}} {{__file__}}')\n"
        f"    {code}\n" + tests.read_text()
    )
    return lambda: path.read_text().splitlines()


def enrol(course, size):
    for n in range(size):
        code = (course.RIGHT if n % 3 else course.HALF) + f"N = {n}\n"
        course.write({f"s{n:02}/hw-C3.py": code, f"s{n:02}/answers.yaml": f"hw-1: {n}/10"})


def clean_run(course):
    course.grade()
    results = course.read("results.jsonl")
    shutil.rmtree(course.out)
    return results


@contextmanager
def start(course, *more, **how):
    with subprocess.Popen(
        course.argv(*more), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **how
    ) as run:
        try:
            yield run
        finally:
            run.kill()


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def results_committed(course):
    """Asks a copy, since the run holds the lock. With the journal, a commit that is under way is rolled back."""
    with tempfile.TemporaryDirectory() as folder:
        for file in sorted(course.out.glob("store.sqlite*")):
            shutil.copy(file, folder)
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(f"{folder}/store.sqlite")) as db:
            return sum(b'"problem":' in result for (result,) in db.execute("SELECT result FROM results"))


def test_only_what_changed_is_graded_again(course):
    course.write({"a/hw-1.txt": "0.8", "b/HW_1.txt": "0.8", "c/hw-1.txt": "0.7", "a/hw-C3.py": course.RIGHT})
    assert "3 graded and 0 unchanged" in course.grade().stdout
    assert "0 graded and 3 unchanged" in course.grade().stdout
    course.write({"c/hw-1.txt": "4/5"})
    assert "1 graded and 2 unchanged" in course.grade().stdout
    assert course.statuses("hw-1")["c"] == "correct"
    for file, old, new, again in (("hw-1.yaml", "0.8", "0.9", 2), ("hw-C3_tests.py", "== 6", "== 7", 1)):
        course.write({file: (course.bank / file).read_text().replace(old, new)}, course.bank)
        assert f"{again} graded and" in course.grade().stdout
    assert course.table("grades.csv")[0]["total"] == "1"


def test_killed_at_20_random_points_it_ends_with_the_clean_marks(course):
    course.write({f"s{n}/answers.yaml": f"hw-1: {n}/10\nhw-2: {'AB'[n % 2]}" for n in range(60)})
    clean, began = clean_run(course), time.monotonic()
    with start(course) as run:
        assert run.wait() == 0
    took, rng = time.monotonic() - began, random.Random(5)
    shutil.rmtree(course.out)
    for _ in range(4):
        for _ in range(5):
            with start(course):  # which kills it on the way out
                time.sleep(rng.uniform(0.25, 1) * min(took, 1.0))
            if (course.out / "results.jsonl").exists():
                assert course.read("results.jsonl") == clean
        assert clean_run(course) == clean


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_keeps_what_it_had_graded(course, how):
    hold = course.root / "hold"
    hold.touch()
    log = before_each_grading(course, f"while len(log) > 3 and exists({str(hold)!r}): time.sleep(0.01)")
    enrol(course, 6)
    with start(course, "--only", "hw-C3") as run:
        until(lambda: len(log()) == 4)
        until(lambda: results_committed(course) == 3)
        run.send_signal(how)
        run.wait(60)
        hold.unlink()
        assert how == signal.SIGKILL or (run.returncode == 130 and "carries on" in run.stderr.read())
    assert "3 graded and 3 unchanged" in course.grade("--only", "hw-C3").stdout


def test_a_full_disk_leaves_the_old_reports_whole(course):
    course.write({f"s{n}/hw-1.txt": "0.8" for n in range(300)})
    course.grade("--only", "hw-1")
    before = {file: file.read_bytes() for file in course.out.rglob("*.*") if file.suffix != ".sqlite"}
    course.write({f"s{n}/hw-1.txt": "0.7" for n in range(300)})
    with start(course, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))) as run:
        assert run.wait() == 2 and "carries on" in run.stderr.read()
    assert {file: file.read_bytes() for file in before} == before
    course.grade()
    assert set(course.statuses("hw-1").values()) == {"incorrect"}


def test_a_report_that_cannot_be_written_replaces_none(course):
    course.write({"a/hw-1.txt": "0.8"})
    course.grade()
    before = course.read("grades.csv")
    course.write({"a/hw-1.txt": "0.7"})
    (course.out / ".staging").write_text("in the way")
    assert "Cannot write the reports" in course.grade(exits=2).stderr
    assert course.read("grades.csv") == before


def test_two_runs_on_one_folder_take_turns(course):
    enrol(course, 5)
    with start(course) as first, start(course) as second:
        printed = sorted(run.communicate()[0].partition("answers: ")[2][:9] for run in (first, second))
    assert printed == ["0 graded ", "10 graded"] and len(course.results()) == 15
    with closing(sqlite3.connect(course.out / "store.sqlite")) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_a_dead_worker_is_replaced_and_only_what_always_kills_it_is_an_error(course):
    before_each_grading(course, "if len(log) == 2 or solution.N == 4: os.kill(os.getpid(), 9)")
    enrol(course, 6)
    course.grade("--only", "hw-C3", exits=2)
    assert list(course.statuses("hw-C3").values()) == [
        "partial",
        "correct",
        "correct",
        "partial",
        "error",
        "correct",
    ]


def test_a_problem_edited_during_the_run_gives_no_marks(course):
    before_each_grading(course, "if len(log) == 1: append(__file__, '# edited')")
    course.write({"a/hw-C3.py": course.RIGHT})
    assert "edited during the run" in course.grade(exits=2).stderr
    assert not (course.out / "results.jsonl").exists()


def test_a_hung_worker_is_replaced(course, monkeypatch):
    log = before_each_grading(course, "if len(log) == 1: time.sleep(100)")
    course.write({"a/hw-C3.py": course.RIGHT})
    clock = SimpleNamespace(sleep=time.sleep, monotonic=time.monotonic)
    monkeypatch.setattr(pool, "time", clock)

    def let_an_hour_pass(*_):
        if log():
            clock.monotonic = lambda: time.monotonic() + 3600

    with open_store(course.out, print) as store:
        batch = Batch(course.source, course.out, load_bank(course.bank), Options(only=("hw-C3",), jobs=1))
        assert batch.run(store, let_an_hour_pass).rows[0].total == 2
    assert len(log()) == 2


def test_a_time_out_must_happen_twice_to_cost_marks(course):
    spec = (course.bank / "hw-C3.yaml").read_text()
    course.write({"hw-C3.yaml": spec + "limits: {seconds: 0.3}"}, course.bank)
    log = before_each_grading(course, "solution.pause(len(log) == 1)")
    pause = "import time\ndef pause(slow):\n    time.sleep(30 * ({}))\n"
    course.write(
        {"a/hw-C3.py": course.RIGHT + pause.format("slow"), "b/hw-C3.py": course.RIGHT + pause.format(1)}
    )
    course.grade("--only", "hw-C3")
    assert course.statuses("hw-C3") == {"a": "correct", "b": "partial"} and len(log()) == 4
    assert "0 graded" in course.grade("--only", "hw-C3").stdout
    with closing(sqlite3.connect(course.out / "store.sqlite")) as db, db:
        db.execute("UPDATE results SET expires = expires - 3600")  # an hour later
    assert "1 graded" in course.grade("--only", "hw-C3").stdout


def test_a_review_for_want_of_a_model_is_not_kept(course):
    course.write(
        {"t.yaml": "id: t\nkind: text\ntitle: T\nprompt: Why?\nrubric: [{claim: It is round.}]"}, course.bank
    )
    course.write({"a/t.txt": "The thing is round, like a ball."})
    for _ in range(2):
        done = course.grade("--only", "t", env={"GRADE_MODEL_DIR": str(course.root), "GRADE_JUDGE_URL": ""})
        assert "1 graded" in done.stdout and course.statuses("t") == {"a": "review"}


def test_without_isolation_code_needs_trust(course):
    course.write({"a/hw-C3.py": course.RIGHT, "a/hw-1.txt": "0.8"})
    bare = {"GRADE_SANDBOX_OFF": "landlock,seccomp"}
    assert "--trust" in course.grade(exits=2, env=bare).stderr
    assert not (course.out / "results.jsonl").exists()
    course.grade("--trust", env=bare)
    assert course.results()["a", "hw-C3"]["isolation"] == "none"


def test_a_dask_run_that_loses_a_worker_ends_with_the_clean_marks(course):
    pytest.importorskip("distributed")
    hold = course.root / "hold"
    here = str(course.bank)  # where the tests also run, to see what must be sent
    logged = before_each_grading(
        course, f"while {here!r} not in __file__ and exists({str(hold)!r}): time.sleep(0.01)"
    )

    def log():
        return [line for line in logged() if here not in line]

    enrol(course, 12)
    clean = clean_run(course)
    (course.root / "log").write_text("")
    hold.touch()
    with ExitStack() as stack:

        def dask(*args):
            local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
            command = [sys.executable, "-m", "dask", *args, *local, "--scheduler-file", "scheduler.json"]
            process = stack.enter_context(
                subprocess.Popen(command, cwd=course.root, stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)
            return process

        dask("scheduler", "--port", "0")
        workers = [
            dask("worker", "--no-nanny", "--nthreads", "1", "--local-directory", f"w{n}") for n in (1, 2)
        ]
        about = course.root / "scheduler.json"
        until(lambda: about.exists() and about.read_text().endswith("}"))
        run = stack.enter_context(start(course, "--scheduler", json.loads(about.read_text())["address"]))
        stack.callback(hold.unlink, missing_ok=True)
        until(lambda: len({line.split()[0] for line in log()}) == 2 or run.poll() is not None)
        workers[0].kill()  # in the middle of a chunk
        hold.unlink()
        assert run.wait(120) == 0, run.stderr.read()
    assert course.read("results.jsonl") == clean
    assert len(log()) >= 12 and len(logged()) - len(log()) == 1  # the workers had their own copies
    assert not list((course.root / "w2").rglob("hw-C3*"))
