"""Times `--watch` on ch11-C2 beside one gradescope-utils run on the same file.

    pip install gradescope-utils
    python benchmarks/watch.py [--saves 40]

"Noticed" runs from the poll that finds a save to the finished report. "Saved" runs the real command, from
the write to the last line of its output, so it adds the wait for the next poll. Files are right and wrong by turns.
"""

import argparse
import io
import os
import random
import statistics
import subprocess
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

from peers import BANK, GRADE, PROBLEM, peers, timed, write_class

from grader.practice.answering import RecordingGrader
from grader.practice.drawing import show_result
from grader.practice.progress import Progress
from grader.practice.watch import POLL_SECONDS, Watcher


def save(source, file):
    file.with_suffix(".new").write_bytes(source.read_bytes())
    file.with_suffix(".new").replace(file)


def measure(folder, sources):
    peer, here, there = peers(folder)["gradescope-utils"], folder / "here.py", folder / "there.py"
    watcher = Watcher(here, PROBLEM, RecordingGrader(Progress(BANK), trust=False))
    command = [GRADE, PROBLEM.id, there, "--watch"]
    save(sources[0], there)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as watching:

        def shown():
            return next(line for line in watching.stdout if line.startswith("Graded at"))

        try:
            shown()
            for source in sources:
                save(source, here)
                with redirect_stdout(io.StringIO()):
                    noticed, _ = timed(lambda: show_result(PROBLEM, watcher.poll()))
                time.sleep(0.1 + random.uniform(0, POLL_SECONDS))
                saved, _ = timed(lambda source=source: (save(source, there), shown()))
                time.sleep(0.1)
                theirs, done = timed(lambda source=source: peer(source))
                assert done.returncode == 0, done.stderr
                yield {"noticed": noticed, "saved": saved, "gradescope-utils": theirs}
        finally:
            watching.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--saves", type=int, default=40)
    saves = parser.parse_args().saves
    with tempfile.TemporaryDirectory() as name:
        os.environ["GRADE_HOME"] = os.path.join(name, "home")
        # The first save starts the sandbox, which the real command does before it waits for one.
        _, *rounds = measure(Path(name), write_class(Path(name, "class"), saves + 1))
    theirs = statistics.median(round["gradescope-utils"] for round in rounds)
    for label in rounds[0]:
        times = [round[label] for round in rounds]
        median, slowest = statistics.median(times), max(times)
        print(
            f"{label:18}{median * 1000:6.1f} ms, slowest {slowest * 1000:4.0f}; {median / theirs:.2f} of their run"
        )


if __name__ == "__main__":
    main()
