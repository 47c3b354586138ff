"""Has pytest collect and run a test file, in this process, and gives back each failure as it was raised.

pytest never words a failure here: its reports hold inputs and expected values, and are slow to make. Setting
pytest up costs more than grading an answer, so one configuration serves them all, each in a session of its own.
"""

import inspect
import os
import sys
import unittest
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import pytest

from grader.kinds.code.cases import (
    RETURNS_A_VALUE,
    CollectedTest,
    Fixtures,
    FormattedMessage,
    MisusedTest,
    SuiteCase,
    is_fixture,
)
from grader.sandbox.host.session import Session

# These report, debug, or keep things from one run to the next.
_UNUSED_PLUGINS = """
    assertion cacheprovider debugging doctest faulthandler junitxml legacypath pastebin setuponly setupplan
    stepwise terminal threadexception tmpdir unraisableexception
"""
_ARGUMENTS = [
    *(f"-pno:{name}" for name in _UNUSED_PLUGINS.split()),
    "--disable-plugin-autoload",
    "--noconftest",  # they are loaded afresh for each answer, and handed over as plugins
    "--capture=no",
    f"--config-file={os.devnull}",
    f"--rootdir={os.path.abspath(os.sep)}",
    "-Werror::pytest.PytestReturnNotNoneWarning",
]


# The options that the unused plugins would have added, and that the rest still read.
_MISSING_OPTIONS = {"verbose": 0, "assertmode": "plain", "usepdb": False, "trace": False}
_NO_PARAMETERS = inspect.Signature()


@cache
def _configuration() -> tuple[pytest.Config, ModuleType]:
    """With pytest's own fixtures gathered into one plugin: a search for them would be half of each session."""
    config = pytest.Config.fromdictargs(_MISSING_OPTIONS, list(_ARGUMENTS))
    config.hook.pytest_configure.call_historic(kwargs={"config": config})
    gathered = ModuleType("pytests_fixtures")
    for plugin in config.pluginmanager.get_plugins():
        if isinstance(plugin, ModuleType):
            vars(gathered).update({name: value for name, value in vars(plugin).items() if is_fixture(value)})
    for fixture in filter(is_fixture, vars(gathered).values()):
        _keep_signature(fixture.__wrapped__)
    return config, gathered


def _keep_signature(function: Callable[..., Any]) -> None:
    """Each session asks for that of every fixture, and working it out is slow."""
    vars(function)["__signature__"] = inspect.signature(function)


@contextmanager
def pytest_session(
    conftests: Sequence[ModuleType], fixtures: Fixtures, new_folder: Callable[[], Path], sandbox: Session
) -> Iterator["PytestRun"]:
    config, pytests_fixtures = _configuration()
    plugins = config.pluginmanager
    before = plugins.get_plugins()
    try:
        run = PytestRun(pytest.Session.from_config(config), sandbox)
        plugins.register(run)
        # pluggy would give this session the fixtures of every plugin that there has ever been, earlier
        # answers' among them. It has no public way to forget them.
        config.hook.pytest_plugin_registered._call_history = []
        # Ours come last and so win, since a conftest's own `solution` would not be the student's.
        for plugin in (pytests_fixtures, *conftests, _grader_fixtures(fixtures, new_folder)):
            plugins.register(plugin, name=f"grader-{id(plugin)}")
        config.hook.pytest_sessionstart(session=run.session)
        try:
            yield run
        finally:
            run.tear_down()
    finally:
        added = plugins.get_plugins() - before
        if any(map(_may_configure, added)):
            _configuration.cache_clear()
            config.hook.pytest_unconfigure(config=config)
            config._ensure_unconfigure()  # which closes the files that it holds open
        else:
            for plugin in added:
                plugins.unregister(plugin)


def _may_configure(plugin: object) -> bool:
    """Whether it is a module with hooks, which may have changed the configuration for good."""
    return isinstance(plugin, ModuleType) and any(name.startswith("pytest_") for name in vars(plugin))


def _grader_fixtures(fixtures: Fixtures, new_folder: Callable[[], Path]) -> ModuleType:
    """A plugin with the grader's fixtures, and with temporary folders that the answer can reach too."""

    def legacy_folder() -> Any:
        import py  # type: ignore[import-untyped]

        return py.path.local(new_folder())

    factory = SimpleNamespace(mktemp=lambda basename, numbered=True: new_folder())
    plugin = ModuleType("grader_fixtures")
    for name in fixtures.values:
        setattr(plugin, name, _fixture(name, partial(fixtures.take, name), lasting=True))
    vars(plugin).update(
        tmp_path=_fixture("tmp_path", new_folder, lasting=False),
        tmpdir=_fixture("tmpdir", legacy_folder, lasting=False),
        tmp_path_factory=_fixture("tmp_path_factory", lambda: factory, lasting=True),
    )
    return plugin


def _fixture(name: str, make: Callable[[], Any], lasting: bool) -> object:
    """A lasting one can be used by fixtures of any scope."""

    def fixture() -> Any:
        return make()

    vars(fixture)["__signature__"] = _NO_PARAMETERS  # as in `_keep_signature`
    return pytest.fixture(fixture, name=name, scope="session" if lasting else "function")


class _LoadedModule(pytest.Module):
    """A test file that is loaded already, with its asserts as they were written."""

    loaded: ModuleType

    def _getobj(self) -> ModuleType:
        return self.loaded


