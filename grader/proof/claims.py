"""What a sentence asserts: each link of its formulas, and what it equates in words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from grader.maths.exceptions import MathsError, ReadError
from grader.maths.render.printer import show
from grader.maths.tree import STATEMENTS, Node, links, names
from grader.proof.dots import DOTS
from grader.proof.lexicon import Lexicon
from grader.proof.markup import SOFT
from grader.proof.plan import phrase
from grader.proof.sentences import RELATION, SLOT, Formula, Sentence
from grader.proof.truth import INDICES

_PRONOUN = r"\b(?:it|this|which|that)(?: (?:sum|value|expression|quantity))?"
_VERBS = {
    "<=": r"(?:is|are) (?:\w+ )?(?:at most|no (?:\w+er|more) than|bounded (?:above )?by|less than or equal to)"
    r"|(?:can ?not|can never|can't|never|does not) exceeds?",
    ">=": r"(?:is|are) (?:\w+ )?at least",
    ">": r"(?:is|are) (?:strictly |always )?(?:greater|larger|bigger|more) than|exceeds",
    "<": r"(?:is|are) (?:strictly |always )?(?:less|smaller) than",
    "=": r"(?:is|are|equals?|becomes|comes (?:out as|to)|(?:must|will|has to) (?:be|equal)|(?:reduces|simplifies) to)"
    r"(?: (?:therefore|thus|then|just|simply|exactly|precisely|also|indeed|equal to|given by))*",
}
_OPERATORS = {"derivative": "grad", "gradient": "grad", "determinant": "det", "trace": "tr", "sum": "sum"}
_OPERATOR_BEFORE = rf"(?i)\b({'|'.join(_OPERATORS)}) of(?: the)?\s*$"
_RESPECT = rf"(?:\s+(?:with respect to|wrt)\s+{SLOT})?"
_AIM = (
    r"(?i)\b(?:(?:to|will|shall|must|we|now)\s+(?:show|prove|derive)|we claim|remains"
    r"|^\W*(?:show|prove|derive|claim|theorem|goal|aim|problem|target|want|wts|rtp))\b"
    r":?(?:(?!\b(?:so|hence|thus|therefore|note|proof|consider|us(?:e|ing)|with|start|we (?!want|need))\b)[^;:,])*$"
)
_REASON = r"(?i)\b(?:since|because|as|using|where|by)\b(?:(?!\b(?:so|then|we|hence|thus|gives)\b)[^,;:])*$"
_CONTINUES = rf"(?i)(?:^|[,;:)]|\b(?:so|and|then|thus|hence)|{_PRONOUN}(?: is)?)\s*$"
_SPOKEN_OPERATOR = (
    r"(?i)\b(?:of|respect to|wrt|times|plus|minus|over)\s*\0|\0\s*(?:times|plus|minus|over|divided|squared)\b"
)
_OBJECT = (
    r"(?i)\b(?:of|for|to|with|at|on|in|by|along|wrt|\w+ing)\s+(?:the\s+)?$|\b(?:no|not|none|neither)\b[\w ]*$"
)
_REACH = 300  # how far from a formula the words are looked at


class Claim(NamedTuple):
    line: int
    at: int
    before: str
    after: str
    """The words of the sentence on either side."""
    trees: tuple[Node, ...] = ()
    """The ways to read it. An expression by itself asserts nothing, but may be a milestone."""
    error: str = ""
    in_words: bool = False
    firm: bool = True
    """Whether it is beyond doubt that the sentence asserts this."""
    conditions: tuple[Node, ...] = ()
    """What it is said under, as in "if c ≠ 0, then ..." or "... for i ≠ j"."""


def is_aim(before: str) -> bool:
    """Whether what follows these words is still to be shown."""
    return bool(re.search(_AIM, before))


def _placed(sentence: Sentence, at: int) -> Claim:
    words = sentence.words
    return Claim(sentence.lines[at], at, words[max(0, at - _REACH) : at], words[at + 1 : at + _REACH])


class Claims:
    """Reads sentences in order, and remembers where the last chain ended."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.last: list[Node] = []
        self.term = r"(?<!\w)(?:" + ("|".join(lexicon.terms) or "(?!)") + r")(?!\w)"

    def of(self, sentence: Sentence) -> tuple[list[Claim], str]:
        """The claims, reasons first, and the sentence with each formula in the plan's own symbols."""
        by_formula = [
            list(self._in_formula(formula, _placed(sentence, formula.at))) for formula in sentence.formulas
        ]
        spelt = {0xE000 + at: " ".join(map(self._spelt, claims)) for at, claims in enumerate(by_formula)}
        claims = [claim for found in by_formula for claim in found]
        claims += list(self._in_words(sentence, {claim.at: claim for claim in claims if claim.trees}))
        claims = [claim._replace(conditions=tuple(_conditions(claim, claims))) for claim in claims]
        claims.sort(key=lambda claim: (not re.search(_REASON, claim.before), claim.at))
        return claims, " ".join(sentence.words.translate(spelt).split())

    def _spelt(self, claim: Claim) -> str:
        for tree in claim.trees[:1]:
            with suppress(MathsError):
                return show(self.lexicon.readings(tree)[0])
        return ""

    def named(self, words: str) -> list[Node]:
        """The symbol for a term of the plan, if `words` is one."""
        words = " ".join(words.split())
        return [name for pattern, name in self.lexicon.terms.items() if phrase(pattern).fullmatch(words)][:1]

    def _in_formula(self, formula: Formula, claim: Claim) -> Iterator[Claim]:
        text = formula.text.strip('"“”').removeprefix(":").rstrip("-–— \t")
        starts_open, ends_open = bool(re.match(RELATION, text)), bool(re.search(rf"(?:{RELATION})$", text))
        operator = None if starts_open else re.search(_OPERATOR_BEFORE, claim.before)
        if operator:
            text = re.sub(
                rf"^(.*?)(?={RELATION}|$)", rf"{_OPERATORS[operator[1].lower()]}(\1)", text, count=1
            )
        try:
            trees = self.lexicon.trees("0 " * starts_open + text + " 0" * ends_open)
        except ReadError as error:
            self.last = []
            if re.search(RELATION, text) or len(re.findall(r"[-+*/^]", text)) > 1:
                yield claim._replace(error=f'I could not read "{" ".join(text.split())[:60]}". {error}.')
            return
        trees = [tree for tree in trees if tree[::2] == trees[0][::2]]
        if trees[0].op not in STATEMENTS and _holds_a_relation(trees[0]):
            yield claim._replace(error="An equation stands inside brackets where a value is needed.")
            return
        if trees[0].op != "rel":
            is_head = not claim.after.strip(" ,.") and (
                trees[0].op in ("mul", "add") or not claim.before.strip(" ,")
            )
            self.last = trees if is_head else self.last
            yield claim._replace(trees=tuple(trees))
            return
        firm = bool(operator) or not re.search(_SPOKEN_OPERATOR, f"{claim.before}\0{claim.after}")
        chain = list(zip(*map(_links, trees), strict=False))
        for at, options in enumerate(chain):
            if at == 0 and starts_open:
                options = _completed(options, 0, self._subject(claim.before))
            if at == len(chain) - 1 and ends_open:
                term = re.match(rf"(?i)\s*(?:the )?({self.term})(?!\s*{SLOT})", claim.after)
                options = _completed(options, 1, self.named(term[1]) if term else [])
            line = formula.line + _lines_before_link(formula.text, at, len(chain))
            yield claim._replace(line=line, trees=tuple(dict.fromkeys(options)), firm=firm)
        self.last = [] if ends_open else list(dict.fromkeys(tree.args[-1] for tree in trees))

    def _subject(self, before: str) -> list[Node]:
        """The left side of a formula that starts with its sign."""
        if term := re.search(rf"(?i)({self.term}){_RESPECT}(?:\s+is)?\s*$", before):
            return [] if re.search(rf"{SLOT}\s*$", before[: term.start()]) else self.named(term[1])
        return self.last if re.search(_CONTINUES, before) else []

    def _in_words(self, sentence: Sentence, formulas: dict[int, Claim]) -> Iterator[Claim]:
        """Such as "the maximum is λ_1", "it is at most 1" and the second half of "x = 1 or 2"."""
        for sign, verbs in _VERBS.items():
            for verb in re.finditer(rf"\s(?:{verbs})\s+", sentence.words):
                if claim := self._equated(sentence, formulas, verb, sign):
                    formulas[claim.at] = claim
                    yield claim
        labelled = (
            rf"(?i)(?:^\W*(?:the )?|(\ban? ))(?P<term>{self.term})\s*(?(1)of|:)\s*(?P<value>{SLOT})[\s.]*$"
        )
        label = re.search(labelled, sentence.words)
        if label and (value := formulas.get(label.start("value"))) and value.trees[0].op not in STATEMENTS:
            options = [Node("rel", (DOTS, tree), "=") for tree in value.trees]
            yield value._replace(
                trees=_completed(options, 0, self.named(label["term"])), in_words=True, firm=False
            )
        for pair in re.finditer(rf"(?=({SLOT})\s+(or|and)\s+({SLOT})\s*(?:[,.;)]|$))", sentence.words):
            first, second = formulas.get(pair.start(1)), formulas.get(pair.start(3))
            is_pair = first and second and first.trees[0].op == "rel" != second.trees[0].op
            if (
                first
                and second
                and is_pair
                and (pair[2] == "or" or (first.in_words and " are " in first.before[-9:]))
            ):
                trees = _completed(
                    [Node("rel", (DOTS, tree), "=") for tree in second.trees], 0, [first.trees[0].args[0]]
                )
                yield second._replace(trees=trees, in_words=first.in_words, firm=first.firm)

    def _equated(
        self, sentence: Sentence, formulas: dict[int, Claim], verb: re.Match[str], sign: str
    ) -> Claim | None:
        words, side = sentence.words, f"(?:{SLOT}|{self.term})"
        subject = re.compile(rf"(?i)(?P<left>{side}|{_PRONOUN})(?P<of>\s+of\s+{SLOT})?{_RESPECT}\s*$")
        left = subject.search(words, max(0, verb.start() - 80), verb.start())
        right = re.compile(rf"(?i)(?:the |its )?(?P<right>{side})").match(words, verb.end())
        if not left or not right:
            return None
        terms = self.named(left["left"]), self.named(right["right"])
        start, is_qualified = left.start(), bool(left["of"])
        if is_qualified and left["left"].lower() in _OPERATORS:  # which the formula has been given already
            terms, start, is_qualified = ([], terms[1]), left.end("of") - 1, False
        before = words[max(0, start - 30) : start]
        has_operator = not terms[0] and re.search(_OPERATOR_BEFORE, before)
        if (is_qualified and not terms[0]) or (re.search(_OBJECT, before) and not has_operator):
            return None
        typed = [formulas[at].trees if at in formulas else () for at in (start, right.start("right"))]
        lefts = terms[0] or [tree for tree in typed[0] if tree.op != "rel"]
        lefts = lefts or self.last * (sign != "=" and not typed[0])
        rights = terms[1] or [tree.args[0] if tree.op == "rel" else tree for tree in typed[1]]
        if not lefts or not rights:
            return None
        claim = _placed(sentence, right.start("right"))._replace(after=words[right.end() :][:_REACH])
        ends = re.match(rf"\s*(?:$|[,.;:(]|(?:and|or|at|when|so)\b|{SLOT})", claim.after)
        if not ends and not any(terms):  # as in "Xc is X with its means removed"
            return None
        trees = tuple(Node("rel", (one, other), sign) for one in lefts for other in rights)
        return claim._replace(trees=trees, in_words=True, firm=bool(any(terms) and ends and not is_qualified))


