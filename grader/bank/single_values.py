"""The text of one YAML value as the number, truth value or word that its key takes."""

import re
from typing import Any, Literal

import msgspec

from grader.bank.advice import choose, for_bounds
from grader.bank.spec_types import expected

BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class WrongValue(Exception):
    """The key cannot take this text. The message says what to write."""


def converted(text: str, wanted: Any) -> Any:
    """`text` as a value of the annotation `wanted`. Raises WrongValue."""
    base = expected(wanted).base
    if base is bool:
        return _one_of(text, BOOLEANS)
    if base is Literal:
        return _one_of(text, {str(choice).casefold(): choice for choice in expected(wanted).args})
    try:
        return msgspec.convert(text if base is str else _number(text, base), wanted)
    except msgspec.ValidationError as error:
        raise WrongValue(for_bounds(wanted)) from error
    except ValueError as error:
        example = "a whole number, such as 2" if base is int else "a number, such as 2, 0.5 or 1e-3"
        raise WrongValue(f"Write {example}.") from error


def _one_of(text: str, choices: dict[str, Any]) -> Any:
    word = text.strip().casefold()
    if word not in choices:
        raise WrongValue(choose(text, choices))
    return choices[word]


def _number(text: str, base: type) -> Any:
    # A decimal comma is read as a point, except where it may be a thousands separator.
    if not re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
        text = text.replace(",", ".", 1)
    if not re.search(r"\d", text):
        raise ValueError(text)  # float() would take "nan" and "inf"
    return base(text)
