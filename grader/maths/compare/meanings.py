"""What else a typed formula may mean. A mark must not rest on a guess between two meanings."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from grader.maths.compare.setting import Setting
from grader.maths.exceptions import MathsError, ReadError
from grader.maths.parse.lexer import E_AS_A_POWER_OF_TEN, TYPE_TIMES_E
from grader.maths.symbols import Symbol
from grader.maths.tree import STATEMENTS, Node, minus, walk
from grader.maths.values import scalars

_POINTS = 9
_ADD_BRACKETS = "Add brackets to show how far a denominator or an exponent reaches."
_BRACKET_THE_ARGUMENT = "Add brackets to show how far a function's argument reaches."
_FUNCTION = "sin|cos|tan|sec|csc|cot|ln|log|exp"
_RESPELLINGS = (
    (r"(?<=\d)(?:,|\{,\})(?=\d)", ".", "A comma parts two values here. Type a decimal point in a number."),
    (r"(?<=\d),(?=\d{3}(?!\d))", "", "A comma parts two values here. Type no thousands separator."),
    (r"\\?%", "", "The sign % divides by 100 here. If it is only the unit, leave it out."),
    (
        r"°|\^\{?\\circ\}?",
        "",
        "The sign ° turns an angle into radians here. If it is only the unit, leave it out.",
    ),
    (r"\^(-?\w+/\w+)", r"^(\1)", _ADD_BRACKETS),
    (rf"({_FUNCTION}|√|sqrt)\s*(\w[\w^./]*)", r"\1(\2)", _BRACKET_THE_ARGUMENT),  # sin x/2, √2x
    (r"(√|sqrt )\s*(\w.*)", r"\1(\2)", _BRACKET_THE_ARGUMENT),  # √x + 1
    (rf"({_FUNCTION})\s*(\w)\^", r"\1(\2)^", _BRACKET_THE_ARGUMENT),  # sin x^2
    (r"(ln|log)(\([^()]*\)\^(?:\([^()]*\)|\w+))", r"\1(\2)", _BRACKET_THE_ARGUMENT),  # ln(x + 1)^2
    (E_AS_A_POWER_OF_TEN, "*e", TYPE_TIMES_E),
    (r"\(\s*(\+\s*\w)\s*\)", r"\1", "Brackets multiply here. Type + C without them."),
    (r"~=|! =", "!=", 'Type != or ≠ for "is not equal to".'),
    (r"(?i)^dne$", "{}", "Type {} or `none` if there is no solution."),
    (r"(?<![\d.])(\d{2,3})(?![\d.°])", r"\1°", "An angle is in radians here, unless it has the sign °."),
    (r"\\?log(?![\w^])", " lg", "Here log is the natural logarithm. For base 10, type log10."),
    (r"(?<=[)\]])\s*and\s*(?=[(\[])", "∩", "Here `and` lists intervals. Type their overlap as one interval."),
)


def other_readings(
    text: str, symbols: Sequence[Symbol], read: Callable[..., Node]
) -> Iterator[tuple[Node, str]]:
    """Each tree that `text` may have been meant as, with how to type it so that it is read that way."""
    with suppress(ReadError):
        yield read(text, symbols, tight_products=True), _ADD_BRACKETS
    with suppress(ReadError):
        functions = [symbol._replace(function=True) for symbol in symbols]
        yield read(text, functions), "A letter before a bracket multiplies it here. For y(x), type y alone."
    for pattern, new, advice in _RESPELLINGS:
        with suppress(ReadError):
            if re.search(pattern, text):
                yield read(re.sub(pattern, new, text), symbols), advice


def has_pair(tree: Node) -> bool:
    """Whether it holds two values side by side, as an interval does."""
    pairs = (part for part in walk(tree) if part.op in ("list", "seq") and len(part.args) == 2)
    return any(pair.args[0].op not in STATEMENTS for pair in pairs)


def has_inequality(tree: Node) -> bool:
    return any(part.op == "rel" and set(part.text) & set("<>!") for part in walk(tree))


def brackets_round(text: str) -> str:
    """`()` or `[]`, or nothing for a bare pair. `vector` where the notation can only mean one."""
    if re.search(r";|\\begin|\^\{?(T|\\top)|[ᵀ'<⟨]|\.T|array|langle|\[\s*\[", text):
        return "vector"
    bare = re.sub(r"\\left|\\right|\\[()\[\]]|[$\s]", "", text)
    ends = bare[:1] + bare[-1:]
    return ends if ends in ("()", "[]") else ""


def is_rising_pair(low: Node, high: Node, symbols: Sequence[Symbol], domain: str) -> bool:
    """Whether they are real and the second is always the larger, as an interval's ends are."""
    width = minus(high, low)
    setting = Setting([width], symbols, domain, ())
    try:
        widths = [setting.value(width, point) for point in setting.points(_POINTS)]
    except MathsError:
        return False
    real = [one for one in widths if one is not None and scalars.is_real_number(one)]
    return bool(real) and all(one > 0 for one in real)
