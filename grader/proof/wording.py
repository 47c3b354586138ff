"""Judges the words of a sentence: a known mistake, a denial, or nothing that can be checked."""

import re

from grader.proof.claims import is_aim
from grader.proof.plan import Mark, Plan, Step, phrase, said
from grader.proof.sentences import RELATION, Sentence

_DENIAL = (
    r"(?i)\b(?:not|no|never|cannot|neither|nor|none|nothing|false|wrong|fails?|impossible|unable)\b|n['’]t\b"
)
_JOINT = r"(?i);|\b(?:and|while|whereas|but|because|since|so)\b"
_HEDGE = r"(?i)\b(?:guess\w*|perhaps|maybe|probably)\b"
_RETRACTION = (
    r"(?i)\b(?:unsure|not sure|no idea|stuck|g[ia]ve up|(?:is|was) wrong"
    r"|(?:ignore|disregard|scratch) (?:all|that|this|the above)|(?:not|cannot|n['’]t) (?:prove|finish|justify))\b"
)
_UNREAL = r"(?i)\b(?:if|when|would|instead|rather)\b"
_HARMLESS = (
    r"(?i)(?:\bnot|n['’]t|\bnever|\bcannot)\s+(?:\w+\s+){0,2}?"
    r"(?:chang|affect|alter|matter|depend|exceed|only|just|small|low|zero|0|negative|unique|beat|better|larger|bigger|greater|more|higher|above)"
    r"|\bno(?:thing)?\s+(?:\w+\s+){0,6}?(?:loss|better|larger|bigger|greater|more|higher|beats?|exceeds?|cross|difference|effect|boundary|complex|negative|constraint)"
    r"|\bnone\s+(?:\w+\s+){0,4}?(?:larger|bigger|greater|exceeds?)"
)


def judge(plan: Plan, sentence: Sentence, text: str) -> tuple[Step, str]:
    """The step, and the part of `text` that is asserted and so may earn a milestone."""
    line = sentence.lines[len(sentence.words.rstrip()) - 1]
    clauses = re.split(_JOINT, text)
    is_supposed = bool(re.match(r"(?i)\W*(?:if|suppose|assume|without|otherwise|unless)\b", text))
    for mistake in sorted(plan.mistakes, key=lambda one: not one.sure):
        for clause in (one for one in clauses if said(mistake.says, one) and not said(mistake.unless, one)):
            rest = phrase("|".join(mistake.says)).sub("", clause)
            is_sure = mistake.sure and not (
                is_supposed or re.search(_DENIAL, rest) or re.search(_UNREAL, rest)
            )
            found = (phrase(pattern).search(sentence.words) for pattern in mistake.says)
            line = next((sentence.lines[match.end() - 1] for match in found if match), line)
            return Step(line, Mark.FALSE if is_sure else Mark.DOUBTFUL, mistake.feedback), ""
    if re.search(_RETRACTION, text) or (re.search(_HEDGE, text) and _touches_the_proof(plan, text)):
        return Step(line, Mark.LEAP, "This casts doubt on the working. Keep only what you stand by."), ""
    denials = [clause for clause in clauses if re.search(_DENIAL, re.sub(_HARMLESS, "", clause))]
    if not is_supposed and any(_touches_the_proof(plan, clause) for clause in denials):
        return Step(line, Mark.DOUBTFUL, "This denies something, and I can't tell whether that is right."), ""
    text = text if not is_supposed else " ".join(clause for clause in clauses if clause not in denials)
    asserted = [
        word[0]
        for word in re.finditer(r"\S+", text)
        if not is_aim(text[max(0, word.start() - 300) : word.end()])
    ]
    return Step(line, Mark.WORDS), "" if text.endswith("?") else " ".join(asserted)


def _touches_the_proof(plan: Plan, text: str) -> bool:
    topics = [pattern for pattern, _ in plan.terms]
    topics += [pattern for route in plan.routes for one in route for pattern in (*one.says, *one.maybe)]
    return bool(re.search(RELATION, text)) or said(
        (*topics, r"result|claim|statement|proof|true|holds?|follows?"), text
    )
