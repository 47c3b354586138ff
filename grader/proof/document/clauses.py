"""Accounts for every word of a sentence, and gives each of its formulas a role.

True rules are struck out, claims in words become formulas, and what is left must be narration.
"""

import re
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from grader.maths.exceptions import ReadError
from grader.maths.tree import Node, num
from grader.proof.document import markup, narration, referents, wording
from grader.proof.document.context import Context, context_of
from grader.proof.document.formula_reader import PREVIOUS, Notation, is_statement
from grader.proof.document.narration import FORMULA, is_action, narrated, unknown_word
from grader.proof.document.phrases import Phrases, filled
from grader.proof.document.sentences import SLOT, Sentence, sentences
from grader.proof.document.statements import PROPERTIES, make_statements
from grader.proof.document.wording import compiled
from grader.proof.task import ProofTask

_MAX_LOOK_BACK = 4  # sentences, for the formula that words point at
_LABEL = r"\(?(?:\d{1,2}|\*+|[ivx]{1,3})\)|\[\d\]"  # of an earlier line
_CHOOSING = "maxim[a-z]+|largest|attained|equality|tight|take T"
_OPTIMISING = wording.words("optimising")
# "The eigenvectors are maximisers" speaks of them all.
_SWEEPING = (
    "(?<!this )(?<!that )(eigenvector|vector|point|candidate|solution|direction|sphere|constraint|given|they|these)"
    r"(?= (?:is|has|give|attained|maximise)\b)"
)
# What is said to be, or to be largest, must be a formula or one of a few things.
_UNCHECKED = (
    "is(?! (?:so |then )?(?:attained|maxim[a-z]+|largest|tight|at|when|for|give|one with|eigenvector|T|S)(?: |$))(?= )"
    "|largest(?= (?:vector|length|norm|gap|difference|weight|point|T))|has(?! T| maxim| largest)"
    "|(?:attained|tight|hold)(?= (?:at|by|for|on|among) (?:given|vector|them|these|sphere))"
    "|(?:tight|hold)(?= (?:at|for|on|among) eigenvector$)"
)
_HEDGES = (
    r"(?i)\b(?:suppose|assume|if|in general|some|would|might|try|whether|extra|instead|repeat\w*)\b"
    "|^ *for(?: [a-z]+)+,"
)
_KINDS = "(?:(?:real|number|vector|matrix|scalar|random|variable|constant|such|two) )*"
_EVERY = rf"(?:for )?all (?:(unit|positive|nonzero) )?{_KINDS}(T(?: (?:and|,) T)*)"


class Role(Enum):
    CLAIM = auto()
    REASON = auto()
    EQUIVALENT = auto()  # to the claim before it
    AIM = auto()
    SUPPOSED = auto()  # by "let", "for" or "take"
    ASSUMED = auto()  # by "assume", "suppose" or "if"
    RESULT = auto()  # an expression that a step is said to give
    OPENING = auto()  # an expression that the next line goes on from
    CHOSEN = auto()  # an expression in a sentence on what is best
    MENTION = auto()
    EVERY = auto()  # the x of "for all x", or a statement that says which x
    CLOSING = auto()  # "as required"
    METHOD = auto()  # words that tell of working without showing it
    UNREAD = auto()


class Item(NamedTuple):
    role: Role
    line: int
    tree: Node = num(0)
    is_worded: bool = False
    """Whether the formula is our reading of some words, and so may not be what was meant."""
    message: str = ""
    is_hedged: bool = False
    """Whether its sentence has a word such as "if", and so may not assert it."""


_CUES = {
    **dict.fromkeys(
        ("since", "as", "by", "using", "use", "from", "where", "with", "recall", "("), Role.REASON
    ),
    **dict.fromkeys(("let", "when", "for", "at", "take"), Role.SUPPOSED),
    **dict.fromkeys(("so", "then", "give", ")"), Role.CLAIM),
    **dict.fromkeys(("if", "suppose", "assume", "assuming"), Role.ASSUMED),
    "iff": Role.EQUIVALENT,
    "aim": Role.AIM,
}


