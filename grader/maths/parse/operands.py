"""The half of the reader that reads operands: names, brackets, functions, sums, derivatives."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from grader.maths.parse.cursor import CLOSERS, Cursor
from grader.maths.parse.lexer import INDEX_LETTERS, TRIGONOMETRIC, Token
from grader.maths.symbols import Vocabulary, ascii_name
from grader.maths.tree import CONSTANTS, Node, call, is_call, is_equation, joined, names, neg, num, sym, walk

_ARGUMENT_COUNTS: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(("log", "grad", "round"), (1, 2)),
    **dict.fromkeys(("diff", "root", "binomial", "dot", "outer", "mod", "gcd", "lcm"), (2,)),
}
_EXTREMES = ("max", "min", "argmax", "argmin")
_ORDERS_OF_DERIVATIVES = ("1", "2", "3")
_MAKE_MATRICES = ("eye", "diag", "outer")


class OperandReader(Cursor, ABC):
    def __init__(self, tokens: list[Token], vocabulary: Vocabulary, tight_products: bool) -> None:
        super().__init__(tokens)
        self.vocabulary = vocabulary
        self.tight_products = tight_products
        self.depth = 0
        self.open_bars: list[str] = []
        self.indices: list[str] = []

    @abstractmethod
    def statement(self) -> Node: ...
    @abstractmethod
    def sum(self) -> Node: ...
    @abstractmethod
    def term(self) -> Node: ...
    @abstractmethod
    def product(self, *, before_function: bool = False) -> Node: ...
    @abstractmethod
    def power(self) -> Node: ...
    @abstractmethod
    def signed(self, rule: Callable[[], Node]) -> Node: ...
    @abstractmethod
    def lowered(self, text: str) -> Node: ...

    def is_matrix(self, node: Node) -> bool:
        """Whether something in `node` is known to be a vector or a matrix."""
        return any(
            part.op == "list"
            or is_call(part, *_MAKE_MATRICES)
            or (part.op == "sym" and self.vocabulary.get(part.text).shape)
            for part in walk(node)
        )

    def is_scalar(self, node: Node) -> bool:
        """Whether everything in `node` is known to be a scalar."""
        return not self.is_matrix(node) and all(
            part.text in self.vocabulary or part.text in CONSTANTS for part in walk(node) if part.op == "sym"
        )

    def may_be_matrix(self, node: Node) -> bool:
        return self.token.kind == "@" or self.is_matrix(node)

    def operand(self) -> Node:
        kind = self.token.kind
        if kind == "num":
            return num(self.advance().text)
        if kind == "name":
            return self.named()
        if kind == "function":
            return self.function(self.advance().text)
        if kind in CLOSERS:
            return self.bracketed()
        if kind in ("|", "‖"):
            return self.barred()
        if self.accept("⅟"):
            return self.fraction()
        if self.accept("∁"):
            return call("binomial", self.argument(), self.argument())
        if self.accept("∂"):
            return self.derivative(("/",), ())
        raise self.unexpected()

    def named(self) -> Node:
        node = self.name()
        if self.token.kind in ("(", "[", "{", "⦃") and self.vocabulary.get(node.text).operator:
            return call(node.text, *self.arguments())
        if self.token.kind == "(" and self.vocabulary.get(node.text).function:
            start = self.at
            if any(part.op != "sym" for part in self.arguments()):
                self.at = start
        elif self.token.kind == "[" and not self.token.spaced and self.vocabulary.rank(node.text):
            start, indices = self.at, self.arguments()
            if len(indices) in (1, 2) and all(one.op == "sym" and not self.is_matrix(one) for one in indices):
                return Node("index", (node, *indices))
            self.at = start
            if self.peek().kind == "num" and self.peek(2).kind in (",", "]"):
                raise self.fail("Write an entry with a subscript that counts from 1, as in x_1")
        return node

    def name(self) -> Node:
        if self.token.kind != "name":
            raise self.unexpected()
        token = self.advance()
        name, lowered = token.text, ascii_name(token.subscript)
        whole = f"{name}_{lowered.replace(',', '')}" if lowered else name
        if whole in self.vocabulary:
            return sym(self.vocabulary.spellings[whole])
        base, rank = sym(name), self.vocabulary.rank(name)
        if name not in self.vocabulary and self.vocabulary.rank(name.removesuffix("bar")):
            base, rank = call("mean", sym(name.removesuffix("bar"))), 1
        if not lowered:
            return base
        is_word = lowered.isalpha() and len(lowered) > 2
        varies = lowered in self.indices or (self.indices and lowered[0] in self.indices)
        if lowered.isalnum() and lowered.isascii() and (is_word or not (rank or varies)):
            return sym(whole)
        return self.entry(base, token.subscript, rank)

    def entry(self, base: Node, lowered: str, rank: int) -> Node:
        is_pair = len(lowered) == 2 and lowered.isalnum() and (rank > 1 or not lowered.isdigit())
        index = self.lowered(",".join(lowered) if is_pair else lowered)
        return Node("index", (base, *(index.args if index.op == "seq" else (index,))))

    def rows(self) -> list[list[Node]]:
        rows = [[self.statement()]]
        while separator := self.accept(",", "&", ";"):
            if self.token.kind == "end" or self.token.kind in CLOSERS.values():
                break
            if separator.kind == ";":
                rows.append([])
            self.accept("and")
            rows[-1].append(self.statement())
        return rows

    def enclosed(self) -> list[list[Node]]:
        """The rows inside the bracket that opens here."""
        closer = CLOSERS[self.advance().kind]
        bars, self.open_bars = self.open_bars, []
        is_empty = self.token.kind == closer and closer in "]}⦄"
        rows = [[]] if is_empty else self.rows()
        self.expect(closer)
        self.open_bars = bars
        return rows

    def arguments(self) -> list[Node]:
        return [entry for row in self.enclosed() for entry in row]

    def argument(self) -> Node:
        """One argument of a LaTeX command."""
        if self.token.kind not in ("{", "("):
            return num(self.advance().text) if self.token.kind == "num" else self.name()
        found = self.arguments()
        if len(found) != 1:
            raise self.fail("These brackets should hold one expression")
        return found[0]

    def bracketed(self) -> Node:
        opener = self.token.kind
        starts_entry = not self.at or self.peek(-1).kind in (",", ";", "[")
        rows = self.enclosed()
        entries = [entry for row in rows for entry in row]
        stands_alone = starts_entry and self.token.kind in ("end", ",", ";", "]")
        if opener in "⌊⌈" or (opener == "⟨" and any(map(self.is_matrix, entries))):
            name = {"⌊": "floor", "⌈": "ceil", "⟨": "dot"}[opener]
            return self.checked_call(name, entries)
        if opener == "⦃" or (opener == "{" and (len(entries) != 1 or stands_alone)):
            return Node("set", tuple(entries))
        if len(entries) == 1:
            is_list_of_one = opener == "[" and (stands_alone or entries[0].op == "list")
            if not is_list_of_one:
                return entries[0]
        is_table = len(rows) > 1 or opener == "⟦"
        if is_table and any(len(row) > 1 for row in rows):
            return Node("list", tuple(Node("list", tuple(row)) for row in rows))
        return Node("list", tuple(entries))

    def barred(self) -> Node:
        bar = self.advance().kind
        self.open_bars.append(bar)
        doubled = self.token.kind == "|"
        inner = self.sum()
        doubled = doubled and is_call(inner, "abs")
        self.expect(bar)
        self.open_bars.pop()
        if bar == "|" and not doubled:
            return call("abs", inner)
        if self.accept("_") and self.argument() not in (num(2), sym("F")):
            raise self.fail("I know only the Euclidean norm")
        return call("norm", *(inner.args if doubled else (inner,)))

    def fraction(self) -> Node:
        if self.token.kind == "{" and self.peek().kind == "∂":
            self.at += 2
            return self.derivative(("}", "{"), ("}",))
        return Node("div", (self.argument(), self.argument()))

    def derivative(self, between: tuple[str, ...], after: tuple[str, ...]) -> Node:
        body = None if self.token.kind == between[0] else self.power()
        for kind in (*between, "∂"):
            self.expect(kind)
        variable = self.name()
        for kind in after:
            self.expect(kind)
        return Node("diff", (body or self.applied_to(), variable))

    def applied_to(self) -> Node:
        """What an operator such as d/dx acts on."""
        return self.signed(self.product)

    def function(self, name: str) -> Node:
        if name in ("sum", "prod"):
            return self.repeated(name)
        if name == "sqrt" and self.token.kind == "[" and self.peek(3).kind in ("{", "("):
            degree = joined("seq", self.arguments() or [num(2)])
            return call("root", self.argument(), degree)
        takes_subscript = name in ("log", "grad", *_EXTREMES)
        below = self.under() if takes_subscript and self.accept("_") else []
        if name in _EXTREMES and (below or self.token.kind not in ("(", "{", "⦃")):
            return Node("best", (self.term(), *below), name)
        exponent = self.signed(self.argument) if self.accept("^") else None
        if exponent == neg(num(1)):
            if name not in TRIGONOMETRIC:
                raise self.fail("Write the power after the function's argument")
            name, exponent = "a" + name, None
        node = self.checked_call(name, self.function_arguments(name) + below)
        return Node("pow", (node, exponent)) if exponent else node

    def under(self) -> list[Node]:
        return self.arguments() if self.token.kind == "{" else [self.argument()]

    def function_arguments(self, name: str) -> list[Node]:
        if self.token.kind in ("(", "{", "⦃"):
            return self.arguments()
        if name in ("sqrt", "cbrt"):
            return [self.signed(self.power)]
        return [self.signed(lambda: self.product(before_function=True))]

    def method(self, owner: Node) -> Node:
        """numpy's `a.dot(b)` and `a.transpose()`."""
        self.advance()
        name = self.advance().text
        if self.token.kind == "(" and self.peek().kind == ")":
            self.at += 2
            return self.checked_call(name, [owner])
        return self.checked_call(name, [owner, *self.function_arguments(name)])

    def checked_call(self, name: str, args: list[Node]) -> Node:
        if name == "set":
            return Node("set", tuple(args))
        if name == "array" and len(args) > 1:  # matrix([1, 2], [3, 4])
            return Node("list", tuple(args))
        match name, args:
            case "diff", [body, variable, Node("num", _, order)] if order in _ORDERS_OF_DERIVATIVES:
                for _ in range(int(order)):
                    body = self.checked_call(name, [body, variable])
                return body
        name = "log" if name == "log10" and len(args) == 2 else name  # lg(8, 2)
        counts = _ARGUMENT_COUNTS.get(name, (1,))
        if not args or (len(args) not in counts and name not in (*_EXTREMES, "diag")):
            raise self.fail(
                f"{name} takes {' or '.join(map(str, counts))} in brackets, not {len(args)} arguments"
            )
        if name in ("grad", "diff"):
            if any(variable.op not in ("sym", "index") for variable in args[1:]):
                raise self.fail("A derivative is taken with respect to a symbol")
            return Node("diff", tuple(args))
        return args[0] if name == "array" else call(name, *args)

    def repeated(self, name: str) -> Node:
        """A sum or product: `∑_{i=1}^n`, `sum_i`, `sum(body, i, 1, n)`, or a bare ∑."""
        header = self.limits() if self.accept("_") else []
        has_arguments = not header and self.token.kind == "(" and self.has_commas()
        known = self.indices
        self.indices = [*known, *([header[0].text] if header else INDEX_LETTERS)]
        body, *rest = self.arguments() if has_arguments else [self.signed(self.term)]
        self.indices = known
        header = header or rest or _first_index(body, known)
        if not header:
            return call(name, body)
        if header[0].op != "sym" or len(header) not in (1, 3):
            raise self.fail(f"Write the limits as in {name}_{{i=1}}^n")
        return Node("over", (body, *header), name)

    def limits(self) -> list[Node]:
        if self.token.kind == "name" and self.peek().kind == "=":
            header = [self.name()]
            self.advance()
            header.append(self.argument())
        else:
            lower = self.argument()
            header = list(lower.args) if is_equation(lower) else [lower]
        if self.accept("^"):
            if len(header) == 1:  # sum_i^n starts at 1
                header.append(num(1))
            header.append(self.argument())
        return header

    def has_commas(self) -> bool:
        """Whether the bracket that opens here holds several arguments."""
        depth = 0
        for token in self.tokens[self.at :]:
            if token.kind in CLOSERS:
                depth += 1
            elif token.kind in CLOSERS.values():
                depth -= 1
            if depth == 0 or (depth == 1 and token.kind == ","):
                break
        return depth == 1


def _first_index(body: Node, taken: list[str]) -> list[Node]:
    """The index of a sum that names none."""
    subscripts = [index for part in walk(body) if part.op == "index" for index in part.args[1:]]
    free = names(body)
    found = [name for index in subscripts for name in sorted(names(index) & free)]
    found.sort(key=lambda name: name in taken)
    return [sym(name) for name in found[:1]]
