"""The routes. Each parses, calls the same code as the terminal, and fills a template."""

import re
from collections.abc import Callable

from flask import Flask, Response, abort, get_template_attribute, jsonify, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from grader.errors import GraderError, Unreadable
from grader.kinds.base import MAX_ANSWER_BYTES, Answer, Problem
from grader.practice.answering import revealed, worded
from grader.practice.course import Course, figure_of
from grader.practice.forms import form_of, parts_answer, preview, variant_note
from grader.practice.progress import variant_of
from grader.reports.markdown_dialect import LAB
from grader.reports.plain_text import count, marks, printable
from grader.reports.verdicts import look_of, scored, without_repeats
from grader.result import Result
from grader.web import typeset
from grader.web.guard import HEADERS

MAX_TYPED_BYTES = 1_000_000
LABS = ("matrix", "pca")
Grade = Callable[[Problem, Answer], Result]


def make_app(course: Course, grade: Grade) -> Flask:
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_ANSWER_BYTES, MAX_FORM_MEMORY_SIZE=MAX_TYPED_BYTES)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    for_problems = (count, figure_of, form_of, variant_note, variant_of)
    for_results = (look_of, marks, printable, scored, without_repeats)
    app.jinja_env.globals |= {helper.__name__: helper for helper in (*for_problems, *for_results)}
    app.jinja_env.globals |= {"course": course, "typeset": typeset}
    pages = _Pages(course, grade)
    app.get("/")(pages.home)
    app.get("/set/<path:name>")(pages.lesson)
    app.get("/problem/<id>")(pages.problem)
    app.post("/problem/<id>/answer")(pages.answer)
    app.post("/problem/<id>/hint")(pages.hint)
    app.post("/problem/<id>/preview")(pages.preview)
    app.before_request(_limit_size)
    app.after_request(_secured)
    for error in (GraderError, OSError, HTTPException):
        app.register_error_handler(error, _failure)
    return app


class _Pages:
    def __init__(self, course: Course, grade: Grade) -> None:
        self.course, self.grade = course, grade

    def home(self) -> str:
        self.course.refresh()
        return render_template("home.html", standings=self.course.standings())

    def lesson(self, name: str) -> str:
        self.course.refresh()
        group = self.course.set_named(name) or abort(404)
        # Prose and the names of labs, by turns.
        pieces = re.split(rf"(?m)^{LAB}", group.lesson())
        standings = self.course.standings()
        return render_template("lesson.html", group=group, pieces=pieces, labs=LABS, standings=standings)

    def problem(self, id: str) -> str:
        self.course.refresh()
        problem = self.course.problem(id)
        group = self.course.set_of(problem) or abort(404)
        return render_template(
            "problem.html", problem=problem, group=group, standings=self.course.standings()
        )

    def answer(self, id: str) -> Response:
        problem = self.course.problem(id)
        result = worded(problem, self.grade(problem, _answer(problem)))
        standing = self.course.standing(problem)
        following = self.course.next(after=problem.id, skipping=[problem.id])
        return jsonify(
            status=result.status,
            standing=standing.status,
            html=_piece("verdict", problem, result, revealed(problem, result), following),
            checks=[
                {"name": c.name, "status": c.status, "line": c.line, "html": _piece("said", c)}
                for c in result.checks
            ],
        )

    def hint(self, id: str) -> Response:
        problem = self.course.problem(id)
        given = self.course.hints(problem, more=1)
        return jsonify(html=_piece("hints", problem, given), more=len(given) < len(problem.hints))

    def preview(self, id: str) -> Response:
        problem = self.course.problem(id)
        asked = problem.named_parts().get(request.form.get("part", ""), problem)
        try:
            lines = preview(asked, request.form.get("text", ""))
        except Unreadable as error:
            cause = str(error).removesuffix(asked.how_to_answer())  # that stands below the box already
            return jsonify(lines=[], unreadable=typeset.plain(cause))
        return jsonify(lines=[line and typeset.mathml(rf"\displaystyle {line}") for line in lines])


def _answer(problem: Problem) -> Answer:
    """What the form holds. Unlike in the terminal, text is never taken for the name of a file."""
    if file := request.files.get("file"):
        return Answer(file.read(), file.filename or "")
    if parts := problem.named_parts():
        return parts_answer({name: ", ".join(request.form.getlist(f"answer.{name}")) for name in parts})
    return Answer.typed(", ".join(request.form.getlist("answer")))


def _piece(macro: str, *arguments: object) -> str:
    return str(get_template_attribute("pieces.html", macro)(*arguments))


def _limit_size() -> None:
    if request.mimetype != "multipart/form-data":  # only that can carry a file
        request.max_content_length = MAX_TYPED_BYTES


def _secured(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response


def _failure(error: Exception) -> tuple[Response | str, int]:
    status, message = 400, str(error)
    if isinstance(error, RequestEntityTooLarge):
        typed, file = MAX_TYPED_BYTES // 10**6, MAX_ANSWER_BYTES // 10**6
        status, message = 413, f"That is over the limit: {typed} MB of text, or a file of {file} MB."
    elif isinstance(error, HTTPException):
        status, message = error.code or 500, error.description or ""
    if request.method == "POST":
        return jsonify(error=printable(message)), status
    return render_template("failure.html", message=message), status
