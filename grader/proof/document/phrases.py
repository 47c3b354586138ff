"""Turns phrases into formulas: "the trace of A" into an expression, and "A is symmetric" into a statement.

The sentence is a row of plain words in which T0 stands for an expression, S1 for a statement, and C2
for a statement that starts with its sign. Each phrase that is understood becomes one more of these.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from grader.maths.symbols import Symbol
from grader.maths.tree import Node, names, num, substitute, sym, walk
from grader.proof.document import narration, wording
from grader.proof.document.formulas import PREVIOUS, Notation, all_of, is_statement
from grader.proof.document.wording import compiled
from grader.proof.task import VERBATIM, Task, relation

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

PROPERTIES, _PAIR_PROPERTIES = dict(wording.pairs("properties")), dict(wording.pairs("pair properties"))
_EXPRESSIONS, _STATEMENTS = wording.pairs("expressions"), wording.pairs("statements")
_COMPARISONS = {
    "at most": "<=",
    "at least": ">=",
    "less than": "<",
    "greater than": ">",
    "not": "!=",
    "": "=",
}
_RANKS = {"scalar": 0, "number": 0, "vector": 1, "matrix": 2}
_SUBJECTS = r"T(?:(?: , T)* (?:, )?and T)?"
_ADJECTIVE = "|".join(PROPERTIES)
_ADJECTIVES = rf"(?:{_ADJECTIVE})(?:(?: and| ,)? (?:{_ADJECTIVE}))*"
_COMPARISON = "|".join(filter(None, _COMPARISONS))
# A claim must be a whole clause, or "twice x is y squared" would pass as "x is y".
_BETWEEN_CLAUSES = (
    r"|[,:()]|and|but|or|so|then|since|as|give|we|if|iff|when|for|at|where|with|using|here|method|[SC]\d+"
)
_BEFORE_A_CLAIM = f"{_BETWEEN_CLAUSES}|that|let|suppose|assume|aim"
_AFTER_A_CLAIM = f"{_BETWEEN_CLAUSES}|by|which|from|there"
_INDICES = {"i", "j", "k", "l"}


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
    def __init__(self, task: Task, line: int, earlier: list[Node]) -> None:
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
        """False if a word such as "vector" is used of a symbol that is declared as something else."""
        ranks = {
            len(one.shape)
            for one in self.task.symbols
            if sym(one.name) in self.trees(subjects) and not one.family
        }
        return all(ranks <= {_RANKS[noun]} for noun in nouns.split() if noun in _RANKS)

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
        for formula, pattern in _EXPRESSIONS:
            self.replace(pattern, partial(self.formula, formula))
        self.replace(r"(?:its )?gradient(?: of (T))?(?: wrt (T))?(?= is| C| : T| T| to zero)", self.gradient)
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
        is_general = names(self.trees(one)[0]) & _INDICES  # "the eigenvalues λ_i"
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
        if not self.matrix(of):
            return None
        if not value:
            return filled("(x y) y^T = y (x y)^T", *self.matrix(of), *self.trees(one))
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

    def make_statements(self) -> None:
        self.claim("(T) (?:is independent of|is same (?:for|in)(?: all)?) (T|term)", self.free_of)
        self.claim("(?:scalar |constant |factor )?(T) <MOVES> <OUT>", self.free_of)
        self.claim("(T) and (T) cancel", self.opposites)
        self.claim(
            "(?<!and )(T) (?:cancel|can is (?:cancell?ed|divided out)(?: on left| on right| from both side)?)",
            self.cancels,
        )
        for formula, pattern in _STATEMENTS:
            self.claim(pattern, partial(self.formula, formula))
        self.claim("(T) is (?:symmetric (?:and |, )?)?semidefinite(?: matrix)?", self.semidefinite)
        self.claim(
            "(T) (?:would )?give (T)",
            lambda one, other: (
                self.comparison(one, None, other) if self.trees(one) == self.trees(other) else None
            ),
        )
        self.claim(
            rf"({_SUBJECTS}) is ({'|'.join(_PAIR_PROPERTIES)})(?: (?:to|with|from) (T))?", self.pair_property
        )
        self.claim(rf"({_SUBJECTS}) is (?:both |all )?(?:({_ADJECTIVES}) )?(T) ({_ADJECTIVES})", self.sized)
        self.claim(rf"({_SUBJECTS}) is (?:both |all |so )?({_ADJECTIVES})", self.properties)
        self.claim(
            r"(T) commute(?: with (?:matrix|everything|T))?", lambda one: self.properties(one, "scalar")
        )
        self.claim(r"(?:set|setting|equate|equating)(?: (T))? (?:equal )?to (?:zero|(T))", self.set_to)
        self.claim(rf"(T) is (?:so |then )?(?:({_COMPARISON}) )?(T)", self.comparison)
        self.claim(
            "(T) : (T)",
            lambda name, one: self.comparison(name, None, one) if self.slots_in(name)[0].is_worded else None,
        )
        self.replace(rf"(S) (?:, (?=number|scalar))?({_ADJECTIVE})(?= ,| and|$)", self.qualified)
        self.claim(r"(?:row of (T) is|(T) has row) (T)", self.rows)
        self.claim(r"(?:column of (T) is|(T) has column) (T)(?: and (T))?", self.columns)
        self.claim(
            rf"({_SUBJECTS}) is (?:two )?column of (T)", lambda columns, one: self.columns(one, None, columns)
        )
        self.words = compiled("(T) is (?:: )?(S)").sub(self.is_given_by, self.words)
        self.replace(rf"(?<!all )({_ADJECTIVES}) (T)", self.described)
        self.replace(r"(S) or (S)", lambda one, other: Node("or", (*self.trees(one), *self.trees(other))))
        self.replace(r"(S) (?:, |\( )?(?:for all|for|when|whenever|if|with|\() (S)", self.guarded)
        if not self.task.choices:
            self.replace(r"equality (?:hold )?(iff|(?:only )?(?:when|if|for|at)) (S)", self.equality)
        self.reword(r"(?:(?:this|which|that|it) )?(?<!\d )is(?= (?:: )?S)", "give")
        self.reword(r"(?<=let )(S) is", r"\1")
        self.words = wording.rewritten(self.words, wording.pairs("naming"))
        for divisor in compiled(r"(?:divide|dividing|division)(?: [a-z]+){0,3} by (T)").findall(self.words):
            self.implied.append(filled("x != 0", *self.trees(divisor)))

    def pair_property(self, subjects: str, name: str, other: str | None) -> Node | None:
        pair = self.members(f"{subjects} {other}")
        matrices = {sym(one.name) for one in self.task.symbols if len(one.shape) == 2}
        # Only the question can say that two variables are independent, as no formula shows it.
        if len(pair) != 2 or (name == "independent" and name not in self.task.prompt):
            return None
        return (
            None
            if name == "orthogonal" and matrices.issuperset(pair)
            else filled(_PAIR_PROPERTIES[name], *pair)
        )

    def free_of(self, one: str, other: str | None = None) -> Node | None:
        """It is a constant scalar, which has neither the other letter nor any free subscript in it."""
        (tree,) = self.trees(one)
        if names(tree) & _INDICES.union(*map(names, self.trees(other))):
            return None
        return self.properties(one, "constant" if self.trees(other) else "constant scalar")

    def cancels(self, one: str) -> Node | None:
        return self.properties(one, "invertible" if self.has_only_matrices(one) else "nonzero")

    def opposites(self, one: str, other: str) -> Node:
        """Two terms differ in sign, and two factors are each other's inverse."""
        parts = [part for tree in self.trees(f"{one} {other}") for part in walk(tree)]
        is_product = any(
            part.text == "inv" or (part.op == "pow" and part.args[1].op == "neg") for part in parts
        )
        return self.formula("x y = I" if is_product else "x^T x = y^T y", one, other)

    def has_only_matrices(self, subjects: str) -> bool:
        letters = {name for tree in self.trees(subjects) for name in names(tree)}
        return {len(one.shape) for one in self.task.symbols if one.name in letters} == {2}

    def semidefinite(self, one: str) -> Node | None:
        """A claim about a vector that the task leaves free or, with none, something that the question says."""
        tied = {name for tree in self.task.assume for name in names(tree)}
        free = [
            sym(symbol.name)
            for symbol in self.task.symbols
            if len(symbol.shape) == 1 and symbol.name not in tied
        ]
        if free:
            return filled("y^T x y >= 0", *self.trees(one), Node(VERBATIM, (free[0],)))
        is_given = self.trees(one)[0].op in ("sym", VERBATIM) and re.search(
            "semi-?definite", self.task.prompt
        )
        return filled("x^T = x", *self.trees(one)) if is_given else None

    def properties(self, subjects: str, adjectives: str) -> Node | None:
        if not self.fits(adjectives, subjects):
            return None
        if self.has_only_matrices(subjects):
            adjectives = adjectives.replace("square", "square matrix")
        found = compiled(_ADJECTIVE).findall(adjectives)
        return all_of(filled(PROPERTIES[name], one) for one in self.members(subjects) for name in found)

    def described(self, adjectives: str, one: str) -> Node | None:
        properties = self.properties(one, adjectives)
        if not properties or set(adjectives.split()) <= narration.TOPICS | {"identity", "quantity"}:
            return None
        self.implied.append(properties)
        return self.trees(one)[0]

    def is_given_by(self, match: re.Match[str]) -> str:
        """ "The discriminant is D = …" asserts the formula, and that its first side is what was named."""
        (named,), (statement,) = self.trees(match[1]), self.slots_in(match[2])
        if statement.tree.op != "rel":
            return match[0]
        same = relation(named, "=", statement.tree.args[0])
        return f"give {match[2]} and {self.slot(same, statement.line, is_worded=True)}"

    def rows(self, matrix: str | None, other: str | None, row: str) -> Node:
        return relation(Node("index", (*self.trees(matrix or other), sym("i"))), "=", *self.trees(row))

    def columns(self, matrix: str | None, other: str | None, *columns: str | None) -> Node:
        (whole,), parts = self.trees(matrix or other), self.trees(" ".join(filter(None, columns)))
        if len(parts) == 1 and "i" in names(parts[0]):
            return filled("(x^T)_i = y", whole, parts[0])
        listed = parts[0] if parts[0].op == "over" else Node("list", tuple(parts))
        return relation(Node("index", (whole, sym("i"))) if "i" in names(listed) else whole, "=", listed)

    def qualified(self, statement: str, adjective: str) -> Node | None:
        """ "With U = … orthogonal"."""
        (tree,) = self.trees(statement)
        if tree.op != "rel" or adjective in narration.TOPICS - {"number", "scalar"}:
            return None
        return all_of([tree, filled(PROPERTIES[adjective], tree.args[0])])

    def sized(self, subjects: str, before: str | None, size: str, after: str) -> Node | None:
        """ "A is a symmetric n × n matrix". Its shape is that of a matrix of zeros."""
        (product,) = self.trees(size)
        if product.op != "mul" or len(product.args) != 2:
            return None
        zeros = num(0)
        for index, count in zip("ji", reversed(product.args), strict=True):
            zeros = Node("over", (zeros, sym(index), num(1), count), "rows")
        shapes = [relation(Node("mul", (num(0), one)), "=", zeros) for one in self.trees(subjects)]
        properties = self.properties(subjects, f"{before} {after}")
        return properties and all_of([*shapes, properties])

    def set_to(self, one: str | None, value: str | None) -> Node:
        return filled("x = y", *(self.trees(one) or [self.gradient()]), *(self.trees(value) or [num(0)]))

    def comparison(self, left: str, words: str | None, right: str) -> Node:
        return relation(self.trees(left)[0], _COMPARISONS[words or ""], self.trees(right)[0])

    def guarded(self, statement: str, guard: str) -> Node | None:
        """`u_iᵀu_j = 0 for i ≠ j`."""
        (condition,) = self.trees(guard)
        is_on_indices = names(condition) & _INDICES
        return Node("implies", (condition, *self.trees(statement))) if is_on_indices else None

    def equality(self, words: str, condition: str) -> Node | None:
        """When the two sides of the goal are equal."""
        if self.task.goal.op != "rel":
            return None
        both = (*self.trees(condition), self.task.goal._replace(text="="))
        directions = [both, both[::-1]] if words == "iff" or "only" in words else [both]
        return all_of(Node("implies", one) for one in directions)
