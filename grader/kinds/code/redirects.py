"""Sends into the sandbox what a test written for plain pytest does to the answer, other than calling it.

Such a test runs or reads the answer's file, imports it to see what it prints, or asks pyplot for the figure that it
drew. Here there is no such file or figure, and the author's own would be marked in the student's place.
"""

import os
import re
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache, partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from grader.errors import SpecError
from grader.kinds.code.attempt import Attempt
from grader.kinds.code.clean_slate import is_authors, lines_of
from grader.kinds.code.unreachable import FIGURE_FUNCTIONS, draws, first_unreachable
from grader.sandbox import libraries
from grader.sandbox.host.classes import is_subclass
from grader.sandbox.host.student_errors import failure_of

_Redirect = Callable[[Attempt, ModuleType, ExitStack], None]

_OF_ITS_FILE = r"\b(runpy|subprocess|os\.system|__file__)\b|\.py\b"
_IMPORTS_LATE = r"(?m)\b(importlib|__import__)\b|(^[ \t]+|: *)(import|from) {module}\b"
_CALLS_INTO_IT = r"\bfrom {module} import\b|\b{module}\.\w+\(|\bimport {module} as\b|\bsolution\b"
_FILE_NAME = r"""['"]([\w./ -]+\.[A-Za-z]\w*)['"]"""


@lru_cache(maxsize=64)
def _needed(source: bytes, module: str) -> list[_Redirect]:
    """Going by the text of the tests. A wrong guess costs only time."""
    lines = lines_of(source)
    text = "".join(lines)
    needed: list[_Redirect] = []
    if "issubclass" in text:
        needed.append(lambda _, tests, __: vars(tests).update(issubclass=is_subclass))
    if "pyplot" in text and libraries.imports(text, "matplotlib") and not draws(lines):
        needed.append(_redirect_figures)
    if "__file__" in text:
        needed.append(_redirect_supplied_files)
    if module and re.search(_OF_ITS_FILE, text):
        needed.append(_redirect_answers_file)
    if module and re.search(_IMPORTS_LATE.format(module=re.escape(module)), text):
        only_imports = not re.search(_CALLS_INTO_IT.format(module=re.escape(module)), text)
        needed.append(partial(_redirect_imports, only_imports))
    if names := {name for name in re.findall(_FILE_NAME, text) if not name.endswith(".py")}:
        needed.append(partial(_move_to_the_data, names))
    return needed


def redirect(attempt: Attempt, tests: ModuleType, source: bytes, stack: ExitStack) -> None:
    """Call this before a file of tests runs. Raises SpecError if it asks what nothing here can answer."""
    if unreachable := first_unreachable(lines_of(source)):
        line, name = unreachable
        raise SpecError(f"{tests.__file__}:{line}: `{name}` cannot reach into the sandbox.")
    for apply in _needed(source, attempt.problem.module):
        apply(attempt, tests, stack)


def _redirect_figures(attempt: Attempt, tests: ModuleType, stack: ExitStack) -> None:
    pyplot = import_module("matplotlib.pyplot")
    for name in FIGURE_FUNCTIONS:
        _replace(pyplot, name, partial(_in_the_sandbox, attempt, pyplot, name), stack)


def _redirect_supplied_files(attempt: Attempt, tests: ModuleType, stack: ExitStack) -> None:
    if files := attempt.problem.supplied_files:
        attempt.session.converted(type(None), "read copies", list(files))
        attempt.session.paths.supplied = set(map(os.path.abspath, files.values()))


def _redirect_answers_file(attempt: Attempt, tests: ModuleType, stack: ExitStack) -> None:
    from grader.kinds.code import answer_file

    answer_file.redirect(attempt, tests, stack)


def _redirect_imports(only_imports: bool, attempt: Attempt, tests: ModuleType, stack: ExitStack) -> None:
    """A script, which printed or waited for input as it loaded, must do so again where the test can see it."""
    session = attempt.session
    is_script = not attempt.problem.function and bool(session.loaded.output or session.loaded.skipped)
    is_first = only_imports and is_script and not session.module_used and "." not in session.module
    if is_first:
        sys.modules.pop(session.module, None)
    importer = _Importer(attempt, is_first)
    sys.meta_path.insert(0, importer)
    stack.callback(sys.meta_path.remove, importer)


def _move_to_the_data(names: set[str], attempt: Attempt, tests: ModuleType, stack: ExitStack) -> None:
    """Plain pytest was run from the problem's folder if the tests name a file that is there and not here."""
    if os.path.basename(tests.__file__ or "") == "conftest.py":  # the tests' own file has yet to be found
        return
    for folder in (attempt.problem.origin.file.parent, attempt.problem.tests_file.parent):
        if any((folder / name).is_file() and not os.path.exists(name) for name in names):
            os.chdir(folder)
            return


class _Importer:
    """For `sys.meta_path`. Each import or reload of the answer runs its top level again."""

    def __init__(self, attempt: Attempt, is_first: bool) -> None:
        self.session = attempt.session
        self.is_first = is_first

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name == self.session.module else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return self.session.objects.solution

    def exec_module(self, module: ModuleType) -> None:
        is_first, self.is_first = self.is_first, False
        module.__changed__.update(self.session.loaded.functions)
        try:
            self.session.request("import again", module, self.session.cells, self.session.program.notebook)
        except (Exception, SystemExit) as error:
            if not (is_first and failure_of(error)):  # as on any first import, what fails is left out
                raise


def _replace(module: ModuleType, name: str, replacement: Callable[..., Any], stack: ExitStack) -> None:
    """For the author's code. Libraries still get the original."""
    original = getattr(module, name)

    def chosen(*args: Any, **kwargs: Any) -> Any:
        caller = sys._getframe(1)
        return (replacement if is_authors(caller.f_code.co_filename) else original)(*args, **kwargs)

    stack.callback(setattr, module, name, original)
    setattr(module, name, chosen)


def _in_the_sandbox(attempt: Attempt, module: ModuleType, name: str, /, *args: Any, **kwargs: Any) -> Any:
    return attempt.session.request("getattr", module, name)(*args, **kwargs)
