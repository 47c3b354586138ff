"""Tells words that assert nothing in general from those that might, by vocabulary and a little grammar.

A false reason is a general statement: it gives a kind of object a quality, as "variance is linear" does,
or has such a kind as its subject. So a clause passes only if all its words are known, and it is

- one of the true rules, or
- narration, with no subject or with "we", or
- a remark about a piece of the working, such as "the cross terms cancel", whose formulas are checked anyway.
"""

import re
from collections import Counter
from itertools import combinations

from grader.proof.document import wording
from grader.proof.document.wording import compiled, stem

FORMULA = r"[TSC]\d+"
_BETWEEN_CLAUSES = "[,:()]|but|so|since|while|whereas|although|if|when|where|then|iff"
_MAY_END_A_RULE = rf"{_BETWEEN_CLAUSES}|and|as|by|using|use|from|give|we|with|that|[SC]\d+"
_SOLVED = ("equation", "solution", "system")  # ordinary in narration, but a subject for general claims
_MAX_CLAUSES = 20  # in a sentence, among which rules are looked for


def narrated(text: str) -> str:
    """As plain words, with `method` for each true rule, and without the set phrases that assert nothing."""
    marked = re.sub(r"[;.!?—]|\s–", ",", text).replace("[", "(").replace("]", ")")
    words = wording.plain_words(marked).strip(" ,")
    return wording.rewritten(_without_rules(words), wording.IDIOMS)


def _without_rules(words: str) -> str:
    """A rule must be a whole clause or a run of clauses. The longest are tried first."""
    row = words.split()
    cuts = [-1, *(at for at, word in enumerate(row) if re.fullmatch(_MAY_END_A_RULE, word)), len(row)]
    for start, end in sorted(combinations(cuts[:_MAX_CLAUSES], 2), key=lambda span: span[0] - span[1]):
        if _is_rule(row[start + 1 : end]):
            row[start + 1 : end] = ["method"] * (end - start - 1)
    return " ".join(row)


def _is_rule(clause: list[str]) -> bool:
    """Whether its mathematical words, in any order, are those of a rule."""
    if not all(map(_is_known, clause)) or any(re.fullmatch(f"{FORMULA}|like", word) for word in clause):
        return False
    content = Counter(stem(word) for word in clause if _is_mathematical(word))
    return bool(content) and any(
        content.keys() <= allowed
        and all(sum(content[one] for one in group) >= count for group, count in needed)
        for needed, allowed in wording.RULES
    )


def _is_known(word: str) -> bool:
    return word in wording.QUALITIES or stem(word) in wording.STEMS or bool(re.fullmatch(FORMULA, word))


def _is_mathematical(word: str) -> bool:
    return (
        word in wording.QUALITIES
        or word in wording.TOPICS
        or word in _SOLVED
        or stem(word) in wording.OPERATIONS
    )


def clauses_of(words: str) -> list[list[str]]:
    """ "And" parts two clauses only if there is a verb or a statement on each side of it."""
    found = []
    for clause in compiled(_BETWEEN_CLAUSES).split(words):
        pieces = [piece.split() for piece in compiled("and|which|that(?! is)|as").split(clause)]
        with_verbs = [
            piece
            for piece in pieces
            if _verb_at(piece) is not None or re.search(r"\b[SC]\d", " ".join(piece))
        ]
        found += pieces if len(with_verbs) > 1 or "which" in clause else [clause.split()]
    return found


def unknown_word(words: str) -> str:
    """The first of some plain words that is not accounted for, or nothing."""
    return next(filter(None, map(unaccounted, clauses_of(words))), "")


def unaccounted(clause: list[str]) -> str:
    if word := next((one for one in clause if not _is_known(one)), ""):
        return word
    qualities = [word for word in clause if word in wording.QUALITIES]
    words = " ".join(clause)
    if compiled(
        "all (?:[a-z]+ )?(?:matrix|vector|variable|inequality)|(?<!for )all (?:[a-z]+ )?number"
    ).search(words):
        return "all"  # "this works for any matrix"
    verb = _verb_at(clause)
    if verb is None:
        return next((word for word in qualities if word not in wording.IN_NARRATION), "")
    subject, predicate = clause[:verb], clause[verb:]
    if not _is_local(subject, predicate):
        return clause[verb]
    if _verb_at(predicate[1:]) and (word := unaccounted(predicate[1:])):  # "it turns out that …"
        return word
    # A local remark may not say what only a formula can: that things commute, or have a sign.
    qualities += [word for word in predicate if stem(word) in ("swap", "interchang", "exchang", "reorder")]
    return next((word for word in qualities if word not in wording.OF_THE_WORKING), "")


def _verb_at(clause: list[str]) -> int | None:
    """The place of the first verb that has a subject other than "we"."""
    for at, (before, word) in enumerate(zip(["", *clause], clause, strict=False)):
        if before in ("we", "i", "to", "method"):
            continue
        follows_a_noun = (
            before in wording.NOUNS
            or before in ("it", "they", "this", "these")
            or re.fullmatch(r"T\d+", before)
        )
        is_noun = (word in wording.NOUNS or word == "form") and clause[at + 1 : at + 2] != ["over"]
        is_action = (
            stem(word) in wording.OPERATIONS | wording.DEEDS
            and not re.search("ing$|ed$", word)
            and not is_noun
        )
        # "Gives" only leads up to a formula, unless it tells in words what something gives.
        topics = [
            place
            for place, one in enumerate(clause)
            if one in wording.TOPICS and clause[place + 1 :][:1] != ["equation"]
        ]
        tells_in_words = (
            word == "give" and len(topics) > 1 and topics[-1] > at and not re.fullmatch(FORMULA, clause[-1])
        )
        if word in wording.VERBS or tells_in_words or (is_action and follows_a_noun):
            return at
    return None


def _is_local(subject: list[str], predicate: list[str]) -> bool:
    """Whether the subject is something in this proof, and not a kind of thing."""
    names_one = any(re.fullmatch(r"T\d+", word) for word in subject)
    if names_one and any(re.fullmatch(r"T\d+", word) for word in predicate) and predicate[0] in ("is", "has"):
        return False  # one formula is said to be another, in words that were not turned into an equation
    if subject and subject[0].endswith("ing") and predicate[0] not in wording.VERBS:
        return stem(predicate[0]) not in wording.OPERATIONS - {"cancel"} and predicate[0] != "give"
    kinds = [word for word in subject if word in wording.TOPICS or word in _SOLVED]
    if set(kinds) <= {"sum", "factor", "difference"}:
        return "same" not in subject
    at = subject.index(kinds[0])
    is_pointed_at = subject[at - 1 : at] and subject[at - 1] in wording.POINTING
    is_placed = subject[-2:] in (["on", "left"], ["on", "right"]) or subject[-1] in ("above", "below")
    is_named = names_one and len(kinds) == 1
    return "all" not in subject and bool(is_pointed_at or is_placed or is_named)
