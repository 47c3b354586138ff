"""What tests know as `submission`: the student's file, as opposed to its functions."""

import os
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import msgspec

from grader.kinds.code.source import Source
from grader.sandbox.host.process import Stopped
from grader.sandbox.host.session import Session
from grader.sandbox.host.watchdog import StopReason

_Shape = TypeVar("_Shape")


class ScriptRun(NamedTuple):
    stdout: str
    stderr: str
    returncode: int


class Submission:
    def __init__(self, source: Source, session: Session) -> None:
        self.source = source.text
        self.was_run = False
        self._session = session

    def run(self, *args: object, input: str = "") -> ScriptRun:
        """Run the file as a script, with these arguments and with `input` typed in."""
        self.was_run = True
        words = [os.fspath(word) if isinstance(word, os.PathLike) else str(word) for word in args]
        return self._ask(ScriptRun, "run", words, input)

    def _ask(self, shape: type[_Shape], operation: str, *args: Any) -> _Shape:
        try:
            return msgspec.convert(self._session.request(operation, *args), shape)
        except msgspec.ValidationError:
            raise Stopped(StopReason.UNSENDABLE, "is not plain data") from None

    @cached_property
    def _as_script(self) -> tuple[str, int]:
        """The output and the failed asserts. Only a file that can tell it was imported is run again."""
        if self.uses("__name__"):
            return self._ask(tuple[str, int], "demonstrate")
        loaded = self._session.loaded
        return loaded.output, sum(failure.kind == "AssertionError" for failure, _ in loaded.skipped)

    @property
    def output(self) -> str:
        """What the file prints when it is run as a script."""
        return self._as_script[0]

    @property
    def failed_asserts(self) -> int:
        """How many top-level statements of the script were skipped because an assert in them failed."""
        return self._as_script[1]

    def uses(self, name: str) -> bool:
        """Whether the code, as opposed to its comments, has this name or attribute."""
        return name in self._session.outline.names
