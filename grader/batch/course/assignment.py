"""An assignment's YAML file. `read_assignment` raises one SpecError, with a file and line for each fault."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from grader.bank import Bank, matching
from grader.bank.advice import closest, for_unknown_key
from grader.bank.document import YamlError, YamlNode, parse
from grader.bank.single_values import WrongValue, converted
from grader.batch.collect.times import read_deadline, read_zone
from grader.batch.course.roster import read_roster
from grader.errors import GraderError, SpecError
from grader.reports.gradebook import Person

EVERYONE_ELSE = "everyone else"  # in `days_late`
_KEYS = "title problems roster seed out_of due timezone late extensions days_late absent"
_OUT_OF = Annotated[float, msgspec.Meta(gt=0, le=1e6)]
_DAYS = Annotated[int, msgspec.Meta(ge=0, le=1000)]
_ABSENT = Literal["skip", "zero"]
_RULE = re.compile(r"-?(?P<percent>\d+([.,]\d+)?) ?%( off)?(?P<daily> ?(a |per |each |/ ?)day| daily)?")
_LENGTH = re.compile(r"\+?(?P<count>\d{1,3}) ?(?P<unit>hour|day|week)s?")

T = TypeVar("T")


class LateRule(msgspec.Struct, frozen=True):
    share: float  # of the mark that was earned
    daily: bool


class Grant(msgspec.Struct, frozen=True):
    """What the file says of one student: a later deadline, or how late a person found them to be."""

    who: str
    place: str  # the file and line
    until: datetime | None = None
    days_late: int | None = None


class Assignment(msgspec.Struct, frozen=True, kw_only=True):
    file: Path
    title: str
    problems: tuple[str, ...]  # ids
    roster: list[Person]
    seed: int | None
    out_of: float | None
    due: datetime | None  # in the course's time zone, if that is known
    late: LateRule | None
    grants: list[Grant]
    zero_for_absent: bool


def read_assignment(file: Path, bank: Bank) -> Assignment:
    try:
        root, faults = parse(file.read_bytes())
    except YamlError as error:
        raise SpecError(f"{file}:{error.line}: {error.message}") from error
    if not isinstance(root.value, dict):
        raise SpecError(
            f"{file}:{root.line}: an assignment is `key: value` lines, such as `problems: [hw-1]`."
        )
    reader = _AssignmentReader(file, faults)
    assignment = reader.assignment(root.value, bank)
    if reader.faults or reader.roster_faults:
        in_order = sorted(reader.faults, key=lambda fault: fault.line)
        messages = [f"{file}:{fault.line}: {fault.message}" for fault in in_order]
        raise SpecError(*messages, *reader.roster_faults)
    return assignment


class _AssignmentReader:
    """A value that is at fault is noted and read as None, so that one pass finds every fault."""

    def __init__(self, file: Path, faults: list[YamlError]) -> None:
        self.file = file
        self.faults = faults
        self.roster_faults: tuple[str, ...] = ()
        self.keys: dict[str, YamlNode] = {}
        self.zone: tzinfo | None = None
        self.due: datetime | None = None

    def assignment(self, mapping: dict[str, YamlNode], bank: Bank) -> Assignment:
        self.take_keys(mapping)
        self.zone = self.value("timezone", read_zone)
        self.due = self.value("due", self.deadline)
        if self.due:
            self.zone = self.due.tzinfo
        late = self.value("late", _late_rule)
        if late and late.daily and "due" not in self.keys:
            self.fault(
                self.keys["late"], "a daily rule counts from `due`. Add it, as `due: 2027-01-15 17:00`."
            )
        return Assignment(
            file=self.file,
            title=self.value("title", str) or self.file.stem,
            problems=self.problems(bank),
            roster=self.roster(),
            seed=self.value("seed", _as(int)),
            out_of=self.value("out_of", _as(_OUT_OF)),
            due=self.due,
            late=late,
            grants=self.extensions() + self.days_late(),
            zero_for_absent=self.value("absent", _as(_ABSENT)) == "zero",
        )

    def fault(self, node: YamlNode, message: str) -> None:
        self.faults.append(YamlError(node.line, message))

    def take_keys(self, mapping: dict[str, YamlNode]) -> None:
        known = dict.fromkeys(_KEYS.split(), ())
        for given, node in mapping.items():
            name = re.sub("[ -]", "_", given.casefold()).replace("time_zone", "timezone")
            if name not in known:
                advice = for_unknown_key(name, bool(node.value), known)
                self.fault(node, f"unknown key `{given}`. {advice}")
            elif name in self.keys:
                self.fault(node, f"`{name}` is given twice. Keep one.")
            elif node.value:
                self.keys[name] = node

    def value(self, key: str, read: Callable[[str], T]) -> T | None:
        return self.single(key, self.keys[key], read) if key in self.keys else None

    def single(self, name: str, node: YamlNode, read: Callable[[str], T]) -> T | None:
        if not isinstance(node.value, str):
            self.fault(
                node, f"`{name}` needs one value. Put it in single quotes if it starts with a bracket."
            )
            return None
        try:
            return read(" ".join(node.value.split()))
        except (WrongValue, ValueError, OverflowError) as advice:
            self.fault(node, f"`{name}` cannot be `{node.value}`. {advice}")
            return None

    def problems(self, bank: Bank) -> tuple[str, ...]:
        node = self.keys.get("problems", YamlNode([], 1))
        if not node.value:
            self.fault(
                node, "`problems` is missing or empty. List ids, globs or sets, as `problems: [hw-1, ch2-*]`."
            )
        sets = _sets(bank)
        ids = set().union(*sets.values())
        chosen: set[str] = set()
        for item in node.value if isinstance(node.value, list) else [node]:
            for word in filter(None, map(str.strip, item.typed().split(","))):
                found = set()
                with suppress(GraderError):
                    found = matching(ids, [word])
                found = found or sets.get(word.strip("/").casefold(), set())
                if not found:
                    guess = closest(word, [*ids, *sets])
                    advice = f"Did you mean {guess}?" if guess else "`grade list` shows them all."
                    self.fault(item, f"`{word}` is no problem or set in {bank.folder}. {advice}")
                chosen |= found
        return tuple(sorted(chosen))

    def roster(self) -> list[Person]:
        try:
            return self.value("roster", lambda name: read_roster(self.file.parent / name)) or []
        except SpecError as error:
            self.roster_faults = error.faults
        except GraderError as error:
            self.fault(self.keys["roster"], str(error))
        return []

    def deadline(self, text: str) -> datetime:
        moment = read_deadline(text)
        if not self.zone:
            return moment
        return moment.astimezone(self.zone) if moment.tzinfo else moment.replace(tzinfo=self.zone)

    def extended(self, text: str) -> datetime | None:
        if length := _LENGTH.fullmatch(text.casefold()):
            if "due" not in self.keys:
                raise ValueError("A length of time counts from `due`, so that is needed too.")
            extra = timedelta(**{f"{length['unit']}s": int(length["count"])})
            return self.due + extra if self.due else None
        try:
            until = self.deadline(text)
        except ValueError as advice:
            raise ValueError(f"{advice} Or give a length, such as `3 days`.") from None
        if self.due and until.tzinfo and not self.zone:
            raise ValueError("It has a time zone and `due` has none. Add `timezone:`.")
        if self.due and until < self.due:
            raise ValueError("That is before `due`.")
        return until

    def extensions(self) -> list[Grant]:
        grants = []
        for who, node in self.students("extensions"):
            if node.value:
                grants.append(Grant(who, self.place(node), until=self.single(who, node, self.extended)))
            else:
                self.fault(
                    node,
                    f"say until when, as `{who}: 3 days`. For no penalty, give `{who}: 0` under `days_late`.",
                )
        return grants

    def days_late(self) -> list[Grant]:
        return [
            Grant(who, self.place(node), days_late=self.single(who, node, _as(_DAYS)))
            for who, node in self.students("days_late")
        ]

    def students(self, key: str) -> list[tuple[str, YamlNode]]:
        """The `student: value` lines under a key, with or without a dash before each."""
        node = self.keys.get(key, YamlNode([], 1))
        pairs: list[tuple[str, YamlNode]] = []
        for item in node.value if isinstance(node.value, list) else [node]:
            if isinstance(item.value, dict):
                pairs += item.value.items()
            else:
                pairs.append((item.typed(), YamlNode("", item.line)))
        return pairs

    def place(self, node: YamlNode) -> str:
        return f"{self.file}:{node.line}"


def _as(wanted: Any) -> Callable[[str], Any]:
    return lambda text: converted(text, wanted)


def _late_rule(text: str) -> LateRule | None:
    if text.casefold() == "none":
        return None
    rule = _RULE.fullmatch(text.casefold())
    if not rule:
        raise ValueError("Write what lateness costs, as `25%` or `10% a day`.")
    share = float(rule["percent"].replace(",", ".")) / 100
    if share > 1:
        raise ValueError("It can cost at most 100%.")
    return LateRule(share, daily=bool(rule["daily"]))


def _sets(bank: Bank) -> dict[str, set[str]]:
    """The ids in each folder of the bank, with those of the folders inside it.

    A spec that is at fault stands under its file's name, so that it is reported and not left out.
    """
    sound = {problem.origin.file: problem.id for problem in bank.scan()[0]}
    sets = defaultdict(set)
    for file in bank.in_order():
        *inner, _ = file.relative_to(bank.folder).parents
        for name in [folder.as_posix() for folder in inner] or [bank.folder.resolve().name]:
            sets[name.casefold()].add(sound.get(file, file.stem))
    return dict(sets)
