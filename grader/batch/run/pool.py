"""Grading processes, each driven by a thread, and replaced when they die or hang."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec

from grader.batch.run.worker import REFUSED, Job
from grader.errors import GraderError

PATIENCE = 1800.0  # seconds for one Result; each kind has its own, far shorter limit
_ATTEMPTS = 3
# The parent's path and not the current folder, which may be a student's.
_START = "import sys; sys.path[:] = sys.argv[1:]; from grader.batch.run.worker import serve; serve()"


class Worker:
    """One process, started when first needed."""

    def __init__(self, for_model: bool = False, modules: Sequence[str] = (), core: int | None = None) -> None:
        self.core = core  # the one to keep to
        self.modules = modules  # more folders to import from
        self.for_model = for_model
        self.process: subprocess.Popen[bytes] | None = None
        self.asked_at: float | None = None
        self.stopped = False
        self.false_starts = 0

    def grade(self, job: Job) -> Iterator[bytes | None]:
        """Each task's line (see `worker.split`), or None for one that ends every process that it is given to."""
        done = deaths = 0
        while done < len(job.tasks) and not self.stopped:
            tasks = job.tasks[done:]
            if deaths:  # go one at a time, to find whose fault it is
                tasks = tasks[:1]
            try:
                for line in self._ask(msgspec.structs.replace(job, tasks=tasks)):
                    done, deaths = done + 1, 0
                    yield line
            except (EOFError, OSError):
                self.close()
                deaths += 1
                if deaths == _ATTEMPTS:
                    done, deaths = done + 1, 0
                    yield None

    def _ask(self, job: Job) -> Iterator[bytes]:
        self.asked_at = time.monotonic()
        process = self.process or self._start()
        assert process.stdin and process.stdout
        process.stdin.write(msgspec.json.encode(job) + b"\n")
        process.stdin.flush()
        for _ in job.tasks:
            line = process.stdout.readline()
            self.asked_at = time.monotonic()
            if line.startswith(REFUSED):
                raise GraderError(json.loads(line[1:]))
            if not line.endswith(b"\n"):
                raise EOFError
            yield line[:-1]
        self.asked_at = None

    def _start(self) -> "subprocess.Popen[bytes]":
        one_thread = {} if self.for_model else {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path, *self.modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A test's warning may quote a student; the model's download has progress to show.
            stderr=None if self.for_model else subprocess.DEVNULL,
            env=os.environ | one_thread,
        )
        if self.core is not None and sys.platform == "linux":
            with suppress(OSError):  # it only saves time
                os.sched_setaffinity(self.process.pid, {self.core})
                # Now neither the worker nor its sandbox interrupts the other by writing to it.
                os.sched_setscheduler(self.process.pid, os.SCHED_BATCH, os.sched_param(0))
        threading.Thread(target=self._watch, args=(self.process,), daemon=True).start()
        assert self.process.stdout
        if self.process.stdout.readline():
            self.false_starts = 0
        else:
            self.false_starts += 1
        if self.false_starts == _ATTEMPTS:
            raise GraderError("A grading process cannot start. Check the free memory, and `grade doctor`.")
        return self.process

    def _watch(self, process: "subprocess.Popen[bytes]") -> None:
        while self.process is process:
            asked_at = self.asked_at
            if asked_at is not None and time.monotonic() - asked_at > PATIENCE:
                process.kill()
            time.sleep(0.5)

    def stop(self) -> None:
        """Give up the present job. Any thread may call this."""
        self.stopped = True
        if process := self.process:
            process.terminate()

    def close(self) -> None:
        process, self.process, self.asked_at = self.process, None, None
        if process:
            with suppress(OSError), process:  # closes the pipes, at which the worker ends, and waits
                pass
