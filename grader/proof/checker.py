"""Goes through a proof item by item, and marks each as following, false or in doubt."""

from contextlib import suppress

from grader.maths.exceptions import MathsError, MeaningError, ReadError
from grader.maths.render.printer import show
from grader.maths.tree import Node, branches, links, names, sym, walk
from grader.proof.algebra.premises import parts
from grader.proof.claims import Claims
from grader.proof.document.formula_reader import PREVIOUS, is_statement
from grader.proof.document.items import Item, Role
from grader.proof.meaning import Meanings
from grader.proof.milestones import progress
from grader.proof.task import (
    FUNCTION,
    VERBATIM,
    LooseShapeError,
    ProofTask,
    Report,
    StepMark,
    UnclearError,
    is_equation,
    relation,
)

_MAX_CHAIN = 12  # how far back along a chain its last side is compared


def check(task: ProofTask, document: str) -> Report:
    """Raises MathsError only if the task's own hypotheses have no meaning."""
    return _Checker(task, document).run()


class _Checker(Claims):
    def __init__(self, task: ProofTask, document: str) -> None:
        super().__init__(task, document)
        self.meanings = Meanings(self.knowledge, self.letters, self.matcher)
        self.starts: list[int] = []  # of sentences
        self.is_closed = False
        # Each earlier side of the last chain, and its sign to the last.
        self.chain: list[tuple[Node, str]] = []

    def run(self) -> Report:
        for sentence in self.sentences:
            self.supposed, self.forbidden = [], set()
            self.meanings.sentence = [item.tree for item in sentence if not item.is_worded]
            self.starts.append(len(self.steps))
            for item in sentence:
                if self.knowledge.budget.steps < 0:
                    self.add(item, StepMark.DOUBTFUL, "Checking stopped here: it takes too long.")
                    return self.report()._replace(is_proved=False)
                try:
                    self.take(item)
                except MathsError as error:
                    self.refuse(item, error)
        return self.report()

    def report(self) -> Report:
        if self.task.routes:
            routes = (
                progress(one, self.steps, self.shown, self.worked, self.starts) for one in self.task.routes
            )
            return Report(self.steps, self.worked, is_proved=False, routes=tuple(routes))
        left = [
            one for one in self.working.goals if one not in self.reached and not self.working.ends_with(one)
        ]
        # "The result follows" may stand for the last step, if that is routine. Not for an inequality:
        # many others are equivalent to it, so a proof of the wrong one would lead to it as well.
        if self.is_closed and len(self.working.goals) == 1 and is_equation(self.working.goals[0]):
            left = [
                one for one in left if not (self.working.leads_to(one) and self.working.uses_all_for(one))
            ]
        # With a name or a substitution on the other side, it may have ended at the goal all the same.
        last = self.forms.plain(self.meanings.pointers.get(PREVIOUS, PREVIOUS))
        is_close = all(
            self.working.comes_close_to(one) or last == self.forms.plain(one.args[-1]) for one in left
        )
        is_close |= self.is_closed and bool(self.working.lines)
        return Report(self.steps, self.worked, not left, is_close, is_bare=self.is_bare)

    def take(self, item: Item) -> None:
        if item.tree.op == "any":
            item = item._replace(tree=self.meanings.likeliest(item.tree.args))
        self.is_closed = item.role is Role.CLOSING
        match item.role:
            case Role.CLOSING:
                pass
            case Role.UNREAD:
                self.add(item, StepMark.UNREAD, item.message)
            case Role.METHOD:
                self.worked.append(len(self.steps))
                self.add(item, StepMark.WORDS)
            case Role.EVERY:
                self.generalise(item.tree)
            case Role.AIM:
                self.aim(item)
            case Role.MENTION:
                with suppress(MathsError):  # it asserts only that it has a value
                    tree = self.meaning(item.tree) if item.tree.args else item.tree
                    # Only the first step of a route, such as a function to work on, can be earned by naming it.
                    self.mention(
                        item, tree, among={one for route in self.task.routes for one in route[0].shows}
                    )
                    self.has_value(item, tree)
            case Role.CHOSEN:
                self.choose(item, self.meaning(item.tree))
            case Role.RESULT | Role.OPENING:
                self.result(item, self.meaning(item.tree))
            case _:
                for statement in item.tree.args if item.tree.op == "and" else (item.tree,):
                    self.assertion(item._replace(tree=statement))

    def meaning(self, tree: Node) -> Node:
        return self.meanings.of(self.meanings.pointed(tree))

    def refuse(self, item: Item, error: MathsError) -> None:
        if isinstance(error, MeaningError) and not item.is_worded:
            self.false(
                item, f"The shapes do not fit. {error}.", is_sure=not isinstance(error, LooseShapeError)
            )
        else:
            self.add(
                item,
                StepMark.UNREAD if isinstance(error, UnclearError | ReadError) else StepMark.DOUBTFUL,
                f"{error}.",
            )

    # Expressions, and statements that are not asserted.

    def mention(
        self, item: Item, expression: Node, message: str = "", among: set[Node] | None = None
    ) -> bool:
        """Says whether it writes out a milestone."""
        found = {one for one in self.matcher.shown_by(expression) if among is None or one in among}
        is_function = set(self.letters.variables) & set(walk(expression)) and self.forms.is_scalar(expression)
        if is_function and expression.args and (found or message or FUNCTION not in self.meanings.pointers):
            self.meanings.pointers[FUNCTION] = expression
        self.shown.append((len(self.steps), found))
        self.add(item, StepMark.FOLLOWS if found or message else StepMark.WORDS, message)
        return bool(found)

    def result(self, item: Item, tree: Node) -> None:
        """An expression by itself opens a chain, or goes on from the last one."""
        self.knowledge.value(tree)
        previous = self.meanings.pointers.get(PREVIOUS)
        self.mention(item, tree)
        known = [*self.matcher.wanted, *(meaning for _, meaning in self.task.names)]
        if item.role is Role.OPENING or any(
            self.matcher.ratio(tree, one) for one in known if not is_statement(one)
        ):
            self.chain, self.chain_line = [], item.line
            self.meanings.pointers[PREVIOUS] = tree
        elif previous and self.matcher.ratio(tree, previous) == 1:
            self.assertion(item._replace(role=Role.CLAIM, tree=relation(PREVIOUS, "=", item.tree)))
        else:
            raise UnclearError("I can't tell what this expression is said to equal. Write an equation")

    def is_named(self, tree: Node) -> bool:
        """Whether it is one of the things that the task is about, as opposed to a candidate for one."""
        named = [meaning for _, meaning in self.task.names] + [one.args[0] for one in self.task.choices]
        return any(self.matcher.ratio(tree, one) == 1 for one in named if one.op != "index")

    def choose(self, item: Item, tree: Node) -> None:
        """In a sentence on what is best, `λ_1` states the choice `λ = λ_1`, and `λ_n` states `λ = λ_n`."""
        if tree.op == "neg" and any(
            self.matcher.shows(relation(one.args[0], "=", tree), branch)
            for one in self.task.choices
            for branch in branches(one)
        ):
            return
        if self.is_named(tree):
            return
        for choice in self.task.choices:
            if tree.op == choice.args[1].op == "index" and tree.args[0] == choice.args[1].args[0]:
                self.claim(item._replace(is_worded=True), relation(choice.args[0], "=", tree))
                return
        raise UnclearError(f"I can't tell what this sentence says of {show(tree)}")

    def aim(self, item: Item) -> None:
        """What is to be shown is not yet claimed, but it should be true."""
        for one in parts(self.meaning(item.tree)):
            if not self.matcher.shown_by(one) and (reason := self.knowledge.counterexample(one)):
                self.add(item, StepMark.DOUBTFUL, f"This cannot be shown. {reason}")
        self.add(item, StepMark.WORDS)

    def generalise(self, tree: Node) -> None:
        """After "for every unit w", no other hypothesis that ties w down may be used."""
        if tree.op == "index":  # every member of a family is spoken of by its subscript
            return
        if self.letters.unknown(tree):
            self.meanings.introduce(tree)
            return
        tree = self.letters.resolved(tree)
        for one in self.knowledge.known:
            is_about_it = not one.line and names(one.statement) & names(tree) & self.knowledge.symbols.keys()
            is_its_domain = one.statement.text != "=" and len(names(one.statement)) == 1
            is_repeated = is_statement(tree) and self.forms.multiple(one.statement, tree) is not None
            # `w = w` stands for every candidate, which meets the equations but need not be the best.
            is_repeated |= len(set(tree.args)) < len(tree.args) and is_equation(one.statement)
            if is_about_it and not is_its_domain and not is_repeated:
                self.forbidden.add(one)

    # Statements that are asserted.

    def assertion(self, item: Item) -> None:
        tree = self.meanings.pointed(item.tree)
        if item.role in (Role.SUPPOSED, Role.REASON):
            self.working.lines += self.meanings.specialise(tree)
        leads = item.role is not Role.REASON  # a reason does not interrupt the chain that it is given for
        if found := self.meanings.definition(tree):
            name, value = found
            self.has_value(item, value)
            self.worked.append(len(self.steps))
            self.note_definition(
                item,
                name,
                value,
                is_explained=self.mention(item, value, f"This defines {show(name)}.") or len(tree.args) > 2,
            )
            if leads:
                self.chain, self.chain_line = [], item.line
                self.meanings.pointers[PREVIOUS] = value
            if len(tree.args) == 2:
                return
            tree = Node("rel", (name, *tree.args[2:]), tree.text.removeprefix("= "))
        elif self.meanings.is_general_rule(tree):
            self.add(item, StepMark.FOLLOWS, "A general rule.")
            return
        tree = self.meanings.of(tree)
        if tree.op != "rel":
            self.claim(item, tree)
            return
        continues = tree.args[0] == self.meanings.pointers.get(PREVIOUS) and (
            item.is_worded or item.tree.args[0] == PREVIOUS
        )
        chain = self.chain if continues else []
        if leads and (continues or item.tree.args[0].op in (VERBATIM, "diff") or not item.is_worded):
            # After two formulas on a line, the next line may go on from either.
            self.is_chain_in_doubt = self.is_chain_in_doubt if continues else item.line == self.chain_line
            self.meanings.pointers[PREVIOUS] = tree.args[-1]
            self.chain, self.chain_line = self.follow_chain(item, tree, chain), item.line
        else:
            self.follow_chain(item, tree, chain)

    def note_definition(self, item: Item, name: Node, value: Node, *, is_explained: bool) -> None:
        """Any definition is true, so it must not be a way to slip a claim past the checker."""
        head = name.args[0] if name.op == "index" else name
        stem, _, number = (name.text or f"{head.text}_{name.args[1].text}").partition("_")
        is_root = (
            number in ("1", "2") and sym(stem) in self.letters.declared
        )  # λ_1 and λ_2 are the values of λ
        first = self.letters.defined.get(sym(f"{stem}_1"))
        if is_root and first and number == "2":
            cases = tuple(relation(sym(stem), "=", one) for one in (first, value))
            self.claim(item._replace(is_worded=True), Node("or", cases))
            return
        is_used = sum(head in walk(tree) for tree in self.letters.written) > 1 or self.is_continued(item)
        if not (is_explained or is_used or is_root or self.is_named(value) or item.role is not Role.CLAIM):
            self.add(
                item,
                StepMark.DOUBTFUL,
                f"{show(name)} is not used again, so I can't tell what it is meant to be.",
            )

    def is_continued(self, item: Item) -> bool:
        later = [
            one
            for sentence in self.sentences
            for one in sentence
            if one.role is Role.CLAIM and one.line > item.line
        ]
        return bool(later) and later[0].tree.args[:1] == (PREVIOUS,)

    def follow_chain(self, item: Item, tree: Node, chain: list[tuple[Node, str]]) -> list[tuple[Node, str]]:
        """Checks each link, and credits what it shows of the sides before it."""
        for left, sign, right in links(tree):
            if not self.claim(item, relation(left, sign, right)):
                chain = []
                continue
            signs = [
                (side, _combined(earlier, sign)) for side, earlier in chain[:1] + chain[1:][-_MAX_CHAIN:]
            ]
            chain = [(side, joint) for side, joint in signs if joint]
            for side, joint in chain:
                self.credit(item, relation(side, joint, right), is_chain=True)
            chain.append((left, sign))
        return chain


def _combined(first: str, second: str) -> str:
    """The sign between a and c, given those between a and b and between b and c. Empty if there is none."""
    signs = {first, second} - {"="}
    if not signs:
        return "="
    is_one_way = len({sign[0] for sign in signs}) == 1 and (first, second) != ("!=", "!=")
    return min(signs, key=len) if is_one_way else ""
