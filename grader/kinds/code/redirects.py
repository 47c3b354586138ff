"""Sends into the sandbox what a test written for plain pytest does to the answer without importing it.

Such a test runs the answer's file, reads it, or asks pyplot for the figure that it drew. Here there is no such
file or figure, and the author's own would be marked in the student's place.
"""

import builtins
import io
import os
import re
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache, partial
from importlib import import_module
from types import ModuleType
from typing import Any

from grader.errors import SpecError
from grader.kinds.code.attempt import Attempt
from grader.kinds.code.clean_slate import is_authors, lines_of
from grader.kinds.code.unreachable import FIGURE_FUNCTIONS, draws, first_unreachable
from grader.sandbox.host.classes import is_subclass
from grader.sandbox.values import FILE

_SIGNS = re.compile(rb"\b(?:issubclass|pyplot|runpy|subprocess|os\.system|__file__)\b|\.py\b")


@lru_cache(maxsize=64)
def _signs_in(source: bytes) -> set[bytes]:
    return set(_SIGNS.findall(source))


def redirect(attempt: Attempt, tests: ModuleType, source: bytes, stack: ExitStack) -> None:
    """Call this before a file of tests runs. Raises SpecError if it asks what nothing here can answer."""
    lines = lines_of(source)
    if unreachable := first_unreachable(lines):
        line, name = unreachable
        raise SpecError(f"{tests.__file__}:{line}: `{name}` cannot reach into the sandbox.")
    if not (signs := _signs_in(source)):
        return
    if b"issubclass" in signs:
        vars(tests)["issubclass"] = is_subclass
    if b"pyplot" in signs and not draws(lines):
        pyplot = import_module("matplotlib.pyplot")
        for name in FIGURE_FUNCTIONS:
            _replace(pyplot, name, partial(_in_the_sandbox, attempt, pyplot, name), stack)
    if b"__file__" in signs and attempt.problem.supplied:
        attempt.session.converted(type(None), "read copies", list(attempt.problem.supplied_files))
    if attempt.problem.module and signs - {b"issubclass", b"pyplot"}:
        file = _AnswerFile(attempt)
        attempt.session.refuse_as_a_file(file.paths)
        vars(tests)["open"] = file.open
        _replace(subprocess, "run", partial(file.run, subprocess.run), stack)
        for name in ("run_path", "run_module") if b"runpy" in signs else ():
            runpy = import_module("runpy")
            _replace(runpy, name, partial(file.run_here, getattr(runpy, name)), stack)


def _replace(module: ModuleType, name: str, replacement: Callable[..., Any], stack: ExitStack) -> None:
    """For the author's code, and for what it asks of `subprocess`. Libraries still get the original."""
    original = getattr(module, name)

    def chosen(*args: Any, **kwargs: Any) -> Any:
        caller = sys._getframe(1)
        while caller.f_back and caller.f_globals is vars(subprocess):
            caller = caller.f_back
        return (replacement if is_authors(caller.f_code.co_filename) else original)(*args, **kwargs)

    stack.callback(setattr, module, name, original)
    setattr(module, name, chosen)


def _in_the_sandbox(attempt: Attempt, module: ModuleType, name: str, /, *args: Any, **kwargs: Any) -> Any:
    return attempt.session.request("getattr", module, name)(*args, **kwargs)


class _AnswerFile:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        problem = attempt.problem
        name = os.path.join(*problem.module.split(".")) + ".py"
        folders = os.curdir, problem.tests_file.parent, problem.origin.file.parent
        self.paths = {os.path.abspath(FILE), *(os.path.abspath(os.path.join(each, name)) for each in folders)}

    def _is_it(self, path: object) -> bool:
        return isinstance(path, str | os.PathLike) and os.path.abspath(path) in self.paths

    def open(self, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        if self._is_it(file) and mode in ("r", "rt"):
            self.attempt.session.module_used = True
            return io.StringIO(self.attempt.source.text)
        return builtins.open(file, mode, *args, **kwargs)

    def run(self, original: Callable[..., Any], /, args: Any, *more: Any, **options: Any) -> Any:
        """`subprocess.run`. The sandbox's own time limit stands for `timeout`."""
        match args:
            case [python, file, *words] if self._is_it(file) and "python" in os.path.basename(python):
                if not more and _are_understood(options):
                    return self._completed(args, words, options)
        return original(args, *more, **options)

    def _completed(self, args: Any, words: list[Any], options: dict[str, Any]) -> Any:
        typed = os.fsdecode(options.get("input") or "")
        *printed, code = self.attempt.fixtures["submission"].run(*words, input=typed)
        if not any(map(options.get, ("text", "encoding", "universal_newlines"))):
            printed = [text.encode() for text in printed]
        done = subprocess.CompletedProcess(args, code, *printed)
        if options.get("check"):
            done.check_returncode()
        return done

    def run_here(self, original: Callable[..., Any], /, name: Any, *args: Any, **options: Any) -> Any:
        """`runpy`'s functions, which run it with the test's patches, streams and arguments."""
        if not self._is_it(name) and name != self.attempt.problem.module:
            return original(name, *args, **options)
        if args or options.keys() - {"run_name", "alter_sys"}:
            raise self.attempt.session.refuse("it gives `runpy` more than a `run_name`")
        return self.attempt.session.request("run as", options.get("run_name") or "<run_path>")


def _are_understood(options: dict[str, Any]) -> bool:
    plain = {"input", "capture_output", "text", "encoding", "universal_newlines", "timeout", "check"}
    pipes = {name for name in ("stdout", "stderr") if options.get(name) == subprocess.PIPE}
    return options.keys() <= plain | pipes
