"""From written answers to rulings: screen each answer, then put each criterion to the judge."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from grader.prose.criteria import ClaimJudge, Criterion, NoJudge, Ruling, disputed
from grader.prose.gist import gist
from grader.prose.screening import Screened, split

_SURVEYED_TOGETHER = 3  # claims; the denial head was fitted on no more


def choose_judge() -> ClaimJudge:
    """The local model, unless the instructor has named an address. Raises NoJudge."""
    if address := os.environ.get("GRADE_JUDGE_URL", "").strip():
        from grader.prose.remote import RemoteJudge

        return RemoteJudge(address)
    from grader.prose.local import LocalJudge

    return LocalJudge()


def assess(
    question: str, criteria: Sequence[Criterion], answers: Sequence[Screened]
) -> list[list[Ruling] | NoJudge]:
    """For each answer, a ruling per criterion, or the reason why it could not be judged."""
    nothing = [Ruling(met=False, sure=True)] * len(criteria)
    distinct = {answer.to_judge: answer for answer in answers if answer.to_judge}
    if not distinct:  # so the model need not be loaded
        return [nothing for _ in answers]
    try:
        judge = choose_judge()
    except NoJudge as error:
        return [error if answer.to_judge else nothing for answer in answers]
    found: dict[tuple[str, ...], list[Ruling] | NoJudge] = {(): nothing}
    pool = ThreadPoolExecutor(judge.workers)
    try:
        pending = {
            key: [pool.submit(_decide, judge, question, criterion, answer) for criterion in _placed(criteria)]
            for key, answer in distinct.items()
        }
        for key, futures in pending.items():
            try:
                found[key] = _with_conflicts_settled([future.result() for future in futures])
            except NoJudge as error:
                found[key] = error
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the whole queue
    return [found[answer.to_judge] for answer in answers]


def _placed(criteria: Sequence[Criterion]) -> Iterator[Criterion]:
    """Each with what it needs to know of the others."""
    for start in range(0, len(criteria), _SURVEYED_TOGETHER):
        group = criteria[start : start + _SURVEYED_TOGETHER]
        claims = " ".join(criterion.claims[0] for criterion in group)
        for criterion in group:
            yield replace(criterion, is_whole_mark=len(criteria) == 1, surveyed_with=claims)


def _with_conflicts_settled(rulings: list[Ruling]) -> list[Ruling]:
    """Read alone, "Kernel PCA can follow a curve" seems to deny that PCA is linear, but it makes another point."""
    credited = {ruling.evidence for ruling in rulings if ruling.surely_met}
    return [ruling if ruling.conflicts <= credited else disputed(ruling.evidence) for ruling in rulings]


def _decide(judge: ClaimJudge, question: str, criterion: Criterion, answer: Screened) -> Ruling:
    for example, met in criterion.examples:
        if gist(" ".join(split(example))) == gist(" ".join(answer.sentences)):
            return Ruling(met, sure=True)
    ruling = Ruling(met=False, sure=True)
    if answer.sentences:
        ruling = judge(question, criterion, answer.sentences)
    if ruling.met and (doubt := answer.doubtful.get(ruling.evidence)):
        return replace(ruling, met=False, sure=False, reason=doubt)
    # What was taken for a plea, such as "the maximum credit that a bank can give", may be the answer.
    if ruling.sure and not ruling.met and answer.pleas and judge(question, criterion, answer.pleas).met:
        return Ruling(met=False, sure=False)
    return ruling
