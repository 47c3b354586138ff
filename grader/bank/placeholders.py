"""Puts values in the place of each `<<formula>>` in a spec's text. A formula at fault raises FormulaError."""

import re

from grader.bank.parameter_formulas import FormulaError, Value, Values, rounded, value, written
from grader.maths.values import matrices, scalars

_PLACEHOLDER = re.compile(r"<<(?P<formula>[^<>\n]{1,500}?)(?::\.(?P<decimals>\d\d?)f)?\s{0,9}>>")
_MATHS = re.compile(r"\\.|(\$\$?)(?:\\.|[^$\\])+\1", re.DOTALL)
_PROSE_DIGITS = 6  # of an irrational number
_NEARBY = 40  # how many characters beside a number are looked at, so that long text takes linear time


def fill_formula(text: str, values: Values, exact: bool = False) -> str:
    """Fills in text that will be read as mathematics, where 2<<a>>^2 must not become 2-3^2."""

    def filled(match: re.Match[str]) -> str:
        found = value(match["formula"], values)
        if match["decimals"]:
            shown = rounded(found, int(match["decimals"]))
        elif exact and _is_irrational(found):
            fix = "Keep roots and functions outside the placeholder, as in `sqrt(<<a>>)`."
            raise FormulaError(f"`{match[0]}` is irrational, so it would be rounded. {fix}")
        else:
            shown = written(found)
        before = text[: match.start()].rstrip(" ")[-1:]
        after = text[match.end() :].lstrip(" ")[:1]
        stands_alone = before in "([{,;=:\n" and after in ")]},;=\n"
        return f"({shown})" if _is_number(found) and not stands_alone else shown

    return _PLACEHOLDER.sub(filled, text)


def fill_prose(text: str, values: Values) -> str:
    """Fills in text for people: LaTeX between dollar signs, `x - 3` for `x + -3`, and `(-3)^2`."""
    maths = [range(*match.span()) for match in _MATHS.finditer(text) if match[1]]
    filled = ""
    end = 0
    for match in _PLACEHOLDER.finditer(text):
        filled += text[end : match.start()]
        end = match.end()
        found = value(match["formula"], values)
        latex = any(match.start() in span for span in maths)
        decimals = match["decimals"]
        shown = rounded(found, int(decimals)) if decimals else written(found, _PROSE_DIGITS, latex)
        if _is_number(found):
            filled = _joined(filled, shown, text[end : end + _NEARBY], latex)
        else:
            filled += shown
    return filled + text[end:]


def _is_number(found: Value) -> bool:
    return not isinstance(found, str | matrices.Matrix)


def _is_irrational(found: Value) -> bool:
    return not isinstance(found, str) and not all(map(scalars.is_exact, matrices.entries(found)))


def _joined(before: str, number: str, after: str, latex: bool) -> str:
    """`before` and `number`, set so that the number's sign or slash cannot change the meaning."""
    tail = before[-_NEARBY:]
    if latex and tail.endswith(("^", "_")):
        return before + "{" + number + "}"
    if _needs_brackets(tail, number, after, latex):
        return f"{before}({number})"
    if not number.startswith("-"):
        return before + number
    if operator := re.search(r"(?<=[\w)}]) ?([-+])( ?)$", tail):
        sign, space = operator.groups()
        flipped = "-" if sign == "+" else "+"
        return before.removesuffix(sign + space) + flipped + space + number.removeprefix("-")
    return f"{before}({number})" if tail.endswith("-") else before + number


def _needs_brackets(before: str, number: str, after: str, latex: bool) -> bool:
    negative = number.startswith("-")
    fraction = "/" in number or "frac" in number
    raised = re.match(r" *\^|[²³]|\*\*\d", after)
    factorial = latex and after.startswith("!")
    if (raised or factorial) and (negative or fraction):  # (-3)^2
        return True
    if not latex:  # 1/(2/3) and (2/3)x
        return fraction and bool(re.search(r"[/^] ?$", before) or after[:1].isalpha())
    if re.search(r"(?<!\\[a-z])[\d)}]$", before):  # 2(3) and (x + 1)(-3)
        return negative or before[-1].isdigit()
    return negative and bool(re.search(r"(?<![\\a-z])[a-z]$", before))  # x(-3)
