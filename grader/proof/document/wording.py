"""Loads wording.txt, the English that is understood, and puts a sentence into the form that it is written in."""

import re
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


def _with_parts(pattern: str) -> str:
    return re.sub("<([A-Z]+)>", lambda name: dict(_pairs("parts"))[name[1]], pattern)


SYNONYMS, IDIOMS, CITED = map(_pairs, ("synonyms", "idioms", "cited"))
PROPERTIES, PAIR_PROPERTIES, FUNCTIONS = (
    dict(_pairs(one)) for one in ("properties", "pair properties", "functions")
)
TOPICS, OPTIMISING = _words("topics"), _words("optimising")
NARRATION = _words("joining") | _words("working") | TOPICS
RULES = _with_parts("|".join(_SECTIONS["rules"]))
COMPARISONS = {"at most": "<=", "at least": ">=", "less than": "<", "greater than": ">", "not": "!=", "": "="}
# The "is" of a remark that names a piece of the working, as "the bracket is the residual" does.
_NOUNS = "|".join(sorted((TOPICS | _words("working")) - {"constant", "stationary", "normal"}))
POINTING = _with_parts(
    rf"(?<!of )<PIECE> is(?=( ({_NOUNS}|of|for|normal equation|T))+( [,:()]| so| and| S|$))(?! T)"
)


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
    singular = [re.sub(r"(?<=\w\w[^siu])s$", "", word) for word in words if word not in '-*"“”']
    return rewritten(" ".join(singular), SYNONYMS)


def stem(word: str) -> str:
    """The same for `simplify`, `simplified` and `simplifying`."""
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=\w\w)(?:y?ing|i?ed|ie|e|y)$", "", word))


ACTION_STEMS = frozenset(map(stem, _words("actions")))
