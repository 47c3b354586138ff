"""Free text, marked by meaning against a rubric of claims."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from grader.errors import Unreadable
from grader.kinds.base import RIGHT, Answer, Context, Fault, Key, Probe, Problem, Spec, Typed
from grader.prose.criteria import Criterion, NoJudge, Ruling
from grader.prose.gist import gist
from grader.prose.screening import Screened, as_fact, describes_the_student, screen
from grader.result import Check, Result, Status

MAX_CHARACTERS = 20_000
MAX_CLAIM_CHARACTERS = 600
_MAX_QUOTE = 400
_MAX_SYMBOLS = 8  # letters outside ASCII that any answer may have, as a short formula in Greek does


class Misconception(Spec, frozen=True):
    claim: str
    feedback: str = ""


class GradedExample(Spec, frozen=True):
    answer: str
    met: bool


class Point(Spec, frozen=True):
    removed_keys: ClassVar[dict[str, str]] = {
        "formula": (
            "Write `holds` and `over` on the point itself, with `answer` for y. For zero covariance, "
            "`holds: sum_i x_i answer_i = mean(answer) sum(x)`."
        )
    }

    claim: str
    name: str = ""  # shown to the student, so it must not give the claim away
    points: Annotated[float, Meta(gt=0, le=1e6)] | None = None
    phrasings: list[str] = []
    misconceptions: list[str | Misconception] = []
    terms: list[str] = []
    holds: list[Typed] = []  # conditions on an example written as `y = ...`
    over: tuple[float, ...] = (-1.0, 1.0)  # x is uniform here, unless the answer says otherwise
    examples: list[GradedExample] = []
    nudge: str = ""

    @property
    def full_misconceptions(self) -> list[Misconception]:
        return [Misconception(m) if isinstance(m, str) else m for m in self.misconceptions]

    def title(self, number: int) -> str:
        return self.name or f"Point {number}"

    def criterion(self) -> Criterion:
        examples = tuple((example.answer, example.met) for example in self.examples)
        wrong = tuple(as_fact(each.claim) for each in self.full_misconceptions)
        claims = tuple(map(as_fact, (self.claim, *self.phrasings)))
        return Criterion(claims, wrong, tuple(self.terms), examples)

    def faults(self) -> Iterator[Fault]:
        criterion = self.criterion()
        for claim in (*criterion.claims, *criterion.misconceptions):
            if not any(map(str.isalnum, claim)):
                yield (), "a claim, phrasing or misconception is empty. Write a sentence or remove it."
            elif len(claim) > MAX_CLAIM_CHARACTERS:
                yield (), f"a claim is over {MAX_CLAIM_CHARACTERS} characters. Split it into points."
            elif describes_the_student(claim):
                yield (), f"`{claim[:40]}` is about the student. State the fact itself, as an answer would."
        if set(criterion.claims) & set(criterion.misconceptions):
            yield ("misconceptions",), "the same sentence is both right and a misconception. Remove one."
        if not all(any(map(str.isalnum, term)) for term in self.terms):
            yield ("terms",), "a term is empty. Remove it."
        if len(self.over) != 2 or self.over[0] >= self.over[1]:
            yield ("over",), "`over` needs the two ends of a range, lower first, such as [-1, 1]."
        if self.holds:
            yield from self._faults_in_conditions()

    def _faults_in_conditions(self) -> Iterator[Fault]:
        from grader.kinds.text.examples import examples_in
        from grader.maths.exceptions import MathsError

        (example,) = examples_in(["y = x^2"], over=(1, 2))
        for index, condition in enumerate(self.holds):
            try:
                example.meets(condition)
            except MathsError as error:
                message = f"this cannot be worked out from the vectors `x` and `answer`. {error}."
                yield ("holds", index), message

    def with_formula_checked(self, ruling: Ruling, answer: Screened) -> Ruling:
        """The judge cannot tell `y = x^2` from `y = x^3`, so computing overrules it."""
        if not self.holds:
            return ruling
        from grader.kinds.text.examples import examples_in
        from grader.maths.exceptions import MathsError

        results = list(examples_in(answer.sentences, self.over))
        if not results:
            return ruling
        try:
            right = next((one for one in results if all(map(one.meets, self.holds))), None)
        except MathsError:
            return replace(ruling, sure=False, reason="Your formula could not be worked out.")
        if right:
            if ruling.misconception is not None or ruling.disputed or right.sentence in answer.doubtful:
                return ruling
            if right.range_stated or ruling.met:
                return Ruling(met=True, sure=True, evidence=right.sentence)
            return Ruling(met=True, sure=False, evidence=right.sentence, reason="Which values does x take?")
        # Credit from another sentence may be for a second example, with the formula as a contrast,
        # and several formulas may be the pieces of one.
        credited_elsewhere = ruling.surely_met and all(ruling.evidence != r.sentence for r in results)
        sure = len(results) == 1 and not credited_elsewhere
        reason = "Worked out, your formula does not have the property asked for."
        return Ruling(met=False, sure=sure, evidence=results[0].sentence, reason=reason)

    def check(self, number: int, ruling: Ruling) -> Check:
        name = self.title(number)
        worth = self.points or 1.0
        quote = ruling.evidence
        if len(quote) > _MAX_QUOTE:
            quote = f"{quote[:_MAX_QUOTE]}…"
        if ruling.surely_met:
            return Check(name, Status.CORRECT, worth, worth, "You made this point.", quote)
        if not ruling.sure:
            lead = ruling.reason or "It is not clear whether you made this point."
        elif ruling.misconception is not None:
            lead = self.full_misconceptions[ruling.misconception].feedback or "This is a known mistake."
        else:
            lead = ruling.reason or "This point is missing."
        status = Status.INCORRECT if ruling.sure else Status.REVIEW
        nudge = self.nudge or "Which part of the question have you not yet answered outright?"
        return Check(name, status, 0.0, worth, f"{lead} {nudge}", quote)


class Text(Problem, frozen=True, kw_only=True):
    slow = True
    written_as = "prose"

    rubric: list[Point]

    def faults(self) -> Iterator[Fault]:
        if not self.rubric:
            yield ("rubric",), "give at least one `- claim:`."
        for index, point in enumerate(self.rubric):
            for key, message in point.faults():
                yield ("rubric", index, *key), message

    @property
    def needs_model(self) -> bool:
        return True

    def claims(self) -> list[tuple[str, str]]:
        return [(point.title(n), " ".join(point.claim.split())) for n, point in enumerate(self.rubric, 1)]

    def gist(self, text: str, checks: Sequence[Check]) -> str:
        return gist(text)

    def graded_examples(self, text: str, met: Mapping[str, bool]) -> list[tuple[Key, dict[str, Any]]]:
        examples: list[tuple[Key, dict[str, Any]]] = []
        for index, point in enumerate(self.rubric):
            title = point.title(index + 1)
            if title in met:
                examples.append((("rubric", index, "examples"), {"answer": text, "met": met[title]}))
        return examples

    def probes(self) -> Iterator[Probe]:
        fix = "It must grade as labelled: reword it, or the claim."
        for index, point in enumerate(self.rubric):
            alone = replace(self, rubric=[point])
            for number, example in enumerate(point.examples):
                label = RIGHT if example.met else frozenset({Status.INCORRECT})
                place = ("rubric", index, "examples", number)
                yield Probe("example", example.answer, label, place, fix, alone)
        yield from super().probes()

    def how_to_answer(self) -> str:
        return "Answer in a few sentences of English, in your own words."

    def grade(self, answer: Answer, context: Context) -> Result:
        return self.grade_many([answer], context)[0]

    def grade_many(self, answers: Sequence[Answer], context: Context) -> list[Result]:
        from grader.prose.assess import assess

        claims = [point.claim for point in self.rubric]
        screened = [screen(self.prompt, self._text(answer), claims) for answer in answers]
        rulings = assess(self.prompt, [point.criterion() for point in self.rubric], screened)
        return [self._result(*pair) for pair in zip(screened, rulings, strict=True)]

    def _text(self, answer: Answer) -> str:
        text = answer.text
        if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
            raise Unreadable("That file is not plain text. Save it as plain text in UTF-8.")
        if len(text) > MAX_CHARACTERS:
            raise Unreadable(f"That is over the limit of {MAX_CHARACTERS:,} characters. Shorten it.")
        letters = [letter for letter in text if letter.isalpha()]
        foreign = [letter for letter in letters if not letter.isascii()]
        if len(foreign) > max(len(letters) / 2, _MAX_SYMBOLS):
            raise Unreadable(f"The grader reads only English. {self.how_to_answer()}")
        return text

    def _result(self, answer: Screened, rulings: list[Ruling] | NoJudge) -> Result:
        if isinstance(rulings, NoJudge):
            return self.verdict(Status.REVIEW, f"Not marked yet. {rulings}", provisional=True)
        rulings = [
            point.with_formula_checked(ruling, answer)
            for point, ruling in zip(self.rubric, rulings, strict=True)
        ]
        rulings = _with_narrow_ones_unsure(rulings, answer)
        checks = [point.check(index + 1, rulings[index]) for index, point in enumerate(self.rubric)]
        made = sum(ruling.surely_met for ruling in rulings)
        noun = "point" if len(checks) == 1 else "points"
        result = self.tally(checks, " ".join([f"You made {made} of {len(checks)} {noun}.", *answer.notes]))
        if result.status is not Status.REVIEW:
            return result

        weights = [check.max_score for check in checks]
        likely = sum(weight for weight, ruling in zip(weights, rulings, strict=True) if ruling.met)
        suggested = round(self.points * likely / sum(weights), 4)
        advice = "The grader is unsure of the rest. Saying it more plainly may settle it."
        return replace(result, feedback=f"{result.feedback} {advice}", suggested_score=suggested)


def _with_narrow_ones_unsure(rulings: list[Ruling], answer: Screened) -> list[Ruling]:
    """Full marks need every point clearly made. Less needs one clearly missed, or no sentence that could make it."""
    lost = [ruling for ruling in rulings if not ruling.surely_met]
    if not lost:
        return [replace(ruling, sure=not ruling.narrow) for ruling in rulings]
    uncredited = set(answer.sentences) - {ruling.evidence for ruling in rulings if ruling.surely_met}
    if uncredited and all(ruling.sure and ruling.narrow for ruling in lost):
        return [replace(ruling, sure=ruling.met) for ruling in rulings]
    return rulings
