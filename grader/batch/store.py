"""Results, the gradebook and people's decisions, in one SQLite file that one process holds at a time."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from msgspec.structs import astuple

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
]
VERSION = len(_STEPS)
_POLL_SECONDS = 0.1


class Decision(msgspec.Struct, frozen=True):
    problem: str
    digest: str
    student: str  # empty for everyone who gave this answer
    score: float
    max_score: float  # at the time, so that a change of points rescales the score
    comment: str


_DECISION_COLUMNS = ", ".join(Decision.__struct_fields__)
_SAVE_DECISION = f"REPLACE INTO decisions ({_DECISION_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)"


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
        return msgspec.json.decode(row[0], type=Gradebook) if row else None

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
        return [Decision(*row) for row in self.db.execute(f"SELECT {_DECISION_COLUMNS} FROM decisions")]

    def decide(self, decision: Decision) -> None:
        with self.db:
            self.db.execute(_SAVE_DECISION, astuple(decision))

    def replace_decisions(self, decisions: list[Decision]) -> None:
        with self.db:
            self.db.execute("DELETE FROM decisions")
            self.db.executemany(_SAVE_DECISION, map(astuple, decisions))

    def undo(self, decision: Decision) -> None:
        query = "DELETE FROM decisions WHERE problem = ? AND digest = ? AND student = ?"
        with self.db:
            self.db.execute(query, (decision.problem, decision.digest, decision.student))


@contextmanager
def open_store(out: Path, say: Callable[[str], None]) -> Iterator[Store]:
    """Waits for any other run on this folder. The system frees the lock however its holder ends.

    An older store is brought up to date. Raises GraderError for one that is newer, damaged or unwritable.
    """
    path = out / NAME
    out.mkdir(parents=True, exist_ok=True)
    try:
        if (db := _lock(path)) is None:
            say(f"Waiting for another `grade batch` or `grade review` to finish with {out}.")
        while db is None:
            time.sleep(_POLL_SECONDS)
            db = _lock(path)
        with closing(db):
            _migrate(db, path)
            yield Store(db, out)
    except sqlite3.OperationalError as error:
        advice = "Check the disk's free space and permissions; the same command then carries on."
        raise GraderError(f"Cannot write {path}: {error}. {advice}") from error
    except sqlite3.DatabaseError as error:
        advice = "Restore it, or move it away to grade afresh without its review decisions."
        raise GraderError(f"{path} is damaged: {error}. {advice}") from error


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise GraderError(f"{path} was written by a newer eigengrade. Upgrade to open it.")
    if version < VERSION:
        steps = "".join(_STEPS[version:])
        db.executescript(f"BEGIN; {steps} PRAGMA user_version = {VERSION}; COMMIT;")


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
