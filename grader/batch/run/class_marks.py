"""One student's mark for one problem, from however many answers they handed in."""

from msgspec.structs import replace

from grader.batch.collect.matching import Candidate, Work, contents, digest
from grader.encoding import to_text
from grader.errors import GraderError, Unreadable
from grader.kinds.base import Problem
from grader.reports.gradebook import Mark, number
from grader.result import Check, Result, Status

MAX_CANDIDATES = 5
_SHOWN_CHARACTERS = 20_000
_NO_RESULT = (
    "The grader is at fault, not your answer. The file changed during the run, "
    "or each process that tried to grade it died."
)


def mark(work: Work, problem: Problem, graded: list[Result | None]) -> Mark:
    """`graded` has an item for each candidate that came without a verdict."""
    candidates = work.answers.get(problem.id, [])
    identity = _identity(work, problem, candidates)
    if not candidates:
        return _unanswered(work, problem, identity)
    first, outcomes = candidates[:MAX_CANDIDATES], iter(graded)
    results = []
    for each in first:
        if each.verdict:
            results.append(problem.verdict(*each.verdict))
        else:
            result = next(outcomes) or problem.verdict(Status.ERROR, _NO_RESULT)
            results.append(_unread_to_review(result, each, problem))
    result = results[0] if len(candidates) == 1 else _one_of_several(problem, candidates, results)
    source = ", ".join(each.source for each in first)
    if result.status is Status.REVIEW:
        return Mark(result, source, identity, _shown(first), _with_rubric(problem))
    return Mark(result, source, identity)


def _identity(work: Work, problem: Problem, candidates: list[Candidate]) -> str:
    """A digest of the answers, a dot, and a digest of all else that a person may have looked at to mark them."""
    others = [*work.lost, *work.passed_over.get(problem.id, [])]
    others += [each for each in candidates if each.verdict]
    beside = [each.digest or each.likeness for each in others]
    if not candidates:
        beside += [contents(file) for file in work.unused]
        if beside:  # nothing was read, so nothing is known to be like a classmate's
            beside.append(work.student.key)
    likeness = sorted(each.likeness or work.student.key + each.source for each in candidates)
    answers = digest(f"{problem.parameters}{likeness}".encode()) if candidates else ""
    return f"{answers}.{digest(str(sorted(beside)).encode()) if beside else ''}"


def _unanswered(work: Work, problem: Problem, identity: str) -> Mark:
    """Missing, unless the answer may be in something that could not be read."""
    lost = work.lost[:MAX_CANDIDATES]
    if not lost:
        return Mark(problem.verdict(Status.MISSING, "Nothing was handed in."), digest=identity)
    verdicts = [each.verdict for each in lost if each.verdict]
    status = Status.ERROR if any(status is Status.ERROR for status, _ in verdicts) else Status.REVIEW
    result = problem.verdict(status, " ".join(reason for _, reason in verdicts))
    source = ", ".join(each.source for each in lost)
    return Mark(result, source, identity, _shown(lost), _with_rubric(problem))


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
    """The question and, for the marker's eyes only, the claims that earn its points."""
    claims = [f"- **{name}:** {claim}" for name, claim in problem.claims()]
    heading = ["\n**Rubric**\n"] if claims else []
    return "\n".join([problem.question(), *heading, *claims])


def _text(candidate: Candidate) -> str:
    try:
        return to_text(candidate.load()).strip()
    except (Unreadable, GraderError) as error:
        return f"[{error}]"


def _shown(candidates: list[Candidate]) -> str:
    pieces = []
    for candidate in candidates:
        text = _text(candidate)
        if len(text) > _SHOWN_CHARACTERS:
            text = f"{text[:_SHOWN_CHARACTERS]}\n[The rest is in {candidate.source}.]"
        pieces.append(f"[{candidate.source}]\n{text}" if len(candidates) > 1 else text)
    return "\n\n".join(pieces)
