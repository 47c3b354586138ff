"""Brings near-identical prose to one spelling, so that a person can mark it once.

Only differences that are known to leave the meaning alone are taken out. Every other word stays, in its place:
one `not`, one number or two swapped names can turn a right answer into a wrong one.
"""

import re

# `a` is kept wherever it may be a name, as in "bulb a is lit".
_ARTICLE = re.compile(r"\b(?:the|an)\b|\b(?<=\bis )a\b|\b(?<=\bin )a(?= [a-z]{4})")
_OPENING = re.compile(r"^(?:(?:it is|this is|that is) )?because (?:of )?|^since |^i think (?:that )?")
_IN_FULL = {
    r"\bcan't\b|\bcannot\b": "can not",
    r"\bwon't\b": "will not",
    r"n't\b": " not",
    r"\b(it|there|that)'s\b": r"\1 is",
    r"\b(?:was|were|are)\b": "is",
    r"\b(?:had|have)\b": "has",
    r"\bwithin\b": "in",
}
_PUNCTUATION = re.compile(r"[.,;!](?=\s|$)")  # not the point in 1.5


def gist(text: str) -> str:
    words = " ".join(_PUNCTUATION.sub(" ", text.casefold().replace("’", "'")).split())
    for short, full in _IN_FULL.items():
        words = re.sub(short, full, words)
    words = _ARTICLE.sub(" ", _OPENING.sub("", words))
    return " ".join(words.split())
