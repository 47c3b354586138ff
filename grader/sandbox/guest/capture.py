"""Keeps what the student's code prints, within a bound."""

import io
import sys
from typing import Any

from grader.sandbox.guest.obstacles import OUTPUT_LOST

MAX_OUTPUT = 1_000_000  # bytes kept of what one call prints; the end, which is where a verdict would be


class Capture(io.RawIOBase):
    name = "<output>"

    def __init__(self) -> None:
        self.data = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.data += data[-MAX_OUTPUT:]
        del self.data[:-MAX_OUTPUT]
        return len(data)

    def take(self) -> str:
        if not self.data:
            return ""
        if len(self.data) == MAX_OUTPUT:
            sys.audit(OUTPUT_LOST)
        text, self.data = self.data.decode(errors="replace"), bytearray()
        return text
