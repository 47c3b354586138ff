"""What to tell an author whose key or value is refused."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from grader.kinds.base import ID_PATTERN

# What other quiz systems, and habit, call our keys.
_SYNONYMS = {
    "prompt": "question description statement",
    "title": "name",
    "points": "marks score weight",
    "answer": "solution correct expected",
    "options": "choices answers",
    "explanation": "solution feedback",
    "parameters": "variables",
    "tolerance": "tol",
    "rel": "rtol relative",
    "abs": "atol absolute",
}
_SHAPES: dict[type, str] = {
    str: "one value",
    list: "a list, each item after `- `",
    dict: "`key: value` lines",
}
_BOUNDS = {"gt": "above", "ge": "at least", "lt": "below", "le": "at most"}


def closest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    folded = {name.casefold(): name for name in known}
    matches = get_close_matches(word.casefold(), folded, n=1)
    return folded[matches[0]] if matches else None


def choose(word: str, known: Iterable[str]) -> str:
    guess = closest(word, known)
    return f"Did you mean `{guess}`?" if guess else f"Use one of: {', '.join(known)}."


def meant(name: str, known: Iterable[str]) -> str | None:
    synonym = next((key for key in known if name in _SYNONYMS.get(key, "").split()), None)
    return synonym or closest(name, known)


def for_unknown_key(name: str, has_value: bool, inner_keys: Mapping[str, Iterable[str]]) -> str:
    """`inner_keys` has each key that may stand here, and the keys that may stand under it."""
    if not has_value and ":" in name:
        return "Put a space after the colon."
    parents = [key for key, inner in inner_keys.items() if name in inner]
    guess = meant(name, inner_keys)
    if parents and name not in _SYNONYMS.get(guess or "", "").split():
        return f"Indent it under `{parents[0]}`."
    if guess:
        return f"Did you mean `{guess}`?"
    listed = f"Use one of: {', '.join(inner_keys)}."
    if has_value:
        return listed
    return f"Inside braces, put a value that holds a comma in single quotes. {listed}"


def for_shape(shape: type, inner_keys: list[str]) -> str:
    """What a key needs, where it was given a list for a mapping or the like."""
    advice = f"needs {_SHAPES[shape]}."
    if shape is str:
        advice += " Put it in single quotes if it holds `: ` or starts with a bracket."
    if inner_keys:
        advice += f" The keys are: {', '.join(inner_keys)}."
    return advice


def for_bounds(annotated: Any) -> str:
    """The limits of an Annotated type, in words."""
    meta = get_args(annotated)[1]
    limits = [f"{word} {n:g}" for name, word in _BOUNDS.items() if (n := getattr(meta, name)) is not None]
    if limits:
        return f"It must be {' and '.join(limits)}."
    if meta.pattern == ID_PATTERN:
        return "Use up to 80 letters and digits, with - _ or . between them."
    return f"It must match {meta.pattern}." if meta.pattern else "Check its length."
