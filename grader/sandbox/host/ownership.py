"""Tells what the tests and their helpers define from what Python, a library or the grader does."""

import os
import sys
from functools import lru_cache
from types import FunctionType, ModuleType

from grader.sandbox.isolation.paths import library_folders
from grader.sandbox.values import loaded_class

# The grader's one module whose frames stand between a test and what the test itself asked for.
PASSES_ON = "grader.kinds.code.answer_file"


@lru_cache(maxsize=1024)
def _is_installed(file: str, package: str) -> bool:
    return any(file.startswith(os.path.join(folder, package)) for folder in library_folders())


def is_library(module: object) -> bool:
    """Whether a module, by its name, is Python's, ours or an installed one, as opposed to the author's."""
    if not isinstance(module, str):
        return True
    package = module.partition(".")[0]
    if package in sys.stdlib_module_names or package == "grader":
        return True
    if type(loaded := sys.modules.get(package)) is not ModuleType:
        return False
    file = vars(loaded).get("__file__")
    if file is None:  # made by compiled code, unless it is a plain folder of modules
        return all(_is_installed(folder, package) for folder in vars(loaded).get("__path__", ()))
    return _is_installed(file, package)


def is_mock(value: object) -> bool:
    mock = loaded_class("unittest.mock", "NonCallableMock")
    return mock is not None and issubclass(type(value), mock)


def is_authors(value: object) -> bool:
    """A mock, or a function, class or object that the tests or their helpers define."""
    if type(value) is FunctionType:
        return not is_library(value.__globals__.get("__name__", ""))
    kind = value if issubclass(type(value), type) else type(value)
    return is_mock(value) or not is_library(kind.__module__)
