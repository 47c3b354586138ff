"""Hands tasks to workers in chunks, and hands back Results as they come."""

import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import partial

from grader.batch.run.pool import Worker
from grader.batch.run.tasks import Outcome, Queue, Task
from grader.batch.run.worker import Setup

_SAVE_EVERY = 0.25  # seconds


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

    def drive(*queues: Queue) -> None:
        for each in queues:
            worker = Worker(for_model=each is model_queue)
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
        lanes = [partial(drive, model_queue, queue)]
        lanes += [partial(drive, queue) for _ in range(jobs - 1)]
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
