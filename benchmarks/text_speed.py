"""Times cold text answers against loading the model alone, a long one against a short, and reports peak memory.

python benchmarks/text_speed.py
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from text_data import long_answers

RUNS = 3
SOLUTIONS = Path(__file__).parent.parent / "solutions"
LOAD = ("-c", "from grader.prose.model import load; load()")


def measure(*arguments: str) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU and peak megabytes of one new process."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{arguments} failed"
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def typical(*arguments: str) -> list[float]:
    return [median(column) for column in zip(*(measure(*arguments) for _ in range(RUNS)), strict=True)]


if __name__ == "__main__":
    measure(*LOAD)  # the first use downloads and converts
    loading, cpu, memory = typical(*LOAD)
    print(f"load     {loading:.2f} s, {cpu:.2f} s of CPU, {memory:.0f} MB")
    for name in ("ch11-B2", "ch11-B5", "ch11-D1", "ch11-D2"):
        clock, cpu, memory = typical("-m", "grader", name, str(SOLUTIONS / f"{name}.txt"), "--json")
        print(f"{name}  {clock:.2f} s, {cpu:.2f} s of CPU, {memory:.0f} MB, {clock / loading:.1f} × the load")
    short, _, _ = typical("-m", "grader", "ch11-B2", str(SOLUTIONS / "ch11-B2.txt"), "--json")
    clock, cpu, memory = typical("-m", "grader", "ch11-B2", long_answers()[0].answer, "--json")
    print(
        f"long     {clock:.2f} s, {cpu:.2f} s of CPU, {memory:.0f} MB, {clock / short:.1f} × a short answer"
    )
