"""What every kind shares: the common spec keys, the answer, and how checks add up to a Result."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

import msgspec

from grader.encoding import to_text
from grader.errors import Faulty, GraderError, NoIsolation, SpecError, Unreadable
from grader.result import Check, Result, Status

if TYPE_CHECKING:
    from grader.kinds.code import Code

MAX_ANSWER_BYTES = 50_000_000  # a notebook full of plots; each kind sets a tighter limit on what it reads
_MOST_SIGNED_LINES = 10_000  # a longer answer is not searched for a name or a sign-off
ID_PATTERN = r"^[A-Za-z0-9]([A-Za-z0-9_.-]{0,78}[A-Za-z0-9])?$"

Key = tuple[str | int, ...]  # a place in a spec, such as ("options", 2, "text")
Fault = tuple[Key, str]  # a place, and what is wrong there with its fix
Points = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
# Text as a student would type it. A YAML list counts too: [[1, 2], [3, 4]] needs no quotes.
Typed = Annotated[str, msgspec.Meta(title="typed")]
# How an answer is written: it decides the box to type in, and where the answer ends among others in a file.
Writing = Literal["value", "choice", "formula", "prose", "steps", "code", "parts"]

RIGHT = frozenset({Status.CORRECT})
NOT_RIGHT = frozenset({Status.PARTIAL, Status.INCORRECT, Status.INVALID, Status.REVIEW})


class Answer(msgspec.Struct, frozen=True):
    """What was handed in. `name` is the file's name, or empty for a typed answer."""

    data: bytes
    name: str = ""
    path: str = ""  # where it lies on this disk, if it does: code may use the student's files beside it
    beside: tuple[tuple[str, bytes], ...] = ()  # such files by relative path, where they come with the answer

    @classmethod
    def typed(cls, text: str) -> "Answer":
        try:  # bytes that a shell's locale could not decode are read as a file's would be
            return cls(text.encode(errors="surrogateescape"))
        except UnicodeEncodeError:
            return cls(text.encode(errors="surrogatepass"))

    @classmethod
    def from_file(cls, path: Path) -> "Answer":
        try:
            with path.open("rb") as file:
                return cls(file.read(MAX_ANSWER_BYTES + 1), path.name, str(path.absolute()))
        except OSError as error:
            raise GraderError(f"Cannot read {path}: {error.strerror}.") from error

    @property
    def is_blank(self) -> bool:
        """Whether it holds only white space, after the byte order mark of any encoding."""
        return not self.data.lstrip(b"\xef\xbb\xbf\xfe\xff").strip(b" \t\r\n\f\v\0")

    @property
    def text(self) -> str:
        """The answer as plain text. Raises Unreadable for a document, a picture or the like."""
        text = to_text(self.data)
        if text.startswith("{\\rtf"):
            raise Unreadable(
                "This is rich text (RTF). Save it as plain text: in TextEdit, Format > Make Plain Text."
            )
        if "\0" in text or text.startswith("%PDF-"):
            raise Unreadable("This is not a plain text file. Save it as plain text, in UTF-8.")
        return text


class Context(msgspec.Struct, frozen=True):
    """The circumstances of grading, as opposed to the problem and the answer."""

    trust: bool = False  # run student code even where it cannot be confined
    private: tuple[Path, ...] = ()  # more that student code must not read: submissions, results


class Origin(msgspec.Struct, frozen=True):
    """Where a spec came from. The bank fills this in; it is not a key."""

    file: Path
    lines: dict[Key, int] = {}
    private: tuple[Path, ...] = ()  # its bank's folders, which student code must not read

    def place(self, key: Key = ()) -> str:
        while key and key not in self.lines:
            key = key[:-1]
        return f"{self.file}:{self.lines.get(key, 1)}"


class Probe(msgspec.Struct, frozen=True):
    """An answer that `grade validate` tries on a spec, with the verdicts that it may get."""

    sort: str  # what the author is told it is: "key", "mistake"
    answer: str
    allowed: frozenset[Status]
    place: Key
    fix: str
    narrowed: "Problem | None" = None  # what to try it on, if not the whole spec