def _conditions(claim: Claim, claims: list[Claim]) -> Iterator[Node]:
    range_after = re.match(
        rf"[\s,(]*(?:(?:for|if|when|whenever)(?: all| every| each)?\s*)?(?={SLOT})", claim.after
    )
    premise = re.search(r"(?i)\b(?:if|suppose)\b(.*?)(?:\bthen\b|,)", claim.before)
    for other in claims:
        if other.trees and other.trees[0].op == "rel":
            offset = other.at - claim.at
            is_range = range_after and offset == 1 + range_after.end() and names(other.trees[0]) <= {*INDICES}
            if is_range or (premise and premise.start(1) <= len(claim.before) + offset < premise.end(1)):
                yield other.trees[0]


def _holds_a_relation(node: Node) -> bool:
    return node.op == "rel" or (node.op != "best" and any(map(_holds_a_relation, node.args)))


def _links(chain: Node) -> list[Node]:
    """Each link by itself, but for `a = … = b`, which stays whole."""
    found: list[Node] = []
    for left, sign, right in links(chain):
        if left == DOTS and found:
            found[-1] = Node("rel", (*found[-1].args, right), f"{found[-1].text} {sign}")
        else:
            found.append(Node("rel", (left, right), sign))
    return found


def _completed(options: Sequence[Node], side: int, missing: list[Node]) -> tuple[Node, ...]:
    """A link with a side that was given elsewhere or, if that is not known, its other side alone."""
    if options[0].op != "rel" or not missing:
        return tuple(one.args[1 - side] if one.op == "rel" else one for one in options)
    return tuple(
        one._replace(args=(*one.args[:side], new, *one.args[side + 1 :]))
        for new in missing
        for one in options
    )


def _lines_before_link(text: str, at: int, count: int) -> int:
    """How many line ends come before the right side of link `at`."""
    masked = re.sub(r"_[{(][^{}()]*[})]", lambda lowered: "_" * len(lowered[0]), text)
    signs = list(re.finditer(rf"(?:{RELATION})+\s*", masked))
    return text.count(SOFT, 0, signs[at].end()) if len(signs) == count else 0
