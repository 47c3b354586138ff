"""The bank's problems, and which of them a file's name or contents point to."""

import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from itertools import islice

from grader.bank import Bank, matching
from grader.encoding import to_text
from grader.kinds.parts.entries import fold

CODE = (".py", ".ipynb")
SHEET = re.compile(r"(?i)(.*[\W_])?answers?([\W_].*)?\.(ya?ml|json|txt|md)")
MAY_BE_SHEET = (".yaml", ".yml", ".json", ".txt", ".md")
TESTS = re.compile(r"(?i)test_.*\.py|.*_tests?\.py")
_COPY_NUMBER = re.compile(r"(\s*\(\d+\)|-\d\d?| \d| ?-? [Cc]opy( \d+)?)+$")  # as Canvas and desktops add
_MAX_WORDS = 40  # of a name or a line that are searched for ids
_MAX_WORDS_IN_ID = 8


class Catalogue:
    def __init__(self, bank: Bank, only: tuple[str, ...] = ()) -> None:
        self.writings: dict[str, str] = {}
        self.functions: dict[str, list[str]] = defaultdict(list)
        self.parts: dict[str, set[str]] = {}
        self.modules: dict[str, list[str]] = defaultdict(list)  # by the spelling of their names
        self.unrecognisable: set[str] = set()  # code problems with no function to know an answer by
        module_names = []  # as tests import them
        self.supplied: dict[str, set[str]] = defaultdict(set)  # the paths of the files that a problem gives
        sound = {problem.origin.file: problem for problem in bank.scan()[0]}
        for file in bank.in_order():
            if not (problem := sound.get(file)):  # its faults are reported if it turns out to be set
                self.writings.setdefault(file.stem, "")
                continue
            self.writings[problem.id] = problem.written_as
            self.parts[problem.id] = set(map(fold, problem.named_parts()))
            if problem.written_as == "code" and not problem.defines():
                self.unrecognisable.add(problem.id)
            for name in problem.defines():
                self.functions[name].append(problem.id)
            for program in problem.programs():
                self.supplied[problem.id].update(program.supplied_files)
                if program.module:
                    module_names.append(program.module.rpartition(".")[2])
                    self.modules[_spelling(module_names[-1])].append(problem.id)
        self.wanted = matching(self.writings, only)
        self._exact = {id.casefold(): id for id in self.writings}
        spellings = Counter(map(_spelling, self.writings))
        self._loose = {_spelling(id): id for id in self.writings if spellings[_spelling(id)] == 1}
        endings = [
            (_spelling(id.rpartition("-")[2]), id) for id in self.wanted if re.search(r"-[^\W\d]+\d+$", id)
        ]
        repeats = Counter(ending for ending, _ in endings)
        self._short = {ending: id for ending, id in endings if repeats[ending] == 1}
        longest_first = sorted([*self._short, *self.functions, *module_names], key=len, reverse=True)
        aliases = "|".join(map(re.escape, longest_first))
        self._aliases = re.compile(rf"(?i)(?:^|[\W_])(?:{aliases or '(?!)'})(?:[\W_]|$)")
        # A class repeats its names.
        self.named = cache(self._named)
        self.find = cache(self._find)
        self.without_ids = cache(self._without_ids)

    def writing(self, key: str) -> str:
        return self.writings.get(self.find(key) or "", "")

    def may_answer(self, path: str) -> bool:
        """Whether a file's name is such as an answer has."""
        name = path.rpartition("/")[2]
        return name.lower().endswith((*CODE, ".zip")) or bool(self.named(name) or SHEET.fullmatch(name))

    def _find(self, text: str) -> str | None:
        """The id that the whole of `text` spells; `A1` will do where only one problem's id ends so."""
        return self._spelt(text) or self._short.get(_spelling(text))

    def _spelt(self, text: str) -> str | None:
        return self._exact.get(text.casefold()) or self._loose.get(_spelling(text))

    def _named(self, name: str) -> list[str]:
        """The ids in a file's name, as in `CH11_c2 (1).py`. The longest wins, so `q1-2` is not `q1`."""
        stem = name.rpartition(".")[0] or name
        if id := self.find(name) or self.find(stem):
            return [id]
        # A lone letter or number is an id only at the start: `notes (1)` is no answer to problem 1.
        ids = [id for id, start, _ in self._spans(stem) if start == 0 or not (len(id) == 1 or id.isdigit())]
        if not ids and (id := self.find(_COPY_NUMBER.sub("", stem))):
            return [id]
        if not ids and name.lower().endswith(CODE):
            return self.modules.get(_spelling(_COPY_NUMBER.sub("", stem)), [])
        return list(dict.fromkeys(ids))

    def mentioned(self, line: str) -> list[str]:
        """The ids in a line of text, leaving out any that could as well be a word or a number."""
        return [id for id, _, _ in self._spans(line) if not id.isalpha() and id[0].isalpha()]

    def _without_ids(self, text: str) -> str:
        """What a name says besides its problem: `al` for `al_hw-1`, `C2 al` and `al_pca`."""
        if self.find(text):
            return ""
        pieces, at = [], 0
        for _, start, end in self._spans(text):
            pieces.append(text[at:start])
            at = end
        if not (pieces and pieces[0] and _COPY_NUMBER.fullmatch(text[at:])):
            pieces.append(text[at:])
        rest = "_".join(piece.strip(" _-.") for piece in pieces)
        return self._aliases.sub("_", rest).strip(" _-.")

    def _spans(self, text: str) -> list[tuple[str, int, int]]:
        """Each id that whole words of `text` spell, with where it starts and ends."""
        words = list(islice(re.finditer(r"[^\W_]+", text), _MAX_WORDS))
        spans: list[tuple[str, int, int]] = []
        for index, first in enumerate(words):
            if spans and first.start() < spans[-1][2]:
                continue
            for last in reversed(words[index : index + _MAX_WORDS_IN_ID]):
                if id := self._spelt(text[first.start() : last.end()]):
                    spans.append((id, first.start(), last.end()))
                    break
        return spans

    def defined(self, source: bytes) -> list[str]:
        """The problems whose function a script or notebook defines."""
        names = re.findall(r'(?m)(?:^|"|\\n)(?:def|class) +(\w+)', to_text(source))
        return list(dict.fromkeys(id for name in names for id in self.functions.get(name, ())))


def _spelling(text: str) -> str:
    """Without case or separators, except between digits: `q1-2` is not `q12`."""
    spaced = re.sub(r"[\W_]+", " ", unicodedata.normalize("NFKC", text).casefold())
    return re.sub(r"(?<!\d) | (?!\d)", "", spaced)
