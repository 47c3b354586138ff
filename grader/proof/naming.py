"""Learns what a student's own names stand for: definitions, a multiplier, or a symbol under a new name."""

from collections.abc import Iterator
from itertools import permutations, product

from grader.maths.exceptions import MeaningError
from grader.maths.tree import Node, names, num, substitute, sym, walk
from grader.proof.claims import Claim
from grader.proof.lexicon import Lexicon
from grader.proof.matching import has, ratio, replaced, scaled
from grader.proof.plan import Mark, Milestone, Step
from grader.proof.truth import Bench

_BLANK = sym("Xi_multiplier")
_MAX_GUESSED_NAMES = 2


class Naming:
    def __init__(self, lexicon: Lexicon, bench: Bench) -> None:
        self.lexicon, self.bench = lexicon, bench
        self.used: set[str] = set()
        """The names in the claims so far, as they were typed."""

    def readings(self, claim: Claim) -> list[Node]:
        return list(dict.fromkeys(reading for tree in claim.trees for reading in self.lexicon.readings(tree)))

    def in_own_terms(self, form: Node) -> list[Node]:
        """A milestone's form with the student's own function in it; nothing if there is none yet."""
        functions = {name: self.lexicon.definitions.get(sym(name)) for name in self.lexicon.unknown(form)}
        defined = {name: meaning for name, meaning in functions.items() if meaning}
        return [substitute(form, defined)] if defined == functions else []

    def bind(self, tree: Node, milestone: Milestone) -> None:
        """If `tree` holds the function that `milestone` defines, learns it and its multiplier."""
        own = sym(milestone.multiplier)
        if not any(part.op in ("add", "div", "diff") for part in walk(tree)) and milestone.multiplier:
            return
        for name in sorted(_factors(tree), key=lambda one: one != own) if milestone.multiplier else [own]:
            for reading, form in product(
                self.lexicon.readings(replaced(tree, name, _BLANK))[:4], milestone.shows
            ):
                renamed = self._stand_in(reading, form, own)
                for old, new in renamed.items():
                    reading = replaced(reading, old, new)
                if found := scaled(self.bench, form, own, reading, _BLANK):
                    self.lexicon.definitions |= renamed | {name: found[0]}
                    if found[1].op != "rel":
                        self.lexicon.definitions[sym(milestone.defines)] = found[1]
                    return

    def _stand_in(self, node: Node, form: Node, multiplier: Node) -> dict[Node, Node]:
        """For a textbook's `u_1` in the place of `w`: one name too many, and one too few."""
        missing = [sym(name) for name in names(form) - names(node) - {multiplier.text}]
        body = node.args[-1] if node.op == "rel" else node
        spare = {part for part in walk(body) if part.op == "index"} | {*map(sym, self.lexicon.unknown(body))}
        spare -= {_BLANK}
        return {spare.pop(): missing[0]} if len(spare) == len(missing) == 1 else {}

    def define(self, claim: Claim) -> tuple[Node, Node] | None:
        """Takes `name = formula` as a definition, and gives the two, unless the name has a meaning already."""
        tree = claim.trees[0]
        if tree[::2] != ("rel", "="):
            return None
        for name, side in zip(tree.args, (1, 0), strict=True):
            base = name.args[0] if name.op == "index" else name
            if base.op != "sym" or not self._is_new(name, base.text, claim):
                continue
            readings = (one for typed in claim.trees for one in self.lexicon.readings(typed.args[side]))
            meaning = next((one for one in readings if self.bench.probe(one, self.bench.given, 0)), None)
            if meaning is None or (claim.in_words and not meaning.args):
                continue
            if name.text not in self.lexicon.parameters and self.guess(tree, self.bench.given):
                return None
            self.lexicon.define(name, meaning)
            return name, meaning
        return None

    def _is_new(self, name: Node, base: str, claim: Claim) -> bool:
        """Whether it means nothing yet, or is an alias whose first use shows that it is meant otherwise."""
        if self.lexicon.unknown(self.lexicon.readings(name)[0]):
            return True
        if base in self.lexicon.declared or base in self.used or "_" in base or claim.in_words:
            return False
        if any(len(one.shape) == 2 and one.aliases[:1] == (base,) for one in self.lexicon.declared.values()):
            return False  # the usual other name of a matrix
        try:
            return self.bench.best(self.readings(claim))[1].level == self.bench.never
        except MeaningError:
            return True

    def has_stranger(self, tree: Node) -> bool:
        """Whether a letter is new, and was taken for the size or for a symbol that the student calls otherwise."""
        new = names(tree) - self.used - self.lexicon.declared.keys()
        meanings = (
            one.text for name in new if len(name) == 1 for one in self.lexicon.options.get(sym(name), [])[:1]
        )
        return any(one in self.used or one == self.lexicon.size for one in meanings)

    def misdefined(self, name: Node, meaning: Node, milestone: Milestone, line: int) -> Step | None:
        """The fault in a definition that looks meant as the milestone's function, and is not it."""
        function = sym(milestone.defines)
        is_meant = name == function or (meaning.op == "add" and function not in self.lexicon.definitions)
        is_scalar = len(self.bench.probe(meaning, 0, 0)) == 1
        if not (
            is_meant and is_scalar and names(meaning) >= names(milestone.shows[0]) - {milestone.multiplier}
        ):
            return None
        if any(ratio(self.bench, meaning, form, 0) for form in milestone.nearly):
            return Step(line, Mark.DOUBTFUL, f'This is not quite what "{milestone.name}" asks for.')
        if milestone.multiplier not in names(meaning) or any(
            ratio(self.bench, meaning, form, 0) for form in milestone.shows
        ):
            return None
        return Step(line, Mark.FALSE, f'This is not right for "{milestone.name}". Check each of its terms.')

    def lookalike(self, node: Node) -> bool:
        """Whether it is built like an expression that the plan knows, and is none of them."""
        plan, stage = self.bench.plan, self.bench.given
        if node.op not in ("add", "list") and (node.op == "pm" or not has(node, "pm")):
            return False
        forms = [form for route in plan.routes for one in route for form in (*one.shows, *one.nearly)]
        known = [form for form in forms if form.op != "rel"]
        known += [form.args[-1] for form in forms if form.op == "rel" and has(form, "pm")]
        known += [meaning for _, meanings in plan.terms for meaning in meanings]
        size = len(self.bench.probe(node, stage, 0))
        alike = [one for one in known if len(self.bench.probe(one, stage, 0)) == size]
        is_near = any(_is_built_like(node, one, size) for one in alike)
        return is_near and not any(ratio(self.bench, node, one, at) for one in alike for at in (0, stage))

    def is_identity(self, node: Node) -> bool:
        """Whether it is an equation with new names that holds whatever numbers they are."""
        values = {
            name: num(f"{at + 2}.{7919 * (at + 3)}") for at, name in enumerate(self.lexicon.unknown(node))
        }
        if not values or node.text != "=" or has(node, "diff"):
            return False
        try:
            return not self.bench.truth(substitute(node, values)).level
        except MeaningError:
            return False

    def guess(self, tree: Node, stage: int) -> bool:
        """Looks among the plan's symbols for meanings of its new names that make `tree` true by `stage`."""
        reading = self.lexicon.readings(tree)[0]
        new = self.lexicon.unknown(reading)
        if not 0 < len(new) <= _MAX_GUESSED_NAMES or any(
            self.lexicon.vocabulary.get(name).function for name in new
        ):
            return False
        taken = names(reading)
        spare = [
            sym(name) for name, one in self.lexicon.declared.items() if not one.function and name not in taken
        ]
        for meanings in permutations(spare, len(new)):
            try:
                if (
                    self.bench.truth(substitute(reading, dict(zip(new, meanings, strict=True)))).level
                    <= stage
                ):
                    self.lexicon.options |= {
                        sym(name): [one] for name, one in zip(new, meanings, strict=True)
                    }
                    return True
            except MeaningError:
                continue
        return False


def _is_built_like(node: Node, known: Node, size: int) -> bool:
    """Both are pairs with ±, or square matrices, or sums in the same symbols. Each holds `size` numbers."""
    if has(node, "pm"):
        return has(known, "pm")
    if node.op == "list":
        return size == len(node.args) ** 2 > 1 and node.args[0].op == "list"
    return (
        known.op == "add" and names(known) == names(node) and all(part.text != "sqrt" for part in walk(node))
    )


def _factors(tree: Node) -> Iterator[Node]:
    """The first few names that multiply something."""
    products = (part for part in walk(tree) if part.op in ("mul", "div") or part.text == "dot")
    yield from list(
        dict.fromkeys(one for part in products for one in part.args if one.op in ("sym", "index"))
    )[:6]
