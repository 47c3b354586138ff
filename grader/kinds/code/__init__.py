"""Python code, run in the sandbox against tests that run outside it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from grader.kinds.base import Answer, Context, Fault, Problem, Spec
from grader.result import Check, Result, Status

if TYPE_CHECKING:
    from grader.kinds.code.attempt import Attempt


_SECONDS = 2.0
_SECONDS_FOR_A_MODULE = 10.0  # suites that were written for plain pytest had no limit to keep to


class Limits(Spec, frozen=True):
    seconds: Annotated[float, msgspec.Meta(gt=0, le=600)] | None = None  # see `Code.seconds`
    memory_mb: Annotated[int, msgspec.Meta(ge=64, le=65536)] = 512  # beyond what Python and numpy take

    @property
    def memory(self) -> int:
        return self.memory_mb * 2**20


class Code(Problem, frozen=True, kw_only=True):
    suffix = ".py"
    written_as = "code"
    slow = True

    tests: str
    function: str = ""
    module: str = ""  # the name under which the tests import the answer
    supplied: list[str] = msgspec.field(default=[], name="files")
    visible: list[str] = []  # names of tests, where `*` stands for any text
    limits: Limits = Limits()
    forbidden: list[str] = []

    @property
    def tests_file(self) -> Path:
        return _beside(self.origin.file, self.tests)

    @property
    def seconds(self) -> float:
        """The time limit for each check, and for the answer's top level."""
        default = _SECONDS_FOR_A_MODULE if self.module and not self.function else _SECONDS
        return self.limits.seconds or default

    @property
    def supplied_files(self) -> dict[str, Path]:
        """What the `files` key gives the answer, by the path at which it finds each. A folder gives all in it."""
        home = self.origin.file.parent
        found = (file for name in self.supplied for file in _files_within(home / name))
        return {file.relative_to(home).as_posix(): file for file in found}

    def faults(self) -> Iterator[Fault]:
        if self.function and not self.function.isidentifier():
            yield ("function",), "give the function's name alone, with no brackets."
        if self.module and (
            self.module.endswith(".py") or not all(map(str.isidentifier, self.module.split(".")))
        ):
            yield ("module",), "give the name that the tests import, such as `two_fer`, with no `.py`."
        for index, name in enumerate(self.supplied):
            if fault := self._supplied_fault(name):
                yield ("files", index), fault
        if not self.tests_file.is_file():
            yield ("tests",), f"there is no file {self.tests_file}. The path starts from the spec's folder."
        for index, name in enumerate(self.forbidden):
            if not all(map(str.isidentifier, name.split("."))) or name.startswith("np."):
                yield ("forbidden", index), "write the full dotted name, such as `numpy.cov` or `sorted`."

    def _supplied_fault(self, name: str) -> str:
        home = self.origin.file.parent
        path = home / name
        if Path(name).anchor or os.pardir in Path(name).parts or path == home:
            return "give a file or folder inside the spec's folder, such as `data/rain.csv`."
        if not path.exists():
            return f"there is no file {path}. The path starts from the spec's folder."
        secret = [self.origin.file, self.tests_file, *filter(None, [self.reference_file])]
        for file in _files_within(path):
            if file.resolve() != home.resolve() / file.relative_to(home):
                return f"{file} is reached through a link. Put the file itself there."
            if any(other.exists() and file.samefile(other) for other in secret):
                return f"this would let students read {file}. List only what an answer needs."
        return ""

    def defines(self) -> list[str]:
        return [self.function] if self.function else []

    def programs(self) -> list["Code"]:
        return [self]

    def idle_answer(self) -> str:
        return f"def {self.function or 'nothing'}(*args, **keywords):\n    pass\n"

    def handout_keys(self) -> dict[str, Any]:
        return self.given_keys("function", "module", "limits")

    @classmethod
    def stand_ins(cls, handout: Mapping[str, Any]) -> dict[str, Any] | None:
        return {}  # its visible checks are real

    def shown_by_handout(self, result: Result) -> tuple[list[Check], str]:
        passed = result.checks and all(check.status is Status.CORRECT for check in result.checks)
        return result.checks, "It passes the visible checks." if passed else "It loads."

    def as_written(self, answer: Answer) -> str:
        from grader.kinds.code.source import Source

        return Source(answer).text

    def how_to_answer(self) -> str:
        defining = f" that defines {self.function}" if self.function else ""
        given = f" It is run beside {', '.join(self.supplied)}." if self.supplied else ""
        return f"Hand in a .py file or a notebook{defining}.{given}"

    def files(self) -> list[Path]:
        reference = [self.reference_file] if self.reference_file else []
        return [self.origin.file, self.tests_file, *reference, *self.supplied_files.values()]

    def files_read(self, context: Context) -> list[Path]:
        """The other files and the folders that the tests need, found by running them."""
        from grader.kinds.code.needs import files_read

        return files_read(self, context)

    @property
    def reference_file(self) -> Path | None:
        files = (folder / f"{self.id}.py" for folder in self.origin.private[1:])
        return next((file for file in files if file.is_file() and not file.samefile(self.tests_file)), None)

    def grade(self, answer: Answer, context: Context) -> Result:
        from grader.kinds.code.marking import mark

        attempt = self._attempt(answer, context)
        with attempt.session:
            return mark(attempt)

    @contextmanager
    def running(self, answer: Answer, context: Context) -> Iterator["Attempt"]:
        """The answer, loaded in the sandbox. Raises Unreadable if it has no function to call."""
        attempt = self._attempt(answer, context)
        with attempt.session:
            attempt.load()
            yield attempt

    def private(self, context: Context) -> list[str]:
        """What the student's code must not read."""
        return [os.path.abspath(path) for path in (*self.origin.private, self.tests_file, *context.private)]

    def _attempt(self, answer: Answer, context: Context) -> "Attempt":
        from grader.kinds.code.attempt import Attempt

        return Attempt(self, answer, context)


@lru_cache(maxsize=256)
def _beside(file: Path, name: str) -> Path:
    """Making a path, and then its text, is slow enough to be felt in a large class."""
    return file.parent / name


def _files_within(path: Path) -> list[Path]:
    """A file itself, or those in a folder at any depth, less hidden ones and Python's caches."""
    if not path.is_dir():
        return [path]
    return [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file()
        and not any(part.startswith((".", "__pycache__")) for part in file.relative_to(path).parts)
    ]
