"""The key as a tree, with all that an answer is compared under."""

from typing import NamedTuple

from grader.kinds.expression import joining
from grader.kinds.expression.whole_letters import periodic_answer
from grader.maths.compare.antiderivatives import names_in_logarithms, terms_with
from grader.maths.compare.equivalence import Comparison, compare, sort_of
from grader.maths.compare.setting import Setting
from grader.maths.parse.solution_sets import Intervals, read_solution_set
from grader.maths.symbols import Symbol, size_names
from grader.maths.tree import CONSTANTS, Node, names
from grader.maths.values.matrices import Value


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
    intervals: Intervals
    """How readily brackets in an answer are taken for an interval."""

    @property
    def names(self) -> set[str]:
        """Every name that an answer may use, but for the constants."""
        return {symbol.name for symbol in self.symbols} | size_names(self.symbols)

    @property
    def sort(self) -> str:
        return sort_of(self.tree)

    def setting(self, *trees: Node) -> Setting:
        return Setting(trees, self.symbols, self.domain, self.assume)

    def some_value(self, tree: Node) -> Value | None:
        return self.setting(tree).some_value(tree)

    def read(self, text: str, *, tight_products: bool = False) -> Node:
        """Reads as an answer to this key is read. Raises ReadError."""
        symbols = self.symbols
        if self.up_to == "constant":
            symbols = [*symbols, Symbol("const", aliases=("constant",))]
        tree = read_solution_set(text, symbols, intervals=self.intervals, tight_products=tight_products)
        if self.sort in ("statement", "interval") or self.tree == Node("set"):
            tree = joining.as_answer_to(self.tree, tree)
        return periodic_answer(tree, self.tree, self.names)

    def compare(self, given: Node, *, names_slips: bool = False) -> Comparison:
        return self.compare_trees(self.tree, given, names_slips=names_slips)

    def compare_trees(self, wanted: Node, given: Node, *, names_slips: bool = False) -> Comparison:
        """Compares with something other than the key, under the same symbols and assumptions."""
        symbols = self.symbols
        if self.up_to == "constant":  # the C of ln(C x) is taken to be positive
            in_logarithms = names_in_logarithms(given) - names(terms_with(self.variable, wanted))
            positive = sorted(in_logarithms - CONSTANTS - {self.variable})
            symbols = [symbol for symbol in symbols if symbol.name not in positive]
            symbols += [Symbol(name, domain="positive") for name in positive]
        return compare(
            wanted,
            given,
            symbols,
            self.domain,
            self.assume,
            self.up_to,
            self.variable,
            names_slips=names_slips,
        )
