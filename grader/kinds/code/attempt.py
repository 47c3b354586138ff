"""One answer loaded in the sandbox, and what to tell the student about the loading."""

import re
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from grader.errors import Faulty, Unreadable
from grader.kinds.base import Answer, Context
from grader.kinds.code.source import Source
from grader.sandbox.host import watchdog
from grader.sandbox.host.messages import Obstacle
from grader.sandbox.host.process import Stopped
from grader.sandbox.host.proxy import Failure, Solution
from grader.sandbox.host.session import Session
from grader.sandbox.host.watchdog import StopReason
from grader.sandbox.isolation import scratch
from grader.sandbox.values import Barrier

if TYPE_CHECKING:
    from grader.kinds.code import Code

_MAX_NOTES = 6
_MAX_NAME = 100
_CAUSES = {"SystemExit": "it exits the program", "EOFError": "it waits for input"}
_BARRIERS = {
    Barrier.PROCESS: "starts another process, which the sandbox does not allow",
    Barrier.NETWORK: "uses the network, which the sandbox does not allow",
    Barrier.THREADS: "starts more threads than the sandbox allows",
    Barrier.MODULE: "needs {name}, which cannot be imported here",
    Barrier.FILE: "needs {name}, which is not in the sandbox",
    Barrier.REFUSED: "needs a file or a system call that the sandbox refuses",
    Barrier.COMMAND: "relies on a notebook command, or a cell under one, that is not run here",
    Barrier.MAIN_BLOCK: 'sets {name} only under `if __name__ == "__main__":`, which does not run on import',
}


class Printed(NamedTuple):
    out: str
    err: str


class Submission:
    """What tests know as `submission`: the file, as opposed to its functions."""

    def __init__(self, source: Source, session: Session) -> None:
        self.source, self._session = source.text, session

    @cached_property
    def _as_script(self) -> tuple[str, int]:
        """The output and the failed asserts. Only a file that can tell it was imported is run again."""
        if not self.uses("__name__"):
            loaded = self._session.loaded
            return loaded.output, sum(failure.kind == "AssertionError" for failure, _ in loaded.skipped)
        try:
            return msgspec.convert(self._session.request("run as script"), tuple[str, int])
        except msgspec.ValidationError:
            raise Stopped(StopReason.UNSENDABLE, "is not plain data") from None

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

    def readouterr(self) -> Printed:
        """What calls have printed since the last time; this also serves as pytest's `capsys`."""
        printed = Printed(self._session.output, self._session.errors)
        self._session.output = self._session.errors = ""
        return printed


