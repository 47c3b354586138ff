"""YAML as plain strings with line numbers, so that the schema alone decides what `no` or `010` means."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
import yaml

from grader.encoding import to_text

MAX_BYTES = 1_000_000
MAX_DEPTH = 30
MAX_NODES = 100_000  # with aliases expanded

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # the fast one needs PyYAML built with libyaml
# "\theta" and "\nabla" are valid YAML, and silently become a tab and a newline.
_LOST_BACKSLASH = r"[\a\b\v\f\x1b\0]|[\t\r][a-z]|\n(abla|eq)\b"


class YamlError(Exception):
    """A fault at one line of a file, which the caller names."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(line, message)
        self.line = line
        self.message = message


class YamlNode(msgspec.Struct, frozen=True, gc=False):
    value: "str | list[YamlNode] | dict[str, YamlNode]"
    line: int  # under a key, the key's line

    @classmethod
    def of(cls, plain: Any, line: int) -> "YamlNode":
        """The reverse of `plain`, all on one line."""
        if isinstance(plain, list):
            return cls([cls.of(item, line) for item in plain], line)
        if isinstance(plain, dict):
            return cls({key: cls.of(item, line) for key, item in plain.items()}, line)
        return cls(str(plain), line)

    def plain(self) -> Any:
        if isinstance(self.value, list):
            return [item.plain() for item in self.value]
        if isinstance(self.value, dict):
            return {key: item.plain() for key, item in self.value.items()}
        return self.value

    def typed(self) -> str:
        """The text that was meant, where YAML took a typed vector or set for a list or mapping."""
        if isinstance(self.value, list):
            return f"[{', '.join(item.typed() for item in self.value)}]"
        if isinstance(self.value, dict):
            items = (f"{key}: {item.typed()}" if item.value else key for key, item in self.value.items())
            return f"{{{', '.join(items)}}}"
        return self.value


def parse(data: bytes) -> tuple[YamlNode, list[YamlError]]:
    """The document, and faults that did not stop the reading. Raises YamlError for one that did."""
    if len(data) > MAX_BYTES:
        raise YamlError(1, f"the file is larger than the limit of {MAX_BYTES // 10**6} MB.")
    data = to_text(data).encode()
    try:
        loader = _Loader(data)
        builder = _DocumentBuilder(iter(loader.get_event, None))
        return builder.document(), builder.faults
    except yaml.MarkedYAMLError as error:
        raise _pasted(data) or _explained(error) from error
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        raise YamlError(line, f"this is not plain text ({error.reason}). Save the file as UTF-8.") from error


# PyYAML tells its errors apart only in words. The first pattern that is found gives the advice.
_FIXES = {
    "escape|hexdecimal": "In double quotes a backslash is special: use single quotes, or a `|` block.",
    "mapping values": "Put a value that holds `: ` in single quotes, and line up the keys.",
    "tab|cannot start any token": "Indent with spaces, not tabs. Quote a value that starts with ` @ or %.",
    "end of stream": "Close the quotation mark.",
    "expected ':'": "Write `key: value`, with a space after the colon, and indent a value's further lines.",
    "": "Check the indentation. Put a value that starts with a bracket, quote or * in single quotes, "
    "and double any apostrophe inside them.",
}


_PASTED = {
    rb"(?m)^ *(?:-|[\w -]{1,40}:)?\xc2\xa0": "this line has a no-break space, as pasted text may. Retype the space.",
    rb"(?m)^```": "this is a Markdown fence, not YAML. Remove it.",
}


def _pasted(data: bytes) -> YamlError | None:
    """What a web page or a chat leaves behind, which the parser would blame on some other line."""
    for pattern, message in _PASTED.items():
        if match := re.search(pattern, data):
            return YamlError(data.count(b"\n", 0, match.start()) + 1, message)
    return None


def _explained(error: yaml.MarkedYAMLError) -> YamlError:
    problem = error.problem or ""
    unclosed = re.search("flow (seq|map)|quoted|simple key", error.context or "")
    mark = error.context_mark if unclosed else error.problem_mark
    fix = next(fix for pattern, fix in _FIXES.items() if re.search(pattern, problem))
    return YamlError(mark.line + 1 if mark else 1, f"this is not valid YAML ({problem}). {fix}")


class _DocumentBuilder:
    """Builds nodes from parser events, which, unlike `yaml.compose`, lets depth and size be capped."""

    def __init__(self, events: Iterator[Any]) -> None:
        self.events = events
        self.faults: list[YamlError] = []
        self.anchors: dict[str, tuple[YamlNode, int]] = {}
        self.size = 0

    def document(self) -> YamlNode:
        roots = [self.node(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent)]
        roots = [root for root in roots if root.value != ""]
        if len(roots) > 1:
            raise YamlError(roots[1].line, "a second document starts here. Keep one to a file.")
        return roots[0] if roots else YamlNode({}, 1)

    def node(self, event: Any, depth: int) -> YamlNode:
        line = event.start_mark.line + 1
        size_before = self.size
        if type(event) is yaml.ScalarEvent and not (event.anchor or event.tag or event.style == '"'):
            self.size += 1  # nearly every node is such, and the collection round it checks the size
            return YamlNode(event.value, line)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise YamlError(line, "`*` starts an alias in YAML. Put the value in single quotes.")
            node, size = self.anchors[event.anchor]
            self.grow(size, line)
            return node
        if depth > MAX_DEPTH:
            raise YamlError(line, f"this is nested deeper than the limit of {MAX_DEPTH}.")
        self.grow(1, line)
        node = YamlNode(self.value(event, depth), line)
        self.grow(0, line)  # checks the plain scalars inside it
        if event.anchor:
            self.anchors[event.anchor] = node, self.size - size_before
        return node

    def grow(self, nodes: int, line: int) -> None:
        self.size += nodes
        if self.size > MAX_NODES:
            raise YamlError(line, f"the file holds more than the limit of {MAX_NODES:,} values.")

    def value(self, event: Any, depth: int) -> str | list[YamlNode] | dict[str, YamlNode]:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.ScalarEvent):
            if event.style == '"' and re.search(_LOST_BACKSLASH, event.value):
                message = "a backslash in double quotes became a control character. Use single quotes."
                self.faults.append(YamlError(line, message))
            if event.tag and not event.tag.startswith("tag:yaml.org"):
                self.faults.append(
                    YamlError(line, "YAML drops a word that starts with `!`. Use single quotes.")
                )
            return str(event.value)
        items = []
        while not isinstance(inner := next(self.events), yaml.CollectionEndEvent):
            items.append(self.node(inner, depth + 1))
        return items if isinstance(event, yaml.SequenceStartEvent) else self.mapping(items)

    def mapping(self, items: list[YamlNode]) -> dict[str, YamlNode]:
        mapping: dict[str, YamlNode] = {}
        for key, item in zip(items[::2], items[1::2], strict=True):
            name = key.value if isinstance(key.value, str) else key.typed()
            if name in mapping and (item.value or mapping[name].value):  # {1, 1} is a set, typed
                message = f"`{name}` is already given on line {mapping[name].line}. Keep one."
                self.faults.append(YamlError(key.line, message))
            mapping[name] = YamlNode(item.value, key.line)
        return mapping
