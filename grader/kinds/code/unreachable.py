"""What a test may ask that cannot be answered from outside the sandbox, so that its verdict would mean nothing."""

import re
from functools import lru_cache

# Each would pass or fail whatever the student's code did.
_ANYWHERE = re.compile(r"(?m)^[^#\n]*?\b(shares_memory|may_share_memory|gca|gcf|get_fignums)\(")
# Python answers these from the true class, which for a stand-in is never a library's.
_ABOUT_THE_TRUE_CLASS = re.compile(
    r"\bissubclass\(|\bassertIs\(type\(|\btype\(.*\) +is\b|\.__class__ +(is|==)"
)
_ABOUT_HINTS = re.compile(r"annotation|get_type_hints")


@lru_cache(maxsize=64)
def first_unreachable(lines: tuple[str, ...]) -> tuple[int, str] | None:
    """The line and the name of the first such call. `solution.plt.gca()` asks the sandbox, and is fine."""
    source = "".join(lines)
    found = next((each for each in _ANYWHERE.finditer(source) if _is_asked_here(each[0])), None)
    return (source.count("\n", 0, found.end()) + 1, found[1]) if found else None


def _is_asked_here(text: str) -> bool:
    return bool(re.search(r"(?<![.\w)])(np\.|numpy\.|plt\.|(matplotlib\.)?pyplot\.)?\w+\($", text))


def inspects_a_stand_in(line: str, inexact_classes: set[str]) -> bool:
    """Whether it asks for the true class of an object, or compares a type hint, where only a stand-in is here."""
    if _ABOUT_HINTS.search(line):
        return any(name.endswith(("GenericAlias", "UnionType")) for name in inexact_classes)
    return bool(_ABOUT_THE_TRUE_CLASS.search(line)) and not inexact_classes.isdisjoint(
        re.findall(r"\w+", line)
    )
