"""Lets plain pytest run a problem's hidden tests: `pytest problems [--grade-answer FILE]`.

pytest loads this in every project. So it defines no fixture, and imports nothing more, until it meets a test
file that a code spec names.
"""

import re
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

import pytest

_MAX_SPEC = 1_000_000  # characters that are read of any project's YAML file
_SPECS = pytest.StashKey[dict[Path, dict[Path, str]]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("eigengrade")
    group.addoption("--grade-answer", metavar="FILE", help="Test this answer in place of the reference.")
    group.addoption("--grade-trust", action="store_true", help="Run it even where it cannot be confined.")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Module | None:
    """Finds `<id>_tests.py`, which is not among the names that pytest looks for."""
    if not file_path.name.endswith("_tests.py") or parent.session.isinitpath(file_path):
        return None
    collected = any(fnmatch(file_path.name, pattern) for pattern in parent.config.getini("python_files"))
    return None if collected else pytest_pycollect_makemodule(file_path, parent)


def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> pytest.Module | None:
    known = parent.config.stash.setdefault(_SPECS, {})
    for folder in module_path.parents[:2]:
        if folder not in known:
            known[folder] = _code_specs(folder)
        for spec, text in known[folder].items():
            if module_path.name in text:
                from grader.authoring.pytest_module import collect

                if module := collect(spec, module_path, parent):
                    return module
    return None


def _code_specs(folder: Path) -> dict[Path, str]:
    texts = {}
    for file in folder.glob("*.y*ml"):
        with suppress(OSError), file.open(encoding="utf-8", errors="replace") as stream:
            texts[file] = stream.read(_MAX_SPEC)
    return {file: text for file, text in texts.items() if re.search(r"(?i)\bkind['\"]?: *['\"]?code\b", text)}
