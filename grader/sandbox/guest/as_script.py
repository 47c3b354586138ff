"""Runs the student's file as `python answer.py` would, with variables and modules of its own."""

import io
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, ModuleType
from typing import Any

_EXIT_CODES = 256  # a process's exit status is one byte


@contextmanager
def fresh_main(file: str) -> Iterator[dict[str, Any]]:
    """The variables of a new `__main__`. The module under test, and those that it imported, are left alone."""
    home = os.path.dirname(file)
    own = {}
    if home in sys.path:  # only then are there any, and looking touches a page of memory for each module
        own = {name: module for name, module in sys.modules.items() if _lies_in(module, home + os.sep)}
    for name in own:
        del sys.modules[name]
    imported = sys.modules.get("__main__")
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = file
    try:
        yield vars(main)
    finally:
        sys.modules.update(own, __main__=imported or main)


def _lies_in(module: object, folder: str) -> bool:
    return type(module) is ModuleType and str(vars(module).get("__file__")).startswith(folder)


def count_failed_asserts(statements: list[CodeType], file: str) -> int:
    """Run every statement, whatever the earlier ones did."""
    failed = 0
    with fresh_main(file) as scope:
        for code in statements:
            try:
                exec(code, scope)
            except AssertionError:
                failed += 1
            except BaseException:
                continue
    return failed


def run_as(name: str, statements: list[CodeType], file: str) -> dict[str, Any]:
    """As `runpy` does: with the streams and arguments as they are. Gives the variables."""
    with fresh_main(file) as scope:
        scope["__name__"] = name
        for code in statements:
            exec(code, scope)
    return {name: value for name, value in scope.items() if not name.startswith("__")}


def run(
    statements: list[CodeType],
    file: str,
    args: list[str],
    typed: str,
    examine: Callable[[BaseException], None],
) -> int:
    """The exit code. `examine` is shown the exception that ends the script, if one does."""
    before = sys.argv, sys.stdin, sys.stdout, sys.stderr, os._exit
    sys.argv = [os.path.basename(file), *args]
    sys.stdin = io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8")
    os._exit = sys.exit  # type: ignore[assignment]
    try:
        with fresh_main(file) as scope:
            for code in statements:
                exec(code, scope)
    except SystemExit as done:
        if done.code is None or isinstance(done.code, int):
            return (done.code or 0) % _EXIT_CODES
        print(done.code, file=sys.stderr)
        return 1
    except BaseException as error:
        examine(error)
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        traceback.print_exception(type(error), error, own_frames)
        return 1
    finally:
        sys.stdout.flush()
        _replaced.append(sys.stdout)
        sys.argv, sys.stdin, sys.stdout, sys.stderr, os._exit = before
    return 0


_replaced: list[object] = []  # a stream that a script put around ours would close it on being dropped
