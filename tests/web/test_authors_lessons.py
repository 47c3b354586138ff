"""An author's own lesson on the page, and what `validate` says of it."""

import pytest

LONG = " + ".join(f"x_{{{n}}}" for n in range(40))
LESSON = f"""
    # One

    [data](my%20data.csv), [two](../two/lesson.md#later-on), [set](../two/), [problem](p.yaml), [site](https://example.org)

    $${LONG}$$

    Inline, ${LONG}$ and $y$.
"""


@pytest.fixture
def course(write, tmp_path):
    write(
        {
            "bank/one/lesson.md": LESSON,
            "bank/one/p.yaml": "kind: numeric\nanswer: 4321",
            "bank/one/my data.csv": "a,b\n",
            "bank/two/lesson.md": "# Reading only\n\n## Later on\n",
        }
    )
    return tmp_path / "bank"


def test_links_lead_to_files_lessons_and_problems(serve, course, window, expect, cli):
    assert cli("validate", course, "--strict").returncode == 0
    with serve(bank=course) as site:
        page = window(site.address + "set/one")
        with page.expect_download() as download:
            page.get_by_role("link", name="data").click()
        assert download.value.path().read_text() == "a,b\n"
        for name, shown in [("two", "#later-on"), ("set", "#reading-only"), ("problem", "#answer")]:
            page.locator("article").get_by_role("link", name=name).click()
            expect(page.locator(shown)).to_be_visible()
            page.go_back()
        assert site.request("file/0000/p.yaml").status == 404


def test_a_formula_too_long_for_a_phone_shows_that_there_is_more(serve, course, window, expect):
    with serve(bank=course) as site:
        page = window(site.address + "set/one", width=360)
        expect(page.locator("[data-more=right]")).to_have_count(2)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.locator(".formula").evaluate("formula => formula.scrollLeft = 1e6")
        expect(page.locator(".formula")).to_have_attribute("data-more", "left")


def test_a_lesson_stands_without_a_sound_spec(serve, course, cli):
    assert "no problems" in cli("practice", "two", "--problems", course).stderr
    (course / "one" / "p.yaml").write_text("id: p\n")
    with serve(bank=course) as site:
        page = site.request("set/one").text
        assert "Inline" in page and "p.yaml:1" in page
        assert "Reading only" in site.request("").text
    for name, text in [("one", "Inline"), ("two", "Reading only")]:
        assert text in cli("show", name, "--problems", course).stdout


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("![](absent.png)", "there is no image absent.png"),
        ("![](https://example.org/a.png)", "fetches nothing"),
        ("![](../one/p.yaml)", "cannot be shown"),
        ("[x](absent.md)", "there is no file absent.md"),
        ("[x](../../outside.txt)", "outside the bank"),
        ("<!-- lab: svd -->", "no lab called svd"),
        (r"$\nosuch x$", "cannot be typeset"),
    ],
)
def test_validate_names_what_a_student_would_find_broken(course, cli, line, said):
    (course.parent / "outside.txt").touch()
    (course / "two" / "lesson.md").write_text(f"# Two\n\n{line}\n")
    done = cli("validate", course, "--strict")
    assert done.returncode == 1 and "lesson.md:3" in done.stdout and said in done.stdout


def test_a_bad_image_in_a_question_is_named_by_validate_and_on_the_page(serve, course, write, cli):
    write({"bank/one/p.yaml": "kind: numeric\nanswer: 4321\nprompt: See ![](gone.png)"})
    assert "p.yaml:3: there is no image gone.png" in cli("validate", course).stdout
    with serve(bank=course) as site:
        assert "there is no image gone.png" in site.request("problem/p").text
