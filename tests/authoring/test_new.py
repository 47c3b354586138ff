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
