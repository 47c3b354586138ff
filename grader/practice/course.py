"""A bank as a student meets it: sets of problems with their lessons, hints, and what comes next."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec

from grader.bank import Bank
from grader.bank.advice import closest
from grader.bank.folder import natural_order
from grader.encoding import to_text
from grader.errors import GraderError, SpecError
from grader.kinds.base import Problem
from grader.practice.answering import explanation
from grader.practice.progress import Progress, variant_of
from grader.practice.standing import SELF_CHECKED, Standing
from grader.reports.lessons import lesson_files
from grader.reports.plain_text import count, marks
from grader.result import Status

# How a problem is counted, in the words that follow the count.
_SOLVED = "solved"
_READY = "ready to hand in"
_UNSURE = "to reword or mark yourself"
_DONE = (_SOLVED, SELF_CHECKED, _READY)


class ProblemSet(msgspec.Struct):
    """The problems in one folder, and its lesson. It may have only one of the two."""

    name: str
    folder: Path
    lesson_file: Path | None
    problems: list[Problem] = []

    def lesson(self) -> str:
        return to_text(self.lesson_file.read_bytes()) if self.lesson_file else ""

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
        """Notice specs and lessons that were edited, added or removed, for a process that runs on."""
        bank = Bank(self.bank.folder)
        files = [*bank.files, *map(str, lesson_files(bank.folder))]
        stamps = {file: os.lstat(file).st_mtime_ns for file in files}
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

    def faults_in(self, group: ProblemSet) -> list[str]:
        places = tuple(f"{file}:" for file in self.bank.in_order() if file.parent == group.folder)
        return [fault for fault in self.faults if fault.startswith(places)]

    def set_named(self, name: str) -> ProblemSet | None:
        return next((s for s in self.sets if s.name.casefold() == name.strip("/ ").casefold()), None)

    def set_of(self, problem: Problem) -> ProblemSet | None:
        return next((group for group in self.sets if group.folder == problem.origin.file.parent), None)

    def problem(self, id: str | None, draw: int = 0) -> Problem:
        """The problem with this id; with none, the one that the student is on. Each `draw` is one seed on."""
        if id is None:
            if not (problem := self.next()):
                raise SpecError(*self.faults) if self.faults else GraderError("None is left: give an id.")
            id = problem.id
        try:
            return self.bank.get(id, self.student, self.seed + draw)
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

    def _overall(self, id: str) -> Standing:
        """Over all of a problem's variants."""
        return self.progress.standings().get(id.casefold()) or Standing()

    def draw(self, id: str) -> int:
        """Which draw of a drill is being practised. Draw 0 is the one that `grade ID` and a batch mark."""
        return self._overall(id).draws.get(self._start, 0)

    def new_numbers(self, problem: Problem) -> None:
        """Move on to a draw that has not been solved or, if all have been, to any other."""
        from grader.bank.variants import COUNT

        now = self.draw(problem.id)
        shown = variant_of(problem)
        passed = self._overall(problem.id).passed
        again = []
        for draw in range(now + 1, now + COUNT):
            with suppress(SpecError):
                variant = variant_of(self.problem(problem.id, draw))
                if variant != shown and variant not in passed:
                    return self.set_draw(problem, draw)
                if variant != shown:
                    again.append(draw)
        if not again:
            raise GraderError("This problem has no other numbers.")
        return self.set_draw(problem, again[0])

    def set_draw(self, problem: Problem, draw: int) -> None:
        self.progress.record_draw(problem.id, self._start, draw)

    @property
    def _start(self) -> str:
        return f"{self.student}/{self.seed}"

    def variant_note(self, problem: Problem, draw: int = 0) -> str:
        if not problem.parameters:
            return ""
        if draw:
            return f"These numbers are for practice. Other commands need --seed {self.seed + draw} for them."
        whose = f"the variant for {self.student}" if self.student else "the variant for no named student"
        return f"This is {whose}, seed {self.seed}. In a class, set --student to your name there."

    def record_of(self, problem: Problem) -> list[str]:
        """The best marks for this variant, and how many variants are solved."""
        words = []
        standing = self.progress.standing(problem)
        if standing.attempts and not problem.handout:
            words.append(f"best {marks(standing.share * problem.points, problem.points)}")
        if problem.parameters:
            words.append(draws_solved(self._overall(problem.id)))
        return words

    def earned_explanation(self, problem: Problem) -> str:
        """Empty until this very variant is done: another's explanation would give its answer away."""
        earned = self.progress.standing(problem).look in (Status.CORRECT, SELF_CHECKED)
        return explanation(problem) if earned else ""

    def next(
        self, among: Sequence[Problem] | None = None, after: str = "", skipping: Collection[str] = ()
    ) -> Problem | None:
        """The first open problem from `after` onward, else from the one last worked on, and round again."""
        problems = list(self.problems if among is None else among)
        standings = self.progress.standings()
        places = {problem.id.casefold(): place for place, problem in enumerate(problems)}
        start = next((places[id] for id in (after.casefold(), *reversed(standings)) if id in places), 0)
        for problem in problems[start:] + problems[:start]:
            standing = standings.get(problem.id.casefold(), Standing())
            if _state(problem, standing) not in _DONE and problem.id not in skipping:
                return problem
        return None

    def hints(self, problem: Problem, more: int = 0) -> list[str]:
        """The hints that the student has been given, after giving `more`."""
        hints = problem.hints[: self._overall(problem.id).hints + more]
        if more and hints:
            self.progress.record_hints(problem.id, len(hints))
        return hints


def _state(problem: Problem, standing: Standing) -> str:
    if standing.look == Status.REVIEW:
        return _READY if problem.handout else _UNSURE  # `review` is the best that a handout can give
    return _SOLVED if standing.solved else standing.look


def summary(problems: Sequence[Problem], standings: dict[str, Standing]) -> str:
    """As in `22 of 25 solved, 1 self-checked`."""
    if not problems:
        return "no problems"
    counts = Counter(_state(problem, standings[problem.id]) for problem in problems)
    others = [f"{counts[state]} {state}" for state in (SELF_CHECKED, _READY, _UNSURE) if counts[state]]
    return ", ".join([f"{counts[_SOLVED]} of {len(problems)} {_SOLVED}", *others])


def draws_solved(standing: Standing) -> str:
    return f"{count(len(standing.passed), 'draw')} solved"


def _scan(bank: Bank) -> _Contents:
    problems, faults = bank.scan()
    lessons = {file.parent: file for file in lesson_files(bank.folder)}
    sets: dict[Path, ProblemSet] = {}
    for folder in sorted({Path(file).parent for file in bank.files} | lessons.keys(), key=_reading_order):
        inner = folder.relative_to(bank.folder).as_posix()
        name = folder.resolve().name if inner == "." else inner
        sets[folder] = ProblemSet(name, folder, lessons.get(folder))
    for problem in problems:
        sets[problem.origin.file.parent].problems.append(problem)
    return _Contents(problems, list(sets.values()), faults)


def _reading_order(folder: Path) -> list[str]:
    return natural_order(f"{folder}{os.sep}")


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
