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
            _problem(row["qid"], row["question"], [Point(row["reference"])]),
            row["answer"],
            [row["label"] == "correct"],
        )
        for row in map(json.loads, path.read_bytes().splitlines())
    ]


def subjects() -> list[Case]:
    cases = []
    for number, row in enumerate(yaml.safe_load((DATA / "text-subjects.yaml").read_bytes())):
        problem = _problem(f"subject-{number}", row["question"], list(map(Point, row["claims"])))
        for digits, answer in (line.split(" ", 1) for line in row["answers"]):
            cases.append(Case("subjects", problem, answer, [digit == "1" for digit in digits]))
    return cases


def rewordings() -> list[Case]:
    """Each answer under four rubrics: the bare claim, with either phrasing, and with both."""
    cases = []
    for row in yaml.safe_load((DATA / "text-rewordings.yaml").read_bytes()):
        first, second = row["phrasings"]
        for phrasings in ([], [first], [second], [first, second]):
            problem = _problem("reworded", row["question"], [Point(row["claim"], phrasings=phrasings)])
            cases += [Case("rewordings", problem, answer, [True]) for answer in row["right"]]
            cases += [Case("rewordings", problem, answer, [False]) for answer in row["wrong"]]
    return cases


def second_thoughts(half: int) -> list[Case]:
    """Half 0 was used to choose the judge's rules, and half 1 only to measure them."""
    essay = yaml.safe_load((DATA / "text-long.yaml").read_bytes())["essay"].splitlines()
    cases = []
    for row in yaml.safe_load((DATA / "text-second-thoughts.yaml").read_bytes())[half::2]:
        said, asides = row["said"], row["asides"]
        retracted = []
        buried = []
        for number, retraction in enumerate(row["retractions"]):
            retracted += [f"{said} {retraction}", one_sentence(said, retraction)]
            if number % 2:  # it only points at the sentence before
                buried.append(_in_essay(essay, asides, f"{said} {retraction}", ""))
            else:
                retracted.append(" ".join([said, asides[2], asides[1], retraction]))
                buried.append(_in_essay(essay, asides, said, retraction))
        short = [
            ("reworded", row["reworded"], True),
            (
                "with asides",
                [said, *(f"{said} {aside}" for aside in asides), " ".join([said, *asides])],
                True,
            ),
            ("retracted", retracted, False),
            ("wrong", row["wrong"], False),
        ]
        long = [("long", [_in_essay(essay, asides, said, "")], True), ("long, retracted", buried, False)]
        for phrasings, groups in (([], short), (row["phrasings"], short + long)):
            problem = _problem("second", row["question"], [Point(row["claim"], phrasings=phrasings)])
            cases += [
                Case(name, problem, answer, [met]) for name, answers, met in groups for answer in answers
            ]
    return cases


def one_sentence(first: str, second: str) -> str:
    """The second as a clause of the first."""
    if not second.startswith("I "):
        second = second[0].lower() + second[1:]
    if not second.startswith(("but", "or ", "though", "except", "which")):
        second = f"but {second}"
    return f"{first.removesuffix('.')}, {second}"


def _in_essay(essay: list[str], asides: list[str], early: str, late: str) -> str:
    first = [*essay[:8], asides[2], *essay[8:16], early, *essay[16:24]]
    return " ".join([*first, asides[0], *essay[24:40], late, *essay[40:], asides[1]])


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


def _problem(name: str, question: str, rubric: list[Point]) -> Text:
    return Text(id=name, kind="text", title=name, prompt=question, rubric=rubric)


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
