"""Each platform's download gives the marks that the plain layout does."""

import io
import zipfile

import pytest

from grader import load_bank
from grader.batch.collect.catalogue import Catalogue
from grader.batch.collect.matching import collect
from grader.errors import GraderError

WORK = {
    "one": {"answers.yaml": "hw-1: 4/5\nhw-2: B\n", "hw-C3.py": "def double(x):\n    return 2 * x\n"},
    "two": {"HW_1 (1).txt": "0.7", "mine.py": "def double(x):\n    return 2 * abs(x)\n"},
}
IDS = {"one": 101, "two": 102}
METADATA = "".join(
    f"submission_{id}:\n  :submitters:\n  - :name: Student {who}\n    :sid: '{id}'\n"
    f"    :email: {who}@example.org\n  :created_at: 2026-01-01 10:00:00.000000000 Z\n"
    for who, id in IDS.items()
)
STAMP = "attempt_2026-01-02-10-00-00"
LAYOUTS = {
    "plain": ("{who}/{name}", {}),
    "plain in a folder": ("week 1/{who}/{name}", {"__MACOSX/week 1/._one": "x"}),
    "Canvas": ("student_{who}_{id}_555{id}_{name}", {}),
    "Canvas quiz": ("student_{who}{id}_question_7_555{id}_{name}", {}),
    "Brightspace": ("{id}-9 - Student {who} - Jan 5, 2027 905 AM - {name}", {}),
    "Brightspace folders": ("{id}-9 - Student {who} - Jan 5, 2027 1159 PM/{name}", {}),
    "Canvas anonymous": ("anon_{who}Xy_555{id}_{name}", {}),
    "Moodle": ("Student {who}_{id}_assignsubmission_file_/{name}", {}),
    "Moodle flat": ("Student {who}_{id}_assignsubmission_file_{name}", {}),
    "Blackboard": (
        f"Week_1_{{who}}_{STAMP}_{{name}}",
        {f"Week_1_one_{STAMP}.txt": "Name: Student one (one)"},
    ),
    "Gradescope": (
        "assignment_9_export/submission_{id}/{name}",
        {"assignment_9_export/submission_metadata.yml": METADATA},
    ),
    "GitHub Classroom": ("week-1-submissions/week-1-{who}/src/{name}", {}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_download_gets_the_plain_marks(course, layout, tmp_path_factory):
    course.out = tmp_path_factory.getbasetemp() / "layouts"  # shared, so that equal answers are graded once

    pattern, extra = LAYOUTS[layout]
    named = {
        pattern.format(who=who, id=IDS[who], name=name): text
        for who, files in WORK.items()
        for name, text in files.items()
    }
    course.zip(named | extra)
    done = course.grade()
    rows = course.table("grades.csv")
    assert [[row[key] for key in ("hw-1", "hw-2", "hw-C3", "total")] for row in rows] == [
        ["1", "1", "2", "4"],
        ["0", "0", "1", "1"],
    ]
    assert "one" in rows[0]["student"] and "two" in rows[1]["student"]
    assert layout.split()[0] in done.stdout and not course.notices()


@pytest.fixture
def gather(course):
    def gather(files, only=()):
        course.write(files)
        return collect(course.source, course.out, Catalogue(load_bank(course.bank), only))

    return gather


def answers(collection):
    return {
        work.student.key: {id: [each.load().decode() for each in found] for id, found in work.answers.items()}
        for work in collection.works
    }


def test_canvas_lateness_namesakes_and_renamed_resubmissions(gather):
    found = gather(
        {"doe_LATE_7_70_hw-1-2.txt": "1", "doe_8_80_hw-2_2026_01_notes.txt": "2", "index.html": ""}
    )
    assert answers(found) == {"doe_7": {"hw-1": ["1"]}, "doe_8": {"hw-2": ["2"]}}
    assert [(work.student.id, work.student.late) for work in found.works] == [("7", True), ("8", False)]
    assert [notice.file for notice in found.strays] == ["index.html"]


def test_an_underscore_in_a_name_merges_no_students(gather, course):
    found = gather({"team_1_701_9001_hw-1.txt": "1", "side_1_LATE_702_9002_2026_hw-1.txt": "2"})
    assert [(work.student.key, work.student.id) for work in found.works] == [
        ("side_1", "702"),
        ("team_1", "701"),
    ]
    course.source = course.root / "blackboard"
    found = gather({f"Week_1_{user}_{STAMP}_hw-1.txt": user for user in ("a_doe", "b_doe")})
    assert answers(found) == {"a_doe": {"hw-1": ["a_doe"]}, "b_doe": {"hw-1": ["b_doe"]}}


def test_only_the_latest_attempt_counts_and_the_others_are_listed(gather):
    old, new = "W_s1_attempt_2026-01-02-09-00-00_hw-1.txt", "W_s1_attempt_2026-01-10-08-00-00_hw-1.txt"
    found = gather({old: "old", new: "new"})
    assert answers(found) == {"s1": {"hw-1": ["new"]}}
    assert [notice.file for notice in found.strays] == [old]


def test_each_member_of_a_gradescope_group_has_the_work(gather):
    metadata = "submission_1:\n  :submitters:\n  - {':email': a@example.org}\n  - {':email': b@example.org}\n"
    found = gather({"submission_1/hw-1.txt": "1", "submission_metadata.yml": metadata})
    assert answers(found) == {"a@example.org": {"hw-1": ["1"]}, "b@example.org": {"hw-1": ["1"]}}


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("s_1_text.html", "<title>W: s</title><h1>W: s</h1><div><p>hw-1:&nbsp;2<sup>3</sup></p></div>"),
        ("s_1_assignsubmission_onlinetext/onlinetext.html", "<body>hw-1: 2<sup>3</sup><br></body>"),
        (
            "W_s_attempt_2026-01-02-09-00-00.txt",
            "Name: S (s)\r\nSubmission Field:\r\nhw-1: 2^(3)\r\n\r\nComments:\r\n",
        ),
    ],
)
def test_an_answer_typed_into_the_platform(gather, name, page):
    assert answers(gather({name: page})) == {"s": {"hw-1": ["2^(3)"]}}


