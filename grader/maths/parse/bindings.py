"""Reads an author's formula in which a name stands for something that a student typed.

If that is a function of one variable, `f'` is its derivative and `f(2)` its value. Raises MathsError.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.maths.parse.reader import read
from grader.maths.symbols import Symbol, Vocabulary, ascii_name
from grader.maths.tree import Node, call, num, substitute, sym

ANSWER = "answer"  # the name by which a condition knows what was typed
_PRIMES_AND_ARGUMENT = r"(?P<primes>['′]*)(?:\((?P<argument>(?:[^()]|\([^()]*\))*)\))?"


class Binding(NamedTuple):
    tree: Node
    shape: tuple[int, int] = (1, 1)
    variable: str = ""

    def symbol(self, name: str) -> Symbol:
        height, width = self.shape
        if width > 1:
            return Symbol(name, (height, width))
        return Symbol(name, (height,) if height > 1 else ())


class BoundFormula(NamedTuple):
    tree: Node
    places: dict[str, Node]
    """The symbols that it adds, each with its value: `f'(2)` is a derivative in a symbol that is 2."""


def read_formula(text: str, bindings: Mapping[str, Binding], symbols: Sequence[Symbol] = ()) -> BoundFormula:
    reader = _BindingReader(bindings, symbols)
    return BoundFormula(reader.read(text), reader.places)


def read_condition(text: str, answer: Binding, symbols: Sequence[Symbol] = ()) -> BoundFormula:
    """A formula in `answer`, and in the identity `I` if that is square and the letter is free."""
    bindings = {ANSWER: answer}
    height, width = answer.shape
    if height == width and "I" not in Vocabulary(symbols):
        bindings["I"] = Binding(call("eye", num(height)), answer.shape)
    return read_formula(text, bindings, symbols)


class _BindingReader:
    def __init__(self, bindings: Mapping[str, Binding], symbols: Sequence[Symbol]) -> None:
        self.bindings = dict(bindings)
        self.symbols = [symbol for symbol in symbols if symbol.name not in bindings]
        self.functions = {name: one for name, one in bindings.items() if one.variable}
        self.places: dict[str, Node] = {}

    def read(self, text: str) -> Node:
        if self.functions:
            names = "|".join(map(re.escape, self.functions))
            use = rf"(?<![^\W\d])(?P<name>{names})(?!\w){_PRIMES_AND_ARGUMENT}"
            text = re.sub(use, self._named_use, text)
        declared = [one.symbol(name) for name, one in self.bindings.items()]
        tree = read(text, [*self.symbols, *declared])
        return substitute(tree, {ascii_name(name): one.tree for name, one in self.bindings.items()})

    def _named_use(self, use: re.Match[str]) -> str:
        """Binds a new name to a derivative or a value of a function, and gives that name."""
        function = self.functions[use["name"]]
        tree, variable = function.tree, function.variable
        argument = self.read(use["argument"]) if use["argument"] else None
        if argument and use["primes"]:
            variable = f"Place_{len(self.places)}"
            self.places[variable] = argument
            tree = substitute(tree, {function.variable: sym(variable)})
        elif argument:
            tree = substitute(tree, {variable: argument})
        for _ in use["primes"]:
            tree = Node("diff", (tree, sym(variable)))
        name = f"Use_{len(self.bindings)}"
        self.bindings[name] = Binding(tree, function.shape)
        return f" {name} "