class Attempt:
    def __init__(self, problem: "Code", answer: Answer, context: Context) -> None:
        self.problem, self.answer, self.context = problem, answer, context
        self.source = Source(answer)
        self.session = Session(
            self.source.cells,
            problem.function,
            problem.forbidden,
            notebook=self.source.notebook,
            seconds=problem.limits.seconds,
            memory=problem.limits.memory,
            private=problem.private(context),
            trust=context.trust,
        )
        submission = Submission(self.source, self.session)
        self.fixtures: dict[str, Any] = {
            "solution": Solution(self.session),
            "submission": submission,
            "capsys": submission,
            "parameters": problem.parameters,
        }

    def load(self) -> None:
        """Unless the function is there to call, raises Faulty, or Unreadable if the sandbox is the cause."""
        try:
            self.session.begin()
        except Stopped as stop:
            if stop.reason is StopReason.STALLED:
                raise RuntimeError("the machine is too busy to run code") from None
            raise Faulty(f"The file could not be loaded: its top level {self.stop_cause(stop)}.") from None
        if self.problem.function not in self.session.loaded.defined:
            if obstacle := self.obstacle():
                raise Unreadable(obstacle)
            raise Faulty(self._syntax_error() or self._missing_function())

    def _syntax_error(self) -> str:
        errors = self.session.outline.syntax_errors
        if not errors:
            return ""
        # In a notebook, the cell that matters is the one that would have defined the function.
        start = self.source.text[: self.source.text.rfind(f"def {self.problem.function}") + 1].count("\n")
        line, column, message = next((error for error in errors if error[0] > start), errors[0])
        text = self.source.line(line)
        pointer = f"\n    {' ' * (column - 1)}^" if 0 < column <= len(text) + 1 else ""
        return f"Syntax error at {self.source.place(line)}: {message}.\n    {text.expandtabs(1)}{pointer}"

    def _skipped_definition(self) -> Failure | None:
        skipped = self.session.loaded.skipped
        return next((cause for cause, names in skipped if self.problem.function in names), None)

    def _missing_function(self) -> str:
        if self._skipped_definition():
            return " ".join([f"The definition of {self.problem.function} could not be run.", *self.notes()])
        found = [name for name in self.session.loaded.defined if self._in_source(name)]
        listing = f"It defines: {', '.join(found[:20])}." if found else "It defines no function."
        return " ".join([f"The file has no function called {self.problem.function}.", listing, *self.notes()])

    def _in_source(self, name: str) -> bool:
        return name in self.session.outline.names

    def notes(self) -> list[str]:
        """What was skipped, in the order of the file. The top level sees no test, so its text may be shown."""
        session = self.session
        causes = {line: self._command_cause(line) for line in session.outline.magics}
        causes |= {
            line: f"its cell has a syntax error ({why})" for line, _, why in session.outline.syntax_errors
        }
        causes |= {failure.line: self._skip_cause(failure) for failure, _ in session.loaded.skipped}
        for index, reason in session.fatal.items():
            cause = (
                f"it {self.stop_cause(Stopped(reason, 'is not plain data'))}; only definitions ran after it"
            )
            causes[session.outline.statements[index][0]] = cause
        notes = [f"Skipped {self.source.place(line)}: {causes[line]}." for line in sorted(causes)]
        if len(notes) > _MAX_NOTES:
            notes[_MAX_NOTES:] = [f"{len(notes) - _MAX_NOTES} more statements were skipped."]
        return notes

    def _command_cause(self, line: int) -> str:
        if self.source.notebook and self.source.line(line).lstrip().startswith("%%"):
            return "it is a notebook command that does not run its cell as ordinary Python"
        return "it is a notebook command"

    def _skip_cause(self, failure: Failure) -> str:
        if failure.kind == "ModuleNotFoundError":
            return f"the module {failure.missing[:50]} is not installed here"
        text = failure.text.strip().partition("\n")[0][:200].rstrip(".")
        return _CAUSES.get(failure.kind) or f"it raised {failure.kind}{f' ({text})' if text else ''}"

    def stop_cause(self, stop: Stopped) -> str:
        return {
            StopReason.TIME: f"ran past the limit of {self.problem.limits.seconds:g} s (is there an endless loop?)",
            StopReason.MEMORY: f"used more than {self.problem.limits.memory_mb} MB of memory",
            StopReason.DISK: f"wrote more than {scratch.MAX_BYTES // 10**6} MB or {scratch.MAX_ENTRIES} files",
            StopReason.THREADS: f"started more than {watchdog.MAX_THREADS} threads",
            StopReason.UNSENDABLE: f"gave back something that {stop.detail}",
        }.get(stop.reason, "ended the process, by exiting or by a crash")

    def _cause_of_missing(self, failure: Failure) -> Failure:
        """For a name that is undefined because its statement was skipped, why it was; else the failure."""
        causes = (cause for cause, names in self.session.loaded.skipped if failure.missing in names)
        return next(causes, failure) if failure.kind == "NameError" else failure

    def obstacle(self) -> str:
        """How the sandbox stood in the way of the loading or of the current check, or nothing if it did not."""
        session = self.session
        obstacle = session.obstacle or session.loaded.obstacle
        if session.stopped and session.stopped.reason is StopReason.THREADS:
            obstacle = Obstacle(Barrier.THREADS, "")
        if not obstacle:
            return ""
        # A name that is not in the file could spell out a hidden input.
        name = obstacle.name.partition(".")[0] if obstacle.barrier is Barrier.MODULE else obstacle.name
        if not name or not re.search(rf"(?<!\w){re.escape(name[:_MAX_NAME])}(?!\w)", self.source.text):
            name = f"a {obstacle.barrier}"
        cause = _BARRIERS[obstacle.barrier].format(name=name[:_MAX_NAME])
        return f"Your code {cause}, so a person must mark it."

    def forbidden_and_missing(self) -> str:
        """The forbidden name that the current check would have run, had its library been here."""
        obstacle = self.session.obstacle
        if not obstacle or obstacle.barrier is not Barrier.MODULE:
            return ""
        package = obstacle.name.partition(".")[0]
        written = self.session.outline.forbidden.values()
        return next((name for name in written if name.partition(".")[0] == package), "")

    def failure_cause(self, failure: Failure) -> str:
        """What went wrong in a call, using only words that are ours or stand in the student's file."""
        text = self.source.line(failure.line).strip()
        where = f" at {self.source.place(failure.line)}" if text else ""
        sentence = f"Your code raised {failure.kind}{where}."
        if failure.kind == "MemoryError":
            sentence += f" The limit is {self.problem.limits.memory_mb} MB."
        elif failure.kind == "OSError" and "No space left" in failure.text:
            sentence += f" It {self.stop_cause(Stopped(StopReason.DISK))}."
        elif failure.kind == "EOFError":
            sentence += " No one is there to type: use the function's parameters, not input()."
        elif failure.kind == "TypeError" and not text and "argument" in failure.text:
            sentence = "The call did not fit your function's parameters. Compare them with the question's."
        elif failure.kind == "TypeError" and not text:
            sentence = "The check uses your result in a way that its type does not allow."
        elif failure.kind == "AttributeError" and not text:
            sentence = (
                "The check needs a function or attribute that your code lacks. See the question's names."
            )
        elif self._in_source(failure.missing):
            cause = self._cause_of_missing(failure)
            why = f", because {self.source.place(cause.line)} was skipped" if cause is not failure else ""
            sentence += (
                f" {failure.missing} is not {'defined' if failure.kind == 'NameError' else 'here'}{why}."
            )
        return f"{sentence}\n    {text}" if text else sentence
