"""The students in a folder that no platform named: a folder or zip each, in sections, or named in the files.

The sign of two people is two answers to one problem under names that are not a student's own words for
their work. Where the signs disagree, GraderError names the folders.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from grader.batch.catalogue import CODE, MAY_BE_SHEET, SHEET, TESTS, Catalogue
from grader.batch.files import File, unzip
from grader.batch.platforms import PLATFORMS
from grader.batch.platforms.base import Handin, Placed
from grader.batch.sheet import read_sheet
from grader.errors import GraderError, Unreadable
from grader.reports.gradebook import Student

MAX_LEVELS = 6  # of folders and zips that are searched for students
_ANY = "*"  # stands for the problems of a sheet or a zip, which are not worth opening to find out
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
            try:
                files += [(member.path.removeprefix(f"{file.path}/"), member) for member in unzip(file)]
            except (Unreadable, GraderError):
                continue  # the cause is given when the student's files are matched to problems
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
        found = [self._answered(path.rpartition("/")[2], file) for path, file in self.files]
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
            owner = self.owner(os.path.splitext(name)[0])
            if self._answered(name, file):
                owners[owner.casefold()].append((name, file))
        return owners

    @cached_property
    def several_in_files(self) -> bool:
        if len({self.owner(os.path.splitext(name)[0]) for name, _ in self.loose} - {""}) < 2:
            return False  # known without reading a file, as it is for most students
        answered = [
            # A script and a notebook of the same work are one person's, so the suffix counts.
            {id + os.path.splitext(name)[1] for name, file in files for id in self._answered(name, file)}
            for owner, files in self.owners.items()
            if owner
        ]
        return _overlap(answered)

    @cached_property
    def several_in_folders(self) -> bool:
        if len(self.children) < 2:
            return False
        by_owner = {self.owner(child.name): child.problems for child in self.strangers}
        with_sheet = any(_ANY in problems for problems in by_owner.values())
        return _overlap(by_owner.values()) or (with_sheet and len(by_owner) > 2)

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

    def _answered(self, name: str, file: File) -> set[str]:
        suffix = os.path.splitext(name)[1].lower()
        if TESTS.fullmatch(name):
            return set()
        if ids := self.catalogue.named(name):
            return set(ids)
        if SHEET.fullmatch(name) or _is_zip(name):
            return {_ANY}
        with suppress(Unreadable, GraderError):
            if suffix in CODE:
                return set(self.catalogue.defined(file.read()))
            if suffix in MAY_BE_SHEET and any(entry.id for entry in read_sheet(file.read(), self.catalogue)):
                return {_ANY}
        return set()


def students_in(top: Folder) -> tuple[str, list[Handin], list[File]]:
    """The layout's name, the students, and the files that are nobody's."""
    by_problem = [child for child in top.children if top.catalogue.find(child.name)]
    if len(by_problem) * 2 > len(top.children) and any(map(_names_people, by_problem)):
        raise _unclear(top, "has a folder for each problem", [child.name for child in by_problem])
    if top.several_in_files and not top.strangers:
        return "flat", *_by_file_name(top)
    own = top.has_answers or bool(by_problem)
    if own and not top.strangers:
        labels = [owner for owner, files in top.owners.items() if owner and _names_a_problem(top, files)]
        if len(labels) > 1 and "" not in top.owners:
            raise _unclear(top, "has files that may be one student's or several students'", labels)
        return "single-student", [handin_of(top.name, [file for _, file in top.packed])], []
    handins, strays = _by_folder(top)
    twice = [key for key, count in Counter(handin.student.key for handin in handins).items() if count > 1]
    if twice:
        raise _unclear(top, "has the same name in more than one folder", twice)
    return "plain", handins, strays


def handin_of(key: str, files: Iterable[File]) -> Handin:
    named = [(file.path.rpartition("/")[2], file) for file in files if not file.path.endswith("/")]
    return Handin(Student(key), named)


def _by_folder(top: Folder) -> tuple[list[Handin], list[File]]:
    """Each folder is a student's, or else each is a section of the class."""
    if downloads := [child.name for child in top.children if _is_download(child)]:
        raise _unclear(top, "holds more than one download. Grade each by itself", downloads)
    strays = top.outside(*top.children)
    sections = [child for child in top.children if child.several]
    students = [child for child in top.children if child.has_answers and not child.several]
    if students:
        sections = [child for child in sections if not _has_two_drafts(child)]
    if sections and students:
        raise _unclear(top, "has folders that seem to hold several students", [s.name for s in sections])
    if not sections:
        if not students and _may_be_sections(top.children):
            names = [child.name for child in top.children]
            raise _unclear(top, "has folders that may be students or sections", names)
        return [handin_of(child.name, [file for _, file in child.packed]) for child in top.children], strays
    handins = []
    for section in top.children:
        found, unowned = _by_file_name(section) if section.several_in_files else _by_folder(section)
        handins += found
        strays += unowned
    return handins, strays


