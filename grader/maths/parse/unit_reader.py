"""Parts a typed quantity, such as `9.81 m/s²`, into its numbers and the words and powers of its unit.

It knows no unit by name: `values.units` says what the words mean. What it cannot part raises a MathsError.
"""

import re
import unicodedata
from fractions import Fraction

from grader.maths.exceptions import MeaningError
from grader.maths.parse.lexer import FUNCTIONS
from grader.maths.parse.notation import normalise
from grader.maths.parse.reader import read
from grader.maths.symbols import Symbol
from grader.maths.tree import Node, joined, names, num
from grader.maths.values import scalars
from grader.maths.values.evaluate import evaluate
from grader.maths.values.units import Factor, Factors

MAX_FACTORS = 8
MAX_POWER = 12

_ONE_UNIT = "Give each value as one number and one unit, the same for all of them"
_NUMBER_WORDS = {"pi", "e", "i", "and", "or", *FUNCTIONS} - {"min", "sec"}
_WORD = r"(?!(?<=[\d.])[eE][-+]?\d)(?<![A-Za-z])[A-Za-z]+"  # but not the e of 1e3
_POWER = r"(?:\^(?:\{[^{}]*\}|\([^()]*\)|[-+]?\d+))?"
_FACTOR = rf"(?!(?:and|or)\b)[A-Za-z]+\b{_POWER}"
# How units are written, and the same in the notation of the maths reader. The order matters.
_SPELLINGS = (
    (r"[ \t]+", " "),
    (r"\{,\}", ","),
    (r"(?<=[\d)}])\s*~|\{\s*\}", " "),  # spacing in LaTeX
    (r"\^\s*(?:°|\{\s*°\s*\})", "°"),
    (r"(?:°|\b[Dd]eg(?:rees?)?)\s*(C|F|K)(?:elsius|ahrenheit|elvin|entigrade)?\b", r" deg\1"),
    (r"\b[Dd]egrees?\s+(?=celsius|fahrenheit|kelvin)", ""),
    (r"°(?!\s*\))", " deg"),  # but not in sin(30°)
    (r"\s*μ\s*", " u"),
    (r"(?:(?<=\b[kMGmu])\s+|(?<=\d[kMGmu])\s+)?Ω", "ohm"),
    ("Å", "angstrom"),
    (r"(?<=m) (?=Hg\b)", ""),
    (r"(?<=\d)\.(?=[A-Za-z]{2})", " "),
    (r"\b(?:square|sq\.?)\s+([A-Za-z]+)", r"\1^2"),
    (r"\bcubic\s+([A-Za-z]+)", r"\1^3"),
    (r"\s+squared\b", "^2"),
    (r"\s+cubed\b", "^3"),
    (r"\bper\b(?! ?cent\b)", "/"),
    (r"(?<=[\d)]\s)1\s*/(?=\s*\(?[A-Za-z])", "/"),  # 5 1/s
    (r"(?<![\d.][eExX])(?<!\b[xX])(?<=[A-Za-z])(-?[1-9])(?![\d(,]|\.\d)", r"^(\1)"),  # cm3, s-1
    (r"(?<=[A-Za-z])[-.](?=[A-Za-z])|(?<=[\d)}])\.(?=[A-Za-z]\b)", " "),  # N-m, m.s^-1
    (r"\s*·\s*(?=[A-Za-z])", " "),
    (rf"/\s*({_FACTOR}(?: +{_FACTOR})+)", r"/(\1)"),  # J/kg K, as textbooks mean it
)


def respelled(text: str, *, is_one_number: bool) -> str:
    """The text with each unit as ASCII words, with `^`, `/` and brackets between them."""
    text = text.replace("º", "°").replace("˚", "°")
    text = unicodedata.normalize("NFC", normalise(text, FUNCTIONS.__contains__).text)
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)
    if is_one_number:
        text = re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", text)
    return text.strip()


def read_with_unit(text: str, *, spaced_lists: bool) -> tuple[Node, Factors]:
    """The tree of the numbers in `respelled` text, and the unit that they share, which may be none."""
    words = set(re.findall(_WORD, text)) - _NUMBER_WORDS
    for word in re.findall(rf"({_WORD})[\s(]*\d", text):
        if word in words:  # neither 1 h 30 min nor 1 h (60 min) is a product
            raise MeaningError(_ONE_UNIT)
    tree = read(text, map(Symbol, words), spaced_lists=spaced_lists)
    numbers, unit = _parted(tree, words)
    if len(unit) > MAX_FACTORS or any(abs(factor.power) > MAX_POWER for factor in unit):
        raise MeaningError(f"A unit may have up to {MAX_FACTORS} names, and powers up to {MAX_POWER}")
    return _required(numbers), unit


def _required(numbers: Node | None) -> Node:
    if numbers is None:
        raise MeaningError("A number is missing before the unit")
    return numbers


def _parted(node: Node, words: set[str]) -> tuple[Node | None, Factors]:
    if not names(node) & words:
        return node, ()
    match node:
        case Node("sym", _, word):
            return None, (Factor(word),)
        case Node("pow", (Node("sym", _, word), exponent)) if word in words:
            return None, (Factor(word, _exponent(exponent)),)
        case Node("pow", (base, exponent)):
            numbers, unit = _parted(base, words)
            raised = node._replace(args=(numbers, exponent)) if numbers else None
            return raised, _raised(unit, _exponent(exponent))
        case Node("mul", factors) | Node("call", factors, "dot"):
            parts = [_parted(factor, words) for factor in factors]
            kept = [numbers for numbers, _ in parts if numbers]
            unit = tuple(factor for _, unit in parts for factor in unit)
            return (joined("mul", kept) if kept else None), unit
        case Node("div", (above, below)):
            top, top_unit = _parted(above, words)
            bottom, bottom_unit = _parted(below, words)
            quotient = Node("div", (top or num(1), bottom)) if bottom else top
            return quotient, top_unit + _raised(bottom_unit, -scalars.ONE)
        case Node("neg" | "pm" | "add" | "rel" | "list" | "seq" | "set" | "and" | "or", members):
            parts = [_parted(member, words) for member in members]
            members = tuple(_required(numbers) for numbers, _ in parts)
            return node._replace(args=members), _shared([unit for _, unit in parts], node.op)
        case _:
            raise MeaningError("Type the number first, and then its unit")


def _shared(units: list[Factors], op: str) -> Factors:
    """The unit of `3 m, 4 m`, or of `3, 4 m`. In a sum, every term needs it."""
    *others, last = units
    is_only_at_the_end = not any(others) and op != "add"
    if not is_only_at_the_end and len(set(units)) > 1:
        raise MeaningError(_ONE_UNIT)
    return last


def _exponent(tree: Node) -> Fraction:
    value = evaluate(tree)
    if not isinstance(value, Fraction):
        raise MeaningError("The power of a unit must be a whole number or a fraction")
    return value


def _raised(unit: Factors, power: Fraction) -> Factors:
    return tuple(factor._replace(outer_power=factor.outer_power * power) for factor in unit)
