"""Accuracy and warm time on answers to whole specs.

    python benchmarks/spec_rows.py ROWS.jsonl [--kind numeric] [--misses]

Each row has `spec` (a problem's keys), `answer` and `right`. Only `correct` counts as accepting an answer, and
`review`, `error` or a refused spec counts as a miss either way.
"""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path

from grader import GraderError, Status, grade, load_bank


def verdict(row: dict, folder: Path) -> tuple[bool | None, str, float]:
    spec = {"id": "p", "title": "A row", "prompt": "Answer.", **row["spec"]}
    (folder / "p.yaml").write_text(json.dumps(spec, ensure_ascii=False), encoding="utf-8")
    try:
        problem = load_bank(folder)["p"]
    except GraderError as error:
        return None, str(error), 0.0
    start = time.perf_counter()
    result = grade(problem, row["answer"])
    seconds = time.perf_counter() - start
    return (result.status is Status.CORRECT if result.status.final else None), result.feedback, seconds


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rows", type=Path)
    parser.add_argument("--kind")
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    rows = [json.loads(line) for line in args.rows.read_text(encoding="utf-8").splitlines()]
    rows = [row for row in rows if args.kind in (None, row["spec"]["kind"])]
    right, false_accepts, times = 0, 0, []
    with tempfile.TemporaryDirectory() as folder:
        for row in rows:
            accepted, feedback, seconds = verdict(row, Path(folder))
            times.append(seconds)
            if accepted == row["right"]:
                right += 1
                continue
            if accepted:
                false_accepts += 1
            if args.misses:
                print(row["spec"], row["answer"], feedback, sep=" | ")
    median = statistics.median(times) * 1000
    print(f"{right}/{len(rows)} right, {false_accepts} false accepts, median {median:.1f} ms")


if __name__ == "__main__":
    main()
