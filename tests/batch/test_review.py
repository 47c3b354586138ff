import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from grader.batch.review.desk import Desk, ReviewerMark
from grader.batch.review.graded_examples import with_item
from grader.prose.gist import gist


@pytest.fixture
def unsure(course):
    """Two students with the same pair of rival answers, one with another, and one who is simply wrong."""
    for who, other in {"a": "0.1", "b": "0.1\r\n", "c": "0.2"}.items():
        course.write({f"{who}/hw-1.txt": "0.8", f"{who}/hw-1 (1).txt": other})
    course.write({"d/hw-1.txt": "0.3"})
    course.grade("--only", "hw-1")
    return course


def totals(course):
    return [row["total"] for row in course.table("grades.csv")]


def test_identical_answers_are_decided_once_and_reach_every_export(unsure):
    done = unsure.review(stdin="?\nc\nThe first counts.\na\nq\n")
    assert "Answer 1 of 2, from 2 students: a, b" in done.stdout and "A prompt." in done.stdout
    assert totals(unsure) == ["1", "1", "", "0"]
    assert [row["week1"] for row in unsure.table("canvas.csv")[1:]] == ["100%", "100%", "0%"]
    assert "The first counts." in unsure.read("feedback/b.txt")
    assert unsure.results()["a", "hw-1"]["decided"] and unsure.read("junit.xml").count("<skipped") == 1
    done = unsure.review(stdin="s\n7\ns\n0.25\n")
    assert "Answer 1 of 1" in done.stdout and "from 0 to 1" in done.stderr
    assert unsure.statuses("hw-1")["c"] == "partial" and totals(unsure)[2] == "0.25"


def test_back_changes_a_decision_and_the_end_of_input_keeps_it(unsure):
    unsure.review(stdin="f\nb\nz\n")
    assert totals(unsure) == ["0", "0", "", "0"]


def test_decisions_survive_a_regrade_but_not_a_new_answer(unsure):
    unsure.review(stdin="h\nf\n")
    unsure.review("--set", "D", "HW-1", "0.75", "--comment", "A slip.")
    unsure.review("--set", "b", "hw-1", "0")
    spec = unsure.bank / "hw-1.yaml"
    spec.write_text(spec.read_text() + "points: 4\n")
    unsure.grade("--only", "hw-1", "--regrade")
    assert totals(unsure) == ["2", "0", "4", "3"]
    unsure.write({"d/hw-1.txt": "0.4", "c/hw-1 (1).txt": "0.5"})
    unsure.grade("--only", "hw-1")
    assert totals(unsure) == ["2", "0", "", "0"]
    assert "another answer" in unsure.notices()["d/hw-1.txt"]
    unsure.review("--unset", "b", "hw-1")
    assert totals(unsure) == ["2", "2", "", "0"]


def test_mistakes_are_named(unsure, cli):
    assert "no student e" in unsure.review("--set", "e", "hw-1", "1", exits=2).stderr
    assert "from 0 to 1" in unsure.review("--set", "a", "hw-1", "nan", exits=2).stderr
    assert "Nobody has decided" in unsure.review("--unset", "a", "hw-1", exits=2).stderr
    assert "no finished run" in cli("review", "elsewhere").stderr


def test_a_store_of_version_1_opens_whole_and_a_newer_or_damaged_one_is_refused(course):
    course.out.mkdir()
    store = course.out / "store.sqlite"
    with closing(sqlite3.connect(store)) as db:
        db.executescript((Path(__file__).parent / "store-1.sql").read_text("utf-8"))
    course.review(stdin="z\n")
    assert totals(course) == ["0.5", "0", "1"] and "Half of it." in course.read("feedback/student-01.txt")
    with closing(sqlite3.connect(store)) as db:
        db.execute("PRAGMA user_version = 99")
    assert "newer eigengrade" in course.review(exits=2).stderr
    store.write_bytes(b"not a database" * 100)
    assert "is damaged" in course.review(exits=2).stderr


def lapsed(course):
    return [row["reason"] for row in course.table("not-graded.csv") if "is not used" in row["reason"]]


