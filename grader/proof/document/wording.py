"""Loads the English that is understood, from english/, and puts a sentence into the form that it is written in."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

_CONTRACTIONS = {
    r"\bcan(?:'t|not)": "can not",
    r"\bwon't": "will not",
    r"n't": " not",
    r"\blet's": "let us",
    r"\b(it|that|here|there|what)'s": r"\1 is",
    r"'re\b": " are",
    r"'m\b": " am",
    r"'ve\b": " have",
    r"'(?:ll|d)\b": " will",
    r"'s?(?!\w)": "",
    r"\b(?:shows|proves)\b": "gives",  # without its s, either would be an aim
}


def _singular(text: str) -> str:
    """Takes the s off each plural and each verb. The lists go through this too, so a wrong guess does no harm."""
    text = re.sub(r"(?<=[a-z]{2})ies\b", "y", text)
    text = re.sub(r"(?:(?<=ss|sh|ch)|(?<=x))es\b", "", text)
    return re.sub(r"(?<=[a-z]{2}[a-hj-rtv-z])s\b(?!~)", "", text)


def stem(word: str) -> str:
    """The same for `simplify`, `simplified` and `simplifying`."""
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=\w\w)(?:y?ing|i?ed|e|y)$", "", word))


def _sections() -> dict[str, list[str]]:
    found = defaultdict[str, list[str]](list)
    for file in sorted(Path(__file__).with_name("english").glob("*.txt")):
        text = re.sub(r"(?m)^#.*", "", file.read_text(encoding="utf-8"))
        for name, body in re.findall(r"(?ms)^\[([a-z ]+)\]$(.*?)(?=^\[[a-z ]+\]$|\Z)", text):
            found[name] += filter(None, body.split("\n"))
    return dict(found)


_SECTIONS = _sections()


def words(section: str) -> frozenset[str]:
    return frozenset(_singular(" ".join(_SECTIONS[section])).split())


@cache
def pairs(section: str) -> list[tuple[str, str]]:
    lines = (line.partition(": ") for line in _SECTIONS[section])
    return [(left, _singular(right)) for left, _, right in lines]


def any_line(section: str) -> str:
    return _singular("|".join(_SECTIONS[section]))


_FILLERS = words("fillers")
_PARTS = {name: re.sub(r"\((?!\?)", "(?:", part) for name, part in pairs("parts")} | {
    "ADJECTIVE": f"(?:{'|'.join(name for name, _ in pairs('properties'))})",
    "ROLE": f"(?:{'|'.join(sorted(words('roles')))})",
}
_PHRASES, _SYNONYMS = pairs("phrases"), pairs("synonyms")


@lru_cache(maxsize=2048)
def compiled(pattern: str) -> re.Pattern[str]:
    """A pattern for whole words, as english/spellings.txt describes."""
    while re.search("<[A-Z]+>", pattern):
        pattern = re.sub("<([A-Z]+)>", lambda name: _PARTS[name[1]], pattern)
    pattern = re.sub(r"([a-z]*?)e?~", r"\1(?:[a-z]?(?:ing|ed)|e|y)?", pattern)
    pattern = re.sub(r"(?<!\\)\b([TSC])\b", r"\1\\d+", pattern)
    return re.compile(rf"(?<![^ ])(?:{pattern})(?![^ ])")


def rewritten(text: str, table: list[tuple[str, str]]) -> str:
    for new, pattern in table:
        text = " ".join(compiled(pattern).sub(new, text).split())
    return text


def plain_words(text: str) -> str:
    """`The norms can't be negative` as `norm is nonnegative`."""
    text = re.sub(r"\b(?![TSC]\d)\w+", lambda word: word[0].lower(), text.replace("’", "'"))
    for contraction, in_full in _CONTRACTIONS.items():
        text = re.sub(contraction, in_full, text)
    row = re.findall(r"\w+|[^\s\-–*\"“”]", _singular(text))
    row = rewritten(" ".join(row), _PHRASES).split()
    return rewritten(" ".join(word for word in row if word not in _FILLERS), _SYNONYMS)
