"""The Markdown that authors write. The terminal and the page both parse it from here."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

LAB = r"<!--\s*lab:\s*(\w+)\s*-->"  # marks the place of an interactive lab in a lesson


def new_parser() -> MarkdownIt:
    """CommonMark with tables and `$LaTeX$`. HTML stays text, but for comments."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.inline.ruler.before("text", "comment", _skip_comment)
    return parser.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=True, double_inline=True
    )


def _skip_comment(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("<!--", state.pos) or "-->" not in state.src[state.pos : state.posMax]:
        return False
    state.pos = state.src.index("-->", state.pos) + len("-->")
    return True


def without_comments(source: str) -> str:
    """Drops the comments that start a line, which may span several paragraphs."""
    return re.sub(r"(?ms)^<!--.*?-->", "", source)
