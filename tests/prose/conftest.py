import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from grader.prose.criteria import NoJudge


@pytest.fixture(autouse=True)
def default_judge(monkeypatch):
    for name in ("URL", "MODEL", "KEY", "TIMEOUT"):
        monkeypatch.delenv(f"GRADE_JUDGE_{name}", raising=False)


@pytest.fixture(scope="session")
def model():
    from grader.prose.model import load

    try:
        return load()
    except NoJudge as error:
        if os.environ.get("CI", "").lower() in ("true", "1"):
            raise
        pytest.skip(str(error))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, body))
        reply = self.server.reply(json.loads(body["messages"][-1]["content"]))
        if reply is None:
            self.server.finished.wait(60)
        elif isinstance(reply, tuple):
            status, headers, content = reply
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(content).encode())
        elif isinstance(reply, int):
            self.send_error(reply)
        else:
            if not isinstance(reply, bytes):
                content = reply if isinstance(reply, str) else json.dumps(reply)
                reply = json.dumps({"choices": [{"message": {"content": content}}]}).encode()
            self.send_response(200)
            self.end_headers()
            self.wfile.write(reply)

    def log_message(self, *args):
        pass


@pytest.fixture
def chat(monkeypatch):
    """A chat server on loopback, set as the judge.

    `reply(task)` gives content, raw bytes, a status, a status with headers and JSON, or None for silence.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.finished = [], threading.Event()
    server.reply = lambda task: {"sentence": 1, "verdict": "met"}
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("GRADE_JUDGE_URL", f"http://127.0.0.1:{server.server_port}/v1")
    monkeypatch.setenv("GRADE_JUDGE_MODEL", "marker")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.finished.set()
    server.shutdown()
    server.server_close()
