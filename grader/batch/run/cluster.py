"""The same workers on a Dask cluster. The problems and the answers travel with the work."""

import shutil
import tempfile
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, cast

from msgspec.structs import replace

from grader.batch.run import fingerprint
from grader.batch.run.bundle import Bundle, bundle
from grader.batch.run.pool import Worker
from grader.batch.run.tasks import Outcome, Queue, Task
from grader.batch.run.worker import Job
from grader.errors import GraderError
from grader.kinds.base import Context

try:
    import distributed
except ImportError as error:
    raise GraderError("--scheduler needs Dask. Install eigengrade with its extra, `[dask]`.") from error

_WAIT_FOR_WORKERS = 120  # seconds


class _Grading(distributed.WorkerPlugin):
    """One run's bank and grading processes on a Dask worker, including one that joins late."""

    def __init__(self, carried: Bundle) -> None:
        self.carried = carried
        self.source = fingerprint.of_source()

    def setup(self, worker: Any) -> None:
        self.idle: list[Worker] = []
        self.workers: list[Worker] = []
        self.folder = Path(tempfile.mkdtemp(prefix="bank-", dir=worker.local_directory)).resolve()
        for name, data in self.carried.laid_out("problems", "modules").items():
            path = self.folder / name
            if data is None:
                path.mkdir(parents=True, exist_ok=True)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
        self.bank = str(self.folder / "problems" / self.carried.bank)

    def teardown(self, worker: Any) -> None:
        for each in self.workers:
            each.stop()
        for each in self.idle:
            each.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def grade(self, job: Job) -> list[bytes | None]:
        if self.source != fingerprint.of_source():
            raise GraderError(
                "A Dask worker has another version of eigengrade. Install this one on them all."
            )
        try:
            worker = self.idle.pop()
        except IndexError:
            worker = Worker(modules=[str(self.folder / "modules")])
            self.workers.append(worker)
        try:
            lines = list(worker.grade(replace(job, setup=replace(job.setup, bank=self.bank))))
        except GraderError:
            worker.close()
            raise
        if worker.stopped:
            worker.close()
        else:
            self.idle.append(worker)
        return lines


def _grade(run: str, job: Job) -> list[bytes | None]:
    return cast(_Grading, distributed.get_worker().plugins[run]).grade(job)


def on_cluster(queue: Queue, address: str, stopping: threading.Event) -> Iterator[Outcome]:
    if not queue.tasks:
        return
    problems = {(task.problem.id, str(task.problem.parameters)): task.problem for task in queue.tasks}
    setup = queue.setup
    context = Context(setup.trust, tuple(map(Path, setup.private)))
    plugin = _Grading(bundle(problems.values(), Path(setup.bank), context))
    run = f"grade-{uuid.uuid4()}"
    try:
        with distributed.Client(address, set_as_default=False) as client:  # type: ignore[no-untyped-call]
            try:
                client.register_plugin(plugin, name=run)
                yield from _stream(client, run, queue, stopping)
            finally:
                with suppress(Exception):  # the scheduler may be what has gone
                    client.unregister_worker_plugin(run)
    except GraderError:
        raise
    except Exception as error:  # Dask's faults share no base class
        advice = (
            "Check its address, the TLS settings and its eigengrade version. The same command carries on."
        )
        raise GraderError(f"The Dask scheduler at {address} failed: {error}\n{advice}") from error


def _stream(client: Any, run: str, queue: Queue, stopping: threading.Event) -> Iterator[Outcome]:
    """Keeps two chunks under way for each thread. Dask sends a lost worker's chunks to another."""
    finished: SimpleQueue[Any] = SimpleQueue()
    sent: dict[Any, list[Task]] = {}
    counted = staffed = time.monotonic()
    threads = sum(client.nthreads().values())
    while (queue.tasks or sent) and not stopping.is_set():
        if (now := time.monotonic()) - counted > 1:
            threads = sum(client.nthreads().values())
            counted = now
            if threads:
                staffed = now
            if now - staffed > _WAIT_FOR_WORKERS:
                raise GraderError(f"The cluster has had no workers for {_WAIT_FOR_WORKERS} s. Start some.")
        queue.takers = 2 * threads
        while len(sent) < queue.takers and (chunk := next(queue, None)):
            future = client.submit(_grade, run, chunk[1], pure=False, retries=2)
            sent[future] = chunk[0]
            future.add_done_callback(finished.put)
        with suppress(Empty, distributed.KilledWorker):
            future = finished.get(timeout=0.25)
            yield from zip(sent.pop(future), future.result(), strict=True)
