"""Brightspace's download, in which every upload stands by itself with its time."""

import re

from msgspec.structs import replace

from grader.batch.collect.platforms.naming import Handin, Placed, Platform
from grader.batch.collect.times import platform_time
from grader.reports.gradebook import Notice

_UPLOAD = (
    r"(?P<id>\d+)-\d+ ?- ?(?P<name>[^/]+?) ?- ?"
    r"(?P<time>(?:\w+\.? \d\d?,|\d\d? \w+\.?,?) \d{4},? [\d:_]{3,5}(?:\s?[AaPp][Mm])?)"
    r"(?: ?- ?|/)(?P<rest>.*)"
)


class Brightspace(Platform):
    name = "Brightspace"
    patterns = (re.compile(_UPLOAD, re.S),)

    def sort_out(self, files: list[Placed], notices: list[Notice]) -> tuple[list[Handin], list[Placed]]:
        """An upload adds to those before it, and replaces only a file of the same name.

        Where a time cannot be read, both uploads are graded, as rival answers.
        """
        uploads = []
        for path, file in files:
            if (fields := self.parse(path)) and not file.path.endswith("/"):
                uploads.append((file, fields, platform_time(fields["time"])))
        latest: dict[tuple[str, str], str] = {}  # of each file, in ISO form, which sorts by time
        finished: dict[str, str] = {}  # of each student
        for _, fields, time in uploads:
            name = fields["id"], fields["rest"]
            latest[name] = max(time, latest.get(name, ""))
            finished[fields["id"]] = max(time, finished.get(fields["id"], ""))
        finished |= {fields["id"]: "" for _, fields, time in uploads if not time}
        replaced = set()
        for file, fields, time in uploads:
            if time and time < latest[fields["id"], fields["rest"]]:
                replaced.add(file.path)
                notices.append(Notice(fields["name"], file.path, "A later upload was graded instead."))
        handins, strays = super().sort_out([each for each in files if each[1].path not in replaced], notices)
        for handin in handins:
            handin.student = replace(handin.student, handed_in=finished.get(handin.student.id, ""))
        return handins, strays
