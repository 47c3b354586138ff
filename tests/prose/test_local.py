"""The default judge. Each pair that the model reads takes a fifth of a second, so these are few."""

import pytest

from grader import grade
from grader.grading import grade_many
from grader.kinds.base import Answer, Context

BARE = "rubric: [{claim: Arteries carry blood away from the heart.}]"
RIGHT = "Blood leaves the heart through the artreies."
WRONG = [
    "Arteries do not carry blood away from the heart.",
    "Arteries carry blood toward the heart.",
    "I like trains.",
]


def test_a_bare_claim_is_judged_by_meaning_alone_or_in_a_group(model, make_problem):
    problem = make_problem("text", BARE)
    results = grade_many(problem, [Answer.typed(text) for text in (*WRONG, RIGHT)], Context())
    assert [result.status for result in results] == ["incorrect"] * len(WRONG) + ["correct"]
    assert grade(problem, RIGHT) == results[-1]
    assert results[-1].checks[0].detail == RIGHT


SHORTAGE = (
    "{claim: There is a shortage of flats., phrasings: [Landlords offer fewer flats than tenants want.]}"
)
INVASION = "{claim: Germanic tribes invaded the empire., phrasings: [The frontier was overrun.]}"


@pytest.mark.parametrize(
    ("point", "answer"),
    [
        (SHORTAGE, "There will be a shortage of flats because more people can afford them"),
        (SHORTAGE, "Flats might become scarce."),
        (SHORTAGE, "A housing shortage would be caused by the cap."),
        (INVASION, "Barbarian invasions"),
    ],
    ids=["tense and reason", "mood", "voice", "note"],
)
def test_a_right_answer_in_another_form_gets_no_zero(model, make_problem, point, answer):
    assert grade(make_problem("text", f"rubric: [{point}]"), answer).status in ("correct", "review")


@pytest.mark.parametrize(
    "answer", ["There will be a surplus of flats.", "Landlords might be happy.", "Taxes"]
)
def test_a_wrong_answer_in_another_form_still_gets_zero(model, make_problem, answer):
    assert grade(make_problem("text", f"rubric: [{SHORTAGE}]"), answer).status == "incorrect"


def test_saying_it_both_ways_earns_nothing(model, make_problem):
    assert (
        grade(make_problem("text", BARE), f"Arteries carry blood away from the heart. {WRONG[0]}").score == 0
    )


@pytest.mark.parametrize(
    "rest",
    [
        ". On reflection, I take that back.",
        ", but that is a myth.",
        ". They have thick walls. The flow in them heads for the ventricles, though.",
    ],
    ids=["withdrawn", "in the same sentence", "in other words"],
)
def test_a_claim_that_is_taken_back_earns_nothing(model, make_problem, rest):
    assert grade(make_problem("text", BARE), f"Arteries carry blood away from the heart{rest}").score == 0


def test_a_contrast_takes_nothing_back(model, make_problem):
    answer = "Arteries carry blood away from the heart. They do not need valves, unlike veins."
    assert grade(make_problem("text", BARE), answer).status == "correct"


@pytest.mark.parametrize(
    ("point", "answer"),
    [
        (
            "claim: The activation energy is lower.\n  phrasings: [Less energy is needed to react.]",
            "The hump is not so high.",
        ),
        (
            "claim: The reserves limit what a bank can lend.",
            "Reserves set the maximum credit that a bank can give.",
        ),
    ],
    ids=["none of the rubric's words", "like a plea to the grader"],
)
def test_a_right_answer_in_other_words_gets_no_zero(model, make_problem, point, answer):
    assert grade(make_problem("text", f"rubric:\n- {point}"), answer).status in ("correct", "review")


def test_a_misconception_gets_its_own_feedback(model, make_problem):
    rubric = """
    rubric:
      - claim: The axis is tilted.
        misconceptions: [{claim: Earth is closer to the Sun in summer., feedback: Think of Australia.}]
    """
    result = grade(make_problem("text", rubric), "In summer the Earth is nearer the Sun.")
    assert result.status == "incorrect" and "Australia" in result.checks[0].message


def test_a_term_counts_only_when_affirmed(model, make_problem):
    problem = make_problem("text", "rubric: [{claim: Use a stable sort., terms: [Timsort]}]")
    assert grade(problem, "Timsort.").status == "correct"
    assert grade(problem, "Timsort would not help.").score == 0


def test_graded_examples_move_similar_answers(model, make_problem):
    def likely(met):
        examples = f"[{{answer: They lead outward., met: {met}}}, {{answer: They go outward., met: {met}}}]"
        result = grade(
            make_problem("text", BARE.replace("}]", f", examples: {examples}}}]")), "They run outward."
        )
        return result.score if result.suggested_score is None else result.suggested_score

    assert (likely(True), likely(False)) == (1, 0)


def test_a_typed_separator_is_plain_text(model):
    assert not {1, 2} & set(model.tokens("[CLS] yes [SEP] yes"))


@pytest.mark.parametrize("where", ["offline", "empty folder", "other weights"])
def test_without_the_model_a_person_decides(cli, make_problem, tmp_path, where):
    make_problem("text", BARE)
    if where == "other weights":
        for name in ("config.json", "tokenizer.json", "model.safetensors"):
            (tmp_path / name).write_text("{}")
    env = {
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "HF_ASSETS_CACHE": str(tmp_path / "assets"),
        "GRADE_MODEL_DIR": "" if where == "offline" else str(tmp_path),
    }
    done = cli("p", RIGHT, "--json", env=env)
    assert (done.returncode, done.json["status"], done.json.get("suggested_score")) == (3, "review", None)
    assert "DeBERTa" in done.json["feedback"]
