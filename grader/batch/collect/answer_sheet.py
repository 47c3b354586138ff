"""An answer sheet: answers.yaml, or the same typed into a platform's text box.

YAML proper would alter what students type (`[0,8; 1]`, `PC #1`) and lose every answer to one stray colon.
So the sheet is cut into entries first, and only YAML's quotes, blocks and lists are undone in each.
"""

import json
import re
import textwrap

import msgspec

from grader.bank.document import MAX_BYTES, YamlError, YamlNode, parse
from grader.batch.collect.catalogue import Catalogue
from grader.errors import Unreadable
from grader.kinds.base import Answer
from grader.kinds.parts.entries import BULLET, fold, is_afterthought, value_of
from grader.kinds.trimmings import (
    FREE_FORM,
    is_bare_answer,
    is_trimming,
    may_answer,
    set_apart,
    trimmed,
    with_hedges_uncommented,
)

MAX_LINES = 10_000
_YAML_OPENERS = ("|", ">", "'", '"')  # of a block or a quotation
_LONG = (*FREE_FORM, "parts")
_LEAD = rf"(?P<indent>[^\S\n]*)(?P<bullet>{BULLET})?(?P<open>[*_`\"'(\[]{{0,3}})"
_NOUN = "(?i:(?:problem|question|exercise) )"
_CLOSE = r"(?P<close>[*_`\"')\]]{0,3})"
_KEYED = re.compile(rf"{_LEAD}(?P<key>\w[\w .‐-―-]{{0,99}}?){_CLOSE}[^\S\n]*(?P<sign>[:=：])(?P<rest>.*)")
_UNKEYED = re.compile(
    rf"(?P<hashes>#+ *)?{_LEAD}{_NOUN}?"
    rf"(?P<key>[^\W\d][\w.-]{{1,79}}?){_CLOSE}(?P<sign>[.):]?[*_]*)(?P<rest>\s.*|)"
)
_SKIPPED = re.compile(r"(#.*|---|\.\.\.|```\w*)\s*")
_STILL_OPEN = re.compile(r"""|[|>].*|'([^']|'')*|"([^"\\]|\\.?)*""")  # a first line that needs more


class SheetEntry(msgspec.Struct):
    key: str  # as typed
    id: str | None  # of the problem that the key names
    line: int
    text: str = ""
    untrimmed: str = ""  # the text with any heading or sign-off after it, where there is one
    doubt: str = ""  # why a person must read this, in place of the grader
    no_colon: bool = False
    mention: bool = False  # the problem is only named here, which matters if nothing else answers it


def sheet_text(data: bytes) -> str:
    """Raises Unreadable for a file that is too large or is not plain text."""
    too_large = Unreadable(f"It is over the limit of {MAX_BYTES // 10**6} MB or {MAX_LINES:,} lines.")
    if len(data) > MAX_BYTES:
        raise too_large
    text = Answer(data).text
    if text.count("\n") > MAX_LINES:
        raise too_large
    if "\0" in text:
        raise Unreadable("It is not plain text. Save it as plain text.")
    return text


def read_sheet(text: str, catalogue: Catalogue) -> list[SheetEntry]:
    lines = text.split("\n")
    body = "\n".join("" if _SKIPPED.fullmatch(line) else line for line in lines)
    whole = _mapping(body) if re.search(r"\A\s*\{|: +[&*!]", body) else {}  # JSON, anchors, tags
    if body.lstrip().startswith("{") and whole:
        return [
            SheetEntry(key, catalogue.find(key), node.line, _typed(node, catalogue.writing(key)))
            for key, node in whole.items()
            if catalogue.find(key) or not is_trimming(f"{key}:")
        ]
    return _Cutter(catalogue, whole).cut(lines)


