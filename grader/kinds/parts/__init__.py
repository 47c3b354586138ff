"""Named parts, each of any other kind, answered in one file of `name: answer` entries."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import force_setattr, replace

from grader.errors import Faulty, Unreadable
from grader.kinds.base import Answer, Context, Fault, Key, Problem
from grader.kinds.parts.entries import Entry, fold, split
from grader.kinds.trimmings import is_bare_answer, may_answer
from grader.result import Check, Result, Status

if TYPE_CHECKING:
    from grader.kinds.code import Code

MAX_CHARACTERS = 200_000
_UNANSWERED = (Status.INVALID, Status.MISSING)


class Parts(Problem, frozen=True, kw_only=True):
    written_as = "parts"

    parts: dict[str, Problem]  # the bank gives each its name as its id
    points: float = 0.0  # unless given, the sum of the parts' points

    def __post_init__(self) -> None:
        force_setattr(self, "points", self.points or sum(part.points for part in self.parts.values()))
        force_setattr(self, "starter", self.starter or self._blank())

    def faults(self) -> Iterator[Fault]:
        if not self.parts:
            yield ("parts",), "`parts` is empty. Add a part, as `name:` with its keys below."
        elif not 0 < self.points <= 1e6:
            yield ("points",), "`points` must be above 0 and at most a million."
        folded = [fold(name) for name in self.parts]
        for index, (name, part) in enumerate(self.parts.items()):
            if not re.fullmatch(r"\w([\w .-]{0,38}\w)?", name):
                yield ("parts", name), "students type this name. Use up to 40 letters, digits and spaces."
            elif folded[index] in folded[:index]:
                yield ("parts", name), "this name differs from another only in case or spacing. Change one."
            if part.written_as == "parts":
                yield ("parts", name), "a part cannot have parts. List them all at one level."
        if self._has_follow_through:
            from grader.kinds.parts import following

            yield from following.faults(self.parts)

    @property
    def _has_follow_through(self) -> bool:
        """Asked first, so that parts with no maths in them load none."""
        return any(getattr(part, "follows", "") for part in self.parts.values())

    def question(self) -> str:
        blocks = [self.prompt]
        for part in self.parts.values():
            how = "" if part.programs() else part.how_to_answer()
            how = how.replace("*", "\\*")  # plain text, set in Markdown
            blocks += [f"### {_titled(part)}", part.question(), how]
        return "\n\n".join(block.strip() for block in blocks if block.strip())

    def how_to_answer(self) -> str:
        names = ", ".join(self.parts)
        return f"Start each answer on a new line with its part's name and a colon. The parts are: {names}."

    def files(self) -> list[Path]:
        return list(dict.fromkeys(file for part in self.parts.values() for file in part.files()))

    def named_parts(self) -> dict[str, Problem]:
        return self.parts

    def share(self, leaf: Problem, answer: Answer) -> Answer | None:
        try:
            entries = self.entries(answer.text)[0][leaf.id]
        except Unreadable:
            return None
        return Answer.typed(entries[0].text) if entries else None

    def programs(self) -> list["Code"]:
        return [program for part in self.parts.values() for program in part.programs()]

    @classmethod
    def stand_ins(cls, handout: Mapping[str, Any]) -> dict[str, Any] | None:
        return {}  # each part has its own

    def shown_by_handout(self, result: Result) -> tuple[list[Check], str]:
        return result.checks, ""  # each part has held back what it must

    def claims(self) -> list[tuple[str, str]]:
        return [(name, claim) for name, part in self.parts.items() for _, claim in part.claims()]

    def gist(self, text: str, checks: Sequence[Check]) -> str:
        entries, stray = self.entries(text)
        open_parts = [check.name for check in checks if check.status is Status.REVIEW]
        are_answered_once = all(len(entries[name]) == 1 for name in open_parts)
        if stray or not open_parts or not are_answered_once or self._has_follow_through:
            return text
        return repr([(name, self.parts[name].gist(entries[name][0].text, [])) for name in open_parts])

    def graded_examples(self, text: str, met: Mapping[str, bool]) -> list[tuple[Key, dict[str, Any]]]:
        entries, _ = self.entries(text)
        examples: list[tuple[Key, dict[str, Any]]] = []
        for name, part in self.parts.items():
            points = [point for point, _ in part.claims()]
            # A part that falls short does not say which of several points it lacks.
            if name in met and len(entries[name]) == 1 and (met[name] or len(points) == 1):
                found = part.graded_examples(entries[name][0].text, dict.fromkeys(points, met[name]))
                examples += [(("parts", name, *place), example) for place, example in found]
        return examples

    @property
    def needs_model(self) -> bool:
        return any(part.needs_model for part in self.parts.values())

    def entries(self, text: str) -> tuple[dict[str, list[Entry]], list[int]]:
        """Each part's answers, and the lines that answer none. An untouched starter is no answer."""
        found, stray = split(text, {name: part.written_as for name, part in self.parts.items()})
        for name, part in self.parts.items():
            blanks: list[list[str]] = [[], part.starter.split()]
            answers = {entry.text.strip(): entry for entry in found[name] if entry.text.split() not in blanks}
            found[name] = list(answers.values())
        return found, stray

    def grade(self, answer: Answer, context: Context) -> Result:
        if len(answer.text) > MAX_CHARACTERS:
            raise Unreadable(f"That is over the limit of {MAX_CHARACTERS:,} characters.")
        entries, stray = self.entries(answer.text)
        if not any(entries.values()):
            failure = Unreadable if stray else Faulty  # a blank is a zero, and unplaced text is not
            raise failure(f"No part is answered. {self.how_to_answer()}")
        lines = answer.text.split("\n")
        unplaced = next((number for number in stray if _may_answer_a_part(lines[number - 1])), 0)
        results = {
            name: _grade_part(part, entries[name], unplaced, context) for name, part in self.parts.items()
        }
        if self._has_follow_through:
            results = self._followed(results, entries)
        notes = [f"{name}: {note}" for name, result in results.items() for note in result.notes]
        if stray:
            notes.append(f"Line {stray[0]} belongs to no part and was not marked. {self.how_to_answer()}")
        total = self.tally(
            [_check(result, entries[name]) for name, result in results.items()],
            _summary(results),
            notes=notes,
            isolation=next((result.isolation for result in results.values() if result.isolation), ""),
            provisional=any(result.provisional for result in results.values()),
            timed_out=any(result.timed_out for result in results.values()),
        )
        if all(result.status in _UNANSWERED for result in results.values()):
            is_faulty = all(result.faulty or result.status is Status.MISSING for result in results.values())
            return replace(total, status=Status.INVALID, faulty=is_faulty)
        if total.status is Status.REVIEW and not self.handout:
            likely = sum(r.suggested_score or r.score for r in results.values())
            share = likely / sum(result.max_score for result in results.values())
            return replace(total, suggested_score=round(share * self.points, 4))
        return total

    def _followed(self, results: dict[str, Result], entries: dict[str, list[Entry]]) -> dict[str, Result]:
        from grader.kinds.parts.following import followed

        texts = {}
        for name, found in entries.items():
            if len(found) == 1 and not found[0].afterthought:
                texts[name] = found[0].text
        return {name: followed(self.parts, texts, result) for name, result in results.items()}

    def _blank(self) -> str:
        how = "Answer after each colon, on as many lines as you need. A line that starts with # is skipped."
        blocks = [_commented(f"{self.id}: {self.title}\n\n{self.prompt}\n\n{how}")]
        for name, part in self.parts.items():
            start = textwrap.indent(f"\n{part.starter.rstrip()}", "    ") if part.starter else ""
            blocks.append(f"{_commented(part.question())}\n{name}:{start}".lstrip())
        return "\n\n".join(blocks) + "\n"


