"""An author's LaTeX as a MathML tree, which a browser typesets and `terminal.formulas` draws."""

import html
import re
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

# What the converter misreads -> what it reads to the same effect
_RESPELLED = {
    r"\begin{aligned}": r"\begin{array}{rl}",
    r"\end{aligned}": r"\end{array}",
    r"\operatorname*": r"\operatorname",
    r"\not=": r"\ne ",
}
_MATRIX_BRACKETS = {("(", ")"), ("[", "]"), ("{", "}"), ("|", "|"), ("‖", "‖")}


def mathml_tree(tex: str, display: bool) -> Element:
    """Raises ValueError if the LaTeX cannot be read."""
    for written, respelled in _RESPELLED.items():
        tex = tex.replace(written, respelled)
    tex = re.sub(r"\\(arg|argmax|argmin)(?![A-Za-z])", r"\\operatorname{\1}", tex)  # unknown to the converter
    try:
        root = convert_to_element(tex, display="block" if display else "inline")
    except Exception as error:  # the converter's errors share no base class
        raise ValueError(f"This LaTeX cannot be read: {tex}") from error
    for element in root.iter():
        element.text = html.unescape(element.text or "")  # the converter writes character references
    for element in list(root.iter()):
        _group_matrices(element)
    return root


def ruled(table: Element, attribute: str, length: int) -> set[int]:
    """The columns or rows with a line after them, by `columnlines` or `rowlines`, as in an augmented matrix."""
    styles = table.get(attribute, "").split()[: length - 1]
    return {index for index, style in enumerate(styles) if style != "none"}


def _group_matrices(parent: Element) -> None:
    """The converter leaves a matrix's brackets loose beside it, so that a power would go to the bracket."""
    children: list[Element] = []
    for child in parent:
        children.append(child)
        if len(children) >= 3 and _is_matrix(*children[-3:]):
            group = Element("mrow")
            group.extend(children[-3:])
            group[0].attrib = {"fence": "true", "form": "prefix"}
            group[-1].attrib = {"fence": "true", "form": "postfix"}
            children[-3:] = [group]
    parent[:] = children


def _is_matrix(left: Element, middle: Element, right: Element) -> bool:
    """A binomial coefficient, which is a fraction with no rule, counts as one."""
    is_grid = middle.tag == "mtable" or middle.get("linethickness") == "0"
    return is_grid and (left.text, right.text) in _MATRIX_BRACKETS and not left.get("fence")
