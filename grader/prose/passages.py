"""Prepares an answer for the entailment model: mended, as tokens, and in passages that it reads well."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from grader.prose.head import Head, token_features
from grader.prose.model import Array, Model, Reading
from grader.prose.spelling import mend

_PASSAGE_TOKENS = 160
_OVERLAP_TOKENS = 40  # between the pieces of a sentence that is longer than a passage
DENIAL_TOKENS = 8  # a denial may be one clause of a long sentence, so each run of this many is scored
_LONGEST_ACRONYM = 12  # more capitals than this are shouting, which the model reads badly


class TokenizedSentence(NamedTuple):
    text: str  # as the student wrote it
    mended: str
    tokens: tuple[int, ...]


Passage = tuple[TokenizedSentence, ...]


def tokenize(model: Model, sentences: Sequence[str], vocabulary: Collection[str]) -> Passage:
    """Slips are mended toward `vocabulary`. A very long sentence comes back in overlapping pieces."""

    def is_word(word: str) -> bool:
        return len(model.tokens(word)) == 1

    pieces = []
    for text in sentences:
        is_shouted = text.isupper() and len(text) > _LONGEST_ACRONYM
        mended = mend(text.capitalize() if is_shouted else text, vocabulary, is_word)
        tokens = tuple(model.tokens(mended) or model.tokens("."))
        last_start = max(len(tokens) - _OVERLAP_TOKENS, 1)
        for start in range(0, last_start, _PASSAGE_TOKENS - _OVERLAP_TOKENS):
            pieces.append(TokenizedSentence(text, mended, tokens[start : start + _PASSAGE_TOKENS]))
    return tuple(pieces)


def tokens_of(passage: Passage) -> list[int]:
    return [token for sentence in passage for token in sentence.tokens]


def passages(answer: Passage) -> Iterator[Passage]:
    """All of the answer, in runs of whole sentences that each fit one reading."""
    passage: Passage = ()
    for sentence in answer:
        if not fits((*passage, sentence)):
            yield passage
            passage = ()
        passage += (sentence,)
    yield passage


def fits(passage: Passage) -> bool:
    return len(tokens_of(passage)) <= _PASSAGE_TOKENS


def with_neighbours(sentence: TokenizedSentence, answer: Passage) -> Passage:
    index = answer.index(sentence)
    return answer[max(index - 1, 0) : index + 2]


def closest_sentence(passage: Passage, reading: Reading, weights: Array) -> TokenizedSentence:
    """The sentence in which the claim's words find their nearest counterparts."""
    states = np.vstack([reading.claim[0], reading.premise[0]])
    states -= states.mean(axis=0)
    states /= np.linalg.norm(states, axis=1, keepdims=True)
    claim, premise = np.split(states, [len(weights)])
    return passage[int(np.argmax(by_sentence(passage, claim @ premise.T, weights)))]


def by_sentence(passage: Passage, likeness: Array, weights: Array) -> list[float]:
    """How well each sentence matches a claim, given the likeness of each claim token to each passage token."""
    return [float(weights @ part.max(axis=0)) for part in split_rows(passage, likeness.T)]


def denials(passage: Passage, reading: Reading, head: Head) -> list[float]:
    """How far each sentence goes against the claim that the passage was read with, or takes something back."""
    scores = token_features(reading) @ head.weights + head.bias
    return [float(runs(part).max()) for part in split_rows(passage, scores)]


def runs(rows: Array) -> Array:
    """The mean of each run of DENIAL_TOKENS rows, or of all if there are fewer."""
    return np.asarray(sliding_window_view(rows, min(DENIAL_TOKENS, len(rows)), axis=0).mean(axis=-1))


def split_rows(passage: Passage, rows: Array) -> list[Array]:
    """A row for each token of the passage, as an array for each sentence."""
    ends = np.cumsum([len(sentence.tokens) for sentence in passage])
    return np.split(rows, ends[:-1])