def test_an_override_is_listed_while_its_student_or_problem_is_away(course):
    course.write({"al/hw-1.txt": "0.1", "bo/hw-1.txt": "0.8"})
    course.grade("--only", "hw-1")
    course.review("--set", "al", "hw-1", "0.5", "--comment", "- see me")
    assert "Marked by a person. - see me" in course.read("feedback/al.txt")
    course.grade("--only", "hw-2")
    (reason,) = lapsed(course)
    assert "0.5/1 set for al on hw-1" in reason and "leaves that problem out" in reason
    course.grade("--only", "hw-1")
    assert (totals(course), lapsed(course)) == (["0.5", "1"], [])

    (course.source / "al").rename(course.source / "alice")
    assert "set for al" in course.grade("--only", "hw-1").stdout
    (reason,) = lapsed(course)
    assert "no student of that name" in reason and reason.endswith("- see me")
    course.review("--unset", "AL", "HW-1")
    assert (totals(course), lapsed(course)) == (["0", "1"], [])


def test_an_override_is_listed_when_a_shared_decision_takes_its_place(unsure):
    unsure.review(stdin="f\nq\n")
    unsure.review("--set", "c", "hw-1", "0.5")
    unsure.write({"c/hw-1 (1).txt": "0.1"})
    unsure.grade("--only", "hw-1")
    assert totals(unsure)[2] == "1" and len(lapsed(unsure)) == 1
    unsure.review("--set", "c", "hw-1", "0.25")
    assert lapsed(unsure) == []


def test_copies_are_merged_and_a_conflict_stays_open_until_it_is_settled(unsure):
    copy = unsure.root / "copy"
    shutil.copytree(unsure.out, copy)
    unsure.review("--reviewer", "ann", stdin="f\nh\n")
    unsure.review("--reviewer", "ann", "--set", "d", "hw-1", "1")
    unsure.cli("review", copy, "--reviewer", "bob", stdin="z\nh\n")
    unsure.cli("review", copy, "--reviewer", "bob", "--set", "d", "hw-1", "0.25")
    theirs = (copy / "store.sqlite").read_bytes()
    said = unsure.review("--merge", copy).stdout
    assert "3 decisions" in said and "2 conflicts" in said and "0/1 from bob, 20" in said
    assert totals(unsure) == ["", "", "0.5", ""] and (copy / "store.sqlite").read_bytes() == theirs
    assert "0/1 from bob" in unsure.read("report.html") and "bob" not in unsure.read("feedback/a.txt")

    assert "0.25/1 from bob" in unsure.review("--reviewer", "cy", stdin="h\nf\n").stdout
    assert "0 decisions" in unsure.review("--merge", copy / "store.sqlite").stdout
    assert totals(unsure) == ["0.5", "0.5", "0.5", "1"]
    assert unsure.results()["a", "hw-1"]["decided_by"].startswith("cy, 20")
    unsure.review("--unset", "d", "hw-1")
    unsure.cli("review", copy, "--merge", unsure.out)
    assert (copy / "grades.csv").read_text() == unsure.read("grades.csv") and totals(unsure)[3] == "0"


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_only_a_store_can_be_merged(unsure, content):
    unsure.write({"other.sqlite": content}, unsure.root)
    assert "other.sqlite" in unsure.review("--merge", "other.sqlite", exits=2).stderr
    assert "Cannot read" in unsure.review("--merge", unsure.bank, exits=2).stderr


def test_two_copies_of_a_released_store_merge_without_a_conflict(course):
    for folder in (course.out, course.root / "copy"):
        folder.mkdir()
        with closing(sqlite3.connect(folder / "store.sqlite")) as db:
            db.executescript((Path(__file__).parent / "store-1.sql").read_text("utf-8"))
    course.cli("review", "copy", stdin="z\n")
    said = course.review("--merge", "copy").stdout
    assert "1 decision " in said and "conflict" not in said
    assert totals(course) == ["0.5", "0", "1"]


def test_names_are_hidden_in_the_terminal(course):
    course.write({"Ann Lee/hw-1.txt": "0.8", "Ann Lee/hw-1 (1).txt": "0.1", "Ann Lee/Lee hw-1.pdf": "%PDF"})
    course.grade("--only", "hw-1")
    said = course.review("--hide-names").stdout
    assert "0.1" in said and "Lee" not in said


