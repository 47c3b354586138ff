"""The keys of a derivation's spec, and how they become the engine's plan."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Annotated

import msgspec

from grader.kinds.base import Fault, Key, Points, Problem, Spec, Typed
from grader.kinds.maths_keys import Domain, SymbolSpec, declared
from grader.maths.exceptions import MathsError, ReadError
from grader.maths.parse.inference import read_key
from grader.maths.parse.reader import read
from grader.maths.symbols import Symbol, ascii_name
from grader.maths.tree import Node
from grader.proof import markup, plan
from grader.proof.dots import DOTS
from grader.proof.instances import DRAWS
from grader.proof.lexicon import Lexicon
from grader.proof.plan import Plan


class Situation(Spec, frozen=True):
    name: str
    let: dict[str, Typed] = {}


class Milestone(Spec, frozen=True):
    name: str
    shows: list[Typed] = []
    points: Points = 1.0
    after: list[str] | None = None  # by default, the milestone before it
    hint: str = ""
    anywhere: list[Typed] = []
    nearly: list[Typed] = []
    containing: list[Typed] = []
    without: list[str] = []
    says: list[str] = []
    maybe: list[str] = []
    cue: list[str] = []
    where: str = ""
    opens: str = ""
    defines: str = ""
    multiplier: str = ""


class Mistake(Spec, frozen=True):
    says: list[str]
    feedback: str
    unless: list[str] = []
    sure: bool = True


class DerivationSpec(Problem, frozen=True, kw_only=True):
    start: Typed
    goal: Typed
    domain: Domain = "real"
    symbols: dict[str, SymbolSpec] = {}
    assume: list[Typed] = []
    min_steps: Annotated[int, msgspec.Meta(ge=1, le=100)] = 1
    situations: list[Situation] = []
    milestones: list[Milestone] = []
    routes: dict[str, list[Milestone]] = {}
    names: dict[str, list[Typed]] = {}
    terms: dict[str, list[Typed]] = {}
    background: list[str] = []
    mistakes: list[Mistake] = []

    @property
    def all_routes(self) -> dict[str, list[Milestone]]:
        return self.routes or ({"": self.milestones} if self.milestones else {})


@lru_cache(maxsize=4096)
def _formula(text: str, symbols: tuple[Symbol, ...]) -> Node:
    return read(text.lstrip("= ").replace("...", f" {markup.DOTS} "), symbols)


class SpecReader:
    """Turns a spec into the engine's plan, and collects what is wrong with it on the way."""

    def __init__(self, spec: DerivationSpec) -> None:
        self.spec = spec
        self.faults: list[Fault] = []
        self.symbols = tuple(declared(spec.symbols))
        self.spelt = (*(one._replace(aliases=()) for one in self.symbols), Symbol(DOTS.text))
        if not spec.all_routes:
            with suppress(MathsError):  # a formula that cannot be read is reported at its own key
                others = [text.lstrip("= ") for text in (spec.goal, *spec.assume)]
                self.symbols = tuple(read_key(spec.start, self.symbols, others)[1])
            self.spelt = self.symbols

    def all_faults(self) -> list[Fault]:
        spec = self.spec
        self.formula(spec.start, ("start",))
        self.formula(spec.goal, ("goal",))
        self.formulas(spec.assume, ("assume",))
        if spec.routes and spec.milestones:
            self.faults.append((("milestones",), "give `milestones` or `routes`, not both."))
        if spec.all_routes and spec.assume:
            self.faults.append(
                (("assume",), "with milestones, give each hypothesis as a `let` in `situations`.")
            )
        if spec.all_routes and not spec.situations:
            self.faults.append(
                (("situations",), "milestones need `situations`, which say when a line is true.")
            )
        for name in ("situations", "names", "terms", "mistakes"):
            if getattr(spec, name) and not spec.all_routes:
                self.faults.append(((name,), f"`{name}` is used only with `milestones` or `routes`."))
        built = self.whole()
        try:
            Lexicon(built, "")
        except MathsError as error:
            self.faults.append((("names",), f"a name cannot be read: {error}."))
        return self.faults

    def formula(self, text: str, key: Key) -> Node:
        try:
            return _formula(text, self.spelt)
        except ReadError as error:
            self.faults.append((key, f"`{text}` cannot be read. {error}."))
            return Node("num", (), "0")

    def formulas(self, texts: Sequence[str], key: Key) -> tuple[Node, ...]:
        return tuple(self.formula(text, (*key, at)) for at, text in enumerate(texts))

    def phrases(self, patterns: Sequence[str], key: Key) -> tuple[str, ...]:
        for at, pattern in enumerate(patterns):
            try:
                plan.phrase(pattern)
            except re.error as error:
                self.faults.append(((*key, at), f"`{pattern}` is not a regular expression: {error.msg}."))
        return tuple(patterns)

    def whole(self) -> Plan:
        spec = self.spec
        routes = [
            self.route(route, ("routes", name) if name else ("milestones",))
            for name, route in spec.all_routes.items()
        ]
        mistakes = (
            plan.Mistake(
                self.phrases(one.says, ("mistakes", at, "says")),
                self.phrases(one.unless, ("mistakes", at, "unless")),
                one.feedback,
                one.sure,
            )
            for at, one in enumerate(spec.mistakes)
        )
        self.phrases(list(spec.terms), ("terms",))
        return Plan(
            self.symbols,
            spec.domain,
            tuple(self.situation(one, ("situations", at, "let")) for at, one in enumerate(spec.situations)),
            tuple(routes),
            tuple((name, self.formulas(meanings, ("names", name))) for name, meanings in spec.names.items()),
            tuple((words, self.formulas(meaning, ("terms", words))) for words, meaning in spec.terms.items()),
            tuple(mistakes),
            tuple(map(ascii_name, spec.background)),
        )

    def situation(self, situation: Situation, key: Key) -> plan.Situation:
        lets = (
            (ascii_name(name), text if text in DRAWS else self.formula(text, (*key, name)))
            for name, text in situation.let.items()
        )
        return plan.Situation(situation.name, tuple(lets))

    def route(self, milestones: list[Milestone], key: Key) -> tuple[plan.Milestone, ...]:
        if not sum(one.points for one in milestones):
            self.faults.append((key, "give at least one milestone that is worth points."))
        earlier = [[one.name for one in milestones[:at]] for at in range(len(milestones))]
        return tuple(self.milestone(one, earlier[at], (*key, at)) for at, one in enumerate(milestones))

    def milestone(self, one: Milestone, earlier: list[str], key: Key) -> plan.Milestone:
        situations = [situation.name for situation in self.spec.situations]
        symbols = [symbol.name for symbol in self.symbols]
        after = earlier[-1:] if one.after is None else one.after
        references = [("after", name, earlier) for name in after]
        references += [("where", one.where, situations), ("opens", one.opens, situations[1:])]
        references += [("defines", one.defines, symbols), ("multiplier", one.multiplier, symbols)]
        references += [("without", name, symbols) for name in one.without]
        for field, name, known in references:
            if name and name not in known:
                self.faults.append(
                    (
                        (*key, field),
                        f"`{field}` cannot be `{name}`. Use one of: {', '.join(known) or 'none'}.",
                    )
                )
        if not (one.shows or one.anywhere or one.says):
            self.faults.append((key, "nothing could reach this milestone. Give it `shows`."))
        if one.name in earlier:
            self.faults.append(((*key, "name"), f"`{one.name}` names two milestones. Rename one."))
        shows, anywhere, nearly, containing = (
            self.formulas(getattr(one, field), (*key, field))
            for field in ("shows", "anywhere", "nearly", "containing")
        )
        says, maybe, cue = (
            self.phrases(getattr(one, field), (*key, field)) for field in ("says", "maybe", "cue")
        )
        return plan.Milestone(
            one.name,
            tuple(after),
            shows,
            anywhere,
            nearly,
            containing,
            tuple(one.without),
            says,
            maybe,
            cue,
            one.where,
            one.opens,
            one.defines,
            one.multiplier,
        )
