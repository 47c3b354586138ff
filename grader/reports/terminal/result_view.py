"""One Result, drawn: the verdict, the feedback and each check."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.cells import cell_len, chop_cells
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from grader.reports.plain_text import marks
from grader.reports.terminal.ascii_spelling import for_console
from grader.reports.terminal.console import indented, plain, spaced
from grader.reports.verdicts import look_of, scored, without_repeats
from grader.result import Check, Result, Status

# a status, `advice` or `self-checked` -> its sign and colour
_LOOKS: dict[str, tuple[str, str]] = {
    Status.CORRECT: ("✓", "green"),
    Status.PARTIAL: ("◐", "yellow"),
    Status.INCORRECT: ("✗", "red"),
    Status.INVALID: ("?", "yellow"),
    Status.REVIEW: ("?", "cyan"),
    Status.MISSING: ("-", "red"),
    Status.ERROR: ("!", "magenta"),
    "advice": ("•", "yellow"),
    "self-checked": ("s", "cyan"),
}


def sign(look: str) -> Text:
    return plain(*_LOOKS[look])


def colour(look: str) -> str:
    return _LOOKS[look][1]


def result_view(result: Result, title: str) -> RenderableType:
    status = (result.status.value, f"bold {colour(result.status)}")
    verdict = Text.assemble(status, f"  {scored(result)}")
    lines: list[RenderableType] = [_Heading(verdict, plain(f"{result.problem}: {title}", "dim"))]
    if result.read_as:
        lines.append(Message(f"Read as: {result.read_as}", "dim"))
    lines.append(Message(result.feedback))
    blocks: list[RenderableType] = [Group(*lines)]
    if result.checks:
        blocks.append(Group(*(_check(result, check) for check in without_repeats(result.checks))))
    if result.notes:
        blocks.append(Group(*(Message(f"Note: {note}", "dim") for note in result.notes)))
    return signed(result.status, spaced(*blocks))


def _check(result: Result, check: Check) -> RenderableType:
    name = plain(check.name)
    if check.max_score:
        name.append(f"  {marks(check.score, check.max_score)}", "dim")
    lines: list[RenderableType] = [name]
    if check.message:
        lines.append(indented(Message(check.message)))
    if check.detail:
        is_code = bool(result.isolation)
        lines.append(indented(quoted(Message(check.detail, is_code=is_code))))
    return signed(look_of(result, check), Group(*lines))


def signed(look: str, block: RenderableType) -> RenderableType:
    """A block with a status's sign in its margin."""
    return _Margin(block, first=sign(look), rest=Text(" "))


def quoted(block: RenderableType) -> RenderableType:
    """A block with a rule down its side."""
    rule = Text(for_console("│"), "dim")
    return _Margin(block, first=rule, rest=rule)


@dataclass
class _Heading:
    """On one line if it fits. A title that is broken in two would run on into the feedback."""

    verdict: Text
    title: Text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        line = Text.assemble(self.verdict, "  ", self.title)
        yield line if line.cell_len <= options.max_width else Group(self.verdict, self.title)


@dataclass
class _Margin:
    block: RenderableType
    first: Text
    rest: Text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = console.render_lines(self.block, options.update_width(options.max_width - 2), new_lines=True)
        margin = self.first
        for line in lines:
            yield Text.assemble(margin, end=" ")
            yield from line
            margin = self.rest


@dataclass
class Message:
    """A Result's words. A line of `^` points into the line above, and still does when that one is folded."""

    text: str
    style: str = ""
    is_code: bool = False

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = plain(self.text).plain.expandtabs(4).split("\n")
        text = plain("\n".join(_folded_at_pointers(lines, options.max_width)), self.style)
        if self.is_code and console.color_system:
            from rich.syntax import Syntax  # slow to load, and wasted where there is no colour

            text = Syntax("", "python", theme="ansi_dark").highlight(text.plain)
        for line in text.split():
            yield from _hanging(line, console, options.max_width)


def _hanging(line: Text, console: Console, width: int) -> Iterator[Text]:
    """An indented line is code, so it goes on further in than it began."""
    if line.cell_len <= width:
        yield line
        return
    indent = len(line) - len(line.plain.lstrip())
    hang = min(2 * indent, width // 3)
    first, *rest = line.wrap(console, width - hang, overflow="fold")
    yield first
    for piece in rest:
        yield Text(" " * hang) + piece


def _folded_at_pointers(lines: list[str], width: int) -> Iterator[str]:
    """Cut a line that is pointed into, and its pointer, at the same columns. rich wraps the others."""
    waiting = lines[::-1]
    while waiting:
        line = waiting.pop()
        if not waiting or set(waiting[-1].strip()) != {"^"}:
            yield line
            continue
        pointer = waiting.pop()
        *pieces, last = chop_cells(line, width) or [""]
        for piece in pieces:
            yield piece
            under, pointer = pointer[: cell_len(piece)], pointer[cell_len(piece) :]
            if under.strip():
                yield under
        yield last
        if pointer:
            yield pointer


def markdown_view(source: str) -> RenderableType:
    if not source.strip():
        return ""
    from grader.reports.terminal.markdown import AuthorsMarkdown  # slow to load, and most Results need none

    return AuthorsMarkdown(source)


def section(heading: str, source: str, style: str = "bold") -> RenderableType:
    """An author's Markdown under a heading, or nothing if there is none."""
    return Group(plain(heading, style), markdown_view(source)) if source else ""
