"""What `numeric` and `expression` share: `mistakes`, handouts, and the keys for many right answers.

`holds` states conditions, `checker` names a Python function, and `follows` works from earlier parts.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from grader.errors import Unreadable
from grader.kinds.base import Answer, Fault, Probe, Problem, Spec, Typed
from grader.maths.compare.conditions import Truth
from grader.maths.exceptions import MathsError
from grader.maths.tree import Node
from grader.result import Result, Status

if TYPE_CHECKING:
    from grader.maths.parse.bindings import Binding


_BLANKS = ("?", "[[?, ?], [?, ?]]", "? = ?", "{?}", "?, ?", "[{?}, {?}]")  # with ? for each value


class Mistake(Spec, frozen=True):
    """A likely wrong answer, and what to tell whoever gives it."""

    answer: Typed
    feedback: str


class Condition(Spec, frozen=True):
    condition: Typed
    feedback: str = ""

    @property
    def failure(self) -> str:
        return self.feedback or f"That does not meet this condition: {self.condition.strip()}."


def first_unmet(conditions: list[Condition], truth: Callable[[str], Truth]) -> tuple[Truth, Condition]:
    """The first condition that fails, or else the first that is in doubt, or else any."""
    truths = []
    for one in conditions:
        truths.append((truth(one.condition), one))
        if truths[-1][0] is Truth.FAILS:  # a later one may have no meaning without it
            break
    return min(truths, key=lambda pair: pair[0])


class OpenEnded(Problem, frozen=True, kw_only=True):
    answer: Typed
    holds: list[Typed | Condition] = []
    checker: str = ""
    follows: Typed = ""
    mistakes: list[Mistake] = []

    @property
    def conditions(self) -> list[Condition]:
        return [Condition(one) if isinstance(one, str) else one for one in self.holds]

    @property
    def is_open(self) -> bool:
        """Whether the key is only an example."""
        return bool(self.holds or self.checker)

    def binding(self, text: str) -> "Binding":
        """An answer as a value for a later part's formula. Raises Unreadable or MathsError if it is not one."""
        raise NotImplementedError

    def truth_for_key(self, condition: str) -> Truth:
        """Raises MathsError if the condition cannot be read or worked out."""
        raise NotImplementedError

    def follows_from(self, earlier: Mapping[str, "Binding"], answer: Answer) -> bool:
        """Whether the answer is what `follows` gives for these earlier answers. Raises MathsError if it gives none."""
        raise NotImplementedError

    def open_faults(self) -> Iterator[Fault]:
        """Faults in these keys, for a spec whose `answer` can be read."""
        for index, one in enumerate(self.conditions):
            if fault := self._fault_in(one.condition):
                yield ("holds", index), fault
        if self.checker:
            from grader.kinds.open_ended.author_function import Checker

            if not (file := Checker(self).file).is_file():
                yield ("checker",), f"there is no file {file}. The path starts from the spec's folder."
        is_a_part = ("id",) not in self.origin.lines  # a part has a name instead
        if self.follows and not is_a_part:
            yield ("follows",), "`follows` belongs in a part, where it names earlier parts. Remove it."

    def _fault_in(self, condition: str) -> str:
        if "answer" not in condition:
            return "a condition must mention `answer`. Put one that holds a comma in quotes, or after a dash."
        try:
            truth = self.truth_for_key(condition)
        except (MathsError, Unreadable) as error:
            return f"this condition cannot be worked out. {error}."
        if truth is Truth.FAILS:
            return "`answer` itself does not meet this condition. Correct one of them."
        return ""

    def checked(self, tree: Node, read_as: str) -> Result:
        """The Result for an answer that meets every condition: right, unless a `checker` says otherwise."""
        if not self.checker:
            return self.verdict(Status.CORRECT, "That is right.", read_as=read_as)
        from grader.kinds.open_ended.author_function import Checker

        return Checker(self).result(tree, read_as)

    def lists_as_mistake(self, text: str) -> bool:
        """Whether the author calls this very text wrong, however else it might be read."""
        return any(text.strip() == mistake.answer.strip() for mistake in self.mistakes)

    def mistake_probes(self) -> Iterator[Probe]:
        wrong = frozenset({Status.INCORRECT, Status.PARTIAL})
        fix = "It must be read, and marked wrong: correct it, or remove it."
        for index, mistake in enumerate(self.mistakes):
            yield Probe("mistake", mistake.answer, wrong, ("mistakes", index), fix)

    @classmethod
    def stand_ins(cls, handout: Mapping[str, Any]) -> dict[str, Any] | None:
        return {"answer": _filled(str(handout["blank"]))} if "blank" in handout else None

    def keys_with_blank(self, *public: str) -> dict[str, Any]:
        """A handout's keys: the public ones, and a blank that tells no more than `how_to_answer` does, if any fits."""
        told = self.how_to_answer()
        counts = [int(word) for word in told.split() if word.isdecimal()]
        lists = [f"[{', '.join('?' * count)}]" for count in counts]
        with_unit = [
            f"{shape} m" for shape in ("?", "[[?, ?], [?, ?]]", *lists)
        ]  # any unit stands for the key's
        for blank in (*lists, *_BLANKS, *with_unit):
            with suppress(MathsError):  # a blank for the other kind
                if replace(self, answer=_filled(blank)).how_to_answer() == told:
                    return self.given_keys(*public) | {"blank": blank}
        return {}

    def files(self) -> list[Path]:
        if not self.checker:
            return super().files()
        from grader.kinds.open_ended.author_function import Checker

        return [*super().files(), *Checker(self).files()]


def _filled(blank: str) -> str:
    return blank.replace("?", "0")
