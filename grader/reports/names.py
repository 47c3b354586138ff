"""People's names without what a file name or a spreadsheet may lose: letter case, accents and punctuation."""

import re
import unicodedata


def words_of(name: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(each for each in decomposed if not unicodedata.combining(each) and each not in "'’`")
    return re.findall(r"[^\W_]+", plain)


def letters_of(name: str) -> str:
    return "".join(words_of(name))
