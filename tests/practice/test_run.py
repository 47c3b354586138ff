"""`grade practice` and `--watch`, played in a real terminal."""

import io
import json
import os
import queue
import sys
import time

import pytest

from grader import Answer, grade, load_bank
from grader.practice import answering, watch
from grader.practice.answering import RecordingGrader
from grader.practice.course import Course
from grader.practice.loop import practise
from grader.practice.progress import Progress
from grader.practice.watch import Watcher

pytestmark = pytest.mark.usefixtures("small_bank")
RIGHT, WRONG = "def double(x):\n    return 2 * x\n", "def double(x):\n    return x\n"


def standings():
    return Progress(load_bank()).standings()


def test_a_run_through_every_kind(terminal, tmp_path):
    run = terminal("practice")
    assert "⎡ 4000    1 ⎤" in run.expect("321 ⎦")
    run.type("4 +* 2")
    run.expect("That cost no attempt")
    run.type("7")
    assert "SECRET" not in run.expect("1 attempt so far")
    run.type("hint")
    assert "Add its entries" not in run.expect("Look at the diagonal.")
    run.type("4321")
    run.expect("SECRET-why. The trace is λ₁ + λ₂.")

    run.expect("a2: A shape")
    run.type("skip")

    run.expect("Write it out.")
    run.type("[[1, 0],")
    run.type(" [0, 1]]", at="... ")
    run.expect("sign of its determinant")
    run.type("7")
    run.expect("names none of the options")
    run.type("a")
    run.expect("partial")
    assert "Write it out." not in run.expect("sign of its determinant")
    run.type("b")

    run.expect("Wrote b1.py")
    run.expect("> ")
    (tmp_path / "b1.py").write_text(WRONG)
    run.expect("incorrect")
    run.expect("> ")
    (tmp_path / "b1.py").write_text(RIGHT)

    assert "SECRET" not in run.expect("b2: Centring")
    run.type("So that the spread is measured about the mean.")
    run.type("", at="... ")
    run.expect("Covariance measures SECRET spread about the mean.")
    assert "SECRET-why" not in run.expect("Press Enter to move on")
    run.expect("`edit` reopens")
    run.type("")

    run.expect("b3: A square")
    run.type("x^2 - 2x + 1")
    run.expect("b4: Solving")
    run.type("2x + 3 = 11")
    for line in ("2x = 8", "x = 4", ""):
        run.type(line, at="... ")
    run.expect("5 of 7 solved, 1 to reword or mark yourself")
    run.expect("goes on from a2")
    assert run.exit_code() == 0
    assert (standings()["a1"].attempts, standings()["a1"].hints) == (2, 1)


def test_it_resumes_at_the_next_unsolved_problem_and_ctrl_c_is_quiet(cli, terminal):
    cli("a1", "4321")
    run = terminal("practice")
    assert "a1:" not in run.expect("a2: A shape")
    run.expect("> ")
    time.sleep(0.1)
    run.interrupt()
    assert "Traceback" not in run.expect("goes on from a2")
    assert run.exit_code() == 0


def test_ctrl_c_stops_a_grading_but_not_the_run(monkeypatch, capsys):
    def interrupted_once(*_):
        monkeypatch.setattr(answering, "grade", grade)
        raise KeyboardInterrupt

    monkeypatch.setattr(answering, "grade", interrupted_once)
    monkeypatch.setattr(sys, "stdin", io.StringIO("7\n4321\n"))
    course = Course(load_bank())
    practise(course, course.problems, False, None)
    assert "Grading was stopped" in capsys.readouterr().out
    assert (standings()["a1"].solved, standings()["a1"].attempts) == (True, 1)


def test_an_answer_can_be_written_in_an_editor(terminal, tmp_path):
    editor = tmp_path / "editor.py"
    editor.write_text("import os, sys\nopen(sys.argv[1], 'w').write('4321')\nos.utime(sys.argv[1], (9, 9))\n")
    run = terminal("practice", VISUAL=f"{sys.executable} {editor}")
    run.type("edit")
    run.expect("SECRET-why")


def test_pasted_code_is_one_answer(terminal):
    run = terminal("practice", "b1")
    run.type(f"import math\n\n{RIGHT}".rstrip())
    assert "invalid" not in run.expect("b2: Centring")


