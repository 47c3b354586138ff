"""Markdown, typed maths and a Result's words as HTML."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.anchors import anchors_plugin

from grader.reports.lessons import image_fault, link_fault, local_path
from grader.reports.markdown_dialect import new_parser, without_comments
from grader.reports.plain_text import printable
from grader.web.links import Links, image
from grader.web.maths import mathml

__all__ = ["image", "inline", "markdown", "mathml", "plain", "reading"]


def markdown(source: str, folder: Path, links: Links | None = None) -> Markup:
    """An author's Markdown, which lies in `folder`. HTML in it stays text, but for comments."""
    return Markup(_parser().render(without_comments(source), {"folder": folder, "links": links}))


def reading(pieces: Sequence[str]) -> Markup:
    """A line as it was read, from the student's words and LaTeX by turns."""
    shown = [
        _scrolling(rf"\displaystyle {piece}") if place % 2 else escape(printable(piece))
        for place, piece in enumerate(pieces)
    ]
    return Markup("").join(shown)


def _scrolling(tex: str) -> Markup:
    """A formula within a line. It cannot be broken, so one that is wider than the line scrolls."""
    return Markup('<span class="inline-formula">{}</span>').format(mathml(tex))


def inline(source: str) -> Markup:
    return Markup(_parser().renderInline(source, {"folder": Path(), "links": None}))


def plain(text: str) -> Markup:
    """A Result's words, which may be the student's. Indented lines are code, or a pointer into it."""
    blocks = []
    for indented, lines in groupby(printable(text).split("\n"), lambda line: line[:1].isspace()):
        block = str(escape("\n".join(lines)))
        if indented:
            blocks.append(f"<pre>{block}</pre>")
        elif block.strip():
            with_code = re.sub("`([^`\n]+)`", r"<code>\1</code>", block.strip())
            blocks.append(f'<p class="plain">{with_code}</p>')
    return Markup("".join(blocks))


@cache
def _parser() -> MarkdownIt:
    parser = new_parser().use(anchors_plugin, max_level=6)
    for rule in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(rule, _maths)
    for rule in ("th_open", "td_open"):
        parser.add_render_rule(rule, _cell)
    parser.add_render_rule("image", _image)
    parser.add_render_rule("link_open", _link)
    return parser


def _maths(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    if tokens[index].type == "math_inline":
        return str(_scrolling(tokens[index].content))
    return f'<span class="formula">{mathml(tokens[index].content, display=True)}</span>'


def _cell(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    # The page's security policy forbids the `style` attribute that would align it.
    cell = tokens[index]
    align = str(cell.attrs.get("style", "")).removeprefix("text-align:")
    return f'<{cell.tag} class="{align}">'


def _image(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    written = str(tokens[index].attrs["src"])
    if fault := image_fault(written, env["folder"]):
        return str(Markup('<span class="fault">An image is missing here: {}</span>').format(fault))
    source = image(local_path(written, env["folder"]))
    return str(Markup('<img src="{}" alt="{}">').format(source, tokens[index].content))


def _link(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    written = str(tokens[index].attrs["href"])
    if not (links := env["links"]):
        return str(Markup('<a href="{}">').format(written))
    if fault := link_fault(written, env["folder"], links.course.bank.folder):
        return str(Markup('<a class="fault" title="{}">(broken link) ').format(fault))
    return str(Markup('<a href="{}">').format(links.address(written, env["folder"])))
