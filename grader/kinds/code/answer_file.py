"""The student's file, for tests that open it or run it as a program. It is imported only for those.

What is not about that file is passed on from here as the test's own doing: see `ownership.PASSES_ON`.
"""

import builtins
import io
import os
import runpy
import subprocess
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from types import ModuleType
from typing import Any
from unittest.mock import patch

from grader.kinds.code.attempt import Attempt
from grader.sandbox.values import FILE

_TEXT_OPTIONS = "text", "encoding", "universal_newlines"
_STREAMS = "stdin", "stdout", "stderr"


def redirect(attempt: Attempt, tests: ModuleType, stack: ExitStack) -> None:
    """Any other way to the file is refused."""
    file = _AnswerFile(attempt)
    vars(tests)["open"] = file.open
    if attempt.session.paths.answer_files:  # for a conftest
        return
    attempt.session.paths.answer_files = file.paths
    attempt.session.paths.watch()

    class Popen(subprocess.Popen[Any]):
        def __new__(cls, args: Any, *more: Any, **options: Any) -> Any:
            if not more and file.is_run_by(args, options):
                return _Script(attempt, args, options)
            return super().__new__(cls)

    stack.enter_context(patch.object(subprocess, "Popen", Popen))
    for name in ("run_path", "run_module"):
        stack.enter_context(patch.object(runpy, name, partial(file.run_here, getattr(runpy, name))))


class _AnswerFile:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        problem = attempt.problem
        name = os.path.join(*problem.module.split(".")) + ".py"
        places = os.curdir, problem.tests_file.parent, problem.origin.file.parent
        self.folders = {os.path.abspath(str(place)) for place in places}
        self.paths = {os.path.join(folder, each) for folder in self.folders for each in (name, FILE)}

    def _is_it(self, path: object) -> bool:
        return isinstance(path, str | os.PathLike) and os.path.abspath(path) in self.paths

    def open(self, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        if self._is_it(file) and mode in ("r", "rt"):
            self.attempt.session.module_used = True
            return io.StringIO(self.attempt.source.text)
        return builtins.open(file, mode, *args, **kwargs)

    def is_run_by(self, command: Any, options: dict[str, Any]) -> bool:
        """Whether this is `python FILE ...`, with no option that the sandbox cannot follow."""
        is_understood = (
            options.keys() <= {"cwd", *_TEXT_OPTIONS, *_STREAMS}
            and all(options.get(stream) in (None, subprocess.PIPE, subprocess.DEVNULL) for stream in _STREAMS)
            and os.path.abspath(options.get("cwd") or os.curdir) in self.folders
        )
        match command:
            case [python, file, *_] if is_understood:
                return self._is_it(file) and "python" in os.path.basename(python)
        return False

    def run_here(self, original: Callable[..., Any], /, name: Any, *args: Any, **options: Any) -> Any:
        """`runpy`'s functions, which run it with the test's patches, streams and arguments."""
        if not self._is_it(name) and name != self.attempt.problem.module:
            return original(name, *args, **options)
        if args or options.keys() - {"run_name", "alter_sys"}:
            raise self.attempt.session.refuse("it gives `runpy` more than a `run_name`")
        return self.attempt.session.request("run as", options.get("run_name") or "<run_path>")


class _Script:
    """As much of a `Popen` as `subprocess.run` uses. It runs once all of its input is known."""

    def __init__(self, attempt: Attempt, args: Any, options: dict[str, Any]) -> None:
        self.attempt = attempt
        self.args = args
        self.is_text = any(map(options.get, _TEXT_OPTIONS))
        self.returncode: int | None = None

    def communicate(self, input: str | bytes | None = None, timeout: object = None) -> tuple[Any, ...]:
        """The sandbox's own time limit stands for `timeout`."""
        submission = self.attempt.fixtures["submission"]
        *printed, self.returncode = submission.run(*self.args[2:], input=os.fsdecode(input or ""))
        return tuple(text if self.is_text else text.encode() for text in printed)

    def wait(self, timeout: object = None) -> int | None:
        if self.returncode is None:
            self.communicate()
        return self.returncode

    poll = wait

    def __enter__(self) -> "_Script":
        return self

    def kill(self, *error: object) -> None:
        """Nothing is left running between calls."""

    __exit__ = terminate = kill

    def __getattr__(self, name: str) -> Any:
        raise self.attempt.session.refuse("it talks to the answer as it runs. Use `communicate`")
