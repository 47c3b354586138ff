"""People's names without what a file name or a spreadsheet may lose: letter case, accents and punctuation."""

import re
import unicodedata

_LOST = re.compile("[\u0300-\u036f'’`]")  # accents, but not the marks that are vowels in other scripts


def words_of(name: str) -> list[str]:
    plain = _LOST.sub("", unicodedata.normalize("NFKD", name.casefold()))
    return "".join(each if _is_in_a_word(each) else " " for each in plain).split()


def _is_in_a_word(character: str) -> bool:
    return character.isalnum() or unicodedata.category(character).startswith("M")


def letters_of(name: str) -> str:
    return "".join(words_of(name))
