import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grader import Answer, Status, load_bank
from grader.practice.progress import Progress
from grader.practice.standing import Standing

SAMPLE = (Path(__file__).parent / "progress-v1.jsonl").read_bytes()


@pytest.fixture
def progress(small_bank):
    progress = Progress(load_bank())
    progress.file.parent.mkdir(parents=True)
    return progress


def attempt(progress, *statuses):
    problem = load_bank()["a1"]
    for status in statuses:
        progress.record(problem, Answer(b"7"), problem.verdict(Status(status), ""))
    return progress.standings().get("a1")


@pytest.mark.parametrize("saved", [SAMPLE, b"\xef\xbb\xbf" + SAMPLE.strip().replace(b"\n", b"\r\n")])
def test_the_first_format_opens_whole(progress, saved):
    progress.file.write_bytes(saved)
    assert progress.standings() == {
        "a1": Standing(Status.CORRECT, 1.0, attempts=2, hints=1, passed={7}),
        "b2": Standing(Status.REVIEW, attempts=1),
        "a3": Standing(Status.PARTIAL, 0.5, attempts=1),
    }


def test_the_second_format_opens_whole_after_the_first(progress):
    progress.file.write_bytes(SAMPLE + (Path(__file__).parent / "progress-v2.jsonl").read_bytes())
    standings = progress.standings()
    assert standings["a1"] == Standing(
        Status.CORRECT, 1.0, attempts=2, hints=1, passed={7}, draws={"ann/0": 3}
    )
    assert standings["b2"] == Standing(Status.REVIEW, attempts=2, self_checked=True)
    kept = progress.feedback(load_bank()["b2"])
    assert (kept.result.feedback, kept.answer, kept.own_mark) == ("Not marked yet.", 12, Status.CORRECT)


def test_an_answer_left_under_review_in_the_first_format_is_asked_again(progress, cli):
    progress.file.write_bytes(SAMPLE)
    assert "1 to reword or mark yourself" in cli().stdout
    assert "b2: Centring" in cli("practice", "second").stdout


def test_a_newer_format_is_named_and_kept_and_grading_goes_on(progress, cli):
    newer = b'{"version":3,"problem":{"id":"a2"}}'
    progress.file.write_bytes(newer)
    assert cli("a1", "4321").returncode == 0
    assert "newer eigengrade" in cli("list").stderr
    assert progress.file.read_bytes().startswith(newer + b"\n")


def test_damage_spoils_only_its_own_line(progress):
    progress.file.write_bytes(
        b'\xff\x00\n[1]\n{"version":1,"problem":"a1","share":1e99}\n' + SAMPLE + b'{"vers'
    )
    assert attempt(progress, "correct").passed == {0, 7}
    assert progress.standings()["a1"].share == 1


def test_what_counts_as_an_attempt(progress):
    assert attempt(progress, "invalid", "error") == Standing()
    assert attempt(progress, "incorrect", "review").look == "review"
    assert attempt(progress, "incorrect").look == "incorrect"
    standing = attempt(progress, "correct", "incorrect")
    assert (standing.solved, standing.attempts) == (True, 4)


def test_each_bank_has_its_own(progress, small_bank, tmp_path, monkeypatch):
    attempt(progress, "correct")
    assert not Progress(load_bank(shutil.copytree(small_bank, tmp_path / "bank"))).standings()
    monkeypatch.chdir(small_bank)
    assert Progress(load_bank(".")).standings()["a1"].solved


def test_terminals_writing_at_once_lose_nothing(progress):
    script = """
import sys
from grader import Answer, Status, load_bank
from grader.practice.progress import Progress
progress, problem = Progress(load_bank()), load_bank()["a1"]
print(flush=True), sys.stdin.read()
for _ in range(300):
    progress.record(problem, Answer(b"7"), problem.verdict(Status.INCORRECT, ""))
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(3)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait(120) for writer in writers] == [0, 0, 0]
    assert progress.standings()["a1"].attempts == 900


def test_a_home_that_cannot_be_written_stops_nothing(small_bank, cli, tmp_path):
    (tmp_path / "file").touch()  # unlike a folder's mode, this stops root too
    env = {"GRADE_HOME": str(tmp_path / "file" / "home")}
    done = cli("a1", "4321", "--json", env=env)
    assert (done.returncode, done.json["status"], done.stderr) == (0, "correct", "")
    done = cli("practice", stdin="4321\n", env=env)
    assert "1 of 7 solved" in done.stdout and "Progress is not saved" in done.stderr


def test_a_batch_leaves_progress_alone(progress, cli, tmp_path):
    (tmp_path / "class" / "student-01").mkdir(parents=True)
    (tmp_path / "class" / "student-01" / "a1.txt").write_text("4321")
    assert cli("batch", "class", "--out", "out", "--only", "a1", "--jobs", 1).returncode == 0
    assert not progress.file.exists()
