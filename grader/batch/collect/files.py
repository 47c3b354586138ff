"""A folder or a zip as a flat list of files, with no link followed and nothing unpacked to disk."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import IO

import msgspec

from grader.errors import GraderError, Unreadable
from grader.kinds.base import MAX_ANSWER_BYTES

MAX_DEPTH = 20
MAX_PATH = 1_000
CLASS_LIMITS = (500_000, 20_000_000_000)  # files, and bytes once unpacked
STUDENT_LIMITS = (5_000, 200_000_000)

_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "venv", "thumbs.db", "desktop.ini"}
_LINK = "It is a symbolic link, and links are never followed. Hand in the file itself."
_SPECIAL = "It is a device, pipe or socket, not a file."
_TOO_LARGE = f"It is larger than the limit of {MAX_ANSWER_BYTES // 10**6} MB."
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_UTF8_NAME = 0x800  # bits of a zip member's flags
_ENCRYPTED = 0x1
_OPEN_FLAGS = os.O_RDONLY | sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class File(msgspec.Struct, frozen=True):
    path: str  # from the top of the download, with `/`; a folder's ends in one
    load: Callable[[], bytes] = bytes
    refusal: str = ""
    stream: Callable[[], IO[bytes]] = io.BytesIO

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def open(self) -> IO[bytes]:
        """For a platform's own file, which may be of any size."""
        if self.refusal not in ("", _TOO_LARGE):
            raise Unreadable(self.refusal)
        return self.stream()

    def read(self) -> bytes:
        if self.refusal:
            raise Unreadable(self.refusal)
        return self.load()


def list_files(source: Path, skip: Path) -> list[File]:
    """Everything in a folder or zip but clutter and the folder `skip`."""
    if source.is_dir():
        files = list(_walk(str(source.resolve()), "", str(skip.resolve())))
    else:
        try:
            archive = _open_zip(source)
            files = list(_members(archive, lambda: archive, "", CLASS_LIMITS))
        except Unreadable as error:
            raise GraderError(f"Cannot grade {source}. {error}") from error
    return sorted(files, key=lambda file: file.path)


def unzip(file: File) -> list[File]:
    """The files in a student's own zip. Raises Unreadable."""
    members = _members(_inner(file), partial(_inner, file), f"{file.path}/", STUDENT_LIMITS)
    return [member for member in members if not member.path.endswith("/")]


def legible(name: str) -> str:
    """A file name that can be stored: one that is not UTF-8 reaches Python with lone surrogates."""
    return name.encode(errors="backslashreplace").decode()


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _CLUTTER


def _walk(folder: str, prefix: str, skip: str) -> Iterator[File]:
    try:
        with os.scandir(folder) as scan:
            entries = [entry for entry in scan if not _is_clutter(entry.name) and entry.path != skip]
    except OSError as error:
        if not prefix:
            raise
        yield File(prefix + "*", refusal=f"The folder cannot be read: {error.strerror}.")
        return
    for entry in entries:
        path = prefix + legible(entry.name)
        if entry.is_file(follow_symlinks=False):
            yield File(path, partial(_read, entry.path), stream=partial(_open, entry.path))
        elif not entry.is_dir(follow_symlinks=False):
            yield File(path, refusal=_LINK if entry.is_symlink() else _SPECIAL)
        elif path.count("/") >= MAX_DEPTH:
            yield File(path, refusal=f"It is nested deeper than the limit of {MAX_DEPTH} folders.")
        else:
            yield File(path + "/")
            yield from _walk(entry.path, path + "/", skip)


def _open(path: str) -> io.FileIO:
    return io.FileIO(os.open(path, _OPEN_FLAGS))


def _read(path: str) -> bytes:
    try:
        with _open(path) as file:
            found = os.fstat(file.fileno())
            if not stat.S_ISREG(found.st_mode):
                raise Unreadable(_SPECIAL)
            if found.st_size > MAX_ANSWER_BYTES:
                raise Unreadable(_TOO_LARGE)
            return file.readall()
    except OSError as error:  # not Unreadable: a student does not choose the server's permissions
        raise GraderError(f"It cannot be read: {error.strerror}.") from error


def _open_zip(source: Path | io.BytesIO) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except DAMAGE as error:
        raise Unreadable(f"It is neither a folder nor a whole zip ({error}).") from error


@lru_cache(maxsize=2)  # one, and one inside it: a class's zips would not fit in memory together
def _inner(file: File) -> zipfile.ZipFile:
    return _open_zip(io.BytesIO(file.read()))


def _members(
    archive: zipfile.ZipFile, reopen: Callable[[], zipfile.ZipFile], prefix: str, limits: tuple[int, int]
) -> Iterator[File]:
    infos = archive.infolist()
    size = sum(info.file_size for info in infos if info.file_size <= MAX_ANSWER_BYTES)
    most_files, most_bytes = limits
    if len(infos) > most_files or size > most_bytes:
        raise Unreadable(f"It unpacks to more than {most_files:,} files or {most_bytes // 10**6:,} MB.")
    blame = Unreadable if prefix else GraderError  # a damaged download is no student's doing
    for info in infos:
        name = re.sub(r"^(\./)+", "", _name(info).replace("\\", "/"))
        if ".." in name.split("/") or re.match("/|[A-Za-z]:/", name):
            # One name with no folders, so that it cannot pass for any student's file.
            yield File(prefix + name.replace("/", "\\"), refusal="Its path leaves the zip.")
        elif len(name) > MAX_PATH:
            yield File(prefix + name[:MAX_PATH], refusal=f"Its path is over {MAX_PATH:,} characters long.")
        elif name and not any(map(_is_clutter, name.split("/"))):
            stream = partial(_open_member, reopen, info)
            load = partial(_extract, stream, info.file_size, blame)
            yield File(prefix + name, load, _refusal(info), stream)


def _name(info: zipfile.ZipInfo) -> str:
    """Info-ZIP and macOS write UTF-8 names without the flag that says so, which Python reads as code page 437."""
    if info.flag_bits & _UTF8_NAME:
        return info.filename
    try:
        return unicodedata.normalize("NFC", info.filename.encode("cp437").decode())
    except UnicodeError:
        return info.filename


def _refusal(info: zipfile.ZipInfo) -> str:
    kind = stat.S_IFMT(info.external_attr >> 16)
    if kind not in (0, stat.S_IFREG, stat.S_IFDIR):
        return _LINK if kind == stat.S_IFLNK else _SPECIAL
    if info.flag_bits & _ENCRYPTED:
        return "It is locked with a password."
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the rest unpack without bound
        return "It is packed by an unusual method. Make an ordinary zip."
    return _TOO_LARGE if info.file_size > MAX_ANSWER_BYTES else ""


def _open_member(reopen: Callable[[], zipfile.ZipFile], info: zipfile.ZipInfo) -> IO[bytes]:
    return reopen().open(info)


def _extract(stream: Callable[[], IO[bytes]], size: int, blame: type[Exception]) -> bytes:
    try:
        with stream() as member:
            return member.read(size + 1)
    except DAMAGE as error:
        raise blame(f"The zip is damaged here ({error}).") from error
