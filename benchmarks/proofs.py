"""How often the proof checker agrees with labelled proofs.

    python benchmarks/proofs.py FILE.jsonl [--show]

Each line of the file is an exercise: a `spec`, or the `id` of a built-in problem, and its `proofs`.
A proof has `text`, `right`, and `bad_line` if one line is false. With `--show`, each proof that is
not decided as labelled is printed with the lines that did not follow.
"""

import json
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import Any

import yaml

from grader import grade, load_bank
from grader.bank import BUILTIN
from grader.kinds.base import Problem
from grader.result import Result


def blamed(result: Result) -> int | None:
    return next((check.line for check in result.checks if check.line and check.status == "incorrect"), None)


def problem_of(exercise: dict[str, Any]) -> Problem:
    if "spec" not in exercise:
        return load_bank(BUILTIN)[exercise["id"]]
    with tempfile.TemporaryDirectory() as folder:
        name = exercise["spec"]["id"]
        Path(folder, f"{name}.yaml").write_text(
            yaml.safe_dump(exercise["spec"], sort_keys=False), encoding="utf-8"
        )
        return load_bank(folder)[name]


def outcomes(proof: dict[str, Any], result: Result) -> list[str]:
    """What it counts towards. A miss is in capitals, or ends with "review"."""
    if result.status == "error":
        return ["ERROR"]
    if proof["right"]:
        return ["right: " + {"correct": "full marks", "review": "review"}.get(result.status, "MARKED DOWN")]
    found = ["flawed: " + {"correct": "FULL MARKS", "review": "held"}.get(result.status, "marked down")]
    if proof.get("bad_line") and proof.get("flaw", "formula") == "formula":
        found.append("false line: " + ("blamed" if blamed(result) == proof["bad_line"] else "NOT BLAMED"))
    elif proof.get("bad_line"):
        is_pointed_at = any(
            check.line == proof["bad_line"] and check.status != "correct" for check in result.checks
        )
        found.append("false sentence: " + ("pointed at" if is_pointed_at else "NOT POINTED AT"))
    return found


def tally(problem: Problem, proofs: Iterable[dict[str, Any]], *, show: bool) -> tuple[Counter[str], str]:
    """The outcomes, and a line that reports them with the processor time."""
    counts, times = Counter[str](), []
    for proof in proofs:
        start = time.process_time()
        result = grade(problem, proof["text"])
        times.append(time.process_time() - start)
        found = outcomes(proof, result)
        counts.update(found)
        if show and any(one[-1].isupper() or one.endswith("review") for one in found):
            print(f"--- {problem.id}: {', '.join(found)}\n{proof['text'].rstrip()}\n  > {result.feedback}")
            for check in result.checks:
                if check.line and check.status != "correct":
                    print(f"  > {check.name}. {check.message}")
    return (
        counts,
        f"median {median(times) * 1000:.0f} ms, most {max(times):.1f} s, {dict(sorted(counts.items()))}",
    )


def score(exercises: Iterable[dict[str, Any]], *, show: bool) -> None:
    total: Counter[str] = Counter()
    for exercise in exercises:
        problem = problem_of(exercise)
        counts, summary = tally(problem, exercise["proofs"], show=show)
        total += counts
        print(f"{problem.id}: {summary}")
    print(f"In all: {dict(sorted(total.items()))}")


if __name__ == "__main__":
    rows = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    score(map(json.loads, filter(str.strip, rows)), show="--show" in sys.argv)
