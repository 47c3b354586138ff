"""Small pieces of plain text that every report uses. `printable` keeps student text as text."""

import re

# Control characters, lone surrogates, noncharacters, and the marks that reorder a line.
_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """Text that can neither drive a terminal, nor break XML, nor issue a command in a CI log."""
    if text.replace("\n", "").isprintable() and "::" not in text and "##" not in text:
        return text  # the usual case, spared the compiling of three patterns
    text = re.sub(_UNPRINTABLE, lambda match: match[0].encode("unicode_escape").decode(), text)
    text = re.sub(r"(?m)^([^\S\n]*):(?=:)", r"\1: ", text)  # GitHub obeys ::error:: at the start of a line
    return re.sub(r"##(?=(vso)?\[)", "## ", text)  # it and Azure obey ##[error] and ##vso[...] anywhere


def marks(score: float, max_score: float) -> str:
    return f"{round(score, 2):g}/{round(max_score, 2):g}"


def typed_number(text: str) -> float | None:
    """With a decimal point or comma. None if it is no number."""
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def count(number: float, noun: str) -> str:
    plural = noun if number == 1 else f"{noun}s"
    return f"{number:.10g} {plural}"


def percent(share: float | None) -> str:
    return "" if share is None else f"{share:.0%}"


def shorten(text: str, length: int) -> str:
    """On one line, and no longer than `length`."""
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"
