"""Finds the sentences of a long answer that bear on a statement, so that only those are read closely.

A close reading sets one passage against one statement, so its cost is length times statements. Skimming puts
each passage through the lower half of the model just once, and compares its words with any statement's.
"""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial

import numpy as np

from grader.prose.head import emphasis
from grader.prose.model import Array, Model, readers
from grader.prose.passages import Passage, TokenizedSentence, by_sentence, passages, tokens_of

# A sentence on the same subject scores about 0.35, and one that makes or denies the statement 0.45 to 0.9.
_RELATED = 0.45
_SKIMMING = threading.Lock()  # an answer's points are judged at the same time, and must share one skim


def related(
    model: Model, answer: Passage, wordings: Sequence[str], at_least: int = 0
) -> list[TokenizedSentence]:
    """The sentences that bear on any of these wordings of a statement, closest first."""
    closeness = np.max([_closeness(model, answer, model.tokens(wording)) for wording in wordings], axis=0)
    count = max(at_least, int(np.count_nonzero(closeness >= _RELATED)))
    return [answer[index] for index in np.argsort(-closeness, kind="stable")[:count]]


def _closeness(model: Model, answer: Passage, statement: list[int]) -> list[float]:
    weights = emphasis(statement, question=[])
    parts = list(passages(answer))
    texts = [tuple(statement), *(tuple(tokens_of(passage)) for passage in parts)]
    # The judge's other threads are waiting at the lock, so their cores are free.
    with _SKIMMING, ThreadPoolExecutor(readers()) as pool:
        sought, *skimmed = pool.map(partial(_directions, model), texts)
    closeness = []
    for passage, directions in zip(parts, skimmed, strict=True):
        closeness += by_sentence(passage, sought @ directions.T, weights)
    return closeness


@lru_cache(maxsize=128)  # the longest answer and a large rubric, in at most 85 MB
def _directions(model: Model, tokens: tuple[int, ...]) -> Array:
    states = model.skim(tokens)
    return np.asarray(states / np.linalg.norm(states, axis=1, keepdims=True))
