"""A problem's test file, loaded afresh for one answer: which tests it has, their names and how they count."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from fnmatch import fnmatchcase
from functools import lru_cache, partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from grader import reads
from grader.kinds.code import clean_slate
from grader.kinds.code.attempt import Attempt
from grader.kinds.code.cases import CollectedTest, Fixtures
from grader.kinds.code.on_import import when_loaded
from grader.kinds.code.plain_tests import plain_tests
from grader.kinds.code.redirects import redirect
from grader.kinds.code.star_import import imports_everything, safe_to_import
from grader.testing import Marking

if TYPE_CHECKING:
    from grader.kinds.code.pytest_tests import PytestRun


class GradedTest(NamedTuple):
    name: str  # what a student is told. It never holds a parameter.
    marking: Marking
    collected: CollectedTest


class Suite:
    """Use one for each answer, within `isolation.isolated`, and close its `stack` afterwards."""

    def __init__(self, attempt: Attempt, stack: ExitStack) -> None:
        self.attempt = attempt
        self.problem = attempt.problem
        self.fixtures = Fixtures(attempt.fixtures)
        self.tests: list[GradedTest] = []  # in the file's order
        self._loaded_results = False  # whether the top level has used the answer
        self._stack = stack
        self._for_tempfile = ""
        self._pytest: PytestRun | None = None

    def load(self) -> None:
        """Raises SpecError, or whatever the test file, a conftest or pytest's collection does."""
        self.attempt.session.echo = True
        when_loaded("tempfile", self._redirect_tempfile, self._stack)
        if self.problem.module:
            self._stack.enter_context(answer_importable(self.attempt))
        conftests = [self._module(file) for file in self._conftest_files()]
        module = self._module(self.problem.tests_file)
        self._loaded_results = self.attempt.session.called
        collected = None if conftests else plain_tests(module, self.fixtures)
        if collected is None:
            from grader.kinds.code.pytest_tests import pytest_session

            session = pytest_session(conftests, self.fixtures, self._shared_folder, self.attempt.session)
            self._pytest = self._stack.enter_context(session)
            collected = self._pytest.collect(module)
        for test, name in zip(collected, _names(collected), strict=True):
            self.tests.append(GradedTest(name, self._marking(test), test))

    @property
    def shares_results(self) -> bool:
        """Whether a test can hold what the answer gave to the top level, or to a fixture of an earlier test."""
        return self._loaded_results or bool(self._pytest and self._pytest.shares_results)

    @property
    def has_used_answer(self) -> bool:
        return self.fixtures.taken or self.attempt.session.module_used or self.attempt.session.requests > 0

    def in_running_order(self, only: str = "") -> list[GradedTest]:
        """Visible tests go first: afterwards, the student's code could print what a hidden one gave it."""
        tests = [test for test in self.tests if only in ("", test.collected.key)]
        tests.sort(key=lambda test: not test.marking.visible)
        if self._pytest:
            self._pytest.plan([case for test in tests for case in test.collected.cases])
        return tests

    def drop_fixtures(self) -> None:
        """Call this before leaving out a case, and when the objects that fixtures hold may be gone."""
        if self._pytest:
            self._pytest.tear_down()

    def _shared_folder(self) -> Path:
        folder = self.attempt.shared_folder()
        clean_slate.ignore_folder(folder)
        return folder

    def _redirect_tempfile(self, tempfile: Any) -> None:
        self._stack.callback(setattr, tempfile, "gettempdir", tempfile.gettempdir)
        tempfile.gettempdir = partial(self._temporary_folder, tempfile.gettempdir)

    def _temporary_folder(self, usual: Callable[[], str]) -> str:
        """Where `tempfile` makes things: for the tests, within the answer's reach, and for anyone else as usual."""
        caller = sys._getframe(1)
        while caller.f_back and caller.f_globals.get("__name__") == "tempfile":
            caller = caller.f_back
        if not clean_slate.is_authors(caller.f_code.co_filename):
            return usual()
        if not os.path.isdir(self._for_tempfile):  # it goes with the answer's process
            self._for_tempfile = str(self._shared_folder())
        return self._for_tempfile

    def _conftest_files(self) -> list[Path]:
        """Adding one later is a change to the problem, so those that are absent are reported too."""
        folder = os.path.dirname(os.path.abspath(self.problem.tests_file))
        files = _conftest_places(folder, os.path.abspath(next(iter(self.problem.origin.private), folder)))
        for file in files:
            reads.report(file)
        return [Path(file) for file in files if os.path.isfile(file)]

    def _module(self, file: Path) -> ModuleType:
        """Named and placed as pytest would: within the package that its folder is, if it is one."""
        folder = root = os.path.dirname(os.path.abspath(file))
        packages: list[str] = []
        while os.path.basename(root).isidentifier() and os.path.isfile(os.path.join(root, "__init__.py")):
            root, name = os.path.split(root)
            packages.insert(0, name)
        sys.path += [root, folder] if packages else [folder]
        module = ModuleType(".".join([*packages, file.stem]))
        module.__file__ = os.path.join(folder, file.name)
        module.__package__ = ".".join(packages)
        self._stack.enter_context(_importable(module.__name__, module))
        source = file.read_bytes()
        code = clean_slate.authors_code(source, str(file))
        redirect(self.attempt, module, source, self._stack)
        if self.problem.module and imports_everything(source, self.problem.module):
            solution = self.attempt.fixtures["solution"]
            solution.__all__ = safe_to_import(solution.__all__, source, self.problem)
        exec(code, vars(module))
        return module

    def _marking(self, test: CollectedTest) -> Marking:
        attributes = getattr(test.function, "__dict__", {})
        weight = attributes.get("__weight__", 1.0)  # from gradescope-utils' `@weight`
        marking: Marking = attributes.get("marking") or Marking(float(weight))
        names = (test.key, test.function_name)
        if any(fnmatchcase(name, pattern) for pattern in self.problem.visible for name in names):
            return marking._replace(visible=True)
        return marking


