"""Matches tokens against the rules of english/grammar.txt, whose first lines explain the notation."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from grader.maths.tree import Node
from grader.proof.document.items import Item
from grader.proof.document.words import Word, sections, singular


class Element(NamedTuple):
    names: tuple[str, ...]
    """Keys of tokens and names of rules, any one of which will do."""
    mode: str = ""


class Rule(NamedTuple):
    steps: tuple[Element, ...]
    meaning: str | Node = ""


class Sense(NamedTuple):
    """What some words speak of, and what they assert."""

    trees: tuple[Node, ...] = ()
    items: tuple[Item, ...] = ()

    def then(self, other: "Sense") -> "Sense":
        return Sense(self.trees + other.trees, self.items + other.items)


Rules = Mapping[str, Sequence[Rule]]
Matches = dict[int, Sense]
"""By the place at which each match ends."""


@cache
def english() -> Rules:
    rules: dict[str, list[Rule]] = {}
    for name, lines in sections("grammar.txt"):
        for line in lines:
            pattern, _, meaning = line.partition(" => ")
            rules.setdefault(name, []).append(Rule(_steps(pattern, rules), meaning))
    return rules


@cache
def _known_keys() -> frozenset[str]:
    every = {
        name for rules in english().values() for rule in rules for step in rule.steps for name in step.names
    }
    return frozenset(every - {"MANY", "ING", "ED", "ARTICLE", "the"})


def is_known(token: Word) -> bool:
    return not token.keys.isdisjoint(_known_keys())


def _steps(pattern: str, rules: dict[str, list[Rule]]) -> tuple[Element, ...]:
    """Each pair of brackets becomes a rule of its own."""

    def named(group: re.Match[str]) -> str:
        name = f"GROUP{len(rules)}"
        rules[name] = [Rule(_steps(option, rules)) for option in group[1].split(" | ")]
        return name

    while "(" in pattern:
        pattern = re.sub(r"\(([^()]*)\)", named, pattern)
    steps = []
    for before, names, after in re.findall(r"([>!]?)([^\s?*+]+)([?*+]?)", pattern):
        keys = tuple(map(singular, names.split("|")))
        steps += [Element(keys), Element(keys, "*")] if after == "+" else [Element(keys, before + after)]
    return tuple(steps)


class Parser:
    """Of two readings of the same words, it keeps the earlier rule's."""

    def __init__(
        self,
        rules: Rules,
        tokens: Sequence[Word],
        senses: Sequence[Sense],
        build: Callable[[str | Node, Sense, int, int], Sense | None],
    ) -> None:
        """`senses` has one for each token. `build` applies a rule's meaning between two places, or declines."""
        self.rules, self.tokens, self.senses, self.build = rules, tokens, senses, build
        self._known: dict[tuple[str, int], Matches] = {}

    def matches(self, name: str, start: int) -> Matches:
        if (name, start) not in self._known:
            found = self._known[name, start] = {}
            for rule in self.rules[name]:
                for end, parts in self._follow(rule.steps, start).items():
                    if sense := self.build(rule.meaning, parts, start, end) if rule.meaning else parts:
                        found.setdefault(end, sense)
        return self._known[name, start]

    def _follow(self, steps: Sequence[Element], start: int) -> Matches:
        reached = {start: Sense()}
        for names, mode in steps:
            if mode in (">", "!"):
                wanted = mode == ">"
                reached = {at: one for at, one in reached.items() if any(self._next(names, at)) == wanted}
            else:
                reached = self._advance(names, mode, reached)
            if not reached:
                break
        return reached

    def _advance(self, names: Sequence[str], mode: str, reached: Matches) -> Matches:
        further = dict(reached) if mode else {}
        waiting = set(reached)
        while waiting:
            at = min(waiting)
            waiting.remove(at)
            so_far = further[at] if mode == "*" else reached[at]
            for end, sense in self._next(names, at):
                further.setdefault(end, so_far.then(sense))
                if mode == "*" and end > at:
                    waiting.add(end)
        return further

    def _next(self, names: Sequence[str], at: int) -> Iterator[tuple[int, Sense]]:
        if at < len(self.tokens):
            if not self.tokens[at].keys.isdisjoint(names):
                yield at + 1, self.senses[at]
            for name in names:
                if name in self.rules:
                    yield from self.matches(name, at).items()
