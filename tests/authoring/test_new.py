import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from grader import GraderError, load_bank
from grader.authoring.json_schema import json_schema
from grader.authoring.scaffold import scaffold
from grader.authoring.validation import validate
from grader.kinds import KINDS


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_problem_works_and_fits_the_schema_it_points_at(kind, tmp_path):
    spec = scaffold(kind, Path("week1/p"), tmp_path / "problems")[0]
    pointer = spec.read_text().splitlines()[0].partition("$schema=")[2]
    jsonschema.validate(yaml.safe_load(spec.read_text()), json.loads((spec.parent / pointer).read_text()))
    bank = load_bank(tmp_path)
    assert bank["p"].kind == kind and bank.reference(bank["p"])
    if kind != "text":  # the language model has its own tests
        assert validate(bank, bank["p"]).findings == []


def test_new_then_grade(cli):
    assert cli("new", "Numeric", "speed").returncode == 0
    assert cli("speed", "solutions/speed.txt").returncode == 0


@pytest.mark.parametrize("there", ["problems/a/P.yaml", "problems/p_tests.py", "solutions/p.ipynb"])
def test_nothing_is_overwritten_or_half_written(there, write, tmp_path):
    write({there: "mine"})
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    with pytest.raises(GraderError, match="Nothing was written"):
        scaffold("code", Path("p"), tmp_path / "problems")
    assert {file: file.read_bytes() for file in tmp_path.rglob("*.*")} == before


@pytest.mark.parametrize("id", ["../up", "/root", "two words", "list", "p.yaml", ""])
def test_an_id_that_cannot_work_is_refused(id, cli, tmp_path):
    assert cli("new", "choice", id).returncode == 2
    assert not (tmp_path / "problems").exists()


def test_the_schema_takes_every_builtin_spec_and_refuses_slips(bank, cli):
    assert json.loads(cli("schema").stdout) == json_schema()
    jsonschema.Draft7Validator.check_schema(json_schema())
    validator = jsonschema.Draft7Validator(json_schema())
    for file in bank.files:
        validator.validate(yaml.safe_load(Path(file).read_bytes()))
    spec = {"id": "p", "kind": "numeric", "title": "T", "prompt": "P", "answer": 1}
    slips = [{"anwser": 1}, {"kind": "number"}, {"points": 0}, {"order": "sorted"}, {"kind": "choice"}]
    assert validator.is_valid(spec) and not any(validator.is_valid(spec | slip) for slip in slips)


def run_pytest(folder, *args):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *args]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_plain_pytest_runs_hidden_tests_on_the_reference_or_an_answer(write, tmp_path):
    scaffold("code", Path("week1/my-mean"), tmp_path / "problems")
    write({"mine.py": "def mean(values):\n    return sum(values) // len(values)"})
    assert "2 passed" in run_pytest(tmp_path).stdout
    printed = run_pytest(tmp_path, "problems/week1/my-mean_tests.py", "--grade-answer", "mine.py").stdout
    assert "1 failed, 1 passed" in printed and "Obtained: -2" in printed


def test_the_plugin_is_inert_in_another_project(write, tmp_path):
    test = """
    import sys
    import pytest

    def test_inert(request):
        assert "grader.authoring.pytest_plugin" in sys.modules
        assert not {"grader.bank", "numpy", "yaml", "msgspec"} & set(sys.modules)
        with pytest.raises(pytest.FixtureLookupError):
            request.getfixturevalue("solution")
    """
    write(
        {"test_other.py": test, "other_tests.py": "def test_never(): 1 / 0", "ci.yml": "run: test_other.py"}
    )
    assert "1 passed in" in run_pytest(tmp_path).stdout


EXISTING = {
    "old/sums_test.py": """
        import unittest
        from cases import SECRET
        from sums import double

        class T(unittest.TestCase):
            def test_small(self):
                self.assertEqual(double(2), 4)
            def test_secret(self):
                self.assertEqual(double(SECRET), 2 * SECRET)
    """,
    "old/cases.py": "SECRET = 987654",
    "old/sums.py": "def double(x):\n    pass",
    "old/key/example.py": "from tools import TWO\ndef double(x):\n    return TWO * x",
    "old/key/tools.py": "TWO = 2",
}
FROM_EXISTING = ["new", "code", "p", "--tests", "old/sums_test.py", "--solution", "old/key/example.py"]


def test_a_problem_made_from_an_existing_suite_works(write, cli, tmp_path):
    write(EXISTING)
    assert cli(*FROM_EXISTING).returncode == 0
    copy = tmp_path / "problems/p_tests/sums_test.py"
    assert copy.read_bytes() == (tmp_path / "old/sums_test.py").read_bytes()
    checked = cli("validate", "--strict")
    assert checked.returncode == 0 and "mutants" in checked.stdout, checked.stdout
    assert cli("p", "old/sums.py", "--json").json["status"] == "incorrect"
    assert "2 passed" in run_pytest(tmp_path, "problems").stdout
    assert "2 failed" in run_pytest(tmp_path, "problems", "--grade-answer", "old/sums.py").stdout


def test_its_handout_has_the_visible_test_and_the_files_and_no_more(write, cli, tmp_path):
    write(EXISTING)
    cli(*FROM_EXISTING)
    with (tmp_path / "problems/p.yaml").open("a") as spec:
        spec.write("visible: [test_small]\n")
    assert cli("export", "student", "out").returncode == 0
    given = " ".join(file.read_text() for file in (tmp_path / "out").rglob("*.*"))
    assert "assertEqual(double(2), 4)" in given and "TWO = 2" in given
    assert not any(secret in given for secret in ("987654", "SECRET", "test_secret", "TWO * x"))
    for answer, status in {"old/sums.py": "incorrect", "old/key/example.py": "review"}.items():
        assert cli("p", answer, "--problems", "out/problems", "--json").json["status"] == status


@pytest.mark.parametrize("tests", ["import one, two", "def broken(:", "import os"])
def test_a_suite_that_cannot_be_understood_is_refused(write, cli, tmp_path, tests):
    write(EXISTING | {"old/sums_test.py": tests})
    done = cli(*FROM_EXISTING)
    assert done.returncode == 2 and "sums_test.py" in done.stderr
    assert not (tmp_path / "problems").exists()
