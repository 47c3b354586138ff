"""Turns phrases such as "the trace of A" into formulas.

The sentence is a row of plain words in which T0 stands for an expression, S1 for a statement, and C2
for a statement that starts with its sign. Each phrase that is understood becomes one more of these.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from grader.maths.symbols import Symbol
from grader.maths.tree import Node, names, substitute, sym
from grader.proof.document import wording
from grader.proof.document.formula_reader import PREVIOUS, Notation, is_statement
from grader.proof.document.wording import compiled
from grader.proof.task import VERBATIM, ProofTask, relation

# What words such as "this" and "the numerator" point at. The checker knows, once it has come that far.
LAST_LEFT, NUMERATOR, DENOMINATOR, SUBJECT = map(sym, ("LastLeft", "Numerator", "Denominator", "Subject"))
TERMS = {"first term": 0, "second term": 1, "middle term": 1, "third term": 2, "last term": -1}
_POINTERS = {
    "left side": LAST_LEFT,
    "right side": PREVIOUS,
    "numerator": NUMERATOR,
    "denominator": DENOMINATOR,
}
_POINTERS |= {words: sym(words) for words in TERMS}
POINTERS = frozenset([*_POINTERS.values(), SUBJECT])

_COMPARISONS = {
    "at most": "<=",
    "at least": ">=",
    "less than": "<",
    "greater than": ">",
    "not": "!=",
    "": "=",
}
_RANKS = {"scalar": 0, "number": 0, "vector": 1, "matrix": 2}
# A claim must be a whole clause, or "twice x is y squared" would pass as "x is y".
_BETWEEN_CLAUSES = (
    r"|[,:()]|and|but|or|so|then|since|as|give|we|if|iff|when|for|at|where|with|using|here|method|[SC]\d+"
)
_BEFORE_A_CLAIM = f"{_BETWEEN_CLAUSES}|that|let|suppose|assume|aim"
_AFTER_A_CLAIM = f"{_BETWEEN_CLAUSES}|by|which|from|there"
INDICES = {"i", "j", "k", "l"}


class Slot(NamedTuple):
    tree: Node
    line: int
    is_worded: bool


@cache
def _template(formula: str) -> Node:
    return Notation([Symbol("x", (1, 1)), Symbol("y", (1, 1)), Symbol("z", domain="random")]).read(formula)


def filled(formula: str, *trees: Node) -> Node:
    """The formula with those trees for x and y."""
    return substitute(_template(formula), dict(zip("xy", trees, strict=False)))


class Phrases:
    def __init__(self, task: ProofTask, line: int, earlier: list[Node]) -> None:
        self.task, self.line, self.earlier = task, line, earlier
        self.words = ""
        self.is_about_best = False
        self.slots: list[Slot] = []
        self.implied: list[Node] = []
        """What the words take for granted, as "the positive number x" does that x > 0."""

    def slot(self, tree: Node, line: int, *, is_worded: bool) -> str:
        """The word that will stand for a formula."""
        self.slots.append(Slot(tree, line, is_worded))
        continues = tree.op == "rel" and tree.args[0] == PREVIOUS and not is_worded
        return f"{'C' if continues else 'S' if is_statement(tree) else 'T'}{len(self.slots) - 1}"

    def slots_in(self, words: str | None) -> list[Slot]:
        return [self.slots[int(at)] for at in re.findall(r"\b[TSC](\d+)", words or "")]

    def trees(self, words: str | None) -> list[Node]:
        return [slot.tree for slot in self.slots_in(words)]

    def members(self, words: str) -> list[Node]:
        """The expressions in a subject, which may be a plural such as "the vectors"."""
        return [one for tree in self.trees(words) for one in (tree.args if tree.op == "seq" else (tree,))]

    def replace(self, pattern: str, build: Callable[..., Node | None], *, is_clause: bool = False) -> None:
        """Puts one formula for each match. `build` takes the pattern's groups, and may decline."""

        def replacement(match: re.Match[str]) -> str:
            before, after = (
                ["", *self.words[: match.start()].split()][-1],
                [*self.words[match.end() :].split(), ""][0],
            )
            if is_clause and not (
                re.fullmatch(_BEFORE_A_CLAIM, before) and re.fullmatch(_AFTER_A_CLAIM, after)
            ):
                return match[0]
            tree = build(*match.groups())
            line = max((slot.line for slot in self.slots_in(match[0])), default=self.line)
            return match[0] if tree is None else self.slot(tree, line, is_worded=True)

        self.words = compiled(pattern).sub(replacement, self.words)

    def claim(self, pattern: str, build: Callable[..., Node | None]) -> None:
        self.replace(pattern, build, is_clause=True)

    def reword(self, pattern: str, new: str | Callable[[re.Match[str]], str]) -> None:
        self.words = " ".join(compiled(pattern).sub(new, self.words).split())

    def fits(self, nouns: str, subjects: str) -> bool:
        """False if a word such as "vector" is used of something that is declared as another kind of thing."""
        ranks = {one.name: len(one.shape) for one in self.task.symbols}
        for tree in self.trees(subjects):
            known = [ranks[name] for name in names(tree) if name in ranks]
            for rank in (_RANKS[noun] for noun in nouns.split() if noun in _RANKS):
                if known and (known != [rank] if tree.op == "sym" else rank > 0 and not any(known)):
                    return False
        return True

    def make_expressions(self) -> None:
        own = [(wording.plain_words(name), tree) for name, tree in self.task.names if isinstance(name, str)]
        own.sort(key=lambda pair: -len(pair[0]))
        self.name([pair for pair in own if " " in pair[0]])
        self.reword(r"all(?= (?:eigenvalue|maximiser) is (?:at most|nonnegative|number|eigenvector))", "")
        self.reword(r"no (eigenvalue|T) (?:is greater than|exceed)", r"\1 is at most")
        self.replace("said (vector|eigenvector|eigenvalue|matrix|variable)", self.only_ones)
        self.reword("said", "")
        self.reword(r"(T) (?:, |\( )?(?:which|since it|as it) is(?! T)", r"\1 , since \1 is")
        self.reword("(at (?:maximum|T))(?= [a-zT])", r"\1 ,")
        self.reword("all(?= S)|(?<=give )only", "")
        self.reword("is(?= C)|his|its(?= eigen)", "")
        self.replace("both side(?= is)", lambda: Node("seq", (LAST_LEFT, PREVIOUS)))
        self.replace("(T) (T)", self.apposed)
        self.eigen_claims()  # before a single word such as "eigenvalue" is taken for a name
        if self.task.choices:
            self.superlatives()
        self.name([pair for pair in own if " " not in pair[0]])
        self.eigen_claims()
        for formula, pattern in wording.pairs("expressions"):
            self.replace(pattern, partial(self.formula, formula))
        self.replace(
            r"(?:its )?gradient(?: of (T))?(?: (?:wrt|in) (T))?(?= is| C| : T| T| to zero)", self.gradient
        )
        self.replace(r"row (T) of (T)", lambda row, one: Node("index", (*self.trees(one), *self.trees(row))))
        self.replace(r"(?:entry (T)|(T) (?:th )?entry) of (T)", self.entry)
        self.replace(
            rf"({'|'.join(_POINTERS)})(?= is| C| : T)|(?<=is )(left side|right side)(?= ,|$)",
            lambda one, other: _POINTERS[one or other],
        )
        self.replace(
            r"(?:this|it|which|that)(?= C| to zero| is (?:T(?! entry| of)|<COMPARISON>|<ADJECTIVE>)\b)",
            lambda: PREVIOUS,
        )
        self.reword("its(?= T)", "")
        self.replace("(T) (T)", self.apposed)
        self.join_continuations()

    def join_continuations(self) -> None:
        """ "The numerator" and then "= 2x" are one statement."""
        self.replace(
            "(T) (C)", lambda one, rest: substitute(self.trees(rest)[0], {PREVIOUS.text: self.trees(one)[0]})
        )

    def name(self, phrases: list[tuple[str, Node]]) -> None:
        for phrase, tree in phrases:
            self.replace(f"{phrase}(?! S)", partial(Node, VERBATIM, (tree,)))

    def only_ones(self, noun: str) -> Node | None:
        """What "the vectors" or "the matrix" can only mean."""
        rank = {"eigenvalue": 0, "variable": 0, "matrix": 2}.get(noun, 1)
        found = [
            sym(one.name) for one in self.task.symbols if len(one.shape) == rank and one.domain != "identity"
        ]
        if noun == "matrix" and len(found) == 1:
            return found[0]
        return Node("seq", tuple(found)) if len(found) == 2 else None

    def apposed(self, name: str, one: str) -> Node | None:
        """ "The gradient 2x" says that the two are equal."""
        is_general = names(self.trees(one)[0]) & INDICES  # "the eigenvalues λ_i"
        if is_general or not self.slots_in(name)[0].is_worded or self.slots_in(one)[0].is_worded:
            return None
        self.implied.append(self.comparison(name, None, one))
        return self.trees(one)[0]

    def eigen_claims(self) -> None:
        which = "(?:so )?(?:one of )?(?:unit |nonzero |its |corresponding )?"
        value = "(?: (?:with|for|corresponding to|associated with) (?:eigenvalue )?(T))?"
        self.claim(rf"(T) is {which}eigenvector(?: of (T))?{value}", self.eigenvector)
        self.claim(rf"(T) is {which}eigenvalue(?: of (T))?", self.eigenvalue)

    def matrix(self, named: str | None) -> list[Node]:
        """The one that was named, or else the task's first square one."""
        squares = [one for one in self.task.symbols if len(one.shape) == 2 and len(set(one.shape)) == 1]
        return self.trees(named) or [Node(VERBATIM, (sym(one.name),)) for one in squares[:1]]

    def eigenvector(self, one: str, of: str | None, value: str | None) -> Node | None:
        if of and not value and not self.trees(of)[0].text[:1].isupper():  # "the eigenvector of λ"
            of, value = None, of
        if not self.matrix(of) or not self.fits("vector", one):
            return None
        if not value:  # the inequality has no meaning unless y is a vector
            return filled("(x y) y^T = y (x y)^T and y^T x y >= y^T x y", *self.matrix(of), *self.trees(one))
        image, multiple = (
            Node("mul", (*factor, *self.trees(one))) for factor in (self.matrix(of), self.trees(value))
        )
        return relation(image, "=", multiple)

    def eigenvalue(self, one: str, of: str | None) -> Node | None:
        return filled("det(x - y I) = 0", *self.matrix(of), *self.trees(one)) if self.matrix(of) else None

    def superlatives(self) -> None:
        """ "The largest λ" is an expression, and to take an eigenvalue is to take its eigenvector."""
        linking = (
            r"(?:with|of|for|whose|(?:that |which )?(?:has|correspond\w*|associated|belong\w*)(?: to| with)?)"
        )
        self.reword(
            rf"eigenvector(?: of T| T)? {linking}(?: eigenvalue)?(?: is)?(?= T| largest T)",
            "eigenvector take",
        )
        self.replace(r"(?:largest|maximum|maximise)(?: possible)?(?: value)?(?: of)? (T)", self.largest)
        self.replace(r"(T) (?:is )?largest(?= ,|$| when| at| for| if)", self.largest)
        self.reword("(?:largest|maximum) (?:possible )?(?=variance|value)", "")

    def largest(self, one: str) -> Node | None:
        return None if self.slots_in(one)[0].is_worded else Node("best", (*self.trees(one),), "max")

    def formula(self, formula: str, *groups: str | None) -> Node:
        return filled(formula, *(tree for group in groups for tree in self.trees(group)))

    def gradient(self, of: str | None = None, variable: str | None = None) -> Node:
        return Node("diff", (*(self.trees(of) or [SUBJECT]), *self.trees(variable)))

    def entry(self, place: str | None, other_place: str | None, of: str) -> Node | None:
        (pair,) = self.trees(place or other_place)
        return Node("index", (*self.trees(of), *pair.args)) if pair.op == "list" else None

    def comparison(self, left: str, words: str | None, right: str) -> Node:
        return relation(self.trees(left)[0], _COMPARISONS[words or ""], self.trees(right)[0])
