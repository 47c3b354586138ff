"""Marks reach the right people in Moodle's worksheet, on its scale, and the teacher's own words come back."""

import pytest

HEAD = "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments"
SOLO_HEAD = HEAD.replace("Group", "Status")


def fill(course, folders, *lines, head=HEAD, encoding="utf-8"):
    """Each line is a participant's number, name, group and comment."""
    course.write({f"{name}_assignsubmission_file/hw-1.txt": answer for name, answer in folders.items()})
    rows = [f"Participant {id},{name},{group},,20.00,-,{comment}" for id, name, group, comment in lines]
    (course.root / "sheet.csv").write_text("\r\n".join([head, *rows]), encoding)
    return course.grade("--only", "hw-1", "--worksheet", "sheet.csv").stdout


def column(course, heading="Grade"):
    return [row[heading] for row in course.table("moodle.csv")]


def test_a_teams_mark_goes_to_its_members_and_not_to_whoever_has_its_number(course):
    folders = {"Red team_1": "0.8", "Blue_2": "0.1", "Default group": "0.8", "Gone_4": "0.8"}
    groups = ["Blue", "Red_team", "Red_team", "Green", "Default group"]
    said = fill(course, folders, *((id, f"Person {id}", group, "") for id, group in enumerate(groups, 1)))
    assert column(course) == ["0", "20", "20", "", "20"]
    assert "Gone: the worksheet has no group of that name" in said


@pytest.mark.parametrize(
    ("folders", "head", "cause"),
    [
        ({"A 1_1": "0.8", "A-1_2": "0.1"}, HEAD, "A 1 and A-1 cannot be told apart"),
        ({"A 1_1": "0.8"}, HEAD, "a 1 and a-1 cannot be told apart"),
        ({"Participant_1": "0.8"}, HEAD, "anonymous team"),
        ({"A 1_1": "0.8"}, SOLO_HEAD, "participant 1 is Ann Lee"),
        ({"Bo Lee_1": "0.8"}, SOLO_HEAD, "participant 1 is Ann Lee"),
    ],
)
def test_a_mark_that_could_go_to_the_wrong_person_is_withheld_by_name(course, folders, head, cause):
    said = fill(course, folders, (1, "Ann Lee", "A 1", ""), (2, "Bo Lee", "A-1", ""), head=head)
    assert column(course) == ["", ""]
    assert cause in " ".join(said.split())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_people_are_found_however_the_worksheet_was_saved(course, encoding):
    folders = {"Zoe OBrien_1": "0.8", "Participant_2": "0.1"}
    lines = (1, "Zoë M. O'Brien", "", ""), (2, "Bo", "", "")
    fill(course, folders, *lines, head=SOLO_HEAD, encoding=encoding)
    assert column(course) == ["20", "0"]
    assert column(course, "Full name")[0] == "Zoë M. O'Brien"


def test_the_teachers_comments_come_back_as_written_and_names_stay_text(course):
    lines = (1, "Ann", "", '"- see me\nhw-1: 0/1"'), (2, "=1+1", "", "- see me")
    fill(course, {"Ann_1": "0.8"}, *lines, head=SOLO_HEAD)
    assert column(course, "Feedback comments") == ["- see me\nhw-1: 1/1", "- see me"]
    assert column(course, "Full name") == ["Ann", "'=1+1"]


def test_without_a_worksheet_no_unscaled_mark_is_written(course):
    course.write({"Ann_1_assignsubmission_file/hw-1.txt": "0.8"})
    assert "--worksheet" in course.grade("--only", "hw-1").stdout
    assert not (course.out / "moodle.csv").exists()
