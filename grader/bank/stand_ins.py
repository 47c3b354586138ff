"""Reads a spec from `grade export student`, which has no key: only `blank`, the form of an answer."""

from grader.bank.document import YamlNode
from grader.errors import Unreadable
from grader.kinds import spec_type
from grader.kinds.base import Answer, Context, Problem, Writing
from grader.result import Result, Status


class Unchecked(Problem, frozen=True, kw_only=True):
    """Stands for a problem of any kind whose answers cannot be looked at without its key."""

    form: str = ""

    @property
    def written_as(self) -> Writing:  # type: ignore[override]
        return spec_type(self.kind).written_as

    def how_to_answer(self) -> str:
        return self.form

    def grade(self, answer: Answer, context: Context) -> Result:
        if not answer.text.strip():
            raise Unreadable("The answer is empty.")
        return self.verdict(Status.REVIEW, "")


def with_stand_ins(kind: str, keys: dict[str, YamlNode]) -> tuple[type[Problem], dict[str, YamlNode]]:
    """A made-up key of the right form, so that the kind can read answers. `Problem.released` drops its verdicts."""
    made_up = spec_type(kind).stand_ins({name: node.plain() for name, node in keys.items()})
    if made_up is None:
        return Unchecked, keys
    line = keys["handout"].line
    real = {name: node for name, node in keys.items() if name != "blank"}
    return spec_type(kind), real | {name: YamlNode.of(value, line) for name, value in made_up.items()}
