"""Times the same code checks under grade, gradescope-utils, plain pytest and, if it is installed, Otter, in one run.

    pip install gradescope-utils otter-grader ipykernel
    python benchmarks/peers.py [--submissions 1000] [--peer-submissions 1000] [--runs 30]

The peers run the very test functions that grade runs, on the student's module, in the student's process.
"""

import argparse
import compileall
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grader
from grader import load_bank
from grader.bank import BUILTIN

GRADE = shutil.which("grade", path=Path(sys.executable).parent)
BANK = load_bank(BUILTIN)
PROBLEM = BANK["ch11-C2"]
compileall.compile_dir(grader.__path__[0], quiet=1)  # as pip does for a wheel, and has done for the peers

# grader.testing holds the comparers; it imports only numpy.
LOAD_STUDENT = """
import contextlib, io, runpy, types

def load(path):
    source, printed = open(path).read(), io.StringIO()
    with contextlib.redirect_stdout(printed):
        solution = types.SimpleNamespace(**runpy.run_path(path, run_name="__main__"))
    file = types.SimpleNamespace(output=printed.getvalue(), failed_asserts=0, uses=source.__contains__)
    return {"solution": solution, "submission": file}
"""
GRADESCOPE = """
import sys, unittest
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
import checks, student

fixtures = student.load(sys.argv[1])

def method(test):
    return weight(test.marking.points)(lambda self: test(fixtures[test.__code__.co_varnames[0]]))

methods = {name: method(test) for name, test in vars(checks).items() if name.startswith("test")}
JSONTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(type("T", (unittest.TestCase,), methods)))
"""
CONFTEST = """
import os, pytest, student

fixtures = student.load(os.environ["SUBMISSION"])
solution = pytest.fixture(name="solution")(lambda: fixtures["solution"])
submission = pytest.fixture(name="submission")(lambda: fixtures["submission"])
"""
OTTER = """
from otter.test_files import test_case
import types, checks

OK_FORMAT, name = False, "pca"

@test_case(points=4)
def test_all(pca_project):
    for title, test in vars(checks).items():
        if title.startswith("test") and test.marking.points:
            test(types.SimpleNamespace(pca_project=pca_project))
"""


def write_class(folder, size):
    """Half right and half wrong, and no two files alike."""
    samples = BANK.samples(PROBLEM)
    right = [BANK.reference(PROBLEM), *(file for file, status in samples if status == "correct")]
    wrong = [
        f for f, status in samples if status in ("partial", "incorrect") and "sklearn" not in f.read_text()
    ]
    files = []
    for number in range(size):
        pool = wrong if number % 2 else right
        source = pool[number // 2 % len(pool)].read_text().replace("centred", f"centred_{number}")
        files.append(folder / f"student-{number:05}" / f"{PROBLEM.id}.py")
        files[-1].parent.mkdir(parents=True)
        files[-1].write_text(f"{source}\nSTUDENT = {number}\n")
    return files


def run(command, folder, **environment):
    environment = os.environ | {"GRADE_HOME": str(folder / "home"), **environment}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def peers(folder):
    """name -> a function that grades one file."""
    shutil.copy(PROBLEM.tests_file, folder / "checks.py")
    for name, source in {"student": LOAD_STUDENT, "run_tests": GRADESCOPE, "conftest": CONFTEST}.items():
        (folder / f"{name}.py").write_text(source)
    pytest = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "checks.py"]
    return {
        "gradescope-utils": lambda file: run([sys.executable, "run_tests.py", file], folder),
        "pytest": lambda file: run(pytest, folder, SUBMISSION=str(file), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"),
    }


def otter(folder, file):
    """It takes seconds a file, so it is timed on a few."""
    if program := shutil.which("otter", path=Path(sys.executable).parent):
        (folder / "tests").mkdir()
        (folder / "tests" / "pca.py").write_text(OTTER)
        runs = [
            timed(lambda: run([program, "check", file], folder, PYTHONPATH=str(folder))) for _ in range(5)
        ]
        assert "All tests passed" in runs[0][1].stdout, runs[0][1]
        print(f"{'otter check, right code':32}{statistics.median(s for s, _ in runs) * 1000:6.0f} ms")


def timed(function):
    start = time.perf_counter()
    value = function()
    return time.perf_counter() - start, value


def medians(commands, runs):
    """Interleaved, so that a change in the machine's load falls on all alike."""
    times = [{name: timed(command)[0] for name, command in commands.items()} for _ in range(runs + 1)]
    return {name: statistics.median(round[name] for round in times[1:]) for name in commands}


def cold(folder, graders, files, runs):
    numpy = [sys.executable, "-c", "import numpy"]
    commands = {
        "import numpy": lambda: run(numpy, folder),
        "grade, a number": lambda: run([GRADE, "ch11-A1", "5"], folder),
    }
    for label, file in (("right", files[0]), ("wrong", files[1])):
        commands[f"grade, {label} code"] = lambda file=file: run([GRADE, PROBLEM.id, file], folder)
        commands[f"grade --json, {label} code"] = lambda file=file: run(
            [GRADE, PROBLEM.id, file, "--json"], folder
        )
        commands |= {f"{name}, {label} code": lambda g=g, file=file: g(file) for name, g in graders.items()}
    times = medians(commands, runs)
    for name, seconds in times.items():
        base = "import numpy" if "number" in name else re.sub("^grade( --json)?,", "gradescope-utils,", name)
        ratio = f"  {seconds / times[base]:.2f} times {base}" if base != name else ""
        print(f"{name:32}{seconds * 1000:6.0f} ms{ratio}")


def batch(folder, graders, files, peer_size):
    seconds, done = timed(
        lambda: run([GRADE, "batch", "class", "--out", "out", "--only", PROBLEM.id], folder)
    )
    assert done.returncode == 0, done.stderr
    ours = [json.loads(line) for line in (folder / "out" / "results.jsonl").read_text().splitlines()]
    assert len(ours) == len(files) and all(result["isolation"] != "none" for result in ours)
    rate = len(files) / seconds
    print(f"{'grade batch':32}{rate:6.1f} a second over {len(files)} ({ours[0]['isolation']})")
    scores = {result["student"]: result["score"] for result in ours}
    for name, peer in graders.items():
        with ThreadPoolExecutor(2) as pool:
            seconds, outputs = timed(lambda peer=peer, pool=pool: list(pool.map(peer, files[:peer_size])))
        for file, output in zip(files, outputs if name == "gradescope-utils" else [], strict=False):
            assert json.loads(output.stdout)["score"] == scores[file.parent.name], f"marks differ on {file}"
        theirs = len(outputs) / seconds
        print(f"{name:32}{theirs:6.1f} a second over {len(outputs)}; grade is {rate / theirs:.1f} times that")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--submissions", type=int, default=1000)
    parser.add_argument("--peer-submissions", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=30)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        graders, files = peers(folder), write_class(folder / "class", options.submissions)
        cold(folder, graders, files, options.runs)
        otter(folder, files[0])
        batch(folder, graders, files, options.peer_submissions)


if __name__ == "__main__":
    main()