class PytestRun:
    """One answer's session. It is also the plugin that hears how each test ends."""

    def __init__(self, session: pytest.Session, sandbox: Session) -> None:
        self.session = session
        self.shares_results = False  # whether a fixture that outlasts one case has used the answer
        self._sandbox = sandbox
        self._items: dict[Callable[[], None], pytest.Item] = {}  # by what runs each
        self._following: dict[pytest.Item, pytest.Item] = {}
        self._failures: list[BaseException] = []
        self._skips: list[BaseException] = []

    def collect(self, module: ModuleType) -> list[CollectedTest]:
        """Raises whatever pytest does for a file that it cannot collect.

        pytest is not shown what the module took from the answer, which could claim to be a test or a fixture.
        """
        config = self.session.config
        config.pluginmanager.consider_module(module)
        node = _LoadedModule.from_parent(self.session, path=Path(os.path.abspath(module.__file__ or "")))
        hidden = set(map(id, self._sandbox.objects.stand_ins.values()))
        node.loaded = ModuleType(module.__name__)
        vars(node.loaded).update(
            {name: value for name, value in vars(module).items() if id(value) not in hidden}
        )
        items = list(_items(node))
        node.obj = module
        config.hook.pytest_collection_modifyitems(session=self.session, config=config, items=items)
        self.session.items = list(items)
        tests: dict[str, CollectedTest] = {}
        for item in items:
            classes = [parent.name for parent in item.listchain() if isinstance(parent, pytest.Class)]
            key = "::".join([*classes, item.originalname])
            parameters = item.callspec.params if hasattr(item, "callspec") else {}
            test = tests.setdefault(key, CollectedTest(key, item.function, []))
            case = SuiteCase(parameters, partial(self._run, item))
            test.cases.append(case)
            self._items[case.run] = item
        return list(tests.values())

    def plan(self, cases: Sequence[SuiteCase]) -> None:
        """Say in what order the cases will run, so that fixtures which they share are kept between them."""
        self._following = dict(pairwise(self._items[case.run] for case in cases))

    def tear_down(self) -> None:
        """End all fixtures. The next case, whichever it is, sets up its own."""
        # Something is left only after a failure, and then the answer's process may be gone.
        with suppress(BaseException):
            self.session._setupstate.teardown_exact(None)

    def _run(self, item: pytest.Function) -> None:
        self._failures, self._skips = [], []
        if isinstance(item.instance, unittest.TestCase):
            _keep_authors_messages(item.instance)
        vars(item)["location"] = str(item.path), None, item.name  # its line is slow to find, and never shown
        item.ihook.pytest_runtest_protocol(item=item, nextitem=self._following.get(item))
        for name in ("last_type", "last_value", "last_traceback", "last_exc"):  # kept for a debugger
            vars(sys).pop(name, None)
        if endings := self._failures + self._skips:
            raise endings[0]

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, request: pytest.FixtureRequest) -> Generator[None, object, object]:
        before = self._sandbox.requests
        try:
            return (yield)
        finally:
            if request.scope != "function" and self._sandbox.requests > before:
                self.shares_results = True

    @pytest.hookimpl(specname="pytest_runtest_makereport")
    def pytest_wordless_report(self, item: pytest.Item, call: pytest.CallInfo[None]) -> pytest.TestReport:
        outcome: Any = "passed"
        if call.excinfo:
            outcome = "skipped" if call.excinfo.errisinstance(pytest.skip.Exception) else "failed"
        when: Any = call.when
        return pytest.TestReport(item.nodeid, ("", None, ""), {}, outcome, longrepr=None, when=when)

    @pytest.hookimpl(specname="pytest_runtest_makereport", wrapper=True, tryfirst=True)
    def pytest_note_ending(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """Called for the set-up, the test, each subtest and the tear-down, once `xfail` has had its say."""
        report = yield
        error = call.excinfo.value if call.excinfo else None
        if report.failed:
            self._failures.append(_failure(error))
        elif hasattr(report, "wasxfail") and not isinstance(error, pytest.xfail.Exception):
            self._skips.append(pytest.xfail.Exception())
        elif error:
            self._skips.append(error)
        return report


def _items(node: pytest.Collector) -> Iterator[pytest.Function]:
    for child in node.collect():
        if isinstance(child, pytest.Collector):
            yield from _items(child)
        elif isinstance(child, pytest.Function):
            yield child


def _failure(error: BaseException | None) -> BaseException:
    """What pytest itself has against a test is put in our words."""
    match error:
        case None:  # it passed, under a strict `xfail`
            return AssertionError()
        case pytest.fail.Exception(msg="Unexpected success"):
            return AssertionError()
        case pytest.FixtureLookupError():
            return MisusedTest(f"there is no fixture `{error.argname}`")
        case pytest.PytestReturnNotNoneWarning():
            return MisusedTest(RETURNS_A_VALUE)
    return error


def _keep_authors_messages(instance: Any) -> None:
    """unittest joins the author's message to its own, which holds the values compared."""
    join = instance._formatMessage

    def remembering(own: object, standard: str) -> str:
        message = FormattedMessage(join(own, standard))
        message.authors_part = str(own or "")
        return message

    instance._formatMessage = remembering
