"""A process that grades for the page, one answer at a time. Closing its pipe stops it, even in mid-answer."""

import _thread
import logging
import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from grader.errors import GraderError
from grader.grading import grade
from grader.kinds.base import Answer, Context, Problem

_GRACE_SECONDS = 5  # for an interrupted grading to end its sandbox and remove its files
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
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server decides what Ctrl-C means
    log = logging.getLogger("grader.prose")
    log.addHandler(_News(pipe))
    log.setLevel(logging.INFO)
    jobs = SimpleQueue[_Job]()
    with suppress(KeyboardInterrupt, ConnectionError):
        signal.signal(signal.SIGTERM, _interrupt)
        threading.Thread(target=_listen, args=[pipe, jobs], daemon=True).start()
        while True:
            try:
                pipe.send(grade(*jobs.get()))
            except GraderError as error:
                pipe.send(error)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)


def _listen(pipe: Any, jobs: SimpleQueue[_Job]) -> None:
    with suppress(EOFError, OSError):
        while True:
            jobs.put(pipe.recv())
    _end_after_grace()  # the signal's handler cannot run while a library's own code holds the main thread
    if sys.platform == "win32":
        _thread.interrupt_main(signal.SIGTERM)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _interrupt(*_: object) -> None:
    """Once only, and as Ctrl-C would, so that the grading tidies up as it does in the terminal."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _end_after_grace()
    raise KeyboardInterrupt


def _end_after_grace() -> None:
    timer = threading.Timer(_GRACE_SECONDS, os._exit, [1])
    timer.daemon = True
    timer.start()
