"""Fits the head that spots a statement which denies a claim or takes it back.

    python benchmarks/text_fit_denial.py semeval-train.jsonl --cache readings.db

It replaces the shipped head. The first run takes about ten minutes on one core. Measure it with text_score.py.
"""

import argparse
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import yaml
from text_data import DATA, CachedModel, Case, built_in, one_sentence, semeval, subjects
from text_fit import fitter

from grader.prose.head import FOLDER, Head, token_features
from grader.prose.model import Array, Model
from grader.prose.passages import runs, split_rows, tokenize, tokens_of
from grader.prose.screening import split

RIDGE = 1.0
BAND = (-0.17, 0.1)  # chosen on half 0 of text-second-thoughts.yaml, and on text-pca-practice.jsonl
FILLER_SENTENCES = 6  # with what is buried among them, about one passage
PASSAGES_PER_CLAIM = 5
RUN_STRIDE = 3  # tokens; neighbouring runs are much alike

# What is read as the claim, and each statement of the answer with whether it goes against that.
Example = tuple[str, list[tuple[str, bool]]]


def short_examples(data: dict, rng: random.Random) -> Iterator[Example]:
    """Each remark after the claim is made, as a clause of that sentence, and among other sentences."""
    withdrawals, others = cycle(data["withdrawals"]), cycle(data["others"])
    for row in data["claims"]:
        said, asides = (row["said"], False), split(row["asides"])
        remarks = [(text, True) for text in (*split(row["denials"]), *islice(withdrawals, 3))]
        remarks += [(text, False) for text in (*asides, *islice(others, 2))]
        for remark in remarks:
            text, is_against = remark
            yield row["claim"], [said, remark]
            opening = row["said"].removesuffix(".") + ","
            clause = one_sentence(row["said"], text).removeprefix(opening).strip()
            yield row["claim"], [(opening, False), (clause, is_against)]
            aside = rng.choice([each for each in asides if each != text]), False
            orders = [[aside, said, remark], [said, remark, aside]]
            if text not in data["withdrawals"]:
                orders += [[said, aside, remark], [said, aside, remark], [remark, aside, said]]
            yield row["claim"], rng.choice(orders)


def prose_examples(data: dict, rng: random.Random) -> Iterator[Example]:
    """The claim beside sentences that a survey might suspect for no reason."""
    for row in data["claims"] * PASSAGES_PER_CLAIM:
        statements = [row["said"], *rng.sample(data["prose"].splitlines(), rng.randint(1, 2))]
        rng.shuffle(statements)
        yield row["claim"], [(text, False) for text in statements]


def long_examples(data: dict, rng: random.Random) -> Iterator[Example]:
    """A passage as a survey meets it: beside up to three claims, which it may neither make nor mention."""
    claims, prose = data["claims"], data["prose"].splitlines()
    for index, row in list(enumerate(claims)) * PASSAGES_PER_CLAIM:
        size = rng.randint(1, 3)
        first = max(index - rng.randrange(size), 0)
        group = claims[first : first + size]  # neighbours are often on one subject
        start = rng.randrange(len(prose) - FILLER_SENTENCES)
        filler = [(text, False) for text in prose[start : start + FILLER_SENTENCES]]
        statements = []
        for each in group:
            if rng.random() < 0.5:
                statements.append((rng.choice([each["said"], *split(each["asides"])]), False))
            if each is row or rng.random() < 0.3:
                statements.append((rng.choice(split(each["denials"])), True))
        remarks = rng.choice(["withdrawals", "others", "others"])
        statements.append((rng.choice(data[remarks]), remarks == "withdrawals"))
        for statement in statements:
            filler.insert(rng.randint(0, len(filler)), statement)
        yield " ".join(each["claim"] for each in group), filler


def right_answers(cases: list[Case]) -> Iterator[Example]:
    """Nothing in them goes against a point that they earn, whatever they get wrong about another."""
    for case in cases:
        statements = [(text, False) for text in split(case.answer)]
        earned = [point.claim for point, met in zip(case.problem.rubric, case.met, strict=True) if met]
        for claim in earned:
            yield claim, statements
        if len(earned) > 1:
            yield " ".join(earned), statements


def rows(model: Model, example: Example) -> Iterator[tuple[Array, bool]]:
    """A denial counts as a whole. Anything else counts run by run, since no part of it may look like one."""
    claim, statements = example
    passage = tokenize(model, [text for text, _ in statements], vocabulary=())
    if len(passage) != len(statements):  # a sentence was too long for one reading
        return
    features = token_features(model.read(tokens_of(passage), model.tokens(claim)))
    for part, (_, is_against) in zip(split_rows(passage, features), statements, strict=True):
        if is_against:
            yield part.mean(axis=0), True
        else:
            yield from ((run, False) for run in runs(part)[::-RUN_STRIDE].copy())


def fit(model: Model, graded: list[Case]) -> Head:
    data = yaml.safe_load((DATA / "text-denials.yaml").read_bytes())
    rng = random.Random(0)
    # SemEval's thousands of single sentences would swamp the rest.
    longer = [case for case in graded if case.source in ("pca", "subjects") or len(split(case.answer)) > 1]
    examples = [*short_examples(data, rng), *prose_examples(data, rng), *long_examples(data, rng)]
    examples += right_answers(longer)
    found = [row for example in examples for row in rows(model, example)]
    vectors, against = map(np.array, zip(*found, strict=True))
    weight = np.where(against, 2, 1)
    head = fitter(vectors, against, weight, RIDGE)(np.zeros(len(against), bool))
    return replace(head, band=np.array(BAND))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("semeval", type=Path, help="as for text_fit.py")
    parser.add_argument("--cache", type=Path, required=True, help="a file to keep the model's readings in")
    options = parser.parse_args()
    everything = semeval(options.semeval) + subjects() + built_in(DATA / "text-pca-fit.jsonl")
    np.savez(FOLDER / "denial.npz", **vars(fit(CachedModel(options.cache), everything)))
