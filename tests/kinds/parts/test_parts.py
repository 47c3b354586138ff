import json
import random

import pytest
import yaml

from grader import grade
from grader.kinds.parts.entries import split

PARTS = """
parts:
  size:
    kind: numeric
    prompt: How many?
    answer: 5
    points: 2
  pair:
    kind: numeric
    answer: [3, 1]
  plain words:
    kind: choice
    options: [{text: Left}, {text: Right, correct: true}]
"""
WRITINGS = {"a": "value", "words": "prose", "example": "value", "code": "code"}
CODE = "def f(x):\n    a: int = 2  # twice\n\n    return a * x"


@pytest.fixture
def problem(make_problem):
    return make_problem("parts", PARTS)


def texts(text):
    return {
        name: [e.text.strip() for e in found] for name, found in split(text, WRITINGS)[0].items() if found
    }


@pytest.mark.parametrize(
    "answer",
    [
        "size: 5\npair: 3, 1\nplain words: B",
        "\ufeffSIZE:5\r\nPlain_Words : b\r\n\r\nPair:\r\n  3, 1\r\n",
        "# mine\nsize: 5  # counted\npair: [3, 1]\nplain words: 'Right'",
        "size: |\n  5\npair:\n- 3\n- 1\nplain words: >-\n  B\n",
        "(size) 5\npair) 3, 1\nPart plain words. B",
        "## size\n5\n## pair\n3, 1\n## plain words\nB",
        "- **size:** 5\n- **pair**: 3, 1\n- **plain words:** B",
        "---\np:\n  size: 5\n  pair: 3, 1\n  plain words: B",
        "{size: 5, pair: [3, 1], plain words: B}",
        '{"size": 5, "pair": [3, 1], "plain words": "B"}',
        "Name: student-01\nsize: 5\nnote: unsure\npair: 3, 1\nplain wrods: B",
        "size: 5\n    pair: 3, 1\nplain words: B",
        "size: 5, pair: 3, 1; Plain words: B",
        "size: 5 pair: 3, 1\nplain words: B",
        "Homework 3\nName: Ann\n\n• size: 5\n\nSection 2\n* pair: 3, 1\n3. plain words: B\n\nThanks,\nAnn",
        "**size)** 5\n**pair**\n3, 1\nPart plain words\n**B**\n\nAnn Lee",
        "size = 5\npair=(3, 1), plain words = B",
        "{size: 5, pair: 3, 1, plain words: B}",
        "size:\npair: 3, 1\nplain words: B\nsize: 5",
    ],
)
def test_answers_as_people_type_them(problem, answer):
    result = grade(problem, answer)
    assert (result.status, result.score, result.max_score) == ("correct", 4, 4)


@pytest.mark.parametrize(
    ("size", "status"),
    [("", "missing"), ("size: ((", "invalid"), ("size: 6", "incorrect"), ("size: 5\nsize: 6", "invalid")],
)
def test_one_bad_part_costs_only_itself(problem, size, status):
    result = grade(problem, f"pair: 3, 1\n{size}\nplain words: B")
    assert (result.status, result.score) == ("partial", 2)
    assert [check.status for check in result.checks] == [status, "correct", "correct"]


@pytest.mark.parametrize("after", ["Correction: 6", "\nOr maybe 6", "\nThanks, or 6", "Name: Ann\nor 6"])
def test_a_second_thought_is_never_dropped(problem, after):
    result = grade(problem, f"pair: 3, 1\nplain words: B\nsize: 5\n{after}")
    assert [check.status for check in result.checks] == ["invalid", "correct", "correct"]


def test_the_starter_is_no_answer_until_it_is_filled_in(problem):
    assert "# A prompt." in problem.starter and "# How many?" in problem.starter
    assert grade(problem, problem.starter).status == "invalid"
    assert grade(problem, problem.starter.replace("\nsize:", "\nsize: 5")).score == 2


def test_an_unknown_entry_is_pointed_out(problem):
    assert "Line 2 belongs to no part" in grade(problem, "size: 5\nother: 1").notes[0]


def test_stated_points_scale_the_parts(make_problem):
    assert grade(make_problem("parts", PARTS + "points: 10"), "size: 5").score == 5


def test_parts_may_be_a_list(make_problem):
    keys = "parts:\n- {name: a, kind: numeric, answer: 1}\n- {id: b, kind: numeric, answer: 2}"
    assert grade(make_problem("parts", keys), "b: 2\na: 1").status == "correct"


def test_prose_that_shares_a_line_runs_to_its_end():
    assert texts("a: 1, words: For example: a = 2") == {"a": ["1"], "words": ["For example: a = 2"]}


def test_an_equation_or_indented_code_is_never_cut_at_a_parts_name():
    found = split("eq: x + y = 3\ny: 2", {"eq": "formula", "y": "value"})[0]
    assert [entry.text for entries in found.values() for entry in entries] == ["x + y = 3", "2"]
    assert texts("code:\n  d = {\n  a: 1, example: 2}") == {"code": ["d = {\na: 1, example: 2}"]}


def test_prose_keeps_its_colons_and_hashes():
    words = "Note: the # of rows matters.\nExample: y = x^2\na) is one"
    assert texts(f"a: 1\nwords: {words}\nexample: 2") == {"a": ["1"], "words": [words], "example": ["2"]}


@pytest.mark.parametrize(
    "entry",
    [
        f"code:\n{CODE}",
        f"code: {CODE}",
        f"code:\n```python\n{CODE}\n```",
        "code: |\n  " + CODE.replace("\n", "\n  "),
        "code:\n\t" + CODE.replace("\n", "\n\t"),
    ],
)
def test_code_keeps_its_shape(entry):
    assert texts(f"{entry}\n\n# The next question\na: 1") == {"code": [CODE], "a": ["1"]}


@pytest.mark.parametrize("style", [None, "|", '"', "'"])
def test_a_dumped_mapping_is_read_back(style):
    answers = {"a": r"\frac{1}{2}", "words": "It's so: the # of rows, " * 5 + "σ.", "code": CODE}
    for text in (yaml.safe_dump(answers, default_style=style), json.dumps(answers)):
        found = texts(text)
        found["words"] = [" ".join(found["words"][0].split())]
        assert found == {name: [answer] for name, answer in answers.items()}


def test_no_text_makes_an_error(problem):
    rng = random.Random(0)
    bits = [*"{}[]:#|>'\"\\-*&!, \t\n\n5", "size", "pair:", "\nsize: ", "- ", "\\x", "\0", "```"]
    for _ in range(1500):
        text = "".join(rng.choices(bits, k=rng.randint(1, 14)))
        assert {grade(problem, t).status for t in (text, f"{{{text}}}")} <= {
            "invalid",
            "incorrect",
            "partial",
        }
