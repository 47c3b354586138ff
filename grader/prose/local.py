"""The default judge: an entailment model on this machine's CPU, read through a fitted head."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

import numpy as np

from grader.english import NEGATION
from grader.prose.criteria import Criterion, Ruling
from grader.prose.head import Head, Heads, emphasis, entailment, features, shipped
from grader.prose.model import Array, Model, Reading, load
from grader.prose.screening import content_words, words
from grader.prose.spelling import mend

_PASSAGE_TOKENS = 160
_SHORT_TOKENS = 100  # the head was fitted on answers shorter than this
_ACRONYM = 12  # capitals longer than this are shouting, which the model reads badly
_MAX_WORKERS = 4  # each needs memory of its own
_PLAINLY = 2.0  # log-odds at which the entailment model's own verdict is believed
_FULL_MARKS = 0.55  # the least score on every point of an answer that gets them
_HIGH_SCORE = 0.75
_ENTAILED_BONUS = 0.5
_CLOSE = 0.2  # a difference in score that settles little
_TAKING_BACK = re.compile(r"(?:or|actually|alternatively|then again|no|wait)[ ,]", re.IGNORECASE)
_DISMISSAL = re.compile(r"\b(?:no|none|useless|fails?)\b")
_by_score = attrgetter("score")


class Sentence(NamedTuple):
    text: str  # as the student wrote it
    mended: str
    tokens: list[int]


class Match(NamedTuple):
    """How well some sentences bear out one claim."""

    score: float
    entailed: float
    denied: bool
    evidence: Sentence
    vector: Array


class LocalJudge:
    def __init__(self, model: Model | None = None, heads: Heads | None = None) -> None:
        self.model, self.heads = model or load(), heads or shipped()
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.workers = min(cores, _MAX_WORKERS)

    def __call__(self, question: str, criterion: Criterion, sentences: Sequence[str]) -> Ruling:
        head = self.heads.phrased if len(criterion.claims) > 1 else self.heads.bare
        return _marker(self.model, head, question, criterion).decide(sentences)


class Marker:
    """Decides one criterion of one question."""

    def __init__(self, model: Model, head: Head, question: str, criterion: Criterion) -> None:
        self.model, self.head, self.criterion = model, head, criterion
        self.question = model.tokens(question)
        rubric = [*criterion.claims, *criterion.misconceptions, *criterion.terms]
        self.vocabulary = set(words(" ".join([question, *rubric])))
        self.examples = [(self.best(self.prepare([text])), met) for text, met in criterion.examples]

    def decide(self, sentences: Sequence[str]) -> Ruling:
        answer, (low, high) = self.prepare(sentences), self.head.band
        best = self.best(answer)
        score, evidence = best.score + self._correction(best), best.evidence
        met, sure = score > 0, bool(score <= low or (score >= high and not best.denied))
        if not (met and sure) and (named := _affirming(self.criterion.terms, answer)):
            met, sure, score, evidence = True, True, max(score, _HIGH_SCORE), named
        if met and self._retracted(evidence, answer):
            return Ruling(False, False, evidence.text, reason="Another sentence seems to contradict this.")
        for index, wrong in enumerate(self.criterion.misconceptions):
            match = self.anywhere(wrong, answer)
            if match.entailed > _PLAINLY and match.score > 0:
                return Ruling(False, not met or match.score > score + _CLOSE, match.evidence.text, index)
            if met and match.score > score - _CLOSE and match.entailed > best.entailed:
                sure = False
        return Ruling(met, sure, evidence.text if score > low else "", narrow=met and score < _FULL_MARKS)

    def prepare(self, sentences: Sequence[str]) -> list[Sentence]:
        prepared = []
        for text in sentences:
            calm = text.capitalize() if text.isupper() and len(text) > _ACRONYM else text
            mended = mend(calm, self.vocabulary, lambda word: len(self.model.tokens(word)) == 1)
            tokens = self.model.tokens(mended) or self.model.tokens(".")
            # A sentence without end is read in overlapping pieces.
            starts = range(0, max(len(tokens) - _PASSAGE_TOKENS // 4, 1), _PASSAGE_TOKENS * 3 // 4)
            prepared += [Sentence(text, mended, tokens[at : at + _PASSAGE_TOKENS]) for at in starts]
        return prepared

    def best(self, answer: list[Sentence]) -> Match:
        """The closest phrasing, its score tempered by the others, since any one of them can mislead."""
        claim, *phrasings = self.criterion.claims
        read = []
        for passage in _passages(answer):
            match = self._match(claim, passage)
            if match.score > _HIGH_SCORE and match.entailed > _PLAINLY:
                return match
            read.append((match, passage))
        # In a long answer, the phrasings are tried only where the claim came closest.
        closest = sorted(read, key=lambda pair: -pair[0].score)[:2]
        matches = [closest[0][0]]
        matches += [max((self._match(one, p) for _, p in closest), key=_by_score) for one in phrasings]
        best = max(matches, key=_by_score)
        if not phrasings:  # the entailment model is then the only second opinion
            opinion = _ENTAILED_BONUS if best.entailed > 2 * _PLAINLY else -_CLOSE * best.denied
            return best._replace(score=best.score + opinion)
        return best._replace(
            score=(best.score + fmean(match.score for match in matches)) / 2,
            entailed=max(match.entailed for match in matches),
            denied=all(match.denied for match in matches),
        )

    def anywhere(self, claim: str, answer: list[Sentence]) -> Match:
        return max((self._match(claim, passage) for passage in _passages(answer)), key=_by_score)

    def _match(self, claim: str, passage: Sequence[Sentence]) -> Match:
        tokens = self.model.tokens(claim)
        weights = emphasis(tokens, self.question)
        reading = self.model.read([token for sentence in passage for token in sentence.tokens], tokens)
        vector = features(reading, weights)
        denied = bool(reading.logits[2] - reading.logits[:2].max() > _PLAINLY)
        evidence = _closest(passage, reading, weights)
        match = Match(self.head.score(vector), entailment(reading), denied, evidence, vector)
        if len(passage) > 1 and reading.premise.shape[1] > _SHORT_TOKENS and not denied:
            return max(match, self._match(claim, [evidence]), key=_by_score)
        return match

    def _correction(self, match: Match) -> float:
        if not self.examples:
            return 0.0
        vectors = np.array([example.vector for example, _ in self.examples])
        errors = [(1 if met else -1) - np.clip(example.score, -1, 1) for example, met in self.examples]
        return self.head.correction(match.vector, vectors, np.array(errors))

    def _retracted(self, evidence: Sentence, answer: list[Sentence]) -> bool:
        """Whether a sentence that rewords the evidence, or takes something back, denies the claim."""
        said = content_words(evidence.mended)
        for other in answer:
            again = content_words(other.mended)
            reworded = again[:1] == said[:1] and 2 * len({*again} & {*said}) >= len({*again} | {*said})
            suspect = other is not evidence and (reworded or _TAKING_BACK.match(other.mended))
            if suspect and self._match(self.criterion.claims[0], [other]).denied:
                return True
        return False


_marker = lru_cache(maxsize=256)(Marker)  # so that graded examples are read once, not once per answer


def _passages(answer: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """All of the answer, in runs that the model reads well. Neighbours share a sentence if it fits."""
    passage: list[Sentence] = []
    for sentence in answer:
        if passage and sum(len(s.tokens) for s in [*passage, sentence]) > _PASSAGE_TOKENS:
            yield passage
            passage = passage[-1:] if len(passage[-1].tokens + sentence.tokens) <= _PASSAGE_TOKENS else []
        passage.append(sentence)
    yield passage


def _closest(passage: Sequence[Sentence], reading: Reading, weights: Array) -> Sentence:
    """The sentence in which the claim's words find their nearest counterparts."""
    states = np.vstack([reading.claim[0], reading.premise[0]])
    states -= states.mean(0)
    states /= np.linalg.norm(states, axis=1, keepdims=True)
    likeness = states[: len(weights)] @ states[len(weights) :].T
    ends = np.cumsum([len(sentence.tokens) for sentence in passage])[:-1]
    return passage[
        int(np.argmax([weights @ part.max(1, initial=-1) for part in np.split(likeness, ends, 1)]))
    ]


def _affirming(terms: Sequence[str], answer: Sequence[Sentence]) -> Sentence | None:
    """The first sentence that uses a term with no denial in the same statement."""
    if not terms:
        return None
    spellings = "|".join(
        "[- ]?".join(map(re.escape, re.split(r"[-\s]+", t.casefold().strip()))) for t in terms
    )
    named = re.compile(rf"(?<![\w-])(?:{spellings})(?:e?[sd])?(?!\w)")
    for sentence in answer:
        for statement in re.split(r";|\bbut\b", sentence.mended.casefold()):
            if named.search(statement) and not (NEGATION.search(statement) or _DISMISSAL.search(statement)):
                return sentence
    return None
