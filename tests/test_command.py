"""The fixed interface of `grade ID ANSWER`."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from grader import grade
from grader.cli import main
from grader.reports.terminal.console import plain, show


def test_a_result_and_its_exit_code(cli):
    right, wrong = cli("CH11-a1", "5", "--json"), cli("--json", "ch11-A1", "-5")
    assert (right.returncode, wrong.returncode) == (0, 1)
    assert right.json.keys() >= {"problem", "status", "score", "max_score", "feedback", "checks"}
    assert (right.json["problem"], wrong.json["status"]) == ("ch11-A1", "incorrect")


def test_an_answer_from_words_a_file_or_standard_input(cli, tmp_path):
    (tmp_path / "my answer.txt").write_bytes(b"\xef\xbb\xbf5, 2\r\n")
    (tmp_path / "5").write_text("a stray file")
    assert cli("ch11-C1", "5,", "2").returncode == 0
    assert cli("ch11-C1", "my answer.txt").returncode == 0
    assert cli("ch11-C1", "-", stdin="5 2").returncode == 0
    assert cli("ch11-A1", "5").returncode == 0


@pytest.mark.parametrize(
    "args, told",
    [
        (["ch11-C2", "mysolutoin.py"], "no file mysolutoin.py"),
        (["ch11-A1", "answer.txt"], "no file answer.txt"),
        (["ch11-C22", "5"], "Did you mean ch11-C2?"),
        (["A1", "5"], "Did you mean ch11-A1 or cov-A1 or linalg-A1?"),
        (["lsit"], "Did you mean `grade list`?"),
        (["help"], "Did you mean `grade --help`?"),
        (["hint", "ch11"], "That is a set: `grade list ch11`"),
        (["ch11-A1", "5", "--jsno"], "--jsno"),
        (["--problems", "nowhere", "ch11-A1", "5"], "nowhere is not a folder"),
    ],
)
def test_a_usage_fault_exits_2_and_grades_nothing(cli, args, told):
    done = cli(*args)
    assert (done.returncode, done.stdout) == (2, "") and told in done.stderr


def test_a_star_that_the_shell_expanded_is_not_graded(cli, tmp_path):
    (tmp_path / "notes").touch()
    (tmp_path / "week1").mkdir()
    done = cli("ch11-A1", "5", "notes", "week1", "1")
    assert (done.returncode, done.stdout) == (2, "") and "single quotes" in done.stderr
    assert cli("ch11-A1", "5", "*", "1").returncode == 0


def test_advice_does_not_look_like_a_lost_mark(cli, tmp_path):
    (tmp_path / "a.py").write_text("def pca_project(X, k):\n    return X[:, :k]")
    printed = cli("ch11-C2", "a.py").stdout
    assert "• Advice" in printed and "✗ Advice" not in printed and "✗ Works" in printed
    assert "✗ Line 1" in cli("ch11-C3", "w^T w = -1").stdout


def test_ctrl_c_does_not_exit_as_a_wrong_answer_would(monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("grader.practice.answering.grade", interrupted)
    assert CliRunner().invoke(main.cli, ["ch11-A1", "5"]).exit_code == 130


def test_student_text_cannot_drive_the_terminal_or_a_ci_log(cli, tmp_path):
    (tmp_path / "a.py").write_text("def pca_project(X, k):\n    print('\\x1b[2J\\n::error::x ##[error]y')")
    printed = cli("ch11-C2", "a.py").stdout
    assert "\\x1b[2J" in printed and "\x1b" not in printed and "##[" not in printed
    assert not any(line.lstrip().startswith("::") for line in printed.splitlines())


def test_student_text_is_not_markup(cli, tmp_path):
    said = "X[i] [bold]a[/bold] [/x] :smile: $a*b*c$ **b**"
    (tmp_path / "a.py").write_text(f"def pca_project(X, k):\n    print({said!r})")
    assert said in cli("ch11-C2", "a.py").stdout


def test_wrapping_never_starts_a_line_with_a_ci_command(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "40")
    show(plain("x" * 38 + " ::error::y"))
    assert capsys.readouterr().out.split("\n")[1] == ": :error::y"


def test_a_result_is_drawn_even_if_the_second_process_is_lost():
    script = """
import os, sys
from grader import grade, load_bank
from grader.reports.terminal import painter
painter._lay_out = lambda explanation, pipe: os._exit(1)
with painter.ForkedPainter("Because.") as forked:
    forked.draw(grade(load_bank()["ch11-A1"], "5"), "A title", "Because.")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.count("correct  1/1") == done.stdout.count("Because.") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only there does a child draw")
def test_the_forked_painter_draws_maths_with_no_help_from_its_parent():
    script = """
import sys
from grader import grade, load_bank
from grader.reports.terminal import painter
with painter.ForkedPainter("$x^2$") as forked:
    forked.draw(grade(load_bank()["ch11-A1"], "5"), "A title", "$x^2$")
assert "markdown_it" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.count("correct  1/1") == 1 and "x²" in done.stdout


def test_a_number_loads_nothing_heavy(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "grader", "ch11-A4", "sqrt(16)/5"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "click" in loaded and not loaded & {"numpy", "sympy", "pytest"}


def test_a_fault_in_the_grader_is_an_error_and_not_a_zero(bank, monkeypatch):
    monkeypatch.setattr(type(bank["ch11-A5"]), "grade", lambda *_: 1 / 0)
    result = grade(bank["ch11-A5"], "c")
    assert result.status == "error" and "not your answer" in result.feedback