@lru_cache(maxsize=256)
def _conftest_places(folder: str, bank: str) -> list[str]:
    """From the bank's folder down to this one."""
    above = [parent for parent in reversed(Path(folder).parents) if parent.is_relative_to(bank)]
    return [os.path.join(each, "conftest.py") for each in (*above, Path(folder))]


def answer_importable(attempt: Attempt) -> ExitStack:
    """Until this is closed, the problem's `module` is the answer, inside packages if its name has dots."""
    stack = ExitStack()
    name, module = attempt.problem.module, attempt.fixtures["solution"]
    stack.enter_context(_importable(name, module))
    while "." in name:
        name, _, inner = name.rpartition(".")
        package = ModuleType(name)
        package.__path__ = [str(attempt.problem.origin.file.parent.joinpath(*name.split(".")))]
        setattr(package, inner, module)
        module = package
        stack.enter_context(_importable(name, package))
    return stack


@contextmanager
def _importable(name: str, module: ModuleType) -> Iterator[None]:
    """While this is open, importing `name` gives this module, whatever file has that name."""
    before = sys.modules.get(name)
    sys.modules[name] = module
    try:
        yield
    finally:
        sys.modules.pop(name, None)
        if before is not None:
            sys.modules[name] = before


def _names(tests: list[CollectedTest]) -> list[str]:
    """Each test's docstring or its name in words, after its class where two would be alike."""
    titles = [_title(test) for test in tests]
    counts = Counter(titles)
    names = []
    for test, title in zip(tests, titles, strict=True):
        owner = test.key.rpartition("::")[0]
        names.append(f"{owner}: {title}" if owner and counts[title] > 1 else title)
    return names


def _title(test: CollectedTest) -> str:
    summary = (test.function.__doc__ or "").strip().partition("\n")[0]
    in_words = test.function_name.removeprefix("test").replace("_", " ").strip()
    return (summary or in_words).rstrip(".") or test.function_name
