"""What the words of a unit mean.

pint has the definitions. It is loaded on first use, and is only ever asked for one name of ASCII letters:
its parser of expressions never sees typed text. A word that it does not know raises MeaningError.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import islice, pairwise, product
from typing import Any, NamedTuple

from grader.maths.exceptions import MeaningError
from grader.maths.values import scalars
from grader.maths.values.scalars import ONE, ZERO, Scalar
from grader.maths.values.units import Factor, Factors

_PREFIXES = ("", "T", "G", "M", "k", "c", "m", "u", "n", "p")
_METRIC = "m g s A K mol cd N J W Pa V C F H T S Wb ohm Hz L l eV Bq Gy Sv bar cal rad M"
_OTHERS = "h min ft in lb degC degF dm hPa rpm mph psi atm mmHg"
# These mean one thing. Any other word may also be several of them run together, as Nm and kgK are.
_EVERYDAY = {prefix + symbol for prefix in _PREFIXES for symbol in _METRIC.split()} | set(_OTHERS.split())
# What pint lacks, or defines otherwise than a first course does.
_DEFINITIONS = ("course_gauss = tesla / 10000",)
_MEANINGS = {
    "C": ("coulomb", "degree_Celsius"),
    "F": ("farad", "degree_Fahrenheit"),
    "lb": ("pound", "force_pound"),
    "lbs": ("pound", "force_pound"),
    "pounds": ("pound", "force_pound"),
    "G": ("course_gauss",),
    "gauss": ("course_gauss",),
    "AU": ("astronomical_unit",),
    **dict.fromkeys(("Cal", "Calorie", "Calories"), ("kilocalorie",)),
    "UKgal": ("imperial_gallon",),
    "Torr": ("torr",),
    "gm": ("gram",),
    "kgs": ("kilogram",),
    "kmph": ("kilometer_per_hour",),
    "rev": ("revolution",),
}
_MAX_WORD = 30
_MAX_RUN_TOGETHER = 3
_MAX_READINGS = 500
_LONGEST_SYMBOL = 3  # a longer word is a name, in which capitals do not matter


Powers = tuple[tuple[str, Fraction], ...]


class Unit(NamedTuple):
    size: Scalar
    """In pint's root units."""
    dimension: Powers
    """The power of each root unit, but for the radian."""
    zero: Scalar = ZERO
    """Where its scale starts, as that of °C does at 273.15 K."""
    angle: Fraction = ZERO
    """The power of the radian."""
    has_hertz: bool = False
    is_logarithmic: bool = False

    @property
    def is_temperature(self) -> bool:
        return self.dimension == (("kelvin", ONE),)


def readings(unit: Factors) -> list[Unit]:
    """Each thing that the words may mean, the likeliest first."""
    choices = product(*map(_readings_of, unit))
    return [_combined(sum(choice, ())) for choice in islice(choices, _MAX_READINGS)]


def check_known(unit: Factors) -> None:
    """Raises MeaningError at a word that means nothing. Everyday symbols are known without loading pint."""
    for factor in unit:
        if factor.word not in _EVERYDAY:
            _readings_of(factor)


def is_familiar(word: str) -> bool:
    """Whether a word surely means what it is read as. pint also reads `cats`, as hundredths of an atmosphere."""
    if word in _EVERYDAY or word in _MEANINGS or _is_product(word):
        return True
    for prefix, name, _ in _registry().parse_unit_name(word.lower()):
        is_spelt_out = word.lower().startswith(prefix + name[:_LONGEST_SYMBOL])
        if is_spelt_out or (not prefix and word.islower() and len(word) > 1):
            return True
    return False


def _is_product(word: str) -> bool:
    """To pint, Nm is a count of yarn and Pas are pascals. But a plain word such as `mins` is not min·s."""
    is_short = len(word) <= _LONGEST_SYMBOL
    return is_short and not word.islower() and any(_splits(word, _MAX_RUN_TOGETHER))


def with_other_capitals(unit: Factors) -> Iterator[Factors]:
    """The unit with one word as an everyday symbol of the same letters: `kg` for `Kg`."""
    for at, factor in enumerate(unit):
        for symbol in _alike(factor.word):
            yield (*unit[:at], factor._replace(word=symbol), *unit[at + 1 :])


