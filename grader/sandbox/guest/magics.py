"""Turns a notebook cell into the Python that Jupyter would run, keeping every line at its number."""

import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress

# The cell magics that run their body as Python and keep what it defines. No other cell magic's body is run.
_RUN_THEIR_BODY = {"%%time", "%%capture", "%%prun"}
# The line magics that bring in names from elsewhere.
_LOAD_NAMES = {"%run", "%load", "%loadpy", "%store", "%aimport"}
ANY_NAME = "*"

_TARGETS = r"(?P<targets>(?:[\w.,:() ]|\[[^\]]*\])+=\s*)?"
_TIMED = re.compile(rf"(?P<indent>\s*){_TARGETS}%time\s+(?=[^-\s])")
_COMMAND = re.compile(
    rf"""\s*(?: {_TARGETS}(?:%|!(?!=))
             | \? | [\w.*]+\?\??\s*$                              # help
             | (?:pip3?|conda)\ install\  | (?:cd|ls)\ +[\w~"']   # Jupyter takes these without a %
         )""",
    re.VERBOSE,
)
_DEFINED = re.compile(r"(?m)^\s*(?:(?:async def|c?p?def|class) +(\w+)|(\w+) *=)")

# A line that is not run, from 0, and the names that it might have set.
Omitted = dict[int, set[str]]


def without_cell_magics(cell: str) -> tuple[str, Omitted]:
    """The body to run, which is blank under a magic that is not known to run Python."""
    lines = cell.split("\n")
    for number, line in enumerate(lines):
        words = line.split()
        if not words or words[0].startswith("#"):
            continue
        if not words[0].startswith("%%"):
            indent = line.removesuffix(line.lstrip())
            return "\n".join(each.removeprefix(indent) for each in lines), {}
        if words[0] not in _RUN_THEIR_BODY:
            return "", {number: {defined or assigned for defined, assigned in _DEFINED.findall(cell)}}
        lines[number] = ""
    return "", {}


def without_line_magics(cell: str) -> tuple[str, Omitted]:
    """A command counts only where a statement starts, so never inside a string or brackets."""
    lines = cell.split("\n")
    omitted: Omitted = {}
    number = 0
    while number < len(lines):
        line = lines[number]
        if timed := _TIMED.match(line):
            line = lines[number] = timed["indent"] + (timed["targets"] or "") + line[timed.end() :]
        command = _COMMAND.match(line)
        if not command:
            number += _statement_length(lines, number)
            continue
        magic = line.split()[0]
        if magic == "%pylab":
            replacement = "from pylab import *"
        else:
            replacement = "pass"
            targets = re.findall(r"\w+", command["targets"] or "")
            omitted[number] = {ANY_NAME} if magic in _LOAD_NAMES else set(targets)
        lines[number] = line.removesuffix(line.lstrip()) + replacement
        number += 1
        while line.endswith("\\") and number < len(lines):
            line, lines[number] = lines[number], ""
            number += 1
    return "\n".join(lines), omitted


def _statement_length(lines: list[str], start: int) -> int:
    """How many lines Python reads as one, from `start`. One that never ends takes the rest."""
    if not lines[start].partition("#")[0].strip():
        return 1
    rest: Iterator[str] = (lines[number].lstrip() + "\n" for number in range(start, len(lines)))
    with suppress(tokenize.TokenError, SyntaxError, ValueError):
        for token in tokenize.generate_tokens(rest.__next__):
            if token.type == tokenize.NEWLINE:
                return token.end[0]
    return len(lines) - start
