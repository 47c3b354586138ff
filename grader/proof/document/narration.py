"""Tells words that assert nothing from words that might.

A clause asserts by having a subject and a verb, or a word that is a predicate, comparison, quantifier or negation.
The vocabulary has none of the second sort, so what is left to look for is the first.
"""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from grader.proof.document import wording
from grader.proof.document.wording import compiled, stem, words

FORMULA = r"[TSC]\d+"
TOPICS = frozenset(" ".join(line for _, line in wording.pairs("topics")).split())
JOINING, TALK, WORKING, ROLES = words("joining"), words("talk"), words("working"), words("roles")
MODIFIERS, COUNTING = words("modifiers"), words("counting")
_NOUNS = TALK | WORKING | ROLES | TOPICS
_PLAIN = JOINING | COUNTING | MODIFIERS | TALK | WORKING | ROLES | words("irregular")
_VERBS = words("actions")
_ACTIONS = frozenset(map(stem, _VERBS))
_MOVING, _NOT_LINEAR = frozenset(map(stem, words("moving"))), TOPICS - words("linear")
_GENERAL, _IDIOMS = words("general"), wording.pairs("idioms")
_LAWS, _HAPPENINGS = wording.any_line("laws"), wording.any_line("happenings")

_MAX_CLAUSES = 20  # in a sentence, among which rules are looked for
_AROUND_A_RULE = (
    "[,:()]|and|but|so|then|since|as|by|using|use|from|give|we|where|with|that|it|these|them"
    r"|recall|apply\w*|[SC]\d+"
)
_NEW_CLAUSE = "[,:()]|so|since|but|then|when|if|iff|where|aim|assume|suppose|note|recall|S|C"
_PRONOUNS = {"it", "they", "this", "that", "these", "those", "which", "here", "we", "i"}
_OPENS_AN_ASIDE = {"to", "for", "in", "on", "from", "by", "with", "after", "before", "at"}
_SHAPES = {"sum", "product", "square", "difference", "coordinate", "column", "row"}
_TIDYING = {"eliminate", "cancel", "clear", "isolate", "simplify"}
_OPENS_A_REASON = {"by", "using", "from", "via"}


def narrated(text: str) -> str:
    """As plain words, with `method` for each true rule, and without the set phrases that assert nothing."""
    text = re.sub(r"[;.!—]|\s–", ",", text).replace("[", "(").replace("]", ")")
    plain = wording.plain_words(text).strip(" ,")
    return _without_rules(wording.rewritten(_without_rules(plain), _IDIOMS))


def _without_rules(text: str) -> str:
    """A rule must be a whole clause or a run of clauses. The longest are tried first."""
    row = text.split()
    if all(re.fullmatch(rf"{FORMULA}|method|{_AROUND_A_RULE}", word) for word in row):
        return text
    cuts = [-1, *(at for at, word in enumerate(row) if re.fullmatch(_AROUND_A_RULE, word)), len(row)]
    for start, end in sorted(combinations(cuts[:_MAX_CLAUSES], 2), key=lambda span: span[0] - span[1]):
        clause = row[start + 1 : end]
        law = " ".join(word for word in clause if word not in _GENERAL)
        if compiled(_LAWS).fullmatch(law) or compiled(_HAPPENINGS).fullmatch(" ".join(clause)):
            row[start + 1 : end] = ["method"] * len(clause)
    return " ".join(row)


def as_clause(pattern: str) -> str:
    """A pattern that matches only a whole clause."""
    openers = (
        "^",
        *(f"(?<={word} )" for word in ("[,:(]", "so", "since", "and", "but", "as", "that", "then")),
    )
    return rf"(?:{'|'.join(openers)})(?:{pattern})(?= (?:[,:()]|so|since|and|but|by|as|with|S)(?: |$)|$)"


def is_action(word: str) -> bool:
    return stem(word) in _ACTIONS


def unknown_word(text: str, topics: frozenset[str] = TOPICS) -> str:
    """The first of some plain words that may assert something, or nothing. `topics` are those that are in place."""
    for clause, rest in clauses(text):
        if word := asserting_word(clause, rest, topics):
            return word
    return ""


def clauses(text: str) -> Iterator[tuple[list[str], str]]:
    """Each clause with the word that opens it, which is "." for the first, and the rest of the sentence."""
    start, opening = 0, "."
    for cut in compiled(f"{_NEW_CLAUSE}|$").finditer(f"{text} "):
        yield [opening, *text[start : cut.start()].split()], text[cut.start() :]
        start, opening = cut.end(), cut[0]


