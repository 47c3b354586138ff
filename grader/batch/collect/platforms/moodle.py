"""Moodle's download. A team's folder is named as a person's is, so only the worksheet tells them apart."""

import re

from grader.batch.collect.platforms.naming import Platform
from grader.reports.gradebook import Student

_TAIL = r"_assignsubmission_(?:file|onlinetext)(?:_?/|_)(?P<rest>.*)"


class Moodle(Platform):
    name = "Moodle"
    patterns = (
        re.compile(rf"(?P<name>[^/]*)_(?P<id>\d+){_TAIL}", re.S),
        re.compile(rf"(?P<name>[^/]+?)_?{_TAIL}", re.S),  # the group of those in no team has no number
    )
    typed = "onlinetext.html"

    def student(self, fields: dict[str, str]) -> Student:
        id = fields.get("id", "")
        return Student(fields["name"] or id, name=fields["name"], id=id)
