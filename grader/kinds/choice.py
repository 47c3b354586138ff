"""Multiple choice, answered by letter or by an option's text."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from string import ascii_uppercase
from typing import Any

from grader.errors import Unreadable
from grader.kinds.base import Answer, Context, Fault, Problem, Spec
from grader.result import Check, Result, Status

MAX_CHARACTERS = 20_000
_LEAD_IN = r"^(?:(?:the|my) )?(?:answers?|options?|choices?)\b(?: is\b| are\b)?[ :=]*"
_BETWEEN = r"(?:[\s,;&+.()\[\]{}\"'`*-]|\band\b)+"
_LETTER_AND_TEXT = r"\(?(?P<letter>[A-Za-z])\s*[.):,-]*\s+(?P<text>.+)"
_AS_TYPED = str.maketrans("’‘“”−–—（），", "''\"\"---(),", "$`\u200b")


class Option(Spec, frozen=True):
    text: str
    correct: bool = False
    feedback: str = ""


class Choice(Problem, frozen=True, kw_only=True):
    written_as = "choice"

    options: list[Option]

    def faults(self) -> Iterator[Fault]:
        if not 2 <= len(self.options) <= len(ascii_uppercase):
            yield ("options",), "give between 2 and 26 options."
        elif not self._right:
            yield ("options",), "no option is right. Add `correct: true` to one."
        elif len(self._right) == len(self.options):
            yield ("options",), "every option is right, so ticking everything would pay. Add a wrong one."
        texts = [option.text.strip() for option in self.options]
        for index, text in enumerate(texts):
            if text in texts[:index]:
                yield ("options", index), "this option repeats an earlier one. Reword or remove it."

    def question(self) -> str:
        lines = [f"**{letter}.** {option.text}" for letter, option in self.lettered().items()]
        return "\n\n".join([self.prompt.rstrip(), *lines])

    def how_to_answer(self) -> str:
        last = ascii_uppercase[len(self.options) - 1]
        if self.several:
            return f"Type the letter of every right option, A to {last}, with commas between."
        return f"Type one letter, A to {last}."

    def key(self) -> str:
        return ", ".join(sorted(self._right))

    def handout_keys(self) -> dict[str, Any]:
        return {"options": [option.text for option in self.options], "blank": "?, ?" if self.several else "?"}

    @classmethod
    def stand_ins(cls, handout: Mapping[str, Any]) -> dict[str, Any] | None:
        if "blank" not in handout:
            return None
        right = str(handout["blank"]).count("?")
        texts = enumerate(handout.get("options", []))
        return {"options": [{"text": text, "correct": index < right} for index, text in texts]}

    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def several(self) -> bool:
        return len(self._right) > 1

    @property
    def _right(self) -> set[str]:
        return {letter for letter, option in self.lettered().items() if option.correct}

    def grade(self, answer: Answer, context: Context) -> Result:
        picked = self._picked(answer.text)
        read_as = ", ".join(sorted(picked))
        if self.several:
            return self._grade_several(picked, read_as)
        if len(picked) > 1:
            return self.verdict(Status.INCORRECT, "Only one option is right: choose one.", read_as=read_as)
        option = self.lettered()[read_as]
        status = Status.CORRECT if option.correct else Status.INCORRECT
        plain = "That is the right option." if option.correct else "That is not the right option."
        return self.verdict(status, option.feedback or plain, read_as=read_as)

    def _grade_several(self, picked: set[str], read_as: str) -> Result:
        """The share of right options picked less the share of wrong ones, so ticking all earns nothing."""
        right, options = self._right, self.lettered()
        wrong = options.keys() - right
        share = len(picked & right) / len(right) - len(picked & wrong) / len(wrong)
        score = self.points if picked == right else round(max(share, 0.0) * self.points, 4)
        checks = []
        for letter in sorted(picked):
            status = Status.CORRECT if letter in right else Status.INCORRECT
            checks.append(Check(f"Option {letter}", status, 0.0, 0.0, options[letter].feedback))
        faults = []
        if picked & wrong:
            faults.append("A wrong option costs marks.")
        if right - picked:
            faults.append("At least one right option is missing.")
        feedback = " ".join(faults) or "Those are all the right options."
        status = Status.earned(score, self.points)
        return Result(self.id, status, score, self.points, feedback, checks, read_as=read_as)

    def _picked(self, text: str) -> set[str]:
        """The letters of the options that an answer names. Raises Unreadable unless all of it is understood."""
        if len(text) > MAX_CHARACTERS:
            raise Unreadable(f"That is over {MAX_CHARACTERS:,} characters. {self.how_to_answer()}")
        if picked := self._named(text):
            return picked
        for separator in (r"[\n;]", r"[\n;,]|\band\b"):
            pieces = [self._named(piece) for piece in re.split(separator, text) if piece.strip()]
            if pieces and all(pieces):
                return set().union(*pieces)
        if re.search(r"\bor\b|/|\?", text, re.IGNORECASE):
            raise Unreadable(f"Commit to an answer. {self.how_to_answer()}")
        raise Unreadable(f"That names none of the options. {self.how_to_answer()}")

    def _named(self, text: str) -> set[str]:
        """The options that the whole of `text` names; none if any of it is left over."""
        if not self._by_text(text):  # an option may itself start with "The answer is"
            text = re.sub(_LEAD_IN, "", _plain(text), flags=re.IGNORECASE)
        words = [word.upper() for word in re.split(_BETWEEN, text, flags=re.IGNORECASE) if word]
        letters = self.lettered().keys()
        # A letter outranks text, since the letter is what the student is told to type.
        if words and set(words) <= letters:
            return set(words)
        if by_text := self._by_text(text):
            return by_text
        if labelled := re.fullmatch(_LETTER_AND_TEXT, text):
            return {labelled["letter"].upper()} & self._by_text(labelled["text"])
        if len(words) == 1 and self._is_run_of_letters(words[0]):
            return set(words[0])
        return set()

    def _is_run_of_letters(self, word: str) -> bool:
        """Whether a word such as `ACD` names options, each once."""
        if not set(word) <= self.lettered().keys() or len(set(word)) < len(word):
            return False
        # Where one letter is due they must be in order, so that a word such as "bad" is not a hedge.
        return self.several or list(word) == sorted(word)

    def _by_text(self, text: str) -> set[str]:
        """The one option that has this text, or none. Letter case counts only where it tells two apart."""
        typed = _plain(text)
        texts = {letter: _plain(option.text) for letter, option in self.lettered().items()}
        for fold in (str, str.casefold):
            found = {letter for letter in texts if fold(texts[letter]) == fold(typed)}
            if len(found) == 1:
                return found
        return set()


def _plain(text: str) -> str:
    """Text without what differs between reading an option and typing it: markup, spacing, a full stop."""
    text = unicodedata.normalize("NFC", text).translate(_AS_TYPED)
    return " ".join(text.split()).rstrip(".").strip("\"'")
