"""Bare `grade`, list, show, start, hint and completion, through the real command."""

import os
import shutil
import subprocess
import sys

import pytest

from grader.practice.course import start_file

pytestmark = pytest.mark.usefixtures("small_bank")


def test_bare_grade_says_what_is_next_and_stays_where_you_were_working(cli):
    assert "Next is a1: A trace" in cli().stdout
    cli("b3", "(x-1)^2")
    told = cli().stdout
    assert "1 of 4 solved" in told and "grade show b4" in told


def test_suggested_commands_keep_the_bank(cli, small_bank):
    assert "grade practice --problems" in cli("--problems", small_bank).stdout


def test_list_shows_progress(cli):
    cli("a1", "4321")
    cli("a3", "entries: [[1, 0], [0, 1]]\nsign: a")
    rows = [line.split() for line in cli("list", "FIRST").stdout.splitlines()[1:]]
    assert [row[:4] for row in rows] == [
        ["✓", "a1", "numeric", "1/1"],
        ["a2", "choice", "1", "A"],
        ["◐", "a3", "parts", "1/2"],
    ]


def test_a_broken_spec_hides_no_other(cli, small_bank, tmp_path):
    bank = shutil.copytree(small_bank / "first", tmp_path / "bank")
    (bank / "a0.yaml").write_text("id: a0\nkind: numerci\n")
    done = cli("list", "--json", "--problems", bank)
    assert done.returncode == 2 and "a0.yaml:2" in done.stderr
    assert done.json[0] == {"id": "a1", "kind": "numeric", "title": "A trace", "points": 1}
    assert len(done.json) == 3
    assert "A shape" in cli("list", "--problems", bank).stdout


def test_the_explanation_comes_only_after_a_pass(cli):
    assert "SECRET" not in cli("a1", "7").stdout + cli("show", "a1").stdout
    assert "SECRET" not in cli("a1", "4321", "--json").stdout
    assert "SECRET-why" in cli("show", "A1").stdout


def test_passing_one_variant_does_not_explain_another(cli, make_problem, tmp_path):
    make_problem("numeric", "parameters: {n: 1..1000}\nanswer: 1\nexplanation: SECRET <<n>>\n")
    bank = ("--problems", tmp_path / "problems")
    assert "SECRET" in cli("p", "1", *bank).stdout
    assert "SECRET" in cli("show", "p", *bank).stdout
    other = cli("show", "p", "--seed", 1, *bank).stdout
    assert "SECRET" not in other and "seed 1" in other


def test_an_authors_maths_in_feedback_is_drawn_but_not_in_json(cli, make_problem, tmp_path):
    make_problem("numeric", "answer: 1\nmistakes: [{answer: 2, feedback: 'That is $\\sigma^2$, for $5.'}]")
    bank = ("--problems", tmp_path / "problems")
    assert "That is σ², for $5." in cli("p", "2", *bank).stdout
    assert r"$\sigma^2$" in cli("p", "2", "--json", *bank).json["feedback"]


def test_show_gives_a_lesson_or_suggests_an_id(cli):
    lesson = cli("show", "first").stdout
    assert "⎡ 2  0 ⎤" in lesson and "The pca lab goes here" in lesson
    assert "Doubling" in cli("show", "second").stdout
    done = cli("show", "a11")
    assert done.returncode == 2 and "Did you mean a1?" in done.stderr


def test_start_never_overwrites(cli, tmp_path):
    file = tmp_path / "b1.py"
    assert "Wrote b1.py" in cli("start", "B1").stdout
    assert file.read_text().startswith("def double(x):")
    file.write_text("mine")
    assert "already exists" in cli("start", "b1").stdout
    assert file.read_text() == "mine"
    done = cli("start", "b1", "absent/b1.py")
    assert done.returncode == 2 and "Cannot write" in done.stderr


def test_start_without_a_starter(cli, make_problem, tmp_path):
    assert "grade a1 ANSWER" in cli("start", "a1").stdout and not (tmp_path / "a1.txt").exists()
    assert "Wrote b4.txt, blank for your answer" in cli("start", "b4").stdout
    (tmp_path / "problems").mkdir()
    (tmp_path / "problems" / "t.py").write_text("def test_f(solution):\n    assert solution.f()\n")
    file, _ = start_file(make_problem("code", "function: f\ntests: t.py"), tmp_path)
    assert file.read_text().startswith("# p: A title\n# ") and "defines f" in file.read_text()


def test_an_answer_that_nobody_has_marked_shows_no_zero_and_no_rubric(cli):
    printed = cli("b2", "The spread is measured about the mean.").stdout
    assert "review  not marked" in printed and "SECRET" not in printed


def test_hints_come_one_at_a_time(cli):
    first, second, third = (cli("hint", "a1").stdout for _ in range(3))
    assert "Hint 1 of 2" in first and "Add its entries" not in first
    assert "Add its entries" in second and "no more" not in second
    assert "no more hints" in third
    assert "no hints" in cli("hint", "a2").stdout


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("grade st", ["start"]),
        ("grade A", ["a1", "a2", "a3"]),
        ("grade hint b", ["b1", "b2", "b3", "b4"]),
        ("grade show f", ["first"]),
        ("grade b1 --wa", ["--watch"]),
        ("grade b1 mi", ["file,mi"]),
    ],
)
def test_completion(cli, words, offered):
    env = {"_GRADE_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    assert [line.removeprefix("plain,") for line in cli(env=env).stdout.split()] == offered


def test_version_and_help(cli):
    assert "version 0." in cli("--version").stdout
    assert "_GRADE_COMPLETE=zsh_source" in cli("--help").stdout
    assert "ID ANSWER... [OPTIONS]\n" in cli("a1", "--help").stdout
    assert "never overwrites" in cli("start", "-h").stdout
    assert cli("b3", "-h", "--json").json["problem"] == "b3"


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_that_is_not_utf8(cli, encoding):
    env = {"PYTHONIOENCODING": encoding}
    shown = (
        cli("a1", "4321", env=env).stdout + cli("show", "a1", env=env).stdout + cli("list", env=env).stdout
    )
    assert "lambda_1 + lambda_2" in shown and "[ 4000    1 ]" in shown
    assert shown.isascii() and "\\u" not in shown


@pytest.mark.parametrize("args", [("a1", "4321"), ("list",)])
def test_json_loads_nothing_that_draws(args):
    command = [sys.executable, "-X", "importtime", "-m", "grader", *args, "--json"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"rich", "markdown_it", "latex2mathml", "jinja2", "numpy", "sympy", "flask"}


@pytest.mark.parametrize("args", [("a1", "4321"), ("show", "first"), ("list",)])
def test_a_closed_pipe_ends_the_command_quietly(args):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "grader", *args], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
