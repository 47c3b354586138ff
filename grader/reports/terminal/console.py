"""The one way to the terminal: `show` prints, and the other functions make what it prints.

No string is ever read as markup, so any of them may hold a student's words.
"""

import os

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.segment import Segment
from rich.text import Text
from rich.theme import Theme

from grader.reports.plain_text import printable
from grader.reports.terminal.ascii_spelling import for_console

_NARROWEST, _WIDEST = 30, 100  # columns; longer lines are hard to read

# Only the terminal's own colours, with no backgrounds, so that light and dark schemes both work.
_THEME = Theme(
    {
        "markdown.h1": "bold underline",
        "markdown.h2": "bold cyan",
        "markdown.h3": "bold",
        "markdown.h4": "bold",
        "markdown.code": "cyan",
        "markdown.code_block": "none",
        "markdown.block_quote": "none",
        "markdown.table.border": "dim",
        "markdown.table.header": "bold",
        "bar.back": "bright_black",
        "bar.complete": "green",
        "bar.finished": "green",
    }
)


def new_console(stderr: bool = False) -> Console:
    """A console for the terminal as it is now, since a window may be resized during a practice run."""
    console = Console(
        stderr=stderr,
        theme=_THEME,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",  # rich would keep bold and dim
    )
    console.width = max(_NARROWEST, min(console.width, _WIDEST) - 1)  # some consoles wrap at a full line
    return console


def show(*blocks: RenderableType) -> None:
    """Print each block in turn; "" is a blank line. If the reader has closed the pipe, this exits 1."""
    _print(new_console(), blocks)


def laid_out(console: Console, *blocks: RenderableType) -> str:
    """What `show` would write to this console."""
    with console.capture() as capture:
        _print(console, blocks)
    return capture.get()


def _print(console: Console, blocks: tuple[RenderableType, ...]) -> None:
    lines = Segment.split_lines(console.render(Group(*blocks)))
    console.print(Text("\n").join(map(_finished, lines)), soft_wrap=True)


def _finished(segments: list[Segment]) -> Text:
    line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
    line.rstrip()  # rich pads lines to the full width
    # Wrapping can bring `::`, which a CI log obeys, to the start of a line.
    safe = printable(line.plain)
    return line if safe == line.plain else Text(safe)


def plain(text: str, style: str = "") -> Text:
    """Anyone's words, with control characters written out."""
    return Text(for_console(printable(text)), style, overflow="fold")


def unbroken(text: str, style: str = "") -> Text:
    """A command or path, left in one piece so that it can be copied."""
    return Text(printable(text), style, overflow="ignore", no_wrap=True)


def indented(block: RenderableType, columns: int = 2) -> RenderableType:
    return Padding.indent(block, columns)


def spaced(*blocks: RenderableType) -> RenderableType:
    """The blocks that are not "", with a blank line between them; "" if there are none."""
    lines: list[RenderableType] = []
    for block in filter(None, blocks):
        lines += ["", block]
    return Group(*lines[1:]) if lines else ""
