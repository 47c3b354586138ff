"""Grades labelled answers to the built-in text problems, long answers and rewordings, with the configured judge.

python benchmarks/text_score.py [benchmarks/data/text-pca-test.jsonl]
"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

import numpy as np
from text_data import DATA, Case, built_in, long_answers, rewordings, second_thoughts

from grader import grade
from grader.prose.criteria import ClaimJudge
from grader.result import Result, Status

Outcomes = Sequence[tuple[Case, Result]]


def graded(cases: Sequence[Case], judge: ClaimJudge) -> list[tuple[Case, Result]]:
    judge.workers = 1
    with patch("grader.prose.assess.choose_judge", return_value=judge):
        outcomes = [(case, grade(case.problem, case.answer)) for case in cases]
    assert all(result.checks for _, result in outcomes), "an answer was not judged"
    return outcomes


def by_point(outcomes: Outcomes) -> str:
    """Agreement on rubric points. Macro-F1 takes the suggested score under review, so it needs one point."""
    checks = [check for _, result in outcomes for check in result.checks]
    met = np.array([met for case, _ in outcomes for met in case.met])
    credited = np.array([check.status is Status.CORRECT for check in checks])
    decided = np.array([check.status.final for check in checks])
    line = (
        f"{len(met)} points, {decided.mean():.1%} decided at {np.mean((credited == met)[decided]):.1%} agreement, "
        f"{np.sum(credited & ~met)} of {np.sum(~met)} wrong ones credited, "
        f"{np.sum(decided & ~credited & met)} of {np.sum(met)} right ones refused"
    )
    if len(met) == len(outcomes):
        guess = np.array([bool(result.suggested_score or result.score) for _, result in outcomes])
        f1 = [2 * np.sum(a & b) / (a.sum() + b.sum()) for a, b in ((guess, met), (~guess, ~met))]
        line += f", macro-F1 {np.mean(f1):.3f}"
    return line


def by_answer(outcomes: Outcomes) -> str:
    pairs = [(Status.earned(sum(c.met), len(c.met)), r.status) for c, r in outcomes if r.status.final]
    right = sum(label is status for label, status in pairs)
    unearned = sum(status is Status.CORRECT and label is not status for label, status in pairs)
    return (
        f"{len(pairs)} of {len(outcomes)} decided, {right} ({right / max(len(pairs), 1):.1%}) in the right band, "
        f"{unearned} unearned full marks"
    )


if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else DATA / "text-pca-test.jsonl"
    results = [(case, grade(case.problem, case.answer)) for case in built_in(path)]
    print(by_answer(results), by_point(results), sep="\n")
    print("long answers:", by_answer([(case, grade(case.problem, case.answer)) for case in long_answers()]))
    print("rewordings:", by_point([(case, grade(case.problem, case.answer)) for case in rewordings()]))
    statuses = Counter(
        (case.source, str(grade(case.problem, case.answer).status)) for case in second_thoughts(1)
    )
    for (source, status), count in sorted(statuses.items()):
        print(f"second thoughts, {source}: {count} {status}")
