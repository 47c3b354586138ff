"""Accuracy and warm time on answers whose verdict is known, beside Math-Verify.

    python benchmarks/expressions.py ROWS.jsonl [--peer PYTHON] [--misses]

A row is a pair of expressions, with `expected`, `answer` and `equivalent`; or it has `spec` (the keys of
a problem of any kind), `answer`, `right`, and a `test` to be counted under. PYTHON is an interpreter with
`math-verify` installed, in an environment of its own, which is given only pairs. Every row is timed once,
after a warm-up on other pairs.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

WARM_UP = [("y^2 < 5", "abs(y) < sqrt(5)"), ("sin(2*y)", "2*sin(y)*cos(y)")]
Checker = Callable[[dict], bool | None]


def as_row(expected: str, answer: str, equivalent: bool = True, **_: object) -> dict:
    return {"spec": {"kind": "expression", "answer": expected}, "answer": answer, "right": equivalent}


def ours(folder: Path) -> Checker:
    """The whole path: load a minimal spec, then grade. None is `review` or a spec that is refused."""
    from grader import GraderError, Status, grade, load_bank

    def check(row: dict) -> bool | None:
        spec = {"id": "p", "title": "A row", "prompt": "Answer.", **row["spec"]}
        (folder / "p.yaml").write_text(json.dumps(spec, ensure_ascii=False), encoding="utf-8")
        try:
            status = grade(load_bank(folder)["p"], row["answer"]).status
        except GraderError:
            return None
        return status is Status.CORRECT if status.final else None

    return check


def math_verify() -> Checker:
    from math_verify import parse, verify

    return lambda row: verify(parse(f"${row['spec']['answer']}$"), parse(f"${row['answer']}$"))


def in_latex(rows: list[dict]) -> list[dict]:
    """Math-Verify is built for LaTeX, so it is given that."""
    from grader.maths.parse.reader import read
    from grader.maths.render.latex import latex

    def printed(text: str) -> str:
        return latex(read(text)).replace(r"\,", "")

    return [as_row(printed(row["spec"]["answer"]), printed(row["answer"]), row["right"]) for row in rows]


def measure(name: str, check: Checker, rows: list[dict], *, list_misses: bool = False) -> None:
    for pair in WARM_UP:
        check(as_row(*pair))
    for row in rows:
        start = time.perf_counter()
        row["found"] = check(row)
        row["seconds"] = time.perf_counter() - start
        if list_misses and row["found"] != row["right"]:
            print("missed:", json.dumps(row, ensure_ascii=False))
    report(name, rows)
    for test in sorted({row["test"] for row in rows if "test" in row}):
        report(f"  {test}", [row for row in rows if row.get("test") == test])


def report(name: str, rows: list[dict]) -> None:
    right = sum(row["found"] == row["right"] for row in rows)
    false_accepts = sum(row["found"] is True and not row["right"] for row in rows)
    undecided = sum(row["found"] is None for row in rows)
    times = [row["seconds"] * 1000 for row in rows]
    print(
        f"{name:20} {right}/{len(rows)} right ({right / len(rows):.1%}), {false_accepts} false accepts, "
        f"{undecided} undecided, median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rows", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each row that is not right")
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--as-peer", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.as_peer:
        return measure("Math-Verify", math_verify(), json.load(sys.stdin))
    rows = [json.loads(line) for line in args.rows.read_text(encoding="utf-8").splitlines()]
    rows = [row if "spec" in row else as_row(**row) for row in rows]
    if args.peer and any("test" in row for row in rows):
        parser.error("the peer can be given only pairs of expressions")
    with tempfile.TemporaryDirectory() as folder:
        measure("eigengrade", ours(Path(folder)), rows, list_misses=args.misses)
    if args.peer:
        command = [args.peer, __file__, args.rows, "--as-peer"]
        subprocess.run(
            command, input=json.dumps(in_latex(rows)), text=True, check=True, stderr=subprocess.DEVNULL
        )
    return None


if __name__ == "__main__":
    main()
