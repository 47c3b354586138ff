"""Each student's own sheet, and the marks that can be final because we wrote it."""

import re

import pytest

SPEC = "id: v\nkind: numeric\ntitle: V\nprompt: Double <<n>>.\nparameters: {n: %s}\nanswer: <<2 n>>\nhints: secret\n"


@pytest.fixture
def asked(week):
    """The number on each student's sheet."""
    week.write({"v.yaml": SPEC % "100..900"}, week.bank)
    week.assign("seed: 3\n", problems="[v, hw-2]")
    return write_sheets(week)


def write_sheets(week):
    done = week.cli("sheets", "week.yaml", "--out", "sheets", "--problems", week.bank)
    assert done.returncode == 0, done.stderr
    pages = {page.stem: page.read_text("utf-8") for page in (week.root / "sheets").glob("*.html")}
    assert not any("secret" in page for page in pages.values())
    return {who: int(re.search(r"Double (\d+)", page)[1]) for who, page in pages.items()}


def hand_in(week, asked):
    """Ann answers her own sheet, Bo copies from her, and Cy has changed his name."""
    answers = {"leeann_101": asked["alee"], "müllerbo_102": asked["alee"], "foxcy_103": asked["cdiaz"]}
    week.write({f"{who}_555_v.txt": str(2 * n) for who, n in answers.items()})


def test_an_answer_to_a_classmates_sheet_is_wrong(week, asked):
    assert len(set(asked.values())) == 3
    hand_in(week, asked)
    week.run()
    assert week.statuses("v") == {"leeann": "correct", "müllerbo": "incorrect", "foxcy": "correct"}


def test_writing_the_same_sheets_again_changes_nothing(week, asked):
    record = (week.root / "week.sheets.json").read_text("utf-8")
    assert write_sheets(week) == asked
    assert (week.root / "week.sheets.json").read_text("utf-8") == record


def test_the_sheets_seed_outranks_a_later_one(week, asked):
    hand_in(week, asked)
    week.assign("seed: 4\n", problems="[v, hw-2]")
    week.run("--seed", "5")
    assert week.statuses("v")["leeann"] == "correct"


@pytest.mark.parametrize("change", ["spec", "sheets", "record"])
def test_no_mark_is_lost_when_what_a_student_saw_is_in_doubt(week, asked, change):
    hand_in(week, asked)
    if change == "spec":
        week.write({"v.yaml": SPEC % "1..9"}, week.bank)
    elif change == "sheets":
        week.assign("seed: 4\n", problems="[v, hw-2]")
        write_sheets(week)
    else:
        (week.root / "week.sheets.json").unlink()
    week.run()
    assert set(week.statuses("v").values()) == {"review"}


def test_a_group_may_answer_any_members_sheet(week, asked):
    submitters = "  - {':sid': '1'}\n  - {':sid': '2'}\n"
    week.write({"submission_metadata.yml": f"submission_1:\n  :submitters:\n{submitters}"})
    week.write({"submission_1/v.txt": str(2 * asked["alee"])})
    week.run()
    assert week.statuses("v") == {"1": "correct", "2": "review", "cdiaz": "missing"}


def test_a_document_is_marked_against_the_students_own_sheet(week, asked):
    week.write({"leeann_101_555_homework.pdf": "%PDF"})
    week.run()
    said = week.review(stdin="n\nq\n").stdout
    assert f"Double {asked['alee']}." in said and "may differ" not in said


def test_a_reviewer_is_told_when_the_sheet_had_other_numbers(week, asked):
    week.write({"leeann_101_555_v.txt": str(2 * asked["alee"])})
    week.write({"v.yaml": SPEC % "1..9"}, week.bank)
    week.run()
    assert f"n = {asked['alee']}" in week.review(stdin="q\n").stdout
