"""Writes every report into the output folder.

None is replaced until all are written, so a full disk leaves the old ones whole. A file is replaced or
removed only while it holds just what a run wrote: anything else is somebody's work, and is kept.
"""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from grader.batch.review.decisions import decided
from grader.batch.review.old_digests import upgraded
from grader.batch.saving import set_aside
from grader.batch.store import Store
from grader.errors import GraderError
from grader.reports import feedback
from grader.reports.files import canvas_csv, moodle_worksheet, tables
from grader.reports.files.junit import junit
from grader.reports.files.step_summary import step_summary
from grader.reports.gradebook import Gradebook
from grader.reports.overview import Overview
from grader.reports.pages.class_report import class_report
from grader.reports.pages.feedback_page import FeedbackPages
from grader.reports.pages.moodle_feedback import moodle_feedback


class Published(msgspec.Struct, frozen=True):
    overview: Overview
    remarks: dict[str, list[str]]  # what the teacher must be told about the files, by heading
    renamed: list[str]  # those of the remarks that a later run will not repeat


def record(book: Gradebook, store: Store) -> Gradebook:
    """Store a run's gradebook, with the decisions that carry over to it."""
    earlier = store.gradebook()
    store.replace_decisions(upgraded(store.decisions(), earlier, book))
    store.save_gradebook(book)
    return book


def publish(book: Gradebook, store: Store) -> Published:
    """Apply people's decisions to the marks and write the reports. Raises GraderError if it cannot write."""
    overview = Overview(decided(book, store.decisions()))
    folder = _ReportFolder(store)
    try:
        folder.prepare()
        pages = FeedbackPages(overview)
        for index, row in enumerate(overview.book.rows):
            folder.stage_letter(overview.feedback_files[index], overview.letter(row).encode())
            folder.stage_letter(overview.feedback_pages[index], pages.page(row).encode())
        if book.worksheet:
            folder.stage("moodle-feedback.zip", [moodle_feedback(overview, pages)])
        for name, pieces in _class_reports(overview):
            folder.stage(name, map(str.encode, pieces))
        folder.commit()
    except OSError as error:
        advice = "Every result is stored, and the same command carries on."
        raise GraderError(
            f"Cannot write the reports in {store.folder}: {error.strerror}. {advice}"
        ) from error
    except UnicodeEncodeError as error:
        raise GraderError(
            f"This system's locale cannot name the file {error.object!a}. "
            "Set PYTHONUTF8=1 and run the command again: every result is stored."
        ) from error
    finally:
        shutil.rmtree(folder.staging, ignore_errors=True)
    remarks = {
        **book.remarks,
        "Your own changes are kept": folder.kept + folder.renamed,
        "Not in canvas.csv": canvas_csv.left_out(overview.book),
        "Not in moodle.csv": moodle_worksheet.left_out(overview.book),
    }
    return Published(
        overview, {heading: lines for heading, lines in remarks.items() if lines}, folder.renamed
    )


def _class_reports(overview: Overview) -> Iterator[tuple[str, Iterable[str]]]:
    book = overview.book
    yield "canvas.csv", canvas_csv.gradebook(book)
    if book.worksheet:
        yield "moodle.csv", moodle_worksheet.filled_in(book)
    yield "not-graded.csv", tables.not_graded(book)
    yield "junit.xml", junit(overview)
    yield "summary.md", step_summary(overview)
    yield "report.html", class_report(overview)
    yield "grades.csv", tables.grades(book)
    yield "results.jsonl", tables.results(book)


class _ReportFolder:
    """Paths are strings here: with a file for each student, pathlib would be felt in a large class."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.out = str(store.folder)
        self.staging = str(store.folder / ".staging")
        self.before = store.reports()  # the digest of what was last written, by name
        self.now: dict[str, str] = {}
        self.staged: list[str] = []
        self.kept: list[str] = []  # a sentence for each file that holds somebody's work
        self.renamed: list[str] = []  # likewise, where it had to make way

    def prepare(self) -> None:
        shutil.rmtree(self.staging, ignore_errors=True)
        for folder in (self.out, self.staging):
            os.makedirs(f"{folder}/{feedback.FOLDER}", exist_ok=True)
            os.makedirs(f"{folder}/{feedback.PAGES}", exist_ok=True)

    def stage(self, name: str, pieces: Iterable[bytes]) -> None:
        path = f"{self.staging}/{name}"
        with open(path, "wb") as file:
            file.writelines(pieces)
        with open(path, "rb") as written:
            self.now[name] = hashlib.file_digest(written, "sha256").hexdigest()
        self.staged.append(name)

    def stage_letter(self, name: str, data: bytes) -> None:
        """With nothing new to tell a student, their file stays, with whatever a teacher has added to it."""
        self.now[name] = hashlib.sha256(data).hexdigest()
        if self.now[name] == self.before.get(name) and (found := self._digest_on_disk(name)):
            if found != self.now[name]:
                self.kept.append(f"{name} stays as you edited it, since its marks have not changed.")
            return
        with open(f"{self.staging}/{name}", "wb") as file:
            file.write(data)
        self.staged.append(name)

    def commit(self) -> None:
        dropped = sorted(self.before.keys() - self.now.keys())
        if self.now.keys() - self.before.keys():  # so that a run killed below leaves no file unaccounted for
            self.store.save_reports(self.now | self.before)
        for name in self.staged + dropped:
            self._keep_if_changed(name)
        for name in dropped:
            Path(self.out, name).unlink(missing_ok=True)
        for name in self.staged:
            os.replace(f"{self.staging}/{name}", f"{self.out}/{name}")
        if self.now != self.before:
            self.store.save_reports(self.now)

    def _keep_if_changed(self, name: str) -> None:
        if self._digest_on_disk(name) not in (None, self.before.get(name), self.now.get(name)):
            ending = set_aside(f"{self.out}/{name}")
            self.renamed.append(f"{name} may hold your own work, so it was renamed to {name}{ending}.")

    def _digest_on_disk(self, name: str) -> str | None:
        """None if there is no such file."""
        try:
            with open(f"{self.out}/{name}", "rb", buffering=0) as file:
                return hashlib.sha256(file.read()).hexdigest()
        except FileNotFoundError:
            return None
        except (IsADirectoryError, PermissionError):
            return "unreadable"  # equal to no digest, so it is kept
