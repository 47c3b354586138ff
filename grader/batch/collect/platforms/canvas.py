"""Canvas's downloads of an assignment and of a quiz's uploads."""

import re

from grader.batch.collect.platforms.naming import Platform
from grader.reports.gradebook import Student

_QUIZ = r"(?P<name>[^/]*?)_?(?P<id>\d+)_question_\d+_\d+_(?P<rest>[^/]+)"
_ASSIGNMENT = (
    r"(?:(?P<name>[^/]*?)_)??(?P<late>LATE_)?"
    r"(?!(?:\d\d?|0\d+)_\d+_(?:\d+_|text\.html))"  # a short number before two more ends a name: team_1
    r"(?P<id>\d+|anon_[^\W_]+)_"
    r"(?:\d+_|(?=(?:text|link)\.html$))(?P<rest>[^/]+)"
)


class Canvas(Platform):
    name = "Canvas"
    patterns = (re.compile(_QUIZ), re.compile(_ASSIGNMENT))
    typed = "text.html"

    def student(self, fields: dict[str, str]) -> Student:
        late = fields.get("late")  # None for a quiz, whose names never say
        return Student(fields["name"] or fields["id"], id=fields["id"], late=bool(late), on_time=late == "")
