"""Cuts text into tokens. Runs of letters are split into the names and functions they spell.

Raises ReadError at a sign that it does not know, and UnknownWordError at a word.
"""

import re
from functools import cache
from typing import NamedTuple

from grader.maths.exceptions import ReadError, UnknownWordError
from grader.maths.parse.notation import normalise
from grader.maths.symbols import ACCENTS, GREEK, Vocabulary, ascii_name

MAX_DIGITS = 400
MAX_EXPONENT = 9999
INDEX_LETTERS = "ijk"
_MAX_LETTERS_IN_A_PRODUCT = 3  # a longer run of undeclared letters is more likely a word
_MAX_WORD_SHOWN = 30

_CIRCULAR = "sin cos tan sec csc cot sinh cosh tanh sech csch coth"
TRIGONOMETRIC = _CIRCULAR.split()
LOGARITHMS = ("log", "log2", "log10")
_OTHERS = (
    "sqrt cbrt root exp log log2 log10 abs sign floor ceil factorial binomial conj Re Im "
    "det rank trace transpose inv norm dot outer diag eye mean max min argmax argmin "
    "sum prod grad diff array set round mod gcd lcm"
)
FUNCTIONS = {
    **{name: name for name in _OTHERS.split() + TRIGONOMETRIC},
    **{prefix + name: "a" + name for name in TRIGONOMETRIC for prefix in ("a", "arc", "ar")},
    "ln": "log",
    "lg": "log10",
    "cosec": "csc",
    "cosech": "csch",
    "sgn": "sign",
    "tr": "trace",
    "Tr": "trace",
    "ceiling": "ceil",
    "comb": "binomial",
    "binom": "binomial",
    "nabla": "grad",
    "signum": "sign",
    "conjugate": "conj",
    "inverse": "inv",
    "matmul": "dot",
    "gradient": "grad",
    **dict.fromkeys(("matrix", "Matrix", "float64", "float32", "int64", "complex128"), "array"),
}
_KEYWORDS = {"and": "and", "or": "or", "not": "not", "in": "∈", "union": "∪", "partial": "∂"}
_ENGLISH = ("all", "any", "for", "if", "is", "let", "no", "of", "one", "so", "the", "two", "yes")
_NOT_NUMBERS = {"inf": "inf", "infty": "inf", "infinity": "inf", "dne": "DNE"}
_OTHER_NAMES = {"inf": "inf", "infinity": "inf", "oo": "inf", "lam": "lambda", "lamda": "lambda", "PI": "pi"}
_SIGNS = {"**": "^", "==": "=", ":=": "=", "<>": "!=", "=<": "<=", "+/-": "±", "+-": "±"}
_SIGNS |= {"-/+": "∓", "->": "=>", "==>": "=>", "≈": "~", "~=": "~", "&&": "and"}
_BIG_SIGNS = {"∑": "sum", "∏": "prod", "∇": "grad"}
_NUMBER = r"(?:[0-9]+(?:\.(?![a-df-zA-DF-Z]{2}|T)[0-9]*)?|\.[0-9]+)(?:[eE]([-+]?[0-9]+))?"
_SIGN = (
    r"<=>|==>|\+/-|-/\+|\*\*|&&|[=:!<>~]=|<>|=<|[-=]>|\+-|\.T(?![a-z])"
    r"|[-+*/^=<>()\[\]{},;:|!'%@&_~.·±∓≈∈∉∪∩∖∂⊤°‖⟨⟩⦃⦄⟦⟧⌊⌋⌈⌉⅟∁]"
)
_LONGEST_FUNCTION = max(map(len, FUNCTIONS))
_compiled = cache(re.compile)  # on first use, since a plain number needs only one pattern


class Token(NamedTuple):
    kind: str
    """`num`, `name`, `function`, `end`, or the sign or keyword itself."""
    text: str
    position: int
    spaced: bool = False
    """Whether white space came before it."""
    subscript: str = ""


