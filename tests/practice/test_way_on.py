"""`grade practice` leaves no dead end: an unsure answer can be marked, and a drill drawn again."""

import re

import pytest

from grader import Answer, Status, load_bank
from grader.practice import self_check
from grader.result import Check

pytestmark = pytest.mark.usefixtures("small_bank")
UNSURE = "So that spread is measured about the mean."


def test_an_unsure_answer_waits_for_the_students_own_mark(cli):
    assert "grade practice b2" in cli("b2", UNSURE).stdout
    assert "Next is b2" in cli().stdout
    refused = cli("practice", "b2", stdin="mark\nno\n").stdout
    assert "SECRET spread" in refused and "SECRET-why" in refused and "stays open" in refused
    assert "Next is b2" in cli().stdout
    assert "self-checked" in cli("practice", "b2", stdin=f"{UNSURE}\n\nmark\nyes\n").stdout
    status = cli().stdout
    assert "0 of 4 solved, 1 self-checked" in status and "Next is b3" in status


def test_mark_shows_no_key_unless_the_grader_was_unsure(cli):
    assert "4321" not in cli("practice", "a1", stdin="7\nmark\n").stdout


def test_only_the_unsure_part_is_compared():
    bank = load_bank()
    problem = bank["a3"]
    checks = [Check("entries", Status.INCORRECT, 0, 1, ""), Check("sign", Status.REVIEW, 0, 1, "")]
    assert self_check.comparison(bank, problem, problem.tally(checks, "")).answers == [("sign", "B")]


def test_a_proof_is_compared_with_its_reference_solution(bank):
    problem = bank["ch11-C3"]
    [(_, worked)] = self_check.comparison(bank, problem, problem.verdict(Status.REVIEW, "")).answers
    assert worked == Answer.from_file(bank.reference(problem)).text.strip()


def test_new_gives_numbers_not_yet_solved_and_they_are_counted(terminal, cli, write, tmp_path):
    write({"bank/drill.yaml": "kind: numeric\nparameters: {n: 1..3}\nprompt: Type <<n>>!\nanswer: <<n>>"})
    run, seen = terminal("practice", "--problems", "bank"), []
    for _ in range(3):
        seen.append(re.search(r"Type (\d)!", run.expect("!"))[1])
        run.type(seen[-1])
        run.expect("or press Enter to move on")
        run.type("new")
    run.expect("3 draws solved")
    assert sorted(seen) == ["1", "2", "3"]
    assert "3 draws solved" in cli("list", "--problems", "bank").stdout
