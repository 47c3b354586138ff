"""Who is who. A login, email or id decides; failing that, a whole name that only one person has.

Anything less is a resemblance. It joins nobody, and only keeps a total open until a person has looked.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import cache
from pathlib import PurePosixPath

from msgspec.structs import asdict, replace

from grader.reports.gradebook import Person, Student
from grader.reports.names import letters_of, words_of

_PLATFORM_IDS = ("canvas_id", "brightspace_id")
_IDS = (*_PLATFORM_IDS, "number")  # one person never has two
_ADDRESSES = ("email", "login")  # one person may
_SHORTEST_WORD = 3  # that means anything when it is found inside another
_MISSPELT = 0.8  # the likeness of two spellings, as difflib measures it
_NOBODY = {"", "participant"}  # the names under anonymous marking


def as_typed(text: str) -> Person:
    """From a folder's name or a teacher's word, which may be a name, a login, an email or an id."""
    if "@" in text:
        return Person(email=text)
    return Person(name=text, also=(text,))


def as_handed_in(student: Student, layout: str) -> Person:
    """What a download says of a student. Moodle's number is not theirs: it changes with the assignment."""
    name = student.platform_name
    numbered = (f"{name}_{student.id}",)  # by which a roster can tell namesakes apart
    match layout:
        case "Canvas" if student.id.startswith("anon_"):
            return Person(also=(student.id,))
        case "Canvas":
            return Person(name=name, canvas_id=student.id, also=numbered)
        case "Brightspace":
            return Person(name=name, brightspace_id=student.id, also=numbered)
        case "Moodle":
            return Person(name=name, also=numbered)
        case "Blackboard":
            return Person(name=student.name, login=student.key)
        case "Gradescope":
            email = student.key if "@" in student.key else ""
            return Person(name=student.name or student.key, email=email, number=student.id)
        case _:
            return as_typed(student.key)


class Directory:
    """People, each under an index, and the ways to find one."""

    def __init__(self, people: Iterable[Person] = ()) -> None:
        self.people: list[Person] = []
        # Each is keyed by a sort of evidence and its value.
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for person in people:
            self.add(person)

    def add(self, person: Person) -> int:
        self.people.append(person)
        self._note(len(self.people) - 1, person)
        return len(self.people) - 1

    def learn(self, index: int, more: Person) -> None:
        """From now on, this person is known in these ways too."""
        known = {field: value for field, value in asdict(self.people[index]).items() if value}
        self.people[index] = replace(more, **known)
        self._note(index, more)

    def _note(self, index: int, person: Person) -> None:
        entries = [("handle", handle) for handle in handles(person)]
        entries += [(field, getattr(person, field)) for field in _PLATFORM_IDS]
        for name in (person.name, *person.also):
            entries += [("spelling", _spelling(name)), *(("name", form) for form in _forms(name))]
        entries += [("word", word) for word in words_of(person.name)]
        if not person.login:
            entries.append(("mailbox", _handle(person.email.partition("@")[0])))
        for sort, value in entries:
            if value:
                self._index[sort, value].add(index)

    def _find(self, sort: str, values: Iterable[str]) -> set[int]:
        return {index for value in values for index in self._index.get((sort, value), ())}

    def matches(self, claim: Person) -> set[int]:
        """Everyone whom the evidence points to. Only one alone is a recognition."""
        found = self._find("handle", map(_handle, (claim.email, claim.login, claim.number)))
        for field in _PLATFORM_IDS:
            found |= self._find(field, [getattr(claim, field)])
        if found:
            return found
        named = self._find("spelling", [_spelling(claim.name)]) or self._find("name", _forms(claim.name))
        named = {index for index in named if not _differ(claim, self.people[index], _IDS + _ADDRESSES)}
        if found := self._by_loose_handle(claim):
            # One person's login may be another's name.
            return found if found <= named else found | named
        return named or self._by_mailbox(claim)

    def _by_loose_handle(self, claim: Person) -> set[int]:
        """By what is not known to be of the same sort on both sides."""
        found = self._find("handle", map(_handle, claim.also))
        # A plain list's `id` may be the platform's, or only happen to equal it.
        numbered = self._find("handle", (getattr(claim, field) for field in _PLATFORM_IDS))
        found |= {index for index in numbered if may_be(claim, self.people[index])}
        return found or self._find("canvas_id", claim.also)

    def _by_mailbox(self, claim: Person) -> set[int]:
        """`asmith` is asmith@example.edu, unless it is like someone else too, as a first name may be."""
        found = self._find("mailbox", map(_handle, (claim.login, *claim.also)))
        found |= self._find("handle", [_handle(claim.email.partition("@")[0])])
        found = {index for index in found if not _differ(claim, self.people[index], _IDS + _ADDRESSES)}
        if not found:
            return found
        word = _handle(claim.login or claim.email.partition("@")[0] or claim.name)
        return found | self._find("word", [word])

    def place(self, claims: Sequence[Person]) -> list[int | None]:
        """The index of each of these different people, or None. Of two who fit one person, neither is placed."""
        found = [self.matches(claim) for claim in claims]
        sole = [min(indexes) if len(indexes) == 1 else None for indexes in found]
        counts = Counter(sole)
        return [index if counts[index] == 1 else None for index in sole]


