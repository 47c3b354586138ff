"""Reads `name: answer` entries: the answers to a problem's parts, and the values of a batch's answers.yaml.

Nothing here fails. A line that cannot be placed is handed back by its number, for the caller to report.
"""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

import msgspec
import yaml

from grader.kinds.trimmings import (
    FREE_FORM,
    is_trimming,
    may_answer,
    set_apart,
    trimmed,
    with_hedges_uncommented,
)

MAX_LIST_DEPTH = 10
_MAX_NEAR_MISSES = 200  # unknown names that are tried as misspellings, which is slow
_MIN_LIKENESS = 0.8  # of a misspelt name to a part's, as difflib measures it
BULLET = r"(?:[-*+–]|\d{1,2}[.)])[ \t]+|[•◦▪·][ \t]*"
_EMPHASISED = re.compile(r"(\*\*|`)((?:(?!\1).)+)\1")
_BLOCK = re.compile(r"[|>][-+\d]{0,2}(\s+#.*)?")
_QUOTED = re.compile(r"""\s*("(?:[^"\\]|\\[\s\S])*+"|'(?:[^']|'')*+')(?:\s+#.*)?""")
_NAME = r"\w[\w .-]{0,60}?"
# From the surest way of starting an entry to the least sure.
_HEADINGS = (
    rf"(?:{BULLET})?[*_`\"'(]{{0,3}}(?P<name>{_NAME})[*_`\"')]{{0,3}}[ \t]{{0,9}}[:：](?:\*\*|__|\*(?= ))?",
    rf"(?:[-*•] )?(?:\*\*)?\(?(?P<name>{_NAME})(?:\)|\.(?=\s|$|\*))(?:\*\*)?",
    rf"\*\*(?P<name>{_NAME})\*\*",
    rf"(?P<name>(?i:part) {_NAME})\s*$",
    rf"#{{1,6}} (?P<name>{_NAME}):?\s*$",
)
_KEYED = _HEADINGS[0]  # `name:`
# What YAML's double quotes make of LaTeX such as \frac, \theta and \nabla.
_SPOILT_LATEX = re.compile(r"[\a\b\v\f\r\x1b\0]|\t(heta|imes|ext|an|op|au|frac)|\n(abla|eq)\b")


class Entry(msgspec.Struct, frozen=True):
    text: str
    line: int  # of the file, where the text starts
    afterthought: int = 0  # a later line that may change this answer


class _Doubt(NamedTuple):
    """Reasons why a line may not start an entry, the weightiest first."""

    is_misspelt: bool
    form: int  # its place in _HEADINGS
    indent: int
    is_restyled: bool  # in letter case or spacing


class _Heading(msgspec.Struct, frozen=True):
    part: str
    doubt: _Doubt
    index: int  # among the lines
    rest: str  # of its line


def fold(name: str) -> str:
    """A part's name without what people vary in it."""
    return re.sub(r"^part(?:[\s_-]+|(?=\d))|[\s_-]", "", name.strip().casefold())


def is_afterthought(key: str, line: str) -> bool:
    """Whether a line under an unknown key may change the answer above it, as `Correction: 6` does."""
    another_label = re.fullmatch(r"\w|\S*\d\S*", key)
    return not another_label and not is_trimming(line) and may_answer(line)


def split(text: str, writings: Mapping[str, str]) -> tuple[dict[str, list[Entry]], list[int]]:
    """The entries for each part, given how each is written, and the lines that belong to none."""
    names = {fold(name): name for name in writings}
    found: dict[str, list[Entry]] = {name: [] for name in writings}
    if mapping := _braced(text):
        for given, value in mapping:
            if name := names.get(fold(given)):
                found[name].append(Entry(value, 1))
        all_known = all(fold(given) in names for given, _ in mapping)
        return found, [] if all_known else [1]
    numbered = list(_lines(text, writings))
    lines = [line for _, line in numbered]
    headings = _headings(lines, names, writings)
    starts = [*(heading.index for heading in headings), len(lines)]
    stray = list(range(starts[0]))
    for heading, end in zip(headings, starts[1:], strict=True):
        writing, below = writings[heading.part], lines[heading.index + 1 : end]
        length = _extent(below, writing, _indent(lines[heading.index]))
        after = range(heading.index + 1 + length, end)
        stray += after
        entry = _entry(heading.rest, below[:length], writing, numbered[heading.index][0])
        for index in after:
            if _may_change_the_answer(lines[index]):
                entry = msgspec.structs.replace(entry, afterthought=numbered[index][0])
        found[heading.part].append(entry)
    return found, [numbered[index][0] for index in stray if not _is_skipped(lines[index])]


