"""The symbols of a key that declares none, or not all."""

import re
from collections.abc import Sequence

from grader.maths.exceptions import MeaningError, UnknownWordError
from grader.maths.parse.reader import read
from grader.maths.symbols import GREEK, Symbol, Vocabulary, greek_name
from grader.maths.tree import CONSTANTS, Node, counts, names, walk

_OF_MATRICES = ("transpose", "det", "trace", "inv", "norm")
_OF_INTEGERS = ("gcd", "lcm")
_MAX_WORDS = 30


def read_key(text: str, declared: Sequence[Symbol], others: Sequence[str] = ()) -> tuple[Node, list[Symbol]]:
    """The key, and the declared symbols with one more for each other name in it or in `others`."""
    symbols = [*declared, *_identity(declared)]
    for one in (text, *others):
        tree = _read_with_words(one, symbols)
        known = {symbol.name for symbol in symbols}
        known |= {
            size for symbol in symbols for size in (*symbol.shape, symbol.family) if isinstance(size, str)
        }
        if any(map(_is_matrix_operation, walk(tree))) and not declared:
            symbols += _matrix_symbols(tree, names(tree) - known - CONSTANTS)
        else:
            symbols += _scalar_symbols(tree, names(tree) - known - CONSTANTS)
    symbols += _identity(symbols)
    return read(text, symbols), symbols


def _identity(symbols: Sequence[Symbol]) -> list[Symbol]:
    """I, where it is not taken and the square matrices are all of one size."""
    squares = {symbol.shape for symbol in symbols if len(symbol.shape) == 2 and len(set(symbol.shape)) == 1}
    is_free = len(squares) == 1 and "I" not in Vocabulary(symbols)
    return [Symbol("I", squares.pop(), domain="identity")] if is_free else []


def _read_with_words(text: str, symbols: list[Symbol]) -> Node:
    """In a key, a word that spells nothing else is a name: `rate*time`. Adds each to `symbols`."""
    for _ in range(_MAX_WORDS):
        try:
            return read(text, symbols)
        except UnknownWordError as error:
            symbols.append(Symbol(re.split(r"[\d_]", error.word)[0]))
    return read(text, symbols)


def _is_matrix_operation(node: Node) -> bool:
    is_explicit = any(part.op == "list" for part in walk(node))
    return node.op == "call" and node.text in _OF_MATRICES and not is_explicit


def _scalar_symbols(tree: Node, undeclared: set[str]) -> list[Symbol]:
    """Scalars, but for what a sum runs over, and whole numbers wherever nothing else would do."""
    whole = counts(tree)
    vectors: dict[str, tuple[str, ...]] = {}
    for part in walk(tree):
        if part.op == "call" and part.text in _OF_INTEGERS:
            whole |= names(part)
        if part.op == "over":
            size = part.args[-1].text if len(part.args) == 4 and part.args[-1].op == "sym" else "n"
            indexed = (one for one in walk(part.args[0]) if one.op == "index")
            vectors |= {one.args[0].text: (size,) * len(one.args[1:]) for one in indexed}
    means = {name for name in undeclared if name.endswith("bar") and name.removesuffix("bar") in vectors}
    sizes = {size for shape in vectors.values() for size in shape}
    return [
        Symbol(name, vectors.get(name, ()), domain="natural" if name in whole else "")
        for name in sorted(undeclared - means - sizes)
    ]


def _matrix_symbols(tree: Node, undeclared: set[str]) -> list[Symbol]:
    """By convention: capitals are square matrices, and a small letter is a vector if it is transposed."""
    vectors = {
        part.args[0].text for part in walk(tree) if _is_matrix_operation(part) and part.args[0].op == "sym"
    }
    symbols = []
    for name in sorted(undeclared):
        if name[0].isupper():
            symbols.append(Symbol(name, ("n", "n"), domain="identity" if name == "I" else ""))
        elif name in vectors or name.partition("_")[0] in GREEK:
            symbols.append(Symbol(name, ("n",) * (name in vectors)))
        else:
            raise MeaningError(
                f"It works with matrices, and {greek_name(name)} could be a vector or a scalar: "
                "declare the shapes under `symbols`, or declare T if ^T is a power"
            )
    return symbols
