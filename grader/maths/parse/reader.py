"""The one reader: plain text, numpy style, Unicode and LaTeX become a tree, or are refused."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

from grader.maths.exceptions import ReadError
from grader.maths.parse.cursor import CLOSERS, mark_derivatives, separate_entries
from grader.maths.parse.intervals import REALS, IntervalReader, membership
from grader.maths.parse.lexer import tokenise
from grader.maths.symbols import Symbol, Vocabulary
from grader.maths.tree import TRUE, Node, call, is_equation, joined, num, sym

MAX_LENGTH = 10_000
MAX_NESTING = 40
MAX_TREE_DEPTH = 120

_RELATIONS = ("=", "!=", "<", "<=", ">", ">=", "~")
_SIGNS = {"-": "neg", "±": "pm", "∓": "mp"}
_CONNECTIVES = (("<=>", "iff"), ("=>", "implies"), ("or", "or"), ("and", "and"))
_OPERAND_STARTS = frozenset({"num", "name", "function", *"([{⟦⟨⌊⌈⅟∁∂"})


def read(
    text: str,
    symbols: Iterable[Symbol] | Vocabulary = (),
    *,
    spaced_lists: bool = False,
    tight_products: bool = False,
) -> Node:
    """The whole of `text` as a tree. Raises ReadError, and nothing else, if it is not one.

    With `spaced_lists`, `5 2` is two entries. With `tight_products`, `1/2x` is `1/(2x)` and
    `e^2x` is `e^(2x)`, which is not the rule but is sometimes what was meant.
    """
    check_length(text)
    vocabulary = symbols if isinstance(symbols, Vocabulary) else Vocabulary(symbols)
    words = text.strip().removesuffix(".")
    if words not in vocabulary and (statement := in_words(words)):
        return statement
    tokens = mark_derivatives(tokenise(text, vocabulary), vocabulary)
    if len(tokens) == 1:
        raise ReadError("There is nothing to read")
    tree = _FormulaReader(separate_entries(tokens, spaced_lists), vocabulary, tight_products).whole()
    _check_depth(tree)
    return tree


def read_number_set(text: str, symbols: Iterable[Symbol] = (), *, tight_products: bool = False) -> Node:
    """The whole of `text` as intervals, or as the statement in `{x | x > 2}`. Raises ReadError."""
    check_length(text)
    if said := in_words(text):
        return REALS if is_equation(said) else Node("union", (said,))
    vocabulary = Vocabulary(symbols)
    tree = _FormulaReader(tokenise(text, vocabulary), vocabulary, tight_products).whole_set()
    _check_depth(tree)
    return tree


def _check_depth(tree: Node) -> None:
    level = [tree]
    for _ in range(MAX_TREE_DEPTH):
        level = [arg for node in level for arg in node.args]
        if not level:
            return
    raise ReadError(f"That is too deep: the limit is {MAX_TREE_DEPTH} operations inside each other")


def in_words(text: str) -> Node | None:
    """The statement that always holds, or the one that never does, if that is what `text` says."""
    words = " ".join(text.lower().split())
    if re.fullmatch(r"(always )?true|all( reals| (real )?(numbers|values))?", words):
        return TRUE
    return Node("set") if re.fullmatch(r"false|none|no (real )?(solutions?|roots?)", words) else None


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise ReadError(f"That is too long: the limit is {MAX_LENGTH:,} characters")


class _FormulaReader(IntervalReader):
    """The operators, from the loosest to the tightest."""

    def whole(self) -> Node:
        rows = self.rows()
        self.accept(".")
        if self.token.kind != "end":
            raise self.unexpected()
        if len(rows) > 1 and any(len(row) > 1 for row in rows):
            return Node("list", tuple(Node("list", tuple(row)) for row in rows))
        return joined("seq", [entry for row in rows for entry in row])

    def whole_set(self) -> Node:
        if self.comes_next("name", "∈"):
            self.at += 2
        is_built = self.token.kind in ("{", "⦃") and self.peek(2).kind in ("|", ":", "∈")
        tree = self.built_set() if is_built else self.listed_sets()
        if self.token.kind != "end":
            raise self.unexpected()
        return tree

    def listed_sets(self) -> Node:
        """Intervals that are listed, as in "it rises on (0, 1) and (2, 3)", are a union."""
        parts = [self.number_set()]
        while self.accept("or", "and", ",", ";"):
            self.accept("or", "and")
            parts.append(self.number_set())
        tree = joined("union", parts)
        return Node("union", (tree,)) if tree.op == "set" else tree

    def built_set(self) -> Node:
        """`{x ∈ R | x > 2}` as the statement `x > 2`."""
        closer = CLOSERS[self.advance().kind]
        member = self.name()
        within = self.number_set() if self.accept("∈") else REALS
        if not self.accept(":"):
            self.expect("|")
        conditions = [self.statement()]
        while self.accept(","):
            conditions.append(self.statement())
        self.expect(closer)
        if within != REALS:
            conditions.append(membership(member, within))
        return joined("and", conditions)

    def nested(self, rule: Callable[[], Node]) -> Node:
        if self.depth > MAX_NESTING:
            raise self.fail(f"That is nested too deeply: the limit is {MAX_NESTING} levels")
        self.depth += 1
        node = rule()
        self.depth -= 1
        return node

    def lowered(self, text: str) -> Node:
        try:
            tokens = tokenise(text, Vocabulary())
            inner = _FormulaReader(tokens, Vocabulary(), tight_products=False)
            inner.depth = self.depth
            return inner.whole()
        except ReadError:
            raise ReadError("I can't read this subscript", self.peek(-1).position) from None

    def statement(self) -> Node:
        # One loop for all the connectives keeps the stack shallow under many brackets.
        parts, signs = [self.relation()], []
        while sign := self.accept("<=>", "=>", "or", "and"):
            signs.append(sign.kind)
            parts.append(self.relation())
        return _connect(parts, signs, 0)

    def relation(self) -> Node:
        if self.accept("not"):
            return Node("not", (self.nested(self.relation),))
        sides, signs = [self.sum()], []
        if self.accept("∈"):
            return membership(sides[0], self.nested(self.number_set))
        if self.accept("∉"):
            return Node("not", (membership(sides[0], self.nested(self.number_set)),))
        while sign := self.accept(*_RELATIONS):
            signs.append(sign.kind)
            sides.append(self.sum())
        return Node("rel", tuple(sides), " ".join(signs)) if signs else sides[0]

    def sum(self) -> Node:
        terms = [self.signed(self.term)]
        while self.token.kind == "+" or self.token.kind in _SIGNS:
            terms.append(self.signed(self.term))
        return joined("add", terms)

    def signed(self, rule: Callable[[], Node]) -> Node:
        signs = []
        while sign := self.accept("+", *_SIGNS):
            if sign.kind in _SIGNS:
                signs.append(_SIGNS[sign.kind])
        node = rule()
        for op in reversed(signs):
            node = Node(op, (node,))
        return node

    def term(self) -> Node:
        factors = [self.power()]
        while True:
            if self.accept("/"):
                below = self.signed(self.product if self.tight_products else self.power)
                factors = [Node("div", (joined("mul", factors), below))]
            elif self.token.kind in ("@", "·") and self.may_be_matrix(factors[-1]):
                self.advance()
                factors = [call("dot", joined("mul", factors), self.signed(self.product))]
            elif self.accept("*", "@", "·"):
                factors.append(self.signed(self.power))
            elif self.starts_factor():
                factors.append(self.power())
            else:
                return joined("mul", factors)

    def product(self, *, before_function: bool = False) -> Node:
        factors = [self.power()]
        while self.starts_factor() and not (before_function and self.token.kind == "function"):
            factors.append(self.power())
        return joined("mul", factors)

    def starts_factor(self) -> bool:
        """Whether what comes next multiplies what came before, with no sign between."""
        kind = self.token.kind
        if kind in ("|", "‖", "["):
            return kind not in self.open_bars
        follows_number = self.peek(-1).kind == "num" and self.peek(-2).kind != "^"
        if follows_number and kind == "num":
            raise self.fail("Two numbers stand side by side; put a comma or a sign between them")
        if follows_number and self.comes_next("⅟", "{", "num", "}", "{", "num", "}"):
            raise self.fail("A number before a fraction is ambiguous; put + or * between them")
        return kind in _OPERAND_STARTS

    def power(self) -> Node:
        node = self.nested(self.operand)
        while True:
            if self.accept_transpose(node):
                node = call("transpose", node)
            elif self.accept("^"):
                node = _degrees(node) if self.accept_sign("°") else self.raised(node)
            elif self.accept("!"):
                if self.token.kind == "!":
                    raise self.fail("I can't read a double factorial")
                node = call("factorial", node)
            elif self.token.kind == "_" and self.peek(-1).kind in (")", "]"):
                if node.op == "sym" and not self.vocabulary.rank(node.text):
                    raise self.fail("Only a vector or a matrix has entries")
                node = self.entry(node, self.advance().subscript, rank=2)
            elif self.accept("%"):
                node = Node("percent", (node,))
            elif self.accept("°"):
                node = _degrees(node)
            elif self.token.kind == "." and self.peek().kind == "function":
                node = self.method(node)
            else:
                return node

    def raised(self, base: Node) -> Node:
        exponent = self.nested(self.exponent)
        return Node("pow", (base, exponent))

    def exponent(self) -> Node:
        if self.token.kind == "{":
            return self.argument()
        return self.signed(self.product if self.tight_products else self.power)

    def accept_sign(self, kind: str, text: str = "") -> bool:
        """Takes one token, bare or in brackets."""
        bracketed = self.token.kind in ("{", "(") and self.peek(2).kind in ("}", ")")
        token = self.peek(1 if bracketed else 0)
        found = token.kind == kind and text in ("", token.text) and not token.subscript
        if found:
            self.at += 3 if bracketed else 1
        return found

    def accept_transpose(self, base: Node) -> bool:
        kind = self.token.kind
        if kind == "'" and self.is_scalar(base):
            raise self.fail("A prime means a transpose here, and this is not a vector or matrix")
        if self.accept("'", ".T", "⊤"):
            return True
        if kind == "name" and not self.token.spaced and "T" not in self.vocabulary:
            return self.token.text == "T" and self.is_matrix(base) and self.accept_sign("name")
        if not self.accept("^"):
            return False
        if self.accept_sign("⊤"):
            return True
        if "T" not in self.vocabulary and not self.is_scalar(base) and self.accept_sign("name", "T"):
            return True
        if "t" not in self.vocabulary and self.is_matrix(base) and self.accept_sign("name", "t"):
            return True
        self.at -= 1  # the ^ starts a power
        return False


def _connect(parts: list[Node], signs: list[str], level: int) -> Node:
    """Groups `parts` by the connectives between them, the loosest first."""
    if not signs:
        return parts[0]
    sign, op = _CONNECTIVES[level]
    cuts = [-1, *(at for at, found in enumerate(signs) if found == sign), len(signs)]
    groups = []
    for before, end in pairwise(cuts):
        start = before + 1
        groups.append(_connect(parts[start : end + 1], signs[start:end], level + 1))
    return joined(op, groups)


def _degrees(angle: Node) -> Node:
    return Node("div", (Node("mul", (angle, sym("pi"))), num(180)))
