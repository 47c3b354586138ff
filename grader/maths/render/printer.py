"""Prints a tree as plain text that reads back as the same tree. `latex` respells the same layout."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from grader.maths.symbols import greek_name
from grader.maths.tree import Node, sym

# How tightly each operation holds its operands. What holds more loosely than its place needs gets brackets.
LOOSEST, IFF, IMPLIES, OR, AND, NOT, RELATION, SUM, SIGN, PRODUCT, POWER, ATOM = range(12)
_BINDING = {
    "seq": LOOSEST,
    "for_integers": LOOSEST,
    "iff": IFF,
    "implies": IMPLIES,
    "or": OR,
    "and": AND,
    "not": NOT,
    "rel": RELATION,
    "add": SUM,
    "neg": SIGN,
    "pm": SIGN,
    "mp": SIGN,
    "over": SIGN,
    "best": SIGN,
    "mul": PRODUCT,
    "div": PRODUCT,
    "pow": POWER,
    "percent": POWER,
}


def show(node: Node) -> str:
    """Plain text with every product written out, so that it shows how an answer was read."""
    printer = Printer()
    if node.op == "set":
        return printer.braced(node.args)
    return printer.text(node)


class Printer:
    """Plain text. Another notation changes the tables, and overrides `bare` for what it lays out differently."""

    brackets = "(%s)"
    in_integers = " ∈ ℤ"
    signs: ClassVar[Mapping[str, str]] = {"neg": "-", "pm": "±", "mp": "∓", "not": "not ", "percent": "%"}
    relations: ClassVar[Mapping[str, str]] = {"~": "≈"}
    between: ClassVar[Mapping[str, str]] = {
        "seq": ", ",
        "iff": " <=> ",
        "implies": " => ",
        "or": " or ",
        "and": " and ",
        "union": " ∪ ",
        "intersection": " ∩ ",
        "without": " ∖ ",
    }
    after: ClassVar[Mapping[str, str]] = {"factorial": "!", "transpose": "ᵀ"}

    def text(self, node: Node, least: int = LOOSEST) -> str:
        """In brackets, if it binds less tightly than `least`."""
        bare = self.bare(node)
        return bare if self.binding(node) >= least else self.brackets % bare

    def binding(self, node: Node) -> int:
        if node.op == "call" and node.text in self.after:
            return POWER
        return _BINDING.get(node.op, ATOM)

    def listed(self, nodes: Sequence[Node], between: str = ", ") -> str:
        return between.join(self.text(node) for node in nodes)

    def braced(self, nodes: Sequence[Node]) -> str:
        return "{" + self.listed(nodes) + "}"

    def operator(self, node: Node) -> str:
        """The name of a sum, a product or a maximum over something."""
        return node.text

    def bare(self, node: Node) -> str:
        match node:
            case Node("num", _, digits):
                return digits
            case Node("sym", _, name):
                return _name(name)
            case Node("add", (first, *rest)):
                return self.text(first, SIGN) + "".join(map(self._later_term, rest))
            case Node("neg" | "pm" | "mp" as sign, (operand,)):
                return self.signs[sign] + self.text(operand, PRODUCT)
            case Node("mul", factors):
                return "*".join(self.text(factor, POWER) for factor in factors)
            case Node("div", (above, below)):
                return f"{self.text(above, PRODUCT)}/{self.text(below, POWER)}"
            case Node("pow", (base, exponent)):
                return f"{self.text(base, ATOM)}^{self._exponent(exponent)}"
            case Node("percent", (operand,)):
                return self.text(operand, ATOM) + self.signs["percent"]
            case Node("call", (operand,), name) if name in self.after:
                return self.text(operand, ATOM) + self.after[name]
            case Node("call", (operand,), "log"):  # many read log as the one to base 10
                return f"ln({self.text(operand)})"
            case Node("call", args, name):
                return f"{name}({self.listed(args)})"
            case Node("diff", args):
                return f"grad({self.listed(args)})"
            case Node("index", (base, *indices)):
                return self._indexed(base, indices)
            case Node("list", entries):
                return f"[{self.listed(entries)}]"
            case Node("set", (only,)):  # braces round one thing would read back as brackets
                return f"set({self.text(only)})"
            case Node("set", members):
                return self.braced(members)
            case Node("interval", ends, brackets):
                return brackets[0] + self.listed(ends) + brackets[1]
            case Node("union" | "intersection" | "without" as op, parts):
                sets = (self.braced(part.args) if part.op == "set" else self.text(part) for part in parts)
                return self.between[op].join(sets)
            case Node("for_integers", (body, *letters)):
                return self.text(body) + self.between["seq"] + self.listed(letters) + self.in_integers
            case Node("rel"):
                return self._chain(node)
            case Node("not", (statement,)):
                return self.signs["not"] + self.text(statement, NOT)
            case Node("over", (body, index, low, high)):
                limits = f"_{{{self.text(index)}={self.text(low, SUM)}}}^{{{self.text(high, SUM)}}}"
                return f"{self.operator(node)}{limits} {self.text(body, PRODUCT)}"
            case Node("over" | "best", (body, *under)):
                return f"{self.operator(node)}_{{{self.listed(under)}}} {self.text(body, PRODUCT)}"
        tighter = self.binding(node) + 1
        return self.between[node.op].join(self.text(arg, tighter) for arg in node.args)

    def _later_term(self, term: Node) -> str:
        match term:
            case Node("neg" | "pm" | "mp" as sign, (operand,)):
                return f" {self.signs[sign]} {self.text(operand, PRODUCT)}"
        return f" + {self.text(term, SIGN)}"

    def _chain(self, chain: Node) -> str:
        first, *rest = chain.args
        text = self.text(first, SUM)
        for sign, side in zip(chain.text.split(), rest, strict=True):
            text += f" {self.relations.get(sign, sign)} {self.text(side, SUM)}"
        return text

    def _exponent(self, exponent: Node) -> str:
        if exponent.op == "set":  # bare braces after ^ only group
            return f"({self.bare(exponent)})"
        if exponent == sym("T"):  # by itself it would read back as a transpose
            return "(+T)"
        return self.text(exponent, ATOM)

    def _indexed(self, base: Node, indices: list[Node]) -> str:
        reads_as_a_sum = base.text in ("Sigma", "Pi") and len(indices) == 1
        is_plain = base.op == "sym" and "_" not in base.text and not reads_as_a_sum
        name = self.bare(base) if is_plain else f"({show(base)})"
        lowered = self.listed(indices, ",").replace("{", "(").replace("}", ")")
        return f"{name}_{lowered}" if len(lowered) == 1 else f"{name}_{{{lowered}}}"


def _name(name: str) -> str:
    base, _, lowered = greek_name(name).partition("_")
    if len(lowered) < 2 or lowered.isdigit():
        return greek_name(name)
    return f"{base}_{{{lowered}}}"