def _commented(markdown: str) -> str:
    """The author's own lines, without the marks that only get in the way of plain text."""
    plain = re.sub(r"(?<!\\)\$|\*\*(?=[A-Z]\.)|(?<=[A-Z]\.)\*\*", "", markdown)
    return "\n".join(f"# {line}" for line in plain.splitlines() if line.strip())


def _titled(part: Problem) -> str:
    return part.id if fold(part.title) == fold(part.id) else f"{part.id}: {part.title}"


def _may_answer_a_part(line: str) -> bool:
    """Whether a line that belongs to no part looks like an answer under a wrong name, and not like a title."""
    _, colon, value = line.partition(":")
    return may_answer(value) if colon else is_bare_answer(line)


def _grade_part(part: Problem, entries: list[Entry], unplaced: int, context: Context) -> Result:
    """Whatever goes wrong in one part stays in it. `unplaced` is a line that may answer any part, or 0."""
    if not entries and unplaced:
        return part.verdict(Status.INVALID, f"If line {unplaced} answers this, start it with `{part.id}:`.")
    if not entries:
        return part.verdict(Status.MISSING, f"Not answered. Start a line with `{part.id}:`.")
    if len(entries) > 1:
        lines = f"lines {entries[0].line} and {entries[1].line}"
        return part.verdict(Status.INVALID, f"Answered twice, on {lines}. Keep one.")
    if line := entries[0].afterthought:
        return part.verdict(Status.INVALID, f"Line {line} may change this answer. Give one answer only.")
    return part.judged(Answer.typed(entries[0].text), context)


def _check(result: Result, entries: list[Entry]) -> Check:
    """A part's Result as one check, which names those of its own checks that fell short."""
    short = [check for check in result.checks if check.status is not Status.CORRECT]
    lines = [f"Read as: {result.read_as}"] if result.read_as else []
    lines.append(result.feedback)
    names_by_message: dict[str, list[str]] = {}  # one mistake often fails several checks in the same words
    for check in short:
        names_by_message.setdefault(check.message, []).append(check.name.rstrip("."))
    lines += [f"- {'; '.join(names)}: {message}".rstrip(": ") for message, names in names_by_message.items()]
    detail = "\n\n".join(dict.fromkeys(check.detail for check in short if check.detail))
    line = entries[0].line if entries else None
    check = Check(result.problem, result.status, result.score, result.max_score, "\n".join(lines))
    return replace(check, detail=detail, line=line, faulty=result.faulty)


def _summary(results: dict[str, Result]) -> str:
    right = sum(result.status is Status.CORRECT for result in results.values())
    if right == len(results):
        return "Every part is right."
    sentences = [f"Parts right: {right} of {len(results)}."]
    labels = {
        Status.MISSING: "Not answered",
        Status.INVALID: "Could not be read",
        Status.REVIEW: "For a person to decide",
        Status.ERROR: "Not marked, through no fault of yours",
    }
    for status, label in labels.items():
        if names := [name for name, result in results.items() if result.status is status]:
            sentences.append(f"{label}: {', '.join(names)}.")
    return " ".join(sentences)