def with_other_spaces(unit: Factors) -> Iterator[Factors]:
    """The unit with two words as one: `kohm` for `k ohm` or `K ohm`."""
    for at, (before, factor) in enumerate(pairwise(unit)):
        for word in (before.word + factor.word, before.word.lower() + factor.word):
            if _names(word):
                yield (*unit[:at], factor._replace(word=word), *unit[at + 2 :])


def with_other_brackets(unit: Factors) -> Iterator[Factors]:
    """The unit with the words that follow its first divisor above or below the line, in every way."""
    first = next((at for at, factor in enumerate(unit) if factor.outer_power < 0), len(unit))
    kept, doubtful = unit[: first + 1], unit[first + 1 :]
    sides = [(factor, factor._replace(outer_power=-factor.outer_power)) for factor in doubtful]
    for choice in product(*sides):
        yield kept + choice


def _alike(word: str) -> list[str]:
    return sorted(symbol for symbol in _EVERYDAY if symbol != word and symbol.lower() == word.lower())


def _readings_of(factor: Factor) -> list[Powers]:
    word = factor.word
    whole: list[Powers] = [((name, factor.power),) for name in _names(word)]
    is_metres_per_second = word == "ms" and factor.own_power < 0
    apart: list[Powers] = []
    if word not in _EVERYDAY or is_metres_per_second:
        # The fewest pieces first, so that the M of MWh is a prefix and not a molarity.
        for *first, last in sorted(_splits(word, _MAX_RUN_TOGETHER), key=len):
            if first:
                leading = [(_names(symbol)[0], factor.outer_power) for symbol in first]
                apart += [(*leading, (name, factor.power)) for name in _names(last)]
    if not whole and not apart:
        hint = " Capitals matter in a unit" if _alike(word) else " Type its usual symbol"
        raise MeaningError(f'I don\'t know the unit "{word[:_MAX_WORD]}".{hint}')
    return apart + whole if is_metres_per_second or _is_product(word) else whole + apart


def _splits(word: str, most: int) -> Iterator[list[str]]:
    if word in _EVERYDAY:
        yield [word]
    for end in range(1, len(word)) if most > 1 else ():
        if word[:end] in _EVERYDAY:
            for rest in _splits(word[end:], most - 1):
                yield [word[:end], *rest]


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry(non_int_type=Fraction)  # so that 1 in is exactly 2.54 cm
    for definition in _DEFINITIONS:
        registry.define(definition)
    return registry


@lru_cache(maxsize=1024)
def _names(word: str) -> tuple[str, ...]:
    """pint's names for a word: the one without a prefix if there is one, so that `amps` is not atto-m/s."""
    if word in _MEANINGS:
        return _MEANINGS[word]
    if len(word) > _MAX_WORD:
        return ()
    found = _registry().parse_unit_name(word)
    if not found and len(word) > _LONGEST_SYMBOL:
        found = _registry().parse_unit_name(word.lower())
    if not found:
        return ()
    prefix, name, _ = min(found)
    if prefix and (_defined(name).zero or _defined(name).is_logarithmic):
        return ()
    return (prefix + name,)


@lru_cache(maxsize=1024)
def _defined(name: str) -> Unit:
    from pint.util import to_units_container

    try:
        size, roots = _registry().get_root_units(name)
        zero = _registry().Quantity(ZERO, name).to_root_units().magnitude
    except TypeError:  # a logarithmic unit, such as the decibel, which converts to no other
        return Unit(ONE, ((name, ONE),), is_logarithmic=True)
    powers = {root: Fraction(str(power)) for root, power in to_units_container(roots).items()}
    angle = powers.pop("radian", ZERO)
    powers.pop("count", None)
    return Unit(Fraction(size), tuple(sorted(powers.items())), Fraction(zero), angle, name.endswith("hertz"))


def _combined(powers: Powers) -> Unit:
    """A temperature scale keeps its zero only by itself: in J/°C a degree is a step."""
    match powers:
        case ((name, power),) if power == 1:
            return _defined(name)
    size, angle, has_hertz = ONE, ZERO, False
    totals: dict[str, Fraction] = defaultdict(Fraction)
    for name, power in powers:
        unit = _defined(name)
        size = scalars.multiply(size, scalars.power(unit.size, power))
        angle += unit.angle * power
        has_hertz = has_hertz or unit.has_hertz
        for root, own_power in unit.dimension:
            totals[root] += own_power * power
    dimension = tuple(sorted((root, power) for root, power in totals.items() if power))
    return Unit(size, dimension, ZERO, angle, has_hertz)
