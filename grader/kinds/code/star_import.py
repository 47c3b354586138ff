"""What `from answer import *` gives a test file.

Left alone, it would let an answer replace the tests' own `abs` or `unittest`, and add tests that it passes.
"""

import ast
import builtins
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from grader.errors import Unreadable
from grader.kinds.code import Code
from grader.kinds.code.cases import PYTESTS_NAMES


class _Names(NamedTuple):
    starred: set[str]  # modules that the file takes everything from
    imported: set[str]  # by name, from anywhere
    defined: set[str]  # at its top level
    read: set[str]


def imports_everything(source: bytes, module: str) -> bool:
    return b"*" in source and module in _names(source).starred


def safe_to_import(offered: Iterable[str], source: bytes, problem: Code) -> list[str]:
    """Those of the answer's names that this test file may take.

    Raises Unreadable if it cannot be told whether a built-in name in the tests means Python's or the answer's.
    """
    tests = _names(source)
    asked_for = {problem.function}
    if problem.reference_file:
        asked_for |= _names(problem.reference_file.read_bytes()).defined
    safe = []
    for name in offered:
        if name in asked_for:
            safe.append(name)
        elif name in vars(builtins):
            if name in tests.read and not problem.reference_file:
                raise Unreadable(
                    f"Your code redefines {name}, which the tests use, so a person must mark it."
                )
        elif name not in tests.imported | tests.defined and not name.startswith(
            ("_", "test", *PYTESTS_NAMES)
        ):
            safe.append(name)
    return safe


@lru_cache(maxsize=64)
def _names(source: bytes) -> _Names:
    tree = ast.parse(source)
    names = _Names(set(), set(), set(), set())
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(module=str(module), names=[ast.alias(name="*")]):
                names.starred.add(module)
            case ast.alias(name=name, asname=other_name):
                names.imported.add(other_name or name.partition(".")[0])
            case ast.Name(id=name, ctx=ast.Load()):
                names.read.add(name)
    for statement in tree.body:
        match statement:
            case (
                ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)])
            ):
                names.defined.add(name)
    return names
