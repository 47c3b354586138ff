"""Brightspace's download, in which every upload stands by itself with its time."""

import re
from datetime import datetime

from grader.batch.collect.platforms.naming import Handin, Placed, Platform
from grader.reports.gradebook import Notice

_UPLOAD = (
    r"(?P<id>\d+)-\d+ ?- ?(?P<name>[^/]+?) ?- ?"
    r"(?P<time>(?:\w+\.? \d\d?,|\d\d? \w+\.?,?) \d{4},? [\d:_]{3,5}(?:\s?[AaPp][Mm])?)"
    r"(?: ?- ?|/)(?P<rest>.*)"
)
_DAYS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")
_CLOCKS = ("%I%M%p", "%H%M")


class Brightspace(Platform):
    name = "Brightspace"
    patterns = (re.compile(_UPLOAD, re.S),)

    def sort_out(self, files: list[Placed], notices: list[Notice]) -> tuple[list[Handin], list[Placed]]:
        """An upload adds to those before it, and replaces only a file of the same name."""
        uploads = [(file, self.parse(path)) for path, file in files]
        latest: dict[tuple[str, str], datetime] = {}
        for _, fields in uploads:
            if fields and (time := _time(fields["time"])):
                name = fields["id"], fields["rest"]
                latest[name] = max(time, latest.get(name, time))
        replaced = set()
        for file, fields in uploads:
            if not fields or file.path.endswith("/"):
                continue
            time = _time(fields["time"])
            if time and time < latest[fields["id"], fields["rest"]]:
                replaced.add(file.path)
                notices.append(Notice(fields["name"], file.path, "A later upload was graded instead."))
        return super().sort_out([each for each in files if each[1].path not in replaced], notices)


def _time(text: str) -> datetime | None:
    """None for a month in another language. Both uploads are then graded, as rival answers."""
    *day, clock = re.sub(r"[.,:_]|\s(?=[AaPp][Mm]$)", "", text).split()
    clock = re.sub(r"^\d{3}(?!\d)", r"0\g<0>", clock)  # or 105 would be read as 10:05
    for form in (f"{day_form} {clock_form}" for day_form in _DAYS for clock_form in _CLOCKS):
        try:
            return datetime.strptime(" ".join([*day, clock]), form)
        except ValueError:
            continue
    return None
