"""The exports: nothing unsure goes out as a mark, and student text stays text."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from grader import GraderError
from grader.reports.files.moodle_worksheet import read_worksheet

NASTY = [
    "=1+1",
    "a;@SUM(1)",
    "::error::x",
    "##[error]y",
    "<img src=x onerror=alert(1)>",
    "e\x1b[2J\n::warning::z",
]
WORKSHEET = """\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 1",One,Submitted,,100.00,-,
"Participant 2",Two,Submitted,,100.00,-,
"Participant 9",Nine,"No submission",,100.00,-,
"""


def test_canvas_gradebook_and_junit(course):
    course.write({"one_LATE_11_1_hw-1.txt": "0.8", "two_12_2_hw-1.txt": "0.8", "two_12_3_hw-1-1.txt": "0"})
    course.grade("--only", "hw-[12]", "--title", "Week 1 (42)")
    assert course.read("canvas.csv").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (42)",
        "Points Possible,,,,,2",
        "one,11,,,,50%",
    ]
    assert [(r["hw-1"], r["total"], r["late"]) for r in course.table("grades.csv")] == [
        ("1", "1", "late"),
        ("review", "", ""),
    ]
    assert "not final yet" in course.read("feedback/two.txt")
    junit = ElementTree.parse(course.out / "junit.xml").getroot()
    assert [junit.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["4", "2", "0", "1"]
    assert {case.get("name"): [each.tag for each in case] for case in junit.iter("testcase")} == {
        "one: hw-1": [],
        "one: hw-2": ["failure"],
        "two: hw-1": ["skipped"],
        "two: hw-2": ["failure"],
    }


@pytest.mark.parametrize("delimiter", ",;")
def test_the_moodle_worksheet_is_filled_in_on_its_own_scale(course, delimiter):
    course.write({f"{who}_assignsubmission_file/hw-1.txt": "0.8" for who in ("One_1", "Two_2", "Three_3")})
    course.write({"Two_2_assignsubmission_file/hw-2.pdf": "%PDF"})
    course.write({"sheet.csv": WORKSHEET.replace(",", delimiter)}, course.root)
    done = course.grade("--only", "hw-[12]", "--worksheet", "sheet.csv")
    assert [(r["Full name"], r["Grade"], r["Last modified (grade)"]) for r in course.table("moodle.csv")] == [
        ("One", "50", "-"),
        ("Two", "", "-"),
        ("Nine", "", "-"),
    ]
    assert "Not in moodle.csv\n  Three" in done.stdout
    course.review("--set", "Two", "hw-2", "0,5")
    assert course.table("moodle.csv")[1]["Grade"] == "75"
    course.grade("--only", "hw-[12]")  # the worksheet is kept
    assert course.table("moodle.csv")[1]["Grade"] == "75"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("100.00", "n/a", "no number"), ("Maximum Grade", "Scale", "scale"), ("Identifier", "ID", "English")],
)
def test_a_worksheet_that_cannot_be_filled_in_rightly_is_refused(tmp_path, old, new, cause):
    (tmp_path / "sheet.csv").write_text(WORKSHEET.replace(old, new), "utf-8")
    with pytest.raises(GraderError, match=cause):
        read_worksheet(tmp_path / "sheet.csv")


def test_an_error_is_no_mark_fails_the_run_and_is_graded_again(course):
    course.write({"hw-C3_tests.py": "import no_such_module\n"}, course.bank)
    course.write({"a/hw-C3.py": course.RIGHT, "a/hw-1.txt": "0.8"})
    course.grade(exits=2)
    (row,) = course.table("grades.csv")
    assert (row["hw-1"], row["hw-C3"], row["total"]) == ("1", "error", "")
    assert [row["Student"] for row in course.table("canvas.csv")] == ["Points Possible"]
    assert "1 graded and 1 unchanged" in course.grade(exits=2).stdout


@pytest.fixture
def nasty(course):
    for name in NASTY:
        course.write({f"{name}/hw-1.txt": name, f"{name}/{name}.md": "", f"{name}/hw-2.txt": "B"})
    course.write({os.fsdecode(b"caf\xe9") + "/hw-1.txt": "1", "A/hw-1.txt": "1", "a/hw-1.txt": "0.8"})
    step = course.root / "step.md"
    return course.grade(
        "--only", "hw-[12]", "--fail-under", 90, exits=1, env={"GITHUB_STEP_SUMMARY": str(step)}
    )


def test_student_text_stays_text(course, nasty):
    assert set(NASTY) < set(course.statuses("hw-1"))
    step = (course.root / "step.md").read_text("utf-8")
    assert step == course.read("summary.md") and "<img" not in step
    letters = [file.read_text("utf-8") for file in (course.out / "feedback").iterdir()]
    assert len({file.name.casefold() for file in (course.out / "feedback").iterdir()}) == len(NASTY) + 3
    for text in (nasty.stdout, nasty.stderr, step, *letters):
        assert not re.search(r"(?m)\x1b|^\s*::|##\[", text)
    for name in ("grades.csv", "canvas.csv", "not-graded.csv"):
        assert not any(re.search("(^|;)[=@]", cell) for row in course.table(name) for cell in row.values())
    assert NASTY[4] in [suite.get("name") for suite in ElementTree.parse(course.out / "junit.xml").getroot()]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


def test_the_class_report_in_a_browser(course, nasty, browser):
    page = browser.new_page()
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.goto((course.out / "report.html").as_uri())
    assert (len(requests), complaints, page.locator("img").count()) == (1, [], 0)
    assert page.locator("article h3 small").all_inner_texts() == ["hw-1", "hw-2"]  # hardest first
    page.get_by_role("button", name="Total").click()
    totals = page.locator("#marks td:nth-child(2)").all_inner_texts()
    assert totals == sorted(totals) and totals[0] != totals[-1]
    page.get_by_label("Find a student").fill("<IMG")
    assert page.locator("#marks tbody th:visible").all_inner_texts() == [NASTY[4]]
    page.locator("#marks td a:visible").first.click()
    assert page.locator(":target pre").first.inner_text() == NASTY[4]
    assert (complaints, page.locator("img").count()) == ([], 0)


def test_students_are_found_sorted_and_filtered_as_people_expect(course, browser):
    names = ["zed_1", "Slater_2", "Émile_LATE_3", "s10_4", "s9_5", "Øberg_6"]
    course.write({f"{name}_7_hw-1.txt": "0.8" for name in names})
    course.grade("--only", "hw-[1C]*")
    page = browser.new_page()
    page.goto((course.out / "report.html").as_uri())

    def shown():
        return page.locator("#marks tbody th a:visible").all_inner_texts()

    assert shown() == ["Émile", "Øberg", "s9", "s10", "Slater", "zed"]
    assert page.locator("#marks thead small").all_inner_texts() == ["of 3", "of 1", "of 2"]
    for typed, found in {"late": "Slater", "EMILE": "Émile", "oberg": "Øberg"}.items():
        page.get_by_label("Find a student").fill(typed)
        assert shown() == [found]
    page.get_by_role("link", name="Øberg").click()
    page.go_back()
    assert shown() == ["Øberg"]
    page.get_by_label("Find a student").fill("")
    page.get_by_label("Late").check()
    page.reload()
    assert shown() == ["Émile"]


def test_the_report_names_who_waits_and_groups_programs_by_their_failures(course):
    long = "# " + "long " * 100 + "\n" + course.HALF
    cells = [{"cell_type": "code", "source": long}]
    course.write({"a/hw-C3.ipynb": json.dumps({"cells": cells}), "b/hw-C3.py": long + "# b"})
    course.write({"c/hw-C3.py": "def double(x):\n    return 0", "Dee/hw-C3.pdf": "%PDF"})
    course.grade("--only", "hw-C3")
    report = BeautifulSoup(course.read("report.html"), "html.parser")
    (waiting,) = report.select(".waiting li")
    assert "cannot read PDF" in waiting.text and waiting.a.text == "Dee"
    common, rare = report.select(".problem li")
    assert [each.text for each in common.select("b, code, a")] == [
        "2×",
        "Doubles a negative number",
        "a",
        "b",
    ]
    assert long in common.pre.text and "Fails all 2 checks" in rare.text

    assert "  >     return 2 * abs(x)" in course.read("feedback/a.txt")
    assert "return 0" not in course.read("feedback-pages/a.html")
    link = BeautifulSoup(course.read("feedback-pages/Dee.html"), "html.parser").a["href"]
    assert course.read(f"feedback-pages/{link}") == "%PDF"


def test_a_common_mistake_says_whether_a_step_was_missing_or_false(course):
    spec = "id: sq\nkind: derivation\ntitle: A\nprompt: B\nstart: (x+1)^2 - 1\ngoal: x(x+2)\n"
    course.write({"sq.yaml": spec}, course.bank)
    course.write({"a/sq.txt": "(x+1)^2 - 1\n= x^2 + 1 - 1", "b/sq.txt": "(x+1)^2 - 1\n= x^2 + 2x + 1 - 1"})
    course.grade("--only", "sq")
    false, missing = BeautifulSoup(course.read("report.html"), "html.parser").select(".problem li")
    assert (false.p.text, false.code.text) == ("A step is false", "= x^2 + 1 - 1")
    assert missing.p.text.startswith("A step is missing")


def test_feedback_goes_to_moodle_in_folders_named_for_each_participant(course):
    folders = {"One_1": "0.8", "Two_2": "0.25", "Three_3": "0.5"}  # the worksheet has no participant 3
    course.write({f"{who}_assignsubmission_file/hw-1.txt": answer for who, answer in folders.items()})
    course.write({"sheet.csv": WORKSHEET}, course.root)
    course.grade("--only", "hw-1", "--worksheet", "sheet.csv")
    with zipfile.ZipFile(course.out / "moodle-feedback.zip") as archive:
        assert archive.namelist() == [
            f"{who}_assignsubmission_file_/feedback.{ending}"
            for who in ("One_1", "Two_2")
            for ending in ("html", "txt")
        ]
        assert "<pre>0.25</pre>" in archive.read("Two_2_assignsubmission_file_/feedback.html").decode()


def test_fail_under_on_a_students_own_repository(course):
    course.write({"answers.yaml": "hw-1: 0.8\nhw-2: A"})
    course.out = course.source / "results"
    assert "not the right option" in course.grade("--fail-under", 25).stdout
    assert "1/4 is below 26%" in course.grade("--fail-under", 26, exits=1).stderr
    course.write({"hw-2.txt": "B"})
    course.grade("--fail-under", 50, exits=3)
    assert not course.notices()


def test_only_files_that_a_run_wrote_are_replaced_or_removed(course):
    course.write({"grades.csv": "mine", "feedback/plan.txt": "mine"}, course.out)
    course.write({"a/hw-1.txt": "0.8", "b/hw-1.txt": "0.8", "c/hw-1.txt": "0.8"})
    course.grade("--only", "hw-1")
    shutil.rmtree(course.source / "b")
    course.grade("--only", "hw-1")
    assert sorted(os.listdir(course.out / "feedback")) == ["a.txt", "c.txt", "plan.txt"]
    assert [file.read_text() for file in course.out.glob("*.old*")] == ["mine"]


def test_the_gradescope_zip_runs_in_the_documented_layout(course, cli):
    course.write({"doubling.py": "SIX = 6\n"}, course.bank)
    tests = course.bank / "hw-C3_tests.py"
    tests.write_text(
        f"from pathlib import Path\nexec((Path(__file__).parent / 'doubling.py').read_text())\n{tests.read_text()}"
    )
    assert cli("export", "gradescope", "--problems", course.bank).returncode == 0
    shutil.rmtree(course.bank)
    home = course.root / "autograder"
    with zipfile.ZipFile(course.root / "autograder.zip") as archive:
        archive.extractall(home / "source")
        assert all(
            archive.getinfo(name).external_attr >> 16 & 0o100 for name in ("setup.sh", "run_autograder")
        )
    shutil.copy(home / "source/run_autograder", home)
    files = {"solution.py": course.HALF, "hw-1.txt": "0.8", "hw-2.png": "?", "notes.md": ""}
    course.write(files, home / "submission")
    path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]  # in place of setup.sh's venv
    subprocess.run(["bash", "run_autograder"], cwd=home, env=os.environ | {"PATH": path}, check=True)
    results = json.loads((home / "results/results.json").read_text())
    assert [test.get("score") for test in results["tests"]] == [1, None, 1, None]
    assert results["tests"][-1]["visibility"] == "hidden" and results["output_format"] == "text"
    assert "not your final mark" in results["output"] and "notes.md" in results["output"]


def test_the_report_names_the_failed_check_and_no_problem_hides_the_total(course):
    course.write({"total.yaml": "id: total\nkind: numeric\ntitle: A\nprompt: B\nanswer: 1"}, course.bank)
    course.write({"a/total.txt": "1", "a/hw-C3.py": course.HALF})
    course.grade()
    (row,) = course.table("grades.csv")
    assert (row["total (problem)"], row["total"]) == ("1", "2")
    assert "Doubles a negative number" in course.read("report.html").partition("Find a student")[0]


def test_canvas_gets_points_only_when_asked_and_then_on_every_later_run(course):
    def grades():
        return [row["week1"] for row in course.table("canvas.csv")]

    course.write({"one_11_1_hw-1.txt": "0.8", "two_12_2_hw-1.pdf": "%PDF"})
    assert "Not in canvas.csv" in course.grade("--only", "hw-[12]").stdout
    assert grades() == ["2", "50%"]
    course.grade("--only", "hw-[12]", "--out-of", 30)
    assert grades() == ["30", "15"]
    course.review("--set", "two", "hw-1", "0.5")
    course.grade("--only", "hw-[12]")
    assert grades() == ["30", "15", "7.5"]


def test_a_teachers_edits_are_kept_and_named(course):
    course.write({f"{who}/hw-1.txt": "0.8" for who in ("same", "changed", "gone", "untouched")})
    course.grade("--only", "hw-1")
    edited = ["feedback/same.txt", "feedback/changed.txt", "feedback/gone.txt", "grades.csv"]
    course.write({name: f"my {name}" for name in edited}, course.out)
    course.write({"changed/hw-1.txt": "0.1", "untouched/hw-1.txt": "0.1"})
    shutil.rmtree(course.source / "gone")
    said = course.grade("--only", "hw-1").stdout
    assert all(name in said for name in edited)
    assert course.read("feedback/same.txt") == "my feedback/same.txt"
    assert {file.read_text() for file in course.out.rglob("*.old*")} == {f"my {name}" for name in edited[1:]}
    assert "incorrect" in course.read("feedback/changed.txt")

    course.write({"grades.csv": "mine again"}, course.out)
    assert "feedback/same.txt.old1" in course.review("--set", "same", "hw-1", "0").stdout
    assert course.read("feedback/same.txt.old1") == "my feedback/same.txt"
    assert (course.read("grades.csv.old1"), course.read("grades.csv.old2")) == ("my grades.csv", "mine again")


def test_a_penalty_and_an_absence_show_in_the_report_and_the_feedback(course):
    course.write({"leeann_LATE_11_1_hw-1.txt": "0.8"})
    assignment = "problems: [hw-1]\nroster: roster.csv\nlate: 25%\n"
    course.write(
        {"week.yaml": assignment, "roster.csv": 'Student,ID\n"Lee, Ann",11\n"Ray, Bo",12\n'}, course.root
    )
    course.grade("--assignment", "week.yaml")
    late, absent = BeautifulSoup(course.read("report.html"), "html.parser").select("#marks tbody tr")
    assert late.has_attr("data-late") and "0.75 1 − 0.25" in late.text and absent.has_attr("data-absent")
    for name in ("feedback/leeann.txt", "feedback-pages/leeann.html"):
        assert "Marks 1, less a penalty of 0.25." in course.read(name)


def test_a_program_is_shown_with_the_students_own_modules(course):
    course.write({"a/hw-C3.py": "from helper import twice\ndef double(x):\n    return twice(x)"})
    course.write({"a/helper.py": "def twice(x):\n    return x + x"})
    course.grade("--only", "hw-C3")
    letter = course.read("feedback/a.txt")
    assert "return twice(x)" in letter and "> [helper.py]\n  > def twice(x):" in letter


def test_namesakes_are_told_apart_in_the_report_and_each_hears_only_of_their_own_files(course):
    uploads = [("11", "4", "0.1"), ("11", "5", "0.8"), ("12", "5", "0.7")]
    course.write({f"{id}-9 - Wei Li - Jan {day}, 2027 459 PM - hw-1.txt": text for id, day, text in uploads})
    course.grade("--only", "hw-1")
    assert "Wei Li (Wei Li_11)" in course.read("report.html")
    assert "A later upload" in course.read("feedback/Wei Li_11.txt")
    assert "A later upload" not in course.read("feedback/Wei Li_12.txt")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
def test_a_locale_that_cannot_name_a_students_file_is_named_as_the_cause(course, cli):
    course.zip({"Álvarez/hw-1.txt": "0.8", "Bo/hw-1.txt": "1"})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = cli("batch", course.source, "--out", course.out, "--problems", course.bank, env=ascii_only)
    assert done.returncode == 2 and "PYTHONUTF8=1" in done.stderr and "Traceback" not in done.stderr
