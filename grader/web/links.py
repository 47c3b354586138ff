"""Where an author's links lead on the page. Of a bank's files, only those that are linked to are handed out."""

import base64
import hashlib
import os
from pathlib import Path

from flask import url_for

from grader.practice.course import Course
from grader.reports.lessons import IMAGE_TYPES, is_local, local_path


class Links:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.files: dict[str, Path] = {}  # those linked to so far, by a key that stands in the address

    def address(self, written: str, folder: Path) -> str:
        """For a sound link: a lesson's page, a spec's problem, or a download."""
        if not is_local(written):
            return written
        path = local_path(written, folder)
        _, hash_sign, place = written.partition("#")
        for group in self.course.sets:
            if path in map(_absolute, filter(None, [group.folder, group.lesson_file])):
                return url_for("lesson", name=group.name) + hash_sign + place
        if path in map(_absolute, self.course.bank.in_order()):  # the spec itself holds the key
            ids = (one.id for one in self.course.problems if _absolute(one.origin.file) == path)
            return url_for("problem", id=next(ids, path.stem))
        key = hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
        self.files[key] = path
        return url_for("download", key=key, name=path.name)


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))


def image(file: Path) -> str:
    """An image as a `data:` address, or nothing if the file is no image."""
    if file.suffix.lower() not in IMAGE_TYPES or not file.is_file():
        return ""
    return f"data:{IMAGE_TYPES[file.suffix.lower()]};base64,{base64.b64encode(file.read_bytes()).decode()}"
