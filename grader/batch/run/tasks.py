"""What there is to grade, and the queue that local workers and a cluster both draw on."""

import threading
from collections import deque
from collections.abc import Iterable

import msgspec

from grader.batch.collect.matching import Candidate, digest, digest_with
from grader.batch.run.worker import Job, Setup
from grader.errors import GraderError, Unreadable
from grader.kinds.base import Answer, Problem

_CHUNK = 32
_CHUNK_BYTES = 2_000_000
_CHUNKS_LEFT_FOR_EACH = 4  # taker, so that chunks shrink towards the end and workers finish together


class Task(msgspec.Struct, frozen=True):
    key: str  # of everything that decides the Result
    problem: Problem
    student: str  # whose variant; empty unless the problem varies
    candidate: Candidate
    seen: bool = False  # the student is known to have been asked this variant


Outcome = tuple[Task, bytes | None]  # a worker's line, if one could be had
Chunk = tuple[list[Task], Job]


class Queue:
    """Chunks of one problem's tasks, which any thread may draw."""

    def __init__(self, tasks: Iterable[Task], setup: Setup, takers: int) -> None:
        self.tasks = deque(tasks)
        self.setup = setup
        self.takers = takers
        self.lock = threading.Lock()

    def __iter__(self) -> "Queue":
        return self

    def __next__(self) -> Chunk:
        with self.lock:
            while self.tasks:
                if chunk := self._take():
                    tasks = [task for task, _ in chunk]
                    answers = [(task.student, task.seen, answer) for task, answer in chunk]
                    return tasks, Job(self.setup, tasks[0].problem.id, answers)
            raise StopIteration

    def _take(self) -> list[tuple[Task, Answer]]:
        most = _CHUNK
        if self.takers > 1:
            most = min(most, 1 + len(self.tasks) // (_CHUNKS_LEFT_FOR_EACH * self.takers))
        id = self.tasks[0].problem.id
        size = 0
        chunk: list[tuple[Task, Answer]] = []
        while self.tasks and self.tasks[0].problem.id == id and len(chunk) < most and size < _CHUNK_BYTES:
            task = self.tasks.popleft()
            if answer := _answer(task):
                chunk.append((task, answer))
                size += len(answer.data) + sum(len(data) for _, data in answer.beside)
        return chunk


def _answer(task: Task) -> Answer | None:
    """None for a file that has changed since it was collected, which is left without a Result."""
    try:
        data = task.candidate.load()
        beside = tuple((path, file.read()) for path, file in task.candidate.beside)
    except (Unreadable, GraderError):
        return None
    if digest_with(digest(data), beside) != task.candidate.digest:
        return None
    # Not the file's own name: students who hand in the same bytes share one Result.
    suffix = task.candidate.suffix
    return Answer(data, task.problem.id + suffix if suffix else "", beside=beside)
