"""Listens on loopback, and does the grading on the main thread."""

import logging
import os
import socket
import threading
import webbrowser
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue

from werkzeug.serving import WSGIRequestHandler, make_server

from grader.errors import GraderError
from grader.kinds.base import Answer, Problem
from grader.practice.answering import RecordingGrader
from grader.practice.course import Course
from grader.result import Result
from grader.web.guard import Guard
from grader.web.pages import make_app

HOST = "127.0.0.1"
USUAL_PORT = 8765  # a browser keeps drafts by port, so the same one is tried each time


class _Handler(WSGIRequestHandler):
    timeout = 30  # seconds that a silent connection may hold a thread


class Server:
    def __init__(self, course: Course, port: int | None, trust: bool) -> None:
        self._judge = RecordingGrader(course.progress, trust, ask=False)
        self._jobs: SimpleQueue[tuple[Problem, Answer, Future[Result]]] = SimpleQueue()
        with _listen(port) as listener:
            port = int(listener.getsockname()[1])
            self._guard = Guard(make_app(course, self._grade), port)
            self._http = make_server(
                HOST, port, self._guard, threaded=True, request_handler=_Handler, fd=listener.fileno()
            )
        self._root = f"http://{HOST}:{port}"
        self.address = f"{self._root}/{self._guard.token}/"
        logging.getLogger("werkzeug").setLevel(logging.CRITICAL)  # its log of requests would hold the token

    def run(self, browser: bool) -> None:
        """Serve until Ctrl-C.

        Answers queue for this thread: a process grades one piece of code at a time, and time limits
        and Ctrl-C are signals, which reach only the main thread.
        """
        threading.Thread(target=self._http.serve_forever, daemon=True).start()
        if browser:
            threading.Thread(
                target=webbrowser.open, args=[self._root + self._guard.ticket()], daemon=True
            ).start()
        with suppress(KeyboardInterrupt):
            while True:
                with suppress(Empty):  # Windows sees no Ctrl-C during an endless wait
                    self._work(*self._jobs.get(timeout=0.5))

    def _work(self, problem: Problem, answer: Answer, outcome: Future[Result]) -> None:
        try:
            outcome.set_result(self._judge(problem, answer))
        except Exception as error:
            outcome.set_exception(error)

    def _grade(self, problem: Problem, answer: Answer) -> Result:
        outcome = Future[Result]()
        self._jobs.put((problem, answer, outcome))
        return outcome.result()


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = os.strerror(error.errno or 0)
        raise GraderError(
            f"Cannot listen on port {port}: {cause}. Leave out --port for a free one."
        ) from error
