"""The names in one proof, and the ways in which a formula that uses them can be read.

People disagree on names: `e_1` is an eigenvector to one and a column of I to another, and `Σ` is a matrix
or a sum. So a formula has several readings, the likeliest first, and the checker takes one that is true.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import islice, product

from grader.maths.exceptions import MeaningError, ReadError, TooLargeError
from grader.maths.parse.lexer import FUNCTIONS
from grader.maths.parse.reader import read
from grader.maths.symbols import GREEK, Symbol, Vocabulary, ascii_name
from grader.maths.tree import CONSTANTS, Node, call, names, num, substitute, sym, walk
from grader.proof.dots import DOTS
from grader.proof.instances import size_name
from grader.proof.markup import DOTS as TYPED_DOTS
from grader.proof.plan import Plan
from grader.proof.sentences import SHORT_WORDS, is_english
from grader.proof.truth import INDICES

MAX_READINGS = 48
MAX_NODES = 1500
_LETTER = r"(?:\\[a-z]+\s*\{)?(?:\\?[A-Za-z]+|[^\W\d_])\}?"
_FUNCTION = re.compile(rf"(?<![^\s,:])({_LETTER})\(\s*({_LETTER})(?:\s*[,;]\s*{_LETTER})*\s*\)\s*:?=")
_NAMED = re.compile(r"(?<![\w\\])([A-Za-z]{2,14})(_[a-z]+)?[ \t]*:?=")
_SIGMA = re.compile(
    r"(?:Σ|\\?Sigma)(?![_a-z])(?=\s*[^\s^ᵀ'=)+\-−*@,;][^=]{0,60}?(?:[_\w]\{?\d?[ijk](?![a-z]{2})|[ᵢⱼₖ])|\s*\()"
)

Key = tuple[Node, bool]
"""A name as typed, and whether it has a subscript after it."""


def vocabulary_of(symbols: tuple[Symbol, ...], others: list[str]) -> list[Symbol]:
    """Each alias as a symbol of its own, shaped like the richest that it may stand for."""
    found: dict[str, Symbol] = {}
    for symbol in sorted(symbols, key=lambda one: len(one.shape) + bool(one.family)):
        found |= {
            ascii_name(alias): symbol._replace(name=ascii_name(alias), aliases=())
            for alias in (symbol.name, *symbol.aliases)
        }
    # A lone letter needs no declaring, and to declare `d` would stop dL/dw from being a derivative.
    found = {name: one for name, one in found.items() if len(name) > 1 or one.shape or one.family}
    wordy = [
        name
        for name in map(ascii_name, others)
        if re.fullmatch(r"[A-Za-z]+_[A-Za-z]\w+|[A-Za-z]{2,}|[a-z]{3}_[a-z]", name)
    ]
    wordy += ["Var", "Cov", DOTS.text]
    own = {symbol.name: symbol._replace(aliases=()) for symbol in symbols}
    return list(({name: Symbol(name) for name in wordy} | own | found).values())


class Lexicon:
    def __init__(self, plan: Plan, text: str) -> None:
        self.declared = {symbol.name: symbol for symbol in plan.symbols}
        self.size = size_name(plan)
        self.terms = {pattern: sym(f"Xi_term{at}") for at, (pattern, _) in enumerate(plan.terms)}
        known = vocabulary_of(plan.symbols, [name for name, _ in plan.others])
        self.parameters = dict(self._functions(text))
        functions = [Symbol(name, function=True) for name in self.parameters]
        self.vocabulary = Vocabulary(
            [*map(Symbol, _long_names(text, Vocabulary(plan.symbols))), *known, *functions]
        )
        self.options: dict[Node, list[Node]] = {}
        for symbol in plan.symbols:
            for name in (symbol.name, *map(ascii_name, symbol.aliases)):
                if name not in self.parameters and not symbol.function:
                    self.options.setdefault(sym(name), []).append(sym(symbol.name))
        for name_node, options in self.options.items():
            # Someone who writes w is unlikely to call it v as well.
            options.sort(
                key=lambda one: (
                    one != name_node,
                    bool(re.search(rf"(?<![A-Za-z]){one.text}(?![a-z])", text)),
                )
            )
        for name, meanings in plan.others:
            self.options.setdefault(self._tidied(read(name, self.vocabulary)), []).extend(meanings)
        self.options |= {self.terms[pattern]: list(meanings) for pattern, meanings in plan.terms}
        self.definitions: dict[Node, Node] = {}
        self.families: dict[Node, tuple[list[str], Node]] = {}

    def _functions(self, text: str) -> Iterator[tuple[str, str]]:
        """Each name that is given as `f(x) = ...`, with its first parameter."""
        owners = {
            ascii_name(alias): name for name, one in reversed(self.declared.items()) for alias in one.aliases
        }
        owners |= {name: name for name in self.declared}
        for match in _FUNCTION.finditer(text):
            name, parameter = (ascii_name(re.sub(r"\\[a-z]+\s*\{", "", one)) for one in match.groups())
            is_free = name not in self.declared or self.declared[name].function
            if is_free and parameter in owners and (len(name) == 1 or name in GREEK):
                yield name, owners[parameter]

    def trees(self, text: str) -> list[Node]:
        """`text` with each bare Σ as a sum or as a name. Raises if there is no way to read it."""
        text = re.sub(r"(?<=[\w}])\s+(?=…)|(?<=…)\s+(?=[\w\[]|\\(?!cdot|times))", ", ", text).replace(
            "…", f" {TYPED_DOTS} "
        )
        text = re.sub(r"\s", " ", text)
        text = re.sub(r"\[([^\W\d][\w{}]*) +(?:\| )?([^\W\d][\w{}]*)\]", r"[\1, \2]", text)
        places = list(_SIGMA.finditer(text))
        # With many, as in a matrix of sums, either all are sums or none is.
        choices = (
            product((True, False), repeat=len(places))
            if len(places) < 5
            else [(one,) * len(places) for one in (True, False)]
        )
        trees, errors = [], []
        for sums in sorted(choices, key=lambda one: -sum(one)):
            variant = text
            for place, is_sum in reversed(list(zip(places, sums, strict=True))):
                variant = variant[: place.start()] + " ∑ " + variant[place.end() :] if is_sum else variant
            try:
                trees.append(self._tidied(read(variant, self.vocabulary)))
                if re.search(r"/ ?(?:\d+ ?[^\W\d]|\w(?:ᵀ|'|\^T))", variant):  # 1/2a, or 1/wᵀw
                    trees.append(self._tidied(read(variant, self.vocabulary, tight_products=True)))
            except ReadError as error:
                errors.append(error)
        if not trees:
            raise errors[-1]
        return trees

    def _tidied(self, node: Node) -> Node:
        """The same, with an undeclared `a_i` as a subscripted `a`."""
        base, _, lowered = node.text.partition("_")
        if (
            node.op == "sym"
            and node.text not in self.vocabulary
            and re.fullmatch(rf"[\dijk{self.size}]{{1,2}}", lowered)
        ):
            return Node("index", (sym(base), *(num(one) if one.isdigit() else sym(one) for one in lowered)))
        return node._replace(args=tuple(map(self._tidied, node.args)))

    def define(self, name: Node, meaning: Node) -> None:
        places = [place.text for place in name.args[1:]]
        if places and set(places) <= set(INDICES):
            self.families[name.args[0]] = places, meaning
        else:
            self.definitions[name] = meaning

    def prefer(self, tree: Node, reading: Node) -> None:
        """From now on, first tries the meanings that made `tree` true."""
        meant = names(reading)
        for name in map(sym, names(tree)):
            self.options.get(name, []).sort(key=lambda one: one.text not in meant)

    def unknown(self, node: Node) -> list[str]:
        """The names in a reading that stand for nothing."""
        valued = {name for name, symbol in self.declared.items() if not symbol.function}
        bases = {part.args[0].text for part in walk(node) if part.op == "index"}
        return sorted(names(node) - valued - {*INDICES, self.size, DOTS.text, *(CONSTANTS - bases)})

    def is_range(self, node: Node) -> bool:
        """Whether it speaks of subscripts and sizes alone, as `1 ≤ i ≤ n` does."""
        sizes = {name.text for name, options in self.options.items() if sym(self.size) in options}
        return bool(names(node)) and names(node) <= {*INDICES, *sizes, self.size, DOTS.text}

    def readings(self, tree: Node) -> list[Node]:
        """`tree` in the plan's own symbols, once for each choice of what its names stand for."""
        keys = [key for key in dict.fromkeys(self._keys(tree)) if key[0] in self.options]
        choices = product(*(self._options(key) for key in keys))
        found = [
            self._resolved(tree, dict(zip(keys, choice, strict=True)))
            for choice in islice(choices, MAX_READINGS)
        ]
        if sum(1 for _ in islice(walk(found[0]), MAX_NODES + 1)) > MAX_NODES:
            raise TooLargeError("It is too long to check")
        found = [reading for one in found for reading in self._with_variables(one)]
        found += [*map(_turned, found), *map(_by_rows, found)]
        return list(dict.fromkeys(found))[: 2 * MAX_READINGS]

    def _options(self, key: Key) -> list[Node]:
        node, is_base = key
        options = self.options[node] + [node] * (node.op == "index" and node.args[0] in self.options)
        symbols = {one: self.declared.get(one.text, Symbol("")) for one in options}
        if is_base:
            return [one for one in options if symbols[one].shape or symbols[one].family] or options
        # A family of vectors has no value without a subscript, and w by itself is never anything but w.
        options = [one for one in options if not (symbols[one].shape and symbols[one].family)] or options
        return [node] if node in options and symbols[node].shape else options

    def _keys(self, node: Node) -> Iterator[Key]:
        if node in self.definitions:
            return
        if node.op in ("sym", "index"):
            yield node, False
        if node.op == "index" and node.args[0].op == "sym":
            yield node.args[0], True
        else:
            for arg in node.args:
                yield from self._keys(arg)

    def _resolved(self, node: Node, choice: Mapping[Key, Node]) -> Node:
        if node in self.definitions:
            return self.definitions[node]
        if choice.get((node, False), node) != node:
            meaning = choice[node, False]  # the author's symbols, but for a function, which is the student's
            return substitute(
                meaning, {name: self.definitions.get(sym(name), sym(name)) for name in self.unknown(meaning)}
            )
        if node in self.families:
            places, body = self.families[node]
            first, last = (substitute(body, {places[0]: end}) for end in (num(1), sym(self.size)))
            return Node("list", (first, DOTS, last))
        if node.op == "index":
            return self._member(node, choice)
        if node.op == "best":
            return self._extreme(node, choice)
        args = tuple(self._resolved(arg, choice) for arg in node.args)
        if node.op == "mul":
            return self._applied(node.args, args)
        if node.op == "diff" and len(args) == 2:
            return _derivative(*args)
        if node[::2] == ("call", "sum"):
            return self._summed(args[0])
        return node._replace(args=args)

    def _member(self, node: Node, choice: Mapping[Key, Node]) -> Node:
        base, *places = node.args
        size = self.options.get(sym(self.size), [])
        places = [size[0] if size and self.options.get(place) == size else place for place in places]
        if base in self.families and len(self.families[base][0]) == len(places):
            return substitute(self.families[base][1], dict(zip(self.families[base][0], places, strict=True)))
        chosen = choice.get((base, True), base)
        is_family = chosen.text in self.declared and self.declared[chosen.text].family
        if base.op != "sym" or (base in self.definitions and not is_family):
            chosen = self._resolved(base, choice)
        return Node("index", (chosen, *places))

    def _extreme(self, node: Node, choice: Mapping[Key, Node]) -> Node:
        """Over a subscript it is worked out. Otherwise the plan's terms say what the word stands for."""
        body = self._resolved(node.args[0], choice)
        free = sorted(names(body) & set(INDICES))
        if free and node.text in ("max", "min"):
            first, last = (substitute(body, {free[0]: end}) for end in (num(1), sym(self.size)))
            return call(node.text, first, DOTS, last)
        for pattern, name in self.terms.items():
            if re.fullmatch(pattern, node.text):
                return body if node.text == "max" else self.options[name][0]
        raise MeaningError(f"I can't work out this {node.text}")

    def _applied(self, typed: tuple[Node, ...], factors: tuple[Node, ...]) -> Node:
        """A product in which `f(u_1)` is the student's function at u_1."""
        for at, (name, argument) in enumerate(zip(typed, factors[1:], strict=False)):
            if name.op == "sym" and name.text in self.parameters and name in self.definitions:
                value = substitute(factors[at], {self.parameters[name.text]: argument})
                return Node("mul", (*factors[:at], value, *factors[at + 2 :]))
        return Node("mul", factors)

    def _summed(self, body: Node) -> Node:
        """∑ with no index, over the entries of the vectors in it."""
        vectors = [
            name for name in names(body) if name in self.declared and len(self.declared[name].shape) == 1
        ]
        if not vectors or any(part.op in ("index", "call") for part in walk(body)):
            return call("sum", body)
        entries = {name: Node("index", (sym(name), sym("i"))) for name in vectors}
        return Node("over", (substitute(body, entries), sym("i")), "sum")

    def _with_variables(self, node: Node) -> list[Node]:
        """A bare ∇ is with respect to a vector in it, or else a scalar."""
        bare = [part for part in walk(node) if part.op == "diff" and len(part.args) == 1]
        used = [symbol for symbol in self.declared.values() if bare and symbol.name in names(bare[0])]
        variables = [one.name for size in (1, 0) for one in used if len(one.shape) == size]
        return [_differentiated(node, sym(name)) for name in variables] or [node]


