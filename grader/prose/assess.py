"""From written answers to rulings: screen each answer, then put each criterion to the judge."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from grader.prose.criteria import CONTRADICTED, ClaimJudge, Criterion, NoJudge, Ruling
from grader.prose.screening import Screened, words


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
    distinct = {answer.sentences: answer for answer in answers if answer.sentences}
    if not distinct:
        return [nothing for _ in answers]
    try:
        judge = choose_judge()
    except NoJudge as error:
        return [error if answer.sentences else nothing for answer in answers]
    found: dict[tuple[str, ...], list[Ruling] | NoJudge] = {(): nothing}
    pool = ThreadPoolExecutor(judge.workers)
    try:
        pending = {
            key: [pool.submit(_decide, judge, question, criterion, answer) for criterion in criteria]
            for key, answer in distinct.items()
        }
        for key, futures in pending.items():
            try:
                found[key] = _with_disputes_settled([future.result() for future in futures])
            except NoJudge as error:
                found[key] = error
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the whole queue
    return [found[answer.sentences] for answer in answers]


def _with_disputes_settled(rulings: list[Ruling]) -> list[Ruling]:
    """A disputed point goes to a person, unless each sentence against it is there to make another point.

    Read alone, "Kernel PCA can follow a curve" seems to deny that PCA is linear.
    """
    credited = {ruling.evidence for ruling in rulings if ruling.surely_met}
    return [
        ruling
        if ruling.disputed_by <= credited
        else replace(ruling, met=False, sure=False, reason=CONTRADICTED)
        for ruling in rulings
    ]


def _decide(judge: ClaimJudge, question: str, criterion: Criterion, answer: Screened) -> Ruling:
    for example, met in criterion.examples:
        if words(example) == words(" ".join(answer.sentences)):
            return Ruling(met, sure=True)
    ruling = judge(question, criterion, answer.sentences)
    if ruling.met and (doubt := answer.doubtful.get(ruling.evidence)):
        return replace(ruling, met=False, sure=False, reason=doubt)
    return ruling
