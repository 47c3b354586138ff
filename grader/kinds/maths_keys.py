"""The `symbols` and `domain` keys, which expressions and derivations share."""

from collections.abc import Iterator, Mapping
from typing import Literal

from grader.kinds.base import Fault, Spec
from grader.maths.symbols import Symbol, ascii_name
from grader.maths.values.matrices import MAX_SIDE

Domain = Literal["real", "positive", "complex"]
_MAX_SIZE_DIGITS = 9  # far past any size that is allowed; `int` refuses a very long number


class SymbolSpec(Spec, frozen=True):
    shape: list[str] = []
    aliases: list[str] = []
    domain: Literal["real", "positive", "complex", "integer", "natural", "symmetric", "identity"] | None = (
        None
    )
    family: str = ""
    function: bool = False


def declared(symbols: Mapping[str, SymbolSpec]) -> list[Symbol]:
    return [
        Symbol(
            ascii_name(name),
            tuple(map(_size, spec.shape)),
            tuple(spec.aliases),
            spec.domain or "",
            _size(spec.family or "0"),
            spec.function,
        )
        for name, spec in symbols.items()
    ]


def symbol_faults(symbols: Mapping[str, SymbolSpec]) -> Iterator[Fault]:
    owners: dict[str, str] = {}
    for (name, spec), symbol in zip(symbols.items(), declared(symbols), strict=True):
        key = ("symbols", name)
        for spelling in map(ascii_name, (name, *spec.aliases)):
            if not (spelling.isascii() and spelling.isidentifier() and spelling[0].isalpha()):
                yield key, f"`{spelling}` is not a name. Use letters, then an optional `_subscript`."
            elif owners.setdefault(spelling, name) != name:
                yield key, f"`{spelling}` already stands for `{owners[spelling]}`. Keep one."
        sizes = [*symbol.shape, symbol.family or 1]
        if len(symbol.shape) > 2 or not all(map(_is_size, sizes)):
            yield key, f"a shape is `[n]` or `[n, d]`, and each size a name or a number up to {MAX_SIDE}."
        elif spec.domain in ("symmetric", "identity") and not _is_square(spec.shape):
            yield key, f"`{spec.domain}` needs a square shape, such as `[n, n]`."


def _size(text: str) -> int | str:
    return int(text) if text.isdecimal() and len(text) <= _MAX_SIZE_DIGITS else text


def _is_square(shape: list[str]) -> bool:
    return len(shape) == 2 and shape[0] == shape[1]


def _is_size(size: int | str) -> bool:
    return size.isidentifier() if isinstance(size, str) else 1 <= size <= MAX_SIDE
