"""Serves the student's page, and does the grading on the main thread."""

from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue

from grader.kinds.base import Answer, Problem
from grader.practice.answering import RecordingGrader
from grader.practice.course import Course
from grader.result import Result
from grader.web.loopback import LoopbackServer
from grader.web.pages import make_app

USUAL_PORT = 8765  # a browser keeps drafts by port, so the same one is tried each time


class Server:
    def __init__(self, course: Course, port: int | None, trust: bool) -> None:
        self._judge = RecordingGrader(course.progress, trust, ask=False)
        self._jobs: SimpleQueue[tuple[Problem, Answer, Future[Result]]] = SimpleQueue()
        self._server = LoopbackServer(make_app(course, self._grade), port, USUAL_PORT)
        self.address = self._server.address

    def run(self, browser: bool) -> None:
        """Serve until Ctrl-C.

        Answers queue for this thread: a process grades one piece of code at a time, and time limits
        and Ctrl-C are signals, which reach only the main thread.
        """
        self._server.start(browser)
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
