"""What a test may ask that cannot be answered from outside the sandbox, so that its verdict would mean nothing."""

import re
from functools import lru_cache

# Those of pyplot that are called in the sandbox, unless the tests draw a figure of their own.
FIGURE_FUNCTIONS = "gca", "gcf", "get_fignums", "figure", "subplots", "subplot", "axes", "close", "clf", "cla"
_DRAWING = r"(?m)^[^#\n]*?\b(plt|pyplot|ax\w*)\.(plot|scatter|barh?|hist|imshow)\("
_OF_THE_FIGURE = "gca", "gcf", "get_fignums"
# Each would pass or fail whatever the student's code did. `solution.plt.gca()` asks the sandbox, and is fine.
_ANYWHERE = re.compile(
    r"(?m)^[^#\n]*?(?<![.\w)])(?:np\.|numpy\.|plt\.|(?:matplotlib\.)?pyplot\.|doctest\.)?"
    r"(shares_memory|may_share_memory|testmod|DocTestSuite|gca|gcf|get_fignums)\("
)
# Python answers these from the true class, which for a stand-in is never a library's.
_ABOUT_THE_TRUE_CLASS = r"\bassertIs\(type\(|\btype\(.*\) +is\b|\.__class__ +(is|==)"
_ABOUT_HINTS = r"(annotation|get_type_hints|\.type\b).*(==|Equal|,).*(\w\[|\|)"
_SUBCLASS_OF_A_TABLE = r"(?m)^ *class \w+\(.*\b(ndarray|DataFrame|Series)\b"
_SUBCLASS_OF_DATA = r"(?m)^ *class \w+\(.*\b(dict|list|str|StrEnum|OrderedDict|defaultdict)\b"
_TAKES_ONLY_DATA = r"\bjson\.dumps?\(|\.join\(|\bre\.\w+\(|Regex\("  # compiled code, which knows a stand-in
# What each side has its own of: its name, how a failing line asks about it, and how an answer would change it.
_APART = [
    ("working folder", r"\bgetcwd\(|\.cwd\(", r"\bchdir\("),
    ("environment", r"\benviron\b|\bgetenv\(", r"\benviron(\[.{0,99}\] *=[^=]|\.(update|setdefault|pop)\b)"),
    ("standard output", r"\breadouterr\(", r"\bredirect_std|\bsys\.std(out|err) *=[^=]"),
    ("very same NaN", r"(\bis|assertIs\(.*,|== *[\[({].*) *\bmath\.nan\b", ""),
    ("log records", r"\.(exc_info|exc_text|funcName|lineno)\b|\brecords\b.*\.(args|msg)\b", r"\blogging\b"),
    ("interpreter's workings", r"\b(EnumMeta|EnumType|ABCMeta|__closure__|__globals__)\b", ""),
]
# The same, for what any line of the test up to that one may have set in motion.
_APART_EARLIER = [
    ("numpy settings", r"\b(errstate|seterr)\(", ""),
    ("objects' lifetimes", r"\bgc\.collect\(|\bdel \w+ *[;\n]", r"\b(__del__|weakref)\b"),
    ("pieces in which text is printed", r"""(patch\(.sys\.|patch\.object\(sys, .)std(out|err).\)""", ""),
    ("state of a generator", r"\b(?!random\b)\w+\.(seed|[gs]etstate)\(|\bbit_generator\.state\b", ""),
    ("time between calls", r"\bsleep\(", r"\b(Thread|Timer|create_task)\("),
]


@lru_cache(maxsize=64)
def draws(lines: tuple[str, ...]) -> bool:
    return bool(re.search(_DRAWING, "".join(lines)))


@lru_cache(maxsize=64)
def first_unreachable(lines: tuple[str, ...]) -> tuple[int, str] | None:
    """The line and the name of the first such call."""
    source = "".join(lines)
    for found in _ANYWHERE.finditer(source):
        if found[1] not in _OF_THE_FIGURE or draws(lines):
            return source.count("\n", 0, found.end()) + 1, found[1]
    return None


@lru_cache(maxsize=256)
def _asked_about(lines: tuple[str, ...]) -> list[tuple[str, str]]:
    rows = [row for row in _APART if re.search(row[1], "".join(lines[-1:]))]
    rows += [row for row in _APART_EARLIER if re.search(row[1], "".join(lines))]
    return [(what, changing) for what, _, changing in rows]


def why_unreachable(
    error: BaseException, lines: tuple[str, ...], answer: str, inexact_classes: set[str]
) -> str:
    """Why a test's failure says nothing of this answer, if so. `lines` are the test's, up to the one that failed."""
    line = "".join(lines[-1:])
    has_hints = any(name.endswith(("Alias", "UnionType")) for name in inexact_classes)
    if has_hints and re.search(_ABOUT_HINTS, line):
        return "it compares a type hint that stays in the sandbox"
    named = inexact_classes.intersection(re.findall(r"\w+", line)) if inexact_classes else ()
    if named and re.search(_ABOUT_THE_TRUE_CLASS, line):
        return "it asks for a class that stays in the sandbox. Use `isinstance`"
    asks_for_a_class = isinstance(error, AttributeError) or "isinstance" in line.lower()
    if asks_for_a_class and re.search(_SUBCLASS_OF_A_TABLE, answer):
        return "it looks into a subclass of an array or a table, which crosses as its base"
    needs_true_data = isinstance(error, TypeError) and re.search(_TAKES_ONLY_DATA, line)
    if needs_true_data and re.search(_SUBCLASS_OF_DATA, answer):
        return "it needs a true string, list or dict, and a subclass with methods stays in the sandbox"
    for what, changing in _asked_about(lines):
        if re.search(changing, answer):
            return f"it relies on the {what}, which the sandbox does not share with it"
    return ""