def test_typed_text_needs_no_id_when_there_is_one_problem(gather):
    assert answers(gather({"s_1_text.html": "<p>4/5</p>"}, ("hw-1",))) == {"s": {"hw-1": ["4/5"]}}


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["a/hw-1.txt"], ["a"]),
        (["a/src/hw-1.txt"], ["a"]),
        (["a/q1/hw-1.txt", "a/q2/hw-2.txt"], ["a"]),
        (["class/a/hw-1.txt", "class/b/hw-1.txt"], ["a", "b"]),
        (["hw-1.txt", "README.md"], ["week1"]),
        (["hw-1.txt", "src/hw-C3.py"], ["week1"]),
        (["hw-1.txt", "a/hw-1.txt", "b/hw-1.txt"], ["a", "b"]),
        (["a/hw-1.txt", "setup.py"], ["a"]),
        (["s_1_2_x/hw-1.txt", "b/hw-1.txt", "submission_3/hw-1.txt"], ["b", "s_1_2_x", "submission_3"]),
        (["student-submissions/student-01/hw-1.txt"], ["student-01"]),
        (["a/hw-1.txt", "2026_01_02_notes.txt"], ["a"]),
        (["al_hw-1.txt", "Al_hw-2 (1).txt", "bo_lee_hw-1-1.txt"], ["Al", "bo_lee"]),
        (["class/hw-1_1001.txt", "class/hw-1_1002.txt"], ["1001", "1002"]),
        (["al answers.yaml", "bo answers.yaml"], ["al", "bo"]),
        (["hw-1.txt", "hw-1_final.txt", "hw-1 draft 2.txt", "hw-1-1.txt"], ["week1"]),
        (["x/al/hw-1.txt", "x/bo/hw-1.txt", "y/cy/hw-1.txt"], ["al", "bo", "cy"]),
        (["x/al_hw-1.txt", "x/bo_hw-1.txt", "y/cy_hw-1.txt", "y/di_hw-1.txt"], ["al", "bo", "cy", "di"]),
        (["a/old/hw-1.txt", "a/new/hw-1.txt", "b/hw-1.txt"], ["a", "b"]),
        (["a/hw-1 fast.txt", "a/hw-1 slow.txt", "b/hw-1.txt"], ["a", "b"]),
        (["a/sums/hw-1.txt", "a/quiz/hw-2.txt", "b/sums/hw-1.txt", "b/quiz/hw-2.txt"], ["a", "b"]),
        (["C3/hw-1.txt", "hw-2/hw-1.txt"], ["C3", "hw-2"]),
        (["hw-1.txt", "project/hw-C3.py"], ["week1"]),
        (["a/hw-2.txt", "a/first/hw-1.txt", "a/second/hw-1.txt", "b/hw-1.txt"], ["a", "b"]),
        (["w-submissions/w-a/given/hw-1.txt", "w-submissions/w-a/mine/hw-1.txt"], ["a"]),
        (["hw-1/answer.txt", "hw-C3/hw-C3.py"], ["week1"]),
    ],
)
def test_who_the_students_are(gather, files, students):
    assert list(answers(gather(dict.fromkeys(files, "1")))) == students


