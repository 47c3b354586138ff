"""The checks that the page has under way. Each has a process, so it can be stopped and holds up no other."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from grader.errors import GraderError
from grader.kinds.base import Answer, Context, Problem
from grader.result import Result
from grader.web.grading_process import start_worker

_POLL_SECONDS = 0.05
_AT_ONCE = 4  # checks of one sort; more wait their turn


@dataclass
class Running:
    news: str = ""  # what it is doing, if that is known
    stopped: bool = False


class _Lane:
    """Workers for one sort of check. They are started when needed, and kept for the next."""

    def __init__(self, width: int) -> None:
        self.idle: list[Any] = []
        self._places = threading.Semaphore(width)

    def grade(self, job: tuple[Problem, Answer, Context], running: Running) -> Result:
        with self._place(running):
            pipe = self._worker()
            try:
                outcome = _exchange(pipe, job, running)
            except BaseException:
                pipe.close()
                raise
            self.idle.append(pipe)
        if isinstance(outcome, GraderError):
            raise outcome
        return outcome

    @contextmanager
    def _place(self, running: Running) -> Iterator[None]:
        while not self._places.acquire(timeout=_POLL_SECONDS):
            running.news = "Waiting for another check to end."
            _give_up_if_stopped(running)
        running.news = ""
        try:
            yield
        finally:
            self._places.release()

    def _worker(self) -> Any:
        with suppress(IndexError):
            return self.idle.pop()
        return start_worker()


def _exchange(pipe: Any, job: object, running: Running) -> Result | GraderError:
    try:
        pipe.send(job)
        while True:
            _give_up_if_stopped(running)
            if pipe.poll(_POLL_SECONDS):
                reply: str | Result | GraderError = pipe.recv()
                if not isinstance(reply, str):
                    return reply
                running.news = reply
    except (EOFError, OSError):
        raise GraderError("The grader's process ended. That cost no attempt: please check again.") from None


def _give_up_if_stopped(running: Running) -> None:
    if running.stopped:
        raise GraderError("The check was stopped, and that cost no attempt.")


class Checks:
    def __init__(self, trust: bool) -> None:
        self._context = Context(trust)
        self._running: dict[str, Running] = {}
        self._model = _Lane(1)  # so that the model is downloaded, and held in memory, once
        self._code = _Lane(_AT_ONCE)
        self._other = _Lane(_AT_ONCE)

    def warm_up(self) -> None:
        """Start a worker now, so that the first check does not wait for one."""
        self._other.idle.append(start_worker())

    def grade(self, problem: Problem, answer: Answer, name: str) -> Result:
        """`name` is the page's for this check. Raises GraderError if it cannot start, or is stopped."""
        if problem.needs_model:
            lane = self._model
        elif problem.programs():
            lane = self._code
        else:
            lane = self._other
        running = self._running[name] = Running()
        try:
            return lane.grade((problem, answer, self._context), running)
        finally:
            self._running.pop(name, None)

    def named(self, name: str) -> Running:
        """A check that has ended has no news, and stopping it does nothing."""
        return self._running.get(name) or Running()
