"""A derivation with a start: each line must say the same as the one before, from start to goal."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from time import monotonic
from typing import NamedTuple

from grader.maths.compare.equivalence import Comparison, compare, sort_of
from grader.maths.compare.forms import is_solved
from grader.maths.compare.statements import plain
from grader.maths.exceptions import ReadError
from grader.maths.parse.reader import in_words, read
from grader.maths.symbols import Symbol, Vocabulary
from grader.maths.tree import CONSTANTS, Node, branches, joined, names, substitute, sym, walk
from grader.proof.document import markup
from grader.proof.document.clauses import unknown_words
from grader.proof.document.formula_reader import MAX_NODES
from grader.proof.document.sentences import SLOT, Formula, sentences
from grader.proof.task import ProofTask, Report, Step, StepMark, is_equation

MAX_SECONDS = 15.0
_NO_SOLUTION = r"\b[Nn]o (?:real )?(?:solutions?|roots?)\b"
_RUN = rf"{SLOT}(?:(?:[\s()]*(?:\b(?:and|or)\b|[,;])[\s()]*)+{SLOT})*"  # formulas joined by "and", "or" or commas
_UNORDERED = ("add", "mul", "or", "and", "set")


class Ends(NamedTuple):
    start: Node
    goal: Node
    symbols: Sequence[Symbol] = ()
    domain: str = "real"
    assume: Sequence[Node] = ()

    def leaves_out_equations(self, report: Report) -> bool:
        """Whether a line of a system failed to say all that the last did, though the two ends agree."""
        return any(step.mark in (StepMark.FALSE, StepMark.DOUBTFUL) for step in report.steps) and bool(
            compare(*self).same
        )


def check_chain(ends: Ends, document: str, question: ProofTask, min_steps: int) -> Report:
    chain = _Chain(ends, question)
    chain.walk(document)
    is_short = chain.arrived and (
        (min_steps > 1 and len(chain.sound) < min_steps) or chain.is_copied_from(question.prompt)
    )
    if is_short and all(step.mark <= StepMark.FOLLOWS for step in chain.steps):
        message = f"That is the goal, but show the working: at least {max(min_steps, 2)} steps."
        chain.steps.append(Step(chain.steps[-1].line, StepMark.TOO_SOON, message))
    working = [] if is_short or chain.turned_back else chain.sound
    return Report(chain.steps, working, chain.arrived and not is_short, timed_out=chain.timed_out)


class _Chain:
    """After `walk`: the steps, which were sound and new, and whether they end at the goal."""

    def __init__(self, task: Ends, question: ProofTask) -> None:
        self.task, self.question = task, question
        self.vocabulary = Vocabulary(task.symbols)
        self.current = task.start
        self.seen = [_shape(task.start)]
        self.definitions: dict[str, Node] = {}
        self.steps: list[Step] = []
        self.sound: list[int] = []
        self.is_bare = True
        self.deadline = monotonic() + MAX_SECONDS
        self.arrived = self.timed_out = self.turned_back = False

    def walk(self, document: str) -> None:
        for formula, words in formulas(document, self.vocabulary):
            if self.timed_out:
                self.steps.append(
                    Step(formula.line, StepMark.DOUBTFUL, "Checking stopped here: it takes too long.")
                )
                break
            self.steps.append(Step(formula.line, *self.judge(formula.text, words)))

    def is_copied_from(self, prompt: str) -> bool:
        """Whether nothing was written but the goal, and `prompt` shows that."""
        for formula, _ in formulas(prompt, self.vocabulary) if self.is_bare else ():
            with suppress(ReadError):
                if self.is_goal(self.read(formula.text)):
                    return True
        return False

    def judge(self, text: str, words: str) -> tuple[StepMark, str]:
        if complaint := unknown_words(self.question, re.sub(_NO_SOLUTION, "solution", words)):
            with suppress(ReadError):  # the next line may still go on from this one
                if (
                    sort_of(tree := self.read(text)) == sort_of(self.current)
                    and self.compared(self.current, tree).same
                ):
                    self.moved(tree, (StepMark.UNREAD, ""))
            return StepMark.UNREAD, complaint
        if not text:
            return StepMark.WORDS, ""
        continues = text.startswith("=")
        try:
            tree = self.read(text)
        except ReadError as error:
            return StepMark.UNREAD, error.explain(text)
        is_statement = sort_of(tree) == "statement" or (
            tree == Node("set") and sort_of(self.current) == "statement"
        )
        if words and not is_statement and not continues and not self.is_goal(tree):
            return StepMark.WORDS, ""  # as in "subtract 2x"
        if self.defines(tree):
            self.definitions[tree.args[0].text] = tree.args[1]
            return self.equalities(tree.args[1:])
        before = self.current
        if continues or sort_of(before) != "statement":
            verdict = self.rewritten(tree)
        else:
            verdict = self.restated(tree, is_remark=bool(words) or self.arrived)
        for other, advice in self.other_readings(text, tree) if verdict[0] is StepMark.FALSE else ():
            if other != tree and self.compared(before, other).same:
                self.current = other
                return StepMark.DOUBTFUL, advice
        return verdict

    def read(self, text: str, *, tight_products: bool = False) -> Node:
        tree = read(text.lstrip("="), self.vocabulary, tight_products=tight_products)
        own = names(self.task.start) | names(self.task.goal)
        roots = {
            name: sym(name[:-2])
            for name in names(tree) - own
            if name[-2:] in ("_1", "_2", "_3") and name[:-2] in own
        }
        tree = tree._replace(op="or") if roots and tree.op == "and" else tree  # x_1 = 2 and x_2 = 3
        tree = substitute(tree, roots | self.definitions)
        if len(list(islice(walk(tree), MAX_NODES + 1))) > MAX_NODES:
            raise ReadError("It is too long to check")
        return tree

    def other_readings(self, text: str, tree: Node) -> Iterator[tuple[Node, str]]:
        """What is wrong by the rules, but is often meant."""
        if tree.op == "and":
            yield tree._replace(op="or"), 'This follows if "and" means "or".'
        with suppress(ReadError):
            yield self.read(text, tight_products=True), "This follows if a/bc means a/(bc). Add brackets."

    def defines(self, tree: Node) -> bool:
        taken = names(self.task.start) | names(self.task.goal) | self.vocabulary.symbols.keys()
        name = tree.args[0] if is_equation(tree) else tree
        return (
            name != tree
            and name.op == "sym"
            and name.text not in taken
            and names(tree.args[1]) <= taken | CONSTANTS
        )

    def compared(self, before: Node, after: Node) -> Comparison:
        is_late = monotonic() > self.deadline
        found = (
            Comparison(None, "It takes too long.", True)
            if is_late
            else compare(before, after, *self.task[2:])
        )
        self.timed_out |= found.timed_out
        return found

    def equalities(self, sides: Sequence[Node]) -> tuple[StepMark, str]:
        for before, after in pairwise(sides):
            if not (found := self.compared(before, after)).same:
                return _refusal(found, "This is not equal to what comes before it.")
        return StepMark.FOLLOWS, ""

    def rewritten(self, tree: Node) -> tuple[StepMark, str]:
        """A new form of an expression, or of the right side of the last line."""
        sides = tree.args if is_equation(tree) else (tree,)
        before = self.current
        is_side = before.op == "rel"
        self.is_bare &= len(sides) < 3
        verdict = self.equalities([before.args[-1] if is_side else before, *sides])
        return self.moved(
            before._replace(args=(*before.args[:-1], sides[-1])) if is_side else sides[-1], verdict
        )

    def restated(self, tree: Node, is_remark: bool) -> tuple[StepMark, str]:
        if is_equation(tree) and len(tree.args) > 2 and self.equalities(tree.args[1:])[0] is StepMark.FOLLOWS:
            tree = Node("rel", (tree.args[0], tree.args[-1]), "=")
        found = self.compared(self.current, tree)
        if found.same:
            return self.moved(tree, (StepMark.FOLLOWS, ""))
        if is_remark and is_equation(tree) and self.equalities(tree.args)[0] is StepMark.FOLLOWS:
            return StepMark.FOLLOWS, "True by itself."
        return self.moved(tree, _refusal(found, "This does not say the same as the line before it."))

    def moved(self, tree: Node, verdict: tuple[StepMark, str]) -> tuple[StepMark, str]:
        """Goes on from `tree` even if it is wrong, so that one slip is blamed once."""
        shape = _shape(tree)
        is_clean = all(step.mark in (StepMark.WORDS, StepMark.FOLLOWS) for step in self.steps)
        is_goal = self.is_goal(tree)
        # 7 > 3 has the same solutions as any other true statement, but is no step from one.
        is_related = (
            is_goal
            or names(tree)
            or not names(self.current)
            or _numbers(tree) <= _numbers(self.current) | {"0"}
        )
        if verdict[0] is StepMark.FOLLOWS and is_clean and is_related and shape not in self.seen:
            self.sound.append(len(self.steps))
        self.turned_back = not is_goal and (self.turned_back or self.arrived) and shape == self.seen[0]
        self.arrived = is_goal or (self.arrived and not self.turned_back)
        self.is_bare &= is_goal or not is_related
        self.current = tree
        self.seen.append(shape)
        return verdict

    def is_goal(self, tree: Node) -> bool:
        """Whether it has the goal's form. Being equivalent is not enough, as the start is that too."""
        goal = self.task.goal
        if sort_of(goal) != "statement" and goal != Node("set") and is_equation(tree):
            tree = tree.args[-1]
        if _shape(tree) == _shape(goal):
            return True
        if _shape(tree) == self.seen[0] or (sort_of(tree) == "statement") != (sort_of(goal) == "statement"):
            return False
        if sort_of(goal) == "statement":
            extra_size = _size(plain(tree)) - _size(plain(goal))
            if is_solved(goal):
                is_like = is_solved(tree) and extra_size <= 2  # as in 1/2 for 0.5
            else:
                is_like = _outline(tree) == _outline(goal) and extra_size <= 0
        else:
            is_like = _outline(tree) == _outline(goal) and _size(tree) <= _size(goal) + 1
        return is_like and bool(self.compared(goal, tree).same)