@pytest.mark.parametrize(
    ("files", "named"),
    [
        (["al_hw-1.txt", "bo_hw-2.txt"], "al, bo"),
        (["al_hw-1.txt", "bo_hw-1.txt", "hw-1.txt"], "hw-1.txt"),
        (["al_hw-1.txt", "al_hw-1_quick.txt", "bo_hw-1.txt"], "al_quick"),
        (["al_hw-1.txt", "bo_hw-1.txt", "cy/hw-1.txt"], "al, bo"),
        (["hw-1/al.txt", "hw-1/bo.txt", "hw-2/al.txt"], "hw-1, hw-2"),
        (["hw-1/al/answer.txt", "hw-2/al/answer.txt"], "hw-1, hw-2"),
        (["al/hw-1.txt", "late/bo/hw-1.txt", "late/cy/hw-1.txt"], "late"),
        (["x/al/hw-1.txt", "x/bo/hw-1.txt", "y/al/hw-1.txt"], "al"),
        (["x/al/hw-1.txt", "x/bo/hw-2.txt", "y/cy/hw-1.txt", "y/di/hw-2.txt"], "x, y"),
        (["x/al_101_7_hw-1.txt", "x/bo_102_8_hw-1.txt", "y/cy/hw-1.txt"], "x"),
    ],
)
def test_a_layout_with_two_readings_is_refused_by_name(gather, files, named):
    with pytest.raises(GraderError, match=f": {named}\\."):
        gather(dict.fromkeys(files, "1"))


def packed(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


ZIPS = {f"{who}.zip": packed({"work/hw-1.txt": who, "__MACOSX/._x": ""}) for who in ("al", "bo")}


@pytest.mark.parametrize(
    "files",
    [
        ZIPS,
        {f"class/{name}": data for name, data in ZIPS.items()},
        {"download.zip": packed(ZIPS)},
        {"download.zip": packed({"al_101_7_hw-1.txt": "al", "bo_102_8_hw-1.txt": "bo"})},
        {"al.zip": ZIPS["al.zip"], "bo/hw-1.txt": "bo"},
    ],
)
def test_zips_stand_for_folders(gather, files):
    assert answers(gather(files)) == {"al": {"hw-1": ["al"]}, "bo": {"hw-1": ["bo"]}}


def test_files_named_only_for_their_students(gather, course):
    found = gather({"al.py": course.RIGHT, "bo.py": course.HALF})
    assert answers(found) == {"al": {"hw-C3": [course.RIGHT]}, "bo": {"hw-C3": [course.HALF]}}


def test_a_topic_in_a_name_splits_no_student(gather, course):
    files = {"al_C3.py": course.RIGHT, "al_hw-1.txt": "1", "bo_double.py": course.HALF, "bo_hw-1.txt": "2"}
    assert list(answers(gather(files))) == ["al", "bo"]
    with pytest.raises(GraderError, match="cy_prog, cy_sums"):
        gather({"cy_prog.py": course.RIGHT, "cy_sums.txt": "hw-1: 1"})


def test_a_brightspace_upload_replaces_only_its_namesake(gather):
    uploads = {"105 PM - hw-1.txt": "new", "1005 AM - hw-1.txt": "old", "905 AM - hw-2.txt": "kept"}
    found = gather({f"7-9 - Ann Lee-Wu - Jan 5, 2027 {name}": text for name, text in uploads.items()})
    assert answers(found) == {"Ann Lee-Wu": {"hw-1": ["new"], "hw-2": ["kept"]}}


def test_moodle_teams_keep_their_names(gather):
    folders = ["Team A_12_assignsubmission_file", "Default group_assignsubmission_file"]
    found = gather({f"{folder}/hw-1.txt": "1" for folder in folders})
    assert [(work.student.name, work.student.id) for work in found.works] == [
        ("Default group", ""),
        ("Team A", "12"),
    ]


def test_names_in_a_zip_without_the_utf8_flag(gather, course):
    course.source = course.root / "week1.zip"
    data = packed({"Jos??/hw-1.txt": "1", "Ren?/hw-1.txt": "2"})
    data = data.replace(b"Jos??", "José".encode()).replace(b"Ren?", "René".encode("cp437"))
    course.source.write_bytes(data)
    assert list(answers(gather({}))) == ["José", "René"]


def test_gradescope_metadata_may_be_larger_than_any_answer(gather, monkeypatch):
    monkeypatch.setattr("grader.batch.collect.files.MAX_ANSWER_BYTES", 100)
    results = "  :results: {tests: [{output: long, ':submitters': []}]}\n  :score: 1\n"
    metadata = METADATA.replace("  :created_at", f"{results}  :created_at")
    found = gather({"submission_101/hw-1.txt": "1", "submission_metadata.yml": metadata})
    assert list(answers(found)) == ["one@example.org"]