def _by_file_name(folder: Folder) -> tuple[list[Handin], list[File]]:
    owners = folder.owners
    if "" in owners:
        raise _unclear(folder, "has files with and without a student's name", [n for n, _ in owners[""]])
    longer = [owner for owner in owners if any(start in owners for start in _starts(owner))]
    if longer:
        raise _unclear(folder, "has names that may be another student's with a word added", longer)
    handins: dict[str, Handin] = {}
    for name, file in folder.loose:
        spelt = folder.owner(os.path.splitext(name)[0])
        known = [start for start in [spelt, *_starts(spelt)] if start.casefold() in owners]
        if known:  # so al_scan.pdf is al's too
            handin = handins.setdefault(known[0].casefold(), Handin(Student(known[0]), []))
            handin.files.append((name, file))
    owned = {file.path for handin in handins.values() for _, file in handin.files}
    return list(handins.values()), [file for _, file in folder.files if file.path not in owned]


def _may_be_sections(folders: list[Folder]) -> bool:
    """Each holds several folders, whose names no other repeats as a class repeats `theory` and `practice`."""
    if not folders or any(len(folder.children) < 2 or len(folder.strangers) < 2 for folder in folders):
        return False
    return not _overlap({child.name for child in folder.strangers} for folder in folders)


def _has_two_drafts(folder: Folder) -> bool:
    """Among students' folders, `hw-1 fast.py` beside `hw-1 slow.py` is one student's, unlike `al_hw-1.py`."""
    if not folder.several_in_files or folder.several_in_folders or len(folder.owners.keys() - {""}) > 2:
        return False
    return not all(
        owner and files[0][0].casefold().startswith(owner) and _names_a_problem(folder, files)
        for owner, files in folder.owners.items()
    )


def _is_download(folder: Folder) -> bool:
    paths = [path for path, _ in folder.files if path]
    for platform in PLATFORMS if len(paths) > 1 else ():
        parsed = [fields for path in paths if (fields := platform.parse(path))]
        if len({(fields["name"], fields.get("id")) for fields in parsed}) > 1 and any(
            folder.catalogue.may_answer(fields["rest"]) for fields in parsed
        ):
            return True
    return False


def _names_people(folder: Folder) -> bool:
    return bool(folder.strangers) or any(folder.owner(os.path.splitext(name)[0]) for name, _ in folder.loose)


def _names_a_problem(folder: Folder, files: list[Placed]) -> bool:
    return any(folder.catalogue.named(name) or SHEET.fullmatch(name) for name, _ in files)


def _starts(name: str) -> list[str]:
    """`a_b` and `a`, for `a_b_c`."""
    return [name[: gap.start()] for gap in re.finditer(r"[\W_]+", name)][::-1]


def _without_own_words(name: str) -> str:
    while ending := _OWN_ENDING.search(name):
        name = name[: ending.start()]
    return name


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _overlap(groups: Iterable[set[str]]) -> bool:
    counts = Counter(item for group in groups for item in group)
    return any(count > 1 for count in counts.values())


def _unclear(folder: Folder, what: str, names: list[str]) -> GraderError:
    return GraderError(
        f"Cannot tell whose work is whose. {folder.name} {what}: {', '.join(sorted(names)[:10])}. "
        "Lay it out as <student>/<file>, or use --student NAME if it is all one student's."
    )
