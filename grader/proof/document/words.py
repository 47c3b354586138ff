"""Cuts English into tokens, and looks each one up in english/words.txt."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.maths.tree import Node
from grader.proof.document.sentences import SLOT

_CONTRACTIONS = {
    r"\bcan(?:'t|not)": "can not",
    r"\bwon't": "will not",
    r"n't": " not",
    r"\blet's": "let us",
    r"\b(it|that|here|there|what)'s|\b(that)s": r"\1\2 is",
    r"'(?:re|m)\b": " are",
    r"'ve\b": " have",
    r"'(?:ll|d)\b": " will",
    r"'s?(?!\w)": "",
}
_PUNCTUATION = {**dict.fromkeys(",;.!—", ","), ":": ":", "?": "QUERY"}
_PUNCTUATION |= {**dict.fromkeys("([", "OPEN"), **dict.fromkeys(")]", "CLOSE")}
_ARTICLES = {"a": {"ARTICLE"}, "an": {"ARTICLE"}, **{one: {"ARTICLE", "the"} for one in ("the", "our", "my")}}
_LONGEST_PHRASE = 6  # words


class Word(NamedTuple):
    text: str
    keys: frozenset[str]
    """Every name by which the grammar may ask for it."""
    line: int = 0
    tree: Node | None = None


def singular(word: str) -> str:
    """Takes the s off a plural or a verb. The lists go through this too, so a wrong guess does no harm."""
    word = re.sub(r"(?<=[a-z]{2})ies$", "y", word)
    word = re.sub(r"(?:(?<=ss|sh|ch)|(?<=x))es$", "", word)
    return re.sub(r"(?<=[a-z]{2}[a-hj-rtv-z])s$", "", word)


def _as_verb(word: str) -> set[str]:
    """The verbs that it may be a form of, each marked with ~. Most of the guesses are in no list."""
    word = singular(word).replace("iz", "is")
    stem = re.sub(r"(?:ing|ed)$", "", word)
    bases = (
        {stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem)} if stem != word else set()
    )
    return {f"{base}~" for base in (word, *bases)}


def sections(name: str) -> Iterator[tuple[str, list[str]]]:
    """Each heading of a file in english/, with the lines that belong to it."""
    text = (Path(__file__).with_name("english") / name).read_text(encoding="utf-8")
    for heading, body in re.findall(r"(?m)^([\w~-]+):(.*(?:\n +.*)*)", re.sub(r"(?m)^ *#.*\n", "", text)):
        yield heading, [line.strip() for line in body.strip().split("\n")]


@cache
def _lexicon() -> dict[str, set[str]]:
    """The lists that each word or phrase is in."""
    lists = defaultdict(set)
    for heading, lines in sections("words.txt"):
        for entry in " ".join(lines).split():
            spelling = "-".join(map(singular, entry.split("-")))
            lists[f"{spelling}~" if heading.endswith("~") else spelling].add(heading.rstrip("~"))
    return dict(lists)


def _keys(word: str) -> set[str]:
    found = {singular(word), *_as_verb(word)}
    # A word is in every list that one of its plain spellings is in.
    for _ in range(2):
        found |= {heading for key in found for heading in _lexicon().get(key, ())}
    if word != singular(word):
        found.add("MANY")
    if word.endswith("ing"):
        found.add("ING")
    if word.endswith("ed"):
        found.add("ED")
    return found


def tokens(text: str) -> list[Word]:
    """Articles and fillers are left out. The word after an article has the key ARTICLE."""
    text = text.lower().replace("’", "'").replace(" – ", ",")
    for contraction, in_full in _CONTRACTIONS.items():
        text = re.sub(contraction, in_full, text)
    row: list[tuple[str, set[str]]] = []
    article: set[str] = set()
    for word in re.findall(rf"\w+|{SLOT}|[^\s\-–*\"“”]", text):
        if word in _ARTICLES:
            article = _ARTICLES[word]
        else:
            row.append((word, article))
            article = set()
    return list(_with_phrases_joined(row))


def _with_phrases_joined(row: list[tuple[str, set[str]]]) -> Iterator[Word]:
    at, passed_on = 0, set[str]()
    while at < len(row):
        words = [word for word, _ in row[at : at + _LONGEST_PHRASE]]
        while len(words) > 1 and "-".join(map(singular, words)) not in _lexicon():
            words.pop()
        keys = _keys("-".join([*map(singular, words[:-1]), words[-1]]))
        if "FILLER" in keys:
            passed_on |= row[at][1]
        else:
            keys = {_PUNCTUATION[words[0]]} if words[0] in _PUNCTUATION else keys
            yield Word(" ".join(words), frozenset(keys | row[at][1] | passed_on))
            passed_on = set()
        at += len(words)
