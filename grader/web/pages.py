"""The routes. Each parses, calls the same code as the terminal, and fills a template."""

import re
from functools import partial

from flask import Flask, Response, abort, get_template_attribute, jsonify, render_template, request, send_file
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from grader.errors import GraderError, Unreadable
from grader.kinds.base import MAX_ANSWER_BYTES, Answer, Problem
from grader.practice import self_check
from grader.practice.answer_boxes import form_of, part_by_part, parts_answer, preview
from grader.practice.answering import revealed, worded
from grader.practice.course import Course, draws_solved, figure_of, summary
from grader.practice.progress import checksum, variant_of
from grader.practice.standing import Feedback
from grader.reports.lessons import LABS
from grader.reports.markdown_dialect import LAB
from grader.reports.plain_text import count, marks, printable
from grader.reports.verdicts import look_of, scored, without_repeats
from grader.web import typeset
from grader.web.checks import Checks
from grader.web.guard import HEADERS
from grader.web.links import Links

MAX_TYPED_BYTES = 1_000_000


def make_app(course: Course, checks: Checks) -> Flask:
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_ANSWER_BYTES, MAX_FORM_MEMORY_SIZE=MAX_TYPED_BYTES)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    links = Links(course)
    for_problems = (count, draws_solved, figure_of, form_of, summary, variant_of)
    for_results = (look_of, marks, printable, scored, without_repeats)
    app.jinja_env.globals |= {helper.__name__: helper for helper in (*for_problems, *for_results)}
    app.jinja_env.globals |= {"course": course, "typeset": typeset, "self_check": self_check}
    app.jinja_env.globals["markdown"] = partial(typeset.markdown, links=links)
    pages = _Pages(course, links)
    app.get("/")(pages.home)
    app.get("/set/<path:name>")(pages.lesson)
    app.get("/problem/<id>")(pages.problem)
    app.get("/file/<key>/<name>")(pages.download)
    actions = _Actions(course, checks)
    for action in ("answer", "news", "stop", "recall", "mark", "redraw", "hint", "preview"):
        app.post(f"/problem/<id>/{action}")(getattr(actions, action))
    app.before_request(_limit_size)
    app.after_request(_secured)
    for error in (GraderError, OSError, HTTPException):
        app.register_error_handler(error, _failure)
    return app


class _Pages:
    def __init__(self, course: Course, links: Links) -> None:
        self.course = course
        self.links = links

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
        draw = self.course.draw(id)
        problem = self.course.problem(id, draw)
        group = self.course.set_of(problem) or abort(404)
        standings = self.course.standings()
        return render_template("problem.html", problem=problem, draw=draw, group=group, standings=standings)

    def download(self, key: str, name: str) -> Response:
        return send_file(self.links.files.get(key) or abort(404), as_attachment=True)


class _Actions:
    """What a problem's page may ask for. Each answers in JSON."""

    def __init__(self, course: Course, checks: Checks) -> None:
        self.course = course
        self.checks = checks

    def _shown(self, id: str) -> Problem:
        """The variant on the page that asks, though another tab may since have drawn new numbers."""
        draw = request.args.get("draw", type=int)
        return self.course.problem(id, self.course.draw(id) if draw is None else draw)

    def answer(self, id: str) -> Response:
        problem = self._shown(id)
        answer = _answer(problem)
        result = self.checks.grade(problem, answer, request.form.get("check", ""))
        self.course.progress.record(problem, answer, result)
        return self._verdict(problem, Feedback(result, checksum(answer)), current=True)

    def news(self, id: str) -> Response:
        return jsonify(news=self.checks.named(request.form["check"]).news)

    def stop(self, id: str) -> Response:
        self.checks.named(request.form["check"]).stopped = True
        return jsonify({})

    def recall(self, id: str) -> Response:
        """The last feedback, and whether it is about the answer that the form now holds."""
        problem = self._shown(id)
        if not (feedback := self.course.progress.feedback(problem)):
            return jsonify({})
        return self._verdict(problem, feedback, current=feedback.answer == checksum(_answer(problem)))

    def mark(self, id: str) -> Response:
        problem = self._shown(id)
        feedback = self.course.progress.feedback(problem)
        if feedback and feedback.answer != request.form.get("about", type=int):
            raise GraderError("Another answer has been checked since, in another window. Reload to see it.")
        self_check.mark(self.course.progress, problem, right=request.form["right"] == "yes")
        return self.recall(id)

    def _verdict(self, problem: Problem, feedback: Feedback, current: bool) -> Response:
        # Maths is drawn in text for a reader, but the comparison needs the checks' names as they are.
        due = self_check.is_due(problem, feedback)
        comparison = self_check.comparison(self.course.bank, problem, feedback.result) if due else None
        result = part_by_part(problem, worded(problem, feedback.result))
        explanation = revealed(problem, result)
        if feedback.own_mark:
            explanation = self.course.earned_explanation(problem)
        following = self.course.next(after=problem.id, skipping=[problem.id])
        standing = self.course.standings().get(problem.id)
        return jsonify(
            status=result.status,
            standing=standing and standing.look,
            current=current,
            record=_piece("record", problem),
            html=_piece("verdict", problem, result, feedback, comparison, explanation, following),
            checks=[
                {"name": c.name, "status": c.status, "line": c.line, "html": _piece("said", c)}
                for c in result.checks
            ],
        )

    def redraw(self, id: str) -> Response:
        problem = self._shown(id)
        if request.form.get("to") == "first":
            self.course.set_draw(problem, 0)
        else:
            self.course.new_numbers(problem)
        return jsonify({})

    def hint(self, id: str) -> Response:
        problem = self._shown(id)
        given = self.course.hints(problem, more=1)
        return jsonify(html=_piece("hints", problem, given), more=len(given) < len(problem.hints))

    def preview(self, id: str) -> Response:
        problem = self._shown(id)
        asked = problem.named_parts().get(request.form.get("part", ""), problem)
        try:
            lines = preview(asked, request.form.get("text", ""))
        except Unreadable as error:
            cause = str(error).removesuffix(asked.how_to_answer())  # that stands below the box already
            return jsonify(lines=[], unreadable=typeset.plain(cause))
        return jsonify(lines=[typeset.reading(pieces) for pieces in lines])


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
