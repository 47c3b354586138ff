"""Works out the meanings that english/grammar.txt gives to its rules."""

from collections.abc import Sequence
from functools import cache
from itertools import islice, takewhile

from grader.maths.parse.reader import read
from grader.maths.symbols import Symbol, size_names
from grader.maths.tree import Node, branches, call, names, num, substitute, sym, walk
from grader.proof.document import referents
from grader.proof.document.formula_reader import PREVIOUS, all_of, is_statement
from grader.proof.document.grammar import Sense
from grader.proof.document.items import Item, Role
from grader.proof.document.referents import SECOND, SUBJECT, one_of
from grader.proof.document.words import Word
from grader.proof.task import FUNCTION, VERBATIM, ProofTask, differentiated, relation

_LETTERS = (
    "x",
    "y",
    "z",
    "s",
    "t",
    "Any",
    "Matrix",
    "Maximiser",
    "Maximum",
    "Variable",
    "Size",
    "Vector",
    "Best",
    "Next",
    "Term",
)
_OPERATORS = ("Axes", "Rows", "Columns", "E", "Var", "Cov")
_LOOK_BACK = 5  # formulas, for what words point at
INDICES = frozenset("ijkl")


@cache
def _template(formula: str) -> Node:
    letters = [Symbol(name, (1, 1)) for name in (*_LETTERS, FUNCTION.text)]
    return read(formula, letters + [Symbol(name, operator=True) for name in _OPERATORS])


def fixed_letters(task: ProofTask) -> dict[str, Node]:
    """What the capitalised names in a meaning stand for. A rule that needs a missing one does not apply."""
    named = dict(task.names)
    found: dict[str, Sequence[Node | None]] = {
        "Matrix": [sym(one.name) for one in task.symbols if len(one.shape) == 2 and len(set(one.shape)) == 1],
        "Maximiser": [named.get("maximiser")],
        "Maximum": [named.get("maximum")],
        "Variable": differentiated([*task.assume, task.goal]),
        "Size": [sym(name) for name in sorted(size_names(task.symbols))],
    }
    letters = {name: Node(VERBATIM, (trees[0],)) for name, trees in found.items() if trees and trees[0]}
    sizes = dict.fromkeys(size for one in task.symbols for size in one.shape)
    letters["Vector"] = one_of([Node(VERBATIM, (sym(f"any vector {size}"),)) for size in sizes])
    letters["Best"] = one_of(
        [Node(VERBATIM, one.args[1:]) for one in task.choices if len(branches(one)) == 1]
    )
    return letters | {"s": SUBJECT, "t": SECOND, FUNCTION.text: FUNCTION, "I": sym("I")}


