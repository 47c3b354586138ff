"""Markdown as HTML and LaTeX as MathML, which browsers draw by themselves."""

import base64
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element, tostring

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from grader.reports.markdown_dialect import new_parser, without_comments
from grader.reports.mathml import mathml_tree
from grader.reports.plain_text import printable

_IMAGES = {".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg"}
_CLOSERS = set(")]}|‖⟩!′%…⋯")
_LAYOUT = {
    *("accent", "columnalign", "columnspan", "display", "displaystyle", "fence", "form", "linethickness"),
    *("lspace", "mathvariant", "maxsize", "minsize", "movablelimits", "rspace", "stretchy", "width"),
}


@lru_cache(maxsize=2048)
def mathml(tex: str, display: bool = False) -> Markup:
    """LaTeX that cannot be typeset is shown as it was written."""
    try:
        root = mathml_tree(tex, display)
    except ValueError:
        return Markup("<code>{}</code>").format(tex)
    for element in root.iter():
        _tidy(element)
    for element in root.iter():
        _space_signs(element)
    return Markup(tostring(root, "unicode", short_empty_elements=False))


def _tidy(element: Element) -> None:
    element.attrib = {name: value for name, value in element.attrib.items() if name in _LAYOUT}
    if element.tag == "mi" and re.fullmatch("[Α-Ω∇]", element.text or ""):
        element.set("mathvariant", "normal")  # upright, as TeX sets them
    elif element.tag == "mo" and element.text in ("/", "|", "‖"):
        element.attrib |= {"lspace": "0", "rspace": "0"}


def _space_signs(row: Element) -> None:
    """The converter spaces the minus sign in (−2, 0) as a subtraction."""
    for before, sign in pairwise(row):
        if sign.text in ("−", "+", "±") and before.tag == "mo" and before.text not in _CLOSERS:
            sign.set("form", "prefix")


def image(file: Path) -> str:
    """An image as a `data:` address, so that the server needs no route that hands out a bank's files."""
    if file.suffix.lower() not in _IMAGES or not file.is_file():
        return ""
    return f"data:{_IMAGES[file.suffix.lower()]};base64,{base64.b64encode(file.read_bytes()).decode()}"


def markdown(source: str, folder: Path) -> Markup:
    """An author's Markdown, whose images lie in `folder`. HTML in it stays text, but for comments."""
    return Markup(_parser().render(without_comments(source), {"folder": folder}))


def inline(source: str) -> Markup:
    return Markup(_parser().renderInline(source, {"folder": Path()}))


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
    parser = new_parser()
    for rule in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(rule, _maths)
    for rule in ("th_open", "td_open"):
        parser.add_render_rule(rule, _cell)
    parser.add_render_rule("image", _image)
    return parser


def _maths(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    if tokens[index].type == "math_inline":
        return str(mathml(tokens[index].content))
    return f'<span class="formula">{mathml(tokens[index].content, display=True)}</span>'


def _cell(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    # The page's security policy forbids the `style` attribute that would align it.
    cell = tokens[index]
    align = str(cell.attrs.get("style", "")).removeprefix("text-align:")
    return f'<{cell.tag} class="{align}">'


def _image(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    source = image(env["folder"] / unquote(str(tokens[index].attrs["src"])))
    return str(Markup('<img src="{}" alt="{}">').format(source, tokens[index].content))
