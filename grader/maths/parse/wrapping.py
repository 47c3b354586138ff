"""Takes off what people type around an answer: quotes, a full stop, "the answer is". Finds a prompt's formulas."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from grader.maths.exceptions import ReadError
from grader.maths.parse.reader import check_length, read
from grader.maths.symbols import Symbol
from grader.maths.tree import Node

_LEAD_IN = r"(?i)^(?:(?:the|my|final)\s+)*(?:answer|result|solution)\s*(?:is\b:?|:|=)\s*"
_QUOTES = (("`", "`"), ('"', '"'), ("'", "'"), ("“", "”"), ("‘", "’"), ("**", "**"))
_OPENERS = ("(", "[", "\\begin")
_CLOSERS = (")", "]", "\\end")
# A line that ends or starts with one of these is only a piece of a longer one.
_OPEN_ENDS = (*",;([=+-*/\\", "and", "or")
_OPEN_STARTS = (*")]=+", "and", "or")


def unwrapped(text: str) -> str:
    """The text without quotes, Markdown marks, a closing full stop or "the answer is".

    Raises ReadError if it is too long to read.
    """
    check_length(text)
    text = text.replace("\ufeff", "").replace("\u200b", "").replace("，", ",").strip()
    if text.startswith("```"):
        text = re.sub(r"^```(?:\w*\n)?", "", text).removesuffix("```").strip()
    if text[:1].isalpha():
        text = re.sub(_LEAD_IN, "", text)
    if not text.endswith(("..", "\\right.")):
        text = text.removesuffix(".").rstrip()
    for opener, closer in _QUOTES:
        if text.startswith(opener) and text.endswith(closer):
            text = text.removeprefix(opener).removesuffix(closer).strip()
    return text


def line_breaks(text: str) -> list[str]:
    """The text on one line, for each meaning of a break: it ends a row, or inside brackets may only wrap one."""
    if "\n" not in text:
        return [text]
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    rows = wrapped = "".join(lines[:1])
    depth = 0
    for before, line in pairwise(lines):
        depth += sum(map(before.count, _OPENERS))
        depth -= sum(map(before.count, _CLOSERS))
        continues = before.endswith(_OPEN_ENDS) or line.startswith(_OPEN_STARTS)
        rows += (" " if continues or "\\begin" in text else "; ") + line
        wrapped += (" " if continues or depth > 0 else "; ") + line
    return list(dict.fromkeys((wrapped, rows)))


def formulas_in(prompt: str) -> list[str]:
    """What a Markdown prompt shows as mathematics or code, and any bare arithmetic in it."""
    marked = re.findall(r"[$`]+([^$`]+)[$`]+", prompt)
    prose = re.sub(r"[$`]+[^$`]+[$`]+", "\n", prompt)
    functions = r"\b(?:ln|log|exp|sqrt|sin|cos|tan)(?=\()"
    letter = r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])"
    bare = re.findall(rf"(?<![\w(])(?:[\d()+*/^×÷−=. -]|{functions}|{letter})+", prose)
    return [formula.strip(" .,\n") for formula in marked + bare]


def trees_in(prompt: str, symbols: Sequence[Symbol] = ()) -> Iterator[Node]:
    """Each formula in a prompt that can be read, and what it defines a name to be."""
    for formula in formulas_in(prompt):
        with suppress(ReadError):
            tree = read(formula, symbols)
            yield tree
            match tree:
                case Node("rel", (_, definition), "="):
                    yield definition


def is_shown_alone(formula: str, prompt: str) -> bool:
    """Whether the prompt shows this formula by itself, as it shows what it asks for, and not in an equation."""
    try:
        tree = read(formula)
    except ReadError:
        return False
    for shown in formulas_in(prompt):
        with suppress(ReadError):
            if read(shown.rstrip("=? ")) == tree:
                return True
    return False
