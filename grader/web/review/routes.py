"""The review page's routes. Each parses, calls the same desk as the terminal, and fills a template."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

import msgspec
from flask import Flask, Response, jsonify, render_template, request, send_from_directory
from werkzeug.exceptions import HTTPException

from grader.bank import load_bank
from grader.batch.review.anonymous import without_names
from grader.batch.review.decisions import described
from grader.batch.review.desk import Desk, ReviewerMark
from grader.batch.review.graded_examples import Edit, as_examples
from grader.batch.review.typed import read_score
from grader.batch.run.work_reader import FOLDER as DOCUMENTS
from grader.errors import GraderError
from grader.reports.gradebook import IMAGES, Column, number
from grader.reports.plain_text import count, marks, percent, printable
from grader.web import typeset
from grader.web.guard import HEADERS
from grader.web.review.answers import lines_of
from grader.web.review.view import Place, Settings, View

MAX_REQUEST_BYTES = 1_000_000
_SHARED_STATIC = Path(typeset.__file__).parent / "static"


class _Posted(msgspec.Struct, frozen=True):
    """A decision as the page sends it: a score, or else rulings on points."""

    problem: str
    items: list[str]
    seen: list[str]
    score: str | None = None
    points: dict[str, bool] = {}
    comment: str = ""
    example: bool = False


def make_app(desk: Desk, settings: Settings, changed: Callable[[], None]) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    helpers = (count, described, lines_of, marks, number, percent, printable)
    app.jinja_env.globals |= {helper.__name__: helper for helper in helpers}
    app.jinja_env.globals |= {"typeset": typeset, "reviewer": desk.reviewer, "Path": Path}
    app.jinja_env.filters["without_names"] = without_names
    routes = _Routes(desk, settings, changed)
    app.get("/")(routes.page)
    app.post("/decide")(routes.decide)
    app.post("/undo")(routes.undo)
    app.get(f"/{DOCUMENTS}/<name>")(routes.document)
    app.get("/shared/<name>")(_shared)
    app.after_request(_secured)
    for error in (GraderError, OSError, HTTPException, msgspec.DecodeError):
        app.register_error_handler(error, _failure)
    return app


class _Routes:
    def __init__(self, desk: Desk, settings: Settings, changed: Callable[[], None]) -> None:
        self.desk = desk
        self.settings = settings
        self.changed = changed
        self.examples: dict[str, Edit] = {}  # by the id of the decision, for undo

    def page(self) -> str:
        asked = {"hidden": self.settings.hide_names} | request.args.to_dict()
        place = msgspec.convert(asked, Place, strict=False)
        view = View(self.desk.snapshot(), place, self.settings.sample)
        self.desk.look_at(view.group.items[0] if view.group else None)

        def link(**changes: str | bool) -> str:
            """The address of another place, with this one's way of showing things."""
            kept = {"sample": place.sample, "split": place.split, "hidden": place.hidden}
            return f"?{urlencode(kept | changes)}"

        return render_template("review.html", view=view, place=place, link=link)

    def decide(self) -> Response:
        posted = msgspec.json.decode(request.get_data(), type=_Posted)
        queues = self.desk.snapshot().queues.get(posted.problem)
        if not posted.items:
            raise GraderError("Tick at least one answer.")
        items = [item for name in posted.items if queues and (item := queues.item(name))]
        if not queues or len(items) < len(posted.items):
            raise GraderError(
                "The class has been graded again, and this answer has changed. Reload the page."
            )
        most = queues.column.points
        comment = posted.comment.strip()
        if posted.score is None:
            ruling = ReviewerMark.by_points(items[0], posted.points, comment)
        else:
            ruling = ReviewerMark(read_score(posted.score, most), comment)

        edit = None
        if posted.example:
            with self.desk.opened():  # so that no other reviewer edits the spec meanwhile
                edit = as_examples(self._spec(queues.column), items[0], ruling)
                edit.apply()
        id = self.desk.decide(items, ruling, posted.seen)
        self.changed()
        students = sum(len(item.students) for item in items)
        said = f"Gave {marks(ruling.score, most)} to {count(students, 'student')}."
        if edit:
            self.examples[id] = edit
            said += f" Kept as an example in {edit.file.name}."
        if self.desk.snapshot().has_conflict(items):
            return jsonify(said="Someone has just given this another mark. Both are kept.", onward=False)
        return jsonify(said=said, onward=True)

    def undo(self) -> Response:
        first, *_ = self.desk.undo()
        self.changed()
        said = f"Took back {marks(first.score, first.max_score)} on {first.problem}."
        if (edit := self.examples.pop(first.id, None)) and not edit.take_back():
            said += f" Its example stays in {edit.file.name}, which has been edited since."
        return jsonify(said=said, problem=first.problem, at=first.digest, sample=first.automatic is not None)

    def document(self, name: str) -> Response:
        """Only an image is shown. Anything else is saved, so that nothing of a student's runs as this site."""
        is_image = name.endswith(IMAGES)
        return send_from_directory(
            (self.desk.folder / DOCUMENTS).resolve(),
            name,
            as_attachment=not is_image,
            mimetype=f"image/{name.rpartition('.')[2]}" if is_image else "application/octet-stream",
        )

    def _spec(self, column: Column) -> Path:
        if self.settings.bank:
            return load_bank(self.settings.bank)[column.id].origin.file.resolve()
        return Path(column.spec)


def _shared(name: str) -> Response:
    return send_from_directory(_SHARED_STATIC, name)


def _secured(response: Response) -> Response:
    response.headers.update(HEADERS)
    if request.endpoint == "document":
        response.headers["Content-Security-Policy"] += "; sandbox"
    return response


def _failure(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return Response(error.description, error.code, mimetype="text/plain")
    return Response(printable(str(error)), 400, mimetype="text/plain")
