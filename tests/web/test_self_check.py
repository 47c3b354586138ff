"""`review` on the page: the student compares, and rewords or marks the answer. The judge is a stand-in."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

SPEC = """
    kind: text
    rubric:
      - {name: Floating, claim: Ice is LIGHTER than water.}
      - {name: Cause, claim: Its lattice is OPEN.}
    explanation: WORKED out.
"""


class Quiet(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass


class Judge(Quiet):
    """Credits the first point. On the second it goes by the answer's last word."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        task = json.loads(request["messages"][-1]["content"])
        word = task["sentences"]["1"].rstrip(".").split()[-1]
        if word == "down":
            return self.send_error(503)
        first = "LIGHTER" in task["claims"][0]
        verdicts = {"plainly": ("met", "met"), "vaguely": ("met", "unsure"), "badly": ("not met", "unsure")}
        content = json.dumps({"sentence": 1, "verdict": verdicts[word][0 if first else 1]})
        self.send_response(200)
        self.end_headers()
        return self.wfile.write(json.dumps({"choices": [{"message": {"content": content}}]}).encode())


class Hub(Quiet):
    """Serves blanks for any file. Half way through the weights it stalls, until the test lets go."""

    def do_HEAD(self):
        self.send_response(200)
        self.send_header("X-Repo-Commit", self.path.split("/")[-2])
        self.send_header("ETag", hashlib.sha256(self.path.encode()).hexdigest())
        self.send_header("Content-Length", str(self.size))
        self.end_headers()

    @property
    def size(self):
        return 30 * 10**6 if self.path.endswith("safetensors") else 2

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(b" " * (self.size // 2))
        if self.size > 2:
            self.server.let_go.wait(120)
        self.wfile.write(b" " * (self.size // 2))


@pytest.fixture
def stand_in():
    servers = []

    def start(handler):
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        server.let_go, server.address = threading.Event(), f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None  # a stopped download hangs up
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.let_go.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def page(serve, stand_in, window, write, tmp_path):
    write({"bank/ice.yaml": SPEC})
    judge = {"GRADE_JUDGE_URL": stand_in(Judge).address, "GRADE_JUDGE_MODEL": "m", "no_proxy": "127.0.0.1"}
    with serve(bank=tmp_path / "bank", **judge) as site:
        yield window(site.address + "problem/ice")


def home(page):
    page.get_by_role("link", name="eigengrade").click()
    return page.locator("main")


def test_an_unsure_answer_stays_open_until_the_student_marks_it(page, check, expect):
    assert "OPEN" not in page.content()
    page.get_by_role("textbox").fill("I put it vaguely.")
    check(page, "review")
    expect(page.locator(".pair")).to_have_count(1)
    expect(page.locator(".pair")).to_contain_text("Its lattice is OPEN.")
    assert "LIGHTER" not in page.content()
    expect(home(page)).to_contain_text("0 of 1 solved, 1 to reword or mark yourself")

    page.get_by_role("link", name="Open the problem").click()
    page.get_by_text("Show a worked answer").click()
    expect(page.get_by_text("WORKED out.")).to_be_visible()
    page.get_by_role("button", name="Mine is right").click()
    expect(page.locator(".badge")).to_have_text("Self-checked")
    expect(page.locator("#record")).to_contain_text("best 0.5/1")
    expect(home(page)).to_contain_text("0 of 1 solved, 1 self-checked")
    expect(page.locator("h1")).to_contain_text("Nothing is left")


def test_neither_a_no_nor_a_yes_beside_a_sure_fault_closes_it_but_rewording_does(page, check, expect):
    for ending, button in [("vaguely", "Mine is not right yet"), ("badly", "Mine is right")]:
        page.get_by_role("textbox").fill(f"I put it {ending}.")
        check(page, "review")
        page.get_by_role("button", name=button).click()
        expect(page.locator(".own-mark")).to_contain_text("stays open")
        expect(page.locator(".badge")).to_have_count(0)
    page.get_by_role("textbox").fill("I put it plainly.")
    check(page, "correct")
    expect(page.locator(".badge")).to_have_text("Solved")


def test_a_judge_that_is_down_is_named_and_the_whole_rubric_shown(page, check, expect):
    page.get_by_role("textbox").fill("The judge is down.")
    check(page, "review")
    expect(page.locator(".result")).to_contain_text("503")
    expect(page.locator(".pair")).to_have_count(2)


def test_the_first_download_shows_its_progress_holds_up_nothing_and_can_be_stopped(
    serve, stand_in, window, check, expect, tmp_path
):
    pytest.importorskip("onnxruntime")
    hub = stand_in(Hub)
    caches = {name: str(tmp_path / name) for name in ("HF_HOME", "HF_HUB_CACHE", "HF_ASSETS_CACHE")}
    online = {"HF_ENDPOINT": hub.address, "HF_HUB_OFFLINE": "0", "no_proxy": "127.0.0.1"}
    with serve(GRADE_MODEL_DIR="", **caches, **online) as site:
        page, other = window(site.address + "problem/b2"), window(site.address + "problem/a1")
        page.get_by_role("textbox").fill("So that spread is measured about the mean.")
        page.get_by_role("button", name="Check").click()
        expect(page.locator("#working")).to_contain_text("of about 870 MB")
        other.get_by_role("textbox").fill("4321")
        check(other, "correct")
        page.get_by_role("button", name="Stop").click()
        expect(page.get_by_role("alert")).to_contain_text("stopped")
        hub.let_go.set()
        check(page, "review")
        expect(page.locator(".result")).to_contain_text("are not those of")
