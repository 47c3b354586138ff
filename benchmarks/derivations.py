"""Accuracy and speed of the derivation checker.

    python benchmarks/derivations.py [stack-arguments.jsonl]

The data file has one argument a line: `lines`, `valid`, `first_bad` and `assume`. For a file of proofs, see proofs.py.
"""

import json
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from proofs import blamed, tally

from grader import grade, load_bank
from grader.bank import BUILTIN
from grader.kinds.derivation import Derivation

ROOT = Path(__file__).parents[1]


def seconds(action: Callable[[], object], runs: int = 7) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return median(times)


def minimal(start: str, goal: str, domain: str = "real") -> Derivation:
    return Derivation(id="p", kind="derivation", title="", prompt="", start=start, goal=goal, domain=domain)


def arguments(path: Path) -> None:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for skipped, label in enumerate(("start repeated", "start left out")):
        counts: Counter[str] = Counter()
        for row in rows:
            lines = row["lines"]
            result = grade(
                minimal(lines[0], lines[-1], row["assume"] or "complex"), "\n".join(lines[skipped:])
            )
            counts["right"] += result.status in (("correct",) if row["valid"] else ("partial", "incorrect"))
            counts["invalid accepted"] += not row["valid"] and result.status == "correct"
            counts["invalid"] += not row["valid"]
            counts["right line blamed"] += (
                not row["valid"] and blamed(result) == row["first_bad"] + 1 - skipped
            )
        print(f"{len(rows)} arguments, {label}: {dict(counts)}")


def labelled_proofs() -> None:
    own = {problem.id for problem in load_bank(BUILTIN)}
    for file in sorted(ROOT.glob("tests/proof/samples/*.txt")):
        name = file.name.split(".")[0]
        found = re.findall(
            r"(?ms)^=== (\w+)(?: at (\d+))?:[^\n]*\n(.*?)(?=^=== |\Z)", file.read_text(encoding="utf-8")
        )
        labelled = [
            {"right": verdict == "right", "bad_line": int(line or 0), "text": text}
            for verdict, line, text in found
        ]
        bank = load_bank(BUILTIN if name in own else ROOT / "tests/proof/problems")
        print(f"{file.stem}: {tally(bank[name], labelled, show=False)[1]}")


def cold_start() -> None:
    def run(*args: str) -> float:
        return seconds(lambda: subprocess.run([sys.executable, *args], check=True, capture_output=True))

    ours, theirs = (
        run("-m", "grader", "ch11-C3", str(ROOT / "solutions/ch11-C3.txt")),
        run("-c", "import sympy"),
    )
    print(f"cold ch11-C3: {ours:.2f} s; import sympy: {theirs:.2f} s; ratio {ours / theirs:.2f}")


def sixty_lines() -> None:
    chain = [f"(x - 2)(x - 3) + {k}x = {k}x" for k in range(1, 60)] + ["x = 2 or x = 3"]
    proof = (ROOT / "solutions/ch11-C3.txt").read_text(encoding="utf-8").splitlines()
    ten = "\n".join([*proof[:4], *(f"{k} Sigma w = {k} lambda w" for k in range(2, 6)), *proof[4:]])
    print(f"warm 10-line proof: {seconds(partial(grade, load_bank(BUILTIN)['ch11-C3'], ten)) * 1000:.0f} ms")
    proof[4:4] = [f"{k} w^T Sigma w = {k} w^T (lambda w)" for k in range(2, 56)]
    for name, problem, lines in (
        ("chain", minimal("x^2 - 5x + 6 = 0", chain[-1]), chain),
        ("proof", load_bank(BUILTIN)["ch11-C3"], proof),
    ):
        text = "\n".join(lines)
        status = grade(problem, text).status
        print(f"{len(lines)}-line {name}: {status} in {seconds(partial(grade, problem, text), 3):.2f} s")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        arguments(Path(argument))
    labelled_proofs()
    cold_start()
    sixty_lines()
