"""Accuracy and warm time on pairs of expressions, beside Math-Verify.

    python benchmarks/expressions.py PAIRS.jsonl [--peer PYTHON]

Each row has `expected`, `answer` and `equivalent`. PYTHON is an interpreter with `math-verify`
installed, in an environment of its own. Every pair is timed once, after a warm-up on other pairs.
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
Checker = Callable[[str, str], bool | None]


def ours(folder: Path) -> Checker:
    """The whole path: load a minimal spec, then grade. None is `review` or a spec that is refused."""
    from grader import GraderError, Status, grade, load_bank

    def check(expected: str, answer: str) -> bool | None:
        spec = {"id": "p", "kind": "expression", "title": "A pair", "prompt": "Answer.", "answer": expected}
        (folder / "p.yaml").write_text(json.dumps(spec, ensure_ascii=False), encoding="utf-8")
        try:
            status = grade(load_bank(folder)["p"], answer).status
        except GraderError:
            return None
        return status is Status.CORRECT if status.final else None

    return check


def math_verify() -> Checker:
    from math_verify import parse, verify

    return lambda expected, answer: verify(parse(f"${expected}$"), parse(f"${answer}$"))


def in_latex(rows: list[dict]) -> list[dict]:
    """Math-Verify is built for LaTeX, so it is given that."""
    from grader.maths.parse.reader import read
    from grader.maths.render.latex import latex

    sides = ("expected", "answer")
    return [row | {side: latex(read(row[side])).replace(r"\,", "") for side in sides} for row in rows]


def measure(name: str, check: Checker, rows: list[dict]) -> None:
    for pair in WARM_UP:
        check(*pair)
    verdicts, seconds = [], []
    for row in rows:
        start = time.perf_counter()
        verdicts.append((check(row["expected"], row["answer"]), row["equivalent"]))
        seconds.append(time.perf_counter() - start)
    right = sum(found == wanted for found, wanted in verdicts)
    print(
        f"{name:12} {right}/{len(rows)} right ({right / len(rows):.1%}), "
        f"{verdicts.count((True, False))} false accepts, {sum(found is None for found, _ in verdicts)} undecided, "
        f"median {statistics.median(seconds) * 1000:.1f} ms, slowest {max(seconds) * 1000:.0f} ms",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--as-peer", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.as_peer:
        return measure("Math-Verify", math_verify(), json.load(sys.stdin))
    rows = [json.loads(line) for line in args.pairs.read_text(encoding="utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        measure("eigengrade", ours(Path(folder)), rows)
    if args.peer:
        command = [args.peer, __file__, args.pairs, "--as-peer"]
        subprocess.run(
            command, input=json.dumps(in_latex(rows)), text=True, check=True, stderr=subprocess.DEVNULL
        )
    return None


if __name__ == "__main__":
    main()
