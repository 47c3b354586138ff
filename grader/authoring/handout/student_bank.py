"""A bank to hand out. Each key is copied because it is listed here, so a new key stays behind."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from grader.authoring.handout.linked_files import copy_file, copy_linked
from grader.bank import Bank
from grader.bank.variants import COUNT
from grader.encoding import to_text
from grader.errors import GraderError
from grader.grading import grade
from grader.kinds.base import Answer, Context, Problem
from grader.kinds.code import Code
from grader.reports.lessons import lesson_files
from grader.result import Status

Keys = dict[str, Any]

_PUBLIC = ("title", "prompt", "points", "level", "starter")


class _Dumper(yaml.SafeDumper):
    """Writes text of several lines as a `|` block, as an author would."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def export_student(bank: Bank, folder: Path, context: Context, study: bool = False) -> list[str]:
    """Writes `folder`/problems, or nothing if it fails. Returns notes on what had to be left out.

    Raises GraderError if the folder is in use, or a spec is at fault or is a handout already.
    """
    if folder.exists() and any(folder.iterdir()):
        raise GraderError(f"{folder} is not empty. Name a new folder, so that nothing else goes out with it.")
    if folder.resolve().is_relative_to(bank.folder.resolve()):
        raise GraderError(
            f"{folder} is inside the bank, where it would double every id. Name another folder."
        )
    with TemporaryDirectory() as scratch:
        written = Path(scratch, "problems")
        notes = []
        for problem in bank:
            notes += _Handout(bank, problem, written, context, study).write()
        for lesson in lesson_files(bank.folder) if study else []:
            copy_file(lesson, written / lesson.relative_to(bank.folder))
            notes += copy_linked(to_text(lesson.read_bytes()), lesson, bank, written)
        shutil.copytree(written, folder / "problems")
    return list(dict.fromkeys(notes))


class _Handout:
    """The students' copy of one problem."""

    def __init__(self, bank: Bank, problem: Problem, folder: Path, context: Context, study: bool) -> None:
        if problem.handout:
            raise GraderError(
                f"{problem.origin.file} is a handout already. Export from the instructor's bank."
            )
        self.bank = bank
        self.problem = problem
        self.folder = folder
        self.context = context
        self.study = study
        self.home = folder / problem.origin.file.parent.relative_to(bank.folder)
        self.right = self._right_answers()
        self.unchecked: set[str] = set()  # ids of the parts that go out with no check
        self.notes: list[str] = []

    def write(self) -> list[str]:
        """Writes the spec and its files, and returns notes on what was left out."""
        source = self.problem.origin.file
        self.home.mkdir(parents=True, exist_ok=True)
        variants = [self.problem]
        if self.problem.parameters:
            variants = [self.bank.load(source, seed=seed) for seed in range(COUNT)]
        copy = self._write_spec(variants)
        # A check that would turn a right answer away is worse than none.
        self.unchecked = set(self._refused(copy))
        if self.unchecked:
            self.notes.append(
                f"{self.problem.id}: a check of its form or code needs the key, and was left out."
            )
            self._write_spec(variants)
        return self.notes

    def _write_spec(self, variants: list[Problem]) -> Problem:
        """Variants go out as finished text, one for each draw: the formulas would give the answers away."""
        each = [self._keys(variant) for variant in variants]
        keys = {"id": self.problem.id} | each[0]
        if variants[0].parameters:
            keys["variants"] = [_changes(each[0], one) for one in each]
        file = self.home / variants[0].origin.file.name
        text = yaml.dump(keys, Dumper=_Dumper, allow_unicode=True, sort_keys=False)
        file.write_text(text, encoding="utf-8")
        return Bank(self.folder).load(file)

    def _right_answers(self) -> dict[str, list[Answer]]:
        """For each part, its share of the reference and of the samples filed as correct."""
        problem = self.problem
        files = [file for file, status in self.bank.samples(problem) if status is Status.CORRECT]
        answers = [self.bank.answer(problem, file) for file in (self.bank.reference(problem), *files) if file]
        return {
            leaf.id: [share for answer in answers if (share := problem.share(leaf, answer))]
            for leaf in problem.leaves()
        }

    def _refused(self, copy: Problem) -> Iterator[str]:
        for leaf, copied in zip(self.problem.leaves(), copy.leaves(), strict=True):
            own = [probe for probe in leaf.probes() if probe.sort == "key"]
            right = self.right[leaf.id] + [Answer.typed(probe.answer) for probe in own]
            if any(grade(copied, one, self.context).status is not Status.REVIEW for one in right):
                yield leaf.id

    def _keys(self, problem: Problem) -> Keys:
        keys: Keys = {"kind": problem.kind, "handout": True} | problem.given_keys(*_PUBLIC)
        if self.study:
            keys |= problem.given_keys("hints")
        for text in (problem.prompt, *(problem.hints if self.study else ())):
            self.notes += copy_linked(text, problem.origin.file, self.bank, self.folder)
        if problem.figure:
            keys["figure"] = self._file_name(problem.figure)
            shutil.copyfile(problem.origin.file.parent / problem.figure, self.home / keys["figure"])
        if parts := problem.named_parts():
            return keys | {"parts": {name: self._keys(part) for name, part in parts.items()}}
        if programs := problem.programs():
            return keys | problem.handout_keys() | self._code_keys(programs[0])
        if problem.id not in self.unchecked and (to_read := problem.handout_keys()):
            return keys | to_read
        return keys | {"prompt": problem.question(), "form": problem.how_to_answer()}

    def _file_name(self, given: str) -> str:
        """Beside the spec, wherever it was, and apart from other problems' files."""
        name = Path(given).name
        return name if name.startswith(self.problem.id) else f"{self.problem.id}-{name}"

    def _code_keys(self, problem: Code) -> Keys:
        keys: Keys = {"tests": self._tests(problem)}
        if problem.visible:
            keys["visible"] = ["*"]  # no other test goes out, and the patterns may name some that stay behind
        if problem.supplied:
            keys["files"] = problem.supplied
        for name, file in problem.supplied_files.items():
            copy_file(file, self.home / name)
        return keys

    def _tests(self, problem: Code) -> str:
        from grader.authoring.handout.visible_tests import visible_tests

        name = self._file_name(problem.tests)
        if problem.id in self.unchecked:
            (self.home / name).write_text("")
        elif not (self.home / name).exists():
            source, notes = visible_tests(problem, self.right[problem.id], self.context)
            self.notes += [f"{problem.tests_file}: {note}" for note in notes]
            (self.home / name).write_text(source, encoding="utf-8")
        return name


def _changes(first: Keys, other: Keys) -> Keys:
    """What a variant must lay over the first; an empty value takes a key away."""
    changes: Keys = {}
    for key, value in (dict.fromkeys(first, "") | other).items():
        if value == first.get(key):
            continue
        changes[key] = value
        if isinstance(value, dict) and key in first:
            changes[key] = _changes(first[key], value)
    return changes
