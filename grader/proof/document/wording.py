"""Loads wording.txt, the English that is understood, and puts a sentence into the form that it is written in."""

import re
from collections import Counter
from functools import cache
from pathlib import Path


def _sections() -> dict[str, list[str]]:
    text = re.sub(r"(?m)^#.*", "", Path(__file__).with_suffix(".txt").read_text(encoding="utf-8"))
    _, *found = re.split(r"(?m)^\[(.*)\]$", text)
    return {
        name: list(filter(None, body.split("\n"))) for name, body in zip(found[::2], found[1::2], strict=True)
    }


_SECTIONS = _sections()


def _words(section: str) -> frozenset[str]:
    return frozenset(" ".join(_SECTIONS[section]).split())


def _pairs(section: str) -> list[tuple[str, str]]:
    return [(left, right) for left, _, right in (line.partition(": ") for line in _SECTIONS[section])]


def stem(word: str) -> str:
    """The same for `simplify`, `simplified` and `simplifying`."""
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=\w\w)(?:y?ing|i?ed|ie|e|y)$", "", word))


def _rule(line: str) -> tuple[list[tuple[frozenset[str], int]], frozenset[str]]:
    """How many of each group of stems a clause must have, and every stem that it may have."""
    needed, _, optional = line.partition(";")
    groups = Counter(frozenset(map(stem, group.split("/"))) for group in needed.split())
    return list(groups.items()), frozenset(map(stem, optional.split())).union(*groups)


SYNONYMS, IDIOMS, CITED = map(_pairs, ("synonyms", "idioms", "cited"))
PROPERTIES, PAIR_PROPERTIES, FUNCTIONS = (
    dict(_pairs(one)) for one in ("properties", "pair properties", "functions")
)
TOPICS, POINTING, VERBS, QUALITIES = map(_words, ("topics", "pointing", "verbs", "qualities"))
OF_THE_WORKING, IN_NARRATION, OPTIMISING = map(_words, ("of the working", "in narration", "optimising"))
DEEDS, OPERATIONS = (frozenset(map(stem, _words(one))) for one in ("deeds", "operations"))
ORDINARY = DEEDS | frozenset(map(stem, _words("ordinary") | _words("ordinary nouns")))
HEDGES, CLOSING = _words("hedges"), "|".join(_SECTIONS["closing"])
STEMS = ORDINARY | OPERATIONS | frozenset(map(stem, TOPICS | POINTING | VERBS | _words("counting")))
NOUNS = (TOPICS - {"out", "outside", "past"}) | _words("pieces")
ACTIONS = OPERATIONS | frozenset(map(stem, _words("methods")))
RULES = list(map(_rule, _SECTIONS["rules"]))
COMPARISONS = {"at most": "<=", "at least": ">=", "less than": "<", "greater than": ">", "not": "!=", "": "="}


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """A pattern for whole words, in which T is an expression, S a statement, and C one with no left side."""
    numbered = re.sub(r"\b([TSC])\b", r"\1\\d+", pattern)
    return re.compile(rf"(?<![^ ])(?:{numbered})(?![^ ])")


def rewritten(words: str, table: list[tuple[str, str]]) -> str:
    for new, pattern in table:
        words = " ".join(compiled(pattern).sub(new, words).split())
    return words


def plain_words(text: str) -> str:
    """`The norms are non-negative` as `norm is nonnegative`."""
    text = re.sub(r"\b(?:shows|proves)\b", "gives", text)  # the singular would be an aim
    words = [
        word if re.fullmatch(r"[TSC]\d+", word) else word.lower() for word in re.findall(r"[\w']+|\S", text)
    ]
    singular = [
        re.sub(r"(?<=\w\w[^siu'])s$|(?<=\w{5})'s$", "", word) for word in words if word not in "-–*\"“”'"
    ]
    return rewritten(re.sub(r"(?<=\w\w)ie\b", "y", " ".join(singular)), SYNONYMS)
