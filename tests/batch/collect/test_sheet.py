"""answers.yaml is read as it was typed."""

import random

import pytest
import yaml

from grader import load_bank
from grader.batch.collect.answer_sheet import read_sheet, sheet_text
from grader.batch.collect.catalogue import Catalogue


@pytest.fixture
def read(course):
    specs = {
        "n": "numeric\nanswer: 1",
        "t": "text\nrubric: [{claim: Yes.}]",
        "d": "derivation\nstart: x\ngoal: x",
        "p": "parts\nparts: {a: {kind: numeric, answer: 1}}",
        "e": "expression\nanswer: x",
        "c": "code\nfunction: f\ntests: f.py",
    }
    files = {f"{id}.yaml": f"id: {id}\ntitle: A\nprompt: B\nkind: {keys}" for id, keys in specs.items()}
    course.write(files, course.bank)
    catalogue = Catalogue(load_bank(course.bank))

    def read(text):
        """Each key's answer, or None where a person must look."""
        entries = [entry for entry in read_sheet(sheet_text(text.encode()), catalogue) if not entry.mention]
        return {entry.key: None if entry.doubt else entry.text for entry in entries}

    return read


@pytest.mark.parametrize(
    "typed",
    [
        "010",
        "1:30",
        "1.10",
        "no",
        "1e-3",
        "-5",
        "- 5",
        "0,8",
        "[0,8; 1]",
        "[1, 2], [3, 4]",
        "{1, 2}",
        "*",
        "80%",
    ],
)
def test_a_value_is_what_was_typed(read, typed):
    assert read(f"n: {typed}\nhw-2: B\n") == {"n": typed, "hw-2": "B"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\ufeff---\r\n# mine\r\nn: 5 # sure\r\n", {"n": "5"}),
        ("n:5\n  hw-1 = 6\n\thw-2：B", {"n": "5", "hw-1": "6", "hw-2": "B"}),
        ('n: "\\frac{4}{5}"', {"n": "\\frac{4}{5}"}),
        ('n: "\\sqrt{2}"  # root', {"n": "\\sqrt{2}"}),
        ("n: '5'  # quoted", {"n": "5"}),
        ("n:\n- [1, 2]\n- [3, 4]", {"n": "[[1, 2], [3, 4]]"}),
        ("n: [[1 2]\n    [3 4]]", {"n": "[[1 2]\n[3 4]]"}),
        ("t: PC #1 points at the mean: it isn't spread", {"t": "PC #1 points at the mean: it isn't spread"}),
        ('t: "Centring" removes the "mean"', {"t": '"Centring" removes the "mean"'}),
        ("t: >\n  one\n  two\nn: 5", {"t": "one two", "n": "5"}),
        ("t: First.\nExample: a ring.\nn: 5", {"t": "First.\nExample: a ring.", "n": "5"}),
        ("t: First.\nhw-9: 5", {"t": "First.", "hw-9": "5"}),
        ("d: |\n  n = 1\n  e = 2\n", {"d": "n = 1\ne = 2\n"}),
        ("d: x = 1\n  n = 1\n", {"d": "x = 1\nn = 1"}),
        ("d:\n  - a = b\n  - b = c", {"d": "a = b\nb = c"}),
        ("p:\n  n: 1, 2\n  t: why", {"p": "n: 1, 2\nt: why"}),
        ("c: |\n  def f():\n      # why\n      return 1\n", {"c": "def f():\n    # why\n    return 1\n"}),
        ("answers:\n  n: 5\n  t: x", {"answers": "", "n": "5", "t": "x"}),
        ("- n: 5\n- t: x", {"n": "5", "t": "x"}),
        ("n: &same [1, 2]\nhw-1: *same", {"n": "[1, 2]", "hw-1": "[1, 2]"}),
        ('{"n": [1, 2.10], "t": "a: b"}', {"n": "[1, 2.10]", "t": "a: b"}),
        ("```yaml\nn: 5\n```\n", {"n": "5"}),
        ("hw-1 0.8\nn: 5\nhw-2 - B\n", {"hw-1": None, "n": "5", "hw-2": None}),
        ("t: See\nhw-1 for why.", {"t": "See\nhw-1 for why."}),
        ("n:\n- '5'", {"n": "[5]"}),
        ("# nothing yet\n", {}),
    ],
)
def test_the_ways_that_people_write_a_sheet(read, text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "sheet",
    [
        "Homework 3 - Linear Algebra\nName: Ann Lee\nStudent ID: 1234567\n\nhw-1: 5\nhw-2: B",
        "hw-1: 5\n\nPart C\nhw-2: B",
        "hw-1: 5\nPart 2: Multiple choice\nhw-2: B\nPage 1 of 1",
        "hw-1: 5\n\nShort answers\n=====\nhw-2: B",
        "hw-1: 5\n\n**Section II**\n\nhw-2: B\n\n***",
        "hw-1: 5\nhw-2: B\n\nThanks,\nJosé Müller\n",
        "hw-1: 5\nhw-2: B\nBest regards, Ann",
        "hw-1: 5\nhw-2: B\n\n- Ann Lee (s1234567)\n\nSent from my iPhone",
        "hw-1: 5\nhw-2: B\nStudent name: Ann Lee\nDate: 5 January 2027",
        "hw-1: 5\n\nB. Multiple choice\nhw-2: B\n\nThanks for reading!\nAnn",
        "week: 3\nhw-1: 5\nShort answers\nhw-2: B",
        '{"name": "Ann", "id": 1234567, "hw-1": 5, "hw-2": "B"}',
        "**hw-1:** 5\n**hw-2**: B",
        "* **hw-1: 5**\n* `hw-2`: **B**",
        "• hw-1: 5\n• __hw-2:__ B",
        "1. hw-1: 5\n2) hw-2: B",
        "hw-1) 5\n(hw-2) B",
        "hw-1\t5\nhw-2\tB",
        "# Week 1\n\n## hw-1: A title\n\n5\n\n## Problem hw-2\nAnswer: B",
    ],
)
def test_what_surrounds_the_answers_spoils_none(read, sheet):
    assert {key: text.strip() for key, text in read(sheet).items()} == {"hw-1": "5", "hw-2": "B"}


