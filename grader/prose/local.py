"""The default judge: an entailment model on this machine's CPU, read through a fitted head."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

import numpy as np

from grader.english import NEGATION
from grader.prose.criteria import Criterion, Ruling, disputed
from grader.prose.head import Heads, contradiction, emphasis, entailment, features, shipped
from grader.prose.model import Array, Model, load, readers
from grader.prose.passages import (
    Passage,
    TokenizedSentence,
    closest_sentence,
    denials,
    fits,
    passages,
    tokenize,
    tokens_of,
    with_neighbours,
)
from grader.prose.screening import words
from grader.prose.survey import Survey

_TERSE_TOKENS = 5  # a name or a heading, which the model can hardly judge
_SHORT_TOKENS = 100  # the head was fitted on answers shorter than this
_PHRASED_PASSAGES = 2  # in a long answer, phrasings are tried only where the claim came closest
_MAX_RELATED = 100  # sentences on one point; reading more, one by one, would take minutes
_KEPT_READINGS = 32
_SUSPECTS = 2  # in a long answer, this many of the closest sentences get a harder look for a fault
_WHOLE_READING_TOKENS = 480  # about 400 words; a longer answer is not searched whole for a missing point

# In log-odds of the entailment model's own verdict.
_CONCEIVABLY = -3.0
_PLAINLY = 2.0
_BEYOND_DOUBT = 4.0
_CONFLICT = 5.0  # of a denial, summed over both ways of reading it

# In the head's score, which is about 1 for a claim that is made and -1 for one that is not.
_FULL_MARKS = 0.55  # the least on every point of an answer that gets them
_HIGH_SCORE = 0.75
_ENTAILED_BONUS = 0.5
_CLEARLY_MISSED = -0.35  # the most on at least one point of an answer that gets less
_BARE_ZERO = -0.7  # the most from the head for bare claims, where one ruling gives a zero
_CLOSE = 0.2  # a difference that settles little

_DISMISSAL = re.compile(r"\b(?:no|none|useless|fails?)\b")
_by_score = attrgetter("score")


class Support(NamedTuple):
    """How well a passage bears out a claim."""

    score: float
    entailed: float
    contradicted: float
    denial: float  # the denial head's score for the sentence that most goes against the claim
    passage: Passage
    evidence: TokenizedSentence
    vector: Array

    @property
    def denied(self) -> bool:
        return self.contradicted > _PLAINLY


class LocalJudge:
    def __init__(self, model: Model | None = None, heads: Heads | None = None) -> None:
        self.model = model or load()
        self.heads = heads or shipped()
        self.workers = readers()

    def __call__(self, question: str, criterion: Criterion, sentences: Sequence[str]) -> Ruling:
        return _marker(self.model, self.heads, question, criterion).decide(sentences)


class CriterionMarker:
    """Decides one criterion of one question."""

    def __init__(self, model: Model, heads: Heads, question: str, criterion: Criterion) -> None:
        self.model = model
        self.heads = heads
        self.head = heads.phrased if len(criterion.claims) > 1 else heads.bare
        self.criterion = criterion
        self.question = model.tokens(question)
        rubric = [*criterion.claims, *criterion.misconceptions, *criterion.terms]
        self.vocabulary = set(words(" ".join([question, *rubric])))
        self._support = lru_cache(_KEPT_READINGS)(self._read)  # a long answer asks for some twice
        self.examples = [(self.best(self.prepare([text])), met) for text, met in criterion.examples]

    def decide(self, sentences: Sequence[str]) -> Ruling:
        answer = self.prepare(sentences)
        statements = (*self.criterion.claims, *self.criterion.misconceptions)
        if len(answer) > _MAX_RELATED and len(self._survey(answer).related(statements)) > _MAX_RELATED:
            return Ruling(met=False, sure=False, reason="There is too much on this point to read closely.")
        best = self.best(answer)
        score = best.score + self._correction(best)
        evidence = best.evidence
        low, high = map(float, self.head.band)

        surely_met = score >= high and not best.denied
        if not surely_met and (naming := _affirming(self.criterion.terms, answer)):
            surely_met = True
            score = max(score, _HIGH_SCORE)
            evidence = naming
        met = score > 0

        for index, misconception in enumerate(self.criterion.misconceptions):
            wrong = self.anywhere(misconception, answer)
            if wrong.entailed > _PLAINLY and wrong.score > 0:
                outweighs = not met or wrong.score > score + _CLOSE
                # A sentence picked out of a long answer may be a mistake that it goes on to correct.
                sure = outweighs and fits(answer)
                return Ruling(met=False, sure=sure, evidence=wrong.evidence.text, misconception=index)
            if wrong.score > score - _CLOSE and wrong.entailed > best.entailed:
                surely_met = False
            # In a long answer the claim was read apart from this sentence, so its score cannot outweigh it.
            if wrong.score >= high and not fits(answer):
                surely_met = False

        if score <= low and not self._may_be_meant(best):
            return self._missing(answer, narrow=score > _CLEARLY_MISSED and not best.denied)
        if met and self._is_disputed(evidence, answer):
            return disputed(evidence.text)
        conflicts = frozenset(self._conflicting(evidence, answer)) if surely_met else frozenset()
        return Ruling(met, surely_met, evidence.text, narrow=score < _FULL_MARKS, conflicts=conflicts)

    def prepare(self, sentences: Sequence[str]) -> Passage:
        return tokenize(self.model, sentences, self.vocabulary)

    def best(self, answer: Passage) -> Support:
        """The closest wording, its score tempered by the others, since any one of them can mislead."""
        claim, *phrasings = self.criterion.claims
        by_passage = []
        for passage in self._worth_reading(answer):
            support = self._support(claim, passage)
            if support.score > _HIGH_SCORE and support.entailed > _PLAINLY:
                return support
            by_passage.append((support, passage))
        by_passage.sort(key=lambda pair: pair[0].score, reverse=True)
        for_claim, _ = by_passage[0]
        if not phrasings:
            return _with_second_opinion(for_claim)

        closest = [passage for _, passage in by_passage[:_PHRASED_PASSAGES]]
        by_wording = [for_claim]
        for phrasing in phrasings:
            by_wording.append(max((self._support(phrasing, passage) for passage in closest), key=_by_score))
        best = max(by_wording, key=_by_score)
        mean = fmean(support.score for support in by_wording)
        return best._replace(
            score=(best.score + mean) / 2,
            entailed=max(support.entailed for support in by_wording),
            contradicted=min(support.contradicted for support in by_wording),
        )

    def anywhere(self, claim: str, answer: Passage) -> Support:
        """The best support in a short answer, or in any one sentence of a long one."""
        if fits(answer):
            return self._support(claim, answer)
        sentences = self._survey(answer).related([claim], at_least=_SUSPECTS)
        return max((self._support(claim, (sentence,)) for sentence in sentences), key=_by_score)

    def _survey(self, answer: Passage) -> Survey:
        claims = self.criterion.surveyed_with or self.criterion.claims[0]
        return Survey(self.model, self.heads.denial, claims, answer)

    def _worth_reading(self, answer: Passage) -> list[Passage]:
        """A short answer whole. Of a long one, each related sentence, and the closest in its context."""
        if fits(answer):
            return [answer]
        closest, *others = self._survey(answer).related(self.criterion.claims, at_least=1)
        return [with_neighbours(closest, answer), (closest,), *((other,) for other in others)]

    def _missing(self, answer: Passage, narrow: bool) -> Ruling:
        """The ruling on a point that was not found. It is lost only if every sentence was read for it."""
        if fits(answer):
            return Ruling(met=False, sure=True, narrow=narrow)
        if len(tokens_of(answer)) > _WHOLE_READING_TOKENS:
            return Ruling(met=False, sure=False, reason="This point was not found, but the answer is long.")
        low, _ = self.head.band
        supports = (self._support(self.criterion.claims[0], passage) for passage in passages(answer))
        is_absent = all(support.score + self._correction(support) <= low for support in supports)
        return Ruling(met=False, sure=is_absent, narrow=narrow)

    def _read(self, claim: str, passage: Passage) -> Support:
        claim_tokens = self.model.tokens(claim)
        passage_tokens = tokens_of(passage)
        reading = self.model.read(passage_tokens, claim_tokens)
        weights = emphasis(claim_tokens, self.question)
        vector = features(reading, weights)
        score = self.head.score(vector)
        evidence = closest_sentence(passage, reading, weights)
        denial = max(denials(passage, reading, self.heads.denial))
        support = Support(
            score, entailment(reading), contradiction(reading), denial, passage, evidence, vector
        )
        if len(passage) > 1 and len(passage_tokens) > _SHORT_TOKENS and not support.denied:
            return max(support, self._support(claim, (evidence,)), key=_by_score)._replace(denial=denial)
        return support

    def _may_be_meant(self, best: Support) -> bool:
        """Whether an answer with a low score makes the point on a kinder reading, so that a zero is unsafe.

        The model is literal: to it "there will be" does not entail "there is", nor does a note entail a
        sentence. A marker lets both pass.
        """
        if best.denied:
            return False
        low, _ = self.head.band
        if self.head.score(best.vector) + self._correction(best) > low:
            return True
        # The head for phrasings has seen few subjects, which is too little for a zero to rest on.
        if self.criterion.is_whole_mark:
            wordings = (self._support(wording, best.passage) for wording in self.criterion.claims)
            bare_score = max(self.heads.bare.score(support.vector) for support in wordings)
            if bare_score + self._correction(best) > _BARE_ZERO:
                return True
        said = tokens_of(best.passage)
        claim = self.criterion.claims[0]
        if entailment(self.model.read(said, self.model.tokens(_as_possibility(claim)))) > 0:
            return True
        # A note that is shorter than the claim may be a part of it, so the claim is read as the premise.
        claim_tokens = self.model.tokens(claim)
        if len(said) >= len(claim_tokens):
            return False
        follows = entailment(self.model.read(self.question[-_SHORT_TOKENS:] + claim_tokens, said))
        return follows > (_CONCEIVABLY if len(said) <= _TERSE_TOKENS else 0)

    def _correction(self, support: Support) -> float:
        if not self.examples:
            return 0.0
        vectors = np.array([example.vector for example, _ in self.examples])
        scores = np.array([example.score for example, _ in self.examples])
        due = np.array([1 if met else -1 for _, met in self.examples])
        return self.head.correction(support.vector, vectors, due - scores.clip(-1, 1))

    def _is_disputed(self, evidence: TokenizedSentence, answer: Passage) -> bool:
        """Whether the denial head finds that something in the answer denies the claim or takes it back."""
        claim = self.criterion.claims[0]
        suspect, plain = self.heads.denial.band
        if fits(answer):
            return bool(self._support(claim, answer).denial > suspect)
        # Among many sentences some will look suspect by chance, so each is read again beside the evidence.
        to_read = [with_neighbours(evidence, answer)]
        for other in self._survey(answer).suspects:
            to_read.append(tuple(each for each in answer if each in (evidence, other)))
        return any(self._support(claim, passage).denial > plain for passage in to_read)

    def _conflicting(self, evidence: TokenizedSentence, answer: Passage) -> Iterator[str]:
        """The sentences of a long answer that, read alone, contradict the claim or one of its phrasings."""
        if fits(answer):
            return
        claims = self.criterion.claims
        survey = self._survey(answer)
        others = dict.fromkeys([*survey.related(claims), *survey.suspects])
        others.pop(evidence, None)
        for rank, other in enumerate(others):
            if self._support(claims[0], (other,)).entailed > _PLAINLY:
                continue
            wordings = claims if rank < _SUSPECTS else claims[:1]
            if any(self._conflict(wording, other) for wording in wordings):
                yield other.text

    def _conflict(self, wording: str, sentence: TokenizedSentence) -> bool:
        """A weak denial is often only a change of subject, so it must hold the other way round too."""
        denial = self._support(wording, (sentence,)).contradicted
        if 0 < denial <= _CONFLICT:
            denial += contradiction(self.model.read(self.model.tokens(wording), list(sentence.tokens)))
        return denial > _CONFLICT


_marker = lru_cache(maxsize=256)(CriterionMarker)  # so that graded examples are read once, not per answer


def _with_second_opinion(support: Support) -> Support:
    """With no phrasings to compare, the entailment model's own verdict is the only check on the head."""
    if support.entailed > _BEYOND_DOUBT:
        return support._replace(score=support.score + _ENTAILED_BONUS)
    if support.denied:
        return support._replace(score=support.score - _CLOSE)
    return support


def _as_possibility(claim: str) -> str:
    """A weaker claim, which follows from the same thing said as a forecast or a guess."""
    starts_with_acronym = claim[1:2].isupper()
    if not starts_with_acronym:
        claim = claim[:1].lower() + claim[1:]
    return f"It may be that {claim}"


def _affirming(terms: Sequence[str], answer: Passage) -> TokenizedSentence | None:
    """The first sentence that uses a term with no denial in the same statement."""
    if not terms:
        return None
    spellings = "|".join(map(_however_hyphenated, terms))
    named = re.compile(rf"(?<![\w-])(?:{spellings})(?:e?[sd])?(?!\w)")
    for sentence in answer:
        for statement in re.split(r";|\bbut\b", sentence.mended.casefold()):
            is_denied = NEGATION.search(statement) or _DISMISSAL.search(statement)
            if named.search(statement) and not is_denied:
                return sentence
    return None


def _however_hyphenated(term: str) -> str:
    parts = re.split(r"[-\s]+", term.casefold().strip())
    return "[- ]?".join(map(re.escape, parts))
