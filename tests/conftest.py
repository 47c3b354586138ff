import json
import os
import subprocess
import sys
import textwrap

import pytest

from grader import load_bank
from grader.bank import BUILTIN


@pytest.fixture(autouse=True)
def own_state(tmp_path, monkeypatch):
    """Keep tests away from the developer's bank, variant and progress."""
    for name in ("GRADE_PROBLEMS", "GRADE_STUDENT", "GRADE_SEED", "GITHUB_STEP_SUMMARY", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GRADE_HOME", str(tmp_path / ".grade-home"))


@pytest.fixture(scope="session")
def bank():
    return load_bank(BUILTIN)


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in an empty folder. With --json, `.json` is what it printed."""

    def run(*args, stdin="", env=None, cwd=tmp_path):
        done = subprocess.run(
            [sys.executable, "-m", "grader", *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=cwd,
            env=os.environ | (env or {}),
            timeout=300,
        )
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        done.json = json.loads(done.stdout) if "--json" in args and done.stdout else None
        return done

    return run


@pytest.fixture
def make_problem(tmp_path):
    """Writes tmp_path/problems/<id>.yaml from a kind and its own keys, and loads it."""

    def make(kind, keys, id="p"):
        folder = tmp_path / "problems"
        folder.mkdir(exist_ok=True)
        head = f"id: {id}\nkind: {kind}\ntitle: A title\nprompt: A prompt.\n"
        (folder / f"{id}.yaml").write_text(head + textwrap.dedent(keys), encoding="utf-8")
        return load_bank(folder)[id]

    return make


@pytest.fixture
def write(tmp_path):
    """Writes files under tmp_path. A spec gets its id, title and prompt after its own keys."""

    def write_files(files):
        for name, text in files.items():
            file = tmp_path / name
            file.parent.mkdir(parents=True, exist_ok=True)
            text = textwrap.dedent(text).lstrip("\n")
            if file.suffix == ".yaml":
                text += f"\nid: {file.stem}\ntitle: A title\n" + "prompt: A prompt.\n" * (
                    "\nprompt:" not in text
                )
            file.write_text(text, encoding="utf-8")

    return write_files
