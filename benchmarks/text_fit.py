"""Fits the text judge's heads, and reports how they do on answers left out of the fit.

    python benchmarks/text_fit.py semeval-train.jsonl --cache readings.db [--save]

The first run reads about 11,000 pairs, which takes half an hour on one core and 3 GB of cache.
"""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from text_data import DATA, CachedModel, Case, built_in, semeval, subjects
from text_score import by_answer, by_point, graded

from grader.prose.head import FOLDER, Head, Heads, shipped
from grader.prose.local import CriterionMarker, LocalJudge
from grader.prose.model import Array, Model
from grader.prose.passages import Passage
from grader.prose.screening import screen

FOLDS = 5
RIDGE = 3.0  # per feature


class Recipe(NamedTuple):
    weights: dict[str, float]  # of an answer from each source
    source: str  # whose left-out answers set the unsure band
    agreement: float  # sought outside the band


# The model-labelled answers are few, but only they hold several claims, swapped roles and negations.
BARE = Recipe({"scientsbank": 1, "beetle": 0.3, "subjects": 1, "pca": 0.1}, "scientsbank", 0.95)
PHRASED = Recipe({"scientsbank": 1, "beetle": 0.3, "subjects": 10, "pca": 10}, "pca", 0.975)


def points(model: Model, head: Head, case: Case) -> Iterator[tuple[CriterionMarker, Passage, bool]]:
    heads = shipped()._replace(bare=head, phrased=head)
    if sentences := screen(case.problem.prompt, case.answer).sentences:
        for point, met in zip(case.problem.rubric, case.met, strict=True):
            marker = CriterionMarker(model, heads, case.problem.prompt, point.criterion())
            yield marker, marker.prepare(sentences), met


def read_all(model: Model, cases: Sequence[Case]) -> tuple[Array, ...]:
    """The features, label and case of each phrasing of each point of each answer."""

    class Unfitted:
        def score(self, vector: Array) -> float:
            return 0.0

    rows = [
        (marker.anywhere(claim, answer).vector, met, index)
        for index, case in enumerate(cases)
        for marker, answer, met in points(model, Unfitted(), case)
        for claim in marker.criterion.claims
    ]
    return tuple(map(np.array, zip(*rows, strict=True)))


def fitter(vectors: Array, met: Array, weight: Array, ridge: float = RIDGE) -> Callable[[Array], Head]:
    """Weighted ridge regression onto ±1. The function returned fits without the rows that it is given."""
    centre, spread = vectors.mean(0), vectors.std(0)
    root = np.sqrt(weight, dtype=np.float32)
    constant = np.full(len(root), 10, np.float32)  # large, so that the ridge spares the bias
    design = np.column_stack([(vectors - centre) / spread, constant]) * root[:, None]
    target = np.where(met, root, -root)
    gram = design.T @ design + ridge * len(centre) * np.eye(len(centre) + 1, dtype=np.float32)

    def fit(left_out: Array) -> Head:
        dropped = design[left_out]
        solved = np.linalg.solve(gram - dropped.T @ dropped, (target * ~left_out) @ design)
        weights = solved[:-1] / spread
        return Head(weights, 10 * solved[-1] - weights @ centre, centre, spread, np.zeros(2))

    return fit


def band(scores: Array, met: Array, agreement: float) -> Array:
    """The unsure band that decides most at this agreement. A plain statement of the claim must clear it."""
    options = []
    for low in np.arange(-1, -0.09, 0.025):
        for high in np.arange(0.1, 0.76, 0.025):
            decided = (scores <= low) | (scores >= high)
            right = np.mean((scores[decided] >= high) == met[decided])
            options.append((min(right, agreement), decided.mean(), low, high))
    return np.array(max(options)[2:])


def folds(cases: Sequence[Case]) -> Array:
    """Whole questions are left out, except the four built-in ones, which the shipped heads do know."""
    keys = [case.answer if case.source == "pca" else case.problem.id for case in cases]
    order = sorted(set(keys))
    random.Random(0).shuffle(order)
    order.sort(key={key: case.source for key, case in zip(keys, cases, strict=True)}.__getitem__)
    fold = {key: index % FOLDS for index, key in enumerate(order)}
    return np.array([fold[key] for key in keys])


def calibrated(model: Model, cases: Sequence[Case], heads: Sequence[Head], recipe: Recipe) -> list[Head]:
    """Give each fold's head a band from the other folds. The last head, fitted on all, uses them all."""
    rows = [
        (marker.best(answer).score, met, fold)
        for case, fold in zip(cases, folds(cases), strict=True)
        if case.source == recipe.source
        for marker, answer, met in points(model, heads[fold], case)
    ]
    scores, met, fold = map(np.array, zip(*rows, strict=True))
    return [
        replace(head, band=band(scores[fold != n], met[fold != n], recipe.agreement))
        for n, head in enumerate(heads)
    ]


def run(model: Model, cases: list[Case], save: bool) -> None:
    (vectors, met, owner), fold = read_all(model, cases), folds(cases)
    fitted = []
    for recipe in (BARE, PHRASED):
        fit = fitter(vectors, met, np.array([recipe.weights[cases[index].source] for index in owner]))
        fitted.append(calibrated(model, cases, [fit(fold[owner] == n) for n in range(FOLDS + 1)], recipe))
    *by_fold, final = (Heads(bare, phrased, shipped().denial) for bare, phrased in zip(*fitted, strict=True))
    print("unsure between:", final.bare.band.round(3), final.phrased.band.round(3))
    if save:
        np.savez(FOLDER / "bare.npz", **vars(final.bare))
        np.savez(FOLDER / "phrased.npz", **vars(final.phrased))

    outcomes = []
    for number, heads in enumerate(by_fold):
        outcomes += graded([cases[i] for i in np.flatnonzero(fold == number)], LocalJudge(model, heads))
    for source in BARE.weights:
        print(f"{source}:", by_point([pair for pair in outcomes if pair[0].source == source]))
    print("pca, whole answers:", by_answer([pair for pair in outcomes if pair[0].source == "pca"]))

    unseen, names = [], np.array([case.problem.id for case in cases])
    for name in sorted({case.problem.id for case in cases if case.source == "pca"}):
        heads = final._replace(phrased=replace(fit(names[owner] == name), band=final.phrased.band))
        unseen += graded([cases[i] for i in np.flatnonzero(names == name)], LocalJudge(model, heads))
    print("pca, each problem left out:", by_answer(unseen))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "semeval", type=Path, help="JSON lines of set, qid, question, reference, answer, label"
    )
    parser.add_argument("--cache", type=Path, required=True, help="a file to keep the model's readings in")
    parser.add_argument("--save", action="store_true", help="replace the shipped head")
    options = parser.parse_args()
    everything = semeval(options.semeval) + subjects() + built_in(DATA / "text-pca-fit.jsonl")
    run(CachedModel(options.cache), everything, options.save)
