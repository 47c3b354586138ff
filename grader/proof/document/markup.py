"""Takes a document's layout away and leaves its words and formulas, each on the line where it was typed."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

SOFT = "\x0b"
"""The end of a line that the formula or sentence runs past."""
BREAK = "\x1e"
"""The end of a step in the middle of a line."""

_Rule = tuple[str, str | Callable[[re.Match[str]], str]]
_GROUP = r"\{(" + r"(?:[^{}]|\{" * 4 + r"[^{}]*+" + r"\})*+" * 4 + r")\}"  # with braces up to four deep in it
_MACRO = rf"\\(?:(?:re)?newcommand\*?|def)\s*\{{?\\([A-Za-z]+)\}}?(?:\[([1-3])\])?\s*{_GROUP}"
_MAX_MACROS = 100
_MAX_EXPANDED = 45_000  # characters
_SAYING = r"[^][{}\n]*\w[^][{}\n]*[=<>][^][{}\n]*"
_REST = r"(.*?)(?=\\\\|\\\]|\$|\n|\Z)"  # of a line
_MATRIX = r"(?:[pbBv]?matrix|smallmatrix|array)"


def _blank(match: re.Match[str]) -> str:
    return " " + "\n" * match[0].count("\n")


def _matrix(match: re.Match[str]) -> str:
    body = re.sub(r"\\\\(?:\[\w*\])?(?=\s*$)", "", match["body"])
    body = re.sub(r"\\\\(?:\[[\w.]*\])?", ";", body).replace("&", ",").replace("\n", SOFT)
    is_determinant = match["kind"] == "vmatrix" or "|" in (match["open"] or "")
    before = SOFT * (match["open"] or "").count("\n")
    return (
        f"{before} {'det' if is_determinant else ''}(⟦{body}⟧){SOFT * (match['close'] or '').count(chr(10))}"
    )


def _text(match: re.Match[str]) -> str:
    if match[1].lstrip().startswith("$"):  # or its formula would run into the one before
        return f" , {match[1]} "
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


def _drawn_matrix(match: re.Match[str]) -> str:
    """Rows typed under each other, each in its own brackets or bars."""
    rows = [row.strip()[1:-1].strip() for row in match[0].split("\n")]
    rows = [row if "," in row else re.sub(r"\s{2,}|\t", ", ", row) for row in rows]
    rows = [re.sub(r"^[:.](?:, [:.])*$", "…", row) for row in rows]
    return ("det(⟦" if match[0][0] == "|" else "(⟦") + f";{SOFT}".join(rows) + "⟧)"


_ROW = r"[\[|⎡⎢⎣](?:[^\[\]|⎤⎥⎦\n=]|\[\w,? ?\w?\])+[\]|⎤⎥⎦]"
# The rules apply in order. First LaTeX: structure goes, and signs that sentences are cut at become Unicode.
_LATEX: list[_Rule] = [
    (
        r"(?<=\S) {3,}",
        "\t",
    ),  # a gap that was typed may part two formulas, and one that these rules leave must not
    (r"(?s)\A.*?\\begin\{document\}|\\end\{document\}.*", _blank),
    (r"(?m)(?<![\\\d])%.*", ""),
    # A label that says something becomes a reason at the end of its line.
    (rf"\\underbrace{_GROUP}_\{{\s*(=[^{{}}]*)\}}{_REST}", r" \1 \3 , since \1 \2 "),
    (rf"\\(?:(?:overset|stackrel|tag\*?)\{{({_SAYING})\}}|item\[({_SAYING})\]){_REST}", r" \3 , since \1\2 "),
    (
        rf"\\(?:documentclass|usepackage|label|tag\*?|[hv]space\*?|author|date|phantom)(?:\[[^]\n]*\])?{_GROUP}",
        _blank,
    ),
    (rf"\\(?:textcolor|href)\{{[^{{}}]*\}}{_GROUP}|\{{\s*\\color\{{\w*\}}{_GROUP[2:]}", r" \1\2 "),
    (r"\\color\{\w*\}|\\displaystyle", " "),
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
    (r"\\(?:operatorname\*?|mathrm)\{([A-Za-z\\,. ]{2,})\}", lambda m: " " + re.sub(r"[\\, ]", "", m[1])),
    (r"\\arg\s*\\(max|min)", r" arg\1"),
    (
        r"\\(?:qed(?:here)?|(?:black)?square|Box|hfill|noindent|nonumber|notag|maketitle|(?:med|big|small)skip)\b",
        " ",
    ),
    (r"&&(?=[^\n]*[A-Za-z])", " , since "),  # the margin of an align
    (r"\\q?quad\b", "\t"),
    (r"\\[,;:! ]|(?<!\s)~|~(?![\s=])|&", " "),
    (r"\\forall\b", " for all "),
    (r"\\therefore\b", "∴"),
    (r"\\because\b", "∵"),
    (r"\\(?:iff|(?:[Ll]ong)?[Ll]eftrightarrow)\b", "⇔"),
    (r"\\(?:implies|to|(?:[Ll]ong)?[Rr]ightarrow)\b", "⇒"),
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
    (r"(?<=\S) {2,}", " "),
    (r"(?<=\S) ?\t", "    "),
]
# Markdown, step numbers and margin notes; then arrows as words, and one spelling for sums, dots and ±.
_LAYOUT: list[_Rule] = [
    (r"!?\[([^][\n]*)\]\((?:https?://|#)[^\s]*\)", r"\1"),
    (r"\$\$|\\[\[\]]|(?<=[^\s$])\$[ \t]+\$(?=[^\s$])", "    ,"),
    (r"(?m)^[ \t]*(?:```|~~~)\w*[ \t]*$|^[ \t]*(?:[-=_*] ?){3,}$|<!--.*?-->", ""),
    (r"\$|\\[()]|`|[∎□■◻✓✔]", " "),
    (r"(?<![\w)\]*])(\*\*|\*|__|_)(?=[^\s*_])([^*\n]{1,200}?)(?<=[^\s_^])\1(?![\w(*{])", r"\2"),
    # A quotation is a paragraph of its own. Straight after another line, > is a sign.
    (r"(?:\A|(?<=\n\n))(?:>(?!=).*(?:\n|\Z))+", lambda quote: re.sub("(?m)^>", " ", quote[0])),
    (r"(?m)^[ \t]*(?:(?:#+|[*•]|//)[ \t]*)+", ""),
    (r"(?m)^[ \t]*- ", _dash),
    (r"(?mi)^[ \t]*(?:(?:step|line) ?\d+[a-z]?[ \t]*[.:)–—-]?|\d{1,3}[a-z]?[.):](?!\d)|[a-e]\))", " "),
    (r"(?m)^[ \t]*[(\[](?:\d{1,3}|[a-e]|[ivx]{1,4})[)\]][ \t]+(?![-+*/^=])", " "),
    (
        r"(?m)(?<=[^-+*/=\s])(?<!\bby|\bin|\bto|\bof)(?<!\band)(?<!from|into|with)(?<!using)"
        r"[ \t]+(?:(?:\.{3,}|-{2,}|…)[ \t]*)?[(\[](?:\d{1,2}|\*+|[ivx]{1,3})[)\]](?=[ \t.,]*$)",
        "",
    ),
    (rf"{_ROW}(?:[ \t]*\n[ \t]*{_ROW}(?=[ \t]*(?:$|\n|=)))+", _drawn_matrix),
    (r"(?<=[^-+−*/=<>≤≥\s,\[(;])(?: {3,}|\t)(?=[(\[][^\n]*[)\]][ \t.]*(?:\n|$))", " , since "),
    (r"[ \t](?:#|//|<-+|←|--|—)[ \t]", ", "),
    (r"(?<=[A-Za-z]{2})--(?=[A-Z])", "–"),
    (
        r"(?i)\b(i\.e|e\.g|s\.t|w\.r\.t|w\.l\.o\.g|q\.e\.d)\b\.?",
        lambda m: m[1].replace(".", "").lower() + " ",
    ),
    (r"(?i)\b(eqn?|resp|cf)\.", r"\1"),
    (r"<[-=]{1,2}>|[⇔⟺↔]", " iff "),
    (r"[-=]{1,2}>|[⇒⟹→⟶∴]", " so "),
    ("plus or minus|plus/minus", "±"),
    ("∵", " since "),
    ("∀", " for all "),
    (r"(?:∈|\bin\b)\s*[ℝR](?![a-z])(?:\^\s*(?:\{[^{}]*\}|\([^()]*\)|\w+)|[ⁿᵐᵈᵖ²³ˣ]*)", " "),
]
# Ways to write sums, ranges, roots and optima, which in a plain chain could be ordinary algebra.
_SHORTHAND: list[_Rule] = [
    (r"\\limits\b", ""),
    (r"(?<![_^{])⊤", "^T "),
    (r"(?<=\be)[⁻]?[ᶻˣᵗʸ]", lambda power: f"^({unicodedata.normalize('NFKC', power[0])})"),
    (r"\bw/ (?=[a-z]{3})", "with "),
    (r"([^\W\d_]+)(?:_2|₂) ?= ?(?:…|⋯|\.{3}) ?= ?\1(?:_[nd]|ₙ) ?= ?0", r"\1_i = 0 for i > 1"),
    (
        r"∈\s*\\?\{\s*(\\?[^\W\d_]+)(?:_1|₁|_\{1\})[^{}\n]*(?:…|\.{3})[^\n]*?\\?\}(?!\\?\})",
        r", which is one of \1_i ",
    ),
    (r"(\\[dt]?frac) ?([A-Za-z\d])(\d)", r"\1{\2}{\3}"),
    (r"(?<=sum_[ijk])(?=\d)", " "),
    (r"\$?\b([a-z])\$?\s*-?th\b(?= entry| component| row| column| eigen)", r"\1 "),
    (r"(?i)\beqn? ?(\d)\b", r"(\1)"),
    (r"\\mathbb\s*\{?E\}?|𝔼", " E"),
    (r"(?<!\S)(\S+) ?= ?(\S+) +or +(?:\1 ?= ?)?[-−]\2(?!\w)", r"\1 = ±\2"),
    (
        r"(?:for (?:all |each )?)?(?<![\w{(])(?:[ijk], ?)?[ijk] ?= ?1 ?"
        r"(?:\.{2,3}|…|to|, ?(?:2, ?)?(?:\.{3}|…),?) ?[a-zN]\b(?![})])",
        "",
    ),
    (r"(?<![\w^)\]])([a-zα-ω]), ?([a-zα-ω]) ?([>≥≠]|>=|!=) ?0(?![\w.]\d)", r"\1 \3 0 and \2 \3 0"),
    (
        r"(?<![\[({,])(?<![\[({,] )(\\?[^\W\d_]+)(?:_?1|₁|_\{1\}), ?"
        r"(?:\1(?:_?2|₂), ?)?(?:\.{3}|…),? ?\1(?:_?[nd]|ₙ|_\{[nd]\})",
        r"\1_i",
    ),
    (r"(?<=[a-z])\[([1-9])\](?![^\n]*\[0\])", r"_\1"),
    (r"\b(max|min)(?:imum)? +over +[^=\n,.]{1,25}?(?= +=| +of\b| +is\b)", r"\1"),
    (r"\\?\b((?:arg)?max)_" + rf"(?:{_GROUP}|\w)", r" \1 "),
    (r"\bgrad_([A-Z]|f)\b(?= *=)|\b([LJf])['′]\(\w\)", r"∇\1\2"),
    (r"\bd([A-Za-z])_d(?=[a-zα-ω])", r"d\1/d"),
    (r"(\\frac\s*\{\s*\\partial)\s*((?:[^{}]|\{[^{}]*\})+)\}(?=\s*\{\s*\\partial)", r"\1 (\2)}"),
    (r"\(\s*\\cdot\s*\)", ""),
    (r"(?<=\b\w) +transposed?\b(?!\()", "^T"),
    (r"(?<![A-Za-z]{2})(?<=[^\W\d]|\))\.(?=[^\W\dT](?![a-z])|\()", "·"),
    (r"(?i)(?:(?<=write )|(?<=and )|(?<=, ))([a-z]) for (?=\S*[^a-z\s]\S)", r"\1 = "),
    ("⊥", " is orthogonal to "),
    (
        r"(sum|∑|Σ)\s*_?[({]\s*([ijk])\s*=\s*1\s*(?:\.{2,3}|…|to|:|,(?:\s*(?:\.{3}|…),)?)\s*(\w)\s*[)}]",
        r"\1_{\2=1}^{\3} ",
    ),
    (
        r"(?i)\bsum (?:over|from|for) ([ijk])\b(?: ?= ?1 ?(?:to|\.\.) ?\w\b)?(?: of\b)?(?= +[^\s.,:])",
        r"sum_\1 ",
    ),
    (r"(\\sum|sum|∑|Σ)_(?:\{([ijk]),? ?([ijk])(?:=1)?\}(?:\^\{?\w\}?)?|([ijk])([ijk])\b)", r"∑_\2\4 ∑_\3\5 "),
    (r"[∑Σ]([ᵢⱼₖ])(?:₌₁[ⁿᵈ])?([ⱼₖ]?)", lambda m: f"∑{m[1]} " + (f"∑{m[2]} " if m[2] else "")),
    (r"\b(?:SUM|Sum)(?=[_(])", "sum"),
    (r"\.{3,}|(?<=[\s,+])\.\.(?=[\s,+])|[⋯⋮⋱]|···|\. \. \.", "…"),
    # A star marks the best value of a symbol, which is the only one that a proof is about.
    (r"(?<=[^\W\d]|\})(?:\^\{?(?:\*|\\star|\\ast)\}?|[⋆★]|\*(?=[ \t]*(?:[=,.;)'^ᵀ|‖\n]|$|is\b|be\b)))", ""),
    (r"(?<=[^\W\d])(?:_?1[,/]2|₁[,/]₂|_\{1[,/]2\}|_\{?(?:±|\\pm|\+/?-)\}?|±)(?=\s*=)", ""),
    (r"(?<=[^\W\d])(?:_\{\+\}|_\+|₊|\+(?= =))", "_1"),
    (r"(?<=[^\W\d])(?:_\{[-−]\}|_[-−]|₋|[-−](?= =))", "_2"),
    (r"\b([a-z])_?mean\b(?!\()", r"\1bar"),
    (r"(?<=\b[A-Z])(?:\(([12]), ?([12])\)|\[([ijk12]), ?([ijk12])\])(?![^\n]*0[,\]])", r"_{\1\2\3\4}"),
    (r"[(\[]1, ?0, ?(?:0, ?)?(?:\.{3}|…),? ?0[)\]](?:\^T|ᵀ)?", "e_1"),
    (r"(?<=[\w)]) \. (?=[b-z]\))", "·"),
    (r"\\mathfrak\b", r"\\mathcal"),
    (r"(sum|∑)_\{([ijk]) ?(?:>= ?2|≥ ?2|> ?1)\}", r"\1_{\2=2}^{n}"),
    (r"\bd/d\w+ *:", "gradient:"),
    (r"(?:(?<=λ)|(?<=lambda))(max|min)\b", r"_\1"),
    (r"(?m)^ *([A-Za-z])_\{?max\}?(?= *=)", r"max \1"),
    (r"<(?=\S)([^<>=,\n]{1,40}),([^<>=,\n]{1,40})(?<=\S)>", r"⟨\1,\2⟩"),
    (r"(_\{?(?:max|min)\}?)\((?:Σ|\\?Sigma|[A-Z])\)", r"\1"),
    (r"\b(max|min)\(([a-z]{7,}?)s?\)", r"\1 \2"),
    (r"(?<![A-Za-z_\\])(λ|lambda|[b-hq-z]|a(?!n [a-z]{2}))([ndp])(?![A-Za-z_])", _last_member),
    (r"(?<![\w^])([mnpNd1-9])(?: x |x|-by-| by )([mnpNd1-9])(?![\w^]| ?[-+−])", r"\1×\2"),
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
    return re.sub(r"^(?=[^\W\d])|(?<=[^\W\d])$", " ", text)


def plain(document: str, *, is_proof: bool) -> str:
    """`document` without numbering, Markdown or LaTeX structure. Every line keeps its number.

    In a proof, as opposed to a chain, the shorthand of sums and matrices is respelt too.
    """
    text = re.sub(r"[^\S\n\t]", " ", unicodedata.normalize("NFC", document))
    text = re.sub("[\u200b-\u200d\u2060\ufeff\ue000-\uf8ff]", "", text)
    text = _expanded(text) if "\\" in text else text
    rules = [*(_LATEX if "\\" in text else ()), *_LAYOUT, *(_SHORTHAND if is_proof else ())]
    for pattern, new in rules:
        text = re.sub(pattern, _keeping_lines(new), text)
    return text


def _keeping_lines(new: str | Callable[[re.Match[str]], str]) -> Callable[[re.Match[str]], str]:
    def replace(match: re.Match[str]) -> str:
        text = match.expand(new) if isinstance(new, str) else new(match)
        return text + SOFT * (count_lines(match[0]) - count_lines(text))

    return replace


def count_lines(text: str) -> int:
    return text.count("\n") + text.count(SOFT)
