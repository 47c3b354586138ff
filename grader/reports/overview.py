"""What the class reports share: counts, means, the commonest mistakes, and each Result in words."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable

from grader.reports import feedback, mistakes
from grader.reports.gradebook import Column, Gradebook, Mark, Notice, Row, Student
from grader.reports.plain_text import count, marks, percent, printable, shorten
from grader.result import Result, Status

_NOTICES_SHOWN = 10


class ProblemOverview:
    """How the class did on one problem."""

    def __init__(self, column: Column, marks: list[Mark]) -> None:
        self.column = column
        self.marks = marks
        self.results = results = [mark.result for mark in marks]
        self.statuses = Counter(result.status for result in results)
        # Of those who tried: not handing in says nothing of how hard a problem is.
        tried = [result for result in results if result.status.final and result.status is not Status.MISSING]
        self.shares = [result.score / result.max_score for result in tried]
        self.mean = sum(self.shares) / len(self.shares) if self.shares else None

    def common_mistakes(self) -> list[mistakes.CommonMistake]:
        return mistakes.commonest(self.marks, self.column.writing)

    def waiting(self) -> list[tuple[str, list[int]]]:
        return mistakes.waiting(self.marks)


class Overview:
    """How the class did."""

    def __init__(self, book: Gradebook) -> None:
        self.book = book
        self.problems = [
            ProblemOverview(column, [row.marks[index] for row in book.rows])
            for index, column in enumerate(book.columns)
        ]
        self.statuses = sum((problem.statuses for problem in self.problems), Counter[Status]())
        stems = feedback.file_stems([row.student.key for row in book.rows])
        self.feedback_files = [f"{feedback.FOLDER}/{stem}.txt" for stem in stems]
        self.feedback_pages = [f"{feedback.PAGES}/{stem}.html" for stem in stems]
        names = Counter(row.student.name for row in book.rows)
        self.names = [_told_apart(row.student, names) for row in book.rows]
        self.notices: dict[str, list[Notice]] = defaultdict(list)
        for notice in book.notices:
            self.notices[notice.student].append(notice)
        self._words: dict[int, str] = {}
        self._paragraphs: dict[Hashable, str] = {}

    def headline(self) -> str:
        students = count(len(self.book.rows), "student")
        problems = count(len(self.book.columns), "problem")
        return f"{students}, {problems}, {self.book.layout} layout"

    def final_shares(self) -> list[float]:
        """Each total that is final, as a share of full marks, lowest first."""
        points = self.book.points
        return sorted(row.total / points for row in self.book.rows if row.total is not None)

    def hardest_first(self) -> list[ProblemOverview]:
        """Those that nobody tried come last."""
        return sorted(self.problems, key=lambda problem: math.inf if problem.mean is None else problem.mean)

    def table(self) -> list[list[str]]:
        """The headings and then a row for each problem, with a column for each status that occurs."""
        statuses = [status for status in Status if self.statuses[status]]
        rows = [["problem", "mean", *statuses]]
        for problem in self.problems:
            counts = [str(problem.statuses[status] or "-") for status in statuses]
            rows.append([problem.column.id, percent(problem.mean) or "-", *counts])
        return rows

    def errors(self) -> list[str]:
        """For each problem with errors, how many and the first one's cause."""
        lines = []
        for problem in self.problems:
            errors = [result for result in problem.results if result.status is Status.ERROR]
            if errors:
                cause = shorten(errors[0].feedback, length=400)
                lines.append(f"{problem.column.id}: {count(len(errors), 'answer')} not marked. {cause}")
        return lines

    def not_graded(self) -> list[str]:
        """The first few things that were handed in and not graded, each with the reason."""
        notices = self.book.notices
        lines = [
            f"{shorten(notice.file, length=150)}: {shorten(notice.reason, length=200)}"
            for notice in notices[:_NOTICES_SHOWN]
        ]
        if len(notices) > _NOTICES_SHOWN:
            lines.append(f"and {len(notices) - _NOTICES_SHOWN} more, in not-graded.csv")
        return lines

    def in_words(self, result: Result) -> str:
        """Students with the same Result share one object, so each is put into words once."""
        if id(result) not in self._words:
            self._words[id(result)] = feedback.in_words(result)
        return self._words[id(result)]

    def letter(self, row: Row) -> str:
        """One student's file of feedback."""
        student = row.student
        late = " (late)" if student.late else ""
        total = "not final yet" if row.total is None else marks(row.total, self.book.points)
        blocks = [printable(f"{self.book.title}: {student.name or student.key}{late}\nTotal: {total}")]
        if working := row.working():
            blocks[0] += f"\n{printable(working)}"
        blocks += map(self._paragraph, self.book.columns, row.marks)
        if notices := self.notices.get(student.key):
            lines = [f"- {notice.file}: {notice.reason}" for notice in notices]
            blocks.append(printable("\n".join(["Not graded:", *lines])))
        return "\n\n".join(blocks) + "\n"

    def _paragraph(self, column: Column, mark: Mark) -> str:
        key = id(mark.result), mark.answer, mark.documents
        if key not in self._paragraphs:
            heading = f"{column.id}: {column.title} ({feedback.verdict(mark.result)})"
            self._paragraphs[key] = f"{heading}\n{feedback.handed_in(mark)}{self.in_words(mark.result)}"
        return self._paragraphs[key]


def _told_apart(student: Student, names: Counter[str]) -> str:
    """Their name, with the key of their row if a classmate has the same one."""
    if not student.name or student.name == student.key:
        return student.key
    return student.name if names[student.name] == 1 else f"{student.name} ({student.key})"
