"""The keys of a derivation's spec, and how they become the checker's task."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, ClassVar, Literal

import msgspec

from grader.kinds.base import Fault, Key, Points, Problem, Spec, Typed
from grader.kinds.maths_keys import Domain, SymbolSpec, declared
from grader.maths.exceptions import MathsError, ReadError
from grader.maths.parse.inference import read_key
from grader.maths.parse.reader import read
from grader.maths.symbols import Symbol, ascii_name
from grader.maths.tree import CONSTANTS, Node, names, num, sym, walk
from grader.proof.document.formula_reader import RUNNING, Notation, is_statement
from grader.proof.task import Milestone, ProofTask

_AS_HYPOTHESES = "Write what holds as formulas in `assume`."
_AS_FORMULAS = "Give the step as a formula in `shows`. A phrase in `names` becomes a formula too."
_IN_PHRASES = r"[A-Za-z]{3,}(?:[ -][A-Za-z]{2,})*"


class ProofSymbol(SymbolSpec, frozen=True):
    domain: (
        Literal["real", "positive", "complex", "integer", "natural", "symmetric", "identity", "random"] | None
    ) = None  # type: ignore[assignment]
    scalable: bool = False


class MilestoneSpec(Spec, frozen=True):
    removed_keys: ClassVar[dict[str, str]] = {
        **dict.fromkeys(
            ("says", "maybe", "cue", "nearly", "anywhere", "containing", "without"), _AS_FORMULAS
        ),
        **dict.fromkeys(("opens", "where"), _AS_HYPOTHESES),
        "defines": "Students name their own functions: keep the expression in `shows`.",
        "multiplier": "Write `scalable: true` on that symbol in `symbols`.",
    }

    name: str
    shows: list[Typed]
    points: Points = 1.0
    after: list[str] | None = None  # by default, the milestone before it
    hint: str = ""


class DerivationSpec(Problem, frozen=True, kw_only=True):
    removed_keys: ClassVar[dict[str, str]] = {
        "situations": f"{_AS_HYPOTHESES} Move `start` there too.",
        "terms": "Write each phrase in `names`, in plain words: `largest eigenvalue: lambda_1`.",
        "background": "Declare those names in `symbols`, or leave them out.",
        "mistakes": "Delete it: a sentence that is not understood now holds back full marks.",
    }

    goal: Typed
    start: Typed = ""
    domain: Domain = "real"
    symbols: dict[str, ProofSymbol] = {}
    assume: list[Typed] = []
    min_steps: Annotated[int, msgspec.Meta(ge=1, le=100)] = 1
    milestones: list[MilestoneSpec] = []
    routes: dict[str, list[MilestoneSpec]] = {}
    names: dict[str, Typed] = {}
    choices: list[Typed] = []

    @property
    def all_routes(self) -> dict[str, list[MilestoneSpec]]:
        return self.routes or ({"": self.milestones} if self.milestones else {})


class SpecReader:
    """Reads a spec's formulas, and collects what is wrong with it on the way."""

    def __init__(self, spec: DerivationSpec) -> None:
        self.spec = spec
        self.faults: list[Fault] = []
        self.symbols = declared(spec.symbols)
        if spec.start:
            with suppress(MathsError):  # a formula that cannot be read is reported at its own key
                others = [text.lstrip("= ") for text in (spec.goal, *spec.assume)]
                self.symbols = read_key(spec.start, self.symbols, others)[1]
        else:
            self.symbols += self.undeclared()
            self.symbols = self.with_functions()
        self.notation = Notation(self.symbols)

    def undeclared(self) -> list[Symbol]:
        """A letter of the hypotheses or the goal that `symbols` leaves out is a scalar."""
        notation, used = Notation(self.symbols), set()
        for text in (*self.spec.assume, self.spec.goal):
            with suppress(ReadError):
                used |= names(notation.read(text))
        sizes = {size for one in self.symbols for size in (*one.shape, one.family)}
        taken = {
            *(one.name for one in self.symbols),
            *sizes,
            *CONSTANTS - {"pi"},
            "I",
            "j",
            "k",
            RUNNING.text,
        }
        is_indexed = any(one.shape or one.family for one in self.symbols)
        return [Symbol(name) for name in sorted(used - taken if is_indexed else used - (taken - {"j", "k"}))]

    def with_functions(self) -> list[Symbol]:
        """What the goal differentiates by name is a function, so `f(x)` is no product."""
        with suppress(ReadError):
            bodies = {
                part.args[0]
                for part in walk(Notation(self.symbols).read(self.spec.goal))
                if part.op == "diff"
            }
            return [one._replace(function=one.function or sym(one.name) in bodies) for one in self.symbols]
        return self.symbols

    def all_faults(self) -> list[Fault]:
        spec = self.spec
        if spec.start:
            self.formula(spec.start, ("start",))
            for key in ("milestones", "routes", "names", "choices"):
                if getattr(spec, key):
                    self.faults.append(
                        ((key,), f"`{key}` is for a proof, which has no `start`. Move `start` into `assume`.")
                    )
        else:
            if spec.min_steps > 1:
                self.faults.append(
                    (("min_steps",), "`min_steps` needs a `start`. In a proof, use `milestones`.")
                )
            if "complex" in (spec.domain, *(one.domain for one in self.symbols)):
                self.faults.append(
                    (("symbols",), "a proof is about real numbers. For complex ones, give a `start`.")
                )
        if spec.routes and spec.milestones:
            self.faults.append((("milestones",), "give `milestones` or `routes`, not both."))
        self.task()
        return self.faults

    def formula(self, text: str, key: Key) -> Node:
        try:
            return read(text.lstrip("= "), self.symbols) if self.spec.start else self.notation.read(text)
        except ReadError as error:
            self.faults.append((key, f"`{text}` cannot be read. {error}."))
            return Node("rel", (num(0), num(0)), "=")

    def formulas(self, texts: Sequence[str], key: Key) -> tuple[Node, ...]:
        return tuple(self.formula(text, (*key, at)) for at, text in enumerate(texts))

    def statement(self, text: str, key: Key) -> Node:
        tree = self.formula(text, key)
        if tree.op == "seq" and all(map(is_statement, tree.args)):
            return tree._replace(op="and")
        if not is_statement(tree) and not self.spec.start:
            self.faults.append((key, f"`{text}` is not a statement. Write an equation or an inequality."))
        return tree

    def task(self) -> ProofTask:
        spec = self.spec
        routes = [
            self.route(route, ("routes", name) if name else ("milestones",))
            for name, route in spec.all_routes.items()
        ]
        return ProofTask(
            tuple(one._replace(domain=one.domain or spec.domain) for one in self.symbols),
            tuple(self.statement(text, ("assume", at)) for at, text in enumerate(spec.assume)),
            self.statement(spec.goal, ("goal",)),
            spec.prompt,
            spec.title,
            tuple(routes),
            tuple(
                (self.name(name), self.formula(meaning, ("names", name)))
                for name, meaning in spec.names.items()
            ),
            tuple(self.statement(text, ("choices", at)) for at, text in enumerate(spec.choices)),
            tuple(ascii_name(name) for name, one in spec.symbols.items() if one.scalable),
        )

    def name(self, text: str) -> str | Node:
        """A phrase stays as it is. Anything else is another way to spell a formula."""
        is_phrase = re.fullmatch(_IN_PHRASES, text) and not any(
            word in self.notation.vocabulary for word in text.split()
        )
        return text if is_phrase else self.formula(text, ("names", text))

    def route(self, milestones: list[MilestoneSpec], key: Key) -> tuple[Milestone, ...]:
        if not sum(one.points for one in milestones):
            self.faults.append((key, "give at least one milestone that is worth points."))
        route: list[Milestone] = []
        for at, one in enumerate(milestones):
            earlier = [step.name for step in route]
            after = earlier[-1:] if one.after is None else one.after
            for name in sorted(set(after) - set(earlier)):
                self.faults.append(
                    (
                        (*key, at, "after"),
                        f"`after` cannot be `{name}`. Use one of: {', '.join(earlier) or 'none'}.",
                    )
                )
            if not one.shows:
                self.faults.append(((*key, at), "nothing could reach this milestone. Give it `shows`."))
            if one.name in earlier:
                self.faults.append(((*key, at, "name"), f"`{one.name}` names two milestones. Rename one."))
            route.append(Milestone(one.name, self.formulas(one.shows, (*key, at, "shows")), tuple(after)))
        return tuple(route)
