"""Answers that are too long for one reading, with what matters buried in the middle."""

import pytest

from grader import grade

RUBRIC = """
rubric:
  - claim: The Earth's axis is tilted.
    misconceptions: [The Earth is closer to the Sun in summer.]
"""
RIGHT = "Seasons happen because our planet spins on a tilted axis."
FILLER = [f"On day {day} of the course we sat in the lab and took careful notes." for day in range(66)]


def essay(*buried, filler=FILLER):
    sentences = list(filler)
    for number, sentence in enumerate(buried, 1):
        sentences.insert(number * len(filler) // (len(buried) + 1), sentence)
    return " ".join(sentences)


@pytest.fixture
def problem(model, make_problem):
    return make_problem("text", RUBRIC)


@pytest.mark.parametrize("answer", [essay(RIGHT), f"{essay()} {RIGHT}"], ids=["middle", "end"])
def test_a_buried_point_is_found_without_reading_the_rest_closely(problem, model, monkeypatch, answer):
    read, lengths = model.read, []

    def counted(premise, claim):
        lengths.append(len(premise) + len(claim))
        return read(premise, claim)

    monkeypatch.setattr(model, "read", counted)
    result = grade(problem, answer)
    assert (result.status, result.checks[0].detail) == ("correct", RIGHT)
    assert sum(lengths) < len(model.tokens(answer)) / 3


@pytest.mark.parametrize(
    "buried",
    [
        (RIGHT, "July is hot since our orbit brings us nearest to the Sun then."),
        (RIGHT, "The globe rotates perfectly upright, with no lean at all."),
        (RIGHT, "The poles stand at right angles to the orbit, though."),
        ("The axis of the Earth is not tilted.", RIGHT),
        ("The Earth's axis is tilted. That is what I used to think, but it is false.",),
    ],
    ids=["misconception", "denial in other words", "denial in unrelated words", "denial first", "taken back"],
)
def test_a_buried_fault_sends_the_point_to_review(problem, buried):
    result = grade(problem, essay(*buried))
    assert (result.status, result.score) == ("review", 0)


def test_a_missing_point_is_lost_only_if_the_whole_answer_was_read_for_it(model, make_problem):
    problem = make_problem("text", "rubric: [{claim: Ice floats., phrasings: [Ice does not sink.]}]")
    assert grade(problem, essay(filler=FILLER[:14])).status == "incorrect"
    assert grade(problem, essay()).status == "review"


def test_a_sentence_that_makes_another_point_is_no_denial(model, make_problem):
    claims = ["PCA can only find linear subspaces.", "Kernel PCA can follow the curve."]
    problem = make_problem("text", f"rubric: [{{claim: {claims[0]}}}, {{claim: {claims[1]}}}]")
    assert grade(problem, essay(*claims, filler=FILLER[:14])).status == "correct"


def test_too_many_sentences_on_one_point_go_to_a_person(problem, monkeypatch):
    monkeypatch.setattr("grader.prose.local._MAX_RELATED", 1)
    result = grade(problem, essay(RIGHT, "The Earth's axis leans over."))
    assert result.status == "review" and "too much" in result.checks[0].message
