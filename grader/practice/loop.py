"""A practice run in the terminal: ask, grade, explain, move on."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click
from rich.console import RenderableType

from grader.errors import GraderError, SpecError
from grader.kinds.base import Answer, Problem
from grader.practice import screens, self_check
from grader.practice.answer_boxes import form_of, part_by_part, parts_answer, takes_one_line
from grader.practice.answering import RecordingGrader, answer_from
from grader.practice.course import Course, start_file
from grader.practice.drawing import draw_result
from grader.practice.keyboard import (
    enable_editing,
    key_waiting,
    order_in,
    read_answer,
    read_line,
    read_waiting,
)
from grader.practice.supplied import copy_supplied
from grader.practice.watch import POLL_SECONDS, AnnouncingGrader, Watcher
from grader.reports.plain_text import count
from grader.reports.terminal.console import indented, plain, show, spaced
from grader.reports.terminal.result_view import Message
from grader.result import Result, Status

_HELP = (
    ("hint", "get the next hint"),
    ("show", "see the question again"),
    ("edit", "write the answer in your editor"),
    ("mark", "compare an answer that the grader was unsure of, and mark it yourself"),
    ("new", "get new numbers, in a drill"),
    ("skip", "leave this problem for later"),
    ("quit", "stop; so does Ctrl-D"),
)


class _Skip(Exception):
    """The student moves on from this problem."""


class _Redrawn(Exception):
    """The student asks for the problem again, with new numbers."""


class _StoppableGrader(AnnouncingGrader):
    """Ctrl-C during a slow grading, such as an endless loop, ends that grading and not the run."""

    def grade(self, problem: Problem, answer: Answer) -> Result:
        try:
            return super().grade(problem, answer)
        except KeyboardInterrupt:
            raise GraderError(
                "\nGrading was stopped, and that cost no attempt. Ctrl-C again quits."
            ) from None


def practise(course: Course, problems: Sequence[Problem], trust: bool, first: Problem | None) -> None:
    """Ask `first`, even if it is solved, and then each open problem once."""
    enable_editing()
    grader = _StoppableGrader(course.progress, trust)
    asked: set[str] = set()
    problem = first or course.next(problems)
    if problem:
        _say("Type an answer, or one of: hint, show, edit, skip, quit.")
    try:
        while problem:
            asked.add(problem.id)
            show("", screens.progress(course, problems), "")
            try:
                with suppress(_Skip):
                    _Turn(course, problem.id, grader).play()
            except _Redrawn:
                continue
            except SpecError as error:  # some faults show only when a key is worked out
                show(Message(f"{problem.id} is at fault, so it is passed over. {error}"))
            problem = course.next(problems, after=problem.id, skipping=asked)
    except (EOFError, KeyboardInterrupt):
        show("")
    show("", screens.progress(course, problems))
    if left := course.next(problems):
        show(f"`grade practice` goes on from {left.id}.")
    else:
        show("Nothing is left to solve. Well done.")
        if drill := next((problem for problem in problems if problem.parameters), None):
            show(f"A drill can be done again with new numbers, as in `grade practice {drill.id}`.")


def _say(text: str) -> None:
    show(plain(text, "dim"))


class _Turn:
    """One problem, until it is solved or left."""

    def __init__(self, course: Course, id: str, grader: RecordingGrader) -> None:
        self.course = course
        self.draw = course.draw(id)
        self.problem = course.problem(id, self.draw)
        self.grader = grader
        self.drafts: dict[str, str] = {}  # what was last typed, by the id of the problem or part
        self.right: set[str] = set()  # the parts that need not be asked again
        self.watcher: Watcher | None = None
        self.may_move_on = False

    def play(self) -> None:
        self.show_question(self.problem)
        if form_of(self.problem) == "code":
            self.start_watching()
        elif self.problem.named_parts():
            _say("The parts are marked together after the last. Enter alone leaves one unanswered.")
        if self.problem.parameters:
            _say("Type `new` for new numbers.")
        feedback = self.course.progress.feedback(self.problem)
        if feedback and self.may_mark():
            show("", "The grader was unsure of your last answer:")
            self.report(feedback.result)
            self.right.clear()  # what was typed for those parts is not kept
        while True:
            try:
                result = self.attempt()
            except GraderError as error:
                show(Message(str(error)))
            else:
                self.report(result)

    def report(self, result: Result) -> None:
        show("")
        draw_result(self.problem, part_by_part(self.problem, result))
        if result.status is Status.CORRECT:
            self.finish()
        if self.may_mark():
            rubric = screens.rubric(self_check.comparison(self.course.bank, self.problem, result))
            show("", spaced(rubric, self_check.INVITATION))
        self.right = {check.name for check in result.checks if check.status is Status.CORRECT}
        self.may_move_on = not result.status.final
        show("")
        _say(self.advice(result))

    def finish(self) -> NoReturn:
        """Move on from a problem that is done. A drill first offers itself again."""
        if self.problem.parameters:
            show("")
            _say("Type `new` for new numbers, or press Enter to move on.")
            if (order := order_in(read_line("> "))) in ("new", "quit"):
                self.obey(order, self.problem)
        raise _Skip

    def advice(self, result: Result) -> str:
        again = f"save {self.watcher.file} again" if self.watcher else "answer again"
        if form_of(self.problem) in ("prose", "lines"):
            again += " (`edit` reopens what you wrote)"
        if self.may_move_on:
            redo = "type `again` to redo the parts that are not right"
            mark = "type `mark` to see a worked answer and mark it yourself, " if self.may_mark() else ""
            return f"Press Enter to move on, {mark}or {redo if self.problem.named_parts() else again}."
        if result.status is Status.INVALID:
            return f"That cost no attempt. Please {again}."
        standing = self.course.progress.standing(self.problem)
        hint = "`hint` or " if len(self.course.hints(self.problem)) < len(self.problem.hints) else ""
        return f"{count(standing.attempts, 'attempt')} so far. You can {again}, or type {hint}`skip`."

    def show_question(self, asked: Problem) -> None:
        if asked is self.problem:
            show(screens.question(self.course, asked, whole=not asked.named_parts(), draw=self.draw), "")
        else:
            show("", screens.part(asked), "")
        watched = asked is self.problem and form_of(asked) == "code"
        if form_of(asked) not in ("line", "choice", "parts") and not watched:
            _say("End your answer with an empty line. The name of a file that holds it will do too.")

    def start_watching(self) -> None:
        try:
            file, written = start_file(self.problem)
            copy_supplied(self.problem, file.parent)
        except GraderError as error:
            _say(f"{error} Type the name of a file that holds your answer.")
            return
        self.watcher = Watcher(file, self.problem, self.grader)
        self.watcher.ignore_as_it_is()
        _say(f"{'Wrote' if written else 'Found'} {file}. It is graded each time you save it or press Enter.")

    def attempt(self) -> Result:
        if self.watcher:
            return self.next_save(self.watcher)
        if not (parts := self.problem.named_parts()):
            return self.grader(self.problem, self.ask(self.problem))
        if self.may_move_on:
            self.wait_for_another_try()
            self.may_move_on = False
        for part in (part for name, part in parts.items() if name not in self.right):
            self.show_question(part)
            self.drafts[part.id] = self.ask_part(part)
        return self.grader(self.problem, parts_answer(self.drafts))

    def wait_for_another_try(self) -> None:
        while True:
            order = self.order_in(read_line("> ").strip())
            if order in ("", "edit"):
                return
            self.obey(order, self.problem)

    def ask_part(self, part: Problem) -> str:
        """A slip of the keys is put right at once. Marks wait until every part is answered."""
        while True:
            answer = self.ask(part)
            trial = self.grader.trial(part, answer) if answer.data and form_of(part) != "prose" else None
            if not trial or trial.status is not Status.INVALID:
                return answer.data.decode("utf-8-sig", "replace")
            show(indented(Message(trial.feedback)))

    def ask(self, asked: Problem) -> Answer:
        while True:
            text = read_answer("> ", several_lines=not takes_one_line(asked))
            if not text and asked is not self.problem:
                return Answer(b"")
            if order := self.order_in(text):
                text = self.obey(order, asked)
            if text:
                try:
                    answer = answer_from(asked, text)
                except GraderError as error:
                    show(Message(str(error)))
                    continue
                self.drafts[asked.id] = text
                return answer

    def next_save(self, watcher: Watcher) -> Result:
        while True:
            click.echo("> ", nl=False)
            while not key_waiting(POLL_SECONDS):
                if result := watcher.poll():
                    show("")
                    return result
            text = read_waiting()
            if order := self.order_in(text):
                self.obey(order, self.problem)
                continue
            answer = answer_from(self.problem, text or str(watcher.file))
            if text and answer.name:
                watcher.file = Path(text)
            watcher.ignore_as_it_is()
            return self.grader(self.problem, answer)

    def order_in(self, text: str) -> str:
        """After a verdict that another try may not settle, Enter alone moves on."""
        if self.may_move_on and not text:
            return "skip"
        order = order_in(text)
        # Where they have nothing to act on, these words may be answers.
        if (order == "new" and not self.problem.parameters) or (order == "mark" and not self.may_mark()):
            return ""
        return order

    def obey(self, order: str, asked: Problem) -> str:
        """Carry out an order. `edit` returns the answer that was written."""
        match order:
            case "skip":
                raise _Skip
            case "quit":
                raise EOFError  # as Ctrl-D does
            case "edit":
                return self.edit(asked)
            case "new":
                self.redraw()
            case "mark":
                self.mark()
            case "show":
                self.show_question(asked)
            case "hint":
                show("", self.hint(asked), "")
            case _:
                show(screens.commands(*_HELP))
        return ""

    def redraw(self) -> None:
        try:
            self.course.new_numbers(self.problem)
        except GraderError as error:
            show(Message(str(error)))
        else:
            raise _Redrawn

    def may_mark(self) -> bool:
        return self_check.is_due(self.problem, self.course.progress.feedback(self.problem))

    def mark(self) -> None:
        if not (feedback := self.course.progress.feedback(self.problem)):
            return
        show("", screens.worked(self_check.comparison(self.course.bank, self.problem, feedback.result)), "")
        show("Is your answer right where the grader was unsure? Type yes or no, or press Enter to leave it.")
        reply = read_line("> ")
        right = {"y": True, "yes": True, "n": False, "no": False}.get(reply.strip().casefold())
        if right is None:
            _say("It is not marked, and stays open.")
            return
        own_mark = self_check.mark(self.course.progress, self.problem, right)
        show(self_check.OUTCOMES[own_mark])
        if own_mark is Status.CORRECT:
            self.finish()

    def hint(self, asked: Problem) -> RenderableType:
        if asked is not self.problem and asked.hints:
            return screens.hints(asked.hints, len(asked.hints))
        had = len(self.course.hints(self.problem))
        given = self.course.hints(self.problem, more=1)
        return screens.hints(given, len(self.problem.hints), first=had + 1 if len(given) > had else 1)

    def edit(self, asked: Problem) -> str:
        try:
            if not sys.stdin.isatty():
                _say("An editor needs a terminal.")
            elif self.watcher:
                click.edit(filename=str(self.watcher.file))
            else:
                draft = self.drafts.get(asked.id, asked.starter)
                written = click.edit(draft, extension=asked.suffix)
                return written.strip() if written else ""
        except click.ClickException as error:
            _say(f"{error.message}. Set EDITOR to the command for your editor.")
        return ""