def handles(person: Person) -> set[str]:
    """What nobody else can have, in the form in which it is compared."""
    return set(map(_handle, (person.email, person.login, person.number, *person.also))) - {""}


def distinct_keys(people: Sequence[Person], taken: Iterable[str] = ()) -> list[str]:
    """A name for each one's row or file, unlike the others and those `taken`.

    Overrides are stored under it, so it must not pass to a namesake when the roster is sorted again.
    """
    labels = Counter(person.label.casefold() for person in people)
    used = {key.casefold() for key in taken}
    keys = []
    for person in people:
        wanted = person.login or (person.handle if labels[person.label.casefold()] > 1 else person.label)
        key, copy = wanted, 1
        while key.casefold() in used:
            copy += 1
            key = f"{wanted} {copy}"
        used.add(key.casefold())
        keys.append(key)
    return keys


def named_in(path: str, people: dict[int, Person]) -> set[int]:
    """Those whose whole name, login or id is in a file's path, or who have all the words of its name."""
    words = set(words_of(path))
    stem = set(words_of(PurePosixPath(path).stem))
    found = set()
    for index, person in people.items():
        if any(name <= words for name in _names(person)) or (stem and stem <= _words(person)):
            found.add(index)
    return found


@cache
def _names(person: Person) -> list[set[str]]:
    """The words of each way to name them."""
    mailbox = person.email.partition("@")[0]
    texts = (person.name, *_forms(person.name), person.login, mailbox, person.number, *person.also)
    return [set(words_of(text)) for text in texts if len(letters_of(text)) >= _SHORTEST_WORD]


def are_two(one: Person, other: Person) -> bool:
    """Whether their ids prove it."""
    return _differ(one, other, _IDS)


def may_be(one: Person, other: Person) -> bool:
    """Whether a person should look before these are taken for two."""
    if are_two(one, other):
        return False
    if _is_anonymous(one) or _is_anonymous(other) or _forms(one.name) & _forms(other.name):
        return True
    if _differ(one, other, _ADDRESSES):
        return False
    numbers = [re.findall(r"\d+", person.label) for person in (one, other)]
    if all(numbers) and list(map(_handle, numbers[0])) != list(map(_handle, numbers[1])):
        return False  # student-01 is no misspelling of student-02
    return any(_alike(ours, theirs) for ours in _words(one) for theirs in _words(other))


@cache
def _is_anonymous(person: Person) -> bool:
    return letters_of(person.name) in _NOBODY and not (person.email or person.login or person.number)


@cache
def _words(person: Person) -> set[str]:
    texts = (person.name, person.login, person.email.partition("@")[0], *person.also)
    return {word for text in texts for word in words_of(text)}


def _alike(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if short == long or (len(short) >= _SHORTEST_WORD and (long.startswith(short) or long.endswith(short))):
        return True
    spellings = SequenceMatcher(None, one, other)
    return spellings.quick_ratio() >= _MISSPELT and spellings.ratio() >= _MISSPELT


def _differ(one: Person, other: Person, fields: Iterable[str]) -> bool:
    pairs = ((getattr(one, field), getattr(other, field)) for field in fields)
    return any(ours and theirs and _handle(ours) != _handle(theirs) for ours, theirs in pairs)


def _handle(text: str) -> str:
    """In any letter case, and without the zeros that a spreadsheet drops from the front of a number."""
    text = text.strip().casefold()
    return re.sub(r"^0+(?=\d+$)", "", text)


def _spelling(name: str) -> str:
    """With the given name first, which tells Li Wei from Wei Li. Empty for a single word."""
    family, _, given = name.partition(",")
    words = f"{given} {family}".casefold().split()
    return " ".join(words) if len(words) > 1 else ""


@cache
def _forms(name: str) -> set[str]:
    """A name's letters, starting from each of its words: Canvas writes Ann Lee as `leeann`."""
    words = words_of(name)
    return {"".join(words[start:] + words[:start]) for start in range(len(words))} - _NOBODY
