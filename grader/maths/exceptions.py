"""Everything the maths engine raises. Each message is fit to show to a student."""

_QUOTED_CHARACTERS = 20


class MathsError(Exception):
    """The base of the engine's own errors."""


class ReadError(MathsError):
    """The text is not mathematics that the reader knows."""

    def __init__(self, reason: str, position: int = 0) -> None:
        super().__init__(reason, position)
        self.reason = reason
        self.position = position

    def __str__(self) -> str:
        return self.reason

    def explain(self, text: str) -> str:
        """The reason, with the place in `text` where reading stopped."""
        rest = " ".join(text[self.position : self.position + _QUOTED_CHARACTERS].split())
        if not rest or not self.position or not rest.isprintable():
            return f"{self.reason}."
        return f'{self.reason} (at character {self.position + 1}: "{rest}").'


class UnknownWordError(ReadError):
    """A run of letters too long to be a product."""

    word = ""


class UndefinedError(MathsError):
    """No value at this point, though another point may give one: 1/0, a real sqrt(-1)."""


class MeaningError(MathsError):
    """No value at any point: shapes that do not fit, or a symbol that stands for nothing."""


class TooLargeError(MathsError):
    """A number, or the work to reach it, is past the stated limits."""


class OutOfTimeError(TooLargeError):
    """Work reached its time limit."""
