"""Draws one Result. Loading the libraries that draw takes as long as grading, so a second core can do it.

This module imports none of them until it draws.
"""

import os
import select
import signal
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import NoReturn

import msgspec

from grader.result import Result

# What an explanation needs, in small steps: a wrong answer has none, and waits for the step that is under way.
_FOR_MARKDOWN = "markdown_it", "rich.markdown", "grader.reports.terminal.markdown"
_FOR_MATHS = "xml.etree.ElementTree", "latex2mathml.symbols_parser", "grader.reports.terminal.formulas"
# Importing the LaTeX converter would run these, to look up its own version and to open URLs: a third of the wait.
_NOT_FOR_DRAWING = "latex2mathml", "urllib.request"


class Painter:
    """Draws in this process."""

    def expect(self, explanation: str) -> None:
        """Call this once, before grading, with what a right answer would be shown."""

    def draw(self, result: Result, title: str, explanation: str) -> None:
        from grader.reports.terminal.console import show
        from grader.reports.terminal.result_view import result_view, section

        show(result_view(result, title))  # at once, while the libraries for Markdown may still have to load
        if explanation:
            show("", section("Why", explanation))


class ForkedPainter(Painter):
    """Within `with`, a child loads the libraries and then draws one Result. Failing that, this process draws."""

    _child = 0

    def __enter__(self) -> "ForkedPainter":
        # Forking is not safe everywhere, and a child cannot write to a stream that a caller has put in place.
        if sys.platform != "linux" or sys.stdout is not sys.__stdout__:
            return self
        theirs, self._pipe = os.pipe()
        try:
            self._child = os.fork()
        except OSError:
            os.close(self._pipe)
        else:
            if not self._child:
                os.close(self._pipe)
                _serve(theirs)
        os.close(theirs)
        return self

    def expect(self, explanation: str) -> None:
        libraries = [*_FOR_MARKDOWN] if explanation else []
        if "$" in explanation:
            libraries += _FOR_MATHS
        if self._child:
            with suppress(BrokenPipeError):
                os.write(self._pipe, " ".join(libraries).encode() + b"\n")

    def draw(self, result: Result, title: str, explanation: str) -> None:
        if not self._child or not self._drawn_by_child(result, title, explanation):
            super().draw(result, title, explanation)

    def _drawn_by_child(self, *job: object) -> bool:
        try:
            with open(self._pipe, "wb") as pipe:
                pipe.write(msgspec.json.encode(job) + b"\n")
        except (BrokenPipeError, UnicodeEncodeError):
            return False
        _, status = os.waitpid(self._child, 0)
        self._child = 0
        return status == 0

    def __exit__(self, *_: object) -> None:
        if self._child:  # there was no Result to draw
            os.kill(self._child, signal.SIGKILL)
            os.waitpid(self._child, 0)


def _serve(pipe: int) -> NoReturn:
    """The child's whole life. It fails in silence: the parent then draws, and meets the same fault."""
    try:
        import_module("grader.reports.terminal.result_view")
        for name in _NOT_FOR_DRAWING:
            if spec := find_spec(name):
                sys.modules.setdefault(name, module_from_spec(spec))
        with open(
            pipe, "rb", buffering=0, closefd=False
        ) as file:  # a buffer would hide the Result from `select`
            libraries = file.readline().decode().split()
        for library in libraries:
            has_work, _, _ = select.select([pipe], [], [], 0)
            if not has_work:
                import_module(library)
        with open(pipe, "rb") as file:
            job = msgspec.json.decode(file.readline(), type=tuple[Result, str, str])
        Painter().draw(*job)
        os._exit(0)
    finally:
        os._exit(1)
