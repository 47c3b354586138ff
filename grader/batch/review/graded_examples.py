"""Adds a person's decision to a problem's spec as graded examples, leaving every other byte as it was."""

import json
import sys
from pathlib import Path
from typing import Any

import msgspec
import yaml

from grader.bank import BUILTIN, Bank
from grader.batch.review.decisions import ruled
from grader.batch.review.desk import ReviewerMark
from grader.batch.review.queues import QueuedAnswer
from grader.batch.saving import write_whole
from grader.errors import GraderError
from grader.kinds.base import Key
from grader.result import Status


class Edit(msgspec.Struct, frozen=True):
    file: Path
    before: bytes
    after: bytes

    def apply(self) -> None:
        _rewrite(self.file, self.after)

    def take_back(self) -> bool:
        """Whether it could be, which it cannot once the file has been edited again."""
        if self.file.read_bytes() != self.after:
            return False
        _rewrite(self.file, self.before)
        return True


def as_examples(spec: Path, item: QueuedAnswer, ruling: ReviewerMark) -> Edit:
    """Raises GraderError, with the reason, if the decision cannot be kept."""
    if not spec.is_file():
        raise GraderError(f"There is no {spec} to keep an example in. Name the bank with --problems.")
    if spec.is_relative_to(BUILTIN.resolve()):
        raise GraderError("This is a built-in problem. Copy it to a bank of your own to add examples.")
    text = item.mark.answer.strip()
    if "<<" in text:
        raise GraderError("This answer cannot be an example: a spec would take its `<<` for a formula.")
    problem = Bank(spec.parent).load(spec, "", 0)
    if problem.parameters:
        raise GraderError("This problem varies, so an example of one student's would not suit the next.")
    is_one_text = bool(item.mark.gist) or item.mark.result.status.final
    examples = problem.graded_examples(text, _met(item, ruling)) if is_one_text else []
    if not examples:
        raise GraderError(
            "To keep an example, mark one written answer point by point, or give it all or nothing."
        )

    before = spec.read_bytes()
    try:
        source = before.decode()
        for place, example in examples:
            source = with_item(source, place, example)
    except (ValueError, LookupError, yaml.YAMLError) as error:
        raise GraderError(f"Cannot add an example to {spec}: {error}. Add it by hand.") from error
    return Edit(spec, before, source.encode())


def _met(item: QueuedAnswer, ruling: ReviewerMark) -> dict[str, bool]:
    if ruling.points:
        checks = ruled(item.points, ruling.points)
        return {check.name: check.status is Status.CORRECT for check in checks}
    if ruling.score in (0, item.mark.result.max_score):
        return {check.name: ruling.score > 0 for check in item.points}
    return {}


def with_item(source: str, place: Key, item: dict[str, Any]) -> str:
    """YAML with one more item in the list at `place`. Raises ValueError unless it then says just that more."""
    *path, name = place
    expected = yaml.safe_load(source)
    mapping = expected
    node: Any = yaml.compose(source, yaml.SafeLoader)
    for step in path:
        mapping = mapping[step]
        node = node.value[step] if isinstance(step, int) else _values(node)[step]
    listed = mapping.get(name) or []
    if any(each | {"met": item["met"]} == item for each in listed):
        raise ValueError("it has this answer as an example already")
    mapping[name] = [item, *listed]

    # In double quotes, YAML escapes every character of a student's that could end the line.
    pairs = [f"{key}: {_on_one_line(value)}" for key, value in item.items()]
    written = f"{{{', '.join(pairs)}}}"
    newline = "\r\n" if "\r\n" in source else "\n"
    items = _values(node).get(str(name))
    if items is not None and getattr(items, "flow_style", False):
        at, added = items.start_mark.index + len("["), f"{written}, "
    elif items is not None:
        at, added = items.start_mark.index, f"- {written}{newline}{' ' * items.start_mark.column}"
    elif node.flow_style:
        at, added = node.start_mark.index + len("{"), f"{name}: [{written}], "
    else:
        indent = " " * node.value[0][0].start_mark.column
        at, added = _end_of_line(source, node), f"{newline}{indent}{name}:{newline}{indent}  - {written}"
    edited = source[:at] + added + source[at:]
    if yaml.safe_load(edited) != expected:
        raise ValueError("the rubric is laid out in a way that cannot be added to safely")
    return edited


def _on_one_line(value: object) -> str:
    if not isinstance(value, str):
        return json.dumps(value)
    return yaml.safe_dump(value, default_style='"', allow_unicode=True, width=sys.maxsize).strip()


def _values(mapping: Any) -> dict[str, Any]:
    return {key.value: value for key, value in mapping.value}


def _end_of_line(source: str, node: Any) -> int:
    """Where the line ends that holds the last of a node."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    end = len(source[: node.end_mark.index].rstrip())
    rest_of_line = source[end:].partition("\n")[0].removesuffix("\r")
    return end + len(rest_of_line)


def _rewrite(file: Path, data: bytes) -> None:
    try:
        write_whole(file, data)
    except OSError as error:
        raise GraderError(f"Cannot write {file}: {error.strerror}.") from error
