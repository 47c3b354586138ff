"""What a student is shown of a visible check that failed. Nothing here may be used for a hidden one."""

import inspect
import re
import sys
import textwrap
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from grader.kinds.code.attempt import Attempt
from grader.kinds.code.blame import MAX_MESSAGE, authors_words, variables
from grader.kinds.code.cases import FormattedMessage
from grader.kinds.code.clean_slate import authors_lines, is_authors
from grader.sandbox import wire
from grader.sandbox.host.process import Stopped
from grader.sandbox.host.student_errors import failure_of

_MAX_ENTRIES = 200  # of an array that is shown whole
_MAX_VALUE = 1500  # characters, beyond which only the start and the end are shown
_START, _END = 1000, 400


def detail(
    error: BaseException, function: Callable[..., Any], parameters: dict[str, Any], attempt: Attempt
) -> str:
    """The check's source, the calls and what they gave, and the values that were compared."""
    printed = attempt.session.output[-MAX_MESSAGE:].rstrip()
    lines = [_source(function), "", *_calls(attempt)]
    said = {line.partition(": ")[2] for line in lines}
    for name, value in (parameters | variables(error)).items():
        if name not in attempt.fixtures and not callable(value) and (text := _shown(value)) not in said:
            lines.append(f"{name} = {text}")
    if not _is_told(error) and (text := str(error).strip()):
        lines.append(f"{type(error).__name__}: {text[:MAX_MESSAGE]}")
    if printed:
        lines.append(f"printed:\n{printed}")
    return "\n".join(lines).rstrip()


def _is_told(error: BaseException) -> bool:
    """Whether the check's message or its calls say all that the exception does."""
    if isinstance(error, Stopped) or failure_of(error):
        return True
    return bool(authors_words(error)) and not any(isinstance(part, FormattedMessage) for part in error.args)


def _source(function: Callable[..., Any]) -> str:
    code = getattr(inspect.unwrap(function), "__code__", None)
    if not code or not is_authors(code.co_filename):
        return ""
    return _block(authors_lines(code.co_filename), code.co_firstlineno)


@lru_cache(maxsize=256)
def _block(lines: tuple[str, ...], start: int) -> str:
    return textwrap.dedent("".join(inspect.getblock(list(lines[start - 1 :])))).rstrip()


def _calls(attempt: Attempt) -> Iterator[str]:
    for frame, reply in attempt.session.calls or ():
        _, keywords, *values = wire.decode(frame, lambda _: ...)
        (_, name, *args), kwargs = wire.arguments(keywords, values)
        arguments = [*map(_shown, args), *(f"{key}={_shown(value)}" for key, value in kwargs.items())]
        yield f"called: {name}({', '.join(arguments)})"
        if reply.error:
            yield f"raised: {reply.error.kind}: {reply.error.text}".rstrip(": ")
        elif reply.same is not None:
            yield "returned: its own argument"
        else:
            yield f"returned: {_shown(reply.value)}"


def _shown(value: Any) -> str:
    """On one line. The middle goes only from something far too long to compare by eye."""
    numpy = sys.modules.get("numpy")
    try:
        if numpy and isinstance(value, numpy.ndarray) and value.size <= _MAX_ENTRIES:
            text = f"array({_rounded(value.tolist())})"
        else:
            text = re.sub(r"\n\s*", " ", repr(value))
    except BaseException as error:
        if isinstance(error, ValueError | Stopped) or failure_of(error):
            return "<cannot be shown>"  # a huge number, or the student's own `__repr__`
        raise
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)
    return text if len(text) <= _MAX_VALUE else f"{text[:_START]} ... {text[-_END:]}"


def _rounded(entries: Any) -> str:
    """More digits than numpy shows, yet not 4.999999999999999; and a tenth of its time."""
    if isinstance(entries, list):
        return f"[{', '.join(map(_rounded, entries))}]"
    return repr(float(f"{entries:.12g}") if isinstance(entries, float) else entries)
