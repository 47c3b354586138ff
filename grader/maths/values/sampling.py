"""Seeded points at which to try a formula."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import count
from random import Random

from grader.maths.symbols import Symbol, ascii_name, size_names
from grader.maths.values import matrices, scalars
from grader.maths.values.matrices import Value
from grader.maths.values.scalars import Scalar

SIZES = (2, 3, 4)
_DENOMINATOR = 1009  # a prime, so that no fraction cancels to a simple one
_SMALL_WHOLE, _MAX_GROWTH = 5, 12  # whole numbers start this small, and grow by one a turn
_SCALES = (Fraction(1), Fraction(4), Fraction(1), Fraction(16), Fraction(1, 8), Fraction(2))


def points(symbols: Iterable[Symbol], domain: str = "real", seed: int = 0) -> Iterator[dict[str, Value]]:
    """An endless, repeatable run of points.

    Every third has small whole numbers, which make a readable counterexample. The rest have
    fractions of mixed sign and scale. Named sizes take 2, 3 and 4, and differ from each other.
    """
    declared = sorted(symbols, key=lambda symbol: symbol.name)
    sizes = sorted(size_names(declared))
    random = Random(seed)
    for turn in count():
        extents = {name: SIZES[(turn // 2 + at) % len(SIZES)] for at, name in enumerate(sizes)}
        point: dict[str, Value] = {}
        for symbol in declared:
            name = ascii_name(symbol.name)
            members = range(1, _extent(symbol.family, extents) + 1)
            for key in (name, *(f"{name}_{member}" for member in members)):
                point[key] = _value(symbol, symbol.domain or domain, extents, random, turn)
        yield point | {name: Fraction(size) for name, size in extents.items()}


def _extent(size: int | str, extents: dict[str, int]) -> int:
    return extents[size] if isinstance(size, str) else size


def _value(symbol: Symbol, domain: str, extents: dict[str, int], random: Random, turn: int) -> Value:
    sizes = [_extent(size, extents) for size in symbol.shape]
    height, width, *_ = *sizes, 1, 1
    if domain == "identity":
        return matrices.identity(height)
    value = matrices.matrix([scalar(domain, random, turn) for _ in range(width)] for _ in range(height))
    return matrices.add(value, matrices.transpose(value)) if domain == "symmetric" else value


def scalar(domain: str, random: Random, turn: int = 1) -> Scalar:
    """One number of the domain, of the sort that this turn calls for."""
    if domain == "complex" and turn % 2:
        parts = (scalars.inexact(scalar("real", random, turn)) for _ in range(2))
        return scalars.context().mpc(*parts)
    if turn % 3 == 0 or domain in ("integer", "natural"):
        size = Fraction(random.randint(1, _SMALL_WHOLE + min(turn, _MAX_GROWTH)))
    else:
        size = Fraction(random.randint(1, _DENOMINATOR - 1), _DENOMINATOR) * random.choice(_SCALES)
    if domain in ("positive", "natural") or turn == 0:
        return size
    return size if random.random() < 0.5 else -size
