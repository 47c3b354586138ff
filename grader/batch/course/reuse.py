"""Whether a run is of the assignment that its output folder holds already, which it would replace."""

from collections import Counter
from collections.abc import Callable

from grader.batch.collect.matching import Work
from grader.reports.gradebook import Gradebook, Student

_FEW = 2  # so few students may all change their files between two runs


def why_another(
    earlier: Gradebook,
    book: Gradebook,
    works: list[Work],
    digest_of: Callable[[Work, str], str],
    collect_again: Callable[[set[str]], list[Work]],
) -> str:
    """The sign that this is another assignment, or nothing for a rerun.

    `book` has no rows yet. `digest_of` gives the digest that a mark would have.
    `collect_again` finds the answers to problems that this run leaves out.
    """
    if earlier.assignment and not book.assignment:
        return f"it was graded with --assignment {earlier.assignment}, and this run has none"
    if earlier.assignment and _is_another_file(earlier, book):
        return f"it was graded with {earlier.assignment}, and this is {book.title}"

    renamed = earlier.title != book.title or earlier.source not in ("", book.source)
    if renamed and _titles(earlier).keys().isdisjoint(_titles(book)):
        return "this run has another folder or title, and none of its problems"

    before = [mark for row in earlier.rows for mark in row.marks if mark.source]
    answered_before = {mark.result.problem for mark in before}
    known = {id for work in works for id in work.answers}
    if left_out := answered_before - _titles(book).keys():  # --only hides answers that are still there
        known.update(id for work in collect_again(left_out) for id in work.answers)
    gone = [mark.result.problem not in known for mark in before]
    new = [id not in answered_before for work in works for id in work.answers]
    if _at_least_half(gone) and _at_least_half(new):
        return f"its answers are to other problems, such as {min(answered_before - known)}"

    if _is_other_work(earlier, book, works, digest_of) and not _is_only_renamed(earlier, works, digest_of):
        return "most of the work that it holds is not in this folder"
    return ""


def _is_other_work(
    earlier: Gradebook, book: Gradebook, works: list[Work], digest_of: Callable[[Work, str], str]
) -> bool:
    """The same ids may be set again, or to another section. In the same place, though, answers may be edited."""
    titles = _titles(book)
    shared = {id: title for id, title in _titles(earlier).items() if id in titles}
    if earlier.source and not earlier.assignment:
        in_place = earlier.source == book.source
    else:  # an older store kept only the folder's name, as the title
        in_place = earlier.title == book.title and earlier.source in ("", book.source)
    if _at_least_half([titles[id] != title for id, title in shared.items()]):
        in_place = False  # another bank, with the same ids
    if in_place and len(earlier.rows) <= _FEW:
        return False
    by_student = {_whose(work.student, book.layout): work for work in works}
    kept = []
    for row in earlier.rows:
        work = by_student.get(_whose(row.student, earlier.layout))
        for mark in row.marks:
            id = mark.result.problem
            if not mark.source or id not in shared:
                continue
            if work is None:
                kept.append(False)
                continue
            same_file = all(_name(each.source) in mark.source for each in work.answers.get(id, [])[:1])
            if in_place:
                kept.append(same_file or _answers(digest_of(work, id)) == _answers(mark.digest))
            else:
                kept.append(same_file and _answers(digest_of(work, id)) == _answers(mark.digest))
    return bool(kept) and not _at_least_half(kept)


def _is_only_renamed(earlier: Gradebook, works: list[Work], digest_of: Callable[[Work, str], str]) -> bool:
    """Whether it is the very same set of answers, as after anonymous marking. If all are alike, that shows nothing."""
    before = Counter(
        frozenset((mark.result.problem, _answers(mark.digest)) for mark in row.marks if _answers(mark.digest))
        for row in earlier.rows
    )
    now = Counter(frozenset((id, _answers(digest_of(work, id))) for id in work.answers) for work in works)
    del before[frozenset()], now[frozenset()]
    return len(before) > 1 and before == now


def _is_another_file(earlier: Gradebook, book: Gradebook) -> bool:
    """Its name, its title or its problems may each be corrected, but two at once make another assignment."""
    signs = [
        earlier.assignment != book.assignment,
        earlier.title != book.title,
        _at_least_half([id not in _titles(book) for id in _titles(earlier)]),
    ]
    return sum(signs) >= 2


def _titles(book: Gradebook) -> dict[str, str]:
    return {column.id: column.title for column in book.columns}


def _at_least_half(signs: list[bool]) -> bool:
    return bool(signs) and sum(signs) * 2 >= len(signs)


def _whose(student: Student, layout: str) -> str:
    """The same with a roster or without. One student alone is named after the folder, which may be renamed."""
    if layout == "single-student":
        return ""
    return f"{student.platform_name} {student.id}".casefold()


def _answers(digest: str) -> str:
    """The part that every release works out in the same way."""
    return digest.partition(".")[0]


def _name(source: str) -> str:
    """Without the folders, which an unpacked zip may add, or the line of a sheet."""
    return source.rpartition("/")[2].partition(":")[0]
