"""Draws one Result. Laying out Markdown and maths takes as long as grading, so a second core can do that.

This module imports no library until it draws.
"""

import os
import signal
import sys
from typing import NoReturn

from grader.result import Result

_NICENESS = 5  # the verdict comes first, yet a busy machine must not starve the explanation


class Painter:
    """Draws in this process."""

    def draw(self, result: Result, title: str, explanation: str) -> None:
        from grader.reports.terminal.console import show
        from grader.reports.terminal.result_view import result_view

        show(result_view(result, title))  # at once, while the libraries for Markdown may still have to load
        if explanation:
            self._explain(explanation)

    def _explain(self, explanation: str) -> None:
        from grader.reports.terminal.console import show
        from grader.reports.terminal.result_view import section

        show("", section("Why", explanation))


class ForkedPainter(Painter):
    """Within `with`, a child lays out this explanation in case it is earned. Failing that, this process does."""

    def __init__(self, explanation: str) -> None:
        self._explanation = explanation
        self._child = 0

    def __enter__(self) -> "ForkedPainter":
        if self._explanation and sys.platform == "linux":  # forking is not safe everywhere
            self._pipe, theirs = os.pipe()
            try:
                self._child = os.fork()
            except OSError:
                os.close(self._pipe)
            else:
                if not self._child:
                    os.close(self._pipe)
                    _lay_out(self._explanation, theirs)
            os.close(theirs)
        return self

    def _explain(self, explanation: str) -> None:
        text = ""
        if self._child:
            with open(self._pipe, encoding="utf-8", closefd=False) as pipe:
                text = pipe.read()
        if text:
            print(text, end="", flush=True)
        else:
            super()._explain(explanation)

    def __exit__(self, *_: object) -> None:
        if self._child:
            os.close(self._pipe)
            os.kill(self._child, signal.SIGKILL)
            os.waitpid(self._child, 0)


def _lay_out(explanation: str, pipe: int) -> NoReturn:
    """The child's whole life. It fails in silence: the parent then draws, and meets the same fault."""
    try:
        os.nice(_NICENESS)
        from grader.reports.terminal.console import laid_out
        from grader.reports.terminal.result_view import section

        with open(pipe, "w", encoding="utf-8") as file:
            file.write(laid_out("", section("Why", explanation)))
    finally:
        os._exit(0)
