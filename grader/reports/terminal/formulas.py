"""Draws an author's LaTeX in text, from its MathML. What cannot be drawn is shown as it was written."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from itertools import zip_longest
from xml.etree.ElementTree import Element

from grader.reports.mathml import mathml_tree, ruled
from grader.reports.terminal.ascii_spelling import for_console, has_unicode, spelled
from grader.reports.terminal.boxes import Box
from grader.reports.terminal.formula_spacing import Atom, Spacing, broken, joined, symbol

_SUPERSCRIPTS = dict(zip("0123456789+−=()Tnikd′″∘*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵀⁿⁱᵏᵈ′″°*", strict=True))
# Unicode has a subscript x but no y, and the two should look alike.
_SUBSCRIPTS = dict(zip("0123456789+−=()ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₙ", strict=True))
_SCRIPTS = {"^": _SUPERSCRIPTS, "_": _SUBSCRIPTS}
_ACCENTS = {"¯": "\u0304", "―": "\u0304", "^": "\u0302", "~": "\u0303", "˙": "\u0307", "→": "\u20d7"}
_FIRST_STYLED_LETTER = "\U0001d400"  # bold and script letters from here on are missing from most fonts
_COLUMNS_PER_EM = 3


def drawn(tex: str, width: int, display: bool) -> list[Box]:
    """A formula, in the pieces between which a line may break."""
    try:
        [row] = mathml_tree(tex, display)
        return broken(_atoms(row, display), width)
    except (ValueError, RecursionError):
        return [Box([for_console(word)]) for word in tex.split()]


def _atoms(elements: Iterable[Element], display: bool) -> list[Atom]:
    return [_atom(element, display) for element in elements]


def _contents(element: Element, display: bool) -> list[Atom]:
    """An argument's atoms, without the braces round it."""
    if element.tag == "mrow" and not _has_brackets(element):
        return _atoms(element, display)
    return [_atom(element, display)]


def _atom(element: Element, display: bool) -> Atom:
    """Raises ValueError for anything that is not listed here."""
    text = element.text or ""
    match element.tag, list(element):
        case "mi" | "mn" | "mo", [] if not text.startswith("\\"):  # that is a command which was not known
            return symbol("".join(map(_unstyled, text)))
        case "mtext", []:
            words = re.sub(r"\s", " ", text)
            return Atom(Box([for_console(words)]), Spacing.SPACE if words.isspace() else Spacing.PLAIN)
        case "mspace", []:
            return _space(element)
        case "mrow", children if _has_brackets(element):
            return _bracketed(children, display)
        case "mstyle", children:
            return _group(children, display and element.get("displaystyle") != "false")
        case "menclose", children if element.get("notation") == "box":
            return Atom(_framed(joined(_atoms(children, display))), Spacing.GROUP)
        case "mrow", children:
            return _group(children, display)
        case "mfrac", [top, bottom] if element.get("linethickness") == "0":
            return Atom(_grid([[joined(_contents(part, False))] for part in (top, bottom)], ["center"], ""))
        case "mfrac", [top, bottom]:
            return _fraction(_contents(top, display), _contents(bottom, display), display)
        case "msqrt", [inner]:
            return _root(inner, index="")
        case "mroot", [inner, index]:
            return _root(inner, index=_script("^", index).lines[0])
        case "mover", [base, accent] if accent.text in _ACCENTS:
            return _accented(base, _ACCENTS[accent.text])
        case "munder", [base, line] if line.text in ("⏟", "―"):
            return _atom(base, display)
        case "msup" | "mover", [base, above]:
            return _scripted(_atom(base, display), {"^": above}, display)
        case "msub" | "munder", [base, below]:
            return _scripted(_atom(base, display), {"_": below}, display)
        case "msubsup" | "munderover", [base, below, above]:
            return _scripted(_atom(base, display), {"_": below, "^": above}, display)
        case "mtable", [_, *_]:
            return Atom(_table(element, display), Spacing.GROUP)
    raise ValueError(f"<{element.tag}> cannot be drawn.")


def _unstyled(character: str) -> str:
    if character == "⊤":  # \top, the transpose
        return "T"
    return unicodedata.normalize("NFKC", character) if character >= _FIRST_STYLED_LETTER else character


def _space(element: Element) -> Atom:
    width = "2em" if element.get("linebreak") else element.get("width", "")
    if width in ("1em", "2em"):
        return Atom(Box([" " * int(width[0]) * _COLUMNS_PER_EM]), Spacing.WIDE_SPACE)
    return Atom(Box(["" if width.startswith(("negative", "-")) else " "]), Spacing.SPACE)


def _group(children: list[Element], display: bool) -> Atom:
    atoms = _atoms(children, display)
    if len(atoms) == 1 and atoms[0].role is not Spacing.COMMA:  # {,} is a comma within a number
        return atoms[0]
    is_sum = any(atom.role is Spacing.OPERATOR for atom in atoms)
    return Atom(joined(atoms), Spacing.SUM if is_sum else Spacing.PLAIN)


def _has_brackets(row: Element) -> bool:
    return len(row) > 0 and row[0].get("form") == "prefix"


def _bracketed(children: list[Element], display: bool) -> Atom:
    """Brackets that grow with what they hold. `cases` has only the left one."""
    left, *inner = children
    right = inner.pop().text if inner and inner[-1].get("form") == "postfix" else ""
    is_matrix = [child.tag for child in inner] == ["mtable"]
    box = joined(_atoms(inner, display and not is_matrix))
    if is_matrix and box.tall:
        box = Box.beside([" ", box, " "])
    return Atom(box.bracketed(left.text or "", right or ""), Spacing.GROUP)


