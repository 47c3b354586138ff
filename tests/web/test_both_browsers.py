"""The labs, Back and typeset maths, by the same steps in Chromium and in Firefox."""

import json
import math

import pytest


class Chromium:
    def __init__(self, page):
        self.page = page
        self.go, self.back, self.click = page.goto, page.go_back, page.click

    def run(self, expression):
        return self.page.evaluate(expression)

    def type(self, selector, text):
        self.page.fill(selector, "")
        self.page.locator(selector).press_sequentially(text)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()


class Firefox:
    def __init__(self, driver):
        self.driver = driver
        self.go, self.back = driver.navigate, driver.go_back

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def type(self, selector, text):
        box = self.driver.find_element("css selector", selector)
        box.clear()
        box.send_keys(text)

    def drag(self, start, end):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*map(round, start)).pointer_down().pointer_move(
            *map(round, end)
        ).pointer_up().perform()


@pytest.fixture(params=["chromium", "firefox"])
def either(request):
    if request.param == "firefox":
        return Firefox(request.getfixturevalue("firefox"))
    return Chromium(request.getfixturevalue("window")("about:blank"))


def read(browser, selector, what="textContent"):
    return browser.run(f"[...document.querySelectorAll({json.dumps(selector)})].map(each => each.{what})")


def box_of(browser, selector):
    read(browser, selector, "scrollIntoView({block: 'center', behavior: 'instant'})")
    return read(browser, selector, "getBoundingClientRect().toJSON()")[0]


def centre_of(browser, selector):
    box = box_of(browser, selector)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def numbers(texts):
    return [float(piece) for text in texts for piece in text.replace("−", "-").strip("()").split(",")]


def slide(browser, **values):
    for name, value in values.items():
        slider = f"document.querySelector('[name={name}]')"
        browser.run(f"({slider}.value = {value}, {slider}.dispatchEvent(new Event('input')))")


def sigma(browser):
    return numbers(read(browser, "[data-lab=pca] .matrix span"))


def assert_sigma_is_the_sliders(browser):
    sx, sy, rho, _ = numbers(read(browser, "[type=range]", "value"))
    assert sigma(browser) == pytest.approx([sx * sx, rho * sx * sy, rho * sx * sy, sy * sy], abs=0.05)


def test_after_back_both_labs_compute_with_what_their_controls_show(either, site):
    either.go(site.address + "set/first")
    either.click("[value='0 -1 1 0']")
    slide(either, sx=2.2, rho=-0.4)
    either.click("[name=centred]")
    either.go(site.address + "problem/a1")
    either.back()
    x, y = centre_of(either, "[data-lab=matrix] svg")
    either.drag((x + 90, y), (x + 70, y - 70))
    a, b, c, d = numbers(read(either, ".matrix input", "value"))
    v = math.sqrt(0.5)
    assert numbers(read(either, "[data-show=Av]")) == pytest.approx([(a + b) * v, (c + d) * v], abs=0.03)
    assert ("is an eigenvector" in read(either, "[data-lab=matrix] .finding")[0]) == (a + b == c + d)
    [centred] = read(either, "[name=centred]", "checked")
    assert (read(either, "[data-show=name]") == ["Σ"]) == centred
    if not centred:
        either.click("[name=centred]")
    assert_sigma_is_the_sliders(either)


def test_an_entry_is_read_as_typed_or_nothing_is_shown(either, site):
    either.go(site.address + "set/first")
    x, y = centre_of(either, "[data-lab=matrix] svg")
    either.drag((x + 50, y - 50), (x + 100, y))
    for typed, value in [("100", 100), ("1/2", 0.5), ("−0,5", -0.5)]:
        either.type(".matrix input:first-child", typed)
        vx, vy = numbers(read(either, "[data-show=v]"))
        assert numbers(read(either, "[data-show=Av]"))[0] == pytest.approx(value * vx + vy, rel=0.01)
    for typed in ("100000", "1/0", "2x", "1,000", "1 2"):
        either.type(".matrix input:first-child", typed)
        assert read(either, "[data-show=Av]") == [""]
        assert "needs a number" in read(either, "[data-lab=matrix] .finding")[0]


def test_a_large_cloud_keeps_its_shape_when_clicked_and_its_sliders_when_turned(either, site):
    either.go(site.address + "set/first")
    slide(either, sx=2.5, sy=2.5, rho=0.9)
    before = sigma(either)
    for ring in ("along", "across"):
        place = centre_of(either, f"[data-shape={ring}]")
        either.drag(place, place)
        assert sigma(either) == before
    slide(either, turn=0)
    assert_sigma_is_the_sliders(either)


MATHS = r"""
    $$\begin{vmatrix} a & b \\ c & d \\ e & f \end{vmatrix}$$

    $$\boxed{x = 1}$$

    $$\left[\begin{array}{cc|c} 1 & 2 & 3 \\ 4 & 5 & 6 \end{array}\right]$$

    $$2\sin x$$
"""


def test_bars_boxes_and_the_names_of_functions_are_drawn(either, serve, write, tmp_path):
    write({"bank/lesson.md": MATHS, "bank/p.yaml": "kind: numeric\nanswer: 1"})
    with serve(bank=tmp_path / "bank") as site:
        either.go(site.address + "set/bank")
    determinant, boxed, augmented, sine = (f"article > .formula:nth-of-type({n})" for n in range(1, 5))
    style = "ownerDocument.defaultView.getComputedStyle(each)"
    assert (
        box_of(either, f"{determinant} mo")["height"]
        > 0.8 * box_of(either, f"{determinant} mtable")["height"]
    )
    assert "solid" in read(either, f"{boxed} mrow", f"{style}.borderTopStyle")
    assert read(either, f"{augmented} mtd", f"{style}.borderRightStyle") == ["none", "solid", "none"] * 2
    two, name, x = read(either, f"{sine} :is(mn, mi)", "getBoundingClientRect().toJSON()")
    assert min(name["left"] - two["right"], x["left"] - name["right"]) > 2
