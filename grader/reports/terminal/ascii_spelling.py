"""Spells characters in ASCII for a console that is not UTF-8."""

import re
import sys
import unicodedata

# Where a character's Unicode name or decomposition would not do
_STAND_INS = {
    "λ": "lambda",
    "Λ": "Lambda",
    "−": "-",
    "–": "-",
    "—": "--",
    "‘": "'",
    "’": "'",
    "“": '"',
    "”": '"',
    "×": "x",
    "·": "*",
    "⋅": "*",
    "∘": "o",
    "÷": "/",
    "⁄": "/",
    "±": "+/-",
    "∓": "-/+",
    "°": "deg",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "≈": "~=",
    "≡": "==",
    "∼": "~",
    "∈": "in",
    "⊥": "perp",
    "∣": "|",
    "→": "->",
    "←": "<-",
    "↦": "|->",
    "⇒": "=>",
    "⟹": "=>",
    "⇐": "<=",
    "⇔": "<=>",
    "⟺": "<=>",
    "√": "sqrt",
    "∑": "sum",
    "∏": "prod",
    "∫": "int",
    "∂": "d",
    "∇": "grad",
    "∞": "inf",
    "′": "'",
    "‖": "||",
    "⟨": "<",
    "⟩": ">",
    "⋯": "...",
    "⋮": ":",
    "⋱": "...",
    "•": "*",
    "─": "-",
    "│": "|",
    "▌": "|",
    "✓": "+",
    "◐": "~",
    "✗": "x",
    "\u0304": "bar",
    "\u0302": "hat",
    "\u0303": "tilde",
    "\u0307": "dot",
    "\u20d7": "vec",
}
_SCRIPT_SIGNS = {"<super>": "^", "<sub>": "_"}


def has_unicode() -> bool:
    """Whether the console can show any character."""
    return (sys.stdout.encoding or "").lower().startswith("utf")


def for_console(text: str) -> str:
    """The text as it will be printed, so that its width is known beforehand."""
    if has_unicode():
        return text
    encoding = sys.stdout.encoding or "ascii"
    return "".join(each if each.encode(encoding, "ignore") else spelled(each) for each in text)


def spelled(character: str) -> str:
    """A character in ASCII, as a person would type it: λ is `lambda`, and ² is `^2`."""
    if character.isascii():
        return character
    if character in _STAND_INS:
        return _STAND_INS[character]
    parts = unicodedata.normalize("NFKD", character)
    if parts != character:
        form = unicodedata.decomposition(character).partition(" ")[0]
        letters = "".join(spelled(part) for part in parts if not unicodedata.combining(part))
        return _SCRIPT_SIGNS.get(form, "") + letters
    if greek := re.fullmatch(r"GREEK (\w+) LETTER (\w+)", unicodedata.name(character, "")):
        case, name = greek.groups()
        return name.lower() if case == "SMALL" else name.title()
    return character.encode("ascii", "backslashreplace").decode()


def spell_out(error: UnicodeError) -> tuple[str, int]:
    """A codec error handler, so that no character can stop a mark from being printed."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(spelled, error.object[error.start : error.end])), error.end
