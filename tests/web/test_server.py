"""What the server lets in and what it gives out, over real HTTP."""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from xml.etree import ElementTree

import pytest

from grader.practice.course import Course
from grader.web import typeset

IDS = ("a1", "a2", "a3", "b1", "b2", "b3", "b4")


def answer(site, id, text):
    return json.loads(site.request(f"problem/{id}/answer", {"answer": text}).text)


@pytest.mark.parametrize("path", ["", "problem/a1", "static/page.css"])
@pytest.mark.parametrize("root", ["/", "/wrong-token/", "/%C3%A9/", "//"])
def test_every_path_needs_the_token(site, root, path):
    assert site.request(path).status == 200
    refused = site.request(path, root=root)
    assert refused.status == 403 and site.root[1:-1] not in refused.text


@pytest.mark.parametrize(
    "header",
    [
        "Host: other.invalid:{port}",
        "Host: 127.0.0.1.other.invalid:{port}",
        "Host: 127.0.0.1",
        "Origin: http://other.invalid",
        "Origin: http://127.0.0.1:1",
        "Origin: null",
    ],
)
def test_another_site_is_refused_even_with_the_token(site, header):
    headers = dict([header.format(port=site.port).split(": ")])
    assert site.request("problem/a1/answer", {"answer": "4321"}, headers).status == 403
    assert not (site.home / "progress").exists()


def test_localhost_is_this_site(site):
    headers = {"Host": f"localhost:{site.port}", "Origin": f"http://localhost:{site.port}"}
    assert site.request("problem/a1/answer", {"answer": "4321"}, headers).status == 200


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="it reads Linux's table of sockets")
def test_it_listens_on_loopback_only(site):
    rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()]
    listening = [row[1] for row in rows if row[1].endswith(f":{site.port:04X}") and row[3] == "0A"]
    assert listening == [f"0100007F:{site.port:04X}"]


def test_a_request_over_the_limit_is_refused_unread(site):
    refused = site.request("problem/b1/answer", {}, {"Content-Length": str(10**9)})
    assert refused.status == 413 and "over the limit" in refused.text
    assert site.request("problem/a1/preview", {}, {"Content-Length": str(2 * 10**6)}).status == 413


def test_pages_carry_a_strict_policy(site):
    for path in ("", "problem/absent", "static/icon.svg"):
        policy = site.request(path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


def test_nothing_of_a_key_is_sent_before_a_pass(site):
    sent = [
        site.request(path).text for path in ("", "set/first", "set/second", *(f"problem/{id}" for id in IDS))
    ]
    sent += [site.request(f"problem/{id}/preview", {"text": "1"}).text for id in IDS]
    sent += [
        site.request("problem/a1/hint", {}).text,
        str(answer(site, "a1", "7")),
        str(answer(site, "b2", " ")),
    ]
    everything = "".join(sent).replace(site.root, "")
    assert not [secret for secret in ("SECRET", "4321", "Add its entries") if secret in everything]
    assert str(answer(site, "a2", "B")).count("SECRET") == 1  # the feedback on that option alone
    assert "SECRET-why" in answer(site, "a1", "4321")["html"]
    assert "SECRET-why" in site.request("problem/a1").text


def test_files_of_the_bank_are_out_of_reach(site, bank):
    for path in ("static/../pages.py", "static/%2e%2e/pages.py", "set/first/a1.yaml", "problem/a1.yaml"):
        assert site.request(path).status in (400, 404)
    assert typeset.image(bank["ch11-A5"].origin.file) == ""


def test_typed_text_never_names_a_file(site, tmp_path):
    (tmp_path / "answer.txt").write_text("4321")
    assert answer(site, "a1", tmp_path / "answer.txt")["status"] == "invalid"


def test_answers_sent_at_once_each_get_their_own_verdict(site):
    sources = [f"def double(x):\n    return {factor} * x" for factor in (1, 2) * 3]
    with ThreadPoolExecutor(len(sources)) as pool:
        replies = pool.map(lambda source: answer(site, "b1", source)["status"], sources)
    assert list(replies) == ["incorrect", "correct"] * 3


def test_the_browser_is_opened_by_a_ticket_that_works_once(serve, tmp_path):
    opened, fake = tmp_path / "opened", tmp_path / "browser.py"
    fake.write_text(f"import sys\nopen({str(opened)!r}, 'w').write(sys.argv[1])\n")
    with serve("--browser", BROWSER=f"{sys.executable} {fake} %s") as site:
        deadline = time.monotonic() + 60
        while not (opened.exists() and opened.read_text()) and time.monotonic() < deadline:
            time.sleep(0.02)
        ticket = opened.read_text().rpartition("/")[2]
        assert ticket not in site.root
        assert site.request(ticket, root="/").headers["Location"] == site.root
        assert site.request(ticket, root="/").status == 403


def test_edits_to_a_bank_show_and_code_is_refused_where_it_cannot_be_confined(serve, site, tmp_path):
    bank = shutil.copytree(Path(__file__).parent.parent / "practice" / "bank" / "second", tmp_path / "bank")
    with serve(bank=bank, GRADE_SANDBOX_OFF="landlock,seccomp,sandbox-exec") as other:
        assert other.root != site.root and "Doubling" in other.request("").text
        assert "--trust" in answer(other, "b1", "def double(x): return 2 * x")["error"]
        (bank / "b1.yaml").write_text("id: b1\n")
        home = other.request("").text
        assert "Doubling" not in home and "Centring" in home and "1 fault" in home


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = cli("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert done.returncode == 2 and "Cannot listen on port" in done.stderr


@pytest.mark.parametrize(
    "tex", [r"\text{<b>&lt;i&gt;}", r"\href{x}{<b>}", r"\style{color:red}{x}", r"\left(<b>"]
)
def test_typeset_maths_holds_no_markup_but_its_own(tex):
    for element in ElementTree.fromstring(typeset.mathml(tex)).iter():
        assert element.tag == "code" or element.tag.startswith("m")
        assert not {"href", "style"} & element.attrib.keys()


def test_all_the_builtin_maths_is_typeset(bank):
    course = Course(bank)
    sources = [group.lesson() for group in course.sets]
    sources += [text for p in course.problems for text in (p.question(), p.explanation, *p.hints)]
    for source in sources:
        page = ElementTree.fromstring(f"<div>{typeset.markdown(source, bank.folder)}</div>")
        assert not {"\\", "$"} & set("".join(page.itertext())), source


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a group of processes")
def test_ctrl_c_during_an_endless_check_ends_every_process_quietly(write, tmp_path):
    spec = "kind: code\nfunction: f\ntests: tests.py\nlimits: {seconds: 100}"
    began = tmp_path / "began"
    tests = f"def test_it(solution):\n    open({str(began)!r}, 'w').close()\n    solution.f()\n"
    write({"problems/p.yaml": spec, "problems/tests.py": tests, "random.py": "raise SystemExit('imported')"})
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "grader", "serve", "--no-browser", "--port", "0"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as server:
        try:
            address = urlsplit(server.stdout.readline().split()[1])
            browser = http.client.HTTPConnection(address.netloc)
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            answer = urlencode({"answer": "def f():\n    while True: pass"})
            browser.request("POST", f"{address.path}problem/p/answer", answer, form)
            deadline = time.monotonic() + 60
            while not began.exists() and time.monotonic() < deadline:
                time.sleep(0.05)
            assert began.exists()
            os.killpg(server.pid, signal.SIGINT)
            # Workers share these pipes, so they close only when the last worker has ended.
            assert server.communicate(timeout=60)[1] == ""
            assert server.returncode == 0
            browser.close()
        finally:
            server.kill()
