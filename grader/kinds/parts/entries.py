"""Reads `name: answer` entries: the answers to a problem's parts, and the values of a batch's answers.yaml."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches

import msgspec
import yaml

from grader.kinds.parts.trimmings import (
    FREE_FORM,
    is_trimming,
    may_answer,
    set_apart,
    trimmed,
    with_hedges_uncommented,
)

MAX_LIST_DEPTH = 10
_MAX_NEAR_MISSES = 200  # unknown names that are tried as misspellings, which is slow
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


class Entry(msgspec.Struct, frozen=True):
    text: str
    line: int  # of the file, where the text starts
    afterthought: int = 0  # a later line that may change this answer


class _Heading(msgspec.Struct, frozen=True):
    part: str
    doubt: tuple[int, ...]
    index: int
    rest: str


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
            keyed = re.match(_HEADINGS[0], lines[index].lstrip())
            if is_afterthought(keyed["name"] if keyed else "", lines[index]) and not _is_skipped(
                lines[index]
            ):
                entry = msgspec.structs.replace(entry, afterthought=numbered[index][0])
        found[heading.part].append(entry)
    return found, [numbered[index][0] for index in stray if not _is_skipped(lines[index])]


def _is_skipped(line: str) -> bool:
    return bool(re.match(r"[\s-]*$|\s*(#|```)", line)) or is_trimming(line)


def _lines(text: str, writings: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    """Numbered lines, with `a: 1, b: 2` made two. Prose and code run to the end of their line."""
    short = (
        "|".join(re.escape(name) for name, writing in writings.items() if writing not in FREE_FORM) or "(?!)"
    )
    # `a = 1` starts an entry only where it cannot be a line of some answer.
    by_colon = ":" in text or set(writings.values()) & set(FREE_FORM)
    sign, gap = (":", "[,;] ?| ") if by_colon else ("=", "[,;] ?")
    opens = re.compile(rf"(?i) ?({short}) ?{sign}")
    follows = re.compile(rf"(?i)(?:{gap})(?=(?:{'|'.join(map(re.escape, writings))}) ?{sign})")
    text = re.sub(r"(?s)^\s*\{(.*)\}\s*$", r"\1", text)
    for number, line in enumerate(text.split("\n"), 1):
        at = 0
        while head := opens.match(line, at):
            end = follows.search(line, head.end() + 2)
            yield number, f"{head[0][:-1]}:{line[head.end() : end.start() if end else None]}"
            at = end.end() if end else len(line)
        if not at or line[at:]:
            yield number, line[at:]


def _headings(lines: list[str], names: dict[str, str], writings: Mapping[str, str]) -> list[_Heading]:
    """For each part, the lines that most surely start it; others that might are text, as in `Example: …`."""
    found: list[_Heading] = []
    margin = None  # of the last entry, if it is prose or code: a line further in is inside it
    near_misses = 0
    for index, line in enumerate(lines):
        for form, pattern in enumerate(_HEADINGS):
            if not (match := re.match(pattern, line.lstrip())):
                continue
            name, inside = fold(match["name"]), margin is not None and _indent(line) > margin + 1
            if name not in names and form == 0 and not inside and near_misses < _MAX_NEAR_MISSES:
                near_misses += 1
                name = _misspelt(name, names)
            if name in names and not inside:
                margin = _indent(line) if writings[names[name]] in FREE_FORM else None
                doubt = (name != fold(match["name"]), form, _indent(line), match["name"] != names[name])
                found.append(_Heading(names[name], doubt, index, line.lstrip()[match.end() :].strip()))
                break
    least = {heading.part: heading.doubt for heading in sorted(found, key=lambda h: h.doubt, reverse=True)}
    return [heading for heading in found if heading.doubt == least[heading.part]]


def _misspelt(name: str, names: dict[str, str]) -> str:
    close = get_close_matches(name, names, 2, cutoff=0.8)
    return close[0] if len(close) == 1 and not re.search(r"\d", name) else name


def _indent(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip())


def _extent(below: list[str], writing: str, margin: int) -> int:
    """How many of the lines below a heading are its own, so that an unknown entry spoils no other."""
    indented = next((_indent(line) > margin for line in below if line.strip() and line[0] != "#"), False)
    if writing in FREE_FORM and not (writing == "code" and indented and below[0].lstrip()[:4] == "def "):
        return len(below)
    foreign = (
        i for i, line in enumerate(below) if _indent(line) <= margin and re.match(_HEADINGS[0], line.lstrip())
    )
    return next(foreign, len(below))


def _entry(first: str, below: list[str], writing: str, line: int) -> Entry:
    if writing not in FREE_FORM:
        below = [with_hedges_uncommented(text) for text in below]
    below = ["" if text.startswith(("#", "```")) else text for text in below]
    below = trimmed([first, *below], writing)[1:]
    on_heading = bool(first) and not _BLOCK.fullmatch(first)
    # Code that starts on the heading's line keeps the indentation of its body.
    rest = "\n".join(below) if on_heading and writing == "code" else textwrap.dedent("\n".join(below))
    apart = 0 if writing in FREE_FORM or _BLOCK.fullmatch(first) else set_apart([first, *below])
    text = value_of(first, rest, writing).rstrip()
    return Entry(text, line if on_heading else line + 1, line + apart if apart else 0)


def value_of(first: str, rest: str, writing: str) -> str:
    """An answer as it was typed, after its key's colon and on the lines below, less any YAML round it."""
    if _BLOCK.fullmatch(first):
        return re.sub(r"(?<=\S)\n(?=\S)", " ", rest) if first[0] == ">" and writing == "prose" else rest
    first = "" if first.startswith("#") else first
    text = (f"{first}\n{rest}" if first else rest).rstrip()
    if writing in ("code", "parts") or _QUOTED.fullmatch(text):
        return _unquoted(text)
    if writing not in FREE_FORM:
        text = with_hedges_uncommented(text)
    if writing != "prose":
        text = re.sub(r"(?m)(^|[ \t])#.*", "", text).rstrip()
    if writing in FREE_FORM:
        return "\n".join(map(_unquoted, [] if first else _items(text))) or text
    if emphasised := _EMPHASISED.fullmatch(text.strip()):
        return emphasised[2]
    return _listed(text.strip()) if not first else text


def _unquoted(text: str) -> str:
    """What YAML quotes hold, except that `"\\frac12"` keeps its backslash."""
    if not (match := _QUOTED.fullmatch(text)):
        return text
    text = match[1]
    with suppress(yaml.YAMLError, ValueError, OverflowError):
        value = str(yaml.load(text, yaml.BaseLoader))
        if not re.search(r"[\a\b\v\f\r\x1b\0]|\t(heta|imes|ext|an|op|au|frac)|\n(abla|eq)\b", value):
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
        if isinstance(node, yaml.MappingNode):
            # YAML reads {a: 1, 2} as two entries, and half an answer must not be marked.
            whole = all(":" in text[key.end_mark.index :][:2] for key, _ in node.value)
            return [(_source(key, text), _source(value, text)) for key, value in node.value] if whole else []
    return []


def _source(node: yaml.Node, text: str) -> str:
    return _unquoted(text[node.start_mark.index : node.end_mark.index])