@pytest.mark.parametrize(
    "after",
    [
        "\n0.7",
        "\nOr maybe not",
        "\nProbably Seven",
        "Correction: 0.7",
        "\n## Or 0.7",
        "Note: or 0.7",
        "\nPart C: 0.7",
        "\nThanks, or 0.7",
        "\nThanks,\nAnn\nPS it may be 0.7",
        "\n**Or 0.7**",
        "Name: Ann\nor 0.7",
        "hw-2: B\n\nPS hw-1 could be 0.7",
        "hw-2: B\n\n**hw-1:** 0.7",
        "hw-2: B\n\n## hw-1\n0.7",
    ],
)
def test_nothing_hides_a_second_answer(course, after):
    course.write({"a/answers.txt": f"hw-1: 0.8\n{after}\n"})
    course.grade("--only", "hw-[12]")
    assert course.statuses("hw-1") == {"a": "review"}


def test_a_sign_off_leaves_prose_whole(read):
    assert read("t: It is centred.\n\nVariance Matters\n\nThanks,\nAnn") == {
        "t": "It is centred.\n\nVariance Matters"
    }


def test_whatever_yaml_writes_reads_back(read):
    rng = random.Random(1)
    words = [
        "a",
        "x:",
        "#1",
        "'",
        '"',
        "-",
        "λ",
        "[1,",
        "2]",
        "n:",
        "\n",
        "\\frac",
        "{",
        "|",
        "%",
        "*",
        "long" * 9,
    ]
    for _ in range(300):
        answers = {key: " ".join(rng.choices(words, k=rng.randint(1, 12))) for key in ("t", "d", "e")}
        dumped = yaml.safe_dump(
            answers, allow_unicode=rng.random() < 0.5, default_style=rng.choice([None, "|"])
        )
        assert {k: v.split() for k, v in read(dumped).items()} == {k: v.split() for k, v in answers.items()}


def test_noise_gives_only_entries_that_are_in_it(read):
    rng = random.Random(2)
    pieces = [*"ntp:\n[{}\"'|#\\", ": ", "  ", "- ", "&a ", "*a", "!!"]
    for _ in range(2000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 25)))
        assert all(key in text for key in read(text))