def tokenise(text: str, vocabulary: Vocabulary) -> list[Token]:
    return _Lexer(text, vocabulary).tokens()


class _Lexer:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        source = normalise(text, lambda word: word in FUNCTIONS or word in vocabulary)
        self.text, self.origins = source.text, source.origins
        self.vocabulary = vocabulary
        self.at = 0
        self.stray_letters = 0
        self.longest_word = max([_LONGEST_FUNCTION, *map(len, vocabulary.spellings)])

    def tokens(self) -> list[Token]:
        tokens: list[Token] = []
        while True:
            before = self.at
            while self.text[self.at : self.at + 1].isspace():
                self.at += 1
            start = self.at
            if start == len(self.text):
                return [*tokens, Token("end", "", self.origins[start])]
            kind, text, subscript = self.next()
            tokens.append(Token(kind, text, self.origins[start], start > before, subscript))

    def take(self, pattern: str) -> re.Match[str] | None:
        match = _compiled(pattern).match(self.text, self.at)
        if match:
            self.at = match.end()
        return match

    def fail(self, reason: str, at: int) -> ReadError:
        return ReadError(reason, self.origins[at])

    def next(self) -> tuple[str, str, str]:
        start, character = self.at, self.text[self.at]
        if _is_letter(character):
            return self.word()
        if character in "()[]{},^":
            self.at += 1
            return character, character, ""
        if number := self.take(_NUMBER):
            if len(number[0]) > MAX_DIGITS:
                raise self.fail(f"A number may have at most {MAX_DIGITS} digits", start)
            if abs(int(number[1] or 0)) > MAX_EXPONENT:
                raise self.fail(f"The power of ten may be at most {MAX_EXPONENT}", start)
            return "num", number[0].rstrip("."), ""
        if character == "_" and self.text[start - 1] in ")]" and (lowered := self.subscript("", rank=2)):
            return "_", "_", lowered
        if character in _BIG_SIGNS:
            self.at += 1
            return "function", _BIG_SIGNS[character], ""
        if sign := self.take(_SIGN):
            return _SIGNS.get(sign[0], sign[0]), sign[0], ""
        shown = character if character.isprintable() else f"U+{ord(character):04X}"
        raise self.fail(f'I don\'t know the sign "{shown}"', start)

    def ahead(self, pattern: str, longest: int) -> str:
        """What `pattern`, which must be able to match nothing, matches here. It is not taken."""
        found: str = _compiled(pattern).findall(self.text, self.at, self.at + longest)[0]
        return found

    def whole_word(self) -> tuple[str, str, str] | None:
        """A keyword, or a function in other capitals, which count only as words by themselves."""
        whole = self.ahead("[A-Za-z]*", _LONGEST_FUNCTION + 1)
        folded = whole.lower()
        if whole in self.vocabulary:
            return None
        if folded in _KEYWORDS:
            self.at += len(whole)
            return _KEYWORDS[folded], whole, ""
        if folded in _NOT_NUMBERS:
            self.at += len(whole)
            return "name", _NOT_NUMBERS[folded], ""
        if whole in _ENGLISH:
            raise self.unknown_word(self.at)
        if whole != folded and folded in FUNCTIONS:
            self.at += len(whole)
            return "function", FUNCTIONS[folded], ""
        return None

    def word(self) -> tuple[str, str, str]:
        start = self.at
        if start == 0 or not self.text[start - 1].isalpha():
            self.stray_letters = 0
            if found := self.whole_word():
                return found
        spelling = self.ahead(r"\w*", self.longest_word + 1)
        if spelling not in self.vocabulary:
            spelling = self.longest_spelling()
        self.at += len(spelling)
        if spelling in FUNCTIONS and spelling not in self.vocabulary:
            return "function", FUNCTIONS[spelling], ""
        if len(spelling) == 1 and spelling.isascii() and spelling not in self.vocabulary:
            self.stray_letters += 1
            if self.stray_letters > _MAX_LETTERS_IN_A_PRODUCT:
                raise self.unknown_word(start)
        name = self.vocabulary.spellings.get(spelling) or _OTHER_NAMES.get(spelling)
        return self.decorated(name or ascii_name(spelling))

    def unknown_word(self, at: int) -> ReadError:
        while at and self.text[at - 1].isalpha():
            at -= 1
        word = _compiled(r"\w+").findall(self.text, at, at + _MAX_WORD_SHOWN)[0]
        error = UnknownWordError(
            f'I don\'t know the word "{word}"; if it is a product, put * in it', self.origins[at]
        )
        error.word = word
        return error

    def longest_spelling(self) -> str:
        ahead = self.text[self.at : self.at + self.longest_word + 1]
        run = _compiled(r"[^\W_]*").findall(ahead)[0]
        for size in range(min(len(run), self.longest_word), 1, -1):
            spelling = ahead[:size]
            if spelling[-1].isdigit() and ahead[size : size + 1].isdigit():
                continue
            if spelling in self.vocabulary:
                return spelling
            if spelling in ("log2", "log10") and not ahead[size:].startswith("("):
                continue
            if spelling == "xi" and "x" in self.vocabulary:
                continue
            if spelling in FUNCTIONS or spelling in GREEK or spelling in _OTHER_NAMES:
                return spelling
        return ahead[0]

    def decorated(self, name: str) -> tuple[str, str, str]:
        """A name with its accent and subscript."""
        if name in ("Sigma", "Pi") and self.starts_sum(name):
            return "function", "sum" if name == "Sigma" else "prod", ""
        if accent := self.take(f"[{''.join(ACCENTS)}]|_?(?:bar|hat|tilde)"):
            name += ascii_name(accent[0]).lstrip("_")
            name = self.vocabulary.spellings.get(name, name)
        return "name", name, self.subscript(name, self.vocabulary.rank(name.removesuffix("bar")))

    def starts_sum(self, name: str) -> bool:
        """Whether a capital sigma stands for ∑, as in `Σ_i` and `Σ_{i=1}^n`."""
        index = _compiled(r"_[{(]?\s*([ijk])\s*(=|[})]|(?![a-z0-9,]))").match(self.text, self.at)
        return bool(index and f"{name}_{index[1]}" not in self.vocabulary)

    def subscript(self, name: str, rank: int) -> str:
        if braced := self.take(r"_\s*(?:\{([^{}]+)\}|\(([^()]+)\))"):
            return "".join((braced[1] or braced[2]).split())
        if digits := self.take(r"[0-9]+(?![0-9]|\.[0-9])"):
            return digits[0]
        if rank and (letter := self.take(f"[{INDEX_LETTERS}](?![a-z]{{3}})")):
            if letter[0] not in self.vocabulary:
                return letter[0]
            self.at -= 1
        start = self.at + 1
        if not self.take(r"_\s?[^\W_]{1,30}"):
            return ""
        run = self.text[start : self.at].lstrip()
        size = self.subscript_length(name, run, rank)
        self.at -= len(run) - size
        if not all(_is_letter(one) or one in "0123456789" for one in run[:size]):
            raise self.fail("I can't read this subscript", start)
        return run[:size]

    def subscript_length(self, name: str, run: str, rank: int) -> int:
        """How much of `run` is lowered: `x_max` is one name, but `c_iu_i` is two."""
        if digits := re.match("[0-9]+(?![0-9ijk])", run):
            return digits.end()
        for size in range(len(run), 0, -1):
            if f"{name}_{ascii_name(run[:size])}" in self.vocabulary:
                return size
        if extreme := re.match("max|min", run):
            return extreme.end()
        if rank > 1 and re.match("[ijk0-9]{2}", run):
            return 2
        more_follows = self.text.startswith("_", self.at) or not run.isascii()
        return 1 if rank or more_follows or run[1:] in self.vocabulary else len(run)


def _is_letter(character: str) -> bool:
    return character.isalpha() and ascii_name(character).isascii()
