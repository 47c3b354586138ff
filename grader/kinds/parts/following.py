"""Follow-through: a part that is right, given the student's own earlier answers, earns its marks."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.errors import Unreadable
from grader.kinds.base import Answer, Fault, Problem
from grader.kinds.open_ended import OpenEnded
from grader.maths.exceptions import MathsError
from grader.result import Result, Status

if TYPE_CHECKING:
    from grader.maths.parse.bindings import Binding


def followed(parts: Mapping[str, Problem], texts: Mapping[str, str], result: Result) -> Result:
    """A part's Result, raised to full marks if its answer follows from `texts`, the answers by part."""
    part = parts[result.problem]
    if not isinstance(part, OpenEnded) or result.status in (Status.CORRECT, Status.ERROR):
        return result
    sources = _named_in(part.follows, parts)
    if not sources or not {part.id, *sources} <= texts.keys():
        return result
    with suppress(Unreadable, MathsError):  # then there is nothing to follow from
        if part.follows_from(_bindings(sources, texts), Answer.typed(texts[part.id])):
            feedback = f"That follows from your answer to {' and '.join(sources)}, so it earns its marks."
            return replace(result, status=Status.CORRECT, score=part.points, feedback=feedback)
    return result


def faults(parts: Mapping[str, Problem]) -> Iterator[Fault]:
    for index, (name, part) in enumerate(parts.items()):
        if isinstance(part, OpenEnded) and part.follows:
            earlier = list(parts)[:index]
            if fault := _fault_in(part, _named_in(part.follows, parts), earlier):
                yield ("parts", name, "follows"), fault


def _fault_in(part: OpenEnded, sources: dict[str, Problem], earlier: list[str]) -> str:
    if not sources:
        return "`follows` must name an earlier part. Write `_` for a space, dot or dash in its name."
    for name, source in sources.items():
        if name not in earlier or not isinstance(source, OpenEnded):
            return f"`{name}` must be an earlier part, of kind numeric or expression."
    keys = {name: source.key() for name, source in sources.items()}
    try:
        if part.follows_from(_bindings(sources, keys), Answer.typed(part.key())):
            return ""
    except (Unreadable, MathsError) as error:
        return f"`follows` cannot be worked out. {error}."
    return "with the keys of the earlier parts, `follows` does not give `answer`. Correct one of them."


def _in_a_formula(name: str) -> str:
    return re.sub(r"[ .-]", "_", name)


def _named_in(formula: str, parts: Mapping[str, Problem]) -> dict[str, Problem]:
    """The parts whose names stand in a formula as whole words, perhaps with a subscript."""
    found = {}
    for name in sorted(parts, key=len, reverse=True):  # `mean_x` is not an entry of `mean`
        if not name[0].isdigit():
            word = rf"(?<![^\W\d]){re.escape(_in_a_formula(name))}(?![^\W_])"
            formula, count = re.subn(word, " ", formula)
            found[name] = count
    return {name: part for name, part in parts.items() if found.get(name)}


def _bindings(sources: Mapping[str, Problem], texts: Mapping[str, str]) -> dict[str, "Binding"]:
    return {
        _in_a_formula(name): source.binding(texts[name])
        for name, source in sources.items()
        if isinstance(source, OpenEnded)
    }
