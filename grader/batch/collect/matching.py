"""From a download to each student's answers. Every file is either matched to a problem or listed."""

import hashlib
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.bank.advice import closest
from grader.batch.collect.answer_sheet import SheetEntry, read_sheet, sheet_text
from grader.batch.collect.catalogue import CODE, MAY_BE_SHEET, SHEET, TESTS, Catalogue
from grader.batch.collect.files import DAMAGE, File, legible, list_files, unzip
from grader.batch.collect.layouts import sort_out
from grader.batch.collect.neighbours import Beside, neighbours
from grader.batch.collect.platforms.naming import TYPED, Handin
from grader.batch.collect.platforms.plain import handin_of
from grader.batch.collect.text_box import page_text
from grader.errors import GraderError, Unreadable
from grader.kinds.base import MAX_ANSWER_BYTES
from grader.kinds.trimmings import may_answer
from grader.reports.gradebook import Notice, Student
from grader.result import Status

MAX_ZIPS_IN_ZIPS = 5  # for one student
_MAX_GUESSES = 50  # at a misspelt id, for one student: each is a search of the bank
_MAX_TWINS = 20  # answers to one problem that a new one is compared with
_SPEC = re.compile(rb"(?ms)^kind:.*^prompt:|^prompt:.*^kind:")
# What comes with code and is known to hold no answer. Any other file that is not read may hold one.
_SUPPORT = re.compile(
    r"(?i).*\.(py[ci]|csv|tsv|np[yz]|dat|pkl|toml|cfg|ini|lock|log|sh|bat|iml|xml)|makefile|licen[sc]e.*"
    r"|requirements.*\.txt|environment\.ya?ml"
)
_NOTES = re.compile(r"(?i)(.*[\W_])?(readme|notes?|comments?|feedback|changelog|todo)([\W_].*)?")
_EARLIER = "Only an earlier attempt answers this, so a person decides whether it counts."
_UNNAMED_SCRIPT = "This script names no problem, so a person decides whether it answers this one."
_FOR_PEOPLE = re.compile(r"\.(pdf|docx?|odt|rtf|pages|xlsx?|pptx?|png|jpe?g|gif|heic|html?|zip|rar|7z|t?gz)")


class Candidate(msgspec.Struct, frozen=True):
    """Something that may be a student's answer to a problem. Its bytes are read again to grade it."""

    source: str
    suffix: str = ""
    digest: str = ""  # of the very bytes
    likeness: str = ""  # the same however an editor ends its lines
    load: Callable[[], bytes] = bytes
    verdict: tuple[Status, str] | None = None  # where there is nothing to grade
    beside: Beside = ()  # the student's files that it uses, which count in `digest` and not in `likeness`
    beside_digest: str = ""


class Work(msgspec.Struct):
    """One student's candidates by problem."""

    student: Student
    answers: dict[str, list[Candidate]] = {}
    notices: list[Notice] = []
    lost: list[Candidate] = []  # what could not be read or placed, and may hold any answer
    passed_over: dict[str, list[Candidate]] = {}  # named for a problem that another file answers
    imported: dict[str, list[Candidate]] = {}  # would be a rival answer, but that the answer uses it
    unused: list[File] = []  # the rest of what answers no problem
    files: list[File] = []  # all that was handed in


class Collection(msgspec.Struct, frozen=True):
    title: str
    layout: str
    works: list[Work]
    strays: list[Notice]


def collect(source: Path, out: Path, catalogue: Catalogue, student: str = "") -> Collection:
    """With `student`, everything in `source` is theirs."""
    zipped = not source.is_dir()
    title = legible(source.stem if zipped else source.resolve().name)
    files = list_files(source, out)
    if student:
        return Collection(title, "single-student", [_Matcher(handin_of(student, files), catalogue).work], [])
    layout, handins, strays = sort_out(files, title, zipped, catalogue)
    return Collection(title, layout, [_Matcher(handin, catalogue).work for handin in handins], strays)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def digest_with(alone: str, beside: Sequence[tuple[str, bytes]]) -> str:
    """The digest of an answer together with the files that it uses."""
    if not beside:
        return alone
    return digest(ascii([alone, *((path, digest(data)) for path, data in beside)]).encode())


def _candidate(source: str, suffix: str, data: bytes, load: Callable[[], bytes] | None = None) -> Candidate:
    plain = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").rstrip()
    return Candidate(source, suffix, digest(data), digest(plain), load or (lambda: data))


@lru_cache(maxsize=256)  # each problem that a student left out asks again
def contents(file: File) -> str:
    """A digest of a file, or the reason that it cannot be had."""
    try:
        with file.open() as stream:
            return digest(stream.read(MAX_ANSWER_BYTES))
    except (Unreadable, *DAMAGE) as error:
        return str(error)


def _for_a_person(file: File, reason: str, status: Status = Status.REVIEW) -> Candidate:
    return Candidate(file.path, digest=contents(file), load=file.read, verdict=(status, reason))


