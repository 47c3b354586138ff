"""Results, the gradebook and people's decisions, in one SQLite file that one process holds at a time."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import asdict

from grader.errors import GraderError
from grader.reports.gradebook import Gradebook

NAME = "store.sqlite"
# Step n takes a store from version n - 1 to version n, and a new store takes them all. Never edit a
# released step: add one.
_STEPS = [
    """
    CREATE TABLE results (key TEXT PRIMARY KEY, result BLOB NOT NULL, expires REAL);
    CREATE TABLE gradebook (only INTEGER PRIMARY KEY, book BLOB NOT NULL);
    CREATE TABLE reports (name TEXT PRIMARY KEY);
    CREATE TABLE decisions (
        problem TEXT, digest TEXT, student TEXT, score REAL, max_score REAL, comment TEXT,
        PRIMARY KEY (problem, digest, student)
    );
    """,
    """
    ALTER TABLE reports ADD COLUMN digest TEXT NOT NULL DEFAULT '';
    """,
    # An old decision's id is made from what it says, so that two copies of a store give it the same one.
    """
    ALTER TABLE decisions RENAME TO old_decisions;
    CREATE TABLE decisions (
        problem TEXT, digest TEXT, student TEXT, score REAL, max_score REAL, comment TEXT,
        id TEXT, reviewer TEXT DEFAULT '', at TEXT DEFAULT '', replaces TEXT DEFAULT '[]',
        points TEXT DEFAULT '[]', automatic REAL, undone INTEGER DEFAULT 0,
        PRIMARY KEY (problem, digest, student, id)
    );
    INSERT INTO decisions (problem, digest, student, score, max_score, comment, id)
        SELECT *, printf('%s/%s %s', score, max_score, comment) FROM old_decisions;
    DROP TABLE old_decisions;
    CREATE TABLE places (reviewer TEXT PRIMARY KEY, problem TEXT, digest TEXT, at REAL);
    """,
]
VERSION = len(_STEPS)
_POLL_SECONDS = 0.05
_QUIET_SECONDS = 1  # another reviewer's keystroke holds the store for far less than this
_PLACE_KEPT_SECONDS = 300

Subject = tuple[str, str, str]  # what is decided: a problem, an answer's digest, and perhaps one student


class Decision(msgspec.Struct, frozen=True):
    """One entry in a log that only grows, so that the logs of two copies can be joined."""

    problem: str
    digest: str
    student: str  # empty for everyone who gave this answer
    score: Annotated[float, msgspec.Meta(ge=0)]
    max_score: Annotated[float, msgspec.Meta(gt=0)]  # at the time: a change of points rescales the score
    comment: str
    id: str = ""  # shared by all that one keystroke decided
    reviewer: str = ""
    at: str = ""  # in ISO form
    replaces: tuple[str, ...] = ()  # the ids of the decisions on this subject that its maker knew of
    points: tuple[tuple[str, bool], ...] = ()  # where it was made check by check: whether each is met
    automatic: float | None = None  # where it checks a mark of the grader's: that mark
    undone: bool = False

    @property
    def subject(self) -> Subject:
        return self.problem, self.digest, self.student


_FIELDS = Decision.__struct_fields__
_AS_JSON = ("replaces", "points")
_SAVE_DECISION = f"""
    INSERT INTO decisions ({", ".join(_FIELDS)}) VALUES ({", ".join(f":{name}" for name in _FIELDS)})
    ON CONFLICT (problem, digest, student, id) DO UPDATE SET undone = undone OR excluded.undone
