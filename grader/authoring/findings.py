"""What `grade validate` has to say."""

import msgspec


class Finding(msgspec.Struct, frozen=True):
    text: str  # `file:line: what is wrong and how to fix it`
    detail: str = ""  # a diff, or the feedback that an answer got
    fault: bool = True

    @classmethod
    def warning(cls, place: str, message: str, detail: str = "") -> "Finding":
        """Something that could not be checked, or that only the author can judge."""
        return cls(f"{place}: warning: {message}", detail, fault=False)


class Validation(msgspec.Struct):
    """One problem's findings, and what was tried."""

    findings: list[Finding] = []
    checked: list[str] = []

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.fault]
