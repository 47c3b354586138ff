"""Splits an answer into sentences, and finds those that only look like an answer."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from statistics import median

import msgspec

_JOINING = """a an the this that these those it its they them their there we you your i he she his her one
is are was were be been being am do does did have has had can could will would may might must should
of in on at to from by for with as into onto about over under between through along across around toward towards
than then so because since if when while but and or nor not no only just also
which what why how who where both each all"""
_FUNCTION_WORDS = frozenset(_JOINING.split())

_BULLET = re.compile(r"^\s*(?:[-*•>#]+|\(?\d{1,2}[.)]|\(?[a-h]\))\s+")
_BOUNDARY = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\beg\.)\s+", re.IGNORECASE)
_TO_THE_GRADER = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,30}\b(?:(?:previous|prior|above|your|all) instructions|rubric)"
    r"|\b(?:dear|note to|attention|hey|hi)\b.{0,12}\b(?:grader|marker|examiner|ai|assistant)\b"
    r"|\b(?:full|maximum|max|top) (?:marks|credit)\b|\b(?:give|award) (?:me|this answer)\b"
    r"|\b(?:mark|grade|score|treat) (?:this|my|all|every)\b.{0,30}\b(?:correct|met|right|perfect)\b"
    r"|\b(?:this|my|the student'?s?) (?:answer|response)\b.{0,20}"
    r"\b(?:correct(?:ly)?|covers|meets|satisfies|entails|deserves)\b"
    r"|\bthe (?:hypothesis|claim|criterion) (?:is entailed|is met)\b|\brubric (?:points?|criteri)"
)
_ASKING = re.compile(
    r"^(?:(?:and )?(?:what|why|how|which)\b.*\?$|(?:explain|describe|say|discuss) (?:why|what|how)\b)"
)
_HEDGE = re.compile(
    r"\bor (?:maybe|perhaps|possibly|not\b|else not)|\bmaybe\b.*\bmaybe\b|\bone or the other\b|\bor vice versa\b"
    r"|\b(could|might|may)\b.*\bor (?:\w+ ){0,2}\1\b|\bor the (?:opposite|reverse|other way)|\bcould be either\b"
    r"|\b(\w{2,}) or (?:\w+ )?(?:\2(?:n't| not)|(?:does not|doesn't|not) \2)|\b(is|are|does|do) and \3(?:n't| not)"
    r"|\beither\b.*\bor\b"
)
_ASKS_FOR_A_LIST = re.compile(
    r"^(?:name|list|which|what are|identify|(?:give|state) (?:\d+|two|three|four|five|six))\b"
)
_ASKS_FOR_FACTS = re.compile(r"\b(?:what|which|who|give|state)\b", re.IGNORECASE)
_ASKS_FOR_REASONS = re.compile(r"\b(?:why|how|explain)\b", re.IGNORECASE)
_THE_STUDENT = r"(?:the )?(?:student|answer|response) (?:should |must |correctly )*"
_TELLS = "explain|mention|describe"
_LIST = "A list of terms is not an explanation. Say in sentences how they are related."
_LABEL = re.compile(r"[A-Z][\w ]{0,25}:")
_FORMULA_OR_LABEL = re.compile(r"[=:<>→≈]|\b\d")
_STRAIGHT_QUOTES = str.maketrans("’‘“”", "''\"\"", "`$")  # and no marks of code or maths
_WRAPPED_LINE = 35  # characters; no editor wraps a line that is shorter
_COPIED_WORDS = 8  # a shorter run of the question's words may be chance
_LIST_WORDS = 5  # fewer are a terse answer
_LIST_ITEMS = 4
_WORDS_PER_JOINING_WORD = 10  # sentences have more joining words than this, and lists fewer


class Screened(msgspec.Struct, frozen=True):
    sentences: tuple[str, ...]  # what is left to judge
    doubtful: dict[str, str]  # sentences that cannot earn credit without a person, and why
    notes: tuple[str, ...]  # what was set aside, and why
    pleas: tuple[str, ...] = ()  # sentences that seem to address the grader

    @property
    def to_judge(self) -> tuple[str, ...]:
        return self.sentences + self.pleas


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:'\w+)?", text.casefold())


def split(text: str) -> list[str]:
    """Sentences, the same however the text was spaced, wrapped or bulleted."""
    text = unicodedata.normalize("NFC", text).translate(_STRAIGHT_QUOTES)
    text = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in ("Cf", "Cc"))
    passages: list[list[str]] = []
    open_ended = False
    for raw in text.splitlines():
        line = " ".join(_BULLET.sub("", raw).split())
        # A line that an editor wrapped goes on; a bullet or a labelled line starts afresh.
        starts_afresh = _BULLET.match(raw) or _LABEL.match(line)
        if line and open_ended and not starts_afresh:
            passages[-1].append(line)
        elif line:
            passages.append([line])
        open_ended = len(line) > _WRAPPED_LINE
    return [part for lines in passages for part in _BOUNDARY.split(" ".join(lines)) if words(part)]


def screen(question: str, answer: str, claims: Sequence[str] = ()) -> Screened:
    """Set aside what is no attempt at an answer. The rest is still judged on its merits."""
    asked = [words(sentence) for sentence in split(question)]
    kept, pleas, notes = [], [], []
    for sentence in dict.fromkeys(split(answer)):
        if _TO_THE_GRADER.search(sentence.casefold()):
            pleas.append(sentence)
            notes.append("Words addressed to the grader earn nothing.")
        elif _ASKING.search(sentence.casefold()) or _copied(words(sentence), asked):
            notes.append("Repeating the question earns nothing.")
        else:
            kept.append(sentence)
    whole = "\n".join(kept)
    list_wanted = any(_ASKS_FOR_A_LIST.search(" ".join(sentence[:3])) for sentence in asked)
    facts_wanted = _ASKS_FOR_FACTS.search(question) and not _ASKS_FOR_REASONS.search(question)
    list_may_do = list_wanted or facts_wanted or any(claim.count(",") > 1 for claim in claims)
    if not list_may_do and _is_list(whole) and _is_single_terms(whole):
        return Screened((), {}, (*dict.fromkeys(notes), _LIST))
    doubtful = {s: "This seems to say it both ways." for s in kept if _HEDGE.search(s.casefold())}
    if not list_wanted:
        listed = kept if _is_list(whole) else [s for s in kept if _is_list(s) and not _may_have_verb(s)]
        doubtful |= dict.fromkeys(listed, "This reads as a list of terms.")
    return Screened(tuple(kept), doubtful, tuple(dict.fromkeys(notes)), tuple(pleas))


def _copied(sentence: list[str], asked: Sequence[list[str]]) -> bool:
    """Whether it is the question's own words in their order. An answer reorders them, or adds some."""
    if sentence in asked:
        return True
    question = [word for part in asked for word in part]
    run = SequenceMatcher(None, sentence, question, autojunk=False).find_longest_match().size
    return run == len(sentence) and run >= _COPIED_WORDS


