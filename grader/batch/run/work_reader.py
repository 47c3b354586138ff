"""What was handed in, in the form in which a person looks at it: text, or a copy of a document."""

import os
from pathlib import Path

from grader.batch.collect.matching import Candidate, digest, digest_with
from grader.encoding import to_text
from grader.errors import GraderError, Unreadable
from grader.kinds.base import Answer, Problem
from grader.reports.gradebook import IMAGES, Document
from grader.result import Result

FOLDER = "documents"
MAX_CHARACTERS = 500_000  # no kind reads more; longer text is kept as a document
# A copy keeps one of these endings. Any other becomes .bin, which nothing runs when it is clicked.
_DOCUMENTS = (*IMAGES, ".heic", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".xlsx", ".pptx", ".zip")


class WorkReader:
    """Reads each distinct answer once. A file that cannot be had is shown as a sentence that says why."""

    def __init__(self, out: Path) -> None:
        self._out = out
        self._read: dict[tuple[str, str, str], tuple[str, str]] = {}
        self._meanings: dict[tuple[str, str, str], tuple[str, tuple[str, ...]]] = {}

    def read(self, problem: Problem, candidates: list[Candidate]) -> tuple[str, tuple[Document, ...]]:
        """Their text and their documents. The first has no heading, so its lines keep their numbers."""
        texts = []
        documents = []
        for number, candidate in enumerate(candidates, 1):
            key = problem.id, candidate.digest, candidate.source if candidate.verdict else candidate.suffix
            if key not in self._read:
                self._read[key] = self._text_and_copy(problem, candidate)
            text, copy = self._read[key]
            if text:
                texts.append(f"[File {number}]\n{text}" if number > 1 else text)
            if copy:
                documents.append(Document(candidate.source, copy))
        return "\n\n".join(texts), tuple(documents)

    def meaning(self, problem: Problem, text: str, result: Result) -> tuple[str, tuple[str, ...]]:
        """A digest that answers share if they mean the same, and LaTeX for each line of this one."""
        key = problem.id, str(problem.parameters), text
        if key not in self._meanings:
            # These only help a reviewer, so an answer that defeats them must not stop the class's marks.
            try:
                formulas = tuple(problem.preview(text))
            except Exception:
                formulas = ()
            try:
                gist = problem.gist(text, result.checks)
            except Exception:
                gist = text
            self._meanings[key] = digest(ascii((problem.parameters, gist)).encode()), formulas
        return self._meanings[key]

    def _text_and_copy(self, problem: Problem, candidate: Candidate) -> tuple[str, str]:
        try:
            data = candidate.load()
            beside = [(path, file.read()) for path, file in candidate.beside]
        except (Unreadable, GraderError) as error:
            return f"[{error}]", ""
        if not candidate.verdict and digest_with(digest(data), beside) != candidate.digest:
            return "[The file changed during the run.]", ""
        suffix = os.path.splitext(candidate.source)[1].lower()
        if suffix in _DOCUMENTS:
            return "", self._copy(data, suffix)
        try:
            text = problem.as_written(Answer(data, f"answer{suffix}")).rstrip()
        except Unreadable:
            return "", self._copy(data, ".bin")
        for path, module in beside:
            if path.endswith(".py"):
                text += f"\n\n[{path}]\n{to_text(module).rstrip()}"
        if len(text) > MAX_CHARACTERS:
            return "", self._copy(data, ".txt")
        return text.encode(errors="backslashreplace").decode(), ""  # a notebook can spell a lone surrogate

    def _copy(self, data: bytes, suffix: str) -> str:
        name = f"{FOLDER}/{digest(data)}{suffix}"
        path = self._out / name
        if not path.exists():
            draft = path.with_suffix(".part")
            try:
                path.parent.mkdir(exist_ok=True)
                draft.write_bytes(data)
                draft.replace(path)
            except OSError as error:
                advice = "Every result is stored, and the same command carries on."
                raise GraderError(f"Cannot write {path}: {error.strerror}. {advice}") from error
        return name
