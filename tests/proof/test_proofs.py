"""Whole proofs. A model wrote and labelled those in samples/: `first` and `second` without sight of the code."""

import re
from pathlib import Path
from random import Random

import pytest

from grader import grade, load_bank
from grader.kinds.base import Answer

HERE = Path(__file__).parent
SAMPLES = [
    pytest.param(file.name.split(".")[0], verdict, int(line or 0), text, id=f"{file.stem}: {note}")
    for file in sorted(HERE.glob("samples/*.txt"))
    for verdict, line, note, text in re.findall(
        r"(?ms)^=== (\w+)(?: at (\d+))?: ([^\n]*)\n(.*?)(?=^=== |\Z)", file.read_text(encoding="utf-8")
    )
]
STATUSES = {
    "right": {"correct"},
    "flawed": {"partial", "incorrect"},
    "worthless": {"incorrect"},
    "review": {"review"},
}
RIGHT = "L = wᵀΣw − λ(wᵀw − 1)\n∇L = 2Σw − 2λw = 0\nΣw = λw\nwᵀΣw = λ\nTake the largest eigenvalue.\n"


@pytest.fixture(scope="module")
def problems(bank):
    own = {"orthogonal": load_bank(HERE / "problems")["orthogonal"]}
    return own | {name: bank[name] for name in ("ch11-C3", "cov-C2", "cov-C4")}


def blamed(result):
    return next((check.line for check in result.checks if check.line and check.status == "incorrect"), None)


@pytest.mark.parametrize(("problem", "verdict", "line", "text"), SAMPLES)
def test_sample(problems, problem, verdict, line, text):
    result = grade(problems[problem], text)
    assert result.status in STATUSES[verdict], result
    assert (result.score == result.max_score) == (verdict == "right")
    assert not line or blamed(result) == line


def test_a_false_line_gets_a_counterexample_and_the_steps_before_it_keep_their_credit(cli, tmp_path):
    (tmp_path / "proof.md").write_text(RIGHT.replace("wᵀΣw = λ\n", "wᵀΣw = 2λ\n"), encoding="utf-8")
    done = cli("ch11-C3", "proof.md", "--json")
    assert (done.returncode, done.json["score"]) == (1, 3)
    (false,) = (check for check in done.json["checks"] if check["name"] == "Line 4: false")
    assert false["line"] == 4
    assert "λ = 75, the left side is 75 and the right side is 150" in false["message"]


def test_a_fresh_process_gives_the_same_result(cli):
    text = RIGHT.replace("2Σw", "Σw") + "g = h + k\n"
    first, second = (cli("ch11-C3", "-", "--json", stdin=text, env={"PYTHONHASHSEED": seed}) for seed in "12")
    assert first.json["checks"] and first.json == second.json


def test_the_work_runs_out_at_the_same_line_whether_or_not_it_was_done_before(problems, monkeypatch):
    monkeypatch.setattr("grader.proof.truth.MAX_STEPS", 150_000)
    text = "".join(f"{k} wᵀΣΣΣΣw = {k} ‖ΣΣw‖²\n" for k in range(2, 40))
    first, second = (grade(problems["ch11-C3"], text) for _ in range(2))
    assert "Checking stopped here" in str(first.checks)
    assert first == second


def test_a_file_saved_on_windows_is_the_same_proof(problems):
    saved = Answer(b"\xef\xbb\xbf" + RIGHT.replace("\n", " \r\n").replace(" = ", "\u00a0= ").encode())
    assert grade(problems["ch11-C3"], saved).status == "correct"


def test_a_line_that_is_not_understood_keeps_what_is_certain_and_suggests_the_rest(problems):
    result = grade(problems["ch11-C3"], RIGHT.replace("Σw = λw\n", "Σw = λw\nw ⊗ w = ?!\n"))
    assert (result.status, result.score, result.suggested_score) == ("review", 3, 5)
    assert [check.line for check in result.checks if check.status == "review" and check.line] == [4]


def test_words_that_were_not_checked_are_named(problems):
    result = grade(problems["ch11-C3"], "This one was fun.\n" + RIGHT)
    assert result.notes == ["Nothing on line 1 could be checked as a step."]


@pytest.mark.parametrize(
    "line",
    [
        "λ = 9^9^9^9",
        "λ = " + "(" * 1400 + "1" + ")" * 1400,
        "λ = __import__('os').getcwd()",
        "λ = " * 700 + "λ" + "\nλ = λ" * 400,
    ],
    ids=["tower", "brackets", "python", "endless"],
)
def test_bad_input_earns_no_full_marks_and_is_not_decided_by_a_clock(problems, line):
    result = grade(problems["ch11-C3"], RIGHT + line)
    assert (result.status, result.timed_out) == ("review", False)


@pytest.mark.parametrize("text", ["(" * 10_000, "x = 1\n" * 501, "ab " * 900 * 12])
def test_past_the_limits_it_is_refused(problems, text):
    result = grade(problems["ch11-C3"], text)
    assert result.status == "invalid"
    assert "the limit is" in result.feedback


def test_no_damaged_proof_makes_the_grader_fail(problems):
    random = Random(5)
    pieces = [*"=<()[]{}_^'∑Σ∇…,;|\n$&±/", " or ", " is ", " max ", "\\\\", " if ", "_i", "0", "", "", "", ""]
    for sample in random.sample(SAMPLES, 25):
        name, _, _, text = sample.values
        text = "\n".join(text.split("\n")[:3])
        for _ in range(4):
            at = random.randrange(len(text) + 1)
            text = text[:at] + random.choice(pieces) + text[at + random.choice((0, 1, 5)) :]
        assert grade(problems[name], text).status != "error", text
        assert len(problems[name].preview(text)) == text.count("\n") + 1


def test_the_preview_is_printed_from_what_was_read(problems):
    lines = problems["ch11-C3"].preview("Hence\nso Sigma w = lambda w\n= <script>")
    assert [re.sub(r"\s|\\,", "", line) for line in lines] == ["", r"\Sigmaw=\lambdaw", ""]
