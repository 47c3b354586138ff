"""Grades Exercism's Python exercises with their own test files, unchanged, beside plain pytest.

    python benchmarks/exercism.py EXERCISES.jsonl [NAME ...]

Each line of the file has `name`, `module`, `tests` (a file's name), `files` (name to text), `example` and `stub`.
The problems have no reference solution and the default limits. Plain pytest runs the stubs unconfined.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from grader import Answer, grade, load_bank


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def as_problem(exercise, folder):
    spec = {"id": "exercise", "kind": "code", "title": exercise["name"], "prompt": "See Exercism."}
    spec |= {"module": exercise["module"], "tests": exercise["tests"]}
    spec["files"] = [name for name in exercise["files"] if name != exercise["tests"]]
    write_files(folder, exercise["files"] | {"exercise.yaml": json.dumps(spec)})
    return load_bank(folder)["exercise"]


def passes_plain_pytest(exercise, source, folder):
    write_files(folder, exercise["files"] | {f"{exercise['module']}.py": source})
    command = [sys.executable, "-m", "pytest", "-qx", "--tb=no", exercise["tests"]]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True).returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("exercises", type=Path)
    parser.add_argument("names", nargs="*")
    options = parser.parse_args()
    examples, stubs, wrongly_passed = Counter(), Counter(), 0
    for exercise in map(json.loads, options.exercises.read_text(encoding="utf-8").splitlines()):
        name = exercise["name"]
        if options.names and name not in options.names:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            problem = as_problem(exercise, Path(scratch, "problems"))
            example = grade(problem, Answer(exercise["example"].encode(), "example.py"))
            stub = grade(problem, Answer(exercise["stub"].encode(), "stub.py"))
            if stub.status == "correct" and not passes_plain_pytest(
                exercise, exercise["stub"], Path(scratch, "plain")
            ):
                wrongly_passed += 1
                print(f"{name}: the stub passes, though plain pytest fails it")
        examples[str(example.status)] += 1
        stubs[str(stub.status)] += 1
        if example.status != "correct":
            print(f"{name}: the example is {example.status}. {example.feedback}")
        if stub.status in ("error", "review"):
            print(f"{name}: the stub is {stub.status}. {stub.feedback}")
    marked_down = examples["partial"] + examples["incorrect"] + examples["invalid"]
    print(f"Examples: {examples['correct']} of {examples.total()} get full marks; {marked_down} marked down")
    print(f"Stubs: {dict(stubs)}; {wrongly_passed} pass that plain pytest fails")


if __name__ == "__main__":
    main()
