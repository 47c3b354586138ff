"""One student's marks as Gradescope's results.json."""

from typing import Any

from grader.reports.feedback import in_words, verdict
from grader.reports.gradebook import Gradebook
from grader.reports.plain_text import printable
from grader.result import Status


def results(book: Gradebook) -> dict[str, Any]:
    (row,) = book.rows
    tests: list[dict[str, Any]] = []
    for column, mark in zip(book.columns, row.marks, strict=True):
        result = mark.result
        name = f"{column.id}: {column.title}"
        if result.status.final:
            status = "passed" if result.status is Status.CORRECT else "failed"
            scored = {"name": name, "score": result.score, "max_score": result.max_score, "status": status}
            tests.append(scored | {"output": in_words(result)})
        else:
            tests.append({"name": f"{name} ({verdict(result)})", "output": in_words(result)})
    lines = [f"Not graded: {notice.file}: {notice.reason}" for notice in book.notices]
    if waiting := [mark.result for mark in row.marks if not mark.result.status.final]:
        lines.insert(0, "This is not your final mark: it leaves out what is not marked yet.")
        # Gradescope must have a number, but a hidden test keeps the total from the student.
        ids = ", ".join(f"{result.problem} ({result.status})" for result in waiting)
        tests.append({"name": f"Mark by hand: {ids}", "visibility": "hidden", "tags": ["needs-marking"]})
    return {
        "score": sum(test.get("score", 0) for test in tests),
        "output": printable("\n".join(lines)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests,
    }
