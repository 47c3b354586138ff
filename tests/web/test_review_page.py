"""`grade review --web`, through the real commands and a real browser."""

import base64
import contextlib
import csv
import json
import os
import subprocess
import sys
import threading
import urllib.error
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
ICE = """\
id: ice
kind: text
title: Why ice floats
prompt: Why does ice float, if $\\rho$ is density?
points: 2
rubric:
  - claim: Ice is less dense than water.  # the main thing
    name: Density
  - claim: Its molecules form an open lattice.
    name: Lattice
"""
CLASS = {
    "Ann Lee/ice.txt": "The ice is lighter.",
    "Bob Ray/ice.txt": "because ice is lighter",
    "Cy Young/ice.txt": "The ice is lighter.",
    "Di Moss/ice.txt": "The ice is not lighter.",
    "Ed Fox/ice.txt": "There are gaps inside. Signed, Ed Fox",
}


class UnsureJudge(BaseHTTPRequestHandler):
    """Stands in for the language model, so that no test waits for it."""

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        content = json.dumps({"sentence": 1, "verdict": "unsure"})
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": content}}]}).encode())

    def log_message(self, *args):
        pass


class Reviewer:
    def __init__(self, page, address, process):
        self.page, self.address, self.process = page, address, process

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.page.wait_for_selector("body:not([aria-busy])")

    def answers(self):
        return self.page.locator(".typed").all_inner_texts()

    def text(self, selector="body"):
        return self.page.locator(selector).inner_text()


class Class:
    def __init__(self, root, browser):
        self.root, self.browser = root, browser
        self.write({"bank/ice.yaml": ICE})

    def write(self, files, folder=""):
        for name, content in files.items():
            path = self.root / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def grade(self, files):
        self.write(files, "class")
        arguments = ["batch", "class", "--out", "out", "--problems", "bank", "--jobs", "1"]
        subprocess.run([sys.executable, "-m", "grader", *arguments], cwd=self.root, check=True)

    @contextlib.contextmanager
    def review(self, name="ann", *more):
        command = [
            sys.executable,
            "-m",
            "grader",
            "review",
            "out",
            "--web",
            "--no-browser",
            "--reviewer",
            name,
        ]
        with subprocess.Popen([*command, *more], cwd=self.root, stdout=subprocess.PIPE, text=True) as process:
            page, faults = self.browser.new_page(), []
            try:
                address = process.stdout.readline().split()[1]
                page.on("pageerror", lambda error: faults.append(str(error)))
                page.on("dialog", lambda dialog: faults.append(dialog.message))
                page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
                page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
                page.goto(address)
                yield Reviewer(page, address, process)
            finally:
                page.close()
                process.terminate()
                process.communicate()
        assert faults == []

    def totals(self):
        with open(self.root / "out/grades.csv", encoding="utf-8") as file:
            return [row["total"] for row in csv.DictReader(file)]

    def read(self, name):
        return (self.root / name).read_text("utf-8")


