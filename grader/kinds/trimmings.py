"""What people write round their answers: a title, a name, a heading, a sign-off.

Only these forms are dropped. Any other line stays with the answer above it, to be read or refused.
"""

import re

FREE_FORM = ("prose", "steps", "code")  # any line may belong to an answer written so
_RULE = re.compile(r"[-=_*~—–]{3,}")
_SECTION = re.compile(
    r"(?i:part|section|question|problem|exercise|task|chapter|page|week|homework|assignment)s? +"
    r"(?:[A-Za-z]|[IVX]+|[A-Z]?\d+(?:\.\d+)?[a-z]?)(?: of \d+)?(?:(?: ?[-–—:.)] *| (?=\())(?P<words>.*))?"
)
_IDENTITY = re.compile(
    r"(?i)(?:(?:student|full|first|last|my)[ _-]?)?"
    r"(?:name|student|author|id|number|no\.?|e-?mail|date|course|class|section|group|team|title|assignment"
    r"|homework|week|term|semester|year|collaborators?|instructor|teacher|tutor)[*_]* ?[:：].*"
)
_CLOSING = re.compile(
    r"(?i:(?:(?:many )?thanks|thank you)(?: a lot| again| \w+ much)?(?: for (?:your )?\w+ing)?"
    r"|cheers|(?:yours )?sincerely|yours(?: truly)?"
    r"|(?:(?:best|kind|warm) )?regards|(?:all the )?best(?: wishes)?|the end|end(?: of \w+)?|sent from my \w+"
    r"|(?:submitted|written) by|signed)(?:[,.!: ]+(?P<words>.*))?"
)
_WORDS = re.compile(r"[^\W\d_]+(?:(?:[ '’-]|\. | & )[^\W\d_]+){0,5}[.:]?")
_STUDENT_NUMBER = re.compile(r"(?<=[^\W\d]),? \(?[A-Za-z]?\d{6,}\)?$|(?<=[a-z]) [A-Z]\.$")
_SECOND_THOUGHT = re.compile(
    r"(?i)\b(?:or|either|maybe|perhaps|possibly|probably|might|could|also|actually|instead|rather|otherwise"
    r"|alternativ\w+|correction|wait|ignore|wrong|not|no|yes|true|false|none|both|all|negative|minus|plus|half"
    r"|zero|one|two|three|four|five|six|seven|eight|nine|ten|twice|times|squared|percent|pi|infinity)\b"
)
_NUMBERING = re.compile(r"(?:\d\d?|[A-Z]|[IVX]+)[.)] +")
_COMMENTED_HEDGE = re.compile(r"(?i)#+[ *]*(?=(?:or|maybe|perhaps|actually|alternatively|correction)\b)")
_MAY_BE_THE_ANSWER = re.compile(r"[=<>≤≥≠^]|^(?:[A-Za-z]|[-−+]?\d{1,4}(?:[.,/]\d+)?)$")
_VALUE = re.compile(r"[\d=^√π∞]|(?<!['’])\b(?![aI] [a-z])[A-Za-z]\b(?!['’])")


def may_answer(text: str) -> bool:
    """Whether words might give an answer or take one back."""
    return bool(_VALUE.search(text) or _SECOND_THOUGHT.search(text))


def is_trimming(line: str) -> bool:
    """Whether a line says by its own words that it is no answer."""
    if _RULE.fullmatch(line.strip()):
        return True
    text = _plain(line)
    if _IDENTITY.fullmatch(text):
        return not re.search(r"(?i)\b(?:or|maybe)\b", text)
    if match := _SECTION.fullmatch(text) or _CLOSING.fullmatch(text):
        words = _plain(match["words"] or "").strip("()!")
        return not words or _is_name_or_title(words)
    return False


def with_hedges_uncommented(line: str) -> str:
    """`5  # or 6` gives two answers, whatever `#` means elsewhere."""
    return _COMMENTED_HEDGE.sub("", line)


def is_bare_answer(line: str) -> bool:
    """Whether a line under no name looks like an answer, as `1. B` does, and not like a title or a date."""
    if re.search(r"\d{6}|\d+[-/.]\d+[-/.]\d+", line) or is_trimming(line):
        return False
    return may_answer(line) and not re.search(r"[^\W\d]{4}", line)


def trimmed(lines: list[str], writing: str) -> list[str]:
    """An answer's lines, the first of which is beside its key, without the trimmings at their end.

    After a short answer, a few plain words are a title or a name. In prose they are prose.
    """
    short = writing not in (*FREE_FORM, "parts")
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    end = len(lines)
    for index in range(len(lines) - 1, 0, -1):
        line, above = lines[index], lines[index - 1]
        if not line.strip():
            continue
        if line[0].isspace() and not short:
            break
        signed = bool(_CLOSING.fullmatch(_plain(above)))
        apart = not above.strip() or is_trimming(above) or line.startswith(("**", "—", "–", "--"))
        text = _plain(line)
        if short and writing != "choice":  # where `B. Words` or a line of words cannot be one more option
            text = _NUMBERING.sub("", text, count=1) if apart else text
            apart = apart or " " in text
        named = index > first and (signed or (short and apart)) and _is_name_or_title(text)
        if not (named or is_trimming(line)):
            break
        end = index
    return lines[:end]


def unsigned(text: str, writing: str) -> str:
    """A whole file that answers one problem, with a blank for each line of title, name or sign-off."""
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if line.strip() and not _is_heading(line, writing):
            break
        lines[index] = ""
    while lines and (not lines[-1].strip() or _is_heading(lines[-1], writing)):
        lines.pop()
    kept = trimmed(lines, "prose")  # so that a lone word, which may be a second answer, stays
    if any(_labels_an_answer(line) for line in lines[len(kept) :]):
        kept = lines
    return "\n".join(kept)


def _is_heading(line: str, writing: str) -> bool:
    text = _plain(line)
    is_full_name = " " in text and text.istitle() and _is_name_or_title(text) and writing != "choice"
    is_step = writing == "steps" and text.endswith(".")  # "Invert A."
    return (is_full_name and not is_step) or (is_trimming(line) and not _labels_an_answer(line))


def _labels_an_answer(line: str) -> bool:
    """With no id beside it, `Number: 5` or `Class: B` may be the answer itself."""
    _, _, value = _plain(line).replace("：", ":").partition(":")
    return bool(_MAY_BE_THE_ANSWER.search(value.strip(" *_")))


def set_apart(lines: list[str]) -> int:
    """The index of the first line that follows a gap or a heading after a short answer has begun, or 0."""
    begun = gap = False
    for index, line in enumerate(lines):
        if not line.strip() or (begun and is_trimming(line)):
            gap = begun
        elif gap and not line[0].isspace():
            return index
        else:
            begun = True
    return 0


def _plain(line: str) -> str:
    return line[:200].strip(" \t\xa0*_#=~-–—")


def _is_name_or_title(text: str) -> bool:
    text = _STUDENT_NUMBER.sub("", text)
    return bool(_WORDS.fullmatch(text)) and not text[0].islower() and not may_answer(text)
