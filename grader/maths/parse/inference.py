"""The symbols of a key that declares none, or not all.

Raises ReadError for a key that cannot be read, and MeaningError where a shape cannot be told.
"""

import re
from collections.abc import Callable, Sequence

from grader.maths.exceptions import MeaningError, UnknownWordError
from grader.maths.parse.reader import read
from grader.maths.symbols import GREEK, Symbol, Vocabulary, greek_name, size_names
from grader.maths.tree import CONSTANTS, Node, counts, has, is_call, names, walk

_OF_MATRICES = ("transpose", "det", "trace", "inv", "norm")
_OF_INTEGERS = ("gcd", "lcm")
_MAX_WORDS = 30

Reader = Callable[[str, Sequence[Symbol]], Node]


def read_key(
    text: str, declared: Sequence[Symbol], others: Sequence[str] = (), reader: Reader = read
) -> tuple[Node, list[Symbol]]:
    """The key, and the declared symbols with one more for each other name in it or in `others`."""
    symbols = [*declared, *_identity(declared)]
    for one in (text, *others):
        tree = _read_with_words(one, symbols, reader)
        known = {symbol.name for symbol in symbols} | size_names(symbols)
        undeclared = names(tree) - known - CONSTANTS
        if not declared and any(map(_is_matrix_operation, walk(tree))):
            symbols += _matrix_symbols(tree, undeclared)
        else:
            symbols += _scalar_symbols(tree, undeclared)
    symbols += _identity(symbols)
    return reader(text, symbols), symbols


def _identity(symbols: Sequence[Symbol]) -> list[Symbol]:
    """I, where it is not taken and the square matrices are all of one size."""
    squares = {symbol.shape for symbol in symbols if len(symbol.shape) == 2 and len(set(symbol.shape)) == 1}
    is_free = len(squares) == 1 and "I" not in Vocabulary(symbols)
    return [Symbol("I", squares.pop(), domain="identity")] if is_free else []


def _read_with_words(text: str, symbols: list[Symbol], reader: Reader) -> Node:
    """In a key, a word that spells nothing else is a name: `rate*time`. Adds each to `symbols`."""
    for _ in range(_MAX_WORDS):
        try:
            return reader(text, symbols)
        except UnknownWordError as error:
            symbols.append(Symbol(re.split(r"[\d_]", error.word)[0]))
    return reader(text, symbols)


def _is_matrix_operation(node: Node) -> bool:
    """Whether it works on a matrix that is named, and not written out."""
    return is_call(node, *_OF_MATRICES) and not has(node, "list")


def _scalar_symbols(tree: Node, undeclared: set[str]) -> list[Symbol]:
    """Scalars, but for what a sum runs over, and whole numbers wherever nothing else would do."""
    whole = counts(tree)
    vectors: dict[str, tuple[str, ...]] = {}
    for part in walk(tree):
        match part:
            case Node("call", _, name) if name in _OF_INTEGERS:
                whole |= names(part)
            case Node("over", (body, _, _, Node("sym", _, size))):
                vectors |= _indexed_shapes(body, size)
            case Node("over", (body, *_)):
                vectors |= _indexed_shapes(body, "n")
    means = {name for name in undeclared if name.endswith("bar") and name.removesuffix("bar") in vectors}
    sizes = {size for shape in vectors.values() for size in shape}
    return [
        Symbol(name, vectors.get(name, ()), domain="natural" if name in whole else "")
        for name in sorted(undeclared - means - sizes)
    ]


def _indexed_shapes(body: Node, size: str) -> dict[str, tuple[str, ...]]:
    """The shape of each name that has subscripts, with `size` for each of them."""
    shapes = {}
    for part in walk(body):
        match part:
            case Node("index", (base, *indices)):
                shapes[base.text] = (size,) * len(indices)
    return shapes


def _matrix_symbols(tree: Node, undeclared: set[str]) -> list[Symbol]:
    """By convention: capitals are square matrices, and a small letter is a vector if it is transposed."""
    vectors = {
        part.args[0].text for part in walk(tree) if _is_matrix_operation(part) and part.args[0].op == "sym"
    }
    symbols = []
    for name in sorted(undeclared):
        if name[0].isupper():
            symbols.append(Symbol(name, ("n", "n"), domain="identity" if name == "I" else ""))
        elif name in vectors:
            symbols.append(Symbol(name, ("n",)))
        elif name.partition("_")[0] in GREEK:
            symbols.append(Symbol(name))
        else:
            raise MeaningError(
                f"It works with matrices, and {greek_name(name)} could be a vector or a scalar: "
                "declare the shapes under `symbols`, or declare T if ^T is a power"
            )
    return symbols