def _may_change_the_answer(line: str) -> bool:
    keyed = re.match(_KEYED, line.lstrip())
    key = keyed["name"] if keyed else ""
    return is_afterthought(key, line) and not _is_skipped(line)


def _is_skipped(line: str) -> bool:
    return bool(re.match(r"[\s-]*$|\s*(#|```)", line)) or is_trimming(line)


def _lines(text: str, writings: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    """Numbered lines, with `a: 1, b: 2` made two. Prose and code run to the end of their line."""
    short = [name for name, writing in writings.items() if writing not in FREE_FORM]
    # `a = 1` starts an entry only where it cannot be a line of some answer.
    if ":" in text or len(short) < len(writings):
        sign, gap = ":", "[,;] ?| "
    else:
        sign, gap = "=", "[,;] ?"
    opens = re.compile(rf"(?i) ?({_any_of(short)}) ?{sign}")
    follows = re.compile(rf"(?i)(?:{gap})(?=(?:{_any_of(writings)}) ?{sign})")
    text = re.sub(r"(?s)^\s*\{(.*)\}\s*$", r"\1", text)
    for number, line in enumerate(text.split("\n"), 1):
        for piece in _pieces(line, opens, follows):
            yield number, piece


def _any_of(names: Iterable[str]) -> str:
    """A pattern for any of these names, which never matches if there are none."""
    return "|".join(map(re.escape, names)) or "(?!)"


def _pieces(line: str, opens: re.Pattern[str], follows: re.Pattern[str]) -> Iterator[str]:
    """Each `name: answer` on a line, and then whatever is left of it."""
    at = 0
    while head := opens.match(line, at):
        name = head[0][:-1]
        gap = follows.search(line, head.end() + len(" 1"))  # the answer is not empty
        if not gap:
            yield f"{name}:{line[head.end() :]}"
            return
        yield f"{name}:{line[head.end() : gap.start()]}"
        at = gap.end()
    yield line[at:]


def _headings(lines: list[str], names: dict[str, str], writings: Mapping[str, str]) -> list[_Heading]:
    """For each part, the lines that most surely start it; others that might are text, as in `Example: …`."""
    found: list[_Heading] = []
    margin = None  # of the last entry, if it is prose or code: a line further in is inside it
    near_misses = 0
    for index, line in enumerate(lines):
        indent, text = _indent(line), line.lstrip()
        if margin is not None and indent > margin + 1:
            continue
        for form, pattern in enumerate(_HEADINGS):
            if not (match := re.match(pattern, text)):
                continue
            typed = match["name"]
            name = fold(typed)
            if name not in names and pattern == _KEYED and near_misses < _MAX_NEAR_MISSES:
                near_misses += 1
                name = _misspelt(name, names)
            if part := names.get(name):
                margin = indent if writings[part] in FREE_FORM else None
                doubt = _Doubt(name != fold(typed), form, indent, typed != part)
                found.append(_Heading(part, doubt, index, text[match.end() :].strip()))
                break
    return _least_doubtful(found)


def _least_doubtful(headings: list[_Heading]) -> list[_Heading]:
    least: dict[str, _Doubt] = {}
    for heading in headings:
        least[heading.part] = min(heading.doubt, least.get(heading.part, heading.doubt))
    return [heading for heading in headings if heading.doubt == least[heading.part]]


def _misspelt(name: str, names: dict[str, str]) -> str:
    close = get_close_matches(name, names, n=2, cutoff=_MIN_LIKENESS)
    return close[0] if len(close) == 1 and not re.search(r"\d", name) else name


def _indent(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip())


def _extent(below: list[str], writing: str, margin: int) -> int:
    """How many of the lines below a heading are its own, so that an unknown entry spoils no other."""
    is_bounded_code = writing == "code" and _is_indented_function(below, margin)
    if writing in FREE_FORM and not is_bounded_code:
        return len(below)
    for index, line in enumerate(below):
        if _indent(line) <= margin and re.match(_KEYED, line.lstrip()):
            return index
    return len(below)


def _is_indented_function(lines: list[str], margin: int) -> bool:
    code = [line for line in lines if line.strip() and not line.startswith("#")]
    return bool(code) and _indent(code[0]) > margin and lines[0].lstrip().startswith("def ")


def _entry(first: str, below: list[str], writing: str, line: int) -> Entry:
    if writing not in FREE_FORM:
        below = [with_hedges_uncommented(text) for text in below]
    below = ["" if text.startswith(("#", "```")) else text for text in below]
    below = trimmed([first, *below], writing)[1:]
    is_block = bool(_BLOCK.fullmatch(first))
    on_heading = bool(first) and not is_block
    rest = "\n".join(below)
    # Code that starts on the heading's line keeps the indentation of its body.
    if not (on_heading and writing == "code"):
        rest = textwrap.dedent(rest)
    afterthought = 0
    if writing not in FREE_FORM and not is_block and (apart := set_apart([first, *below])):
        afterthought = line + apart
    text = value_of(first, rest, writing).rstrip()
    return Entry(text, line if on_heading else line + 1, afterthought)


def value_of(first: str, rest: str, writing: str) -> str:
    """An answer as it was typed, after its key's colon and on the lines below, less any YAML round it."""
    if _BLOCK.fullmatch(first):
        is_folded = first.startswith(">") and writing == "prose"
        return re.sub(r"(?<=\S)\n(?=\S)", " ", rest) if is_folded else rest
    if first.startswith("#"):
        first = ""
    text = (f"{first}\n{rest}" if first else rest).rstrip()
    if writing in ("code", "parts") or _QUOTED.fullmatch(text):
        return _unquoted(text)
    if writing not in FREE_FORM:
        text = with_hedges_uncommented(text)
    if writing != "prose":
        text = re.sub(r"(?m)(^|[ \t])#.*", "", text).rstrip()
    if writing in FREE_FORM:
        items = [] if first else _items(text)
        return "\n".join(map(_unquoted, items)) or text
    if emphasised := _EMPHASISED.fullmatch(text.strip()):
        return emphasised[2]
    return text if first else _listed(text.strip())


def _unquoted(text: str) -> str:
    """What YAML quotes hold, except that `"\\frac12"` keeps its backslash."""
    if not (match := _QUOTED.fullmatch(text)):
        return text
    text = match[1]
    with suppress(yaml.YAMLError, ValueError, OverflowError):
        value = str(yaml.load(text, yaml.BaseLoader))
        if not _SPOILT_LATEX.search(value):
            return value
    return text[1:-1]


def _items(text: str) -> list[str]:
    """The items of a YAML list of `- ` lines; none if it is anything else."""
    if re.search(r"(?m)^(?!- )\S", text):
        return []
    return [textwrap.dedent(f"  {item}").strip() for item in re.split(r"(?m)^- ", text)[1:]]


def _listed(text: str, depth: int = 0) -> str:
    if depth > MAX_LIST_DEPTH or not (items := _items(text)):
        return _unquoted(text)
    return f"[{', '.join(_listed(item, depth + 1) for item in items)}]"


def _braced(text: str) -> list[tuple[str, str]]:
    """The entries of a JSON object or of a YAML mapping in braces."""
    text = text.strip()
    if not (text.startswith("{") and text.endswith("}")):
        return []
    with suppress(ValueError, RecursionError):
        pairs = json.loads(text, object_pairs_hook=list, parse_float=str, parse_int=str)
        if all(isinstance(value, str) for _, value in pairs):
            return list(pairs)
    with suppress(yaml.YAMLError, RecursionError, ValueError, OverflowError):
        node = yaml.compose(text, yaml.BaseLoader)
        # YAML reads {a: 1, 2} as two entries, and half an answer must not be marked.
        if isinstance(node, yaml.MappingNode) and all(_has_colon(key, text) for key, _ in node.value):
            return [(_source(key, text), _source(value, text)) for key, value in node.value]
    return []


def _has_colon(key: yaml.Node, text: str) -> bool:
    end = key.end_mark.index
    return ":" in text[end : end + len(" :")]


def _source(node: yaml.Node, text: str) -> str:
    return _unquoted(text[node.start_mark.index : node.end_mark.index])
