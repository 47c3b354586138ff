import contextlib
import http.client
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

BANK = Path(__file__).parent.parent / "practice" / "bank"
_QUIET = "gpu quic background-networking component-update sync"


class Site:
    """A running `grade serve`."""

    def __init__(self, address, home):
        self.address, self.home = address, home
        self.port, self.root = urlsplit(address).port, urlsplit(address).path

    def request(self, path, form=None, headers=None, root=None):
        """The response, with what it held as `.text`. With a form it is a POST."""
        headers = {"Content-Type": "application/x-www-form-urlencoded"} | (headers or {})
        method, body = ("GET", None) if form is None else ("POST", urlencode(form))
        with contextlib.closing(
            http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        ) as connection:
            connection.request(method, (self.root if root is None else root) + path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        return response


@pytest.fixture(scope="session")
def serve(tmp_path_factory):
    @contextlib.contextmanager
    def start(*args, bank=BANK, **env):
        home = tmp_path_factory.mktemp("home")
        # With no model to be had, a text answer is always under review.
        env = {
            "GRADE_HOME": str(home),
            "GRADE_MODEL_DIR": str(home / "no-model"),
            "GRADE_JUDGE_URL": "",
        } | env
        command = [sys.executable, "-m", "grader", "serve", "--port", "0", "--problems", bank]
        command += args or ["--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | env) as server:
            try:
                yield Site(server.stdout.readline().split()[1], home)
            finally:
                server.kill()

    return start


@pytest.fixture(scope="session")
def running(serve):
    with serve() as site:
        yield site


@pytest.fixture
def site(running, own_state, monkeypatch):
    """The server with no progress yet. `cli` shares its bank and its progress."""
    shutil.rmtree(running.home / "progress", ignore_errors=True)
    monkeypatch.setenv("GRADE_HOME", str(running.home))
    monkeypatch.setenv("GRADE_PROBLEMS", str(BANK))
    return running


def missing(reason):
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """Firefox as its makers ship it, which Playwright cannot drive."""
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        missing("Firefox is not on PATH")
    try:
        from marionette_driver.marionette import Marionette
    except ImportError:
        missing("marionette_driver is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(bin=program, port=port, headless=True, workspace=str(folder), gecko_log=str(folder))
    driver.start_session()
    driver.set_window_rect(width=1280, height=1000)
    yield driver
    driver.quit(in_app=False, clean=True)


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        missing("Chromium is not on PATH")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        missing("playwright is not installed")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        flags = [f"--disable-{feature}" for feature in _QUIET.split()]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="module")
def tab(browser, running):
    """One tab, and its faults, for a whole file: opening a tab takes longer than most tests."""
    page, faults = browser.new_page(reduced_motion="reduce", has_touch=True), []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on(
        "request", lambda sent: sent.url.startswith((running.address, "data:")) or faults.append(sent.url)
    )
    return page, faults


@pytest.fixture
def visit(tab, site):
    """Opens a page. A script error, a breach of the security policy or an outside request fails the test."""
    page, faults = tab

    def open_page(path, width=1280, color_scheme="light"):
        faults.clear()
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=color_scheme)
        page.goto(site.address + path)
        return page

    yield open_page
    page.evaluate("localStorage.clear()")
    page.goto("about:blank")  # so that nothing of this test is still running in the next
    assert faults == []


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def check(expect):
    def press(page, status):
        page.get_by_role("button", name="Check").click()
        expect(page.locator("#verdict:not(.stale) .result")).to_have_attribute("data-status", status)

    return press


@pytest.fixture
def window(browser):
    """Opens tabs of one fresh browser window, at any address. A script error fails the test."""
    context, faults = browser.new_context(reduced_motion="reduce"), []
    context.set_default_timeout(60_000)
    context.on("weberror", lambda fault: faults.append(str(fault.error)))

    def open_tab(address, width=1280):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(address)
        return page

    yield open_tab
    context.close()
    assert faults == []