class _Cutter:
    """Goes down a sheet, with one entry open at a time."""

    def __init__(self, catalogue: Catalogue, parsed: dict[str, YamlNode]) -> None:
        self.catalogue, self.parsed = catalogue, parsed
        self.entries: list[SheetEntry] = []
        self.entry = SheetEntry("", None, 0)  # for what comes before the first key
        self.answer = self.entry  # the last entry that had an id
        self.lines = [""]  # of the open entry, from what follows its key
        self.margin = 0
        self.writing = ""

    def cut(self, lines: list[str]) -> list[SheetEntry]:
        for number, line in enumerate(lines, 1):
            if self._open_at_key(line, number) or self._open_at_id(line, number):
                continue
            if self.entry.id and self._short:
                line = with_hedges_uncommented(line)
            if not self.entry.key and not _SKIPPED.fullmatch(line) and is_bare_answer(line):
                self.entries.append(SheetEntry(line.strip()[:40], None, number, line.strip()))
            self.lines.append("" if _SKIPPED.fullmatch(line) else line)
            self._note_mentions(self.lines[-1], number)
        self._close()
        return sorted(self.entries, key=lambda entry: entry.line)

    @property
    def _short(self) -> bool:
        return self.writing not in _LONG

    @property
    def _blank(self) -> bool:
        return not any(line.strip() for line in reversed(self.lines))

    def _open_at_key(self, line: str, number: int) -> bool:
        """`key: answer`, with any bullet or emphasis."""
        match = _KEYED.fullmatch(line)
        if not match:
            return False
        key = match["key"].strip()
        indented = len(match["indent"]) > self.margin
        id = self.catalogue.find(key) or self.catalogue.find(re.sub(f"^{_NOUN}", "", key))
        if id:  # an id that has drifted out of the margin counts too
            inside = indented and self.writing and _STILL_OPEN.fullmatch(self.lines[0].strip()[:200])
            if inside or (match["sign"] == "=" and self.writing in ("steps", "code")):
                return False
        elif self.entry.id and key.casefold() in ("answer", "solution") and self._blank:
            self.lines.append(match["indent"] + _without_emphasis(match).strip())
            return True
        elif indented or match["sign"] == "=" or match["bullet"] or self._belongs_above(key):
            return False
        elif is_afterthought(key, line):
            self._doubt(number, line)
        if not self.writing:
            self.margin = len(match["indent"])
        self._open(SheetEntry(key, id, number), _without_emphasis(match))
        if not id:
            self._note_mentions(match["rest"], number)
        return True

    def _belongs_above(self, key: str) -> bool:
        """Whether a key that is no problem's id is part of the open answer, as `Example:` is in prose."""
        if " " in key or fold(key) in self.catalogue.parts.get(self.entry.id or "", ()):
            return True
        unquoted = not self.lines[0].strip().startswith(_YAML_OPENERS)
        return self.writing in ("prose", "steps") and unquoted and key.isalpha()

    def _doubt(self, number: int, line: str) -> None:
        if self.answer.id and self.catalogue.writings[self.answer.id] not in _LONG and not self.answer.doubt:
            self.answer.doubt = f"Line {number} may change this answer: {line.strip()[:200]}"

    def _open_at_id(self, line: str, number: int) -> bool:
        """An id with no colon: as a heading, as `hw-2) 5`, or as `hw-2 - 5`, whose dash may be a minus."""
        match = _UNKEYED.fullmatch(line)
        id = self.catalogue.find(match["key"]) if match else None
        if not match or not id or (match["indent"] and self.writing):
            return False
        entry, rest = SheetEntry(match["key"], id, number), match["rest"]
        marked = match["sign"] or match["close"] or rest.startswith("\t")
        if not self._short and not (re.search(r"\d", id) and (marked or not rest.strip() or match["hashes"])):
            self.entries.append(_mentioned(id, number, line))
            return False
        if match["hashes"]:  # the rest is a title, or an answer that was commented out
            if rest.strip():
                self.entries.append(_mentioned(id, number, line))
            rest = ""
        elif rest.strip() and not marked:
            entry.no_colon = True
            entry.doubt = f"Line {number} has no colon. Write `{id}: ` and then the answer."
        self._open(entry, rest)
        return True

    def _note_mentions(self, line: str, number: int) -> None:
        """Outside prose and code, a line such as `PS hw-1 may be 6` is about the problem that it names."""
        if not self._short or not line.strip():
            return
        for id in self.catalogue.mentioned(line):
            if id != self.entry.id:
                entry = _mentioned(id, number, line)
                is_title = not self.entry.key and number == 1
                entry.mention = is_title or not may_answer(self.catalogue.without_ids(line))
                self.entries.append(entry)

    def _open(self, entry: SheetEntry, first: str) -> None:
        self._close()
        self.entry, self.lines = entry, [first]
        if entry.id:
            self.answer = entry
        self.writing = self.catalogue.writings.get(entry.id or "", "")

    def _close(self) -> None:
        entry = self.entry
        if not entry.key:
            return
        first, *below = trimmed(self.lines, self.writing)
        if self._short and not first.strip().startswith(_YAML_OPENERS):
            for offset, line in enumerate(below, 1):
                if not entry.id and entry.key.isalpha() and is_afterthought("", line):
                    self._doubt(entry.line + offset, line)
            if entry.id and (offset := set_apart([first, *below])):
                self._doubt(entry.line + offset, below[offset - 1])
        entry.text = _value(first.strip(), below, self.writing, self.parsed.get(entry.key))
        if any(line.strip() for line in self.lines[1 + len(below) :]):
            entry.untrimmed = _value(first.strip(), self.lines[1:], self.writing, self.parsed.get(entry.key))
        if entry.id or below or not is_trimming(f"{entry.key}:{first}"):
            self.entries.append(entry)


def _mentioned(id: str, number: int, line: str) -> SheetEntry:
    doubt = f"Line {number} names {id}, but not as `{id}: answer`: {line.strip()[:200]}"
    return SheetEntry(id, id, number, line.strip(), doubt, mention=True)


def _without_emphasis(match: re.Match[str]) -> str:
    """What follows the key, less the end of any emphasis that began before it: `**a:** 5` or `**a: 5**`."""
    rest, mark = match["rest"], match["open"]
    if not mark or match["close"] or mark.strip("*_`"):
        return rest
    if rest.startswith(mark):
        return rest.removeprefix(mark)
    return rest.rstrip().removesuffix(mark)


def _value(first: str, below: list[str], writing: str, parsed: YamlNode | None) -> str:
    if parsed and first.startswith(("&", "*", "!!")):
        return _typed(parsed, writing)
    text = value_of(first, textwrap.dedent("\n".join(below)), writing)
    if writing == "formula" and not first.startswith(_YAML_OPENERS):  # as YAML folds a long line
        return re.sub(r"(?<!\n)\n(?!\n)", " ", text)
    return text


def _mapping(text: str) -> dict[str, YamlNode]:
    """What YAML makes of `text`; nothing if it finds any fault."""
    try:
        root, faults = parse(text.encode())
    except YamlError:
        return {}
    return root.value if isinstance(root.value, dict) and not faults else {}


def _typed(node: YamlNode, writing: str) -> str:
    if isinstance(node.value, dict) and writing == "parts":
        return json.dumps({name: item.typed() for name, item in node.value.items()})
    if isinstance(node.value, list) and writing in ("steps", "prose"):
        return "\n".join(item.typed() for item in node.value)
    return node.typed()
