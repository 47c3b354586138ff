"""A stored Result lasts exactly as long as what its tests read, and no mark hangs on which variant we drew."""

import json
import subprocess
import sys
import zipfile

import pytest

from grader import load_bank

HEAD = """import importlib, os, runpy, subprocess, sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
HERE = Path(__file__).parent
"""
VARYING = "id: v\nkind: numeric\ntitle: A\nprompt: Say <<a>>.\nparameters: {a: 1..900}\nanswer: <<a>>\n"


def expecting(course, value):
    tests = f"{HEAD}def test_a(solution):\n    assert solution.double(3) == ({value})\n"
    course.write({"hw-C3_tests.py": tests}, course.bank)
    course.write({"al/hw-C3.py": course.RIGHT})


@pytest.mark.parametrize(
    ("value", "before", "after"),
    [
        ("int((HERE / ('k' + 'ey 1')).read_text())", {"key 1": "5"}, {"key 1": "6"}),
        ("int((HERE / '../data/k').read_text())", {"../data/k": "5"}, {"../data/k": "6"}),
        ("5 + len(list(HERE.glob('cases/*')))", {}, {"cases/new": ""}),
        ("4 + len(os.listdir(HERE / 'cases'))", {"cases/a": ""}, {"cases/new": ""}),
        ("int(ThreadPoolExecutor().submit((HERE / 'k').read_text).result())", {"k": "5"}, {"k": "6"}),
        ("6 if os.path.exists(HERE / 'fixed') else 5", {}, {"fixed": ""}),
        ("importlib.import_module('kit.k').N", {"kit/k.py": "N = 5"}, {"kit/k.py": "N = 6"}),
        ("runpy.run_path(str(HERE / 'k.py'))['N']", {"k.py": "N = 5"}, {"k.py": "N = 6"}),
        ("6 if importlib.util.find_spec('later') else 5", {}, {"later.py": ""}),
    ],
)
def test_a_change_to_what_the_tests_read_regrades(course, value, before, after):
    expecting(course, value)
    course.write(before, course.bank)
    course.grade("--only", "hw-C3")
    assert course.statuses("hw-C3") == {"al": "incorrect"}
    course.write({"unread/notes.txt": "x"}, course.root)
    assert "0 graded" in course.grade("--only", "hw-C3").stdout
    course.write(after, course.bank)
    course.grade("--only", "hw-C3")
    assert course.statuses("hw-C3") == {"al": "correct"}


def test_tests_that_start_a_program_are_run_every_time(course):
    expecting(course, "int(subprocess.check_output([sys.executable, '-S', '-c', 'print(6)']))")
    for _ in range(2):
        assert "1 graded" in course.grade("--only", "hw-C3").stdout


def test_workers_do_not_see_each_others_files(course):
    tests = f"""{HEAD}import time
def test_a(solution):
    assert not (HERE / "out").exists()
    (HERE / "out").write_text(str(solution.double(3)))
    time.sleep(0.02)
    assert (HERE / "out").read_text() == "6"
"""
    course.write({"hw-C3_tests.py": tests}, course.bank)
    course.write({f"s{n}/hw-C3.py": f"def double(x): return {6 + n % 2}  # {n}" for n in range(24)})
    course.grade("--only", "hw-C3", "--jobs", 3)
    assert course.statuses("hw-C3") == {f"s{n}": "incorrect" if n % 2 else "correct" for n in range(24)}


def test_the_gradescope_zip_carries_what_the_tests_read(course):
    expecting(course, "importlib.import_module('kit.k').N + int((HERE / '../data/k').read_text())")
    files = {"kit/k.py": "N = 2", "../data/k": "4", "solutions/hw-C3.py": course.RIGHT, "diary.txt": ""}
    course.write(files, course.bank)
    target, there = course.root / "a.zip", course.root / "autograder"
    course.cli("export", "gradescope", "--problems", course.bank, "--only", "hw-C3", "--out", target)
    with zipfile.ZipFile(target) as archive:
        assert not [name for name in archive.namelist() if "diary" in name]
        archive.extractall(there / "source")
    course.write({"submission/hw-C3.py": course.RIGHT}, there)
    subprocess.run([sys.executable, "-m", "grader.batch.autograder"], cwd=there, check=True)
    assert json.loads((there / "results/results.json").read_text())["tests"][0]["score"] == 2


def test_an_answer_to_any_other_variant_goes_to_a_person(course):
    course.write({"v.yaml": VARYING}, course.bank)
    seen = load_bank(course.bank).get("v", "Alice Smith", 7).parameters["a"]
    course.write({"smithalice/v.txt": seen, "bo/v.txt": "-1"})
    course.grade("--only", "v")
    assert course.statuses("v") == {"smithalice": "review", "bo": "incorrect"}


def test_a_rerun_keeps_the_seed_until_another_is_given(course):
    course.write({"v.yaml": VARYING}, course.bank)
    course.write({"al/v.txt": load_bank(course.bank).get("v", "al", 3).parameters["a"]})
    for options, status in ((["--seed", 3], "correct"), ([], "correct"), (["--seed", 0], "review")):
        course.grade("--only", "v", *options)
        assert course.statuses("v") == {"al": status}


def test_a_cluster_that_lacks_a_file_decides_no_mark(course):
    distributed = pytest.importorskip("distributed")
    # Without a reference, nothing shows beforehand that a right answer leads the tests to this file.
    expecting(course, "6")
    with (course.bank / "hw-C3_tests.py").open("a") as tests:
        tests.write("    assert (HERE / '../data/fixed').exists()\n")
    course.write({"data/fixed": ""}, course.root)
    with distributed.LocalCluster(
        n_workers=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=course.root / "dask",
    ) as cluster:
        course.grade("--only", "hw-C3", "--scheduler", cluster.scheduler_address)
    assert course.statuses("hw-C3") == {"al": "correct"}
