"""Decisions stored before a mark's digest covered the files beside an answer, moved to today's digests."""

from msgspec.structs import replace

from grader.batch.store import Decision, Subject
from grader.reports.gradebook import Gradebook, Mark
from grader.result import Status


def upgraded(decisions: list[Decision], earlier: Gradebook | None, book: Gradebook) -> list[Decision]:
    """All the decisions, with each old one that still applies under the digest that `book` gives its work.

    An old store kept only the name of a file that it could not read, so such a file counts as unchanged.
    """
    old: dict[Subject, list[Decision]] = {}
    for decision in decisions:
        if "." not in decision.digest:
            old.setdefault(decision.subject, []).append(decision)
    if not old:
        return decisions
    before: dict[tuple[str, str], Mark] = {}
    unread: set[tuple[str, str]] = set()
    if earlier:
        before = {(row.student.key, m.result.problem): m for row in earlier.rows for m in row.marks}
        unread = {(notice.student, notice.file) for notice in earlier.notices}

    moved: dict[Decision, list[Decision]] = {}
    for row in book.rows:
        student = row.student.key
        for mark in row.marks:
            problem = mark.result.problem
            answers = mark.digest.partition(".")[0]
            digests = [answers] if answers or mark.result.status is Status.MISSING else []
            former = before.get((student, problem))
            if former and _was_unread(mark, former, student, unread):
                digests.append(former.digest)
            for key in [(problem, digest, whose) for digest in digests for whose in (student, "")]:
                for decision in old.get(key, []):
                    moved.setdefault(decision, []).append(replace(decision, digest=mark.digest))
    return list(dict.fromkeys(new for each in decisions for new in moved.get(each, [each])))


def _was_unread(mark: Mark, former: Mark, student: str, unread: set[tuple[str, str]]) -> bool:
    """Whether the mark comes from files that were there before, and were listed as not graded."""
    if former.result.status.final and former.result.status not in (Status.MISSING, Status.INVALID):
        return False
    files = [source.rpartition(":")[0] or source for source in mark.source.split(", ")]
    listed = all((student, file) in unread for file in files)
    return listed or (student, mark.source) in unread
