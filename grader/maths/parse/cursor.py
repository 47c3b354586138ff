"""The reader's place in a row of tokens, after the fixes that need a look ahead."""

from itertools import pairwise

from grader.maths.exceptions import ReadError
from grader.maths.parse.lexer import Token
from grader.maths.symbols import Vocabulary

CLOSERS = {"(": ")", "[": "]", "{": "}", "⦃": "⦄", "⟦": "⟧", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉"}
_SHOWN = {"⦃": "{", "⦄": "}", "⟦": "\\begin", "⟧": "\\end", "⅟": "\\frac", "∁": "\\binom"}
_MAX_SHOWN = 20
_IN_NUMERIC_ROWS = frozenset({"num", "+", "-", "/", ";", "[", "]", "(", ")", "%", "end"})


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0

    @property
    def token(self) -> Token:
        return self.tokens[self.at]

    def peek(self, ahead: int = 1) -> Token:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def comes_next(self, *kinds: str) -> bool:
        return all(self.peek(ahead).kind == kind for ahead, kind in enumerate(kinds))

    def advance(self) -> Token:
        token = self.token
        if token.kind != "end":
            self.at += 1
        return token

    def accept(self, *kinds: str) -> Token | None:
        return self.advance() if self.token.kind in kinds else None

    def expect(self, kind: str) -> None:
        if not self.accept(kind):
            raise self.fail(f'A "{_SHOWN.get(kind, kind)}" is missing')

    def fail(self, reason: str) -> ReadError:
        return ReadError(reason, self.token.position)

    def unexpected(self) -> ReadError:
        token = self.token
        if token.kind == "end":
            return self.fail("It stops too early: something is missing at the end")
        return self.fail(f'I did not expect "{_SHOWN.get(token.kind, token.text[:_MAX_SHOWN])}"')


def mark_derivatives(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    r"""Turns each `d` of `dL/dw`, `d(x^2)/dx` and `\frac{d}{dw}` into ∂."""
    if "d" in vocabulary:
        return tokens
    letters = [at for at, token in enumerate(tokens) if token.kind == "name" and token.text == "d"]
    for upper, lower in pairwise(letters):
        is_fraction = tokens[upper - 2].kind == "⅟" and tokens[lower - 1].kind == "{"
        is_below = is_fraction or tokens[lower - 1].kind == "/"
        is_above = tokens[upper + 1].kind in ("name", "(", "[", "/", "}")
        if is_above and is_below and tokens[lower + 1].kind == "name":
            for at in (upper, lower):
                tokens[at] = tokens[at]._replace(kind="∂")
    return tokens


def separate_entries(tokens: list[Token], everywhere: bool) -> list[Token]:
    """Puts commas where only spaces part entries, as in numpy's `[[1. -2.] [3. 4.]]`.

    That is inside square brackets with no comma, which hold just numbers or have rows parted by
    semicolons; with `everywhere`, in round brackets and outside brackets too.
    """
    gaps: set[int] = set()
    groups: list[list[int]] = [[]]
    for at, token in enumerate(tokens):
        groups[-1].append(at)
        if token.kind in CLOSERS:
            groups.append([at])
        elif token.kind == "end" or (token.kind in CLOSERS.values() and len(groups) > 1):
            own = groups.pop()
            is_square = bool(groups) and tokens[own[0]].kind == "["
            if is_square or everywhere:
                gaps.update(_gaps(tokens, own, everywhere))
    result: list[Token] = []
    for at, token in enumerate(tokens):
        if at in gaps:
            result.append(Token(",", ",", token.position))
        result.append(token)
    return result


def _gaps(tokens: list[Token], own: list[int], everywhere: bool) -> list[int]:
    """Where commas are missing in one bracket. `own` is the places of its tokens, the opening one first."""
    inside = own[1:]
    kinds = {"num" if tokens[at].text == "j" else tokens[at].kind for at in own}
    has_rows = any(tokens[at].kind == "[" for at in inside)
    if "," in kinds and not has_rows:
        return []
    is_numeric = kinds - {","} <= _IN_NUMERIC_ROWS
    is_matlab = ";" in kinds and not everywhere
    if not is_numeric and not is_matlab:
        return []
    return [at for at in inside if _starts_entry(tokens, at)]


def _starts_entry(tokens: list[Token], at: int) -> bool:
    before, token = tokens[at - 1], tokens[at]
    if before.kind == "]" and token.kind == "[":
        return True
    if not token.spaced or before.kind not in ("num", "name", "]", ")", "%"):
        return False
    if token.kind in ("+", "-"):
        is_imaginary = at + 2 < len(tokens) and tokens[at + 2].text == "j"  # numpy prints `1. +2.j`
        return not tokens[at + 1].spaced and not is_imaginary
    return token.kind in ("num", "name", "function", "[")
