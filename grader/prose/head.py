"""A linear head on the entailment model's states, fitted to graded answers by benchmarks/text_fit.py."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from grader.prose.model import Array, Reading

FILE = Path(__file__).with_name("head.npz")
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
    weights: Array  # on `features`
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
    bare: Head  # for a point with one claim
    phrased: Head

    def save(self) -> None:
        arrays: dict[str, Any] = {name: [vars(head)[name] for head in self] for name in vars(self.bare)}
        np.savez(FILE, **arrays)


@cache
def shipped() -> Heads:
    with np.load(FILE) as arrays:
        return Heads(*(Head(**{name: arrays[name][row] for name in arrays}) for row in range(2)))
