"""`grade batch`: collect, grade what the store does not hold, and fill in the gradebook."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader import reads
from grader.bank import BUILTIN, Bank
from grader.batch.collect.catalogue import Catalogue
from grader.batch.collect.matching import Collection, collect, digest
from grader.batch.run import fingerprint
from grader.batch.run.class_marks import MAX_CANDIDATES, column, mark
from grader.batch.run.dispatch import dispatch
from grader.batch.run.tasks import Outcome, Task
from grader.batch.run.work_reader import WorkReader
from grader.batch.run.worker import Setup, split
from grader.batch.store import NAME as STORE
from grader.batch.store import Store
from grader.cores import cores
from grader.errors import GraderError, SpecError
from grader.kinds.base import Problem
from grader.reports.gradebook import Gradebook, Row
from grader.result import Result, Status

_TIME_OUT_KEPT = 3600  # seconds: a rerun at once stays quick, and one later gives the code another chance
# Beside Results, the store keeps these under keys that no digest can equal.
_SEED = "seed"
_BASIS = "basis of "


class Options(msgspec.Struct, frozen=True, kw_only=True):
    only: tuple[str, ...] = ()
    jobs: int | None = None  # or one for each core
    scheduler: str = ""
    seed: int | None = None  # or that of the last run into this folder
    trust: bool = False
    regrade: bool = False
    student: str = ""  # the folder is this one student's


class Batch:
    """One run. Making it reads the submissions and the specs, and writes nothing."""

    def __init__(self, source: Path, out: Path, bank: Bank, options: Options) -> None:
        source, folder = source.resolve() if source.is_dir() else source, bank.folder.resolve()
        _keep_apart(source, out, folder)
        self.bank, self.options = bank, options
        self.setup = Setup(
            str(folder), options.seed or 0, options.trust, [str(source.resolve()), str(out.resolve())]
        )
        catalogue = Catalogue(bank, options.only)
        self.collection: Collection = collect(source, out, catalogue, options.student)
        works = self.collection.works
        # The built-in bank is a library, not an assignment: there, count what somebody handed in.
        library = not options.only and folder == BUILTIN.resolve()
        ids = {id for work in works for id in work.answers} if library else catalogue.wanted
        if not works or not ids:
            strays = [*self.collection.strays, *(notice for work in works for notice in work.notices)]
            raise GraderError(
                f"{source} holds no answers. Lay it out as <student>/<id>.<ext>, or give a download."
                + "".join(f"\n  {notice.file}: {notice.reason}" for notice in strays[:10])
            )
        self.problems = [bank.get(id, "", self.setup.seed) for id in catalogue.writings if id in ids]
        self.specs = {problem.id: fingerprint.of_problem(problem) for problem in self.problems}
        self.results: dict[str, Result] = {}
        self.bases: dict[str, fingerprint.Basis] = {}
        self.edited: set[str] = set()  # problems whose files changed between one answer and another
        self.graded = self.reused = 0
        self._decode = cache(msgspec.json.Decoder(Result).decode)  # a class repeats few Results many times

    def run(self, store: Store, progress: Callable[[int, int], None] = lambda *_: None) -> Gradebook:
        """Raises GraderError if nothing can be graded, or if a problem is edited meanwhile."""
        if self.options.seed is None:
            self.setup = replace(self.setup, seed=int(store.result(_SEED) or 0))
        store.save_results([(_SEED, str(self.setup.seed).encode(), None)])
        for id, spec in self.specs.items():
            self.bases[id] = fingerprint.Basis.current(store.result(_BASIS + spec), self.setup.bank)
        plans = [list(self._plan(problem)) for problem in self.problems]
        tasks = {task.key: task for plan in plans for _, each in plan for task in each}
        if not self.options.regrade:
            for key in tasks:
                if stored := store.result(key):
                    self.results[key] = self._decode(stored)
        todo = [task for key, task in tasks.items() if key not in self.results]
        self.graded, self.reused = len(todo), len(self.results)
        # Code goes first, so that a machine that cannot confine it refuses before any work is done.
        todo.sort(key=lambda task: not task.problem.programs())
        for last_chance in (False, True):
            self._grade(todo, store, last_chance, progress, self.options.scheduler)
            todo = [task for task in todo if task.key in self.results and self.results[task.key].timed_out]
        if self.graded and (edited := [problem.id for problem in self.problems if self._was_edited(problem)]):
            # Some answers met the old problem, and some the new.
            store.forget(key for key, task in tasks.items() if task.problem.id in edited)
            raise GraderError(f"The problem {edited[0]} was edited during the run. Run the command again.")
        return self._gradebook(plans, WorkReader(store.folder))

    def _was_edited(self, problem: Problem) -> bool:
        if problem.id in self.edited or not self.bases[problem.id].holds(self.setup.bank):
            return True
        return fingerprint.of_problem(problem) != self.specs[problem.id]

    def _gradebook(self, plans: list[list[tuple[Problem, list[Task]]]], reader: WorkReader) -> Gradebook:
        rows = [
            Row(
                work.student,
                [
                    mark(work, problem, [self.results.get(t.key) for t in each], reader)
                    for problem, each in own
                ],
            )
            for work, *own in zip(self.collection.works, *plans, strict=True)
        ]
        notices = self.collection.strays + [each for work in self.collection.works for each in work.notices]
        columns = [column(problem) for problem in self.problems]
        return Gradebook(self.collection.title, self.collection.layout, columns, rows, notices)

    def _plan(self, common: Problem) -> Iterator[tuple[Problem, list[Task]]]:
        """For each student, their variant of a problem and what there is to grade."""
        spec = self.specs[common.id] + self.bases[common.id].token
        for work in self.collection.works:
            candidates = work.answers.get(common.id, [])
            problem, student = common, work.student.key if common.parameters and candidates else ""
            if student:
                try:
                    problem = self.bank.load(common.origin.file, student, self.setup.seed)
                except SpecError as error:
                    verdict = Status.ERROR, f"The problem is at fault, not your answer. {error}"
                    work.answers[common.id] = candidates = [replace(candidates[0], verdict=verdict)]
            keys = [
                digest(f"{spec}{problem.parameters}{each.suffix}{each.digest}".encode())
                for each in candidates
            ]
            pairs = zip(keys[:MAX_CANDIDATES], candidates, strict=False)
            yield problem, [Task(key, problem, student, each) for key, each in pairs if not each.verdict]

    def _grade(
        self,
        tasks: list[Task],
        store: Store,
        last_chance: bool,
        progress: Callable[[int, int], None],
        scheduler: str,
    ) -> None:
        if not tasks:
            return
        done = 0
        at_home: list[Task] = []  # their tests read something that the cluster did not have as it is here
        groups = dispatch(tasks, self.setup, self.options.jobs or cores(), scheduler)
        with closing(groups):
            for group in groups:
                sound = []
                for task, line in group:
                    if scheduler and line and not self._read_as_here(line):
                        at_home.append(task)
                    else:
                        sound.append((task, line))
                store.save_results(list(self._keep(sound, last_chance)))
                done += len(group)
                progress(done, len(tasks))
        self._grade(at_home, store, last_chance, progress, scheduler="")

    def _read_as_here(self, line: bytes) -> bool:
        _, found = split(line)
        return reads.unchanged(reads.located(found, self.setup.bank))

    def _keep(self, outcomes: list[Outcome], last_chance: bool) -> Iterator[tuple[str, bytes, float | None]]:
        """Take in Results, and yield rows for those that grading again would not change, and for their bases."""
        for task, line in outcomes:
            if line is None:
                continue
            encoded, found = split(line)
            if not self.bases[task.problem.id].add(found):
                self.edited.add(task.problem.id)
            result = self.results[task.key] = self._decode(encoded)
            if result.status is Status.ERROR or result.provisional or task.problem.id in self.edited:
                continue
            if not result.timed_out:
                yield task.key, encoded, None
            elif last_chance:
                yield task.key, encoded, time.time() + _TIME_OUT_KEPT
        for id in {task.problem.id for task, _ in outcomes}:
            yield _BASIS + self.specs[id], json.dumps(msgspec.to_builtins(self.bases[id])).encode(), None


def _keep_apart(source: Path, out: Path, bank: Path) -> None:
    installed = bank == BUILTIN.resolve() and "site-packages" in bank.parts  # as trusted as the grader itself
    if bank.is_relative_to(source) and not installed:
        raise GraderError(
            f"The bank {bank} lies inside the folder being graded, and a bank is trusted code. "
            "Keep the two apart, and name the bank with --problems."
        )
    taken = out.is_dir() and any(out.iterdir()) and not (out / STORE).exists()
    if out.resolve() == source or (taken and out.resolve().is_relative_to(source)):
        raise GraderError(f"--out {out} holds submissions. Give the results a folder of their own.")
