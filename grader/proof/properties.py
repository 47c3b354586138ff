"""Tries what a sentence says of a thing in words: "Σ is diagonal", "every c_i is positive", "X is n × 2".

Such a remark earns nothing, and the words round it may narrow it. So all that it can do is to raise a doubt.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from grader.maths.exceptions import MathsError
from grader.maths.tree import STATEMENTS, Node
from grader.maths.values import matrices, scalars
from grader.maths.values.matrices import Value, equal, transpose
from grader.proof.claims import Claims
from grader.proof.sentences import SLOT, Sentence
from grader.proof.truth import Bench

_Test = Callable[[Value], bool]


def _has_sign(*signs: int) -> _Test:
    """Of a matrix, this is asked of the trace: enough to refute that it is definite."""
    return lambda value: scalars.compare(matrices.trace(value), scalars.ZERO) in signs


def _is_diagonal(value: Value) -> bool:
    rows = enumerate(matrices.rows_of(value))
    return all(equal(entry, scalars.ZERO) for i, row in rows for j, entry in enumerate(row) if i != j)


def _has_shape(*shape: Value) -> _Test:
    return lambda value: matrices.shape(value) == shape


_TESTS: dict[str, _Test] = {
    r"positive(?:[ -]definite)?": _has_sign(1),
    r"negative(?:[ -]definite)?": _has_sign(-1),
    r"non-?negative|positive[ -]semi-?definite|psd": _has_sign(0, 1),
    r"non-?positive|negative[ -]semi-?definite": _has_sign(0, -1),
    r"zero": lambda value: all(equal(entry, scalars.ZERO) for entry in matrices.entries(value)),
    r"real": lambda value: all(map(scalars.is_real, matrices.entries(value))),
    r"complex|imaginary": lambda value: not all(map(scalars.is_real, matrices.entries(value))),
    r"square": lambda value: len(set(matrices.shape(value))) == 1,
    r"symmetric": lambda value: equal(value, transpose(value)),
    r"(?:anti|skew)-?symmetric": lambda value: equal(value, matrices.negate(transpose(value))),
    r"diagonal": _is_diagonal,
    r"ortho(?:gonal|normal)": lambda value: _is_diagonal(matrices.multiply(transpose(value), value)),
    r"singular": lambda value: equal(matrices.determinant(value), scalars.ZERO),
    r"invertible|non-?singular": lambda value: not equal(matrices.determinant(value), scalars.ZERO),
}
_WORD = "|".join(_TESTS)
_PROPERTY = rf"(?:{_WORD}|{SLOT})(?![\w-]| (?:semi|definite))"
_PREDICATE = (
    rf"s?(?: of {SLOT})? (?:is|are|must be)(?P<adverbs>(?: (?:always|all|both|also|strictly|not|never|an?))*) "
    rf"(?P<properties>{_PROPERTY}(?:(?:,? and | ?, | ){_PROPERTY})*)"
    r"(?= ?(?:matrix ?)?(?:$|[,.;:()]|(?:and|so|because|since)\b))"
)
_CONDITIONAL = r"(?i)\b(?:if|iff|when\w*|unless|suppose|case|would|otherwise|wlog|basis|coordinates)\b"
_SUBJECT_STARTS = (
    r"(?i)(?:^|[,;:(]|\b(?:so|since|because|as|that|and|then|thus|hence|therefore|also|but|one of))"
)
_DETERMINERS = r"\s*(?P<every>(?:all|both|each|every)(?: of)? )?(?:the |an? )?(?:matrix )?"


def is_refuted(sentence: Sentence, claims: Claims, bench: Bench) -> bool:
    words = " ".join(sentence.words.split())
    if re.search(_CONDITIONAL, words):
        return False
    term = claims.term.removesuffix(r"(?!\w)")
    for match in re.finditer(
        rf"{_SUBJECT_STARTS}{_DETERMINERS}(?P<subject>{SLOT}|{term}){_PREDICATE}", words
    ):
        is_denied = bool(re.search("not|never", match["adverbs"]))
        quantifier = all if match["every"] or re.search("always|never", match["adverbs"]) else any
        subject = match["subject"]
        with suppress(MathsError):
            trees = claims.named(subject) or claims.lexicon.trees(_typed(sentence, subject))
            meanings = list(_examples(trees, claims, bench))
            for test in _tests(match["properties"], sentence, claims, bench) if meanings else ():
                if not any(quantifier(test(value) != is_denied for value in values) for values in meanings):
                    return True
    return False


def _typed(sentence: Sentence, word: str) -> str:
    return sentence.formula_at(word).text if re.fullmatch(SLOT, word) else ""


def _examples(trees: list[Node], claims: Claims, bench: Bench) -> Iterator[list[Value]]:
    """For each thing that may be meant, the values that it takes."""
    for reading in (
        one for tree in trees if tree.op not in STATEMENTS for one in claims.lexicon.readings(tree)
    ):
        with suppress(MathsError):
            yield bench.values(reading)


def _tests(properties: str, sentence: Sentence, claims: Claims, bench: Bench) -> Iterator[_Test]:
    for word in re.findall(_PROPERTY, properties, re.I):
        yield from (test for pattern, test in _TESTS.items() if re.fullmatch(pattern, word, re.I))
        if re.fullmatch(r"\w ?(?:×|\\times) ?\w", size := _typed(sentence, word)):
            sides = (claims.lexicon.readings(one)[0] for one in claims.lexicon.trees(size)[0].args)
            yield _has_shape(*(bench.values(side)[0] for side in sides))
