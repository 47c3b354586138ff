"""A title, a name or a sign-off round a single answer changes no mark, and hides no second answer."""

import pytest

from grader import grade, load_bank

SPECS = {
    "number": ("kind: numeric\nanswer: 0.8", "4/5", "0.7"),
    "formula": ("kind: expression\nanswer: 3x^2", "3 x^2", "3x"),
    "choice": ("kind: choice\noptions: [{text: up}, {text: down, correct: true}]", "B", "A"),
    "proof": (
        "kind: derivation\ngoal: a^2 + b^2 >= 2 a b",
        "(a - b)^2 >= 0\nSo a^2 - 2ab + b^2 >= 0\nHence a^2 + b^2 >= 2ab",
        "a^2 + b^2 = (a + b)^2\nHence a^2 + b^2 >= 2ab",
    ),
}
LETTERS = [
    "Name: Ana Álvarez\nStudent ID: 20270011\n\n{}\n",
    "Homework 3\r\n----------\r\n{}\r\n\r\nThanks,\r\nAna",
    "Student ID: 20270011\n{}",
    "Week 3\nQuestion 2\n{}",
    "Date: 22/01/2027\n{}\nID: 20270011",
    "{}\n\nSent from my phone",
]


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank")
    for id, (spec, _, _) in SPECS.items():
        (folder / f"{id}.yaml").write_text(f"id: {id}\ntitle: T\nprompt: P\n{spec}\n")
    return load_bank(folder)


@pytest.mark.parametrize("letter", LETTERS)
@pytest.mark.parametrize("id", SPECS)
def test_the_mark_is_that_of_the_bare_answer(bank, id, letter):
    _, right, wrong = SPECS[id]
    assert grade(bank[id], letter.format(right)).status == "correct"
    assert grade(bank[id], letter.format(wrong)).status == "incorrect"


def test_a_bare_name_is_passed_over_and_lines_keep_their_numbers(bank):
    assert grade(bank["formula"], "Ana Álvarez\n3x^2").status == "correct"
    assert grade(bank["number"], "0.8\n\nAna Álvarez\n").status == "correct"
    result = grade(bank["proof"], f"Ana Álvarez\n\n{SPECS['proof'][2]}")
    assert result.checks[0].line == 3


@pytest.mark.parametrize(
    ("id", "answer"),
    [
        ("number", "Number: 5\n0.8"),
        ("number", "Name: Ana\n0.8\nor 0.7"),
        ("number", "0.8\nNumber: 5"),
        ("number", "Maybe Not\n0.8"),
        ("number", "Name: Ana"),
        ("number", "0.8\n\nUndefined"),
        ("choice", "Down\n\nUp"),
        ("choice", "Class: A\nB"),
        ("proof", f"Assignment: a = 2a\n{SPECS['proof'][1]}"),
    ],
)
def test_a_line_that_may_be_an_answer_is_not_passed_over(bank, id, answer):
    assert grade(bank[id], answer).status != "correct"
