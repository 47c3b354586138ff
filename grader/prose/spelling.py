"""Mends slips of the keyboard toward a rubric's own words."""

import re
from collections.abc import Callable, Collection


def mend(sentence: str, vocabulary: Collection[str], is_word: Callable[[str], bool]) -> str:
    def mended(match: re.Match[str]) -> str:
        word = match[0].casefold()
        if word in vocabulary:
            return match[0]
        meant = sorted(known for known in vocabulary if _is_slip(word, known))
        return meant[0] if meant and not is_word(word) else match[0]

    return re.sub(r"\b[A-Za-z]{5,30}\b", mended, sentence)


def _is_slip(typed: str, meant: str) -> bool:
    """One letter dropped, added or swapped with the next, inside the word.

    A changed letter or ending is left alone, since it is often another term: alkene, nitrite, ethanal.
    """
    if typed[0] != meant[0] or typed[-1] != meant[-1] or abs(len(typed) - len(meant)) > 1:
        return False
    while typed and typed[:1] == meant[:1]:
        typed, meant = typed[1:], meant[1:]
    added = typed[1:] == meant
    dropped = typed == meant[1:]
    swapped = typed[:2][::-1] + typed[2:] == meant
    return added or dropped or swapped
