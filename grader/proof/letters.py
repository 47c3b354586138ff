"""Puts a student's formulas into the task's own symbols.

A letter that the task does not declare is either defined by the student, or stands for a symbol of
the task that the student never writes. Either way it is replaced, so checking sees only declared symbols.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product

from grader.maths.symbols import Symbol
from grader.maths.tree import Node, names, neg, num, substitute, sym, walk
from grader.proof.algebra.premises import Premises, definition
from grader.proof.task import VERBATIM, UnclearError, differentiated, replaced

Reading = dict[Node, Node]
"""What each letter stands for. `members(a)` is the key for the a of `a_i`."""

MAX_NODES = 3_000  # in a formula, once the student's definitions are written out
_MAX_READINGS = 400
_INDICES = ("i", "j", "k")


def members(name: str) -> Node:
    return Node("members", (), name)


def _letters(tree: Node, indices: frozenset[str]) -> Iterator[Node]:
    """Each name in it, as itself or as `members`. What only counts is left out."""
    match tree:
        case Node("sym", _, name) if name not in indices:
            yield tree
        case Node("index", (Node("sym", _, name), *_)):
            yield members(name)
        case Node("index", (base, *_)):
            yield from _letters(base, indices)
        case Node("over", (body, index, *_)):
            yield from _letters(body, indices | {index.text})
        case _ if tree.op != VERBATIM:
            for arg in tree.args:
                yield from _letters(arg, indices)


class Letters:
    def __init__(self, setting: Premises, written: Sequence[Node], parameters: dict[str, str]) -> None:
        """`written` is every formula in the proof, and `parameters` the variable of each function it defines."""
        self.setting, self.written, task = setting, written, setting.task
        self.variables = differentiated([*task.assume, task.goal])
        self.parameters = {name: sym(parameter) for name, parameter in parameters.items()}
        self.names: Reading = {name: tree for name, tree in task.names if isinstance(name, Node)}
        self.defined: Reading = {}
        self.guessed: Reading = {}
        subscripts = [
            part.args[1:] for tree in written for part in walk(tree) if part.op in ("index", "over")
        ]
        self.indices = frozenset(_INDICES) & {
            name for row in subscripts for one in row for name in names(one)
        }
        functions = [one.name for one in task.symbols if one.function]
        self.parameters |= {name: one for name in functions for one in self.variables[:1]}
        in_task = {letter for tree in (*task.assume, task.goal) for letter in _letters(tree, frozenset())}
        self.declared = {sym(name) for name in (*setting.size_names, "I")} | {members("I")}
        self.offered: list[Node] = []  # what a student's letter may stand for, in the task's order
        for symbol in task.symbols:
            forms = [sym(symbol.name)] if not symbol.family or sym(symbol.name) in in_task else []
            forms += [members(symbol.name)] if symbol.shape or symbol.family else []
            self.declared.update(forms)
            self.offered += forms
        self.used = {letter for tree in written for letter in _letters(tree, self.indices)}
        self.subscripts: dict[str, set[Node]] = defaultdict(set)
        for part in (part for tree in written for part in walk(tree)):
            self._notice(part)

    def _notice(self, part: Node) -> None:
        """A sum runs to the task's size, whatever the student calls that."""
        match part:
            case Node("index", (Node("sym", _, name), *indices)):
                self.subscripts[name].update(indices)
            case Node("over", (_, _, _, Node("sym") as last)) if last not in self.declared:
                if len(self.setting.size_names) == 1:
                    self.names[last] = sym(self.setting.size_names[0])

    def with_entries(self, tree: Node) -> Node:
        """`a_ij` is an entry of A."""
        match tree:
            case Node("index", (Node("sym", _, name), row, column)) if members(name) not in self.defined:
                own, capital = (self.setting.symbols.get(one, Symbol(one)) for one in (name, name.upper()))
                if len(capital.shape) == 2 and len(own.shape) + bool(own.family) < 2:
                    return Node("index", (sym(capital.name), row, column))
        return tree._replace(args=tuple(map(self.with_entries, tree.args)))

    def unknown(self, tree: Node) -> list[Node]:
        known = self.declared | self.names.keys() | self.guessed.keys() | self.defined.keys()
        named = replaced(
            tree, {name: num(0) for name in (*self.names, *self.guessed, *self.defined) if name.args}
        )
        return [one for one in dict.fromkeys(_letters(named, self.indices)) if one not in known]

    def define(self, name: Node, body: Node) -> None:
        """`name` is a letter, `a_i` or `a_1`. The body is in the task's symbols already."""
        head, value = definition(name, body) or ("", body)
        self.defined |= {sym(head): value, members(head): value} if head else {name: value}

    def forget(self, letter: Node) -> None:
        del self.guessed[letter]

    def readings(self, tree: Node) -> Iterator[Reading]:
        """The ways to take the unknown letters for symbols of the task, the plainest first."""
        taken = {part.text for meaning in self.guessed.values() for part in walk(meaning)}
        # Whoever writes w does not have another letter for its entries.
        taken |= {
            one.text
            for one in self.used
            if one in self.declared and not self.setting.symbols.get(one.text, Symbol("")).family
        }
        absent = [one for one in self.offered if one not in self.used and one.text not in taken]
        options = {
            letter: [sym(one.text) for one in absent if one.op == letter.op] for letter in self.unknown(tree)
        }
        bare = [one for one in absent if one.op == "sym"]
        for part in (
            dict.fromkeys(walk(tree)) if self.setting.task.routes else ()
        ):  # a textbook may call the one vector u_1
            if (
                part.op == "index"
                and self.subscripts[part.args[0].text] == {num(1)}
                and part not in self.guessed
            ):
                options[part] = [part, *bare]
                if members(part.args[0].text) in options:
                    options[members(part.args[0].text)].append(part.args[0])
        for name in self.setting.task.scalable:
            if sym(name) in _letters(tree, self.indices) and sym(name) not in self.guessed:
                options[sym(name)] = [sym(name)]
        for meanings in islice(product(*options.values()), _MAX_READINGS):
            reading = dict(zip(options, meanings, strict=True))
            if len({(letter.op == "members", meaning) for letter, meaning in reading.items()}) == len(
                reading
            ):
                yield reading

    def scalings(self, reading: Reading) -> Iterator[Reading]:
        """The reading, then the same with another sign or factor for a symbol that may have one."""
        yield reading
        for letter, meaning in reading.items():
            if meaning.text in self.setting.task.scalable:
                doubled, halved = Node("mul", (num(2), meaning)), Node("div", (meaning, num(2)))
                for scaled in (neg(meaning), halved, doubled, neg(halved), neg(doubled)):
                    yield reading | {letter: scaled}

    def adopt(self, reading: Reading) -> None:
        for letter, meaning in reading.items():
            if meaning not in (letter, sym(letter.text)):
                self.guessed[letter] = meaning
                if (
                    letter.op != "index"
                    and not self.setting.symbols.get(meaning.text, Symbol("", family=1)).family
                ):
                    for form in {
                        sym(letter.text),
                        members(letter.text),
                    } - self.declared:  # y and y_i go together
                        self.guessed.setdefault(form, meaning)

    def resolved(self, tree: Node, reading: Reading | None = None) -> Node:
        """Raises UnclearError if the result is too long."""
        result = self._resolved(tree, self.names | self.guessed | self.defined | (reading or {}))
        if len(list(islice(walk(result), MAX_NODES + 1))) > MAX_NODES:
            raise UnclearError("It is too long to check")
        return result

    def _resolved(self, tree: Node, table: Reading) -> Node:
        if tree in table:
            return table[tree]
        if tree.op == VERBATIM:
            return tree.args[0]
        if tree.op == "over":
            table = {name: meaning for name, meaning in table.items() if name != tree.args[1]}
        args = [self._resolved(arg, table) for arg in tree.args]
        match tree:
            case Node("index", (Node("sym", _, name) as head, *_)):
                args[0] = table.get(members(name), head if members(name) in self.declared else args[0])
                while (
                    len(args) > 1 and args[0].op == "over" and args[0].text == "rows"
                ):  # a_j, where a_i was defined
                    args[:2] = [substitute(args[0].args[0], {args[0].args[1].text: args[1]})]
                if len(args) == 1:
                    return args[0]
            case Node("diff", (body,)):
                variables = (
                    [self._resolved(self.parameters[body.text], table)]
                    if body.text in self.parameters
                    else []
                )
                args += [*variables, *self.variables][:1]
            case Node("call", (_, *others), name) if name in self.parameters and all(
                one.op == "sym" for one in others
            ):
                if function := table.get(sym(name)) or self.setting.definitions.get(name):
                    return replaced(function, {self._resolved(self.parameters[name], table): args[0]})
        tree = tree._replace(args=tuple(args))
        return self.names.get(tree, tree) if tree.op == "call" else tree