def formulas(document: str, vocabulary: Vocabulary) -> Iterator[tuple[Formula, str]]:
    """Each formula with the words of its sentence. Those joined by "and", "or" or a comma are one."""
    for sentence in sentences(markup.plain(document, is_proof=False), vocabulary):
        words = re.sub(_RUN, " \ue000 ", sentence.words)
        words = words if re.search(r"\w", re.sub(r"\b(?:so|iff)\b", "", words)) else ""
        spelt = {0xE000 + at: formula.text for at, formula in enumerate(sentence.formulas)}
        runs = list(re.finditer(_RUN, sentence.words))
        for run in runs:
            if re.match(rf"\s*(?:has|gives)\s+{_NO_SOLUTION}", sentence.words[run.end() :]) and len(runs) > 1:
                words = re.sub(_NO_SOLUTION, "", words)  # a remark on one factor, which the next step tests
                continue
            text = " ".join(run[0].translate(spelt).split())
            text = _closed(text) if re.search("[()]", run[0]) or len(run[0]) > 1 else text
            yield sentence.formula_at(run[0][0])._replace(text=text), words
        spoken = "{}" if re.search(_NO_SOLUTION, words) else words.strip(" .")
        if spoken == "{}" or (not runs and in_words(spoken)):
            yield Formula(spoken, sentence.lines[-1], 0), ""
        elif not runs:
            yield Formula("", sentence.lines[-1], 0), words


