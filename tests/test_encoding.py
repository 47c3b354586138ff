"""A file gets the same mark whichever way it was saved."""

import pytest

from grader import Answer, grade, load_bank
from grader.encoding import to_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_is_the_same_in_every_encoding(encoding, ending):
    assert to_text(f"José: 45°{ending}½".encode(encoding)) == "José: 45°\n½"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_saved_answer_is_marked_and_a_saved_blank_is_empty(encoding):
    problem = load_bank()["ch11-A1"]
    assert grade(problem, Answer("2.5 × 2\r\n".encode(encoding), "a.txt")).status == "correct"
    assert grade(problem, Answer("\r\n".encode(encoding), "a.txt")).feedback.startswith("The answer is empty")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{\\rtf1\\ansi 5}", "RTF"),
        (b"%PDF-1.7\n5", "not a plain text"),
        (b"PK\3\4\0\0\x81", "not a plain text"),
    ],
)
def test_a_document_is_refused_with_its_cause(data, cause, capfd):
    result = grade(load_bank()["ch11-A1"], Answer(data, "a.txt"))
    assert result.status == "invalid"
    assert cause in result.feedback
    assert capfd.readouterr().err == ""
