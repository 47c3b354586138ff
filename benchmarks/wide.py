"""Times every kind and key through every door, on a small and a large input, and then runs the peers.

    python benchmarks/wide.py [--class-size 5000] [--runs 5] [--pairs PAIRS.jsonl --math-verify PYTHON]

The command is cold; the library and the page (over HTTP) are warm. Each is a median. The batch figure is a whole
`grade batch` over distinct answers, divided by their number. No input here was used for tuning.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import urllib.request
from functools import partial
from pathlib import Path

from peers import BANK, GRADE, run, timed
from wide_cases import cases

from grader import grade, load_bank


def write_bank(folder, cases, files):
    shutil.copytree(BANK.folder, folder / "problems")
    for name, text in files.items():
        (folder / "problems" / name).write_text(text)
    for problem, _ in cases.values():
        if isinstance(problem, dict):
            (folder / "problems" / f"{problem['id']}.yaml").write_text(json.dumps(problem))
    return load_bank(folder / "problems")


def distinct(problem, answer, number):
    """The same answer in other bytes, so that the batch cannot reuse a Result."""
    if problem.needs_model and problem.kind == "text":
        return f"{answer} That was run {number} of the experiment."
    return answer + "\n" + f"{number:b}".replace("0", " ").replace("1", "\t") + "\n"


def batch(folder, problem, answer, size):
    for number in range(size):
        student = folder / "class" / f"student-{number:05}"
        student.mkdir(parents=True)
        (student / f"{problem.id}{problem.suffix}").write_text(distinct(problem, answer, number))
    seconds, done = timed(
        lambda: run([GRADE, "batch", "class", "--out", "out", "--only", problem.id], folder)
    )
    assert done.returncode == 0 and f"{size:,} graded" in done.stdout, done.stdout + done.stderr
    for name in ("class", "out"):
        shutil.rmtree(folder / name)
    return seconds / size


def post(address, problem, file):
    head = f'--edge\r\nContent-Disposition: form-data; name="file"; filename="{file.name}"\r\n\r\n'
    body = head.encode() + file.read_bytes() + b"\r\n--edge--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=edge"}
    request = urllib.request.Request(f"{address}problem/{problem.id}/answer", body, headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return json.load(reply)["status"]


def time_case(folder, address, problem, answer, options):
    file = folder / f"answer{problem.suffix}"
    file.write_text(answer)
    doors = (
        lambda: json.loads(run([GRADE, problem.id, file, "--json"], folder).stdout)["status"],
        lambda: grade(problem, file).status,
        lambda: post(address, problem, file),
    )
    statuses = {door() for door in doors}
    times = [statistics.median(timed(door)[0] for _ in range(options.runs)) for door in doors]
    size = max(4, min(options.class_size, int(options.seconds / times[1])))
    if problem.needs_model:  # the model remembers what it has read, so its warm times forecast nothing
        size = 4
    return [*times, batch(folder, problem, answer, size)], size, statuses


def time_commands(folder, size):
    """The commands that grade no single answer, for a class of `size`."""
    term = folder / f"term-{size}"
    term.mkdir()
    names = [f"student-{number:05}" for number in range(size)]
    drill = next(problem.id for problem in BANK if problem.parameters)
    (term / "roster.csv").write_text("\n".join(["login", *names]))
    (term / "week.yaml").write_text(f"problems: [ch11-A1, {drill}]\nroster: roster.csv\nlate: 25%\n")
    for number, name in enumerate(names):
        (term / "class" / name).mkdir(parents=True)
        (term / "class" / name / "answers.yaml").write_text(f"ch11-A1: {number}\n")
    for command in (
        "sheets week.yaml --out sheets",
        "batch class --out out --assignment week.yaml",
        f"review out --set {names[0]} ch11-A1 1",
        "gradebook out --out term.csv",
    ):
        seconds, done = timed(partial(run, [GRADE, *command.split()], term))
        assert done.returncode == 0, done.stdout + done.stderr
        print(f"{f'grade {command.split()[0]}, {size:,} students':32}{seconds * 1000:9.1f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--class-size", type=int, default=5000)
    parser.add_argument(
        "--seconds", type=float, default=20, help="fewer answers in a batch that would take longer"
    )
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", default="", help="rows whose names match this, and no peers")
    parser.add_argument("--pairs")
    parser.add_argument("--math-verify")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        everything, files = cases()
        os.environ["GRADE_HOME"] = str(folder / "home")
        bank = write_bank(folder, everything, files)
        command = [GRADE, "serve", "--no-browser", "--port", "0"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = next(m[0] for line in server.stdout if (m := re.search(r"http://\S+/", line)))
                print(f"{'ms':32}{'command':>9}{'library':>9}{'page':>9}{'batch':>9}  of")
                for label in sorted(filter(re.compile(options.only).search, everything)):
                    problem, answer = everything[label]
                    problem = bank[problem if isinstance(problem, str) else problem["id"]]
                    times, size, statuses = time_case(folder, address, problem, answer, options)
                    cells = "".join(f"{seconds * 1000:9.1f}" for seconds in times)
                    print(f"{label:32}{cells}  {size:<5} {' '.join(statuses)}", flush=True)
            finally:
                server.terminate()
        if re.search(options.only, "commands"):
            for size in (200, 2000):
                time_commands(folder, size)
    here = Path(__file__).parent
    if not options.only:
        subprocess.run([sys.executable, here / "peers.py"], check=True)
    if options.pairs:
        subprocess.run(
            [sys.executable, here / "expressions.py", options.pairs, "--peer", options.math_verify]
        )


if __name__ == "__main__":
    main()
