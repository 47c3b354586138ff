"""Calls the tests of a file that needs nothing of pytest's, which saves a single answer a tenth of a second.

Such a file has only unmarked functions that take the grader's own fixtures. Every other file goes to pytest.
"""

import inspect
import sys
from functools import partial
from types import FunctionType, ModuleType

from grader.kinds.code.cases import (
    PYTESTS_NAMES,
    RETURNS_A_VALUE,
    CollectedTest,
    Fixtures,
    MisusedTest,
    SuiteCase,
    is_fixture,
)

_NEVER_CALLED = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def plain_tests(module: ModuleType, fixtures: Fixtures) -> list[CollectedTest] | None:
    """The module's tests, or None if it needs pytest."""
    tests = []
    for name, value in vars(module).items():
        if name.startswith(PYTESTS_NAMES):
            return None
        is_unusual = callable(value) and type(value) is not FunctionType
        if is_unusual and (is_fixture(value) or _is_test_case(value)):
            return None
        if not name.startswith("test"):
            continue
        arguments = _plain_arguments(value)
        if arguments is None or not set(arguments) <= fixtures.values.keys():
            return None
        tests.append(CollectedTest(name, value, [SuiteCase({}, partial(_call, value, arguments, fixtures))]))
    return tests


def _is_test_case(value: object) -> bool:
    unittest = sys.modules.get("unittest")
    return unittest is not None and isinstance(value, type) and unittest.TestCase in value.__mro__


def _plain_arguments(value: object) -> tuple[str, ...] | None:
    """The names of a plain function's parameters, or None for anything else."""
    if type(value) is not FunctionType:
        return None
    code = value.__code__
    decorated = vars(value).keys() - {"marking"}
    unusual_arguments = value.__defaults__ or code.co_kwonlyargcount or code.co_posonlyargcount
    if decorated or unusual_arguments or code.co_flags & _NEVER_CALLED:
        return None
    return code.co_varnames[: code.co_argcount]


def _call(function: FunctionType, arguments: tuple[str, ...], fixtures: Fixtures) -> None:
    if function(*map(fixtures.take, arguments)) is not None:
        raise MisusedTest(RETURNS_A_VALUE)
