"""Whose fault it is decides the type: the student's, the author's or the caller's."""


class Unreadable(Exception):
    """The student's answer cannot be read. The message says what to type; the status is `invalid`."""


class Faulty(Unreadable):
    """The answer was read, and has a fault that stops it being marked, such as a syntax error.

    The status is `invalid` too, but in a batch it stays a zero, since a person could add nothing.
    """


class GraderError(Exception):
    """Grading cannot start. The message names the cause and the fix; the command exits 2."""


class SpecError(GraderError):
    """A spec is at fault. Each fault reads `file:line: what is wrong and how to fix it`."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(self.faults)


class NoIsolation(GraderError):
    """This machine cannot confine student code, and nobody has vouched for the code."""
