"""One student's mark for one problem, from however many answers they handed in."""

import textwrap

from msgspec.structs import replace

from grader.batch.collect.matching import Candidate, Work, contents, digest
from grader.batch.run.work_reader import WorkReader
from grader.encoding import to_text
from grader.errors import GraderError, Unreadable
from grader.kinds.base import Problem
from grader.reports.gradebook import Column, Mark, number
from grader.result import Check, Result, Status

MAX_CANDIDATES = 5
_NO_RESULT = (
    "The grader is at fault, not your answer. The file changed during the run, "
    "or each process that tried to grade it died."
)


def column(problem: Problem) -> Column:
    return Column(
        problem.id,
        problem.title,
        problem.points,
        writing=problem.written_as,
        question=_with_rubric(problem),
        claims=[] if problem.parameters else problem.claims(),
        spec=str(problem.origin.file.resolve()),
        takes_examples=problem.needs_model,
    )


def mark(work: Work, problem: Problem, graded: list[Result | None], reader: WorkReader) -> Mark:
    """`graded` has an item for each candidate that came without a verdict."""
    candidates = work.answers.get(problem.id, [])
    identity = digest_of_work(work, problem, candidates)
    shown = (candidates or work.lost)[:MAX_CANDIDATES]
    if not shown:
        return Mark(problem.verdict(Status.MISSING, "Nothing was handed in."), digest=identity)

    answer, documents = reader.read(problem, shown)
    result = _result(problem, candidates, graded) if candidates else _unanswered(problem, shown)
    source = ", ".join(each.source for each in shown)
    question = _with_rubric(problem) if problem.parameters else ""
    found = Mark(result, source, identity, answer, question, documents=documents)
    if result.status is not Status.REVIEW or not candidates:
        return found

    beside = [*work.passed_over.get(problem.id, []), *work.lost][:MAX_CANDIDATES]
    if beside:  # a person may need these, so the answer is like nobody else's
        more, more_documents = reader.read(problem, beside)
        if more:
            answer += f"\n\n[Also handed in]\n{more}"
        return replace(found, answer=answer, documents=documents + more_documents)
    if len(candidates) > 1 or candidates[0].verdict or candidates[0].beside or documents:
        return found
    gist, formulas = reader.meaning(problem, answer, result)
    return replace(found, gist=gist, formulas=formulas)


def _result(problem: Problem, candidates: list[Candidate], graded: list[Result | None]) -> Result:
    outcomes = iter(graded)
    results = []
    for each in candidates[:MAX_CANDIDATES]:
        if each.verdict:
            results.append(problem.verdict(*each.verdict))
        else:
            result = next(outcomes) or problem.verdict(Status.ERROR, _NO_RESULT)
            results.append(_unread_to_review(result, each, problem))
    return results[0] if len(candidates) == 1 else _one_of_several(problem, candidates, results)


def digest_of_work(work: Work, problem: Problem, candidates: list[Candidate]) -> str:
    """A digest of the answers, a dot, and a digest of all else that a person may have looked at to mark them."""
    others = [*work.lost, *work.passed_over.get(problem.id, [])]
    others += [each for each in candidates if each.verdict]
    beside = [each.digest or each.likeness for each in others]
    beside += [each.beside_digest for each in candidates if each.beside]
    if not candidates:
        beside += [contents(file) for file in work.unused]
        if beside:  # nothing was read, so nothing is known to be like a classmate's
            beside.append(work.student.key)
    # Stored decisions are found by this part, so every release must work it out in the same way.
    files = candidates + work.imported.get(problem.id, [])
    likeness = sorted(each.likeness or work.student.key + each.source for each in files)
    answers = digest(f"{problem.parameters}{likeness}".encode()) if candidates else ""
    return f"{answers}.{digest(str(sorted(beside)).encode()) if beside else ''}"


def _unanswered(problem: Problem, lost: list[Candidate]) -> Result:
    """The answer may be in something that could not be read."""
    verdicts = [each.verdict for each in lost if each.verdict]
    status = Status.ERROR if any(status is Status.ERROR for status, _ in verdicts) else Status.REVIEW
    return problem.verdict(status, " ".join(reason for _, reason in verdicts))


def _unread_to_review(result: Result, candidate: Candidate, problem: Problem) -> Result:
    """Nobody can retype in a batch, so what could not be read is no zero, unless it is blank."""
    unread_parts = problem.named_parts() and any(map(_is_unread, result.checks))
    if not result.status.final or not (unread_parts or _is_unread(result)):
        return result
    if _text(candidate).split() in ([], problem.starter.split()):
        return result
    checks = [replace(check, status=Status.REVIEW) if _is_unread(check) else check for check in result.checks]
    feedback = f"{result.feedback} A person will mark what the grader could not read."
    return replace(result, status=Status.REVIEW, feedback=feedback, checks=checks)


def _is_unread(outcome: Result | Check) -> bool:
    return outcome.status is Status.INVALID and not outcome.faulty


def _one_of_several(problem: Problem, candidates: list[Candidate], results: list[Result]) -> Result:
    """Rival answers to one problem: a person chooses, unless the choice makes no difference."""
    listing = "; ".join(
        f"{candidate.source} ({result.status}, {number(result.score)})"
        for candidate, result in zip(candidates, results, strict=False)
    )
    said = f"{len(candidates)} different answers were handed in: {listing}."
    whole = len(results) == len(candidates)
    if whole and all(result.status.final and result.score == results[0].score for result in results):
        return replace(
            results[0], notes=[*results[0].notes, f"{said} They earn the same; this is the first."]
        )
    score = min(result.score for result in results) if whole else 0.0
    best = max(result.score for result in results)
    feedback = f"{said} A person must say which counts."
    return Result(problem.id, Status.REVIEW, score, problem.points, feedback, [], suggested_score=best)


def _with_rubric(problem: Problem) -> str:
    """The question and, for the marker's eyes only, its key and the claims that earn its points."""
    blocks = [problem.question()]
    if problem.figure:
        blocks.append(f"![The figure](<{problem.figure}>)")
    if key := problem.key():
        blocks += ["**Key**", textwrap.indent(key, "    ")]
    if claims := problem.claims():
        blocks += ["**Rubric**", "\n".join(f"- **{name}:** {claim}" for name, claim in claims)]
    return "\n\n".join(blocks)


def _text(candidate: Candidate) -> str:
    try:
        return to_text(candidate.load()).strip()
    except (Unreadable, GraderError) as error:
        return f"[{error}]"
