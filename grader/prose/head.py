"""Linear heads on the entailment model's states, fitted by benchmarks/text_fit.py and text_fit_denial.py."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from grader.prose.model import Array, Reading

FOLDER = Path(__file__).with_name("heads")
_COMMON_TOKENS = 300  # the vocabulary is in order of frequency, so these are "the", "of" and the like
_GIVEN_WEIGHT = 0.15  # of such a token, or one in the question, where another has 1
_EXAMPLE_NOISE = 1.0  # per feature; the larger it is, the less a graded example counts


def emphasis(claim: list[int], question: list[int]) -> Array:
    """A weight for each token of a claim. What the question already says proves little when repeated."""
    given = set(question)
    weights = np.array([_GIVEN_WEIGHT if t in given or t < _COMMON_TOKENS else 1 for t in claim], np.float32)
    return np.asarray(weights / weights.sum())


def features(reading: Reading, weights: Array) -> Array:
    return np.concatenate([(weights @ reading.claim).ravel(), reading.premise[-1].mean(0)])


def token_features(reading: Reading) -> Array:
    """A row for each token of the premise."""
    return np.hstack(list(reading.premise))


def entailment(reading: Reading) -> float:
    """The model's own log-odds that the claim follows."""
    entailed, neutral, contradicted = reading.logits
    return float(entailed - np.logaddexp(neutral, contradicted))


def contradiction(reading: Reading) -> float:
    """The model's own log-odds that the claim is denied, against the likelier of its other verdicts."""
    entailed, neutral, contradicted = reading.logits
    return float(contradicted - max(entailed, neutral))


@dataclass(frozen=True, eq=False)
class Head:
    weights: Array
    bias: Array
    centre: Array  # of the features in the fitting data
    spread: Array
    band: Array  # the two scores between which it is unsure

    def score(self, vector: Array) -> float:
        """About 1 for a claim that is made and -1 for one that is not."""
        return float(vector @ self.weights + self.bias)

    def correction(self, vector: Array, examples: Array, errors: Array) -> float:
        """How far graded examples move a score: the head's errors on them, weighted by likeness."""
        known = (examples - self.centre) / self.spread
        new = (vector - self.centre) / self.spread
        likeness = known @ known.T + _EXAMPLE_NOISE * len(new) * np.eye(len(known))
        return float(known @ new @ np.linalg.solve(likeness, errors))


class Heads(NamedTuple):
    bare: Head  # on `features`, for a point with one claim
    phrased: Head
    denial: Head  # on `token_features`; its band is the scores of a suspect sentence and a plain denial


@cache
def shipped() -> Heads:
    return Heads(*(Head(**np.load(FOLDER / f"{name}.npz")) for name in Heads._fields))
