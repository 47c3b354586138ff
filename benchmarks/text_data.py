"""The labelled answers that the text judge is fitted and measured on, and a cache of the model's readings."""

import io
import json
import sqlite3
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml

from grader import load_bank
from grader.bank import BUILTIN
from grader.kinds.text import Point, Text
from grader.prose.model import Model, Reading, load

DATA = Path(__file__).with_name("data")


class Case(NamedTuple):
    source: str
    problem: Text
    answer: str
    met: list[bool]  # for each point of the rubric


def semeval(path: Path) -> list[Case]:
    """Each question as a rubric of one claim, the reference answer."""
    return [
        Case(
            row["set"],
            _bare(row["qid"], row["question"], [row["reference"]]),
            row["answer"],
            [row["label"] == "correct"],
        )
        for row in map(json.loads, path.read_bytes().splitlines())
    ]


def subjects() -> list[Case]:
    cases = []
    for number, row in enumerate(yaml.safe_load((DATA / "text-subjects.yaml").read_bytes())):
        problem = _bare(f"subject-{number}", row["question"], row["claims"])
        for digits, answer in (line.split(" ", 1) for line in row["answers"]):
            cases.append(Case("subjects", problem, answer, [digit == "1" for digit in digits]))
    return cases


def rewordings() -> list[Case]:
    """Each answer under four rubrics: the bare claim, with either phrasing, and with both."""
    cases = []
    for row in yaml.safe_load((DATA / "text-rewordings.yaml").read_bytes()):
        first, second = row["phrasings"]
        for phrasings in ([], [first], [second], [first, second]):
            rubric = [Point(row["claim"], phrasings=phrasings)]
            problem = Text(
                id="reworded", kind="text", title="Reworded", prompt=row["question"], rubric=rubric
            )
            cases += [Case("rewordings", problem, answer, [True]) for answer in row["right"]]
            cases += [Case("rewordings", problem, answer, [False]) for answer in row["wrong"]]
    return cases


def long_answers() -> list[Case]:
    """An essay of about 1,000 words, with each row's sentences buried at even distances in it."""
    data = yaml.safe_load((DATA / "text-long.yaml").read_bytes())
    bank, essay = load_bank(BUILTIN), data["essay"].splitlines()
    cases = []
    for row in data["answers"]:
        lines = list(essay)
        for number, sentence in enumerate(row["buried"], 1):
            lines.insert(number * len(essay) // (len(row["buried"]) + 1), sentence)
        cases.append(Case("long", bank[row["problem"]], " ".join(lines), row["met"]))
    return cases


def built_in(path: Path) -> list[Case]:
    bank, cases = load_bank(BUILTIN), []
    for row in map(json.loads, path.read_bytes().splitlines()):
        problem = bank[row["problem"]]
        assert isinstance(problem, Text)
        cases.append(Case("pca", problem, row["answer"], row["points"]))
    return cases


def _bare(name: str, question: str, claims: list[str]) -> Text:
    return Text(id=name, kind="text", title=name, prompt=question, rubric=[Point(claim) for claim in claims])


class CachedModel(Model):
    """Keeps every reading on disk, in half precision, so that a second fit takes a minute."""

    def __init__(self, path: Path) -> None:
        vars(self).update(vars(load()))
        self.store = sqlite3.connect(path, isolation_level=None, timeout=60, check_same_thread=False)
        self.store.execute("pragma synchronous = off")
        self.store.execute("create table if not exists readings (pair text primary key, arrays blob)")

    def read(self, premise: list[int], claim: list[int]) -> Reading:
        pair = repr((premise, claim))
        if row := self.store.execute("select arrays from readings where pair = ?", (pair,)).fetchone():
            stream = io.BytesIO(row[0])
            return Reading(*(np.load(stream).astype(np.float32) for _ in Reading._fields))
        stream = io.BytesIO()
        for array in super().read(premise, claim):
            np.save(stream, array.astype(np.float16))
        self.store.execute("insert or replace into readings values (?, ?)", (pair, stream.getvalue()))
        return self.read(premise, claim)
