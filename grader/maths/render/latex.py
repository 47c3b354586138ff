"""A tree as LaTeX. Nothing typed reaches it but digits, letters and the reader's own names."""

from grader.maths.render.printer import ATOM, LOOSEST, POWER, PRODUCT, SIGN, SUM, binding
from grader.maths.symbols import GREEK
from grader.maths.tree import Node

_SIGNS = {"neg": "-", "pm": r"\pm ", "mp": r"\mp "}
_RELATIONS = {"!=": r"\ne", "<=": r"\le", ">=": r"\ge", "~": r"\approx", "<": r"\lt", ">": r"\gt"}
_BETWEEN = {"seq": r",\; ", "iff": r" \iff ", "implies": r" \implies "}
_BETWEEN |= {"or": r"\;\text{or}\; ", "and": r"\;\text{and}\; "}
_AROUND = {
    "sqrt": r"\sqrt{%s}",
    "cbrt": r"\sqrt[3]{%s}",
    "abs": r"\left|%s\right|",
    "norm": r"\left\|%s\right\|",
    "floor": r"\left\lfloor %s\right\rfloor ",
    "ceil": r"\left\lceil %s\right\rceil ",
    "binomial": r"\binom{%s}{%s}",
}
_AFTER = {"factorial": "!", "transpose": r"^{\top}", "inv": "^{-1}"}
_NAMES = {**{name: f"\\{name} " for name in GREEK}, "inf": r"\infty "}


def latex(node: Node, least: int = LOOSEST) -> str:
    text = _bare(node)
    is_power = node.op == "call" and node.text in _AFTER
    holds = POWER if is_power or node.op == "div" else SIGN if node.op == "diff" else binding(node)
    holds = PRODUCT if node.op == "call" and node.text == "dot" else holds
    return text if holds >= least else rf"\left({text}\right)"


def _listed(nodes: tuple[Node, ...], between: str = ", ") -> str:
    return between.join(map(latex, nodes))


def _name(name: str) -> str:
    base, _, lowered = name.partition("_")
    if lowered:
        return f"{{{_name(base)}}}_{{{_name(lowered)}}}"
    for accent in ("bar", "hat", "tilde"):
        if base.endswith(accent) and base != accent:
            return f"\\{accent}{{{_name(base.removesuffix(accent))}}}"
    return _NAMES.get(base, base if len(base) == 1 or base.isdigit() else rf"\mathrm{{{base}}}")


def _bare(node: Node) -> str:
    op, args, text = node
    match op:
        case "num":
            digits, _, exponent = text.lower().partition("e")
            return rf"{{{digits} \times 10^{{{exponent}}}}}" if exponent else digits
        case "sym":
            return _name(text)
        case "add":
            terms = (("" if arg.op in _SIGNS else "+") + latex(arg, SIGN) for arg in args)
            return " ".join(terms).removeprefix("+")
        case "neg" | "pm" | "mp":
            return _SIGNS[op] + latex(args[0], PRODUCT)
        case "mul":
            return _product(args)
        case "div":
            return rf"\frac{{{latex(args[0])}}}{{{latex(args[1])}}}"
        case "pow":
            return f"{{{latex(args[0], ATOM)}}}^{{{latex(args[1])}}}"
        case "percent":
            return latex(args[0], ATOM) + r"\%"
        case "call":
            return _call(text, args)
        case "diff" if len(args) == 2:
            return rf"\frac{{\partial}}{{\partial {latex(args[1])}}} {latex(args[0], POWER)}"
        case "diff":
            return rf"\nabla {latex(args[0], POWER)}"
        case "index":
            return f"{{{latex(args[0], ATOM)}}}_{{{_listed(args[1:], ',')}}}"
        case "list":
            rows = (_listed(row.args, " & ") if row.op == "list" else latex(row) for row in args)
            return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}" if args else "[]"
        case "set":
            return rf"\left\{{{_listed(args)}\right\}}"
        case "rel":
            signs = ["", *(f" {_RELATIONS.get(sign, sign)} " for sign in text.split())]
            return "".join(sign + latex(arg, SUM) for sign, arg in zip(signs, args, strict=True))
        case "not":
            return r"\text{not}\; " + latex(args[0], binding(node))
        case "over" if len(args) == 4:
            index, low, high = map(latex, args[1:])
            return f"\\{text}_{{{index}={low}}}^{{{high}}} {latex(args[0], PRODUCT)}"
        case "over" | "best":
            name = f"\\{text}" if op == "over" else rf"\operatorname{{{text}}}"
            return f"{name}_{{{_listed(args[1:])}}} {latex(args[0], PRODUCT)}"
    return _BETWEEN[op].join(latex(arg, binding(node) + 1) for arg in args)


def _product(factors: tuple[Node, ...]) -> str:
    first, *rest = (latex(factor, POWER) for factor in factors)
    # Side by side, 2·3 would look like 23, and 2·½ like a mixed number.
    return first + "".join(
        (r" \cdot " if one.lstrip("{").startswith((*"0123456789.", r"\frac")) else r"\, ") + one
        for one in rest
    )


def _call(name: str, args: tuple[Node, ...]) -> str:
    if name in _AROUND:
        return _AROUND[name] % tuple(map(latex, args))
    if name in _AFTER:
        return f"{{{latex(args[0], ATOM)}}}{_AFTER[name]}"
    if name == "dot":
        return r" \cdot ".join(latex(arg, PRODUCT) for arg in args)
    if name == "mean" and args[0].op == "sym":
        return rf"\bar{{{latex(args[0])}}}"
    return rf"\operatorname{{{name}}}\left({_listed(args)}\right)"
