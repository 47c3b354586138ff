"""LaTeX as the MathML that browsers draw. Chromium knows only MathML Core, so the rest becomes classes."""

import re
from functools import lru_cache
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup

from grader.reports.mathml import mathml_tree, ruled

_CLOSERS = set(")]}|‖⟩!′%…⋯")
_OPENERS = set("([{⟨")
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_LAYOUT = {
    *("accent", "columnalign", "columnspan", "display", "displaystyle", "fence", "form", "linethickness"),
    *("lspace", "mathvariant", "maxsize", "minsize", "movablelimits", "rspace", "stretchy", "width"),
    *("mathcolor", "notation"),
}
_THIN_SPACE = "0.167em"


@lru_cache(maxsize=2048)
def mathml(tex: str, display: bool = False) -> Markup:
    """LaTeX that cannot be typeset is shown as it was written."""
    try:
        root = mathml_tree(tex, display)
    except ValueError:
        return Markup("<code>{}</code>").format(tex)
    rules = [rule for table in root.iter("mtable") for rule in _rules(table)]
    for element in root.iter():
        _tidy(element)
    for cell, side in rules:
        cell.set("class", f"{cell.get('class', '')} {side}".strip())
    for element in list(root.iter()):
        if element.tag in ("mrow", "mtd", "mstyle", "msqrt"):
            _space_signs(element)
            _space_names(element)
    return Markup(tostring(root, "unicode", short_empty_elements=False))


def _rules(table: Element) -> list[tuple[Element, str]]:
    """Each cell with a line after it, as in an augmented matrix, and the class that draws the line."""
    found = []
    for row_number, row in enumerate(table):
        for column_number, cell in enumerate(row):
            if column_number in ruled(table, "columnlines", len(row)):
                found.append((cell, "rule-right"))
            if row_number in ruled(table, "rowlines", len(table)):
                found.append((cell, "rule-below"))
    return found


def _tidy(element: Element) -> None:
    element.attrib = {name: value for name, value in element.attrib.items() if name in _LAYOUT}
    if element.tag == "menclose":
        element.tag = "mrow"
        element.set("class", element.attrib.pop("notation", ""))
    elif element.tag == "mi" and re.fullmatch("[Α-Ω∇]", element.text or ""):
        element.set("mathvariant", "normal")  # upright, as TeX sets them
    elif element.tag == "mo" and element.text in ("/", "|", "‖"):
        element.attrib |= {"lspace": "0", "rspace": "0"}
    if element.tag == "mo" and element.get("fence") == "true":
        element.attrib.setdefault("stretchy", "true")


def _space_signs(row: Element) -> None:
    """The converter spaces the minus sign in (−2, 0) as a subtraction."""
    for before, sign in pairwise(row):
        if sign.text in ("−", "+", "±") and before.tag == "mo" and before.text not in _CLOSERS:
            sign.set("form", "prefix")


def _space_names(row: Element) -> None:
    """The converter runs `2\\sin x` together, as 2sinx."""
    spaced = list(row[:1])
    for before, after in pairwise(row):
        name_first = _is_name(before) and _starts_a_value(after)
        name_second = _is_name(after) and (before.tag not in ("mo", "mspace") or before.text in _CLOSERS)
        if name_first or name_second:
            spaced.append(Element("mspace", width=_THIN_SPACE))
        spaced.append(after)
    row[:] = spaced


def _is_name(element: Element) -> bool:
    """Whether it is the name of a function, perhaps with a power or a base."""
    if element.tag in _SCRIPTED and len(element):
        return _is_name(element[0])
    text = element.text or ""
    return element.tag == "mi" and len(text) > 1 and text.isalpha()


def _starts_a_value(element: Element) -> bool:
    if element.tag == "mrow" and len(element):
        return element[0].text not in _OPENERS
    return element.tag not in ("mo", "mspace") or element.text in ("|", "‖")
