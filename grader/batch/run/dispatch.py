"""Hands tasks to workers in chunks, and hands back Results as they come."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import partial

from grader.batch.run.pool import Worker
from grader.batch.run.tasks import Outcome, Queue, Task
from grader.batch.run.worker import Setup

_SAVE_EVERY = 0.25  # seconds


def _cores_for(jobs: int, tasks: int) -> Sequence[int | None]:
    """A worker and its sandbox take turns, and are a tenth faster if they keep to one core and its cache.

    Only a run that fills every core does so: smaller ones, side by side, would all choose the same cores.
    """
    if sys.platform == "linux":
        allowed = sorted(os.sched_getaffinity(0))
        if jobs == len(allowed) and tasks >= jobs:
            return allowed
    return [None] * jobs


def dispatch(
    tasks: list[Task], setup: Setup, jobs: int, scheduler: str
) -> Generator[list[Outcome], None, None]:
    """Outcomes in groups, a few times a second. One process on this machine loads the language model."""
    for_model = [task for task in tasks if task.problem.needs_model]
    rest = [task for task in tasks if not task.problem.needs_model]
    done: deque[Outcome] = deque()
    model_queue, queue = Queue(for_model, setup, 1), Queue(rest, setup, jobs)
    stopping = threading.Event()
    workers: list[Worker] = []

    def drive(*queues: Queue, core: int | None = None) -> None:
        for each in queues:
            worker = Worker(for_model=True) if each is model_queue else Worker(core=core)
            workers.append(worker)
            try:
                while not stopping.is_set() and (chunk := next(each, None)):
                    done.extend(zip(chunk[0], worker.grade(chunk[1]), strict=False))
            finally:
                worker.close()

    def drive_cluster() -> None:
        from grader.batch.run.cluster import on_cluster

        done.extend(on_cluster(queue, scheduler, stopping))

    lanes: list[Callable[[], None]]
    if scheduler:
        lanes = [partial(drive, model_queue), drive_cluster]
    else:
        first, *others = _cores_for(jobs, len(rest))
        lanes = [partial(drive, model_queue, queue, core=first)]
        lanes += [partial(drive, queue, core=core) for core in others]
    with ThreadPoolExecutor(len(lanes)) as threads:
        try:
            running = {threads.submit(lane) for lane in lanes}
            while running:
                ended, running = wait(running, _SAVE_EVERY, FIRST_EXCEPTION)
                yield [done.popleft() for _ in range(len(done))]
                for lane in ended:
                    lane.result()
        finally:
            stopping.set()
            for worker in workers:
                worker.stop()
