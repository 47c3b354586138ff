"""Decides one claim at a time, and keeps the true ones as facts."""

import re

from grader.maths.exceptions import MathsError, MeaningError
from grader.maths.symbols import greek_name
from grader.maths.tree import STATEMENTS, Node, names, num, substitute, walk
from grader.proof.claims import Claim
from grader.proof.instances import TIED, instances
from grader.proof.matching import has
from grader.proof.naming import Naming
from grader.proof.plan import Fact, Mark, Milestone, Step, phrase
from grader.proof.sentences import SLOT
from grader.proof.truth import INDICES, Truth

BACKGROUND = "This sets the scene."
SUPPOSING = (
    r"(?i)\b(?:if|suppose|assum\w+|unless|otherwise|would|were|case"
    r"|(?<!in )order|sorted|wlog|absorb\w*|re(?:nam|label|defin)\w+)\b"
)
_QUALIFYING = r"(?i)\b(?:if|iff|when(?:ever)?|unless|otherwise|others?|rest|some|except|only|for|else)\b"
_FOR_ALL = rf"\s*for (?:all|every|each|any)\s+{SLOT}\s*(?:$|[,.;)])"
_CHOOSING = (
    r"(?i)\b(?:if|iff|when|for|at|with|by|check|tak(?:e|ing)|choos(?:e|ing)"
    r"|(?:let|set|put)(?:ting)?|pick\w*|plug\w*|substitut\w+)\b"
    r"(?:(?!\b(?:then|so|gives|get|have)\b)[^,;])*$"
)
_TRYING = r"(?i)\b(?:if|for|when|check|case|example|eg)\b|^\W*(?:at|with)\s*$"
_WORKING = (
    r"an?|the|we|i|it|its|this|that|which|is|are|be|so|then|thus|hence|therefore|now|also|and|or|ie|note|have|has"
    r"|get|gives?|yields?|find|obtain|becomes|must|since|because|by|to|of|with respect|wrt|from|on|out|both|sides?"
    r"|each|left|right|zero|entry|row|(?:holds|attained|reached)(?: at)?|equality"
    r"|equation|formula|quadratic|roots?|lagrangian|gradient"
    r"|back|into|brackets|need|every|for (?:all|this|the)|eigenvectors?"
    r"|ortho\w+(?! +to)|strictly|(?:great|larg|small)er than"
    r"|(?:differentiat|multipl|divid|expand|set|substitut|rearrang|simplif|solv|collect|cancel|factor|tak|plug|us)\w*"
)
_NARROWED = r"(?i)[\s,(]*(?:if|when\w*|for(?! +(?:all|every))|in|at|unless|provided)\b"
_OF_ANY = rf"[\s,]*for (?:all|every|any)(?: unit)?(?: vectors?)?\s*(?:{SLOT}\s*)?(?:$|[,.;])"


