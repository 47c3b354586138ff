"""People's names, as they are compared and listed."""

import re
import unicodedata

_MOST_LISTED = 40
_LOST = re.compile("[\u0300-\u036f'’`]")  # accents, but not the marks that are vowels in other scripts


def words_of(name: str) -> list[str]:
    """Without what a file name or a spreadsheet may lose: letter case, accents and punctuation."""
    plain = _LOST.sub("", unicodedata.normalize("NFKD", name.casefold()))
    return "".join(each if _is_in_a_word(each) else " " for each in plain).split()


def _is_in_a_word(character: str) -> bool:
    return character.isalnum() or unicodedata.category(character).startswith("M")


def listed(names: list[str]) -> str:
    """The first of them, with semicolons between, since a name may hold a comma."""
    more = [f"and {len(names) - _MOST_LISTED} more"] if len(names) > _MOST_LISTED else []
    return "; ".join(names[:_MOST_LISTED] + more)


def letters_of(name: str) -> str:
    return "".join(words_of(name))
