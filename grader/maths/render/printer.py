"""A tree as plain text that reads back as the same tree."""

from grader.maths.symbols import greek_name
from grader.maths.tree import Node

LOOSEST, RELATION, SUM, SIGN, PRODUCT, POWER, ATOM = 0, 6, 7, 8, 9, 10, 11
_BINDING = {
    "seq": LOOSEST,
    "iff": 1,
    "implies": 2,
    "or": 3,
    "and": 4,
    "not": 5,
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
_BETWEEN = {"seq": ", ", "iff": " <=> ", "implies": " => ", "or": " or ", "and": " and "}
SIGNS = {"neg": "-", "pm": "±", "mp": "∓"}
_AFTER = {"factorial": "!", "transpose": "ᵀ"}


def binding(node: Node) -> int:
    """How tightly the outermost operation holds its operands."""
    return POWER if node.op == "call" and node.text in _AFTER else _BINDING.get(node.op, ATOM)


def show(node: Node) -> str:
    """Plain text with every product written out, so that it shows how an answer was read."""
    if node.op == "set":
        return "{" + _listed(node.args) + "}"
    return _show(node, LOOSEST)


def _show(node: Node, least: int) -> str:
    text = _bare(node)
    return text if binding(node) >= least else f"({text})"


def _listed(nodes: tuple[Node, ...]) -> str:
    return ", ".join(_show(node, LOOSEST) for node in nodes)


def _bare(node: Node) -> str:
    op, args, text = node
    match op:
        case "num":
            return text
        case "sym":
            base, _, lowered = greek_name(text).partition("_")
            is_simple = len(lowered) < 2 or lowered.isdigit()
            return greek_name(text) if is_simple else f"{base}_{{{lowered}}}"
        case "add":
            return _show(args[0], SIGN) + "".join(map(_term, args[1:]))
        case "neg" | "pm" | "mp":
            return SIGNS[op] + _show(args[0], PRODUCT)
        case "mul":
            first = _show(args[0], POWER)
            return "*".join([first, *(_show(arg, POWER) for arg in args[1:])])
        case "div":
            return f"{_show(args[0], PRODUCT)}/{_show(args[1], POWER)}"
        case "pow":
            return f"{_show(args[0], ATOM)}^{_exponent(args[1])}"
        case "percent":
            return _show(args[0], ATOM) + "%"
        case "call" if text in _AFTER:
            return _show(args[0], ATOM) + _AFTER[text]
        case "call":
            return f"{text}({_listed(args)})"
        case "diff":
            return f"grad({_listed(args)})"
        case "index":
            return _indexed(args[0], args[1:])
        case "list":
            return f"[{_listed(args)}]"
        case "set":
            return f"set({_listed(args)})" if len(args) == 1 else show(node)
        case "rel":
            signs = ["", *(f" {sign} ".replace("~", "≈") for sign in text.split())]
            return "".join(sign + _show(arg, SUM) for sign, arg in zip(signs, args, strict=True))
        case "not":
            return "not " + _show(args[0], binding(node))
        case "over" if len(args) == 4:
            index, low, high = (_show(arg, SUM) for arg in args[1:])
            return f"{text}_{{{index}={low}}}^{{{high}}} {_show(args[0], PRODUCT)}"
        case "over" | "best":
            return f"{text}_{{{_listed(args[1:])}}} {_show(args[0], PRODUCT)}"
    return _BETWEEN[op].join(_show(arg, binding(node) + 1) for arg in args)


def _term(node: Node) -> str:
    if node.op in SIGNS:
        return f" {SIGNS[node.op]} {_show(node.args[0], PRODUCT)}"
    return f" + {_show(node, SIGN)}"


def _exponent(node: Node) -> str:
    if node.op == "set":  # bare braces after ^ only group
        return f"({_bare(node)})"
    # A raised T by itself would read back as a transpose.
    return f"(+{node.text})" if node == Node("sym", (), "T") else _show(node, ATOM)


def _indexed(base: Node, indices: tuple[Node, ...]) -> str:
    reads_as_a_sum = base.text in ("Sigma", "Pi") and len(indices) == 1
    is_plain = base.op == "sym" and "_" not in base.text and not reads_as_a_sum
    name = _bare(base) if is_plain else f"({show(base)})"
    lowered = ",".join(_show(index, LOOSEST) for index in indices).replace("{", "(").replace("}", ")")
    return f"{name}_{lowered}" if len(lowered) == 1 else f"{name}_{{{lowered}}}"
