"""The ways in which chat servers differ, against a scripted one on loopback."""

import json
import os
import time
from email.utils import formatdate

import pytest

from grader import grade
from grader.grading import grade_many
from grader.kinds.base import Answer, Context

ANSWER = "Ice is lighter for its size."
MET = {"sentence": 1, "verdict": "met"}


@pytest.fixture
def problem(make_problem):
    return make_problem("text", "rubric: [{claim: Ice is less dense than water.}]")


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr("grader.prose.chat.time.sleep", seconds.append)
    return seconds


@pytest.mark.parametrize("refused", [["temperature"], ["seed"], ["temperature", "seed"]])
def test_a_refused_setting_is_dropped_for_the_whole_group(problem, chat, monkeypatch, refused):
    def reply(task):
        for name in refused:
            if name in chat.requests[-1][2]:
                return 400, {}, {"error": {"message": f"This model has no use for '{name}'."}}
        return MET

    chat.reply = reply
    monkeypatch.setattr("grader.prose.remote.RemoteJudge.workers", 1)
    results = grade_many(problem, [Answer.typed(ANSWER), Answer.typed("It is lighter.")], Context())
    assert [result.status for result in results] == ["correct", "correct"]
    assert len(chat.requests) == len(refused) + 2


@pytest.mark.parametrize(
    "body",
    [
        {"error": {"message": "Bad temperature\nfor canary."}},
        {"error": "Bad temperature for canary."},
        {"message": "Bad temperature for sesame."},
    ],
)
def test_the_reason_for_a_refusal_is_shown_without_secrets(problem, chat, monkeypatch, body):
    monkeypatch.setenv("GRADE_JUDGE_KEY", "canary")
    monkeypatch.setenv("GRADE_JUDGE_URL", os.environ["GRADE_JUDGE_URL"] + "?key=sesame")
    chat.reply = lambda task: (400, {}, body)
    result = grade(problem, ANSWER)
    assert result.status == "review"
    assert result.feedback.endswith("It says: Bad temperature for ….")


def test_no_part_of_a_refused_key_is_shown(problem, chat):
    chat.reply = lambda task: (401, {}, {"error": {"message": "Wrong key: can***ary"}})
    feedback = grade(problem, ANSWER).feedback
    assert "GRADE_JUDGE_KEY" in feedback and "***" not in feedback


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("as_date", [False, True])
def test_the_wait_that_the_server_asks_for_is_kept(problem, chat, waits, status, as_date):
    wait = formatdate(time.time() + 50, usegmt=True) if as_date else "50"
    replies = iter([(status, {"Retry-After": wait}, {}), MET])
    chat.reply = lambda task: next(replies)
    assert grade(problem, ANSWER).status == "correct"
    assert waits == [pytest.approx(50, abs=20)]


@pytest.mark.parametrize(("wait", "requests"), [("1", 4), ("86400", 1), ("inf", 1), ("soon", 1)])
def test_waiting_has_an_end(problem, chat, waits, wait, requests):
    chat.reply = lambda task: (429, {"Retry-After": wait}, {})
    result = grade(problem, ANSWER)
    assert (result.status, result.provisional, len(chat.requests)) == ("review", True, requests)


@pytest.mark.parametrize(
    ("content", "status"),
    [
        ('<think>Not {"sentence": 1, "verdict": "not met"}.</think>\n\nVERDICT', "correct"),
        ("It is lighter.\n</think>\n```json\nVERDICT\n```", "correct"),
        ("<think>Perhaps VERDICT", "review"),
        ("<think>VERDICT</think>", "review"),
    ],
)
def test_only_what_follows_the_reasoning_counts(problem, chat, content, status):
    chat.reply = lambda task: content.replace("VERDICT", json.dumps(MET))
    assert grade(problem, ANSWER).status == status


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
def test_a_query_stays_at_the_end_of_the_address(problem, chat, monkeypatch, ending):
    monkeypatch.setenv("GRADE_JUDGE_URL", f"{os.environ['GRADE_JUDGE_URL']}{ending}?api-version=1")
    assert grade(problem, ANSWER).status == "correct"
    assert chat.requests[0][0] == "/v1/chat/completions?api-version=1"
