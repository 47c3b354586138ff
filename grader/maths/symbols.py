"""Declared symbols, and the many ways to spell one."""

from collections.abc import Iterable
from typing import NamedTuple

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", strict=True))
ACCENTS = {"\u0304": "bar", "\u0305": "bar", "\u0302": "hat", "\u0303": "tilde"}
_TO_ASCII = str.maketrans(
    {letter: name for name, letter in GREEK.items()} | ACCENTS | dict.fromkeys("\\{} ", "")
)


class Symbol(NamedTuple):
    """What a name stands for. A size is a number, or the name of one such as `n`."""

    name: str
    shape: tuple[int | str, ...] = ()
    """Empty for a scalar, one size for a column vector, two for a matrix."""
    aliases: tuple[str, ...] = ()
    domain: str = ""
    """`real`, `positive`, `complex`, `integer`, `natural`, `symmetric`, `identity`, or the default."""
    family: int | str = 0
    """How many of `name_1`, `name_2`... there are, each of this shape."""
    function: bool = False
    """Whether brackets after it list its arguments, so that `L(w)` is just `L`."""
    operator: bool = False
    """Whether it acts on what the brackets after it hold, as `E` does in `E[X]`. It is read as a `call`."""


def size_names(symbols: Iterable[Symbol]) -> set[str]:
    """The names that stand for sizes, as `n` does in a shape `[n, n]`."""
    sizes = (size for symbol in symbols for size in (*symbol.shape, symbol.family))
    return {size for size in sizes if isinstance(size, str)}


def ascii_name(spelling: str) -> str:
    r"""`σ_x` and `\sigma_{x}` as `sigma_x`: the name that trees and points use."""
    return spelling.translate(_TO_ASCII)


def greek_name(name: str) -> str:
    """`sigma_x` as `σ_x`."""
    return "_".join(GREEK.get(part, part) for part in name.split("_"))


class Vocabulary:
    """The declared symbols, found by any of their spellings."""

    def __init__(self, symbols: Iterable[Symbol] = ()) -> None:
        self.symbols = {ascii_name(symbol.name): symbol for symbol in symbols}
        self.spellings: dict[str, str] = {}
        for name, symbol in self.symbols.items():
            for alias in map(ascii_name, (name, *symbol.aliases)):
                for spelling in (alias, greek_name(alias)):
                    self.spellings[spelling] = name
                    self.spellings.setdefault(spelling.replace("_", ""), name)

    def __contains__(self, name: str) -> bool:
        return name in self.spellings

    def get(self, name: str) -> Symbol:
        """The declaration of `name`; a plain scalar if there is none."""
        return self.symbols.get(name) or Symbol(name)

    def rank(self, name: str) -> int:
        """How many subscripts can pick something out of `name`."""
        symbol = self.get(name)
        return len(symbol.shape) + (1 if symbol.family else 0)
