"""Files that earlier code wrote open whole. Never write one again: add a sample for each new version.

store-1-modules.sql is release 0.1.0's store after it graded MODULES and a teacher set each student's mark.
store-3.sql is a store after CLASS was graded under WEEK, with sheets-1.json as the record of its sheets. Then kim
gave Ann's PDF half marks and undid a zero, set Bo's hw-1, and merged in lou's copy, which disagrees on Cy's v.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

HERE = Path(__file__).parent
MODULES = {
    "helped/hw-C3.py": "from tools import twice\ndef double(x):\n    return twice(x)\n",
    "helped/tools.py": "def twice(x):\n    return 2 * x\n",
    "wrapped/hw-C3.py": "import inner\ndef double(x):\n    return inner.double(x)\n",
    "wrapped/inner.py": "def double(x):\n    return 2 * x\n",
}
BANK = {
    "v.yaml": "id: v\nkind: numeric\ntitle: V\nprompt: Double <<n>>.\nparameters: {n: 100..900}\nanswer: <<2 n>>\n"
}
WEEK = {
    "week.yaml": "title: Week 1\nproblems: [v, hw-1]\nroster: roster.csv\nseed: 3\nlate: 25%\n",
    "roster.csv": "name,login,canvas id\nAnn Lee,alee,101\nBo Ray,bray,102\nCy Fox,cfox,103\nDi Moss,dmoss,104\n",
}
CLASS = {
    "leeann_101_1_hw-1.pdf": "%PDF",
    "leeann_101_2_v.txt": "504",
    "raybo_LATE_102_3_hw-1.txt": "0.7",
    "raybo_LATE_102_4_v.txt": "504",  # the answer to Ann's sheet
    "foxcy_103_5_v.txt": "about a thousand?!",
}


def restore(course, sample):
    course.out.mkdir()
    with closing(sqlite3.connect(course.out / "store.sqlite")) as db:
        db.executescript((HERE / sample).read_text("utf-8"))


def totals(course):
    return {row["student"]: row["total"] for row in course.table("grades.csv")}


def test_a_released_decision_on_code_holds_until_a_module_beside_it_changes(course):
    course.write(MODULES)
    restore(course, "store-1-modules.sql")
    for _ in range(2):
        course.grade("--only", "hw-C3")
        assert totals(course) == {"helped": "1.5", "wrapped": "0.5"}
    course.write({name: f"{code}# edited\n" for name, code in MODULES.items() if "hw-C3" not in name})
    course.grade("--only", "hw-C3")
    assert totals(course) == {"helped": "2", "wrapped": "2"}
    assert course.read("not-graded.csv").count("is not used") == 2


@pytest.fixture
def week(course):
    course.write(BANK, course.bank)
    course.write(WEEK | {"week.sheets.json": (HERE / "sheets-1.json").read_bytes()}, course.root)
    course.write(CLASS)
    return course


def test_a_record_of_sheets_still_says_who_was_asked_what(week):
    week.grade("--assignment", "week.yaml")
    assert (week.statuses("v")["leeann"], week.statuses("v")["raybo"]) == ("correct", "incorrect")


def test_a_store_of_version_3_opens_whole_and_its_decisions_outlive_a_new_run(week):
    restore(week, "store-3.sql")
    for run in (week.review, lambda: week.grade("--assignment", "week.yaml")):
        run()
        assert totals(week) == {"leeann": "1.5", "raybo": "0.75", "foxcy": "", "dmoss": "0"}
        assert week.results()["leeann", "hw-1"]["decided_by"].startswith("kim, ")
        assert "A slip." in week.read("feedback/raybo.txt")
        assert "1/1 from kim" in week.read("report.html") and "0/1 from lou" in week.read("report.html")
