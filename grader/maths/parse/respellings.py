"""What else typed text may mean. An answer that is right only if it is read another way gets advice, not a mark.

Each table has a pattern, what it may stand for, and how to type it so that it is read that way.
"""

import re
from collections.abc import Iterable, Iterator

Respelling = tuple[str, str, str]

ADD_BRACKETS = "Add brackets to show how far a denominator or an exponent reaches."
_BRACKET_THE_ARGUMENT = "Add brackets to show how far a function's argument reaches."
_TYPE_A_POWER = "A number after a bracket or a function multiplies here. Type ^ before a power."
_FUNCTION = "sin|cos|tan|sec|csc|cot|ln|log|exp"

E_AS_A_NUMBER = (
    r"(?<=\d)e(?=[-+]\d)",
    "*e",
    "An e between digits is a power of ten here. For the number e, type it as in 3*e - 2.",
)
OF_FORMULAS: tuple[Respelling, ...] = (
    (r"\^(-?\w+/\w+)", r"^(\1)", ADD_BRACKETS),
    (r"\^(-\w+\^\w+/\w+)", r"^(\1)", ADD_BRACKETS),  # e^-x^2/2
    (r"\^(-?\d+[a-z])", r"^(\1)", ADD_BRACKETS),  # e^3x ln x
    (
        rf"((?:{_FUNCTION})(?:\^\d|²)?|√|sqrt)\s*(\w[\w^./]*)",
        r"\1(\2)",
        _BRACKET_THE_ARGUMENT,
    ),  # sin x/2, √2x
    (r"(√|sqrt )\s*(\w.*)", r"\1(\2)", _BRACKET_THE_ARGUMENT),  # √x + 1
    (rf"({_FUNCTION})\s*(\w)\^", r"\1(\2)^", _BRACKET_THE_ARGUMENT),  # sin x^2
    (r"(ln|log)(\([^()]*\)\^(?:\([^()]*\)|\w+))", r"\1(\2)", _BRACKET_THE_ARGUMENT),  # ln(x + 1)^2
    (r"(?<![\d.])(\d{2,3})(?![\d.°])", r"\1°", "An angle is in radians here, unless it has the sign °."),
    (r"\\?log(?![_^]|\d+\()", " lg ", "Here log is the natural logarithm. For base 10, type log10."),
    # Copying from a page drops what is raised or lowered to the line.
    (rf"(\)(?=\d)|{_FUNCTION}|[x×*] ?10)(-?\d+)", r"\1^\2", _TYPE_A_POWER),
    (r"log(\d+)", r"log_\1 ", "Type the base of a logarithm as in log_2(x)."),
    (r"inv ?(?=sin|cos|tan)", "arc", "Type an inverse function as in arctan(x)."),
)
OF_EXPRESSIONS: tuple[Respelling, ...] = (
    (r"(?<=\d)(?:,|\{,\})(?=\d)", ".", "A comma parts two values here. Type a decimal point in a number."),
    (r"(?<=\d),(?=\d{3}(?!\d))", "", "A comma parts two values here. Type no thousands separator."),
    (r"\\?%", "", "The sign % divides by 100 here. If it is only the unit, leave it out."),
    (
        r"°|\^\{?\\circ\}?",
        "",
        "The sign ° turns an angle into radians here. If it is only the unit, leave it out.",
    ),
    (r"(=[^=≈,;]+)(?:=|≈|\\approx) ?-?\d*\.\d+", r"\1", "Type the exact value alone, without its decimals."),
    E_AS_A_NUMBER,
    *OF_FORMULAS,
    (r"(?<=[\d)]) ?x ?(?=[\d(])", "*", "An x is a letter here. Type * to multiply."),
    (r"\(\s*(\+\s*\w)\s*\)", r"\1", "Brackets multiply here. Type + C without them."),
    (r"~=|! =", "!=", 'Type != or ≠ for "is not equal to".'),
    (r"(?i)^dne$", "{}", "Type {} or `none` if there is no solution."),
    (r"(?<=[)\]])\s*and\s*(?=[(\[])", "∩", "Here `and` lists intervals. Type their overlap as one interval."),
)
_TWO_SIZES = "That unit has more than one size. Use a metric one."
OF_NUMBERS: tuple[Respelling, ...] = (
    E_AS_A_NUMBER,
    (r"(?<=\d) ?[-–] ?(?=\d)", ", ", "A dash subtracts here. Put a comma between two values."),
    (r"±|\+/?-|\\pm", "∓", "With ±, the upper value comes first. Type each value, in order."),
    (r"(?<=\d) ?(?:±|\+/?-|\\pm) ?[\d.]+", "", "Type the value alone, without an uncertainty."),
    (r"(?<=\d) and (?=\d+/)", " + ", "Type a mixed number as a fraction, or with +."),
    (r"(?<![a-z])tons?\b", "tonne", _TWO_SIZES),
    (r"(?<![a-z])gal(?:lon)?s?\b", "UKgal", _TWO_SIZES),
    (r"(?<![a-z])calories?\b", "kcal", _TWO_SIZES),
)


def respelt(text: str, table: Iterable[Respelling]) -> Iterator[tuple[str, str]]:
    """Each text that may have been meant, with the advice."""
    for pattern, new, advice in table:
        if (other := re.sub(pattern, new, text)) != text:
            yield other, advice
