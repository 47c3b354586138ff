"""Sets the atoms of a formula in a row: where spaces go, and where a line may break."""

import unicodedata
from dataclasses import dataclass
from enum import Enum, auto

from grader.reports.terminal.ascii_spelling import for_console
from grader.reports.terminal.boxes import Box


class Spacing(Enum):
    PLAIN = auto()
    RELATION = auto()
    OPERATOR = auto()
    BIG_OPERATOR = auto()
    COMMA = auto()
    OPENING = auto()  # a bracket, or the sign of a negative number
    NAME = auto()  # of a function
    WORD = auto()  # ends in letters that the next atom must not run into
    SPACE = auto()
    WIDE_SPACE = auto()
    FRACTION = auto()
    ROOT = auto()
    SUM = auto()  # in braces, so it needs brackets to take a power
    GROUP = auto()  # in brackets of its own


@dataclass(frozen=True)
class Atom:
    box: Box
    role: Spacing = Spacing.PLAIN


_SYMBOLS = {
    Spacing.OPERATOR: "+−±∓×·⋅÷∘⊗⊙⊕∪∩∖⧵∧∨",
    Spacing.BIG_OPERATOR: "∑∏∫∬∮⋃⋂",
    Spacing.COMMA: ",;:",
    Spacing.OPENING: "([{⟨⌊⌈¬",
    Spacing.PLAIN: "|∞∂∇∀∃∅∠⋯⋮⋱∗⋆",  # Unicode files these with the relations
}
_SPACES = (Spacing.SPACE, Spacing.WIDE_SPACE)
_BETWEEN_TERMS = (Spacing.RELATION, Spacing.OPERATOR, Spacing.COMMA, *_SPACES)


def symbol(text: str) -> Atom:
    shown = for_console(text)
    role = _role_of(text)
    if role is Spacing.PLAIN and shown != text and shown.isalpha():
        role = Spacing.WORD
    return Atom(Box([shown]), role)


def _role_of(text: str) -> Spacing:
    if len(text) != 1:
        return Spacing.NAME if text[:1].isalpha() else Spacing.PLAIN
    for role, symbols in _SYMBOLS.items():
        if text in symbols:
            return role
    return Spacing.RELATION if unicodedata.category(text) == "Sm" else Spacing.PLAIN


def broken(
    atoms: list[Atom],
    width: int,
    at: tuple[Spacing, ...] = (Spacing.WIDE_SPACE, Spacing.RELATION, Spacing.OPERATOR),
) -> list[Box]:
    """Broken only as far as it takes to fit: at wide spaces first, then before relations, then after signs."""
    whole = joined(atoms)
    if whole.width <= width or not at:
        return [whole]
    runs: list[list[Atom]] = [[]]
    for atom in atoms:
        if atom.role is not at[0]:
            runs[-1].append(atom)
        elif atom.role is Spacing.RELATION:
            runs.append([atom])
        elif atom.role is Spacing.OPERATOR:
            runs[-1].append(atom)
            runs.append([])
        else:
            runs.append([])
    return [piece for run in runs if run for piece in broken(run, width, at[1:])]


def joined(atoms: list[Atom], tight: bool = False) -> Box:
    """The atoms side by side. `tight` leaves out the spaces, as in a subscript."""
    parts: list[Box | str] = []
    before = Atom(Box([""]), Spacing.OPENING)
    for atom, after in zip(atoms, [*atoms[1:], None], strict=False):
        if atom.role is Spacing.OPERATOR and before.role in (
            Spacing.OPENING,
            Spacing.BIG_OPERATOR,
            *_BETWEEN_TERMS,
        ):
            atom = Atom(atom.box, Spacing.OPENING)  # a sign, not a subtraction
        if atom.role is Spacing.FRACTION and not atom.box.tall and _would_merge(before, after):
            atom = Atom(atom.box.bracketed(), Spacing.GROUP)
        if parts and not tight and _space_is_due(before, atom):
            parts.append(" ")
        parts.append(atom.box)
        before = atom
    return Box.beside(parts)


def _would_merge(before: Atom, after: Atom | None) -> bool:
    """Whether a/b would be misread between these, as 2a/b or a/bc would."""
    last = before.box.lines[0][-1:]
    return last.isdecimal() or last == "/" or (after is not None and _is_factor(after))


def _is_factor(atom: Atom) -> bool:
    closes = not atom.box.tall and atom.box.lines[0][:1] in ")]}⟩.!"
    return atom.role not in _BETWEEN_TERMS and not closes


def _space_is_due(left: Atom, right: Atom) -> bool:
    roles = {left.role, right.role}
    if roles.intersection(_SPACES):
        return False
    if roles & {Spacing.RELATION, Spacing.OPERATOR} or left.role in (Spacing.COMMA, Spacing.BIG_OPERATOR):
        return True
    if left.role is Spacing.OPENING or not _is_factor(right):
        return False
    if (
        left.box.tall
        or right.box.tall
        or right.role in (Spacing.NAME, Spacing.BIG_OPERATOR, Spacing.FRACTION)
    ):
        return True
    starts_with_word = right.role in (Spacing.WORD, Spacing.ROOT) and right.box.lines[0][:2].isalpha()
    if starts_with_word and left.box.lines not in (["/"], ["|"], ["||"]):
        return True
    return left.role in (Spacing.NAME, Spacing.WORD, Spacing.ROOT) and right.box.lines[0][:1] not in "([|‖/"