class Spec(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A mapping in a YAML spec. The annotations are the schema."""

    removed_keys: ClassVar[dict[str, str]] = {}  # each key that it once had, with what to write in its place


class Problem(Spec, frozen=True, kw_only=True):
    """The keys of every problem, and all that the rest of the program may ask of one.

    A kind adds its own keys and `grade`. Every other member has a default that suits a short typed answer.
    """

    suffix: ClassVar[str] = ".txt"  # of a file that holds an answer
    written_as: ClassVar[Writing] = "value"
    slow: ClassVar[bool] = False  # too slow for `grade validate` to grade every variant
    key_has_letters: ClassVar[bool] = True  # or it is only numbers, and a `<<formula>>` may become a decimal

    id: Annotated[str, msgspec.Meta(pattern=ID_PATTERN)]
    kind: str
    title: str
    prompt: str
    points: Annotated[float, msgspec.Meta(gt=0, le=1e6)] = 1.0
    level: str = ""
    tags: list[str] = []
    hints: list[str] = []
    explanation: str = ""
    starter: str = ""
    figure: str = ""  # an image file beside the spec
    parameters: dict[str, Typed] = {}  # what this variant drew, by name; empty unless the problem varies
    handout: bool = False  # written by `grade export student`: the keys that decide a mark are stand-ins
    origin: Origin = Origin(Path())

    def grade(self, answer: Answer, context: Context) -> Result:
        """Judge one answer, or raise Unreadable. Callers go through `grader.grade`."""
        raise NotImplementedError

    def judged(self, answer: Answer, context: Context) -> Result:
        """`grade`, with whatever it raises turned into the status that says whose fault it is."""
        try:
            return self.released(self.grade(answer, context))
        except Unreadable as error:
            return self.verdict(Status.INVALID, str(error), faulty=isinstance(error, Faulty))
        except NoIsolation:
            raise
        except SpecError as error:
            return self.verdict(Status.ERROR, f"The problem is at fault, not your answer. {error}")
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            return self.verdict(Status.ERROR, f"The grader is at fault, not your answer. {cause}")

    def judged_as_handed_in(self, answer: Answer, context: Context) -> Result:
        """`judged`, where a title, name or sign-off round the answer costs nothing."""
        result = self.judged(answer, context)
        if result.status is Status.CORRECT or not (bare := self.unsigned(answer)):
            return result
        second = self.judged(bare, context)
        return second if second.score >= result.score and second.status is not Status.INVALID else result

    def unsigned(self, answer: Answer) -> Answer | None:
        """The answer without a title, name or sign-off round it, if it has one. Lines keep their numbers."""
        if self.written_as in ("prose", "code", "parts"):  # these pass over such lines themselves
            return None
        try:
            text = answer.text
        except Unreadable:
            return None
        if not 0 < text.strip().count("\n") < _MOST_SIGNED_LINES:
            return None
        from grader.kinds.trimmings import unsigned  # late, to spare one line its many patterns

        bare = unsigned(text, self.written_as)
        return None if bare.strip() in ("", text.strip()) else Answer.typed(bare)

    def grade_many(self, answers: Sequence[Answer], context: Context) -> list[Result]:
        """For a kind that is faster in groups. Each Result equals what `grade` gives alone."""
        return [self.grade(answer, context) for answer in answers]

    def faults(self) -> Iterator[Fault]:
        """What the types alone cannot catch. It runs on every load, so it must be quick."""
        yield from ()

    def question(self) -> str:
        """All that the student is asked, as Markdown."""
        return self.prompt

    def how_to_answer(self) -> str:
        """One plain sentence on the form of an answer, which gives nothing of the key away."""
        return ""

    def files(self) -> list[Path]:
        """Every file that decides a mark."""
        return [self.origin.file]

    def named_parts(self) -> dict[str, "Problem"]:
        """Empty unless it is answered in parts."""
        return {}

    def defines(self) -> list[str]:
        """The names by which a script shows that it answers this problem."""
        return []

    def leaves(self) -> list["Problem"]:
        """Its parts, or itself if it has none."""
        return list(self.named_parts().values()) or [self]

    def share(self, leaf: "Problem", answer: Answer) -> Answer | None:
        """As much of an answer as is for one of its leaves, or None if that one is not answered."""
        return answer

    def programs(self) -> list["Code"]:
        """Those of its leaves that run a student's code."""
        return []

    def preview(self, text: str) -> list[str]:
        """How each line of typed maths is read, as LaTeX. It judges nothing, and may raise Unreadable."""
        return []

    def claims(self) -> list[tuple[str, str]]:
        """What a person marks against: each claim of a rubric, after the name of the check that it counts for."""
        return []

    @property
    def needs_model(self) -> bool:
        """Whether grading loads the language model."""
        return False

    def as_written(self, answer: Answer) -> str:
        """The answer as a person reads it, in the lines that a check's `line` counts. Raises Unreadable."""
        return answer.text

    def gist(self, text: str, checks: Sequence[Check]) -> str:
        """What answers under review share when one decision suits them all. It may raise Unreadable."""
        return text.strip()

    def graded_examples(self, text: str, met: Mapping[str, bool]) -> list[tuple[Key, dict[str, Any]]]:
        """What a person's rulings, by check name, add to the spec: the place of each list, and its new item."""
        return []

    def key(self) -> str:
        """The right answer as a student would type it, or nothing if the spec does not hold one."""
        return str(getattr(self, "answer", ""))

    def idle_answer(self) -> str:
        """An answer with no work in it, which is still not refused as blank."""
        return "I do not know."

    def probes(self) -> Iterator[Probe]:
        """The answers that the spec itself gives a verdict for."""
        if key := self.key():
            yield self.key_probe(key)
        else:
            yield Probe("empty answer", self.idle_answer(), NOT_RIGHT, (), "Add a check that it fails.")

    def key_probe(self, typed: str) -> Probe:
        fix = "Write `answer` in the form that the spec asks of students."
        return Probe("key", typed, RIGHT, ("answer",), fix)

    def deep_faults(self, context: Context) -> Iterator[Fault]:
        """Faults that take too long to look for on every load. Only `grade validate` asks."""
        yield from ()

    def warnings(self, context: Context) -> Iterator[Fault]:
        """What is allowed but unlikely to be meant. Only `grade validate` asks, so it may be slow."""
        yield from ()

    def handout_keys(self) -> dict[str, Any]:
        """What a handout needs to read an answer, and no more. With none, it only shows the question."""
        return {}

    @classmethod
    def stand_ins(cls, handout: Mapping[str, Any]) -> dict[str, Any] | None:
        """Made-up keys with which a handout's spec can read answers, or None if it cannot."""
        return None

    def shown_by_handout(self, result: Result) -> tuple[list[Check], str]:
        """The checks that were real and not made against stand-ins, and a sentence on what was found."""
        return [], "The answer can be read." if result.read_as else ""

    def released(self, result: Result) -> Result:
        """What may be told of a Result. A handout has no key, so it gives no mark."""
        if not self.handout or result.status in (Status.INVALID, Status.ERROR):
            return result
        shown, found = self.shown_by_handout(result)
        failed = {check.status for check in shown if check.max_score} - {Status.CORRECT, Status.REVIEW}
        if failed:
            status = Status.INCORRECT if failed & {Status.INCORRECT, Status.PARTIAL} else Status.INVALID
            sentences = ["Not marked, and not ready to hand in. Mend what is listed below."]
        else:
            status = Status.REVIEW
            sentences = ["Not marked.", found, "Only your instructor's bank can say whether it is right."]
        return msgspec.structs.replace(
            result,
            status=status,
            score=0.0,
            suggested_score=None,
            feedback=" ".join(filter(None, sentences)),
            checks=[msgspec.structs.replace(check, score=0.0, max_score=0.0) for check in shown],
        )

    def given_keys(self, *names: str) -> dict[str, Any]:
        """Those of these keys that have a value, as plain data."""
        values = {name: getattr(self, name) for name in names}
        return {name: _without_empty(msgspec.to_builtins(value)) for name, value in values.items() if value}

    def verdict(self, status: Status, feedback: str, **extra: Any) -> Result:
        """An all-or-nothing Result."""
        score = self.points if status is Status.CORRECT else 0.0
        return Result(self.id, status, score, self.points, feedback, [], **extra)

    def tally(self, checks: Sequence[Check], feedback: str, **extra: Any) -> Result:
        """Add up checks, scaled so that their `max_score` sums to the problem's points."""
        scale = self.points / (sum(check.max_score for check in checks) or 1)
        scaled = [
            msgspec.structs.replace(
                c, score=round(c.score * scale, 4), max_score=round(c.max_score * scale, 4)
            )
            for c in checks
        ]
        marked = [check for check in checks if check.max_score]
        score = round(sum(check.score for check in marked) * scale, 4)
        full = bool(marked) and all(check.score >= check.max_score for check in marked)
        status = Status.CORRECT if full else Status.PARTIAL if score else Status.INCORRECT
        for undecided in (Status.REVIEW, Status.ERROR):
            if any(check.status is undecided for check in marked):
                status = undecided
        return Result(self.id, status, self.points if full else score, self.points, feedback, scaled, **extra)


def _without_empty(value: Any) -> Any:
    if isinstance(value, dict):  # an empty mapping stays: it declares a symbol
        return {key: _without_empty(item) for key, item in value.items() if item or item == {}}
    return value