def read_proof(task: ProofTask, document: str) -> tuple[list[list[Item]], Notation]:
    """The items of each sentence, in the order in which to check them."""
    text = markup.plain(document, is_proof=True)
    notation = Notation(task.symbols, text)
    found: list[list[Item]] = []
    role = Role.CLAIM
    every = list(sentences(text, notation.words))
    context = context_of(task, " ".join(one.text for sentence in every for one in sentence.formulas))
    for sentence in every:
        earlier = [item.tree for items in found[-_MAX_LOOK_BACK:] for item in items if not item.is_worded]
        phrases = Phrases(task, sentence.lines[len(sentence.words) - len(sentence.words.lstrip())], earlier)
        remarks = _read(phrases, notation, sentence)
        closing = [Item(Role.CLOSING, sentence.lines[-1])] if "qed" in phrases.words.split() else []
        remarks += _understood(phrases, context)
        items, role = _with_roles(phrases, role)
        is_hedged = bool(re.search(_HEDGES, sentence.words))
        found.append(remarks + [item._replace(is_hedged=is_hedged) for item in items] + closing)
    return _forwards(_with_openings(found)), notation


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


def _read(phrases: Phrases, notation: Notation, sentence: Sentence) -> list[Item]:
    """Puts the sentence into `phrases`. Gives a remark for each formula that cannot be read."""
    remarks = []

    def word_for(slot: re.Match[str]) -> str:
        formula = sentence.formula_at(slot[0])
        text = formula.text.rstrip("= ")  # "w = the eigenvector"
        verb = "is " if text != formula.text else ""
        try:
            if not text:
                return f" {verb}"
            if not re.fullmatch(_LABEL, text):
                return f" {phrases.slot(notation.read(text), formula.line, is_worded=False)} {verb}"
        except ReadError as error:
            remarks.append(Item(Role.UNREAD, formula.line, message=error.explain(formula.text)))
        return " above "

    phrases.words = narrated(re.sub(SLOT, word_for, sentence.words))
    return remarks


def _understood(phrases: Phrases, context: Context) -> list[Item]:
    """Leaves only narration and formulas in `phrases`. Gives whatever else it asserts or leaves unexplained."""
    task, line, remarks = phrases.task, phrases.line, []
    phrases.reword("qed", "")
    if not compiled("S|C").search(phrases.words):  # a question claims nothing, unless it has a statement
        phrases.reword(r"\?", ":")
    phrases.reword(context.laws, "method")
    referents.resolve(phrases)
    phrases.is_about_best = bool(task.choices and compiled(_CHOOSING).search(phrases.words))
    phrases.make_expressions()
    for adjective, subjects in compiled(_EVERY).findall(phrases.words):
        for one in phrases.trees(subjects):
            tree = filled(PROPERTIES[adjective], one) if adjective else one
            remarks.append(Item(Role.EVERY, line, tree))
    phrases.words = compiled("for all (T)(?: (?:and|,) T)*").sub(
        lambda one: "" if phrases.trees(one[1])[0].text in ("i", "j", "k") else one[0], phrases.words
    )
    if not phrases.is_about_best:  # "any w is best" is no statement of ours
        phrases.reword(_EVERY, r"for \2")
    referents.resolve_pieces(phrases)
    make_statements(phrases)
    phrases.reword(context.cited, "given")
    phrases.reword("for all(?: number| real)?(?= S| ,|$)", "for")
    remarks += [Item(Role.REASON, line, one, is_worded=True) for one in phrases.implied]
    word = (
        _unknown_about_best(phrases, context) if task.choices else unknown_word(phrases.words, context.topics)
    )
    if word:
        remarks.append(Item(Role.UNREAD, line, message=not_understood(word)))
    elif phrases.is_about_best or any(one == "method" or is_action(one) for one in phrases.words.split()):
        remarks.append(Item(Role.METHOD, line))
    return remarks


