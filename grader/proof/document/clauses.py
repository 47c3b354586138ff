"""Accounts for every word of a proof, and gives each formula a role.

A sentence must be a row of parts that the grammar knows. One that is not is pointed at.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from grader.english import NEGATION
from grader.maths.exceptions import ReadError
from grader.maths.tree import Node, has, names, num, walk
from grader.proof.document import markup, referents, words
from grader.proof.document.formula_reader import PREVIOUS, Notation, is_statement
from grader.proof.document.grammar import Element, Parser, Rule, Rules, Sense, english, is_known
from grader.proof.document.items import NOTHING, Item, Role
from grader.proof.document.senses import INDICES, Builder
from grader.proof.document.sentences import SLOT, Sentence, sentences
from grader.proof.document.words import Word
from grader.proof.task import ProofTask, replaced

_MAX_TOKENS = 150  # in a sentence
_MAX_PROOF_TOKENS = 1_500
_MAX_CONTEXT = 400  # tokens on either side, for what words point at
# An earlier line, or a sum of them such as R2 - 3 R1.
_LINE = r"\(?(?:\d{1,2}|\*+|[ivx]{1,3})\)|\[\d\]|[RE]_?\d"
_LABEL = rf"(?:[-+−\s]*(?:[\d.]+[ *·×]*|[a-z][ *·])?(?:{_LINE})\s*)+"


class _Question(NamedTuple):
    """What a task adds to the language."""

    rules: Rules
    facts: frozenset[str]
    """Keys that every token has, so that a rule can ask about the task."""
    spellings: frozenset[str]
    barred: frozenset[str]


@lru_cache(maxsize=64)
def _question(task: ProofTask) -> _Question:
    """Its own words may be used, but not those of a theorem that it forbids or asks to have proved."""
    text = markup.plain(task.prompt, is_proof=True)
    notation = Notation(task.symbols, text)
    offered, barred = list[Word](), words.tokens(task.title)
    for sentence in sentences(text, notation.words):
        is_denial = NEGATION.search(sentence.words) or "without" in sentence.words.lower()
        (barred if is_denial else offered).extend(_tokens(sentence, notation, []))
    facts = {f"said:{key}" for token in offered for key in token.keys}
    facts |= {f"has:{name}" for one in task.symbols for name in (one.domain, one.name)}
    facts |= {"has:matrice" for one in task.symbols if one.shape} | {"has:choice" for _ in task.choices}
    spellings = {words.singular(token.text) for token in offered if not token.tree}
    named = [
        Rule(
            tuple(Element((words.singular(one.text.replace(" ", "-")),)) for one in words.tokens(name)), tree
        )
        for name, tree in task.names
        if isinstance(name, str)
    ]
    return _Question(
        {**english(), "NAMED": named},
        frozenset(facts),
        frozenset(spellings),
        frozenset(token.text for token in barred),
    )


def read_proof(task: ProofTask, document: str) -> tuple[list[list[Item]], Notation]:
    """The items of each sentence, in the order in which to check them."""
    text = markup.plain(document, is_proof=True)
    notation = Notation(task.symbols, text)
    found, rows = list[list[Item]](), list[list[Word]]()
    for sentence in sentences(text, notation.words):
        found.append([])
        rows.append(list(_joined(task, _tokens(sentence, notation, found[-1]))))
    question = _question(task)
    every = [token for row in rows for token in row]
    trees = [task.goal, *task.assume, *(token.tree for token in every if token.tree)]
    used = {
        f"has:{part.text if part.op == 'call' else part.op}".lower() for one in trees for part in walk(one)
    }
    question = question._replace(facts=question.facts | used)
    at = 0
    for items, row in zip(found, rows, strict=True):
        if row and at + len(row) > _MAX_PROOF_TOKENS:
            message = f"Reading stopped here: the limit is {_MAX_PROOF_TOKENS:,} words and formulas."
            items.append(Item(Role.UNREAD, row[0].line, message=message))
            break
        before, after = every[max(at - _MAX_CONTEXT, 0) : at], every[at + len(row) :][:_MAX_CONTEXT]
        items += _in_order(_said(row, question, Builder(task, row, before, after)))
        at += len(row)
    return _forwards(_with_openings(_with_announced_roles(found))), notation


def unknown_words(task: ProofTask, text: str) -> str:
    """What to say of the words round the formulas of a chain, if they may assert something."""
    formula = frozenset({"STATEMENT", "TERM", "FORMULA"})
    row = [one._replace(keys=formula) if re.match(SLOT, one.text) else one for one in words.tokens(text)]
    question = _question(task)
    question = question._replace(
        facts=question.facts | {"has:chain"},
        rules={**question.rules, "FACT": [], "ONE": question.rules["SIMPLE"][:1]},
    )
    said = _said(row, question, Builder(task, row, [], []))
    return next((one.message for one in said if one.role is Role.UNREAD), "")


def _tokens(sentence: Sentence, notation: Notation, faults: list[Item]) -> list[Word]:
    """Adds to `faults` each formula that cannot be read."""
    line = sentence.lines[len(sentence.words) - len(sentence.words.lstrip())]
    row = []
    for token in words.tokens(sentence.words):
        if not re.match(SLOT, token.text):
            row.append(token._replace(line=line))
            continue
        formula = sentence.formula_at(token.text)
        text, line = formula.text.rstrip("= "), formula.line
        try:
            if re.fullmatch(_LABEL, text):
                row.append(Word(text, frozenset({"LABEL"}), line))
            elif text:
                tree = notation.read(text)
                row.append(Word(text, token.keys | _sorts_of(tree, text), line, tree))
        except ReadError as error:
            faults.append(Item(Role.UNREAD, line, message=error.explain(formula.text)))
            row.append(Word(text, frozenset({"LABEL"}), line))
        if text != formula.text:  # "w = the eigenvector"
            row.append(Word("=", frozenset({"is"}), line))
    return row


def _joined(task: ProofTask, row: list[Word]) -> Iterator[Word]:
    parser = Parser(english(), row, list(map(_sense_of, row)), Builder(task, row, [], []))
    at = 0
    while at < len(row):
        found = parser.matches("JOINED", at)
        end = max(found, default=at + 1)
        yield (
            row[at]._replace(tree=found[end].trees[0], keys=row[at].keys - {"DEFINING"}) if found else row[at]
        )
        at = end


def _sorts_of(tree: Node, text: str) -> set[str]:
    if tree.op == "rel" and tree.args[0] == PREVIOUS:
        return {"CONTINUATION"}
    sorts = {"FORMULA", "STATEMENT" if is_statement(tree) else "TERM"}
    subscripts = {
        name for part in walk(tree) if part.op == "index" for one in part.args[1:] for name in names(one)
    }
    is_range = tree.op == "rel" and any(side.text in INDICES for side in tree.args)
    if is_range or names(tree) & subscripts & INDICES:
        sorts |= {"INDEXED", "RANGE"} if is_range else {"INDEXED"}
    if tree.op == "num":
        sorts |= {"NUMERAL"} if float(tree.text) else {"NUMERAL", "NOUGHT"}
    if tree.op == "mul" and len(tree.args) == 2 and "×" in text:
        sorts.add("SIZE")
    if tree.op == "rel" and tree.args[0].op in ("sym", "index"):
        sorts.add("DEFINING")
    if tree.op == "index" and not subscripts & INDICES:
        sorts.add("FIRST-MEMBER" if tree.args[1:] == (num(1),) else "LATER-MEMBER")
    if tree.op == "list" and len(tree.args) == 2:
        sorts.add("PAIR")
    if has(tree, "over"):
        sorts.add("SUM")
    if tree.op == "best":
        sorts.add("GREATEST-OF")
    if tree.op == "sym":
        sorts.add("INDEX" if tree.text in INDICES else "LETTER")
    return sorts


def _sense_of(token: Word) -> Sense:
    """As a noun, a statement stands for its first side: "M = … is symmetric"."""
    if token.tree is None:
        return Sense((NOTHING,) if "FORMULA" in token.keys else ())
    role = Role.CLAIM if is_statement(token.tree) else Role.MENTION
    return Sense((referents.sides(token.tree)[-1],), (Item(role, token.line, token.tree),))


def _said(row: list[Word], question: _Question, build: Builder) -> list[Item]:
    """Takes the reading that passes over the fewest words, then the one with the fewest parts."""
    is_stopped = bool(row) and row[-1].text == "."
    row = row[:-1] if is_stopped else row
    if not row:
        return []
    senses = [*map(_sense_of, row), Sense()]
    if len(row) > _MAX_TOKENS:
        return [Item(Role.UNREAD, row[0].line, message="This sentence is too long. Write one step a line.")]
    question = question._replace(
        facts=question.facts | {f"sentence:{key}" for one in row for key in one.keys}
    )
    keyed = [one._replace(keys=one.keys | question.facts | _own(one, question)) for one in row]
    # A rule can look back by one token: after:and, after:START.
    earlier = [{"START"}, *(one.keys for one in row)]
    keyed = [
        one._replace(keys=one.keys | {f"after:{key}" for key in keys})
        for one, keys in zip(keyed, earlier, strict=False)
    ]
    is_onward = not is_stopped and any(
        one.tree for one in build.after[:2]
    )  # the sentence may lead up to the next formula
    end_keys = question.facts | ({"END", "ONWARD"} if is_onward else {"END"})
    parser = Parser(question.rules, [*keyed, Word("", end_keys)], senses, build)
    best: dict[int, tuple[list[Word], int, Sense]] = {0: ([], 0, Sense())}
    for start, token in enumerate(row):
        skipped, count, so_far = best[start]
        options = [(end, skipped, sense) for end, sense in parser.matches("PART", start).items()]
        for end, unknown, sense in [*options, (start + 1, [*skipped, token], senses[start])]:
            rivals = [*filter(None, [best.get(end)]), (unknown, count + 1, so_far.then(sense))]
            best[end] = min(rivals, key=lambda one: (len(one[0]), one[1]))
    skipped, _, sense = best[len(row)]
    if not skipped:
        return list(_resolved(sense.items))
    word = next((one for one in skipped if not one.tree and not is_known(one)), skipped[0])
    return [_not_understood(word.line, word.text), *(one for one in sense.items if not one.is_worded)]


def _own(token: Word, question: _Question) -> set[str]:
    if "THEOREM" in token.keys and token.text in question.barred:
        return {"BARRED"}
    if words.singular(token.text) not in question.spellings:
        return set()
    return {"OFFERED"} if is_known(token) else {"OFFERED", "OWN"}


def _not_understood(line: int, word: str) -> Item:
    message = f'I don\'t understand this sentence, at "{word[:30]}". Give it as a formula, or leave it out.'
    return Item(Role.UNREAD, line, message=message)


def _resolved(items: Sequence[Item]) -> Iterator[Item]:
    """With each claim in words as the formulas that it may mean."""
    subject = None
    for item in items:
        if not item.is_worded:
            subject = None if is_statement(item.tree) else subject
            yield item
            continue
        if item.role is Role.METHOD:
            subject = item.tree
            yield Item(Role.METHOD, item.line)
            continue
        pronouns = [part for part in walk(item.tree) if (part.op, part.text) == ("any", "pronoun")]
        tree = replaced(item.tree, dict.fromkeys(pronouns, subject)) if subject else item.tree
        subject = tree.args[0] if tree.op == "about" else subject
        options = referents.readings(tree)
        if options.args:
            yield item._replace(tree=options)
        else:
            yield Item(Role.UNREAD, item.line, message="I can't tell which formula this sentence speaks of.")


def _in_order(items: list[Item]) -> list[Item]:
    """ "For all x" governs its whole sentence, and a reason that trails its claim is checked before it."""
    ordered: list[Item] = []
    for item in items:
        claims = [at for at, one in enumerate(ordered) if one.role in (Role.CLAIM, Role.EQUIVALENT)]
        if item.role is Role.EVERY:
            ordered.insert(0, item)
        else:
            ordered.insert(claims[-1] if claims and item.role is Role.REASON else len(ordered), item)
    return ordered


def _with_announced_roles(proof: list[list[Item]]) -> list[list[Item]]:
    """After "Claim:" or "if and only if", the formula may be on the next line."""
    role = Role.CLAIM
    for sentence in proof:
        for at, item in enumerate(sentence):
            if item.role in (Role.AIM, Role.EQUIVALENT) and item.tree is NOTHING:
                sentence[at], role = item._replace(role=Role.MENTION), item.role
            elif item.role is Role.CLAIM:
                sentence[at], role = item._replace(role=role), Role.CLAIM
            elif item.role is not Role.MENTION:
                role = Role.CLAIM
    return proof


def _with_openings(proof: list[list[Item]]) -> list[list[Item]]:
    """Marks each expression that comes just before a line that starts with its sign."""
    is_continued = False
    for sentence in reversed(proof):
        for at, item in reversed(list(enumerate(sentence))):
            if item.role is Role.CLAIM:
                is_continued = item.tree.op == "rel" and item.tree.args[0] == PREVIOUS
            elif is_continued and item.role is Role.RESULT:
                sentence[at], is_continued = item._replace(role=Role.OPENING), False
    return proof


def _forwards(proof: list[list[Item]]) -> list[list[Item]]:
    """A proof that opens with a run of "if and only if" is checked from the other end of that run."""
    roles = (Role.CLAIM, Role.AIM, Role.EQUIVALENT)
    claims = [(at, item) for at, sentence in enumerate(proof) for item in sentence if item.role in roles]
    later = list(takewhile(lambda claim: claim[1].role is Role.EQUIVALENT, claims[1:]))
    if not later:
        return proof
    run, end = [item for _, item in [claims[0], *later]], later[-1][0] + 1
    reasons = [[item for item in sentence if item not in run] for sentence in proof[:end]]
    return [*reasons, *([item._replace(role=Role.EQUIVALENT)] for item in reversed(run)), *proof[end:]]
