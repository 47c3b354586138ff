"""What a test may ask that cannot be answered from outside the sandbox, so that its verdict would mean nothing."""

import re
from functools import lru_cache

# Each would pass or fail whatever the student's code did.
_ANYWHERE = re.compile(
    r"(?m)^[^#\n]*?\b(shares_memory|may_share_memory|pytest\.warns|deprecated_call"
    r"|inspect\.(?:signature|getsource|getfullargspec))\b"
)
# What sees the stand-in for a student's object, function or exception, and so fails even for right code.
_REFLECTION = r"""(?x) (?<![.\w]) (inspect|dataclasses)\. | GeneratorType | \.__(class|dict|cause|code|annotations)__
    | (?<![.\w]) (is_dataclass|asdict|astuple|vars|dir|issubclass|isgenerator\w*) \(
    | (\.type|\btype\(.*\)) \s*(is|==|,)\s* (solution\.|\w+Error)
    | (\) | (?<![.\w])\w+) \.__(name|doc)__ \s*=="""


@lru_cache(maxsize=64)
def first_unreachable(lines: tuple[str, ...]) -> tuple[int, str] | None:
    """The line and the name of the first such call."""
    source = "".join(lines)
    found = _ANYWHERE.search(source)
    return (source.count("\n", 0, found.end()) + 1, found[1]) if found else None


def inspects_a_stand_in(line: str) -> bool:
    return bool(re.search(_REFLECTION, line))