def _unknown_about_best(phrases: Phrases, context: Context) -> str:
    """Where a proof may choose what is best, a clause may say so in any mixture of a few words."""
    is_about_best = False
    for clause, rest in narration.clauses(phrases.words):
        text = " ".join(clause)
        has_name = any(
            slot.is_worded and not is_statement(slot.tree) for slot in phrases.slots_in(" ".join(clause[1:]))
        )
        is_choosing = bool(compiled(_CHOOSING).search(text)) or (has_name and phrases.is_about_best)
        is_about_best = is_about_best or is_choosing or has_name
        others = [word for word in clause[1:] if word not in _OPTIMISING and not narration.is_formula(word)]
        # In "at the eigenvector w = u_1", the statement that follows says which one is meant.
        specified = f"{text} S" if rest.startswith("S") else text
        others += compiled(_SWEEPING).findall(text) + compiled(_UNCHECKED).findall(specified)
        if is_choosing and others:
            return others[0]
        if (others or not is_about_best) and (word := narration.asserting_word(clause, rest, context.topics)):
            return word
    return ""


def not_understood(word: str) -> str:
    return f'I don\'t understand this sentence, at "{word[:30]}". Give it as a formula, or leave it out.'


def _with_roles(phrases: Phrases, role: Role) -> tuple[list[Item], Role]:
    """The sentence's formulas, and the role that it leaves for the next one to start with, as "Claim:" does."""
    items: list[Item] = []
    row = phrases.words.split()
    is_choosing = phrases.is_about_best or bool(
        phrases.task.choices and compiled(_CHOOSING).search(phrases.words)
    )
    is_waiting = True  # for the formula that the last cue announces
    is_listing = False  # after "let" or a trailing "where", a comma does not end the cue
    for at, (before, word) in enumerate(zip(["", *row], row, strict=False)):
        if word in _CUES and (role is not Role.AIM or word in ("so", "since")):
            role, is_waiting = _CUES[word], True
            is_listing = word == "let" or (word in ("where", "with") and bool(items))
        elif word in (",", ":") and (
            not is_waiting or (role in (Role.REASON, Role.SUPPOSED, Role.ASSUMED) and before != "since")
        ):
            role = role if is_listing and word == "," else Role.CLAIM
        elif re.fullmatch(FORMULA, word):
            (slot,), is_waiting = phrases.slots_in(word), False
            is_label = (
                compiled("(?:[:,]|so|give) S").match(" ".join(row[at + 1 : at + 3])) and not before
            )  # "R1 - R2: …"
            own = {"S": role, "C": Role.CLAIM, "T": Role.MENTION}[word[0]]
            if word[0] == "T" and role is not Role.AIM:
                if is_choosing and (before not in ("by", "wrt", "over") or "attained" in row):
                    own = Role.CHOSEN
                elif before in ("", "give", ":", "so") and not slot.is_worded and not is_label:
                    own = Role.RESULT
            # In "trace = …", the sign goes on from the word and not from the last line.
            if word[0] == "C" and before not in ("", ",", "so", "and", "give", "then", "method"):
                slot = slot._replace(is_worded=True)
            # "The maximum is attained at w = u_n" supposes nothing.
            if own is Role.SUPPOSED and is_choosing:
                own, slot = Role.CLAIM, slot._replace(is_worded=True)
            # A reason that trails its claim is checked first.
            leads = (Role.CLAIM, Role.EQUIVALENT, *([Role.SUPPOSED] if before == "where" else []))
            claims = [at for at, one in enumerate(items) if one.role in leads]
            items.insert(
                claims[-1] if claims and own is Role.REASON else len(items),
                Item(own, slot.line, slot.tree, slot.is_worded),
            )
    return items, role if is_waiting and role in (Role.AIM, Role.EQUIVALENT) else Role.CLAIM
