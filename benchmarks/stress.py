"""A mixed class in which one submission in twenty loops, crashes or floods.

It is an assignment with a roster, and has plain tests, a unittest suite and a data file.

    python benchmarks/stress.py [--submissions 10000] [--jobs 2]

Linux only. It fails unless each submission gets the verdict due to it, open descriptors stay level, and no
process or temporary file is left. Every load below has a bound of its own, in case a limit should not hold.
"""

import argparse
import os
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from peers import GRADE
from scale import megabytes, results, watched

HEAD = "title: T\nprompt: P\n"
BANK = {
    "code.yaml": f"id: code\nkind: code\n{HEAD}function: f\ntests: checks.py\nlimits: {{seconds: 0.2, memory_mb: 64}}",
    "checks.py": "def test_doubles(solution):\n    assert solution.f(21) == 42\n",
    "suite.yaml": f"id: suite\nkind: code\n{HEAD}module: tally\ntests: suite_tests.py\nfiles: [counts.txt]",
    "suite_tests.py": (
        "import unittest\nfrom tally import total\n"
        "class Total(unittest.TestCase):\n    def test_total(self):\n        self.assertEqual(total(), 6)\n"
    ),
    "counts.txt": "1 2 3",
    "number.yaml": f"id: number\nkind: numeric\n{HEAD}answer: 0.8",
    "letter.yaml": f"id: letter\nkind: choice\n{HEAD}options: [{{text: up, correct: true}}, {{text: down}}]",
}
# file, its text with the student's number to fill in, and whether it is right
HONEST = [
    ("code.py", "def f(x):\n    return x + x  # {0}\n", True),
    ("code.py", "def f(x):\n    return x + 2  # {0}\n", False),
    ("suite.py", "def total():  # {0}\n    return sum(map(int, open('counts.txt').read().split()))\n", True),
    ("suite.py", "def total():  # {0}\n    return len(open('counts.txt').read())\n", False),
    ("number.txt", "4*{0}/(5*{0})", True),
    ("number.txt", "{0}", False),
    ("answers.yaml", "letter: a", True),
    ("code.py", "def f(x:  # {0}\n", False),
    ("answers.yaml", "letter: b", False),
]
UNRULY = [
    "end = time.time() + 20\n    while time.time() < end: pass",
    "time.sleep(20)",
    "os._exit(0)",
    "os.abort()",
    "ctypes.string_at(0)",
    "f(x)",
    "[bytearray(b'x' * 10**7) for _ in range(50)]",
    "for _ in range(10**5): print('x' * 1000)",
    "for _ in range(10**3): os.write(1, b'x' * 10**5)",
    "for n in range(200): open(f'{n}.bin', 'wb').write(b'x' * 10**6)",
    "for n in range(20000): open(f'{n}.txt', 'w').close()",
    "for _ in range(200): threading.Thread(target=time.sleep, args=(5,), daemon=True).start()",
    "return 'x' * 10**7",
]


def write_class(folder, size):
    """Gives the students whose answer is right."""
    right = set()
    for n in range(1, size + 1):
        name, text, correct = HONEST[n % len(HONEST)]
        text = text.format(n)
        if n % 20 == 0:
            body = UNRULY[n // 20 % len(UNRULY)]
            name, text, correct = (
                "code.py",
                f"import ctypes, os, threading, time\ndef f(x):  # {n}\n    {body}\n",
                False,
            )
        (student := folder / f"student-{n:05}").mkdir(parents=True)
        (student / name).write_text(text)
        right |= {student.name} if correct else set()
    return right


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--submissions", type=int, default=10000)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    seen = set()

    def sample(pids):
        seen.update(pids)
        descriptors = 0
        for pid in pids:
            with suppress(OSError):
                descriptors = max(descriptors, len(os.listdir(f"/proc/{pid}/fd")))
        return descriptors, megabytes(pids)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for each in ("bank", "tmp"):
            (folder / each).mkdir()
        for file, text in BANK.items():
            (folder / "bank" / file).write_text(text)
        right = write_class(folder / "class", options.submissions)
        command = [GRADE, "batch", "class", "--out", "out", "--problems", "bank", "--jobs", str(options.jobs)]
        command += ["--assignment", "week.yaml"]
        (folder / "week.yaml").write_text("problems: ['*']\nroster: roster.csv\n")
        (folder / "roster.csv").write_text("\n".join(["login", *os.listdir(folder / "class")]))
        seconds, samples = watched(command, sample, cwd=folder, env=os.environ | {"TMPDIR": f"{folder}/tmp"})
        marks = [result for result in results(folder / "out") if result["status"] != "missing"]
        files = [*(folder / "tmp").iterdir(), *(folder / "out").glob(".*")]
    processes = [pid for pid in seen if os.path.exists(f"/proc/{pid}")]
    descriptors, memory = map(max, zip((0, 0), *samples, strict=True))
    verdicts = Counter(result["status"] for result in marks)
    print(f"{len(marks):,} submissions in {seconds:.1f} s and {memory:.0f} MB: {dict(verdicts)}")
    print(
        f"most descriptors in a process: {descriptors}; left: {len(processes)} processes, {len(files)} files"
    )
    assert len(marks) == options.submissions and not verdicts["error"]
    # What passes one of the sandbox's own limits goes to a person. Honest work never does.
    reviewed = {int(result["student"][-5:]) for result in marks if result["status"] == "review"}
    print("sent to review:", sorted({UNRULY[n // 20 % len(UNRULY)] for n in reviewed}))
    assert all(n % 20 == 0 for n in reviewed)
    assert {result["student"] for result in marks if result["score"]} == right
    assert descriptors < 50 + 2 * options.jobs and not processes and not files


if __name__ == "__main__":
    main()