def _numbers(tree: Node) -> set[str]:
    return {part.text for part in walk(tree) if part.op == "num"}


def _closed(text: str) -> str:
    """With the brackets back that were cut off its ends along with the words."""
    depth = lowest = 0
    for character in text:
        depth += (character == "(") - (character == ")")
        lowest = min(lowest, depth)
    return "(" * -lowest + text + ")" * (depth - lowest)


def _refusal(found: Comparison, lead: str) -> tuple[StepMark, str]:
    if found.same is None:
        return StepMark.DOUBTFUL, f"I could not decide this step. {found.reason}"
    return StepMark.FALSE, f"{lead} {found.reason}".strip()


def _size(tree: Node) -> int:
    return sum(part.op != "neg" for part in walk(tree))


def _outline(tree: Node) -> list[str]:
    """Whether each side is a sum, a product, a fraction or one name or number."""
    kinds = {"pow": "mul", "neg": "mul"}
    return sorted(kinds.get(side.op, side.op) for side in (tree.args if tree.op == "rel" else (tree,)))


def _shape(tree: Node) -> Node:
    """The same for trees that differ only in order: of terms, of factors, of cases, or of two sides."""
    return _ordered(plain(tree) if sort_of(tree) == "statement" else joined("set", branches(tree)))


def _ordered(tree: Node) -> Node:
    args = [_ordered(arg) for arg in tree.args]
    if tree.op in _UNORDERED:
        args = sorted(inner for arg in args for inner in (arg.args if arg.op == tree.op else (arg,)))
    elif tree.op == "rel" and tree.text in ("=", "!="):
        args.sort()
    return tree._replace(args=tuple(args))
