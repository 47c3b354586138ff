"""One answer loaded in the sandbox, and what to tell the student about the loading."""

import re
import sys
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.errors import Faulty, SpecError, Unreadable
from grader.kinds.base import Answer, Context
from grader.kinds.code import beside, clean_slate
from grader.kinds.code.source import Source
from grader.kinds.code.submission import Submission
from grader.sandbox import libraries
from grader.sandbox.host import watchdog
from grader.sandbox.host.messages import Failure, Obstacle
from grader.sandbox.host.process import Stopped
from grader.sandbox.host.session import Program, Session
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
    Barrier.PRIVATE: "uses a part of one of the test's objects that the sandbox does not lend",
    Barrier.OWN_WORD: "gave an object that passes a check only by its own word, which cannot be confirmed",
    Barrier.OUTPUT: "prints more than the sandbox keeps",
    Barrier.TURNS: "is called from several threads or tasks at once, where the sandbox runs one call at a time",
    Barrier.COPY: "shares more data with a check than the sandbox can keep up to date",
}


def _supplied(problem: "Code") -> dict[str, bytes]:
    files = problem.supplied_files
    if (
        len(files) > beside.MAX_FILES
        or sum(file.stat().st_size for file in files.values()) > beside.MAX_BYTES
    ):
        limit = f"{beside.MAX_FILES:,} files and {beside.MAX_BYTES // 10**6} MB"
        raise SpecError(f"{problem.origin.place(('files',))}: the limit on `files` is {limit}.")
    return {path: file.read_bytes() for path, file in files.items()}


@lru_cache(maxsize=64)
def _libraries_of(tests: Path) -> list[str]:
    """The slow ones that these tests seem to need. A wrong guess costs only time."""
    source = tests.read_text(errors="replace") if tests.is_file() else ""
    found = [name for name in ("numpy", "pandas", "matplotlib", "pytest") if libraries.imports(source, name)]
    return [*found, "pytest"] if "TestCase" in source else found


class _Seeding:
    """Whether the running tests can seed a global random generator. Watching one takes time on every call."""

    def __init__(self) -> None:
        self.read: set[str] = set()
        self.found = False

    def __call__(self) -> bool:
        for file in clean_slate.authors_files() - self.read:
            self.read.add(file)
            self.found = self.found or _seeds(clean_slate.authors_lines(file))
        return self.found


@lru_cache(maxsize=64)
def _seeds(lines: tuple[str, ...]) -> bool:
    return bool(re.search(r"\bseed\(|\bset_?state\b", "".join(lines)))


class Attempt:
    def __init__(self, problem: "Code", answer: Answer, context: Context) -> None:
        self.problem = problem
        self.answer = answer
        self.context = context
        self.source = source = Source(answer)
        private = problem.private(context)
        own = dict(answer.beside)
        if answer.path and not own:
            own = beside.on_disk(Path(answer.path), source.text.encode(errors="replace"), problem, private)
        self._own_modules = [data for path, data in own.items() if path.endswith(".py")]
        self.session = Session(
            Program(
                source.cells,
                source.notebook,
                problem.function,
                problem.module,
                problem.forbidden,
                _supplied(problem),
                own,
            ),
            seconds=problem.seconds,
            memory=problem.limits.memory,
            private=private,
            trust=context.trust,
            tests_may_seed=_Seeding(),
            # Tests that pass tables or axes need these in the sandbox, whether or not the answer imports them.
            preload=[name for name in _libraries_of(problem.tests_file) if name in ("pandas", "matplotlib")],
        )
        self._submission = Submission(source, self.session)
        self.fixtures: dict[str, Any] = {
            "solution": self.session.objects.solution,
            "submission": self._submission,
            "parameters": problem.parameters,
        }

    def shared_folder(self) -> Path:
        """A new, empty folder that the test and the student's code can both read and write."""
        return Path(self.session.shared_folder())

    def load(self) -> None:
        """Unless the function is there to call, raises Faulty, or Unreadable if the sandbox is the cause."""
        self._import_for_tests()
        try:
            self.session.begin()
        except Stopped as stop:
            if stop.reason is StopReason.STALLED:
                raise RuntimeError("the machine is too busy to run code") from None
            raise Faulty(f"The file could not be loaded: its top level {self.stop_cause(stop)}.") from None
        if not self.problem.function:
            if not self.source.notebook and (message := self._syntax_error()):
                raise Faulty(message)
        elif self.problem.function not in self.session.loaded.defined:
            if obstacle := self.obstacle():
                raise Unreadable(obstacle)
            raise Faulty(self._syntax_error() or self._missing_function())

    def _import_for_tests(self) -> None:
        """The first time, this core loads the tests' libraries while the sandbox gets ready on another."""
        missing = [name for name in _libraries_of(self.problem.tests_file) if name not in sys.modules]
        if missing:
            self.session.reserve()
        for name in missing:
            with suppress(Exception):  # the tests' own import will say what is wrong
                import_module(name)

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
        # A script is not meant to be imported, so what stopped it then is no news.
        only_run = self._submission.was_run and not session.module_used
        skipped, fatal = ([], {}) if only_run else (session.loaded.skipped, session.fatal)
        causes |= {failure.line: self._skip_cause(failure) for failure, _ in skipped}
        for index, reason in fatal.items():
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
            StopReason.TIME: f"ran past the limit of {self.problem.seconds:g} s (is there an endless loop?)",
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
        name = obstacle.name.partition(".")[0] if obstacle.barrier is Barrier.MODULE else obstacle.name
        # A name that is not in the student's files could spell out a hidden input.
        code = self.source.text + b"\n".join(self._own_modules).decode(errors="replace")
        spellings = (each[:_MAX_NAME] for each in (name, name.rpartition("/")[2]) if each)
        written = (each for each in spellings if re.search(rf"(?<!\w){re.escape(each)}(?!\w)", code))
        name = next(written, f"a {obstacle.barrier}")
        cause = _BARRIERS[obstacle.barrier].format(name=name)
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
