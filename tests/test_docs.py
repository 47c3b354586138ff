"""What the manual shows is run: its ```sh blocks, its Python, its whole specs and its links.

A command that needs a server, a cluster or a download is shown indented or under another label, and is not run.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest

from grader import load_bank
from grader.authoring.validation import validate

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"(?ms)^```(\w*)\n(.*?)^```$")
NAMED_FILE = re.compile(r"# ([\w./-]+\.py)\n")


def blocks(page, language):
    return [text for label, text in FENCE.findall(page.read_text("utf-8")) if label == language]


def commands(page):
    """Benchmarks take minutes, so it is only checked that they are there."""
    return [block for block in blocks(page, "sh") if "benchmarks/" not in block]


def examples(page):
    return [block for block in blocks(page, "python") if not NAMED_FILE.match(block)]


def specs(page):
    whole = (block for block in blocks(page, "yaml") if re.search("(?m)^kind:", block))
    return {id[1]: block for block in whole if (id := re.search(r"(?m)^id: (\S+)", block))}


def pages_with(find):
    return pytest.mark.parametrize("page", list(filter(find, PAGES)), ids=lambda page: page.name)


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pages_with(commands)
def test_commands_succeed_in_the_order_shown(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    python = 'python() { "$PYTHON" "$@"; }; grade() { python -m grader "$@"; }; pytest() { python -m pytest "$@"; }'
    done = subprocess.run(
        ["sh", "-ec", "\n".join([python, *commands(page)])],
        cwd=tmp_path,
        env=os.environ | {"PYTHON": sys.executable},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pages_with(examples)
def test_python_examples_run(page, tmp_path):
    script = "\n".join(examples(page))
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, timeout=300)
    assert done.returncode == 0, done.stderr.decode()


@pages_with(specs)
def test_whole_specs_validate(page, tmp_path):
    named = {match[1]: block for block in blocks(page, "python") if (match := NAMED_FILE.match(block))}
    for name, text in ({f"{id}.yaml": spec for id, spec in specs(page).items()} | named).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    bank = load_bank(tmp_path)
    problems = list(bank)
    assert len(problems) == len(specs(page))
    # The language model is a large download, so text specs are only loaded. A page need not show a reference.
    findings = [
        f for problem in problems if not problem.needs_model for f in validate(bank, problem).findings
    ]
    assert [finding.text for finding in findings if "there is no reference" not in finding.text] == []


@pages_with(Path.exists)
def test_links_and_named_scripts_lead_somewhere(page):
    links = re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    broken = []
    for link in links:
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    scripts = re.findall(r"benchmarks/\w+\.py", page.read_text("utf-8"))
    assert broken + [script for script in scripts if not (ROOT / script).exists()] == []


def test_the_architecture_names_only_files_that_exist():
    table = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Where to look")[2]
    paths = re.findall(r"`([\w/]+(?:\.py|/))`", table.partition("`tests/`")[0])
    assert paths
    assert [path for path in paths if not (ROOT / "grader" / path).exists()] == []
