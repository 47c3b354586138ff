"""The assignment's file, and what lateness costs."""

import os

import pytest

from grader.batch.collect.times import read_deadline

DAILY = "due: 2027-03-12 17:00\nlate: 10% a day\n"


def gradescope(week, times):
    metadata = ""
    for n, (login, time) in enumerate(times.items()):
        metadata += f"submission_{n}:\n  :submitters:\n  - :email: {login}@u.edu\n  :created_at: {time}\n"
        week.write({f"submission_{n}/answers.yaml": week.ALL_RIGHT})
    week.write({"submission_metadata.yml": metadata})


def canvas(week):
    names = ("leeann_101", "müllerbo_LATE_102", "diazcy_LATE_103")
    week.write({f"{name}_555_answers.yaml": week.ALL_RIGHT for name in names})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2027-03-12", "2027-03-12T23:59:59"),
        ("2027-03-12T17:00:00Z", "2027-03-12T17:00:00+00:00"),
        ("2027-03-12 17:00 -0500", "2027-03-12T17:00:59-05:00"),
        ("2027-03-12 9:30 UTC+5:30", "2027-03-12T09:30:59+05:30"),
        ("2027-07-12 5pm america/new york", "2027-07-12T17:00:59-04:00"),
        ("2027-03-12 America/New_York", "2027-03-12T23:59:59-05:00"),
        ("Friday, 12 March 2027, 12:05 AM", "2027-03-12T00:05:59"),
        ("Mar 12, 2027 105 PM", "2027-03-12T13:05:59"),
        ("2027-03-12 09:15:13.857413000 -08:00", "2027-03-12T09:15:13-08:00"),
    ],
)
def test_a_time_is_read_as_meant(typed, meant):
    assert read_deadline(typed).isoformat() == meant


def test_every_fault_is_given_with_its_line(week):
    lines = [
        "out_of: 0",
        "due: 03/04/2027",
        "late: harsh",
        "rooster: x",
        "timezone: EST",
        "extensions:",
        "  al: soon",
    ]
    week.assign("\n".join(lines), problems="[hw-1, hw9]", roster="")
    week.write({"al/hw-1.txt": "0.8"})
    faults = week.run(exits=2).stderr.removeprefix("grade: ").splitlines()
    assert [fault.split(": ")[0] for fault in faults] == [f"week.yaml:{n}" for n in (2, 3, 4, 5, 6, 7, 9)]
    assert "Did you mean `roster`?" in faults[4]
    assert not week.out.exists()


def test_problems_are_ids_globs_or_sets(week):
    week.write({"extra/deep/x.yaml": "id: x9\nkind: numeric\ntitle: X\nprompt: X\nanswer: 1\n"}, week.bank)
    week.assign(problems="[HW-C*, hw-1, Extra]", roster="")
    week.write({"al/answers.yaml": week.ALL_RIGHT})
    week.run()
    assert {id for _, id in week.results()} == {"hw-C3", "hw-1", "x9"}


def test_a_flat_rule_follows_canvass_mark_and_shows_both_numbers(week):
    week.assign("late: 25%\nout_of: 20\n")
    canvas(week)
    week.run()
    for name in ("feedback/diazcy.txt", "feedback-pages/diazcy.html", "report.html"):
        assert "Late, which costs 25%. Marks 2, less a penalty of 0.5." in week.read(name)
    row = next(row for row in week.table("grades.csv") if row["student"] == "diazcy")
    assert [row[key] for key in ("raw_total", "penalty", "total", "scaled_total")] == [
        "2",
        "0.5",
        "1.5",
        "15",
    ]
    assert {row["ID"]: row["Week 1"] for row in week.table("canvas.csv")[1:]} == {
        "101": "20",
        "102": "15",
        "103": "15",
    }


@pytest.mark.parametrize(
    ("rule", "open_for"),
    [
        (DAILY, {"müllerbo", "diazcy"}),
        ("late: 10%\ndue: 2027-03-12\nextensions: {cdiaz: 2 days}\n", {"diazcy"}),
    ],
)
def test_a_person_decides_where_there_is_no_time(week, rule, open_for):
    week.assign(rule)
    canvas(week)
    assert "days_late" in week.run().stdout
    assert {who for who, total in week.column("total").items() if not total} == open_for
    assert len(week.table("canvas.csv")) == 4 - len(open_for)
    week.run("--fail-under", "50", exits=3)

    week.assign(rule + "days_late:\n  Bo Muller: 1\n  everyone else: 0\n")
    week.run()
    assert week.column("total") == {"leeann": "2", "müllerbo": "1.8", "diazcy": "2"}