def _essence(candidate: Candidate) -> tuple[object, ...]:
    return candidate.likeness, candidate.beside_digest, candidate.verdict


def _unread(name: str) -> str:
    suffix = os.path.splitext(name)[1].lower()
    what = f"{suffix[1:].upper()} files such as {name}" if _FOR_PEOPLE.fullmatch(suffix) else name
    return f"The grader cannot read {what}, so a person must mark this."


def _from_sheet(path: str, entry: SheetEntry, sheet: bytes) -> Candidate:
    """Stored decisions are found by `likeness`, so it is made from what was typed, however that is read."""
    source, text = f"{path}:{entry.line}", entry.text.encode()
    candidate = _candidate(source, "", text)
    if entry.no_colon:
        candidate = replace(candidate, likeness=digest(source.encode() + sheet))
    elif entry.untrimmed:
        candidate = replace(candidate, likeness=digest(entry.untrimmed.encode().rstrip()))
    if entry.doubt:
        return replace(candidate, digest=digest(sheet), verdict=(Status.REVIEW, entry.doubt))
    return candidate


class _Matcher:
    """Sorts one student's files into their Work."""

    def __init__(self, handin: Handin, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.work = Work(handin.student, files=[file for _, file in handin.files])
        self.last_resorts: list[tuple[str, Candidate]] = []  # each counts if nothing else answers its problem
        self.zips_left = MAX_ZIPS_IN_ZIPS
        self.around = handin.files  # what came in the same folder or zip as the file in hand
        self.used: set[str] = set()  # the paths of files that an answer imports or reads
        for name, file in handin.files:
            self.take(name, file)
        self.set_modules_apart()
        self.use_last_resorts()
        for attempt in handin.earlier:
            for id, candidates in _Matcher(attempt, catalogue).work.answers.items():
                verdict = Status.REVIEW, _EARLIER
                self.work.answers.setdefault(id, [replace(each, verdict=verdict) for each in candidates])
        scripts = [
            each for each in self.work.unused if each.path.endswith(".py") and each.path not in self.used
        ]
        if scripts:
            for id in catalogue.unrecognisable & catalogue.wanted:
                self.work.answers.setdefault(id, [_for_a_person(each, _UNNAMED_SCRIPT) for each in scripts])

    def set_modules_apart(self) -> None:
        """A module that an answer imports is part of that answer, and neither a rival nor passed over."""
        self.work.notices = [notice for notice in self.work.notices if notice.file not in self.used]
        for id, candidates in self.work.answers.items():
            whole = [each for each in candidates if each.source not in self.used]
            if whole and len(whole) < len(candidates):
                self.work.answers[id] = whole
                self.work.imported[id] = [each for each in candidates if each.source in self.used]

    def use_last_resorts(self) -> None:
        graded = set(self.work.answers)
        for id, candidate in self.last_resorts:
            if id in graded:
                self.note(candidate.source, f"Another file was graded as {id}.")
                self.work.passed_over.setdefault(id, []).append(candidate)
            else:
                self.add(id, candidate)

    def take(self, name: str, file: File, zipped: bool = False) -> None:
        suffix = os.path.splitext(name)[1].lower()
        ids = [] if name == TYPED else self.catalogue.named(name)
        try:
            if file.refusal:
                raise Unreadable(file.refusal)
            if suffix == ".zip":
                self.take_zip(file, zipped)
            elif name == TYPED:
                self.take_sheet(file, page_text(sheet_text(file.read())).encode(), may_be_bare=True)
            elif not ids and SHEET.fullmatch(name):
                self.take_sheet(file, file.read(), may_be_bare=suffix in (".txt", ".md"))
            elif ids and suffix in (".yaml", ".yml") and _SPEC.search(file.read()[:5000]):
                self.note(file.path, "It is a problem's spec, not an answer.")
            elif TESTS.fullmatch(name) and not self.catalogue.find(name.removesuffix(".py")):
                self.note(file.path, "It looks like a file of tests.")
            else:
                self.take_file(name, file, suffix, ids)
        except (Unreadable, GraderError) as error:
            status = Status.REVIEW if isinstance(error, Unreadable) else Status.ERROR
            refused = _for_a_person(file, f"{name} was not graded. {error}", status)
            self.note(file.path, str(error))
            for id in self.catalogue.wanted.intersection(ids):
                self.work.answers.setdefault(id, []).append(refused)
            if not ids and not _SUPPORT.fullmatch(name):
                self.work.lost.append(refused)

    def take_zip(self, file: File, zipped: bool) -> None:
        if zipped:
            self.zips_left -= 1
            if self.zips_left < 0:
                raise Unreadable(f"It is over the limit of {MAX_ZIPS_IN_ZIPS} zips inside zips.")
        members = [(member.name, member) for member in unzip(file)]
        outside, self.around = self.around, members
        for name, member in members:
            self.take(name, member, zipped=True)
        self.around = outside

    def take_file(self, name: str, file: File, suffix: str, ids: list[str]) -> None:
        if ids and _FOR_PEOPLE.fullmatch(suffix):
            verdict = Status.REVIEW, _unread(name)
            unread = Candidate(file.path, likeness=digest(file.read()), load=file.load, verdict=verdict)
            self.last_resorts += [(id, unread) for id in ids]
            return
        data = file.read() if ids or suffix in CODE else b""
        defined = self.catalogue.defined(data) if suffix in CODE else []
        if not ids and not defined:
            self.take_unnamed(name, file, suffix)
            return
        candidate = _candidate(file.path, suffix, data, file.load)
        for id in ids or defined:
            writing = self.catalogue.writings[id]
            suits = writing == "code" if suffix in CODE else writing != "code"
            if suits and writing == "code":
                self.add(id, self.with_neighbours(candidate, file, data, id))
            elif suits or writing == "parts":
                self.add(id, candidate)
            else:  # notes beside the code, or the script that worked out a number
                self.last_resorts.append((id, candidate))
        if ids and set(ids).isdisjoint(defined):  # saved under the wrong problem's name
            self.last_resorts += [(id, candidate) for id in defined]

    def with_neighbours(self, candidate: Candidate, file: File, data: bytes, id: str) -> Candidate:
        beside = neighbours(file, data, self.around, self.catalogue.supplied[id])
        self.used.update(each.path for _, each in beside)
        read = [(path, each.read()) for path, each in beside]
        whole = digest_with(candidate.digest, read)
        return replace(candidate, digest=whole, beside=beside, beside_digest=digest_with("", read))

    def take_unnamed(self, name: str, file: File, suffix: str) -> None:
        """A sheet under another name counts for what nothing else answers."""
        entries: list[SheetEntry] = []
        plain = False
        if suffix in MAY_BE_SHEET:
            with suppress(Unreadable):
                text = sheet_text(file.read())
                plain = bool(_NOTES.fullmatch(name)) or not text.strip()
                entries = read_sheet(text, self.catalogue)
        found = [(entry.id, entry) for entry in entries if entry.id and entry.text.strip()]
        if name.lower().startswith("readme"):  # it names every problem, and answers none
            found = [(id, entry) for id, entry in found if not entry.doubt and suffix != ".md"]
        if found:
            data = file.read()
            self.last_resorts += [(id, _from_sheet(file.path, entry, data)) for id, entry in found]
            return
        if suffix in CODE:
            self.note(file.path, "Its name holds no problem's id, and it defines no problem's function.")
        else:
            self.note(file.path, "Its name holds no problem's id.")
        if plain or suffix == ".py" or _SUPPORT.fullmatch(name):
            self.work.unused.append(file)
        else:
            self.work.lost.append(_for_a_person(file, _unread(name)))

    def take_sheet(self, file: File, data: bytes, may_be_bare: bool) -> None:
        """Raises Unreadable if it has text but names no problem, unless only one can be meant."""
        text = sheet_text(data)
        entries = read_sheet(text, self.catalogue)
        if not any(entry.id for entry in entries) and re.search(r"(?m)^(?!#|---)\s*\S", text):
            if not may_be_bare or len(self.catalogue.wanted) > 1:
                raise Unreadable(f"It does not say which problem it answers: {text.strip()[:500]}")
            self.last_resorts.append((min(self.catalogue.wanted), _candidate(file.path, "", data)))
            return
        listed = {entry.id for entry in entries if not entry.mention and (entry.text or not entry.doubt)}
        for entry in entries:
            if not entry.text.strip():
                continue
            if not entry.id:
                self.take_unknown(file.path, entry, data)
            elif not entry.mention:
                self.add(entry.id, _from_sheet(file.path, entry, data))
            elif entry.id not in listed:
                self.last_resorts.append((entry.id, _from_sheet(file.path, entry, data)))

    def take_unknown(self, path: str, entry: SheetEntry, sheet: bytes) -> None:
        reason = f"`{entry.key}` is no problem's id."
        if len(self.work.notices) < _MAX_GUESSES and (guess := closest(entry.key, self.catalogue.wanted)):
            reason += f" Did you mean {guess}?"
        self.note(f"{path}:{entry.line}", reason)
        if re.search(r"\d", entry.key) or may_answer(entry.text):  # perhaps an answer under a misspelt id
            self.work.lost.append(_from_sheet(path, replace(entry, doubt=reason), sheet))

    def add(self, id: str, candidate: Candidate) -> None:
        if id not in self.catalogue.wanted:
            self.note(candidate.source, f"It answers {id}, which this run leaves out.")
            return
        others = self.work.answers.setdefault(id, [])
        for other in others[:_MAX_TWINS]:
            if _essence(other) == _essence(candidate):
                self.note(candidate.source, f"It is the same as {other.source}.")
                return
        others.append(candidate)

    def note(self, source: str, reason: str) -> None:
        self.work.notices.append(Notice(self.work.student.key, source, reason))
