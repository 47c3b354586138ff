"""Reads an answer that may be a set of solutions: `(0, 1] U (2, ∞)`, `{x | x > 2}`, `x = nπ, n ∈ Z`.

Brackets alone do not tell an interval from a vector, so the caller says how likely an interval is.
Raises ReadError, as `reader.read` does.
"""

import re
from collections.abc import Sequence
from typing import Literal

from grader.maths.exceptions import ReadError
from grader.maths.parse.reader import check_length, read, read_number_set
from grader.maths.symbols import Symbol
from grader.maths.tree import Node, has, names, sym, walk

Intervals = Literal["never", "if unmistakable", "unless a statement", "always"]

_GAP = r"(?:\s|\\[,;: ]|\\q?quad|\\text\{|\$)"
_LETTERS = r"(?<![\w\\])(?P<letters>[a-z](?:\s*,\s*[a-z])?)"
_INTEGERS = r"(?:[Zℤ]|\\Z|\\math[a-z]+\s*\{Z\}|\\math[a-z]+\s+Z|(?:the )?integers)"
_LEAD_IN = (
    rf"(?:[,;:|]|\\mid|\\forall|∀|\b(?:where|with|for|all|any|some|every|each|an)\b\}}?|{_GAP}){{0,12}}"
)
_SAYS_WHOLE = (
    rf"{_LETTERS}{_GAP}*(?:∈|\\in|\bin\b){_GAP}*{_INTEGERS}",
    rf"{_LETTERS}\s+(?:(?:is|are|an|any)\s+){{0,2}}integers?",
    rf"integers?\s+{_LETTERS}",
    rf"{_LETTERS}\s*=\s*0[\s,]+(?:(?:±|\\pm|\+/?-)\s*\d[\s,]*){{1,5}}(?:\.{{2,3}}|…|\\l?dots)",
)


def read_solution_set(
    text: str, symbols: Sequence[Symbol], *, intervals: Intervals, tight_products: bool = False
) -> Node:
    check_length(text)
    text, whole_numbers = _without_whole_numbers(text)
    if whole_numbers:
        tree = read(text, symbols, tight_products=tight_products)
        letters = sorted(whole_numbers & names(tree))
        return Node("for_integers", (tree, *map(sym, letters))) if letters else tree
    if intervals == "never":
        return read(text, symbols, tight_products=tight_products)
    try:
        plain = read(text, symbols, tight_products=tight_products)
    except ReadError as plain_error:
        try:
            return read_number_set(text, symbols, tight_products=tight_products)
        except ReadError as set_error:
            raise max(plain_error, set_error, key=lambda error: error.position) from None
    if intervals != "always" and has(plain, "rel"):
        return plain
    if intervals == "if unmistakable" and not _is_no_vector(plain):
        return plain
    try:
        return read_number_set(text, symbols, tight_products=tight_products)
    except ReadError:
        return plain


def _is_no_vector(plain: Node) -> bool:
    """Whether, read as a formula, it has a pair with an infinite end, or two pairs with U between them."""
    for part in walk(plain):
        match part:
            case Node("list", (_, _)) if "inf" in names(part):
                return True
            case Node("mul", (Node("list", (_, _)), Node("sym", _, "U" | "u"), Node("list", (_, _)), *_)):
                return True
    return False


def _without_whole_numbers(text: str) -> tuple[str, set[str]]:
    """The text without each remark such as `, n ∈ Z`, and the letters that they name."""
    letters: set[str] = set()

    def noted(remark: re.Match[str]) -> str:
        named = re.findall("[a-z]", remark["letters"])
        kept = ""
        before = text[remark.start() : remark.start("letters")]
        if len(named) > 1 and not re.sub(_GAP, "", before):  # in `π n, n ∈ Z` the first n is the formula's
            kept = before + named.pop(0)
        letters.update(named)
        return kept.ljust(len(remark[0]))  # so that an error still points at the right place

    if not re.search(r"[Zℤ…]|integer|\.\.|dots", text):  # most answers need none of the patterns compiled
        return text, letters
    for pattern in _SAYS_WHOLE:
        text = re.sub(rf"{_LEAD_IN}(?P<open>\()?{_LEAD_IN}{pattern}(?(open)\))", noted, text)
    return text, letters
