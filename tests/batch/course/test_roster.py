"""Reading a roster, and finding each hand-in's owner on it."""

import random

import pytest

from grader.batch.course.people import Directory, as_typed
from grader.batch.course.roster import read_roster
from grader.errors import GraderError
from grader.reports.gradebook import Person

ANN = {"name": "Ann Lee", "email": "ann@u.edu"}


def roster(tmp_path, text, encoding="utf-8"):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    return read_roster(tmp_path / "roster.csv")


@pytest.mark.parametrize(
    ("text", "person"),
    [
        (
            "First name,Last name,ID number,Email address,Groups\nAnn,Lee,7,ann@u.edu,\n",
            Person(**ANN, number="7"),
        ),
        ("Identifier,Full name,Email address,Status\nParticipant 5,Ann Lee,ann@u.edu,x\n", Person(**ANN)),
        (
            "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator\n#7,#al,Lee,Ann,ann@u.edu,#\n",
            Person(**ANN, login="al", number="7"),
        ),
        (
            "Name,SID,Email,Role\nAnn Lee,7,ann@u.edu,Student\nDr Who,,w@u.edu,Instructor\n",
            Person(**ANN, number="7"),
        ),
        (
            "identifier,github_username,github_id,name\nAnn Lee,al9,55,annie\n",
            Person("Ann Lee", also=("al9",)),
        ),
        ("Class list;;\r\n;;\r\n NAME ;E-mail;\r\nAnn Lee; ann@u.edu;\r\n;;\r\n", Person(**ANN)),
        ("name,also known as\nAnn Lee,Ann Roe; al9\n", Person("Ann Lee", also=("Ann Roe", "al9"))),
        ("Name\nLee, Ann\n", Person("Lee, Ann")),
        ("Lee, Ann\n", Person("Lee, Ann")),
        ("Ann Lee <ann@u.edu>\n", Person(**ANN)),
        ("Student,SIS Login ID,Quiz\nAnn Lee,ann@u.edu,3\nTotal,,3\n", Person(**ANN)),
        ("al\n", Person(also=("al",))),
        ("name,email\nAnn Lee,ann@u.edu\nAnn Lee,ann@u.edu\n", Person(**ANN)),
    ],
)
def test_each_platforms_export_and_a_plain_list_are_read(tmp_path, text, person):
    assert roster(tmp_path, text) == [person]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_blackboards_export_is_read_in_any_usual_encoding(tmp_path, encoding):
    text = '"Last Name"\t"First Name"\t"Username"\t"Student ID"\r\n"Müller"\t"Zoë"\t"zm"\t"8"\r\n'
    assert roster(tmp_path, text, encoding) == [Person("Zoë Müller", login="zm", number="8")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("name,email\nAnn,a@u.edu\nBo,A@u.edu\n", "roster.csv:3: a@u.edu is on line 2"),
        ("Ann Lee\nAnn Lee\n", "roster.csv:2: Ann Lee is on line 1"),
        ("name,id\nAnn,1.23457E+11\n", "roster.csv:2: a spreadsheet rounded"),
        ("Vorname;Nachname;Adresse\nAnn;Lee;a@u.edu\n", "roster.csv:1: cannot tell what these columns hold"),
        ("name,email\nLee, Ann,a@u.edu\n", "roster.csv:2: there are more cells"),
        ("name,email\n", "lists no students"),
        ("PK\3\4\0\0", "as CSV"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused(tmp_path, text, said):
    with pytest.raises(GraderError) as error:
        roster(tmp_path, text)
    assert said in str(error.value)


CLASS = [
    Person("Zoë O'Neil-Roe", "zr@u.edu", "zoe1", "0042"),
    Person("John Smith", "john@u.edu", canvas_id="11"),
    Person("Smith, John", "js2@u.edu", canvas_id="12"),
    Person("Li Wei"),
    Person("Wei Li"),
    Person("Ann Lee", "alee@u.edu"),
    Person("राम"),
]


@pytest.mark.parametrize(
    ("claim", "index"),
    [
        *((as_typed(text), 0) for text in ("ZR@u.edu", "Zoe1", "42", "zoe_oneil_roe", "oneilroezoë")),
        (Person("someone else", canvas_id="12"), 2),
        (as_typed("Wei Li"), 4),
        (as_typed("alee"), 5),
        (as_typed("John Smith"), None),
        (as_typed("john"), None),
        (Person("liwei"), None),
        (as_typed("Ann"), None),
        (as_typed("राम"), 6),
        (as_typed("रमा"), None),
        (as_typed("Anne Lee"), None),
        (as_typed("alee@elsewhere.edu"), None),
        (Person("Ann Lee", "other@u.edu"), None),
        (Person("stranger", canvas_id="42"), None),
    ],
)
def test_only_evidence_places_a_person(claim, index):
    assert Directory(CLASS).place([claim]) == [index]


def test_namesakes_in_any_order_are_placed_by_login_and_never_by_name():
    luck = random.Random(1)
    people = [
        Person(f"{luck.choice('ABCDEFGH')}a {luck.choice('KLMNOP')}o", login=f"u{n}") for n in range(40)
    ]
    luck.shuffle(people)
    directory = Directory(people)
    assert directory.place([as_typed(person.login.upper()) for person in people]) == list(range(40))
    names = [person.name for person in people]
    for index, name in enumerate(names):
        assert directory.place([as_typed(name)]) == [index if names.count(name) == 1 else None]


def test_an_absent_student_has_a_row_and_keeps_their_mark_in_canvas(week):
    week.assign("out_of: 20\n")
    week.write({"alee/answers.yaml": week.ALL_RIGHT, "Cy Diaz/hw-1.txt": "0.8"})
    assert "Müller, Bo" in week.run().stdout
    assert week.column("scaled_total") == {"alee": "20", "Cy Diaz": "10", "bmuller": "0"}
    assert {row["ID"]: row["Week 1"] for row in week.table("canvas.csv")[1:]} == {"101": "20", "103": "10"}

    week.review("--set", "bmuller", "hw-1", "1")
    assert week.table("canvas.csv")[-1]["Week 1"] == "10"
    week.review("--unset", "bmuller", "hw-1")
    week.assign("out_of: 20\nabsent: zero\n")
    week.run()
    assert list(week.table("canvas.csv")[-1].values()) == ["Müller, Bo", "102", "0002", "bmuller", "", "0"]


def test_a_student_whose_work_may_be_under_another_name_is_not_given_zero(week):
    names = "name,also known as\nAnn Lee\nBo Ng\nCy Diaz\nEd Fox\nRobert Smith,{}\n"
    week.assign(roster=names.format(""))
    week.write(
        {f"{who}/answers.yaml": week.ALL_RIGHT for who in ("Ann Lee", "Bo Ng", "Bob Smith", "Visitor")}
    )
    assert "Bob Smith may be Robert Smith" in week.run().stdout
    totals = week.column("total")
    assert (totals["Robert Smith"], totals["Bob Smith"], totals["Cy Diaz"]) == ("", "2", "0")
    assert "Bob" not in week.read("canvas.csv") + week.read("feedback/Robert Smith.txt")

    week.assign(roster=names.format("Bob Smith"))
    week.run()
    assert week.column("name")["Bob Smith"] == "Robert Smith"
    assert "Robert Smith" not in week.column("total")


def test_two_folders_that_fit_one_student_are_not_merged(week):
    week.assign()
    week.write(
        {"alee/hw-1.txt": "0.8", "Ann Lee/hw-2.txt": "B", "cdiaz/hw-1.txt": "0.8", "bmuller/hw-1.txt": "1"}
    )
    week.run()
    assert week.column("total") == {"Ann Lee": "1", "alee": "1", "alee 2": "", "bmuller": "0", "cdiaz": "1"}


WORKSHEET = """Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade
Participant 1,Jo Ng,jo1@u.edu,Submitted for grading,Red,,10
Participant 2,Jo Ng,jo2@u.edu,Submitted for grading,Red,,10
Participant 3,Al Roe,al@u.edu,No submission,Blue,4,10
"""


@pytest.mark.parametrize(("absent", "third"), [("skip", "4"), ("zero", "0")])
def test_moodles_worksheet_tells_namesakes_apart(week, absent, third):
    week.assign(
        f"absent: {absent}\n", roster="name,email\nJo Ng,jo2@u.edu\nJo Ng,jo1@u.edu\nAl Roe,al@u.edu\n"
    )
    week.write({"sheet.csv": WORKSHEET}, week.root)
    week.write({f"Jo Ng_{n}_assignsubmission_file/hw-1.txt": text for n, text in ((1, "0.8"), (2, "0"))})
    week.run("--worksheet", "sheet.csv")
    assert week.column("email") == {"Jo Ng_1": "jo1@u.edu", "Jo Ng_2": "jo2@u.edu", "Al Roe": "al@u.edu"}
    assert [row["Grade"] for row in week.table("moodle.csv")] == ["5", "0", third]


def test_each_member_of_a_team_has_its_mark(week):
    week.assign(roster=WORKSHEET)
    week.write({"Red_3_assignsubmission_file/hw-1.txt": "0.8"})
    week.run("--worksheet", "roster.csv")
    assert week.column("total") == {"jo1@u.edu": "1", "jo2@u.edu": "1", "Al Roe": "0"}
    assert [row["Grade"] for row in week.table("moodle.csv")] == ["5", "5", "4"]


def test_one_students_folder_makes_nobody_absent(week):
    week.assign()
    week.write({"answers.yaml": week.ALL_RIGHT})
    week.run("--student", "alee", "--fail-under", "80")
    assert week.column("name") == {"alee": "Lee, Ann"}


def test_anonymous_work_makes_nobody_absent(week):
    week.assign()
    week.write({"anon_aB3_71_hw-1.txt": "0.8", "anon_cD4_72_hw-1.txt": "0.8"})
    week.run()
    assert [week.column("total")[who] for who in ("alee", "bmuller", "cdiaz")] == ["", "", ""]


def test_teams_are_not_merged_with_each_other_or_with_a_student(week):
    week.assign(roster="name,id,team\nAnn Lee,1,Lab 1-1\nBo Ray,2,Lab 11\nCy Fox,3,1\nDi Moss,4,1\n")
    week.write({"Lab 1-1/hw-1.txt": "0.8", "Lab 11/answers.yaml": week.ALL_RIGHT})
    week.run()
    assert week.column("total") == {"Ann Lee": "1", "Bo Ray": "2", "Cy Fox": "0", "Di Moss": "0"}
    week.write({"1/hw-1.txt": "0.8"})
    week.run()
    totals = week.column("total")
    assert (totals["1"], totals["Cy Fox"], totals["Di Moss"]) == ("1", "0", "0")


def test_canvas_teams_that_the_roster_lacks_make_nobody_absent(week):
    week.assign()
    week.write({"red_101_71_hw-1.txt": "0.8", "blue_102_72_hw-1.txt": "0.8"})
    assert "`team` column" in week.run().stdout
    assert week.column("total")["cdiaz"] == ""


@pytest.mark.parametrize(
    "stray", ["cdiaz.pdf", "Cy.docx", "Cy Diaz scan.png", "diazcy_final.pdf", "0003.pdf"]
)
def test_a_student_who_is_named_in_a_stray_file_is_not_absent(week, stray):
    week.assign()
    week.write({"alee/hw-1.txt": "0.8", "index.html": "", stray: "%PDF"})
    assert f"The owner of {stray} may be Diaz, Cy" in week.run().stdout
    assert week.column("total") == {"alee": "1", "bmuller": "0", "cdiaz": ""}


def test_an_override_does_not_pass_to_a_namesake(week):
    rows = ["Jo Ng,jo1@example.edu", "Jo Ng,jo2@example.edu", "Al Roe,al@example.edu"]
    week.write({"Al Roe/hw-1.txt": "0.8"})
    week.assign(roster="\n".join(["name,email", *rows]))
    week.run()
    week.review("--set", "jo1@example.edu", "hw-1", "1")
    week.assign(roster="\n".join(["name,email", *reversed(rows)]))
    week.run()
    assert week.column("total") == {"Al Roe": "1", "jo1@example.edu": "1", "jo2@example.edu": "0"}


def test_a_member_whom_moodle_lacks_gives_nobody_their_penalty_or_their_page(week):
    worksheet = "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 7,Ann Lee,Red,,10\n"
    week.write({"sheet.csv": worksheet}, week.root)
    week.assign("late: 50%\ndays_late: {Bo Ray: 1}\n", roster="name,team\nAnn Lee,Red\nBo Ray,Red\n")
    week.write({"Red_3_assignsubmission_file/answers.yaml": week.ALL_RIGHT})
    week.run("--worksheet", "sheet.csv")
    assert week.table("moodle.csv")[0]["Grade"] == "10"
