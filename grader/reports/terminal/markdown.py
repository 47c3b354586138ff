"""An author's Markdown, laid out by rich, with its `$LaTeX$` drawn by `formulas`."""

import re
from collections.abc import Iterator

from markdown_it.token import Token
from rich.console import Console, ConsoleOptions, JustifyMethod, RenderResult
from rich.markdown import Heading, Markdown, TableDataElement
from rich.segment import Segment

from grader.reports.markdown_dialect import LAB, new_parser, without_comments
from grader.reports.plain_text import printable
from grader.reports.terminal.ascii_spelling import for_console
from grader.reports.terminal.boxes import Box

# rich wraps single lines at spaces. So two kinds of private-use character stand in while it does: glue for a
# space that must not break, and a numbered slot for a formula that is several lines tall.
_GLUE = "\U0010fffd"
_FIRST_SLOT = 0x100000
_SLOT = re.compile(f"([\U00100000-\U0010fffc]){_GLUE}*")
_UNBROKEN = 36  # columns; a formula or code span up to this wide is kept on one line
_MARGIN = "  "
_DISPLAY_INDENT = 4


class _LeftHeading(Heading):
    LEVEL_ALIGN = {}


class _FoldingCell(TableDataElement):
    """rich would cut a long word short."""

    def __init__(self, justify: JustifyMethod) -> None:
        super().__init__(justify)
        self.content.overflow = "fold"


class AuthorsMarkdown(Markdown):
    """No text makes this fail. A formula that cannot be drawn is shown as it was written."""

    elements = Markdown.elements | {
        "heading_open": _LeftHeading,
        "td_open": _FoldingCell,
        "th_open": _FoldingCell,
    }

    def __init__(self, source: str) -> None:
        super().__init__("", code_theme="ansi_dark", hyperlinks=False)
        source = re.sub(rf"(?m)^{LAB}", r"\n*[The \1 lab goes here: `grade serve` opens it.]*\n", source)
        source = without_comments(source).replace("\r\n", "\n")
        self.markup = printable(_SLOT.sub("?", source))
        self._tall: list[Box] = []

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        # Not rich's Padding, which would crop a matrix that is too wide.
        options = options.update_width(options.max_width - len(_MARGIN))
        self.parsed = list(self._drawable(new_parser().parse(self.markup), options.max_width))
        lines = Segment.split_lines(Segment.simplify(self._segments(console, options)))
        rows = [row for line in lines for row in self._with_tall_formulas(line)]
        # rich pads lists, tables and code with blank lines of their own. One between blocks is enough.
        blank_is_due = started = False
        for row in rows:
            if not "".join(segment.text for segment in row).strip(f" {_GLUE}"):
                blank_is_due = started
                continue
            if blank_is_due:
                yield Segment.line()
            yield Segment(_MARGIN)
            yield from (Segment(text.replace(_GLUE, " "), style) for text, style, _ in row)
            yield Segment.line()
            blank_is_due, started = False, True

    def _segments(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for part in super().__rich_console__(console, options):
            assert isinstance(part, Segment)
            yield part

    def _drawable(self, tokens: list[Token], width: int) -> Iterator[Token]:
        """The tokens, with those that rich does not know turned into text."""
        for token in tokens:
            match token.type:
                case "inline":
                    yield from self._drawable(token.children or [], width)
                case "math_inline":
                    yield _text(self._formula(token.content, min(width, _UNBROKEN), display=False))
                case "math_inline_double":  # displayed, in the middle of a paragraph
                    yield _text(f"\n\n{self._displayed(token.content, width)}\n\n")
                case "math_block":
                    yield Token("paragraph_open", "p", 1)
                    yield _text(self._displayed(token.content, width))
                    yield Token("paragraph_close", "p", -1)
                case "code_inline":
                    code = f"`{token.content}`"  # where there is no colour, the quotes say where it ends
                    yield token.copy(content=_glued(code) if len(code) <= _UNBROKEN else code)
                case "image":
                    yield _text(f"[{token.content or 'A picture'}: `grade serve` shows it.]")
                case _:
                    yield token.copy(content=for_console(token.content))

    def _displayed(self, tex: str, width: int) -> str:
        return _GLUE * _DISPLAY_INDENT + self._formula(tex, width - 2 * _DISPLAY_INDENT, display=True)

    def _formula(self, tex: str, width: int, display: bool) -> str:
        from grader.reports.terminal.formulas import drawn  # slow to load, and many texts have no maths

        words = []
        for box in drawn(tex, width, display):
            if box.tall:
                words.append(chr(_FIRST_SLOT + len(self._tall)).ljust(box.width, _GLUE))
                self._tall.append(box)
            else:
                words.append(_glued(box.lines[0]))
        return " ".join(words)

    def _with_tall_formulas(self, line: list[Segment]) -> list[list[Segment]]:
        """A line that holds a slot grows upward and downward, and gets air on both sides."""
        text = "".join(segment.text for segment in line)
        if not _SLOT.search(text):
            return [line]
        pieces: list[Box | str] = []
        end = 0
        for slot in _SLOT.finditer(text):
            box = self._tall[ord(slot[1]) - _FIRST_SLOT]
            pieces += [text[end : slot.start()], box]
            end = slot.end()
        rows = [[Segment(row)] for row in Box.beside([*pieces, text[end:]]).lines]
        return [[], *rows, []]


def with_formulas_drawn(text: str) -> str:
    """Plain text with each formula drawn, if that takes one line."""
    from grader.reports.terminal.formulas import drawn

    [line] = new_parser().parseInline(text)
    for token in line.children or []:
        if token.type == "math_inline":
            boxes = drawn(token.content, _UNBROKEN, display=False)
            if not any(box.tall for box in boxes):
                text = text.replace(f"${token.content}$", " ".join(box.lines[0] for box in boxes), 1)
    return text


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)


def _glued(text: str) -> str:
    return text.replace(" ", _GLUE)
