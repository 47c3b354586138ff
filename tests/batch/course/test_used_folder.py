"""An output folder holds one assignment. A rerun of it is welcome, and another is refused."""

import pytest

CLASS = ("al", "bo", "cy")


def hand_in(week, folder, files):
    week.source = week.root / folder
    week.write({f"{who}/{name}": text for who in CLASS for name, text in files.items()})


def refused(week, *options):
    before = {path: path.read_bytes() for path in week.out.rglob("*") if path.is_file()}
    assert "holds another assignment" in week.grade(*options, exits=2).stderr
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize("folder", ["week1", "week2"])
@pytest.mark.parametrize("only", [False, True])
def test_answers_to_other_problems_are_refused(week, folder, only):
    hand_in(week, "week1", {"answers.yaml": "hw-1: 0.8"})
    week.grade(*(["--only", "hw-1"] if only else []))
    hand_in(week, folder, {"answers.yaml": "hw-2: B"})
    refused(week, *(["--only", "hw-2"] if only else []))
    week.grade("--same-assignment")


def test_the_same_problems_set_again_or_to_another_section_are_refused(week):
    hand_in(week, "week1", {"hw-1.txt": "0.7"})
    week.grade()
    hand_in(week, "resit", {"hw-1.txt": "0.8"})
    refused(week)
    week.source = week.root / "section-b"
    week.write({f"{who}/hw-1.txt": "0.7" for who in ("di", "ed", "flo")})
    refused(week)


def test_a_second_canvas_download_under_the_same_name_is_told_by_its_files(week):
    week.zip({f"{who}_10{n}_50{n}_hw-1.txt": "0.7" for n, who in enumerate(CLASS)})
    week.grade()
    week.zip({f"{who}_10{n}_90{n}_hw-1.txt": "0.8" for n, who in enumerate(CLASS)})
    refused(week)


def test_other_problems_under_another_title_are_refused_even_from_the_same_folder(week):
    hand_in(week, "week1", {"answers.yaml": week.ALL_RIGHT})
    week.grade("--only", "hw-1", "--title", "Week 1")
    refused(week, "--only", "hw-2", "--title", "Week 2")


def test_a_file_that_is_retitled_for_new_answers_is_refused(week):
    hand_in(week, "week1", {"hw-1.txt": "0.7"})
    week.assign(roster="")
    week.run()
    hand_in(week, "week1", {"hw-1.txt": "0.8"})
    week.write({"week.yaml": "title: Resit\nproblems: [hw-1, hw-2]\n"}, week.root)
    refused(week, "--assignment", "week.yaml")


def test_another_file_or_none_is_refused(week):
    hand_in(week, "week1", {"answers.yaml": week.ALL_RIGHT})
    week.assign(roster="")
    week.run()
    week.write({"week2.yaml": "title: Week 2\nproblems: hw-*\n"}, week.root)
    refused(week, "--assignment", "week2.yaml")
    refused(week)


@pytest.mark.parametrize("options", [[], ["--assignment", "week.yaml"]])
def test_honest_reruns_work(week, options):
    hand_in(week, "week1", {"answers.yaml": week.ALL_RIGHT})
    week.assign(roster="")
    week.grade(*options)
    week.write({"di/hw-1.txt": "0.8", "al/answers.yaml": "hw-1: 0.7"})
    week.source = week.source.rename(week.root / "renamed")
    week.grade(*options)
    for only in ("hw-1", "hw-2"):
        week.grade(*options, "--only", only)
    spec = week.bank / "hw-1.yaml"
    spec.write_text(spec.read_text().replace("0.8", "0.7").replace("A title", "Corrected"))
    week.write({"week.yaml": "title: Week one\nproblems: hw-1, hw-2\nroster: roster.csv\n"}, week.root)
    week.write({"roster.csv": "al\nbo\ncy\ndi\ned\n"}, week.root)
    week.grade(*options)
    assert week.statuses("hw-1")["al"] == "correct"


def test_part_of_an_assignment_gives_no_total(week):
    hand_in(week, "week1", {"answers.yaml": week.ALL_RIGHT})
    week.assign(roster="")
    week.run("--only", "hw-1")
    assert set(week.column("total").values()) == {""}


def test_names_may_be_revealed_after_anonymous_marking(week):
    for names in (["anon_a", "anon_b", "anon_c"], ["al_101", "bo_102", "cy_103"]):
        week.zip({f"{who}_50{n}_hw-1.txt": f"0.{n + 7}" for n, who in enumerate(names)})
        week.grade()
    assert week.statuses("hw-1")["bo"] == "correct"
