"""Grades real students' programs from Refactory, and compares each verdict with plain Python's.

    python benchmarks/refactory.py PROGRAMS.jsonl [--every N]

Each line of the file has `function`, `cases` (pairs of a call and its value, as source), `correct` and `wrong`.
Plain Python runs each program unconfined, in a forked process: use it only on programs that you trust.
"""

import argparse
import json
import os
import resource
import signal
import tempfile
from collections import Counter
from pathlib import Path

from grader import Answer, grade, load_bank

SECONDS = 0.25  # of processor time; the right programs take microseconds
MEMORY = 2 * 2**30


def as_problem(task, folder):
    function = task["function"]
    tests = [f"from program import {function}\n"]
    for number, (call, value) in enumerate(task["cases"]):
        tests.append(f"def test_{number}():\n    assert {call} == {value}\n")
    spec = {"id": function, "kind": "code", "title": function, "prompt": "See Refactory."}
    spec |= {"module": "program", "tests": "tests.py", "limits": {"seconds": SECONDS}}
    (folder / "tests.py").write_text("\n".join(tests))
    (folder / f"{function}.yaml").write_text(json.dumps(spec))
    return load_bank(folder)[function]


def passes_plain_python(source, cases):
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    passed = False
    try:
        for stream in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        signal.setitimer(signal.ITIMER_PROF, SECONDS)
        scope = {"__name__": "program"}
        exec(source, scope)
        passed = all(eval(f"{call} == {value}", scope) for call, value in cases)
    finally:
        os._exit(0 if passed else 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("programs", type=Path)
    parser.add_argument("--every", type=int, default=1, help="Try only every Nth program.")
    options = parser.parse_args()
    statuses, agreed = Counter(), 0
    for task in map(json.loads, options.programs.read_text(encoding="utf-8").splitlines()):
        with tempfile.TemporaryDirectory() as scratch:
            problem = as_problem(task, Path(scratch))
            for number, source in list(enumerate(task["correct"] + task["wrong"]))[:: options.every]:
                result = grade(problem, Answer(source.encode(), "program.py"))
                statuses[str(result.status)] += 1
                right = passes_plain_python(source, task["cases"])
                if result.status in (("correct",) if right else ("partial", "incorrect", "invalid")):
                    agreed += 1
                else:
                    verdict = "passes" if right else "fails"
                    print(f"{problem.id} {number}: {result.status}, but it {verdict}. {result.feedback}")
    print(f"{agreed} of {statuses.total()} verdicts equal plain Python's: {dict(statuses)}")


if __name__ == "__main__":
    main()