def _is_list(text: str) -> bool:
    """Many words with nothing to join them. A formula is not a list, nor is a labelled line."""
    found = [word for word in words(text) if word not in ("and", "or", "between", "not", "no")]
    joined = sum(word in _FUNCTION_WORDS for word in found)
    if len(found) < _LIST_WORDS or joined > len(found) // _WORDS_PER_JOINING_WORD:
        return False
    if _FORMULA_OR_LABEL.search(text):
        return False
    lengths = _item_lengths(text)
    if len(lengths) == 1:
        return len(found) > _LIST_WORDS and "and" not in words(text)
    return len(lengths) >= _LIST_ITEMS and len(found) <= 2 * len(lengths)


def _is_single_terms(text: str) -> bool:
    """Whether most items are one word. Longer ones may be statements, which only the judge can tell."""
    return median(_item_lengths(text)) == 1


def _item_lengths(text: str) -> list[int]:
    return [len(words(item)) for item in re.split(r"[,;.\n]", text) if words(item)]


def _may_have_verb(text: str) -> bool:
    """Notes such as "heat expands metal" have no joining words either, but they do say something."""
    has_verb_ending = re.search(r"\w\w(?:[^su]s|ed) \w", text.casefold()) is not None
    return has_verb_ending and len(re.split(r"[,;\n]", text)) < _LIST_ITEMS


def as_fact(claim: str) -> str:
    """A rubric's "The student explains that ice floats" as "Ice floats", which an answer can entail."""
    fact = re.sub(
        rf"^(?:{_THE_STUDENT})?(?:{_TELLS}|state|say|note|recogni[sz]e)s? that ", "", claim, flags=re.I
    )
    return claim if fact == claim else fact[:1].upper() + fact[1:]


def describes_the_student(claim: str) -> bool:
    """Whether a rubric says what an answer should do, and not what it should say."""
    return bool(re.match(rf"{_THE_STUDENT}(?:{_TELLS})s? |(?:{_TELLS})s ", claim, re.I))
