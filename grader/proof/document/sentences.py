"""Cuts a document into sentences, and tells the formulas in each from the words around them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from grader.maths.parse.lexer import FUNCTIONS, TRIGONOMETRIC
from grader.maths.symbols import GREEK, Vocabulary
from grader.proof.document.markup import BREAK, SOFT

RELATION = r"[=<>≤≥≠≈⩽⩾≡≔]|!="
SLOT = "[\ue000-\uf8ff]"
"""Where a formula stands among the words of a sentence."""

_SHORT = "am an as at be by do eg go he ie if in is it me my no of oh ok on or so st to up us we"
_ABBREVIATIONS = "why try wrt qed pca psd wlog kkt svd iff mse wts rtp"
SHORT_WORDS = frozenset(f"{_SHORT} {_ABBREVIATIONS}".split())
_PREFIXES = "sum det tr trace sqrt grad nabla max min argmax ln log exp partial"
_OPERATORS = frozenset([*_PREFIXES.split(), *TRIGONOMETRIC])
# Short names such as pi and mu are left out, or "pick" and "must" would be products.
_NAMES = "|".join(
    [
        "rho",
        "sqrt",
        "lamda",
        "^lam(?![bd])",
        "(?<=[xyz])(?:bar|hat)",
        *(name for name in GREEK if len(name) > 3),
    ]
)
_WORD = re.compile(r"(?<![\\A-Za-z])[A-Za-z]+(?:-[a-z]{3,})*(?:['’](?:s|t|ll|ve|re|m|d)\b)?")
_OPENERS, _CLOSERS = "([{⟦⟨", ")]}⟧⟩"
_DANGLING = r"(?i)\b(?:the|an|of|is|are|to|that|and|or|with|when|if|at|by|for|where|not|be|its|\w+est)$"


class Formula(NamedTuple):
    text: str
    line: int
    at: int
    """Its place in the words of its sentence."""


class Sentence(NamedTuple):
    words: str
    """With one character from SLOT for each formula."""
    formulas: tuple[Formula, ...]
    lines: tuple[int, ...]
    """The line of each character of `words`."""

    def formula_at(self, slot: str) -> Formula:
        return self.formulas[ord(slot) - 0xE000]


def sentences(text: str, vocabulary: Vocabulary) -> Iterator[Sentence]:
    """The sentences of text that `markup.plain` has been over."""
    ends = [at for at, character in enumerate(text) if character in ("\n", SOFT)]
    is_word = [False] * len(text)
    for match in reversed(list(_WORD.finditer(text))):
        if _is_prose(match, vocabulary, is_word):
            is_word[match.start() : match.end()] = [True] * len(match[0])
    text = _joined(text, is_word)
    for span in re.finditer(
        rf"(?:[^\n{BREAK}.?]|(?<![\w ]\w)(?<![a-z])\?|\.(?![\s{BREAK}]|$)|(?<=\d)\.(?= +[-\d\]]))+[.?]?", text
    ):
        _mark_punctuation(text, span.start(), span.end(), is_word)
        words, formulas, lines = "", list[Formula](), list[int]()
        for start, end in _runs(is_word, span.start(), span.end()):
            piece = text[start:end]
            places = [bisect_left(ends, at) + 1 for at in range(start, end)]
            if not is_word[start] and re.search(r"[^\s\-–—…\"“”'’!*/.]", piece):
                line = places[len(piece) - len(piece.lstrip())]
                formulas.append(Formula(piece.strip(), line, len(words) + 1))
                piece, places = f" {chr(0xE000 + len(formulas) - 1)} ", [line] * 3
            words += re.sub(r"\s", " ", piece)
            lines += places
        if formulas or re.search(r"\w", words):
            yield Sentence(words, tuple(formulas), tuple(lines))


def _is_prose(match: re.Match[str], vocabulary: Vocabulary, is_word: list[bool]) -> bool:
    """Whether a run of letters is English. What stands to its right has been decided already."""
    word, text = match[0], match.string
    before, after = text[max(0, match.start() - 12) : match.start()], text[match.end() : match.end() + 12]
    following = match.end() + len(after) - len(after.lstrip(" "))
    word_follows = following < len(text) and is_word[following]
    if re.search(r"(?:[_^]\{?|\\[a-z]+\{|\w\.|[α-ωΑ-Ω])\Z", before) and not (
        before.endswith(".") and word.istitle() and word != "T"
    ):
        return False
    if word in ("tr", "trace", "det") and re.match(r"(?:²|\^2)(?!\()", after):
        return True
    if word in ("a", "A", "I"):
        is_operand = re.search(rf"(?:[-+*/(@]|{RELATION}) *\Z|[^\s(]\Z", before)
        is_subject = re.match(
            r" +(?:is|has|be|and|or|are|for|with|to|commutes?|times|on|from|gives)\b", after
        )
        opens = word == "a" and (re.match(r" +\d", after) or before.endswith("such "))
        return bool(after[:1] == " " and (word_follows or opens) and not is_operand and not is_subject)
    if word in vocabulary or len(word) == 1 or re.match(r"[_^]|\.[A-Za-z]\w*[(.]|\.T\b", after):
        return False
    if word.lower() in FUNCTIONS or word in _OPERATORS:
        if re.match(r"[({\[]|(?:2|10)\(", after):
            return False
        is_applied = re.match(r" *[^\s=,.:;)<>≤≥]", after) and not word_follows
        return not (word.lower() in _OPERATORS and is_applied and not re.search(r"(?i)\b(?:the|a) $", before))
    if word.lower() in SHORT_WORDS and (len(word) > 2 or word[1].islower()):  # AS and bE are products
        return not re.search(r"[\d*/+]\Z", before) or not word.islower()
    return not _spells_symbols(word, vocabulary, before, after)


def _spells_symbols(word: str, vocabulary: Vocabulary, before: str, after: str) -> bool:
    """Whether it is a product such as `Sw`, `sxsy` or `lambdaw`."""
    declared = sorted(
        map(re.escape, (name for name in vocabulary.spellings if len(name) > 1)), key=len, reverse=True
    )
    letters = re.sub(_NAMES, "", word)
    if word in GREEK or re.fullmatch(f"(?:{'|'.join(declared)})+", letters):
        return True
    if len(letters) <= 1 + (letters == word) or not re.search("[aeiou]", letters.lower()):
        return len(letters) <= 6
    is_operand = re.search(r"(?:[\d*/+=@]|[-+*=] )\Z", before) and not re.match(" [a-z]{2}", after)
    has_operator = re.match(r"[*/+@ᵀ²'α-ω]| ?[-+*] ", after) or (word.isupper() and re.match(" ?=", after))
    has_inner_capital = re.search("[A-Z]", word[1:]) and not re.search(r"(?:^\s?|[A-Za-z] )\Z", before[-2:])
    return len(letters) <= 4 and "'" not in word and bool(is_operand or has_operator or has_inner_capital)


def _joined(text: str, is_word: list[bool]) -> str:
    """Makes soft each line end that a bracket, an operator or a sentence runs past."""
    pieces = list(text)
    start = 0
    for gap in re.finditer(rf"(?<![ \t,])[ \t,]*[\n{BREAK}][\s{BREAK},]*", text):
        before, after = text[start : gap.start()][-2000:], text[gap.end() : gap.end() + 600]
        is_open = _depth(before) > 0 > _depth(after.split("\n\n")[0])
        is_prose = (
            len(before) > 60
            and gap[0].count("\n") == 1
            and re.match("[a-z]{2}", after)
            and is_word[gap.end()]
        )
        is_wrapped = (is_prose and is_word[gap.start() - 1]) or re.search(_DANGLING, before[-30:])
        if is_open or is_wrapped or _runs_on(before, gap[0], after.split("\n")[0]):
            joint = gap[0].replace("\n", SOFT).replace(BREAK, " ")
            pieces[gap.start() : gap.end()] = joint if is_open else joint.replace(",", " ")
        else:
            start = gap.end()
    return "".join(pieces)


def _runs_on(before: str, gap: str, after: str) -> bool:
    """Whether one formula was broken over the two lines."""
    if re.search(r"(?:[-+−*/±=≤≥@]|\\cdot|\\times)$", before[-6:]) or re.match(r"or\b", after):
        return True
    if before.endswith("⟧)") and after.startswith("(⟦"):
        return BREAK not in gap
    if not re.search(RELATION, before):
        return bool(re.match(r"\+ ", after))
    return bool(re.match(r"[+±]|[-−] |\\pm|\\cdot", after) and not re.search(RELATION, after))


def _depth(text: str) -> int:
    return sum(map(text.count, _OPENERS)) - sum(map(text.count, _CLOSERS))


def _mark_punctuation(text: str, start: int, end: int, is_word: list[bool]) -> None:
    """Counts as words the commas between formulas, and the brackets round a remark."""
    groups: list[list[int]] = [[start]]
    for at in range(start, end):
        if text[at] in _OPENERS:
            groups.append([at])
        elif text[at] in _CLOSERS and len(groups) > 1:
            opener, *stops = groups.pop()
            stands_apart = text[opener] in "([" and (opener == start or text[opener - 1].isspace())
            is_logic = re.search(r"\b(?:and|or)\s*$", text[start:opener]) or re.match(
                r"\s*(?:and|or)\b", text[at + 1 : end]
            )
            inside = text[opener:at]
            if stands_apart and (
                any(is_word[opener:at])
                or (re.search(RELATION, re.sub(r"_[{(].*?[})]", "", inside)) and not is_logic)
            ):
                groups[0] += [opener, at, *stops]
        elif (
            text[at] in ",;"
            or (text[at] == ":" and text[at + 1 : at + 2] != "=")
            or (text[at] in ".?" and at == end - 1)
        ):
            groups[-1].append(at)
    for at in groups[0][1:]:
        is_word[at] = True
    # A wide gap parts two equations on one line.
    for gap in re.finditer(
        rf"(?:{RELATION})[^=<>≤≥]*?[^-+*/=<>≤≥\s] ( )\s+(?=[^-+−*/=<>≤≥\s][^=<>≤≥]*(?:{RELATION}))",
        text[start:end],
    ):
        if _depth(text[start : start + gap.end()]) == 0 and len(gap[0]) - len(gap[0].rstrip()) > 2:
            is_word[start + gap.start(1)] = True


def _runs(is_word: list[bool], start: int, end: int) -> Iterator[tuple[int, int]]:
    for at in range(start + 1, end + 1):
        if at == end or is_word[at] != is_word[start]:
            yield start, at
            start = at
