"""Reads one formula of a proof, with the notation that proofs add: dots, `f(x)`, E, Var and Cov."""

import re
from collections.abc import Iterable
from itertools import islice
from string import ascii_letters

from grader.maths.exceptions import ReadError
from grader.maths.parse.lexer import FUNCTIONS
from grader.maths.parse.reader import read
from grader.maths.symbols import GREEK, Symbol, Vocabulary, ascii_name
from grader.maths.tree import Node, call, joined, num, substitute, sym, walk
from grader.proof.task import relation

MAX_NODES = 1_500
PREVIOUS = sym("Previous")
"""Stands for the missing left side of a line that starts with its sign."""
LEFT, RIGHT = sym("LHS"), sym("RHS")
_DOTS = sym("Ellipsis")
RUNNING = sym("Running")  # the index of what dots leave out
_STARTS_WITH_SIGN = r"\s*(?:[=<>≤≥≠⩽⩾]|!=)"
_HEAD = r"(?<![\w\\])\\?([^\W\d_]+)\}?\s*\(\s*\\?(?:\w+\{)?([^\W\d_]+)\}?\s*(?:[,;][^()=]*)?\)\s*:?="


class Notation:
    """The names of one proof. A letter that the task does not declare may be a vector or a matrix."""

    def __init__(self, declared: Iterable[Symbol], document: str = "") -> None:
        # As operators, functions bind tightly to their brackets: f(x)² is no f times x².
        symbols = [one._replace(function=False, operator=one.function) for one in declared]
        self.functions = {one.name for one in symbols if one.operator}
        self.factors = {
            name for name in self.functions if not re.search(rf"{name}\s*\(\s*\\?\w+\s*\)", document)
        }
        """The functions that are never written with their variable, so that brackets after them multiply."""
        spellings = Vocabulary(symbols)
        self.has_sigma = "Sigma" in spellings or bool(re.search(r"(?:Σ|Sigma)\s*=", document))
        self.has_matrices = any(symbol.shape for symbol in symbols)
        operators = ["Var", "Cov", *(["E"] if any(one.domain == "random" for one in symbols) else [])]
        symbols += [
            Symbol(name, aliases=(name.lower(),) if name != "E" else (), operator=True)
            for name in operators
            if name not in spellings
        ]
        symbols += [Symbol(one.text) for one in (PREVIOUS, LEFT, RIGHT, _DOTS)]
        symbols += [Symbol(name) for name in _long_names(document, Vocabulary(symbols))]
        self.words = Vocabulary(symbols)
        """Without the undeclared letters, so that English can be told from formulas."""
        self.parameters: dict[str, str] = {}
        """For each name that is written as `f(x) = …`, its first parameter."""
        for name, parameter in re.findall(_HEAD, document):
            name = ascii_name(name.replace("ℒ", "L"))
            parameter = ascii_name(parameter)
            is_matrix = parameter[0].isupper() and re.search(
                rf"(?<![^\W\d]){name} *=", document
            )  # M = …, then M(A) = …
            if (
                name not in self.words
                and not is_matrix
                and all(len(one) == 1 or one in GREEK for one in (name, parameter))
            ):
                self.parameters.setdefault(name, parameter)
        # The reader needs T for transposes, d for derivatives, and these three for subscripts.
        letters = [one for one in (*ascii_letters, *GREEK) if one not in self.words and one not in "Tdijk"]
        sizes = {size for one in symbols for size in (*one.shape, one.family)}
        letters = [one for one in letters if one not in sizes and one != "xi"]  # which is far more often x_i
        shape = (1, 1) if self.has_matrices else ()
        symbols += [Symbol(one, shape, operator=one in self.parameters) for one in letters]
        self.vocabulary = Vocabulary(symbols)

    def read(self, text: str) -> Node:
        """Raises ReadError."""
        text = text.replace("...", "…").replace("…", f" {_DOTS.text} ")
        if self.has_matrices:  # even where T is a symbol
            text = re.sub(r"\^\s*[{(]?\s*-\s*(?:T|\\top)\s*[})]?|⁻ᵀ", "⁻¹ᵀ", text)
            text = re.sub(r"\^\s*(?:T|\{\s*T\s*\})", "^⊤ ", text)
        # A prime is a transpose, unless it is on a function or there is nothing to transpose.
        primed = "|".join(["(?!)", *self.functions, *self.parameters]) if self.has_matrices else r"[^\W\d]"
        text = re.sub(rf"(?<![^\W\d])({primed})['′](?:\(\w\))?(?!['′(])", r"grad(\1)", text)
        # A capital sigma is a sum, unless it is declared and what follows may be a vector.
        text = re.sub(
            r"Σ(?=\s*(?![uveqpw])[^\W\d_]\w?(?:_\{?[ijk]|[ᵢⱼₖ]))" if self.has_sigma else "Σ", "∑", text
        )
        if self.vocabulary.get("E").operator:  # EX is E[X]
            text = re.sub(r"(?<![A-Za-z])E\s*([A-Z](?:\^2|²)?)(?![A-Za-z_^²])", r"E[\1]", text)
        if re.match(_STARTS_WITH_SIGN, text):
            text = f"{PREVIOUS.text} {text}"
        tree = read(text, self.vocabulary)
        if len(list(islice(walk(tree), MAX_NODES + 1))) > MAX_NODES:
            raise ReadError("It is too long to check")
        return self._without_dots(tree)

    def _without_dots(self, tree: Node) -> Node:
        """`x_1 + … + x_n` as a sum, and the like for a list, a matrix and a chain of signs."""
        args = [arg if _is_dots(arg) else self._without_dots(arg) for arg in tree.args]
        is_at_letters = tree.op == "call" and args and all(arg.op == "sym" for arg in args)
        if is_at_letters and (tree.text in self.functions or args[0].text == self.parameters.get(tree.text)):
            return sym(tree.text)  # f(x) is f itself
        if (
            tree.op == "call"
            and len(args) == 1
            and (tree.text in self.factors or sym(tree.text) in walk(args[0]))
        ):
            return Node("mul", (sym(tree.text), *args))  # in s(1 - s), a function multiplies
        if tree.op == "pow" and args[0] == sym("e") and "e" not in self.words:
            return call("exp", args[1])
        if tree.op == "call" and tree.text == "ln":
            return call("log", *args)
        if tree.op == "sym" and re.fullmatch("d_[ijk]", tree.text) and tree.text not in self.words:
            return Node("index", (sym("d"), sym(tree.text[-1])))
        if not any(map(_is_dots, args)):
            return tree._replace(args=tuple(args))
        at = next(at for at, arg in enumerate(args) if _is_dots(arg))
        before, after = args[:at], args[at + 1 :]
        if tree.op == "rel" and len(after) > 1:  # λ_1 ≥ … ≥ λ_n ≥ 0
            signs = tree.text.split()
            run = Node("rel", tuple(args[: at + 2]), " ".join(signs[: at + 1]))
            return Node(
                "and", (self._without_dots(run), Node("rel", tuple(after), " ".join(signs[at + 1 :])))
            )
        general, size = self._general_term(before, after)
        if tree.op == "rel" and len(set(tree.text.split())) == 1:
            earlier, later = (substitute(general, {RUNNING.text: sym(one)}) for one in "ij")
            return Node(
                "implies", (relation(sym("i"), "<", sym("j")), relation(earlier, tree.text.split()[0], later))
            )
        kinds = {"add": "sum", "mul": "prod", "list": "columns", "seq": "columns", "call": "columns"}
        if tree.op not in kinds:
            raise ReadError("I can't tell what the dots stand for")
        run = Node("over", (general, RUNNING, num(1), size), kinds[tree.op])
        return tree._replace(args=(run,)) if tree.op == "call" else run

    def _general_term(self, before: list[Node], after: list[Node]) -> tuple[Node, Node]:
        """The term whose first values are `before` and whose last is `after`, and the size that it runs to."""
        sizes: set[Node] = set()

        def general(first: Node, last: Node) -> Node:
            if first == num(1) and last.op == "sym":
                sizes.add(last)
                return RUNNING
            return first._replace(args=tuple(map(general, first.args, last.args)))

        if before and len(after) == 1:
            term = general(before[0], after[0])
            places = [*(num(at + 1) for at in range(len(before))), *sizes]
            if (
                len(sizes) == 1
                and [substitute(term, {RUNNING.text: one}) for one in places] == before + after
            ):
                return term, sizes.pop()
        raise ReadError("I can't tell what the dots stand for")


def _long_names(document: str, declared: Vocabulary) -> list[str]:
    """Names such as `disc` that a student defines. `Cv = …` is a product if C and v also stand alone."""
    alone = set(re.findall(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])", document)) | declared.spellings.keys()
    found = re.findall(
        r"(?m)(?:^|[,:]|\b(?i:let|write|put|set|and|where)) *([A-Za-z]{2,4}) *=(?!.*\1\b)", document
    )
    reserved = {"max", "min", "grad", *FUNCTIONS, *GREEK}
    return [
        one
        for one in dict.fromkeys(found)
        if not set(one) <= alone
        and not declared.rank(one[-1])
        and one not in declared
        and one.lower() not in reserved
        and len(re.findall(rf"\b{one}\b", document)) > 1
    ]


def _is_dots(tree: Node) -> bool:
    return tree == _DOTS or (tree.op == "list" and set(tree.args) == {_DOTS})


def is_statement(tree: Node) -> bool:
    return tree.op in ("rel", "and", "or", "implies")


def all_of(statements: Iterable[Node]) -> Node:
    return joined("and", list(statements))
