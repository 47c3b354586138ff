"""The students in a folder that no platform named: a folder or zip each, in sections, or named in the files.

Where the names can be read in two ways, GraderError says which they are.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

from grader.batch.collect.catalogue import SHEET
from grader.batch.collect.files import File
from grader.batch.collect.folders import ANY, Folder, overlap
from grader.batch.collect.platforms import PLATFORMS
from grader.batch.collect.platforms.naming import Handin, Placed
from grader.errors import GraderError
from grader.reports.gradebook import Student


def students_in(top: Folder) -> tuple[str, list[Handin], list[File]]:
    """The layout's name, the students, and the files that are nobody's."""
    by_problem = [child for child in top.children if _is_for_one_problem(child)]
    if len(by_problem) * 2 > len(top.children) and any(map(_names_people, by_problem)):
        raise _unclear(top, "has a folder for each problem", [child.name for child in by_problem])
    if top.several_in_files:
        if top.strangers:
            raise _unclear(top, "has students' files beside students' folders", list(top.owners))
        return "flat", *_by_file_name(top)
    if _is_one_students(top) or (by_problem and not top.strangers):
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
    return Handin(Student(key), [(file.name, file) for file in files if file.name])


def one_for_each_folder(top: Folder) -> list[Handin]:
    return [handin_of(child.name, [file for _, file in child.packed]) for child in top.children]


def _is_one_students(top: Folder) -> bool:
    """Answers at the top, and at most one other folder, which answers other problems."""
    if not top.strangers:
        return top.has_answers
    if len(top.strangers) > 1 or list(top.owners) != [""]:
        return False
    at_top = [top.answered(name, file) for name, file in top.loose]
    return top.strangers[0].problems.isdisjoint(set().union(*at_top))


def _is_for_one_problem(folder: Folder) -> bool:
    """A student may be called `A1` too, and then has other answers."""
    id = folder.catalogue.find(folder.name)
    if id is None or any(name.lower().startswith("answers.") for name, _ in folder.loose):
        return False
    return folder.problems <= {id, ANY}


def _by_folder(top: Folder) -> tuple[list[Handin], list[File]]:
    """Each folder is a student's, or else each is a section of the class."""
    if downloads := [child.name for child in top.children if _is_download(child)]:
        raise _unclear(top, "holds more than one download. Grade each by itself", downloads)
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
        return one_for_each_folder(top), top.outside(*top.children)
    handins, strays = [], top.outside(*top.children)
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
    if halves := _halves(folder):
        raise _unclear(folder, "has names that may be one student's, each with a topic added", halves)
    handins: dict[str, Handin] = {}
    for name, file in folder.loose:
        spelt = folder.owner_of_file(name)
        known = [start for start in [spelt, *_starts(spelt)] if start.casefold() in owners]
        if known:  # so al_scan.pdf is al's too
            handin = handins.setdefault(known[0].casefold(), Handin(Student(known[0]), []))
            handin.files.append((name, file))
    owned = {file.path for handin in handins.values() for _, file in handin.files}
    return list(handins.values()), [file for _, file in folder.files if file.path not in owned]


def _halves(folder: Folder) -> list[str]:
    """Owners such as `al_mean` and `al_sort`, who share a word and answer different problems, with no id."""
    by_word: dict[str, dict[frozenset[str], str]] = defaultdict(dict)
    counts: Counter[str] = Counter()
    for owner, files in folder.owners.items():
        if _names_a_problem(folder, files):
            continue
        problems = frozenset(id for name, file in files for id in folder.answered(name, file))
        for word in set(re.findall(r"[^\W_]+", owner)):
            by_word[word][problems] = owner
            counts[word] += 1
    for word, owners in sorted(by_word.items()):
        if counts[word] < len(folder.owners) and any(a.isdisjoint(b) for a, b in combinations(owners, 2)):
            return list(owners.values())
    return []


def _may_be_sections(folders: list[Folder]) -> bool:
    """Each holds several folders, whose names no other repeats as a class repeats `theory` and `practice`."""
    if not folders or any(len(folder.children) < 2 or len(folder.strangers) < 2 for folder in folders):
        return False
    return not overlap({child.name for child in folder.strangers} for folder in folders)


def _has_two_drafts(folder: Folder) -> bool:
    """Among students' folders, `hw-1 fast.py` beside `hw-1 slow.py` is one student's, unlike `al_hw-1.py`."""
    if folder.several_in_folders:  # drafts only if the folder has answers of its own as well
        return list(folder.owners) == [""] and len(folder.strangers) == 2
    if not folder.several_in_files or len(folder.owners.keys() - {""}) > 2:
        return False
    return not all(
        owner and files[0][0].casefold().startswith(owner) and _names_a_problem(folder, files)
        for owner, files in folder.owners.items()
    )


def _is_download(folder: Folder) -> bool:
    paths = [path for path, _ in folder.files if path]
    if len(paths) < 2:
        return False
    for platform in PLATFORMS:
        parsed = list(filter(None, map(platform.parse, paths)))
        students = {(fields["name"], fields.get("id")) for fields in parsed}
        if len(students) > 1 and any(folder.catalogue.may_answer(fields["rest"]) for fields in parsed):
            return True
    return False


def _names_people(folder: Folder) -> bool:
    return bool(folder.strangers) or any(folder.owner_of_file(name) for name, _ in folder.loose)


def _names_a_problem(folder: Folder, files: list[Placed]) -> bool:
    return any(folder.catalogue.named(name) or SHEET.fullmatch(name) for name, _ in files)


def _starts(name: str) -> list[str]:
    """`a_b` and `a`, for `a_b_c`."""
    return [name[: gap.start()] for gap in re.finditer(r"[\W_]+", name)][::-1]


def _unclear(folder: Folder, what: str, names: list[str]) -> GraderError:
    return GraderError(
        f"Cannot tell whose work is whose. {folder.name} {what}: {', '.join(sorted(names)[:10])}. "
        "Lay it out as <student>/<file>, or use --student NAME if it is all one student's."
    )
