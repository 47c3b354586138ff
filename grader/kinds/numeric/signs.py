"""The text of a spec's `unit`, and the signs % and °, which may be units or factors."""

import re
from collections.abc import Iterator

_DEGREES = r"°|º|\^\{?\\circ\}?|[Dd]eg(?:rees?)?"
_PERCENT = r"\\?%|[Pp]er ?cent"
_SIGNS = f"{_PERCENT}|{_DEGREES}"
_NO_LETTER_BEFORE = r"(?<![^\W\d])"
_ENDS_A_VALUE = r"(?=\s*(?:[,;\]\n]|and\b|\$?\.?$))"
_DOUBTFUL_SIGN = (
    "I can't tell how a % or ° is meant here. Type it in the unit that the question asks for."
    " Add the sign if it is missing, or else leave it out."
)


def without_unit(text: str, unit: str, key: str) -> str:
    """The text without what may follow a number and change nothing."""
    if unit:
        pattern = _spellings(unit)
    elif re.search("°|º|circ|[Dd]eg", text) and not re.search("pi|π", key):
        pattern = _DEGREES  # a key with no π is taken to be in degrees itself
    else:
        return text
    return re.sub(f"{_NO_LETTER_BEFORE}(?:{pattern}){_ENDS_A_VALUE}", "", text)


def asks_for_conversion(key: str, text: str) -> bool:
    """Whether a key in degrees is answered in radians."""
    return bool(re.search(f"(?:{_DEGREES})$", key.strip()) and re.search(r"rad(?:ians?)?\b", text))


def _spellings(unit: str) -> str:
    for pattern in (_DEGREES, _PERCENT):
        if re.fullmatch(pattern, unit):
            return pattern
    return re.escape(unit)


def other_signs(key: str, text: str, unit: str) -> Iterator[tuple[str, str, str]]:
    """The key and the answer with each % and ° as it may have been meant, and what to type if so."""
    if re.search(_SIGNS, text + key) and not re.fullmatch(_SIGNS, unit):
        yield re.sub(_SIGNS, "", key), re.sub(_SIGNS, "", text), _DOUBTFUL_SIGN  # as mere units
        yield re.sub(_DEGREES, "°", key), re.sub(_DEGREES, "°", text), _DOUBTFUL_SIGN  # as factors
