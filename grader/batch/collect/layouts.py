"""Whose file is whose. Raises GraderError, with the names, for a layout that can be read in two ways."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from grader.batch.collect.catalogue import Catalogue
from grader.batch.collect.files import File
from grader.batch.collect.folders import Folder
from grader.batch.collect.platforms import PLATFORMS
from grader.batch.collect.platforms.github import by_login
from grader.batch.collect.platforms.naming import Handin, Platform
from grader.batch.collect.platforms.plain import one_for_each_folder, students_in
from grader.reports.gradebook import Notice

MAX_WRAPPERS = 4  # folders or zips that hold nothing but the class


def sort_out(
    files: list[File], title: str, zipped: bool, catalogue: Catalogue
) -> tuple[str, list[Handin], list[Notice]]:
    """The layout's name, each student's latest attempt, and the files that are nobody's answer."""
    top = Folder(title, [(file.path, file) for file in files], catalogue)
    strays: list[File] = []
    for depth in range(MAX_WRAPPERS):
        inner = _wrapped(top, expected=zipped and depth == 0)
        if inner is None:
            break
        strays += top.outside(inner)
        top = inner

    notices: list[Notice] = []
    if platform := _platform(top):
        layout = platform.name
        handins, unowned = platform.sort_out(top.files)
        strays += [file for _, file in unowned]
    elif logins := by_login(one_for_each_folder(top), top.name):
        layout, handins = "GitHub Classroom", logins
        strays += top.outside(*top.children)
    else:
        layout, handins, unclaimed = students_in(top)
        strays += unclaimed
    for file in strays:
        if not file.path.endswith("/"):
            notices.append(Notice("", file.path, file.refusal or "It belongs to no student."))
    return layout, _latest(handins, notices), notices


def _platform(folder: Folder) -> Platform | None:
    """The platform that explains the most names at the top, so that one odd name decides nothing."""
    votes: Counter[Platform | None] = Counter({None: 0})  # first, to win a tie
    paths = {path.partition("/")[0]: path for path, file in folder.files if not file.refusal}
    for path in paths.values():
        platform = next((each for each in PLATFORMS if each.parse(path)), None)
        if platform or "/" in path or folder.catalogue.may_answer(path):
            votes[platform] += 1
    return votes.most_common(1)[0][0]


def _wrapped(folder: Folder, expected: bool) -> Folder | None:
    """The one folder or zip inside, if it holds the class and is not itself a student's."""
    if len(folder.children) != 1 or folder.has_answers or _platform(folder):
        return None
    if by_login(one_for_each_folder(folder), folder.name):
        return None
    inner = folder.children[0]
    if _platform(inner) or inner.several or _wrapped(inner, expected=False):
        return inner
    if inner.has_answers or not any(child.problems for child in inner.children):
        return None
    if inner.name.endswith("submissions") or (expected and inner.strangers):
        return inner
    return None


def _latest(handins: list[Handin], notices: list[Notice]) -> list[Handin]:
    """Each student's last attempt, under a key that no namesake shares."""
    attempts = defaultdict(list)
    for handin in sorted(handins, key=lambda handin: handin.attempt):
        attempts[handin.student.key, handin.student.id].append(handin)
    namesakes = Counter(key for key, _ in attempts)
    for (key, id), (*earlier, last) in attempts.items():
        last.earlier = earlier[::-1]
        if namesakes[key] > 1:
            last.student = replace(last.student, key=f"{key}_{id}", name=key)
        reason = f"A later attempt, of {last.attempt}, was graded instead."
        notices += [Notice(last.student.key, file.path, reason) for old in earlier for _, file in old.files]
        reason = "A later upload was graded instead."
        notices += [Notice(last.student.key, file.path, reason) for file in last.replaced]
    return sorted((each[-1] for each in attempts.values()), key=lambda handin: handin.student.key)
