"""Takes a document's layout away and leaves its words and formulas, each on the line where it was typed."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

SOFT = "\x0b"
"""The end of a line that the formula or sentence runs past."""
BREAK = "\x1e"
"""The end of a step in the middle of a line."""
DOTS = "Ξ_{dots}"
"""An ellipsis, spelt as a name that the reader takes and nobody uses."""

_Rule = tuple[str, str | Callable[[re.Match[str]], str]]
_GROUP = r"\{(" + r"(?:[^{}]|\{" * 4 + r"[^{}]*+" + r"\})*+" * 4 + r")\}"  # with braces up to four deep in it
_MACRO = rf"\\(?:(?:re)?newcommand\*?|def)\s*\{{?\\([A-Za-z]+)\}}?(?:\[([1-3])\])?\s*{_GROUP}"
_MAX_MACROS = 100
_MAX_EXPANDED = 45_000  # characters
_MATRIX = r"(?:[pbBv]?matrix|smallmatrix|array)"


def _blank(match: re.Match[str]) -> str:
    return " " + "\n" * match[0].count("\n")


def _matrix(match: re.Match[str]) -> str:
    body = re.sub(r"\\\\(?:\[\w*\])?(?=\s*$)", "", match["body"])
    body = re.sub(r"\\\\(?:\[[\w.]*\])?", ";", body).replace("&", ",").replace("\n", SOFT)
    is_determinant = match["kind"] == "vmatrix" or "|" in (match["open"] or "")
    before = SOFT * (match["open"] or "").count("\n")
    return f"{before} {'det' * is_determinant}(⟦{body}⟧){SOFT * (match['close'] or '').count(chr(10))}"


def _text(match: re.Match[str]) -> str:
    return f" {match[1]} " if re.search(r"[A-Za-z]{2}|\s", match[1]) else match[1]


def _dash(match: re.Match[str]) -> str:
    """A bullet if there are others or a word follows it, and otherwise a minus sign."""
    lines = match.string.split("\n")
    dashes = sum(line.startswith("- ") for line in lines)
    has_others = dashes > 2 or dashes == 2 == sum(bool(line.strip()) for line in lines)
    is_list = has_others or re.match(r" |[A-Za-z]{2,} [a-z]", match.string[match.end() :][:30])
    return " " if is_list else match[0]


def _last_member(match: re.Match[str]) -> str:
    """`xn` as `x_n`, for someone who writes `x1`."""
    return f"{match[1]}_{match[2]}" if f"{match[1]}1" in match.string and match[0] != "up" else match[0]


def _entry(match: re.Match[str]) -> str:
    """`X[i, 1]` with subscripts, which count from 1 unless some other entry shows that they count from 0."""
    start = int(bool(re.search(r"[\w)]\[(?:0|0, ?\w|[\w:], ?0)\]", match.string)))
    return "_{" + "".join(str(int(one) + start) if one.isdigit() else one for one in match.groups()) + "}"


def _moment(match: re.Match[str]) -> str:
    """`Cov(x, y)` as the one name `Cov_xy`."""
    inside = re.sub(r"\\[a-z]+|[\W_]", "", unicodedata.normalize("NFKD", match[2]))
    return f"{match[1].title()}_{{{inside}}}"


def _place(match: re.Match[str]) -> str:
    """`entry (1, 2)` as the words `entry one two`, unless places are counted from 0."""
    digits = re.findall(r"\d", match[0])
    is_plain = len(digits) == 2 and set(digits) <= {"1", "2"} and not re.search(r"\(0, ?\d\)", match.string)
    return (
        f" entry {' '.join(('one', 'two')[int(one) - 1] for one in digits)} " if is_plain else " that entry "
    )


def _drawn_matrix(match: re.Match[str]) -> str:
    """Rows typed under each other, each in its own brackets or bars."""
    rows = [row.strip()[1:-1].strip() for row in match[0].split("\n")]
    rows = [row if "," in row else re.sub(r"\s{2,}|\t", ", ", row) for row in rows]
    rows = [re.sub(r"^[:.](?:, [:.])*$", "…", row) for row in rows]
    return "det" * (match[0][0] == "|") + "(⟦" + f";{SOFT}".join(rows) + "⟧)"


_ROW = r"[\[|⎡⎢⎣](?:[^\[\]|⎤⎥⎦\n=]|\[\w,? ?\w?\])+[\]|⎤⎥⎦]"
# The rules apply in order. First LaTeX: structure goes, and signs that sentences are cut at become Unicode.
_LATEX: list[_Rule] = [
    (r"(?s)\A.*?\\begin\{document\}|\\end\{document\}.*", _blank),
    (r"(?m)(?<![\\\d])%.*", ""),
    (
        rf"\\(?:documentclass|usepackage|label|tag\*?|[hv]space\*?|author|date|phantom)(?:\[[^]\n]*\])?{_GROUP}",
        _blank,
    ),
    (r"\\(?:eq)?ref\{[^{}]*\}", " above "),
    (
        rf"(?s)(?P<open>\\left[(\[|]\s*)?\\begin\{{(?P<kind>{_MATRIX})\}}(?:\{{[lcr| ]+\}})?"
        rf"(?P<body>(?:(?!\\begin).)*?)\\end\{{{_MATRIX}\}}(?(open)(?P<close>\s*\\right[)\]|]))",
        _matrix,
    ),
    (r"\\begin\{(theorem|claim|lemma|proposition)\*?\}", " Claim: "),
    (r"\\(?:begin|end)\{(?!cases)[A-Za-z]+\*?\}(?:\[[^]\n]*\]|\{\d\})?|\\item(?:\[[^]\n]*\])?", BREAK),
    (r"\\\\(?:\[[\w.]*\])?|\\(?:par|newline)\b", BREAK),
    (r"\\(?:text|mathrm|mathsf)\s*\{\s*T\s*\}|\\(?:mathsf|rm) T\b", "{T}"),
    (r"\^\s*\{\s*\{T\}\s*\}", "^T"),
    (r"_\s*\{?\\(?:text|mathrm|rm)?\s*\{?(max|min|opt)\}?(?(1)\}?)", lambda m: "_" + m[1] + _unpaired(m[0])),
    (rf"\\(?:text(?:bf|it|rm|normal|tt)?|emph|mbox|intertext|underline){_GROUP}", _text),
    (rf"\\(?:(?:sub)*section|paragraph|title)\*?{_GROUP}", rf"\1{BREAK}"),
    (rf"\\(?:boxed|underbrace){_GROUP}(?:_{_GROUP})?", r" \1 "),
    (rf"\\(?:overset|stackrel){_GROUP}{_GROUP}", r" \2 "),
    (r"\\(?:operatorname\*?|mathrm)\{([A-Za-z\\, ]{2,})\}", lambda m: " " + re.sub(r"[\\, ]", "", m[1])),
    (r"\\arg\s*\\(max|min)", r" arg\1"),
    (
        r"\\(?:qed(?:here)?|(?:black)?square|Box|hfill|noindent|nonumber|notag|maketitle|(?:med|big|small)skip)\b",
        " ",
    ),
    (r"\\q?quad\b", "   "),
    (r"\\[,;:! ]|(?<!\s)~|~(?![\s=])|&", " "),
    (r"\\forall\b", " for all "),
    (r"\\therefore\b", "∴"),
    (r"\\because\b", "∵"),
    (r"\\(?:implies|iff|to|(?:[Ll]ong)?(?:[Ll]eft)?[Rr]ightarrow)\b", "⇒"),
    (r"\\[lcvd]?dots[bc]?\b", "…"),
    (r"\\(?:leq?|leqslant)(?![a-z])", "≤"),
    (r"\\(?:geq?|geqslant)(?![a-z])", "≥"),
    (r"\\neq?(?![a-z])", "≠"),
    (r"\\(?:equiv|coloneqq|triangleq)\b", "="),
    (r"\\in\b", "∈"),
    (r"\\perp\b", "⊥"),
    (r"\\langle(?![a-z])", "⟨"),
    (r"\\rangle(?![a-z])", "⟩"),
    (r"\\mathbb\s*\{?R\}?", "ℝ"),
    (r"\\(?:left|right|[bB]igg?[lr]?)(?![a-zA-Z.])", ""),
]
# Markdown, step numbers and margin notes; then arrows as words, and one spelling for sums, dots and ±.
_LAYOUT: list[_Rule] = [
    (r"\$\$|\\[\[\]]|(?<=[^\s$])\$[ \t]+\$(?=[^\s$])", "    ,"),
    (r"(?m)^[ \t]*(?:```|~~~).*|^[ \t]*(?:[-=_*] ?){3,}$|<!--.*?-->", ""),
    (r"\$|\\[()]|`|[∎□■◻✓✔]", " "),
    (r"(?<![\w)\]*])(\*\*|\*|__|_)(?=[^\s*_])([^*\n]{1,200}?)(?<=[^\s_^])\1(?![\w(*{])", r"\2"),
    (r"(?m)^[ \t]*(?:(?:#+|>(?!=)|[*•]|//)[ \t]*)+", ""),
    (r"(?m)^[ \t]*- ", _dash),
    (r"(?mi)^[ \t]*(?:(?:step|line) ?\d+[a-z]?[ \t]*[.:)–—-]?|\d{1,3}[a-z]?[.):](?!\d)|[a-e]\))", " "),
    (r"(?m)^[ \t]*[(\[](?:\d{1,3}|[a-e]|[ivx]{1,4})[)\]][ \t]+(?![-+*/^=])", " "),
    (
        r"(?m)(?<=[^-+*/=\s])[ \t]+(?:(?:\.{3,}|-{2,}|…)[ \t]*)?[(\[](?:\d{1,2}|\*+|[ivx]{1,3})[)\]](?=[ \t.,]*$)",
        "",
    ),
    (rf"{_ROW}(?:[ \t]*\n[ \t]*{_ROW}(?=[ \t]*(?:$|\n|=)))+", _drawn_matrix),
    (r"[ \t](?:#|//|<-+|←|--|—)[ \t]", ", "),
    (
        r"(?i)\b(i\.e|e\.g|s\.t|w\.r\.t|w\.l\.o\.g|q\.e\.d)\b\.?",
        lambda m: m[1].replace(".", "").lower() + " ",
    ),
    (r"(?i)\b(eqn?|resp|cf)\.", r"\1"),
    (r"<?[-=]{1,2}>|[⇒⟹→⟶⇔⟺↔∴]", " so "),
    ("plus or minus|plus/minus", "±"),
    ("∵", " since "),
    ("∀", " for all "),
    (r"(?:∈|\bin\b)\s*[ℝR](?![a-z])(?:\^\s*(?:\{[^{}]*\}|\([^()]*\)|\w+)|[ⁿᵈᵖ²³ˣ]*)", " is real "),
]
# Ways to name an entry, a moment or an optimum, which in a plain chain could be ordinary algebra.
_SHORTHAND: list[_Rule] = [
    (r"(?i)\\?\b(var|cov)\s*[(\[]([^()\[\]\n]{1,40})[)\]]", _moment),
    (r"(?i)\b(?:row +([ijk1])|([ijk]) *-? ?th row) +of +([\w{}]+) +is\b(?= +[(\[])", r"(\3)_{\1\2} ="),
    (r"(?i)\bcolumn +i +of +([\w{}]+) +is\b(?= +[(\[])", r"(\1^T)_{i} ="),
    (r"(?:\b([\w{}]+) +has rows|\brows of +([\w{}]+) +are)(?= +[(\[][^\n]*[iᵢ])", r"(\1\2)_{i} ="),
    (r"(?i)\b(?:entry|element) +\((\w), ?(\w)\) +of +(\S+(?: \S+)??) +is\b", r"(\3)_{\1\2} ="),
    (r"(?i)\((\w), ?(\w)\) *(?:-?th)?[ -]?(?:entry|element) +of +(\S+(?: \S+)??) +is\b", r"(\3)_{\1\2} ="),
    (r"_(\dn|n\d)(?![\w])", r"_{\1}"),
    (
        r"(?i)\(\w, ?\w\)(?:-?th)?[ -]?(entry|element|position)|(entry|element|position) \(\w, ?\w\)",
        _place,
    ),
    (r"(?m)^[ \t]*\([12], ?[12]\)(?: ?= ?\([12], ?[12]\))?(?=\s*[:=])", _place),
    (r"(?<!\S)(\S+) ?= ?(\S+) +or +(?:\1 ?= ?)?[-−]\2(?!\w)", r"\1 = ±\2"),
    (
        r"(?<![\w{(])(?:[ijk], ?)?[ijk] ?= ?[12] ?(?:\.{2,3}|…|to|, ?(?:2, ?)?(?:\.{3}|…),?) ?[a-zN]\b(?![})])",
        "each",
    ),
    (r"\b(max|min)(?:imum)? +over +[^=\n,.]{1,25}?(?= +=| +of\b| +is\b)", r"\1"),
    (r"\b(\w+)\.mean\((?:axis ?= ?)?0\)|\bmean\((\w+), ?axis ?= ?0\)", r"mean(\1\2)"),
    (r"\b(\w+)\[:, ?([01])\]", lambda m: f"({m[1]}^T)_{int(m[2]) + 1}"),
    (r"(?<=[\w)])\[([ijk012]), ?([ijk012])\]", _entry),
    (r"\^\{?\(([ijk1n])\)\}?_\{?([ijk12])\}?", r"_{\1\2}"),
    (r"(?:_\{?([ijk12])\}?)?\^\{?\(([ijk])\)\}?", r"_{\2\1}"),
    (r"(?<=[a-z])\[([012])\]", _entry),
    (r"\bgrad_([A-Z]|f)\b(?= *=)|\b([LJf])['′]\(\w\)", r"∇\1\2"),
    (r"\bD(?=_\w [A-Zf]\b)", "∇"),
    (r"\bd([A-Za-z])_d(?=[a-zα-ω])", r"d\1/d"),
    (r"\b([a-z])_?([12])_?bar\b", r"\1bar_\2"),
    (r"(?<![A-Za-z_\\])([a-zX])([12][ijk]|[ijk][12])(?!\w)", r"\1_{\2}"),
    (r"(?<=\b\w) +transposed?\b(?!\()", "^T"),
    (r"(?i)(?:(?<=write )|(?<=and )|(?<=, ))([a-z]) for (?=\S*[^a-z\s]\S)", r"\1 = "),
    (r"(?<=\b[A-Z])\(([12]), ?([12])\)", r"_{\1\2}"),
    (r"\b([A-Z]_[a-z])_(?=[{\w])", r"(\1)_"),
    (r"\b([A-Za-z])\^\{?c\}?(?=_)", r"\1c"),
    ("⊥", " is orthogonal to "),
    (
        r"(sum|∑|Σ)\s*_?[({]\s*([ijk])\s*=\s*1\s*(?:\.{2,3}|…|to|:|,(?:\s*(?:\.{3}|…),)?)\s*(\w)\s*[)}]",
        r"\1_{\2=1}^{\3} ",
    ),
    (r"(?i)\bsum (?:over|from|for) ([ijk])\b(?: ?= ?1 ?(?:to|\.\.) ?\w\b)?(?: of\b)?", r"sum_\1 "),
    (r"(\\sum|sum|∑|Σ)_(?:\{([ijk]),? ?([ijk])(?:=1)?\}(?:\^\{?\w\}?)?|([ijk])([ijk])\b)", r"∑_\2\4 ∑_\3\5 "),
    (r"[∑Σ]([ᵢⱼₖ])(?:₌₁[ⁿᵈ])?([ⱼₖ]?)", lambda m: f"∑{m[1]} " + f"∑{m[2]} " * bool(m[2])),
    (r"\b(?:SUM|Sum)(?=[_(])", "sum"),
    (r"\.{3,}|(?<=[\s,+])\.\.(?=[\s,+])|[⋯⋮⋱]|···|\. \. \.", "…"),
    (r"(?<=[^\W\d])(?:\^\{?(?:\*|\\star|\\ast)\}?|[⋆★]|\*(?=[ \t]*(?:[=,.;)'^ᵀ|‖\n]|$|is\b|be\b)))", ""),
    (r"(λ|\\?lambda)(?:_?1|₁),\s*\1(?:_?2|₂)\s*=(?=[^\n]*(?:±|\\pm|\+/?-))", r"\1_{12} ="),
    (r"(?<=[^\W\d])(?:_?1[,/]2|₁[,/]?₂|_\{1/2\})(?=\s*=)", "_{12}"),
    (r"(?<=[^\W\d])(?:_\{?(?:±|\\pm|\+/?-)\}?|±(?=\s*=))", "_{12}"),
    (r"(?<=[^\W\d])(?:_\{\+\}|_\+|₊|\+(?= =))", "_{plus}"),
    (r"(?<=[^\W\d])(?:_\{[-−]\}|_[-−]|₋|[-−](?= =))", "_{minus}"),
    (r"<(?=\S)([^<>=,\n]{1,40}),([^<>=,\n]{1,40})(?<=\S)>", r"⟨\1,\2⟩"),
    (r"(_\{?(?:max|min|1)\}?|₁)\((?:Σ|\\?Sigma|[A-Z])\)", r"\1"),
    (r"\b(max|min)\(([a-z]{7,}?)s?\)", r"\1 \2"),
    (r"(?<![A-Za-z_\\])(λ|lambda|[b-hq-z]|a(?!n [a-z]{2}))([ndp])(?![A-Za-z_])", _last_member),
    (r"(?<![\w^])([nNd1-9]) ?x ?([nNd1-9])(?![\w^]| ?[-+−])", r"\1×\2"),
    (r"(?<![\w/^.])(1/2|1/\(\w ?[-−] ?1\))(?=[ \t]*[^\W\d])", r"(\1)"),
]


def _unpaired(text: str) -> str:
    """The closing braces in `text` that belong to something outside it."""
    return "}" * (text.count("}") - text.count("{"))


def _expanded(text: str) -> str:
    """With a document's own macros written out, the last first since it may use the others."""
    macros = list(re.finditer(_MACRO, text))[:_MAX_MACROS]
    text = re.sub(_MACRO, _blank, text)
    for name, count, body in (macro.groups() for macro in reversed(macros)):
        use = rf"\\{name}(?![A-Za-z])" + rf"\s*(?:{_GROUP}|(\\[A-Za-z]+|\w))" * int(count or 0)
        if len(text) + len(re.findall(use, text)) * len(body) < _MAX_EXPANDED and body.count("#") < 5:
            written = re.sub(use, _keeping_lines(partial(_filled, " ".join(body.split()))), text)
            text = written if len(written) < _MAX_EXPANDED else text
    return re.sub(r"(?<=[A-Za-z]) +(?=[_^'])", "", text) if macros else text


