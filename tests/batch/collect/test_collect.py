"""Every file is graded or listed, and nothing that one student hands in touches another."""

import io
import os
import stat
import zipfile

import pytest

from grader import load_bank
from grader.batch.collect.catalogue import Catalogue


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("hw-1.txt", ["hw-1"]),
        ("HW_c3 (1).py", ["hw-C3"]),
        ("hwc3.ipynb", ["hw-C3"]),
        ("student-01 hw–1 final.txt", ["hw-1"]),
        ("hw-1-2.txt", ["hw-1"]),
        ("hw-1.txt.txt", ["hw-1"]),
        ("hw-1", ["hw-1"]),
        ("c3.py", ["hw-C3"]),
        ("C3-1.py", ["hw-C3"]),
        ("C3 (1).py", ["hw-C3"]),
        ("other-C3.py", []),
        ("hw-12.txt", []),
        ("hw-C3b.py", []),
        ("shw-1.txt", []),
    ],
)
def test_the_problem_that_a_name_points_to(course, name, ids):
    assert Catalogue(load_bank(course.bank)).named(name) == ids


def test_results_and_grades(course):
    course.write(
        {"a/hw-1.txt": "80%", "a/answers.yaml": "HW-2: up", "b/notes.txt": "hello", "b/.DS_Store": ""}
    )
    course.grade("--only", "HW-[12]")
    assert course.statuses("hw-1") == {"a": "correct", "b": "missing"}
    assert course.statuses("hw-2") == {"a": "incorrect", "b": "missing"}
    assert [(row["student"], row["total"], row["max_total"]) for row in course.table("grades.csv")] == [
        ("a", "1", "2"),
        ("b", "0", "2"),
    ]
    assert list(course.notices()) == ["b/notes.txt"]
    assert "b/notes.txt" in course.read("feedback/b.txt") and "notes" not in course.read("feedback/a.txt")


def test_rival_answers_are_never_chosen_between_in_silence(course):
    course.write({"differ/hw-1.txt": "0.8", "differ/hw-1 (1).txt": "0.7"})
    course.write({"agree/hw-1.txt": "0.8", "agree/answers.yaml": "hw-1: 4/5"})
    course.write({"twice/answers.yaml": "hw-1: 0.7\nHW-1: 0.8"})
    course.write({"copies/hw-1.txt": "0.8\r\n", "copies/old/hw-1.txt": "0.8"})
    course.write({"scan/hw-1.pdf": "%PDF", "both/hw-1.pdf": "%PDF", "both/hw-1.txt": "0.8"})
    course.grade("--only", "hw-1")
    assert course.statuses("hw-1") == dict.fromkeys(["differ", "twice", "scan"], "review") | dict.fromkeys(
        ["agree", "copies", "both"], "correct"
    )
    results = course.results()
    assert "differ/hw-1 (1).txt (incorrect, 0)" in results["differ", "hw-1"]["feedback"]
    assert results["differ", "hw-1"]["score"] == 0
    assert "agree/answers.yaml:1" in results["agree", "hw-1"]["notes"][0]
    assert set(course.notices()) == {"copies/old/hw-1.txt", "both/hw-1.pdf"}


def test_code_is_found_by_its_function_in_a_notebook_or_a_zip(course):
    notebook = '{"cells": [{"cell_type": "code", "source": ["def double(x):\\n", "  return x + x"]}]}'
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("work/solution.py", course.RIGHT)
    course.write({"nb/Untitled.ipynb": notebook, "zip/work.zip": packed.getvalue(), "bad/work.zip": "PK"})
    course.write({"nb/test_hw-C3.py": "assert False", "nb/hw-C3 notes.txt": "How I did it"})
    course.grade("--only", "hw-C3")
    assert course.statuses("hw-C3") == {"nb": "correct", "zip": "correct", "bad": "review"}
    assert set(course.notices()) == {"nb/test_hw-C3.py", "nb/hw-C3 notes.txt", "bad/work.zip"}


def test_links_and_special_files_are_refused_by_name(course):
    course.write({"honest/hw-1.txt": "0.8", "link/x.md": "", "pipe/x.md": "", "huge/hw-1.txt": ""})
    (course.source / "link/hw-1.txt").symlink_to("../honest/hw-1.txt")
    (course.source / "alias").symlink_to("honest")
    os.mkfifo(course.source / "pipe/hw-1.txt")
    os.truncate(course.source / "huge/hw-1.txt", 60_000_000)
    course.grade("--only", "hw-1")
    assert course.statuses("hw-1") == {"honest": "correct"} | dict.fromkeys(
        ["link", "pipe", "huge"], "review"
    )
    notices = course.notices()
    assert "symbolic link" in notices["link/hw-1.txt"] and "symbolic link" in notices["alias"]
    assert "pipe" in notices["pipe/hw-1.txt"] and "50 MB" in notices["huge/hw-1.txt"]


