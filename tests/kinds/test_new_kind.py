"""The manual's example of a new kind, added to a copy of the package, works through every command."""

import json
import re
import shutil
from pathlib import Path

import grader

MANUAL = Path(__file__).parents[2] / "docs" / "architecture.md"


def add_the_kind(folder):
    package = folder / "grader"
    shutil.copytree(Path(grader.__file__).parent, package, ignore=shutil.ignore_patterns("builtin"))
    section = MANUAL.read_text("utf-8").partition("## Adding a kind")[2]
    (package / "kinds" / "word.py").write_text(re.search(r"(?s)```python\n(.*?)```", section)[1])
    table = package / "kinds" / "__init__.py"
    table.write_text(table.read_text().replace("KINDS = {", 'KINDS = {"word": "Word",'))


def test_a_kind_needs_its_module_and_one_line(cli, tmp_path):
    add_the_kind(tmp_path)  # `python -m grader` finds this copy first
    assert cli("new", "word", "capital").returncode == 0
    spec = tmp_path / "problems" / "capital.yaml"
    spec.write_text(spec.read_text().replace("Write the answer here.", "Oslo"))
    (tmp_path / "class" / "al").mkdir(parents=True)
    (tmp_path / "class" / "al" / "answers.yaml").write_text("capital: oslo\n")

    assert cli("validate", "--strict").returncode == 0
    assert "word" in json.loads(cli("schema").stdout)["definitions"]
    assert "capital" in cli("list").stdout
    assert "Write the prompt here." in cli("show", "capital").stdout
    assert cli("capital", "Bergen", "--json").json["status"] == "incorrect"
    assert "That is the word." in cli("practice", "capital", stdin="OSLO\n").stdout

    assert cli("batch", "class", "--out", "results").returncode == 0
    assert json.loads((tmp_path / "results" / "results.jsonl").read_text())["status"] == "correct"

    assert cli("export", "student", "handout").returncode == 0
    assert "Oslo" not in (tmp_path / "handout" / "problems" / "capital.yaml").read_text()
    assert cli("capital", "Oslo", "--problems", "handout/problems", "--json").json["status"] == "review"
