"""The fixed interface of `grade ID ANSWER`."""

import subprocess
import sys
import time
import zlib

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


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only there is an explanation laid out ahead")


@pytest.fixture
def explained(cli, make_problem, tmp_path):
    """Answers a problem that has this explanation. Also says whether the command itself loaded Markdown."""

    def run(explanation, answer="5", **env):
        make_problem("numeric", f"answer: 5\nexplanation: {explanation}")
        env = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONPROFILEIMPORTTIME": "1"} | env
        done = cli("p", answer, env=env)
        return done.stdout, "markdown_it" in done.stderr

    return run


@linux_only
def test_a_wrong_answer_prepares_the_explanation_and_does_not_show_it(explained, tmp_path):
    assert "Because" not in explained("Because $x^2$.", answer="4")[0]
    [kept] = (tmp_path / "cache").glob("*/*/*")
    deadline = time.monotonic() + 60
    while not kept.stat().st_size and time.monotonic() < deadline:
        time.sleep(0.05)
    written = kept.stat().st_mtime_ns
    assert "Because" not in explained("Because $x^2$.", answer="4")[0]
    printed, loaded_markdown = explained("Because $x^2$.")
    assert "Because x²." in printed and not loaded_markdown and kept.stat().st_mtime_ns == written


@linux_only
def test_a_cache_that_is_damaged_or_cannot_be_written_changes_nothing(explained, tmp_path):
    printed, loaded_markdown = explained("Because $x^2$.")
    assert printed.count("Because x².") == 1 and not loaded_markdown
    [kept] = (tmp_path / "cache").glob("*/*/*")
    whole = kept.read_bytes()
    for damaged in (b"", whole[:-9], whole[:-9] + bytes(9), zlib.compress(b"another's")):
        kept.write_bytes(damaged)
        assert explained("Because $x^2$.")[0] == printed
    assert explained("Because $x^2$.", XDG_CACHE_HOME=str(kept)) == (printed, True)


@linux_only
def test_a_kept_explanation_follows_its_text_and_the_terminal(explained):
    text = "Because **all** of $x^2$" + " is so" * 9
    assert "all of x²" + " is so" * 9 in explained(text, COLUMNS="100")[0]
    assert " is so" * 9 not in explained(text, COLUMNS="40")[0]
    assert "x^2" in explained(text, COLUMNS="100", PYTHONIOENCODING="ascii")[0]
    assert "\x1b[1mall" in explained(text, COLUMNS="100", FORCE_COLOR="1", TERM="xterm", NO_COLOR="")[0]
    assert "y²" in explained(text.replace("x", "y"), COLUMNS="100")[0]


def test_a_number_loads_nothing_heavy(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "grader", "ch11-A4", "sqrt(16)/5"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "click" in loaded and not loaded & {"numpy", "sympy", "pytest"}


def test_a_fault_in_the_grader_is_an_error_and_not_a_zero(bank, monkeypatch):
    monkeypatch.setattr(type(bank["ch11-A5"]), "grade", lambda *_: 1 / 0)
    result = grade(bank["ch11-A5"], "c")
    assert result.status == "error" and "not your answer" in result.feedback


def test_an_answer_is_read_from_a_shell_whose_locale_is_not_utf8(cli):
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert cli("ch11-A1", "λ = √25", "--json", env=legacy).json["status"] == "correct"


def test_a_title_that_does_not_fit_beside_the_verdict_goes_below_it(cli):
    narrow, wide = (cli("ch11-A1", "4", env={"COLUMNS": width}).stdout.split("\n") for width in ("60", "120"))
    title = "  ch11-A1: The eigenvalue of a given eigenvector"
    assert narrow[:2] == ["✗ incorrect  0/1", title] and wide[0] == f"✗ incorrect  0/1{title}"


def test_help_cuts_no_summary_short(cli):
    assert "..." not in cli("--help").stdout.partition("Commands:")[2]
