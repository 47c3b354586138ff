"""A problem of each kind, answered in headless Chromium."""

import json

import pytest

RIGHT = "def double(x):\n    return 2 * x\n"


def test_numeric_with_a_hint_and_progress_shared_with_the_terminal(visit, expect, check, cli):
    page = visit("")
    page.get_by_role("link", name="Open the problem").click()
    expect(page.locator("form mtable mn")).to_have_text(["4000", "1", "2", "321"])
    page.get_by_role("textbox").fill("7")
    check(page, "incorrect")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".hint")).to_contain_text("Look at the diagonal.")
    page.get_by_role("textbox").fill("8642/2")
    page.keyboard.press("Enter")
    expect(page.locator(".reveal")).to_contain_text("SECRET-why")
    assert "Next is a2" in cli().stdout
    cli("a2", "a")
    page.get_by_role("link", name="eigengrade").click()
    expect(page.locator(".set").first).to_contain_text("2 of 3 solved")


def test_choice_with_a_figure(visit, expect, check):
    page = visit("problem/a2")
    assert page.locator("form img").evaluate("image => image.naturalWidth") == 40
    check(page, "invalid")
    expect(page.locator(".result")).to_contain_text("Pick an option first.")
    page.get_by_text("Square").click()
    check(page, "correct")
    expect(page.locator(".side [aria-current] .mark")).to_have_attribute("data-status", "correct")


def test_parts_are_marked_one_by_one_and_the_draft_is_kept(visit, expect, check):
    page = visit("problem/a3")
    page.get_by_role("textbox").fill("[[1, 0],\n [0, 1]]")
    page.get_by_text("Negative").click()
    check(page, "partial")
    expect(page.locator("[data-part=entries]")).to_have_attribute("data-status", "correct")
    expect(page.locator("[data-part=sign]")).to_have_attribute("data-status", "incorrect")
    page.reload()
    page.get_by_text("Positive").click()
    check(page, "correct")


def test_code_from_the_box_and_from_a_dropped_notebook(visit, expect, check):
    page = visit("problem/b1")
    box = page.get_by_role("textbox")
    expect(box).to_have_value("def double(x):\n    ...\n")
    box.fill("def double(x):")
    page.keyboard.type("\nreturn x")
    expect(box).to_have_value("def double(x):\n    return x")
    check(page, "incorrect")
    notebook = json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": RIGHT}]})
    carried = page.evaluate_handle(
        "text => { const held = new DataTransfer(); held.items.add(new File([text], 'my.ipynb')); return held }",
        notebook,
    )
    box.dispatch_event("drop", {"dataTransfer": carried})
    expect(page.locator(".result")).to_have_attribute("data-status", "correct")
    page.get_by_role("button", name="Use the box instead").click()
    check(page, "incorrect")


def test_advice_does_not_look_like_a_lost_mark(serve, bank):
    with serve(bank=bank.folder) as builtin:
        reply = builtin.request("problem/ch11-C2/answer", {"answer": "def pca_project(X, k): return X"})
    assert 'data-status="advice"' in json.loads(reply.text)["html"]


def test_an_expression_is_previewed_without_costing_an_attempt(visit, expect, check, site):
    page = visit("problem/b3")
    page.get_by_role("textbox").fill("(x-1")
    expect(page.locator(".unreadable")).to_be_visible()
    page.get_by_role("textbox").fill("(2x-2)^2/4")
    expect(page.locator(".read mfrac msup")).to_be_visible()
    assert not (site.home / "progress").exists()
    check(page, "correct")


def test_a_derivation_is_marked_in_place(visit, expect, check):
    page = visit("problem/b4")
    page.get_by_role("textbox").fill("2x + 3 = 11\n\n2x = 14\nx = 7")
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".gutter li").nth(2)).to_have_attribute("data-status", "incorrect")
    expect(page.locator('.step[data-line="3"] .said')).not_to_be_empty()
    page.get_by_role("textbox").fill("2x + 3 = 11\n2x = 8\nx = 4")
    expect(page.locator(".gutter [data-status]")).to_have_count(0)
    check(page, "correct")


@pytest.mark.parametrize("id", ["a1", "b1", "b4"])
def test_what_a_student_types_stays_text(visit, expect, id):
    page = visit(f"problem/{id}")
    page.get_by_role("textbox").fill(r"<u id=mine>`<u>`</u> \text{<u>} = (")
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".result")).to_be_visible()
    expect(page.locator(".preview.stale")).to_have_count(0)
    expect(page.locator("u")).to_have_count(0)


def test_no_view_overflows_a_phone_in_the_dark(visit, site):
    page = visit("", width=340, color_scheme="dark")
    for path in ("", "set/first", "problem/a1", "problem/a3", "problem/b1"):
        page.goto(site.address + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, path
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(22, 24, 29)"