"""


def _as_row(decision: Decision) -> dict[str, object]:
    row = asdict(decision)
    return row | {name: json.dumps(row[name]) for name in _AS_JSON}


def _from_row(values: tuple[Any, ...]) -> Decision:
    row = dict(zip(_FIELDS, values, strict=True))
    row |= {name: msgspec.json.decode(row[name]) for name in _AS_JSON}
    return msgspec.convert(row, Decision, strict=False)


@lru_cache(maxsize=1)  # a reviewer opens the store for every keystroke
def _decoded(book: bytes) -> Gradebook:
    return msgspec.json.decode(book, type=Gradebook)


class Store:
    def __init__(self, db: sqlite3.Connection, folder: Path) -> None:
        self.db = db
        self.folder = folder

    def result(self, key: str) -> bytes | None:
        query = "SELECT result FROM results WHERE key = ? AND (expires IS NULL OR expires > ?)"
        row = self.db.execute(query, (key, time.time())).fetchone()
        return row[0] if row else None

    def save_results(self, rows: Iterable[tuple[str, bytes, float | None]]) -> None:
        with self.db:
            self.db.executemany("REPLACE INTO results VALUES (?, ?, ?)", rows)

    def forget(self, keys: Iterable[str]) -> None:
        with self.db:
            self.db.executemany("DELETE FROM results WHERE key = ?", zip(keys))

    def gradebook(self) -> Gradebook | None:
        """As the last whole run left it, before any decision."""
        row = self.db.execute("SELECT book FROM gradebook").fetchone()
        return _decoded(row[0]) if row else None

    def save_gradebook(self, book: Gradebook) -> None:
        with self.db:
            self.db.execute("REPLACE INTO gradebook VALUES (1, ?)", (msgspec.json.encode(book),))

    def reports(self) -> dict[str, str]:
        """Each file that a run has written, with the digest of what it wrote: empty where that is unknown."""
        return dict(self.db.execute("SELECT name, digest FROM reports"))

    def save_reports(self, digests: dict[str, str]) -> None:
        with self.db:
            self.db.execute("DELETE FROM reports")
            self.db.executemany("INSERT INTO reports (name, digest) VALUES (?, ?)", digests.items())

    def decisions(self) -> list[Decision]:
        """In the order in which they came here, with those that were replaced or undone."""
        rows = self.db.execute(f"SELECT {', '.join(_FIELDS)} FROM decisions ORDER BY rowid")
        return [_from_row(row) for row in rows]

    def save_decisions(self, decisions: Iterable[Decision]) -> None:
        """One that is already here changes only by being undone."""
        with self.db:
            self.db.executemany(_SAVE_DECISION, map(_as_row, decisions))

    def replace_decisions(self, decisions: list[Decision]) -> None:
        with self.db:
            self.db.execute("DELETE FROM decisions")
            self.db.executemany(_SAVE_DECISION, map(_as_row, decisions))

    def places(self, but: str) -> dict[tuple[str, str], str]:
        """Which other reviewer has lately opened which answer, by its problem and digest."""
        query = "SELECT problem, digest, reviewer FROM places WHERE reviewer != ? AND at > ?"
        rows = self.db.execute(query, (but, time.time() - _PLACE_KEPT_SECONDS))
        return {(problem, digest): reviewer for problem, digest, reviewer in rows}

    def save_place(self, reviewer: str, problem: str = "", digest: str = "") -> None:
        with self.db:
            self.db.execute(
                "REPLACE INTO places VALUES (?, ?, ?, ?)", (reviewer, problem, digest, time.time())
            )


@contextmanager
def open_store(out: Path, say: Callable[[str], None]) -> Iterator[Store]:
    """Waits for any other run on this folder. The system frees the lock however its holder ends.

    An older store is brought up to date. Raises GraderError for one that is newer, damaged or unwritable.
    """
    path = out / NAME
    out.mkdir(parents=True, exist_ok=True)
    try:
        if (db := _wait_for_lock(path, _QUIET_SECONDS)) is None:
            say(f"Waiting for another `grade batch` or `grade review` to finish with {out}.")
        while db is None:
            db = _wait_for_lock(path, _QUIET_SECONDS)
        with closing(db):
            _migrate(db, path)
            yield Store(db, out)
    except sqlite3.OperationalError as error:
        advice = "Check the disk's free space and permissions; the same command then carries on."
        raise GraderError(f"Cannot write {path}: {error}. {advice}") from error
    except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
        advice = "Restore it, or move it away to grade afresh without its review decisions."
        raise GraderError(f"{path} is damaged: {error}. {advice}") from error


@contextmanager
def finished_run(out: Path, say: Callable[[str], None]) -> Iterator[tuple[Store, Gradebook]]:
    """The store with its gradebook. Raises GraderError, and makes no store, if there is none yet."""
    if (out / NAME).is_file():
        with open_store(out, say) as store:
            if book := store.gradebook():
                yield store, book
                return
    raise GraderError(f"{out} holds no finished run. Start with: grade batch FOLDER --out {out}")


@contextmanager
def copy_of_store(path: Path) -> Iterator[Store]:
    """Someone else's store, brought up to date in memory: the file stays as it is. Raises GraderError."""
    try:
        with closing(sqlite3.connect(":memory:")) as db:
            db.deserialize(path.read_bytes() or b" ")  # SQLite takes no bytes at all for a lack of memory
            _migrate(db, path)
            yield Store(db, path.parent)
    except OSError as error:
        raise GraderError(f"Cannot read {path}: {error.strerror}.") from error
    except (sqlite3.Error, msgspec.DecodeError) as error:
        raise GraderError(f"{path} is not a whole store: {error}. Copy it again.") from error


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise GraderError(f"{path} was written by a newer eigengrade. Upgrade to open it.")
    if version < VERSION:
        steps = "".join(_STEPS[version:])
        db.executescript(f"BEGIN; {steps} PRAGMA user_version = {VERSION}; COMMIT;")


def _wait_for_lock(path: Path, seconds: float) -> sqlite3.Connection | None:
    deadline = time.monotonic() + seconds
    while (db := _lock(path)) is None and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    return db


def _lock(path: Path) -> sqlite3.Connection | None:
    db = sqlite3.connect(path, timeout=0)
    try:
        db.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT;")
    except sqlite3.Error as error:
        db.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return None
    return db
