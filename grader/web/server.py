"""Serves the student's page."""

import time
from contextlib import suppress

from grader.practice.course import Course
from grader.web.checks import Checks
from grader.web.loopback import LoopbackServer
from grader.web.pages import make_app

USUAL_PORT = 8765  # a browser keeps drafts by port, so the same one is tried each time


class Server:
    def __init__(self, course: Course, port: int | None, trust: bool) -> None:
        self._checks = Checks(trust)
        self._server = LoopbackServer(make_app(course, self._checks), port, USUAL_PORT)
        self.address = self._server.address

    def run(self, browser: bool) -> None:
        """Serve until Ctrl-C."""
        self._checks.warm_up()
        self._server.start(browser)
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(60)
