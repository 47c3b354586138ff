import random
from fractions import Fraction

import pytest

from grader import grade, load_bank
from grader.bank.parameter_formulas import value
from grader.bank.placeholders import fill_formula, fill_prose

SPEC = """\
id: sum
kind: numeric
title: A sum
parameters:
  a: 2..90
  b: 0.5 to 9 step 0.25
  fruit: [apples, pie]
  total: a + b
require: a > 2b
prompt: Add <<a>> <<fruit>> to <<b>>.
answer: <<total>>
"""
VALUES = {"a": Fraction(-3), "b": Fraction(2, 3), "n": Fraction(12), "rate_1": Fraction(1, 8), "who": "Ada"}


@pytest.fixture
def bank(tmp_path):
    (tmp_path / "problems").mkdir()
    (tmp_path / "problems" / "any-name.yaml").write_text(SPEC)
    return load_bank(tmp_path / "problems")


def test_the_draw_never_changes(bank):
    """Students' answers depend on these, so a new release or Python must give the same."""
    drawn = [bank.get("sum", *who).prompt for who in [("", 0), ("student-01", 0), ("student-01", 7)]]
    assert drawn == ["Add 78 pie to 5.", "Add 42 pie to 3.", "Add 10 apples to 4.75."]


def test_a_name_matches_as_people_type_it(bank):
    assert bank.get("SUM", " Zoe\u0308-01 ").parameters == bank.get("sum", "zoë-01").parameters


def test_every_draw_keeps_to_its_ranges_and_conditions(bank):
    draws = [bank.get("sum", seed=seed).parameters for seed in range(100)]
    assert len({draw["total"] for draw in draws}) > 70
    assert {draw["fruit"] for draw in draws} == {"apples", "pie"}
    for a, b, total in ([Fraction(draw[name]) for name in ("a", "b", "total")] for draw in draws):
        assert 2 * b < a <= 90 and 4 * b in range(2, 37) and total == a + b
    assert all(bank.get("sum", f"student-{n}", -n).parameters in draws for n in range(20))


def test_grade_and_batch_agree_on_each_students_variant(bank, cli, tmp_path):
    totals = {name: bank.get("sum", name, 3).parameters["total"] for name in ("student-01", "student-02")}
    for name in totals:
        (tmp_path / "in" / name).mkdir(parents=True)
        (tmp_path / "in" / name / "sum.txt").write_text(totals["student-01"])
    assert (
        bank.get("sum", "student-01", 3).prompt
        in cli("show", "sum", "--student=student-01", "--seed=3").stdout
    )
    assert [cli("sum", totals["student-01"], "--student", n, "--seed", 3).returncode for n in totals] == [
        0,
        1,
    ]
    cli("batch", "in", "--out", "out", "--seed", 3, "--jobs", 1)
    rows = (tmp_path / "out" / "results.jsonl").read_text().splitlines()
    assert ['"status":"correct"' in row.replace(" ", "") for row in rows] == [True, False]


def test_listed_variants_replace_keys_in_turn(make_problem, tmp_path):
    make_problem("numeric", "answer: 1\nvariants:\n- {prompt: One}\n- {prompt: Two, answer: 2}")
    problems = [load_bank(tmp_path).get("p", seed=seed) for seed in range(3)]
    assert [(p.prompt, p.answer) for p in problems] == [("One", "1"), ("Two", "2"), ("One", "1")]
    assert problems[1].parameters == {"variant": "2"}


def test_a_comma_in_a_placeholder_survives_a_yaml_list(make_problem):
    problem = make_problem("numeric", "parameters: {a: 3, b: 7}\nanswer: [<<max(a, b)>>, <<min(a, b)>>]")
    assert grade(problem, "7, 3").status == "correct"


def test_a_fixed_problem_keeps_its_angle_brackets(make_problem):
    problem = make_problem("numeric", "answer: 1\nexplanation: 1 << 2 >> 2")
    assert (problem.explanation, problem.parameters) == ("1 << 2 >> 2", {})


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("$x + <<a>>$ and $x - <<a>>$", "$x - 3$ and $x + 3$"),
        ("$<<a>>^2$, $-<<a>>$, $2<<n>>$, $x<<a>>$", "$(-3)^2$, $-(-3)$, $2(12)$, $x(-3)$"),
        ("$x^<<n>>$ and $\\frac{<<a>>}{<<n>>}$", "$x^{12}$ and $\\frac{-3}{12}$"),
        ("$<<b>>$ or <<b>> or 1/<<b>>", "$\\frac{2}{3}$ or 2/3 or 1/(2/3)"),
        ("\\$<<rate_1>> or \\$<<b>> for <<who>>", "\\$0.125 or \\$2/3 for Ada"),
        ("<<rate_1:.2f>> <<-rate_1:.0f>> << sqrt(n) >> <<sqrt(n):.1f>>", "0.13 0 3.4641 3.5"),
        ("$<<[[a, 1], [0, n]]>>$", "$\\begin{pmatrix} -3 & 1 \\\\ 0 & 12 \\end{pmatrix}$"),
    ],
)
def test_prose_reads_as_a_person_would_write_it(text, filled):
    assert fill_prose(text, VALUES) == filled


def test_filling_a_formula_never_changes_its_value():
    rng = random.Random(0)
    for _ in range(300):
        terms = [
            rng.choice(["<<a>>", "<<b>>", "<<rate_1>>", "2<<n>>", "-<<a>>", "<<a>>^2"]) for _ in range(3)
        ]
        text = terms[0] + "".join(rng.choice([" + ", " - ", "*", "/"]) + term for term in terms[1:])
        meant = value(text.replace("<<", "(").replace(">>", ")"), VALUES)
        assert value(fill_formula(text, VALUES), {}) == meant, text
