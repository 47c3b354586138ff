"""What the page shows is about what it holds, across tabs, reloads and slow replies."""

import re

import pytest

RIGHT, WRONG = "def double(x):\n    return 2 * x\n", "def double(x):\n    return x\n"
ENDLESS = "def double(x):\n    while True:\n        pass\n"


def test_one_tab_does_not_write_over_anothers_draft(window, site, expect):
    first, second = window(site.address + "problem/a3"), window(site.address + "problem/a3")
    first.get_by_role("textbox").fill("[[1, 0], [0, 1]]")
    second.get_by_text("Positive").click()
    first.reload()
    for page in (first, second):
        expect(page.get_by_role("textbox")).to_have_value("[[1, 0], [0, 1]]")
        expect(page.locator("[value=B]")).to_be_checked()


def test_a_file_that_was_fixed_on_disk_is_never_graded_as_it_was(visit, expect, tmp_path):
    page, file = visit("problem/b1"), tmp_path / "mine.py"
    file.write_text(WRONG)
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator("#verdict:not(.stale) .result")).to_have_attribute("data-status", "incorrect")
    file.write_text(RIGHT)
    with page.expect_file_chooser() as asked:
        page.get_by_role("button", name="Check").click()
    asked.value.set_files(file)
    expect(page.locator("#verdict:not(.stale) .result")).to_have_attribute("data-status", "correct")


def test_a_reply_that_comes_after_another_pick_is_said_to_be_about_the_earlier_one(window, site, expect):
    page, held = window(site.address + "problem/a2"), []
    page.route("**/answer?*", lambda route: held.append(route))
    page.get_by_text("Square").click()
    page.get_by_role("button", name="Check").click()
    page.get_by_text("Round").click()
    expect(page.locator("#working")).to_be_visible()
    held[0].continue_()
    expect(page.locator(".result h2")).to_have_text("Earlier answer: Correct", use_inner_text=True)
    page.reload()
    expect(page.locator(".result h2")).to_have_text("Earlier answer: Correct", use_inner_text=True)


def test_a_reload_keeps_the_marks_and_the_best_score_stays_on_show(visit, expect, check):
    page = visit("problem/a3")
    page.get_by_role("textbox").fill("[[1, 0],\n [0, 1]]")
    check(page, "partial")
    page.reload()
    expect(page.locator("#verdict:not(.stale) .result .score").first).to_have_text("1/2")
    expect(page.locator("[data-part=entries]")).to_have_attribute("data-status", "correct")
    page.get_by_role("textbox").fill("[[2, 0], [0, 1]]")
    check(page, "incorrect")
    expect(page.locator("#record")).to_contain_text("best 1/2")
    page.get_by_role("link", name="eigengrade").click()
    expect(page.locator(".best")).to_have_text("1/2")


def test_a_slow_check_shows_itself_holds_up_no_other_and_can_be_stopped(
    serve, window, write, tmp_path, expect, check
):
    spec = "kind: code\nfunction: double\ntests: tests.py\nlimits: {seconds: 500}"
    tests = "def test_it(solution):\n    assert solution.double(2) == 4\n"
    write({"bank/slow.yaml": spec, "bank/other.yaml": spec, "bank/tests.py": tests})
    with serve("--no-browser", "--trust", bank=tmp_path / "bank") as site:
        page, other = window(site.address + "problem/slow"), window(site.address + "problem/other")
        page.get_by_role("textbox").fill(ENDLESS)
        page.get_by_role("button", name="Check").click()
        expect(page.locator("#working")).to_contain_text("Checking")
        other.get_by_role("textbox").fill(RIGHT)
        check(other, "correct")
        page.get_by_role("button", name="Stop").click()
        expect(page.get_by_role("alert")).to_contain_text("cost no attempt")
        expect(page.locator("#working")).to_be_hidden()
        page.reload()
        assert "best" not in page.locator("#record").inner_text()

        page.get_by_role("button", name="Check").click()
        expect(page.locator("#working")).to_be_visible()
        page.get_by_role("textbox").fill(RIGHT)
        check(page, "correct")  # it takes over from the endless one


@pytest.fixture
def drill(write, tmp_path):
    write(
        {"bank/drill.yaml": "kind: numeric\nparameters: {n: 1..100000}\nprompt: Type <<n>>.\nanswer: <<n>>"}
    )
    return tmp_path / "bank"


def number_on(page):
    return re.search(r"Type (\d+)", page.locator("form").inner_text())[1]


def test_a_drill_gives_new_numbers_and_counts_the_draws_solved(serve, drill, window, expect, check, cli):
    with serve(bank=drill) as site:
        page, left_open = window(site.address + "problem/drill"), window(site.address + "problem/drill")
        first = number_on(page)
        page.get_by_role("button", name="New numbers").click()
        expect(page.locator("form")).not_to_contain_text(f"Type {first}.")
        second = number_on(page)
        for tab, solved in [(left_open, "1 draw solved"), (page, "2 draws solved")]:
            expect(tab.locator(".badge")).to_have_count(0)
            tab.get_by_role("textbox").fill(number_on(tab))
            check(tab, "correct")
            expect(tab.locator("#record")).to_contain_text(solved)
        home = {"GRADE_HOME": str(site.home)}
        assert f"Type {second}." in cli("practice", "drill", "--problems", drill, env=home).stdout
        assert cli("drill", first, "--problems", drill, env=home).returncode == 0
        page.get_by_role("button", name="Back to your first numbers").click()
        expect(page.locator("form")).to_contain_text(f"Type {first}.")
        with serve("--no-browser", "--seed", "7", bank=drill, **home) as unseen:
            assert "Solved" not in unseen.request("problem/drill").text
