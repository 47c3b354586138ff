"""Digests of what decides a mark, apart from the answer. A stored Result is reused while they hold."""

import json
import os
import sys
from functools import cache
from pathlib import Path

import msgspec

import grader
from grader import reads
from grader.batch.collect.matching import digest
from grader.kinds.base import Problem

_DECIDES_NOTHING = {"__pycache__", "builtin", "cli", "web", "practice", "authoring", "reports"}
_NO_SETTING = {"GRADE_HOME", "GRADE_PROBLEMS", "GRADE_STUDENT", "GRADE_SEED", "GRADE_JUDGE_KEY"}


@cache
def of_source() -> str:
    """The grader's own files, since a checkout changes without a new version number."""
    files = []
    for parent, folders, names in os.walk(Path(grader.__file__).parent):
        folders[:] = sorted(set(folders) - _DECIDES_NOTHING)
        files += [Path(parent, name) for name in sorted(names)]
    return digest(b"\0".join(file.read_bytes() for file in files))


def of_problem(problem: Problem) -> str:
    prefix = "GRADE_" if problem.needs_model else "GRADE_SANDBOX"
    settings = sorted(
        item for item in os.environ.items() if item[0].startswith(prefix) and item[0] not in _NO_SETTING
    )
    files = [digest(file.read_bytes()) for file in problem.files()]
    return digest(ascii([of_source(), sys.version, _installed(), settings, files]).encode())


@cache
def _installed() -> list[str]:
    """Every package with its version, which both the grader and student code may import."""
    folders = [folder for folder in sys.path if os.path.isdir(folder)]
    return sorted(name for folder in folders for name in os.listdir(folder) if name.endswith(".dist-info"))


class Basis(msgspec.Struct):
    """All that was read to give one problem's stored Results. They share a token, which is in their keys."""

    token: str
    found: reads.Reads = {}

    @classmethod
    def current(cls, stored: bytes | None, bank: str) -> "Basis":
        """The stored one if the disk still agrees with it. Otherwise a new one, which no Result has."""
        if stored:
            basis = cls(**json.loads(stored))
            if reads.unchanged(reads.located(basis.found, bank)):
                return basis
        return cls(os.urandom(16).hex())

    def add(self, found: reads.Reads) -> bool:
        """Take in what one more answer's grading read. False if an earlier one found something else there."""
        return all(self.found.setdefault(place, state) == state for place, state in found.items())

    def holds(self, bank: str) -> bool:
        """Whether nothing is known to have changed since it was read."""
        seen = {place: state for place, state in self.found.items() if state != reads.UNSEEN}
        return reads.unchanged(reads.located(seen, bank))
