"""A bank as a student meets it: sets of problems with their lessons, hints, and what comes next."""

import os
from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import Path

import msgspec

from grader.bank import Bank
from grader.bank.advice import closest
from grader.encoding import to_text
from grader.errors import GraderError, SpecError
from grader.kinds.base import Problem
from grader.practice.answering import explanation
from grader.practice.progress import Progress, Standing, variant_of


class ProblemSet(msgspec.Struct):
    """The problems in one folder."""

    name: str
    folder: Path
    problems: list[Problem] = []

    def lesson(self) -> str:
        file = self.folder / "lesson.md"
        return to_text(file.read_bytes()) if file.is_file() else ""

    def solved(self, standings: dict[str, Standing]) -> int:
        return sum(standings[problem.id].solved for problem in self.problems)

    def title(self) -> str:
        """The lesson's opening heading, if it has one."""
        first = self.lesson().lstrip().partition("\n")[0]
        return first[2:].strip() if first.startswith("# ") else ""


class _Contents(msgspec.Struct):
    problems: list[Problem]
    sets: list[ProblemSet]
    faults: list[str]


class Course:
    def __init__(self, bank: Bank, student: str = "", seed: int = 0) -> None:
        self.bank = bank
        self.student = student
        self.seed = seed
        self.progress = Progress(bank)
        self._stamps: dict[str, int] = {}

    def refresh(self) -> None:
        """Notice specs that were edited, added or removed, for a process that runs on."""
        bank = Bank(self.bank.folder)
        stamps = {file: os.lstat(file).st_mtime_ns for file in bank.files}
        if stamps != self._stamps:
            self._scanned = _scan(bank)
            self.bank = bank
            self._stamps = stamps

    @cached_property
    def _scanned(self) -> _Contents:
        return _scan(self.bank)

    @property
    def problems(self) -> list[Problem]:
        """Every sound problem, in reading order. Ask `problem` for this student's variant of one."""
        return self._scanned.problems

    @property
    def faults(self) -> list[str]:
        return self._scanned.faults

    @property
    def sets(self) -> list[ProblemSet]:
        return self._scanned.sets

    def set_named(self, name: str) -> ProblemSet | None:
        return next((s for s in self.sets if s.name.casefold() == name.strip("/ ").casefold()), None)

    def set_of(self, problem: Problem) -> ProblemSet | None:
        return next((group for group in self.sets if group.folder == problem.origin.file.parent), None)

    def problem(self, id: str | None) -> Problem:
        """The problem with this id; with none, the one that the student is on."""
        if id is None:
            if not (problem := self.next()):
                raise SpecError(*self.faults) if self.faults else GraderError("None is left: give an id.")
            id = problem.id
        try:
            return self.bank.get(id, self.student, self.seed)
        except GraderError as error:
            raise self.explained(error, id) from None

    def explained(self, error: GraderError, id: str, commands: Collection[str] = ()) -> GraderError:
        """The bank's complaint about an id, or a better one if a set, a command or a longer id was meant."""
        if isinstance(error, SpecError):
            return error
        ids = [problem.id for problem in self.problems]
        if group := self.set_named(id):
            advice = f"That is a set: `grade list {group.name}` has its problems."
        elif longer := [one for one in ids if one.casefold().endswith(f"-{id.casefold()}")]:
            advice = f"Did you mean {' or '.join(longer[:3])}?"
        elif (guess := closest(id, [*ids, *commands])) in commands:
            advice = f"Did you mean `grade {guess}`?"
        else:
            return error
        return GraderError(f"There is no problem {id}. {advice}")

    def standings(self) -> dict[str, Standing]:
        """By id, for every problem."""
        known = self.progress.standings()
        return {problem.id: known.get(problem.id.casefold()) or Standing() for problem in self.problems}

    def standing(self, problem: Problem) -> Standing:
        return self.progress.standings().get(problem.id.casefold()) or Standing()

    def earned_explanation(self, problem: Problem) -> str:
        """Empty until this very variant is passed: another's explanation would give its answer away."""
        return explanation(problem) if variant_of(problem) in self.standing(problem).passed else ""

    def next(
        self, among: Sequence[Problem] | None = None, after: str = "", skipping: Collection[str] = ()
    ) -> Problem | None:
        """The first open problem from `after` onward, else from the one last worked on, and round again."""
        problems = list(self.problems if among is None else among)
        standings = self.progress.standings()
        places = {problem.id.casefold(): place for place, problem in enumerate(problems)}
        start = next((places[id] for id in (after.casefold(), *reversed(standings)) if id in places), 0)
        for problem in problems[start:] + problems[:start]:
            if standings.get(problem.id.casefold(), Standing()).open and problem.id not in skipping:
                return problem
        return None

    def hints(self, problem: Problem, more: int = 0) -> list[str]:
        """The hints that the student has been given, after giving `more`."""
        hints = problem.hints[: self.standing(problem).hints + more]
        if more and hints:
            self.progress.record_hints(problem.id, len(hints))
        return hints


def _scan(bank: Bank) -> _Contents:
    problems, faults = bank.scan()
    sets: dict[Path, ProblemSet] = {}
    for problem in problems:
        folder = problem.origin.file.parent
        if folder not in sets:
            inner = folder.relative_to(bank.folder).as_posix()
            sets[folder] = ProblemSet(folder.resolve().name if inner == "." else inner, folder)
        sets[folder].problems.append(problem)
    return _Contents(problems, list(sets.values()), faults)


def figure_of(problem: Problem) -> Path | None:
    return problem.origin.file.parent / problem.figure if problem.figure else None


def start_file(problem: Problem, place: Path | None = None) -> tuple[Path, bool]:
    """The file for a student's answer, and whether it was written now. One that exists is never touched."""
    place = place or Path()
    file = place / f"{problem.id}{problem.suffix}" if place.is_dir() else place
    try:
        with file.open("x", encoding="utf-8") as new:
            new.write(problem.starter or _heading(problem))
    except FileExistsError:
        return file, False
    except OSError as error:
        raise GraderError(f"Cannot write {file}: {error.strerror}.") from error
    return file, True


def _heading(problem: Problem) -> str:
    """For want of a starter. Outside Python, a comment would be marked as part of the answer."""
    lines = f"{problem.id}: {problem.title}\n{problem.how_to_answer()}".splitlines()
    return "".join(f"# {line}\n" for line in lines) if problem.suffix == ".py" else ""
