"""A folder or zip that no platform named, and what its names show about whose work it holds.

The sign of two people is two answers to one problem, under names that are not a student's own words for their work.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from grader.batch.collect.answer_sheet import read_sheet, sheet_text
from grader.batch.collect.catalogue import CODE, MAY_BE_SHEET, SHEET, TESTS, Catalogue
from grader.batch.collect.files import File, unzip
from grader.batch.collect.platforms.naming import Placed
from grader.errors import GraderError, Unreadable

MAX_LEVELS = 6  # of folders and zips that are searched for students
ANY = "*"  # stands for the problems of a sheet or a zip, which are not worth opening to find out
# What one person calls their own folders and drafts.
_OWN_WORD = (
    r"(?:src|code|notebooks?|answers?|solutions?|tests?|main|my|work|homework|hw|assignment|lab|untitled"
    r"|q|ex|question|exercise|problems?|part|task|notes?|data|docs?|scripts?|utils?|helpers?|starter"
    r"|v|version|attempt|try|draft|final|old|new|copy|backup|fixed|revised|updated|latest)"
)
_OWN_ENDING = re.compile(rf"(?i)(?:(?:^|[\W_]+){_OWN_WORD}[ _-]?\d{{0,2}}|\s*\(\d+\))$")


class Folder:
    """A folder or a zip, and what its names say about whose it is."""

    def __init__(self, name: str, files: list[Placed], catalogue: Catalogue, level: int = 0) -> None:
        self.name, self.catalogue, self.level = name, catalogue, level
        self.packed = files  # as they were listed, with a zip still one file

    @cached_property
    def files(self) -> list[Placed]:
        files = []
        for path, file in self.packed:
            if path or file.path.endswith("/"):
                files.append((path, file))
                continue
            with suppress(Unreadable, GraderError):  # the cause is given when files are matched to problems
                files += [(member.path.removeprefix(f"{file.path}/"), member) for member in unzip(file)]
        return files

    @cached_property
    def loose(self) -> list[Placed]:
        return [(path, file) for path, file in self.files if path and "/" not in path and not _is_zip(path)]

    @cached_property
    def children(self) -> list["Folder"]:
        if self.level >= MAX_LEVELS:
            return []
        groups = defaultdict(list)
        for path, file in self.files:
            name, slash, rest = path.partition("/")
            if slash:
                groups[name].append((rest, file))
            elif _is_zip(name):
                groups[_without_own_words(name[: -len(".zip")]) or name].append(("", file))
        return [Folder(name, files, self.catalogue, self.level + 1) for name, files in groups.items()]

    @cached_property
    def has_answers(self) -> bool:
        return any(self.catalogue.may_answer(name) for name, _ in self.loose)

    @cached_property
    def problems(self) -> set[str]:
        """The problems answered anywhere inside."""
        found = [self.answered(path.rpartition("/")[2], file) for path, file in self.files]
        return set().union(*found)

    @cached_property
    def strangers(self) -> list["Folder"]:
        """The folders inside that hold answers under what may be a person's name."""
        named = [child for child in self.children if self.owner(child.name.removesuffix(".zip"))]
        return [child for child in named if child.problems]

    @cached_property
    def owners(self) -> dict[str, list[Placed]]:
        """The loose answers by what else their names say, in lower case: `al` for `Al_hw-1.py`."""
        owners = defaultdict(list)
        for name, file in self.loose:
            if self.answered(name, file):
                owners[self.owner_of_file(name).casefold()].append((name, file))
        return owners

    @cached_property
    def several_in_files(self) -> bool:
        if len({self.owner_of_file(name) for name, _ in self.loose} - {""}) < 2:
            return False  # known without reading a file, as it is for most students
        answered = [
            # A script and a notebook of the same work are one person's, so the suffix counts.
            {id + os.path.splitext(name)[1] for name, file in files for id in self.answered(name, file)}
            for owner, files in self.owners.items()
            if owner
        ]
        return overlap(answered)

    @cached_property
    def several_in_folders(self) -> bool:
        if len(self.children) < 2:
            return False
        by_owner = {self.owner(child.name): child.problems for child in self.strangers}
        with_sheet = any(ANY in problems for problems in by_owner.values())
        return overlap(by_owner.values()) or (with_sheet and len(by_owner) > 2)

    @cached_property
    def several(self) -> bool:
        """Whether it seems to hold the work of more than one person."""
        if self.several_in_files or self.several_in_folders:
            return True
        return not self.has_answers and any(child.several for child in self.children)

    def outside(self, *children: "Folder") -> list[File]:
        inside = {file.path for child in children for _, file in child.packed}
        return [file for _, file in self.files if file.path not in inside]

    def owner(self, stem: str) -> str:
        return _without_own_words(self.catalogue.without_ids(_without_own_words(stem)))

    def owner_of_file(self, name: str) -> str:
        return self.owner(os.path.splitext(name)[0])

    def answered(self, name: str, file: File) -> set[str]:
        suffix = os.path.splitext(name)[1].lower()
        if TESTS.fullmatch(name):
            return set()
        if ids := self.catalogue.named(name):
            return set(ids)
        if SHEET.fullmatch(name) or _is_zip(name):
            return {ANY}
        with suppress(Unreadable, GraderError):
            if suffix in CODE:
                return set(self.catalogue.defined(file.read()))
            if suffix in MAY_BE_SHEET:
                entries = read_sheet(sheet_text(file.read()), self.catalogue)
                return {ANY for entry in entries if entry.id}
        return set()


def _without_own_words(name: str) -> str:
    while ending := _OWN_ENDING.search(name):
        name = name[: ending.start()]
    return name


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def overlap(groups: Iterable[set[str]]) -> bool:
    counts = Counter(item for group in groups for item in group)
    return any(count > 1 for count in counts.values())
