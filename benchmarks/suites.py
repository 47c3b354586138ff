"""Times existing test suites under grade and under plain pytest, in one run.

    pip install pandas
    python benchmarks/suites.py [--submissions 1000] [--peer-submissions 40] [--runs 20] [--before GRADE]

Plain pytest runs the same test file with the student's file beside it, unconfined. Bare pytest is the same
without the installed plugins and the cache, which is as fast as pytest gets.
--before is the `grade` program of an earlier release, to compare with on ch11-C2.
"""

import argparse
import json
import random
import shutil
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from peers import GRADE, PROBLEM, medians, run, timed, write_class

UNITTEST = Path(__file__).parents[1] / "examples" / "unittest-suite"
CORES = 2

PYTEST_SUITE = """
import pytest
from bounded import Full, Queue

@pytest.fixture
def queue():
    return Queue(2)

@pytest.mark.parametrize("items", [[1], [1, 2], ["a", None]])
def test_order(queue, items):
    for item in items:
        queue.put(item)
    assert [queue.get() for _ in items] == items

def test_full(queue):
    with pytest.raises(Full):
        for item in range(3):
            queue.put(item)
"""
PANDAS_SUITE = """
import pandas as pd
import pytest
from rain import load, totals, wettest

@pytest.fixture
def days():
    return pd.DataFrame({"town": ["a", "b", "a", "b"], "mm": [1.0, 4.0, 2.0, None]})

def test_load():
    table = load("rain.csv")
    assert list(table.columns) == ["town", "mm"] and len(table) == 365

def test_totals(days):
    expected = pd.Series([3.0, 4.0], index=pd.Index(["a", "b"], name="town"), name="mm")
    pd.testing.assert_series_equal(totals(days), expected)

def test_wettest(days):
    assert wettest(days) == "b"
"""
PANDAS_ANSWER = """
import pandas as pd

def load(path):
    return pd.read_csv(path)

def totals(days):
    return days.groupby("town")["mm"].{total}()

def wettest(days):
    return totals(days).idxmax()

STUDENT = {number}
"""


def plain_pytest(folder):
    return run([sys.executable, "-m", "pytest", "-q", "checks.py"], folder)


def bare_pytest(folder):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "checks.py"]
    return run(command, folder, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")


def write_problem(folder, module, tests, **keys):
    """A bank of one problem, whose id is the name of its module."""
    (folder / "problems").mkdir(parents=True)
    spec = {"id": module, "kind": "code", "title": module, "prompt": module, "module": module}
    (folder / "problems" / f"{module}.yaml").write_text(json.dumps(spec | {"tests": "checks.py"} | keys))
    for home in (folder, folder / "problems"):
        (home / "checks.py").write_text(tests)


def cold(folder, runs):
    suites = {"unittest": (UNITTEST / "problems" / "bounded_tests.py").read_text(), "pytest": PYTEST_SUITE}
    for name, tests in suites.items():
        write_problem(folder / name, "bounded", tests)
        shutil.copy(UNITTEST / "solutions" / "bounded.py", folder / name)
        commands = {
            "grade": partial(run, [GRADE, "bounded", "bounded.py"], folder / name),
            "plain pytest": partial(plain_pytest, folder / name),
            "bare pytest": partial(bare_pytest, folder / name),
        }
        for command in commands.values():
            assert (done := command()).returncode == 0, done.stdout + done.stderr
        times = medians(commands, runs)
        ours = times.pop("grade")
        print(f"One cold answer, {name} suite: {ours * 1000:.0f} ms")
        for peer, theirs in times.items():
            print(f"  {ours / theirs:.2f} times {peer}'s {theirs * 1000:.0f} ms")


def batch(program, folder, *options):
    """Seconds taken, and the results."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    seconds, done = timed(partial(run, [program, "batch", "class", "--out", "out", *options], folder))
    assert done.returncode == 0, done.stdout + done.stderr
    return seconds, [json.loads(line) for line in (folder / "out" / "results.jsonl").read_text().splitlines()]


def pandas_class(folder, size, peer_size):
    """Half right and half wrong, and no two files alike."""
    write_problem(folder, "rain", PANDAS_SUITE, files=["rain.csv"])
    draw = random.Random(0)
    table = "town,mm\n" + "".join(f"{draw.choice('abcde')},{draw.uniform(0, 30):.1f}\n" for _ in range(365))
    (folder / "problems" / "rain.csv").write_text(table)
    peers = []
    for number in range(size):
        source = PANDAS_ANSWER.format(total="mean" if number % 2 else "sum", number=number)
        homes = [folder / "class" / f"student-{number:05}"]
        if number < peer_size:
            peers.append(folder / "plain" / homes[0].name)
            shutil.copytree(folder / "problems", peers[-1], ignore=shutil.ignore_patterns("*.yaml"))
            homes.append(peers[-1])
        for home in homes:
            home.mkdir(parents=True, exist_ok=True)
            (home / "rain.py").write_text(source)
    seconds, results = batch(GRADE, folder)
    statuses = {result["student"]: result["status"] for result in results}
    ours = size / seconds
    print(f"A pandas class of {size}: {ours:.1f} a second")
    for name, peer in {"plain pytest": plain_pytest, "bare pytest": bare_pytest}.items():
        with ThreadPoolExecutor(CORES) as pool:
            seconds, outputs = timed(partial(list, pool.map(peer, peers)))
        for home, output in zip(peers, outputs, strict=True):
            assert statuses[home.name] == ("partial" if output.returncode else "correct"), home
        theirs = len(peers) / seconds
        print(f"  {ours / theirs:.1f} times {name}'s {theirs:.1f} a second, over {len(peers)}")


def against_release(folder, before, size, runs):
    files = write_class(folder / "class", size)
    programs = {"now": GRADE, "before": before}
    commands = {name: partial(run, [grade, PROBLEM.id, files[0]], folder) for name, grade in programs.items()}
    now, then = medians(commands, runs).values()
    print(f"{PROBLEM.id}, one cold answer: {now * 1000:.0f} ms; before {then * 1000:.0f} ms")
    rounds = [
        [batch(grade, folder, "--only", PROBLEM.id)[0] for grade in programs.values()] for _ in range(3)
    ]
    now, then = map(statistics.median, zip(*rounds, strict=True))
    print(f"{PROBLEM.id}, a class of {size}: {size / now:.1f} a second; before {size / then:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--submissions", type=int, default=1000)
    parser.add_argument("--peer-submissions", type=int, default=40)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--before", metavar="GRADE")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        cold(Path(name, "cold"), options.runs)
        pandas_class(Path(name, "pandas"), options.submissions, options.peer_submissions)
        if options.before:
            against_release(Path(name, "pca"), options.before, options.submissions, options.runs)


if __name__ == "__main__":
    main()
