import pytest

from grader import load_bank
from grader.authoring.validation import validate

NUMERIC = "kind: numeric\nanswer: 5\n"
CODE = "kind: code\nfunction: double\ntests: p_tests.py\n"
TESTS = "def test_doubles(solution):\n    assert solution.double(3) == 6\n"
REFERENCE = "def double(x):\n    return 2 * x\n"
DRAWN = "kind: numeric\nprompt: With <<a>>?\nparameters: {a: 1..9, b: 1..9}\n"


@pytest.fixture
def findings(write, tmp_path, monkeypatch):
    def run(files):
        write(files)
        monkeypatch.chdir(tmp_path)
        bank = load_bank("problems")
        return validate(bank, bank["p"], mutate=False).findings

    return run


def test_minimal_specs_in_a_bare_folder_pass_and_say_what_was_not_checked(write, cli):
    write(
        {
            "bank/n.yaml": NUMERIC,
            "bank/c.yaml": "kind: choice\noptions: [{text: x, correct: true}, {text: y}]",
            "bank/e.yaml": "kind: expression\nanswer: (x-1)^2",
            "bank/p.yaml": CODE,
            "bank/p_tests.py": TESTS,
        }
    )
    done = cli("validate", "bank")
    assert done.returncode == 0
    assert "p.yaml:1: warning: there is no reference" in done.stdout
    assert "4 problems checked in bank: no faults, 1 warning." in done.stdout
    assert cli("validate", "--problems", "bank", "--strict", "--only", "P").returncode == 1


@pytest.mark.parametrize(
    ("target", "faults"), [(".", 3), ("problems", 3), ("problems/a", 2), ("problems/a/p.yaml", 1)]
)
def test_every_fault_under_the_target_comes_in_one_pass(write, cli, target, faults):
    write(
        {
            "problems/a/p.yaml": NUMERIC,
            "solutions/p.txt": "6",
            "problems/a/q.yaml": NUMERIC + "pionts: 2",
            "problems/b/list.yaml": NUMERIC,
        }
    )
    done = cli("validate", target)
    assert done.returncode == 1
    assert "p.txt:1: this reference gets `incorrect`" in done.stdout
    assert f": {faults} fault" in done.stdout


def test_a_folder_without_specs_is_no_pass(cli):
    assert [cli("validate", target).returncode for target in (".", "nowhere")] == [1, 1]


@pytest.mark.parametrize(
    ("files", "start", "words"),
    [
        (
            {"solutions/p/incorrect/near.txt": "5.0"},
            "solutions/p/incorrect/near.txt:1",
            "filed as `incorrect`",
        ),
        (
            {"problems/p.yaml": "kind: derivation\nstart: 2x = 4\ngoal: x = 2"},
            "problems/p.yaml:3: warn",
            "goal alone",
        ),
        ({"solutions/p/wrong/six.txt": "6"}, "solutions/p/wrong:1", "never graded"),
        ({"problems/p.yaml": NUMERIC + "starter: 5"}, "problems/p.yaml:3", "starter gets `correct`"),
        ({"problems/p.yaml": NUMERIC + "figure: a.svg"}, "problems/p.yaml:3", "no file a.svg"),
        (
            {"problems/p.yaml": NUMERIC + "tolerance: {abs: 5}"},
            "problems/p.yaml:3: warning",
            "full marks to 0",
        ),
        ({"problems/p.yaml": NUMERIC + "prompt: Give the # of rows"}, "problems/p.yaml:3: warning", "drops"),
        ({"problems/p.yaml": NUMERIC + "prompt: Find $x"}, "problems/p.yaml:3: warning", "odd number"),
        ({"problems/p.yaml": NUMERIC + "prompt: Add <<a>>"}, "problems/p.yaml:3: warning", "`parameters`"),
        (
            {"problems/p.yaml": "kind: expression\nanswer: 2x\nmistakes: [{answer: x + x, feedback: No}]"},
            "problems/p.yaml:3",
            "mistake gets `correct`",
        ),
        ({"problems/p.yaml": DRAWN + "answer: <<1/(a - 9)>>"}, "problems/p.yaml:4", "With --seed"),
        ({"problems/p.yaml": DRAWN + "answer: <<a + b>>"}, "problems/p.yaml:2", "ask the same question"),
        (
            {"problems/p.yaml": DRAWN + "answer: <<a>>", "solutions/p/incorrect/square.txt": "<<a^2>>"},
            "solutions/p/incorrect/square.txt:1",
            "a = 1",
        ),
        (
            {
                "problems/p.yaml": CODE,
                "problems/p_tests.py": "def test_it(solution):\n    solution.double(1)",
            },
            "problems/p.yaml:1",
            "empty answer gets `correct`",
        ),
    ],
)
def test_a_problem_that_does_not_grade_as_meant(findings, files, start, words):
    found = findings({"problems/p.yaml": NUMERIC} | files)
    assert any(finding.text.startswith(start) and words in finding.text for finding in found), found


def test_a_broken_test_is_told_once_with_its_line(findings):
    tests = TESTS.replace("== 6", "== sixx")
    files = {"problems/p.yaml": CODE, "problems/p_tests.py": tests, "solutions/p.py": REFERENCE}
    (finding,) = findings(files)
    assert finding.fault and "p_tests.py:2" in finding.text + finding.detail


def test_only_picks_broken_specs_too_and_slips_with_parameters_get_advice(write, cli):
    varying = "kind: numeric\nparameters: {d: 2..9}\n"
    write(
        {
            "problems/bare.yaml": varying + "answer: d/2",
            "problems/braces.yaml": varying + "prompt: <<d>> or {{d}}?\nanswer: <<d>>",
            "problems/other.yaml": "kind: none",
        }
    )
    done = cli("validate", "--only", "BARE,braces")
    assert done.returncode == 1 and "other" not in done.stdout
    assert "write `<<d/2>>`" in done.stdout and "Write `<<d>>`" in done.stdout


@pytest.mark.parametrize(("answer", "is_sound"), [("2*m", False), ("<<m>> m", True), ("9.81 m/s^2", True)])
def test_a_parameter_is_not_taken_for_a_unit(write, cli, answer, is_sound):
    write({"problems/p.yaml": f"kind: numeric\nparameters: {{m: 2..9}}\nprompt: <<m>>\nanswer: {answer}"})
    assert (cli("validate").returncode == 0) == is_sound


@pytest.mark.parametrize(
    ("keys", "faults"),
    [
        ("answer: 2+i\nform: number", []),
        ("answer: det([[1, 2], [3, 4]])", []),
        ("answer: sqrt(2)\nform: decimal", [False]),
        ("answer: sqrt(2)\nform: number\ntolerance: {abs: 0}", [False, True]),
    ],
)
def test_the_key_is_tried_against_its_own_form(findings, keys, faults):
    found = findings({"problems/p.yaml": f"kind: numeric\n{keys}\n"})
    assert [finding.fault for finding in found] == faults
