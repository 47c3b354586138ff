"""The key as a tree, with all that an answer is compared under."""

from typing import NamedTuple

from grader.maths.compare.equivalence import Comparison, compare, sort_of
from grader.maths.symbols import Symbol, size_names
from grader.maths.tree import Node


class Expected(NamedTuple):
    tree: Node
    text: str
    """The key as its author typed it."""
    symbols: list[Symbol]
    assume: list[Node]
    domain: str
    up_to: str
    variable: str
    prompt: str

    @property
    def names(self) -> set[str]:
        """Every name that an answer may use, but for the constants."""
        return {symbol.name for symbol in self.symbols} | size_names(self.symbols)

    @property
    def sort(self) -> str:
        return sort_of(self.tree)

    def compare(self, given: Node) -> Comparison:
        return self.compare_trees(self.tree, given)

    def compare_trees(self, wanted: Node, given: Node) -> Comparison:
        """Compares with something other than the key, under the same symbols and assumptions."""
        return compare(wanted, given, self.symbols, self.domain, self.assume, self.up_to)
