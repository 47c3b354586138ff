"""Decides when the n of `x = nπ` stands for every whole number, where no `n ∈ Z` says so."""

import re
from collections.abc import Sequence

from grader.maths.compare import periodic
from grader.maths.parse.lexer import TRIGONOMETRIC
from grader.maths.symbols import Symbol
from grader.maths.tree import CONSTANTS, Node, functions_in, has_inequality, names, sym

_USUAL_IN_A_KEY = {"n", "k", "m"}
_USUAL_IN_AN_ANSWER = {*_USUAL_IN_A_KEY, "j", "l", "p", "N", "K"}
_USUAL_UNKNOWNS = ("x", "theta")
_ASKS_FOR_ANGLES = r"(?i)(?<![a-z])(sin|cos|tan|cot|sec|csc)(?![a-z])|(general|all( the)?( real)?) solution"


def periodic_key(key: Node, symbols: Sequence[Symbol], prompt: str) -> Node:
    """The key, marked as periodic if it plainly is. `w = 2πn` may just as well be a formula in n."""
    marked = possibly_periodic(key, symbols)
    found = periodic.solutions(marked) if marked else None
    if not marked or not found or not found.unknown:
        return key
    has_parameters = bool(names(marked) - CONSTANTS - {found.unknown})
    is_usual = found.unknown in _USUAL_UNKNOWNS and not has_parameters
    return marked if is_usual or re.search(_ASKS_FOR_ANGLES, prompt) else key


def possibly_periodic(key: Node, symbols: Sequence[Symbol]) -> Node | None:
    """The key as it would be if a letter in it stood for every whole number, if one may."""
    if "pi" not in names(key):
        return None
    domains = {symbol.name: symbol.domain for symbol in symbols}
    letters = {name for name in _USUAL_IN_A_KEY if not domains.get(name)}
    letters |= {name for name, domain in domains.items() if domain == "integer"}
    # Bands such as 2nπ < x < (2n + 1)π cannot be compared, but must not be refuted at one n either.
    return _marked(key, letters, must_be_linear=not has_inequality(key))


def periodic_answer(answer: Node, key: Node, known: set[str]) -> Node:
    """The answer, marked as periodic if it lists solutions with a letter that can mean nothing else."""
    if answer.op == "for_integers":
        body, *letters = answer.args
        only_repeats_the_spec = all(letter.text in known for letter in letters)
        return body if only_repeats_the_spec else answer
    whole = _USUAL_IN_AN_ANSWER - known
    if key.op == "for_integers":
        whole |= {letter.text for letter in key.args[1:]}
    elif key.op not in ("rel", "or") or functions_in(key).isdisjoint(TRIGONOMETRIC):
        return answer
    return _marked(answer, whole, must_be_linear=False) or answer


def _marked(tree: Node, letters: set[str], *, must_be_linear: bool) -> Node | None:
    used = sorted(letters & names(tree))
    if not used or tree.op == "for_integers":
        return None
    marked = Node("for_integers", (tree, *map(sym, used)))
    return marked if not must_be_linear or periodic.solutions(marked) else None