class Builder:
    """For one sentence. Each method gives None where the words cannot mean that."""

    def __init__(
        self, task: ProofTask, row: Sequence[Word], before: Sequence[Word], after: Sequence[Word]
    ) -> None:
        """`before` and `after` are the tokens of the rest of the proof."""
        self.task, self.row, self.before, self.after = task, row, before, after
        self.letters = fixed_letters(task)

    def __call__(self, meaning: str | Node, sense: Sense, start: int, end: int) -> Sense | None:
        if isinstance(meaning, Node):
            return Sense((Node(VERBATIM, (meaning,)),))
        self.start, self.end = start, end
        self.line = self.row[max(min(end, len(self.row)) - 1, 0)].line
        actions = meaning.split("; ")
        formulas = [one for one in actions if not one.startswith("@")]
        result = self.filled(formulas, sense) if formulas else sense
        for name in (one[1:] for one in actions if one.startswith("@")):
            if result and name.upper() in Role.__members__:
                result = self.cast(Role[name.upper()], result)
            elif result:
                result = getattr(self, name)(result)
        return result

    def worded(self, tree: Node, role: Role = Role.CLAIM) -> Item:
        return Item(role, self.line, tree, is_worded=True)

    def filled(self, formulas: list[str], sense: Sense) -> Sense | None:
        """A statement is asserted, unless it still waits for its subject."""
        letters = self.letters | dict(zip("xyz", sense.trees, strict=False))
        letters["Any"] = Node(VERBATIM, (sym(f"any number {self.start}"),))
        letters["Next"] = referents.sides([*self.later(), self.task.goal][0])[0]
        if "Term" in "".join(formulas):
            sums = [part for one in (*self.last(), *self.later()) for part in walk(one) if part.op == "add"]
            letters["Term"] = one_of(
                [term.args[0] if term.op == "neg" else term for one in sums for term in one.args]
            )
        result = Sense((), sense.items)
        for template in map(_template, formulas):
            if not names(template) <= letters.keys() | INDICES:
                return None
            tree = substitute(template, letters)
            is_complete = is_statement(tree) and SUBJECT not in walk(tree)
            result = result.then(Sense((), (self.worded(tree),)) if is_complete else Sense((tree,)))
        return result

    def cast(self, role: Role, sense: Sense) -> Sense:
        """Gives the formulas a role."""
        match role:
            case Role.METHOD | Role.CLOSING:
                return Sense((), (*sense.items, Item(role, self.line)))
            case Role.CHOSEN:
                return Sense((), (*sense.items, *(self.worded(one, role) for one in sense.trees)))
            case Role.EVERY:
                wanted = [*sense.trees, *(one.tree for one in sense.items if one.is_worded)]
                return Sense((), tuple(Item(role, self.line, one) for one in wanted))
            case Role.REMARK:
                return Sense((), (*sense.items[:-1], sense.items[-1]._replace(role=role)))
        old = Role.MENTION if role is Role.RESULT else Role.CLAIM
        items = tuple(one._replace(role=role) if one.role is old else one for one in sense.items)
        if role in (Role.AIM, Role.EQUIVALENT) and not items:
            items = (Item(role, self.line),)  # its formula is still to come
        return Sense(sense.trees, items)

    def law(self, sense: Sense) -> Sense:
        """A later "it" speaks of the law's subject, which is no formula."""
        return Sense((), (*sense.items, self.worded(one_of([]), Role.METHOD)))

    def nothing(self, sense: Sense) -> Sense:
        return Sense((), sense.items)

    def silence(self, sense: Sense) -> Sense:
        return Sense()

    def entry(self, sense: Sense) -> Sense:
        place, whole = sense.trees
        indices = place.args if place.op == "list" else (place,)
        return Sense((Node("index", (whole, *indices)),), sense.items)

    def sized(self, sense: Sense) -> Sense:
        """`m × n` is read as a product, but its order matters."""
        counts = zip(("Rows", "Columns"), sense.trees[0].args, strict=True)
        return Sense((all_of(relation(call(name, SUBJECT), "=", count) for name, count in counts),))

    def about(self, sense: Sense) -> Sense:
        """Says the other trees of the first, which stays the thing that is spoken of."""
        subject, *predicates = sense.trees
        said = (self.worded(Node("about", (subject, one))) for one in predicates)
        return Sense((subject,), (*sense.items, *said))

    def described(self, sense: Sense) -> Sense:
        """The same where the subject comes last."""
        return self.about(Sense((sense.trees[-1], *sense.trees[:-1]), sense.items))

    def applied(self, sense: Sense) -> Sense:
        operator, argument = sense.trees
        return Sense((substitute(operator, {SUBJECT.text: argument}),), sense.items)

    def owned(self, sense: Sense) -> Sense:
        return self.applied(Sense(sense.trees[::-1], sense.items))

    def shared(self, sense: Sense) -> Sense:
        """An operator has the same value at the subject and at something else."""
        operator, other, *_ = *sense.trees, SECOND
        return Sense((relation(operator, "=", substitute(operator, {SUBJECT.text: other})),), sense.items)

    def seen(self, sense: Sense) -> Sense:
        """It is a piece of a formula near by."""
        pieces = [part for one in self.nearby() for part in walk(one) if part.args and not is_statement(part)]
        return Sense((), (self.worded(relation(sense.trees[0], "=", one_of(pieces)), Role.REMARK),))

    def together(self, sense: Sense) -> Sense:
        return Sense((referents.group(sense.trees),), sense.items)

    def either(self, sense: Sense) -> Sense:
        return Sense((one_of(sense.trees),), sense.items)

    def unasserted(self, sense: Sense) -> Sense:
        """A formula that starts with its sign is said of the words before it, and does not go on from the last line."""
        return Sense((substitute(sense.items[0].tree, {PREVIOUS.text: SUBJECT}),))

    def cases(self, sense: Sense) -> Sense:
        return Sense((Node("or", tuple(one.tree for one in sense.items)),))

    def guarded(self, sense: Sense) -> Sense:
        """`u_iᵀu_j = 0 for i ≠ j`."""
        claim, *_, guard = sense.items
        return Sense((Node("implies", (guard.tree, claim.tree)),))

    def equality(self, sense: Sense) -> Sense | None:
        """Says when the two sides of the goal are equal."""
        if self.task.goal.op != "rel":
            return None
        both = (sense.items[0].tree, Node(VERBATIM, (self.task.goal._replace(text="="),)))
        directions = [both, both[::-1]] if self.keys() & {"iff", "only", "need", "require"} else [both]
        return Sense((), (self.worded(all_of(Node("implies", one) for one in directions)),))

    def keys(self) -> frozenset[str]:
        return frozenset().union(*(token.keys for token in self.row[self.start : self.end]))

    def earlier(self) -> list[Node]:
        """The latest formulas, the nearest first."""
        return _formulas([*self.before, *self.row[: self.start]])[: -_LOOK_BACK - 1 : -1]

    def last(self) -> list[Node]:
        """The last statement, if there is one."""
        return list(filter(is_statement, self.earlier()))[:1]

    def later(self) -> list[Node]:
        """The next statement, if there is one."""
        trees = (token.tree for token in (*self.row[self.end :], *self.after) if token.tree)
        return list(islice(filter(is_statement, trees), 1))

    def nearby(self) -> list[Node]:
        return [*self.earlier(), self.task.goal, *self.later(), all_of([self.task.goal, *self.task.assume])]

    def pointer(self, sense: Sense) -> Sense | None:
        """A piece of a formula near by or, failing that, what the words mean in general."""
        # "The first term on the right" is the first, and "the matrix on the right" is the last.
        head = takewhile(lambda one: "PREPOSITION" not in one.keys, self.row[self.start : self.end])
        keys = frozenset().union(*(one.keys for one in head))
        if not keys & {"ORDINAL", "term", "factor"}:
            keys |= self.keys() & {"left", "right", "middle"}
        if self.row[self.end - 1].keys & {"bracket", "root"}:
            keys |= self.row[self.end - 1].keys & {"bracket"} or {"radicand"}
        found = [*referents.candidates(keys, self.nearby(), self.task), *sense.trees]
        return Sense((one_of(found),)) if found else None

    def typed(self, sense: Sense) -> Sense:
        """What is called a matrix must be one."""
        axes = next(count for count, noun in enumerate(("number", "vector", "matrix")) if noun in self.keys())
        return Sense((Node("call", (*sense.trees, num(axes)), "Having"),))

    def pronoun(self, sense: Sense) -> Sense:
        """`clauses` puts the subject of the clause before in its place, if there is one."""
        earlier = self.earlier()
        latest = earlier[:1] + list(filter(is_statement, earlier))[:2]
        found = [side for one in latest for side in referents.sides(one)]
        if self.keys() & {"they", "both", "two"}:
            ends = [referents.sides(one)[0] for one in filter(is_statement, earlier)]
            found = [referents.group(ends[:2]), *found, referents.group(found[:2])] if ends else found
        return Sense((one_of(found, "" if self.keys() & {"which", "this"} else "pronoun"),))

    def written(self, sense: Sense) -> Sense | None:
        """The last statement has such a thing in it."""
        return sense if referents.candidates(self.keys(), self.last(), self.task) else None

    def latest(self, sense: Sense) -> Sense | None:
        written = _formulas(self.row[: self.start])
        return Sense((referents.sides(written[-1])[-1],)) if written else None

    def absent(self, sense: Sense) -> Sense | None:
        """The letters are not in the equation that comes of it."""
        result = self.later() or self.last()
        return (
            None if any(one in walk(tree) for tree in result for one in sense.trees) else self.nothing(sense)
        )

    def counted(self, sense: Sense) -> Sense:
        """ "The first" and "the second" are the last two formulas."""
        ends = [referents.sides(one)[0] for one in filter(is_statement, self.earlier())]
        return Sense((one_of(ends[1:2] if "first" in self.keys() else ends[:1]),))

    def restated(self, sense: Sense) -> Sense | None:
        """ "This holds" says the last statement again."""
        said = tuple(map(self.worded, self.last()))
        return Sense((), sense.items + said) if said else None

    def name(self, sense: Sense) -> Sense | None:
        """What "the residual" is: any formula that the word has stood next to."""
        row = [one for one in (*self.before, *self.row[: self.start]) if "is" not in one.keys]
        word = self.row[self.end - 1].text
        beside = [row[max(at - 1, 0) : at + 2] for at, token in enumerate(row) if token.text == word]
        found = [referents.sides(one.tree)[-1] for tokens in beside for one in tokens if one.tree]
        # Failing that, it is a name for something that the proof or the task has defined.
        defined = [*_formulas(row), *self.task.assume]
        found = found or [one.args[0] for one in defined if one.op == "rel" and one.args[0].op == "sym"]
        return Sense((one_of(found),)) if found else None


def _formulas(row: Sequence[Word]) -> list[Node]:
    """A line that starts with its sign is given the first side of the chain that it goes on from."""
    found: list[Node] = []
    first = PREVIOUS
    for tree in (token.tree for token in row if token.tree):
        found.append(substitute(tree, {PREVIOUS.text: first}))
        if tree.op == "rel":
            first = found[-1].args[0]
    return found
