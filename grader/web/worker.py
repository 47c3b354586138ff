"""A process that grades for the page, one answer at a time. Closing its pipe stops it, even in mid-answer."""

import _thread
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from grader.errors import GraderError
from grader.grading import grade
from grader.kinds.base import Answer, Context, Problem

_GRACE_SECONDS = 10  # for an interrupted grading to end its sandbox and remove its files
_Job = tuple[Problem, Answer, Context]


def start_worker() -> Any:
    """A pipe that takes a job. It gives back news as strings, and then a Result or a GraderError."""
    os.environ["PYTHONSAFEPATH"] = "1"  # or the worker would import a student's own random.py as it starts
    context = multiprocessing.get_context("spawn")  # the server has threads, so it must not fork
    ours, theirs = context.Pipe()
    context.Process(target=_serve, args=[theirs], daemon=True).start()
    theirs.close()
    return ours


class _News(logging.Handler):
    def __init__(self, pipe: Any) -> None:
        super().__init__()
        self.pipe = pipe

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            self.pipe.send(record.getMessage())


def _serve(pipe: Any) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    log = logging.getLogger("grader.prose")
    log.addHandler(_News(pipe))
    log.setLevel(logging.INFO)
    jobs = SimpleQueue[_Job]()
    with suppress(KeyboardInterrupt, ConnectionError):
        threading.Thread(target=_listen, args=[pipe, jobs], daemon=True).start()
        while True:
            try:
                pipe.send(grade(*jobs.get()))
            except GraderError as error:
                pipe.send(error)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)  # Ctrl-C comes from the terminal and from the server too


def _listen(pipe: Any, jobs: SimpleQueue[_Job]) -> None:
    with suppress(EOFError, OSError):
        while True:
            jobs.put(pipe.recv())
    # As Ctrl-C would, so that the grading tidies up as it does in the terminal.
    if sys.platform == "win32":
        _thread.interrupt_main()
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    time.sleep(_GRACE_SECONDS)
    os._exit(1)
