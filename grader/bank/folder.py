"""A bank: a folder of YAML specs, each read only when it is asked for."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from grader.bank.advice import closest
from grader.bank.builder import VARYING, build
from grader.bank.document import YamlError, YamlNode, parse
from grader.errors import GraderError, SpecError, Unreadable
from grader.kinds.base import Answer, Origin, Problem
from grader.result import Status


class _Fault(NamedTuple):
    text: str
    repeated_id: str | None = None  # in lower case, if the fault is that two specs share it


class Bank:
    """The specs under one folder, and the solutions that go with them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def files(self) -> list[str]:
        """Every spec file. Strings, because a thousand Paths would be felt on each answer."""
        return [file for file in files_under(self.folder) if file.lower().endswith((".yaml", ".yml"))]

    def in_order(self) -> list[Path]:
        """Every spec file, with A2 before A10."""
        return [Path(file) for file in sorted(self.files, key=natural_order)]

    @cached_property
    def solutions(self) -> Path:
        """`solutions/` inside the bank's folder if it is there, else beside it."""
        inside = self.folder / "solutions"
        if self.folder.name in ("", ".."):
            beside = self.folder.resolve().parent / "solutions"
        else:  # unresolved, so that messages keep the path as it was given
            beside = self.folder.parent / "solutions"
        linked = self.folder.resolve().parent / "solutions"
        return next((folder for folder in (inside, beside, linked) if folder.is_dir()), beside)

    def __getitem__(self, id: str) -> Problem:
        return self.get(id)

    def __iter__(self) -> Iterator[Problem]:
        """Every problem, in reading order. Raises SpecError if any spec is at fault."""
        problems, faults = self.scan(thorough=True)
        if faults:
            raise SpecError(*faults)
        return iter(problems)

    def get(self, id: str, student: str = "", seed: int = 0) -> Problem:
        """A problem by its id in any letter case, in the variant for this student and seed.

        Raises SpecError if its spec is at fault or its id is used twice, and GraderError if there is none.
        """
        wanted = id.strip().casefold()
        named = [file for file in self.files if _stem(file).casefold() == wanted]
        if len(named) == 1:
            problem = self.load(Path(named[0]), student, seed)
            if problem.id.casefold() == wanted:
                return problem
        problems, faults = self._scan(thorough=False)  # a spec's file need not be named for its id
        if clashes := [fault.text for fault in faults if fault.repeated_id == wanted]:
            raise SpecError(*clashes)
        found = [problem for problem in problems if problem.id.casefold() == wanted]
        if found:
            return self.load(found[0].origin.file, student, seed)
        guess = closest(id, [problem.id for problem in problems])
        hint = f"Did you mean {guess}?" if guess else "`grade list` shows them all."
        if faults:
            heading = f"No sound spec has the id {id}. {hint} These could not be read:"
            raise SpecError(heading, *(fault.text for fault in faults))
        raise GraderError(f"There is no problem {id}. {hint}")

    def scan(self, thorough: bool = False) -> tuple[list[Problem], list[str]]:
        """Every sound problem in reading order, and every fault in the rest.

        Unless `thorough`, known mistakes are left out and no key is checked: enough for a list, not for grading.
        """
        problems, faults = self._scan(thorough)
        return problems, [fault.text for fault in faults]

    def _scan(self, thorough: bool) -> tuple[list[Problem], list[_Fault]]:
        problems: dict[str, Problem] = {}
        faults: list[_Fault] = []
        for file in self.in_order():
            try:
                problem = self.load(file, thorough=thorough)
            except SpecError as error:
                faults += map(_Fault, error.faults)
                continue
            first = problems.setdefault(problem.id.casefold(), problem)
            if first is not problem:
                place = problem.origin.place(("id",))
                text = f"{place}: the id `{problem.id}` is taken by {first.origin.file}. Change one."
                faults.append(_Fault(text, repeated_id=problem.id.casefold()))
        return list(problems.values()), faults

    def load(self, file: Path, student: str = "", seed: int = 0, thorough: bool = True) -> Problem:
        """The spec in one file. With no student, seeds 0 to 99 give every variant. Raises SpecError."""
        values = None
        try:
            root, faults = parse(file.read_bytes())
            if isinstance(root.value, dict) and any(key.casefold() in VARYING for key in root.value):
                from grader.bank.variants import vary

                keys, values = vary(root.value, student, seed)
                root = YamlNode(keys, root.line)
        except YamlError as error:
            raise SpecError(f"{file}:{error.line}: {error.message}") from error
        except OSError as error:
            raise SpecError(f"{file}:1: cannot be read: {error.strerror}.") from error
        origin = Origin(file, {}, (self.folder, self.solutions))
        placed = [f"{file}:{fault.line}: {fault.message}" for fault in faults]
        return build(root, origin, placed, values, thorough)

    def variants(self, problem: Problem) -> list[Problem]:
        """Each different, sound variant that any name or seed can draw, starting with this one."""
        if not problem.parameters:
            return [problem]
        from grader.bank.variants import COUNT

        found = {str(problem.parameters): problem}
        for seed in range(COUNT):
            with suppress(SpecError):  # nobody can have been shown it
                variant = self.load(problem.origin.file, seed=seed)
                found.setdefault(str(variant.parameters), variant)
        return list(found.values())

    def reference(self, problem: Problem) -> Path | None:
        """`solutions/<id>.<ext>`: the answer as a student would hand it in."""
        files = sorted(self.solutions.glob(f"{problem.id}.*"), key=lambda f: (f.suffix != problem.suffix, f))
        return next((file for file in files if file.stem == problem.id and file.is_file()), None)

    def answer(self, problem: Problem, file: Path) -> Answer:
        """A reference or sample, with its placeholders filled for this variant of the problem."""
        answer = Answer.from_file(file)
        if not problem.parameters or b"<<" not in answer.data:
            return answer
        from grader.bank.parameter_formulas import FormulaError, literal
        from grader.bank.placeholders import fill_formula

        try:
            text = fill_formula(answer.text, {name: literal(v) for name, v in problem.parameters.items()})
        except (FormulaError, Unreadable) as error:
            raise SpecError(f"{file}:1: {error}") from error
        return Answer(text.encode(), answer.name)

    def samples(self, problem: Problem) -> list[tuple[Path, Status]]:
        """`solutions/<id>/<verdict>/<name>`: answers filed by the verdict that they must get."""
        folders = {status: self.solutions / problem.id / status for status in Status}
        return [
            (file, status)
            for status, folder in folders.items()
            for file in sorted(folder.glob("[!.]*"))
            if file.is_file()
        ]


def files_under(bank: Path) -> Iterator[str]:
    """Every file that may be a spec or a lesson: none that is hidden, or among the solutions."""
    for parent, folders, names in os.walk(bank):
        folders[:] = [name for name in folders if not name.startswith((".", "__")) and name != "solutions"]
        yield from (parent + os.sep + name for name in names if not name.startswith("."))


def _stem(file: str) -> str:
    """As `Path.stem`, which is too slow to call on every file of a large bank."""
    name = file.rpartition(os.sep)[2]
    return name.rpartition(".")[0]


def natural_order(name: str) -> list[str]:
    """A sort key that puts A2 before A10, by padding each number to one width."""
    return [piece.zfill(20) if piece.isdigit() else piece for piece in re.split(r"(\d+)", name.casefold())]