def asserting_word(clause: list[str], rest: str, topics: frozenset[str]) -> str:
    for at, word in enumerate(clause[1:], 1):
        if word == "is":
            is_harmless = _is_talk(clause[1:at], clause[at + 1 :], rest)
        elif word == "all":  # "add all the terms", and not "for all vectors"
            is_general = "can" in clause or {"matrix", "vector", "variable", "number"} & set(clause[at:])
            is_counted = clause[at + 1 : at + 2] in (["three"], ["four"])
            is_harmless = (is_counted or any(map(is_action, clause[:at]))) and not is_general
        elif word == "can":
            is_harmless = clause[at - 1] in ("we", "i", "one", "it") and "inequality" not in clause
        elif (stem(word) in _MOVING and _moves_a_thing(clause[at:])) or (
            word in _VERBS and _has_subject(clause, at)
        ):
            is_harmless = False
        else:
            is_harmless = word in _PLAIN or word in topics or is_action(word) or is_formula(word)
        if not is_harmless:
            return word
    return _topic_asserted(clause, rest)


def _moves_a_thing(instruction: list[str]) -> bool:
    """ "Split the variance" rests on a law, and only linear things are known to obey it."""
    return bool(_NOT_LINEAR.intersection(" ".join(instruction).replace("dot product", "").split()))


def is_formula(word: str) -> bool:
    return bool(re.fullmatch(FORMULA, word))


def _is_talk(subject: list[str], complement: list[str], rest: str) -> bool:
    """Whether an "is" only tells of the proof: "the idea is to expand", "this is the key step"."""
    while "and" in subject:
        subject = subject[subject.index("and") + 1 :]
    if "to" in complement:
        complement = complement[: complement.index("to")]
    elif not complement and not compiled("[,:] S|[,:]$|: .*|S").match(rest) and rest:
        return False
    about_the_proof = TALK | MODIFIERS | _PRONOUNS | {"of", "for", "in", "first", "next", "last", "above"}
    return (
        set(subject) <= about_the_proof | WORKING | {"other"} and set(complement) <= about_the_proof | ROLES
    )


def _has_subject(clause: list[str], at: int) -> bool:
    """Whether the verb there is said of something, as in "variances add", and is no instruction and no noun."""
    before, word, after = clause[at - 1], clause[at], [*clause, ""][at + 1]
    is_thing = before in TOPICS | ROLES or before in ("it", "they", "which", "everything", "same", "rule")
    if word in _NOUNS and after not in ("to", "into", "over", "across", "up", "out"):
        is_object = after in ("of", "rule", "formula") or any(map(is_action, clause[1 : at - 1]))
        return (is_thing or is_formula(before)) and not is_object
    opens_with_gerund = _is_gerund(clause[1])
    if word in _TIDYING and opens_with_gerund:  # "subtracting eliminates x"
        return False
    if clause[1] in _OPENS_AN_ASIDE and not is_thing:  # "for the second term use…"
        return False
    if opens_with_gerund and before not in JOINING and word not in _NOUNS:
        return True  # "adding equations multiplies…"
    is_gerund = _is_gerund(before) and word not in _NOUNS
    return is_thing or is_gerund or is_formula(before) or before in WORKING | {"this", "that", "these"}


def _is_gerund(word: str) -> bool:
    return word.endswith("ing") and is_action(word) and word not in _VERBS


def _topic_asserted(clause: list[str], rest: str) -> str:
    """A thing can be asserted with no verb of its own: "so a basis", "squaring gives the mean"."""
    text = " ".join(clause)
    leads_to_formula = not rest or re.search(FORMULA, rest) or rest.startswith(":")
    if found := re.search(r"\b(?:give|as)\b(?! .*\b(?:T\d|equation|using|by))(.*)", text):
        said = [
            word
            for word in found[1].replace("dot ", "").split()
            if word in TOPICS | {"identity", "another", "same"}
        ]
        is_shape = " as " in text and len(said) == 1 and said[0] in _SHAPES
        if said and not is_shape and not compiled("(?:: )?(?:S|C)").match(rest):
            return said[0]
    named = [word for word in clause if word in TOPICS]
    has_purpose = any(
        word in _OPENS_A_REASON | {"definition"}
        or is_formula(word)
        or (is_action(word) and not TOPICS.intersection((before, word)))
        for before, word in pairwise(clause)
    )
    is_instruction = (len(clause) > 1 and is_action(clause[1])) or "we" in clause
    if not named or has_purpose or is_instruction:
        return ""
    if compiled(": T").match(rest):  # "Diagonal: x" says what x is
        return named[0]
    if clause[1] in _OPENS_AN_ASIDE and clause[0] == "." and rest:  # "in components, …"
        return ""
    is_heading = clause[0] == "." and "method" not in clause and not clause[-1].endswith("ed")
    return "" if leads_to_formula and (is_heading or (rest and "method" not in clause)) else named[0]
