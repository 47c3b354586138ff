"""What may stand before an `=` and be set aside: the name of a quantity, never a formula in it.

`x = 2` gives the value 2. `x^2 = 2` does not, unless x^2 is what the question asks for.
"""

import re
from collections.abc import Callable

from grader.english import NEGATION
from grader.maths.exceptions import ReadError
from grader.maths.parse.lexer import FUNCTIONS
from grader.maths.parse.reader import read
from grader.maths.symbols import greek_name
from grader.maths.tree import names

_EQUALS = r"(?<![<>!=])(?:==?|:=?|[≈∝∈]|\\(?:approx|propto)|\b(?:is|are|equals)\b)(?![<>])"
_EQUALS += r"(?![^()=]{1,20}\)\s*[=≈])"  # but not the first of P(X = 2) = 0.5
_BETWEEN = r"[,;\n]\s*(?:and\b)?|\s(?:and|or)\b|\s(?=[^\W\d]|\\)"
_ROUGHLY = r"(?i)(?:\b(?:about|approximately|approx\b\.?|roughly)|(?<![^\s(\[,])~)\s*"
_MAX_LABEL = 100
_MAX_STARTS = 20

_WORD = (
    r"(?![²³¹⁰-⁹])[^\W\d](?:(?![²³¹⁰-ⁿ])[\w\u0300-\u036f]|['’′]|(?<=\w\w)-(?=[^\W\d]{2})|-(?=[^\W\d]{4}))*"
)
_WORDS = rf"{_WORD}(?:(?:,\s*|\s+){_WORD}|(?<=[^\W\d]{{3}}) \d\b)*"
_DERIVATIVE = r"[d∂]\w+\s*/\s*[d∂]\w+"
# These name a property of a matrix or of data, which is not itself the number that is due.
_SUMMARIES = "det rank trace norm mean max min sum prod inv array grad diff set"
_ARITHMETIC = {"or", "squared", "cubed", "twice", "half", "double", "times", "plus", "minus"}


def without_labels(text: str, is_asked: Callable[[str], bool]) -> tuple[str, list[str]]:
    """`λ1 = 5, λ2 = 2` as `5, 2` and its labels. Working, as in `8/10 = 0.8`, stays.

    `is_asked` says whether a formula is what the question wants the value of.
    """
    if not any(one.isalpha() or one in "=:≈~" for one in text):
        return text, []

    def is_label(piece: str) -> bool:
        if len(piece) > _MAX_LABEL or not any(map(str.isalpha, piece)) or piece.lstrip().startswith("and "):
            return False
        return is_name(piece) or _combines_members(piece) or is_asked(piece)

    *pieces, last = re.split(_EQUALS, re.sub(_ROUGHLY, "", text).replace("$", " "))
    kept = ""
    labels: list[str] = []
    if pieces and re.fullmatch(r"[(\[][^()\[\]]*", pieces[0]):
        kept, pieces[0] = pieces[0][0], pieces[0][1:]
    for piece in filter(str.strip, pieces):
        # After the first `=`, a piece may start with the value that belongs to the label before.
        ends = [0, *(gap.end() for gap in re.finditer(_BETWEEN, piece))]
        start = next((end for end in ends[:_MAX_STARTS] if is_label(piece[end:])), None)
        if start is None or (start and not (labels or kept.endswith("="))):
            kept += piece + "="
        else:
            value = piece[:start]
            kept += value + ("" if re.search(r"(?:^|[,;\n]|and|or)\s*$", value) else ", ")
            labels.append(piece[start:].strip())
    return kept + last, labels


def is_name(text: str) -> bool:
    """Whether `text` is words or a name such as `λ_1`, `f'(2)`, `det(A)`, `dy/dx` or `(x, y)`."""
    text = re.sub(r"^\s*\(?[A-Za-z]\d*[.)]\s+(?=\S)|#", "", text)  # a part's number, as in `(a) x`
    text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2", text).replace("\\partial ", "∂")
    text = re.sub(r"_\{[^{}]*\}|\\(?:left|right|math[a-z]+|text[a-z]*)|\\[ ,;]", "", text)
    text = re.sub(r"[\\{}*`]" if text.strip().startswith(("*", "`")) else r"[\\{}]", " ", text).strip()
    if re.fullmatch(rf"[(\[]{_WORDS}[)\]]|{_DERIVATIVE}", text):
        return True
    found = re.fullmatch(rf"({_WORDS})\s*(?:[(\[]([^()]*)[)\]])?", text)
    if not found or NEGATION.search(found[1]):
        return False
    words, inside = re.findall(r"[^\W\d_]+", re.sub(r"_\w*", "", found[1])), found[2] or ""
    if not words or words[-1] in re.findall(r"[^\W\d]+", inside):  # x(x + 1) is a product
        return False
    if re.search(r"\b[xyz] ?[xyz]\b", found[1]):  # so is xy
        return False
    ends_in_a_letter = len(greek_name(words[-1])) == 1
    for at, word in enumerate(words):
        is_applied = bool(inside) if at == len(words) - 1 else ends_in_a_letter
        if word.lower() in _ARITHMETIC or (is_applied and _is_function(word)):
            return False
        if word[-1] in "xyzθ" and _is_function(word[:-1]):  # lnx
            return False
    return True


def _is_function(word: str) -> bool:
    name = FUNCTIONS.get(word) or FUNCTIONS.get(word.lower())
    return name is not None and name not in _SUMMARIES.split()


def _combines_members(text: str) -> bool:
    """Whether it is working such as `λ1/(λ1 + λ2)`: a formula in several numbered values of one name."""
    try:
        tree = read(text)
    except ReadError:
        return False
    used = [name.partition("_") for name in names(tree)]
    is_one_family = len({base for base, _, _ in used}) == 1 and all(number.isdigit() for *_, number in used)
    return tree.op in ("add", "mul", "div") and len(used) > 1 and is_one_family
