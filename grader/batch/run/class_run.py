"""`grade batch`: collect, grade what the store does not hold, and fill in the gradebook."""

import json
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader import reads
from grader.bank import BUILTIN, Bank, matching
from grader.batch.collect.catalogue import Catalogue
from grader.batch.collect.files import legible
from grader.batch.collect.matching import Collection, Work, collect, digest
from grader.batch.course.assignment import Assignment
from grader.batch.course.reuse import why_another
from grader.batch.course.seating import Seating, seat
from grader.batch.run import fingerprint
from grader.batch.run.class_marks import MAX_CANDIDATES, column, digest_of_work, mark
from grader.batch.run.dispatch import dispatch
from grader.batch.run.tasks import Outcome, Task
from grader.batch.run.work_reader import WorkReader
from grader.batch.run.worker import Setup, split
from grader.batch.store import NAME as STORE
from grader.batch.store import Store
from grader.cores import cores
from grader.errors import GraderError, SpecError
from grader.kinds.base import Problem
from grader.reports.files.moodle_worksheet import LAYOUT as MOODLE
from grader.reports.gradebook import Gradebook, Mark, Row
from grader.result import Result, Status

_TIME_OUT_KEPT = 3600  # seconds: a rerun at once stays quick, and one later gives the code another chance
# Beside Results, the store keeps these under keys that no digest can equal.
_SEED = "seed"
_BASIS = "basis of "
_ASKED_OTHERWISE = "The numbers in this question may differ from those on your sheet, so a person decides."
_NO_SHEET = "**No sheet on record shows that this student was asked just this. Their numbers may differ.**"


class Asked(msgspec.Struct, frozen=True):
    """One student's variant of a problem, and what there is to grade."""

    problem: Problem
    tasks: list[Task]
    seen: bool  # the student is known to have been asked this variant


Plan = list[Asked]  # for one problem, with an item for each student


class Options(msgspec.Struct, frozen=True, kw_only=True):
    only: tuple[str, ...] = ()
    jobs: int | None = None  # or one for each core
    scheduler: str = ""
    seed: int | None = None  # or the assignment's, or that of the last run into this folder
    trust: bool = False
    regrade: bool = False
    student: str = ""  # the folder is this one student's
    assignment: Assignment | None = None
    title: str | None = None
    worksheet: list[list[str]] = []  # or that of the last run
    out_of: float | None = None  # or the assignment's, or that of the last run
    same_assignment: bool = False  # as the output folder holds, whatever the signs


