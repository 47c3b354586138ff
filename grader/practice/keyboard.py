"""Reads answers, and the few words that steer a practice run, from a terminal or a pipe."""

import select
import sys
import time
from contextlib import suppress

import click

from grader.practice.answering import looks_like_a_file
from grader.reports.plain_text import printable

# what may be typed -> what it does. A bare letter could be an answer, so short forms need the colon.
_WORDS = {
    **{word: word for word in ("hint", "skip", "show", "edit", "new", "mark", "help", "quit")},
    ":h": "hint",
    ":s": "skip",
    ":n": "skip",
    ":e": "edit",
    ":q": "quit",
    "next": "skip",
    "exit": "quit",
    "?": "help",
}
_PASTE_SECONDS = 0.02  # lines that come closer together than this were pasted, not typed


def order_in(line: str) -> str:
    """What a line tells the run to do; empty if it is an answer."""
    word = line.strip().casefold()
    return _WORDS.get(word) or _WORDS.get(word.lstrip(":/"), "")


def enable_editing() -> None:
    """Arrow keys and history at the prompt, where Python has them."""
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401


def read_line(prompt: str) -> str:
    line = input(prompt)
    if not sys.stdin.isatty():
        click.echo(printable(line))  # as a terminal would have
    return line


def read_answer(prompt: str, several_lines: bool) -> str:
    """One line, or several up to an empty one. A bracket left open, as in a pasted matrix, asks for more."""
    lines = [read_line(prompt)]
    first = lines[0].strip()
    if not first or order_in(first) or looks_like_a_file(first):
        return first
    with suppress(EOFError):
        while several_lines or _is_open("".join(lines)):
            lines.append(read_line("... ".rjust(len(prompt))))
            if lines[-1].strip():
                continue
            # An empty line with more already behind it is inside something pasted.
            if not (several_lines and sys.stdin.isatty() and key_waiting(_PASTE_SECONDS)):
                break
    return "\n".join(lines).strip()


def read_waiting() -> str:
    """What `key_waiting` found: a line, or all of a paste. The terminal has echoed it, as `input` would again."""
    if not sys.stdin.isatty():
        return read_line("").strip()
    if not (text := sys.stdin.readline()):
        raise EOFError
    while text.strip() and not order_in(text) and key_waiting(_PASTE_SECONDS):
        line = sys.stdin.readline()
        if not line:
            break
        text += line
    return text.strip()


def key_waiting(seconds: float) -> bool:
    """Whether there is input to read, after waiting at most this long. A pipe is simply read."""
    if not sys.stdin.isatty():
        return True
    if sys.platform == "win32":
        import msvcrt

        time.sleep(seconds)
        return msvcrt.kbhit()
    return bool(select.select([sys.stdin], [], [], seconds)[0])


def _is_open(text: str) -> bool:
    return sum(map(text.count, "([{")) > sum(map(text.count, ")]}"))
