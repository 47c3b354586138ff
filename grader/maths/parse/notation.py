"""Rewrites Unicode, LaTeX and numpy spellings into the few that the lexer knows.

Raises ReadError at a LaTeX command that it does not know.
"""

import re
import unicodedata
from collections.abc import Callable

from grader.maths.exceptions import ReadError
from grader.maths.symbols import GREEK

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏˣʸᵗ"
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₘₐₓᵧ"
_CHARACTERS = {
    **dict.fromkeys("−–—‐‑‒", "-"),
    **dict.fromkeys("·⋅∙•", "·"),
    **dict.fromkeys("’′‘´", "'"),
    **dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u2061\u2062\ufe0f", ""),
    "×": "*",
    "∗": "*",
    "÷": "/",
    "⁄": "/",
    "∕": "/",
    "ᵀ": "^⊤",
    "∥": "‖",
    "ˆ": "^",
    "≤": "<=",
    "⩽": "<=",
    "≥": ">=",
    "⩾": ">=",
    "≠": "!=",
    "≡": "=",
    "≔": "=",
    "≃": "≈",
    "⇒": "=>",
    "⟹": "=>",
    "→": "=>",
    "⇔": "<=>",
    "⟺": "<=>",
    "∧": " and ",
    "∨": " or ",
    "¬": " not ",
    "√": " sqrt ",
    "∛": " cbrt ",
    "∞": " inf ",
    "∅": "⦃⦄",
    "ℒ": "L",
    "∉": "∉",  # which would otherwise fall apart into ∈ and a stroke
    "⋃": "∪",
    "⧵": "∖",
    "Ø": "⦃⦄",
}
_COMMANDS = {
    **GREEK,
    "varepsilon": "ε",
    "varphi": "φ",
    "vartheta": "θ",
    "varrho": "ρ",
    "ell": "l",
    "cdot": "·",
    "times": "*",
    "ast": "*",
    "div": "/",
    "pm": "±",
    "mp": "∓",
    "%": "%",
    "le": "<=",
    "leq": "<=",
    "leqslant": "<=",
    "ge": ">=",
    "geq": ">=",
    "geqslant": ">=",
    "lt": "<",
    "gt": ">",
    "ne": "!=",
    "neq": "!=",
    "approx": "≈",
    "equiv": "=",
    "in": "∈",
    "notin": "∉",
    "cup": "∪",
    "cap": "∩",
    "setminus": "∖",
    "smallsetminus": "∖",
    "backslash": "∖",
    "mid": "|",
    "colon": ":",
    "lbrack": "[",
    "rbrack": "]",
    "R": " R ",
    "implies": "=>",
    "Rightarrow": "=>",
    "Longrightarrow": "=>",
    "rightarrow": "=>",
    "to": "=>",
    "iff": "<=>",
    "Leftrightarrow": "<=>",
    "Longleftrightarrow": "<=>",
    "coloneqq": "=",
    "land": " and ",
    "wedge": " and ",
    "lor": " or ",
    "vee": " or ",
    "neg": " not ",
    "top": "⊤",
    "intercal": "⊤",
    "prime": "⊤",
    "partial": "∂",
    "nabla": "∇",
    "circ": "°",
    "sum": "∑",
    "prod": "∏",
    "infty": " inf ",
    "emptyset": "⦃⦄",
    "varnothing": "⦃⦄",
    "|": "‖",
    "Vert": "‖",
    "lVert": "‖",
    "rVert": "‖",
    "vert": "|",
    "lvert": "|",
    "rvert": "|",
    "{": "⦃",
    "}": "⦄",
    "langle": "⟨",
    "rangle": "⟩",
    "\\": ";",
    "_": "_",
    "lfloor": "⌊",
    "rfloor": "⌋",
    "lceil": "⌈",
    "rceil": "⌉",
    **dict.fromkeys(("frac", "dfrac", "tfrac", "cfrac"), "⅟"),
    **dict.fromkeys(("binom", "dbinom", "tbinom"), "∁"),
    **dict.fromkeys((*",;:! ()[]", "quad", "qquad", "displaystyle", "textstyle"), " "),
    **dict.fromkeys(("left", "right", "limits", "nolimits", "bf", "rm", "sf", "boxed"), ""),
    **{size + side: "" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")},
}
_FONTS = r"\\(?:math(?:bf|rm|it|sf|cal|scr|bb)|text(?:bf|rm|it)?|operatorname|boldsymbol|bm|vec)"
# A vector, as in <1, 2> + t<3, 4>. In `x < 1, y > 2` something stands after the >.
_ANGLE_BRACKETS = r"<([^<>=,]*,[^<>=]*)>(?=\s*(?:$|[,;})⦄]|and\b|[-+][^<>=,]*<))"
_MAX_COMMAND_SHOWN = 20
_MARKS = {"bar": "\u0304", "overline": "\u0304", "hat": "\u0302", "tilde": "\u0303"}


class TrackedText:
    """Text under rewriting, which remembers where each character was typed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.origins = list(range(len(text) + 1))

    def rewrite(self, pattern: str, new: str | Callable[[re.Match[str]], str]) -> None:
        pieces: list[str] = []
        origins: list[int] = []
        done = 0
        for match in re.finditer(pattern, self.text):
            piece = match.expand(new) if isinstance(new, str) else new(match)
            pieces += self.text[done : match.start()], piece
            origins += self.origins[done : match.start()]
            origins += [self.origins[match.start()]] * len(piece)
            done = match.end()
        self.text = "".join(pieces) + self.text[done:]
        self.origins = origins + self.origins[done:]


def normalise(text: str, known_words: Callable[[str], bool]) -> TrackedText:
    """`text` in plain notation. `known_words` says which LaTeX commands are just words."""
    source = TrackedText(text)
    if not text.isascii():
        _from_unicode(source)
    if "\\" in source.text or "$" in source.text:
        _from_latex(source, known_words)
    if "^" in source.text and "_" in source.text:  # σ^2_x is σ_x^2
        source.rewrite(r"(\^(?:\{[^{}]*\}|[0-9T⊤]))(_(?:\{[^{}]*\}|\w))", r"\2\1")
    if "." in source.text:
        source.rewrite(r"\b(?:np|numpy|math|sp|sympy)\.(?:linalg\.)?(?=[a-z])", " ")
    if "exist" in source.text.lower():
        source.rewrite(r"(?i)\bdoes(?: not|n't) exist\b", "DNE")
    if ">" in source.text:
        source.rewrite(_ANGLE_BRACKETS, r"⟨\1⟩")
    if "dtype" in source.text:
        source.rewrite(r",\s*dtype=\w+", "")
    return source


def _from_unicode(source: TrackedText) -> None:
    # Raised and lowered characters come first, because NFKC would turn 2³ into 23.
    source.rewrite(f"[{_SUPERSCRIPTS}]+", lambda run: "^{" + _plain(run[0]) + "}")
    source.rewrite(f"[{_SUBSCRIPTS}]+", lambda run: "_{" + _plain(run[0].replace("ᵧ", "y")) + "}")
    source.rewrite("[¼-¾⅐-⅞]", lambda part: "⅟{" + _plain(part[0]).replace("/", "}{") + "}")
    source.rewrite(r"[^\x00-\x7f⅟]", lambda one: _CHARACTERS.get(one[0], _plain_letter(one[0])))


def _plain_letter(character: str) -> str:
    plain = _plain(character)
    # Any other small or circled digit would silently join the number beside it.
    is_odd_digit = unicodedata.category(character) in ("No", "Lm")
    return character if is_odd_digit else plain


def _plain(text: str) -> str:
    return "".join(_CHARACTERS.get(one, one) for one in unicodedata.normalize("NFKD", text))


def _from_latex(source: TrackedText, known_words: Callable[[str], bool]) -> None:
    def command(match: re.Match[str]) -> str:
        name = match[1]
        if name in _COMMANDS:
            return _COMMANDS[name]
        if known_words(name):
            return f" {name} "
        shown = name[:_MAX_COMMAND_SHOWN] if name.isprintable() else ""
        raise ReadError(f"I don't know the command \\{shown}", source.origins[match.start()])

    # Between sets a backslash is their difference. As LaTeX it would be a space or a brace.
    source.rewrite(r"(?<=[R)\]\[}])\s*\\\s*(?=\{(?:[^{}\\]|\\[a-z])*\})", "∖")
    if not known_words("R"):
        source.rewrite(r"(?<=\bR)\s*\\\s+(?=[(\[\]]|\\\{)", "∖")
    source.rewrite(r"\$|\\(?:left|right)\.", " ")
    source.rewrite(r"\\\\(?=\s*\\end)", "")
    source.rewrite(r"\\begin\{vmatrix\}", " det⟦")
    source.rewrite(r"\\begin\{(?:[pbB]?matrix|smallmatrix|array\}\{[lcr|]*)\}", "⟦")
    source.rewrite(r"\\end\{(?:[pbBv]?matrix|smallmatrix|array)\}", "⟧")
    source.rewrite(r"(?<=[_^])" + _FONTS + r"\s*(\{[^{}]*\})", r"\1")
    source.rewrite(_FONTS + r"(?![a-z])\s*(?:\{([^{}]*)\})?", r" \1")
    source.rewrite(
        r"\\(?:wide)?(bar|overline|hat|tilde)\s*(?:\{\s*(\\?[^\W_]+)([^{}]*)\}|(\\[a-zA-Z]+|\w))",
        lambda match: f" {match[2] or match[4]}{_MARKS[match[1]]}{match[3] or ''}",
    )
    source.rewrite(r"(?s)\\([a-zA-Z]+|.)", command)
    # TeX takes one digit as an argument: \frac12.
    source.rewrite(r"⅟\s*(\d)\s*(?:(\d)|(?=\D))", lambda m: f"⅟{{{m[1]}}}" + (f"{{{m[2]}}}" if m[2] else ""))