class Batch:
    """One run. Making it reads the submissions and the specs, and writes nothing."""

    def __init__(self, source: Path, out: Path, bank: Bank, options: Options) -> None:
        source, folder = source.resolve() if source.is_dir() else source, bank.folder.resolve()
        _keep_apart(source, out, folder)
        self.bank, self.options = bank, options
        self.setup = Setup(
            str(folder), options.seed or 0, options.trust, [str(source.resolve()), str(out.resolve())]
        )
        self.source, self.out = source, out
        only = _chosen(options)
        catalogue = Catalogue(bank, only)
        self.collection: Collection = collect(source, out, catalogue, options.student)
        works = self.collection.works
        # The built-in bank is a library, not an assignment: there, count what somebody handed in.
        library = not only and folder == BUILTIN.resolve()
        ids = {id for work in works for id in work.answers} if library else catalogue.wanted
        if not works or not ids:
            strays = [*self.collection.strays, *(notice for work in works for notice in work.notices)]
            raise GraderError(
                f"{source} holds no answers. Lay it out as <student>/<id>.<ext>, or give a download."
                + "".join(f"\n  {notice.file}: {notice.reason}" for notice in strays[:10])
            )
        if options.worksheet and self.collection.layout != MOODLE:
            raise GraderError(f"--worksheet is for a Moodle download, and {source} is not one.")
        self.seating = Seating(works)
        self.problems = [bank.get(id, "", self.setup.seed) for id in catalogue.writings if id in ids]
        self.specs = {problem.id: fingerprint.of_problem(problem) for problem in self.problems}
        self.results: dict[str, Result] = {}
        self.bases: dict[str, fingerprint.Basis] = {}
        self.edited: set[str] = set()  # problems whose files changed between one answer and another
        self.graded = self.reused = 0
        self._decode = cache(msgspec.json.Decoder(Result).decode)  # a class repeats few Results many times

    def run(self, store: Store, progress: Callable[[int, int], None] = lambda *_: None) -> Gradebook:
        """Raises GraderError if the store is another assignment's, or if a problem is edited meanwhile."""
        earlier = store.gradebook()
        blank = self._blank_gradebook(earlier)
        if assignment := self.options.assignment:
            whole = len(self.problems) == len(assignment.problems)
            self.seating = seat(self.collection, assignment, blank.worksheet, whole, earlier)
        self.setup = replace(self.setup, seed=self._seed(store))
        for id, spec in self.specs.items():
            self.bases[id] = fingerprint.Basis.current(store.result(_BASIS + spec), self.setup.bank)
        plans = [list(self._plan(problem)) for problem in self.problems]
        if earlier and not self.options.same_assignment:
            self._refuse_another(earlier, blank, plans)
        store.save_results([(_SEED, str(self.setup.seed).encode(), None)])
        tasks = {task.key: task for plan in plans for asked in plan for task in asked.tasks}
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
        return self._gradebook(blank, plans, WorkReader(store.folder))

    def _blank_gradebook(self, earlier: Gradebook | None) -> Gradebook:
        """All but the marks. What an earlier run was told about the platform holds until it is changed."""
        options, assignment = self.options, self.options.assignment
        columns = [column(problem) for problem in self.problems]
        book = Gradebook(self.collection.title, self.collection.layout, columns, rows=[], notices=[])
        if earlier:
            book = replace(
                book, out_of=earlier.out_of, worksheet=earlier.worksheet if book.layout == MOODLE else []
            )
        if assignment:
            book = replace(
                book,
                title=assignment.title,
                out_of=assignment.out_of,
                assignment=legible(assignment.file.name),
                has_roster=bool(assignment.roster),
                zero_for_absent=assignment.zero_for_absent,
            )
        return replace(
            book,
            title=options.title or book.title,
            worksheet=options.worksheet or book.worksheet,
            out_of=options.out_of or book.out_of,
            source=_path_between(self.out, self.source),
        )

    def _seed(self, store: Store) -> int:
        if self.seating.sheets or self.options.seed is None:
            return int(store.result(_SEED) or 0) if self.seating.seed is None else self.seating.seed
        return self.options.seed

    def _refuse_another(self, earlier: Gradebook, blank: Gradebook, plans: list[Plan]) -> None:
        works = self.seating.works
        places = {work.student.key: index for index, work in enumerate(works)}
        by_id = {problem.id: plan for problem, plan in zip(self.problems, plans, strict=True)}

        def digest_of(work: Work, id: str) -> str:
            variant = by_id[id][places[work.student.key]].problem
            return digest_of_work(work, variant, work.answers.get(id, []))

        def collect_again(ids: set[str]) -> list[Work]:
            try:
                return collect(
                    self.source, self.out, Catalogue(self.bank, tuple(ids)), self.options.student
                ).works
            except GraderError:  # as when this bank lacks them
                return []

        if reason := why_another(earlier, blank, works, digest_of, collect_again):
            raise GraderError(
                f"{self.out} holds another assignment, {earlier.title}: {reason}. Nothing was changed.\n"
                "Give this one an --out folder of its own. If it is the same assignment, add --same-assignment."
            )

    def _was_edited(self, problem: Problem) -> bool:
        if problem.id in self.edited or not self.bases[problem.id].holds(self.setup.bank):
            return True
        return fingerprint.of_problem(problem) != self.specs[problem.id]

    def _gradebook(self, blank: Gradebook, plans: list[Plan], reader: WorkReader) -> Gradebook:
        works = self.seating.works
        rows = []
        for work, *own in zip(works, *plans, strict=True):
            rows.append(Row(work.student, [self._mark(work, asked, reader) for asked in own]))
        notices = self.collection.strays + [each for work in works for each in work.notices]
        return replace(blank, rows=rows, notices=notices, remarks=self.seating.remarks)

    def _mark(self, work: Work, asked: Asked, reader: WorkReader) -> Mark:
        problem = asked.problem
        results = [self.results.get(task.key) for task in asked.tasks]
        if asked.seen or not problem.parameters:
            return mark(work, problem, results, reader)
        sheet = self.seating.sheets.get(work.student.key)
        caution = _NO_SHEET
        if sheet and (numbers := sheet.other_numbers(problem)):  # an answer to those may be right
            caution = f"**This student's sheet had other numbers:** `{numbers}`"
            doubt = problem.verdict(Status.REVIEW, _ASKED_OTHERWISE)
            lower = (Status.PARTIAL, Status.INCORRECT)
            results = [doubt if each and each.status in lower else each for each in results]
        found = mark(work, problem, results, reader)
        return replace(found, question=f"{caution}\n\n{found.question}") if found.question else found

    def _plan(self, common: Problem) -> Iterator[Asked]:
        spec = self.specs[common.id] + self.bases[common.id].token
        works = self.seating.works
        # What a person must read may answer any problem, and is marked against the student's own variant.
        handed_in = [work.answers.get(common.id) or work.lost for work in works]
        # A team hands in one answer, which may be to any member's sheet.
        authors = Counter(files[0].source for files in handed_in if files)
        for work, files in zip(works, handed_in, strict=True):
            sheet = self.seating.sheets.get(work.student.key)
            problem, student, seen = common, "", False
            if common.parameters and files:
                student = sheet.drawn_for if sheet else work.student.key
                try:
                    problem = self.bank.load(common.origin.file, student, self.setup.seed)
                    seen = bool(sheet and sheet.showed_only(problem)) and authors[files[0].source] == 1
                except SpecError as error:
                    verdict = Status.ERROR, f"The problem is at fault, not your answer. {error}"
                    work.answers[common.id] = [replace(files[0], verdict=verdict)]
            tasks = []
            for each in work.answers.get(common.id, [])[:MAX_CANDIDATES]:
                if not each.verdict:
                    key = digest(f"{spec}{problem.parameters}{seen}{each.suffix}{each.digest}".encode())
                    tasks.append(Task(key, problem, student, each, seen))
            yield Asked(problem, tasks, seen)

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


def _chosen(options: Options) -> tuple[str, ...]:
    """The globs of the problems to grade. With an assignment, --only picks among its own."""
    if not options.assignment:
        return options.only
    return tuple(matching(options.assignment.problems, options.only))


def _path_between(out: Path, source: Path) -> str:
    """Relative where it can be, so that a course's folder may be moved as a whole."""
    try:
        return legible(os.path.relpath(source, out))
    except ValueError:  # on another drive
        return legible(str(source))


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