@pytest.mark.parametrize(("rule", "total"), [(DAILY, ""), ("due: 2027-03-12\nlate: 25%\n", "2")])
def test_a_files_date_says_nothing(week, rule, total):
    week.assign(rule, roster="")
    week.write({"al/answers.yaml": week.ALL_RIGHT})
    os.utime(week.source / "al/answers.yaml", (2e9, 2e9))
    week.run()
    assert week.column("total") == {"al": total}


def test_days_are_counted_in_the_courses_zone_across_a_change_of_clocks(week):
    week.assign(DAILY + "timezone: America/New_York\nextensions: {e@u.edu: 2027-03-13}\n", roster="")
    times = {
        "a": "2027-03-12 22:00:30.5 Z",
        "b": "2027-03-12 14:01:00 -08:00",
        "c": "2027-03-14 21:30:00 Z",  # 47.5 hours on, but 17:30 in summer time
        "d": "2027-05-01 00:00:00 Z",
        "e": "2027-03-14 05:30:00 Z",
    }
    gradescope(week, times)
    week.run()
    assert list(week.column("total").values()) == ["2", "1.8", "1.4", "0", "1.8"]


def test_no_time_zone_is_guessed(week):
    week.assign(DAILY, roster="")
    gradescope(week, {"a": "2027-03-10 12:00:00 Z", "b": "2027-03-12 20:00:00 Z"})
    assert "timezone:" in week.run().stdout
    assert list(week.column("total").values()) == ["2", ""]


def test_brightspace_counts_the_last_upload(week):
    week.assign(DAILY, roster="")
    uploads = {"Mar 12, 2027 459 PM - hw-1.txt": "0.8", "Mar 13, 2027 501 PM - hw-2.txt": "B"}
    week.write({f"7-9 - Ann Lee - {name}": text for name, text in uploads.items()})
    week.run()
    assert week.column("total") == {"Ann Lee": "1.6"}


def test_moodles_worksheet_gives_the_time_and_its_own_extensions(week):
    lines = [
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Feedback comments",
        'Participant 1,Al,Submitted for grading - 1 day 1 hour late,,10,"Saturday, 13 March 2027, 6:00 PM",',
        'Participant 2,Bo,Submitted for grading - Extension granted until: x,,10,"Monday, 15 March 2027, 6:00 PM",',
        "Participant 3,Cy,No submission,,10,-,",
    ]
    week.write({"sheet.csv": "\n".join(lines)}, week.root)
    week.write(
        {f"{who}_assignsubmission_file/answers.yaml": week.ALL_RIGHT for who in ("Al_1", "Bo_2", "Cy_3")}
    )
    week.assign(DAILY, roster="")
    for options in (["--worksheet", "sheet.csv"], []):
        week.run(*options)
        assert [row["Grade"] for row in week.table("moodle.csv")] == ["8", "10", ""]
    assert week.table("moodle.csv")[0]["Feedback comments"].endswith("Late penalty: 20%")


def test_a_misspelt_extension_costs_nobody(week):
    canvas(week)
    extension = "late: 25%\nextensions: {Cyrus Diaz: 2027-03-20}\n"
    week.assign(extension)
    assert (
        "week.yaml:5: `Cyrus Diaz` is not on the roster. Did you mean Diaz, Cy?" in week.run(exits=2).stderr
    )
    week.assign(extension, roster="")
    week.run()
    assert week.column("total") == {"leeann": "2", "müllerbo": "1.5", "diazcy": ""}


@pytest.mark.parametrize(("rule", "total"), [("25%", "1.5"), ("10% a day", "1.6")])
def test_work_that_is_newer_than_the_worksheet_is_not_on_time(week, rule, total):
    def worksheet(day):
        head = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)"
        line = f'Participant 7,Ann Lee,Submitted for grading,,10,"{day} January 2027, 4:00 PM"'
        week.write({"sheet.csv": f"{head}\n{line}\n"}, week.root)

    answers = "Ann Lee_7_assignsubmission_file/answers.yaml"
    week.assign(f"late: {rule}\ndue: 2027-01-22 17:00\n", roster="")
    worksheet(22)
    week.write({answers: "hw-1: 0.8\nhw-2: A\n"})
    week.run("--worksheet", "sheet.csv")
    assert week.column("total") == {"Ann Lee": "1"}
    week.write({answers: week.ALL_RIGHT})
    for _ in range(2):
        assert "download the worksheet again" in week.run().stdout
        assert week.column("total") == {"Ann Lee": ""}
    worksheet(24)
    week.run("--worksheet", "sheet.csv")
    assert week.column("total") == {"Ann Lee": total}