@pytest.fixture
def taught(tmp_path, browser, monkeypatch):
    if os.name == "nt":
        pytest.skip("the server is stopped with a signal")
    with ThreadingHTTPServer(("127.0.0.1", 0), UnsureJudge) as judge:
        threading.Thread(target=judge.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("GRADE_JUDGE_URL", f"http://127.0.0.1:{judge.server_port}/v1")
        monkeypatch.setenv("GRADE_JUDGE_MODEL", "unsure")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield Class(tmp_path, browser)
        judge.shutdown()


def test_a_class_is_reviewed_by_keyboard(taught):
    taught.grade(CLASS)
    with taught.review() as ann:
        assert ann.answers() == ["The ice is lighter.", "because ice is lighter"]
        assert ann.page.locator(".question math").count() == 1 and "open lattice" in ann.text(".points")
        ann.press("c")
        ann.page.keyboard.type("Say why: fuzzy.")  # none of these letters is a command here
        ann.press("Enter", "y", "x")
        assert ann.text("#said") == "Gave 1/2 to 3 students."
        ann.press("f", "u")
        assert ann.answers() == ["The ice is not lighter."]
        ann.press("r", "z", "s", "7", "Enter")
        assert "from 0 to 2" in ann.text("#said")
        ann.press("s", "Control+a", "0", ",", "5", "Enter")
        assert "Nothing is left" in ann.text()
    assert taught.totals() == ["1", "1", "1", "0", "0.5"]
    letter = taught.read("out/feedback/Bob Ray.txt")
    assert "Density [correct 1/1]" in letter and "Lattice [incorrect 0/1]" in letter
    assert "Say why: fuzzy." in letter and "Say why: fuzzy." in taught.read("out/feedback/Di Moss.txt")


def test_an_answer_can_leave_its_group_and_names_can_be_hidden(taught):
    taught.grade(CLASS)
    with taught.review("ann", "--hide-names") as ann:
        ann.page.locator("[name=items]").last.uncheck()
        ann.press("f")
        assert ann.answers() == ["because ice is lighter"]
        ann.press("z", "n")
        assert ann.answers() == ["There are gaps inside. Signed, [name]"] and "Fox" not in ann.page.content()
        ann.press("i")
        assert ann.text(".whose") == "Ed Fox"
    assert taught.totals() == ["2", "0", "2", "", ""]


def test_two_reviewers_share_the_work_and_neither_overwrites_the_other(taught):
    taught.grade(CLASS)
    with taught.review("ann") as ann, taught.review("bob") as bob:
        assert bob.answers() == ["The ice is not lighter."]  # Ann has the first group
        bob.press("b")
        assert "ann has this open too" in bob.text()
        ann.press("f")
        bob.press("z")
        conflict = bob.text(".conflict.decisions")
        assert "2/2 from ann, 20" in conflict and "0/2 from bob, 20" in conflict
    assert taught.totals()[:3] == ["", "", ""]
    with taught.review("cy") as cy:
        cy.press("h")
    assert taught.totals()[:3] == ["1", "1", "1"]


def test_a_review_carries_on_after_its_server_is_killed(taught):
    taught.grade(CLASS)
    with taught.review() as ann:
        ann.press("f", "h")
        ann.process.kill()
        ann.process.wait()
        ann.press("f")
        assert "was not stored" in ann.text("#said")
    with taught.review() as ann:
        assert ann.answers() == [CLASS["Ed Fox/ice.txt"]]
        ann.press("u", "z", "f")
    assert taught.totals() == ["2", "2", "2", "0", "2"]


def test_a_decision_is_kept_as_an_example_and_undone_with_it(taught):
    taught.grade(CLASS | {"Fay Wu/ice.txt": "the ice is LIGHTER"})
    with taught.review() as ann:
        ann.press("k", "z", "u")
        assert taught.read("bank/ice.yaml") == ICE
        ann.press("k", "y", "x")
    spec = taught.read("bank/ice.yaml")
    assert [point["examples"] for point in yaml.safe_load(spec)["rubric"]] == [
        [{"answer": "The ice is lighter.", "met": met}] for met in (True, False)
    ]
    assert "# the main thing" in spec
    taught.grade({"Gus Li/ice.txt": "The ice is lighter!"})
    assert taught.totals()[-1] == "1"


def test_a_sample_of_automatic_marks_gives_a_rate_of_agreement(taught):
    taught.write({"bank/ice.yaml": "id: ice\nkind: numeric\ntitle: A\nprompt: B\nanswer: 1"})
    taught.grade({f"s{n}/ice.txt": str(n) for n in range(2, 9)})
    with taught.review("ann", "--sample", "4") as ann:
        ann.page.get_by_role("link", name="Check a sample of").click()
        ann.page.wait_for_selector("#group")
        ann.press("a", "f", "a")
        assert "2 of 3 (67%)" in ann.text()
        ann.press("a")
        assert "3 of 4 (75%)" in ann.text()
    assert sorted(taught.totals()) == ["0"] * 6 + ["1"]
    assert taught.read("out/results.jsonl").count('"decided"') == 1


def test_what_students_hand_in_is_shown_and_never_run(taught):
    markup = "<img src=x onerror=alert(1)><script>alert(2)</script> $x$ **b**"
    page = "<script>alert(3)</script>"
    taught.grade(
        {
            "a <img src=y onerror=alert(4)>/ice.txt": markup,
            "b/ice.png": PIXEL,
            "c/ice.html": page,
            "d/ice.pdf": f"%PDF {page}",
        }
    )
    with taught.review() as ann:
        assert ann.page.locator("main img").evaluate("image => image.decode().then(() => image.width)") == 1
        ann.press("c")
        ann.page.keyboard.type('"><img src=z>')
        ann.press("Enter", "z")
        with ann.page.expect_download() as saved:
            ann.press("o")
        assert saved.value.path().read_text() == f"%PDF {page}"
        for text in (markup, page):
            ann.press("z")
            assert ann.answers() == [text] and ann.page.locator("main img, main math").count() == 0
        with urllib.request.urlopen(saved.value.url) as reply:
            assert reply.headers["Content-Security-Policy"].endswith("sandbox")

        for address, headers in [
            (ann.address + "documents/..%2Fstore.sqlite", {}),
            (ann.address.rsplit("/", 2)[0] + "/", {}),
            (ann.address, {"Origin": "http://localhost:1"}),
        ]:
            with pytest.raises(urllib.error.HTTPError, match=r"40[34]"):
                urllib.request.urlopen(urllib.request.Request(address, headers=headers))


def test_code_is_highlighted_and_only_a_proofs_doubtful_line_is_marked(taught):
    head = "title: A\nprompt: B\n"
    taught.write(
        {
            "bank/ice.yaml": f"id: ice\nkind: derivation\n{head}start: (x+1)^2 - 1\ngoal: x(x+2)",
            "bank/one.yaml": f"id: one\nkind: code\n{head}function: one\ntests: one_tests.py",
            "bank/one_tests.py": "def test_one(solution):\n    assert solution.one() == 1\n",
        }
    )
    steps = "(x+1)^2 - 1\n= x^2 + 2x + 1 - 1\n= x^2 + ) 2x\n= x(x+2)"
    code = "def one():\n    return '<b>'"
    taught.grade({"a/ice.txt": steps, "a/one.py": code, "a/one (1).py": "def one():\n    return 1"})
    with taught.review() as ann:
        assert ann.page.locator(".doubtful .typed").all_inner_texts() == ["= x^2 + ) 2x"]
        ann.press("n")
        assert "    return '<b>'" in ann.answers()
        assert ann.page.locator(".typed .k").all_inner_texts() == ["def", "return"] * 2
        ann.press("b", "f", "z")
    assert taught.totals() == ["1"]
