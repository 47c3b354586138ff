"""Prepares an answer for the entailment model: mended, as tokens, and in passages that it reads well."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from grader.prose.model import Array, Model, Reading
from grader.prose.spelling import mend

_PASSAGE_TOKENS = 160
_OVERLAP_TOKENS = 40  # between the pieces of a sentence that is longer than a passage
_LONGEST_ACRONYM = 12  # more capitals than this are shouting, which the model reads badly


class TokenizedSentence(NamedTuple):
    text: str  # as the student wrote it
    mended: str
    tokens: list[int]


Passage = Sequence[TokenizedSentence]


def tokenize(model: Model, sentences: Sequence[str], vocabulary: Collection[str]) -> Passage:
    """Slips are mended toward `vocabulary`. A very long sentence comes back in overlapping pieces."""

    def is_word(word: str) -> bool:
        return len(model.tokens(word)) == 1

    pieces = []
    for text in sentences:
        is_shouted = text.isupper() and len(text) > _LONGEST_ACRONYM
        mended = mend(text.capitalize() if is_shouted else text, vocabulary, is_word)
        tokens = model.tokens(mended) or model.tokens(".")
        last_start = max(len(tokens) - _OVERLAP_TOKENS, 1)
        for start in range(0, last_start, _PASSAGE_TOKENS - _OVERLAP_TOKENS):
            pieces.append(TokenizedSentence(text, mended, tokens[start : start + _PASSAGE_TOKENS]))
    return pieces


def tokens_of(passage: Passage) -> list[int]:
    return [token for sentence in passage for token in sentence.tokens]


def passages(answer: Passage) -> Iterator[Passage]:
    """All of the answer, in short runs. Neighbours share a sentence if it fits."""
    passage: list[TokenizedSentence] = []
    for sentence in answer:
        if passage and not _fits([*passage, sentence]):
            yield passage
            shared = passage[-1]
            passage = [shared] if _fits([shared, sentence]) else []
        passage.append(sentence)
    yield passage


def _fits(passage: Passage) -> bool:
    return len(tokens_of(passage)) <= _PASSAGE_TOKENS


def closest_sentence(passage: Passage, reading: Reading, weights: Array) -> TokenizedSentence:
    """The sentence in which the claim's words find their nearest counterparts."""
    states = np.vstack([reading.claim[0], reading.premise[0]])
    states -= states.mean(axis=0)
    states /= np.linalg.norm(states, axis=1, keepdims=True)
    claim, premise = np.split(states, [len(weights)])
    ends = np.cumsum([len(sentence.tokens) for sentence in passage])
    by_sentence = np.split(claim @ premise.T, ends[:-1], axis=1)
    closeness = [weights @ likeness.max(axis=1, initial=-1) for likeness in by_sentence]
    return passage[int(np.argmax(closeness))]