def _filled(body: str, use: re.Match[str]) -> str:
    arguments = dict(enumerate((one for one in use.groups() if one is not None), 1))
    text = re.sub(r"#(\d)", lambda number: _padded(arguments.get(int(number[1]), "")), body)
    return _padded(text)


def _padded(text: str) -> str:
    """So that its letters do not run into a command beside it."""
    return " " * text[:1].isalpha() + text + " " * text[-1:].isalpha()


def plain(document: str, *, verbatim: bool = False) -> str:
    """`document` without numbering, Markdown or LaTeX structure. Every line keeps its number.

    Unless `verbatim`, the shorthand of matrix proofs is respelt too.
    """
    text = re.sub(r"[^\S\n\t]", " ", unicodedata.normalize("NFC", document))
    text = re.sub("[\u200b-\u200d\u2060\ufeff\ue000-\uf8ff]", "", text)
    text = _expanded(text) if "\\" in text else text
    for pattern, new in _LATEX * ("\\" in text) + _LAYOUT + _SHORTHAND * (not verbatim):
        text = re.sub(pattern, _keeping_lines(new), text)
    return text


def _keeping_lines(new: str | Callable[[re.Match[str]], str]) -> Callable[[re.Match[str]], str]:
    def replace(match: re.Match[str]) -> str:
        text = match.expand(new) if isinstance(new, str) else new(match)
        return text + SOFT * (count_lines(match[0]) - count_lines(text))

    return replace


def count_lines(text: str) -> int:
    return text.count("\n") + text.count(SOFT)
