"""What a formula means at one point of a proof: what "this" points at, and what the student's letters stand for."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, product

from grader.maths.exceptions import MathsError
from grader.maths.symbols import Symbol, greek_name
from grader.maths.tree import Node, sym, walk
from grader.proof.algebra.knowledge import Knowledge, Known
from grader.proof.algebra.premises import parts
from grader.proof.document.formula_reader import LEFT, PREVIOUS, RIGHT, is_statement
from grader.proof.letters import Letters, Reading
from grader.proof.milestones import Matcher
from grader.proof.task import FUNCTION, VERBATIM, UnclearError, is_equation, relation, replaced

_MAX_KINDS = 16  # of scalar, vector or matrix, tried for the letters of a general rule
_MAX_RIVALS = 5  # readings that are compared, and formulas that they are compared on
_VECTOR_LETTERS = ("u", "v", "w", "x", "y", "z")


class Meanings:
    """Its methods raise UnclearError where a formula has a name or a pointer that stands for nothing."""

    def __init__(self, knowledge: Knowledge, letters: Letters, matcher: Matcher) -> None:
        self.knowledge, self.letters, self.matcher = knowledge, letters, matcher
        self.task = knowledge.setting.task
        self.pointers: dict[Node, Node] = {}
        if self.task.goal.op == "rel":
            self.pointers = {LEFT: self.task.goal.args[0], RIGHT: self.task.goal.args[-1]}
        functions = [part.args[0] for one in self.task.assume for part in walk(one) if part.op == "diff"]
        functions += [part.args[0] for part in walk(self.task.goal) if part.op == "diff"]
        if functions and not self.task.routes:
            self.pointers[FUNCTION] = functions[0]
        self.sentence: list[Node] = []  # the formulas of the one that is being checked
        self.arbitrary: set[Node] = set()
        self.is_scale_open = bool(self.task.scalable)

    def likeliest(self, options: Sequence[Node]) -> Node:
        """Of the formulas that some words may mean: the first that seems true, or else that has a meaning."""
        meaningful = []
        for option in options if len(options) > 1 else ():
            with suppress(MathsError):
                tree = self._resolved(self.pointed(option))
                if not is_statement(tree):
                    self.knowledge.value(tree)
                    return option
                self.knowledge.clauses(tree)
                if self.knowledge.seems_true(tree):
                    return option
                meaningful.append(option)
        return (meaningful or options)[0]

    def pointed(self, tree: Node) -> Node:
        """With pointers replaced. A function that is differentiated but never defined is the last one written."""
        table = {name: Node(VERBATIM, (meaning,)) for name, meaning in self.pointers.items()}
        for part in walk(tree):
            if (
                part.op == "diff"
                and FUNCTION in table
                and self.letters.unknown(part.args[0]) == [part.args[0]]
            ):
                table.setdefault(part.args[0], table[FUNCTION])
        tree = replaced(self.letters.with_entries(tree), table)
        if any(part in (PREVIOUS, FUNCTION, LEFT, RIGHT) for part in walk(tree)):
            raise UnclearError("I can't tell which formula this goes on from")
        return tree

    def of(self, tree: Node) -> Node:
        """A pointed tree in the task's own symbols."""
        if self.letters.unknown(tree) or (self.is_scale_open and not is_statement(tree)):
            self._guess(tree)
        for letter in self.letters.unknown(tree):  # "…, where D = …"
            bodies = (one.args[1] for one in self.sentence if one.op == "rel" and one.args[0] == letter)
            body = next((one for one in bodies if not self.letters.unknown(one)), None)
            if body:
                self.letters.define(letter, self._resolved(body))
        unknown = self.letters.unknown(tree)
        if len(unknown) == 1 and unknown[0].text.islower() and not self.task.routes:
            # What is shown of a letter that nothing ties down holds for every value of it.
            self.introduce(unknown[0])
        if unknown := self.letters.unknown(tree):
            raise UnclearError(f"I don't know what {greek_name(unknown[0].text)} stands for")
        return self._resolved(tree)

    def _resolved(self, tree: Node, reading: Reading | None = None) -> Node:
        """The task may name a maximum, and that is recognised however its body is written."""
        tree = self.letters.resolved(tree, reading)
        maxima = {
            part: meaning
            for part in walk(tree)
            for name, meaning in self.letters.names.items()
            if part.op == name.op == "best"
            and part.text == name.text
            and self.matcher.ratio(part.args[0], name.args[0]) == 1
        }
        return replaced(tree, maxima) if maxima else tree

    def _guess(self, tree: Node) -> None:
        """Takes a reading that is true or writes out a milestone or, failing that, one that has a meaning.

        Of several, it takes the one that suits most of the proof's other formulas.
        """
        apt: list[Reading] = []
        meaningful: list[Reading] = []
        for plain in self.letters.readings(tree):
            with suppress(MathsError):
                readings = [plain] if is_statement(tree) else self.letters.scalings(plain)
                apt += islice((one for one in readings if self._is_apt(self._resolved(tree, one))), 1)
                meaningful.append(plain)
            if len(apt) == _MAX_RIVALS:
                break
        self.is_scale_open = self.is_scale_open and (is_statement(tree) or not apt)
        # A reading that merely has a meaning needs more than this one formula in its favour.
        rivals = apt or [one for one in meaningful[:_MAX_RIVALS] if self._support(one) > 1]
        if rivals:
            self.letters.adopt(max(rivals, key=self._support) if len(rivals) > 1 else rivals[0])

    def _support(self, reading: Reading) -> int:
        count = 0
        others = [
            tree for tree in self.letters.written if set() < set(self.letters.unknown(tree)) <= reading.keys()
        ]
        for tree in others[:_MAX_RIVALS]:
            with suppress(MathsError):
                count += 2 if self._is_apt(self._resolved(tree, reading)) else 1
        return count

    def _is_apt(self, tree: Node) -> bool:
        if is_statement(tree):
            self.knowledge.clauses(tree)
            return self.knowledge.seems_true(tree)
        self.knowledge.value(tree)
        wanted = [*self.matcher.wanted, *(meaning for _, meaning in self.task.names)]
        return any(self.matcher.ratio(tree, one) for one in wanted if one.args and not is_statement(one))

    def definition(self, tree: Node) -> tuple[Node, Node] | None:
        """If the equation starts by defining a name, records that and gives the name and its value."""
        if tree.op != "rel" or tree.text.split()[0] != "=":
            return None
        name, body = tree.args[:2]
        if len(tree.args) == 2 and not self._is_new(name):
            name, body = body, name
        if not self._is_new(name) or set(self.letters.unknown(name)) & set(self.letters.unknown(body)):
            return None
        # In `v = ∑ c_i u_i`, the new name is better taken for a vector that the task already has.
        link = relation(name, "=", body)
        for reading in self.letters.readings(link) if self.task.routes else ():
            with suppress(MathsError):
                read = self._resolved(link, reading)
                is_scalar = name.op == "sym" and self.knowledge.value(read.args[0]).is_scalar
                if not is_scalar and self.knowledge.seems_true(read):
                    return None
        parameter = self.letters.parameters.get(name.text)
        if (
            parameter
            and self.letters.unknown(parameter)
            and set(self.letters.variables[:1]) & self.letters.used
        ):
            # R(x) = …, in a proof that goes on to R(w)
            self.letters.parameters[name.text] = self.letters.variables[0]
            body = replaced(body, {parameter: self.letters.variables[0]})
        body = self.of(body)
        self.knowledge.value(body)
        self.letters.define(name, body)
        return name, body

    def introduce(self, letter: Node) -> None:
        """ "For every t" makes a new letter a symbol of which nothing is known."""
        if letter.op == "sym":
            kinds = self._kinds(letter.text)
            self.knowledge.symbols.update({one.name: one for one in kinds})
            self.letters.adopt(max(({letter: sym(one.name)} for one in kinds), key=self._support))
            self.arbitrary.add(letter)

    def specialise(self, tree: Node) -> list[Known]:
        """ "Take t = …" for such a letter: gives each earlier line for that t, which is then free to be defined."""
        if not is_equation(tree) or tree.args[0] not in self.arbitrary or self.letters.unknown(tree.args[1]):
            return []
        letter = tree.args[0]
        table = {self.letters.guessed[letter]: self.of(tree.args[1])}
        general = [one for one in self.knowledge.known if table.keys() & set(walk(one.statement))]
        self.arbitrary.remove(letter)
        self.letters.forget(letter)
        return [self.knowledge.learn(replaced(one.statement, table), one.line, [one]) for one in general]

    def _is_new(self, tree: Node) -> bool:
        head = tree.args[0] if tree.op == "index" else tree
        return head.op == "sym" and any(one.text == head.text for one in self.letters.unknown(tree))

    def is_general_rule(self, tree: Node) -> bool:
        """Whether it is an identity in letters of its own, such as tr(XY) = tr(YX)."""
        unknown = self.letters.unknown(tree)
        if not unknown or any(one.op != "sym" for one in unknown):
            return False
        for symbols in islice(product(*(self._kinds(one.text) for one in unknown)), _MAX_KINDS):
            self.knowledge.symbols.update({one.name: one for one in symbols})
            with suppress(MathsError):  # the first kinds in which it has a meaning decide
                read = self._resolved(
                    tree, dict(zip(unknown, (sym(one.name) for one in symbols), strict=True))
                )
                proofs = (
                    self.knowledge.follows(one, [], is_thorough=not is_equation(one)) for one in parts(read)
                )
                return None not in proofs
        return False

    def _kinds(self, letter: str) -> list[Symbol]:
        """What a letter may be in a general rule, the likeliest first."""
        size = next((one.shape[0] for one in self.task.symbols if one.shape), None)
        if letter[0].isupper() and any(one.domain == "random" for one in self.task.symbols):
            return [Symbol(f"{letter} as any variable", domain="random")]
        scalar = Symbol(f"{letter} as any number")
        if size is None:
            return [scalar]
        if letter[0].isupper():
            return [Symbol(f"{letter} as any matrix", (size, size))]
        sizes = dict.fromkeys(size for one in self.task.symbols for size in reversed(one.shape))
        vectors = [Symbol(f"{letter} as any vector of {size}", (size,)) for size in sizes]
        return [*vectors, scalar] if letter in _VECTOR_LETTERS else [scalar, *vectors]
