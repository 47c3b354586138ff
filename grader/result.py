"""The one record that every kind produces and every report reads."""

from enum import StrEnum

import msgspec


class Status(StrEnum):
    CORRECT = "correct"
    PARTIAL = "partial"
    INCORRECT = "incorrect"
    INVALID = "invalid"
    REVIEW = "review"
    MISSING = "missing"
    ERROR = "error"

    @classmethod
    def earned(cls, score: float, max_score: float) -> "Status":
        return cls.CORRECT if score >= max_score else cls.PARTIAL if score > 0 else cls.INCORRECT

    @property
    def final(self) -> bool:
        """Whether the score may stand as a mark without a person looking."""
        return self not in (Status.REVIEW, Status.ERROR)


class Check(msgspec.Struct, frozen=True, omit_defaults=True):
    """One thing that was marked: a test, a rubric point, a line, a part. With no points it is advice."""

    name: str
    status: Status
    score: float
    max_score: float
    message: str
    detail: str = ""  # shown as it is, in a fixed-width font: a quotation, a traceback, a test's source
    line: int | None = None  # the line of the answer that this is about, from 1
    faulty: bool = False  # as in a Result


class Result(msgspec.Struct, frozen=True, omit_defaults=True):
    """A verdict. Every string is plain text and may hold the student's own words."""

    problem: str
    status: Status
    score: float
    max_score: float
    feedback: str
    checks: list[Check]
    suggested_score: float | None = None  # under `review`: the best guess, while `score` is what is certain
    read_as: str = ""  # how typed maths was understood
    notes: list[str] = []  # worth knowing but not marked, such as code that was skipped
    isolation: str = ""  # how student code was confined
    timed_out: bool = False  # a clock decided part of this, so a quieter machine might decide otherwise
    provisional: bool = False  # the model or judge could not be had, so grading again later may settle it
    faulty: bool = False  # under `invalid`: it was read and its fault is shown, so nobody need look
