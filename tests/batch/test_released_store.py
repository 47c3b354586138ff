"""A store that release 0.1.0 wrote opens whole, and its decisions stand for as long as the work does.

store-1-decided.sql is that release's store after it graded CLASS against BANK, and a teacher then gave half
marks to each answer under review and set OVERRIDES. progress-1.jsonl is what it kept of a student's attempts.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from grader import Status, load_bank
from grader.practice.progress import Progress, Standing

BANK = {
    "hw-4.yaml": "id: hw-4\nkind: numeric\ntitle: A title\nprompt: Double <<n>>.\n"
    "parameters: {n: 10..900}\nanswer: <<2 n>>\n"
}
CLASS = {
    "rivals/hw-1.txt": "0.8",
    "rivals/hw-1 (1).txt": "0.1",
    "twin/hw-1.txt": "0.8\r\n",
    "twin/hw-1 (1).txt": "0.1",
    "scan/hw-1.pdf": "%PDF one answer",
    "whole/homework.pdf": "%PDF every answer",
    "untitled/answer.txt": "I think that it is 0.8",
    "Zoë Lee/answers.yaml": "\ufeffhw-1: 0.7\r\nhw-2: A\r\nhw-4: 3\r\n",
    "coder/solution.py": "def double(x):\n    return 2 * abs(x)\n",
    "coder/notes.docx": "some notes",
    "colon/answers.yaml": "hw-1 0.8\nhw-2: B\n",
    "broken/work.zip": "not a zip",
    "latin/hw-1.txt": "45°".encode("cp1252"),
    "wide/hw-1.txt": "0.7".encode("utf-16"),
}
OVERRIDES = [
    ("twin", "hw-1", "0.25"),  # over a decision for everyone with that answer
    ("scan", "hw-2", "0.75"),  # on nothing
    ("whole", "hw-2", "1"),
    ("Zoë Lee", "hw-1", "0.75"),
    ("Zoë Lee", "hw-4", "0.25"),  # on a variant
    ("coder", "hw-C3", "1.5"),
    ("coder", "hw-1", "0.25"),
    ("colon", "hw-1", "1"),
    ("broken", "hw-1", "0.25"),
    ("latin", "hw-1", "0.25"),
    ("wide", "hw-1", "0.25"),
]
DECIDED = {
    ("rivals", "hw-1"): 0.5,
    ("scan", "hw-1"): 0.5,
    **{(who, id): 0.5 for who in ("whole", "untitled") for id in ("hw-1", "hw-2", "hw-4")},
    **{(who, "hw-C3"): 1 for who in ("whole", "untitled")},
    **{(who, id): float(score) for who, id, score in OVERRIDES},
}


@pytest.fixture
def released(course):
    course.write(BANK, course.bank)
    course.write(CLASS)
    course.out.mkdir()
    with closing(sqlite3.connect(course.out / "store.sqlite")) as db:
        db.executescript((Path(__file__).parent / "store-1-decided.sql").read_text("utf-8"))
    return course


def decided(course):
    return {key: line["score"] for key, line in course.results().items() if line.get("decided")}


def test_every_decision_stands_on_opening_and_after_grading_again(released):
    released.review()
    assert decided(released) == DECIDED
    for _ in range(2):
        released.grade()
        assert decided(released) == DECIDED
        assert "For coder." in released.read("feedback/coder.txt")
        assert "is not used" not in released.read("not-graded.csv")


def test_a_carried_decision_lapses_with_a_new_document(released):
    released.grade()
    released.write({"whole/homework.pdf": "%PDF better", "scan/hw-1.pdf": "%PDF better"})
    released.grade()
    assert released.statuses("hw-1")["whole"] == released.statuses("hw-1")["scan"] == "review"
    assert released.statuses("hw-2")["whole"] == "review"
    assert "set for whole on hw-2 is not used" in released.read("not-graded.csv")


def test_an_edit_made_under_that_release_is_kept(released):
    released.write({"feedback/coder.txt": "See me."}, released.out)
    released.review()
    assert released.read("feedback/coder.txt.old1") == "See me."


def test_a_students_progress_opens_whole(released, monkeypatch):
    monkeypatch.setenv("GRADE_HOME", str(released.root / "home"))
    progress = Progress(load_bank(released.bank))
    progress.file.parent.mkdir(parents=True)
    progress.file.write_bytes((Path(__file__).parent / "progress-1.jsonl").read_bytes())
    assert progress.standings() == {
        "hw-1": Standing(Status.CORRECT, 1.0, attempts=2, passed={0}),
        "hw-2": Standing(Status.INCORRECT, attempts=1),
        "hw-4": Standing(Status.INCORRECT, attempts=1),
    }
    assert not progress.trouble