def _framed(box: Box) -> Box:
    """With a rule above and below, since brackets alone would make it a matrix."""
    top, bottom, side = ("┌─┐", "└─┘", "│") if has_unicode() else ("+-+", "+-+", "|")
    above, below = (
        left + rule * (box.width + 2) + right for left, rule, right in (tuple(top), tuple(bottom))
    )
    return Box([above, *(f"{side} {line} {side}" for line in box.lines), below], box.baseline + 1)


def _fraction(top: list[Atom], bottom: list[Atom], display: bool) -> Atom:
    over, under = joined(top), joined(bottom)
    if display:
        rule = Box([for_console("─") * (max(over.width, under.width) + 2)])
        return Atom(Box.stacked([over, rule, under], baseline=len(over.lines)), Spacing.FRACTION)
    if not all(atom.role in (Spacing.PLAIN, Spacing.WORD, Spacing.GROUP, Spacing.ROOT) for atom in top):
        over = over.bracketed()
    if len(bottom) != 1 or bottom[0].role in (Spacing.FRACTION, Spacing.SUM):
        under = under.bracketed()
    return Atom(Box.beside([over, "/", under]), Spacing.FRACTION)


def _root(inner: Element, index: str) -> Atom:
    box = joined(_contents(inner, display=False))
    is_one_thing = box.width == 1 or box.lines[0].replace(".", "").isdecimal()
    if not (is_one_thing and has_unicode()):
        box = box.bracketed()
    return Atom(Box.beside([index, for_console("√"), box]), Spacing.ROOT)


def _accented(base: Element, accent: str) -> Atom:
    box = joined(_contents(base, display=False))
    if has_unicode() and box.width == 1 and not box.tall:
        return Atom(Box.beside([box, accent]))
    return Atom(Box.beside([spelled(accent), box.bracketed()]), Spacing.WORD)


def _scripted(base: Atom, scripts: dict[str, Element], display: bool) -> Atom:
    if base.role is Spacing.BIG_OPERATOR and display:
        limits = {sign: joined(_contents(script, False), tight=True) for sign, script in scripts.items()}
        boxes = [box for box in (limits.get("^"), base.box, limits.get("_")) if box]
        return Atom(Box.stacked(boxes, len(limits["^"].lines) if "^" in limits else 0), base.role)
    box = base.box.bracketed() if base.role in (Spacing.FRACTION, Spacing.ROOT, Spacing.SUM) else base.box
    role: Spacing = (
        base.role if base.role in (Spacing.BIG_OPERATOR, Spacing.NAME, Spacing.RELATION) else Spacing.PLAIN
    )
    for sign, element in scripts.items():
        script = _script(sign, element)
        level = 0 if sign == "^" else len(box.lines) - 1  # the top or the foot of a matrix
        beside = Box.beside([Box(box.lines, level), script])
        box = Box(beside.lines, beside.baseline - level + box.baseline)
        if role is Spacing.PLAIN and script.lines[0].startswith(sign):
            role = Spacing.WORD  # or x^a b would read as x^(ab)
    return Atom(box, role)


def _script(sign: str, element: Element) -> Box:
    """In small characters if there is one for each; else after ^ or _, as it would be typed."""
    box = joined(_contents(element, display=False), tight=True)
    text, small = box.lines[0], _SCRIPTS[sign]
    if box.tall:
        return Box.beside([sign, box.bracketed()])
    if has_unicode() and set(text) <= small.keys():
        return Box(["".join(small[character] for character in text)])
    is_one_thing = len(text) == 1 or text.isdigit() or (text.isalpha() and sign == "_")
    return Box([sign + text if is_one_thing else f"{sign}({text})"])


def _table(table: Element, display: bool) -> Box:
    rows = [[joined(_atoms(cell, display)) for cell in row] for row in table]
    whole_numbers = all(re.fullmatch(r"[-−]?\d+", cell.lines[0]) for row in rows for cell in row)
    usual = "right" if whole_numbers else "center"
    aligns = [cell.get("columnalign", usual) for cell in max(table, key=len)]
    is_equations = aligns[:2] == ["right", "left"]
    return _grid(rows, aligns, " " if is_equations else "  ", ruled(table, "columnlines", len(aligns)))


def _grid(rows: list[list[Box]], aligns: list[str], gap: str, bars: Collection[int] = ()) -> Box:
    """`bars` are the columns with an upright line after them."""
    widths = [max(cell.width for cell in column) for column in zip_longest(*rows, fillvalue=Box([""]))]
    # Two rows have no middle for the baseline, and tall rows would run together.
    airy = len(rows) == 2 or any(cell.tall for row in rows for cell in row)
    lines: list[Box] = []
    for row in rows:
        if airy and lines:
            lines.append(_grid_row([Box([""])] * len(widths), widths, aligns, gap, bars))
        lines.append(_grid_row(row, widths, aligns, gap, bars))
    width = max(line.width for line in lines)
    height = sum(len(line.lines) for line in lines)
    return Box.stacked([line.widened(width, "left") for line in lines], baseline=(height - 1) // 2)


def _grid_row(row: list[Box], widths: list[int], aligns: list[str], gap: str, bars: Collection[int]) -> Box:
    extent = Box.beside(row)
    bar = Box([gap + for_console("│")] * len(extent.lines), extent.baseline)
    parts: list[Box | str] = []
    for column, (cell, width, align) in enumerate(zip(row, widths, aligns, strict=False)):
        parts += [gap, cell.widened(width, align)]
        if column in bars:
            parts.append(bar)
    return Box.beside(parts[1:])
