"""One reading of a long answer that serves several points: what bears on each, and what may deny any of them.

A close reading sets one passage against one statement, so its cost is length times statements. A survey puts
each passage through the model once, beside the claims together, and says which sentences to read closely.
"""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial

import numpy as np

from grader.prose.head import Head, emphasis
from grader.prose.model import Array, Model, readers
from grader.prose.passages import Passage, TokenizedSentence, by_sentence, denials, passages, tokens_of

# A sentence on the same subject scores about 0.35, and one that makes the statement 0.45 to 0.9.
_RELATED = 0.45
_SURVEYING = threading.Lock()  # an answer's points are judged at the same time, and must share one survey


class Survey:
    def __init__(self, model: Model, denial: Head, claims: str, answer: Passage) -> None:
        self._model = model
        self._answer = answer
        # The judge's other threads are waiting at the lock, so their cores are free.
        with _SURVEYING, ThreadPoolExecutor(readers()) as pool:
            surveyed = list(pool.map(partial(_surveyed, model, denial, claims), passages(answer)))
        self._directions = np.vstack([directions for directions, _ in surveyed])
        self.suspects = [sentence for _, suspects in surveyed for sentence in suspects]

    def related(self, wordings: Sequence[str], at_least: int = 0) -> list[TokenizedSentence]:
        """The sentences that bear on any of these wordings of a statement, closest first."""
        closeness = np.max([self._closeness(wording) for wording in wordings], axis=0)
        count = max(at_least, int(np.count_nonzero(closeness >= _RELATED)))
        return [self._answer[index] for index in np.argsort(-closeness, kind="stable")[:count]]

    def _closeness(self, wording: str) -> list[float]:
        likeness = _skimmed(self._model, wording) @ self._directions.T
        return by_sentence(self._answer, likeness, emphasis(self._model.tokens(wording), question=[]))


@lru_cache(maxsize=128)  # the longest answer under a large rubric, in at most 85 MB
def _surveyed(model: Model, denial: Head, claims: str, passage: Passage) -> tuple[Array, Passage]:
    """The direction of each token's state, and the sentences that may go against one of the claims."""
    reading, skimmed = model.read_and_skim(tokens_of(passage), model.tokens(claims))
    scores = denials(passage, reading, denial)
    suspect, _ = denial.band
    return _directions(skimmed), tuple(
        each for each, score in zip(passage, scores, strict=True) if score > suspect
    )


@lru_cache(maxsize=1024)
def _skimmed(model: Model, wording: str) -> Array:
    return _directions(model.skim(model.tokens(wording)))


def _directions(states: Array) -> Array:
    return np.asarray(states / np.linalg.norm(states, axis=1, keepdims=True))
