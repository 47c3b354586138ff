"""An existing suite, with its conftest and its files, goes wherever a class is graded."""

import json
import subprocess
import sys
import zipfile

FILES = {
    "problems/conftest.py": "import pytest\n@pytest.fixture\ndef wanted(): return 6",
    "problems/week/p.yaml": """
        kind: code
        module: sums
        tests: test_sums.py
        files: [data]
    """,
    "problems/week/data/numbers.txt": "1 2 3",
    "problems/week/test_sums.py": "from sums import total\ndef test_it(wanted): assert total() == wanted",
    "class/ann/p.py": "def total(): return sum(map(int, open('data/numbers.txt').read().split()))",
    "class/bob/p.py": "def total(): return 7",
}


def statuses(cli, tmp_path):
    assert cli("batch", "class", "--out", "out").returncode == 0
    results = map(json.loads, (tmp_path / "out/results.jsonl").read_text().splitlines())
    return [result["status"] for result in results]


def test_editing_a_conftest_or_a_supplied_file_regrades_the_class(write, cli, tmp_path):
    write(FILES)
    assert statuses(cli, tmp_path) == ["correct", "incorrect"]
    write({"problems/conftest.py": FILES["problems/conftest.py"].replace("6", "7")})
    assert statuses(cli, tmp_path) == ["incorrect", "correct"]
    write({"problems/week/data/numbers.txt": "3 4"})
    assert statuses(cli, tmp_path) == ["correct", "correct"]


def test_the_gradescope_archive_holds_them(write, cli, tmp_path):
    write(FILES)
    assert cli("export", "gradescope", "--out", "autograder.zip").returncode == 0
    names = zipfile.ZipFile(tmp_path / "autograder.zip").namelist()
    for needed in ("conftest.py", "week/test_sums.py", "week/data/numbers.txt"):
        assert any(name.endswith(f"problems/{needed}") for name in names), names


def test_a_suite_without_numpy_does_not_wait_for_it(write, tmp_path):
    write(FILES)
    program = """
import sys, pathlib, grader
result = grader.grade(grader.load_bank("problems")["p"], pathlib.Path("class/ann/p.py"))
print(result.status, "numpy" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "correct False\n", done.stderr


def test_the_question_names_the_files_that_an_answer_can_use(write, cli):
    write(FILES)
    assert "It is run beside data." in cli("show", "p").stdout
