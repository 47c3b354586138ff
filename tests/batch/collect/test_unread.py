"""What the grader could not read goes to a person, whose decision lasts as long as the files do."""

import pytest

from grader.batch.review.old_digests import upgraded
from grader.batch.store import Decision
from grader.reports.gradebook import Gradebook, Mark, Notice, Row, Student
from grader.result import Result, Status

PARTS = "parts: {x: {kind: numeric, answer: 1}, y: {kind: numeric, answer: 2}}"


def test_a_document_beside_code_may_hold_the_other_answers(course):
    beside = ["work.pdf", "answers.docx", "page 1.webp", "working.tex", "README.md", "data.csv", "tools.py"]
    for name in beside:
        course.write({f"{name}/{name}": "x", f"{name}/hw-C3.py": course.RIGHT})
    course.grade()
    assert [course.statuses("hw-1")[name] for name in beside] == ["review"] * 4 + ["missing"] * 3
    assert set(course.statuses("hw-C3").values()) == {"correct"}


def test_only_a_blank_or_a_shown_fault_stays_zero(course):
    course.write({"blank/hw-1.txt": " \n".encode("utf-16"), "blank/hw-C3.py": "def double(:"})
    course.write({"odd/hw-1.txt": "0.8 ((", "odd/hw-C3.ipynb": '{"cells": ['})
    course.write({"misspelt/answers.yaml": "hw-2: B\nhw-11: 0.8", "rtf/answers.txt": "{\\rtf1 hw-1: 0.8}"})
    course.grade()
    assert course.statuses("hw-1") == {"blank": "invalid"} | dict.fromkeys(
        ["odd", "misspelt", "rtf"], "review"
    )
    assert [course.statuses("hw-C3")[who] for who in ("blank", "odd")] == ["invalid", "review"]
    assert "RTF" in course.results()["rtf", "hw-1"]["feedback"]
    assert [row["total"] for row in course.table("grades.csv")] == ["0", "", "", ""]


def test_an_answer_under_no_id_is_not_taken_for_no_answer(course):
    course.write({"a/answers.txt": "1. 0.8\nhw-2: B", "b/answers.txt": "Homework 1\n5/1/2027\nhw-2: B"})
    course.grade()
    assert course.statuses("hw-1") == {"a": "review", "b": "missing"}


def test_an_unread_part_goes_to_review_and_a_blank_one_does_not(course):
    course.write({"p.yaml": f"id: p\nkind: parts\ntitle: T\nprompt: P\n{PARTS}"}, course.bank)
    answers = {"odd": "x: 1\ny: ((", "misnamed": "x: 1\nz: 2", "half": "x: 1\ny:", "blank": "x:\ny:"}
    course.write({f"{who}/p.txt": text for who, text in answers.items()})
    course.grade("--only", "p")
    assert course.statuses("p") == {
        "odd": "review",
        "misnamed": "review",
        "half": "partial",
        "blank": "invalid",
    }
    assert course.results()["odd", "p"]["score"] == 1


def test_the_encoding_changes_no_mark(course):
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        sheet, code = "Name: José\r\nhw-1: 0.8\r\n", f"# José\n{course.RIGHT}"
        page = "<p>José</p><p>hw-2:\xa0B</p>"
        files = {"7_answers.txt": sheet, "8_mine.py": code, "text.html": page}
        course.write({f"{encoding}_101_{name}": text.encode(encoding) for name, text in files.items()})
    course.grade()
    assert [row["total"] for row in course.table("grades.csv")] == ["4", "4", "4"]


@pytest.mark.parametrize(
    "files",
    [
        {"work.pdf": "one"},
        {"answer.txt": "no idea"},
        {"notes.txt": "no idea"},
        {"hw-1.pdf": "one", "hw-1.txt": "0.7"},
        {"work.pdf": "one", "hw-1.txt": "see my PDF"},
    ],
)
def test_a_decision_lasts_until_a_file_changes(course, files):
    course.write({f"a/{name}": text for name, text in files.items()} | {"b/hw-2.txt": "B"})
    course.grade()
    course.review("--set", "a", "hw-1", "1")
    course.grade()
    assert course.statuses("hw-1")["a"] == "correct"
    course.write({f"a/{next(iter(files))}": "something else"})
    course.grade()
    assert course.statuses("hw-1")["a"] != "correct"


def book(status, source, digest, notices=()):
    mark = Mark(Result("hw-1", status, 0, 1, "", []), source, digest)
    return Gradebook("", "plain", [], [Row(Student("a"), [mark])], list(notices))


@pytest.mark.parametrize(
    ("earlier", "now", "digest"),
    [
        (
            book(Status.INCORRECT, "a/hw-1.txt", "same"),
            book(Status.INCORRECT, "a/hw-1.txt", "same.x"),
            "same.x",
        ),
        (book(Status.INCORRECT, "a/hw-1.txt", "old"), book(Status.INCORRECT, "a/hw-1.txt", "new."), "old"),
        (
            book(Status.REVIEW, "a/w.pdf", "name", [Notice("a", "a/w.pdf", "")]),
            book(Status.REVIEW, "a/w.pdf", ".x"),
            ".x",
        ),
        (
            book(Status.MISSING, "", "", [Notice("a", "a/w.pdf", "")]),
            book(Status.REVIEW, "a/w.pdf", ".x"),
            ".x",
        ),
        (book(Status.MISSING, "", ""), book(Status.MISSING, "", "."), "."),
        (book(Status.MISSING, "", ""), book(Status.REVIEW, "a/new.pdf", ".x"), ""),
    ],
)
def test_an_old_decision_moves_only_to_the_same_work(earlier, now, digest):
    decision = Decision("hw-1", earlier.rows[0].marks[0].digest, "a", 1, 1, "", id="1")
    assert [each.digest for each in upgraded([decision], earlier, now)] == [digest]


def test_an_answer_in_an_earlier_attempt_alone_is_no_zero(course):
    first, second = "W_s1_attempt_2026-01-02-09-00-00", "W_s1_attempt_2026-01-02-09-05-00"
    course.write({f"{first}_hw-1.txt": "0.8", f"{first}_hw-2.txt": "A", f"{second}_hw-2.txt": "B"})
    course.grade()
    assert [line["status"] for line in course.results().values()] == ["review", "correct", "missing"]
    assert "earlier attempt" in course.results()["s1", "hw-1"]["feedback"]


def test_a_script_of_any_name_may_answer_a_problem_that_has_no_function(course):
    spec = "id: greet\nkind: code\ntitle: T\nprompt: P\ntests: greet_tests.py\n"
    tests = "def test_it(submission):\n    assert submission.run().stdout == 'hi\\n'\n"
    course.write({"greet.yaml": spec, "greet_tests.py": tests}, course.bank)
    course.write({"a/main.py": "print('hi')", "b/greet.py": "print('hi')", "b/scratch.py": "1"})
    course.write({"c/hw-C3.py": f"import tools\n{course.RIGHT}", "c/tools.py": "x = 1"})
    course.grade()
    assert course.statuses("greet") == {"a": "review", "b": "correct", "c": "missing"}
    assert course.statuses("hw-C3")["a"] == "missing"