def _long_names(text: str, vocabulary: Vocabulary) -> Iterator[str]:
    """Words such as `disc` that are given a value and then used in a formula."""
    for word, lowered in sorted(set(_NAMED.findall(text))):
        is_used = re.search(rf"(?:[(*/{{√]|[-+±] ?){word}\b(?! ?[(\w])|\b{word}[*/^]", text)
        if (lowered or is_used) and word not in FUNCTIONS and is_english(word):
            yield word + lowered
    for word in re.findall(r"(?m)(?:^|,|[a-z]{3})[ \t]*(?<![^\s,])([a-z][a-z])[ \t]*=", text):
        if (
            any(one not in vocabulary and not re.search(rf"(?<!\w){one} *=", text) for one in word)
            and word not in SHORT_WORDS
        ):
            yield word


def _differentiated(node: Node, variable: Node) -> Node:
    args = tuple(_differentiated(arg, variable) for arg in node.args)
    return node._replace(args=(*args, variable) if node.op == "diff" and len(args) == 1 else args)


def _derivative(body: Node, variable: Node) -> Node:
    if variable.op == "index":
        return Node("index", (Node("diff", (body, variable.args[0])), *variable.args[1:]))
    if variable.op != "sym" and len(inner := names(variable)) == 1:  # a multiplier, scaled
        own = sym(inner.pop())
        return Node("div", (Node("diff", (body, own)), Node("diff", (variable, own))))
    return Node("diff", (body, variable))


def _by_rows(node: Node) -> Node:
    """`X = [x_i, y_i]` as a statement about row i."""
    if node.op != "rel" or node.args[1].op != "list" or "i" not in names(node.args[1]) - names(node.args[0]):
        return node
    return node._replace(args=(Node("index", (node.args[0], sym("i"))), *node.args[1:]))


def _turned(node: Node) -> Node:
    """With each plain list as a row, as in `U = [u_1, …, u_n]`."""
    if node.op != "list":
        return node._replace(args=tuple(map(_turned, node.args)))
    has_rows = any(arg.op == "list" or arg.text == "transpose" for arg in node.args)
    return node if has_rows else call("transpose", node)
