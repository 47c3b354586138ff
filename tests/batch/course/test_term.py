"""A term through the real commands, against totals worked out on paper."""

import csv

import pytest

ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section
"Lee, Ann",101,9001,alee,A
"Ng, Bo",102,9002,bng,A
"Diaz, Cy",103,9003,cdiaz,A
"{}, Di",104,9004,{},A
"""
RIGHT, HALF, WRONG = "hw-1: 0.8\nhw-2: B\n", "hw-1: 0.8\nhw-2: A\n", "hw-1: 7\nhw-2: A\n"


def grade(course, name, files, assignment=""):
    course.source, course.out = course.root / name, course.root / f"out-{name}"
    course.write(files)
    if assignment:
        course.write({f"{name}.yaml": assignment}, course.root)
        course.grade("--assignment", f"{name}.yaml")
    else:
        course.grade("--only", "hw-1,hw-2")


def table(course, *options):
    folders = sorted(path.name for path in course.root.glob("out-*"))
    done = course.cli("gradebook", *folders, "--out", "term.csv", *options)
    assert done.returncode == 0, done.stderr
    with open(course.root / "term.csv", encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def column(rows, name):
    return {who: row[name] for who, row in rows.items()}


@pytest.fixture
def term(course):
    """Bo is late twice, Cy is absent and then has an extension, and Di changes her name and login.

            Week 1 /20   Week 2 /10        Week 3 /40
    Ann     20           5                 30 (3 of 4)
    Bo      15 (-25%)    8 (2 days, -20%)  40
    Cy      0 (absent)   10 (extended)     20 (2 of 4)
    Di      10           0                 36 (1 day, -10%)
    """
    course.write(
        {"jan.csv": ROSTER.format("Roe", "droe"), "feb.csv": ROSTER.format("Fox", "dfox")}, course.root
    )
    canvas = {"leeann_101": RIGHT, "ngbo_LATE_102": RIGHT, "roedi_104": HALF}
    grade(
        course,
        "w1",
        {f"{who}_555_answers.yaml": text for who, text in canvas.items()},
        "title: Week 1\nproblems: [hw-1, hw-2]\nroster: jan.csv\nout_of: 20\nlate: 25%\n",
    )
    blackboard = {
        "alee_attempt_2027-01-22-16-59-00": HALF,
        "bng_attempt_2027-01-23-18-00-00": RIGHT,
        "cdiaz_attempt_2027-01-25-09-00-00": RIGHT,
        "droe_attempt_2027-01-20-09-00-00": WRONG,
    }
    grade(
        course,
        "w2",
        {f"Week 2_{who}_answers.yaml": text for who, text in blackboard.items()},
        "title: Week 2\nproblems: [hw-1, hw-2]\nroster: jan.csv\nout_of: 10\n"
        "due: 2027-01-22 17:00\nlate: 10% a day\nextensions:\n  Cy Diaz: 3 days\n",
    )
    gradescope = [
        ("9001", "15:00", HALF, course.RIGHT),
        ("9002", "15:59", RIGHT, course.RIGHT),
        ("9003", "09:00", HALF, course.HALF),
        ("9004", "16:30", RIGHT, course.RIGHT),
    ]
    files = {"submission_metadata.yml": ""}
    for sid, time, answers, code in gradescope:
        about = f"  :submitters:\n  - :sid: '{sid}'\n  :created_at: 2027-02-05 {time}:00.000000000 Z\n"
        files["submission_metadata.yml"] += f"submission_{sid}:\n{about}"
        files |= {f"submission_{sid}/answers.yaml": answers, f"submission_{sid}/hw-C3.py": code}
    grade(
        course,
        "w3",
        files,
        "title: Week 3\nproblems: hw-*\nroster: feb.csv\nout_of: 40\n"
        "due: 2027-02-05 17:00\ntimezone: Europe/Berlin\nlate: 10% a day\n",
    )
    return course


def test_a_term_adds_up(term):
    rows = table(term)
    assert {who: [row[f"Week {n}"] for n in (1, 2, 3)] for who, row in rows.items()} == {
        "alee": ["20", "5", "30"],
        "bng": ["15", "8", "40"],
        "cdiaz": ["0", "10", "20"],
        "dfox": ["10", "0", "36"],
    }
    assert column(rows, "total") == {"alee": "55", "bng": "63", "cdiaz": "30", "dfox": "46"}
    assert rows["dfox"]["name"] == "Fox, Di"

    weights = ["--weight", "week [12]=25", "--weight", "out-w3=50"]
    assert column(table(term, *weights), "percent") == {
        "alee": "75",
        "bng": "88.75",
        "cdiaz": "50",
        "dfox": "57.5",
    }

    rows = table(term, *weights, "--drop-lowest", "1", "--keep", "Week 3")
    assert column(rows, "total") == {"alee": "62.5", "bng": "70", "cdiaz": "50", "dfox": "57.5"}
    assert column(rows, "dropped") == {"alee": "Week 2", "bng": "Week 1", "cdiaz": "Week 1", "dfox": "Week 2"}
    assert set(column(rows, "max_total").values()) == {"75"}


def test_an_unsettled_mark_leaves_its_total_open_until_it_is_decided(course):
    grade(course, "w1", {"al/answers.yaml": RIGHT, "bo/answers.yaml": HALF})
    grade(course, "w2", {"al/hw-1.pdf": "%PDF", "bo/answers.yaml": RIGHT})
    assert column(table(course, "--drop-lowest", "1"), "total") == {"al": "", "bo": "2"}
    course.review("--set", "al", "hw-1", "0.5")
    assert column(table(course), "total") == {"al": "2.5", "bo": "3"}


def test_without_rosters_a_likeness_joins_nobody_and_gives_no_zero(course):
    grade(course, "w1", {f"{who}/answers.yaml": RIGHT for who in ("Zoë Lee", "Di Roe", "Cy Ng")})
    grade(course, "w2", {f"{who}_555_answers.yaml": HALF for who in ("leezoe_101", "roediana_102")})
    assert column(table(course), "total") == {"leezoe": "3", "Cy Ng": "2", "Di Roe": "", "roediana": ""}
    course.write({"who.csv": "name,login,also known as\nDiana Roe,dr,Di Roe\n"}, course.root)
    assert column(table(course, "--roster", "who.csv"), "total") == {"leezoe": "3", "Cy Ng": "2", "dr": "3"}


def test_a_week_under_logins_that_nothing_explains_gives_no_zeros(course):
    grade(course, "w1", {f"{who}/answers.yaml": RIGHT for who in ("Ann Lee", "Bo Ng")})
    grade(course, "w2", {f"{who}/answers.yaml": RIGHT for who in ("octocat", "xx-coder")})
    assert list(column(table(course), "total").values()) == ["", "", "", ""]


def test_two_sections_are_not_taken_for_two_assignments(course):
    for name, who in (("a", "al"), ("b", "bo")):
        grade(course, name, {f"{who}/answers.yaml": RIGHT}, "title: Week 1\nproblems: hw-1\n")
    done = course.cli("gradebook", "out-a", "out-b", "--out", "term.csv")
    assert done.returncode == 2
    assert "no student in common" in done.stderr


def test_moodles_numbers_and_namesakes_join_nobody(course):
    for name, folders in (("w1", ("Al_1", "Bo_2", "Jo_3", "Jo_4")), ("w2", ("Al_2", "Bo_1", "Jo_3"))):
        answers = {each: RIGHT if each.startswith("Al") else HALF for each in folders}
        grade(
            course,
            name,
            {f"{each}_assignsubmission_file/answers.yaml": text for each, text in answers.items()},
        )
    assert column(table(course), "total") == {"Al": "4", "Bo": "2", "Jo": "", "Jo_3": "", "Jo_4": ""}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("out-w1 ./out-w1", "given twice"),
        ("out-w1 w1", "w1 holds no finished run"),
        ("out-w1 --drop-lowest 1", "too many"),
        ("out-w1 --weight w9=1", "No assignment is called w9"),
        ("out-w1 --weight w1=nan", "needs a number above 0"),
        ("out-w1 --weight 3", "NAME=N"),
    ],
)
def test_a_mistaken_command_writes_nothing(course, words, said):
    grade(course, "w1", {"al/answers.yaml": RIGHT})
    done = course.cli("gradebook", *words.split(), "--out", "term.csv")
    assert done.returncode == 2
    assert said in done.stderr
    assert not (course.root / "term.csv").exists()
