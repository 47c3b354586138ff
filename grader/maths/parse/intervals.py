"""Reads sets of real numbers: intervals, their unions and differences, and `x ∈` any of them."""

from grader.maths.parse.operands import OperandReader
from grader.maths.tree import FALSE, INFINITY, Node, equation, infinite_sign, joined, neg

REALS = Node("interval", (neg(INFINITY), INFINITY), "()")

# An end is open or closed by the way its bracket faces, so ]0, 1[ is (0, 1).
_OPENERS = {"(": "(", "]": "(", "[": "["}
_CLOSERS = {")": ")", "[": ")", "]": "]"}
_BRACES = ("{", "⦃")


class IntervalReader(OperandReader):
    def number_set(self) -> Node:
        """Unions and differences, from left to right."""
        parts = [self.intersection()]
        while True:
            if self.accept("∪") or self.accept_letter("U", "u"):
                parts.append(self.intersection())
            elif self.accept("∖", "-"):
                parts = [Node("without", (joined("union", parts), self.intersection()))]
            else:
                return joined("union", parts)

    def intersection(self) -> Node:
        parts = [self.one_set()]
        while self.accept("∩"):
            parts.append(self.one_set())
        return joined("intersection", parts)

    def one_set(self) -> Node:
        if "R" not in self.vocabulary and self.accept_letter("R"):
            return REALS
        if self.token.kind in _BRACES:
            return Node("set", tuple(self.arguments()))
        if self.token.kind in _OPENERS:
            return self.interval()
        raise self.fail("I expected an interval, as in (0, 1], or a set of values")

    def interval(self) -> Node:
        opener = _OPENERS[self.advance().kind]
        low = self.sum()
        if not self.accept(";"):
            self.expect(",")
        self.open_bars.append("[")  # here it closes the interval, and starts no factor
        high = self.sum()
        self.open_bars.pop()
        if self.token.kind not in _CLOSERS:
            raise self.fail("An interval has two ends, and then a bracket")
        closer = _CLOSERS[self.token.kind]
        if (opener == "[" and infinite_sign(low)) or (closer == "]" and infinite_sign(high)):
            raise self.fail("An interval cannot include ∞, so that end takes a round bracket")
        self.advance()
        return Node("interval", (low, high), opener + closer)

    def accept_letter(self, *letters: str) -> bool:
        found = self.token.kind == "name" and self.token.text in letters and not self.token.subscript
        if found:
            self.advance()
        return found


def membership(member: Node, number_set: Node) -> Node:
    """The statement that `member` is in the set: `x ∈ [0, 1)` as `0 <= x < 1`."""
    match number_set:
        case Node("interval", (low, high), brackets):
            return _between(low, member, high, brackets)
        case Node("union", parts):
            return joined("or", [membership(member, part) for part in parts])
        case Node("intersection", parts):
            return joined("and", [membership(member, part) for part in parts])
        case Node("without", (whole, removed)):
            return Node("and", (membership(member, whole), Node("not", (membership(member, removed),))))
        case Node("set", values) if values:
            return joined("or", [equation(member, value) for value in values])
    return FALSE


def _between(low: Node, member: Node, high: Node, brackets: str) -> Node:
    low_sign, high_sign = ("<" if bracket in "()" else "<=" for bracket in brackets)
    has_floor, has_ceiling = infinite_sign(low) != -1, infinite_sign(high) != 1
    if has_floor and not has_ceiling:
        return Node("rel", (low, member), low_sign)
    if has_ceiling and not has_floor:
        return Node("rel", (member, high), high_sign)
    return Node("rel", (low, member, high), f"{low_sign} {high_sign}")
