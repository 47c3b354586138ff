"""Prints a tree as LaTeX. Nothing typed reaches it but digits, letters and the reader's own names."""

from collections.abc import Sequence

from grader.maths.render.printer import ATOM, POWER, PRODUCT, SIGN, Printer
from grader.maths.symbols import GREEK
from grader.maths.tree import Node

_AROUND = {
    "sqrt": r"\sqrt{%s}",
    "log": r"\ln\left(%s\right)",
    "cbrt": r"\sqrt[3]{%s}",
    "abs": r"\left|%s\right|",
    "norm": r"\left\|%s\right\|",
    "floor": r"\left\lfloor %s\right\rfloor ",
    "ceil": r"\left\lceil %s\right\rceil ",
    "binomial": r"\binom{%s}{%s}",
}
_NAMES = {name: f"\\{name} " for name in GREEK} | {"inf": r"\infty "}


def latex(node: Node) -> str:
    return _Latex().text(node)


class _Latex(Printer):
    brackets = r"\left(%s\right)"
    in_integers = r" \in \mathbb{Z}"
    signs = {"neg": "-", "pm": r"\pm ", "mp": r"\mp ", "not": r"\text{not}\; ", "percent": r"\%"}
    relations = {"!=": r"\ne", "<=": r"\le", ">=": r"\ge", "~": r"\approx", "<": r"\lt", ">": r"\gt"}
    between = {
        "seq": r",\; ",
        "iff": r" \iff ",
        "implies": r" \implies ",
        "or": r"\;\text{or}\; ",
        "and": r"\;\text{and}\; ",
        "union": r" \cup ",
        "intersection": r" \cap ",
        "without": r" \setminus ",
    }
    after = {"factorial": "!", "transpose": r"^{\top}", "inv": "^{-1}"}

    def binding(self, node: Node) -> int:
        match node:
            case Node("div"):
                return POWER
            case Node("diff"):
                return SIGN
            case Node("call", _, "dot"):
                return PRODUCT
        return super().binding(node)

    def braced(self, nodes: Sequence[Node]) -> str:
        return rf"\left\{{{self.listed(nodes)}\right\}}"

    def operator(self, node: Node) -> str:
        return f"\\{node.text}" if node.op == "over" else rf"\operatorname{{{node.text}}}"

    def bare(self, node: Node) -> str:
        match node:
            case Node("num", _, text):
                digits, _, exponent = text.lower().partition("e")
                return rf"{{{digits} \times 10^{{{exponent}}}}}" if exponent else digits
            case Node("sym", _, name):
                return _name(name)
            case Node("mul", factors):
                return self._product(factors)
            case Node("div", (above, below)):
                return rf"\frac{{{self.text(above)}}}{{{self.text(below)}}}"
            case Node("pow", (base, exponent)):
                return f"{{{self.text(base, ATOM)}}}^{{{self.text(exponent)}}}"
            case Node("call", args, name):
                return self._call(name, args)
            case Node("diff", (body, variable)):
                return rf"\frac{{\partial}}{{\partial {self.text(variable)}}} {self.text(body, POWER)}"
            case Node("diff", (body,)):
                return rf"\nabla {self.text(body, POWER)}"
            case Node("index", (base, *indices)):
                return f"{{{self.text(base, ATOM)}}}_{{{self.listed(indices, ',')}}}"
            case Node("list", rows) if rows:
                return r"\begin{bmatrix}" + r" \\ ".join(map(self._row, rows)) + r"\end{bmatrix}"
            case Node("set", members):
                return self.braced(members)
        return super().bare(node)

    def _row(self, row: Node) -> str:
        return self.listed(row.args, " & ") if row.op == "list" else self.text(row)

    def _product(self, factors: Sequence[Node]) -> str:
        text, *rest = (self.text(factor, POWER) for factor in factors)
        for factor in rest:
            # Side by side, 2·3 would look like 23, and 2·½ like a mixed number.
            needs_dot = factor.lstrip("{").startswith((*"0123456789.", r"\frac"))
            text += (r" \cdot " if needs_dot else r"\, ") + factor
        return text

    def _call(self, name: str, args: Sequence[Node]) -> str:
        if name in _AROUND and _AROUND[name].count("%s") == len(args):
            return _AROUND[name] % tuple(map(self.text, args))
        if name in self.after:
            return f"{{{self.text(args[0], ATOM)}}}{self.after[name]}"
        if name == "dot":
            return r" \cdot ".join(self.text(arg, PRODUCT) for arg in args)
        if name == "mean" and args[0].op == "sym":
            return rf"\bar{{{self.text(args[0])}}}"
        return rf"\operatorname{{{name}}}" + self.brackets % self.listed(args)


def _name(name: str) -> str:
    base, _, lowered = name.partition("_")
    if lowered:
        return f"{{{_name(base)}}}_{{{_name(lowered)}}}"
    for accent in ("bar", "hat", "tilde"):
        if base.endswith(accent) and base != accent:
            return f"\\{accent}{{{_name(base.removesuffix(accent))}}}"
    if base in _NAMES:
        return _NAMES[base]
    return base if len(base) == 1 or base.isdigit() else rf"\mathrm{{{base}}}"
