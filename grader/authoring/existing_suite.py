"""The files of a code problem made from a test file and a solution that exist already."""

import ast
import sys
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

import yaml

from grader.errors import GraderError


class ExistingSuite(NamedTuple):
    tests: Path
    solution: Path


def suite_files(suite: ExistingSuite, id: str, home: Path, solutions: Path) -> dict[Path, bytes]:
    """The spec first, then unchanged copies of the tests, their helpers and the solution.

    Raises GraderError if a file is not Python, or if it is unclear by what name the tests import the answer.
    """
    if suite.tests.samefile(suite.solution):
        raise GraderError("The tests and the solution must be two files.")
    module = _module_under_test(suite)
    folder = suite.tests.parent
    conftest = list(folder.glob("conftest.py"))
    for_tests = _with_helpers([suite.tests, *conftest], folder, module)
    for_answer = {  # a solution kept elsewhere is still run beside the tests, and imports from there too
        file.relative_to(place): file
        for place in (folder, suite.solution.parent)
        for file in _with_helpers([suite.solution], place, module)[1:]
    }
    # A conftest or a helper would act on the tests of every problem in its folder.
    tests_home = home / f"{id}_tests" if len(for_tests) > 1 else home
    tests = tests_home / suite.tests.name if len(for_tests) > 1 else home / f"{id}_tests.py"
    spec = {"id": id, "kind": "code", "title": id, "prompt": _prompt(suite.solution, module)}
    optional = {
        "module": module,
        "tests": tests.relative_to(home).as_posix(),
        "files": [path.as_posix() for path in for_answer],
    }
    text = yaml.safe_dump(spec | {key: value for key, value in optional.items() if value}, sort_keys=False)
    copies = {tests: suite.tests, solutions / f"{id}.py": suite.solution}
    copies |= {tests_home / file.relative_to(folder): file for file in for_tests[1:]}
    copies |= {home / path: file for path, file in for_answer.items()}
    return {home / f"{id}.yaml": text.encode()} | {to: file.read_bytes() for to, file in copies.items()}


def _parsed(file: Path) -> ast.Module:
    try:
        return ast.parse(file.read_bytes())
    except (SyntaxError, ValueError) as error:
        raise GraderError(f"{file} is not Python that can be read: {error}.") from error


def _imports(file: Path) -> list[str]:
    """The outermost name of each module that the file imports."""
    names = []
    for node in ast.walk(_parsed(file)):
        match node:
            case ast.Import(names=aliases):
                names += [alias.name for alias in aliases]
            case ast.ImportFrom(module=str(name), level=0):
                names.append(name)
    return list(dict.fromkeys(name.partition(".")[0] for name in names))


def _module_under_test(suite: ExistingSuite) -> str:
    """Empty for tests that take the `solution` fixture."""
    imported = _imports(suite.tests)
    # Beside the solution `example.py`, the tests `two_fer_test.py` may import a starter `two_fer.py`.
    named_after = suite.tests.stem.removeprefix("test_").removesuffix("_test").removesuffix("_tests")
    for name in (suite.solution.stem, named_after):
        if name in imported:
            return name
    arguments = {node.arg for node in ast.walk(_parsed(suite.tests)) if isinstance(node, ast.arg)}
    if arguments & {"solution", "submission"}:
        return ""
    places = [str(suite.tests.parent), *sys.path]
    not_pythons = [name for name in imported if name not in sys.stdlib_module_names]
    unknown = [name for name in not_pythons if not PathFinder.find_spec(name, places)]
    if len(unknown) != 1:
        raise GraderError(
            f"{suite.tests} does not import {suite.solution.stem}. "
            "Give the solution's file the name that the tests import. Nothing was written."
        )
    return unknown[0]


def _with_helpers(files: list[Path], folder: Path, module: str) -> list[Path]:
    """These files, then all the modules and packages in this folder that they import, directly or not."""
    found = list(files)
    for file in found:  # which grows as it goes
        for name in _imports(file):
            if name == module:
                continue
            helpers = [*folder.glob(f"{name}.py"), *sorted(folder.glob(f"{name}/**/*.py"))]
            found += [helper for helper in helpers if helper not in found]
    return found


def _prompt(solution: Path, module: str) -> str:
    defined = [node for node in _parsed(solution).body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    names = ", ".join(f"`{node.name}`" for node in defined if not node.name.startswith("_"))
    file = f"`{module}.py`" if module else "a Python file"
    return f"Write {file}, which defines {names}." if names else f"Write {file}."