def test_an_empty_line_inside_a_paste_does_not_end_the_answer(terminal):
    run = terminal("practice", "b4")
    run.type("2x + 3 = 11\n2x = 8\n\nx = 4")
    run.type("", at="x = 4\r\n... ")
    run.expect("1 of 7 solved")


def test_a_part_may_be_left_out(cli):
    assert "Not answered: entries" in cli("practice", "a3", stdin="\nb\n").stdout


def test_a_run_in_a_pipe_keeps_to_its_set_and_spares_an_existing_file(cli, tmp_path):
    (tmp_path / "b1.py").write_text(RIGHT)
    done = cli("practice", "second", stdin="absent.py\n\n")
    assert "There is no file absent.py" in done.stdout
    assert "1 of 4 solved" in done.stdout and "a1" not in done.stdout
    assert (done.returncode, (tmp_path / "b1.py").read_text()) == (0, RIGHT)


def test_a_faulty_problem_does_not_end_a_run(cli, make_problem, tmp_path):
    make_problem("numeric", "answer: 2", id="q")
    (tmp_path / "problems" / "p.yaml").write_text("id: p\nkind: numeric\ntitle: T\nprompt: P\nanswer: 1 +* 2")
    done = cli("practice", "--problems", "problems", stdin="2\n")
    assert "p.yaml:5" in done.stdout + done.stderr and "correct" in done.stdout


def test_watch_regrades_however_the_file_is_saved(terminal, tmp_path):
    file, other = tmp_path / "mine.py", tmp_path / "mine.py.swp"
    file.write_text(WRONG)
    run = terminal("b1", "mine.py", "--watch")
    assert "incorrect" in run.expect("Ctrl-C stops")
    other.write_text(RIGHT)
    os.replace(other, file)
    assert "1/1" in run.expect("Ctrl-C stops")
    file.rename(other)  # as Vim does: the old file is moved away, and a new one written
    file.write_text("def double(x:\n")
    run.expect("invalid")
    run.expect("Ctrl-C stops")
    file.write_text(RIGHT)
    run.expect("1/1")
    run.expect("Ctrl-C stops")
    run.interrupt()
    assert run.exit_code() == 0


def test_a_slow_grading_says_so(monkeypatch):
    said, bank = queue.SimpleQueue(), load_bank()
    monkeypatch.setattr(watch, "SLOW_SECONDS", 0)
    monkeypatch.setattr(watch.click, "echo", said.put)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(answering, "grade", lambda *_: said.get(timeout=60))
    assert "Still grading" in watch.AnnouncingGrader(Progress(bank), trust=False).trial(
        bank["a1"], Answer(b"7")
    )


def test_watch_prints_one_result_a_line_as_json(terminal, tmp_path):
    (tmp_path / "a1.txt").write_text("7")
    run = terminal("a1", "--watch", "--json")
    assert json.loads(run.expect("\n"))["status"] == "incorrect"
    run.interrupt()
    assert run.exit_code() == 1


def test_watch_needs_a_file(cli):
    done = cli("a1", "4321", "--watch")
    assert done.returncode == 2 and "no file 4321 to watch" in done.stderr


def test_a_half_written_file_is_neither_shown_nor_counted(tmp_path):
    file, bank = tmp_path / "a1.txt", load_bank()

    class SlowEditor(RecordingGrader):
        def trial(self, problem, answer):
            if answer.data == b"43":
                file.write_text("4321")
            return super().trial(problem, answer)

    watcher = Watcher(file, bank["a1"], SlowEditor(Progress(bank), trust=False))
    for so_far in ("", "43"):
        file.write_text(so_far)
        assert watcher.poll() is None
    assert watcher.poll().status == "correct"
    assert watcher.poll() is None
    assert standings()["a1"].attempts == 1


def test_colour_is_for_terminals_that_want_it(cli, terminal):
    assert "\x1b[32m" in terminal("a1", "4321").expect("λ₂.")
    assert "\x1b" not in terminal("a1", "4321", NO_COLOR="1").expect("λ₂.")
    assert "\x1b" not in cli("a1", "4321").stdout