class Judge:
    def __init__(self, naming: Naming) -> None:
        self.naming, self.lexicon, self.bench = naming, naming.lexicon, naming.bench
        self.facts: list[Fact] = []
        self.cases: dict[int, int] = {}
        """The steps that hold in one case of a ± only, each with the case that it misses."""
        self.asides: dict[int, str] = {}
        """The false steps that may be true remarks on something else, each with what to say then."""
        self.open = self.bench.given
        """The narrowest situation that the proof has earned so far."""
        self._step = 0
        self._choice: dict[str, Node] = {}
        self._is_trial = False
        self._idle: int | None = None

    def end_sentence(self) -> int | None:
        """A choice that is false in general ends here. Gives its step, if nothing was shown to follow from it."""
        idle, self._idle = self._idle, None
        if self._is_trial:
            self._choice, self._is_trial = {}, False
        return idle

    def judge(self, claim: Claim, step: int, defining: list[Milestone]) -> Step:
        """`step` is the number that the claim's facts go under."""
        if claim.error:
            return Step(claim.line, Mark.UNREAD, claim.error)
        self._step = step
        tree = claim.trees[0]
        try:
            for milestone in defining:
                self.naming.bind(tree, milestone)
            if tree.op not in STATEMENTS:
                return self._mention(claim)
            if self.lexicon.is_range(tree):
                return Step(claim.line, Mark.WORDS)
            return self._definition(claim, defining) or self._assertion(claim)
        except MathsError as error:
            if claim.in_words or tree.op not in STATEMENTS:
                return Step(claim.line, Mark.WORDS)
            # With lists or subscripts, a misfit is as likely to be the reader's as the student's.
            is_plain = claim.firm and not any(part.op in ("list", "index", "over") for part in walk(tree))
            is_misfit = str(error).startswith("The shapes do not fit")
            return Step(claim.line, Mark.FALSE if is_plain and is_misfit else Mark.UNREAD, f"{error}.")

    def _keep(self, node: Node, level: int = 0) -> None:
        self.facts.append(Fact(node, level, self._step))

    def _mention(self, claim: Claim) -> Step:
        for reading in self.naming.readings(claim)[:8]:
            if reading.args and not self.lexicon.unknown(reading):
                self._keep(reading)
        return Step(claim.line, Mark.WORDS)

    def _definition(self, claim: Claim, defining: list[Milestone]) -> Step | None:
        if not (found := self.naming.define(claim)):
            return None
        self._keep(found[1])
        faults = (self.naming.misdefined(*found, milestone, claim.line) for milestone in defining)
        return next(filter(None, faults), Step(claim.line, Mark.FOLLOWS))

    def _assertion(self, claim: Claim) -> Step:
        if self.naming.is_identity(self.naming.readings(claim)[0]):
            return Step(claim.line, Mark.FOLLOWS)
        if not claim.in_words:
            self.naming.guess(claim.trees[0], self.open)
        readings = self.naming.readings(claim)
        for name in self.lexicon.unknown(readings[0])[:1]:
            if {*self.lexicon.unknown(readings[0])} & {*self.bench.plan.background}:
                return Step(claim.line, Mark.WORDS, BACKGROUND)
            if self.lexicon.vocabulary.get(name).function and not claim.in_words:
                return Step(claim.line, Mark.LEAP, f"{greek_name(name)} has not been defined.")
            raise MeaningError(f"I don't know what {greek_name(name)} stands for: give it a formula first")
        node, truth = self.bench.best(readings, some=_picks_a_member(readings[0]))
        is_qualified = bool(self.bench.free_indices(node)) and _is_qualified(claim)
        if truth.level > self.open and is_qualified:
            node, truth = self._qualified(readings, claim)
        if truth.missed_case is not None:
            self.cases[self._step] = truth.missed_case
            truth = Truth(truth.level - 1)
        if truth.level > self.open and (step := self._chosen(claim, node, truth)):
            return step
        if truth.level == self.bench.never or (truth.level > self.bench.given and _differentiates(node)):
            return self._refuted(claim, node, truth)
        if (
            truth.level > self.bench.given
            and re.match(_OF_ANY, claim.after)
            and not self.bench.free_indices(node)
        ):
            situation = self.bench.plan.situations[truth.level].name
            return Step(claim.line, Mark.DOUBTFUL, f"This holds for {situation}, and not for every one.")
        self._keep(node, truth.level)
        self.lexicon.prefer(claim.trees[0], node)
        return Step(claim.line, Mark.FOLLOWS, "Not said of every case." * (is_qualified or claim.in_words))

    def _qualified(self, readings: list[Node], claim: Claim) -> tuple[Node, Truth]:
        """A claim about some subscripts: those that the sentence names, or else any that will do."""
        node, truth = self.bench.best(readings, some=True)
        named = claim.conditions and all(
            names(one) <= {*self.bench.free_indices(node)} for one in claim.conditions
        )
        return node, self.bench.truth(self._conditional(node, claim)) if named else truth

    def _conditional(self, node: Node, claim: Claim) -> Node:
        return Node(
            "implies", (Node("and", tuple(self.lexicon.readings(one)[0] for one in claim.conditions)), node)
        )

    def _chosen(self, claim: Claim, node: Node, truth: Truth) -> Step | None:
        """Handles "take w = u_1" or "if ρ = 0", and what is then said of that choice."""
        is_true = truth.level < self.bench.never
        name = node.args[0].text if node[::2] == ("rel", "=") and node.args[0].op == "sym" else ""
        if name and re.search(_CHOOSING, claim.before):
            is_trial = re.search(_TRYING, claim.before) and re.search(SLOT, claim.after)
            if is_true or is_trial:
                self._choice, self._is_trial = {name: node.args[1]}, not is_true
                self._idle = self._idle if is_true else self._step
                self.facts += [Fact(node, truth.level, self._step)] * is_true
                return Step(claim.line, Mark.FOLLOWS, "A choice.")
        chosen = substitute(node, self._choice)
        if (
            chosen != node
            and chosen.args[0] != chosen.args[-1]
            and (level := self.bench.truth(chosen).level) <= self.open
        ):
            self._keep(chosen, level)
        elif is_true or not self._choice or not self.bench.holds_if(node, self._choice, self.open):
            return None
        self.facts += [Fact(node, truth.level, self._step)] * is_true
        self._idle = None
        return Step(claim.line, Mark.FOLLOWS, "For that choice.")

    def _refuted(self, claim: Claim, node: Node, truth: Truth) -> Step:
        if claim.conditions and not self._is_trial:
            supposed = self.bench.truth(self._conditional(node, claim))
            if supposed.level <= self.open or supposed.failures[0].seed == TIED:
                return Step(claim.line, Mark.FOLLOWS)
        if claim.in_words:  # raises if the likeliest reading equates things of different kinds
            self.bench.truth(self.naming.readings(claim)[0])
        generic = instances(self.bench.plan, self.bench.given, 2, 0)[0]
        is_plainer = _differentiates(node) and self.bench.holds(node, generic) is False
        example = self.bench.counterexample(node, generic if is_plainer else truth.failures[0])
        if truth.failures[0].seed == TIED:
            return Step(claim.line, Mark.DOUBTFUL, f"This fails when two values are equal: {example}.")
        if not claim.firm or self._is_trial or re.search(SUPPOSING, claim.before):
            return Step(claim.line, Mark.DOUBTFUL, f"If I read the words rightly, this is false: {example}.")
        if not self._is_plainly_said(claim, node) or self.naming.has_stranger(claim.trees[0]):
            self.asides[self._step] = f"This is false, unless it speaks of a special case: {example}."
        return Step(claim.line, Mark.FALSE, f"For example, {example}.")

    def _is_plainly_said(self, claim: Claim, node: Node) -> bool:
        """Whether it has only the words of working round it, and does not give numbers to what is given."""
        later = self.bench.plan.situations[min(self.bench.given + 1, self.bench.never - 1) :]
        solved = {name for situation in later for name, _ in situation.lets}
        is_given = node[::2] == ("rel", "=") and node.args[0].op == "sym" and node.args[0].text not in solved
        if is_given and not names(node.args[1]):
            return False
        words = phrase("|".join([*self.lexicon.terms, _WORKING])).sub("", claim.before)
        return not re.search(r"[A-Za-z]", words) and not re.match(_NARROWED, claim.after)


def _is_qualified(claim: Claim) -> bool:
    """Whether the sentence may be about some subscripts only."""
    if re.match(_FOR_ALL, claim.after) and not claim.conditions:
        return False
    return bool(
        claim.conditions
        or re.search(_QUALIFYING, claim.before + re.split(r",(?! +otherwise)", claim.after)[0])
    )


def _picks_a_member(node: Node) -> bool:
    """Whether it reads like `λ = λ_k` or `v = u_kᵀΣu_k`, which means "for some k"."""
    if node[::2] != ("rel", "="):
        return False
    fixed, varying = sorted(node.args, key=lambda side: bool(names(side) & {*INDICES}))
    return bool(names(varying) & {*INDICES}) and fixed.op != "num" and not names(fixed) & {*INDICES}


def _differentiates(node: Node) -> bool:
    """Such a line must be an identity: at a stationary point, any multiple of a gradient is 0 too."""
    return node.op == "rel" and sum(has(side, "diff") for side in node.args) == 1 and num(0) not in node.args
