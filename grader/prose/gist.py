"""Brings near-identical prose to one spelling, so that a person can mark it once.

Only differences that are known to leave the meaning alone are taken out. Every other word stays, in its place:
one `not`, one number or two swapped names can turn a right answer into a wrong one.
"""

import re

# Two letters with a capital keep their case unless they are a common word: CO is not Co, nor mV MV.
_SYMBOL = re.compile(
    r"\b(?!(?i:[ai][nst]|be|by|do|if|no|o[fnr]|so|to|up|we)\b)(?:[A-Z][A-Za-z]|[a-z][A-Z])\b"
)
_PUNCTUATION = re.compile(r"(?:[.,;]|(?<=[a-z]{2})!)+(?=\s|$)")  # not that of 1.5 or n!
_IN_FULL = {
    r"\bcan't\b|\bcannot\b": "can not",
    r"\bwon't\b": "will not",
    r"n't\b": " not",
    r"\b(it|there|that)'s\b": r"\1 is",
    r"\b(?:was|were|are)\b": "is",
    r"\b(?:had|have)\b": "has",
    r"\bwithin\b": "in",
}
_OPENING = re.compile(r"^(?:(?:it is|this is|that is) )?because (?:of )?|^since |^i think (?:that )?")
# `a` is kept wherever it may be a name, as in "bulb a is lit".
_ARTICLE = re.compile(r"\b(?:the|an)\b|(?:(?<=\b(?:is|in|on|by) )|(?<=\bhas )|(?<=\bwith ))a(?= [a-z]{4})")


def gist(text: str) -> str:
    words = " ".join(_PUNCTUATION.sub(" ", text.lower().replace("’", "'")).split())
    for short, full in _IN_FULL.items():
        words = re.sub(short, full, words)
    words = _ARTICLE.sub(" ", _OPENING.sub("", words))
    return " ".join([*words.split(), *_SYMBOL.findall(text)])
