"""Gradescope's export: numbered folders, and a file that says whose each one is."""

import re
from collections.abc import Iterable, Iterator

import msgspec
import yaml

from grader.batch.collect.files import DAMAGE, File
from grader.batch.collect.platforms.naming import Handin, Placed, Platform
from grader.batch.collect.times import platform_time
from grader.errors import GraderError, Unreadable
from grader.reports.gradebook import Student

_METADATA = "submission_metadata.yml"
_NEEDED = (":submitters", ":created_at")
_SUBMISSION_DEPTH = 2  # a mapping of mappings
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _Submitter(msgspec.Struct, rename=lambda field: f":{field}"):
    name: str = ""
    sid: str = ""
    email: str = ""


class _Submission(msgspec.Struct, rename=lambda field: f":{field}"):
    submitters: list[_Submitter] = []
    created_at: str = ""


class Gradescope(Platform):
    name = "Gradescope"
    patterns = (re.compile(r"(?P<name>submission_\d+)/(?P<rest>.*)", re.S),)

    def sort_out(self, files: list[Placed]) -> tuple[list[Handin], list[Placed]]:
        """Each member of a group has the group's files. Raises GraderError if the metadata is damaged."""
        handins, strays = super().sort_out(files)
        metadata = dict(strays).get(_METADATA)
        if metadata is None:
            return handins, strays
        submissions = _read(metadata)
        people = []
        for handin in handins:
            submission = submissions.get(handin.student.key, _Submission())
            time = platform_time(submission.created_at)
            students = [
                Student(each.email or each.sid or each.name, each.name, each.sid, handed_in=time)
                for each in submission.submitters
            ]
            for student in students or [handin.student]:
                people.append(Handin(student, handin.files, submission.created_at))
        return people, [each for each in strays if each[1] is not metadata]


def _read(metadata: File) -> dict[str, _Submission]:
    """The file holds every result of every attempt, so it is streamed, and only the names are kept."""
    try:
        with metadata.open() as stream:
            names = yaml.emit(_needed(yaml.parse(stream, _LOADER)))
        return msgspec.convert(yaml.load(names, _LOADER), dict[str, _Submission])
    except (yaml.YAMLError, msgspec.ValidationError, Unreadable, *DAMAGE) as error:
        raise GraderError(f"Cannot tell whose work is whose from {metadata.path}: {error}") from error


def _needed(events: Iterable[yaml.Event]) -> Iterator[yaml.Event]:
    depth, at_key, keep = 0, True, True
    for event in events:
        if isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth == _SUBMISSION_DEPTH and at_key:
            keep = isinstance(event, yaml.ScalarEvent) and event.value in _NEEDED
        if keep or depth < _SUBMISSION_DEPTH:
            yield event
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif depth == _SUBMISSION_DEPTH:  # a key or a value has just ended
            at_key = not at_key