def test_a_name_is_hidden_however_it_is_typed(course):
    course.write({"roster.csv": 'name,canvas id\n"Lee, Ann",101\n'}, course.root)
    course.write({"leeann_101_7_AnnLee.pdf": "%PDF", "leeann_101_8_hw-1.txt": "ANN LEE says 0.8 or 0.9"})
    course.write({"week.yaml": "problems: [hw-1, hw-2]\nroster: roster.csv"}, course.root)
    course.grade("--assignment", "week.yaml")
    said = course.review("--hide-names", stdin="n\nn\n").stdout
    assert "[name] says" in said and "PDF files such as file 1" in said


def test_a_mark_that_a_person_agreed_with_holds_when_the_grader_becomes_unsure(course):
    course.write({"a/hw-1.txt": "0.8 m"})
    spec = (course.bank / "hw-1.yaml").read_text()
    course.write({"hw-1.yaml": spec.replace("0.8", "0.8 m")}, course.bank)
    course.grade("--only", "hw-1")
    desk = Desk(course.out, "kim", print)
    [group] = desk.snapshot().queues["hw-1"].sample({}, size=1)
    desk.decide(group.items, ReviewerMark(1.0), seen=[])
    course.write({"hw-1.yaml": spec}, course.bank)
    course.grade("--only", "hw-1")
    assert course.results()["a", "hw-1"]["decided"] and totals(course) == ["1"]


def test_proofs_stand_together_by_their_doubtful_sentence(course):
    spec = "id: p\nkind: derivation\ntitle: P\nprompt: Prove it.\ngoal: a^2 + b^2 >= 2 a b\n"
    course.write({"p.yaml": spec}, course.bank)
    doubt, end = "By the lemma from Tuesday this is clear.", "Hence a^2 + b^2 >= 2ab"
    proofs = {
        "a": f"(a - b)^2 >= 0\n{doubt}\n{end}",
        "b": f"Name: Bo Ray\n\n0 <= (b - a)^2\n  {doubt[:-1]}\n{end}\n\nThanks,\nBo",
        "other sentence": f"(a - b)^2 >= 0\nA picture of two squares shows the rest.\n{end}",
        "false step": f"(a - b)^2 >= 0\n{doubt}\na^2 + b^2 = (a + b)^2\n{end}",
        "unfinished": f"a^2 >= 0\n{doubt}",
    }
    course.write({f"{who}/p.txt": proof for who, proof in proofs.items()})
    course.grade("--only", "p")
    groups = Desk(course.out, "kim", print).snapshot().queues["p"].unsure({})
    members = [sorted(each.key for item in group.items for each in item.students) for group in groups]
    assert sorted(members) == [["a", "b"], ["false step"], ["other sentence"], ["unfinished"]]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Because the path wasn't closed.", "path is not  closed", True),
        ("It's in a closed path", "it was in the closed path", True),
        ("The path is closed.", "The path is not closed.", False),
        ("Bulb A is lit", "Bulb is lit", False),
        ("A heats B", "B heats A", False),
        ("It is 1.5 V", "It is 1 5 V", False),
        ("x < y", "x > y", False),
        ("There are n! orders", "There are n orders", False),
        ("It gives off CO", "It gives off Co", False),
    ],
)
def test_prose_stands_together_only_where_it_means_the_same(one, other, same):
    assert (gist(one) == gist(other)) is same


@pytest.mark.parametrize(
    "spec",
    [
        "rubric:\n- claim: A  # why\n- claim: B\n",
        "\ufeffrubric:\r\n  - claim: >\r\n      A\r\n\r\nid: x",
        "rubric: [{claim: A}]",
        "rubric:\n  - claim: A\n    terms:\n      - one",
        "rubric:\n  - examples: []\n    claim: A\n",
        "rubric:\n  - claim: A\n    examples:\n    - answer: old\n      met: true\n",
    ],
)
def test_an_example_is_added_to_a_spec_however_that_is_laid_out(spec):
    example = {"answer": 'é: "x" # 😀\n- claim: B\u2028\x85', "met": False}
    edited = with_item(spec, ("rubric", 0, "examples"), example)
    assert yaml.safe_load(edited)["rubric"][0]["examples"][0] == example
    rest = iter(edited)
    assert all(character in rest for character in spec)
