"""Runs symbolic work in a child process that ends itself at a time limit.

SymPy cannot be interrupted safely, and signals reach only the main thread. A child can always be
lost, from any thread or pool worker, and it keeps SymPy out of the process that grades.
"""

import atexit
import contextlib
import faulthandler
import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

from grader.maths.exceptions import OutOfTimeError

MAX_SECONDS = 5.0
MAX_MEMORY = 2 * 2**30
_START = "import sys; sys.path.append(sys.argv[1]); from grader.maths.cas.time_limited import serve; serve()"


class _Child:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.process: subprocess.Popen[str] | None = None

    def ask(self, request: str) -> str:
        with self.lock:
            if self.process is None or self.process.poll() is not None:
                self.stop()
                self.process = _spawn()
            assert self.process.stdin and self.process.stdout
            reply = ""
            try:
                print(request, file=self.process.stdin, flush=True)
                reply = self.process.stdout.readline()
            finally:
                if not reply:
                    self.stop()
            return reply

    def stop(self) -> None:
        if self.process:
            with contextlib.suppress(OSError), self.process:
                self.process.kill()
        self.process = None


def _spawn() -> subprocess.Popen[str]:
    root = str(Path(__file__).parents[3])  # the folder that holds `grader`
    process = subprocess.Popen(
        # -P: a file named sympy.py in the current folder, which may be a student's, is not imported.
        [sys.executable, "-P", "-c", _START, root],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        env=os.environ | {"PYTHONHASHSEED": "0"},
    )
    assert process.stdout
    if not process.stdout.readline():
        process.communicate()
        raise RuntimeError("the process that runs SymPy did not start. Is sympy installed?")
    return process


_children: dict[int, _Child] = {}  # by process id, since a fork must not share its parent's child


def ask(job: str, *args: Any, seconds: float) -> Any:
    """The result of `jobs.<job>(*args)`, passed as JSON, and the seconds it took. Raises OutOfTimeError."""
    child = _children.setdefault(os.getpid(), _Child())
    reply = child.ask(json.dumps([job, args, seconds])) if seconds > 0 else ""
    if not reply:
        raise OutOfTimeError("It could not be decided within the time limit")
    return json.loads(reply)


@atexit.register
def _stop() -> None:
    _children.get(os.getpid(), _Child()).stop()


def serve() -> None:
    """The child's loop. A job that fails gives None, which callers take as undecided."""
    from grader.maths.cas import jobs

    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    print("ready", flush=True)
    for line in sys.stdin:
        job, args, seconds = json.loads(line)
        # This watchdog is a C thread, so it fires even in the middle of one huge multiplication.
        faulthandler.dump_traceback_later(seconds, exit=True)
        start = time.monotonic()
        try:
            result = getattr(jobs, job)(*args)
        except Exception:
            result = None
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps([result, time.monotonic() - start]), flush=True)
