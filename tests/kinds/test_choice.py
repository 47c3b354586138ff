import pytest

from grader import grade

ONE = """
options:
  - {text: It stays on its own line., feedback: No.}
  - {text: 'It is $x^2$, or less', correct: true}
  - {text: A cab}
  - {text: "10"}
"""
SEVERAL = (
    "points: 2\noptions: [{text: red, correct: yes}, {text: green}, {text: blue, correct: yes}, {text: grey}]"
)


@pytest.mark.parametrize(
    "typed",
    [
        "B",
        "b",
        " b.\r\n",
        "(b)",
        "b)",
        "\ufeffB",
        "Answer: B",
        "option b",
        "it is x^2, OR less",
        "B. It is x^2, or less",
    ],
)
def test_the_right_option_however_it_is_typed(make_problem, typed):
    assert grade(make_problem("choice", ONE), typed).status == "correct"


@pytest.mark.parametrize("typed", ["a", "it stays on its own line", "a cab", "10", "a, b", "ab", "A B C D"])
def test_a_wrong_option_or_a_hedge_earns_nothing(make_problem, typed):
    assert grade(make_problem("choice", ONE), typed).status == "incorrect"


@pytest.mark.parametrize(
    "typed", ["", "e", "2", "b or c", "b?", "not b", "bad", "B. A cab", "b" * 20_001], ids=len
)
def test_what_names_no_option_is_invalid(make_problem, typed):
    result = grade(make_problem("choice", ONE), typed)
    assert result.status == "invalid" and "Type one letter, A to D." in result.feedback


def test_an_option_has_its_own_feedback(make_problem):
    assert grade(make_problem("choice", ONE), "A").feedback == "No."


@pytest.mark.parametrize(
    "typed, score",
    [
        ("a,c", 2),
        ("C and A", 2),
        ("ac", 2),
        ("ca", 2),
        ("[A, C]", 2),
        ("Red, blue", 2),
        ("a", 1),
        ("abc", 1),
        ("ab", 0),
        ("abcd", 0),
    ],
)
def test_several_right_options(make_problem, typed, score):
    assert grade(make_problem("choice", SEVERAL), typed).score == score
