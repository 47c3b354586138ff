"""The boxes, by keyboard and at a phone's width."""


def test_a_long_line_of_a_proof_wraps_with_its_number_level_and_its_words_previewed(visit, expect):
    page = visit("problem/b4", width=360)
    box = page.get_by_role("textbox")
    box.fill("We begin with the equation that we were given, which is 2x + 3 = 11\n" * 4 + "x = 4")
    assert box.evaluate(
        "box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"
    ) == [0, 0]
    first, *_, last = (line.bounding_box() for line in page.locator(".gutter li").all())
    assert first["height"] > 1.9 * last["height"]
    expect(page.locator(".step").first).to_contain_text("We begin with")
    expect(page.locator(".step").first.locator("math mn")).to_have_text(["2", "3", "11"])


def test_enter_goes_from_part_to_part_and_parts_do_not_talk_of_files(serve, window, write, tmp_path, expect):
    part = "{kind: numeric, prompt: One., answer: 1}"
    write({"bank/p.yaml": f"kind: parts\nparts:\n  first: {part}\n  second: {part}"})
    with serve(bank=tmp_path / "bank") as site:
        page = window(site.address + "problem/p")
        page.get_by_role("button", name="Check").click()
        expect(page.locator(".result")).to_contain_text("No part is answered")
        assert "colon" not in page.locator("main").inner_text()
        page.get_by_role("textbox").first.focus()
        page.keyboard.type("1\n1\n")
        expect(page.locator(".result")).to_have_attribute("data-status", "correct")
        expect(page.get_by_role("textbox").first).to_have_value("1")


def test_one_mistake_in_a_code_part_is_not_told_for_each_check(serve, bank):
    problem = bank["ch11-P2"]
    name, part = next((name, part) for name, part in problem.named_parts().items() if part.programs())
    source = f"def {part.function}(*arguments):\n    return absent\n"
    with serve("--no-browser", "--trust", bank=bank.folder) as site:
        reply = site.request("problem/ch11-P2/answer", {f"answer.{name}": source}).text
    assert reply.count("raised NameError") <= 2  # in the summary, and once for all the checks


def test_a_double_click_gives_one_hint(visit, expect):
    page = visit("problem/a1")
    page.get_by_role("button", name="Hint").dblclick(delay=100)
    expect(page.locator(".hint")).to_have_count(1)
    page.reload()
    expect(page.locator(".hint")).to_have_count(1)


def test_tab_indents_a_selection_and_the_starter_can_be_had_back(visit, expect):
    page = visit("problem/b1")
    box = page.get_by_role("textbox")
    box.fill("a\n\nb\nc")
    box.evaluate("box => box.setSelectionRange(0, 5)")
    for key, text in [("Tab", "    a\n\n    b\nc"), ("Shift+Tab", "a\n\nb\nc")]:
        page.keyboard.press(key)
        expect(box).to_have_value(text)
    page.get_by_role("button", name="Back to the starter").click()
    expect(box).to_have_value("def double(x):\n    ...\n")
    page.get_by_role("button", name="Put my answer back").click()
    page.reload()
    expect(box).to_have_value("a\n\nb\nc")
