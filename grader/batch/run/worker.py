"""A grading process: jobs in on standard input, a Result a line out. It ends when either pipe closes."""

import gc
import json
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader import reads
from grader.bank import Bank
from grader.errors import GraderError
from grader.grading import grade, grade_many
from grader.kinds.base import Answer, Context, Problem
from grader.result import Result, Status

REFUSED = b"!"  # starts a line that says why nothing can be graded
_THEN_READS = b"\t"  # follows a Result on its line; JSON as written here has no tab of its own


class Setup(msgspec.Struct, frozen=True):
    bank: str
    seed: int
    trust: bool
    private: list[str]


class Job(msgspec.Struct, frozen=True):
    setup: Setup
    problem: str
    tasks: list[tuple[str, bool, Answer]]  # whose variant, or nobody's; whether they saw it; the answer


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    threading.Thread(target=_follow, args=(os.getppid(),), daemon=True).start()
    # Keep the pipes to ourselves, whatever a problem's tests print or read.
    jobs, results = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    with open(os.devnull, "r+b") as null:
        os.dup2(null.fileno(), 0)
        os.dup2(null.fileno(), 1)
    with suppress(BrokenPipeError), jobs, results:
        os.write(results.fileno(), b"ready\n")
        try:
            for line in jobs:
                job = msgspec.json.decode(line, type=Job)
                for result, found in _grade(job):
                    results.write(_encode(result))
                    if found:
                        results.write(
                            _THEN_READS + json.dumps(reads.relative(found, job.setup.bank)).encode()
                        )
                    results.write(b"\n")
                    results.flush()
        except GraderError as error:
            results.write(REFUSED + json.dumps(str(error)).encode() + b"\n")
    gc.freeze()  # so that exiting, which the run waits for, does not walk every object that was imported


def _follow(parent: int) -> None:
    """End with the parent even in the middle of an answer. An exception could be taken for a failed test."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


_bank = lru_cache(maxsize=1)(Bank)


@lru_cache(maxsize=64)
def _problem(bank: str, id: str, student: str, seed: int) -> Problem:
    if student:
        return _bank(Path(bank)).load(_problem(bank, id, "", seed).origin.file, student, seed)
    return _bank(Path(bank)).get(id, "", seed)


@lru_cache(maxsize=4)
def _variants(bank: str, id: str, seed: int) -> list[Problem]:
    return _bank(Path(bank)).variants(_problem(bank, id, "", seed))


def _grade(job: Job) -> Iterator[tuple[Result, reads.Reads]]:
    setup = job.setup
    context = Context(setup.trust, tuple(map(Path, setup.private)))
    problems = [_problem(setup.bank, job.problem, student, setup.seed) for student, _, _ in job.tasks]
    answers = [answer for _, _, answer in job.tasks]
    if problems[0].needs_model and not problems[0].parameters:
        with reads.recording() as found:
            results = grade_many(problems[0], answers, context)
        for result in results:
            yield result, found
        return
    for problem, (_, seen, answer) in zip(problems, job.tasks, strict=True):
        with reads.recording() as found:
            result = grade(problem, answer, context)
            if problem.parameters and not seen and result.status.final and result.score < result.max_score:
                variants = _variants(setup.bank, job.problem, setup.seed)
                result = _unless_asked_otherwise(result, problem, variants, answer, context)
        yield result, found


def _unless_asked_otherwise(
    result: Result, drawn: Problem, variants: list[Problem], answer: Answer, context: Context
) -> Result:
    """A lower mark stands only if no variant gives more.

    Nothing that is handed in says which question the student saw, and any spelling of a name or any seed
    may draw any variant.
    """
    if result.timed_out:  # each try would take as long, so try only the one shown without a name
        variants = variants[:1]
    for variant in variants:
        if variant.parameters == drawn.parameters:
            continue
        other = grade(variant, answer, context)
        score = other.suggested_score or other.score
        if score > result.score:
            values = ", ".join(f"{name} = {value}" for name, value in variant.parameters.items())
            feedback = (
                f"This fits another variant of the question ({values}) better than the one drawn for you. "
                "You may have seen that one, under another name or seed. A person decides."
            )
            return replace(result, status=Status.REVIEW, suggested_score=score, feedback=feedback)
        if other.provisional:
            result = replace(result, provisional=True)
    return result


def _encode(result: Result) -> bytes:
    try:
        return msgspec.json.encode(result)
    except UnicodeEncodeError:  # student code can print half a surrogate pair
        return json.dumps(msgspec.to_builtins(result), ensure_ascii=False).encode(errors="replace")


def split(line: bytes) -> tuple[bytes, reads.Reads]:
    """A worker's line as a Result in JSON, and what was read to give it, with places relative to the bank."""
    result, _, found = line.partition(_THEN_READS)
    return result, json.loads(found) if found else {}
