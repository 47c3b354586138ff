"""What a test file comes to, whoever collects it: tests, each with the cases that can be run."""

from collections.abc import Callable
from typing import Any, NamedTuple

# The beginnings of all the names in a module to which pytest gives a meaning, other than `test`.
PYTESTS_NAMES = ("Test", "pytest_", "pytestmark", "setup", "setUp", "teardown", "tearDown", "__test__")
RETURNS_A_VALUE = "a test returns a value, which nothing looks at. Use `assert`"


class SuiteCase(NamedTuple):
    """A test with one set of parameters."""

    parameters: dict[str, Any]
    run: Callable[[], None]  # raises what made it fail or skip


class CollectedTest(NamedTuple):
    key: str  # as pytest names it within the file, without parameters: `TestStack::test_pop`
    function: Callable[..., Any]
    cases: list[SuiteCase]

    @property
    def function_name(self) -> str:
        return self.key.rpartition("::")[2]


class MisusedTest(Exception):
    """A test that cannot judge anything as it is written. The text is ours, and safe to show."""


class FormattedMessage(str):
    """The text of one of unittest's failures, which remembers the part that the author wrote."""

    authors_part: str


def is_fixture(value: object) -> bool:
    """Whether `pytest.fixture` made it. This does not import pytest."""
    return type(value).__name__ == "FixtureFunctionDefinition"


class Fixtures:
    """The grader's own fixtures, which note whether any test took one."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values
        self.taken = False

    def take(self, name: str) -> Any:
        self.taken = True
        return self.values[name]
