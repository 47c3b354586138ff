"""The text of a spec's `unit`, and the signs % and °, which may be units or factors."""

import re

_DEGREES = r"°|º|\^\{?\\circ\}?|[Dd]eg(?:rees?)?"
_PERCENT = r"\\?%|[Pp]er ?cent"
_SIGNS = f"{_PERCENT}|{_DEGREES}"
_NO_LETTER_BEFORE = r"(?<![^\W\d])"
_ENDS_A_VALUE = r"(?=\s*(?:[,;\]\n]|and\b|\$?\.?$))"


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


def other_meanings(key: str, text: str, unit: str) -> list[tuple[str, str]]:
    """The key and the answer with % and ° as mere units, then as factors. None if `unit` settles it."""
    if re.fullmatch(_SIGNS, unit) or not re.search(_SIGNS, text + key):
        return []
    as_units = re.sub(_SIGNS, "", key), re.sub(_SIGNS, "", text)
    as_factors = re.sub(_DEGREES, "°", key), re.sub(_DEGREES, "°", text)
    return [as_units, as_factors]
