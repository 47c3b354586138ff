"""Serves the review page, and rewrites the reports whenever the reviewer pauses."""

import threading
from collections.abc import Callable
from contextlib import suppress

from grader.batch.publish import publish
from grader.batch.review.desk import Desk
from grader.errors import GraderError
from grader.web.loopback import LoopbackServer
from grader.web.review.routes import make_app
from grader.web.review.view import Settings

_PAUSE_SECONDS = 10  # writing a large class's reports holds the store, so it must not follow every keystroke
_POLL_SECONDS = 0.5  # Windows sees no Ctrl-C during an endless wait


class ReviewServer:
    """Raises GraderError if there is nothing to review, or the port is taken."""

    def __init__(self, desk: Desk, settings: Settings, port: int | None) -> None:
        desk.snapshot()
        self._desk = desk
        self._changed = threading.Event()
        self._server = LoopbackServer(make_app(desk, settings, self._changed.set), port)
        self.address = self._server.address

    def run(self, browser: bool, say: Callable[[str], None]) -> None:
        """Serve until Ctrl-C."""
        with suppress(KeyboardInterrupt):
            self._server.start(browser)
            while True:
                if self._changed.wait(_POLL_SECONDS):
                    self._changed.clear()
                    if not self._changed.wait(_PAUSE_SECONDS):
                        self._publish(say)

    def _publish(self, say: Callable[[str], None]) -> None:
        try:
            with self._desk.opened() as (store, book):
                for line in publish(book, store).renamed:
                    say(line)
        except GraderError as error:
            say(str(error))
