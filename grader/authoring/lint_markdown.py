"""What in a lesson or a question would reach a student broken: images, links, labs and formulas."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from markdown_it.token import Token

from grader.authoring.findings import Finding
from grader.bank import Bank
from grader.encoding import to_text
from grader.kinds.base import Problem
from grader.reports.lessons import LABS, image_fault, lesson_files, link_fault
from grader.reports.markdown_dialect import LAB, new_parser, without_comments
from grader.reports.mathml import mathml_tree


def lint_lessons(bank: Bank, within: Path) -> Iterator[Finding]:
    for file in lesson_files(bank.folder):
        if not file.resolve().is_relative_to(within.resolve()):
            continue
        source = to_text(file.read_bytes())
        for match in re.finditer(rf"(?m)^{LAB}", source):
            if match[1] not in LABS:
                place = _place(file, source, match[0])
                yield Finding(f"{place}: there is no lab called {match[1]}. The labs are: {', '.join(LABS)}.")
        yield from _lint(source, file, bank)


def lint_texts(bank: Bank, problem: Problem) -> Iterator[Finding]:
    texts = [problem.question()]
    for each in (problem, *problem.named_parts().values()):
        texts += [*each.hints, each.explanation]
    for text in texts:
        yield from _lint(text, problem.origin.file, bank)


def _lint(markdown: str, file: Path, bank: Bank) -> Iterator[Finding]:
    source = to_text(file.read_bytes())
    for token in tokens(markdown):
        address = address_of(token)
        if token.type == "image" and (fault := image_fault(address, file.parent)):
            yield Finding(f"{_place(file, source, unquote(address))}: {fault}")
        if token.type == "link_open" and (fault := link_fault(address, file.parent, bank.folder)):
            yield Finding(f"{_place(file, source, unquote(address))}: {fault}")
        if token.type.startswith("math") and (unknown := _undrawn(token.content)):
            message = (
                f"`{unknown}` cannot be typeset, so students will see it as it is. Write it another way."
            )
            yield Finding.warning(_place(file, source, unknown), message)


def address_of(token: Token) -> str:
    """Of an image or a link. Other tokens have none."""
    return str(token.attrs.get("src") or token.attrs.get("href") or "")


def tokens(markdown: str) -> Iterator[Token]:
    for block in new_parser().parse(without_comments(markdown)):
        yield block
        yield from block.children or []


def _undrawn(tex: str) -> str:
    """The formula if it cannot be read, else its first command that is not known, else nothing."""
    try:
        texts = [element.text or "" for element in mathml_tree(tex, display=False).iter("mi")]
    except ValueError:
        return tex.strip().partition("\n")[0]
    return next((text for text in texts if re.match(r"\\\w", text)), "")


def _place(file: Path, source: str, written: str) -> str:
    line = source.count("\n", 0, max(source.find(written), 0)) + 1
    return f"{file}:{line}"