def test_a_zip_member_that_escapes_links_or_swells_is_refused_by_name(course):
    link = zipfile.ZipInfo("link/hw-1.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    course.zip({"a/hw-1.txt": "0.8", "b/../a/hw-1.txt": "0", link: "0.8", "big/hw-1.txt": bytes(50_000_001)})
    course.grade("--only", "hw-1")
    assert course.statuses("hw-1") == {"a": "correct", "link": "review", "big": "review"}
    assert course.notices()["b\\..\\a\\hw-1.txt"] == "Its path leaves the zip."


def test_an_oversized_archive_is_refused(course):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number in range(5_001):
            archive.writestr(f"{number}.txt", "")
    course.write({"a/all.zip": packed.getvalue(), "b/hw-1.txt": "0.8"})
    course.grade("--only", "hw-1")
    assert course.statuses("hw-1") == {"a": "review", "b": "correct"}
    assert "5,000 files" in course.notices()["a/all.zip"]


def test_a_broken_sheet_affects_only_its_student_and_only_what_is_broken(course):
    course.write({"binary/answers.yaml": b"\0\1\2", "prose/answers.yaml": "I forgot", "ok/hw-1.txt": "0.8"})
    course.write(
        {"half/answers.yaml": 'hw-1: "[0.8\nhw-2: B\n', "latin/answers.yaml": b"hw-1: \xe9\nhw-2: B"}
    )
    course.grade("--only", "hw-[12]")
    broken = ["binary", "prose", "half", "latin"]
    assert course.statuses("hw-1") == dict.fromkeys(broken, "review") | {"ok": "correct"}
    assert [course.statuses("hw-2")[who] for who in broken] == ["review", "review", "correct", "correct"]


def test_a_bare_answer_counts_for_a_lone_problem_and_goes_to_a_person_otherwise(course):
    course.write({"a/answer.txt": "0.8"})
    course.grade("--only", "hw-1")
    assert course.statuses("hw-1") == {"a": "correct"}
    course.grade()
    assert course.statuses("hw-1") == {"a": "review"}


def test_each_student_gets_their_own_variant_and_parts_arrive_whole(course):
    head = "title: T\nprompt: P\n"
    course.write(
        {"v.yaml": f"id: v\nkind: numeric\n{head}parameters: {{n: 1..999}}\nanswer: <<n>>"}, course.bank
    )
    parts = (
        "parts:\n  x: {kind: numeric, prompt: P, answer: [1, 2]}\n  y: {kind: numeric, prompt: P, answer: 3}"
    )
    course.write({"p.yaml": f"id: p\nkind: parts\n{head}{parts}"}, course.bank)
    drawn = load_bank(course.bank).get("v", "a", 7).parameters["n"]
    course.write({"a/answers.yaml": f"p:\n  x: 1, 2\n  y: 3\nv: {drawn}"})
    course.write({"b/answers.yaml": f'{{"p": {{"x": [1, 2], "y": 3}}, "v": {drawn}}}'})
    course.grade("--only", "v,p", "--seed", 7)
    assert course.statuses("v") == {"a": "correct", "b": "review"}
    assert course.statuses("p") == {"a": "correct", "b": "correct"}


def test_the_built_in_bank_counts_only_what_was_handed_in(course, cli):
    course.write({"a/ch11-a5.txt": "C"})
    assert cli("batch", course.source, "--out", course.out).returncode == 0
    assert list(course.results()) == [("a", "ch11-A5")]


def test_what_cannot_be_graded_is_refused_before_anything_is_written(course):
    course.source.mkdir()
    assert "holds no answers" in course.grade(exits=2).stderr
    course.write({"a/hw-1.txt": "0.8"})
    assert "matches no problem" in course.grade("--only", "nothing*", exits=2).stderr
    assert "holds submissions" in course.grade("--out", course.source / "a", exits=2).stderr
    course.write({"hw-2.yaml": "id: hw-2\nkind: choice\n"}, course.bank)
    assert "hw-2.yaml:" in course.grade(exits=2).stderr
    course.source = course.root
    assert "trusted code" in course.grade(exits=2).stderr
    course.source = course.bank / "hw-1.yaml"
    assert "neither a folder nor a whole zip" in course.grade(exits=2).stderr
    assert not course.out.exists()


def packed(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_work_handed_in_oddly_is_not_taken_for_no_work(course):
    def nested(depth):
        return packed({"in.zip": nested(depth - 1)} if depth else {"hw-1.txt": "0.8"})

    sheet = "hw-1: 0.8\n"
    course.write(
        {
            "zips/work.zip": nested(5),
            "deep/work.zip": nested(6),
            "renamed/week1.yaml": sheet,
            "markdown/answers.md": sheet,
            "notes/answers.yaml": sheet,
            "notes/notes.txt": "hw-1: I was not sure.",
            "notes/working.pdf": "%PDF",
            "repository/answers.yaml": sheet,
            "repository/problems/hw-1.yaml": (course.bank / "hw-1.yaml").read_text(),
            "scan/homework.pdf": "%PDF",
            "colon/answers.yaml": "hw-2: B\nhw-1 0.8\nhw-22: 1",
        }
    )
    course.grade()
    right = dict.fromkeys(["zips", "renamed", "markdown", "notes", "repository"], "correct")
    assert course.statuses("hw-1") == right | {"deep": "review", "scan": "review", "colon": "review"}
    assert [course.statuses("hw-2")[who] for who in ("renamed", "colon")] == ["missing", "correct"]
    assert "Line 2 has no colon" in course.results()["colon", "hw-1"]["feedback"]
    assert "Did you mean hw-2?" in course.notices()["colon/answers.yaml:3"]


def test_an_answer_to_the_variant_shown_without_a_name_goes_to_review(course):
    keys = "id: v\nkind: numeric\ntitle: A\nprompt: Say <<a>>.\nparameters: {a: 1..900}\nanswer: <<a>>\n"
    course.write({"v.yaml": keys}, course.bank)
    asked = {name: load_bank(course.bank).get("v", name).parameters["a"] for name in ("", "own")}
    course.write({"own/v.txt": asked["own"], "forgot/v.txt": asked[""], "wrong/v.txt": "-1"})
    course.grade()
    assert course.statuses("v") == {"own": "correct", "forgot": "review", "wrong": "incorrect"}
