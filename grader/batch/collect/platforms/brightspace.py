"""Brightspace's download, in which every upload stands by itself with its time."""

import re

from msgspec.structs import replace

from grader.batch.collect.platforms.naming import Handin, Placed, Platform
from grader.batch.collect.times import platform_time

_UPLOAD = (
    r"(?P<id>\d+)-\d+ ?- ?(?P<name>[^/]+?) ?- ?"
    r"(?P<time>(?:\w+\.? \d\d?,|\d\d? \w+\.?,?) \d{4},? [\d:_]{3,5}(?:\s?[AaPp][Mm])?)"
    r"(?: ?- ?|/)(?P<rest>.*)"
)


class Brightspace(Platform):
    name = "Brightspace"
    patterns = (re.compile(_UPLOAD, re.S),)

    def sort_out(self, files: list[Placed]) -> tuple[list[Handin], list[Placed]]:
        """An upload adds to those before it, and replaces only a file of the same name.

        Where a time cannot be read, both uploads are graded, as rival answers.
        """
        handins, strays = super().sort_out(files)
        uploads = {file.path: fields for path, file in files if (fields := self.parse(path))}
        for handin in handins:
            times = {file: platform_time(uploads[file.path]["time"]) for _, file in handin.files}
            in_order = sorted(times, key=times.__getitem__)  # the ISO form sorts by time
            latest = {uploads[file.path]["rest"]: times[file] for file in in_order}
            handin.replaced = [
                file for file, time in times.items() if time and time < latest[uploads[file.path]["rest"]]
            ]
            handin.files = [(name, file) for name, file in handin.files if file not in handin.replaced]
            if times and all(times.values()):
                handin.student = replace(handin.student, handed_in=max(times.values()))
        return handins, strays
